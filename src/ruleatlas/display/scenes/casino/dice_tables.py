"""The layouts of craps and Sic Bo."""

from itertools import combinations

from msgspec.structs import replace

from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Dice, Facts, Scene, Spot, Tone
from ruleatlas.display.printed import in_rows, key
from ruleatlas.display.scenes.casino.chips import betting_scene, layout
from ruleatlas.display.sight import Sight
from ruleatlas.games.casino.craps import HARD_ODDS, ONE_ROLL, PLACE_ODDS, POINTS, ways
from ruleatlas.games.casino.sic_bo import FOUR_NUMBERS, PAYTABLES
from ruleatlas.games.dice.faces import FACES

_WIDTH = 12


def _last_roll(sight: Sight) -> Dice | None:
    dice = sight.summary["dice"]
    return Dice(dice, f"Rolled {sum(dice)}") if dice else None


def _bet(target: str, label: str, odds: object = "", tone: Tone = "plain") -> Spot:
    return replace(key(target, label, f"{odds}:1" if odds else "", tone), name=target.replace("_", " "))


@draws("craps")
def craps(sight: Sight) -> Scene:
    point, full = sight.summary["point"], sight.options["bets"] == "full"
    boxes = [_point_box(number, point, full) for number in POINTS]
    line = [
        [key("dont_pass", "Don't Pass", "bar 12", "black"), key("dont_pass_odds", "Lay odds")],
        [key("pass", "Pass Line", tone="green"), key("pass_odds", "Take odds")],
    ]
    rows = [boxes, *_come_rows(sight), *line, *_propositions()] if full else [boxes, *line]
    puck = ("Point", str(point)) if point else ("Coming out", "")
    return betting_scene(sight, layout(sight, in_rows(*rows, width=_WIDTH)), _last_roll(sight), Facts([puck]))


def _point_box(number: int, point: int | None, placeable: bool) -> Spot:
    odds = PLACE_ODDS[ways(number)]
    note = "ON" if number == point else f"{odds.numerator}:{odds.denominator}" if placeable else ""
    target = f"place_{number}" if placeable else None
    return key(target, str(number), note, "blue" if number == point else "plain")


def _come_rows(sight: Sight) -> list[list[Spot]]:
    """A come bet that has a point gets a box of its own, beside the box for its odds."""
    made = {bet["on"] for bet in sight.summary["bets"]}
    travelled = [
        [key(f"{bet}_{point}", f"{label} {point}"), key(f"{bet}_odds_{point}", f"Odds on {point}")]
        for bet, label in (("come", "Come"), ("dont_come", "Don't Come"))
        for point in POINTS
        if f"{bet}_{point}" in made
    ]
    field = key("field", "Field", f"3 4 9 10 11 · 2 pays 2:1 · 12 pays {sight.options['field_12']}:1")
    return [
        *travelled,
        [key("dont_come", "Don't Come", "bar 12", "black"), key("come", "Come", tone="red")],
        [field],
    ]


def _propositions() -> list[list[Spot]]:
    labels = {"any_7": "Seven", "any_craps": "Craps"} | {
        f"total_{total}": str(total) for total in (2, 3, 11, 12)
    }
    return [
        [_bet(f"hard_{number}", f"Hard {number}", odds) for number, odds in HARD_ODDS.items()],
        [_bet(bet, label, max(ONE_ROLL[bet].values())) for bet, label in labels.items()],
    ]


@draws("sic_bo")
def sic_bo(sight: Sight) -> Scene:
    pays = PAYTABLES[sight.options["paytable"]]
    totals = [
        _bet(f"total_{total}", str(total), pays[f"total_{min(total, 21 - total)}"]) for total in range(4, 18)
    ]
    pairs = [_bet(f"faces_{low}_{high}", f"{low}·{high}", 5) for low, high in combinations(FACES, 2)]
    extras = [
        _bet("odd", "Odd", 1),
        *(_bet(f"four_{four}", four, 7) for four in FOUR_NUMBERS),
        _bet("even", "Even", 1),
    ]
    spots = in_rows(
        [
            key("small", "Small", "4 to 10", "blue"),
            _bet("any_triple", "Any triple", pays["any_triple"]),
            key("big", "Big", "11 to 17", "red"),
        ],
        extras if sight.options["extra_bets"] else [],
        [_bet(f"triple_{face}", f"{face}·{face}·{face}", pays["triple"], "black") for face in FACES],
        [_bet(f"double_{face}", f"{face}·{face}", pays["double"]) for face in FACES],
        totals[:7],
        totals[7:],
        *([replace(pair, tone="green") for pair in row] for row in (pairs[:8], pairs[8:])),
        [
            key(f"face_{face}", word)
            for face, word in zip(FACES, ("One", "Two", "Three", "Four", "Five", "Six"), strict=True)
        ],
        width=_WIDTH,
    )
    return betting_scene(sight, layout(sight, spots), _last_roll(sight))
