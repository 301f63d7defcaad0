"""Names and values as people read them."""

import re
from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len, set_cell_size

_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def showable(text: str) -> str:
    """Text with nothing in it that a terminal would obey, or that XML forbids."""
    return _UNSHOWABLE.sub("\ufffd", text)


def clipped(text: str, cells: int) -> str:
    return text if cell_len(text) <= cells else set_cell_size(text, cells - 1).rstrip() + "…"


def spaced(key: str) -> str:
    return key.replace("_", " ")


def heading(key: str) -> str:
    words = spaced(key.removesuffix("_ms"))
    return words[:1].upper() + words[1:]


def counted(count: int, noun: str) -> str:
    plural = "dominoes" if noun == "domino" else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"


def joined(phrases: Iterable[object]) -> str:
    """Those of some phrases that say anything, on one line."""
    return " · ".join(str(phrase) for phrase in phrases if phrase)


def is_blank(value: Any) -> bool:
    """Whether a value holds nothing worth showing. Zero is worth showing."""
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    if isinstance(value, list):
        return all(map(is_blank, value))
    return value is None or value is False or value == ""


def phrase(value: Any) -> str:
    """Any JSON value in words, without brackets or quotes."""
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case dict():
            return ", ".join(_entry(key, part) for key, part in value.items() if not is_blank(part))
        case [int() as first, int() as second] if type(first) is type(second) is int:
            return f"{first}–{second}"
        case list():
            nested = any(isinstance(item, list | dict) for item in value)
            return ("; " if nested else " ").join(phrase(item) or "–" for item in value)
        case str() if value.islower():
            return spaced(value)
    return str(value)


def _entry(key: str, value: Any) -> str:
    return spaced(key) if value is True else f"{spaced(key)} {phrase(value)}"


def verdict(outcome: dict[str, Any]) -> str:
    """An outcome as a sentence; empty while play simply goes on."""
    reason, winners = spaced(outcome["reason"]), outcome["winners"]
    if outcome["status"] == "ongoing":
        return ""
    if outcome["status"] != "terminal":
        return f"Needed before there is a result: {'; '.join(outcome['evidence_required']) or reason}."
    if winners:
        return f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}: {reason}."
    if outcome["losers"]:
        return f"{' and '.join(outcome['losers'])} loses: {reason}."
    kinds = {"draw": "A draw", "tie": "A tie", "no_contest": "No contest"}
    return f"{kinds.get(outcome['result_kind'], 'No winner')}: {reason}."


def law_text(description: dict[str, Any], rule_id: str | None) -> str:
    """The numbered law that a refusal or a result cites; empty if it cites none."""
    cited = (rule_id or "").rpartition("#")[2]
    laws = enumerate(description["rules"], start=1)
    return next((f"Rule {number}: {law['text']}" for number, law in laws if law["id"] == cited), "")
