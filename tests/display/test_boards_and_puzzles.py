"""What the scenes of board games and puzzles show, and which clicks play them."""

from random import Random

import pytest

from ruleatlas import Match, registry
from ruleatlas.display import as_svg, as_text, gestures, scene_of
from tests.games.board.playing import resumed, start

GAMES = [entry.slug for entry in registry.catalog() if entry.family in ("board", "puzzles")]
VARIANTS = [
    ("english_draughts", {"rules": "international"}),
    ("gomoku", {"opening": "swap2", "size": 9}),
    ("go", {"handicap": 2, "size": 6}),
    ("nine_mens_morris", {"men": 6}),
    ("brandubh", {"rules": "copenhagen"}),
    ("toguz_kumalak", {"pits": 5}),
    ("chinese_checkers", {"marbles": 15}),
    ("sudoku", {"size": 6, "regions": "jigsaw", "max_mistakes": 3}),
    ("nonogram", {"colours": 3}),
    ("minesweeper", {"question_marks": True, "first_click": "opening"}),
]
ON_THE_BOARD = {"move", "sow", "place", "write", "erase", "pencil", "mark", "reveal", "flag", "chord"}


def gestures_of(match, player):
    return gestures(scene_of(match, player), match.legal_actions(player)["actions"])


def clicked(match, player, *targets):
    """Make the one action that these clicks mean."""
    (action,) = [each.action for each in gestures_of(match, player) if each.targets == list(targets)]
    match.apply(action["type"], actor=player, **action["params"])
    return match


def spots(match, player="ann"):
    return {spot.name: spot for spot in scene_of(match, player).parts[0].spots}


def puzzle(game, options=None, **setup):
    match = Match(game, ["ann"], options)
    match.apply("lay_mines" if game == "minesweeper" else "setup", **setup)
    return match


@pytest.mark.parametrize(("game", "options"), [*((game, None) for game in GAMES), *VARIANTS])
def test_every_move_on_the_board_can_be_clicked(game, options):
    is_puzzle = game in ("sudoku", "kakuro", "nonogram", "minesweeper")
    match, rng = Match(game, ["ann"] if is_puzzle else ["ann", "bob"], options), Random(3)
    for _ in range(4):
        if match.is_over:
            break
        match.apply(match.random_action(rng))
        for player in match.players:
            drawn = scene_of(match, player).targets()
            for each in gestures_of(match, player):
                is_on_board = each.action["type"] in ON_THE_BOARD and each.action["params"] != {
                    "move": "pass"
                }
                assert bool(each.targets) == is_on_board, each
                assert set(each.targets) <= drawn


@pytest.mark.parametrize(
    ("rules", "colour", "corner"), [("english", "black", 1), ("international", "white", 50)]
)
def test_the_first_draughts_player_sits_behind_their_own_men(rules, colour, corner):
    board = scene_of(start("english_draughts", options={"rules": rules}), "ann").parts[0]
    nearest = max((spot for spot in board.spots if spot.piece), key=lambda spot: (spot.y, spot.x))
    assert (board.near.colour, nearest.piece.colour, nearest.target) == (colour, colour, str(corner))


def test_go_at_the_count_shows_territory_and_offers_whole_groups():
    match = start("go", "e5 a1 e6 a2 pass pass")
    assert spots(match)["a1"].target == spots(match)["a2"].target == "a2 a1"
    match.apply("propose_count", actor="ann", dead=["a1", "a2"])
    assert [spots(match)[name].piece.name for name in ("a1", "j9")] == ["dead white stone", "black territory"]
    assert "▸ bob (white)  7.5 points" in as_text(scene_of(match))


def test_a_ko_is_marked():
    match = start("go", "b1", black=["a2"], white=["a1", "b2", "c1"])
    assert spots(match)["a1"].piece.name == "ko"


