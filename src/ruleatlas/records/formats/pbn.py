"""Portable Bridge Notation."""

import re
from collections.abc import Iterator

from ruleatlas.records import tagpairs
from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Transcript, Unreadable, player_ids
from ruleatlas.records.tagpairs import Section

SEATS = ("North", "East", "South", "West")
SEAT_NUMBERS = {name: seat for seat, each in enumerate(SEATS) for name in (each[0], each.upper())}
VULNERABILITIES = {
    "NONE": "none",
    "LOVE": "none",
    "-": "none",
    "NS": "ns",
    "EW": "ew",
    "ALL": "both",
    "BOTH": "both",
}
CALLS = {"PASS": "Pass", "P": "Pass", "X": "X", "DBL": "X", "XX": "XX", "RDBL": "XX"}
UNKNOWN = ("", "?")
UNPLAYED = ("-", "--")
ENDINGS = ("*", "+")
SUITS = "SHDC"
RANKS = "AKQJT98765432"
HIGHEST_BOARD = 999
LONGEST_AUCTION = 319

ANNOTATIONS = re.compile(r"=\d+=|\$\d+|[!?]+")
BID = re.compile(r"([1-7])(NT?|[CDHS])")
CONTRACT = re.compile(rf"{BID.pattern}(X{{0,2}})")
CARD = re.compile(rf"([CDHS])([{RANKS}])")
NUMBER = re.compile(r"[0-9]{1,4}")
SCORE = re.compile(r"(NS|EW)? *([+-]?[0-9]{1,5})(?: *(?:NS|EW) *[+-]?[0-9]{1,5})?")
RESULT = re.compile(r"(NS|EW)? *([0-9]{1,2})(?: *(?:NS|EW) *[0-9]{1,2})?")


