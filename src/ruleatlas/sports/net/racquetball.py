"""Racquetball, singles and doubles."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Json, Laws, Seat, Variant, note, who
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.scoring import SIDES, Race, leader
from ruleatlas.sports.net.side_out import SideOutSheet, SideOutSport
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, cards_of

FOULS_TO_FORFEIT = 3


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match."
    GAME = (
        "A game is played {rules.race}, and the tiebreaker {rules.decider}. Only the server scores, except under"
        " `rally_11`, where every rally does."
    )
    TOSS = (
        "A toss decides who serves first. In the tiebreaker the side with more points in the earlier games chooses"
        " to serve or receive, and is taken to serve unless it says otherwise; equal totals need a new toss."
    )
    SERVICE_ORDER = (
        "A server who loses a rally is out, and the sides take turns to open the games. In doubles both partners"
        " serve before the side is out, except in the first turn of a game, which has one server."
    )
    FAULT = "Two fault serves put the server out, or one if `serves` is 1. An out serve does so at once."
    LET = "A replay hinder starts the rally again from the first serve. A penalty hinder loses the rally."
    TIMEOUT = "Each side may take three time-outs of 30 seconds in a game, and two in the tiebreaker."
    CONDUCT = (
        "A technical warning costs nothing. A technical foul takes a point from the offender, even below zero, and"
        " does not change the service. A side's third technical foul forfeits the match."
    )


class Options(Variant):
    scoring: Annotated[
        Literal["side_out", "side_out_11", "rally_11"],
        note(
            "Two games to 15 and a tiebreaker to 11, or the best of five to 11 by 2, by side-out or by rally."
        ),
    ] = "side_out"
    serves: Annotated[Literal[1, 2], note("Attempts at each service.")] = 2
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Racquetball(SideOutSport[SideOutSheet]):
    about = About(
        scope="A match by rallies or games, with side-outs, serves, hinders, time-outs and technical fouls.",
        basis="USA Racquetball rules, with traditional side-out scoring",
        limitations=(
            "The number of time-outs is unconfirmed for recent editions.",
            "Who serves first in the games of the best-of-five formats is unconfirmed.",
            "Hinders and appeals are for the referee.",
        ),
    )
    laws = (Law, NetLaw.LINEUP, NetLaw.SERVICE_ERROR, *ENDING_LAWS)
    penalties = {"technical_warning": Penalty(), "technical_foul": Penalty()}
    fault_kinds = ("fault", "out")
    lowest_score = 1 - FOULS_TO_FORFEIT
    options: Options

    @cached_property
    def best_of(self) -> int:
        return 3 if self.options.scoring == "side_out" else 5

    @cached_property
    def race(self) -> Race:
        return Race(15, margin=1) if self.options.scoring == "side_out" else Race(11)

    @cached_property
    def decider(self) -> Race:
        return Race(11, margin=1) if self.options.scoring == "side_out" else Race(11)

    @property
    def attempts(self) -> int:
        return self.options.serves

    @property
    def only_server_scores(self) -> bool:
        return self.options.scoring != "rally_11"

    def initial(self) -> SideOutSheet:
        return SideOutSheet(**blank())

    def timeouts_allowed(self, sheet: SideOutSheet) -> int:
        return 2 if self.is_decider(sheet) else 3

    def has_another_attempt(self, sheet: SideOutSheet, kind: str | None) -> bool:
        return kind != "out" and super().has_another_attempt(sheet, kind)

    def server_index(self, sheet: SideOutSheet) -> int:
        return sheet.hands_lost

    # The tiebreaker

    def chooser(self, sheet: SideOutSheet) -> int | None:
        """The side that has earned the choice of service in the tiebreaker."""
        totals = [sum(final[side] for final in sheet.finished) for side in SIDES]
        return leader(totals) if self.is_decider(sheet) and totals[0] != totals[1] else None

    def next_opener(self, sheet: SideOutSheet) -> int | None:
        return self.chooser(sheet) if self.is_decider(sheet) else super().next_opener(sheet)

    def toss_is_due(self, sheet: SideOutSheet) -> None:
        """No game is in progress, and the service is unsettled or for a side to choose."""
        if sheet.in_play or self.chooser(sheet) is None:
            super().toss_is_due(sheet)

    def toss(self, sheet: SideOutSheet, side: Seat, choice: Literal["serve", "receive"] = "serve") -> None:
        """Record that a side chose to serve or receive first, by the toss or by its total of points."""
        if self.chooser(sheet) == 1 - side:
            raise Law.TOSS.broken(f"{who(1 - side)} has scored more points, and has the choice")
        super().toss(sheet, side, choice)

    # Technical fouls

    def penalise(self, sheet: SideOutSheet, card: Card) -> None:
        if card.kind != "technical_foul":
            return
        if len(cards_of(sheet, card.side, card.kind)) >= FOULS_TO_FORFEIT:
            self.forfeit(sheet, card.side, "disqualification")
        else:
            self.adjust_score(sheet, card.side, -1)

    def ends(self, sheet: SideOutSheet) -> Json:
        return {}

    def verify(self, sheet: SideOutSheet) -> None:
        super().verify(sheet)
        for side in SIDES:
            if sheet.points[side] < 0 and -sheet.points[side] > len(cards_of(sheet, side, "technical_foul")):
                raise Impossible("only technical fouls take a score below zero", "/points")
