"""Doppelkopf, with its hidden teams, announcements, marriages and solos."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from random import Random
from typing import Annotated, Literal, get_args

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    Seat,
    Variant,
    between,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.doppelkopf_scoring import KONTRA, PROMISES, RE, game_items
from ruleatlas.games.cards.guards import during, known, under
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal
from ruleatlas.games.cards.pack import Pile, ace_ten_points, pack_of
from ruleatlas.games.cards.tricks import CardOrder, TrickGame, TrickLaw, TrickTable, TrickView

Solo = Literal["clubs", "spades", "hearts", "diamonds", "queens", "jacks", "no_trumps"]
Game = Literal["normal", "marriage", Solo]
Call = Literal["re", "kontra", "no_90", "no_60", "no_30", "no_trick"]

SOLOS = get_args(Solo)
PARTIES = ("re", "kontra")
RANKS = "ATKQJ9"
QUEENS = ("QC", "QS", "QH", "QD")
JACKS = ("JC", "JS", "JH", "JD")
DULLE, CLUB_QUEEN, FOX, CHARLIE = "TH", "QC", "AD", "JC"
TRUMP_SUITS = {"clubs": "C", "spades": "S", "hearts": "H"}
SHORT_TRUMPS = {"queens": QUEENS, "jacks": JACKS, "no_trumps": ()}


class Law(Laws):
    DEAL = "Two of every card from nine to ace are dealt out, or from ten to ace without `nines`."
    TRUMPS = (
        "The trumps are TH, the queens, the jacks (clubs, spades, hearts, diamonds) and then the diamonds. Suits"
        " rank A T K Q J 9. Of two equal cards the first wins, except the second TH under `second_dulle`."
    )
    PARTIES = "Those dealt QC are Re and the others Kontra. Whoever has both, and says nothing, plays a solo."
    CONTRACTS = (
        "Under `contracts` each player in turn passes, or declares a marriage or a solo; the first solo prevails."
        " The soloist is Re, with a suit in the place of diamonds, only queens or jacks as trumps, or none."
    )
    MARRIAGE = (
        "A marriage needs both QC. The first other player to take one of the first three tricks joins Re, and"
        " otherwise it is a solo. Announcements wait for that trick, and each trick before it extends their time."
    )
    ANNOUNCEMENTS = (
        "Under `announcements` you may say your party's name until you play your second card, and no_90, no_60,"
        " no_30 and no_trick each one card later. A skipped level must still be open, and counts. The other"
        " party may reply with its name one card later than the limit of the last announcement."
    )
    WINNING = (
        "Re needs 121 of the 240 points, or 120 if only Kontra was said. A party that misses its own promise"
        " cannot win, and the other then wins unless it misses too."
    )
    GAME_VALUE = (
        "The winners get 1; 1 each if the losers are under 90, 60 or 30 or have no trick; 2 each for Re and Kontra"
        " said; and 1 for every promise. Reaching 120, 90, 60 or 30 against those four promises earns 1 each."
        " If nobody wins, only the points for the game and for what was announced lapse. Everyone scores the"
        " difference between the parties, and a soloist three times that."
    )
    EXTRAS = (
        "Except in a solo, a party gets 1 for each trick of 40 points, each opposing AD that it captures and"
        " taking the last trick with JC, and Kontra gets 1 for winning."
    )
    HIGHEST_TOTAL = "The highest total wins once the agreed hands, {options.deals} in all, are scored."


class Options(Variant):
    announcements: Annotated[bool, note("Re, Kontra and promises may be announced.")] = False
    contracts: Annotated[bool, note("Marriages and solos may be declared.")] = False
    nines: Annotated[bool, note("The pack has 48 cards; without nines, 40.")] = True
    second_dulle: Annotated[bool, note("The second TH beats the first.")] = False
    deals: Deals = 1


class Announcement(Data):
    player: Seat
    level: Annotated[int, between(1, 5)]


class Feat(Data):
    """An extra point, unless it turns out to have been made at a partner's cost."""

    kind: Literal["doppelkopf", "fox", "charlie"]
    player: Seat
    victim: Seat | None = None


