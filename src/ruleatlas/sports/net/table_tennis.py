"""Table tennis, singles and doubles."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Label, Laws, Seat, Variant, event, note, quoted
from ruleatlas.sports.net.conduct import Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport, has_just_reached, service_block_ends
from ruleatlas.sports.net.scoring import Race, other
from ruleatlas.sports.net.sport import ENDING_LAWS, Members, NetLaw, blank, member_at


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match."
    GAME = "Every rally scores a point, and a game is played {rules.race}, however long that takes."
    SERVICE_ORDER = (
        "The service changes after every {rules.block} points, and after each point once both are a point short of"
        " the target. The sides take turns to open the games. In doubles the receiver serves next, to the partner"
        " of the last server."
    )
    LINEUP = (
        "In doubles each pair names first whoever serves or receives first. In a later game the serving pair"
        " chooses, and the first receiver is whoever served to that player in the game before."
    )
    ENDS = (
        "Ends change after each game, and when a side first has {rules.halfway} points in the last possible one."
        " The pair due to receive at that moment also changes its receiver."
    )
    EXPEDITE = (
        "The expedite system starts when a game has lasted ten minutes or both sides ask, unless 18 points have"
        " been scored in it (in a game to 21: fifteen minutes, unless both have 19). For the rest of the match the"
        " service changes after each point, and a receiver who makes 13 returns wins the rally. An interrupted"
        " rally is served again by the same player; otherwise the last rally's receiver serves."
    )
    TIMEOUT = "Each side may take one time-out of up to a minute in the match."
    CONDUCT = (
        "Misconduct costs a side a warning, then one point, then two; after that the referee may disqualify it."
        " Penalty points move the service on, and one left over at the end of a game starts the next."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3, 5, 7], note("The most games that can be played.")] = 5
    points: Annotated[Literal[11, 21], note("The target; 21, with five serves each, until 2001.")] = 11
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Sheet(RallySheet, kw_only=True):
    expedite: bool = False


class TableTennis(RallySport[Sheet]):
    about = About(
        scope="A match by rallies or games, with service, the doubles order, expedite, time-outs and penalties.",
        basis="ITTF Statutes 2024: the Laws, and the Regulations for International Competitions",
        limitations=(
            "The umpire times the game and counts the returns under the expedite system.",
            "Team matches, and cards for advice from the bench, are not covered.",
        ),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.LET, NetLaw.SERVICE_ERROR, NetLaw.TOSS, *ENDING_LAWS)
    penalties = {
        "warning": Penalty(step=1),
        "point": Penalty(points=1, step=2),
        "two_points": Penalty(points=2, step=3),
        "disqualification": Penalty(match=True),
    }
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(self.options.points)

    @property
    def block(self) -> int:
        return 2 if self.options.points == 11 else 5

    @property
    def halfway(self) -> int:
        return self.options.points // 2

    def initial(self) -> Sheet:
        return Sheet(**blank())

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 1

    def renew_timeouts(self, sheet: Sheet) -> None:
        """The one time-out is for the whole match."""

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        return deciding and max(points) >= self.halfway

    def move_service(self, sheet: Sheet, winner: int) -> None:
        if sheet.expedite or service_block_ends(sheet.points, self.block, self.race):
            self.pass_service(sheet)
        if self.is_decider(sheet) and has_just_reached(sheet, self.halfway):
            self.change_receiver(sheet)

    # Doubles

    def receiving_member(self, sheet: Sheet) -> str | None:
        return member_at(sheet, other(sheet.server), (sheet.turns + 1) // 2)

    def change_receiver(self, sheet: Sheet) -> None:
        if sheet.server is not None:
            sheet.lineups[1 - sheet.server].members.reverse()
            return
        for lineup in sheet.lineups:
            lineup.members.clear()

    def lineup(self, sheet: Sheet, side: Seat, members: Members, receiver: Label | None = None) -> None:
        """Name a pair, beginning with whoever serves or receives first in this game."""
        before = sheet.lineups[side].members
        super().lineup(sheet, side, members)
        if not sheet.finished or before in ([], members):
            return

        self.known_server(sheet)
        if side != sheet.opener:
            raise Law.LINEUP.broken(
                f"{quoted(before[0])} served to this server in the last game, and receives"
            )
        sheet.lineups[1 - side].members.reverse()

    # Expedite

    def may_expedite(self, sheet: Sheet) -> None:
        """The system is not in operation, and the game is not too far on."""
        if sheet.expedite:
            raise Law.EXPEDITE.broken("the expedite system is already in operation")
        too_late = sum(sheet.points) >= 18 if self.options.points == 11 else min(sheet.points) >= 19
        if too_late:
            raise Law.EXPEDITE.broken(f"{sum(sheet.points)} points have been scored in this game")

    @event(when=(RallySport.live, may_expedite), weight=0.2)
    def expedite(self, sheet: Sheet, in_rally: bool = False) -> None:
        """Start the expedite system, between rallies or by interrupting one."""
        if in_rally:
            self.serve(sheet, None)
        elif not service_block_ends(sheet.points, self.block, self.race):
            self.pass_service(sheet)
        sheet.expedite = True

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {"expedite": sheet.expedite}
