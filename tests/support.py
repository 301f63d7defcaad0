"""What the scenario tests of every family share."""

from contextlib import contextmanager
from pathlib import Path

import pytest

import ruleatlas

SHARED_RECORDS = Path(__file__).parents[2] / "shared" / "records"


def shared_records(*parts):
    """A folder or file of real records. They are other people's data, so the test skips where they are absent."""
    path = SHARED_RECORDS.joinpath(*parts)
    if not path.exists():
        pytest.skip(f"no real records at ../shared/records/{'/'.join(parts)}")
    return path


@contextmanager
def refused(law, code="ILLEGAL_ACTION", saying=""):
    """Expect a refusal that cites a law."""
    with pytest.raises(ruleatlas.RuleError) as caught:
        yield caught
    error = caught.value
    assert (error.code, (error.rule_id or "").partition("#")[2]) == (code, law), error.message
    assert saying in error.message


def law_of(match):
    """The law that a match's outcome cites."""
    return match.outcome()["rule_id"].partition("#")[2]


def places(match):
    """Each player's place in a match's outcome."""
    return {entry["player_id"]: entry["place"] for entry in match.outcome()["placements"]}


def listed(match, action_type, actor=None):
    """The parameters of each listed action of one type."""
    return [
        action["params"] for action in match.legal_actions(actor)["actions"] if action["type"] == action_type
    ]


def offered(match, actor=None):
    """The types of action on offer."""
    legal = match.legal_actions(actor)
    return {entry["type"] for entry in legal["actions"] + legal["action_types"]}


def with_data(match, **changes):
    """A match's state with some of its data replaced."""
    state = match.state
    state["data"] |= changes
    return state


def assert_impossible(state, saying=""):
    verdict = ruleatlas.validate_state(state)
    assert [issue["code"] for issue in verdict["issues"]] == ["INVALID_STATE"], verdict
    assert saying in verdict["issues"][0]["message"]
