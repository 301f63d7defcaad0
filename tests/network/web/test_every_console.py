"""Every profile can be played or scored from its stage."""

import pytest

from ruleatlas import Match, display
from ruleatlas.network.rules import find_rules
from ruleatlas.network.web import stages
from ruleatlas.network.web.controls import Console
from ruleatlas.records.sheets.entries import read_fields, read_line, write_fields, write_line
from tests.display.test_every_scene import PROFILES, moments


def stage_of(match, player=None):
    console = Console(find_rules(match.uri), match.view(player), match.summary(), sheet=player is None)
    return stages.playable(display.scene_of(match, player), None, match.legal_actions(player), console)


def taps(match):
    return {
        control.type: [(each.subject, each.label) for each in control.buttons]
        for control in stage_of(match).controls
        if control.rank == "main"
    }


def test_the_common_events_are_one_tap_away():
    tennis = taps(Match("tennis", ["Ana", "Bea"]))
    assert next(iter(tennis.items())) == ("rally", [("Ana", ""), ("Bea", "")])
    assert "forfeit" not in tennis

    football = taps(Match("football", ["Ajax", "Benfica"]))
    assert ("Benfica", "goal") in football["score"]
    assert "end_period" in football


@pytest.mark.slow
@pytest.mark.parametrize("entry", PROFILES, ids=lambda entry: f"{entry.game_id}-{entry.slug}")
def test_whatever_is_legal_can_be_entered(entry):
    *unfinished, finished = moments(entry.game_id)
    for match in unfinished:
        for player in (None, *match.awaited()[:1]):
            legal, stage = match.legal_actions(player), stage_of(match, player)
            reachable = {control.type for control in stage.controls if control.buttons or control.fields}
            assert reachable == {each["type"] for each in (*legal["actions"], *legal["action_types"])}

    rules, players = find_rules(entry.game_id), finished.players
    for action in finished.record()["actions"][:40]:
        params, schemas = action["params"], rules.actions[action["type"]]["params_schema"]
        assert read_fields(write_fields(params, schemas, players), schemas, players) == params
        assert read_line(write_line(params, schemas, players), schemas, players) == params


def test_a_team_scorer_has_the_sports_usual_events_and_whatever_is_due():
    match = Match("handball", ["A", "B"])
    assert list(taps(match)) == ["score", "card", "timeout", "end_period"]
    match.apply("card", side=0, kind="suspension")
    assert taps(match)["release"] == [("A", "")]

    match = Match("football", ["A", "B"], {"tie_break": "shootout"})
    assert list(taps(match)) == ["score", "card", "substitute", "end_period"]
    match.apply("award", side=0)
    assert list(taps(match))[-1] == "attempt"
    match.apply("attempt", side=0, result="missed")
    match.apply("end_period", period=2)
    assert ("A", "scored") in taps(match)["shootout_attempt"]
    match.apply("abandon")
    assert taps(match)["official_result"] == []
