"""Othello transcripts: tagged games in the manner of PGN, or one run of squares to a line."""

import re
from collections.abc import Iterator
from itertools import chain

from ruleatlas.records import tagpairs
from ruleatlas.records.formats import pgn
from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Source, Transcript, player_ids

_SQUARE = re.compile("[a-h][1-8]")
_SQUARES = re.compile("(?:[a-h][1-8])+")
_SCORE = re.compile(r"([0-9]{1,2})\s*[-:–]\s*([0-9]{1,2})")
_LONGEST_GAME = 120
_PASSES = ("pass", "pa", "ps", "--")

# In chess White cannot begin with these squares, or Black cannot reply with them.
_OPENING = re.compile(r"(?:f5|e6)[df][46]|(?:d3|c4)[ce]3")
# These two openings are pawn moves as well, but chess does not go on for long with bare squares.
_SHARED_OPENING = re.compile(r"(?:d3|c4)c5(?:[a-h][1-8]){18}")
_FIRST_MOVES = re.compile(r"^[ \t]*(?:1 ?\.\s*[a-h][1-8]|(?:[a-h][1-8][ ,]?){2})[^\[]{0,200}", re.I | re.M)
_NUMBERING = re.compile(r"(?<![a-z0-9])[0-9]+ ?\.|[\s,]")
_BARE_GAME = re.compile(r"\s*(?:[a-h][1-8][ ,]*){2}", re.I)


def split(source: Source) -> Iterator[Chunk]:
    lines = iter(source)
    head = []
    for line in lines:
        head.append(line)
        if line.lstrip().startswith(("[", "1.")):
            yield from tagpairs.split_games(chain(head, lines))
            return
        if _BARE_GAME.match(line) or len(head) > 100:
            break
    yield from _bare_games(chain(head, lines))


def _bare_games(lines: Iterator[str]) -> Iterator[Chunk]:
    return (Chunk(number, line) for number, line in enumerate(lines, 1) if _BARE_GAME.match(line))


def translate(chunk: Chunk) -> Transcript:
    text = tagpairs.read_game(chunk)
    tags = text.tags
    players = player_ids([tags.get("black"), tags.get("white")], ["Black", "White"])
    game = Transcript("G007", players, metadata=dict(tags))

    words = list(zip(text.moves, text.lines, strict=True))
    result, line = tags.get("result", "").strip(), tags.lines.get("result")
    if words and _SCORE.fullmatch(words[-1][0]):
        closing = words.pop()
        result, line = (result, line) if _SCORE.fullmatch(result) else closing

    _add_moves(game, words)
    if (score := _SCORE.fullmatch(result)) and result not in pgn.WINNERS:
        _declare(game, int(score[1]), int(score[2]), line)
    return pgn.finished(game, text, pgn.WINNERS)


def _add_moves(game: Transcript, words: list[tuple[str, int]]) -> None:
    """Transcripts leave passes out, so follow the game and put in those that are forced."""
    from ruleatlas.games.board.bits import painted
    from ruleatlas.games.board.reversi import board_of

    grid = board_of(8)
    board, seat = grid.array, 0
    for word, line in words:
        word = word.lower().replace(",", "")
        for move in _SQUARE.findall(word) if _SQUARES.fullmatch(word) else filter(None, [word]):
            if (square := grid.index.get(move)) is not None and len(game.actions) < _LONGEST_GAME:
                if not grid.can_place(board, seat) and grid.can_place(board, 1 - seat):
                    game.add(line, "move", move="pass")
                    seat = 1 - seat
                board = painted(board, [square, *grid.flips(board, square, seat)], "bw"[seat])
            game.add(line, "move", move="pass" if move in _PASSES else move)
            seat = 1 - seat


def _declare(game: Transcript, black: int, white: int, line: int | None) -> None:
    """A result that adds up to 64 has given the empty squares to the winner."""
    winners = [] if black == white else [int(white > black)]
    game.declare(line, winners=winners, final={"score" if black + white == 64 else "discs": [black, white]})


def _looks_like_othello(head: str) -> bool:
    tags = tagpairs.first_tags(head)
    if {tags.get("game", "").lower(), tags.get("variant", "").lower()} & {"othello", "reversi"}:
        return True
    score = _SCORE.fullmatch(tags.get("result", "").strip())
    if score and 12 < int(score[1]) + int(score[2]) <= 64:
        return True
    if "fen" in tags or not (first := _FIRST_MOVES.search(head)):
        return False
    squares = _NUMBERING.sub("", first[0].lower())
    return bool(_OPENING.match(squares) or _SHARED_OPENING.match(squares))


FORMAT = Format(
    name="othello",
    title="Othello transcripts",
    games=("G007",),
    suffixes=(".pgn", ".oth"),
    sniff=_looks_like_othello,
    split=split,
    translate=translate,
    longest=MAX_NOTATION,
)
