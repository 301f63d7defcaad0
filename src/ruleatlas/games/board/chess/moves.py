"""Which chess moves are legal. Listing them and judging one use the same tests, so cannot disagree."""

from collections.abc import Iterator

from ruleatlas.games.board.chess.laws import Law
from ruleatlas.games.board.chess.pieces import (
    AHEAD,
    ARMIES,
    GRID,
    KINGS,
    LAST_RANK,
    PAWNS,
    attacked,
    in_check,
    routes,
)
from ruleatlas.games.board.chess.position import ROOK_HOMES, Move, Position, board_after, castled_squares
from ruleatlas.games.board.grid import EMPTY, put

MOVEMENT = {
    "P": Law.PAWN_MOVE,
    "N": Law.KNIGHT_MOVE,
    "B": Law.BISHOP_MOVE,
    "R": Law.ROOK_MOVE,
    "Q": Law.QUEEN_MOVE,
    "K": Law.KING_MOVE,
}
_PROMOTIONS = ("QRBN", "qrbn")


def obstacle(position: Position, origin: int, target: int) -> Law | None:
    """The law that keeps the mover's piece from a square, leaving aside castling and the king's safety."""
    board = position.board
    piece, victim = board[origin], board[target]
    passed = routes(piece, origin).get(target)

    if passed is None:
        return MOVEMENT[piece.upper()]
    if board[passed].strip(EMPTY):
        return Law.CLEAR_PATH
    if victim in ARMIES[position.turn]:
        return Law.CAPTURE
    if piece not in PAWNS:
        return None

    if (target - origin) % 8 == 0:
        return None if victim == EMPTY else Law.PAWN_MOVE
    if victim != EMPTY or GRID.names[target] == position.en_passant:
        return None
    beside_a_pawn = board[target - AHEAD[position.turn]] == PAWNS[1 - position.turn]
    return Law.EN_PASSANT if beside_a_pawn and GRID.rank(origin, position.turn) == 4 else Law.PAWN_MOVE


def castling_rooks(position: Position) -> list[int]:
    """The squares of the rooks with which the mover still has the right to castle."""
    return [ROOK_HOMES[right] for right in position.castling if right.islower() == position.turn]


def castling_obstacle(position: Position, king: int, rook: int) -> tuple[Law, int] | None:
    """The law that prevents castling with a rook that has the right, and the square at fault."""
    king_to, rook_to = castled_squares(king, rook)
    cleared = put(put(position.board, king, EMPTY), rook, EMPTY)

    for square in (*_walk(king, king_to), *_walk(rook, rook_to)):
        if cleared[square] != EMPTY:
            return Law.CASTLING_PATH, square

    # In Chess960 the rook may shield the king's start but not its goal, so each is judged on its own board.
    for square in _walk(king, king_to):
        if attacked(position.board, square, 1 - position.turn):
            return Law.CASTLING_SAFETY, square
    if in_check(board_after(position, (king, rook, "")), position.turn):
        return Law.CASTLING_SAFETY, king_to
    return None


def legal_moves(position: Position) -> Iterator[Move]:
    board, turn = position.board, position.turn
    king = board.find(KINGS[turn])
    checked = attacked(board, king, 1 - turn)
    may_be_pinned = routes("Q", king)

    for piece in ARMIES[turn]:
        origin = -1
        while (origin := board.find(piece, origin + 1)) >= 0:
            risky = checked or origin in may_be_pinned or origin == king or position.en_passant
            for target in routes(piece, origin):
                if obstacle(position, origin, target) is not None:
                    continue
                if risky and in_check(board_after(position, (origin, target, "")), turn):
                    continue
                if piece in PAWNS and target in LAST_RANK[turn]:
                    yield from ((origin, target, promotion) for promotion in _PROMOTIONS[turn])
                else:
                    yield origin, target, ""

    for rook in castling_rooks(position):
        if castling_obstacle(position, king, rook) is None:
            yield king, rook, ""


def can_move(position: Position) -> bool:
    return next(legal_moves(position), None) is not None


def _walk(start: int, end: int) -> range:
    step = 1 if end >= start else -1
    return range(start, end + step, step)