def test_gomoku_plates_follow_a_swap():
    match = start("gomoku", "h8 h9 h10", {"opening": "swap"})
    match.apply("choose_colour", colour="black")
    assert scene_of(match, "bob").parts[0].near.colour == "black"


def test_a_winning_chain_is_marked():
    match = start("hex", "c1 a1 b2 a2 a3", {"size": 3})
    assert {name for name, spot in spots(match).items() if spot.alert} == {"c1", "b2", "a3"}


def test_a_tuzdyk_is_marked_in_the_enemy_row():
    match = resumed("toguz_kumalak", pits=[9] * 11 + [0] + [9] * 6, stores=[9, 0], tuzdyks=[3, None])
    assert spots(match)["bob's pit 3"].piece.name == "ann's tuzdyk"


@pytest.mark.parametrize("route", [(24, 21, 21, 20), (24, 23, 23, 20)])
def test_two_dice_are_clicked_in_either_order(route):
    match = start("backgammon")
    match.apply("roll", dice=[1, 3])
    clicked(match, "bob", *(f"point {number}" for number in route))
    assert match.summary()["checkers"][1][20] == 1
    assert scene_of(match, "ann").parts[0].points[4].piece.name == "1 black checker"


def test_the_doubled_player_is_shown_to_act():
    match = start("backgammon", checkers=start("backgammon").summary()["checkers"])
    match.apply("double")
    text = as_text(scene_of(match))
    assert "▸ bob" in text
    assert "ann doubles: to 2" in text


def test_a_chain_of_hops_is_clicked_by_its_ends():
    match = clicked(start("chinese_checkers", "d1-e5 n1-m5"), "ann", "b1", "f4")
    assert spots(match)["f4"].piece.name == "red marble"


def test_digits_are_entered_by_a_cell_and_a_key():
    match = puzzle("sudoku", {"size": 4}, givens="1" + "." * 15)
    clicked(clicked(match, "ann", "1 2", "write 3"), "ann", "2 2", "pencil 4")
    assert as_text(scene_of(match, "ann")).split()[:10] == [
        "1",
        "3",
        "·",
        "·",
        "r1",
        "·",
        "⁴",
        "·",
        "·",
        "r2",
    ]
    assert clicked(match, "ann", "1 2", "erase").summary()["grid"][0] == "1..."


def test_kakuro_clues_stand_before_their_runs():
    cells = spots(puzzle("kakuro", layout=["..", ".."], across=[3, 4], down=[4, 3]))
    assert (cells["row 0, column 2"].sums, cells["row 2, column 0"].sums) == ((3, None), (None, 4))


def test_a_click_fills_a_nonogram_cell_and_another_clears_it():
    match = puzzle("nonogram", rows=[[1], [1]], columns=[[1], [1]])
    assert clicked(match, "ann", "1 1").summary()["grid"] == ["1.", ".."]
    assert clicked(clicked(match, "ann", "1 1"), "ann", "mark x", "2 1").summary()["grid"] == ["..", "x."]


def test_mines_are_drawn_only_when_the_game_is_over():
    match = puzzle("minesweeper", {"mines": 2}, mines=[[1, 1], [9, 9]])
    assert clicked(match, "ann", "flag", "5 5").summary()["mines_left"] == 1
    assert ': mine"' not in as_svg(scene_of(match, "ann"))
    assert as_svg(scene_of(clicked(match, "ann", "1 1"), "ann")).count(': mine"') == 2


def test_a_double_is_clicked_in_any_order_that_can_be_played():
    match = start("backgammon")
    match.apply("roll", dice=[1, 3])
    match.apply("move", move="8/5 6/5")
    match.apply("roll", dice=[4, 4])
    mover = match.awaited()[0]
    ways = [each.targets for each in gestures(scene_of(match, mover), match.legal_actions(mover)["actions"])]
    assert [f"point {number}" for number in (8, 4, 13, 9, 8, 4, 13, 9)] in ways
    assert ["point 9", "point 5"] not in [way[:2] for way in ways]
