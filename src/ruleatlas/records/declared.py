"""Hold what a source claims against what the replay shows."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import msgspec

from ruleatlas.core.values import plain

Agreement = Literal["agrees", "differs", "absent", "unverifiable"]

LEVEL = {"draw", "tie"}
"""Sources use either word for a game that ends level."""

DECIDED = {"forfeit", "disqualification", "technical", "ranking"}
"""Ways of winning that a source may well call a plain win."""


class Comparison(NamedTuple):
    agreement: Agreement
    differences: tuple[str, ...] = ()


class _Declared(msgspec.Struct, forbid_unknown_fields=True):
    winners: list[str] | None = None
    result_kind: str | None = None
    final: dict[str, Any] | None = None


def claims_of(declared: object) -> dict[str, Any]:
    """The claims that say something. An empty list of winners does: nobody won."""
    claims = msgspec.structs.asdict(msgspec.convert(declared or {}, _Declared))
    return {
        key: plain(claim, "INVALID_STATE", f"/declared/{key}")
        for key, claim in claims.items()
        if claim is not None and claim != {}
    }


def compare(claims: Mapping[str, Any], outcome: Mapping[str, Any], final: Mapping[str, Any]) -> Comparison:
    """Judge the claims about a game that was replayed to its last action."""
    if not claims:
        return Comparison("absent")

    # A game that is said to be over but is not went on, or was given up, off the record.
    # Its declared score is then that of a position which the record does not reach.
    if outcome["status"] != "terminal" and _says_over(claims):
        return Comparison("unverifiable")

    if differences := tuple(_differences(claims, outcome, final)):
        return Comparison("differs", differences)
    return Comparison("agrees" if claims.get("final", {}).keys() <= final.keys() else "unverifiable")


def _says_over(claims: Mapping[str, Any]) -> bool:
    if "result_kind" in claims:
        return bool(claims["result_kind"] != "none" or claims.get("winners"))
    return "winners" in claims


def _differences(
    claims: Mapping[str, Any], outcome: Mapping[str, Any], final: Mapping[str, Any]
) -> Iterator[str]:
    if "winners" in claims and set(claims["winners"]) != set(outcome["winners"]):
        claimed, computed = _names(claims["winners"]), _names(outcome["winners"])
        yield f"the source gives the win to {claimed}, the rules to {computed}"
    elif "result_kind" in claims and not _same_kind(claims["result_kind"], outcome):
        yield f"the source calls the result {claims['result_kind']!r}, the rules {outcome['result_kind']!r}"

    for key, claim in claims.get("final", {}).items():
        if key in final and claim != final[key]:
            yield f"the source gives {key} as {_shown(claim)}, the replay as {_shown(final[key])}"


def _same_kind(claimed: str, outcome: Mapping[str, Any]) -> bool:
    computed = outcome["result_kind"]
    if claimed == "win" and computed in DECIDED:
        return bool(outcome["winners"])
    return bool(claimed == computed or {claimed, computed} == LEVEL)


def _names(players: list[str]) -> str:
    return " and ".join(players) or "nobody"


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
