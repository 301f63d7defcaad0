"""Rulepacks: version 1.0 beside rulesatlas, and version 1.1 beside the same game written in Python."""

from functools import partial
from importlib.resources import files

import rulesatlas

import ruleatlas
from benchmarks.harness import compare

PLAYERS = [{"id": "alice"}, {"id": "bob"}]


def example(name):
    return str(files("ruleatlas").joinpath(f"examples/{name}.json"))


def whole_game(library, game_id, actions):
    """Every action of one game, from its first state to its last, through the stateless function."""

    def play(state):
        for action in actions:
            state = library.apply_action(state, action)

    return partial(play, library.new_state(game_id, PLAYERS))


def comparisons():
    points = [{"type": "score", "params": {"player": seat}} for seat in (0, 1, 0, 1, 0)]
    for library in (ruleatlas, rulesatlas):
        library.register_rules(example("first_to_three"))
    yield compare(
        "first_to_three, five calls of apply_action, against rulesatlas",
        whole_game(ruleatlas, "user.first_to_three", points),
        whole_game(rulesatlas, "user.first_to_three", points),
        at_least=15,
    )

    marks = [{"type": "place", "params": {"cell": cell}} for cell in (4, 0, 8, 2, 1, 7, 6, 3, 5)]
    ruleatlas.register_rules(example("tic_tac_toe"))
    yield compare(
        "the tic-tac-toe pack, nine calls of apply_action, against the built-in game",
        whole_game(ruleatlas, "user.tic_tac_toe", marks),
        whole_game(ruleatlas, "G105", marks),
        at_most=5,
    )
