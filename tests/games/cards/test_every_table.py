"""What every card and tile game keeps to."""

from random import Random

import pytest

from ruleatlas import Match, get_game
from tests.games.cards.tables import NAMES, act, data, impossible, refuses, winners
from tests.support import places

GAMES = [
    "belote", "bridge", "briscola", "canasta", "crazy_eights", "cribbage", "dominoes", "doppelkopf", "durak", "euchre",
    "hearts", "jass", "mahjong", "mau_mau", "president", "rummy", "schafkopf", "scopa", "sixty_six", "skat", "spades",
    "tarock", "thirty_one",
]  # fmt: skip


def after_deal(game):
    match = Match(game, NAMES[: get_game(game)["participants"]["min"]])
    match.apply(match.draw(Random(2)))
    return match


@pytest.mark.parametrize("game", GAMES)
def test_cards_are_conserved(game):
    match = after_deal(game)
    first, second, *rest = data(match)["hands"]
    stranger = next(card for card in second if card != first[0])
    impossible(match, "not exactly the pack", hands=[[stranger, *first[1:]], second, *rest])
    impossible(match, "not exactly the pack", hands=[first[1:], second, *rest])


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_is_the_whole_pack_and_is_not_heard(game):
    [action] = after_deal(game).record()["actions"]
    match = Match(game, after_deal(game).players)
    refuses(match, "whole_pack", "deal", "lacks", cards=action["params"]["cards"][1:])
    assert set(match.redact(action, "ann")["params"]["cards"]) == {"?"}


@pytest.mark.parametrize("game", GAMES)
def test_whoever_resigns_comes_last(game):
    match = after_deal(game)
    act(match, 1, "resign")
    assert (0 in winners(match), 1 in winners(match)) == (True, False)
    assert places(match)["bob"] == max(places(match).values())


@pytest.mark.parametrize(
    ("game", "changes", "saying"),
    [
        ("bridge", {"phase": "ruling"}, "needs the contract"),
        ("bridge", {"phase": "playing"}, "needs the contract"),
        ("canasta", {"phase": "asking"}, "nothing to ask"),
        ("cribbage", {"pegged": [{}]}, "2 sides"),
        ("dominoes", {"phase": "ended"}, "ends just when"),
        ("durak", {"given_up": True}, "bout"),
        ("durak", {"out": [[0], [0]]}, "twice"),
        ("mahjong", {"turn": 1}, "wrong tiles"),
        ("president", {"last_order": [0]}, "every player once"),
        ("rummy", {"phase": "reshuffling"}, "stock"),
        ("rummy", {"phase": "ended"}, "out of cards"),
        ("thirty_one", {"phase": "reshuffling"}, "three cards lie"),
    ],
)
def test_impossible_states(game, changes, saying):
    impossible(after_deal(game), saying, **changes)


@pytest.mark.parametrize("game", GAMES)
def test_practice_players_reach_a_score_without_an_official(game):
    match, rng = after_deal(game), Random(3)
    while not match.is_over and not match.summary().get("hands_played"):
        awaited = match.awaited()
        match.apply(match.random_action(rng, seat=NAMES.index(awaited[0])) if awaited else match.draw(rng))
    assert match.summary()["phase"] == "ended"
