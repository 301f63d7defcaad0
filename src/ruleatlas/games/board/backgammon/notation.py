"""Backgammon plays as text: writing them, and finding how a written one uses the dice."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from ruleatlas.core import BrokenLaw, quoted
from ruleatlas.games.board.backgammon.checkers import BAR, OFF, Position, Step, numbers, plays, point_name
from ruleatlas.games.board.backgammon.laws import Law

T = TypeVar("T")

_POINTS = {"bar": BAR, "off": OFF} | {str(point): point for point in range(BAR + 1)}
_MOVE = re.compile(r"(\w+(?:/\w+)+)(?:\(([1-4])\))?")


def written(steps: Sequence[Step]) -> str:
    return " ".join(f"{point_name(origin)}/{point_name(target)}" for origin, target in steps)


def play(position: Position, dice: Sequence[int], text: str) -> Position:
    """The position after a written play. Where its route is left open, it hits as little as it can."""
    faults: list[tuple[int, BrokenLaw]] = []
    endings = set(_follow(position, read_steps(text), numbers(dice), faults))
    if not endings:
        raise min(faults, key=lambda fault: fault[0])[1]

    reached = {each for each, unplayed in endings if not unplayed}
    if len(reached) < len(endings):
        legal = plays(position, dice)
        reached = {each for each, _ in endings if each in legal}
        if not reached:
            raise _left_unplayed(endings, next(iter(legal.values())), dice)

    fewest_hits = min(each.enemy[BAR] for each in reached)
    first, *others = (each for each in reached if each.enemy[BAR] == fewest_hits)
    if others:
        raise Law.NOTATION.needs("the play hits a checker on either route: name the point on the way")
    return first


def read_steps(text: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    for word in text.lower().replace("*", "").replace(",", " ").replace(" (", "(").split():
        parts = _MOVE.fullmatch(word)
        if parts is None or not _POINTS.keys() >= set(parts[1].split("/")):
            raise Law.NOTATION.broken(f"{quoted(word)} is not a move")
        steps += list(pairwise(_POINTS[name] for name in parts[1].split("/"))) * int(parts[2] or 1)

    if not 1 <= len(steps) <= 4:
        raise Law.DICE.broken(f"no roll gives {len(steps)} moves")
    if backward := [step for step in steps if step[0] <= step[1]]:
        raise Law.DICE.broken(f"{written(backward[:1])} does not lead homeward")
    return tuple(steps)


def _follow(
    position: Position, steps: tuple[Step, ...], dice: tuple[int, ...], faults: list[tuple[int, BrokenLaw]]
) -> Iterator[tuple[Position, int]]:
    """Each way to make the steps, in any order, with how many dice it leaves; `faults` gains each dead end."""
    if not steps:
        yield position, len(dice)
    for step in dict.fromkeys(steps):
        origin, target = step
        fitting = [die for die in dict.fromkeys(dice) if origin - die >= target or target == OFF]
        if not fitting:
            faults.append((len(dice), Law.DICE.broken(f"no die is left for {written([step])}")))
        for die in fitting:
            if law := position.obstacle(origin, die):
                faults.append((len(dice), position.refusal(law, origin, die)))
                continue
            landing = max(origin - die, OFF)
            rest = _without(steps, step) + (((landing, target),) if landing > target else ())
            yield from _follow(position.after(origin, landing), rest, _without(dice, die), faults)


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _left_unplayed(
    endings: set[tuple[Position, int]], example: Sequence[Step], dice: Sequence[int]
) -> BrokenLaw:
    played = len(numbers(dice)) - min(unplayed for _, unplayed in endings)
    if played == len(example) == 1:
        return Law.LARGER_DIE.broken(f"the {max(dice)} can be played, as {written(example)}")
    return Law.WHOLE_ROLL.broken(f"more of the roll can be played, as {written(example)}")
