"""The laws of Go."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "The board of {options.size} by {options.size} points starts empty. In a game without a handicap "
        "another position may be set up before the first move, if each of its groups has a liberty."
    )
    NOTATION = (
        "Name a point by its column, from a at the left and without i, and its row, from 1 at the bottom."
    )
    HANDICAP = "In a handicap game Black first places the handicap stones, anywhere, and White moves next."
    EMPTY_POINT = "Black begins. In turn each player puts a stone on an empty point, or passes."
    CAPTURE = (
        "Stones of one colour that touch along the lines are a group, and the empty points beside it are its "
        "liberties. A stone that fills the last liberty of an enemy group captures it."
    )
    SUICIDE = (
        "Once its captures are made, a stone's own group must have a liberty. Where the table allows "
        "suicide, a group of two or more may instead give itself up, and counts as captured."
    )
    KO = (
        "A lone stone that has just captured a lone stone may not be taken back at once, restoring the board."
    )
    SUPERKO = (
        "Under positional ko no stone may bring back an earlier board; under situational ko, none may do so "
        "with the same player to move. A pass is always allowed."
    )
    LONG_CYCLE = "Under simple ko an official may void a game in which a position has come round again."
    TWO_PASSES = "Two passes in succession stop play for the count."
    DEAD_STONES = (
        "Either player then proposes which groups are dead, naming all of their stones. The other accepts, "
        "makes another proposal, or has play resume with whoever was due. An official's list binds both."
    )
    SEKI = "Under territory scoring a proposal also names the empty points that are eyes in seki."
    COUNT = (
        "Dead stones are lifted, and an empty region belongs to a player if it touches that colour alone. "
        "Area scoring counts those points and the stones on the board, and gives White a point for each "
        "handicap stone. Territory scoring counts those points, less eyes in seki, and the enemy stones "
        "captured or dead. White adds komi of {rules.komi:g}. The higher total wins and equal totals draw. "
        "Placements give the totals in tenths of a point."
    )
