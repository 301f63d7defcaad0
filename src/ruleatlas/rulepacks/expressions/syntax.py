"""Parsing the text of an `expr`. Python's parser builds the tree; nothing is ever handed to its compiler."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from ruleatlas.rulepacks.expressions.frame import Place
from ruleatlas.rulepacks.limits import MAX_DEPTH, MAX_FORMULA_LENGTH, exceeded
from ruleatlas.rulepacks.nodes import Flaw, Node

QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
FORBIDDEN = re.compile(r"[\\\x00-\x08\x0a-\x1f]")
FORBIDDEN_UNQUOTED = re.compile(r"[#{}]|\b[fFtT][rR]?'|\b[rR][fFtT]'")
EMBEDDED = re.compile(r"\{([^{}]*)\}")


class Source:
    """The text of one formula, which starts `offset` characters into the string at `path`."""

    def __init__(self, text: str, path: str, offset: int = 0) -> None:
        self.text = text.lstrip()
        self.path = path
        self.offset = offset + len(text) - len(self.text)

    def place(self, node: ast.expr) -> Place:
        before = self.text.encode()[: node.col_offset].decode(errors="ignore")
        return Place(self.path, self.offset + len(before) + 1)

    def parse(self) -> ast.expr:
        if len(self.text) > MAX_FORMULA_LENGTH:
            raise exceeded(f"an expression is longer than {MAX_FORMULA_LENGTH:,} characters", self.path)
        if not self.text:
            raise self._flaw(0, "the expression is empty")
        self._screen()

        try:
            return ast.parse(self.text, mode="eval").body
        except SyntaxError as error:
            index = error.offset - 1 if error.offset else len(self.text)
            raise self._flaw(index, error.msg + self._advice(index)) from None
        except (RecursionError, MemoryError):
            raise exceeded("an expression is nested too deeply", self.path) from None

    def _screen(self) -> None:
        """Refuse what would hide part of the text from a reader, or strain the parser."""
        bare = QUOTED.sub(lambda found: "'" * len(found[0]), self.text)
        if found := FORBIDDEN.search(self.text) or FORBIDDEN_UNQUOTED.search(bare):
            raise self._flaw(found.start(), f"{found[0]!r} is not allowed in an expression")

        if max(accumulate((mark in "([") - (mark in ")]") for mark in bare)) > MAX_DEPTH:
            raise exceeded(f"an expression has brackets more than {MAX_DEPTH} deep", self.path)

    def _advice(self, index: int) -> str:
        near = self.text[max(index - 1, 0) : index + 2]
        for habit, spelling in (("&&", "and"), ("||", "or"), ("=", "=="), ("!", "not")):
            if habit in near and spelling not in near:
                return f"; did you mean {spelling!r}?"
        return ""

    def _flaw(self, index: int, message: str) -> Flaw:
        return Place(self.path, self.offset + index + 1).flaw(message)


def split_embedded(node: Node) -> Iterator[str | Source]:
    """Split a string into its plain text and the formulas that it holds in braces, alternately."""
    offset = 0
    for index, part in enumerate(EMBEDDED.split(node.text())):
        if index % 2:
            yield Source(part, node.path, offset + 1)
            offset += len(part) + 2
        elif "{" in part or "}" in part:
            raise node.flaw("a brace has no partner")
        else:
            yield part
            offset += len(part)
