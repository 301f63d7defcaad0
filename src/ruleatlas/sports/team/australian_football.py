"""Australian football."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Count, Json, Label, Laws, Pair, Seat, Variant, between, note, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import WARNING, Sanction
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Scored, Sheet
from ruleatlas.sports.team.suspensions import Suspensions

EXTRA_TIME_INTERCHANGES = 10


class Law(Laws):
    LINEUP = "A side has 18 players on the ground and {options.bench} on the interchange bench."
    PERIODS = "There are four quarters of {options.period_minutes} minutes, to which time-on is added."
    SCORING = (
        "A goal counts 6 and a behind 1. A ball that a defender puts through is a rushed behind, credited to no"
        " player, so there are no own goals."
    )
    RESTARTS = "Play starts in the centre, as it does after a goal. After a behind the defenders kick in."
    SET_PIECES = "A mark or a free kick paid before the siren is kicked after it, and counts in that quarter."
    SUBSTITUTIONS = (
        "Players interchange freely and may return. Under `interchange_cap` a side has so many changes, and 10 in"
        " each pair of extra halves. Those in a break, or for `blood` or `concussion`, are not counted."
    )
    CARDS = "A report puts nobody off the ground. Yellow and red cards exist only under `send_off`."
    SUSPENSIONS = (
        "A yellow card puts a player off for 15 minutes and a red for the match. Either leaves the side one short"
        " for 15 minutes."
    )
    RESULT = "The higher total wins, however it is made up. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Two halves of 3 minutes and time-on are played out, and again until a pair ends with a leader."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "extra_time"], note("What follows a level match.")] = "none"
    bench: Annotated[Literal[4, 5], note("The number of interchange players.")] = 4
    interchange_cap: Annotated[Literal[0, 75, 90], note("Each side's interchanges; 0 for no limit.")] = 0
    send_off: Annotated[bool, note("Umpires may send players off, as in community football.")] = False
    period_minutes: Annotated[int, between(10, 25), note("The length of a quarter, without time-on.")] = 20


class AustralianSheet(Sheet, kw_only=True):
    interchanges: Pair[Count] = field(default_factory=lambda: [0, 0])
    """Counted since the match, or this pair of extra halves, began."""


class AustralianFootball(Suspensions[AustralianSheet], SetPieces[AustralianSheet], Restarts[AustralianSheet]):
    about = About(
        scope="A match: goals, behinds, kicks after the siren, interchanges, reports and extra time.",
        basis="AFL Laws of Australian Football, with the 22-player team",
        limitations=(
            "Marks, free kicks and time-on are for the umpires.",
            "Send-off rules differ between leagues, and those of `send_off` are not confirmed for any one.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    omits = ("toss",)
    options: Options

    added_time = True
    own_goals = False
    goalkeepers = False
    starts_alternate = False
    set_pieces = {"goal": "goal", "behind": "behind", "mark": "goal", "free_kick": "goal"}
    awardable = ["mark", "free_kick"]
    reasons = ("injury", "blood", "concussion")
    free_reasons = ("blood", "concussion")

    @property
    def squad(self) -> Squad:
        return Squad(players=18, listed=18 + self.options.bench)

    def initial(self) -> AustralianSheet:
        return AustralianSheet()

    def plan(self) -> Schedule:
        extra_time = in_full(2, 3 * MINUTE) if self.options.tie_break == "extra_time" else []
        return Schedule(in_full(4, self.options.period_minutes * MINUTE), repeated=extra_time)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 6, "behind": 1}

    def card_kinds(self) -> Mapping[str, Sanction]:
        cards = {"yellow": Sanction(15 * MINUTE), "red": Sanction(15 * MINUTE, dismisses=True)}
        return {"report": WARNING} | (cards if self.options.send_off else {})

    def score(
        self,
        sheet: AustralianSheet,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
        rushed: bool = False,
    ) -> None:
        """The side scores a goal or a behind."""
        if rushed and (kind == "goal" or member is not None):
            raise Law.SCORING.broken("a rushed score is a behind, and has no scorer")
        scored = self.scored(sheet, side, "behind" if rushed else kind, member)
        scored.tags = ["rushed"] if rushed else []
        self.add_score(sheet, scored)

    def restarts_after(self, sheet: AustralianSheet, scored: Scored) -> int | None:
        return 1 - scored.side if scored.kind == "behind" else None

    # Interchange

    def substitute(
        self,
        sheet: AustralianSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player is interchanged for another."""
        super().substitute(sheet, side, member_out, member_in, reason)
        if not sheet.under_way or reason in self.free_reasons:
            return
        cap = self.interchange_cap(sheet)
        if cap and sheet.interchanges[side] >= cap:
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} has used all {cap} interchanges")
        sheet.interchanges[side] += 1

    def interchange_cap(self, sheet: AustralianSheet) -> int:
        cap = self.options.interchange_cap
        return EXTRA_TIME_INTERCHANGES if cap and self.in_overtime(sheet) else cap

    def open_period(self, sheet: AustralianSheet) -> None:
        super().open_period(sheet)
        if self.current(sheet).opens:
            sheet.interchanges = [0, 0]

    # The scoreboard

    def tally(self, sheet: AustralianSheet, side: int, through: int) -> str:
        """Goals, behinds and the total, as in 12.9 (81)."""
        kinds = [each.kind for each in sheet.scores if each.side == side and each.period <= through]
        return f"{kinds.count('goal')}.{kinds.count('behind')} ({self.totals(sheet, through)[side]})"

    def score_text(self, sheet: AustralianSheet) -> str:
        return " v ".join(self.tally(sheet, side, sheet.period) for side in self.seats)

    def summary(self, sheet: AustralianSheet, /) -> Json:
        finished = range(1, sheet.period + (sheet.phase == "over"))
        rushed = [each.side for each in sheet.scores if "rushed" in each.tags]
        return super().summary(sheet) | {
            "goals": [sheet.count(side, "goal") for side in self.seats],
            "behinds": [sheet.count(side, "behind") for side in self.seats],
            "rushed": [rushed.count(side) for side in self.seats],
            "breaks": [[self.tally(sheet, side, period) for side in self.seats] for period in finished],
            "interchanges": list(sheet.interchanges),
        }
