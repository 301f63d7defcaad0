"""Keno and bingo."""

from collections.abc import Collection
from itertools import dropwhile

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Facts, Piece, Scene, Spot, Table
from ruleatlas.display.printed import centred
from ruleatlas.display.scenes.casino.chips import MOST_LINES, accounts
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, phrase, spaced
from ruleatlas.games.casino.bingo_cards import FREE, WIDTH, ticket_column
from ruleatlas.games.casino.keno import BALLS

_SPECTATORS_CARDS = 2
_CALLS_ABREAST = 15


def _ball(number: int, out: bool) -> Piece:
    if out:
        return Piece(f"{number}, drawn", "stone", "gold", str(number), f"({number})", size=0.92)
    return Piece(str(number), "text", None, str(number), size=0.75)


@draws("keno")
def keno(sight: Sight) -> Scene:
    summary = sight.summary
    if not summary["paytable"]:
        wait = Facts([("Waiting for the house", "post_sample_paytable, or post_paytable")])
        return Scene([_keno_board(sight), wait], clicks=())
    tickets = [
        [sight.names[ticket["player"]], " ".join(map(str, ticket["numbers"])), str(ticket["stake"])]
        for ticket in summary["bets"][-MOST_LINES:]
    ]
    pays = [[str(len(row) - 1), _prizes_downward(row)] for row in summary["paytable"]]
    return Scene(
        [
            _keno_board(sight),
            Table("Tickets", ["", "Numbers", "Stake"], tickets),
            *accounts(sight),
            Table("Paytable", ["Picks", "Returns for 1, from all hits down"], pays),
        ],
        clicks=("numbers",),
    )


def _prizes_downward(row: list[int]) -> str:
    paying = list(dropwhile(lambda multiplier: not multiplier, row))
    return " ".join(map(str, reversed(paying)))


def _keno_board(sight: Sight) -> Board:
    """The viewer's picks are blue: those on sale now, or else those just settled."""
    summary = sight.summary
    open_picks = [bet["numbers"] for bet in summary["bets"] if bet["player"] == sight.seat]
    settled = [map(int, line["on"].split("-")) for line in summary["settled"] if line["player"] == sight.seat]
    picked = {number for numbers in open_picks or settled for number in numbers}
    drawn = [] if open_picks and summary["phase"] == "betting" else summary["drawn"]
    spots = [
        Spot(
            (ball - 1) % 10,
            (ball - 1) // 10,
            f"{ball}, picked" if ball in picked else str(ball),
            str(ball),
            _ball(ball, ball in drawn),
            tone="blue" if ball in picked else "plain",
        )
        for ball in BALLS
    ]
    return Board(spots, surface="paper")


@draws("bingo")
def bingo(sight: Sight) -> Scene:
    summary, called = sight.summary, sight.summary["called"]
    cards = [_bingo_card(sight, card, called) for card in _cards_shown(sight)]
    news = {
        "last_call": called and _call(sight, called[-1]),
        "calls": summary["calls"] or None,
        "playing_for": summary["playing_for"],
        "claimed_by": ", ".join(map(sight.name, summary["claims"])),
    }
    wait = Facts([("Waiting for the caller", "close_claims")] if summary["claims"] else [])
    return Scene([*cards, _flashboard(sight), facts(sight, news), wait, _prizes(sight)], clicks=())


def _call(sight: Sight, number: int) -> str:
    return f"{'BINGO'[(number - 1) // 15]} {number}" if sight.options["balls"] == 75 else str(number)


def _cards_shown(sight: Sight) -> list[Json]:
    """A player's own. A spectator gets a few, the winning ones first."""
    cards = sight.data["cards"]
    if sight.seat is not None:
        return [card for card in cards if card["player"] == sight.seat]
    winning = [cards[each["card"]] for prize in sight.summary["prizes"][-1:] for each in prize["cards"]]
    return (winning or cards)[:_SPECTATORS_CARDS]


def _bingo_card(sight: Sight, card: Json, called: Collection[int]) -> Board:
    numbers, ticket = card["numbers"], sight.options["balls"] == 90
    cells = {
        (ticket_column(number) if ticket else index % WIDTH, index // WIDTH): number
        for index, number in enumerate(numbers)
    }
    columns, rows = 9 if ticket else WIDTH, len(numbers) // WIDTH
    spots = [_cell(x, y, cells.get((x, y)), called) for y in range(rows) for x in range(columns)]
    letters = [] if ticket else [Caption(x, -1, letter, True) for x, letter in enumerate("BINGO")]
    owner = Caption(columns // 2, rows - 0.22, sight.names[card["player"]][:24])
    return centred(Board(spots, captions=[*letters, owner], surface="paper"))


def _cell(x: int, y: int, number: int | None, called: Collection[int]) -> Spot:
    name = f"row {y + 1}, column {x + 1}"
    if number is None:
        return Spot(x, y, name, tone="shaded")
    free = Piece("free", "stone", "gold", "★", size=0.92)
    return Spot(x, y, name, piece=free if number == FREE else _ball(number, number in called))


def _flashboard(sight: Sight) -> Board:
    called = sight.summary["called"]
    spots = []
    for number in range(1, sight.options["balls"] + 1):
        y, x = divmod(number - 1, _CALLS_ABREAST)
        lit = Piece(f"{number}, called", "stone", "gold", str(number))
        unlit = Piece("not called", "text", None, str(number), "·", size=0.75)
        spots.append(Spot(x, y, str(number), piece=lit if number in called else unlit, shape="point"))
    return Board(spots, surface="frame")


def _prizes(sight: Sight) -> Table:
    rows = [
        [
            heading(prize["pattern"]),
            sight.names[card["player"]],
            ", ".join(map(spaced, card["lines"])) if len(card["lines"]) < 3 else "",
            phrase(prize["calls"]),
        ]
        for prize in sight.summary["prizes"]
        for card in prize["cards"]
    ]
    return Table("Winners", ["", "Name", "Lines", "Calls"], rows[-MOST_LINES:], names=1)
