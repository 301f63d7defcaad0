"""Liar's Dice."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Annotated

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Secret,
    Variant,
    allowed,
    between,
    chance,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import under
from ruleatlas.games.dice.faces import FACES, DiceLaw, Face, rolled
from ruleatlas.games.dice.ring import Ring, RingGame, RingLaw

Quantity = Annotated[int, between(1, 48)]
Cup = Annotated[list[Face], length(0, 6)]


class Law(Laws):
    ROLL = "Everyone starts with {options.dice} dice, and in each round secretly rolls all that they have."
    BID = (
        "A bid says that at least so many of the dice in play show a face. Seat 0 opens, and each next player raises,"
        " to a larger quantity or to the same quantity of a higher face, or challenges."
    )
    CHALLENGE = (
        "A challenge shows all dice. The challenger loses a die if the bid is met, and otherwise the bidder does."
        " The loser opens the next round or, if out of dice, the next seat still in."
    )
    WILD_ONES = (
        "Under `wild_ones`, ones count as any face and cannot open a round. A switch to ones needs half the quantity,"
        " rounded up, and a switch back needs double plus one."
    )
    PALIFICO = (
        "Under `palifico`, when a player first falls to one die and three or more are in, the next round has no wild"
        " ones, and the face of its opening bid cannot change."
    )
    EXACT_CALL = (
        "Under `exact_call` a player may call the bid exact, regaining a die up to the starting number if right and"
        " losing one if wrong, and then opens."
    )


class Options(Variant):
    dice: Annotated[int, between(1, 6), note("How many dice each player starts with.")] = 5
    wild_ones: Annotated[bool, note("Ones count as any face.")] = False
    palifico: Annotated[bool, note("A player's first fall to one die brings a round with a fixed face.")] = (
        False
    )
    exact_call: Annotated[bool, note("A bid may be called exact, to regain a die.")] = False


class Bid(Data):
    player: Seat
    quantity: Quantity
    face: Face


class Reveal(Data):
    bid: Bid
    caller: Seat
    dice: PerSeat[Cup]
    found: Annotated[int, between(0, 48)]
    loser: Seat | None


class Table(Ring, kw_only=True):
    counts: PerSeat[Annotated[int, between(0, 6)]]
    dice: PerSeat[Cup]
    """Empty until rolled."""
    bid: Bid | None = None
    palifico: bool = False
    had_one_die: list[Seat] = []
    last_reveal: Reveal | None = None


class View(Data):
    turn: int
    counts: list[int]
    dice: list[list[int | str]]
    bid: Bid | None
    palifico: bool
    last_reveal: Reveal | None


def unrolled(table: Table) -> list[int]:
    return [seat for seat, count in enumerate(table.counts) if count and not table.dice[seat]]


class LiarsDice(RingGame[Table]):
    about = About(
        scope="A whole game: secret rolls, bids, challenges and elimination.",
        basis="Common-hand Liar's Dice, with the rules of Perudo as options",
        limitations=("Only the player whose turn it is may challenge or call a bid exact.",),
        engines=(
            "OpenSpiel: the legal bids and the loser of random single rounds, where no wild face decides",
        ),
    )
    laws = (DiceLaw, Law, RingLaw)
    participants = Participants(2, 8)
    options: Options

    def initial(self) -> Table:
        return Table(counts=[self.options.dice] * self.players, dice=[[] for _ in self.seats])

    def holdings(self, table: Table) -> Sequence[int]:
        return table.counts

    def to_act(self, table: Table) -> Sequence[int]:
        return () if unrolled(table) else (table.turn,)

    def ones_are_wild(self, table: Table) -> bool:
        return self.options.wild_ones and not table.palifico

    @chance(law=DiceLaw.DICE)
    def roll(self, table: Table, player: Seat, dice: Secret[Annotated[list[Face], length(1, 6)]]) -> None:
        """Roll one player's dice."""
        if player not in unrolled(table):
            raise Law.ROLL.broken(f"{who(player)} has no dice to roll now")
        if len(dice) != table.counts[player]:
            raise Law.ROLL.broken(f"{who(player)} has {table.counts[player]} dice, not {len(dice)}")
        table.dice[player] = sorted(dice)

    def roll_limits(self, table: Table) -> Limits:
        return {"player": unrolled(table)}

    def roll_sample(self, table: Table, rng: Random) -> Json | None:
        waiting = unrolled(table)
        return {"player": waiting[0], "dice": rolled(table.counts[waiting[0]], rng)} if waiting else None

    @move(law=Law.BID, weight=2)
    def bid(self, table: Table, quantity: Quantity, face: Face) -> None:
        """Say that at least this many dice show this face."""
        self.check_bid(table, quantity, face)
        table.bid = Bid(table.turn, quantity, face)
        table.turn = self.next_in(table, table.turn)

    def bid_choices(self, table: Table) -> Iterator[Json]:
        for quantity, face in product(range(1, sum(table.counts) + 1), FACES):
            if allowed(self.check_bid, table, quantity, face):
                yield {"quantity": quantity, "face": face}

    def check_bid(self, table: Table, quantity: int, face: int) -> None:
        last, wild = table.bid, self.ones_are_wild(table)
        if quantity > sum(table.counts):
            raise Law.BID.broken(f"only {sum(table.counts)} dice are in play")
        if last is None:
            if wild and face == 1:
                raise Law.WILD_ONES.broken("a round cannot open with ones")
        elif table.palifico and face != last.face:
            raise Law.PALIFICO.broken(f"the face of this round is {last.face}")
        elif wild and (face == 1) != (last.face == 1):
            least = (last.quantity + 1) // 2 if face == 1 else 2 * last.quantity + 1
            if quantity < least:
                raise Law.WILD_ONES.broken(f"that switch needs a quantity of at least {least}")
        elif (quantity, face) <= (last.quantity, last.face):
            raise Law.BID.broken(
                f"{quantity} of face {face} does not raise {last.quantity} of face {last.face}"
            )

    def standing_bid(self, table: Table) -> Bid:
        if table.bid is None:
            raise Law.CHALLENGE.broken("nobody has bid")
        return table.bid

    def count(self, table: Table, face: int) -> int:
        matching = {face, 1} if self.ones_are_wild(table) else {face}
        return sum(die in matching for cup in table.dice for die in cup)

    @move
    def challenge(self, table: Table) -> None:
        """Doubt the last bid."""
        bid = self.standing_bid(table)
        self.reveal(table, bid, table.turn if self.count(table, bid.face) >= bid.quantity else bid.player)

    @move(when=under(Law.EXACT_CALL, "exact_call"), weight=0.3)
    def call_exact(self, table: Table) -> None:
        """Say that the last bid is exactly right."""
        bid = self.standing_bid(table)
        self.reveal(table, bid, None if self.count(table, bid.face) == bid.quantity else table.turn)

    def reveal(self, table: Table, bid: Bid, loser: int | None) -> None:
        table.last_reveal = Reveal(bid, table.turn, table.dice, self.count(table, bid.face), loser)
        table.dice, table.bid, table.palifico = [[] for _ in self.seats], None, False
        if loser is None:
            table.counts[table.turn] = min(table.counts[table.turn] + 1, self.options.dice)
            return

        table.counts[loser] -= 1
        if table.counts[loser] == 1 and loser not in table.had_one_die:
            table.had_one_die.append(loser)
            table.palifico = self.options.palifico and self.players - len(table.eliminated) >= 3
        self.let_open(table, loser)

    def view(self, table: Table, seat: int | None) -> View:
        dice = [[die if owner == seat else CONCEALED for die in cup] for owner, cup in enumerate(table.dice)]
        return View(table.turn, table.counts, dice, table.bid, table.palifico, table.last_reveal)

    def summary(self, table: Table) -> Json:
        return {
            "score": table.counts,
            "turn": table.turn,
            "bid": table.bid,
            "palifico": table.palifico,
            "last_reveal": table.last_reveal,
        }

    def verify(self, table: Table) -> None:
        super().verify(table)
        if any(
            len(cup) not in (0, count) or count > self.options.dice
            for cup, count in zip(table.dice, table.counts, strict=True)
        ):
            raise Impossible("the dice do not match the counts", "/dice")
        if table.palifico and not self.options.palifico:
            raise Impossible("this table plays without palifico", "/palifico")
        if bid := table.bid:
            in_turn = bid.player == self.next_in(table, table.turn, -1) != table.turn
            if unrolled(table) or not in_turn or bid.quantity > sum(table.counts):
                raise Impossible("that bid cannot stand", "/bid")
