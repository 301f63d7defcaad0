"""What the poker, casino, dice and party scenes show, and what is clicked in them."""

import pytest

from ruleatlas.display import as_text, gestures, scene_of
from tests.games.casino.tables import spots
from tests.games.poker.hands import DRY_BOARD, check_down, dealt, play, singly
from tests.games.scripts import act, seated, stacked


def clicks(match, player, kind):
    made = gestures(scene_of(match, player), match.legal_actions(player)["actions"])
    return [gesture.targets for gesture in made if gesture.action["type"] == kind]


def test_a_showdown_lists_each_pot_with_its_winning_hand():
    match = dealt("G068", [100, 300, 500], singly("AS AH", "KS KH", "QS QH") + DRY_BOARD)
    assert scene_of(play(match, "raise 500, call, call")).parts[-1].rows == [
        ["Main", "p0", "pair · A♥ A♠ J♦ 9♥ 7♦", "300"],
        ["Side 1", "p1", "pair · K♥ K♠ J♦ 9♥ 7♦", "400"],
    ]


def test_chips_are_shown_in_the_unit_that_was_quoted():
    match = seated("G068")
    match.apply("setup", decimals=2)
    match.apply("deal", cards=stacked(""))
    assert "Pot 0.60" in as_text(scene_of(match))


def test_discards_are_clicked():
    match = check_down(dealt("G071", [1000] * 2, singly("AC AD KC KD 3C", "AH AS QC QD JC")))
    assert ["3C"] in clicks(match, "p0", "discard")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("roulette", {}),
        ("roulette", {"wheel": "double"}),
        ("sic_bo", {"extra_bets": True}),
        ("craps", {"bets": "full"}),
        ("baccarat", {"pair_bets": True}),
    ],
)
def test_every_open_bet_has_a_place_of_its_own(game, options):
    match = seated(game, 1, **options)
    scene = scene_of(match, "p0")
    places = [(spot.x, spot.y) for spot in next(scene.shown()).spots]
    assert set(spots(match)) <= scene.targets()
    assert len(set(places)) == len(places)


def test_a_chip_on_a_corner_touches_its_four_numbers_and_is_not_withdrawn_by_a_click():
    match = act(seated("roulette", 1), 0, "bet", on="17-18-20-21", stake=5)
    layout = {spot.target: spot for spot in scene_of(match, "p0").parts[0].spots}
    chip, low, high = layout["17-18-20-21"], layout["17"], layout["21"]
    assert (chip.piece.face, 2 * chip.x, 2 * chip.y) == ("5", low.x + high.x, low.y + high.y)
    assert clicks(match, "p0", "withdraw_bet") == [[]]


def test_a_bid_is_a_quantity_and_a_face():
    match = seated("liars_dice", dice=1)
    for seat in range(2):
        match.apply("roll", player=seat, dice=[3])
    assert ["quantity 2", "face 6"] in clicks(match, "p0", "bid")


def test_tiles_are_closed_by_clicking_them():
    match = seated("shut_the_box")
    match.apply("roll", dice=[1, 2])
    assert clicks(match, "p0", "close") == [["1", "2"], ["3"]]


@pytest.mark.parametrize("misses", [1, 2, 6, 10])
def test_only_the_last_miss_completes_the_figure(misses):
    match, strokes = act(seated("hangman", misses=misses), 0, "set_word", word="zoo"), []
    for letter in "abcdefghij"[:misses]:
        strokes.append(len(scene_of(match).parts[0].lines))
        match.apply("guess", letter=letter)
    assert max(strokes) < len(scene_of(match).parts[0].lines) == 4 + 5


def test_a_voter_ticks_or_crosses_the_answers_of_others():
    match = seated("categories", judging="vote")
    match.apply("start_round", letter="B")
    for seat, city in enumerate(("Bern", "Bonn")):
        act(match, seat, "write", category="City", answer=city)
    match.apply("time_up")
    assert clicks(match, "p0", "vote") == [["City Bonn yes"], ["City Bonn no"]]
