"""Reading a KIF game: headers, perhaps a diagram, then a numbered line for each move."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from ruleatlas.games.board.grid import EMPTY
from ruleatlas.games.board.shogi.notation import numbered_square
from ruleatlas.games.board.shogi.pieces import PROMOTED, owned
from ruleatlas.games.board.shogi.setup import Handicap, starting_position
from ruleatlas.records.formats.shogi import framing
from ruleatlas.records.formats.shogi.framing import Closing
from ruleatlas.records.reader import Chunk, Transcript, Unreadable, player_ids

CLOSINGS = {
    "投了": framing.RESIGNED,
    "詰み": framing.MATED,
    "反則勝ち": Closing("forfeit", "waiter"),
    "反則負け": Closing("forfeit", "mover"),
    "不戦勝": Closing("forfeit", "waiter", "walkover"),
    "不戦敗": Closing("forfeit", "mover", "walkover"),
    "入玉勝ち": Closing("declare_impasse", "waiter"),
    "宣言勝ち": Closing("declare_impasse", "waiter"),
    **dict.fromkeys(["切れ負け", "時間切れ", "Time-up"], framing.OUT_OF_TIME),
    **dict.fromkeys(["千日手", "持将棋"], framing.DRAWN),
    **dict.fromkeys(["中断", "封じ手", "不詰"], framing.UNFINISHED),
}
HANDICAPS: dict[str, Handicap | None] = {
    "平手": None,
    "香落": "lance",
    "右香落": "right_lance",
    "角落": "bishop",
    "飛車落": "rook",
    "飛落": "rook",
    "飛香落": "rook_lance",
    "二枚落": "two_piece",
    "三枚落": "three_piece",
    "四枚落": "four_piece",
    "五枚落": "five_piece",
    "左五枚落": "left_five_piece",
    "六枚落": "six_piece",
    "八枚落": "eight_piece",
    "十枚落": "ten_piece",
}
PIECES = {
    **dict(zip("歩香桂銀金角飛玉王", "PLNSGBRKK", strict=True)),
    **dict.fromkeys(["成香", "杏"], "+L"),
    **dict.fromkeys(["成桂", "圭"], "+N"),
    **dict.fromkeys(["成銀", "全"], "+S"),
    **dict.fromkeys(["龍", "竜"], "+R"),
    "と": "+P",
    "馬": "+B",
}
SIDES = {"先手": 0, "下手": 0, "後手": 1, "上手": 1}

_NUMERALS = "一二三四五六七八九"
_DIGITS = str.maketrans(_NUMERALS, "123456789")
_NUMBERED = re.compile(r"[0-9]+\s+[▲△☗☖]?(.*)")
_MOVE = re.compile(
    rf"(?:(?P<target>[1-9][1-9{_NUMERALS}])|同)同?\s*(?P<piece>{'|'.join(PIECES)})[右左直上引寄行]{{0,2}}"
    r"(?:打|(?P<promotion>成|不成)?\((?P<origin>[1-9]{2})\))?(?=\s|\+|\(\s*[0-9]+:|$)"
)
_WORD = re.compile(r"[^\s(+]*")
_CELL = re.compile(rf"([v^]?)([・{''.join(name for name in PIECES if len(name) == 1)}])")
_HELD = re.compile(rf"([歩香桂銀金角飛])(十?)([{_NUMERALS}]?)")
_VERDICT = re.compile(rf"まで.*?({'|'.join(SIDES)})の(?:反則)?(勝ち|負け)")
_BARE_MOVE = re.compile(rf"[▲△☗☖](?:同|[1-9][{_NUMERALS}])")

Line = tuple[int, str]


def read_game(chunk: Chunk) -> Transcript:
    lines = list(_main_line(chunk))
    first_move = next((index for index, (_, text) in enumerate(lines) if _starts_play(text)), len(lines))
    header, play = lines[:first_move], lines[first_move:]

    tags = {
        key.strip(): value.strip()
        for _, text in header
        for key, colon, value in [text.partition(":")]
        if colon
    }
    if not play and not tags.keys() & {"手合割", "先手の持駒", "下手の持駒", *SIDES}:
        raise Unreadable("there is neither a position nor a move", chunk.line)

    names = [tags.get("先手") or tags.get("下手"), tags.get("後手") or tags.get("上手")]
    game = Transcript("G003", player_ids(names, ["Black", "White"]), metadata=tags)
    if any(text.startswith("|") for _, text in header):
        _add_diagram(game, header)
    else:
        _add_handicap(game, header)

    _add_play(game, play)
    return game


def _main_line(chunk: Chunk) -> Iterator[Line]:
    """The lines before the first variation, less comments, with full-width signs made plain."""
    for number, line in chunk.numbered_lines():
        text = normalize("NFKC", line).strip()
        if text.startswith("変化:"):
            return
        if text and text[0] not in "*#&":
            yield number, text


def _starts_play(text: str) -> bool:
    numbered = _NUMBERED.fullmatch(text)
    played = numbered and (_MOVE.match(numbered[1]) or numbered[1].startswith(tuple(CLOSINGS)))
    return bool(text.startswith("手数-") or played or _BARE_MOVE.match(text))


def _add_handicap(game: Transcript, header: list[Line]) -> None:
    name = game.metadata.get("手合割") or "平手"
    line = next((number for number, text in header if text.startswith("手合割")), 1)
    if name.removesuffix("ち") not in HANDICAPS:
        raise Unreadable(f"the handicap {name[:20]!r} is not known, and no diagram shows it", line)

    position = starting_position(HANDICAPS[name.removesuffix("ち")])
    framing.add_start(game, line, position.board, position.turn, "")


def _add_diagram(game: Transcript, header: list[Line]) -> None:
    rows = [(number, text) for number, text in header if text.startswith("|")]
    board = "".join(_row(*row) for row in rows)
    if len(rows) != 9:
        raise Unreadable(f"the diagram has {len(rows)} ranks, not 9", rows[0][0])

    hands, turn = "", 0
    for number, text in header:
        seat = SIDES.get(text[:2])
        if seat is not None and text[2:] == "番":
            turn = seat
        elif seat is not None and text[2:].startswith("の持駒:") and len(hands) < len(board):
            hands += owned(_hand(number, text.partition(":")[2]), seat)
    framing.add_start(game, rows[0][0], board, turn, hands)


def _row(line: int, text: str) -> str:
    cells = _CELL.findall(text[1:].partition("|")[0])
    if len(cells) != 9:
        raise Unreadable(f"this rank of the diagram has {len(cells)} squares, not 9", line)
    return "".join(EMPTY if name == "・" else owned(_letter(name), mark == "v") for mark, name in cells)


def _letter(name: str) -> str:
    piece = PIECES[name]
    return PROMOTED[piece[1]] if piece.startswith("+") else piece


def _hand(line: int, text: str) -> str:
    held = _HELD.findall(text)
    if len(held) > 7 or _HELD.sub("", text).strip() not in ("", "なし"):
        raise Unreadable(f"{text[:40]!r} is not a list of pieces in hand", line)
    return "".join(
        PIECES[name] * ((10 * len(tens) + int(units.translate(_DIGITS) or 0)) or 1)
        for name, tens, units in held
    )


def _add_play(game: Transcript, play: list[Line]) -> None:
    last_target, closed = None, False
    for line, text in play:
        if verdict := _VERDICT.match(text):
            seat = SIDES[verdict[1]]
            game.declare(line, winners=[seat if verdict[2] == "勝ち" else 1 - seat])
        elif _BARE_MOVE.match(text):
            raise Unreadable("moves without numbers or origins are KI2, not KIF", line, so_far=game)
        elif numbered := _NUMBERED.fullmatch(text):
            word = _WORD.findall(numbered[1])[0]
            if closed:
                raise Unreadable(f"{word[:20]!r} follows the end of the game", line, so_far=game)
            if closed := word in CLOSINGS:
                framing.close(game, line, CLOSINGS[word])
            else:
                last_target = _add_move(game, line, numbered[1], last_target)
        elif not closed and not text.startswith(("手数-", "まで")):
            raise Unreadable(f"{text[:40]!r} is not a numbered move", line, so_far=game)


def _add_move(game: Transcript, line: int, text: str, last_target: str | None) -> str:
    """Add a move, and give its target, to which a following 同 refers."""
    parts = _MOVE.match(text)
    if parts is None:
        raise Unreadable(f"{text[:40]!r} is not a move or a closing word", line, so_far=game)
    target = numbered_square(parts["target"].translate(_DIGITS)) if parts["target"] else last_target
    if target is None:
        raise Unreadable("同 refers to the move before, and there is none", line, so_far=game)

    start = f"{numbered_square(parts['origin'])}-" if parts["origin"] else "*"
    promotion = "+" if parts["promotion"] == "成" else ""
    game.add(line, "move", move=f"{PIECES[parts['piece']]}{start}{target}{promotion}")
    return target
