"""Basic Rummy, for two to six players."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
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
    between,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during, each_card, passing
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import (
    ACE_LOW,
    FULL_PACK,
    JOKER,
    SUITS,
    Card,
    Piece,
    Pile,
    check_holds,
    concealed,
    pip_value,
    rank,
    suit,
    without,
)
from ruleatlas.games.cards.recycling import Recycling

MeldNumber = Annotated[int, between(0, 17)]


class Law(Laws):
    DEAL = "Two players get ten cards each, three or four get seven, and more get six. One card is turned up."
    DRAWING = "A turn begins by taking the top card of the stock or of the discards."
    MELDING = (
        "After drawing you may lay down melds: three or four of a rank, or three or more in sequence in a suit. The"
        " ace is low, or with `ace` either may follow the king, but a run never turns the corner."
    )
    LAYING_OFF = "After drawing you may add cards to any meld on the table. Melds are never rearranged."
    JOKERS = (
        "With `jokers`, a meld may hold one XX, which stands for a named card. Whoever holds that card may swap it"
        " for the joker in their turn."
    )
    DISCARDING = (
        "A turn ends with a discard, which may be the card just taken from the discards only if it is your last."
        " Under `must_discard` your last card has to be discarded."
    )
    RESHUFFLE = "When the stock is empty, all discards but the top one are shuffled to make a new stock."
    GOING_OUT = (
        "The first empty hand wins, and scores the other hands: court cards 10, jokers 15, aces 1, or 15 if they may"
        " be high, and others their number. Under `rummy_bonus`, going out in one turn scores double."
    )
    HIGHEST_TOTAL = "With a `target`, hands are played until a player reaches it, and the highest total wins."


class Options(Variant):
    target: Annotated[int, between(0, 5000), note("The total that ends the game; 0 plays one hand.")] = 0
    ace: Annotated[Literal["low", "either"], note("Whether an ace may also follow a king.")] = "low"
    rummy_bonus: Annotated[bool, note("Going out in one turn, with nothing laid earlier, scores double.")] = (
        False
    )
    must_discard: Annotated[bool, note("A player goes out only by discarding.")] = False
    jokers: Annotated[Literal[0, 2], note("How many jokers are in the pack.")] = 0


class Meld(Data):
    cards: Pile
    """In order, with a joker written as the card for which it stands."""
    joker: Card | None = None

    @property
    def pieces(self) -> Pile:
        return [JOKER if card == self.joker else card for card in self.cards]


class Table(ScoredTable, kw_only=True):
    phase: Literal["dealing", "drawing", "playing", "reshuffling", "ended"]
    stock: Pile = []
    discards: Pile = []
    """The top card is the last."""
    melds: list[Meld] = []
    taken_up: Piece | None = None
    """The discard that was taken in this turn."""
    laid_earlier: list[Seat] = []
    laid_now: bool = False


class View(ScoredView, kw_only=True):
    stock: Pile
    discards: Pile
    melds: list[Meld]
    taken_up: str | None


class Rummy(Recycling[Table], ScoredGame[Table]):
    about = About(
        scope="A hand or a match: drawing, melds, laying off, jokers, going out and the count.",
        basis="Basic Rummy as commonly played",
        limitations=(
            "Gin, Rummy 500 and games with contracts or an opening minimum are not covered.",
            "The stock is reshuffled as often as it runs out, so a stuck hand ends only by agreement.",
        ),
    )
    laws = (Law, *SCORED_LAWS)
    participants = Participants(2, 6)
    options: Options
    shows_hands = True

    @cached_property
    def pack(self) -> Pile:
        return [*FULL_PACK, *[JOKER] * self.options.jokers]

    @property
    def hand_size(self) -> int:
        return {2: 10, 3: 7, 4: 7}.get(self.players, 6)

    @cached_property
    def ladders(self) -> tuple[str, ...]:
        return (ACE_LOW,) if self.options.ace == "low" else (ACE_LOW, ACE_LOW[1:] + "A")

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table)

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.stock, table.discards, *(meld.pieces for meld in table.melds)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase, table.discards, table.stock = "drawing", rest[:1], rest[1:]

    # Drawing

    @move(when=during(Law.DRAWING, "drawing"))
    def draw(self, table: Table, actor: Seat) -> None:
        """Draw from the stock."""
        self.draw_from(table.stock, table, actor)
        table.phase = "playing"

    @move(when=during(Law.DRAWING, "drawing"), weight=0.1)
    def take_discard(self, table: Table, actor: Seat) -> None:
        """Take the top discard."""
        table.phase, table.taken_up = "playing", table.discards.pop()
        self.give(table, actor, [table.taken_up])

    def spent(self, table: Table) -> Pile:
        return table.discards[:-1]

    def restock(self, table: Table, cards: Pile) -> None:
        table.phase, table.stock, table.discards = "drawing", cards, table.discards[-1:]

    # Melding

    def arranged(self, cards: Sequence[str]) -> Pile | None:
        """Some cards in their order as a set or a run; None if they are neither."""
        if len(set(cards)) != len(cards) or len(cards) < 3 or JOKER in cards:
            return None
        if len(set(map(rank, cards))) == 1:
            return sorted(cards)
        for ladder in self.ladders if len(set(map(suit, cards))) == 1 else ():
            ranks = "".join(sorted(map(rank, cards), key=ladder.index))
            if ranks in ladder:
                return [each + suit(cards[0]) for each in ranks]
        return None

    def built(
        self, table: Table, seat: int, cards: Sequence[str], joker: Card | None, base: Meld, law: Laws
    ) -> Meld:
        """The meld that some cards of a hand make, together with those of a base."""
        check_holds(seat, table.hands[seat], cards)
        if self.options.must_discard and len(cards) == len(table.hands[seat]):
            raise Law.DISCARDING.broken(f"{who(seat)} must keep a card to discard")
        if cards.count(JOKER) + bool(base.joker) > 1:
            raise Law.JOKERS.broken("a meld may hold only one joker")
        if JOKER in cards and not joker:
            raise Law.JOKERS.needs("name the card for which the joker stands")
        if joker and JOKER not in cards:
            raise Law.JOKERS.broken(f"no joker is played to stand for {joker}")

        named = base.cards + [joker if joker and card == JOKER else card for card in cards]
        if not (arranged := self.arranged(named)):
            raise law.broken(f"{' '.join(named)} is neither a set nor a run")
        return Meld(arranged, joker or base.joker)

    def check_meld(self, table: Table, seat: int, cards: Sequence[str], joker: Card | None = None) -> Meld:
        return self.built(table, seat, cards, joker, Meld([]), Law.MELDING)

    @move(when=during(Law.DRAWING, "playing"), law=Law.MELDING, weight=5)
    def meld(
        self,
        table: Table,
        actor: Seat,
        cards: Annotated[list[Piece], length(3, 13)],
        joker: Card | None = None,
    ) -> None:
        """Lay down a set or a run. `joker` names the card for which XX stands."""
        table.melds.append(self.check_meld(table, actor, cards, joker))
        self.part_with(table, cards)

    def meld_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return passing(self.check_meld, table, actor, self.spelt_from(table.hands[actor]))

    @cached_property
    def every_meld(self) -> list[tuple[str, ...]]:
        sets = [
            [each + one for one in some]
            for each in ACE_LOW
            for size in (3, 4)
            for some in combinations(SUITS, size)
        ]
        spans = [
            ladder[start:end]
            for ladder in self.ladders
            for start in range(11)
            for end in range(start + 3, 14)
        ]
        runs = [[each + family for each in span] for span in spans for family in SUITS]
        return list({frozenset(cards): tuple(cards) for cards in sets + runs}.values())

    def spelt_from(self, hand: Pile) -> Iterator[Json]:
        held = set(hand)
        for cards in self.every_meld:
            if held.issuperset(cards):
                yield {"cards": list(cards)}
            if JOKER in held and len(missing := [card for card in cards if card not in held]) <= 1:
                for wild in missing or cards:
                    yield {"cards": [JOKER if card == wild else card for card in cards], "joker": wild}

    def check_lay_off(self, table: Table, seat: int, card: str, meld: int, joker: Card | None = None) -> Meld:
        return self.built(table, seat, [card], joker, meld_at(table, meld), Law.LAYING_OFF)

    @move(when=during(Law.DRAWING, "playing"), law=Law.LAYING_OFF, weight=5)
    def lay_off(
        self,
        table: Table,
        actor: Seat,
        card: Piece,
        meld: MeldNumber | None = None,
        joker: Card | None = None,
    ) -> None:
        """Add a card to a meld. Give its number, counted from 0, if the card fits more than one."""
        if meld is None:
            meld = self.only_target(table, actor, card, joker)
        table.melds[meld] = self.check_lay_off(table, actor, card, meld, joker)
        self.part_with(table, [card])

    def lay_off_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        hand = table.hands[actor]
        plays = [*each_card(hand), *({"card": JOKER, "joker": card} for card in FULL_PACK if JOKER in hand)]
        candidates = (
            play | {"meld": number}
            for number, meld in enumerate(table.melds)
            for play in plays
            if not set(play.get("joker", play["card"])).isdisjoint(meld.cards[0])
        )
        return passing(self.check_lay_off, table, actor, candidates)

    def only_target(self, table: Table, seat: int, card: str, joker: Card | None) -> int:
        check_holds(seat, table.hands[seat], [card])
        if card == JOKER and not joker:
            raise Law.JOKERS.needs("name the card for which the joker stands")
        fitting = [
            number for number, meld in enumerate(table.melds) if self.arranged([*meld.cards, joker or card])
        ]
        if joker:
            fitting = [number for number in fitting if not table.melds[number].joker] or fitting[:1]
        if not fitting:
            raise Law.LAYING_OFF.broken(f"{joker or card} fits no meld")
        if len(fitting) > 1:
            raise Law.LAYING_OFF.needs(f"name the meld for {card}: {' or '.join(map(str, fitting))}")
        return fitting[0]

    @move(when=during(Law.DRAWING, "playing"), law=Law.JOKERS)
    def swap_joker(self, table: Table, actor: Seat, meld: MeldNumber) -> None:
        """Take a meld's joker, for the card for which it stands."""
        target = meld_at(table, meld)
        if target.joker is None:
            raise Law.JOKERS.broken(f"meld {meld} has no joker")
        check_holds(actor, table.hands[actor], [target.joker])
        self.give(table, actor, [JOKER])
        self.part_with(table, [target.joker])
        target.joker = None

    def swap_joker_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return (
            {"meld": number} for number, meld in enumerate(table.melds) if meld.joker in table.hands[actor]
        )

    def part_with(self, table: Table, cards: Sequence[str]) -> None:
        if table.taken_up in cards:
            table.taken_up = None
        table.hands[table.turn], table.laid_now = without(table.hands[table.turn], cards), True
        if not table.hands[table.turn]:
            self.score_hand(table)

    # Discarding and scoring

    @move(when=during(Law.DRAWING, "playing"), law=Law.DISCARDING)
    def discard(self, table: Table, actor: Seat, card: Piece) -> None:
        """End your turn with a discard."""
        self.check_discard(table, actor, card)
        table.hands[actor].remove(card)
        table.discards.append(card)
        if not table.hands[actor]:
            self.score_hand(table)
            return

        if table.laid_now and actor not in table.laid_earlier:
            table.laid_earlier.append(actor)
        table.turn, table.taken_up, table.laid_now = self.after(actor), None, False
        table.phase = "drawing" if table.stock else "reshuffling"

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return passing(self.check_discard, table, actor, each_card(table.hands[actor]))

    def check_discard(self, table: Table, seat: int, card: str) -> None:
        hand = table.hands[seat]
        check_holds(seat, hand, [card])
        if card == table.taken_up and hand.count(card) == 1 < len(hand):
            raise Law.DISCARDING.broken(f"{card} was taken from the discards in this turn")

    def points(self, card: str) -> int:
        return (
            15 if card == JOKER or (rank(card) == "A" and self.options.ace == "either") else pip_value(card)
        )

    def score_hand(self, table: Table) -> None:
        held = sum(self.points(card) for hand in table.hands for card in hand)
        rummy = self.options.rummy_bonus and table.turn not in table.laid_earlier
        self.award(table, table.turn, {"cards_held": held, "rummy": held * rummy})

    def final_standings(self, table: Table) -> Result:
        if self.options.target:
            return super().final_standings(table)
        return self.won_outright(table, table.turn, Law.GOING_OUT)

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        piles: Json = {"stock": concealed(table.stock), "discards": table.discards, "melds": table.melds}
        return View(**self.shown(table, seat) | piles, taken_up=table.taken_up)

    def summary(self, table: Table) -> Json:
        top = table.discards[-1] if table.discards else None
        return self.scoreboard(table) | {"melds": table.melds, "top_card": top, "stock": len(table.stock)}

    def verify_hand(self, table: Table) -> None:
        for meld in table.melds:
            if meld.joker not in (None, *meld.cards) or self.arranged(meld.cards) is None:
                raise Impossible("a meld is neither a set nor a run", "/melds")
        if [seat for seat in self.seats if not table.hands[seat]] != [table.turn] * (table.phase == "ended"):
            raise Impossible("a hand ends just when the player in turn is out of cards", "/hands")
        if table.phase in ("drawing", "reshuffling") and (
            not table.discards or bool(table.stock) != (table.phase == "drawing")
        ):
            raise Impossible("a turn begins with a discard on show, and a stock that is not empty", "/stock")


def meld_at(table: Table, number: int) -> Meld:
    if number >= len(table.melds):
        raise Law.LAYING_OFF.broken(f"there is no meld {number}")
    return table.melds[number]
