"""The balls on a snooker table: which is on, what is left, and what a foul costs."""

from typing import Annotated, Literal, get_args

from ruleatlas.core import Data, Laws, between, length

Colour = Literal["yellow", "green", "brown", "blue", "pink", "black"]
Ball = Literal["red", Colour]
BALLS: tuple[Ball, ...] = get_args(Ball)
VALUE = {ball: value for value, ball in enumerate(BALLS, 1)}
YELLOW, BLACK = 2, 7
LEAST_PENALTY = 4
RED_AND_BLACK = 8
MAXIMUM_BREAK = 155
Break = Annotated[int, between(0, MAXIMUM_BREAK)]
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
    BREAK = (
        "A break cannot be worth more than is left on the table. Its total does not say which balls went down, so"
        " the rest of that frame is recorded by totals and the values of fouls, and closed by its winner."
    )


class Balls(Data):
    reds: Reds
    on_colour: bool = False
    lowest_colour: Annotated[int, between(YELLOW, BLACK + 1)] = YELLOW
    free_ball: bool = False

    @property
    def on(self) -> Ball | None:
        """None where the striker has the choice of colours."""
        if self.on_colour:
            return None
        return "red" if self.reds else BALLS[min(self.lowest_colour, BLACK) - 1]

    @property
    def only_black(self) -> bool:
        return not self.reds and self.lowest_colour == BLACK

    @property
    def remaining(self) -> int:
        return RED_AND_BLACK * self.reds + BLACK * self.on_colour + sum(range(self.lowest_colour, BLACK + 1))

    def check_on_table(self, named: list[Ball]) -> None:
        for ball in dict.fromkeys(named):
            there = self.reds if ball == "red" else int(VALUE[ball] >= self.lowest_colour)
            if named.count(ball) > there:
                raise Law.BALL_ON.broken(f"the table has {there} {ball}, not {named.count(ball)}")

    def nomination(self, nominated: Colour | None, potted: list[Ball]) -> Colour | None:
        """The colour nominated. Where the striker had a choice and potted just one, that is taken to be it."""
        has_choice = self.on_colour or self.free_ball
        if nominated is None:
            colours = [ball for ball in potted if ball != "red" and ball != self.on]
            return colours[0] if has_choice and len(colours) == 1 else None
        self.check_on_table([nominated])
        if not has_choice and nominated != self.on:
            raise Law.FREE_BALL.broken(f"{nominated} cannot be nominated: there is no free ball")
        return nominated

    def penalty(self, value: int | None, involved: list[Ball], nominated: Colour | None) -> int:
        """A nominated ball has the value of the ball on."""
        on = self.on or nominated
        others = [VALUE[ball] for ball in involved if ball != nominated]
        least = max(LEAST_PENALTY, VALUE[on or "red"], *others)
        if value is None and on is None and least < BLACK:
            raise Law.FOUL.needs("give the colour nominated, or the value of the foul")
        if value is not None and value < least:
            raise Law.FOUL.broken(f"this foul costs at least {least}, not {value}")
        return value or least
