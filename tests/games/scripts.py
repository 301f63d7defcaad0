"""Short ways to seat players, stack a pack and play a run of moves."""

from ruleatlas import Match
from ruleatlas.games.cards.pack import FULL_PACK


def seated(game, players=2, /, **options):
    """A match among p0, p1 and so on."""
    return Match(game, [f"p{seat}" for seat in range(players)], options)


def act(match, seat, kind, **params):
    match.apply({"type": kind, "params": params, "actor": f"p{seat}"})
    return match


def stacked(top, pack=FULL_PACK):
    """A whole pack that starts with some cards. A dot stands for any other card."""
    top, rest = top.split(), list(pack)
    for card in top:
        if card != ".":
            rest.remove(card)
    return [rest.pop() if card == "." else card for card in top] + rest


def turn(match):
    return [int(player[1:]) for player in match.legal_actions()["constraints"]["to_act"]]


def seen_by(match, seat):
    return match.view(None if seat is None else f"p{seat}")["data"]
