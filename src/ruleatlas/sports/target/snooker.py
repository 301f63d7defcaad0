"""Snooker."""

from random import Random
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Count,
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
from ruleatlas.sports.target.best_of import BestOfSport, Games, MatchLaw
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn, leader

Colour = Literal["yellow", "green", "brown", "blue", "pink", "black"]
Ball = Literal["red", Colour]
BALLS: tuple[Ball, ...] = get_args(Ball)
VALUE = {ball: value for value, ball in enumerate(BALLS, 1)}
YELLOW, BLACK = 2, 7
LEAST_PENALTY = 4
Reds = Annotated[int, between(0, 15)]
Penalty = Annotated[int, between(LEAST_PENALTY, BLACK)]
Potted = Annotated[list[Ball], length(0, 38)]


class Law(Laws):
    FRAME = (
        "With only the black left, the first pot or foul ends the frame, and the higher score wins. If that leaves"
        " the scores level, the black is respotted, a toss decides who plays, and the next pot or foul wins."
    )
    BALL_ON = (
        "Reds score 1, and yellow, green, brown, blue, pink and black 2 to 7. A stroke that pots any reds earns one"
        " colour, which is respotted. After the last red and its colour, the colours are taken in rising order and"
        " stay down. A stroke that scores nothing ends the visit."
    )
    FOUL = (
        "A foul stroke scores nothing, and gives the opponent 4 or the value of the ball on or of any ball"
        " involved, whichever is most. Reds that went down stay down. The opponent plays, or has the offender play."
    )
    MISS = (
        "After a miss the opponent may also have the balls put back; the penalty stands. A third miss from that"
        " position with a full ball to hit loses the frame, if the player was warned after the second."
    )
    FREE_BALL = (
        "A player snookered by a foul may nominate another ball, which counts as the ball on and is respotted."
        " Potted with reds, each scores; potted with the colour on, that colour scores once."
    )


class Options(Variant):
    frames: Annotated[int, between(1, 99), note("Best of so many frames. An even number can be drawn.")] = 1
    reds: Annotated[Literal[6, 10, 15], note("The reds at the start of a frame.")] = 15


class Balls(Data):
    reds: Reds
    on_colour: bool = False
    lowest_colour: Annotated[int, between(YELLOW, BLACK + 1)] = YELLOW
    free_ball: bool = False


class Frame(Data):
    balls: Balls
    turn: Seat | None
    """Nobody's, until the toss for a respotted black."""
    points: Pair[Count]
    begun: bool = False
    current_break: Count = 0
    after_foul: bool = False
    before_miss: Balls | None = None
    misses: Annotated[int, between(0, 2)] = 0
    warned: bool = False
    respotted: bool = False


class Table(Games, kw_only=True):
    frame: Frame
    breaks: Pair[list[Count]]


