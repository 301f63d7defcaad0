"""The laws of English and international draughts."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Black's men fill the lowest-numbered squares and White's the highest, twelve each (international: "
        "twenty), unless another position is set up before the first move. That one may have no more pieces, "
        "and no uncrowned man on its far row."
    )
    NOTATION = (
        "Write a move as the numbers of the squares that the piece visits (11-15, 24x15x6). "
        "Squares on the way may be left out if no doubt remains about what is captured."
    )
    OWN_PIECE = (
        "Black begins (international: White), and the players take turns to move one piece of their own."
    )
    MAN_MOVE = "A man steps one square diagonally forward, to an empty square."
    KING_MOVE = (
        "A king steps one square diagonally in any direction (international: any number), over and onto "
        "empty squares."
    )
    JUMP = (
        "A piece captures by jumping a neighbouring enemy to the empty square behind it, a man only forward. "
        "No piece is jumped twice. In the international game men also jump backward, kings jump from any "
        "distance to any distance, and the victims stay in the way until the turn ends."
    )
    COMPULSORY_CAPTURE = "A player who can capture must do so."
    COMPLETE_CAPTURE = "A piece that has jumped must go on jumping for as long as it can."
    MAJORITY_CAPTURE = (
        "In the international game a player must take as many pieces as possible, a king counting as one. "
        "In the English game any capture may be chosen."
    )
    CROWNING = (
        "A man that ends its move on the far row becomes a king. In the English game, reaching that row ends "
        "the move."
    )
    NO_MOVE = "A player who has no piece left, or cannot move, loses."
    REPETITION = "The game is drawn when a position arises for the third time with the same player to move."
    QUIET_MOVES = (
        "The game is drawn after forty moves each (international: twenty-five) in which nothing is captured "
        "and no man moves."
    )
    LONE_KING = (
        "In the international game a lone king draws against three pieces that include a king after sixteen "
        "moves each, and against one or two that include a king after five."
    )
    DRAW_CLAIM = (
        "Where the table has draws claimed, those three draws take effect only when the player to move "
        "claims one that is due."
    )
