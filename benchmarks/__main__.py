"""Run the named benchmarks, or all of them. A line that starts with `!` misses its target."""

import sys
from importlib import import_module
from pathlib import Path

for name in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py")):
    module = import_module(f"benchmarks.{name}")
    if hasattr(module, "comparisons"):
        print(name)
        for comparison in module.comparisons():
            print(comparison, flush=True)
