"""A position made ready for a page: the scene drawn, and what can be clicked, tapped or typed."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from ruleatlas import display
from ruleatlas.display import svg
from ruleatlas.display.parts import Board, Facts, Points, Scene, Table, action_target
from ruleatlas.display.words import heading, law_text, verdict
from ruleatlas.network.rules import Json, Rules
from ruleatlas.network.web.controls import Call, Console, Control
from ruleatlas.network.web.wording import worded


class Move(msgspec.Struct):
    """A listed action that is made by clicking the scene."""

    type: str
    call: Call
    label: str
    targets: list[str]
    ordered: bool


class Stage(msgspec.Struct):
    panels: list[str]
    details: list[str]
    """Tables and facts, which a phone shows below the controls."""
    marked: list[str]
    """The targets of the last action."""
    players: list[str] = []
    clicks: Sequence[str] = ()
    moves: list[Move] = []
    controls: list[Control] = []


class Entry(msgspec.Struct):
    """An action in a list of them."""

    who: str | None
    what: str


class Result(msgspec.Struct):
    verdict: str
    law: str

    @classmethod
    def of(cls, rules: Rules, outcome: Json) -> "Result":
        return cls(verdict(outcome), law_text(rules.description, outcome.get("rule_id")))


def still(scene: Scene, last: Json | None = None) -> Stage:
    """A stage to look at."""
    first, *rest = list(scene.shown()) or [Facts([])]
    details = [part for part in rest if isinstance(part, Table | Facts)]
    panels = [first, *(part for part in rest if not isinstance(part, Table | Facts))]
    marked = display.gestures(replace(scene, ways=None), [last])[0].targets if last else []
    marked = [target for target in marked if last and target != action_target(last["type"])]
    return Stage(
        [svg.panel(part, scene.title) for part in panels],
        [svg.panel(part, scene.title) for part in details],
        marked,
    )


def playable(scene: Scene, last: Json | None, legal: Json, console: Console) -> Stage:
    stage = still(scene, last)
    gestures = display.gestures(scene, legal["actions"])
    stage.clicks = _clicks(scene)
    stage.controls = console.controls(legal, gestures, stage.clicks)
    stage.moves = [
        Move(
            each.action["type"],
            console.call(each.action),
            _label(scene, console, each.action),
            each.targets,
            each.ordered,
        )
        for each in gestures
        if each.targets
    ]
    return stage


def _clicks(scene: Scene) -> Sequence[str]:
    """The parameters that a click can fill. Without a board, `to` is a raise's size and not a square."""
    if any(isinstance(part, Board | Points) for part in scene.parts):
        return scene.clicks
    return [click for click in scene.clicks if click.startswith(("card", "tile")) and scene.targets()]


def _label(scene: Scene, console: Console, action: Json) -> str:
    own = scene.label(action) if scene.label else ""
    return own or f"{heading(action['type'])} {console.words(action)}".strip()


def entry(rules: Rules, players: Sequence[str], action: Json) -> Entry:
    """A move in a game's own notation needs no action's name before it."""
    name, schemas = action["type"], rules.actions[action["type"]]["params_schema"]
    words = worded(action["params"], schemas, players)
    if words and list(schemas) != [name]:
        words = f"{heading(name)}: {words}"
    return Entry(action.get("actor"), words or heading(name))
