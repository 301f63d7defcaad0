"""Backgammon."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Piece, Plate, Points, Scene, Spot
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted
from ruleatlas.games.board.backgammon.checkers import BAR, OFF, Position, Step, point_name
from ruleatlas.games.board.backgammon.notation import play, read_steps

_COLOURS: tuple[Colour, Colour] = ("white", "black")
_STAKES = {1: "a single game", 2: "a gammon", 3: "a backgammon"}


@draws("backgammon")
def backgammon(sight: Sight) -> Scene:
    near, far = sight.near, 1 - sight.near
    by_seat = _plates(sight)
    board = Points(
        [_point(sight, number) for number in range(OFF + 1, BAR)],
        (_stack(sight, far, BAR), _stack(sight, near, BAR)),
        (_stack(sight, far, OFF), _stack(sight, near, OFF)),
        by_seat[far],
        by_seat[near],
        sight.summary["dice"] or [],
    )
    return Scene([board, Facts(list(_stakes(sight)))], clicks=(), ways=partial(_ways, sight))


def _plates(sight: Sight) -> list[Plate]:
    summary = sight.summary
    notes = [f"{pips} pips" for pips in summary["pips"]]
    if sight.options["match_length"]:
        notes = [f"{note}, score {score}" for note, score in zip(notes, summary["score"], strict=True)]
    plates = layouts.plates(sight, _COLOURS, notes)
    return [replace(plate, active=seat == _awaited(summary)) for seat, plate in enumerate(plates)]


def _awaited(summary: Json) -> int | None:
    if summary["resignation"]:
        return int(1 - summary["resignation"]["player"])
    turn: int | None = summary["turn"]
    return 1 - turn if turn is not None and summary["phase"] == "doubled" else turn


def _point(sight: Sight, number: int) -> Spot:
    """Points are printed in the near player's numbering, and clicked in the mover's."""
    near = sight.near
    piece = _checkers(sight, near, number) or _checkers(sight, 1 - near, BAR - number)
    return Spot(0, 0, str(number), _target(number if sight.data["turn"] == near else BAR - number), piece)


def _stack(sight: Sight, seat: int, place: int) -> Spot:
    target = _target(place) if seat == sight.data["turn"] else None
    return Spot(0, 0, point_name(place), target, _checkers(sight, seat, place))


def _checkers(sight: Sight, seat: int, place: int) -> Piece | None:
    count, colour = sight.summary["checkers"][seat][place], _COLOURS[seat]
    return Piece(counted(count, f"{colour} checker"), "disc", colour, count=count) if count else None


def _target(place: int) -> str:
    return f"point {point_name(place)}"


def _stakes(sight: Sight) -> Iterator[tuple[str, str]]:
    summary, match_length = sight.summary, sight.options["match_length"]
    if match_length:
        yield "Match", f"to {counted(match_length, 'point')}"
    if summary["crawford"]:
        yield "Crawford game", "no cube"
    elif summary["cube_owner"] is not None:
        yield "Cube", f"{summary['cube']}, owned by {sight.name(summary['cube_owner'])}"
    elif sight.options["cube_limit"] > 1:
        yield "Cube", "in the middle"

    if summary["phase"] == "doubled":
        yield f"{sight.name(summary['turn'])} doubles", f"to {2 * summary['cube']}"
    if offer := summary["resignation"]:
        yield f"{sight.name(offer['player'])} offers to resign", _STAKES[offer["multiple"]]
    for seat, points in enumerate(summary["points"]):
        if points:
            yield "Last game", f"{sight.name(seat)} won {counted(points, 'point')}"


def _ways(sight: Sight, action: Json) -> list[list[str]]:
    """The dice are clicked in any order that the rules allow."""
    if action["type"] != "move":
        return []
    turn, dice, text = sight.summary["turn"], sight.summary["dice"], action["params"]["move"]
    position = Position(*(tuple(sight.summary["checkers"][seat]) for seat in (turn, 1 - turn)))
    orders = [read_steps(text)]
    if dice[0] == dice[1]:
        orders += _reordered(position, dice[0], orders[0])
    else:
        orders += _two_steps(position, dice, play(position, dice, text))
    return [[_target(place) for step in steps for place in step] for steps in dict.fromkeys(orders)]


def _reordered(position: Position, die: int, steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    if not steps:
        yield ()
    for first in dict.fromkeys(steps):
        if position.own[first[0]] and not position.obstacle(first[0], die):
            at = steps.index(first)
            rests = _reordered(position.after(*first), die, steps[:at] + steps[at + 1 :])
            yield from ((first, *rest) for rest in rests)


def _two_steps(position: Position, dice: list[int], goal: Position) -> Iterator[tuple[Step, ...]]:
    for one, other in (dice, dice[::-1]):
        for first in position.steps(one):
            halfway = position.after(*first)
            yield from ((first, second) for second in halfway.steps(other) if halfway.after(*second) == goal)
