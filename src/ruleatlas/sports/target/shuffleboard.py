"""Table shuffleboard: knock-off."""

from itertools import islice
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Seat, Variant, between, length, note
from ruleatlas.sports.target.best_of import BestOf, MatchLaw
from ruleatlas.sports.target.duel import DUEL_LAWS, leader
from ruleatlas.sports.target.ends import EndLaw, Ends, EndsSport, Head, Order, closest_count

HANGER = 4
Zones = Annotated[list[Annotated[int, between(1, HANGER)]], length(0, 8)]


class Law(Laws):
    GAME = "The first side with {options.target} points or more after a completed frame wins."
    DELIVERY = (
        "The sides shoot alternately, and the last weight is the hammer. The side that scores shoots first in the"
        " next frame; after a blank one, `blank_hammer` decides. Partners shoot alternate frames."
    )
    COUNT = (
        "The side with the farthest weight scores the zone of each weight beyond the opponent's best. Level"
        " leaders or an empty board score nothing. A weight that is off, short of the foul line or fouled is dead."
    )
    ZONES = (
        "The zones are worth 1, 2 and 3, and a weight that hangs over the far end 4. One that touches a line takes"
        " the lower zone. So a farther weight is never worth less, and level weights are worth the same."
    )


class Options(Variant):
    target: Annotated[Literal[11, 15, 21, 51], note("The points that win a game.")] = 21
    team_size: Annotated[Literal[1, 2], note("Partners play from opposite ends.")] = 1
    blank_hammer: Annotated[Literal["switch", "keep"], note("Where the hammer goes after a blank frame.")] = (
        "switch"
    )
    best_of: BestOf = 1


class Board(Ends, kw_only=True):
    zones: Zones = []


class Shuffleboard(EndsSport[Board]):
    about = About(
        scope="A match of knock-off by games, frames or weights, with zones and the hammer.",
        basis="Customary longboard rules, as the Table Shuffleboard Association plays them",
        limitations=(
            "The players judge which weights are live, their order and their zones.",
            "That the hammer changes sides after a blank frame is custom, and has not been confirmed.",
        ),
    )
    laws = (EndLaw, Law, MatchLaw, *DUEL_LAWS)
    victory = Law.GAME
    pieces_each = 4
    options: Options

    def configure(self) -> None:
        self.best_of = self.options.best_of

    def initial(self) -> Board:
        return Board(head=Head())

    def new_game(self, match: Board, /) -> None:
        super().new_game(match)
        match.zones = []

    def next_side(self, head: Head, /) -> int:
        return 1 - head.played[-1]

    def opener_after(self, match: Board, score: list[int], /) -> int:
        scorer = leader(score)
        if scorer is not None:
            return scorer
        return 1 - match.opener if self.options.blank_hammer == "switch" else match.opener

    def game_decided(self, match: Board, /) -> bool:
        return max(self.points(match)) >= self.options.target

    def is_final_score(self, won: int, lost: int, /) -> bool:
        return lost < self.options.target <= won < self.options.target + self.best_end

    def worth(self, pieces: int, /) -> int:
        return HANGER * pieces

    def lying(self, match: Board, /) -> list[int]:
        return [sum(match.zones[:weights]) for weights in closest_count(match.head.order)]

    def shot(self, match: Board, side: Seat, order: Order, zones: Zones | None = None) -> None:
        """Shoot a weight. `order` gives the owners of the live weights, farthest first, and `zones` their values."""
        match.zones = _checked_zones(order, zones or [])
        super().shot(match, side, order)

    def shot_sample(self, match: Board, rng: Random) -> Json:
        shot = super().shot_sample(match, rng)
        return shot | {"zones": sorted((rng.randint(1, HANGER) for _ in shot["order"]), reverse=True)}

    def measure(self, match: Board, order: Order, zones: Zones | None = None) -> None:
        """Record a frame by the final order and zones of its live weights."""
        match.zones = _checked_zones(order, zones or [])
        super().measure(match, order)

    def replay(self, match: Board) -> None:
        super().replay(match)
        match.zones = []

    def close_end(self, match: Board, score: list[int], /) -> None:
        match.zones = []
        super().close_end(match, score)

    def scoreboard(self, match: Board, /) -> Json:
        partner = len(match.ends) % self.options.team_size + 1
        return super().scoreboard(match) | {"hammer": 1 - match.opener, "partner": partner}

    def verify(self, match: Board, /) -> None:
        super().verify(match)
        _checked_zones(match.head.order, match.zones)


def _checked_zones(order: Order, zones: list[int]) -> list[int]:
    if len(zones) != (weights := sum(map(len, order))):
        raise Law.ZONES.needs(f"give a zone for each of the {weights} live weights")
    if zones != sorted(zones, reverse=True):
        raise Law.ZONES.broken("a weight is worth less than one behind it")
    remaining = iter(zones)
    if any(len(set(islice(remaining, len(group)))) > 1 for group in order):
        raise Law.ZONES.broken("level weights are in different zones")
    return zones
