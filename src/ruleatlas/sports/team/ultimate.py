"""Ultimate."""

from copy import deepcopy
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Result,
    Seat,
    Variant,
    between,
    event,
    head_to_head,
    length,
    note,
    quoted,
    who,
    win,
)
from ruleatlas.sports.endings import Contest, Ending, EndingLaw, TwoSided
from ruleatlas.sports.roster import Members, Roster, RosterLaw, Squad

SQUAD = Squad(players=7, listed=28, fewest=5)

Goals = Annotated[int, between(0, 40)]
Cap = Literal["half", "soft", "hard"]
Gender = Literal["female", "male"]


class Law(Laws):
    LINEUP = "A side plays each point with 5 to 7 of its list of up to 28."
    SCORING = (
        "A goal counts 1. It is a hold if the side that received the pull scores it, and otherwise a break. A"
        " review may annul the latest goal."
    )
    RESULT = "The first side to {options.target} goals wins, by any margin."
    PULLS = "One side pulls to start. After each goal the sides change ends, and the scorers pull."
    HALF_TIME = (
        "Half-time comes once, when a side first has half the target, rounded up. The side that received the"
        " opening pull then pulls, whoever scored last, and the starting ends are reversed."
    )
    SUBSTITUTIONS = (
        "Any number of players may change between points. During a point only an injured player is replaced, and"
        " misses the rest of it; the opponents may then change one player too."
    )
    TIMEOUTS = (
        "A side has {options.timeouts_per_half} time-outs of 75 seconds in each half. During a point only the side"
        " with the disc may call one."
    )
    CAPS = (
        "Under `caps`, the point in progress is finished when a horn sounds. A soft cap then makes the target one"
        " more than the higher score, but no higher than it was, and a half cap does the same for half-time. A"
        " hard cap ends the game, after one more point if the score is level."
    )
    RATIO = (
        "Under `mixed_ratio`, four of a line are of one gender. The choice for the first point is reversed for the"
        " next two, restored for the two after those, and so on through half-time."
    )


class Options(Variant):
    target: Annotated[Literal[11, 13, 15, 17], note("The goals that win the game.")] = 15
    caps: Annotated[bool, note("Time caps can shorten the first half and the game.")] = False
    mixed_ratio: Annotated[
        Literal["none", "abba"],
        note("Whether the gender with four players on the line alternates every two points."),
    ] = "none"
    timeouts_per_half: Annotated[Literal[1, 2], note("Each side's time-outs in a half.")] = 2


class Goal(Data, omit_defaults=True):
    side: Seat
    pulled_by: Seat | None = None
    member: Label | None = None
    assist: Label | None = None


class Course(Data):
    """How far the game has to go. A goal can change all of it."""

    target: Goals
    half_at: Goals
    first_half: Goals | None = None
    """How many goals the first half had, once it is over."""
    puller: Seat | None = None
    horns: list[Cap] = []
    """The caps that take effect after this point."""
    timeouts: Pair[Annotated[int, between(0, 2)]] = field(default_factory=lambda: [0, 0])


class Point(Data, omit_defaults=True):
    under_way: bool = False
    holder: Seat | None = None
    lines_named: Pair[bool] = field(default_factory=lambda: [False, False])
    """Whether each side's players for this very point are known."""
    injured: Pair[list[Label]] = field(default_factory=lambda: [[], []])
    changes: Pair[Goals] = field(default_factory=lambda: [0, 0])
    """What each side may still change in answer to the other's injuries."""


class Game(Contest, kw_only=True):
    course: Course
    before_goal: Course | None = None
    point: Point = field(default_factory=Point)
    goals: Annotated[list[Goal], length(0, 40)] = []
    first_puller: Seat | None = None
    first_majority: Gender | None = None
    caps: list[Cap] = []
    turnovers_given: bool = False
    rosters: Pair[Roster] = field(default_factory=lambda: [Roster(), Roster()])


def tally(goals: list[Goal]) -> list[int]:
    second = sum(goal.side for goal in goals)
    return [len(goals) - second, second]


