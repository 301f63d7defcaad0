"""Backgammon match files in the Jellyfish layout: numbered lines, with a column for each player."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruleatlas.match import replay
from ruleatlas.records import tagpairs
from ruleatlas.records.limits import MAX_SHORT_GAME
from ruleatlas.records.reader import Chunk, Format, Source, Transcript, Unreadable, player_ids, split_before

_GAME = re.compile(r"[ \t]*game[ \t]+[0-9]+\s*$", re.I)
_LENGTH = re.compile(r"^[ \t]*([0-9]{1,3})[ \t]+point[ \t]+match", re.I | re.M)
_HEADER = re.compile(r'[ \t]*;[ \t]*\[\w+ "[^"]*"\]')
_PLAYERS = re.compile(r"\s*+(.{1,100}?) ?: *([0-9]{1,6})\s++(.{1,100}?) ?: *([0-9]{1,6})\s*+")
_NUMBER = re.compile(r"\s*[0-9]+\)")
_ENTRY = re.compile(
    r"(?<!\S)(?:[0-9]{2}:|(?:doubles|beavers|takes|accepts|drops|passes|rejects|wins|losses|resigns)\b)", re.I
)
_POINTS = re.compile(r"wins\s+([0-9]{1,5})\s+point")
_NO_PLAY = ("", "cannot move", "can't move", "no move", "no play")
_CUBE_ACTIONS = {
    "doubles": "double",
    "beavers": "beaver",
    "takes": "take",
    "accepts": "take",
    "drops": "drop",
    "passes": "drop",
    "rejects": "drop",
}
_LONGEST_MATCH = 25
_MOST_TAGS = 100
_RIGHT_COLUMN = 12
_HIGHEST_CUBE = 4096


class Setting(NamedTuple):
    """What a game needs to know of its match."""

    tags: dict[str, str]
    length: int
    crawford: bool


class Entry(NamedTuple):
    line: int
    seat: int
    text: str


def split(source: Source) -> Iterator[Chunk]:
    """Cut out the games, each with what the header and the game before it tell."""
    tags: dict[str, str] = {}
    length, best_before = 0, None
    for chunk in split_before(source, _starts_part):
        first_lines = chunk.text.split("\n", 6)[:6]
        if tag := tagpairs.TAG.search(first_lines[0]):
            if len(tags) < _MOST_TAGS:
                tags = tags | {tag[1].lower(): tag[2]}
        elif stated := _LENGTH.match(first_lines[0]):
            length, best_before = int(stated[1]), None
        else:
            players = next(filter(None, map(_PLAYERS.fullmatch, first_lines)), None)
            best = max(int(players[2]), int(players[4])) if players else 0
            crawford = best_before is not None and best_before < best == length - 1
            yield chunk._replace(context=Setting(tags, length, crawford))
            best_before = best


def _starts_part(line: str) -> object:
    return _GAME.match(line) or _LENGTH.match(line) or _HEADER.match(line)


def translate(chunk: Chunk) -> Transcript:
    setting: Setting = chunk.context
    lines = [
        (number, line.expandtabs()) for number, line in chunk.numbered_lines() if line.strip()[:1] not in ";#"
    ]
    players = _PLAYERS.fullmatch(lines[1][1]) if len(lines) > 1 else None
    if players is None:
        raise Unreadable("a game begins with the players and their scores, as Ann : 0   Bob : 0", chunk.line)
    if setting.tags.get("variation", "backgammon").lower() != "backgammon":
        raise Unreadable(f"the variation {setting.tags['variation'][:40]!r} is not backgammon", chunk.line)

    scores = [int(players[2]), int(players[4])]
    metadata = {**setting.tags, "match_length": setting.length, "score_before": scores}
    game = Transcript(
        "G008", player_ids([players[1], players[3]], ["Left", "Right"]), _options(setting), metadata=metadata
    )
    if setting.crawford and setting.tags.get("crawford", "").strip().lower() != "off":
        game.add(lines[1][0], "setup", crawford=True)
    for entry in _entries(game, lines[2:]):
        if entry.text.startswith("wins"):
            _add_win(game, entry, setting.length, scores)
        elif not entry.text.startswith(("losses", "resigns")):
            _add_turn(game, entry)
    return game


def _options(setting: Setting) -> dict[str, Any]:
    """Each game is checked by itself, as a single game."""
    tags = {name: value.strip().lower() for name, value in setting.tags.items()}
    limits = {str(2**power): 2**power for power in range(_HIGHEST_CUBE.bit_length())}
    limit = limits.get(tags.get("cubelimit", ""), _HIGHEST_CUBE)
    if setting.length:
        return {"cube_limit": limit}
    return {"cube_limit": limit, "jacoby": tags.get("jacoby") == "on", "beavers": tags.get("beaver") != "off"}


def _entries(game: Transcript, lines: list[tuple[int, str]]) -> Iterator[Entry]:
    """Of two entries on a line the first is the left player's; a lone one is told by its column."""
    for number, line in lines:
        starts = [found.start() for found in _ENTRY.finditer(line)]
        lead = line[: starts[0]] if starts else line
        if len(starts) > 2 or (lead.strip() and not _NUMBER.fullmatch(lead.rstrip())):
            raise Unreadable(f"{line.strip()[:40]!r} is not a line of play", number, so_far=game)
        for column, start in enumerate(starts):
            seat = column if len(starts) == 2 else int(start >= _RIGHT_COLUMN)
            end = starts[1] if start < starts[-1] else None
            yield Entry(number, seat, " ".join(line[start:end].lower().split()))


