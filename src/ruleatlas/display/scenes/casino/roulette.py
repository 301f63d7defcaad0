"""The roulette layout, with the zeros on the left. Bets on several numbers lie on the lines between them."""

from statistics import mean

from msgspec.structs import replace

from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Piece, Scene, Spot, Tone
from ruleatlas.display.printed import key
from ruleatlas.display.scenes.casino.chips import betting_scene, layout
from ruleatlas.display.sight import Sight
from ruleatlas.games.casino.roulette import NUMBERS, RED, ZERO_BETS, inside_bets

_ROW = 1.3
"""The height of a number's box."""
_ON_A_LINE = 0.42
_EVEN_MONEY: tuple[tuple[str, str, Tone], ...] = (
    ("low", "1–18", "plain"),
    ("even", "Even", "plain"),
    ("red", "Red", "red"),
    ("black", "Black", "black"),
    ("odd", "Odd", "plain"),
    ("high", "19–36", "plain"),
)
_BESIDE_ZERO = {
    "single": {"0-3": 0, "0-2-3": 0.5, "0-2": 1, "0-1-2": 1.5, "0-1": 2, "0-1-2-3": 2.5},
    "double": {
        "00-3": 0, "00-2-3": 0.4, "00-2": 0.7, "0-00-2": 1, "0-2": 1.3, "0-1-2": 1.6, "0-1": 2, "0-00-1-2-3": 2.5,
    },
}  # fmt: skip
"""How many rows down each bet lies, on the line between the zeros and the first three numbers."""


@draws("roulette")
def roulette(sight: Sight) -> Scene:
    summary, wheel = sight.summary, sight.options["wheel"]
    pocket = str(summary["pocket"])
    boxes = [*_zeros(wheel), *map(_number, NUMBERS), *_outside()]
    dolly = Piece("the winning number", "stone", "white", pocket)
    boxes = [replace(box, piece=dolly) if box.target == pocket else box for box in boxes]
    spin = [("Last spin", f"{pocket} {summary['colour']}")] if summary["colour"] else []
    return betting_scene(sight, layout(sight, [*boxes, *_lines(wheel)]), Facts(spin))


def _number(number: int) -> Spot:
    street, column = divmod(number - 1, 3)
    box = key(str(number), str(number), tone="red" if number in RED else "black")
    return replace(box, x=street + 1, y=(2 - column) * _ROW, height=_ROW)


def _zeros(wheel: str) -> list[Spot]:
    zeros = [bet for bet in reversed(ZERO_BETS[wheel].split()) if "-" not in bet]
    height = 3 * _ROW / len(zeros)
    return [
        replace(key(zero, zero, tone="green"), y=(index + 0.5) * height - _ROW / 2, height=height)
        for index, zero in enumerate(zeros)
    ]


def _outside() -> list[Spot]:
    below = 2.5 * _ROW + 0.5
    columns = [
        replace(key(f"column_{3 - row}", "2:1"), name=f"column {3 - row}", x=13, y=row * _ROW, height=_ROW)
        for row in range(3)
    ]
    dozens = [
        replace(key(f"dozen_{index + 1}", f"{ordinal} 12"), x=4 * index + 2.5, y=below, width=4)
        for index, ordinal in enumerate(("1st", "2nd", "3rd"))
    ]
    evens = [
        replace(key(target, label, tone=tone), x=2 * index + 1.5, y=below + 1, width=2)
        for index, (target, label, tone) in enumerate(_EVEN_MONEY)
    ]
    return columns + dozens + evens


def _lines(wheel: str) -> list[Spot]:
    spots = [_on_a_line(bet, 0.5, rows * _ROW) for bet, rows in _BESIDE_ZERO[wheel].items()]
    if wheel == "double":
        spots.append(_on_a_line("0-00", 0, _ROW))
    for block in inside_bets():
        if len(block) > 1:
            boxes = list(map(_number, block))
            whole_streets = len(block) % 3 == 0
            y = 2.5 * _ROW if whole_streets else mean(box.y for box in boxes)
            spots.append(_on_a_line("-".join(map(str, block)), mean(box.x for box in boxes), y))
    return spots


def _on_a_line(bet: str, x: float, y: float) -> Spot:
    return Spot(x, y, bet, bet, shape="point", width=_ON_A_LINE, height=_ON_A_LINE)
