"""The laws that baseball and softball share."""

from ruleatlas.core import Laws


class DiamondLaw(Laws):
    INNINGS = (
        "A game has {options.innings} innings, in each of which both sides bat until three are out. The visitors,"
        " in seat 0, bat first unless a toss says otherwise."
    )
    BATTING_ORDER = (
        "The nine bat in turn, and the order runs on from one inning to the next. A batter whose turn is cut short"
        " by a runner's third out leads off the next. A turn taken out of order stands, and the order goes on from"
        " it, unless the defence appeals: then the play is undone and the proper batter is out."
    )
    COUNT = (
        "Four balls are a walk and three strikes an out. A foul is a strike, but never the third unless it is"
        " bunted. The batter may run on an uncaught third strike if first base is open or two are out."
    )
    AWARDS = (
        "A walk, a hit batter or catcher's interference gives the batter first base, and moves only the runners"
        " who are forced. A home run scores the batter and every runner who is not put out."
    )
    RUNNERS = "Runners go forwards. No two end a play on one base, and none passes another who is not out."
    THIRD_OUT = (
        "No run scores on a play whose third out is a force, or the batter before reaching first. If it is a"
        " runner on appeal, nobody behind that runner scores. Otherwise the runs that crossed before it count."
    )
    APPEALS = (
        "Until the next pitch or play, the defence may appeal that a runner missed a base or left too soon. That"
        " adds an out, even a fourth, and cancels runs as a third out does."
    )
    RESULT = (
        "The side with more runs after the last inning wins, and a level game goes on an inning at a time. The"
        " last half is not played if the side due to bat leads, and ends when that side goes ahead. Only the runs"
        " that it needs then count, unless they come from a home run out of the park."
    )
    EXTRA_RUNNER = (
        "Under `extra_runner`, each half of an extra inning starts with the batter or batters who precede the"
        " leadoff batter on base. They use no turn at bat."
    )
    RUN_AHEAD = "A large enough lead ends the game early."
    DESIGNATED = "A designated batter takes the turn of a player who only fields."
    PITCHERS = "A pitcher can be changed."
    VISITS = "Visits to the pitcher are limited."
    CARDS = "A player who is ejected must be replaced before play goes on."
    ABANDONMENT = (
        "A game that is called has no result unless it is resumed or declared official. That takes 5 innings, or"
        " 4½ if the side batting last has gone ahead or drawn level in the fifth."
    )
