"""From a view to the function that draws it: the game's own, its family's, or else a default."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages

from msgspec.structs import replace

from ruleatlas import registry
from ruleatlas.core.builtin import Entry
from ruleatlas.core.values import Json
from ruleatlas.display.defaults import default_scene
from ruleatlas.display.defaults.inferred import inferred_scene
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight
from ruleatlas.match import Match

SceneFunction = Callable[[Sight], Scene]

_functions: dict[str, SceneFunction] = {}


def draws(*names: str) -> Callable[[SceneFunction], SceneFunction]:
    """Make a function the scene of the games with these slugs, or of the rest of a family with this name."""

    def register(function: SceneFunction) -> SceneFunction:
        _functions.update(dict.fromkeys(names, function))
        return function

    return register


def scene(view: Json, summary: Json, player: str | None = None) -> Scene:
    """The scene of a view and a summary. `player` is the one whose view it is, and sits at the bottom."""
    names = [each["id"] for each in view["players"]]
    sight = Sight(view, summary, names.index(player) if player in names else None)
    return replace(function_for(sight.game.game_id)(sight), title=sight.game.name)


def scene_of(match: Match, player: str | None = None) -> Scene:
    """A match as a player, or a spectator, may see it."""
    return scene(match.view(player), match.summary(), player)


def function_for(game_id: str) -> SceneFunction:
    entry = _entries().get(game_id)
    if entry is None:
        return inferred_scene
    _import_family(entry.family)
    return _functions.get(entry.slug) or _functions.get(entry.family) or default_scene


@cache
def _entries() -> dict[str, Entry]:
    return {entry.game_id: entry for entry in registry.catalog()}


@cache
def _import_family(family: str) -> None:
    name = f"ruleatlas.display.scenes.{family}"
    if find_spec(name):
        for module in walk_packages(getattr(import_module(name), "__path__", ()), f"{name}."):
            import_module(module.name)
