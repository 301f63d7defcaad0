"""Basque hand pelota in the 36-metre fronton."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Variant, note
from ruleatlas.sports.net.conduct import WARNING_POINT_MATCH
from ruleatlas.sports.net.rallies import RallySheet, RallySport
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank

TARGETS = {"games_10": (10, 5), "games_15": (15, 10), "single_22": (22, 22)}


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match. The total of points never decides it."
    GAME = (
        "Every rally scores a point. A game is played {rules.race}, and the last possible one {rules.decider}. One"
        " point is lead enough."
    )
    TOSS = (
        "A toss decides who serves first. The other side opens the second game, and a third has a new toss."
    )
    SERVICE_ORDER = "The winner of a rally serves next. A pair serves as a side, in no set order."
    FAULT = (
        "A serve that is short or out (falta) loses the point. A first long serve (pasa) earns one more attempt, on"
        " which any fault loses the point."
    )
    LET = "A replayed serve keeps its attempt. A replayed rally (vuelta), as for obstruction, starts afresh."
    TIMEOUT = "Each side may take one time-out in a game, or five in a game to 22. Other stoppages are extra."


class Options(Variant):
    format: Annotated[
        Literal["games_10", "games_15", "single_22"],
        note("Two games to 10 and a decider to 5, two to 15 and a decider to 10, or one game to 22."),
    ] = "games_10"
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Pelota(RallySport[RallySheet]):
    about = About(
        scope="A match by rallies or games, with short and long serves, replays, time-outs and penalties.",
        basis="FIPV rules for hand pelota in the 36-metre fronton",
        limitations=(
            "The format `games_15`, and the five time-outs of `single_22`, are unconfirmed.",
            "The choice of balls and the judging of serves are for the officials.",
        ),
    )
    laws = (Law, NetLaw.LINEUP, NetLaw.SERVICE_ERROR, NetLaw.CONDUCT, *ENDING_LAWS)
    penalties = WARNING_POINT_MATCH
    fault_kinds = ("short", "long", "out")
    options: Options

    @cached_property
    def best_of(self) -> int:
        return 1 if self.options.format == "single_22" else 3

    @cached_property
    def race(self) -> Race:
        return Race(TARGETS[self.options.format][0], margin=1)

    @cached_property
    def decider(self) -> Race:
        return Race(TARGETS[self.options.format][1], margin=1)

    @property
    def attempts(self) -> int:
        return 2

    def initial(self) -> RallySheet:
        return RallySheet(**blank())

    def timeouts_allowed(self, sheet: RallySheet) -> int:
        return 5 if self.options.format == "single_22" else 1

    def has_another_attempt(self, sheet: RallySheet, kind: str | None) -> bool:
        if kind is None and not sheet.faults:
            raise Law.FAULT.needs("only a long serve earns another attempt: give the fault's `kind`")
        return kind == "long" and not sheet.faults

    def server_index(self, sheet: RallySheet) -> None:
        return None

    def next_opener(self, sheet: RallySheet) -> int | None:
        return None if self.is_decider(sheet) else super().next_opener(sheet)

    def ends(self, sheet: RallySheet) -> Json:
        return {}
