"""Cornhole, with cancellation scoring."""

from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Seat,
    Variant,
    between,
    event,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.target.best_of import BestOf, Games, MatchLaw, SidesMatch
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn, for_side, leader, scoreline
from ruleatlas.sports.target.ends import end_score

BAGS = 4
BEST_INNING = 12
AFTER_BUST = 15
Bags = Annotated[int, between(0, BAGS)]
InningPoints = Annotated[int, between(0, BEST_INNING)]


class Law(Laws):
    GAME = (
        "The first side with {options.target} or more after a completed inning wins. Under `win_by_two` it must"
        " also lead by two; under `bust` it needs exactly 21, and falls to 15 on passing it. A fixed number of"
        " `innings` replaces the target, with single extra innings while the sides are level."
    )
    PITCHING = (
        "The sides pitch four bags each, alternately. The side that last scored pitches first. Partners pitch"
        " alternate innings, from opposite boards."
    )
    COUNT = (
        "After all eight bags, each in the hole is worth 3 to its owner and each on the board 1. A foul bag, or"
        " one that touched the ground, is removed. The side with more scores the difference."
    )


class Options(Variant):
    target: Annotated[Literal[11, 15, 21], note("The points that win a game.")] = 21
    finish: Annotated[Literal["reach", "win_by_two", "bust"], note("How the target must be met.")] = "reach"
    innings: Annotated[
        int, between(0, 50), note("A fixed number of innings, or 0 to play to the target.")
    ] = 0
    team_size: Annotated[Literal[1, 2], note("Partners stand at opposite boards.")] = 1
    best_of: BestOf = 1

    def __post_init__(self) -> None:
        if self.finish == "bust" and self.target != 21:
            raise ValueError("bust is played only to 21")
        if self.innings and self.finish != "reach":
            raise ValueError("a fixed number of innings has no target to finish on")


class Boards(Games, kw_only=True):
    innings: list[Pair[InningPoints]] = []
    pitched: Annotated[int, between(0, 2 * BAGS - 1)] = 0
    bags_in: Pair[Bags]
    bags_on: Pair[Bags]
    raw_points: Pair[Count]
    raw_innings: Count = 0
    """How many innings of the match `raw_points` covers."""