def _add_turn(game: Transcript, entry: Entry) -> None:
    line, seat, text = entry
    if action := _CUBE_ACTIONS.get(text.split()[0].partition("=")[0]):
        # The taking of a beaver is part of it.
        if not (action == "take" and game.actions and game.actions[-1]["type"] == "beaver"):
            game.add(line, action, actor=seat)
        return
    if not text[:2].isdigit():
        raise Unreadable(f"{text[:40]!r} is neither a roll nor a cube action", line, so_far=game)

    dice, play = [int(text[0]), int(text[1])], text[3:].strip()
    if not any(action["type"] == "roll" for action in game.actions):
        dice.sort(reverse=seat == 0)
    game.add(line, "roll", dice=dice)
    if play.strip("?") not in _NO_PLAY:
        game.add(line, "move", actor=seat, move=play)


def _add_win(game: Transcript, entry: Entry, length: int, scores: list[int]) -> None:
    """A game that is won before it is over was resigned, for the points that the file gives."""
    if game.declared:
        raise Unreadable("the game is won a second time; is a line such as Game 2 missing?", entry.line, game)
    stated = _POINTS.match(entry.text)
    if stated is None:
        raise Unreadable(
            f"{entry.text[:40]!r} does not say how many points were won", entry.line, so_far=game
        )
    points, winner = int(stated[1]), entry.seat
    wins_match = max(scores) < length <= _LONGEST_MATCH and points == length - scores[winner]

    match = replay(game.record()).match
    summary = match.summary()
    if not match.is_over:
        multiple, odd_points = divmod(points, summary["cube"])
        if wins_match and (odd_points or multiple > 3 or summary["phase"] == "opening"):
            _resign_match(game, entry, length, scores)
        elif summary["phase"] != "opening":
            game.add(entry.line, "offer_resignation", actor=1 - winner, multiple=min(max(multiple, 1), 3))
            game.add(entry.line, "accept_resignation", actor=winner)

    game.declare(entry.line, winners=[winner])
    # Some sites count only the points that were needed for the match.
    if not (wins_match and summary["points"][winner] > points):
        game.declare(final={"points": [0, points] if winner else [points, 0]})


def _resign_match(game: Transcript, entry: Entry, length: int, scores: list[int]) -> None:
    """Points that win the match, and that no offer could give, show that the match itself was given up."""
    game.variant["match_length"] = length
    if not game.actions or game.actions[0]["type"] != "setup":
        game.actions.insert(0, {"type": "setup", "params": {"crawford": False}})
        game.places.insert(0, entry.line)
    game.actions[0]["params"]["score"] = scores
    game.add(entry.line, "resign", actor=1 - entry.seat)


def _looks_like_a_match(head: str) -> bool:
    return bool(_LENGTH.search(head)) and any(map(_GAME.match, head.split("\n")))


FORMAT = Format(
    name="mat",
    title="Backgammon match file",
    games=("G008",),
    suffixes=(".mat",),
    sniff=_looks_like_a_match,
    split=split,
    translate=translate,
    longest=MAX_SHORT_GAME,
)
