"""The laws of chess."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Play starts from the usual array unless another is set up before the first move. That one needs a "
        "king each, no more pieces than promotion can explain, no pawn on an end rank, castling rights that "
        "fit the board, and no check on the side that is waiting."
    )
    NOTATION = (
        "Write a move by its squares (g1f3, e7e8q) or in algebraic notation (Nf3, e8=Q, O-O), so that it "
        "fits only one legal move."
    )
    OWN_PIECE = "White begins, and the players take turns to move one piece of their own."
    KING_MOVE = "The king steps to any neighbouring square."
    QUEEN_MOVE = "The queen moves any distance along a rank, a file or a diagonal."
    ROOK_MOVE = "A rook moves any distance along a rank or a file."
    BISHOP_MOVE = "A bishop moves any distance along a diagonal."
    KNIGHT_MOVE = "A knight jumps two squares along a rank or file and one to the side."
    PAWN_MOVE = (
        "A pawn advances one square, or two from its starting rank, to an empty square. "
        "It captures one square diagonally ahead, and goes that way only to capture."
    )
    CLEAR_PATH = "Only a knight may pass over another piece."
    CAPTURE = "A piece that lands on an enemy captures it. None may land on a piece of its own side."
    EN_PASSANT = (
        "A pawn that has just advanced two squares may be captured by a pawn as if it had advanced one, "
        "but only on the very next move."
    )
    PROMOTION = (
        "A pawn that reaches the last rank, and no other piece, must become a queen, rook, bishop or knight."
    )
    CASTLING_RIGHT = (
        "Castling puts the king on the g-file and the rook on the f-file, or the king on the c-file and the "
        "rook on the d-file. Neither of the two may have moved before."
    )
    CASTLING_PATH = "No other piece may stand on a square that the castling king or rook crosses or lands on."
    CASTLING_SAFETY = "The king may not castle out of check, across an attacked square or into check."
    KING_SAFETY = "No move may leave the mover's king attacked."
    CHECKMATE = (
        "A player who is in check and has no legal move loses, whatever else the last move brought about."
    )
    STALEMATE = "The game is drawn when the player to move is not in check and has no legal move."
    DEAD_POSITION = (
        "The game is drawn once nobody can mate: with bare kings, a single knight, or only bishops that all "
        "stand on one colour. The arbiter rules on other dead positions."
    )
    THREEFOLD_REPETITION = (
        "The player to move may claim a draw if the position has arisen three times, or will with the move "
        "that the claim names. Positions are the same if the pieces, the turn, the castling rights and any "
        "legal capture en passant are."
    )
    FIFTY_MOVES = (
        "The player to move may claim a draw once each side has made fifty moves with no capture or pawn "
        "move, counting the move that the claim names."
    )
    DRAW_CLAIM = "A claim of a draw needs a threefold repetition or fifty quiet moves each."
    FIVEFOLD_REPETITION = "A position that arises for the fifth time draws without a claim."
    SEVENTY_FIVE_MOVES = "Seventy-five moves each with no capture or pawn move draw without a claim."
    MATING_MATERIAL = (
        "A resignation, or a forfeit on time or for an illegal move, draws if the opponent could never mate."
    )
