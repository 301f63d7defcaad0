"""What the house games' scenes share: chips on a layout, the bets in a list, and each seat's balance."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.parts import Board, Facts, Part, Piece, Scene, Spot, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, spaced

MOST_LINES = 16


def layout(sight: Sight, spots: Sequence[Spot]) -> Board:
    """A player sees their own chips on it, and a spectator everyone's."""
    staked: Counter[str | None] = Counter()
    for bet in _own(sight, sight.summary["bets"] + sight.summary.get("prison", [])):
        staked[bet["on"]] += bet["stake"]
    return Board(
        [
            replace(spot, piece=_chip(staked[spot.target])) if spot.target in staked else spot
            for spot in spots
        ],
        surface="baize",
    )


def _chip(stake: int) -> Piece:
    return Piece(counted(stake, "chip"), "stone", "gold", str(stake), size=0.8)


def _own(sight: Sight, bets: list[Json]) -> list[Json]:
    return [bet for bet in bets if sight.seat in (bet["player"], None)]


def betting_scene(sight: Sight, *parts: Part | None) -> Scene:
    """A click on a spot begins a bet there. Withdrawing one is left to a button, lest it happen by mistake."""
    return Scene([*parts, open_bets(sight), *accounts(sight)], clicks=("on",), ways=lambda _: [])


def open_bets(sight: Sight) -> Table:
    summary = sight.summary
    bets = [(bet, spaced(bet["on"])) for bet in summary["bets"]]
    bets += [(bet, f"{bet['on']}, in prison") for bet in summary.get("prison", [])]
    rows = [[sight.names[bet["player"]], name, str(bet["stake"])] for bet, name in bets]
    return Table("Bets", ["", "On", "Stake"], rows[-MOST_LINES:])


def accounts(sight: Sight) -> list[Part]:
    return [_settled(sight), _balances(sight), _terms(sight)]


def _settled(sight: Sight) -> Table:
    rows = [
        [sight.names[line["player"]], spaced(line["on"]), str(line["stake"]), _signed(line["gain"], "push")]
        for line in sight.summary["settled"]
    ]
    return Table("Settled", ["", "On", "Stake", "Result"], rows[-MOST_LINES:], strong=3)


def _balances(sight: Sight) -> Table:
    summary = sight.summary
    rows = [
        [
            name,
            str(summary["staked"][seat] or ""),
            _signed(summary["gains"][seat]),
            str(summary["score"][seat]),
        ]
        for seat, name in enumerate(sight.names)
    ]
    return Table("", ["", "At stake", "Net", "Chips"], rows, strong=3, highlighted=sight.to_act)


def _signed(gain: int, level: str = "0") -> str:
    return f"{gain:+}" if gain else level


def _terms(sight: Sight) -> Facts:
    summary, rounds = sight.summary, sight.options["rounds"]
    rows = [
        ("Round", f"{min(summary['rounds_played'] + 1, rounds)} of {rounds}" if rounds > 1 else None),
        ("Minimum", summary["min_bet"] if summary["min_bet"] > 1 else None),
        ("Maximum", summary["max_bet"]),
    ]
    return Facts([(label, str(value)) for label, value in rows if value])
