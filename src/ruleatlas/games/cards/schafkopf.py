"""Bavarian Schafkopf. Acorns are written C, leaves S, hearts H and bells D; the Ober is Q and the Unter J."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, Literal, get_args

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    event,
    move,
    note,
    who,
)
from ruleatlas.games.cards.contracts import (
    ContractGame,
    ContractLaw,
    ContractTable,
    ContractView,
    Matadors,
    unbroken_top,
)
from ruleatlas.games.cards.guards import during, known, passing
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal
from ruleatlas.games.cards.pack import ACE_TEN_RANKS, SUITS, Pile, Suit, ace_ten_points, pack_of
from ruleatlas.games.cards.tricks import CardOrder, TrickLaw

Game = Literal["partner", "wenz", "solo", "wenz_tout", "solo_tout", "sie"]
GAMES = get_args(Game)
OBERS = ("QC", "QS", "QH", "QD")
UNTERS = ("JC", "JS", "JH", "JD")
SOLO_STAKE = 50
EXTRA = 10


class Law(Laws):
    DEAL = (
        "Each player gets eight cards. Acorns are C, leaves S, hearts H and bells D; Ober is Q and Unter J."
    )
    CONTRACT = (
        "Without `auction` the game is a solo. From forehand each player may bid it or pass, and the first to bid"
        " plays it. An official may record it instead."
    )
    AUCTION = (
        "From forehand each player speaks once, to pass or to name a higher game: partner, wenz, solo, wenz_tout,"
        " solo_tout or sie. Without `auction` only a solo is bid. After four passes the next dealer deals again."
    )
    TRUMPS = (
        "The trumps are the Obers, the Unters and then the solo's suit, or hearts in a partner game. In a Wenz"
        " they are the Unters alone. Suits rank ace, ten, king, Ober, nine, eight, seven."
    )
    CALLING = (
        "A partner game calls a plain ace that the declarer lacks, holding another plain card of that suit."
    )
    CALLED_ACE = (
        "The called ace must be played when its suit is first led, and may not be thrown away before then except"
        " on the last trick. Its holder may lead a lower card of the suit only from four or more, which frees it."
    )
    SIE = "Only a hand of all the Obers and Unters may bid sie. It wins unplayed, at four times solo and runners."
    KONTRA = (
        "Under `kontra` a defender may double, and the declaring side redouble, until the second card falls."
    )
    PAYMENT = (
        "The declaring side needs 61 points. A solo or Wenz is worth 50 and a partner game {options.partner_stake};"
        " add 10 if the declarers have 91 or more, or 30 or less, 10 if a side has no trick, and 10 for each"
        " runner from three, in a Wenz from two. A tout needs every trick and pays twice its stake and runners."
    )
    HIGHEST_TOTAL = "The highest total wins once the agreed hands, {options.deals} in all, are scored."


class Options(Variant):
    auction: Annotated[bool, note("The players bid, and every kind of game may be played.")] = False
    partner_stake: Annotated[Literal[10, 20], note("What a partner game is worth.")] = 10
    kontra: Annotated[bool, note("Games may be doubled and redoubled.")] = False
    deals: Deals = 1


class Contract(Data):
    game: Game
    trumps: Suit | None = None
    """A solo's suit."""
    ace: Suit | None = None
    """The suit of the ace that a partner game calls."""

    @property
    def called_ace(self) -> str | None:
        return self.ace and f"A{self.ace}"

    @property
    def tout(self) -> bool:
        return self.game.endswith("_tout")


class Table(ContractTable, kw_only=True):
    phase: Literal["dealing", "contract", "bidding", "playing", "ended"]
    contract: Contract | None = None
    partner: Seat | None = None
    called_suit_led: bool = False
    runners: Matadors = 0


class View(ContractView, kw_only=True):
    contract: Contract | None
    partner: Seat | Literal["?"] | None


@cache
def order_in(game: str, trumps: str | None) -> CardOrder:
    if game.startswith("wenz"):
        return CardOrder(UNTERS, ACE_TEN_RANKS)
    return CardOrder([*OBERS, *UNTERS, *(each + (trumps or "H") for each in "ATK987")], ACE_TEN_RANKS)


