"""Crossminton, singles and doubles."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Variant, note
from ruleatlas.sports.net.conduct import WARNING_POINT_MATCH
from ruleatlas.sports.net.rallies import RallySheet, RallySport, service_block_ends
from ruleatlas.sports.net.scoring import SIDES, Race, leader
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, member_at


class Law(Laws):
    MATCH = "The best of {rules.best_of} sets wins the match."
    SET = "Every rally scores a point. A set is played to 16, and from 15-15 until a side leads by two."
    SERVICE_ORDER = (
        "Each side serves three rallies in a row, whoever wins them, and one each from 15-15. The loser of a set"
        " opens the next. Partners take their side's turns alternately."
    )
    BACK_PLAYER = (
        "In doubles the partner who served last is the back player, and loses the rally by stepping ahead of the"
        " other."
    )
    ENDS = "Ends change after each set, and after every six points of the last possible one."


class Options(Variant):
    best_of: Annotated[Literal[3, 5], note("The most sets that can be played.")] = 5
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Crossminton(RallySport[RallySheet]):
    about = About(
        scope="A match by rallies or sets, with blocks of service, back players, ends and penalties.",
        basis="International Crossminton Organisation rules",
        limitations=(
            "The order of service in doubles is unconfirmed.",
            "Faults are for the players or the umpire.",
        ),
    )
    laws = (NetLaw.MATCH, Law.SET, NetLaw, Law, *ENDING_LAWS)
    unit = "set"
    omits = ("game",)
    penalties = WARNING_POINT_MATCH
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(16)

    def initial(self) -> RallySheet:
        return RallySheet(**blank())

    def move_service(self, sheet: RallySheet, winner: int) -> None:
        if service_block_ends(sheet.points, 3, self.race):
            self.pass_service(sheet)

    def next_opener(self, sheet: RallySheet) -> int:
        return 1 - leader(sheet.finished[-1])

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        return sum(points) // 6 if deciding else 0

    def back_player(self, sheet: RallySheet, side: int) -> str | None:
        if sheet.server is None:
            return None
        last_turn = sheet.turns if side == sheet.server else max(sheet.turns - 1, 0)
        return member_at(sheet, side, last_turn // 2)

    def scoreboard(self, sheet: RallySheet) -> Json:
        return super().scoreboard(sheet) | {"back_players": [self.back_player(sheet, side) for side in SIDES]}
