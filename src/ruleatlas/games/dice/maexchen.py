"""Maexchen, also called Mia or Meiern."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Participants,
    PerSeat,
    Seat,
    Secret,
    Variant,
    between,
    chance,
    move,
    note,
)
from ruleatlas.games.cards.guards import during, under
from ruleatlas.games.dice.faces import DiceLaw, Face, rolled
from ruleatlas.games.dice.ring import Ring, RingGame, RingLaw

VALUES = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21)
MAEXCHEN = 21
Value = Annotated[int, between(11, 66)]


class Law(Laws):
    VALUES = (
        "Two dice are read with the higher first. The values rise from 31 to 65, then through the doubles from 11"
        " to 66, and end with 21."
    )
    ANNOUNCEMENT = (
        "A player rolls in secret and announces a value, true or not, above the one before."
        " Under `equal_claims` any value but 21 may be repeated."
    )
    REPLY = "The next player challenges, or believes and rolls afresh. An announced 21 cannot be believed."
    CHALLENGE = (
        "A challenge shows the dice. The announcer loses a life if they rank below the announcement, and otherwise the"
        " challenger does; on 21, two lives. Each has {options.lives}. The loser opens, or if out, the next seat."
    )
    CONCEDE_21 = "Under `concede_21` whoever receives 21 may give up one life without looking."
    SECOND_ROLL = (
        "Under `second_roll` a player who has looked may roll once more, and announces without seeing it."
    )
    BLIND_PASS = (
        "Under `blind_pass` the receiver may hand the dice on, unrolled and unseen, with a new announcement,"
        " and then answers for it."
    )


class Options(Variant):
    lives: Annotated[int, between(1, 10), note("How many lives each player has.")] = 3
    equal_claims: Annotated[bool, note("The previous value may be repeated, except 21.")] = False
    concede_21: Annotated[bool, note("The receiver of 21 may give up one life unseen.")] = False
    second_roll: Annotated[bool, note("A player may roll again, and announce without looking.")] = False
    blind_pass: Annotated[bool, note("The dice may be passed on unseen, with a higher announcement.")] = False


class Reveal(Data):
    dice: Pair[Face]
    announced: Value
    loser: Seat


class Table(Ring, kw_only=True):
    phase: Literal["rolling", "rolling_again", "announcing", "replying"] = "rolling"
    lives: PerSeat[Annotated[int, between(0, 10)]]
    dice: Pair[Face] | None = None
    seen_by: Seat | None = None
    announced: Value | None = None
    last_reveal: Reveal | None = None


class View(Data):
    phase: str
    turn: int
    lives: list[int]
    dice: list[int | str]
    announced: int | None
    last_reveal: Reveal | None


def value_of(dice: Sequence[int]) -> int:
    return 10 * max(dice) + min(dice)


announcing = during(Law.ANNOUNCEMENT, "announcing")
replying = during(Law.REPLY, "replying")


class Maexchen(RingGame[Table]):
    about = About(
        scope="A whole game: secret rolls, announcements, challenges and lives.",
        basis="Maexchen as commonly played in Germany",
        limitations=(
            "House rules vary widely; play never changes direction, and a rolled 21 is not shown at once.",
        ),
    )
    laws = (DiceLaw, Law, RingLaw)
    participants = Participants(2, 10)
    options: Options

    def initial(self) -> Table:
        return Table(lives=[self.options.lives] * self.players)

    def holdings(self, table: Table) -> Sequence[int]:
        return table.lives

    def to_act(self, table: Table) -> Sequence[int]:
        return (table.turn,) if table.phase in ("announcing", "replying") else ()

    @chance(when=during(Law.ANNOUNCEMENT, "rolling", "rolling_again"), law=DiceLaw.DICE)
    def roll(self, table: Table, dice: Secret[Pair[Face]]) -> None:
        """Roll the two dice under the cup."""
        table.seen_by = table.turn if table.phase == "rolling" else None
        table.phase, table.dice = "announcing", dice

    def roll_sample(self, table: Table, rng: Random) -> Json:
        return {"dice": rolled(2, rng)}

    @move(when=(under(Law.SECOND_ROLL, "second_roll"), announcing), weight=0.3)
    def roll_again(self, table: Table) -> None:
        """Ask for a second roll, which nobody will see."""
        if table.seen_by is None:
            raise Law.SECOND_ROLL.broken("the dice have already been rolled twice")
        table.phase, table.dice, table.seen_by = "rolling_again", None, None

    def open_values(self, table: Table) -> Sequence[int]:
        if table.announced is None:
            return VALUES
        repeatable = self.options.equal_claims and table.announced != MAEXCHEN
        return VALUES[VALUES.index(table.announced) + (not repeatable) :]

    @move(when=announcing, law=Law.VALUES)
    def announce(self, table: Table, value: Value) -> None:
        """Announce a value, and pass the cup."""
        if value not in self.open_values(table):
            raise Law.ANNOUNCEMENT.broken(f"{value} does not beat {table.announced}")
        table.phase, table.announced, table.turn = "replying", value, self.next_in(table, table.turn)

    def announce_values(self) -> Limits:
        return {"value": VALUES}

    def announce_choices(self, table: Table) -> Iterator[Json]:
        return ({"value": value} for value in self.open_values(table))

    @move(when=(under(Law.BLIND_PASS, "blind_pass"), replying), law=Law.VALUES, weight=0.3)
    def pass_blind(self, table: Table, value: Value) -> None:
        """Hand the dice on unseen, with a new announcement."""
        self.announce(table, value)

    pass_blind_values, pass_blind_choices = announce_values, announce_choices

    @move(when=replying)
    def believe(self, table: Table) -> None:
        """Accept the announcement, and take the cup to roll."""
        if table.announced == MAEXCHEN:
            raise Law.REPLY.broken("nothing tops 21")
        table.phase, table.dice, table.seen_by = "rolling", None, None

    @move(when=replying)
    def challenge(self, table: Table) -> None:
        """Lift the cup."""
        assert table.dice
        assert table.announced
        lied = VALUES.index(value_of(table.dice)) < VALUES.index(table.announced)
        loser = self.next_in(table, table.turn, -1) if lied else table.turn
        table.last_reveal = Reveal(table.dice, table.announced, loser)
        self.lose(table, loser, 2 if table.announced == MAEXCHEN else 1)

    @move(when=(under(Law.CONCEDE_21, "concede_21"), replying))
    def concede(self, table: Table) -> None:
        """Give up one life against an announced 21, without looking."""
        if table.announced != MAEXCHEN:
            raise Law.CONCEDE_21.broken(f"{table.announced} was announced")
        self.lose(table, table.turn, 1)

    def lose(self, table: Table, seat: int, lives: int) -> None:
        table.lives[seat] = max(table.lives[seat] - lives, 0)
        table.phase, table.dice, table.seen_by, table.announced = "rolling", None, None, None
        self.let_open(table, seat)

    def view(self, table: Table, seat: int | None) -> View:
        sees = seat is not None and seat == table.seen_by
        dice = [die if sees else CONCEALED for die in table.dice or ()]
        return View(table.phase, table.turn, table.lives, dice, table.announced, table.last_reveal)

    def summary(self, table: Table) -> Json:
        return {
            "phase": table.phase,
            "score": table.lives,
            "turn": table.turn,
            "announced": table.announced,
            "last_reveal": table.last_reveal,
        }

    def verify(self, table: Table) -> None:
        super().verify(table)
        if max(table.lives) > self.options.lives:
            raise Impossible("a player has more lives than at the start", "/lives")
        if (table.dice is None) != table.phase.startswith("rolling"):
            raise Impossible("the dice do not fit the phase", "/dice")
        if table.announced not in (VALUES if table.phase == "replying" else (None, *VALUES[:-1])):
            raise Impossible("that announcement cannot stand", "/announced")