class Schafkopf(ContractGame[Table]):
    about = About(
        scope="Hands or a series: bidding, partner games, Wenz, solos, touts, runners and payments.",
        basis="Bavarian Schafkopf with the long pack",
        limitations=(
            "Each player bids once and names the whole game, where at a table the bidders reveal it by degrees.",
            "Geier, suit Wenz, Ramsch, a pot for passed hands and doubling before the bidding are not covered.",
        ),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(4)
    options: Options

    @cached_property
    def pack(self) -> Pile:
        return [*OBERS, *UNTERS, *pack_of("ATK987")]

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, deals=self.options.deals)

    def initial(self) -> Table:
        return self.laid(Table)

    def order(self, table: Table) -> CardOrder:
        contract = known(table.contract, "contract")
        return order_in(contract.game, contract.trumps)

    def declarers(self, table: Table) -> list[int]:
        return [self.declarer(table)] + ([] if table.partner is None else [table.partner])

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase = "bidding" if self.options.auction else "contract"

    @event(when=during(ContractLaw.CONTRACT, "contract"), law=ContractLaw.CONTRACT)
    def contract(self, table: Table, declarer: Seat, trumps: Suit) -> None:
        """Record who plays the solo, and in which suit."""
        table.declarer, table.contract, table.partner = declarer, Contract("solo", trumps), None
        self.begin_game(table)

    # The auction

    @move(when=during(Law.AUCTION, "contract", "bidding"), law=Law.AUCTION)
    def bid(
        self, table: Table, actor: Seat, game: Game, trumps: Suit | None = None, ace: Suit | None = None
    ) -> None:
        """Name a game: a solo with its `trumps`, or a partner game with the suit of the called `ace`."""
        contract = self.check_bid(table, actor, game, trumps, ace)
        holders = (seat for seat in self.seats if contract.called_ace in table.hands[seat])
        table.declarer, table.contract, table.partner = actor, contract, next(holders, None)
        if self.options.auction:
            self.next_bidder(table)
        else:
            self.begin_game(table)

    def bid_values(self) -> Limits:
        return {} if self.options.auction else {"game": ["solo"], "ace": ()}

    def bid_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        suits: list[Json] = [{}, *({name: suit} for name in ("trumps", "ace") for suit in SUITS)]
        games = GAMES if self.options.auction else ["solo"]
        return passing(
            self.check_bid, table, actor, ({"game": game} | named for game in games for named in suits)
        )

    def check_bid(
        self, table: Table, seat: int, game: Game, trumps: Suit | None = None, ace: Suit | None = None
    ) -> Contract:
        if table.contract and GAMES.index(game) <= GAMES.index(table.contract.game):
            raise Law.AUCTION.broken(f"{game} is not higher than {table.contract.game}")
        contract, hand = Contract(game, trumps, ace), table.hands[seat]
        check_named(contract)
        if game == "sie" and set(hand) != {*OBERS, *UNTERS}:
            raise Law.SIE.broken(f"{who(seat)} does not hold every Ober and Unter")
        if contract.called_ace in hand:
            raise Law.CALLING.broken(f"{who(seat)} holds {contract.called_ace}")
        if ace and not order_in(game, trumps).of_suit(hand, ace):
            raise Law.CALLING.broken(f"{who(seat)} holds no plain card of the suit of {contract.called_ace}")
        return contract

    @move(name="pass", when=during(Law.AUCTION, "contract", "bidding"), weight=2)
    def pass_(self, table: Table) -> None:
        """Name no game."""
        self.next_bidder(table)

    def next_bidder(self, table: Table) -> None:
        if table.turn != table.dealer:
            table.turn = self.after(table.turn)
        elif table.contract:
            self.begin_game(table)
        else:
            table.phase = "ended"

    def begin_game(self, table: Table) -> None:
        game = known(table.contract, "contract").game
        cards = [card for seat in self.declarers(table) for card in table.hands[seat]]
        runners = unbroken_top(self.order(table).trumps[: None if game == "partner" else 8], cards)
        table.runners = runners if runners >= (2 if game.startswith("wenz") else 3) else 0

        if game == "sie":
            self.settle(
                table, self.declarers(table), {"game": 4 * SOLO_STAKE, "runners": 4 * EXTRA * runners}
            )
        else:
            self.begin_play(table)

    # Playing

    def check_in_time(self, table: Table, seat: int) -> None:
        if len(self.played(table)) > 1:
            raise Law.KONTRA.broken("the second card has fallen")

    def check_play(self, table: Table, seat: int, card: str) -> None:
        super().check_play(table, seat, card)
        ace, hand = known(table.contract, "contract").called_ace, table.hands[seat]
        if ace is None or ace not in hand or table.called_suit_led:
            return

        order = self.order(table)
        in_called_suit = order.suit_of((table.trick.cards or [card])[0]) == ace[1]
        if not in_called_suit:
            if card == ace and len(hand) > 1:
                raise Law.CALLED_ACE.broken(f"{ace} may not be thrown away before its suit is led")
        elif card != ace and table.trick.cards:
            raise Law.CALLED_ACE.broken(f"the called suit was led, and {who(seat)} holds {ace}")
        elif card != ace and len(order.of_suit(hand, ace[1])) < 4:
            raise Law.CALLED_ACE.broken(f"{who(seat)} holds {ace} and fewer than four cards of its suit")

    def after_trick(self, table: Table, taker: int) -> None:
        contract, lead = known(table.contract, "contract"), known(table.last_trick, "last_trick").cards[0]
        if self.order(table).suit_of(lead) == contract.ace:
            table.called_suit_led = True
        if not table.hands[taker] or (contract.tout and taker != table.declarer):
            self.score_hand(table)

    def score_hand(self, table: Table) -> None:
        contract, declarers = known(table.contract, "contract"), self.declarers(table)
        cards = self.taken_by(table, declarers)
        stake = self.options.partner_stake if contract.called_ace else SOLO_STAKE
        items = {"game": stake, "runners": EXTRA * table.runners}

        if contract.tout:
            factor = 2 if len(cards) == len(self.pack) else -2
        else:
            points = ace_ten_points(cards)
            items["schneider"] = EXTRA * (not 30 < points < 91)
            items["schwarz"] = EXTRA * (len(cards) in (0, len(self.pack)))
            factor = 1 if points > 60 else -1
        self.settle(table, declarers, {name: each * factor * table.factor for name, each in items.items()})

    # What is shown, and what cannot be

    def partner_as_known(self, table: Table, seat: int | None) -> int | Literal["?"] | None:
        partner = table.partner
        if partner is None or partner == seat or partner in table.doublers:
            return partner
        return "?" if known(table.contract, "contract").called_ace in table.hands[partner] else partner

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            **self.shown(table, seat), contract=table.contract, partner=self.partner_as_known(table, seat)
        )

    def summary(self, table: Table) -> Json:
        played = table.phase == "ended" and table.contract is not None
        partner = self.partner_as_known(table, None)
        points = ace_ten_points(self.taken_by(table, self.declarers(table))) if played else None
        return self.scoreboard(table) | {
            "contract": table.contract,
            "partner": None if partner == CONCEALED else partner,
            "declarer_points": points,
            "runners": table.runners if played else None,
        }

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        ace = table.contract.called_ace if table.contract else None
        if (ace is None) != (table.partner is None):
            raise Impossible("there is a partner just when an ace is called", "/partner")
        if table.contract is None:
            return

        check_named(table.contract)
        strays = any(ace in hand for seat, hand in enumerate(table.hands) if seat != table.partner)
        if strays or self.declarer(table) == table.partner:
            raise Impossible("the partner is another player, who was dealt the called ace", "/partner")


def check_named(contract: Contract) -> None:
    if bool(contract.trumps) != contract.game.startswith("solo"):
        raise Law.AUCTION.broken(f"{contract.game} is bid {'without' if contract.trumps else 'with'} trumps")
    if bool(contract.ace) != (contract.game == "partner"):
        raise Law.AUCTION.broken(
            f"{contract.game} is bid {'without' if contract.ace else 'with'} an ace to call"
        )
    if contract.called_ace == "AH":
        raise Law.CALLING.broken("AH is a trump")
