"""Durak, with throwing in and optional transfers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    Result,
    Seat,
    Variant,
    draw,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.cards.dealing import TABLE_LAWS, CardView
from ruleatlas.games.cards.finishing import LeavingGame, LeavingTable
from ruleatlas.games.cards.guards import during, each_card, known, passing, under
from ruleatlas.games.cards.pack import RANKS, Card, Piece, Pile, check_holds, concealed, pack_of, rank, suit
from ruleatlas.games.cards.stocks import with_last_shown
from ruleatlas.games.cards.tricks import CardOrder, suit_order

FULL_HAND = 6


class Law(Laws):
    DEAL = (
        "Each player gets six cards. The pack's last card is shown and makes trumps; it is drawn last, or is the"
        " dealer's if all are dealt. Whoever holds the lowest trump attacks the next seat, or else seat 0 does."
    )
    ATTACKING = (
        "A bout opens with any card, and every further attack matches a rank on the table. The first attacker adds"
        " cards or passes, and then the others in seat order, or under `throw_in` only the defender's neighbours."
        " They may go on after the defender gives up, and a cover or giving up lets them all speak again."
    )
    BOUT_LIMIT = (
        "A bout has at most six attacks, the first bout {options.first_bout_limit}, and no more than the defender"
        " held at its start."
    )
    DEFENDING = "The defender covers each attack with a higher card of its suit or a trump, or gives up."
    TRANSFER = (
        "Under `transfer`, a defender who has covered nothing may add a card of the same rank, and so attack the next"
        " player with them all, if that player holds enough cards."
    )
    END_OF_BOUT = (
        "Covered cards are discarded and the defender attacks next; a defender who gave up takes them all and loses"
        " that turn. Hands are refilled to six, from the first attacker round to the defender, who draws last."
    )
    DURAK = "After a bout, a player with no cards is out. The last one left loses, and if none is left it is a draw."


class Options(Variant):
    transfer: Annotated[bool, note("The defender may pass an attack on with a card of its rank.")] = False
    deck: Annotated[Literal[36, 24, 52], note("How many cards the pack has.")] = 36
    first_bout_limit: Annotated[Literal[6, 5], note("The most attacks in the first bout.")] = 6
    throw_in: Annotated[Literal["all", "neighbours"], note("Who may add to an attack.")] = "all"


class Attack(Data):
    card: Card
    cover: Card | None = None


class Table(LeavingTable, kw_only=True):
    phase: Literal["dealing", "playing", "ended"]
    stock: Pile = []
    discards: Pile = []
    trump_card: Piece | None = None
    attacker: Seat = 0
    """Who opened the bout, or last transferred it."""
    bout: list[Attack] = []
    first_bout: bool = True
    given_up: bool = False
    passed: list[Seat] = []

    @property
    def laid_out(self) -> Pile:
        return [card for attack in self.bout for card in (attack.card, attack.cover) if card]

    @property
    def uncovered(self) -> list[Attack]:
        return [attack for attack in self.bout if attack.cover is None]

    @property
    def must_defend(self) -> bool:
        return bool(self.uncovered) and not self.given_up


class View(CardView, kw_only=True):
    stock: Pile
    discards: Pile
    trump_card: str | None
    attacker: Seat | None
    defender: Seat | None
    bout: list[Attack]
    given_up: bool
    out: list[list[Seat]]


class Durak(LeavingGame[Table]):
    about = About(
        scope="One game for two to six: attacks, throwing in, transfers, refilling and the loser.",
        basis="Russian Podkidnoy Durak, and Perevodnoy as an option",
        limitations=(
            "Teams, transferring by showing a trump and redealing a one-suited hand are not covered.",
        ),
    )
    laws = (Law, *TABLE_LAWS)
    participants = Participants(2, 6)
    options: Options
    hand_size = FULL_HAND

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(2, 4) if options.deck == 24 else cls.participants

    @cached_property
    def pack(self) -> Pile:
        return pack_of(RANKS[: self.options.deck // 4])

    def initial(self) -> Table:
        return self.laid(Table)

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.stock, table.discards, table.laid_out

    def order(self, table: Table) -> CardOrder:
        return suit_order(suit(known(table.trump_card, "trump_card")))

    def distribute(self, table: Table, cards: Pile) -> None:
        table.trump_card = cards[-1]
        super().distribute(table, cards)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        holders = (
            seat
            for card in reversed(self.order(table).trumps)
            for seat in self.seats
            if card in table.hands[seat]
        )
        table.phase, table.stock, table.attacker = "playing", rest, next(holders, 0)

    # Who is who

    def defender(self, table: Table) -> int:
        return self.left_from(table, table.attacker)[1]

    def attacks_left(self, table: Table) -> int:
        most = self.options.first_bout_limit if table.first_bout else FULL_HAND
        return min(most - len(table.bout), len(table.hands[self.defender(table)]) - len(table.uncovered))

    def next_attacker(self, table: Table) -> int | None:
        """Who has the right to add a card, if anyone."""
        first, _, *others = self.left_from(table, table.attacker)
        seats = [first, *(others[:1] if self.options.throw_in == "neighbours" else others)]
        able = [seat for seat in seats if table.hands[seat] and seat not in table.passed]
        return able[0] if able and self.attacks_left(table) > 0 else None

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase != "playing":
            return ()
        return (self.defender(table) if table.must_defend else known(self.next_attacker(table), "attacker"),)

    # Attacking

    @move(anytime=True, when=during(Law.ATTACKING, "playing"), law=Law.ATTACKING)
    def attack(self, table: Table, actor: Seat, card: Card) -> None:
        """Open the bout, or add a card to it, even while the defender is thinking."""
        self.check_attack(table, actor, card)
        table.hands[actor].remove(card)
        table.bout.append(Attack(card))
        self.end_bout_if_over(table)

    def attack_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return passing(self.check_attack, table, actor, each_card(table.hands[actor]))

    def check_attack(self, table: Table, seat: int, card: str) -> None:
        if self.attacks_left(table) <= 0:
            raise Law.BOUT_LIMIT.broken(f"this bout allows no more than {len(table.bout)} attacks")
        if seat != self.next_attacker(table):
            raise Law.ATTACKING.broken(f"{who(seat)} has no right to attack now")
        check_holds(seat, table.hands[seat], [card])
        if table.bout and rank(card) not in map(rank, table.laid_out):
            raise Law.ATTACKING.broken(f"no card on the table has the rank of {card}")

    @move(name="pass", when=during(Law.ATTACKING, "playing"), weight=0.5)
    def pass_(self, table: Table, actor: Seat) -> None:
        """Add nothing to the attack."""
        if not table.bout or table.must_defend:
            raise Law.ATTACKING.broken(
                f"{who(actor)} must {'defend or give up' if table.bout else 'open the bout'}"
            )
        table.passed.append(actor)
        self.end_bout_if_over(table)

    # Defending

    def under_attack(self, table: Table) -> None:
        """An attack is waiting for the defender."""
        if table.phase != "playing" or not table.must_defend:
            raise Law.DEFENDING.broken("no attack is waiting for an answer")

    @move(when=under_attack, law=Law.DEFENDING)
    def defend(self, table: Table, actor: Seat, card: Card, against: Card | None = None) -> None:
        """Cover an attack, which must be named if the card beats more than one."""
        check_holds(actor, table.hands[actor], [card])
        attacks = [attack for attack in table.uncovered if against in (None, attack.card)]
        if not attacks:
            raise Law.DEFENDING.broken(f"{against} is not an open attack")
        beaten = [attack for attack in attacks if self.order(table).beats(card, attack.card)]
        if not beaten:
            raise Law.DEFENDING.broken(f"{card} does not beat {' or '.join(each.card for each in attacks)}")
        if len(beaten) > 1:
            raise Law.DEFENDING.needs(f"name the attack that {card} covers")

        table.hands[actor].remove(card)
        beaten[0].cover, table.passed = card, []
        self.end_bout_if_over(table)

    def defend_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        for attack in table.uncovered:
            for card in self.order(table).better(table.hands[actor], attack.card):
                yield {"card": card, "against": attack.card}

    @move(when=under_attack)
    def give_up(self, table: Table) -> None:
        """Take the cards, once the attackers have added theirs."""
        table.given_up, table.passed = True, []
        self.end_bout_if_over(table)

    def give_up_sample(self, table: Table, rng: Random) -> Json | None:
        able = any(self.defend_choices(table, self.defender(table)))
        return None if able and rng.random() < 0.95 else {}

    @move(when=(under(Law.TRANSFER, "transfer"), under_attack), law=Law.TRANSFER)
    def transfer(self, table: Table, actor: Seat, card: Card) -> None:
        """Add a card of the attack's rank, and pass the attack on."""
        self.check_transfer(table, actor, card)
        table.hands[actor].remove(card)
        table.bout.append(Attack(card))
        table.attacker = actor

    def transfer_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return passing(self.check_transfer, table, actor, each_card(table.hands[actor]))

    def check_transfer(self, table: Table, seat: int, card: str) -> None:
        check_holds(seat, table.hands[seat], [card])
        if len(table.uncovered) < len(table.bout):
            raise Law.TRANSFER.broken(f"{who(seat)} has begun to defend")
        if rank(card) != rank(table.bout[0].card):
            raise Law.TRANSFER.broken(f"{card} has not the rank of {table.bout[0].card}")
        target = self.left_from(table, seat)[1]
        if len(table.hands[target]) <= len(table.bout):
            raise Law.TRANSFER.broken(f"{who(target)} holds too few cards to answer {len(table.bout) + 1}")

    # The end of a bout

    def end_bout_if_over(self, table: Table) -> None:
        if table.must_defend or self.next_attacker(table) is not None:
            return
        first, defender, *others = self.left_from(table, table.attacker)
        if table.given_up:
            self.give(table, defender, table.laid_out)
        else:
            table.discards += table.laid_out
        for seat in (first, *others, defender):
            self.draw_from(table.stock, table, seat, max(FULL_HAND - len(table.hands[seat]), 0))

        if done := [seat for seat in self.left_from(table, 0) if not table.hands[seat]]:
            table.out.append(done)
        seats = self.left_from(table, defender + table.given_up)
        table.bout, table.passed, table.given_up, table.first_bout = [], [], False, False
        if len(seats) > 1:
            table.attacker = seats[0]
        else:
            table.phase = "ended"

    def finishing_order(self, table: Table, *remaining: Sequence[int]) -> Iterable[Sequence[int]]:
        return *table.out, *remaining

    def played_result(self, table: Table) -> Result | None:
        if table.phase != "ended":
            return None
        losers = self.left_from(table, 0)
        placings = self.placings(table, losers)
        if not losers:
            return draw(Law.DURAK, placings=placings)
        return win((seat for seat in self.seats if seat not in losers), Law.DURAK, placings=placings)

    # What is shown, and what cannot be

    def bout_facts(self, table: Table) -> Json:
        playing = table.phase == "playing"
        return {
            "trump_card": table.trump_card,
            "attacker": table.attacker if playing else None,
            "defender": self.defender(table) if playing else None,
            "bout": table.bout,
            "given_up": table.given_up,
            "out": table.out,
        }

    def view(self, table: Table, seat: int | None) -> View:
        piles: Json = {"stock": with_last_shown(table.stock), "discards": concealed(table.discards)}
        return View(**self.shown(table, seat) | self.bout_facts(table) | piles)

    def summary(self, table: Table) -> Json:
        trumps = table.trump_card and suit(table.trump_card)
        return self.scoreboard(table) | self.bout_facts(table) | {"trumps": trumps, "stock": len(table.stock)}

    def verify_hand(self, table: Table) -> None:
        out = table.departed
        if table.trump_card not in self.pack or table.stock[-1:] not in ([], [table.trump_card]):
            raise Impossible("the trump card is not the pack's last", "/trump_card")
        if any(table.hands[seat] or table.stock for seat in out):
            raise Impossible("a player is out who holds cards or could draw", "/out")
        if (table.phase == "ended") != (len(out) >= self.players - 1):
            raise Impossible("the game ends just when fewer than two are left", "/phase")
        if table.phase == "playing":
            self.verify_bout(table)

    def verify_bout(self, table: Table) -> None:
        if self.attacks_left(table) < 0 or (not table.bout and (table.given_up or table.passed)):
            raise Impossible("the bout cannot have come to this", "/bout")
        if not all(self.order(table).beats(each.cover, each.card) for each in table.bout if each.cover):
            raise Impossible("a cover does not beat its attack", "/bout")
        self.to_act(table)