class Cornhole(SidesMatch[Boards]):
    about = About(
        scope="A match by games, innings or bags, with the order of pitching and points per round.",
        basis="American Cornhole League rules",
        limitations=(
            "Foul bags and bags that touch the ground are for the players or an official to call.",
            "Points per round cover only the innings whose raw counts were given.",
        ),
    )
    laws = (Law, MatchLaw, *DUEL_LAWS)
    victory = Law.GAME
    options: Options

    def configure(self) -> None:
        self.best_of = self.options.best_of
        self.points_only_rise = self.options.finish != "bust"

    def initial(self) -> Boards:
        return Boards(bags_in=[0, 0], bags_on=[0, 0], raw_points=[0, 0])

    def game_begun(self, match: Boards, /) -> bool:
        return bool(match.innings or match.pitched)

    def new_game(self, match: Boards, /) -> None:
        match.innings = []
        self.replay(match)

    def points(self, match: Boards, /) -> list[int]:
        points = [0, 0]
        for inning in match.innings:
            for side in self.seats:
                points[side] += inning[side]
                if self.options.finish == "bust" and points[side] > self.options.target:
                    points[side] = AFTER_BUST
        return points

    def is_final_score(self, won: int, lost: int, /) -> bool:
        target = self.options.target
        if self.options.innings:
            return lost < won <= max(lost + BEST_INNING, self.options.innings * BEST_INNING)
        if self.options.finish == "win_by_two":
            return max(target, lost + 2) <= won < max(target, lost + 2) + BEST_INNING
        return lost < target <= won < target + (1 if self.options.finish == "bust" else BEST_INNING)

    def _decided(self, match: Boards) -> bool:
        points = self.points(match)
        return len(match.innings) >= self.options.innings and self.is_final_score(max(points), min(points))

    def _to_pitch(self, match: Boards) -> int:
        return (match.opener + match.pitched) % 2

    def _pitched_by(self, match: Boards, side: int) -> int:
        return (match.pitched + (side == match.opener)) // 2

    @event(when=SidesMatch.live, law=Law.COUNT, weight=4)
    def shot(
        self,
        match: Boards,
        side: Seat,
        bags_in: Pair[Bags] | None = None,
        bags_on: Pair[Bags] | None = None,
        foul: bool = False,
    ) -> None:
        """Pitch a bag, giving each side's bags now in the hole and on the board. A count left out is unchanged."""
        check_turn(side, self._to_pitch(match), Law.PITCHING)
        bags_in, bags_on = bags_in or match.bags_in, bags_on or match.bags_on
        for owner in self.seats:
            self._check_bags(match, owner, bags_in[owner], bags_on[owner], int(owner == side and not foul))
        match.bags_in, match.bags_on = bags_in, bags_on
        match.pitched += 1
        if match.pitched == 2 * BAGS:
            self._close_raw(match, _raw(bags_in, bags_on))

    def shot_limits(self, match: Boards) -> Limits:
        return {"side": [self._to_pitch(match)]}

    def shot_sample(self, match: Boards, rng: Random) -> Json:
        side = self._to_pitch(match)
        counts = {"bags_in": list(match.bags_in), "bags_on": list(match.bags_on)}
        counts[rng.choice(("bags_in", "bags_on"))][side] += rng.randint(0, 1)
        return {"side": side, **counts}

    def _check_bags(self, match: Boards, side: int, bags_in: int, bags_on: int, more: int) -> None:
        most = match.bags_in[side] + match.bags_on[side] + more
        if bags_in + bags_on > most:
            raise Law.COUNT.broken(f"{who(side)} can have {most} bags in and on, not {bags_in + bags_on}")
        if bags_in < match.bags_in[side]:
            raise Law.COUNT.broken(f"{who(side)} already has {match.bags_in[side]} in the hole")

    def _possible_counts(self, match: Boards, side: int) -> set[int]:
        bags = match.bags_in[side] + match.bags_on[side] + BAGS - self._pitched_by(match, side)
        return {
            3 * holed + on for holed in range(match.bags_in[side], bags + 1) for on in range(bags - holed + 1)
        }

    @event(when=SidesMatch.live, law=Law.COUNT, weight=3)
    def end(
        self,
        match: Boards,
        winner: Seat | None = None,
        points: InningPoints = 0,
        *,
        score: Pair[InningPoints] | None = None,
        raw: Pair[InningPoints] | None = None,
        bags_in: Pair[Bags] | None = None,
        bags_on: Pair[Bags] | None = None,
    ) -> None:
        """Record an inning: by each side's bags, `raw` points or net `score`, or by its `winner` and net `points`."""
        if bags_in or bags_on:
            raw = self._counted(match, bags_in or [0, 0], bags_on or [0, 0], raw)
        if raw is None:
            self._close_net(match, end_score(winner, points, score, Law.COUNT))
            return
        for side in self.seats:
            if raw[side] not in self._possible_counts(match, side):
                raise Law.COUNT.broken(f"the bags of {who(side)} cannot make {raw[side]}")
        if score not in (None, end_score(winner, points, _net(raw), Law.COUNT)):
            raise Law.COUNT.broken(f"counts of {scoreline(raw)} cancel to {scoreline(_net(raw))}")
        self._close_raw(match, raw)

    def end_sample(self, match: Boards, rng: Random) -> Json:
        return {"raw": [rng.choice(sorted(self._possible_counts(match, side))) for side in self.seats]}

    def _counted(
        self, match: Boards, bags_in: list[int], bags_on: list[int], raw: list[int] | None
    ) -> list[int]:
        for side in self.seats:
            self._check_bags(match, side, bags_in[side], bags_on[side], BAGS - self._pitched_by(match, side))
        counted = _raw(bags_in, bags_on)
        if raw not in (None, counted):
            raise Law.COUNT.broken(f"those bags make {scoreline(counted)}")
        return counted

    def _close_net(self, match: Boards, net: list[int]) -> None:
        if min(net):
            raise Law.COUNT.broken(f"only one side scores in an inning; counts of {scoreline(net)} are `raw`")
        first, second = (self._possible_counts(match, side) for side in self.seats)
        if not any(count - net[0] + net[1] in second for count in first):
            raise Law.COUNT.broken(f"the bags already pitched rule out {scoreline(net)}")
        self._close(match, net)

    def _close_raw(self, match: Boards, raw: list[int]) -> None:
        match.raw_points = [match.raw_points[side] + raw[side] for side in self.seats]
        match.raw_innings += 1
        self._close(match, _net(raw))

    def _close(self, match: Boards, net: list[int]) -> None:
        match.innings.append(net)
        self.replay(match)
        if (scorer := leader(net)) is not None:
            match.opener = scorer
        if self._decided(match):
            self.finish_game(match, leader(self.points(match)), self.points(match))

    @event(when=SidesMatch.live, weight=0.05)
    def replay(self, match: Boards) -> None:
        """Void the inning in progress, and start it again."""
        match.pitched, match.bags_in, match.bags_on = 0, [0, 0], [0, 0]

    def scoreboard(self, match: Boards, /) -> Json:
        averages = None
        if match.raw_innings:
            averages = [
                decimal_text(rounded(Fraction(100 * raw, match.raw_innings)), 2) for raw in match.raw_points
            ]
        return {
            "periods": [list(inning) for inning in match.innings],
            "to_play": self._to_pitch(match),
            "partner": len(match.innings) % self.options.team_size + 1,
            "in_hand": [BAGS - self._pitched_by(match, side) for side in self.seats],
            "lying": _net(_raw(match.bags_in, match.bags_on)),
            "points_per_round": averages,
        }

    def verify(self, match: Boards, /) -> None:
        super().verify(match)
        if any(min(inning) for inning in match.innings):
            raise Impossible("both sides scored in an inning", "/innings")
        if any(
            match.bags_in[side] + match.bags_on[side] > self._pitched_by(match, side) for side in self.seats
        ):
            raise Impossible("more bags count than were pitched", "/pitched")
        if not match.games and self._decided(match):
            raise Impossible("the game is decided, but has no result", "/games")


def _raw(bags_in: list[int], bags_on: list[int]) -> list[int]:
    return [3 * holed + on for holed, on in zip(bags_in, bags_on, strict=True)]


def _net(raw: list[int]) -> list[int]:
    return for_side(leader(raw), abs(raw[0] - raw[1]))
