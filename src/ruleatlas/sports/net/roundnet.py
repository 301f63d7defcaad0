"""Roundnet, between two pairs."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Variant, between, note
from ruleatlas.sports.net.conduct import WARNING_POINT_MATCH
from ruleatlas.sports.net.rallies import RallySheet, RallySport
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank


class Law(Laws):
    MATCH = "The pair that wins the best of {rules.best_of} games wins the match."
    GAME = "Every rally scores a point, and a game is played {rules.race}."
    TOSS = (
        "A toss decides which pair serves first. The other opens a second game, and a third has a new toss."
    )
    SERVICE_ORDER = (
        "The four players serve in a fixed order that alternates between the pairs. A server who wins the rally"
        " swaps places with their partner and serves again; otherwise the next player serves. Under `equal` serving"
        " the first server has one point and then each has two, or one once both pairs are a point short."
    )
    FAULT = (
        "The server has two attempts, and a second fault gives the receivers the point. If they choose to play a"
        " faulty serve, the rally stands."
    )
    LET = "A service let repeats that attempt. A replayed rally, as for a hinder, starts from the first attempt."
    TIMEOUT = "Time-outs are recorded, but not limited."


class Options(Variant):
    points: Annotated[Literal[11, 15, 21], note("The target of a game.")] = 21
    cap: Annotated[
        int, between(0, 99), note("A score above the target that wins by one point; 0 for none.")
    ] = 0
    best_of: Annotated[Literal[1, 3], note("The most games that can be played.")] = 1
    serving: Annotated[
        Literal["traditional", "equal"],
        note("The winner of a rally serves, or each player serves two points."),
    ] = "traditional"

    def __post_init__(self) -> None:
        if 0 < self.cap <= self.points:
            raise ValueError(f"the cap is 0 or above the target of {self.points}")


class Roundnet(RallySport[RallySheet]):
    about = About(
        scope="A match by rallies or games, with the four players' serving order, faults and penalties.",
        basis="Spikeball Roundnet Association rules, with traditional serving",
        limitations=(
            "Equal serving is unconfirmed.",
            "Where the receivers stand is not tracked, and a tournament's limit on time-outs is not applied.",
        ),
    )
    laws = (NetLaw.MATCH, Law.GAME, NetLaw, Law, *ENDING_LAWS)
    penalties = WARNING_POINT_MATCH
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(self.options.points, cap=self.options.cap or None)

    @property
    def on_court(self) -> int:
        return 2

    @property
    def attempts(self) -> int:
        return 2

    def initial(self) -> RallySheet:
        return RallySheet(**blank())

    def timeouts_allowed(self, sheet: RallySheet) -> None:
        return None

    def move_service(self, sheet: RallySheet, winner: int) -> None:
        played = sum(sheet.points)
        if self.options.serving == "traditional":
            self.give_service(sheet, winner)
        elif played % 2 or played > 2 * (self.race.target - 1):
            self.pass_service(sheet)

    def next_opener(self, sheet: RallySheet) -> int | None:
        return None if self.is_decider(sheet) else super().next_opener(sheet)

    def ends(self, sheet: RallySheet) -> Json:
        return {}
