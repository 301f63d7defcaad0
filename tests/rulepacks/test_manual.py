"""The manual, followed as a newcomer would follow it."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.cli.running import run
from tests.rulepacks.packs import expr, pack, start

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(r"```(\w+)\n(.*?)```|Change `(\w+)` to `(\w+)`", re.DOTALL)
FORMULA_ROW = re.compile(r"^\|[^|]+\| `([^|`]+)` \| `([^|`]+)` \|$", re.MULTILINE)


def paste(block, path):
    """A block in braces is a new action. Any other replaces the keys that it names."""
    document = json.loads(path.read_text())
    if block.startswith("{"):
        document["actions"].append(json.loads(block))
    else:
        document |= json.loads(f"{{{block}}}")
    path.write_text(json.dumps(document))


def test_the_tutorial_leads_from_nothing_to_a_working_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("lucky_pile.json")
    steps = STEP.findall((DOCS / "rulepacks.md").read_text())
    assert {language for language, *_ in steps} == {"console", "json", "pycon", ""}

    for language, block, wrong, right in steps:
        if language == "console":
            command, _, output = block.partition("\n")
            assert run(*shlex.split(command)[2:]).out == output
        elif language == "json":
            paste(block, path)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(block, {}, "tutorial", None, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
        else:
            path.write_text(path.read_text().replace(wrong, right))

    assert "lucky stone" in run("show", "user.lucky_pile", "--rules", path).out


@pytest.mark.parametrize(
    ("formula", "value"), FORMULA_ROW.findall((DOCS / "rulepack-expressions.md").read_text())
)
def test_each_formula_has_the_value_given(formula, value):
    assert json.dumps(start(pack(summary={"value": expr(formula)})).summary()["value"]) == value
