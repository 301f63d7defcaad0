"""Reading one game of a CSA file: a series of statements, one to a line or parted by commas."""

import re
from collections.abc import Iterator

from ruleatlas.games.board.grid import EMPTY, put
from ruleatlas.games.board.shogi.notation import CSA_PIECES, numbered_square
from ruleatlas.games.board.shogi.pieces import FULL_SET, SQUARES, UNPROMOTED, owned
from ruleatlas.games.board.shogi.setup import ARRAY
from ruleatlas.records.formats.shogi import framing
from ruleatlas.records.formats.shogi.framing import Closing
from ruleatlas.records.reader import Chunk, Transcript, Unreadable, player_ids

CLOSINGS = {
    "TORYO": framing.RESIGNED,
    "TIME_UP": framing.OUT_OF_TIME,
    "TSUMI": framing.MATED,
    "ILLEGAL_MOVE": Closing("forfeit", "mover"),
    "+ILLEGAL_ACTION": Closing("forfeit", "black"),
    "-ILLEGAL_ACTION": Closing("forfeit", "white"),
    "KACHI": Closing("declare_impasse"),
    "HIKIWAKE": Closing("declare_impasse", drawn=True),
    **dict.fromkeys(["SENNICHITE", "JISHOGI", "MAX_MOVES"], framing.DRAWN),
    **dict.fromkeys(["OUTE_SENNICHITE", "CHUDAN", "MATTA", "FUZUMI", "ERROR"], framing.UNFINISHED),
}

_PIECE = "|".join(CSA_PIECES)
_MOVE = re.compile(r"[-+][0-9]{4}[A-Z]{2}")
_IGNORED = re.compile(r"V[0-9.]+|T[0-9.]*|/")
_RANK = re.compile(rf"P([1-9])((?:\s*(?:\*|[-+](?:{_PIECE}))){{9}})")
_CELL = re.compile(r"\*|([-+])([A-Z]{2})")
_LISTING = re.compile(rf"P([-+I])((?:(?:00|[1-9]{{2}})(?:{_PIECE})|00AL){{0,40}})")
_ITEM = re.compile("(..)(..)")
_MOST_IN_HAND = 38


class Start:
    """The position that the statements before the moves describe."""

    def __init__(self) -> None:
        self.board = EMPTY * 81
        self.hands = ""
        self.rest_is_held = False
        self.turn: int | None = None
        self.line: int | None = None

    def read(self, statement: str, line: int) -> bool:
        """Take in a statement, if it is about the position."""
        if statement in ("+", "-"):
            self.turn = "+-".index(statement)
        elif rank := _RANK.fullmatch(statement):
            row = "".join(_piece(*cell) if cell[0] else EMPTY for cell in _CELL.findall(rank[2]))
            first = 9 * (int(rank[1]) - 1)
            self.board = self.board[:first] + row + self.board[first + 9 :]
        elif (listing := _LISTING.fullmatch(statement)) and listing[1] == "I":
            self._remove_from_array(listing[2], line)
        elif listing:
            self._add(listing[1], listing[2], line)
        else:
            return False
        self.line = self.line or line
        return True

    def _remove_from_array(self, items: str, line: int) -> None:
        self.board = ARRAY
        for digits, code in _ITEM.findall(items):
            square = None if digits == "00" else SQUARES[numbered_square(digits)]
            if square is None or self.board[square].upper() != CSA_PIECES[code]:
                raise Unreadable(f"the usual array has no {code} on {digits} to remove", line)
            self.board = put(self.board, square, EMPTY)

    def _add(self, sign: str, items: str, line: int) -> None:
        for digits, code in _ITEM.findall(items):
            if code == "AL" and self.rest_is_held:
                raise Unreadable("the remaining pieces are given out a second time", line)
            if code == "AL":
                self.rest_is_held = True
                self.hands += owned(self._unused(), "+-".index(sign))
            elif digits != "00":
                self.board = put(self.board, SQUARES[numbered_square(digits)], _piece(sign, code))
            elif CSA_PIECES[code] in FULL_SET and len(self.hands) < _MOST_IN_HAND:
                self.hands += _piece(sign, code)
            else:
                raise Unreadable(f"this {code} cannot be in hand", line)

    def _unused(self) -> str:
        used = [UNPROMOTED.get(piece, piece) for piece in (self.board + self.hands).upper()]
        return "".join(kind * (count - used.count(kind)) for kind, count in FULL_SET.items())


def read_game(chunk: Chunk) -> Transcript:
    game, start = Transcript("G003", ()), Start()
    play = _read_header(game, start, list(_statements(chunk)))
    if start.line is None and not play:
        raise Unreadable("there is neither a position nor a move", chunk.line)

    game.players = player_ids([game.metadata.get("n+"), game.metadata.get("n-")], ["Black", "White"])
    board = start.board if start.board.strip(EMPTY) else ARRAY
    first_mover = int(bool(play) and play[0][1].startswith("-")) if start.turn is None else start.turn
    framing.add_start(game, start.line or chunk.line, board, first_mover, start.hands)

    closed = False
    for line, statement in play:
        if _MOVE.fullmatch(statement) and not closed:
            game.add(line, "move", move=statement)
        elif statement[0] == "%" and statement[1:] in CLOSINGS:
            if not closed:
                framing.close(game, line, CLOSINGS[statement[1:]])
            closed = True
        elif statement[0] != "$":
            fault = "follows the end of the game" if closed else "is not a move or a closing word"
            raise Unreadable(f"{statement[:40]!r} {fault}", line, so_far=game)
    return game


def _read_header(game: Transcript, start: Start, statements: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Take in what precedes the moves, and give back the rest."""
    for index, (line, statement) in enumerate(statements):
        if statement.startswith(("N+", "N-")):
            game.metadata[statement[:2].lower()] = statement[2:].strip()
        elif statement[0] == "$":
            key, _, value = statement[1:].partition(":")
            game.metadata[key.lower()] = value.strip()
        elif start.read(statement, line):
            continue
        elif statement[0] in "+-%":
            return statements[index:]
        elif statement[0] == "P" or start.line or game.metadata:
            raise Unreadable(f"{statement[:40]!r} is not a statement of a CSA record", line)
    return []


def _statements(chunk: Chunk) -> Iterator[tuple[int, str]]:
    for number, line in chunk.numbered_lines():
        line = line.strip()
        parts = [line] if line.startswith(("N+", "N-", "$")) else line.partition("'")[0].upper().split(",")
        for part in map(str.strip, parts):
            if part and not _IGNORED.fullmatch(part):
                yield number, part


def _piece(sign: str, code: str) -> str:
    return owned(CSA_PIECES[code], "+-".index(sign))
