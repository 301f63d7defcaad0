"""The laws of xiangqi, beside those that it shares with janggi."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Red begins, from the usual array, unless another position is set up before the first move. That one "
        "needs a general each, no more than a full army, every piece on a point that it can reach, and no "
        "check on the side that is waiting."
    )
    NOTATION = (
        "Write a move by its points, a1 to i10 from Red's left (h3e3), or in Chinese or WXF notation "
        "(炮二平五, C2=5), so that it fits only one legal move."
    )
    GENERAL_MOVE = "The general steps one point along a rank or file and stays in its palace."
    ADVISOR_MOVE = "An advisor steps one point diagonally and stays in its palace."
    ELEPHANT_MOVE = "An elephant goes exactly two points diagonally and never crosses the river."
    HORSE_MOVE = "A horse goes one point along a rank or file and then one diagonally outward."
    CHARIOT_MOVE = "A chariot moves any distance along a rank or file."
    CANNON_MOVE = (
        "A cannon moves like a chariot, but to capture it must jump exactly one piece, of either side."
    )
    SOLDIER_MOVE = "A soldier steps one point forward or, once across the river, sideways."
    FACING_GENERALS = "No move may leave the two generals on one file with nothing between them."
    CHECKMATE = "A player who is in check and has no legal move loses."
    STALEMATE = "A player who has no legal move loses even when not in check."
    REPETITION = (
        "When a position arises for the third time or later, play waits for the arbiter, who rules that one "
        "side loses for perpetual check or chase, that the game is drawn, or that play goes on. "
        "Where the table judges repetition automatically, it is a draw unless one side alone kept checking."
    )
    PERPETUAL_CHECK = (
        "Where the table judges repetition automatically, a side loses if it alone gave check on every move "
        "of the repeated cycle."
    )
    QUIET_MOVES = "Where the table sets a limit, that many moves each without a capture draw the game."
