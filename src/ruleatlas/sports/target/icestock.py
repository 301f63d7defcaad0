"""Icestock: the team game."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Pair,
    Seat,
    Variant,
    between,
    event,
    note,
    who,
)
from ruleatlas.sports.endings import Ending
from ruleatlas.sports.target.duel import DUEL_LAWS, for_side, leader
from ruleatlas.sports.target.ends import EndLaw, Ends, EndsSport, Head, totals

ENDS = 6
FEWEST_PLAYERS = 3


class Law(Laws):
    GAME = (
        "After six ends the higher total, less penalty points, earns two game points. Level teams earn one each,"
        " and there is no extra end."
    )
    DELIVERY = (
        "The teams open alternate ends, whoever scored. The team that does not lie best plays, and goes on while"
        " the field is empty or the best stocks are level."
    )
    COUNT = (
        "Only stocks in the target field count, and a daube that leaves it returns to the centre cross. Each stock"
        " nearer than the opponents' best scores one point; under `legacy` the first scores 3 and each other 2."
        " The captains may agree an end before every stock is played."
    )
    PENALTY = "Penalty points come off the offending team's total."
    PLAYERS = (
        "A team that loses a player plays without that player's stocks. With fewer than three, the match waits for"
        " the competition leader's decision."
    )


class Options(Variant):
    scoring: Annotated[
        Literal["one_each", "legacy"], note("One point a stock, or 3, 5, 7 and 9 as before 2022.")
    ] = "one_each"
    stocks: Annotated[Literal[4, 6], note("Four players with one stock each, or three with two.")] = 4


class Rink(Ends, kw_only=True):
    penalties: Pair[Count]
    missing: Pair[Annotated[int, between(0, 3)]]


class Icestock(EndsSport[Rink]):
    about = About(
        scope="A team match by ends or stock by stock, with penalty points, missing players and game points.",
        basis="International Federation Icestocksport, IER, 2022",
        limitations=(
            "Measuring and the size of a penalty are for the officials.",
            "Trio play with six stocks has not been confirmed against the rulebook.",
        ),
    )
    laws = (EndLaw, Law, *DUEL_LAWS)
    omits = ("game", "concede")
    victory = Law.GAME
    options: Options

    def configure(self) -> None:
        self.pieces_each = self.options.stocks
        self.team_size = 4 if self.options.stocks == 4 else 3

    def initial(self) -> Rink:
        return Rink(head=Head(), penalties=[0, 0], missing=[0, 0])

    def pieces(self, match: Rink, side: int, /) -> int:
        return self.pieces_each // self.team_size * (self.team_size - match.missing[side])

    def worth(self, pieces: int, /) -> int:
        return 2 * pieces + 1 if pieces and self.options.scoring == "legacy" else pieces

    def check_end(self, score: list[int], /) -> None:
        super().check_end(score)
        if max(score) not in map(self.worth, range(self.pieces_each + 1)):
            raise Law.COUNT.broken(f"no number of stocks scores {max(score)}")

    def points(self, match: Rink, /) -> list[int]:
        return [scored - lost for scored, lost in zip(totals(match.ends), match.penalties, strict=True)]

    def game_decided(self, match: Rink, /) -> bool:
        return len(match.ends) >= ENDS

    def opener_after(self, match: Rink, score: list[int], /) -> int:
        return 1 - match.opener

    @event(when=EndsSport.in_play, law=Law.PENALTY, weight=0.1)
    def penalty(self, match: Rink, side: Seat, points: Annotated[int, between(1, 20)] = 1) -> None:
        """Give penalty points against a team."""
        match.penalties[side] += points

    @event(when=EndsSport.in_play, law=Law.PLAYERS, rare=True)
    def withdraw(self, match: Rink, side: Seat) -> None:
        """A player is missing, or is sent off."""
        if match.missing[side] >= self.team_size - 1:
            raise Law.PLAYERS.broken(f"{who(side)} has one player left, and so can only forfeit")
        match.missing[side] += 1
        self.close_if_played_out(match)
        if self.team_size - match.missing[side] < FEWEST_PLAYERS and not match.games:
            match.ending = Ending("abandoned", reason="too_few_players")

    def scoreboard(self, match: Rink, /) -> Json:
        points = self.points(match)
        result = self.result(match)
        game_points = None
        if result and result.winners:
            game_points = for_side(result.winners[0], 2)
        elif match.games and leader(points) is None:
            game_points = [1, 1]
        return super().scoreboard(match) | {
            "penalties": list(match.penalties),
            "difference": [points[0] - points[1], points[1] - points[0]],
            "game_points": game_points,
        }

    def verify(self, match: Rink, /) -> None:
        super().verify(match)
        if len(match.ends) > ENDS:
            raise Impossible("a match has six ends", "/ends")
