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


def control(match, name, player=None):
    return next(each for each in stage_of(match, player).controls if each.type == name)


def test_a_cricket_scorer_taps_extras_and_wickets():
    match = Match("cricket", ["A", "B"])
    buttons = {each.label: each.call.params for each in control(match, "delivery").buttons}
    assert (buttons["Wide"], buttons["Caught"]) == ({"wides": 1}, {"wicket": "caught"})

    match.apply("delivery", **buttons["No ball"])
    on_a_free_hit = [each.label for each in control(match, "delivery").buttons]
    assert "Run out" in on_a_free_hit
    assert "Bowled" not in on_a_free_hit


@pytest.mark.parametrize(("game", "event"), [("darts", "visit"), ("curling", "end")])
def test_a_figure_with_many_values_is_typed(game, event):
    found = control(Match(game, ["A", "B"]), event)
    assert (found.inline, found.buttons) == (True, [])


def test_a_fighters_score_is_one_tap():
    buttons = control(Match("judo", ["A", "B"]), "score").buttons
    assert {(each.label, each.texts) for each in buttons} == {("ippon", None), ("waza ari", None)}


def test_a_judges_card_has_a_box_for_each_boxer():
    fields = control(Match("boxing", ["A", "B"]), "scorecard").fields
    assert [field.parts for field in fields if field.name == "scores"] == [["A", "B"]]


def test_an_attempts_form_suggests_whoever_is_up():
    match = Match("long_jump", ["A", "B", "C"])
    match.apply("attempt", player=0, result="foul")
    assert [field.value for field in control(match, "attempt").fields[:2]] == ["B", "valid"]
    assert control(match, "disqualify").fields[0].value is None


def test_a_sprint_judge_has_the_wind_and_not_the_rerun():
    assert list(taps(Match("sprint", ["A", "B"]))) == ["finish", "wind", "false_start", "start"]


@pytest.mark.parametrize(
    ("game", "action", "params", "words"),
    [
        ("bridge", "call", {"call": "1S"}, "1♠"),
        ("bridge", "call", {"call": "3NT"}, "3NT"),
        ("bridge", "play", {"card": "TD"}, "Play: 10♦"),
        ("skat", "declare", {"game": "H"}, "Declare: ♥"),
        ("canasta", "take_pile", {"cards": [], "wilds_on": []}, "Take pile"),
        ("mahjong", "discard", {"tile": "S"}, "Discard: S"),
    ],
)
def test_the_log_writes_cards_as_they_look(game, action, params, words):
    assert stages.entry(find_rules(game), ["a", "b"], {"type": action, "params": params}).what == words
