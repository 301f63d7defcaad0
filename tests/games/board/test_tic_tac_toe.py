from collections import Counter
from functools import cache
from itertools import product

import pytest

import ruleatlas
from ruleatlas import Match
from tests.support import law_of, listed, refused

PLAYERS = [{"id": "x"}, {"id": "o"}]
START = ruleatlas.new_state("G105", PLAYERS)


def played(*cells):
    match = Match("tic_tac_toe", ["x", "o"])
    for cell in cells:
        match.apply("place", cell=cell)
    return match


def state_of(board, turn):
    return START | {"data": {"board": list(board), "turn": turn}}


@cache
def valid_positions():
    positions = product(product((-1, 0, 1), repeat=9), (0, 1))
    return [position for position in positions if ruleatlas.validate_state(state_of(*position))["valid"]]


def test_top_row_wins():
    match = played(0, 3, 1, 4, 2)
    assert match.outcome() == {
        "status": "terminal",
        "result_kind": "win",
        "winners": ["x"],
        "losers": ["o"],
        "placements": [],
        "reason": "three_in_a_row",
        "evidence_required": [],
        "rule_id": "builtin.tic_tac_toe.standard@1.0.0#three_in_a_row",
    }
    assert match.summary()["board"] == ["XXX", "OO.", "..."]
    with refused("game_over"):
        match.apply("place", cell=8)


def test_ninth_mark_can_win_with_two_lines():
    assert played(0, 1, 2, 3, 6, 5, 8, 7, 4).outcome()["winners"] == ["x"]


def test_a_game_that_nobody_can_win_is_played_out():
    match = played(0, 1, 2, 4, 3, 5, 7, 6)
    assert listed(match, "place") == [{"cell": 8}]
    match.apply("place", cell=8)
    assert (match.outcome()["result_kind"], law_of(match)) == ("draw", "board_full")


@pytest.mark.parametrize("cell", [4, 9, -1])
def test_only_an_empty_cell_of_the_board_is_taken(cell):
    with refused("empty_cell"):
        played(4, cell)


def test_exactly_the_reachable_positions_are_valid():
    assert len(valid_positions()) == 5478


def test_number_of_complete_games():
    @cache
    def endings(board, turn):
        state = state_of(board, turn)
        outcome = ruleatlas.outcome(state)
        if outcome["status"] == "terminal":
            return Counter(outcome["winners"] or ["draw"])
        following = (
            ruleatlas.apply_action(state, each)["data"] for each in ruleatlas.legal_actions(state)["actions"]
        )
        return sum((endings(tuple(data["board"]), data["turn"]) for data in following), Counter())

    assert endings((-1,) * 9, 0) == {"x": 131184, "o": 77904, "draw": 46080}


@pytest.mark.slow
def test_every_position_is_interchangeable_with_the_peer():
    peer = pytest.importorskip("rulesatlas")
    assert peer.new_state("G105", PLAYERS) == START
    for position in valid_positions():
        state = state_of(*position)
        outcome, legal = ruleatlas.outcome(state), ruleatlas.legal_actions(state)
        outcome["rule_id"] = outcome["rule_id"] and outcome["rule_id"].partition("#")[0]
        assert outcome == peer.outcome(state)
        assert legal | {"constraints": {}} == peer.legal_actions(state)
        for action in legal["actions"][:1]:
            assert ruleatlas.apply_action(state, action) == peer.apply_action(state, action)
