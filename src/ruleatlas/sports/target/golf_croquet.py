"""Golf croquet."""

from random import Random
from typing import Annotated, Literal, get_args

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.target.best_of import BestOf, Games, MatchLaw, SidesMatch
from ruleatlas.sports.target.duel import DUEL_LAWS, leader

Ball = Literal["blue", "red", "black", "yellow"]
SEQUENCE: tuple[Ball, ...] = get_args(Ball)
COURSES = {7: (*range(1, 7), 1), 13: (*range(1, 13), 3), 19: (*range(1, 13), 3, 4, 1, 2, 11, 12, 3)}
EXTENSION = 8
Balls = Annotated[list[Ball], length(0, 4)]
Hoops = Annotated[int, between(0, 2)]
ExtraStrokes = Annotated[int, between(0, 20)]


class Law(Laws):
    GAME = (
        "The first side to score a majority of {options.points} hoops wins. The loser starts the next game."
    )
    SEQUENCE = (
        "The side that starts the match has blue and black, and the other red and yellow. Turns are of one stroke,"
        " in the order blue, red, black, yellow, whoever scores."
    )
    HOOP = (
        "All contest the same hoop, which scores for the owner of the first ball through, whoever struck it. Of"
        " balls that go through together, the one that started nearest scores. One stroke may score two hoops."
    )
    FAULT = "A fault ends the turn and scores nothing for the offender. The opponent has the balls left or replaced."
    WRONG_BALL = (
        "A stroke with a wrong ball is taken back and played again. If it was the partner ball, the opponent may"
        " instead let the stroke stand and have the two balls swapped. Overlapping play by the side that is not"
        " in turn costs it its next stroke."
    )
    OFFSIDE = (
        "After a hoop, the opponent may send a ball that is offside to either penalty area, or leave it."
    )
    RESTART = (
        "Hoops run out of order are cancelled. After that, an impasse or a tangled sequence, play restarts from a"
        " penalty area with a toss."
    )
    MISCONDUCT = (
        "Misconduct brings a warning, then the loss of a stroke, then of the match. Steps may be skipped."
    )
    EXTRA_STROKE = "An extra stroke is played with the ball just played, and cannot score for its side."
    TIME = "When time is called, eight more strokes are played. The leader then wins or, if level, the next to score."


class Options(Variant):
    points: Annotated[Literal[7, 13, 19], note("The most hoops in a game.")] = 13
    best_of: BestOf = 1
    team_size: Annotated[Literal[1, 2], note("In doubles, each player has one ball.")] = 1
    handicap: Annotated[bool, note("A side may receive extra strokes in each game.")] = False
    timed: Annotated[bool, note("Games have a time limit.")] = False


class Choice(Data):
    kind: Literal["fault", "partner_ball"]
    ball: Ball
    scorer: Seat | None = None
    """Who scores if the balls are left."""
    hoops: Hoops = 0


class Play(Data, omit_defaults=True):
    due: Annotated[list[Ball], length(1, 4)]
    """The balls that may be played next: several, where no stroke has fixed the sequence."""
    extra_used: Pair[ExtraStrokes]
    hoops: list[Seat] = []
    last: Ball | None = None
    choice: Choice | None = None
    just_scored: bool = False
    in_penalty_area: Balls = []
    forfeited: Annotated[list[Seat], length(0, 2)] = []
    strokes_left: Annotated[int, between(0, EXTENSION)] | None = None


class Lawn(Games, kw_only=True):
    play: Play
    extra_strokes: Pair[ExtraStrokes]
    misconduct: Pair[Annotated[int, between(0, 3)]]


