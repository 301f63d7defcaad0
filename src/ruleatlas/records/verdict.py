"""Replay a record and say whether it holds: the result, or the first fault with its law and its place."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

import msgspec

from ruleatlas.core.errors import RuleError
from ruleatlas.match import replay
from ruleatlas.records.declared import Agreement, claims_of, compare
from ruleatlas.records.reader import Place

UNREADABLE = "UNREADABLE"


class Issue(TypedDict):
    code: str
    message: str
    severity: Literal["error", "warning"]
    rule_id: str | None
    action_index: int | None
    line: int | None
    path: NotRequired[str]
    """In a JSON file, the pointer to the place."""


class Verdict(TypedDict):
    ruleset: str | None
    players: list[str]
    valid: bool
    actions: int
    outcome: dict[str, Any] | None
    final: dict[str, Any] | None
    declared: Agreement
    issues: list[Issue]


class Places:
    """Where the parts of a record stand in its file."""

    def __init__(
        self,
        start: int | None = None,
        actions: Sequence[Place] = (),
        declared: Place = None,
        line_of: Callable[[str], int | None] = lambda _: None,
    ) -> None:
        self.start = start
        self.actions = actions
        self.declared = declared
        self.line_of = line_of

    def of_action(self, index: int) -> Place:
        return self.actions[index] if index < len(self.actions) else None

    def issue(
        self,
        code: str,
        message: str,
        place: Place = None,
        *,
        severity: Literal["error", "warning"] = "error",
        rule_id: str | None = None,
        action_index: int | None = None,
    ) -> Issue:
        line = (self.line_of(place) if isinstance(place, str) else place) or self.start
        issue = Issue(
            code=code,
            message=message,
            severity=severity,
            rule_id=rule_id,
            action_index=action_index,
            line=line,
        )
        if isinstance(place, str):
            issue["path"] = place
        return issue


def refused(record: object, issue: Issue) -> Verdict:
    """The verdict on a game that could not even be started."""
    known = record if isinstance(record, dict) else {}
    ruleset, players = known.get("ruleset"), known.get("players")
    ids = (
        [each.get("id") if isinstance(each, dict) else each for each in players]
        if isinstance(players, list)
        else []
    )
    return Verdict(
        ruleset=ruleset if isinstance(ruleset, str) else None,
        players=[each for each in ids if isinstance(each, str)],
        valid=False,
        actions=0,
        outcome=None,
        final=None,
        declared="unverifiable" if known.get("declared") else "absent",
        issues=[issue],
    )


def judge(record: Any, places: Places, unread: Issue | None = None) -> Verdict:
    """Judge a record. `unread` tells why it stops short of the game in its file, if it does."""
    try:
        match, refusal = replay(record)
        outcome, final = match.outcome(), match.summary()
        claims = claims_of(record.get("declared"))
    except RuleError as error:
        return refused(record, unread or places.issue(error.code, error.message, rule_id=error.rule_id))
    except msgspec.ValidationError as error:
        return refused(record, places.issue(UNREADABLE, f"declared is malformed: {error}", places.declared))

    applied = match.action_count
    verdict = Verdict(
        ruleset=match.uri,
        players=match.players,
        valid=not (refusal or unread),
        actions=applied,
        outcome=outcome,
        final=final,
        declared="unverifiable" if claims else "absent",
        issues=[],
    )

    if refusal:
        place = places.of_action(applied)
        issue = places.issue(
            refusal.code, refusal.message, place, rule_id=refusal.rule_id, action_index=applied
        )
        verdict["issues"].append(issue)
    elif unread:
        verdict["issues"].append({**unread, "action_index": applied})
    else:
        verdict["declared"], differences = compare(claims, outcome, final)
        verdict["issues"] += [
            places.issue(
                "INVALID_STATE", text, places.declared, severity="warning", rule_id=outcome["rule_id"]
            )
            for text in differences
        ]
    return verdict


def holds(verdict: Verdict) -> bool:
    return verdict["valid"] and verdict["declared"] != "differs"
