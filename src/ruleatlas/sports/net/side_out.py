"""Side-out scoring, in which only the server scores, and both partners of a pair serve in turn."""

from typing import Annotated, TypeVar

from ruleatlas.core import Impossible, Json, between
from ruleatlas.sports.net.rallies import RallySheet, RallySport


class SideOutSheet(RallySheet, kw_only=True):
    hands_lost: Annotated[int, between(0, 1)] = 0
    """How many of the serving pair have lost their service in this turn."""


S = TypeVar("S", bound=SideOutSheet)


class SideOutSport(RallySport[S]):
    @property
    def only_server_scores(self) -> bool:
        raise NotImplementedError

    @property
    def servers_per_turn(self) -> int:
        return self.on_court

    def scores_by_winning(self, sheet: S, side: int) -> bool:
        return not self.only_server_scores or self.known_server(sheet) == side

    def server_number(self, sheet: S) -> int | None:
        """1 or 2 where both partners serve. A game's first turn has one server, who counts as the second."""
        if self.servers_per_turn == 1:
            return None
        return 2 if sheet.hands_lost or sheet.turns == 0 else 1

    def move_service(self, sheet: S, winner: int) -> None:
        if sheet.server == winner:
            return
        if self.server_number(sheet) == 1:
            sheet.hands_lost = 1
        else:
            self.side_out(sheet, winner)

    def side_out(self, sheet: S, side: int) -> None:
        sheet.hands_lost = 0
        self.give_service(sheet, side)

    def award_rally(self, sheet: S, winner: int) -> None:
        if self.servers_per_turn > 1:
            self.known_server(sheet)
        super().award_rally(sheet, winner)

    def adjust_score(self, sheet: S, side: int, points: int) -> None:
        """A technical foul changes the score and leaves the service alone."""
        sheet.points[side] += points
        sheet.last_point = None
        self.after_point(sheet)

    def close(self, sheet: S, final: list[int]) -> None:
        super().close(sheet, final)
        sheet.hands_lost = 0

    def scoreboard(self, sheet: S) -> Json:
        return super().scoreboard(sheet) | {"server_number": self.server_number(sheet)}

    def verify(self, sheet: S) -> None:
        super().verify(sheet)
        if sheet.hands_lost >= self.servers_per_turn:
            raise Impossible("there is no second server", "/hands_lost")