class GolfCroquet(SidesMatch[Lawn]):
    about = About(
        scope="A match by games, hoops or strokes, with faults, wrong balls, offside, extra strokes and time limits.",
        basis="World Croquet Federation, Golf Croquet Rules, 6th edition, 2022",
        limitations=(
            "Faults, offside and whether a hoop was run are for the players or a referee.",
            "Extra strokes belong to a side, and are given in `setup`, not worked out from handicaps.",
            "A time limit ends the game in which it is called, not the match.",
            "The order of the hoops in games of 7 and 19 points has not been confirmed against the rulebook. It is"
            " shown, and affects no ruling.",
        ),
    )
    laws = (Law, MatchLaw, *DUEL_LAWS)
    victory = Law.GAME
    options: Options

    def configure(self) -> None:
        self.best_of = self.options.best_of
        self.target = self.options.points // 2 + 1

    def initial(self) -> Lawn:
        return Lawn(play=Play(["blue"], [0, 0]), extra_strokes=[0, 0], misconduct=[0, 0])

    def game_begun(self, match: Lawn, /) -> bool:
        return match.play != Play(["blue"], [0, 0])

    def new_game(self, match: Lawn, /) -> None:
        either: list[Ball] = [ball for ball in SEQUENCE if _owner(match, ball) == match.opener]
        match.play = Play(either if match.games else ["blue"], [0, 0])

    def next_opener(self, match: Lawn, /) -> int:
        return int(not match.games[-1].winner)

    def points(self, match: Lawn, /) -> list[int]:
        return [match.play.hoops.count(side) for side in self.seats]

    def is_final_score(self, won: int, lost: int, /) -> bool:
        return lost < won <= self.target and (won == self.target or self.options.timed)

    def handicapping(self, match: Lawn) -> None:
        """A handicap match is about to begin."""
        self.before_play(match)
        if not self.options.handicap:
            raise Law.EXTRA_STROKE.broken("this is level play")

    @event(when=handicapping, law=Law.EXTRA_STROKE)
    def setup(self, match: Lawn, side: Seat, extra_strokes: ExtraStrokes) -> None:
        """Give a side its extra strokes for each game."""
        match.extra_strokes[side] = extra_strokes

    def in_play(self, match: Lawn) -> None:
        """No choice is awaited."""
        self.live(match)
        if choice := match.play.choice:
            law = Law.FAULT if choice.kind == "fault" else Law.WRONG_BALL
            raise law.broken(f"{who(1 - _owner(match, choice.ball))} must first choose the remedy")

    @event(when=in_play, law=Law.HOOP, weight=2)
    def visit(self, match: Lawn, winner: Seat) -> None:
        """Record who scored the next hoop, without the strokes."""
        match.play.due, match.play.last, match.play.forfeited = list(SEQUENCE), None, []
        self._score(match, winner, 1)

    @event(when=in_play, law=Law.HOOP, weight=5)
    def shot(
        self,
        match: Lawn,
        ball: Ball,
        through: Balls | None = None,
        *,
        next_hoop: Ball | None = None,
        fault: bool = False,
        extra: bool = False,
    ) -> None:
        """Play a stroke: the balls sent `through` the hoop, nearest first, and any that also ran the `next_hoop`."""
        if next_hoop and not through:
            raise Law.HOOP.broken("the next hoop cannot score before this one")
        side = _owner(match, ball)
        if extra:
            self._use_extra_stroke(match, ball)
        else:
            _take_turn(match, ball)
        scorers = [_owner(match, each) for each in (*(through or [])[:1], next_hoop) if each]
        if (fault or extra) and side in scorers:
            scorers = scorers[: scorers.index(side)]
        if fault:
            match.play.choice = Choice("fault", ball, 1 - side, len(scorers))
            return
        games = len(match.games)
        for scorer in scorers:
            self._score(match, scorer, 1, stroke_over=False)
            if len(match.games) > games:
                return
        self._finish_if_decided(match)

    def shot_sample(self, match: Lawn, rng: Random) -> Json:
        through = [rng.choice(SEQUENCE)] if rng.random() < 0.3 else []
        return {"ball": rng.choice(match.play.due), "through": through, "fault": rng.random() < 0.05}

    def _use_extra_stroke(self, match: Lawn, ball: Ball) -> None:
        play, side = match.play, _owner(match, ball)
        if ball != play.last or play.extra_used[side] >= match.extra_strokes[side]:
            raise Law.EXTRA_STROKE.broken(f"{who(side)} has no extra stroke with {ball}")
        play.extra_used[side] += 1
        play.just_scored = False

    def _score(self, match: Lawn, side: int, hoops: int, stroke_over: bool = True) -> None:
        play = match.play
        play.hoops += [side] * min(hoops, self.target - play.hoops.count(side))
        play.just_scored = hoops > 0
        if stroke_over or play.hoops.count(side) == self.target:
            self._finish_if_decided(match)

    def _decided(self, match: Lawn) -> bool:
        points = self.points(match)
        return max(points) >= self.target or (match.play.strokes_left == 0 and leader(points) is not None)

    def _finish_if_decided(self, match: Lawn) -> None:
        if self._decided(match):
            self.finish_game(match, leader(self.points(match)), self.points(match))

    @event(when=in_play, law=Law.WRONG_BALL, weight=0.2)
    def foul(self, match: Lawn, kind: Literal["wrong_ball", "partner_ball", "overlap"], ball: Ball) -> None:
        """A side plays a wrong ball, or plays out of its turn. `ball` is the one that was struck."""
        play, side = match.play, _owner(match, ball)
        if kind == "overlap":
            if _sides_due(match) == {side}:
                raise Law.WRONG_BALL.broken(f"it is the turn of {who(side)}")
            _forfeit_stroke(match, side)
        elif kind == "partner_ball":
            if _after(ball, 2) not in play.due:
                raise Law.WRONG_BALL.broken(f"the partner of {ball} is not to be played")
            play.choice = Choice("partner_ball", _after(ball, 2))
        elif play.due == [ball]:
            raise Law.WRONG_BALL.broken(f"{ball} is the right ball")

    def choosing(self, match: Lawn) -> None:
        """A remedy is to be chosen."""
        self.live(match)
        if not match.play.choice:
            raise Law.FAULT.broken("there is nothing to choose")

    @event(when=choosing, law=Law.FAULT)
    def choose(self, match: Lawn, choice: Literal["leave", "replace", "swap"]) -> None:
        """After a fault, `leave` or `replace` the balls. After a partner ball, `swap` or `replace` them."""
        due = match.play.choice
        if due is None or choice not in self.choose_limits(match)["choice"]:
            raise Law.FAULT.broken(f"{choice} is not a remedy for this")
        match.play.choice = None
        if choice == "swap":
            _take_turn(match, due.ball)
        self._score(match, due.scorer or 0, due.hoops if choice == "leave" else 0)

    def choose_limits(self, match: Lawn) -> Limits:
        after_fault = match.play.choice and match.play.choice.kind == "fault"
        return {"choice": ["leave" if after_fault else "swap", "replace"]}

    def hoop_scored(self, match: Lawn) -> None:
        """A hoop has just been scored."""
        self.in_play(match)
        if not match.play.just_scored:
            raise Law.OFFSIDE.broken("no hoop has just been scored")

    @event(when=hoop_scored, law=Law.OFFSIDE, weight=0.2)
    def offside(
        self, match: Lawn, ball: Ball, choice: Literal["penalty_area", "waive"] = "penalty_area"
    ) -> None:
        """A ball is ruled offside, and the opponent chooses."""
        if choice == "penalty_area" and ball not in match.play.in_penalty_area:
            match.play.in_penalty_area.append(ball)

    @event(when=in_play, law=Law.RESTART, weight=0.05)
    def restart(self, match: Lawn, first: Seat, cancelled: Annotated[int, between(0, 18)] = 0) -> None:
        """Restart from a penalty area with the winner of a toss, cancelling the last so many hoops."""
        play = match.play
        if cancelled > len(play.hoops):
            raise Law.RESTART.broken(f"only {len(play.hoops)} hoops have been scored")
        del play.hoops[len(play.hoops) - cancelled :]
        play.due = [ball for ball in SEQUENCE if _owner(match, ball) == first]
        play.last, play.just_scored, play.in_penalty_area = None, False, list(SEQUENCE)
        _skip_forfeited(match)
        self._finish_if_decided(match)

    @event(when=in_play, law=Law.MISCONDUCT, weight=0.03)
    def penalty(
        self, match: Lawn, side: Seat, kind: Literal["warning", "stroke", "match"] | None = None
    ) -> None:
        """Sanction misconduct with the next step, or with a later one that is named."""
        step = match.misconduct[side] + 1 if kind is None else ("warning", "stroke", "match").index(kind) + 1
        if step <= match.misconduct[side]:
            raise Law.MISCONDUCT.broken(f"{who(side)} is already past that step")
        match.misconduct[side] = step
        if step == 2:
            _forfeit_stroke(match, side)
        elif step > 2:
            self.lose(match, side, "misconduct")

    def clock_running(self, match: Lawn) -> None:
        """The game is timed, and its last strokes are not over."""
        self.in_play(match)
        if not self.options.timed or match.play.strokes_left == 0:
            raise Law.TIME.broken("no clock is running")

    @event(when=clock_running, weight=0.1)
    def time_up(self, match: Lawn) -> None:
        """Time is called. Where strokes are not recorded, send this again once the eight have been played."""
        match.play.strokes_left = EXTENSION if match.play.strokes_left is None else 0
        self._finish_if_decided(match)

    def scoreboard(self, match: Lawn, /) -> Json:
        play = match.play
        sides = _sides_due(match)
        return {
            "to_play": sides.pop() if len(sides) == 1 else None,
            "balls_due": list(play.due),
            "blue_and_black": match.first,
            "hoop": None if self.is_over(match) else COURSES[self.options.points][len(play.hoops)],
            "hoops": list(play.hoops),
            "in_penalty_area": list(play.in_penalty_area),
            "extra_strokes": [match.extra_strokes[side] - play.extra_used[side] for side in self.seats],
            "strokes_left": play.strokes_left,
        }

    def verify(self, match: Lawn, /) -> None:
        super().verify(match)
        play = match.play
        if self._decided(match) and not play.choice and not self.match_over(match.games):
            raise Impossible("the game is decided, but has no result", "/play")
        if play.choice and max(self.points(match)) >= self.target:
            raise Impossible("a choice is open in a game that is won", "/play/choice")
        if play.strokes_left is not None and not self.options.timed:
            raise Impossible("time was called in a game that is not timed", "/play/strokes_left")


