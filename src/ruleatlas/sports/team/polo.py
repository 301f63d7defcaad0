"""Outdoor polo. Scores are held in half-goals, since a handicap can give a start of half a goal."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Data, Json, Label, Laws, Pair, Seat, Variant, between, length, note, quoted
from ruleatlas.core.figures import time_text
from ruleatlas.sports.roster import Members, Squad
from ruleatlas.sports.team.cards import SENDING_OFF, WARNING, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.schedule import MINUTE, SECOND, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import LAST_PERIOD, Booking, Reading, Sheet
from ruleatlas.sports.team.suspensions import Suspensions

GOAL = 2
BELL_MS = 7 * MINUTE
SECOND_BELL_MS = BELL_MS + 30 * SECOND
PENALTY_GRACE_MS = 5 * SECOND
HITS = ("penalty_2", "penalty_3", "penalty_4", "penalty_5a", "penalty_5b", "penalty_6")

Handicap = Annotated[int, between(-2, 10)]


class Law(Laws):
    LINEUP = "A side has 4 players, each with a handicap from -2 to 10, and up to 4 replacements."
    PERIODS = (
        "There are {options.chukkas} chukkas. A bell sounds at 7:00, and play runs on to the next stoppage or 7:30."
        " The last chukka ends at the bell, unless the scores are level."
    )
    HANDICAP = (
        "Unless the match is open, the side with the lower handicap starts with the difference, times the chukkas"
        " scheduled, divided by 6. Any fraction counts as half a goal. A substitute who raises a side's handicap"
        " counts as having played throughout; one who lowers it changes nothing."
    )
    SCORING = (
        "A goal counts 1, which is 2 of the half-goals in which scores are given. Ends change after each goal but"
        " the one that Penalty 1 awards, and at half-time if they have not changed yet."
    )
    SET_PIECES = (
        "Penalties 2, 3 and 4 are hits from 30, 40 and 60 yards, 5a from the spot, 5b from the centre, and 6 from 60"
        " yards for a ball put over one's own back line. One that is owed when a chukka ends opens the next. In the"
        " match's last 5 seconds, 5 seconds are allowed for it."
    )
    SUBSTITUTIONS = "A player who has been replaced may come back only between chukkas."
    CARDS = (
        "A first yellow flag warns. A red ends the player's match, and one for leaving the ground without permission"
        " (`walk_off`) costs the place as well."
    )
    SUSPENSIONS = (
        "A player's second and each later yellow flag, and a red, leave the side one short for 2 minutes."
    )
    RESULT = "The higher score wins, the start included."
    TIE_BREAK = "A level match has extra chukkas until a goal, unless `tie_break` is none."


class Options(Variant):
    chukkas: Annotated[int, between(4, 8), note("The number of chukkas.")] = 6
    handicap: Annotated[bool, note("Handicaps give a start. Without it the match is open.")] = True
    tie_break: Annotated[Literal["extra_chukka", "none"], note("What follows a level match.")] = (
        "extra_chukka"
    )


class Team(Data):
    handicaps: dict[Label, Handicap] = {}
    highest: Annotated[int, between(-8, 40)] | None = None
    """The highest handicap that the side has fielded."""
    stood_down: list[Label] = []


class PoloSheet(Sheet, kw_only=True):
    teams: Pair[Team] = field(default_factory=lambda: [Team(), Team()])
    last_award_ms: Reading = 0


def goals_text(halves: int) -> str:
    whole, half = divmod(halves, GOAL)
    return f"{whole or ''}½" if half else str(whole)


class Polo(Suspensions[PoloSheet], SetPieces[PoloSheet]):
    about = About(
        scope="A match: the handicap start, goals and ends, penalties, flags, substitutions and extra chukkas.",
        basis="Hurlingham Polo Association outdoor rules 2022",
        limitations=(
            "Fouls, ponies and a tournament's handicap limits are for the officials.",
            "There is a start only when both sides' handicaps are given.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=4, listed=8)
    goalkeepers = False
    set_pieces = dict.fromkeys(HITS, "penalty")

    def initial(self) -> PoloSheet:
        return PoloSheet()

    def plan(self) -> Schedule:
        extra = sudden_death(BELL_MS) if self.options.tie_break == "extra_chukka" else []
        return Schedule(in_full(self.options.chukkas, BELL_MS), repeated=extra)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": GOAL, "penalty": GOAL, "penalty_1": GOAL}

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": WARNING, "red": Sanction(2 * MINUTE, dismisses=True), "walk_off": SENDING_OFF}

    def sanction_for(self, sheet: PoloSheet, card: Booking) -> Sanction:
        flagged_again = card.kind == "yellow" and earlier(sheet, card, "yellow")
        return Sanction(2 * MINUTE) if flagged_again else self.sanctions[card.kind]

    # The end of a chukka

    def latest_reading(self, sheet: PoloSheet) -> int | None:
        return SECOND_BELL_MS

    def read_clock(self, sheet: PoloSheet, clock_ms: int) -> None:
        end_ms = self.ends_at(sheet)
        if clock_ms > end_ms:
            raise Law.PERIODS.broken(f"chukka {sheet.period} ends at {time_text(end_ms)}")
        super().read_clock(sheet, clock_ms)

    def ends_at(self, sheet: PoloSheet) -> int:
        goal = sheet.scores[-1] if sheet.scores else None
        if goal and goal.period == sheet.period and goal.clock_ms and goal.clock_ms >= BELL_MS:
            return goal.clock_ms
        if sheet.period == self.options.chukkas and self.leader(sheet, sheet.period) is not None:
            return max(BELL_MS, sheet.clock_ms, sheet.last_award_ms + PENALTY_GRACE_MS)
        return SECOND_BELL_MS

    def award(self, sheet: PoloSheet, side: Seat, kind: Label | None = None) -> None:
        """The side is awarded a penalty hit. Penalty 1 is recorded as a `score` instead."""
        super().award(sheet, side, kind)
        if sheet.period == self.options.chukkas:
            sheet.last_award_ms = sheet.clock_ms

    def another_chukka_follows(self, sheet: PoloSheet) -> bool:
        decided = self.current(sheet).decides and self.leader(sheet, sheet.period) is not None
        return not decided and self.schedule.period(sheet.period + 1) is not None

    def period_may_end(self, sheet: PoloSheet) -> None:
        """No penalty is owed, or there is another chukka in which to take it."""
        if not self.another_chukka_follows(sheet):
            super().period_may_end(sheet)

    def close_period(self, sheet: PoloSheet) -> None:
        self.period_may_end(sheet)
        carried, sheet.owed = sheet.owed, []
        super().close_period(sheet)
        sheet.owed = carried

    # Handicaps

    def lineup(
        self,
        sheet: PoloSheet,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        goalkeeper: Label | None = None,
        captain: Label | None = None,
        handicaps: Annotated[list[Handicap], length(1, 4)] | None = None,
    ) -> None:
        """Name those on the ground, with their `handicaps` in the same order."""
        if handicaps and len(handicaps) != len(members):
            raise Law.HANDICAP.broken(f"there are {len(handicaps)} handicaps for {len(members)} players")
        if self.before_start(sheet):
            sheet.teams[side] = Team()
        super().lineup(sheet, side, members, bench, goalkeeper, captain)
        self.take_the_ground(sheet, side, members)
        sheet.teams[side].handicaps |= zip(members, handicaps or (), strict=False)
        self.reckon_handicap(sheet, side)

    def substitute(
        self,
        sheet: PoloSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
        handicap: Handicap | None = None,
    ) -> None:
        """One player replaces another. `handicap` is the newcomer's."""
        super().substitute(sheet, side, member_out, member_in, reason)
        team = sheet.teams[side]
        if member_in is not None:
            self.take_the_ground(sheet, side, [member_in])
            team.handicaps |= {} if handicap is None else {member_in: handicap}
        if member_out is not None:
            team.stood_down.append(member_out)
        self.reckon_handicap(sheet, side)

    def take_the_ground(self, sheet: PoloSheet, side: int, members: list[str]) -> None:
        team = sheet.teams[side]
        returning = [member for member in members if member in team.stood_down]
        if returning and sheet.under_way:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(returning[0])} may come back only between chukkas")
        team.stood_down = [member for member in team.stood_down if member not in returning]

    def reckon_handicap(self, sheet: PoloSheet, side: int) -> None:
        team, on = sheet.teams[side], sheet.rosters[side].on
        if not 0 < len(on) <= self.squad.players or any(member not in team.handicaps for member in on):
            return
        fielded = sum(team.handicaps[member] for member in on)
        team.highest = fielded if team.highest is None else max(team.highest, fielded)
        if self.won_outright(sheet):
            sheet.phase = "over"

    def start(self, sheet: PoloSheet) -> list[int]:
        """Each side's start, in half-goals."""
        first, second = (team.highest for team in sheet.teams)
        if first is None or second is None or not self.options.handicap:
            return [0, 0]
        goals, fraction = divmod(abs(first - second) * self.options.chukkas, 6)
        halves = goals * GOAL + bool(fraction)
        return [halves, 0] if first < second else [0, halves]

    def totals(self, sheet: PoloSheet, through: int = LAST_PERIOD) -> list[int]:
        scored = super().totals(sheet, through)
        return [start + halves for start, halves in zip(self.start(sheet), scored, strict=True)]

    def verify_stages(self, sheet: PoloSheet) -> None:
        """With handicaps, a substitute in an extra chukka can undo the tie that led to it."""
        if all(team.highest is None for team in sheet.teams):
            super().verify_stages(sheet)

    # The scoreboard

    def ends_changed(self, sheet: PoloSheet) -> bool:
        half = (self.options.chukkas + 1) // 2
        changes = [goal.period for goal in sheet.scores if goal.kind != "penalty_1"]
        at_half_time = sheet.period > half and all(period > half for period in changes)
        return (len(changes) + at_half_time) % 2 == 1

    def score_text(self, sheet: PoloSheet) -> str:
        return "-".join(map(goals_text, self.totals(sheet)))

    def summary(self, sheet: PoloSheet, /) -> Json:
        return super().summary(sheet) | {
            "goals": [sheet.count(side, *self.points) for side in self.seats],
            "start": [goals_text(halves) for halves in self.start(sheet)],
            "handicaps": [team.highest for team in sheet.teams],
            "ends_changed": self.ends_changed(sheet),
        }
