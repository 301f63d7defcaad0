"""What every ruleset must keep to, checked on a seeded playout."""

import json
from inspect import signature
from random import Random

import ruleatlas
from ruleatlas import Match, RuleError
from ruleatlas.core.errors import FailedPostcondition
from ruleatlas.core.sampling import random_params
from ruleatlas.testing import playout
from tests.conformance.contracts import assert_fits, params_fit
from tests.disguises import disguise_for

JUNK = [None, True, -1, 0, 1, 2, 7, 99, 10**6, 2**53, 1.5, float("nan"), "", "x", [], {}, [[]]]
MOST_COMPARED = 60


def copied(value):
    return json.loads(json.dumps(value))


def check_playout(game_id, seed, players=None, variant=None, probes=4, disguise=None):
    """Play a random game, then hold some of its states and its ending to the contract."""
    record = playout(game_id, seed, players, variant)
    about = ruleatlas.describe(record["ruleset"])
    rng = Random(seed)
    actions = record["actions"]
    probed = {0, *rng.sample(range(len(actions)), min(probes, len(actions)))}

    match = Match(record["ruleset"], record["players"])
    for index, action in enumerate(actions):
        before = match.state if index in probed else None
        match.apply(action)
        if before:
            probe = Probe(before, about, rng)
            probe.check(action, match.state)
            if about["hidden_information"]:
                probe.check_secrets(disguise or disguise_for(game_id))
    check_ending(match, about, actions[-1])
    assert Match.from_record(copied(record)).state == match.state, "replaying in place gives another state"
    return match


def check_ending(match, about, last_action):
    outcome = ruleatlas.outcome(match.state)
    assert outcome == match.outcome()
    assert_fits(outcome, "outcome")
    assert outcome["status"] == "terminal"
    assert_cites_stated_law(outcome["rule_id"], about)
    assert not set(outcome["winners"]) & set(outcome["losers"])
    placed = [entry["player_id"] for entry in outcome["placements"]]
    assert len(placed) == len(set(placed))
    assert match.legal_actions()["reason"] == "terminal"
    assert isinstance(attempt(ruleatlas.apply_action, match.state, last_action), RuleError)
    assert "\ue000" not in json.dumps([match.summary(), match.view()], ensure_ascii=False)


def assert_cites_stated_law(rule_id, about):
    assert rule_id.partition("#")[2] in {law["id"] for law in about["rules"]}, f"{rule_id} is not stated"


def attempt(function, *arguments):
    """A call's value or its refusal. A bug in the rules is neither."""
    try:
        return function(*arguments)
    except RuleError as error:
        if error.code == "INTERNAL_ERROR":
            raise
        return error


def damaged(value, part, rng):
    value = copied(value)
    parent, key = rng.choice([(value, part), *slots(value[part])])
    if rng.random() < 0.2:
        del parent[key]
    else:
        parent[key] = copied(rng.choice(JUNK))
    return value


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


