"""Classic Canasta, for two teams or two players."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ruleatlas.core import About, Impossible, Json, Participants, Seat, Secret, allowed, move, who
from ruleatlas.games.cards.canasta_melds import (
    BLACK_THREES,
    RED_THREES,
    Laid,
    MeldLaw,
    Melds,
    WildsOn,
    by_rank,
    canastas,
    check_meld,
    greedy_melds,
    is_wild,
    minimum,
    naturals,
    value,
)
from ruleatlas.games.cards.canasta_table import Law, Options, Table, View
from ruleatlas.games.cards.guards import during, each_card
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, ScoredGame
from ruleatlas.games.cards.pack import JOKER, RANKS, SUITS, Piece, Pile, check_holds, concealed, rank, without


class Plan(NamedTuple):
    """Melding that has passed every check: what is laid, and what is then left in hand."""

    laid: Melds
    hand: Pile


class Canasta(ScoredGame[Table]):
    about = About(
        scope="A whole game: melds, the minimum, the pile and its freezing, red threes, going out and the totals.",
        basis="Classic Canasta",
        limitations=(
            "The ways to meld or take the pile are too many to list: they are described, and checked when made.",
            "An irregular play is refused, so its penalty is not applied. Modern American Canasta is not covered.",
        ),
    )
    laws = (MeldLaw, Law, *SCORED_LAWS)
    participants = Participants.among(2, 4)
    options: Options
    shows_hands = True
    lists_moves = False
    pack = [JOKER] * 4 + [each + family for each in RANKS for family in SUITS for _ in range(2)]
    sides = 2

    @property
    def hand_size(self) -> int:
        return 15 if self.players == 2 else 11

    @property
    def canastas_needed(self) -> int:
        return self.options.canastas_to_go_out or (2 if self.players == 2 else 1)

    @property
    def cards_drawn(self) -> int:
        return self.options.draw or (2 if self.players == 2 else 1)

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table, melds=[{}, {}], red_threes=[[], []])

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.stock, table.pile, *table.red_threes, *table.melds[0].values(), *table.melds[1].values()

    def to_act(self, table: Table) -> Sequence[int]:
        return (self.after(table.turn, 2),) if table.phase == "asking" else super().to_act(table)

    def own_melds(self, table: Table) -> Melds:
        return table.melds[self.side_of(table.turn)]

    def begin_hand(self, table: Table, rest: Pile) -> None:
        turned = 1 + next(place for place, card in enumerate(rest) if not is_wild(card) and rank(card) != "3")
        table.phase, table.pile, table.stock = "drawing", rest[:turned], rest[turned:]
        for seat in self.dealt_to(table):
            self.replace_red_threes(table, seat)

    # Drawing

    def lay_out_red_threes(self, table: Table, seat: int) -> int:
        threes = [card for card in table.hands[seat] if card in RED_THREES]
        table.hands[seat] = without(table.hands[seat], threes)
        table.red_threes[self.side_of(seat)] += threes
        return len(threes)

    def replace_red_threes(self, table: Table, seat: int) -> None:
        while count := self.lay_out_red_threes(table, seat):
            self.draw_from(table.stock, table, seat, count)

    @move(when=during(Law.TURN, "drawing"))
    def draw(self, table: Table, actor: Seat) -> None:
        """Draw from the stock."""
        if not table.stock:
            raise Law.END_OF_STOCK.broken("the stock is empty")
        last = table.stock[-1]
        self.draw_from(table.stock, table, actor, self.cards_drawn)
        self.replace_red_threes(table, actor)
        table.phase = "playing"
        if not table.stock and last in RED_THREES:
            self.score_hand(table)

    def frozen(self, table: Table) -> bool:
        threes = RED_THREES + BLACK_THREES if self.options.black_three_freezes else RED_THREES
        return any(is_wild(card) or card in threes for card in table.pile)

    def pile_is_free(self, table: Table) -> None:
        """Nothing stops the player in turn from taking the pile."""
        top = table.pile[-1]
        if is_wild(top) or rank(top) == "3":
            raise Law.TAKING_THE_PILE.broken(f"{top} stops the pile")
        if table.stock and len(table.pile) == len(table.hands[table.turn]) == 1:
            raise Law.TAKING_THE_PILE.broken("a hand of one card cannot take a pile of one")

    @move(when=(during(Law.TURN, "drawing"), pile_is_free), law=Law.TAKING_THE_PILE, weight=2)
    def take_pile(
        self, table: Table, actor: Seat, cards: Laid | None = None, wilds_on: WildsOn | None = None
    ) -> None:
        """Take the pile, laying these cards from your hand. Its top card joins the meld of its rank."""
        laid = self.sorted_out(table, cards or [], wilds_on, table.pile[-1:])
        self.carry_out(table, self.plan(table, laid, table.pile))
        table.red_threes[self.side_of(actor)] += [card for card in table.pile if card in RED_THREES]
        table.pile = []

    def take_pile_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        if not table.stock and allowed(self.plan, table, {}, table.pile):
            return {}  # The pile has to be taken, and laying more might not be allowed.
        return greedy_melds(table.hands[actor], self.own_melds(table), table.pile[-1])

    @move(name="pass", when=during(Law.END_OF_STOCK, "drawing"))
    def pass_(self, table: Table, actor: Seat) -> None:
        """Take nothing when the stock is gone, which ends the hand."""
        if table.stock:
            raise Law.END_OF_STOCK.broken("there is still a stock")
        if allowed(self.pile_is_free, table) and allowed(self.plan, table, {}, table.pile):
            raise Law.END_OF_STOCK.broken(f"{table.pile[-1]} fits a meld, so {who(actor)} must take the pile")
        self.score_hand(table)

    # Melding

    def sorted_out(
        self, table: Table, cards: Pile, wilds_on: Sequence[str] | None, top: Sequence[str] = ()
    ) -> Melds:
        check_holds(table.turn, table.hands[table.turn], cards)
        ranks = [rank(card) for card in naturals([*cards, *top])]
        return by_rank(cards, wilds_on or (), ranks or self.own_melds(table))

    def plan(self, table: Table, laid: Melds, pile: Sequence[str] = ()) -> Plan:
        """Check that the player in turn may lay some cards, taking the pile if one is given."""
        seat, melds = table.turn, self.own_melds(table)
        cards = [card for added in laid.values() for card in added]
        check_holds(seat, table.hands[seat], cards)
        if pile:
            top, with_top = pile[-1], laid.get(rank(pile[-1]), [])
            if (self.frozen(table) or not melds) and len(naturals(with_top)) < 2:
                raise Law.FROZEN_PILE.broken(f"the pile is frozen, so {top} needs a natural pair")
            laid = laid | {rank(top): [top, *with_top]}

        after = melds | {each: melds.get(each, []) + added for each, added in laid.items()}
        for each in laid:
            check_meld(each, after[each])
        hand = without(table.hands[seat], cards) + [card for card in pile[:-1] if card not in RED_THREES]

        if len(hand) <= 1:
            self.check_may_go_out(table, after)
        elif "3" in laid:
            raise MeldLaw.BLACK_THREES.broken(f"{who(seat)} is not going out")
        if not melds and (pile or len(hand) > 1):
            self.check_minimum(table, laid)
        return Plan(laid, hand)

    def check_minimum(self, table: Table, laid: Melds) -> None:
        worth, needed = sum(map(value, laid.values())), minimum(table.totals[self.side_of(table.turn)])
        if worth < needed:
            raise Law.MINIMUM.broken(f"the melds are worth {worth}, and the team needs {needed}")

    def check_may_go_out(self, table: Table, melds: Melds) -> None:
        if table.forbidden:
            raise Law.PERMISSION.broken(f"{who(table.turn)} was told not to go out")
        if (made := len(canastas(melds))) < self.canastas_needed:
            facts = (
                f"{who(table.turn)} must keep a card: the team has {made} of {self.canastas_needed} canastas"
            )
            raise Law.GOING_OUT.broken(facts)

    def carry_out(self, table: Table, plan: Plan) -> None:
        melds = self.own_melds(table)
        for each, cards in plan.laid.items():
            if each not in melds:
                table.opened_now.append(each)
            table.added_now |= each not in table.opened_now
            melds[each] = self.ordered(melds.get(each, []) + cards)
        table.phase, table.hands[table.turn] = "playing", self.ordered(plan.hand)

    @move(when=during(Law.TURN, "playing"), law=MeldLaw.MELDS, weight=3)
    def meld(self, table: Table, actor: Seat, cards: Laid, wilds_on: WildsOn | None = None) -> None:
        """Lay new melds, or add to your team's. The cards may be of several ranks."""
        if not cards:
            raise MeldLaw.MELDS.broken("no card is laid")
        self.carry_out(table, self.plan(table, self.sorted_out(table, cards, wilds_on)))

    def meld_sample(self, table: Table, actor: Seat, rng: Random) -> Json | None:
        params = greedy_melds(table.hands[actor], self.own_melds(table))
        return params if params["cards"] else None

    def after_action(self, table: Table) -> None:
        if table.phase == "playing" and not table.hands[table.turn]:
            self.score_hand(table, gone_out=True)

    # Going out

    def may_ask(self, table: Table) -> None:
        """There is a partner, who has not yet been asked, and the player could stay in."""
        if self.players == 2 or table.forbidden or len(table.hands[table.turn]) < 2:
            raise Law.PERMISSION.broken(f"{who(table.turn)} has nothing to ask a partner now")

    @move(when=(during(Law.PERMISSION, "playing"), may_ask), law=Law.PERMISSION, covert=True)
    def ask_partner(
        self, table: Table, actor: Seat, cards: Secret[Laid], wilds_on: Secret[WildsOn] | None = None
    ) -> None:
        """Ask whether you may go out by melding these cards. They are shown only if the answer is yes."""
        laid = self.sorted_out(table, cards, wilds_on)
        self.plan_to_go_out(table, laid)
        table.phase, table.proposal = "asking", laid

    def ask_partner_sample(self, table: Table, actor: Seat, rng: Random) -> Json | None:
        return self.meld_sample(table, actor, rng)

    def plan_to_go_out(self, table: Table, laid: Melds) -> Plan:
        plan = self.plan(table, laid)
        if len(plan.hand) > 1:
            raise Law.PERMISSION.broken(f"those melds would not take {who(table.turn)} out")
        return plan

    @move(when=during(Law.PERMISSION, "asking"), law=Law.PERMISSION)
    def answer(self, table: Table, go_out: bool) -> None:
        """Tell your partner to go out, or not to."""
        if go_out:
            self.carry_out(table, self.plan_to_go_out(table, table.proposal))
            table.pile += table.hands[table.turn]
            table.hands[table.turn] = []
        table.phase, table.proposal, table.forbidden = "playing", {}, not go_out

    @move(when=during(Law.TURN, "playing"), law=Law.TURN)
    def discard(self, table: Table, actor: Seat, card: Piece) -> None:
        """End your turn with a discard."""
        check_holds(actor, table.hands[actor], [card])
        table.hands[actor].remove(card)
        table.pile.append(card)
        if not table.hands[actor]:
            return

        if (table.opened_now or table.added_now) and actor not in table.melded_earlier:
            table.melded_earlier.append(actor)
        table.phase, table.turn = "drawing", self.after(actor)
        table.opened_now, table.added_now, table.forbidden = [], False, False

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card(table.hands[actor])

    # Scoring

    def score_hand(self, table: Table, gone_out: bool = False) -> None:
        line = [self.items(table, side) for side in range(self.sides)]
        if gone_out:
            own_canasta = any(each in table.opened_now for each in canastas(self.own_melds(table)))
            unseen = own_canasta and not table.added_now and table.turn not in table.melded_earlier
            line[self.side_of(table.turn)]["going_out"] = 200 if unseen else 100
        self.close_hand(table, line)

    def items(self, table: Table, side: int) -> dict[str, int]:
        melds, threes = table.melds[side], len(table.red_threes[side])
        return {
            "melded": sum(map(value, melds.values())),
            "canastas": sum(500 if naturals(cards) == cards else 300 for cards in canastas(melds).values()),
            "red_threes": (800 if threes == 4 else 100 * threes) * (1 if melds else -1),
            "in_hand": -sum(value(table.hands[seat]) for seat in self.seats_of(side)),
        }

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            **self.shown(table, seat),
            stock=concealed(table.stock),
            pile=table.pile,
            melds=table.melds,
            red_threes=table.red_threes,
            forbidden=table.forbidden,
        )

    def summary(self, table: Table) -> Json:
        needs = [
            0 if melds else minimum(total) for melds, total in zip(table.melds, table.totals, strict=True)
        ]
        return self.scoreboard(table) | {
            "top_card": table.pile[-1] if table.pile else None,
            "pile": len(table.pile),
            "frozen": self.frozen(table),
            "stock": len(table.stock),
            "canastas": self.by_seat([len(canastas(melds)) for melds in table.melds]),
            "minimum": self.by_seat(needs),
        }

    def verify_hand(self, table: Table) -> None:
        for melds in table.melds:
            for each, cards in melds.items():
                check_meld(each, cards)
        laid_out = {*table.red_threes[0], *table.red_threes[1]}
        if not laid_out.issubset(RED_THREES) or any(
            three in hand for hand in table.hands for three in RED_THREES
        ):
            raise Impossible("red threes, and nothing else, are laid out", "/red_threes")
        if table.phase == "ended":
            return

        if not all(table.hands) or (table.phase == "drawing" and not table.pile):
            raise Impossible("play goes on without a hand or a pile", "/phase")
        if table.phase == "asking":
            self.may_ask(table)
            self.plan_to_go_out(table, table.proposal)
        elif table.phase == "playing" and len(table.hands[table.turn]) == 1:
            self.check_may_go_out(table, self.own_melds(table))
