"""Legal actions as buttons and forms, with the common ones in front."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from ruleatlas.core.schemas import domain, narrowed
from ruleatlas.display.gestures import Gesture
from ruleatlas.display.words import heading
from ruleatlas.network.rules import Json, Rules
from ruleatlas.network.web.forms import Field, action_fields, suggest
from ruleatlas.network.web.pictures import random_opening, usage
from ruleatlas.network.web.scorers import usual_entries, usual_events
from ruleatlas.network.web.taps import MOST_TAPS, taps, trial
from ruleatlas.network.web.wording import worded
from ruleatlas.records.sheets.cells import is_seat
from ruleatlas.records.sheets.entries import required, write_fields

Rank = Literal["main", "aside", "more"]

COMMON_EVENTS = 3
MOST_MOVE_BUTTONS = 40
MILESTONES = ("start", "end_period", "end_round", "end_set", "confirm")
"""Events that are few, but that no contest gets past without."""
PAPERWORK = ("setup", "toss", "lineup", "start_list", "status", "game", "set", "bout", "sheet", "exchange")
MISHAPS = (
    "cancel_round",
    "protest",
    "recall",
    "recovery",
    "redress",
    "replay",
    "rerun",
    "retire",
    "reversal",
)
SELDOM = PAPERWORK + MISHAPS
"""Events that random play makes often and a live scorer seldom."""
RESULTS = ("official_result", "end")
"""Events that need their form: with nothing filled in, they would void the match or blank an end."""


class Call(msgspec.Struct):
    method: str
    params: Json


class Button(msgspec.Struct):
    label: str
    call: Call
    side: int | None
    """In a contest of two, the seat under whose name it stands."""
    subject: str
    """The player whom it is about."""
    texts: dict[str, str] | None
    """If the rules need more than the button says, it opens the form with these."""


class Control(msgspec.Struct):
    type: str
    label: str
    description: str
    rank: Rank
    drastic: bool
    """Whether to ask before doing it."""
    buttons: list[Button]
    fields: list[Field]
    on_scene: bool = False
    """Whether it is made by clicking the scene."""
    inline: bool = False
    """Whether its form is the usual way to enter it, and so lies open."""


class Console:
    """Controls for what one caller may do. On a score sheet, that is everything."""

    def __init__(self, rules: Rules, view: Json, summary: Json, *, sheet: bool) -> None:
        self._rules = rules
        self._players = [player["id"] for player in view["players"]]
        self._sheet = sheet
        self._is_field = "standings" in summary
        self._up = _who_is_up(summary, len(self._players))
        self._usual = usual_events(rules.game_id, summary)
        # Where nothing is hidden, a view is as good as the state for trying events on.
        self._state = None if rules.hidden else view

    def call(self, action: Json) -> Call:
        if self._sheet and action.get("actor"):
            seat = self._players.index(action["actor"])
            return Call("table.enter", {"seat": seat, "type": action["type"], "params": action["params"]})
        return Call(f"game.{action['type']}", action["params"])

    def words(self, action: Json) -> str:
        return worded(action["params"], self._rules.actions[action["type"]]["params_schema"], self._players)

    def controls(self, legal: Json, gestures: Sequence[Gesture], clicks: Sequence[str]) -> list[Control]:
        described = {each["type"]: each["params_schema"] for each in legal["action_types"]}
        listed: dict[str, list[Gesture]] = {}
        for gesture in gestures:
            listed.setdefault(gesture.action["type"], []).append(gesture)

        controls: list[Control] = []
        clicked = {name for click in clicks for name in click.split()}
        for name, rank in self._ranks(
            [name for name in self._rules.actions if name in described | listed]
        ).items():
            gestures = listed.get(name, [])
            control = self._control(name, rank, gestures, described.get(name))
            control.on_scene = any(each.targets for each in gestures) or any(
                each.name in clicked for each in control.fields
            )
            if all(each.on_scene for each in controls):
                _drop_lone_opener(control)
            if rank == "main" and not any(each.inline for each in controls):
                control.inline = not (control.buttons or control.on_scene)
                suggest(control.fields, None if self._up is None else self._players[self._up])
            controls.append(control)
        return controls

    def signal(self, name: str) -> Control:
        """An event without parameters, kept out of the way of the moves."""
        return self._control(name, "more", [], {})

    def _ranks(self, offered: list[str]) -> dict[str, Rank]:
        """While somebody is to move, moves are the business in hand. Otherwise the commonest events are."""
        ranks: dict[str, Rank] = {}
        for name in offered:
            declared = self._rules.actions[name]
            if declared["role"] != "event":
                unusual = declared.get("rare") or (declared.get("anytime") and not declared["params_schema"])
                ranks[name] = ("more" if self._sheet else "aside") if unusual else "main"

        events = [name for name in offered if name not in ranks]
        common = [] if "main" in ranks.values() else self._common(events)
        for name in dict.fromkeys(common + events):
            ranks[name] = "main" if name in common else "more"
        return ranks

    def _common(self, events: list[str]) -> list[str]:
        ordinary = [name for name in events if not self._rules.actions[name].get("rare")]
        if not ordinary:
            return []
        milestones = [name for name in ordinary if name in MILESTONES]
        if usual := [name for name in self._usual if name in ordinary]:
            return usual + milestones

        used = usage(self._rules)
        by_use = sorted((name for name in ordinary if name not in MILESTONES), key=lambda name: -used[name])
        by_use.sort(key=lambda name: name in SELDOM)
        live = sum(bool(used[name]) and name not in SELDOM for name in by_use)
        fewest = 1 if self._is_field else 2
        return by_use[: min(max(live, fewest), COMMON_EVENTS)] + milestones

    def _control(self, name: str, rank: Rank, listed: list[Gesture], described: Json | None) -> Control:
        declared = self._rules.actions[name]
        schemas = _as_listed(declared["params_schema"], listed) if described is None else described
        if declared["role"] == "chance":
            actions = [{"type": name, "params": {}}]
            schemas = declared["params_schema"] if self._sheet else {}
        elif listed:
            actions = [each.action for each in listed if not each.targets or not each.action["params"]]
        elif rank == "main" and name not in RESULTS and not self._is_measured(schemas):
            actions = [{"type": name, "params": params} for params in self._taps(name, schemas)]
        else:
            actions = [] if schemas else [{"type": name, "params": {}}]
        if len(actions) > (MOST_TAPS if declared["role"] == "event" else MOST_MOVE_BUTTONS):
            actions = []

        buttons = self._usual_buttons(name, schemas) or [self._button(action, schemas) for action in actions]
        if (name, rank) == ("setup", "main") and len(self._players) == 1 and not buttons:
            buttons = self._example_setup()
        fields = action_fields(schemas, self._players)
        drastic = bool(declared.get("rare"))
        return Control(name, heading(name), declared["description"], rank, drastic, buttons, fields)

    def _taps(self, name: str, schemas: Json) -> list[Json]:
        """An attempt is by whoever is up."""
        if name == "attempt" and self._up is not None:
            schemas = narrowed(schemas, {"player": [self._up]}) or schemas
        return taps(self._state if self._rules.role(name) == "event" else None, name, schemas)

    def _usual_buttons(self, name: str, schemas: Json) -> list[Button]:
        return [
            replace(self._button({"type": name, "params": params}, schemas), label=label)
            for label, params in usual_entries(self._rules.game_id, name).items()
            if trial(self._state, name, params) != "refused"
        ]

    def _example_setup(self) -> list[Button]:
        """So that someone alone with a puzzle need not type one in."""
        example = random_opening(self._rules)
        if example is None or example["type"] != "setup":
            return []
        return [Button("Use a random example", self.call(example), None, "", None)]

    def _is_measured(self, schemas: Json) -> bool:
        """In a field, an entrant's time or mark is the point of an event, even where the rules can do without."""
        has_figure = any(schema["type"] == "integer" and not is_seat(schema) for schema in schemas.values())
        return self._is_field and has_figure and bool(required(schemas))

    def _button(self, action: Json, schemas: Json) -> Button:
        name, params = action["type"], action["params"]
        seats = [key for key, value in params.items() if is_seat(schemas.get(key, {})) and value is not None]
        seat = params[seats[0]] if len(seats) == 1 else None
        mover = action.get("actor") if self._sheet else None
        subject = (mover or "") if seat is None else self._players[seat]
        rest = {key: value for key, value in params.items() if seat is None or key != seats[0]}

        incomplete = self._rules.role(name) == "event" and trial(self._state, name, params) == "incomplete"
        texts = write_fields(params, schemas, self._players) if incomplete and schemas else None
        side = seat if len(self._players) == 2 else None
        return Button(self.words(action | {"params": rest}), self.call(action), side, subject, texts)


def _who_is_up(summary: Json, seats: int) -> int | None:
    match summary:
        case {"up": [{"player": int(seat)}, *_]} if seat in range(seats):
            return seat
    return None


def _drop_lone_opener(control: Control) -> None:
    """The leading action's form lies open, rather than behind its only button."""
    if len(control.buttons) == 1 and control.buttons[0].texts is not None:
        control.buttons = []


def _as_listed(schemas: Json, listed: Sequence[Gesture]) -> Json:
    """Schemas whose choices are only those that a listed action makes."""
    limits = {
        name: {each.action["params"].get(name) for each in listed} - {None}
        for name, schema in schemas.items()
        if domain(schema)
    }
    in_order = {
        name: sorted(values, key=lambda value: (isinstance(value, str), value))
        for name, values in limits.items()
    }
    return narrowed(schemas, in_order) or schemas