class Snooker(BestOfSport[Table]):
    about = About(
        scope="A match by frames, visits or strokes, with fouls, misses, free balls, breaks and the respotted black.",
        basis="WPBSA Official Rules of the Games of Snooker and English Billiards, 2022",
        limitations=(
            "Contacts, misses, snookers and stalemates are for the referee.",
            "A visit is given by its balls, since a break's total does not say what is left on the table.",
            "Six reds changes only the number of reds, and not the other rules of that game.",
        ),
    )
    laws = (Law, MatchLaw, *DUEL_LAWS)
    victory = Law.FRAME
    options: Options

    def configure(self) -> None:
        self.best_of = self.options.frames

    def initial(self) -> Table:
        return Table(frame=Frame(Balls(self.options.reds), 0, [0, 0]), breaks=[[], []])

    def game_begun(self, match: Table, /) -> bool:
        return match.frame.begun

    def new_game(self, match: Table, /) -> None:
        match.frame = Frame(Balls(self.options.reds), match.opener, [0, 0])

    def points(self, match: Table, /) -> list[int]:
        return list(match.frame.points)

    def finish_game(self, match: Table, winner: int | None, score: list[int] | None) -> None:
        _end_break(match)
        super().finish_game(match, winner, score)

    def toss_open(self, match: Table, /) -> None:
        """Play has not begun, or the black has been respotted."""
        self.live(match)
        if match.frame.turn is not None:
            self.before_play(match)

    def start_with(self, match: Table, first: int, /) -> None:
        if match.frame.turn is None:
            match.frame.turn = first
        else:
            super().start_with(match, first)

    # Strokes

    @event(when=BestOfSport.live, law=Law.BALL_ON, weight=10)
    def shot(
        self, match: Table, player: Seat, potted: Potted | None = None, nominated: Colour | None = None
    ) -> None:
        """Play a stroke. `nominated` is the colour after a red, or a free ball. Potting a ball not on is a foul."""
        _come_to_table(match.frame, player)
        balls, potted = match.frame.balls, potted or []
        _check_on_table(balls, potted)
        _check_nomination(balls, nominated)
        if balls.on_colour and nominated is None:
            nominated = _only_colour(potted)
        if set(potted) <= {_ball_on(balls), nominated}:
            self._score(match, player, potted, nominated)
        else:
            wrong = [ball for ball in potted if ball != nominated]
            self.foul(match, player, involved=wrong, nominated=nominated, reds_lost=potted.count("red"))

    def shot_limits(self, match: Table) -> Limits:
        return {"player": self.seats if match.frame.turn is None else [match.frame.turn]}

    def shot_sample(self, match: Table, rng: Random) -> Json:
        ball = _ball_on(match.frame.balls) or rng.choice(BALLS[1:])
        return {"player": match.frame.turn or 0, "potted": [ball] if rng.random() < 0.8 else []}

    def _score(self, match: Table, player: int, potted: list[Ball], nominated: Colour | None) -> None:
        frame, balls = match.frame, match.frame.balls
        ball_on = _ball_on(balls) or nominated
        frame.after_foul, frame.before_miss, balls.free_ball = False, None, False
        frame.misses, frame.warned = 0, False
        if not potted or ball_on is None:
            _end_visit(match, player)
            return

        points = len(potted) if ball_on == "red" else VALUE[ball_on]
        frame.points[player] += points
        frame.current_break += points
        if ball_on == "red":
            balls.reds -= potted.count("red")
        elif ball_on in potted and not balls.on_colour:
            balls.lowest_colour += 1
        balls.on_colour = ball_on == "red"
        if balls.lowest_colour > BLACK:
            self._settle_on_black(match)

    def _settle_on_black(self, match: Table) -> None:
        frame = match.frame
        winner = leader(frame.points)
        if winner is None:
            _end_break(match)
            match.frame = Frame(Balls(0, lowest_colour=BLACK), None, frame.points, begun=True, respotted=True)
        else:
            self.finish_game(match, winner, list(frame.points))

    @event(when=BestOfSport.live, law=Law.BALL_ON, weight=0.3)
    def visit(
        self, match: Table, player: Seat, potted: Potted | None = None, foul: Penalty | None = None
    ) -> None:
        """Record a visit, or the rest of one, by the balls potted one a stroke and the value of any closing foul."""
        _come_to_table(match.frame, player)
        frame, frames = match.frame, len(match.games)

        def frame_goes_on() -> bool:
            return match.frame is frame and len(match.games) == frames

        for ball in potted or []:
            on = _ball_on(frame.balls)
            if not frame_goes_on() or not (
                ball == on or (ball != "red" and (on is None or frame.balls.free_ball))
            ):
                raise Law.BALL_ON.broken(f"{ball} is not on at that point of the visit")
            self.shot(match, player, [ball], None if ball == "red" or ball == on else ball)
        if foul is not None and not frame_goes_on():
            raise Law.FRAME.broken("the black was potted before the foul")
        if foul is not None:
            self.foul(match, player, foul)
        elif frame_goes_on():
            self._score(match, player, [], None)

    visit_limits = shot_limits

    # Fouls

    @event(when=BestOfSport.live, law=Law.FOUL)
    def foul(
        self,
        match: Table,
        player: Seat,
        value: Penalty | None = None,
        *,
        involved: Potted | None = None,
        nominated: Colour | None = None,
        reds_lost: Reds = 0,
        miss: bool = False,
        full_ball: bool = False,
        free_ball: bool = False,
    ) -> None:
        """Record a foul stroke, by its `value` or the balls `involved`. `free_ball` awards one to the opponent."""
        frame, balls = match.frame, match.frame.balls
        _come_to_table(frame, player)
        _check_on_table(balls, ["red"] * reds_lost)
        _check_on_table(balls, involved or [])
        frame.points[1 - player] += _penalty(balls, value, involved or [], nominated)
        if not balls.reds and balls.lowest_colour == BLACK:
            if free_ball:
                raise Law.FREE_BALL.broken("only the black is left")
            self._settle_on_black(match)
            return

        if frame.after_foul or not (miss and full_ball):
            frame.misses, frame.warned = 0, False
        if frame.warned:
            self.finish_game(match, 1 - player, list(frame.points))
            return
        frame.misses = min(2, frame.misses + (miss and full_ball))
        frame.after_foul, frame.before_miss = True, replace(balls) if miss else None
        _end_visit(match, player)
        balls.reds -= reds_lost
        balls.free_ball = free_ball

    foul_limits = shot_limits

    def fouled(self, match: Table) -> None:
        """The last stroke was a foul."""
        self.live(match)
        if not match.frame.after_foul:
            raise Law.FOUL.broken("there is nothing to choose")

    @event(when=fouled, law=Law.FOUL, weight=3)
    def choose(self, match: Table, choice: Literal["play", "hand_back", "restore"]) -> None:
        """After a foul, play on, or have the offender play from here or from the position before a miss."""
        frame = match.frame
        if choice == "restore":
            if frame.before_miss is None:
                raise Law.MISS.broken("no miss was called")
            frame.balls = frame.before_miss
        else:
            frame.misses, frame.warned = 0, False
            frame.balls.free_ball &= choice == "play"
        if choice != "play":
            frame.turn = int(not frame.turn)
        frame.after_foul, frame.before_miss = False, None

    def choose_limits(self, match: Table) -> Limits:
        return {
            "choice": ["play", "hand_back", "restore"] if match.frame.before_miss else ["play", "hand_back"]
        }

    @event(when=BestOfSport.live, law=Law.MISS)
    def warning(self, match: Table, player: Seat) -> None:
        """Warn a player who has missed twice with a full ball to hit."""
        if player not in self.warning_limits(match)["player"]:
            raise Law.MISS.broken(f"no warning is due to {who(player)}")
        match.frame.warned = True

    def warning_limits(self, match: Table) -> Limits:
        frame = match.frame
        offender = int(not frame.turn) if frame.after_foul else frame.turn
        return {"player": [offender] if frame.misses == 2 and not frame.warned else []}

    @event(when=BestOfSport.live, weight=0.01)
    def replay(self, match: Table) -> None:
        """Declare a stalemate, and start the frame again."""
        _end_break(match)
        self.new_game(match)

    def scoreboard(self, match: Table, /) -> Json:
        frame, balls = match.frame, match.frame.balls
        highest = [max(breaks, default=0) for breaks in match.breaks]
        if frame.turn is not None:
            highest[frame.turn] = max(highest[frame.turn], frame.current_break)
        return {
            "to_play": frame.turn,
            "ball_on": None if self.is_over(match) else _ball_on(balls) or "colour",
            "reds": balls.reds,
            "remaining": 8 * balls.reds
            + BLACK * balls.on_colour
            + sum(range(balls.lowest_colour, BLACK + 1)),
            "free_ball": balls.free_ball,
            "respotted_black": frame.respotted,
            "break": frame.current_break,
            "breaks": [list(breaks) for breaks in match.breaks],
            "highest_breaks": highest,
        }

    def verify(self, match: Table, /) -> None:
        super().verify(match)
        frame = match.frame
        for balls in filter(None, (frame.balls, frame.before_miss)):
            if balls.reds > self.options.reds or (
                (balls.reds or balls.on_colour) and balls.lowest_colour > YELLOW
            ):
                raise Impossible("those balls cannot be on the table together", "/frame")
            if balls.lowest_colour > BLACK and not self.match_over(match.games):
                raise Impossible("the table is cleared, but the frame goes on", "/frame")
        if frame.turn is None and not frame.respotted:
            raise Impossible("nobody is to play", "/frame/turn")


