"""The laws of janggi, beside those that it shares with xiangqi."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Another position may be set up before the players arrange their pieces. It needs a general each, no "
        "more than a full army, every piece on a point that it can reach, and no check on the side that is "
        "waiting."
    )
    FORMATION = (
        "Before play Han, and then Cho, puts a horse and an elephant, in either order, on each pair of files "
        "b and c, g and h. Cho then moves first."
    )
    NOTATION = "Write a move by its points, a1 to i10 from Cho's left (a4b4), or as pass."
    GENERAL_MOVE = "The general and the guards step one point along a line drawn in their palace."
    ELEPHANT_MOVE = "An elephant goes one point along a rank or file and then two diagonally outward."
    HORSE_MOVE = "A horse goes one point along a rank or file and then one diagonally outward."
    CHARIOT_MOVE = "A chariot moves any distance along a rank, a file or a palace diagonal."
    CANNON_MOVE = (
        "A cannon uses a chariot's lines but must jump exactly one piece, whether it captures or not. "
        "It may neither jump nor capture another cannon."
    )
    SOLDIER_MOVE = "A soldier steps one point forward, sideways, or forward along a palace diagonal."
    PASS = "A player may pass instead of moving, except in check or in bikjang."
    TWO_PASSES = "Two passes in a row end the game in a draw."
    BIKJANG = (
        "A move may leave the generals on one file with nothing between them. The opponent must then break "
        "that line or, if not in check, accept a draw."
    )
    CHECKMATE = "A player who is in check and has no legal move loses."
    REPETITION = (
        "When a position arises for the third time or later, play waits for the arbiter, who rules that the "
        "offender loses, that the game is drawn, or that play goes on. Where the table forbids repetition, "
        "no piece may be moved so as to bring that about."
    )
    POINTS = (
        "Where the table plays for points, a draw by bikjang, two passes or repetition goes to the side with "
        "more material: chariot 13, cannon 7, horse 5, elephant 3, guard 3, soldier 2, and 1.5 more for Han. "
        "Placements give the totals in tenths of a point."
    )
