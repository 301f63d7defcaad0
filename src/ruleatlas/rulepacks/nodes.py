"""Walking a rulepack's document: every node knows its path, and problems are gathered, not raised."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ruleatlas.core.errors import RuleError, quoted, suggestion
from ruleatlas.core.values import pointer
from ruleatlas.rulepacks.limits import MAX_PROBLEMS, MAX_VALUES
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, NUMBER, OBJECT, STRING, kind_of, name_kinds, whole

T = TypeVar("T")
U = TypeVar("U")

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest known one if there is any."""
    # The slices bound the work that a pack with thousands of long names can ask for.
    candidates = [option for option in islice(known, 200) if len(option) <= 40]
    return f"unknown {what} {quoted(name)}{suggestion(name[:40], candidates)}"


class Flaw(Exception):
    """Something wrong with a pack, which stops the reading of one part of it."""

    def __init__(self, path: str, message: str) -> None:
        self.path = path
        self.message = message


class Problems:
    """The issues found so far, each one once, in the order found."""

    def __init__(self) -> None:
        self.issues: list[dict[str, str]] = []
        self.error_count = 0

    def add(self, path: str, message: str, severity: str = "error", code: str = "INVALID_RULEPACK") -> None:
        issue = {"code": code, "path": path, "message": message, "severity": severity}
        if issue not in self.issues:
            self.issues.append(issue)
            self.error_count += severity == "error"

    def warn(self, path: str, message: str) -> None:
        if len(self.issues) < MAX_PROBLEMS:
            self.add(path, message, "warning")

    def report(self, flaw: Flaw) -> None:
        if self.error_count >= MAX_PROBLEMS:
            raise RuleError("INVALID_RULEPACK", f"checking stopped after {MAX_PROBLEMS} problems", "")
        self.add(flaw.path, flaw.message)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note a flaw in the block, and go on after it."""
        try:
            yield
        except Flaw as flaw:
            self.report(flaw)


class Node(NamedTuple):
    """A value in the document. Each accessor raises a `Flaw` unless the value is what it asks for."""

    value: Any
    path: str
    problems: Problems

    def flaw(self, message: str) -> Flaw:
        return Flaw(self.path, message)

    def report(self, message: str) -> None:
        self.problems.report(self.flaw(message))

    def child(self, key: str | int) -> "Node":
        return Node(self.value[key], pointer(self.path, key), self.problems)

    def has(self, key: str) -> bool:
        return type(self.value) is dict and key in self.value

    def only(self, keys: Collection[str]) -> "Node":
        """This object without any other keys."""
        return self._replace(value={key: value for key, value in self.value.items() if key in keys})

    def attempt(self, read: Callable[["Node"], T], fallback: U) -> T | U:
        """Read this node. A flaw is noted, and gives the fallback."""
        try:
            return read(self)
        except Flaw as flaw:
            self.problems.report(flaw)
            return fallback

    def read(self, key: str, read: Callable[["Node"], T], fallback: U) -> T | U:
        """Read a member. One that is absent or flawed gives the fallback."""
        return self.child(key).attempt(read, fallback) if self.has(key) else fallback

    def each(self, read: Callable[["Node"], T], least: int = 0, most: int = MAX_VALUES) -> list[T]:
        """Read every element of an array, leaving out the flawed ones."""
        if not least <= len(self.of_kind(ARRAY)) <= most:
            bound = f"at least {least}" if len(self.value) < least else f"at most {most}"
            raise self.flaw(f"must have {bound} elements, not {len(self.value)}")

        results = []
        for index in range(len(self.value)):
            with self.problems.noting():
                results.append(read(self.child(index)))
        return results

    def members(self) -> dict[str, "Node"]:
        return {key: self.child(key) for key in self.of_kind(OBJECT)}

    def named_members(self, spelling: re.Pattern[str] = IDENTIFIER) -> dict[str, "Node"]:
        members = self.members()
        for name, member in members.items():
            if not spelling.fullmatch(name):
                member.report(f"the name must match {spelling.pattern}")
        return members

    def expect_keys(
        self, required: Collection[str], optional: Collection[str] = (), newer: Collection[str] = ()
    ) -> None:
        """Note each missing and each unknown key. `newer` are those that only version 1.1 allows."""
        allowed = [*required, *optional]
        for key in self.of_kind(OBJECT):
            if key in allowed:
                continue
            if key in newer:
                self.child(key).report(f'{key!r} needs "schema_version": "1.1"')
            else:
                self.child(key).report(unknown("key", key, allowed))

        for key in required:
            if key not in self.value:
                self.report(f"{key!r} is missing")

    def of_kind(self, kind: str) -> Any:
        if kind_of(self.value) != kind:
            raise self.flaw(f"must be {name_kinds([kind])}, not {name_kinds([kind_of(self.value)])}")
        return self.value

    def text(self) -> str:
        return str(self.of_kind(STRING))

    def nonempty_text(self) -> str:
        if not self.text():
            raise self.flaw("must not be empty")
        return self.text()

    def flag(self) -> bool:
        return bool(self.of_kind(BOOLEAN))

    def integer(self, least: int, most: int) -> int:
        number = whole(self.of_kind(NUMBER))
        if number is None or not least <= number <= most:
            raise self.flaw(f"must be an integer from {least} to {most:,}")
        return number

    def one_of(self, what: str, choices: Collection[str]) -> str:
        choice = self.text()
        if choice in choices:
            return choice

        message = unknown(what, choice, choices)
        if not message.endswith("?") and 0 < len(choices) <= 16:
            message += f"; use one of {', '.join(option[:40] for option in choices)}"
        raise self.flaw(message)