def _ball_on(balls: Balls) -> Ball | None:
    """None where the striker has the choice of colours."""
    if balls.on_colour:
        return None
    return "red" if balls.reds else BALLS[min(balls.lowest_colour, BLACK) - 1]


def _come_to_table(frame: Frame, player: int) -> None:
    check_turn(player, frame.turn, Law.BALL_ON)
    frame.turn, frame.begun = player, True


def _check_on_table(balls: Balls, named: list[Ball]) -> None:
    for ball in dict.fromkeys(named):
        there = balls.reds if ball == "red" else int(VALUE[ball] >= balls.lowest_colour)
        if named.count(ball) > there:
            raise Law.BALL_ON.broken(f"the table has {there} {ball}, not {named.count(ball)}")


def _check_nomination(balls: Balls, nominated: Colour | None) -> None:
    if nominated is None:
        return
    _check_on_table(balls, [nominated])
    if not (balls.on_colour or balls.free_ball or nominated == _ball_on(balls)):
        raise Law.FREE_BALL.broken(f"{nominated} cannot be nominated: there is no free ball")


def _only_colour(potted: list[Ball]) -> Colour | None:
    colours = [ball for ball in potted if ball != "red"]
    return colours[0] if len(colours) == 1 else None


def _penalty(balls: Balls, value: int | None, involved: list[Ball], nominated: Colour | None) -> int:
    ball_on = _ball_on(balls) or nominated
    least = max(LEAST_PENALTY, VALUE[ball_on or "red"], *(VALUE[ball] for ball in involved))
    if value is None and ball_on is None and least < BLACK:
        raise Law.FOUL.needs("give the colour nominated, or the value of the foul")
    if value is not None and value < least:
        raise Law.FOUL.broken(f"this foul costs at least {least}, not {value}")
    return value or least


def _end_break(match: Table) -> None:
    frame = match.frame
    if frame.current_break and frame.turn is not None:
        match.breaks[frame.turn].append(frame.current_break)
    frame.current_break = 0


def _end_visit(match: Table, player: int) -> None:
    _end_break(match)
    match.frame.turn = 1 - player
    match.frame.balls.on_colour = False