class Table(TrickTable, kw_only=True):
    phase: Literal["dealing", "declaring", "playing", "ended"]
    game: Game = "normal"
    declarer: Seat | None = None
    spouse: Seat | None = None
    deciding_trick: Annotated[int, between(0, 3)] = 0
    """Which trick settled a marriage; 0 while none has."""
    club_queens: Annotated[list[Seat], length(0, 2)] = []
    """Who has played QC."""
    announcements: list[Announcement] = []
    feats: list[Feat] = []

    @property
    def courting(self) -> bool:
        return self.game == "marriage" and not self.deciding_trick

    @property
    def re(self) -> list[int]:
        if self.declarer is not None:
            return [self.declarer] if self.spouse is None else [self.declarer, self.spouse]
        return [
            seat for seat, hand in enumerate(self.hands) if CLUB_QUEEN in hand or seat in self.club_queens
        ]

    def party_of(self, seat: int) -> int:
        return RE if seat in self.re else KONTRA

    @property
    def levels(self) -> list[int]:
        levels = [0, 0]
        for each in self.announcements:
            party = self.party_of(each.player)
            levels[party] = max(levels[party], each.level)
        return levels


class View(TrickView, kw_only=True):
    game: Game
    declarer: Seat | None
    parties: list[str]
    announcements: list[Announcement]


@cache
def order_in(game: str) -> CardOrder:
    if game in SHORT_TRUMPS:
        return CardOrder(SHORT_TRUMPS[game], RANKS)
    low = [each + TRUMP_SUITS.get(game, "D") for each in "ATK9"]
    return CardOrder([DULLE, *QUEENS, *JACKS, *(card for card in low if card != DULLE)], RANKS)


