"""The laws of cricket, and the formats in which it is played."""

from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import Laws, Variant, between, note

PLAYERS = 11
FOLLOW_ON_LEADS = {1: 75, 2: 100, 3: 150, 4: 150, 5: 200}
"""By the days of the match."""

Days = Annotated[int, between(1, 5)]


class Law(Laws):
    LINEUP = "A side has at most 11 players. Substitute fielders neither bat nor bowl, and need not be named."
    TOSS = "The side that wins the toss bats or fields. With no toss recorded, seat 0 bats first."
    INNINGS = (
        "Each side has one innings, or two in a multi-day match. An innings ends with its last ball, its tenth"
        " wicket or its target, or when no batter is left. Only a multi-day innings can be declared or forfeited."
    )
    OVERS = (
        "An over is six legal balls, or five in the hundred-ball format. An over that the umpire miscounts stands"
        " as it was bowled."
    )
    BOWLER_LIMIT = (
        "Where overs are limited, a bowler has at most a fifth of them, rounded up. Part of an over counts as a"
        " whole one."
    )
    CONSECUTIVE_OVERS = (
        "Nobody bowls in two overs running, or three sets running in the hundred-ball format. The over of a"
        " bowler who is hurt or barred is finished by another."
    )
    BATTERS = (
        "Two batters are in until one is out or retires. They change ends on an odd number of runs and after each"
        " over (every ten balls in the hundred-ball format), and after a catch the newcomer takes the striker's"
        " end. Names that are given override the ends worked out in this way."
    )
    EXTRAS = (
        "A wide or a no-ball adds at least one run, is charged to the bowler and is bowled again. Byes and leg"
        " byes are credited to no batter and charged to no bowler. A no-ball can also bring runs off the bat or"
        " byes; every run from a wide is a wide."
    )
    PENALTY_RUNS = (
        "A penalty is five runs, unless a competition sets another. Those of the fielding side join its latest"
        " innings, or else its first."
    )
    DISMISSALS = (
        "Off a no-ball a batter can only be run out, obstruct the field or hit the ball twice. Off a wide a batter"
        " can only be stumped, hit wicket, be run out or obstruct the field. The bowler is credited with bowled,"
        " caught, lbw, stumped and hit wicket, which befall the striker alone and allow no runs to be run."
    )
    FREE_HIT = (
        "With `free_hit`, in a match of limited overs, the delivery after a no-ball dismisses only as a no-ball"
        " can. If it is a wide or a no-ball, the next is a free hit too."
    )
    RETIREMENT = (
        "A batter who is timed out or retires out is a wicket, though no ball is bowled. One who retires hurt or"
        " not out is no wicket, and may return, or be recorded later as retired out."
    )
    SUBSTITUTIONS = (
        "A concussion replacement, or another whom the referee authorises, may bat and bowl. So may one impact"
        " player a side, under `impact_player`. An innings still has ten wickets."
    )
    REVISION = (
        "After an interruption the officials may cut the overs and set the chasing side a new target. One run"
        " short of that target is a tie."
    )
    FOLLOW_ON = (
        "The side that batted first may make the other bat again at once, with a lead of 200 in a match of five"
        " days, 150 in three or four, 100 in two or 75 in one."
    )
    RESULT = (
        "The side batting last wins by its wickets in hand on reaching the target. A winning boundary counts in"
        " full, and no wicket falls after the winning run. Otherwise the other side wins by runs, or by an innings"
        " if it batted only once. Equal totals are a tie, which under `fewer_wickets` goes to the side that lost"
        " fewer."
    )
    DRAW = "A multi-day match that is unfinished when time is called is drawn."
    SUPER_OVER = (
        "In a super over each side has one over and two wickets, and the side that batted second bats first."
        " These runs stay out of the totals. A level super over is repeated, without the batters dismissed in one"
        " or the bowler of the last; under `super_over_boundaries` the side with more boundaries in all wins"
        " instead. If time is called first, the tie stands."
    )
    ABANDONMENT = (
        "An abandoned match has no result unless it is resumed or the officials declare one. Where overs are"
        " limited, a result needs {rules.minimum_overs} overs for each side, unless an innings ends sooner."
    )


class Options(Variant):
    format: Annotated[
        Literal["t20", "odi", "hundred", "multi_day"],
        note("Twenty overs, fifty overs, twenty sets of five balls, or two innings a side with no limit."),
    ] = "t20"
    overs: Annotated[
        Annotated[int, between(5, 60)] | None, note("The overs of an innings, if not those of the format.")
    ] = None
    minimum_overs: Annotated[
        Annotated[int, between(1, 60)] | None,
        note("The overs that each side needs for a result, if not 5, or 20 in the one-day format."),
    ] = None
    days: Annotated[Days, note("The length of a multi-day match, which sets the lead for a follow-on.")] = 5
    tie_break: Annotated[
        Literal["none", "super_over", "super_over_boundaries", "fewer_wickets"],
        note(
            "What follows a tie: nothing, super overs until one is won, one and then a count of boundaries, or a"
            " win for the side that lost fewer wickets."
        ),
    ] = "none"
    free_hit: Annotated[bool, note("A no-ball brings a free hit, where overs are limited.")] = True
    impact_player: Annotated[bool, note("Each side may make one full replacement at will.")] = False

    def __post_init__(self) -> None:
        if self.format == "multi_day" and (self.overs or self.minimum_overs or self.tie_break != "none"):
            raise ValueError("a multi-day match has no limit of overs and no super over")


class Format(NamedTuple):
    overs: int | None
    minimum_overs: int = 5
    innings: int = 2
    over_balls: int = 6
    overs_an_end: int = 1
    """How many overs are bowled from one end, and so how many running a bowler may have."""


FORMATS = {
    "t20": Format(20),
    "odi": Format(50, minimum_overs=20),
    "hundred": Format(20, over_balls=5, overs_an_end=2),
    "multi_day": Format(None, innings=4),
}
