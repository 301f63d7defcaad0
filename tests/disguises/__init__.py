"""For each game with secrets, a way to change only what one seat cannot see.

A module here has `DISGUISES`, from a game's ID to `disguise(data, seat, rng)`. That function rearranges, in a
state's data and in place, every fact that the rules hide from the seat (None for a spectator), and keeps the
state valid. It is written from the rules and never from the game's `view`, which it is there to check.
"""

from importlib import import_module
from pkgutil import iter_modules


def disguise_for(game_id):
    for module in iter_modules(__path__):
        disguises = getattr(import_module(f"{__name__}.{module.name}"), "DISGUISES", {})
        if game_id in disguises:
            return disguises[game_id]
    raise AssertionError(f"{game_id} has hidden information, and no disguise in tests/disguises")


def shuffle_among(piles, rng, pinned=()):
    """Redistribute the cards of some lists in place. Each list keeps its size, and pinned cards their places."""
    slots = [(pile, index) for pile in piles for index, card in enumerate(pile) if card not in pinned]
    cards = [pile[index] for pile, index in slots]
    rng.shuffle(cards)
    for (pile, index), card in zip(slots, cards, strict=True):
        pile[index] = card


def others(piles, seat):
    return [pile for owner, pile in enumerate(piles) if owner != seat]
