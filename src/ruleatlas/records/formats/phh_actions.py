"""The actions of a poker hand history, such as `d dh p1 AcKd` and `p2 cbr 300`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from ruleatlas.core import quoted
from ruleatlas.records.reader import Transcript, Unreadable

AMOUNT = re.compile(r"(?<=cbr)\s+[0-9]{1,15}(?:\.[0-9]{1,8})?(?!\S)", re.IGNORECASE)
UNKNOWN = "??"
_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,8})?")
_CARDS = re.compile(r"(?:[2-9TJQKA?][CDHS?])+")


class Narration:
    """Turns a history's actions into ours.

    One word covers checking and calling, and one betting and raising, so the chips are followed just
    far enough to tell which is meant.
    """

    def __init__(self, game: Transcript, stacks: list[int], blinds: list[int], decimals: int) -> None:
        self.game = game
        self.decimals = decimals
        self.seats = {f"P{seat + 1}": seat for seat in range(len(stacks))}
        self.stacks = stacks
        """As this round of betting began."""
        self.bets = blinds
        self.opened = any(blinds)
        self.live = set(range(len(stacks)))
        self.hands: list[list[str]] = [[] for _ in stacks]
        self.shown: dict[int, list[str]] = {}
        self.withheld: dict[int, int] = {}
        """Who showed only unknown cards, and on which line."""
        self.betting = False
        self.line = 0

    def tell(self, actions: Sequence[str], lines: Sequence[int]) -> None:
        for action, line in zip(actions, lines, strict=True):
            self.line = line
            words = action.partition("#")[0].upper().split()
            try:
                if words:
                    self._act(words)
            except (KeyError, ValueError):
                raise Unreadable(
                    f"{quoted(action)} is not an action of this hand", self.line, self.game
                ) from None
        for seat, line in self.withheld.items():
            self.line = line
            self._show_or_muck(seat, None)

    def table_known_hands(self, line: int) -> None:
        """A finished hand may leave out the showing of cards that it has already named."""
        self.line = line
        for seat in sorted(self.live - self.shown.keys()):
            if UNKNOWN not in self.hands[seat]:
                self._show_or_muck(seat, [])

    def _act(self, words: list[str]) -> None:
        match words:
            case [player, "F"]:
                self.live.discard(self.seats[player])
                self._move(self.seats[player], "fold")
            case [player, "CC"]:
                self._check_or_call(self.seats[player])
            case [player, "CBR", amount] if _NUMBER.fullmatch(amount):
                self._bet_or_raise(self.seats[player], int(Decimal(amount).scaleb(self.decimals)))
            case ["D", "DH", player, *cards]:
                self._deal_to(self.seats[player], _cards(cards))
            case ["D", "DB", *cards]:
                self._end_round()
                self.game.add(self.line, "deal_board", cards=_cards(cards))
            case [player, "PB"]:
                self.bets[self.seats[player]] = self.game.variant.get("bring_in", 0)
                self._move(self.seats[player], "bring_in")
            case [player, "SD", *cards]:
                self._draw(self.seats[player], _cards(cards) if cards else [])
            case [player, "SM", *cards]:
                self._showdown(self.seats[player], cards)
            case _:
                raise ValueError

    def _move(self, seat: int, kind: str) -> None:
        self.betting = True
        self.game.add(self.line, kind, seat)

    def _check_or_call(self, seat: int) -> None:
        price = max(self.bets)
        if self.bets[seat] < price:
            self.bets[seat] = price
            self._move(seat, "call")
        elif not self._has_nobody_to_bet_against(seat):
            self._move(seat, "check")

    def _has_nobody_to_bet_against(self, seat: int) -> bool:
        """Some histories let a big blind check though the others are all-in for less. That decides nothing."""
        others = self.live - {seat}
        all_in = others and all(self.stacks[other] <= self.bets[other] for other in others)
        return bool(all_in and seat in self.live and self.betting and self.stacks[seat] > self.bets[seat])

    def _bet_or_raise(self, seat: int, to: int) -> None:
        self.game.add(self.line, "raise" if self.opened else "bet", seat, to=to)
        self.bets[seat], self.opened, self.betting = to, True, True

    def _end_round(self) -> None:
        if self.betting:
            self.stacks = [stack - bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
            self.bets, self.opened, self.betting = [0] * len(self.bets), False, False

    def _deal_to(self, seat: int, cards: list[str]) -> None:
        self._end_round()
        self.hands[seat] += cards
        self.shown.pop(seat, None)
        self.game.add(self.line, "deal_to", player=seat, cards=cards)

    def _draw(self, seat: int, cards: list[str]) -> None:
        self._end_round()
        if not cards:
            self.game.add(self.line, "stand_pat", seat)
            return
        for card in cards:
            if card in self.hands[seat]:
                self.hands[seat].remove(card)
        self.game.add(self.line, "discard", seat, cards=cards)

    def _showdown(self, seat: int, words: list[str]) -> None:
        self.withheld.pop(seat, None)
        cards = None if not words else [] if words == ["-"] else _cards(words)
        if cards and UNKNOWN in cards and UNKNOWN in self.hands[seat]:
            self.withheld[seat] = self.line  # the hand is mucked unless it is shown later
        else:
            self._show_or_muck(seat, cards)

    def _show_or_muck(self, seat: int, cards: list[str] | None) -> None:
        """No cards at all is a muck. A hand shown again, or after the pot is won, decides nothing."""
        if len(self.live) == 1 or (seat in self.shown and cards in ([], self.shown[seat])):
            return
        if cards is None:
            self.live.discard(seat)
            self.game.add(self.line, "muck", seat)
        else:
            self.shown[seat] = cards or self.hands[seat].copy()
            self.game.add(self.line, "show", seat, **({"cards": cards} if cards else {}))


def _cards(words: list[str]) -> list[str]:
    """A card of which only the rank or the suit is known counts as unknown."""
    return list(_parsed_cards("".join(words)))


@lru_cache(maxsize=4096)
def _parsed_cards(written: str) -> tuple[str, ...]:
    text = written.replace("10", "T")
    if not _CARDS.fullmatch(text):
        raise ValueError
    cards = (text[start : start + 2] for start in range(0, len(text), 2))
    return tuple(UNKNOWN if "?" in card else card for card in cards)
