"""What the scenes of the target sports share: a match's scoreboard, a field's result list, and rows of balls."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.display import printed
from ruleatlas.display.defaults import result_lists
from ruleatlas.display.defaults.result_lists import Column
from ruleatlas.display.parts import Board, Facts, Piece, Scoreboard, Spot, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined, phrase

MOST_TURNS = 8
MOST_CARDS = 6
"""Of a larger field, only the leaders' cards are drawn."""

_ENDINGS = {"abandoned": "Abandoned", "forfeit": "Forfeited", "official": "Official result"}


def caption(sight: Sight, *in_play: object) -> str:
    """How a match ended or, while it goes on, these remarks."""
    summary = sight.summary
    if summary["ending"]:
        reason = phrase(sight.data["ending"].get("reason"))
        return joined(["Conceded"] if reason == "concession" else [_ENDINGS[summary["ending"]], reason])
    return "Final" if summary["over"] else joined(in_play)


def match_board(
    sight: Sight, scores: Sequence[Any], *remarks: object, notes: Sequence[Sequence[object]] = ()
) -> Scoreboard:
    lines = [[str(note) for note in own if note] for own in notes]
    return Scoreboard(
        sight.names, [*map(phrase, scores)], caption(sight, *remarks), lines, sight.summary["to_play"]
    )


def games_won(sight: Sight, unit: str) -> str:
    """Such as `Frames 2–1`, once one has been played and the match goes on."""
    return f"{unit} {phrase(sight.summary['score'])}" if sight.summary.get("games") else ""


def earlier_games(sight: Sight, unit: str) -> Facts:
    """The scores of the games played, in a match of several."""
    games = sight.summary.get("games", [])
    if sight.summary["over"] and len(games) == 1:
        return Facts([])
    return Facts(
        [
            (f"{unit} {number}", phrase(game["score"]) or sight.name(game["winner"]))
            for number, game in enumerate(games, 1)
        ]
    )


def tally(
    sight: Sight, unit: str, scores: Sequence[Sequence[int]], title: str, running: Sequence[Sequence[int]]
) -> Table:
    """The latest turns, with each player's score beside the running figure that it made."""
    columns = [column for pair in zip(scores, running, strict=True) for column in pair]
    rows = [[str(number), *map(phrase, cells)] for number, cells in enumerate(zip_longest(*columns), 1)]
    return Table("", [unit, *(each for name in sight.names for each in (name, title))], rows[-MOST_TURNS:])


def numbered(sight: Sight, key: str, prefix: str) -> dict[str, list[Any]]:
    """A column for each item of a list in the standings, such as R1 and R2 for `rounds`."""
    lists = [row.get(key, []) for row in sight.summary["standings"]]
    return {
        f"{prefix}{index + 1}": [own[index] if index < len(own) else None for own in lists]
        for index in range(max(map(len, lists)))
    }


def column(sight: Sight, key: str) -> list[Any]:
    return [row.get(key) for row in sight.summary["standings"]]


def result_list(sight: Sight, columns: Mapping[str, Sequence[Any]], mark: str = "Total") -> Table:
    """The standings, with those of some columns that hold anything, and whatever broke a tie."""
    seats = column(sight, "player")
    own = [_by_seat(title, dict(zip_longest(seats, values))) for title, values in columns.items()]
    playoff = Column("Play-off", lambda row: " ".join(map(str, row.get("playoff", ()))))
    return result_lists.result_list(sight, [*own, playoff], mark)


def _by_seat(title: str, cells: Mapping[int, Any]) -> Column:
    return Column(title, lambda row: cells[row["player"]])


def playoff_due(sight: Sight, name: str) -> Facts:
    due = ", ".join(map(sight.name, sight.summary["playoff_due"]))
    return Facts([(name, due)] if due else [])


def leaders(sight: Sight) -> list[Json]:
    """The rows of the standings whose cards are drawn, in the order of entry."""
    return sorted(sight.summary["standings"][:MOST_CARDS], key=lambda row: row["player"])


def on_baize(balls: Sequence[tuple[str | None, Piece]], marked: str | None = None) -> Board | None:
    """Balls in a row, each with its target."""
    spots = [
        Spot(index, 0, ball.name, target, ball, "point", alert=target is not None and target == marked)
        for index, (target, ball) in enumerate(balls)
    ]
    return printed.centred(Board(spots, surface="baize")) if spots else None


def keys(values: Sequence[object]) -> Board:
    return printed.keypad(printed.in_rows([printed.key(str(value), str(value)) for value in values]))
