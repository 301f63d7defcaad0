"""The readers. A module here that has a `FORMAT` is found by itself; see docs/readers.md."""

import importlib
import pkgutil
from functools import cache

from ruleatlas.records.reader import Format


@cache
def formats() -> dict[str, Format]:
    """Every format by name, with those that give way to others last."""
    modules = (
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    declared: list[Format] = [module.FORMAT for module in modules if hasattr(module, "FORMAT")]
    return {each.name: each for each in sorted(declared, key=lambda each: (each.fallback, each.name))}
