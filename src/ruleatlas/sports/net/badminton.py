"""Badminton, singles and doubles."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Pair, Variant, note
from ruleatlas.sports.net.conduct import Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport, has_just_reached
from ruleatlas.sports.net.scoring import Race, leader
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, member_at


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match."
    GAME = "Every rally scores a point, and a game is played {rules.race}, where one point is enough."
    SERVICE_ORDER = (
        "The winner of a rally serves next, and the winner of a game opens the next. The service is from the right"
        " court when the server's own score is even, and from the left when it is odd. Partners swap courts only"
        " when they win a rally on their own service; whoever stands in the proper court serves, diagonally."
    )
    LINEUP = (
        "Before each game a pair names first whoever starts in the right court, to serve or to receive. It may name"
        " a different `receiver`. An order stands until it is changed."
    )
    ENDS = (
        "There is an interval of 60 seconds when a side first has {rules.halfway} points, and one of 120 between"
        " games. Ends change after each game, and at the interval of the last possible one."
    )
    CONDUCT = (
        "A yellow card warns a side, once. A red card is a fault, which gives the opponents a point and the"
        " service. A black card disqualifies."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3], note("The most games that can be played.")] = 3
    points: Annotated[Literal[15, 21], note("The target: 21, capped at 30, or 15, capped at 21.")] = 21
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Sheet(RallySheet, kw_only=True):
    swapped: Pair[bool]
    """Whether each pair stands the other way round from the start of the game."""


class Badminton(RallySport[Sheet]):
    about = About(
        scope="A match by rallies or games, with service courts, the doubles order, intervals and cards.",
        basis="BWF Laws of Badminton 2025",
        limitations=(
            "Faults, line calls and reviews are for the officials.",
            "The side-out scoring used until 2006 is not covered.",
        ),
        records=("35 games of professional singles, rally by rally, from ShuttleSet",),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.LET, NetLaw.SERVICE_ERROR, NetLaw.TOSS, NetLaw.TIMEOUT, *ENDING_LAWS)
    penalties = {
        "yellow": Penalty(step=1),
        "red": Penalty(points=1, step=2, repeats=True),
        "black": Penalty(match=True),
    }
    names_receiver = True
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(21, cap=30) if self.options.points == 21 else Race(15, cap=21)

    @property
    def halfway(self) -> int:
        return (self.options.points + 1) // 2

    def initial(self) -> Sheet:
        return Sheet(swapped=[False, False], **blank())

    def next_opener(self, sheet: Sheet) -> int:
        return leader(sheet.finished[-1])

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        return deciding and max(points) >= self.halfway

    def move_service(self, sheet: Sheet, winner: int) -> None:
        if sheet.server == winner:
            sheet.swapped[winner] = not sheet.swapped[winner]
        self.give_service(sheet, winner)

    def close(self, sheet: Sheet, final: list[int]) -> None:
        super().close(sheet, final)
        sheet.swapped = [False, False]

    def index_in_play(self, sheet: Sheet, side: int) -> int | None:
        """The place in a pair's line-up of whoever stands in the court of this service."""
        if sheet.opener is None or sheet.server is None:
            return None
        lineup = sheet.lineups[side]
        starter = lineup.members.index(lineup.receiver) if lineup.receiver and side != sheet.opener else 0
        return starter + sheet.swapped[side] + sheet.points[sheet.server]

    def server_index(self, sheet: Sheet) -> int | None:
        return None if sheet.server is None else self.index_in_play(sheet, sheet.server)

    def receiving_member(self, sheet: Sheet) -> str | None:
        if sheet.server is None:
            return None
        return member_at(sheet, 1 - sheet.server, self.index_in_play(sheet, 1 - sheet.server))

    def hand_ball_to(self, sheet: Sheet, side: int, member: str) -> None:
        if self.serving_member(sheet) != member:
            sheet.swapped[side] = not sheet.swapped[side]

    def scoreboard(self, sheet: Sheet) -> Json:
        board = super().scoreboard(sheet)
        server, court, interval = board["server"], None, None
        if server is not None:
            court = "left" if sheet.points[server] % 2 else "right"
            if has_just_reached(sheet, self.halfway):
                interval = 60_000
            elif sheet.finished and not sheet.in_play:
                interval = 120_000
        return board | {"court": court, "interval_ms": interval}