class Board:
    """One board's tags, on their way to a transcript."""

    def __init__(self, chunk: Chunk) -> None:
        self.line = chunk.line
        self.sections = tagpairs.read_sections(chunk)
        tags = {name: section.value for name, section in self.sections.items()}

        number = self.value("board")
        numbered = NUMBER.fullmatch(number) and 0 < int(number) <= HIGHEST_BOARD
        self.number = int(number) if numbered else 1
        players = player_ids((tags.get(seat.lower()) for seat in SEATS), SEATS)
        self.game = Transcript("G046", players, {"board": self.number}, metadata=tags)

    def section(self, name: str) -> Section:
        return self.sections.get(name) or Section(name, "", self.line, [], [])

    def value(self, name: str) -> str:
        """A tag's value in capitals; empty if it is unknown."""
        value = self.section(name).value.strip().upper()
        return "" if value in UNKNOWN else value

    def unreadable(self, name: str, expected: str) -> Unreadable:
        section = self.section(name)
        return Unreadable(
            f"{name.title()} is {section.value[:80]!r}, not {expected}", section.line, self.game
        )

    def seat(self, name: str) -> int | None:
        value = self.value(name).removeprefix("^")
        if value in ("", "-"):
            return None
        if value not in SEAT_NUMBERS:
            raise self.unreadable(name, "N, E, S or W")
        return SEAT_NUMBERS[value]

    def words(self, name: str) -> Iterator[tuple[str, int]]:
        """A section's calls or cards in capitals, with their lines."""
        section = self.section(name)
        for written, line in zip(section.words, section.lines, strict=True):
            word = ANNOTATIONS.sub("", written).upper()
            if word in ENDINGS:
                return
            if word:
                yield word, line

    # The deal

    def hands(self) -> list[list[str]]:
        first, _, rest = self.value("deal").replace("10", "T").partition(":")
        written = rest.split()
        shapes = sorted(len(hand.split(".")) for hand in written if hand != "-")
        if first.strip() not in SEAT_NUMBERS or len(written) != 4 or shapes not in ([4] * 3, [4] * 4):
            raise self.unreadable(
                "deal", "a seat and three or four known hands, as in N:AKQ.T98.7654.K32 ..."
            )

        hands = [cards_in(hand) for hand in written]
        if "-" in written:
            held = {card for hand in hands for card in hand}
            hands[written.index("-")] = [
                rank + suit for suit in SUITS for rank in RANKS if rank + suit not in held
            ]
        if [len(hand) for hand in hands] != [13] * 4:
            raise self.unreadable("deal", "four hands of thirteen cards")
        return [hands[(seat - SEAT_NUMBERS[first.strip()]) % 4] for seat in range(4)]

    def deal(self) -> int:
        """Add the deal, and give the dealer."""
        named = (self.seat("dealer"), self.seat("auction"), (self.number - 1) % 4)
        dealer = next(seat for seat in named if seat is not None)
        vulnerable = self.value("vulnerable").replace("N-S", "NS").replace("E-W", "EW")
        if vulnerable and vulnerable not in VULNERABILITIES:
            raise self.unreadable("vulnerable", "None, NS, EW or All")

        hands = self.hands()
        cards = [hands[(dealer + place) % 4][index] for index in range(13) for place in range(1, 5)]
        self.game.add(
            self.section("deal").line,
            "deal",
            cards=cards,
            dealer=dealer,
            vulnerable=VULNERABILITIES.get(vulnerable),
        )
        return dealer

    # The auction

    def auction(self, dealer: int) -> list[str]:
        first = self.seat("auction")
        seat = dealer if first is None else first
        calls: list[str] = []
        for word, line in self.words("auction"):
            if word == "-" and not calls:
                seat += 1
                continue
            for call in self.calls_for(word, line, calls):
                self.game.add(line, "call", actor=(seat + len(calls)) % 4, call=call)
                calls.append(call)
            if len(calls) > LONGEST_AUCTION:
                raise Unreadable(f"no auction has more than {LONGEST_AUCTION} calls", line, self.game)
        return calls

    def calls_for(self, word: str, line: int, before: list[str]) -> list[str]:
        if word == "AP":
            spoken = (place for place in reversed(range(len(before))) if before[place] != "Pass")
            return ["Pass"] * (next(spoken, 0) + 4 - len(before))
        if bid := BID.fullmatch(word):
            return [bid[1] + strain_of(bid[2])]
        if word not in CALLS:
            raise Unreadable(f"{word[:40]!r} is not a call", line, self.game)
        return [CALLS[word]]

    def stated_contract(self) -> tuple[int, str, int] | None:
        """The level, strain and doubling in the Contract tag."""
        value = self.value("contract").replace(" ", "")
        if value in ("", "-", "PASS"):
            return None
        if not (contract := CONTRACT.fullmatch(value)):
            raise self.unreadable("contract", "a contract such as 3NT, 4SX or Pass")
        return int(contract[1]), strain_of(contract[2]), len(contract[3])

    def contract_without_auction(self) -> tuple[str, int] | None:
        """Add what the tags say of a board with no calls, and give the strain and the declarer."""
        line, stated, declarer = self.section("contract").line, self.stated_contract(), self.seat("declarer")
        if self.value("contract") == "PASS":
            for _ in SEATS:
                self.game.add(line, "call", call="Pass")
        if stated is None:
            return None
        if declarer is None:
            raise self.unreadable("declarer", "a seat, which a contract without an auction needs")

        level, strain, doubled = stated
        self.game.add(line, "contract", level=level, strain=strain, declarer=declarer, doubled=doubled)
        return strain, declarer

    # The play

    def play(self, strain: str, declarer: int) -> int:
        """Add the cards in the order of play, which the columns do not give, and count them."""
        from ruleatlas.games.cards.tricks import suit_order

        order = suit_order(None if strain == "NT" else strain)
        first = self.seat("play")
        first = leader = (declarer + 1) % 4 if first is None else first
        words = list(self.words("play"))

        played = 0
        for start in range(0, len(words), 4):
            row = words[start : start + 4] + [("-", 0)] * 3
            trick: list[str] = []
            for seat in (each % 4 for each in range(leader, leader + 4)):
                word, line = row[(seat - first) % 4]
                if word in UNPLAYED:
                    self.note_stray_cards(words, played + len(trick))
                    return played + len(trick)
                trick.append(self.card(word, line))
                self.game.add(
                    line, "play", actor=declarer if seat == (declarer + 2) % 4 else seat, card=trick[-1]
                )
            played += 4
            leader = (leader + order.best(trick)) % 4
        return played

    def card(self, word: str, line: int) -> str:
        if not (card := CARD.fullmatch(word.replace("10", "T"))):
            raise Unreadable(f"{word[:40]!r} is not a card", line, self.game)
        return card[2] + card[1]

    def note_stray_cards(self, words: list[tuple[str, int]], played: int) -> None:
        cards = [line for word, line in words if word not in UNPLAYED]
        if len(cards) > played:
            self.game.warnings.append((cards[-1], "cards that follow a gap in the play were not checked"))

    # What the tags claim

    def stated_tricks(self, declarer: int) -> int | None:
        value = self.value("result").removeprefix("^")
        if value in ("", "-"):
            return None
        if not (result := RESULT.fullmatch(value)):
            raise self.unreadable("result", "a number of tricks")
        return 13 - int(result[2]) if result[1] == ("EW", "NS")[declarer % 2] else int(result[2])

    def declare(self, name: str, **final: object) -> None:
        self.game.declare(self.section(name).line, final=final)

    def declare_contract(self) -> None:
        if stated := self.stated_contract():
            level, strain, doubled = stated
            self.declare("contract", contract=f"{level}{strain}{'X' * doubled}")
            if (declarer := self.seat("declarer")) is not None:
                self.declare("contract", declarer=declarer)
        elif self.value("contract") == "PASS":
            self.declare("contract", contract="Pass")

    def declare_score(self, declarer: int) -> None:
        """A score that names no side is the declarer's."""
        if score := SCORE.fullmatch(self.value("score")):
            side = score[1] or ("NS", "EW")[declarer % 2]
            self.declare("score", score_ns=int(score[2]) * (1 if side == "NS" else -1))