class Ultimate(TwoSided[Game]):
    about = About(
        scope="A game point by point: pulls, holds and breaks, half-time, lines, time-outs and time caps.",
        basis="WFDF Rules of Ultimate 2025-2028 and their Appendix",
        limitations=(
            "Calls, stall counts, spirit scores and the timing of the horns are the players' and officials' affair.",
            "A point is known to be under way only from its pull, a turnover or an injury. Who may call a time-out"
            " during one is checked only on a sheet that lists turnovers.",
        ),
    )
    laws = (Law, RosterLaw.ELIGIBILITY, EndingLaw)
    options: Options

    def initial(self) -> Game:
        return Game(course=Course(self.options.target, (self.options.target + 1) // 2))

    def check_playing(self, game: Game, side: int, member: str | None) -> None:
        game.rosters[side].check_available(member)
        if member in game.point.injured[side]:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} is off injured for the rest of the point")

    # Points

    def between_points(self, game: Game) -> None:
        """No point is under way."""
        self.live(game)
        if game.point.under_way:
            raise Law.PULLS.broken("a point is under way")

    def not_started(self, game: Game) -> None:
        """The game has not begun."""
        self.between_points(game)
        if game.goals:
            raise Law.PULLS.broken("the game has begun")

    @event(when=not_started, law=Law.PULLS)
    def toss(self, game: Game, side: Seat, choice: Literal["pull", "receive"] = "pull") -> None:
        """The side pulls first, or receives."""
        game.first_puller = game.course.puller = side if choice == "pull" else 1 - side

    @event(when=between_points, law=Law.PULLS)
    def restart(self, game: Game, side: Seat) -> None:
        """The side pulls, and the point begins."""
        if game.course.puller not in (None, side):
            raise Law.PULLS.broken(f"it is for {who(1 - side)} to pull")
        if not game.goals:
            game.first_puller = side
        game.course.puller, game.before_goal = side, None
        game.point.under_way, game.point.holder = True, 1 - side

    def restart_limits(self, game: Game) -> Limits:
        return {} if game.course.puller is None else {"side": [game.course.puller]}

    @event(when=TwoSided.live, law=Law.SCORING, weight=0.5)
    def turnover(self, game: Game, side: Seat) -> None:
        """The side loses the disc."""
        game.point.under_way, game.point.holder, game.turnovers_given = True, 1 - side, True

    @event(when=TwoSided.live, law=Law.SCORING, weight=4)
    def score(self, game: Game, side: Seat, member: Label | None = None, assist: Label | None = None) -> None:
        """The side scores a goal, caught by the `member` and thrown by the `assist`."""
        if member is not None and member == assist:
            raise Law.SCORING.broken(f"{quoted(member)} cannot both throw and catch a goal")
        for player in (member, assist):
            self.check_playing(game, side, player)
            if game.point.lines_named[side]:
                game.rosters[side].check_on(player)

        game.before_goal, course = game.course, deepcopy(game.course)
        game.goals.append(Goal(side, course.puller, member, assist))
        game.course, game.point, course.puller = course, Point(), side
        score = tally(game.goals)
        self.apply_caps(course, score)
        if course.first_half is None and course.half_at <= max(score) < course.target:
            course.first_half, course.timeouts = len(game.goals), [0, 0]
            course.puller = None if game.first_puller is None else 1 - game.first_puller

    def apply_caps(self, course: Course, score: list[int]) -> None:
        highest = max(score)
        if "half" in course.horns:
            course.half_at = min(course.half_at, highest + 1)
        if "soft" in course.horns:
            course.target = min(course.target, highest + 1)
        if "hard" in course.horns:
            course.target = min(course.target, highest + (score[0] == score[1]))
        course.horns = []

    def reviewable(self, game: Game) -> None:
        """Nothing has been played since the latest goal."""
        self.between_points(game)
        if game.before_goal is None:
            raise Law.SCORING.broken("no goal is open to review")

    @event(when=reviewable, weight=0.05)
    def annul(self, game: Game) -> None:
        """The latest goal is cancelled, and its point goes on."""
        assert game.before_goal
        horns = game.before_goal.horns + game.course.horns
        game.course, game.before_goal, game.point = game.before_goal, None, Point(under_way=True)
        game.course.horns = horns
        game.goals.pop()

    @event(when=TwoSided.live, law=Law.CAPS, weight=0.1)
    def cap(self, game: Game, kind: Cap) -> None:
        """A horn sounds. It takes effect after the next goal."""
        if kind not in self.open_caps(game):
            raise Law.CAPS.broken(f"no {kind} cap can sound now")
        game.caps.append(kind)
        game.course.horns = [*game.course.horns, kind]

    def open_caps(self, game: Game) -> list[str]:
        caps = ["soft", "hard"] if game.course.first_half else ["half", "soft", "hard"]
        return [kind for kind in caps if self.options.caps and kind not in game.caps]

    def cap_limits(self, game: Game) -> Limits:
        return {"kind": self.open_caps(game)}

    @event(when=TwoSided.live, law=Law.TIMEOUTS, weight=0.3)
    def timeout(self, game: Game, side: Seat) -> None:
        """The side takes a time-out."""
        if not self.timeouts_left(game)[side]:
            raise Law.TIMEOUTS.broken(f"{who(side)} has no time-out left in this half")
        if game.turnovers_given and game.point.holder not in (None, side):
            raise Law.TIMEOUTS.broken(f"{who(1 - side)} has the disc")
        game.course.timeouts[side] += 1

    def timeouts_left(self, game: Game) -> list[int]:
        return [self.options.timeouts_per_half - taken for taken in game.course.timeouts]

    def timeout_limits(self, game: Game) -> Limits:
        return {"side": [side for side in self.seats if self.timeouts_left(game)[side]]}

    # Lines

    @event(when=between_points, law=Law.LINEUP, weight=0)
    def lineup(
        self,
        game: Game,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        majority: Gender | None = None,
    ) -> None:
        """Name the line for the next point. In a mixed game, `majority` is the gender that has four of it."""
        roster = game.rosters[side]
        SQUAD.check(members)
        if game.goals:
            for member in members + (bench or []):
                roster.check_listed(member)
        roster.name(members, bench)
        game.point.lines_named[side] = True
        if len(roster.on + roster.bench) > SQUAD.listed:
            raise Law.LINEUP.broken(f"a side lists at most {SQUAD.listed} players")

        if majority is not None and game.first_majority is None:
            game.first_majority = self.majority(game, majority)
        elif majority not in (None, due := self.majority(game, game.first_majority)):
            raise Law.RATIO.broken(f"point {len(game.goals) + 1} is played with four {due} players")

    def lineup_values(self) -> Limits:
        return {"majority": []} if self.options.mixed_ratio == "none" else {}

    def majority(self, game: Game, first: Gender | None) -> Gender | None:
        """The gender with four players in this point, given that of the first point; and the other way round."""
        if first is None or (len(game.goals) + 1) // 2 % 2 == 0:
            return first
        return "male" if first == "female" else "female"

    @event(when=TwoSided.live, law=Law.SUBSTITUTIONS, weight=0.2)
    def substitute(
        self,
        game: Game,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Literal["injury"] | None = None,
    ) -> None:
        """One player replaces another: for an injury during a point, in answer to one, or between points."""
        point, roster = game.point, game.rosters[side]
        for member in (member_out, member_in):
            self.check_playing(game, side, member)
        if reason == "injury":
            point.under_way = True
            point.injured[side] += [member_out] if member_out else []
            point.changes[1 - side] += 1
        elif point.under_way:
            if not point.changes[side]:
                raise Law.SUBSTITUTIONS.broken(
                    "during a point, a change needs an injury to one side or the other"
                )
            point.changes[side] -= 1
        if member_out in roster.on and member_in is not None and member_in not in roster.on:
            roster.substitute(member_out, member_in)
        else:
            point.lines_named[side] = False

    @event(when=TwoSided.live, law=RosterLaw.ELIGIBILITY, rare=True)
    def withdraw(self, game: Game, side: Seat, member: Label) -> None:
        """A player takes no further part. A side that is left with fewer than 5 cannot go on."""
        roster = game.rosters[side]
        roster.check_available(member)
        roster.withdraw(member)
        roster.missing, game.point.lines_named[side] = 0, False
        if roster.complete and len(roster.on + roster.bench) < SQUAD.fewest:
            game.ending = Ending("abandoned", reason="too_few_players")

    # The result

    def played_score(self, game: Game, /) -> list[int]:
        return tally(game.goals)

    def played_result(self, game: Game, /) -> Result | None:
        score = tally(game.goals)
        if max(score) < game.course.target:
            return None
        winner = score.index(max(score))
        law, reason = (Law.RESULT, "target") if max(score) == self.options.target else (Law.CAPS, "cap")
        return win(winner, law, reason, placings=head_to_head(winner, score))

    def summary(self, game: Game, /) -> Json:
        course, goals = game.course, game.goals
        halves = (
            [goals] if course.first_half is None else [goals[: course.first_half], goals[course.first_half :]]
        )
        return super().summary(game) | {
            "scoreline": "-".join(map(str, tally(goals))),
            "periods": [tally(half) for half in halves],
            "period": len(halves),
            "target": course.target,
            "half_at": course.half_at,
            "restart": None if self.is_over(game) or game.point.under_way else course.puller,
            "ends_reversed": (len(halves) + len(halves[-1])) % 2 == 0,
            "majority": self.majority(game, game.first_majority),
            "timeouts_left": self.timeouts_left(game),
            "caps": game.caps,
            "breaks": tally([goal for goal in goals if goal.pulled_by == goal.side]),
            "goals": [self.goal_line(goal) for goal in goals],
        }

    def goal_line(self, goal: Goal) -> Json:
        kind = None if goal.pulled_by is None else "break" if goal.pulled_by == goal.side else "hold"
        return {"side": goal.side, "member": goal.member, "assist": goal.assist, "kind": kind}

    def verify(self, game: Game, /) -> None:
        super().verify(game)
        for roster in game.rosters:
            roster.verify(SQUAD)
        if game.before_goal and not game.goals:
            raise Impossible("there is no goal to review", "/before_goal")
        self.verify_course(game, game.course, game.goals)
        if game.before_goal:
            self.verify_course(game, game.before_goal, game.goals[:-1])

    def verify_course(self, game: Game, course: Course, goals: list[Goal]) -> None:
        highest, full = max(tally(goals)), self.options.target
        if (
            course.target > full
            or (course.target < full and not game.caps)
            or (game.caps and not self.options.caps)
        ):
            raise Impossible("the target does not follow from the options and the caps", "/course")
        if max(tally(goals[:-1])) >= course.target and (not game.caps or highest > course.target):
            raise Impossible("play went on after the game was won", "/goals")
        if min(tally(goals)) >= course.target or max(course.timeouts) > self.options.timeouts_per_half:
            raise Impossible("both sides have won, or one has had too many time-outs", "/course")
        if (course.first_half or 0) > len(goals) or (
            not course.first_half and course.half_at <= highest < course.target
        ):
            raise Impossible("half-time does not follow from the score", "/course")