class Probe:
    """One state of a playout, under examination."""

    def __init__(self, state, about, rng):
        self.state, self.about, self.rng = state, about, rng
        self.ids = [player["id"] for player in state["players"]]
        self.legal = ruleatlas.legal_actions(state)

    def check(self, action, following):
        frozen = json.dumps(self.state), json.dumps(action)
        after = ruleatlas.apply_action(self.state, action)
        assert after == following, "Match and apply_action disagree, or the state does not survive JSON"
        self.check_envelopes()
        self.check_offers(action)
        self.check_damage(action)
        assert (json.dumps(self.state), json.dumps(action)) == frozen, "a call changed its arguments"

    def check_envelopes(self):
        assert_fits(self.state, "state")
        assert_fits(self.legal | {"actions": self.legal["actions"][:5]}, "legal_actions")
        assert self.legal == copied(self.legal)
        outcome = ruleatlas.outcome(self.state)
        assert_fits(outcome, "outcome")
        if outcome["status"] != "ongoing":
            assert_cites_stated_law(outcome["rule_id"], self.about)
        assert isinstance(ruleatlas.summary(self.state), dict)
        if ruleatlas.get_capabilities(self.state["game_id"])["legal_actions"] == "enumerated":
            for player in self.legal["constraints"].get("to_act", [])[:1]:
                assert ruleatlas.legal_actions(self.state, player)["completeness"]

    def check_offers(self, played):
        self.assert_offered(played)
        for action in self.rng.sample(self.legal["actions"], min(4, len(self.legal["actions"]))):
            ruleatlas.apply_action(self.state, action)
        for declared in self.about["actions"]:
            self.try_at_random(declared)

    def try_at_random(self, declared):
        action = {"type": declared["type"], "params": random_params(declared["params_schema"], self.rng)}
        if declared["role"] == "move":
            action["actor"] = self.rng.choice(self.ids)
        verdict = attempt(ruleatlas.apply_action, self.state, action)
        if isinstance(verdict, FailedPostcondition) and not self.state["game_id"].startswith("user."):
            raise AssertionError(f"no law refuses {action}, yet {verdict}")
        if isinstance(verdict, RuleError):
            assert_fits(verdict.to_dict(), "error")
            if verdict.rule_id:
                assert_cites_stated_law(verdict.rule_id, self.about)
        elif not action["params"].keys() & {"period", "clock_ms"}:  # a later reading may open a new phase
            self.assert_offered(action)

    def assert_offered(self, action):
        """An accepted action is within its offered schema, or is a spelling of a listed one."""
        for offer in self.legal["action_types"]:
            if offer["type"] == action["type"]:
                assert params_fit(action["params"], offer["params_schema"]), f"{action} is outside {offer}"
                return
        alike = [each for each in self.legal["actions"] if each["type"] == action["type"]]
        if action["params"] in [each["params"] for each in alike] or len(alike) > MOST_COMPARED:
            return
        after = ruleatlas.apply_action(self.state, action)
        assert any(ruleatlas.apply_action(self.state, each) == after for each in alike), (
            f"{action} is not listed"
        )

    def check_damage(self, action):
        for _ in range(5):
            attempt(ruleatlas.apply_action, self.state, damaged(action, "params", self.rng))
            broken = damaged(self.state, "data", self.rng)
            verdict = ruleatlas.validate_state(broken)
            assert verdict["valid"] != isinstance(attempt(ruleatlas.outcome, broken), RuleError)
            if verdict["valid"]:
                for function in (ruleatlas.legal_actions, ruleatlas.summary, ruleatlas.view):
                    attempt(function, broken)
                attempt(ruleatlas.apply_action, broken, action)

    def check_secrets(self, disguise):
        for seat in (None, self.rng.randrange(len(self.ids)), *self.seats_to_act()[:1]):
            other = copied(self.state)
            disguise(other["data"], seat, self.rng, **options_for(disguise, other["variant"]))
            assert ruleatlas.validate_state(other)["issues"] == []
            player = None if seat is None else self.ids[seat]
            moves = [] if player is None else self.random_moves(player)
            assert perceived(other, player, moves) == perceived(self.state, player, moves)

    def seats_to_act(self):
        return [self.ids.index(player) for player in self.legal["constraints"].get("to_act", [])]

    def random_moves(self, player):
        return [
            {"type": each["type"], "params": random_params(each["params_schema"], self.rng), "actor": player}
            for each in self.about["actions"] * 3
            if each["role"] == "move"
        ]


def options_for(disguise, variant):
    """A disguise names, as keywords, any options that change what is hidden."""
    return {key: value for key, value in variant.items() if key in signature(disguise).parameters}


def perceived(state, player, moves):
    """All that reaches a player: the view, the scoreboard, their legal actions and the refusals of their moves."""
    verdicts = [attempt(ruleatlas.apply_action, state, move) for move in moves]
    return {
        "view": ruleatlas.view(state, player),
        "summary": ruleatlas.summary(state),
        "awaited": Match.from_state(state).awaited(player),
        "legal": player and ruleatlas.legal_actions(state, player),
        "refusals": [verdict.to_dict() if isinstance(verdict, RuleError) else None for verdict in verdicts],
    }
