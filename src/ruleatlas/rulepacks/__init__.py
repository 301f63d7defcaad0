"""Rulepacks: rulesets written as JSON. docs/rulepack-reference.md defines the format.

`pack` checks a document and compiles it, `machine` runs it for one variant, and `game` fits that to the
library. A pack is untrusted: nothing in it is executed as Python, and `limits` bounds all that it can ask for.
"""

from ruleatlas.core.errors import RuleError
from ruleatlas.rulepacks.expressions.frame import Fault
from ruleatlas.rulepacks.game import PackGame
from ruleatlas.rulepacks.machine import Machine
from ruleatlas.rulepacks.nodes import Node, Problems
from ruleatlas.rulepacks.pack import Pack, read_pack
from ruleatlas.rulepacks.source import read_document

__all__ = ["load", "validate"]


def load(rules_or_path: object) -> PackGame:
    """A pack, ready to play, or a `RuleError` for the first of its problems."""
    pack, problems = _check(rules_or_path)
    if pack is not None:
        return PackGame(pack)

    errors = [issue for issue in problems.issues if issue["severity"] == "error"]
    first = next((issue for issue in errors if issue["code"] == "RESOURCE_LIMIT"), errors[0])
    place = f"{first['path']}: " if first["path"] else ""
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    raise RuleError(first["code"], f"{place}{first['message']}{more}", first["path"])


def validate(rules_or_path: object) -> list[dict[str, str]]:
    """Every problem of a pack, as the issues of a validation."""
    return _check(rules_or_path)[1].issues


def _check(rules_or_path: object) -> tuple[Pack | None, Problems]:
    problems = Problems()
    pack = None
    try:
        pack = Node(read_document(rules_or_path), "", problems).attempt(read_pack, None)
        if pack and pack.extended and not problems.error_count:
            _try_setting_up(pack, problems)
    except RuleError as error:
        problems.add(error.path or "", error.message, code=error.code)
    return None if problems.error_count else pack, problems


def _try_setting_up(pack: Pack, problems: Problems) -> None:
    """Compute the constants, schemas and initial values, with the fewest players and with the most."""
    participants = pack.header.participants
    for players in sorted({participants.fewest, participants.largest}):
        try:
            Machine(pack, {}, players)
        except Fault as fault:
            problems.add(fault.path, f"{fault.message} (with {players} players)")
            return
