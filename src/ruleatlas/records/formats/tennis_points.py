"""Tennis point by point: a CSV with one match to a row, as Tennis Abstract publishes it.

In the column `pbp`, S and A (an ace) are the server's points, and R and D (a double fault) the returner's.
A `;` ends a game, a `.` ends a set, and a `/` is a change of server in a tie-break.
"""

import re
from collections.abc import Iterator
from typing import Any

from ruleatlas.records.reader import Chunk, Format, Source, Transcript, Unreadable, player_ids
from ruleatlas.records.table import has_columns, read_rows

COLUMNS = ("server1", "server2", "pbp")
SERVERS_POINTS, RETURNERS_POINTS = "SA", "RD"
REASONS: dict[str, dict[str, Any]] = {"A": {"reason": "ace"}, "D": {"reason": "double_fault"}}
SET_SCORE = re.compile(r"\[?([0-9]{1,3})[-–]([0-9]{1,3})\]?(?: ?\([0-9]{1,3}\))?")
UNFINISHED = re.compile(r"\s*\b(ret|retired|def|default|w/o)\.?$", re.IGNORECASE)

Games = list[str]
"""The games of one set, each as its letters."""


def split(source: Source) -> Iterator[Chunk]:
    for row in read_rows(source, *COLUMNS):
        yield Chunk(row.line, context=row)


def translate(chunk: Chunk) -> Transcript:
    cells = dict(chunk.context.whole())
    sets = read_sets(cells.pop("pbp"))
    names = [cells["server1"], cells["server2"]]
    if not sets and not all(names):
        raise Unreadable("the row has neither two players nor any points", chunk.line)
    match = Transcript("S029", player_ids(names, ["Server 1", "Server 2"]), metadata=cells)

    winner = read_winner(cells.get("winner", ""), chunk.line)
    score = read_score(cells.get("score", ""), chunk.line)
    played_out = bool(score) and not UNFINISHED.search(cells["score"][:200])
    match.variant = implied_options(sets, score, played_out) | {"doubles": all("/" in name for name in names)}
    add_points(match, sets, chunk.line)

    if score and match.variant["final_set"] == "match_tiebreak":
        score[-1] = [1, 0]
    if winner is not None:
        by_seat = [games[::-1] if winner else games for games in score]
        match.declare(chunk.line, winners=[winner], final={"sets": by_seat} if score else None)
    return match


def read_sets(points: str) -> list[Games]:
    letters = "".join(points.upper().split())
    return [games.rstrip(";").split(";") for games in letters.split(".") if games]


def read_winner(text: str, line: int) -> int | None:
    if text not in ("", "1", "2", "1.0", "2.0"):
        raise Unreadable(f"the winner is 1 or 2, not {text[:40]!r}", line)
    return int(text[0]) - 1 if text else None


def read_score(text: str, line: int) -> list[list[int]]:
    """The games of each set, the winner's first."""
    played = UNFINISHED.sub("", text[:200])
    if SET_SCORE.sub("", played).strip(" ,;"):
        raise Unreadable(f"the score {text[:40]!r} is not written like 7-6(5) 6-4", line)
    return [[int(found[1]), int(found[2])] for found in SET_SCORE.finditer(played)]


def implied_options(sets: list[Games], score: list[list[int]], played_out: bool) -> dict[str, Any]:
    """No column gives the format, so it is taken from the length of the match and from its deciding set."""
    sets_won = sum(won > lost for won, lost in score)
    best_of = 5 if len(sets) > 3 or sets_won > 2 or (not played_out and is_sweep_of_three(sets)) else 3
    final_set = final_set_form(sets[-1]) if len(sets) == best_of else "tiebreak"
    return {"best_of": best_of, "final_set": final_set}


def is_sweep_of_three(sets: list[Games]) -> bool:
    """Whether a third set follows two whose last points went to the same player."""
    if len(sets) != 3:
        return False
    first, second, _ = sets
    return last_point(first, games_before=0) == last_point(second, games_before=len(first))


def last_point(games: Games, games_before: int) -> int:
    """The seat that won the last point of a set."""
    server = games_before + len(games) - 1 + games[-1].count("/")
    return (server + games[-1].endswith(tuple(RETURNERS_POINTS))) % 2


def final_set_form(games: Games) -> str:
    ends_in_tiebreak = "/" in games[-1]
    if not ends_in_tiebreak:
        return "advantage" if len(games) > 12 else "tiebreak"
    if len(games) == 1:
        return "match_tiebreak"
    if len(games) == 25:
        return "tiebreak_at_12"
    return "tiebreak_10" if is_played_to_ten(games[-1]) else "tiebreak"


def is_played_to_ten(tiebreak: str) -> bool:
    """Whether a tie-break goes on after a player has seven points and leads by two, and ends at ten or more."""
    points = [0, 0]
    outlasts_seven = False
    for turn, letters in enumerate(tiebreak.split("/")):
        for letter in letters:
            outlasts_seven |= max(points) >= 7 and abs(points[0] - points[1]) >= 2
            points[(turn + (letter in RETURNERS_POINTS)) % 2] += 1
    return outlasts_seven and max(points) >= 10


def add_points(match: Transcript, sets: list[Games], line: int) -> None:
    """Each point says where the file puts it, so that the rules catch a game that is too long or too short."""
    opener = 0
    for set_number, games in enumerate(sets, 1):
        for game_number, game in enumerate(games, 1):
            place = {"set_number": set_number, "game_number": game_number}
            for server, letter in served(game, opener):
                if letter not in SERVERS_POINTS + RETURNERS_POINTS:
                    message = f"{letter!r} in game {game_number} of set {set_number} is not S, R, A or D"
                    raise Unreadable(message, line, so_far=match)

                winner = server if letter in SERVERS_POINTS else 1 - server
                match.add(line, "rally", winner=winner, server=server, **place, **REASONS.get(letter, {}))
            opener = 1 - opener


def served(game: str, opener: int) -> Iterator[tuple[int, str]]:
    """The letters of a game, each with the seat that served it."""
    for turn, letters in enumerate(game.split("/")):
        for letter in letters:
            yield (opener + turn) % 2, letter


FORMAT = Format(
    name="tennis-pbp",
    title="Tennis point by point (CSV)",
    games=("S029",),
    suffixes=(".csv", ".tsv"),
    sniff=lambda head: has_columns(head, *COLUMNS),
    split=split,
    translate=translate,
)
