"""Snooker."""

from random import Random
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Limits,
    Pair,
    Seat,
    Variant,
    between,
    event,
    note,
    who,
)
from ruleatlas.sports.target.best_of import Games, MatchLaw, PlayersMatch
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn, leader
from ruleatlas.sports.target.snooker_balls import (
    BALLS,
    BLACK,
    RED_AND_BLACK,
    VALUE,
    YELLOW,
    Ball,
    Balls,
    Break,
    Colour,
    Law,
    Penalty,
    Potted,
    Reds,
)


class Options(Variant):
    frames: Annotated[int, between(1, 99), note("Best of so many frames. An even number can be drawn.")] = 1
    reds: Annotated[Literal[6, 10, 15], note("The reds at the start of a frame.")] = 15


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
    at_most: Break | None = None
    """The most that can be left, once a break given by its total has made `balls` out of date."""


class Table(Games, kw_only=True):
    frame: Frame
    breaks: Pair[list[Count]]


class Snooker(PlayersMatch[Table]):
    about = About(
        scope="A match by frames, visits or strokes, with fouls, misses, free balls, breaks and the respotted black.",
        basis="WPBSA Official Rules of the Games of Snooker and English Billiards, 2022",
        limitations=(
            "Contacts, misses, snookers and stalemates are for the referee.",
            "Once a break is given by its total alone, the ball on and the points remaining are unknown for the rest"
            " of that frame, and its end must be recorded.",
            "A foul by the player who is not at the table is not covered.",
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
        if score is None and match.frame.at_most is not None and leader(match.frame.points) == winner:
            score = self.points(match)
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

    @event(when=PlayersMatch.live, law=Law.BALL_ON, weight=10)
    def shot(
        self, match: Table, player: Seat, potted: Potted | None = None, nominated: Colour | None = None
    ) -> None:
        """Play a stroke. `nominated` is the colour after a red, or a free ball. Potting a ball not on is a foul."""
        _come_to_table(match.frame, player)
        balls, potted = _known_balls(match.frame), potted or []
        balls.check_on_table(potted)
        nominated = balls.nomination(nominated, potted)
        if set(potted) <= {balls.on, nominated}:
            self._score(match, player, potted, nominated)
        else:
            self.foul(match, player, involved=potted, nominated=nominated, reds_lost=potted.count("red"))

    def shot_limits(self, match: Table) -> Limits:
        return self.visit_limits(match) if match.frame.at_most is None else {"player": []}

    def shot_sample(self, match: Table, rng: Random) -> Json:
        ball = match.frame.balls.on or rng.choice(BALLS[1:])
        return {"player": match.frame.turn or 0, "potted": [ball] if rng.random() < 0.8 else []}

    def _score(self, match: Table, player: int, potted: list[Ball], nominated: Colour | None) -> None:
        frame, balls = match.frame, match.frame.balls
        ball_on = balls.on or nominated
        _fair_stroke(frame)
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

    @event(when=PlayersMatch.live, law=Law.BALL_ON, weight=0.3)
    def visit(
        self,
        match: Table,
        player: Seat,
        points: Break | None = None,
        *,
        potted: Potted | None = None,
        foul_value: Penalty | None = None,
        miss: bool = False,
        free_ball: bool = False,
    ) -> None:
        """Record a visit by the `points` of its break, or by the balls `potted` in strokes not yet recorded.

        A foul that ends it is given by its value.
        """
        _come_to_table(match.frame, player)
        if (miss or free_ball) and foul_value is None:
            raise Law.FOUL.needs("give the value of the foul")
        if potted:
            goes_on = self._pot_in_turn(match, player, potted, points)
        else:
            goes_on = points is None or self._make_break(match, player, points)

        if foul_value is not None:
            if not goes_on:
                raise Law.FRAME.broken("the black was potted before the foul")
            self.foul(match, player, foul_value, miss=miss, free_ball=free_ball)
        elif goes_on:
            self._score(match, player, [], None)

    def visit_limits(self, match: Table) -> Limits:
        return {"player": self.seats if match.frame.turn is None else [match.frame.turn]}

    def visit_sample(self, match: Table, rng: Random) -> Json:
        return {"player": match.frame.turn or 0, "points": rng.randint(0, min(40, match.frame.at_most or 0))}

    def _pot_in_turn(self, match: Table, player: int, potted: list[Ball], points: int | None) -> bool:
        """Pot one ball a stroke, and say whether any is left."""
        frame, balls = match.frame, _known_balls(match.frame)
        before = frame.points[player] - frame.current_break
        for ball in potted:
            chosen = ball != "red" and (balls.on_colour or balls.free_ball)
            if balls.lowest_colour > BLACK or not (ball == balls.on or chosen):
                raise Law.BALL_ON.broken(f"{ball} is not on at that point of the visit")
            self.shot(match, player, [ball])
        if points not in (None, made := frame.points[player] - before):
            raise Law.BREAK.broken(f"those balls make a break of {made}, not {points}")
        return balls.lowest_colour <= BLACK

    def _make_break(self, match: Table, player: int, points: int) -> bool:
        """Bring the break to a total, and say whether any ball can be left."""
        frame, balls = match.frame, match.frame.balls
        left = balls.remaining if frame.at_most is None else frame.at_most
        most = left + RED_AND_BLACK * balls.free_ball
        scored = points - frame.current_break
        if not 0 <= scored <= most:
            raise Law.BREAK.broken(
                f"this break is from {frame.current_break} to {frame.current_break + most}, not {points}"
            )
        if not scored:
            return True
        if balls.only_black and scored != BLACK:
            raise Law.BREAK.broken("only the black is left")

        _fair_stroke(frame)
        frame.points[player] += scored
        frame.current_break = points
        if most - scored < BLACK:
            self._settle_on_black(match)
            return False
        frame.at_most = min(left, most - scored)
        return True

    # Fouls

    @event(when=PlayersMatch.live, law=Law.FOUL)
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
        frame.points[1 - player] += _penalty(frame, value, involved or [], nominated)
        balls.check_on_table(["red"] * reds_lost)
        if balls.only_black:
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

    foul_limits = visit_limits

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

    @event(when=PlayersMatch.live, law=Law.MISS)
    def warning(self, match: Table, player: Seat) -> None:
        """Warn a player who has missed twice with a full ball to hit."""
        if player not in self.warning_limits(match)["player"]:
            raise Law.MISS.broken(f"no warning is due to {who(player)}")
        match.frame.warned = True

    def warning_limits(self, match: Table) -> Limits:
        frame = match.frame
        offender = int(not frame.turn) if frame.after_foul else frame.turn
        return {"player": [offender] if frame.misses == 2 and not frame.warned else []}

    @event(when=PlayersMatch.live, weight=0.01)
    def replay(self, match: Table) -> None:
        """Declare a stalemate, and start the frame again, or only its respotted black."""
        _end_break(match)
        if match.frame.respotted:
            match.frame.turn = None
        else:
            self.new_game(match)

    def scoreboard(self, match: Table, /) -> Json:
        frame, balls = match.frame, match.frame.balls
        known = frame.at_most is None and not self.is_over(match)
        highest = [max(breaks, default=0) for breaks in match.breaks]
        if frame.turn is not None:
            highest[frame.turn] = max(highest[frame.turn], frame.current_break)
        return {
            "to_play": frame.turn,
            "ball_on": (balls.on or "colour") if known else None,
            "reds": balls.reds if known else None,
            "remaining": balls.remaining if known else None,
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


def _come_to_table(frame: Frame, player: int) -> None:
    check_turn(player, frame.turn, Law.BALL_ON)
    frame.turn, frame.begun = player, True


def _known_balls(frame: Frame) -> Balls:
    if frame.at_most is not None:
        raise Law.BREAK.needs("the balls on the table are not known, so give the visit's points")
    return frame.balls


def _fair_stroke(frame: Frame) -> None:
    frame.after_foul, frame.before_miss, frame.balls.free_ball = False, None, False
    frame.misses, frame.warned = 0, False


def _penalty(frame: Frame, value: int | None, involved: list[Ball], nominated: Colour | None) -> int:
    if frame.at_most is None:
        frame.balls.check_on_table(involved)
        return frame.balls.penalty(value, involved, frame.balls.nomination(nominated, []))
    if value is None:
        raise Law.FOUL.needs("the ball on is not known, so give the value of the foul")
    return value


def _end_break(match: Table) -> None:
    frame = match.frame
    if frame.current_break and frame.turn is not None:
        match.breaks[frame.turn].append(frame.current_break)
    frame.current_break = 0


def _end_visit(match: Table, player: int) -> None:
    _end_break(match)
    match.frame.turn = 1 - player
    match.frame.balls.on_colour = False
