"""Xiangqi in PGN, with its moves in ICCS coordinates or in Chinese or WXF notation."""

import re
from typing import Any

from ruleatlas.core.errors import RuleError
from ruleatlas.match import Match, replay
from ruleatlas.records import tagpairs
from ruleatlas.records.formats import pgn
from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Transcript, player_ids

_ICCS = re.compile(r"([a-i])([0-9])-?([a-i])([0-9])")
_ON_RANK_TEN = re.compile(r"[a-i]10-?[a-i](?:10|[1-9])|[a-i][1-9]-?[a-i]10", re.I)
"""Some engines count the ranks from 1, as the ruleset does. ICCS has no such move."""
_CHINESE_MOVE = re.compile("[車车俥馬马傌炮砲包兵卒相象仕士][一二三四五六七八九１-９1-9][進进退平]")
_MOVE_OFF_A_CHESSBOARD = re.compile(
    r"(?<!\S)[0-9]+\.\s*(?:[a-i][0-9]-?[a-i][0-9]\s+)?[a-i][09]-?[a-i][0-9]\b", re.I
)
_NAMES = ("chinese chess", "xiangqi")


def translate(chunk: Chunk) -> Transcript:
    text = tagpairs.read_game(chunk)
    tags = text.tags
    players = player_ids([tags.get("red") or tags.get("white"), tags.get("black")], ["Red", "Black"])
    game = Transcript("G004", players, metadata=dict(tags))

    pgn.add_start(game, tags)
    counts_from_one = any(map(_ON_RANK_TEN.fullmatch, text.moves))
    game.add_moves(text.moves if counts_from_one else map(_ranks_from_one, text.moves), text.lines)
    _play_on_past_repetitions(game)
    return pgn.finished(game, text, pgn.WINNERS)


def _ranks_from_one(move: str) -> str:
    """ICCS counts ranks from 0, the ruleset from 1."""
    iccs = _ICCS.fullmatch(move.lower())
    return f"{iccs[1]}{int(iccs[2]) + 1}{iccs[3]}{int(iccs[4]) + 1}" if iccs else move


def _play_on_past_repetitions(game: Transcript) -> None:
    """A move that follows a repetition shows that the arbiter let play go on."""
    match, refusal = replay(game.record())
    if refusal is None:
        return

    applied = match.action_count
    rest = list(zip(game.actions[applied:], game.places[applied:], strict=True))
    del game.actions[applied:], game.places[applied:]
    legal = True
    for action, place in rest:
        if legal and match.outcome()["status"] == "awaiting_adjudication":
            game.add(place, "ruling", decision="play_on")
            match.apply(game.actions[-1])
        game.add(place, action["type"], **action["params"])
        legal = legal and _accepts(match, action)


def _accepts(match: Match, action: dict[str, Any]) -> bool:
    try:
        match.apply(action)
    except RuleError:
        return False
    return True


def _looks_like_xiangqi(head: str) -> bool:
    tags = tagpairs.first_tags(head)
    named = tags.get("game", "").lower() in _NAMES or tags.get("variant", "").lower() in _NAMES
    if named or tags.get("format", "").upper() in ("ICCS", "WXF") or tags.get("fen", "").count("/") == 9:
        return True
    red_plays = "red" in tags and "white" not in tags and bool(_ICCS.search(head.lower()))
    return red_plays or bool(_CHINESE_MOVE.search(head) or _MOVE_OFF_A_CHESSBOARD.search(head))


FORMAT = Format(
    name="xiangqi",
    title="Xiangqi PGN",
    games=("G004",),
    suffixes=(".pgn",),
    sniff=_looks_like_xiangqi,
    split=tagpairs.split_games,
    translate=translate,
    longest=MAX_NOTATION,
    encodings=("utf_8", "utf_16", "cp950", "gb18030"),
)
