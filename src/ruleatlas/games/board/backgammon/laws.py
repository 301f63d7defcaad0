"""The laws of backgammon."""

from ruleatlas.core import Laws


class Law(Laws):
    START_POSITION = (
        "Counting points from their own home, each player starts with two checkers on 24, five on 13, three "
        "on 8 and five on 6, unless another position, or the score of a match, is set up before the first roll."
    )
    NOTATION = (
        "Write a play as its moves, in the mover's numbering: 24/18 13/11, bar/22, 6/off, 13/7(2). One move "
        "may use several dice; a point on its way must be named if a checker is to be hit there."
    )
    ROLL = (
        "Each player rolls one die, again if they tie, and the higher plays both. After that the players "
        "take turns to roll two dice and play them. A roll that cannot be played passes the turn."
    )
    DICE = "Each die moves one of the player's checkers that many points homeward. A double is played four times."
    CLOSED_POINT = (
        "No checker may land, even on its way, on a point with two or more enemies. A lone enemy is hit, and "
        "goes to the bar."
    )
    BAR = "A player with a checker on the bar must enter it, counting from 25, before moving any other."
    BEARING_OFF = (
        "Checkers are borne off only while all of a player's are on points 1 to 6. A die larger than needed "
        "may bear off only from the highest point that is occupied."
    )
    WHOLE_ROLL = "A player must play as many of the dice as any play could."
    LARGER_DIE = "If either die can be played, but not both, the larger must be."
    DOUBLE = (
        "Before rolling, except at the opening, a player may double if the cube is in the middle or is theirs. "
        "The opponent takes, and owns the cube at twice the value, or drops, and loses the old value."
    )
    CUBE_LIMIT = "The cube never goes above {options.cube_limit}."
    BEAVER = (
        "Where the table allows it, a player who is doubled may take and at once redouble, keeping the cube."
    )
    CRAWFORD = (
        "In a match, the game after a player first comes within one point of winning has no cube. A single "
        "game may be set up as such a game."
    )
    BORNE_OFF = (
        "The first to bear off all fifteen checkers wins the value of the cube: twice that, a gammon, if the "
        "loser has borne off none, and three times, a backgammon, if the loser also has a checker on the bar "
        "or in the winner's home."
    )
    JACOBY = "Under the Jacoby rule a gammon or a backgammon counts as a single game until a double is taken."
    OFFERED_RESIGNATION = (
        "A player may offer to resign a game for one, two or three times the cube. If the opponent declines, "
        "play goes on from where it stood."
    )
    RESIGNATION = (
        "A player may resign outright at any time. In a match that gives the opponent the points still "
        "needed; in a single game, the most that the position could still cost."
    )
    MATCH = "A match is won by the first player to reach its length in points."