class Doppelkopf(TrickGame[Table]):
    about = About(
        scope="Hands or a series: hidden teams, announcements, marriages, solos and extra points.",
        basis="The tournament game of the Deutscher Doppelkopf-Verband, without compulsory solos",
        limitations=(
            "Forehand always leads, and no player has to play a solo.",
            "House rules such as Armut, Schweinchen, throwing in and Bock rounds are not covered.",
        ),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(4)
    options: Options

    @cached_property
    def pack(self) -> Pile:
        cards = dict.fromkeys([*order_in("normal").trumps, *pack_of(RANKS)])
        return [card for card in cards if self.options.nines or card[0] != "9" for _ in range(2)]

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, deals=self.options.deals)

    def initial(self) -> Table:
        return self.laid(Table)

    def order(self, table: Table) -> CardOrder:
        return order_in(table.game)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        if self.options.contracts:
            table.phase = "declaring"
        else:
            self.begin_play(table)

    # Contracts

    @move(when=during(Law.CONTRACTS, "declaring"), law=Law.CONTRACTS, weight=0.3)
    def declare(self, table: Table, actor: Seat, game: Literal["marriage", Solo]) -> None:
        """Declare a marriage, or a solo by its trumps."""
        if game == "marriage" and table.hands[actor].count(CLUB_QUEEN) < 2:
            raise Law.MARRIAGE.broken(f"{who(actor)} does not hold both {CLUB_QUEEN}")
        if table.game not in SOLOS:
            table.game, table.declarer = game, actor
        self.pass_(table)

    @move(name="pass", when=during(Law.CONTRACTS, "declaring"))
    def pass_(self, table: Table) -> None:
        """Declare nothing."""
        if table.turn == table.dealer:
            self.begin_play(table)
        else:
            table.turn = self.after(table.turn)

    # Announcements

    def parties_settled(self, table: Table) -> None:
        """No marriage is waiting for its partner."""
        if table.courting:
            raise Law.MARRIAGE.broken("the marriage has not yet found its partner")

    @move(
        anytime=True,
        when=(
            under(Law.ANNOUNCEMENTS, "announcements"),
            during(Law.ANNOUNCEMENTS, "playing"),
            parties_settled,
        ),
        law=Law.ANNOUNCEMENTS,
        weight=0.05,
    )
    def announce(self, table: Table, actor: Seat, call: Call) -> None:
        """Say your party's name, or promise to hold the other party short."""
        party, levels = table.party_of(actor), table.levels
        if call == PARTIES[1 - party]:
            raise Law.ANNOUNCEMENTS.broken(f"{who(actor)} is not of the party {call}")
        level = 1 if call in PARTIES else PROMISES.index(call) + 2
        if level <= levels[party]:
            raise Law.ANNOUNCEMENTS.broken(f"the party has already announced {call}")

        cards_playable = levels[party] + 1 if levels[party] else levels[1 - party] + 1
        if level > 1 and not levels[party]:
            cards_playable = min(cards_playable, 2)  # A late reply does not reopen the first promise.
        needed = self.hand_size - cards_playable - max(table.deciding_trick - 1, 0)
        if (held := len(table.hands[actor])) < needed:
            raise Law.ANNOUNCEMENTS.broken(
                f"{call} needs {needed} cards in hand, and {who(actor)} has {held}"
            )
        table.announcements.append(Announcement(actor, level))

    def announce_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        return {"call": rng.choice([PARTIES[table.party_of(actor)], PROMISES[0]])}

    # Playing and scoring

    def lay(self, table: Table, seat: int, card: str) -> None:
        if card == CLUB_QUEEN:
            table.club_queens.append(seat)
        super().lay(table, seat, card)

    def winning_place(self, table: Table, cards: Sequence[str]) -> int:
        order = self.order(table)
        if self.options.second_dulle and DULLE in order.trumps and cards.count(DULLE) == 2:
            return cards.index(DULLE, cards.index(DULLE) + 1)
        return order.best(cards)

    def after_trick(self, table: Table, taker: int) -> None:
        trick, number = known(table.last_trick, "last_trick"), sum(self.tricks_won(table))
        if table.courting and (taker != table.declarer or number >= 3):
            table.deciding_trick = min(number, 3)
            table.spouse = None if taker == table.declarer else taker

        if ace_ten_points(trick.cards) >= 40:
            table.feats.append(Feat("doppelkopf", taker))
        for seat, card in zip(self.round_from(trick.leader), trick.cards, strict=True):
            if card == FOX:
                table.feats.append(Feat("fox", taker, seat))
            if card == CHARLIE and seat == taker and not table.hands[taker]:
                table.feats.append(Feat("charlie", taker))
        super().after_trick(table, taker)

    def taken_by_party(self, table: Table) -> list[Pile]:
        re = table.re
        return [
            self.taken_by(table, re),
            self.taken_by(table, (seat for seat in self.seats if seat not in re)),
        ]

    def score_hand(self, table: Table) -> None:
        re = table.re
        solo = len(re) == 1
        items = Counter(game_items(self.taken_by_party(table), table.levels, solo))
        for feat in () if solo else table.feats:
            if feat.victim is None or (feat.victim in re) != (feat.player in re):
                items[feat.kind] += 1 if feat.player in re else -1
        self.settle(table, re, items)

    # What is shown, and what cannot be

    def parties_as_known(self, table: Table, viewer: int | None) -> list[str]:
        if table.phase in ("dealing", "declaring") or table.courting:
            return [PARTIES[RE] if seat == table.declarer else CONCEALED for seat in self.seats]
        all_known = table.declarer is not None or len(table.club_queens) == 2
        shown = {viewer, *table.club_queens, *(each.player for each in table.announcements)}
        return [
            PARTIES[table.party_of(seat)] if all_known or seat in shown else CONCEALED for seat in self.seats
        ]

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            **self.shown(table, seat),
            game=table.game,
            declarer=table.declarer,
            parties=self.parties_as_known(table, seat),
            announcements=table.announcements,
        )

    def summary(self, table: Table) -> Json:
        calls = {name: [name, *PROMISES][:level] for name, level in zip(PARTIES, table.levels, strict=True)}
        ended = table.phase == "ended"
        return self.scoreboard(table) | {
            "game": table.game,
            "parties": self.parties_as_known(table, None),
            "announced": calls,
            "re_points": ace_ten_points(self.taken_by_party(table)[RE]) if ended else None,
        }

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if (table.game == "normal") != (table.declarer is None):
            raise Impossible("a marriage or a solo, and only those, has a declarer", "/declarer")
        if table.spouse is not None and (table.game != "marriage" or table.spouse == table.declarer):
            raise Impossible("only a marriage has a spouse, who is another player", "/spouse")
        if len(table.club_queens) != self.played(table).count(CLUB_QUEEN):
            raise Impossible("a player is noted for each QC that has been played", "/club_queens")
