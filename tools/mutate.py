"""Change rules one at a time, and list the changes that no test notices.

    python -m tools.mutate src/ruleatlas/sports/net tests/sports/net --sample 40

The changes are made in a copy of the package, so the checkout is never touched.
"""

import argparse
import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

SOURCE = Path(__file__).parents[1] / "src"
PAIRS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Add, ast.Sub)]
SWAPS = {old: new for pair in [*PAIRS, (ast.And, ast.Or)] for old, new in (pair, pair[::-1])}
DECLARATIONS = ("About", "Participants", "between", "length", "event", "move", "chance", "lru_cache")
SECONDS_FOR_A_RUN = 90


class Mutant(NamedTuple):
    path: Path
    number: int
    """The changed node's place among the file's `sites`."""


def is_no_ruling(node):
    """Samplers, messages, bounds and decorators decide nothing that a scenario should pin."""
    if isinstance(node, ast.FunctionDef):
        return node.name.endswith("_sample")
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return "typical" in ast.unparse(node).partition("=")[0].lower()
    if isinstance(node, ast.keyword):
        return node.arg in ("kw_only", "omit_defaults", "frozen", "strict")
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in DECLARATIONS
    return isinstance(node, ast.Raise | ast.JoinedStr | ast.Assert)


def sites(node):
    if is_no_ruling(node):
        return
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    if type(operator) in SWAPS or (isinstance(node, ast.Constant) and type(node.value) in (int, bool)):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from sites(child)


def change(node):
    if isinstance(node, ast.Constant):
        node.value = not node.value if type(node.value) is bool else node.value + 1
    elif isinstance(node, ast.Compare):
        node.ops[0] = SWAPS[type(node.ops[0])]()
    else:
        node.op = SWAPS[type(node.op)]()


def mutated(mutant):
    """The changed source, and a line that describes the change."""
    tree = ast.parse(mutant.path.read_text(encoding="utf-8"))
    node = list(sites(tree))[mutant.number]
    before = ast.unparse(node)
    change(node)
    return ast.unparse(tree), f"{mutant.path}:{node.lineno}: {before[:70]} -> {ast.unparse(node)[:70]}"


def tests_pass(copy, tests):
    command = [sys.executable, "-m", "pytest", "-xq", "-m", "not slow", "-p", "no:cacheprovider", *tests]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    try:
        return not subprocess.run(
            command, env=environment, capture_output=True, timeout=SECONDS_FOR_A_RUN
        ).returncode
    except subprocess.TimeoutExpired:
        return False


def survives(mutant, copy, tests):
    target = copy / mutant.path.resolve().relative_to(SOURCE)
    original = target.read_bytes()
    source, description = mutated(mutant)
    target.write_text(source, encoding="utf-8")
    if survived := tests_pass(copy, tests):
        print(description, flush=True)
    target.write_bytes(original)
    return survived


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("source", type=Path, help="a module or a package under src/")
    parser.add_argument("tests", nargs="+")
    parser.add_argument("--sample", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    paths = sorted(arguments.source.rglob("*.py")) or [arguments.source]
    counts = {path: len(list(sites(ast.parse(path.read_text(encoding="utf-8"))))) for path in paths}
    mutants = [Mutant(path, number) for path, count in counts.items() for number in range(count)]
    sample = sorted(Random(arguments.seed).sample(mutants, min(arguments.sample, len(mutants))))

    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(SOURCE, Path(folder, "src")))
        if not tests_pass(copy, arguments.tests):
            sys.exit("The tests fail before any change.")
        survivors = sum(survives(mutant, copy, arguments.tests) for mutant in sample)
    print(
        f"The tests noticed {len(sample) - survivors} of {len(sample)} changes, sampled from {len(mutants):,}."
    )


if __name__ == "__main__":
    main()
