from random import Random

import pytest

import ruleatlas
from ruleatlas import Match, RuleError
from ruleatlas.match import replay
from ruleatlas.testing import playout
from tests.support import refused


def place(cell):
    return {"type": "place", "params": {"cell": cell}}


def played(*cells):
    match = Match("G105", ["x", "o"])
    for cell in cells:
        match.apply(place(cell))
    return match


def dealt_hearts():
    match = Match("hearts", ["n", "e", "s", "w"])
    match.apply(match.draw(Random(1)))
    return match


def test_a_refusal_leaves_the_match_unchanged():
    match = played(4)
    with refused("empty_cell", saying="cell 4 is taken"):
        match.apply("place", cell=4)
    assert match.record() == played(4).record()
    assert match.state == played(4).state


def test_a_record_has_the_published_shape():
    assert played(4).record() == {
        "record_version": 1,
        "ruleset": "ruleatlas:G105",
        "ruleset_version": "1.0.0",
        "players": [{"id": "x"}, {"id": "o"}],
        "actions": [place(4)],
        "declared": None,
        "metadata": {},
    }


def test_a_match_shares_nothing_with_its_caller():
    match, action = played(), place(4)
    match.apply(action)
    action["params"]["cell"] = 0
    match.state["data"]["board"][0] = 1
    match.record()["actions"].clear()
    assert (match.record(), match.state) == (played(4).record(), played(4).state)


def test_undo_reopens_a_finished_game():
    match = played(0, 3, 1, 4, 2)
    assert match.undo() == place(2)
    assert match.state == played(0, 3, 1, 4).state
    with pytest.raises(RuleError, match="no action to undo"):
        played().undo()


@pytest.mark.parametrize(
    ("index", "replacement", "cells"), [(0, [8], (8, 1, 2)), (1, [], (0, 2)), (-1, [5, 6], (0, 1, 5, 6))]
)
def test_amend_replaces_an_action_with_none_or_more(index, replacement, cells):
    match = played(0, 1, 2)
    match.amend(index, *map(place, replacement))
    assert (match.record(), match.state) == (played(*cells).record(), played(*cells).state)


def test_amend_names_the_later_action_that_becomes_illegal():
    match = played(0, 1, 2)
    with refused("empty_cell", saying="action 2 ('place')") as caught:
        match.amend(0, place(2))
    assert caught.value.path == "/actions/2"
    assert match.record() == played(0, 1, 2).record()


@pytest.mark.parametrize("index", [3, -4, "0", True])
def test_amend_needs_an_action_that_exists(index):
    with pytest.raises(RuleError, match="there is no action"):
        played(0, 1, 2).amend(index)


def test_a_resumed_match_records_its_start():
    start = played(0, 1).state | {"metadata": {"table": 7}}
    match = Match.from_state(start)
    match.apply("place", cell=2)
    assert match.record()["start"] == start
    assert Match.from_record(match.record()).state == played(0, 1, 2).state | {"metadata": {"table": 7}}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"record_version": 2}, "UNSUPPORTED_CAPABILITY"),
        ({"actions": None}, "INVALID_STATE"),
        ({"actions": [7]}, "ILLEGAL_ACTION"),
        ({"ruleset_version": "9"}, "UNKNOWN_RULESET"),
        ({"start": Match("G105", ["a", "b"]).state}, "INVALID_STATE"),
    ],
)
def test_a_faulty_record_is_refused(change, code):
    with pytest.raises(RuleError) as caught:
        Match.from_record(played(0).record() | change)
    assert caught.value.code == code


def test_replay_stops_at_the_first_illegal_action():
    match, refusal = replay(played().record() | {"actions": [place(0), place(1), place(1), place(2)]})
    assert match.state == played(0, 1).state
    assert (match.action_count, refusal.message) == (2, "cell 1 is taken")


def test_a_simultaneous_move_needs_its_actor():
    match = dealt_hearts()
    action = match.legal_actions()["actions"][0]
    assert match.awaited() == ["n", "e", "s", "w"]
    with pytest.raises(RuleError, match="name the actor"):
        match.apply(action["type"], **action["params"])
    match.apply(action["type"], actor=action["actor"], **action["params"])
    assert action["actor"] not in match.awaited()


def test_only_the_mover_hears_a_secret():
    match = dealt_hearts()
    [deal] = match.record()["actions"]
    assert match.redact(deal, "n")["params"] == {"cards": ["?"] * 52}
    passing = match.random_move("e", Random(1))
    assert match.redact(passing, "e") == passing
    assert match.redact(passing, "n")["params"] == match.redact(passing)["params"] == {"cards": ["?"] * 3}


def test_nothing_is_drawn_or_moved_out_of_season():
    assert dealt_hearts().draw(Random(1)) is None
    assert played().random_move("o", Random(1)) is None


def test_a_playout_follows_its_seed_and_its_player_count():
    short = {"target": 1}
    assert playout("hearts", 7, 5, short) == playout("hearts", 7, 5, short) != playout("hearts", 8, 5, short)
    assert len(playout("hearts", 7, variant=short)["players"]) == 3
    assert ruleatlas.outcome(Match.from_record(playout("G105", 1)).state)["status"] == "terminal"
    with pytest.raises(RuleError, match="3 to 5 players"):
        playout("hearts", 1, players=9)


def test_a_record_keeps_what_its_source_claims():
    record = played(4).record() | {"declared": {"winners": ["x"]}, "metadata": {"event": "Club night"}}
    assert Match.from_record(record).record() == record
