"""Liar's Dice, Maexchen and Shut the Box."""

from ruleatlas.core.values import Json
from ruleatlas.display import printed
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Dice, Piece, Scene, Spot, Table, Tone
from ruleatlas.display.printed import key
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted
from ruleatlas.games.dice.faces import FACES
from ruleatlas.games.dice.maexchen import VALUES

_FACE_NAMES = dict(zip(FACES, ("ones", "twos", "threes", "fours", "fives", "sixes"), strict=True))
_MOST_BOXES = 6


def _still_in(sight: Sight, holding: str, mark: str) -> Table:
    rows = [
        [name, mark * held or "out"] for name, held in zip(sight.names, sight.summary["score"], strict=True)
    ]
    return Table("", ["", holding], rows, highlighted=sight.to_act)


@draws("liars_dice")
def liars_dice(sight: Sight) -> Scene:
    data, bid = sight.data, sight.data["bid"]
    holder = data["turn"] if sight.seat is None else sight.seat
    cup = Dice(data["dice"][holder], f"{sight.names[holder]}'s cup") if data["dice"][holder] else None
    news = {
        "bid": bid and f"{_bid(bid)}, by {sight.names[bid['player']]}",
        "dice_in_play": sum(data["counts"]),
        "ones_are_wild": sight.options["wild_ones"] and not data["palifico"],
        "palifico": data["palifico"],
    }
    pad = _bidding_pad(sight) if cup and sight.seat == data["turn"] else None
    parts = [cup, facts(sight, news), pad, _still_in(sight, "Dice", "■"), _cups_lifted(sight)]
    return Scene(list(parts), ways=_quantity_and_face if pad else None)


def _bid(bid: Json) -> str:
    return f"{bid['quantity']} × {_FACE_NAMES[bid['face']]}"


def _bidding_pad(sight: Sight) -> Board:
    quantities = [key(f"quantity {count}", str(count)) for count in range(1, sum(sight.data["counts"]) + 1)]
    faces = [key(f"face {face}", name, tone="shaded") for face, name in _FACE_NAMES.items()]
    above = printed.wrapped(quantities, min(len(quantities), 10))
    return printed.keypad(above + printed.wrapped(faces, len(faces), top=above[-1].y + 1))


def _quantity_and_face(action: Json) -> list[list[str]]:
    bid = action["params"]
    return [[f"quantity {bid['quantity']}", f"face {bid['face']}"]] if action["type"] == "bid" else []


def _cups_lifted(sight: Sight) -> Table | None:
    reveal = sight.data["last_reveal"]
    if reveal is None:
        return None
    rows = [
        [name, " ".join(map(str, cup)), "lost a die" * (seat == reveal["loser"])]
        for seat, (name, cup) in enumerate(zip(sight.names, reveal["dice"], strict=True))
        if cup
    ]
    return Table(f"Last call: {_bid(reveal['bid'])} bid, {reveal['found']} found", ["", "Dice", ""], rows)


@draws("maexchen")
def maexchen(sight: Sight) -> Scene:
    data, reveal = sight.data, sight.data["last_reveal"]
    said = f"Announced {data['announced']}" if data["announced"] else "Under the cup"
    cup = Dice(data["dice"], said) if data["dice"] else None
    lifted = reveal and Dice(
        reveal["dice"], f"Last lifted, on {reveal['announced']}: {sight.names[reveal['loser']]} lost"
    )
    ladder = [key(str(value), str(value), tone=_rung(value, data["announced"])) for value in VALUES]
    board = Board(printed.wrapped(ladder, 7), surface="paper")
    return Scene([cup, board, lifted, _still_in(sight, "Lives", "♥")], clicks=("value",))


def _rung(value: int, announced: int | None) -> Tone:
    if announced is None or VALUES.index(value) > VALUES.index(announced):
        return "plain"
    return "red" if value == announced else "shaded"


@draws("shut_the_box")
def shut_the_box(sight: Sight) -> Scene:
    summary, last = sight.summary, sight.summary["last_box"]
    untouched = len(summary["open"]) == sight.options["tiles"] and not summary["dice"]
    shown = last if last and untouched else summary
    owner = sight.names[(summary["turn"] - (shown is last)) % len(sight.names)]
    tiles = [_tile(tile, tile in shown["open"]) for tile in range(1, sight.options["tiles"] + 1)]
    dice = Dice(shown["dice"], f"{owner} rolled {sum(shown['dice'])}") if shown["dice"] else None
    news = last and shown is not last and _ending(sight, last)
    return Scene([Board(tiles), dice, facts(sight, {"last_box": news}), _boxes(sight)], clicks=("tiles",))


def _tile(number: int, is_open: bool) -> Spot:
    if not is_open:
        return Spot(number, 0, f"tile {number}", tone="solid", height=1.6)
    face = Piece("open", "text", None, str(number))
    return Spot(number, 0, f"tile {number}", str(number), face, tone="light", height=1.6)


def _ending(sight: Sight, last: Json) -> str:
    owner = sight.names[sight.summary["turn"] - 1]
    if not last["open"]:
        return f"{owner} shut it"
    return f"{owner} rolled {sum(last['dice'])} with {counted(len(last['open']), 'tile')} open"


def _boxes(sight: Sight) -> Table:
    boxes = sight.summary["boxes"]
    rounds = range(len(boxes[0]) if sight.options["rounds"] > 1 else 0)[-_MOST_BOXES:]
    rows = [
        [name, *(str(own[index]) if index < len(own) else "" for index in rounds), str(total) if own else ""]
        for name, own, total in zip(sight.names, boxes, sight.summary["score"], strict=True)
    ]
    headings = ["", *(str(index + 1) for index in rounds), "Score"]
    return Table("", headings, rows, strong=len(headings) - 1, highlighted=sight.to_act)
