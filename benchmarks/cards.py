"""Hearts and bridge beside rulesatlas: the cards of the middle of a hand."""

from random import Random

import rulesatlas

import ruleatlas
from benchmarks.harness import compare

PLAYERS = [{"id": name} for name in ("north", "east", "south", "west")]
MIDDLE = range(16, 36)
GAMES = {"Hearts": "G047", "bridge": "G046"}


def peer_deal(game_id, rng):
    order = rng.sample(range(52), 52)
    params = (
        {"cards": order} if game_id == "G047" else {"order": order, "dealer": 0, "vulnerable": [False] * 2}
    )
    return {"type": "deal", "params": params}


def own_deal(game_id, rng):
    return ruleatlas.Match(game_id, PLAYERS).draw(rng)


def next_action(library, state, passes, rng):
    """A random card, pass of cards, or call that keeps the auction short."""
    actions = library.legal_actions(state)["actions"]
    if not actions:
        player = len(passes)
        passes.append(player)
        return {
            "type": "pass_cards",
            "params": {"player": player, "cards": state["data"]["hands"][player][:3]},
        }
    if calls := [action for action in actions if action["type"] == "call"]:
        passes.append(None)
        return calls[len(passes) == 1]
    return rng.choice([action for action in actions if action["type"].startswith(("play", "pass_cards"))])


def middle_of_hand(library, game_id, deal):
    rng, passes, steps = Random(1), [], []
    state = library.apply_action(library.new_state(game_id, PLAYERS), deal(game_id, rng))
    while len(steps) < MIDDLE.stop:
        action = next_action(library, state, passes, rng)
        if action["type"].startswith("play"):
            steps.append((state, action))
        state = library.apply_action(state, action)

    def work():
        for before, action in steps[MIDDLE.start :]:
            library.apply_action(before, action)

    return work


def comparisons():
    for name, game_id in GAMES.items():
        yield compare(
            f"{name} apply_action, {len(MIDDLE)} cards, against rulesatlas",
            middle_of_hand(ruleatlas, game_id, own_deal),
            middle_of_hand(rulesatlas, game_id, peer_deal),
            at_least=8,
        )
