"""Portable Draughts Notation: English and international draughts."""

import re

from ruleatlas.records import tagpairs
from ruleatlas.records.formats import pgn
from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Transcript, Unreadable, player_ids

WINNERS = pgn.WINNERS | {"2-0": [0], "0-2": [1], "1-1": []}
"""The first figure is that of the side that begins: Black in English draughts, White in international."""

_GAME_TYPES = {"20": "international", "21": "english"}
_ENGLISH_SQUARES = 32
_NUMBER = re.compile("(?<![0-9])[0-9]{1,2}(?![0-9])")
_INTERNATIONAL_OPENING = re.compile("3[1-5]-(?:2[6-9]|30)$")
_FIRST_MOVE = re.compile(r"(?<!\S)1\s*\.+\s*[0-9]{1,2}[-x][0-9]{1,2}\b")
_SPACED_SIGN = re.compile(r"(?<=[0-9])[ \t]{0,3}([-x])[ \t]{0,3}(?=[0-9])")


def translate(chunk: Chunk) -> Transcript:
    text = tagpairs.read_game(chunk._replace(text=_closed_up(chunk.text)))
    tags, rules = text.tags, _rules(text)
    seats = ["White", "Black"] if rules == "international" else ["Black", "White"]
    names = {"Black": tags.get("black") or tags.get("red"), "White": tags.get("white")}

    # Recorded games run on past repetitions that nobody claimed.
    options = {"rules": rules, "draw_claims": "claim"}
    game = Transcript("G006", player_ids(map(names.get, seats), seats), options, metadata=dict(tags))

    pgn.add_start(game, tags)
    game.add_moves((move.rstrip("*,") for move in text.moves), text.lines)
    return pgn.finished(game, text, WINNERS)


def _closed_up(text: str) -> str:
    """Moves are often padded to line up, as `9- 14`. Tags are left as they are."""
    lines = text.split("\n")
    return "\n".join(line if line.startswith("[") else _SPACED_SIGN.sub(r"\1", line) for line in lines)


def _rules(text: tagpairs.Movetext) -> str:
    tags = text.tags
    if game_type := tags.get("gametype", "").partition(",")[0].strip():
        if game_type not in _GAME_TYPES:
            message = f"GameType {game_type[:20]} is neither English (21) nor international draughts (20)"
            raise Unreadable(message, tags.lines["gametype"])
        return _GAME_TYPES[game_type]

    if fen := tags.get("fen"):
        squares = _NUMBER.findall(" ".join([*fen.split(":")[:3], *text.moves[:1]]))
        larger_board = any(int(square) > _ENGLISH_SQUARES for square in squares)
    else:
        larger_board = any(map(_INTERNATIONAL_OPENING.match, text.moves[:1]))
    return "international" if larger_board else "english"


def _looks_like_draughts(head: str) -> bool:
    tags = tagpairs.first_tags(head)
    return tags.get("fen", "").upper().startswith(("W:", "B:")) or bool(_FIRST_MOVE.search(head))


FORMAT = Format(
    name="pdn",
    title="Portable Draughts Notation",
    games=("G006",),
    suffixes=(".pdn",),
    sniff=_looks_like_draughts,
    split=tagpairs.split_games,
    translate=translate,
    longest=MAX_NOTATION,
)
