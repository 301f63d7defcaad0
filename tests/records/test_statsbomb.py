import json
from pathlib import Path

import pytest

from ruleatlas.records import check, read

SAMPLE = Path(__file__).parent / "samples" / "statsbomb" / "cup-final.json"
HOME = "Harbour Town"


@pytest.fixture
def events():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))


@pytest.fixture
def judged(tmp_path):
    def verdict(events):
        path = tmp_path / "match.json"
        path.write_text(json.dumps(events, indent=1))
        [record] = read(path, format="statsbomb")
        return check(record)

    return verdict


def first(events, kind):
    return next(event for event in events if event["type"]["name"] == kind)


def event(kind, period, timestamp, player, **details):
    named = {"type": {"name": kind}, "team": {"name": HOME}, "player": {"name": player}}
    return {"period": period, "timestamp": timestamp, **named, **details}


def red(period, timestamp):
    return event("Bad Behaviour", period, timestamp, "Cole", bad_behaviour={"card": {"name": "Red Card"}})


def through(events, period):
    return [event for event in events if event["period"] <= period]


def test_a_final_with_an_own_goal_a_dismissal_and_a_shootout(events, judged):
    verdict = judged(events)
    final = verdict["final"]
    assert (verdict["issues"], verdict["outcome"]["winners"]) == ([], [HOME])
    assert (final["goals"], final["shootout"], final["dismissed"]) == ([1, 1], [4, 1], [[], ["Gil"]])
    assert final["scorers"][1] == {"side": 1, "member": "Dunn", "minute": "90+2", "kind": "own_goal"}


def test_the_periods_present_choose_the_tie_break(events, judged):
    assert judged(through(events, 2))["outcome"]["result_kind"] == "draw"
    assert judged(through(events, 1))["outcome"]["status"] == "ongoing"
    verdict = judged([event for event in events if event["period"] not in (3, 4)])
    assert (verdict["ruleset"], verdict["final"]["shootout"]) == ("ruleatlas:S001?tie_break=shootout", [4, 1])


def test_a_card_after_the_whistle_or_the_last_kick_counts(events, judged):
    assert judged([*through(events, 2), red(2, "00:50:00.000")])["final"]["dismissed"][0] == ["Cole"]
    verdict = judged([*events, red(5, "00:08:00.000")])
    assert (verdict["issues"], verdict["final"]["dismissed"][0]) == ([], ["Cole"])


def test_a_card_to_the_last_kicker_is_passed_over(events, judged):
    kick = next(event for event in reversed(events) if "shot" in event)
    verdict = judged([*events, red(5, "00:08:00.000") | {"team": kick["team"], "player": kick["player"]}])
    assert (verdict["valid"], [issue["severity"] for issue in verdict["issues"]]) == (True, ["warning"])


@pytest.mark.parametrize("missing", ["Own Goal For", "Own Goal Against"])
def test_either_half_of_an_own_goal_is_enough(events, judged, missing):
    events.remove(first(events, missing))
    assert judged(events)["final"]["goals"] == [1, 1]


@pytest.mark.parametrize("extra_time", [(3, 4), ()])
def test_a_tie_break_after_a_win_on_the_day_shows_a_second_leg(events, judged, extra_time):
    kept = [event for event in events if event["period"] in (1, 2, *extra_time, 5)]
    verdict = judged([event for event in kept if "Own Goal" not in event["type"]["name"]])
    assert (verdict["final"]["goals"], verdict["outcome"]["reason"]) == ([1, 0], "shootout")
    [issue] = verdict["issues"]
    assert (issue["severity"], "first leg of 0-1" in issue["message"]) == ("warning", True)


def test_a_suspended_match_has_no_result_unless_it_goes_on(events, judged):
    for whistle in events:
        if whistle["type"]["name"] == "Half End":
            whistle["half_end"] = {"match_suspended": whistle["period"] == 2}
    assert judged(through(events, 2))["outcome"]["status"] == "awaiting_adjudication"
    assert judged(events)["outcome"]["winners"] == [HOME]


def test_only_a_lasting_absence_leaves_a_side_short(events, judged):
    def players(*later):
        verdict = judged([*through(events, 2), *later])
        assert verdict["issues"] == []
        return verdict["final"]["players"][0]

    off = event("Player Off", 2, "00:48:00.000", "Cole")
    for_good = off | {"player_off": {"permanent": True}}
    assert (players(off), players(for_good)) == (11, 10)
    assert players(for_good, event("Player On", 2, "00:49:00.000", "Cole")) == 11
    assert players(red(2, "00:47:50.000"), for_good) == 10


def test_a_goalkeeper_is_sent_off_and_another_replaces_an_outfield_player(events, judged):
    card = {"card": {"name": "Red Card"}, "penalty": True}
    foul = event("Foul Committed", 2, "00:48:00.000", "Abbott", foul_committed=card)
    change = event("Substitution", 2, "00:51:00.000", "Kerr", substitution={"replacement": {"name": "Quill"}})
    verdict = judged([*through(events, 2), foul, change])
    assert (verdict["issues"], verdict["final"]["players"][0]) == ([], 10)


def test_a_timestamp_out_of_order_and_a_sixth_substitution_are_no_fault(events, judged):
    changes = [
        event("Substitution", 2, "00:00:00.000", name, substitution={"replacement": {"name": f"{name} jr"}})
        for name in ("Birch", "Cole", "Eze", "Frost", "Gale")
    ]
    verdict = judged(through(events, 2) + changes)
    assert (verdict["valid"], verdict["ruleset"]) == (True, "ruleatlas:S001?substitutions=6")


def test_a_goal_by_a_replaced_player_gets_its_law_and_its_place(events, judged):
    index = events.index(first(events, "Bad Behaviour"))
    events.insert(index, event("Shot", 2, "00:20:00.000", "Hart", shot={"outcome": {"name": "Goal"}}))
    [issue] = judged(through(events, 2))["issues"]
    assert (issue["rule_id"].partition("#")[2], issue["path"]) == ("eligibility", f"/{index}")


@pytest.mark.parametrize(
    ("kind", "change", "saying"),
    [
        ("Starting XI", {"type": {"name": "Pass"}}, "two teams"),
        ("Starting XI", {"tactics": None}, "tactics"),
        ("Shot", {"shot": None}, "shot"),
        ("Shot", {"period": 9}, "period"),
        ("Substitution", {"substitution": None}, "substitution"),
        ("Substitution", {"timestamp": "half-time"}, "HH:MM:SS"),
        ("Substitution", {"team": {"name": "Others"}}, "Others"),
        ("Bad Behaviour", {"bad_behaviour": {"card": {"name": "Blue Card"}}}, "blue card"),
    ],
)
def test_a_malformed_event_is_named(events, judged, kind, change, saying):
    first(events, kind).update(change)
    [issue] = judged(events)["issues"]
    assert issue["code"] == "UNREADABLE"
    assert saying in issue["message"] + issue["path"]


def test_the_letter_case_and_spacing_of_terms_change_nothing(events, judged):
    respelt = json.dumps(events).replace('"Shot"', '" SHOT"').replace('"Goal"', '"goal"')
    assert judged(json.loads(respelt)) == judged(events)


def test_an_object_is_no_match(judged):
    assert "array" in judged({})["issues"][0]["message"]
