"""Sets of cards that add up to a number."""

from collections.abc import Callable, Iterator, Sequence

from ruleatlas.games.cards.pack import Pile


def subsets_totalling(cards: Sequence[str], total: int, value: Callable[[str], int]) -> Iterator[Pile]:
    for index, card in enumerate(cards):
        rest = total - value(card)
        if rest == 0:
            yield [card]
        elif rest > 0:
            yield from ([card, *others] for others in subsets_totalling(cards[index + 1 :], rest, value))
