"""Volity's version specs, by which a UI file says which versions of a ruleset it can play."""

import re
from math import inf

_NUMBER = r"[1-9][0-9]{0,8}(?:\.(?:0|[1-9][0-9]{0,8}))?"
_VERSION = re.compile(rf"({_NUMBER})(?:\.[a-zA-Z0-9_.+-]+)?")
_PATTERN = re.compile(rf"{_NUMBER}\.?|{_NUMBER}-|(?:{_NUMBER})?-{_NUMBER}")

Bound = tuple[float, float]


def is_spec(spec: str) -> bool:
    return not spec or all(_PATTERN.fullmatch(pattern.strip()) for pattern in spec.split(","))


def matches(spec: str, version: str) -> bool:
    if not spec:
        return True
    provided = _VERSION.fullmatch(version)
    if provided is None:
        return False
    ranges = (_range(pattern.strip()) for pattern in spec.split(","))
    return any(lowest <= _bound(provided[1]) <= highest for lowest, highest in ranges)


def _range(pattern: str) -> tuple[Bound, Bound]:
    if pattern.endswith("."):
        return _bound(pattern[:-1]), _bound(pattern[:-1])

    first, dash, last = pattern.partition("-")
    lowest = _bound(first) if first else (0, 0)
    if not dash:
        return lowest, (lowest[0], inf)
    return lowest, _bound(last) if last else (inf, inf)


def _bound(number: str) -> Bound:
    major, _, minor = number.partition(".")
    return int(major), int(minor or 0)
