import json

import pytest

from ruleatlas.records import check, read
from tests.support import shared_records

HEADS_UP = {
    "variant": "NT",
    "antes": [0, 0],
    "blinds_or_straddles": [5, 10],
    "min_bet": 10,
    "starting_stacks": [400, 400],
}
THREE = {"antes": [0, 0, 0], "blinds_or_straddles": [5, 10, 0], "starting_stacks": [400, 400, 400]}
DEAL = "d dh p1 Tc9c, d dh p2 Ad4s"
ALL_IN = "p2 cbr 400, p1 cc"
BOARD = "d db 8c7h2d, d db 3s, d db Kd"


@pytest.fixture
def saved(tmp_path):
    def verdicts(text):
        path = tmp_path / "hand.phh"
        path.write_text(text, encoding="utf-8")
        return [check(record) for record in read(path)]

    return verdicts


def history(actions, **fields):
    fields = HEADS_UP | fields | {"actions": actions.split(", ")}
    return "".join(f"{key} = {value!r}\n" for key, value in fields.items() if value is not None)


@pytest.fixture
def hand(saved):
    return lambda actions, **fields: saved(history(actions, **fields))[0]


def stacks(verdict):
    assert verdict["issues"] == []
    return verdict["final"]["stacks"]


def fault(verdict):
    [issue] = verdict["issues"]
    assert not verdict["valid"]
    return (issue["rule_id"] or issue["code"]).rpartition("#")[2]


def test_heads_up_the_second_player_has_the_button(hand):
    assert stacks(hand(f"{DEAL}, p2 cc, p1 cc, d db 8c7h2d, p1 cbr 10, p2 f")) == [410, 390]
    assert stacks(hand(f"{DEAL}, p2 cbr 30, p1 f", antes=[0, 10])) == [380, 420]


@pytest.mark.parametrize(
    ("actions", "law"),
    [
        ("p1 cbr 30", "in_turn"),
        ("p1 cc", "in_turn"),
        ("p2 cbr 15", "minimum_raise"),
        ("p2 cbr 401", "table_stakes"),
        ("p2 cc, d db 8c7h2d", "deal"),
        ("p2 cc, p1 cc, p1 cbr 10", "in_turn"),
        ("p2 cc, p1 cc, d db 8c7hTc", "deal"),
        (f"{ALL_IN}, p1 sm AcAh", "showdown"),
        ("p2 f, p1 cc", "game_over"),
        ("p3 f", "UNREADABLE"),
        ("p2 limps", "UNREADABLE"),
        ("p2 cbr 1e3", "UNREADABLE"),
        ("p2 cc, p1 cc, d db 8c7h2", "UNREADABLE"),
    ],
)
def test_a_faulty_action(hand, actions, law):
    assert fault(hand(f"{DEAL}, {actions}")) == law


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"variant": "FB"}, "'FB' is not one of"),
        ({"min_bet": None}, "min_bet is missing"),
        ({"antes": [0]}, "1 entries for 2 players"),
        ({"starting_stacks": [400, float("inf")]}, "unknown or too large"),
        ({"starting_stacks": "400"}, "starting_stacks"),
        ({"variant": "FT", "small_bet": 10, "big_bet": 30}, "not twice"),
    ],
)
def test_a_faulty_field(hand, fields, saying):
    verdict = hand(DEAL, **fields)
    assert fault(verdict) == "UNREADABLE"
    assert saying in verdict["issues"][0]["message"]


def test_a_fault_is_placed_on_its_line_and_spoils_one_hand(saved):
    spread = history(f"{DEAL}, p2 cc, p2 cc").replace("', '", "',\n'")
    verdicts = saved(f"[1]\n{spread}[2]\nvariant = = 1\n[3]\n{history(f'{DEAL}, p2 f')}")
    assert [[issue["line"] for issue in verdict["issues"]] for verdict in verdicts] == [[10], [12], []]


def test_a_field_given_twice_is_no_toml(saved):
    assert fault(saved(history(DEAL) + "min_bet = 20\n")[0]) == "UNREADABLE"


def test_spelling_and_commentary_change_nothing(hand):
    actions = "# Level 1, D DH P1 10C 9c, d dh p2 A?4s, p2  cbr 30.0 # a steal, p1 F"
    assert stacks(hand(actions, variant="nt")) == [390, 410]


def test_fractions_are_exact_and_quoted_as_written(hand):
    cents = {"blinds_or_straddles": [0.1, 0.2], "min_bet": 0.2, "starting_stacks": [10.1, 9]}
    assert stacks(hand(f"{DEAL}, p2 cbr 0.45, p1 cbr 2, p2 f", **cents)) == [10.55, 8.55]
    assert "at least 0.4, not 0.35" in hand(f"{DEAL}, p2 cbr 0.35", **cents)["issues"][0]["message"]


@pytest.mark.parametrize(("finishing", "declared"), [([0, 800], "agrees"), ([800, 0], "differs")])
def test_known_cards_speak_in_a_finished_hand(hand, finishing, declared):
    assert hand(f"{DEAL}, {ALL_IN}, {BOARD}", finishing_stacks=finishing)["declared"] == declared


def test_a_mucked_hand_loses_however_good(hand):
    assert stacks(hand(f"{DEAL}, {ALL_IN}, {BOARD}, p2 sm, p1 sm Tc9c")) == [800, 0]


@pytest.mark.parametrize(("later", "final"), [("", [800, 0]), (", p2 sm AhAs", [0, 800])])
def test_unknown_cards_win_only_if_they_are_shown(hand, later, final):
    assert stacks(hand(f"d dh p1 Tc9c, d dh p2 ????, {ALL_IN}, p1 sm -, p2 sm ????, {BOARD}{later}")) == final


def test_a_straddler_acts_last(hand):
    actions = f"{DEAL}, d dh p3 ????, p1 f, p2 cc, p3 cbr 50, p2 f"
    assert stacks(hand(actions, **THREE | {"blinds_or_straddles": [5, 10, 20]})) == [395, 380, 425]


def test_a_newcomers_post_does_not_move_the_first_turn(hand):
    actions = f"{DEAL}, d dh p3 ????, p3 cc, p1 f, p2 cbr 50, p3 f"
    assert stacks(hand(actions, **THREE | {"blinds_or_straddles": [5, 10, -10]})) == [395, 415, 390]


def test_the_big_blind_may_check_behind_a_short_all_in(hand):
    actions = f"{DEAL}, d dh p3 KsKc, p3 cc, p1 f, p2 cc, {BOARD}, p2 sm -, p3 sm -"
    assert stacks(hand(actions, **THREE | {"starting_stacks": [400, 400, 8]})) == [395, 392, 21]


def test_real_hands():
    folder = shared_records("phh")
    expected = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    replayed = {name: list(map(check, read(folder / name))) for name in {row["file"] for row in expected}}
    for row in expected:
        assert stacks(replayed[row["file"]][row["index"]]) == row["final"]["stacks"], row
