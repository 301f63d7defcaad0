"""Keno."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Result,
    Seat,
    between,
    chance,
    event,
    indeterminate,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.casino.house import (
    HOUSE_LIMITATION,
    HouseGame,
    HouseLaw,
    HouseOptions,
    Ledger,
    Line,
    Stake,
    betting_closed,
)

BALLS = range(1, 81)
DRAWN = 20
MOST_TICKETS = 100
MOST_WAYS = 1000
SAMPLE_PAYTABLE = (
    (0, 3),
    (0, 0, 12),
    (0, 0, 1, 42),
    (0, 0, 1, 5, 100),
    (0, 0, 0, 2, 12, 650),
    (0, 0, 0, 1, 4, 90, 1500),
    (0, 0, 0, 0, 2, 20, 360, 8000),
    (0, 0, 0, 0, 0, 9, 90, 1500, 20_000),
    (0, 0, 0, 0, 0, 4, 45, 300, 4000, 25_000),
    (0, 0, 0, 0, 0, 2, 20, 140, 1000, 4000, 25_000),
)
"""Each row returns 70 to 75 per cent of what is staked on it."""

Ball = Annotated[int, between(1, 80)]
Size = Annotated[int, between(1, 20)]
Balls = Annotated[list[Ball], length(1, 20)]
Groups = Annotated[list[Size], length(1, 20)]
Row = Annotated[list[Annotated[int, between(0, 1_000_000)]], length(2, 21)]


class Law(Laws):
    PAYTABLE = (
        "Before tickets of a size are sold, up to {options.max_picks} picks, the house posts its row: one multiplier"
        " for each number of hits from none to all. A row cannot change under a ticket, nor during a draw."
    )
    TICKET = (
        "A ticket has a stake, and different numbers from 1 to 80 in an offered size. A seat may hold 100."
    )
    WAYS = (
        "Under `way_tickets` a ticket may split its numbers into groups and name a size. Each union of whole groups"
        " with that size is a separate bet at the stake, up to 1000 of them."
    )
    DRAW = "Once the betting has closed, twenty different numbers are drawn."
    PAYOUTS = (
        "After the twentieth number a bet returns its stake times the multiplier for its exact number of hits,"
        " so that 0 loses the stake and 1 gives it back. `max_payout` caps what one ticket returns."
    )


class Options(HouseOptions):
    max_picks: Annotated[Size, note("The largest ticket size that the house may offer.")] = 20
    max_payout: Annotated[int, between(0, 10**15), note("The most that a ticket returns; 0 for no cap.")] = 0
    way_tickets: Annotated[bool, note("A ticket may play groups of its numbers in several ways.")] = False


class Ticket(Data):
    player: Seat
    numbers: Balls
    stake: Stake
    """On each way."""
    groups: Groups
    """How many of the numbers, in their order, each group takes."""
    size: Size

    @property
    def ways(self) -> int:
        unions = [1] + [0] * self.size
        for group in self.groups:
            for size in range(self.size, group - 1, -1):
                unions[size] += unions[size - group]
        return unions[self.size]

    @property
    def cost(self) -> int:
        return self.stake * self.ways

    def hits(self, drawn: Sequence[int]) -> dict[int, int]:
        """For each number of hits, how many ways have it."""
        unions, start = Counter({(0, 0): 1}), 0
        for group in self.groups:
            caught = sum(number in drawn for number in self.numbers[start : start + group])
            start += group
            unions.update({(size + group, hits + caught): ways for (size, hits), ways in unions.items()})
        return {hits: ways for (size, hits), ways in unions.items() if size == self.size}


class Table(Ledger, kw_only=True):
    paytable: list[Row] = []
    tickets: list[Ticket] = []
    drawn: Annotated[list[Ball], length(0, DRAWN)] = []


def row_for(table: Table, size: int) -> list[int]:
    for row in table.paytable:
        if len(row) == size + 1:
            return row
    raise Law.TICKET.broken(f"the house offers no ticket of {size} numbers")


class Keno(HouseGame[Table]):
    about = About(
        scope="Straight and way tickets against a paytable that the house posts, over one draw or several.",
        basis="Eighty-number keno as commonly played",
        limitations=(
            HOUSE_LIMITATION,
            "Paytables differ, and the sample one is no casino's own. There is no aggregate limit on what a draw pays.",
        ),
    )
    laws = (HouseLaw, Law)
    participants = Participants(1, 20)
    options: Options

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    def at_stake(self, table: Table) -> list[tuple[int, int]]:
        return [(ticket.player, ticket.cost) for ticket in table.tickets]

    def paytable_open(self, table: Table) -> None:
        """No draw is under way."""
        if table.phase != "betting":
            raise Law.PAYTABLE.broken("the paytable is locked")

    def no_paytable(self, table: Table) -> None:
        """The house has posted nothing."""
        if table.paytable:
            raise Law.PAYTABLE.broken("a paytable is posted already")

    @event(when=no_paytable)
    def post_sample_paytable(self, table: Table) -> None:
        """Offer tickets of up to ten numbers at sample odds, where the house has none of its own."""
        table.paytable = [list(row) for row in SAMPLE_PAYTABLE[: self.options.max_picks]]

    @event(when=paytable_open, law=Law.PAYTABLE)
    def post_paytable(self, table: Table, picks: Size, multipliers: Row) -> None:
        """Offer a ticket size, with the gross multiplier for each number of hits from none up."""
        if len(multipliers) != picks + 1:
            raise Law.PAYTABLE.broken(f"{picks} picks need {picks + 1} multipliers, not {len(multipliers)}")
        if any(ticket.size == picks for ticket in table.tickets):
            raise Law.PAYTABLE.broken(f"a ticket of {picks} numbers has been sold at the posted odds")
        others = [row for row in table.paytable if len(row) != len(multipliers)]
        table.paytable = sorted([*others, multipliers], key=len)

    def post_paytable_values(self) -> Limits:
        return {"picks": range(1, self.options.max_picks + 1)}

    def post_paytable_sample(self, table: Table, rng: Random) -> Json | None:
        row = rng.choice(SAMPLE_PAYTABLE[: self.options.max_picks])
        return None if table.paytable else {"picks": len(row) - 1, "multipliers": list(row)}

    def to_act(self, table: Table) -> Sequence[int]:
        return super().to_act(table) if table.paytable else ()

    def after_action(self, table: Table) -> None:
        if table.paytable:
            super().after_action(table)

    def betting_open(self, table: Table) -> None:
        """A paytable is posted, and the betting is open."""
        super().betting_open(table)
        if not table.paytable:
            raise Law.PAYTABLE.needs("the house has posted no paytable")

    @move(when=betting_open, law=Law.TICKET, weight=2)
    def buy_ticket(
        self,
        table: Table,
        actor: Seat,
        numbers: Balls,
        stake: Stake,
        groups: Groups | None = None,
        size: Size | None = None,
    ) -> None:
        """Buy a ticket. A way ticket also gives the length of each group of its numbers, and the size played."""
        if (groups is None) != (size is None):
            raise Law.WAYS.broken("a way ticket needs both its groups and a size")
        if sum(ticket.player == actor for ticket in table.tickets) == MOST_TICKETS:
            raise Law.TICKET.broken(f"{who(actor)} already holds {MOST_TICKETS} tickets")

        ticket = Ticket(actor, numbers, stake, groups or [len(numbers)], size or len(numbers))
        self.check_ticket(table, ticket)
        self.charge(table, actor, ticket.cost)
        table.tickets.append(ticket)

    def check_ticket(self, table: Table, ticket: Ticket) -> None:
        if len(set(ticket.numbers)) != len(ticket.numbers):
            raise Law.TICKET.broken("a number is picked twice")
        if len(ticket.groups) > 1 and not self.options.way_tickets:
            raise Law.WAYS.broken("this table sells no way tickets")
        if sum(ticket.groups) != len(ticket.numbers):
            raise Law.WAYS.broken(f"the groups take {sum(ticket.groups)} of {len(ticket.numbers)} numbers")
        if not 1 <= ticket.ways <= MOST_WAYS:
            raise Law.WAYS.broken(f"the groups make {ticket.ways} ways of {ticket.size} numbers")
        row_for(table, ticket.size)
        self.check_limits(table, ticket.stake)

    def buy_ticket_limits(self, table: Table, actor: Seat) -> Limits:
        return {"stake": self.affordable(table, actor)}

    def buy_ticket_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        size = len(rng.choice(table.paytable)) - 1
        ticket = {"numbers": rng.sample(BALLS, size), "stake": self.modest_stake(table, actor, rng)}
        if self.options.way_tickets and size < DRAWN and rng.random() < 0.5:
            return ticket | {"numbers": rng.sample(BALLS, size + 1), "groups": [1] * (size + 1), "size": size}
        return ticket

    @move(when=betting_open, law=HouseLaw.BETTING, weight=0.1)
    def withdraw_bet(
        self, table: Table, actor: Seat, ticket: Annotated[int, between(0, MOST_TICKETS - 1)]
    ) -> None:
        """Hand back one of your tickets, counting your own from 0."""
        own = [each for each in table.tickets if each.player == actor]
        if ticket >= len(own):
            raise HouseLaw.BETTING.broken(f"{who(actor)} holds {len(own)} tickets")
        table.tickets = [each for each in table.tickets if each is not own[ticket]]
        table.balances[actor] += own[ticket].cost

    def withdraw_bet_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"ticket": index} for index in range(sum(ticket.player == actor for ticket in table.tickets)))

    def close_betting(self, table: Table) -> None:
        super().close_betting(table)
        table.drawn = []

    @chance(when=betting_closed, law=Law.DRAW)
    def draw(self, table: Table, numbers: Balls) -> None:
        """Draw one number, or several."""
        table.drawn += numbers
        if len(table.drawn) > DRAWN:
            raise Law.DRAW.broken(f"that makes {len(table.drawn)} numbers")
        if repeated := [number for number in numbers if table.drawn.count(number) > 1]:
            raise Law.DRAW.broken(f"{repeated[0]} is drawn twice")
        if len(table.drawn) == DRAWN:
            self.settle_tickets(table)

    def draw_limits(self, table: Table) -> Limits:
        return {"numbers": [ball for ball in BALLS if ball not in table.drawn]}

    def draw_sample(self, table: Table, rng: Random) -> Json:
        return {"numbers": rng.sample(list(self.draw_limits(table)["numbers"]), DRAWN - len(table.drawn))}

    def settle_tickets(self, table: Table) -> None:
        tickets, table.tickets = table.tickets, []
        for ticket in tickets:
            row = row_for(table, ticket.size)
            returned = ticket.stake * sum(row[hits] * ways for hits, ways in ticket.hits(table.drawn).items())
            returned = min(returned, self.options.max_payout or returned)
            name = "-".join(map(str, ticket.numbers))
            self.enter(table, Line(ticket.player, name, ticket.cost, returned - ticket.cost))
        self.end_round(table)

    def result(self, table: Table) -> Result | None:
        return (
            super().result(table) if table.paytable else indeterminate(Law.PAYTABLE, "the house's paytable")
        )

    def summary(self, table: Table) -> Json:
        return super().summary(table) | {
            "bets": table.tickets,
            "drawn": table.drawn,
            "paytable": table.paytable,
        }

    def verify(self, table: Table) -> None:
        super().verify(table)
        sizes = [len(row) - 1 for row in table.paytable]
        if sizes != sorted(set(sizes)) or max(sizes, default=0) > self.options.max_picks:
            raise Impossible("the paytable's rows are not different offered sizes", "/paytable")
        if table.bets or table.phase == "playing" or (not sizes and table.phase != "betting"):
            raise Impossible("keno is played with tickets, against a paytable", "/phase")
        under_way = table.phase == "closed"
        if len(set(table.drawn)) != len(table.drawn) or (
            table.drawn and under_way == (len(table.drawn) == DRAWN)
        ):
            raise Impossible("the numbers drawn do not fit the phase", "/drawn")
        for ticket in table.tickets:
            self.check_ticket(table, ticket)
