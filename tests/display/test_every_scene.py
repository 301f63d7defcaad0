"""Every registered profile and example rulepack has a scene at the start, the middle and the end of a game."""

import json
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from ruleatlas import Match, register_rules, registry, unregister_rules
from ruleatlas.display import as_svg, as_text, gestures, scene_of
from ruleatlas.testing import playout

PROFILES = [entry for entry in registry.catalog() if entry.declared_in]
PACKS = sorted(
    each.name for each in (files("ruleatlas") / "examples").iterdir() if each.name.endswith(".json")
)
TRACES_OF_JSON = ('{"', "{'", "['", '["', "[[", "None", "True", "False ")


def moments(game):
    record = playout(game, seed=1)
    length = len(record["actions"])
    return [
        Match.from_record(record | {"actions": record["actions"][:count]})
        for count in (0, length // 2, length)
    ]


def assert_renders(match):
    for player in (None, match.players[-1]):
        scene = scene_of(match, player)
        text, picture = as_text(scene), ElementTree.fromstring(as_svg(scene))
        assert text.strip()
        assert not [trace for trace in TRACES_OF_JSON if trace in text.replace("False start", "")], text
        assert int(picture.get("height")) > 0

        drawn = {each.get("data-target") for each in picture.iter()}
        for gesture in gestures(scene, match.legal_actions(player)["actions"]):
            assert set(gesture.targets) <= drawn


@pytest.mark.slow
@pytest.mark.parametrize("entry", PROFILES, ids=lambda entry: f"{entry.game_id}-{entry.slug}")
def test_a_profile_renders_throughout_a_game(entry):
    for match in moments(entry.game_id):
        assert_renders(match)


@pytest.mark.parametrize("name", PACKS)
def test_a_rulepack_renders_throughout_a_game(name):
    game = register_rules(json.loads((files("ruleatlas") / "examples" / name).read_text()))["game_id"]
    try:
        for match in moments(game):
            assert_renders(match)
    finally:
        unregister_rules(game)
