"""The one exception that leaves the library, and the ways in which rules raise it."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

# Rules know seats, not names. They leave this marker in a text, and the edge of the library fills it in.
_SEAT_MARKER = re.compile("\ue000([0-9]{1,5})\ue001")


class RuleError(Exception):
    """A refusal: a `code` for programs, a `message` for people, and where known a `path` and the law broken."""

    def __init__(self, code: str, message: str, path: str | None = None, rule_id: str | None = None) -> None:
        super().__init__(code, message, path, rule_id)
        self.code = code
        self.message = message
        self.path = path
        self.rule_id = rule_id

    def __str__(self) -> str:
        return f"{self.message} [{self.rule_id or self.code}]"

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "path": self.path, "rule_id": self.rule_id}


class BrokenLaw(RuleError):
    """A refusal that cites a law by its bare ID. The edge of the library adds the ruleset to it."""

    def __init__(self, law: str, message: str, code: str = "ILLEGAL_ACTION", path: str | None = None) -> None:
        super().__init__(code, message, path)
        self.law = law


class Impossible(RuleError):
    """Raised by `verify` for data that no game can reach."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__("INVALID_STATE", message, f"/data{path}")


class FailedPostcondition(RuleError):
    """An action passed every rule, and yet led to a state that is not valid."""

    def __init__(self, cause: RuleError) -> None:
        super().__init__("ILLEGAL_ACTION", f"the action would lead to an invalid state: {cause.message}")


def who(seat: int) -> str:
    """Stand for a seat's player in a message or in required evidence."""
    return f"\ue000{seat}\ue001"


def name_players(text: str, ids: Sequence[str]) -> str:
    """Replace each `who(seat)` in a text with that player's ID."""

    def name(marker: re.Match[str]) -> str:
        seat = int(marker[1])
        return ids[seat] if seat < len(ids) else f"seat {seat}"

    return _SEAT_MARKER.sub(name, text)


def quoted(value: object, limit: int = 60) -> str:
    """Quote a caller's value in a message, however large it is."""
    if not isinstance(value, str | int | float | None) or (
        isinstance(value, int) and value.bit_length() > 64
    ):
        return f"a value of type {type(value).__name__}"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else f"{text[:limit]}..."


def suggestion(word: str, known: Iterable[str]) -> str:
    """End a message with the known word nearest to a mistyped one, if any is near."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(word[:80].casefold(), spellings, n=1)
    return f"; did you mean {spellings[nearest[0]]!r}?" if nearest else ""
