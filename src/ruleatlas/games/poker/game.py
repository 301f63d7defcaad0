"""What every poker game shares around the betting and the dealing: the showdown, the session and the views."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated

from ruleatlas.core import (
    CONCEALED,
    Data,
    Impossible,
    Json,
    Laws,
    PerSeat,
    Placing,
    Result,
    Seat,
    Variant,
    allowed,
    between,
    by_score,
    draw,
    event,
    move,
    note,
    places,
    ranking,
    who,
    win,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import PackLaw, Pile
from ruleatlas.games.poker import pots
from ruleatlas.games.poker.betting import BettingLaw
from ruleatlas.games.poker.checks import verify_table
from ruleatlas.games.poker.dealing import BETWEEN_HANDS, Cards, Dealing, DealLaw, check_known, check_unseen
from ruleatlas.games.poker.ranking import Ranking, any_five, best, eight_low, high
from ruleatlas.games.poker.table import UNKNOWN, Chips, Decimals, Posts, Pot, Stack, Table

ForcedBet = Annotated[int, between(0, 10**13)]
BetSize = Annotated[int, between(1, 10**13)]


class PokerLaw(Laws):
    SETUP = (
        "Stacks are 1000 and the last seat has the button, unless others are set up before the first deal."
    )
    RANKING = (
        "From the top: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair,"
        " pair, high card. Ranks and kickers within five cards break ties, and suits never do. A-2-3-4-5 is the"
        " lowest straight, and none wraps round."
    )
    SHOWDOWN = (
        "The last player not to fold wins unseen. Otherwise the live hands are shown when the betting is over."
        " Where the cards are reported as they fall, each player shows, or mucks and gives up the hand."
    )
    SESSION = (
        "The button moves on after each hand, and players without chips leave. When the hands are played, or one"
        " player has everything, the largest gain wins. With `hands` 0, places follow the order of going broke."
    )


POKER_LAWS = (PokerLaw.SETUP, DealLaw, PackLaw.WHOLE_PACK, BettingLaw, PokerLaw, pots.PotLaw)
EIGHT_LOW = (
    "An eight-low is five different ranks of 8 or below, ace low, compared from the top and regardless of"
    " straights and flushes. With no such hand, high takes all."
)
LIMITATIONS = (
    "An illegal action is refused: there are no floor rulings on string bets, misdeals or acting out of turn.",
    "There is no rake, no rebuy, no rising blind or ante, and no running it twice.",
    "The button moves to the next player with chips, so that when one leaves another may miss or repeat a blind.",
)


class PokerOptions(Variant):
    hands: Annotated[
        int, between(0, 10_000), note("How many hands; 0 plays until one player has everything.")
    ] = 1


class View(Data):
    phase: str
    street: str
    button: int
    to_act: list[int]
    stacks: list[int]
    bets: list[int]
    pot: int
    folded: list[int]
    hands: list[Pile]
    board: Pile
    stock: int
    drawn: list[int | None]
    discards: list[Pile]
    pots: list[Pot]


class PokerGame(Dealing):
    options: PokerOptions

    @property
    def hand_ranking(self) -> Ranking:
        return high

    @property
    def splits_with_low(self) -> bool:
        return False

    def fives(self, hand: Pile, board: Pile) -> Iterable[Sequence[str]]:
        """Every set of five cards that a player may play."""
        return any_five(hand + board)

    @event(when=during(PokerLaw.SETUP, "waiting"), weight=0, law=PokerLaw.SETUP)
    def setup(
        self,
        table: Table,
        stacks: PerSeat[Stack] | None = None,
        button: Seat | None = None,
        decimals: Annotated[Decimals, note("2 if a chip is a hundredth of the unit that is quoted.")]
        | None = None,
        antes: PerSeat[Chips] | None = None,
    ) -> None:
        """Give the stacks and the first button. `antes` replaces the first hand's, seat by seat."""
        if stacks is not None:
            table.buy_ins, table.stacks = stacks, stacks.copy()
        if button is not None:
            table.button = button
        if decimals is not None:
            table.decimals = decimals
        if antes is not None:
            table.posts = table.posts or Posts()
            table.posts.antes = antes

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase in ("betting", "bring_in", "drawing"):
            return (table.turn,)
        if self.betting_is_over(table):
            return [seat for seat in self.live(table) if seat not in table.shown]
        return ()

    # The showdown

    def betting_is_over(self, table: Table) -> bool:
        if table.phase == "dealing" and table.street:
            return len(self.with_chips(table, table.button)) < 2
        return table.phase == "showdown"

    def end_betting(self, table: Table) -> None:
        live = self.live(table)
        if len(live) > 1 and not table.observed:
            table.shown = live
        if len(live) in (1, len(table.shown)):
            self.settle(table)
        else:
            table.phase = "showdown"

    def hands_may_be_shown(self, table: Table) -> None:
        """The betting is over, in a hand whose cards are reported as they fall."""
        if not self.betting_is_over(table):
            raise PokerLaw.SHOWDOWN.broken("the betting is not over")

    @move(when=hands_may_be_shown, law=PokerLaw.SHOWDOWN)
    def show(self, table: Table, actor: Seat, cards: Cards | None = None) -> None:
        """Show your hand. Name its cards if any was unknown."""
        if cards:
            self.reveal(table, actor, cards)
        check_known(table.hands[actor], f"the cards that {who(actor)} shows")
        table.shown.append(actor)
        if table.phase == "showdown":
            self.end_betting(table)

    def reveal(self, table: Table, seat: int, cards: Pile) -> None:
        hand = table.hands[seat]
        new = [card for card in cards if card not in hand and card != UNKNOWN]
        if len(cards) > len(hand) or len(new) > hand.count(UNKNOWN):
            raise PokerLaw.SHOWDOWN.broken(
                f"{who(seat)} shows {' '.join(cards)} but was dealt {' '.join(hand)}"
            )
        check_unseen(table, new)
        for card in new:
            hand[hand.index(UNKNOWN)] = card

    @move(when=hands_may_be_shown, weight=0.2)
    def muck(self, table: Table, actor: Seat) -> None:
        """Give up your hand unseen."""
        table.folded.append(actor)
        if table.phase == "showdown" or len(self.live(table)) == 1:
            self.end_betting(table)
        else:
            self.deal_on(table)

    def settle(self, table: Table) -> None:
        contenders = table.shown if len(table.shown) > 1 else []
        hands = {
            seat: best(self.fives(table.hands[seat], table.board), self.hand_ranking) for seat in contenders
        }
        lows = {}
        for seat in contenders if self.splits_with_low else ():
            if (low := best(self.fives(table.hands[seat], table.board), eight_low)).merit:
                lows[seat] = low

        table.pots = pots.form_pots(table, self.left_of(table.button))
        for pot in table.pots:
            pot.awards = pots.awards(pot, hands, lows)
            for award in pot.awards:
                table.stacks[award.player] += award.chips
        if 0 in table.stacks:
            self.eliminate(table)
        table.committed, table.dead, table.posts = [0] * self.players, [0] * self.players, None
        table.phase, table.hands_played = "ended", table.hands_played + 1

    def eliminate(self, table: Table) -> None:
        """Of those who go broke in one hand, whoever brought more to it is placed higher."""
        out = {seat for group in table.eliminated for seat in group}
        broke = [seat for seat in self.seats if not table.stacks[seat] and seat not in out]

        def brought(seat: int) -> int:
            return table.committed[seat] + table.dead[seat]

        table.eliminated += [list(group) for _, group in groupby(sorted(broke, key=brought), key=brought)]

    # The session

    def is_over(self, table: Table) -> bool:
        if table.phase != "ended":
            return False
        return table.hands_played == self.options.hands or table.stacks.count(0) == self.players - 1

    def gains(self, table: Table) -> list[int]:
        return [stack - bought for stack, bought in zip(table.stacks, table.buy_ins, strict=True)]

    def result(self, table: Table) -> Result | None:
        if not self.is_over(table):
            return None
        placings = by_score(self.gains(table)) if self.options.hands else self.by_survival(table)
        if self.players > 2:
            return ranking(placings, PokerLaw.SESSION, "session_over")
        if placings[1].place == 1:
            return draw(PokerLaw.SESSION, "session_over", placings=placings)
        return win(placings[0].seat, PokerLaw.SESSION, "session_over", placings=placings)

    def by_survival(self, table: Table) -> list[Placing]:
        lasted = {seat: index for index, group in enumerate(table.eliminated) for seat in group}
        ranked = places(self.seats, key=lambda seat: -lasted.get(seat, len(table.eliminated)))
        gains = self.gains(table)
        return [Placing(seat, place, gains[seat]) for place, seat in ranked]

    # What is shown

    def seen(self, table: Table, owner: int, seat: int | None) -> Pile:
        hand = table.hands[owner]
        if owner == seat or owner in table.shown:
            return hand
        ace = table.shown_aces[owner]
        if ace:
            return [ace] + [CONCEALED] * (len(hand) - 1)
        public = self.face_up(hand)
        return [card if card in public else CONCEALED for card in hand]

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            phase=table.phase,
            street=self.streets[table.street].name,
            button=table.button,
            to_act=list(self.to_act(table)),
            stacks=table.stacks,
            bets=table.bets,
            pot=table.pot,
            folded=table.folded,
            hands=[self.seen(table, owner, seat) for owner in self.seats],
            board=table.board,
            stock=len(table.stock),
            drawn=table.drawn,
            discards=[
                pile if owner == seat else [CONCEALED] * len(pile)
                for owner, pile in enumerate(table.discards)
            ],
            pots=table.pots,
        )

    def summary(self, table: Table) -> Json:
        betting = table.phase in ("betting", "bring_in")
        totals = self.totals(table) if betting and allowed(self.check_may_raise, table) else None
        return {
            "phase": table.phase,
            "street": self.streets[table.street].name,
            "hands_played": table.hands_played,
            "button": table.button,
            "score": table.stacks,
            "stacks": [table.money(stack) for stack in table.stacks] if table.decimals else table.stacks,
            "decimals": table.decimals,
            "gains": self.gains(table),
            "pot": table.pot,
            "bets": table.bets,
            "to_call": self.owed(table) if betting else None,
            "raise_to": [totals[0], totals[-1]] if totals else None,
            "folded": table.folded,
            "board": table.board,
            "returned": table.returned,
            "pots": table.pots,
        }

    def verify(self, table: Table) -> None:
        verify_table(self, table)
        last = self.options.hands - (table.phase not in BETWEEN_HANDS)
        if self.options.hands and table.hands_played > last:
            raise Impossible("play goes on after the last hand", "/hands_played")
        self.verify_own_rules(table)

    def verify_own_rules(self, table: Table) -> None:
        """Refuse what belongs to another kind of poker."""
        if (
            table.phase in ("bring_in", "drawing", "reshuffling")
            or any(table.discards)
            or any(table.shown_aces)
        ):
            raise Impossible("this game has neither a bring-in nor a draw", "/phase")
