"""Pickleball, singles and doubles."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Variant, between, note
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.scoring import Race, plus
from ruleatlas.sports.net.side_out import SideOutSheet, SideOutSport
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, cards_of, member_at


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match."
    GAME = (
        "A game is played {rules.race}. Only the serving side scores, unless `scoring` is `rally`, where every rally"
        " does, or `rally_freeze`, where every rally does but the game must be won on service."
    )
    SERVICE_ORDER = (
        "A server who loses a rally is out, and the sides take turns to open the games. In side-out doubles the"
        " player on the right serves first and then the partner, but a game's first turn has one server, called"
        " as 0-0-2."
    )
    COURTS = (
        "A singles player serves from the right court on an even score of their own, and from the left on an odd"
        " one. Partners swap courts whenever their score changes."
    )
    LINEUP = "Before a game each pair names first whoever starts on the right. An order stands until it is changed."
    LET = "A serve that touches the net is not replayed. A rally may be, for a hinder."
    ENDS = "Ends change after each game, and when a side first has {rules.halfway} points in the last possible one."
    TIMEOUT = "Each side may take two time-outs of a minute in a game, or three in a game to 21."
    CONDUCT = (
        "Verbal and technical warnings cost nothing, but a technical warning after the first is a technical foul."
        " That takes a point from the offender or, if it has none, gives one to the opponent, and does not change"
        " the service. The referee may forfeit a game, recorded as {options.points}-0, or the match."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3, 5], note("The most games that can be played.")] = 3
    points: Annotated[Literal[11, 15, 21], note("The target of a game.")] = 11
    scoring: Annotated[
        Literal["side_out", "rally", "rally_freeze"],
        note(
            "Only the server scores, every rally scores, or every rally does but a game is won only on service."
        ),
    ] = "side_out"
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Sheet(SideOutSheet, kw_only=True):
    first_server: Annotated[int, between(0, 1)] = 0
    """The place in its line-up of the serving pair's first server of this turn."""
    ends_change: Literal["to_come", "due", "made"] = "to_come"
    """The change within the last game. A deducted point does not undo it, so the score cannot tell."""


class Pickleball(SideOutSport[Sheet]):
    about = About(
        scope="A match by rallies or games, with side-outs, courts, the doubles call, time-outs and technical fouls.",
        basis="USA Pickleball Official Rulebook 2025",
        limitations=(
            "Faults, the non-volley zone included, are for the players and the referee.",
            "A game or match is forfeited when the referee says so, not by a count of warnings and fouls.",
        ),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.SERVICE_ERROR, NetLaw.TOSS, *ENDING_LAWS)
    penalties = {
        "verbal_warning": Penalty(),
        "technical_warning": Penalty(),
        "technical_foul": Penalty(),
        "game_forfeit": Penalty(game=True),
        "match_forfeit": Penalty(match=True),
    }
    service_lets = False
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(self.options.points)

    @property
    def halfway(self) -> int:
        return (self.options.points + 1) // 2

    @property
    def only_server_scores(self) -> bool:
        return self.options.scoring == "side_out"

    @property
    def servers_per_turn(self) -> int:
        return self.on_court if self.only_server_scores else 1

    def initial(self) -> Sheet:
        return Sheet(**blank())

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 3 if self.options.points == 21 else 2

    def scores_by_winning(self, sheet: Sheet, side: int) -> bool:
        if self.options.scoring == "rally_freeze" and self.race.is_one_short(sheet.points, side):
            return self.known_server(sheet) == side
        return super().scores_by_winning(sheet, side)

    def close(self, sheet: Sheet, final: list[int]) -> None:
        super().close(sheet, final)
        sheet.first_server, sheet.ends_change = 0, "to_come"

    # Courts. The first player of a line-up stands on the right while that side's score is even.

    def side_out(self, sheet: Sheet, side: int) -> None:
        super().side_out(sheet, side)
        sheet.first_server = sheet.points[side] % 2

    def server_index(self, sheet: Sheet) -> int | None:
        if sheet.opener is None and sheet.turns == 0:
            return None
        return sheet.first_server + sheet.hands_lost

    def court(self, sheet: Sheet) -> str | None:
        index = self.server_index(sheet) if self.options.doubles else 0
        if sheet.server is None or index is None:
            return None
        return "left" if (index + sheet.points[sheet.server]) % 2 else "right"

    def receiving_member(self, sheet: Sheet) -> str | None:
        if sheet.server is None or (court := self.court(sheet)) is None:
            return None
        side = 1 - sheet.server
        return member_at(sheet, side, sheet.points[side] + (court == "left"))

    def hand_ball_to(self, sheet: Sheet, side: int, member: str) -> None:
        sheet.first_server = (sheet.lineups[side].members.index(member) + sheet.hands_lost) % 2

    # Penalties

    def penalise(self, sheet: Sheet, card: Card) -> None:
        warned_before = card.kind == "technical_warning" and len(cards_of(sheet, card.side, card.kind)) > 1
        if card.kind != "technical_foul" and not warned_before:
            super().penalise(sheet, card)
        elif sheet.points[card.side]:
            self.adjust_score(sheet, card.side, -1)
        else:
            self.adjust_score(sheet, 1 - card.side, +1)

    def award_game(self, sheet: Sheet, winner: int) -> None:
        self.close(sheet, plus([0, 0], winner, self.options.points))

    # Ends

    def after_point(self, sheet: Sheet) -> None:
        if sheet.ends_change == "to_come" and self.is_decider(sheet) and max(sheet.points) >= self.halfway:
            sheet.ends_change = "due"
        super().after_point(sheet)

    def serve(self, sheet: Sheet, server: int | None, member: str | None = None) -> None:
        super().serve(sheet, server, member)
        if sheet.ends_change == "due":
            sheet.ends_change = "made"

    def ends(self, sheet: Sheet) -> Json:
        ends = super().ends(sheet)
        if sheet.ends_change == "to_come" or self.is_over(sheet):
            return ends
        return {"ends_swapped": not ends["ends_swapped"], "change_ends": sheet.ends_change == "due"}

    def call(self, sheet: Sheet) -> str:
        number = self.server_number(sheet)
        return f"{super().call(sheet)}-{number}" if number else super().call(sheet)

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {"court": None if self.is_over(sheet) else self.court(sheet)}
