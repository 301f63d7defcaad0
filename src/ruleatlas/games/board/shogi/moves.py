"""Which shogi moves are legal. Listing them and judging one use the same tests, so cannot disagree."""

from collections.abc import Iterator

from ruleatlas.games.board.grid import EMPTY, squares_of
from ruleatlas.games.board.shogi.laws import Law
from ruleatlas.games.board.shogi.pieces import (
    ARMIES,
    DEAD_ENDS,
    GRID,
    KINGS,
    PAWNS,
    PROMOTED,
    ZONES,
    in_check,
    routes,
)
from ruleatlas.games.board.shogi.position import Move, Position, after, board_after


def broken_law(position: Position, move: Move) -> Law | None:
    """The law that a move of the mover's own piece breaks, if any."""
    law = _obstacle(position, move)
    if law is None and in_check(board_after(position.board, move), position.turn):
        return Law.KING_SAFETY
    return law


def legal_moves(position: Position) -> Iterator[Move]:
    board, turn = position.board, position.turn
    checked = in_check(board, turn)
    king = board.find(KINGS[turn])
    may_expose_king = {king, *routes("D", king), *routes("H", king)}

    for move in _candidates(position):
        judge = broken_law if checked or move.origin in may_expose_king else _obstacle
        if judge(position, move) is None:
            yield move


def can_move(position: Position) -> bool:
    return any(broken_law(position, move) is None for move in _candidates(position))


def _candidates(position: Position) -> Iterator[Move]:
    board, turn = position.board, position.turn
    army, zone = ARMIES[turn], ZONES[turn]

    for piece in army:
        for origin in squares_of(board, piece):
            for target, passed in routes(piece, origin).items():
                if board[target] in army or board[passed].strip(EMPTY):
                    continue
                yield Move(piece, origin, target)
                if piece in PROMOTED and (origin in zone or target in zone):
                    yield Move(piece, origin, target, promotes=True)

    for piece in dict.fromkeys(position.hands):
        if piece in army:
            yield from (Move(piece, None, target) for target in squares_of(board, EMPTY))


def _obstacle(position: Position, move: Move) -> Law | None:
    """The law that a move breaks, leaving aside the safety of the mover's king."""
    piece, origin, target, promotes = move
    if origin is None:
        return _drop_obstacle(position, move)

    passed = routes(piece, origin).get(target)
    if passed is None:
        return Law.MOVEMENT
    if position.board[passed].strip(EMPTY):
        return Law.CLEAR_PATH
    if position.board[target] in ARMIES[position.turn]:
        return Law.CAPTURE

    if promotes:
        zone = ZONES[position.turn]
        return None if piece in PROMOTED and (origin in zone or target in zone) else Law.PROMOTION
    return Law.IMMOBILE_PIECE if target in DEAD_ENDS.get(piece, ()) else None


def _drop_obstacle(position: Position, move: Move) -> Law | None:
    board, piece, target = position.board, move.piece, move.target
    if move.promotes:
        return Law.PROMOTION
    if board[target] != EMPTY:
        return Law.DROP
    if target in DEAD_ENDS.get(piece, ()):
        return Law.IMMOBILE_PIECE
    if piece not in PAWNS:
        return None

    if piece in board[GRID.file(target) :: GRID.files]:
        return Law.TWO_PAWNS
    gives_check = board.find(KINGS[1 - position.turn]) in routes(piece, target)
    return Law.PAWN_DROP_MATE if gives_check and not _can_answer_pawn(after(position, move)) else None


def _can_answer_pawn(position: Position) -> bool:
    """A pawn's check cannot be blocked, so no drop answers it."""
    on_board = (move for move in _candidates(position) if move.origin is not None)
    return any(broken_law(position, move) is None for move in on_board)
