"""The syntax of SGF: collections of game trees, whose nodes hold properties."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ruleatlas.records.limits import MAX_ACTIONS, MAX_GAME, MAX_LINES
from ruleatlas.records.reader import Chunk, Unreadable, too_long

_INSIDE = r"(?:[^\\\]]++|\\.)*+"
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.S)
_TOKEN = re.compile(rf"\s*+(?:;?\s*+([A-Za-z]++)\s*+\[({_INSIDE})\]((?:\s*+\[{_INSIDE}\])*+)|(\S))", re.S)
_UP_TO_A_BRACKET = re.compile(rf"(?:[^()\[]++|\[{_INSIDE}\])*+", re.S)
_REST_OF_VALUE = re.compile(rf"{_INSIDE}\]", re.S)
_TREE_START = re.compile(r"\(\s*+(?:;|$)")
_NEXT_ROOT = re.compile(r"\(;\s*(?:GM|FF|CA|SZ)\[")
_LOWER_CASE = re.compile("[a-z]+")
_ESCAPE = re.compile(r"\\\n|\\(.)", re.S)


class Property(NamedTuple):
    name: str
    values: list[str]
    line: int

    @property
    def text(self) -> str:
        return " ".join(_ESCAPE.sub(r"\1", self.values[0]).split())


class _Scanner:
    """Follows how deep in a tree the text is, a line at a time."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.depth = 1
        self.brackets = 0
        self.in_value = False

    def end_of_tree(self, line: str, at: int) -> int | None:
        if self.in_value:
            rest = _REST_OF_VALUE.match(line, at)
            if rest is None:
                return None
            self.in_value, at = False, rest.end()

        while (skipped := _UP_TO_A_BRACKET.match(line, at)) and (at := skipped.end()) < len(line):
            if line[at] == "[":
                self.in_value = True
                return None
            self.depth += 1 if line[at] == "(" else -1
            self.brackets += 1
            at += 1
            if not self.depth:
                return at
            if self.brackets > 2 * MAX_ACTIONS:
                raise Unreadable(f"a game is past the limit of {MAX_ACTIONS:,} variations", self.line)
        return None


def split_trees(lines: Iterable[str]) -> Iterator[Chunk]:
    """Cut a collection into its games. A root at the start of a line ends a game that was left unclosed."""
    scanner: _Scanner | None = None
    parts: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        if scanner and not scanner.in_value and _NEXT_ROOT.match(line):
            yield Chunk(first, "".join(parts))
            scanner = None

        at = 0
        while scanner or (start := _TREE_START.search(line, at)):
            if scanner is None:
                assert start
                scanner, parts, first, size, at = _Scanner(number), ["("], number, 0, start.start() + 1
            end = scanner.end_of_tree(line, at)
            parts.append(line[at:end])
            size += len(parts[-1])
            if size > MAX_GAME or len(parts) > MAX_LINES:
                raise too_long("a game", first)
            if end is None:
                break
            yield Chunk(first, "".join(parts))
            scanner, at = None, end

    if scanner:
        yield Chunk(first, "".join(parts))


def main_line(chunk: Chunk) -> Iterator[Property]:
    """The properties along the first variation, which ends at the first closing bracket."""
    text, line, counted = chunk.text, chunk.line, 0
    count = 0
    for token in _TOKEN.finditer(text):
        name, value, more, mark = token.groups()
        at = token.start(1 if name else 4)
        line += text.count("\n", counted, at)
        counted = at
        count += 1 + more.count("[") if more else 1
        if count > MAX_ACTIONS:
            raise Unreadable(f"the main line is past the limit of {MAX_ACTIONS:,} nodes and values", line)
        if name:
            # Old files spell names out, as AddBlack, and only the capitals count.
            name = name if name.isupper() else _LOWER_CASE.sub("", name) or name.upper()
            yield Property(name, [value, *_VALUE.findall(more)] if more else [value], line)
        elif mark == ")":
            return
        elif mark not in "(;":
            raise Unreadable(f"{text[at : at + 20].splitlines()[0]!r} is not a whole SGF property", line)
    raise Unreadable("the game stops before its closing bracket", line)
