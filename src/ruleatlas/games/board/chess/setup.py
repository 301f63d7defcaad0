"""Chess positions that come from outside: FEN, the Chess960 numbering, and what no game can reach."""

from itertools import combinations

from ruleatlas.core import Impossible
from ruleatlas.games.board import fen
from ruleatlas.games.board.chess.pieces import AHEAD, ARMIES, COLOURS, GRID, KINGS, PAWNS, ROOKS, in_check
from ruleatlas.games.board.chess.position import ROOK_HOMES, Position, en_passant_square
from ruleatlas.games.board.grid import EMPTY, squares_of

_ORTHODOX_KINGS = (GRID.index["e1"], GRID.index["e8"])


def starting_position(number: int) -> Position:
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)

    pieces = list("RKR")
    for place in list(combinations(range(5), 2))[knights]:
        pieces.insert(place, "N")
    pieces.insert(queen, "Q")
    for file in sorted((2 * light_bishop + 1, 2 * dark_bishop)):
        pieces.insert(file, "B")

    rank = "".join(pieces)
    rooks = "".join("ABCDEFGH"[file] for file in reversed(squares_of(rank, "R")))
    board = rank.lower() + "p" * 8 + EMPTY * 32 + "P" * 8 + rank
    return Position(board, 0, rooks + rooks.lower(), None, 0, 1)


ORTHODOX = starting_position(518)


def read_fen(text: str, chess960: bool) -> Position:
    """Read FEN, with castling rights as KQkq or as the rooks' files. The last four fields are optional."""
    placement, side, rights, passed, quiet_plies, number = fen.read_fields(text, ("-", "-", "0", "1"))
    board = fen.read_board(placement, GRID, "".join(ARMIES))
    turn = fen.read_turn(side, {"w": 0, "b": 1})
    _verify_board(board, turn)

    castling = "" if rights == "-" else _read_rights(board, rights, chess960)
    en_passant = None if passed == "-" else _read_en_passant(board, turn, passed)
    position = Position(
        board, turn, castling, en_passant, fen.read_counter(quiet_plies), fen.read_counter(number) or 1
    )
    _verify_castling(position, chess960)
    return position


def write_fen(position: Position) -> str:
    """FEN as X-FEN extends it: a right is spelled by its file only if a rook stands farther out."""
    rights = "".join(_spell_right(position.board, right) for right in position.castling)
    fields = (
        fen.write_board(position.board, GRID),
        "wb"[position.turn],
        rights or "-",
        position.en_passant or "-",
        position.quiet_plies,
        position.move_number,
    )
    return " ".join(map(str, fields))


def verify_position(position: Position, chess960: bool) -> None:
    _verify_board(position.board, position.turn)
    _verify_castling(position, chess960)
    passed = position.en_passant
    if passed and not _read_en_passant(position.board, position.turn, passed):
        raise Impossible(f"no pawn can capture en passant on {passed}")


def _verify_board(board: str, turn: int) -> None:
    for colour, army in zip(COLOURS, ARMIES, strict=True):
        pawns, knights, bishops, rooks, queens, kings = map(board.count, army)
        if kings != 1:
            raise Impossible(f"{colour} has {kings} kings")
        promoted = max(knights, 2) + max(bishops, 2) + max(rooks, 2) + max(queens, 1) - 7
        if pawns + promoted > 8:
            raise Impossible(f"{colour} has more pieces than eight pawns can account for")

    if "p" in (board[:8] + board[56:]).lower():
        raise Impossible("a pawn stands on the first or last rank")
    if in_check(board, 1 - turn):
        raise Impossible(f"{COLOURS[1 - turn]} is in check, but it is {COLOURS[turn]}'s move")


def _verify_castling(position: Position, chess960: bool) -> None:
    wings = set()
    for right in position.castling:
        seat = int(right.islower())
        king, rook = position.board.find(KINGS[seat]), ROOK_HOMES.get(right)
        if rook is None or position.board[rook] != ROOKS[seat] or GRID.rank(king, seat):
            raise Impossible(f"{COLOURS[seat]} has a castling right, but the king or the rook has moved")
        if not chess960 and (king != _ORTHODOX_KINGS[seat] or right not in "AHah"):
            raise Impossible(f"{COLOURS[seat]} could castle from those squares only in Chess960")
        wings.add((seat, rook > king))

    if len(wings) < len(position.castling):
        raise Impossible("a side has two castling rights on one wing")


def _read_rights(board: str, text: str, chess960: bool) -> str:
    if set(text) - set("KQkq") - set(ROOK_HOMES):
        raise Impossible(f"{text!r} is not a list of castling rights")
    rights = {letter if letter in ROOK_HOMES else _wing_right(board, letter, chess960) for letter in text}
    return "".join(sorted(rights, key=lambda right: (right.islower(), -ROOK_HOMES[right])))


def _wing_right(board: str, letter: str, chess960: bool) -> str:
    """The right that K, Q, k or q stands for: that of the outermost rook on the wing."""
    seat = int(letter.islower())
    king = board.find(KINGS[seat])
    rights = [
        right
        for right, square in ROOK_HOMES.items()
        if right.islower() == seat and board[square] == ROOKS[seat] and (square > king) == (letter in KINGS)
    ]
    if not rights or not (chess960 or set(rights) & set("AHah")):
        raise Impossible(f"{COLOURS[seat]} has the castling right {letter}, but no rook at home for it")
    return max(rights) if letter in KINGS else min(rights)


def _spell_right(board: str, right: str) -> str:
    seat = int(right.islower())
    letter = ("Kk" if ROOK_HOMES[right] > board.find(KINGS[seat]) else "Qq")[seat]
    outermost = right in "AHah" or _wing_right(board, letter, chess960=True) == right
    return letter if outermost else right


def _read_en_passant(board: str, turn: int, name: str) -> str | None:
    """FEN may name the square after any double step; keep it only if the capture is legal."""
    passed = GRID.index.get(name)
    if passed is None or GRID.rank(passed, turn) != 5:
        raise Impossible(f"{name!r} cannot be the en passant square with {COLOURS[turn]} to move")
    if (
        board[passed + AHEAD[turn]] + board[passed] + board[passed - AHEAD[turn]]
        != 2 * EMPTY + PAWNS[1 - turn]
    ):
        raise Impossible(f"no pawn has just passed over {name}")
    return en_passant_square(board, turn, passed)
