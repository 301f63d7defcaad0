"""Moving backgammon checkers: single steps, and all the plays of a roll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleatlas.core import BrokenLaw, Impossible
from ruleatlas.games.board.backgammon.laws import Law

OFF, BAR, HOME, CHECKERS = 0, 25, 6, 15
ARRAY = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))

Step = tuple[int, int]
"""The points from and to which a checker moves."""


class Position(NamedTuple):
    """Checkers by point, from off to the bar, each side in its own numbering."""

    own: tuple[int, ...]
    enemy: tuple[int, ...]

    def obstacle(self, origin: int, die: int) -> Law | None:
        """The law that keeps a die from being played from a point, if any does."""
        if not self.own[origin]:
            return Law.DICE
        if self.own[BAR] and origin != BAR:
            return Law.BAR
        if origin > die:
            return Law.CLOSED_POINT if self.enemy[BAR - origin + die] > 1 else None
        farthest_allowed = HOME if origin == die else origin
        return Law.BEARING_OFF if any(self.own[farthest_allowed + 1 :]) else None

    def refusal(self, law: Law, origin: int, die: int) -> BrokenLaw:
        facts = {
            Law.DICE: f"the player has no checker on {point_name(origin)}",
            Law.BAR: "a checker is still on the bar",
            Law.CLOSED_POINT: f"point {origin - die} is closed",
            Law.BEARING_OFF: f"a {die} cannot bear off from {origin} while a checker is farther back",
        }
        return law.broken(facts[law])

    def steps(self, die: int) -> Iterator[Step]:
        """Each way to play one die, the rearmost checker's first."""
        for origin in range(BAR, OFF, -1):
            if self.own[origin] and not self.obstacle(origin, die):
                yield origin, max(origin - die, OFF)

    def after(self, origin: int, target: int) -> "Position":
        own, enemy = list(self.own), list(self.enemy)
        own[origin] -= 1
        own[target] += 1
        if target != OFF and enemy[BAR - target]:
            enemy[BAR - target] = 0
            enemy[BAR] += 1
        return Position(tuple(own), tuple(enemy))

    def can_play(self, dice: Sequence[int]) -> bool:
        return any(any(self.steps(die)) for die in dice)


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def pips(checkers: Sequence[int]) -> int:
    return sum(point * count for point, count in enumerate(checkers))


def numbers(dice: Sequence[int]) -> tuple[int, ...]:
    """What a roll gives to play, the larger first."""
    return (dice[0],) * 4 if dice[0] == dice[1] else (max(dice), min(dice))


def plays(position: Position, dice: Sequence[int]) -> dict[Position, tuple[Step, ...]]:
    """Each position to which a roll can legally be played, with the steps of one way there."""
    orders = dict.fromkeys([numbers(dice), numbers(dice)[::-1]])
    attempts = [_play_in_order(position, order) for order in orders]
    most = max(played for played, _ in attempts)
    longest = [reached for played, reached in attempts if played == most]

    legal: dict[Position, tuple[Step, ...]] = {}
    for reached in longest[:1] if most == 1 else longest:
        legal = reached | legal
    return legal


def _play_in_order(position: Position, dice: Sequence[int]) -> tuple[int, dict[Position, tuple[Step, ...]]]:
    """How many of the dice can be played in this order, and to what. Bearing off the last checker uses all."""
    reached: dict[Position, tuple[Step, ...]] = {position: ()}
    for played, die in enumerate(dice):
        onward = {each: steps for each, steps in reached.items() if each.own[OFF] == CHECKERS}
        for each, steps in reached.items():
            for step in each.steps(die):
                onward.setdefault(each.after(*step), (*steps, step))
        if not onward:
            return played, reached
        reached = onward
    return len(dice), reached


def multiple_lost(checkers: Sequence[int]) -> int:
    """1, 2 for a gammon or 3 for a backgammon, by where the loser's checkers are."""
    if checkers[OFF]:
        return 1
    return 3 if any(checkers[BAR - HOME :]) else 2


def verify_checkers(first: Sequence[int], second: Sequence[int]) -> None:
    if sum(first) != CHECKERS or sum(second) != CHECKERS:
        raise Impossible("each player has fifteen checkers, counting those borne off", "/checkers")
    if any(map(min, first[1:BAR], second[BAR - 1 : OFF : -1])):
        raise Impossible("both players have checkers on one point", "/checkers")
    if first[OFF] == second[OFF] == CHECKERS:
        raise Impossible("both players have borne off", "/checkers")
