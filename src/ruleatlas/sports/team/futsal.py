"""Futsal."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Count, Json, Label, Laws, Pair, Seat, Variant, between, event, note, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import WARNING, Sanction
from ruleatlas.sports.team.kicks import Cautions, EqualNumbers
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Owed, Scored, Sheet, Suspension
from ruleatlas.sports.team.shootouts import Procedure
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half

FOULS_WITH_A_WALL = 5
RED = Sanction(2 * MINUTE, ends_on_goal=True, dismisses=True)


class Law(Laws):
    LINEUP = (
        "A side has 5 players, one of them in goal, and up to 9 substitutes. With fewer than 3 on a side the"
        " match is abandoned."
    )
    PERIODS = "There are two halves of {options.period_minutes} minutes. The clock stops when play does."
    SCORING = "A goal counts 1, whether from open play, a penalty kick, a 10-metre kick or an own goal."
    RESTARTS = "Each side kicks off one half, and the side that concedes a goal kicks off after it."
    FOULS = (
        "A side accumulates its fouls that bring a direct free kick or a penalty kick. Its sixth in a half, and"
        " each later one, gives a 10-metre kick with no wall, or a penalty kick inside the area. The count starts"
        " again at half-time, but not for extra time."
    )
    SET_PIECES = "A period is extended until a penalty kick or a 10-metre kick has been taken."
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = "A side has one time-out of a minute in each half, and none in extra time."
    CARDS = "A second yellow card, or a red, puts the offender out of the match."
    SUSPENSIONS = (
        "When a player on the pitch is sent off, the side is one short for 2 minutes. If it concedes while"
        " outnumbered, it regains one place at once: the one that it lost first."
    )
    RESULT = "The side with more goals wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = "Extra time is two halves of 5 minutes, both played out."
    SHOOTOUT = (
        "The sides take {options.shootout_kicks} kicks each in turn, stopping once one cannot catch up, and then"
        " one each until one leads. Substitutes take part too, and the larger squad may reduce to match. Nobody"
        " kicks again until all have. Cautions from the match do not carry over."
    )


class Options(Variant):
    tie_break: Annotated[
        Literal["none", "extra_time_shootout", "shootout"], note("What follows a level match.")
    ] = "none"
    shootout_kicks: Annotated[Literal[3, 5], note("Each side's opening kicks; 3 before 2020.")] = 5
    period_minutes: Annotated[int, between(10, 25), note("The length of a half.")] = 20


class FutsalSheet(Sheet, kw_only=True):
    fouls: Pair[Count] = field(default_factory=lambda: [0, 0])
    """Accumulated since the half began."""
    fouls_recorded: bool = False


class Futsal(
    EqualNumbers[FutsalSheet],
    Cautions[FutsalSheet],
    Suspensions[FutsalSheet],
    SetPieces[FutsalSheet],
    Timeouts[FutsalSheet],
    Restarts[FutsalSheet],
):
    about = About(
        scope="A match: goals, accumulated fouls, cards, time-outs, extra time and the shoot-out.",
        basis="FIFA Futsal Laws of the Game 2023-24",
        limitations=(
            "Whether a foul is direct, and where it was committed, is for the referees.",
            "A player who is sent off is taken to have been on the pitch, unless `on_bench` says otherwise.",
            "The four-second counts, and who had the ball at a time-out, are not checked.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=5, listed=14, fewest=3)
    set_pieces = {"penalty": "penalty", "ten_metre": "ten_metre"}
    stopped_clock = True
    barred_from_shootout = ()

    def initial(self) -> FutsalSheet:
        return FutsalSheet()

    def plan(self) -> Schedule:
        tie_break = self.options.tie_break
        extra_time = in_full(2, 5 * MINUTE) if tie_break == "extra_time_shootout" else []
        halves = in_full(2, self.options.period_minutes * MINUTE)
        return Schedule(halves, extra_time, shootout=tie_break != "none")

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty": 1, "ten_metre": 1}

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": WARNING, "second_yellow": RED, "red": RED}

    def allowances(self, sheet: FutsalSheet) -> Sequence[Allowance]:
        return each_half(1)

    def ended_by(self, sheet: FutsalSheet, scored: Scored) -> list[Suspension]:
        return self.oldest_if_outnumbered(sheet, 1 - scored.side)

    # Accumulated fouls

    @event(when=Restarts.in_play, law=Law.FOULS, weight=2)
    def foul(
        self,
        sheet: FutsalSheet,
        side: Seat,
        kind: Literal["direct", "penalty", "indirect"] = "direct",
        member: Label | None = None,
        accumulated: bool | None = None,
    ) -> None:
        """The side commits a foul. `accumulated` overrides what its kind does to the count."""
        self.check_playing(sheet, side, member)
        counts = kind != "indirect" if accumulated is None else accumulated
        sheet.fouls[side] += counts
        sheet.fouls_recorded = sheet.under_way = True

        if self.awarded(sheet):
            return
        kick = "penalty" if kind == "penalty" else "ten_metre"
        due = kind == "penalty" or (counts and sheet.fouls[side] > FOULS_WITH_A_WALL)
        sheet.owed = [Owed(1 - side, kick, awarded=False)] if due else []

    def take_piece(self, sheet: FutsalSheet, side: int, score_kind: str) -> None:
        fouls = sheet.fouls[1 - side]
        earned = self.awarded(sheet) or fouls > FOULS_WITH_A_WALL
        if score_kind == "ten_metre" and sheet.fouls_recorded and not earned:
            raise Law.FOULS.broken(f"{who(1 - side)} has accumulated only {fouls} fouls")
        super().take_piece(sheet, side, score_kind)

    def open_period(self, sheet: FutsalSheet) -> None:
        super().open_period(sheet)
        if not self.in_overtime(sheet):
            sheet.fouls = [0, 0]

    # The shoot-out

    @property
    def procedure(self) -> Procedure:
        return Procedure(self.options.shootout_kicks)

    def kickers(self, sheet: FutsalSheet, side: int) -> int | None:
        roster = sheet.rosters[side]
        return len(roster.on) + len(roster.bench) if roster.complete else None

    def round_size(self, sheet: FutsalSheet, side: int) -> int:
        """Without a full team sheet, the fewest that it can be."""
        assert sheet.shootout
        kickers = self.kickers(sheet, side)
        if kickers is None:
            return min(self.strength(sheet, 0), self.strength(sheet, 1))
        return kickers - len(sheet.shootout.dropped[side])

    def later_takers(self, sheet: FutsalSheet, side: int) -> str:
        return "new_round" if sheet.rosters[side].complete else "anyone"

    def summary(self, sheet: FutsalSheet, /) -> Json:
        return super().summary(sheet) | {"team_fouls": list(sheet.fouls)}
