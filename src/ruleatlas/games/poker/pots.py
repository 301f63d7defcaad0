"""Forming the main pot and the side pots, and sharing each among its best hands."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ruleatlas.core import Laws
from ruleatlas.games.poker.ranking import ACE_HIGH, Hand
from ruleatlas.games.poker.table import Award, Pot, Table

Hands = Mapping[int, Hand]


class PotLaw(Laws):
    POTS = (
        "Chips that nobody called are returned. A side pot is formed at each all-in level, and each pot goes to"
        " the best live hand among those who paid into it in full. Folded chips stay in the pots."
    )
    ODD_CHIPS = (
        "Equal hands share a pot, and odd chips go singly to them from the button's left."
        " Between a high and a low half, the odd chip goes high."
    )


def collect_bets(table: Table) -> None:
    """Return what nobody called, and move the rest of a round's bets to the middle."""
    bets = table.bets
    *_, called, highest = sorted(bets)
    if highest > called:
        seat = bets.index(highest)
        bets[seat] = called
        table.stacks[seat] += highest - called
        table.returned[seat] += highest - called
    table.committed = [earlier + bet for earlier, bet in zip(table.committed, bets, strict=True)]
    table.bets = [0] * len(bets)


def form_pots(table: Table, order: Sequence[int]) -> list[Pot]:
    """The main pot, then the side pots. Eligible seats are listed in the order given."""
    committed, dead = table.committed, sum(table.dead)
    pots = [Pot(dead, [seat for seat in order if seat not in table.folded])] if dead else []
    below = 0
    for level in sorted(set(committed) - {0}):
        payers = [seat for seat in order if committed[seat] >= level]
        # If all who paid have given up, the last of them had already won this much.
        eligible = [seat for seat in payers if seat not in table.folded] or [
            max(payers, key=table.folded.index)
        ]
        if not pots or pots[-1].eligible != eligible:
            pots.append(Pot(0, eligible))
        pots[-1].chips += (level - below) * len(payers)
        below = level
    return pots


def awards(pot: Pot, hands: Hands, lows: Hands) -> list[Award]:
    """Who gets what of a pot. `lows` holds the qualifying low hands of a high-low game."""
    if len(pot.eligible) == 1:
        return [Award(pot.eligible[0], pot.chips)]
    low_seats = [seat for seat in pot.eligible if seat in lows]
    if not low_seats:
        return _shares(pot.chips, pot.eligible, hands, "whole")
    half = pot.chips // 2
    return _shares(pot.chips - half, pot.eligible, hands, "high") + _shares(half, low_seats, lows, "low")


def _shares(
    chips: int, seats: list[int], hands: Hands, share: Literal["whole", "high", "low"]
) -> list[Award]:
    top = max(hands[seat].merit for seat in seats)
    winners = [seat for seat in seats if hands[seat].merit == top]
    each, odd = divmod(chips, len(winners))
    return [
        Award(seat, each + (index < odd), share, hands[seat].category, _by_rank(hands[seat].cards))
        for index, seat in enumerate(winners)
    ]


def _by_rank(cards: Sequence[str]) -> list[str]:
    return sorted(cards, key=lambda card: (-ACE_HIGH[card[0]], card))
