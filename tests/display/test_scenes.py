import json
import subprocess
import sys
from importlib.resources import files
from random import Random
from xml.etree import ElementTree

import pytest

from ruleatlas import Match, register_rules, unregister_rules
from ruleatlas.display import as_svg, as_text, gestures, scene_of
from ruleatlas.display.parts.cards import card_name
from tests.display.examples import SCENES


def played(game, *moves, players=("ann", "bob")):
    match = Match(game, players)
    for move in moves:
        match.apply("move", move=move)
    return match


def labels(scene):
    return [
        each.get("aria-label")
        for each in ElementTree.fromstring(as_svg(scene)).iter()
        if each.get("aria-label")
    ]


def clicks(match, player):
    found = gestures(scene_of(match, player), match.legal_actions(player)["actions"])
    return [(each.targets, each.action["params"]) for each in found if each.targets]


def words(scene):
    return [line.split() for line in as_text(scene).splitlines()]


@pytest.fixture
def example():
    registered = []

    def start(name):
        registered.append(
            register_rules(json.loads((files("ruleatlas") / "examples" / name).read_text()))["game_id"]
        )
        return Match(registered[-1], ["ann", "bob"])

    yield start
    for game in registered:
        unregister_rules(game)


def test_each_player_sees_the_board_from_their_own_side():
    match = played("chess", "e4")
    assert words(scene_of(match, "ann"))[5] == list("4····♙···")
    assert words(scene_of(match, "bob"))[1] == list("1♖♘♗♔♕♗♘♖")
    assert "e4: white pawn" in labels(scene_of(match))


@pytest.mark.parametrize(
    ("game", "before", "targets", "move"),
    [
        ("chess", [], ["g1", "f3"], "g1f3"),
        ("xiangqi", ["h3e3"], ["h10", "g8"], "h10g8"),
        ("english_draughts", ["11-15", "22-18"], ["15", "22"], "15x22"),
        ("shogi", ["7g7f", "3c3d", "8h2b+", "3a2b"], ["B*", "4e"], "B*4e"),
    ],
)
def test_clicks_spell_a_move(game, before, targets, move):
    match = played(game, *before)
    assert (targets, {"move": move}) in clicks(match, match.awaited()[0])


def test_promotions_share_their_clicks():
    match = Match("chess", ["ann", "bob"])
    match.apply("setup", fen="8/P7/8/8/8/8/8/k1K5 w - - 0 1")
    moves = {params["move"] for targets, params in clicks(match, "ann") if targets == ["a7", "a8"]}
    assert moves == {"a7a8q", "a7a8r", "a7a8b", "a7a8n"}


def test_a_seat_is_not_mistaken_for_a_square():
    match = played("english_draughts")
    found = gestures(scene_of(match), match.legal_actions()["actions"])
    assert {each.action["type"] for each in found if each.targets} == {"move"}


def test_a_card_table_shows_one_hand_alone():
    match = Match("hearts", ["ann", "bob", "cyd", "dee"])
    match.apply(match.draw(Random(1)))
    own, *others = match.state["data"]["hands"]

    said = labels(scene_of(match, "ann"))
    assert all(card_name(card) in said for card in own)
    assert not any(card_name(card) in said for hand in others for card in hand)
    assert not any(" of " in label for label in labels(scene_of(match)))


def test_a_tennis_score_reads_as_on_television():
    match = Match("tennis", ["Ana", "Bea"])
    for winner in [0] * 24 + [1] * 4 + [0, 0, 1]:
        match.apply("rally", winner=winner)
    ana, bea = ([word for word in line if word != "▸"] for line in words(scene_of(match))[1:3])
    assert (ana, bea) == (["Ana", "6", "0", "30"], ["Bea", "0", "1", "15"])


def test_a_rulepacks_columns_fill_from_the_bottom(example):
    match = example("connect_four.json")
    for column in (3, 3, 0):
        match.apply("drop", column=column)
    assert words(scene_of(match))[5:7] == [list("···Y···"), list("R··R···")]
    assert (["6"], {"column": 6}) in clicks(match, "bob")


def test_a_rulepacks_flat_board_is_square(example):
    match = example("tic_tac_toe.json")
    match.apply("place", cell=4)
    assert words(scene_of(match))[1:4] == [list("···"), list("·X·"), list("···")]
    assert (["8"], {"cell": 8}) in clicks(match, "bob")


def test_a_rulepack_without_a_board_gets_a_scoreboard(example):
    match = example("first_to_three.json")
    match.apply("score", player=0)
    assert words(scene_of(match))[0] == ["ann", "1", "–", "0", "bob"]


@pytest.mark.parametrize("game", ["chess", "tennis", "football", "sprint", "crazy_eights"])
def test_names_stay_text(game):
    scene = scene_of(Match(game, ['"><script>', "\x1b[2J[red]&"]))
    picture = ElementTree.fromstring(as_svg(scene))
    assert not [each for each in picture.iter() if each.tag.endswith("script")]
    assert '"><script>' in "".join(picture.itertext())
    assert "\x1b" not in as_text(scene)
    assert "[red]&" in as_text(scene)


@pytest.mark.parametrize(
    ("name", "label", "text"),
    [
        ("go", "c7: black stone", "●"),
        ("hex", "b2: red stone", "R"),
        ("morris", "b3: white stone", "○─────·"),
        ("pits", "pit E: 13 seeds", "(13)"),
        ("backgammon", "6: 7 white", "7○"),
        ("sudoku", "row 2, column 2: 7", "·  7  ·    ·"),
        ("nonogram", "row 1, column 1: filled", "1  1  ██"),
        ("kakuro", "row 1, column 2: 4 down", "4\\"),
        ("melds", "Stock: 20 cards", "Set: 7♣ 7♦ 7♠"),
        ("tiles", "6-4", "[6-4]"),
        ("judges", "Dive 1", "(7.0)  7.5  (8.0)"),
    ],
)
def test_each_part_is_drawn_both_ways(name, label, text):
    assert label in labels(SCENES[name])
    assert text in as_text(SCENES[name])


def test_a_match_shows_itself_in_a_notebook_and_loads_the_display_only_then():
    program = """
import sys, ruleatlas
match = ruleatlas.Match("tic_tac_toe", ["ann", "bob"])
assert "ruleatlas.display" not in sys.modules and "rich" not in sys.modules
assert match._repr_svg_().startswith("<svg")
"""
    subprocess.run([sys.executable, "-c", program], check=True)