def cards_in(hand: str) -> list[str]:
    suits = zip(SUITS, hand.split("."), strict=False)
    return [rank + suit for suit, ranks in suits for rank in ranks if rank != "-"]


def strain_of(written: str) -> str:
    return "NT" if written == "N" else written


def bid_contract(dealer: int, calls: list[str]) -> tuple[str, int] | None:
    """The strain and the declarer, if the calls are a whole and legal auction that names them."""
    from ruleatlas.core import BrokenLaw
    from ruleatlas.games.cards.bridge_scoring import contract_of

    try:
        contract = contract_of(dealer, tuple(calls))
    except BrokenLaw:
        return None  # The checker meets the same call, and cites the law.
    return (contract.strain, contract.declarer) if contract else None


def translate(chunk: Chunk) -> Transcript:
    board = Board(chunk)
    dealer = board.deal()
    calls = board.auction(dealer)
    contract = bid_contract(dealer, calls) if calls else board.contract_without_auction()
    board.declare_contract()
    if contract is None:
        if any(word not in UNPLAYED for word, _ in board.words("play")):
            raise Unreadable("cards are played without a contract", board.section("play").line, board.game)
        board.declare_score(0)
        return board.game

    strain, declarer = contract
    played = board.play(strain, declarer)
    if (tricks := board.stated_tricks(declarer)) is not None:
        if played < 52:
            board.game.add(board.section("result").line, "award_tricks", declarer_tricks=tricks)
        board.declare("result", declarer_tricks=tricks)
    board.declare_score(declarer)
    return board.game


FORMAT = Format(
    name="pbn",
    title="Portable Bridge Notation",
    games=("G046",),
    suffixes=(".pbn",),
    sniff=lambda head: "deal" in tagpairs.first_tags(head),
    split=tagpairs.split_boards,
    translate=translate,
    longest=MAX_NOTATION,
)
