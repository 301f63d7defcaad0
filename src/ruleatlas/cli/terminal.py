"""What the commands share: exit statuses, messages, and options that several of them take."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from ruleatlas import RuleError, register_rules

FAULT_FOUND = 1
WRONG_CALL = 2

AsJson = Annotated[bool, typer.Option("--json", help="Write JSON, for programs.")]
Packs = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="PACK", help="Register a rulepack first. May be given more than once."),
]

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def complain(message: str) -> None:
    print(f"ruleatlas: {printable(message)}", file=sys.stderr)


def register_packs(paths: Iterable[Path] | None) -> list[dict[str, Any]]:
    packs = []
    for path in paths or ():
        try:
            packs.append(register_rules(path))
        except RuleError as error:
            raise RuleError(error.code, f"{path}: {error.message}") from None
    return packs


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
