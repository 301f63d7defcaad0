"""Tchoukball."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Count, Json, Label, Laws, Pair, Seat, Variant, between, event, note
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import EXCLUSION, WARNING, Cards, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.sheet import Booking, Scored, Sheet

MOST_PASSES = 3
MOST_SHOTS_AT_A_FRAME = 3
FORFEIT_POINTS = 30

Frame = Annotated[int, between(0, 1)]


class Law(Laws):
    LINEUP = "A side has 7 players on court, and lists up to 12. It needs 5."
    PERIODS = "There are three periods of {options.period_minutes} minutes."
    SCORING = (
        "A rebound that lands in the field uncaught is 1 to the shooters. A shot that misses the frame, rebounds out"
        " or into the forbidden zone, or hits the shooter is 1 to the opponents. A catch, a faulty rebound and a"
        " fault score nothing, and give the opponents the ball."
    )
    SHOTS = (
        "Either side may shoot at either frame, after at most 3 passes. No more than 3 shots in a row, by both sides"
        " together, go to one frame; a point or a fault starts that count again, but a catch does not. After a"
        " restart, the ball crosses the centre line before the first shot."
    )
    RESTARTS = "The sides start the periods in turn, and the side that concedes a point restarts."
    SUBSTITUTIONS = "Substitutions are unlimited, after a point or between periods."
    CARDS = (
        "The sanctions are a warning, a yellow card and a red. Two yellows or a red dismiss the player, whose place"
        " may be filled after the next point."
    )
    RESULT = "The side with more points wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = "Periods of 5 minutes are played out until one ends with a leader."
    FORFEIT = "A side that forfeits, or has fewer than 5 players, loses by 30-0."


class Options(Variant):
    tie_break: Annotated[Literal["none", "overtime"], note("What follows a level match.")] = "none"
    period_minutes: Annotated[Literal[10, 12, 15], note("The length of a period.")] = 15


class TchoukballSheet(Sheet, kw_only=True):
    ball: Seat | None = None
    """The side that has the ball, once a shot or a fault since the last point has shown it."""
    frame: Frame | None = None
    shots_at_frame: Annotated[int, between(0, MOST_SHOTS_AT_A_FRAME)] = 0
    unfilled: Pair[Count] = field(default_factory=lambda: [0, 0])
    """Dismissed players' places that wait for the next point."""


class Tchoukball(Cards[TchoukballSheet], Turnovers[TchoukballSheet]):
    about = About(
        scope="A match by points or shot by shot, with faults, cards, substitutions and overtime.",
        basis="FITB rules of indoor tchoukball",
        limitations=(
            "Where a rebound lands, and faults of handling, are for the referees.",
            "A shot by the side that did not have the ball is taken to follow a fault that was not recorded.",
        ),
    )
    laws = (Law, *COMMON_LAWS, Law.FORFEIT)
    options: Options

    squad = Squad(players=7, listed=12, fewest=5)
    too_few_forfeit = True
    goalkeepers = False
    turnover_kinds = ("fault",)

    def initial(self) -> TchoukballSheet:
        return TchoukballSheet()

    def plan(self) -> Schedule:
        overtime = in_full(1, 5 * MINUTE) if self.options.tie_break == "overtime" else []
        return Schedule(in_full(3, self.options.period_minutes * MINUTE), repeated=overtime)

    def score_kinds(self) -> Mapping[str, int]:
        return {"point": 1}

    def forfeit_score(self, sheet: TchoukballSheet, loser: int, reason: str | None, /) -> list[int] | None:
        return [0 if side == loser else FORFEIT_POINTS for side in self.seats]

    # Shots

    @event(when=Turnovers.in_play, law=Law.SHOTS, weight=3)
    def shot(
        self,
        sheet: TchoukballSheet,
        side: Seat,
        result: Literal["scored", "conceded", "caught", "faulty_rebound"],
        member: Label | None = None,
        frame: Frame | None = None,
        passes: Annotated[int, between(0, MOST_PASSES)] | None = None,
        crossed: bool | None = None,
    ) -> None:
        """The side shoots. `passes` leaves out the restart; `crossed` is whether the ball has passed the centre."""
        self.check_playing(sheet, side, member)
        if crossed is False and sheet.ball is None:
            raise Law.SHOTS.broken("the ball has not crossed the centre line since the restart")
        self.count_shot(sheet, side, frame)

        if result in ("scored", "conceded"):
            conceded = result == "conceded"
            self.add_score(sheet, self.scored(sheet, 1 - side if conceded else side, None, member, conceded))
        elif result == "caught":
            sheet.ball, sheet.restart, sheet.under_way = 1 - side, None, True
        else:
            self.hand_over(sheet, 1 - side)

    def count_shot(self, sheet: TchoukballSheet, side: int, frame: int | None) -> None:
        if frame is None or frame != sheet.frame or sheet.ball != side:
            sheet.frame, sheet.shots_at_frame = frame, 0
        if sheet.shots_at_frame == MOST_SHOTS_AT_A_FRAME:
            raise Law.SHOTS.broken(f"frame {frame} has had {MOST_SHOTS_AT_A_FRAME} shots in a row")
        sheet.shots_at_frame += frame is not None

    def hand_over(self, sheet: TchoukballSheet, side: int) -> None:
        super().hand_over(sheet, side)
        sheet.ball, sheet.frame, sheet.shots_at_frame = side, None, 0

    def add_score(self, sheet: TchoukballSheet, scored: Scored) -> None:
        super().add_score(sheet, scored)
        self.stop_play(sheet)

    def open_period(self, sheet: TchoukballSheet) -> None:
        super().open_period(sheet)
        self.stop_play(sheet)

    def stop_play(self, sheet: TchoukballSheet) -> None:
        sheet.ball, sheet.frame, sheet.shots_at_frame = None, None, 0
        sheet.unfilled = [0, 0]

    # Changes and cards

    def roll(self, sheet: TchoukballSheet, side: int, member_out: str | None, member_in: str | None) -> None:
        if sheet.ball is not None:
            raise Law.SUBSTITUTIONS.broken("the ball has been in play since the last point")
        if sheet.unfilled[side] and member_out in sheet.rosters[side].replaceable[-sheet.unfilled[side] :]:
            raise Law.CARDS.broken("a dismissed player's place is filled only after the next point")
        super().roll(sheet, side, member_out, member_in)

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"warning": WARNING, "yellow": WARNING, "red": EXCLUSION}

    def sanction_for(self, sheet: TchoukballSheet, card: Booking) -> Sanction:
        second_yellow = card.kind == "yellow" and earlier(sheet, card, "yellow")
        return EXCLUSION if second_yellow else self.sanctions[card.kind]

    def dismiss(self, sheet: TchoukballSheet, card: Booking, sanction: Sanction) -> None:
        super().dismiss(sheet, card, sanction)
        sheet.unfilled[card.side] += not card.on_bench

    def summary(self, sheet: TchoukballSheet, /) -> Json:
        on_court = [
            self.squad.players - sheet.rosters[side].missing - sheet.unfilled[side] for side in self.seats
        ]
        return super().summary(sheet) | {
            "players": [max(min(on_court[side], self.strength(sheet, side)), 0) for side in self.seats],
            "possession": sheet.ball,
            "closed_frame": sheet.frame if sheet.shots_at_frame == MOST_SHOTS_AT_A_FRAME else None,
        }
