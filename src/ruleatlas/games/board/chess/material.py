"""When the pieces left on a chessboard cannot give mate."""

from ruleatlas.games.board.chess.pieces import ARMIES, BISHOPS, GRID, KNIGHTS, PAWNS, QUEENS, ROOKS


def is_dead(board: str) -> bool:
    if "P" in board or "p" in board:
        return False
    return cannot_mate(board, 0) and cannot_mate(board, 1)


def cannot_mate(board: str, seat: int) -> bool:
    """Whether no series of legal moves could let this side mate, judging by material alone."""
    if PAWNS[seat] in board or ROOKS[seat] in board or QUEENS[seat] in board:
        return False
    knights, bishops = board.count(KNIGHTS[seat]), board.count(BISHOPS[seat])

    if knights:
        # A lone knight needs an enemy piece to hem the king in, and a queen there could always take it.
        could_hem_in = ARMIES[1 - seat][:4]
        return knights + bishops == 1 and not any(piece in board for piece in could_hem_in)
    if bishops:
        colours = {(GRID.file(at) + GRID.rank(at)) % 2 for at, piece in enumerate(board) if piece in BISHOPS}
        return len(colours) == 1 and not any(piece in board for piece in PAWNS + KNIGHTS)
    return True
