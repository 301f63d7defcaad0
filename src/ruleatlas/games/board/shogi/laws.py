"""The laws of shogi."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Play starts from the usual array unless a handicap or another position is set up before the first "
        "move. In a handicap game White gives up pieces and begins. A position needs a king each, no more "
        "pieces than one set holds, and nothing that the other laws rule out."
    )
    NOTATION = (
        "Write a move in USI (7g7f, 8h2b+, P*5e), with the piece in front if you wish (P7g-7f), or in CSA "
        "notation (+7776FU)."
    )
    OWN_PIECE = "Black begins, and the players take turns to move or drop one piece of their own."
    MOVEMENT = (
        "The king steps in any direction; a gold in any but diagonally back; a silver diagonally or straight "
        "ahead; a pawn straight ahead. A knight jumps two ahead and one aside. A lance slides ahead, a rook "
        "along ranks and files, a bishop along diagonals. A promoted rook or bishop may also step like a "
        "king, and any other promoted piece moves as a gold."
    )
    CLEAR_PATH = "Only a knight may pass over another piece."
    CAPTURE = (
        "A piece that lands on an enemy takes it into the mover's hand, unpromoted. "
        "None may land on a piece of its own side."
    )
    PROMOTION = (
        "A piece other than a king or gold may be promoted, once, on a move that starts or ends in the three "
        "farthest ranks. It is never promoted as it is dropped."
    )
    IMMOBILE_PIECE = (
        "No unpromoted pawn or lance may stand on the last rank, nor a knight on the last two: "
        "it must be promoted on getting there, and may not be dropped there."
    )
    DROP = "Instead of moving, a player may put a piece from the hand on an empty square."
    TWO_PAWNS = "A pawn may not be dropped on a file where its owner has an unpromoted pawn (nifu)."
    PAWN_DROP_MATE = "A pawn may not be dropped to give mate (uchifuzume), though it may be pushed to."
    KING_SAFETY = "No move may leave the mover's king attacked."
    CHECKMATE = "A player with no legal move loses, in check or not."
    REPETITION = (
        "The game is drawn when the same board, hands and turn arise for the fourth time (sennichite)."
    )
    PERPETUAL_CHECK = (
        "If one side alone gave check on every move from the first of those four times to the last, it loses."
    )
    IMPASSE = (
        "When both kings are in the enemy's three ranks and neither is in check, the players may agree to "
        "count (jishogi). Rooks and bishops are worth 5 and other pieces but the king 1, on the board or in "
        "hand; pieces given as a handicap count for White. A side alone in having fewer than 24 loses; "
        "otherwise the game is drawn."
    )
    DECLARATION = (
        "Where the table allows it, the player to move may declare. The king must be out of check in the "
        "enemy's three ranks with ten more pieces, and only those and the hand are counted. Under the "
        "24-point rule 31 wins and 24 draws; under the 27-point rule Black wins with 28 and White with 27. "
        "A declaration that falls short in any way loses."
    )
