"""No rule of a timed team sport favours a seat: the same events for the other sides give the mirror image."""

from random import Random

import pytest

from ruleatlas import Match

SPORTS = """
    football futsal rugby_union rugby_league australian_football gaelic_football hurling basketball netball korfball
    handball tchoukball field_hockey ice_hockey floorball lacrosse polo water_polo canoe_polo underwater_hockey
    underwater_rugby S009?code=nba S026?black_card=true S001?tie_break=shootout
"""
PAIRS = ("score", "players", "cards", "dismissed", "timeouts_left", "team_fouls", "free_throws", "shootout")


def other(seat):
    return None if seat is None else 1 - seat


def mirrored(action):
    params = dict(action["params"])
    params |= {name: other(params[name]) for name in ("side", "winner") if name in params}
    if params.get("score"):
        params["score"] = params["score"][::-1]
    return action | {"params": params}


@pytest.mark.parametrize("sport", SPORTS.split())
def test_the_sides_can_change_seats(sport):
    game = f"ruleatlas:{sport}" if "?" in sport else sport
    for seed in range(3):
        rng, match, mirror = Random(seed), Match(game, ["A", "B"]), Match(game, ["B", "A"])
        while action := match.random_action(rng):
            match.apply(action)
            mirror.apply(mirrored(action))
            assert_mirror_images(match.summary(), mirror.summary())
        assert match.outcome()["winners"] == mirror.outcome()["winners"]


def assert_mirror_images(summary, image):
    for key in PAIRS:
        assert summary.get(key) == (image.get(key) and image[key][::-1]), key
    for key in ("restart", "arrow", "possession"):
        assert summary.get(key) == other(image.get(key)), key
    for key in ("owed", "suspensions"):
        assert summary.get(key, []) == [
            each | {"side": other(each["side"])} for each in image.get(key, [])
        ], key