def _owner(match: Lawn, ball: Ball) -> int:
    return (match.first + SEQUENCE.index(ball)) % 2


def _after(ball: Ball, turns: int = 1) -> Ball:
    return SEQUENCE[(SEQUENCE.index(ball) + turns) % len(SEQUENCE)]


def _take_turn(match: Lawn, ball: Ball) -> None:
    play = match.play
    if ball not in play.due:
        raise Law.SEQUENCE.broken(f"{' or '.join(play.due)} is to be played, not {ball}")
    play.due, play.last, play.just_scored = [_after(ball)], ball, False
    play.in_penalty_area = [each for each in play.in_penalty_area if each != ball]
    if play.strokes_left:
        play.strokes_left -= 1
    _skip_forfeited(match)


def _forfeit_stroke(match: Lawn, side: int) -> None:
    if side not in match.play.forfeited:
        match.play.forfeited.append(side)
    _skip_forfeited(match)


def _skip_forfeited(match: Lawn) -> None:
    play = match.play
    while len(sides := _sides_due(match)) == 1 and (side := sides.pop()) in play.forfeited:
        play.forfeited.remove(side)
        play.due = [ball for ball in SEQUENCE if _after(ball, -1) in play.due]


def _sides_due(match: Lawn) -> set[int]:
    return {_owner(match, ball) for ball in match.play.due}
