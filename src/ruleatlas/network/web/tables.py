"""What the table page and the record viewer ask for. All of it comes from the referee's views."""

import asyncio
import time
from typing import Annotated

import msgspec
from litestar import get, post
from litestar.params import Parameter
from msgspec import Meta

from ruleatlas import display
from ruleatlas.display.words import heading, law_text
from ruleatlas.network.bookkeeper import records, steps
from ruleatlas.network.http.callers import Request, caller, network_of, visitor
from ruleatlas.network.paging import Page, Window
from ruleatlas.network.people import Person
from ruleatlas.network.referee import views
from ruleatlas.network.referee.table import IN_PLAY, Table
from ruleatlas.network.refusals import bad_value
from ruleatlas.network.rules import Json, Rules, rules_for
from ruleatlas.network.web import stages
from ruleatlas.network.web.controls import Console
from ruleatlas.network.web.forms import Field, action_fields, option_fields
from ruleatlas.network.web.stages import Entry, Result, Stage
from ruleatlas.records.sheets.entries import read_fields, write_fields
from ruleatlas.records.sheets.numbers import BadCell

STEPS_AT_A_TIME = 20


class Line(Entry):
    """A line of the log. `texts` refills its form, if the caller may amend it."""

    index: int | None
    type: str
    seat: int | None
    texts: dict[str, str] | None


class Form(msgspec.Struct):
    label: str
    fields: list[Field]


class Shown(msgspec.Struct):
    table: views.TableView
    laws: dict[str, str]
    options: list[Field]
    forms: dict[str, Form]
    """For the official: the actions that an opening or an amendment may hold."""
    is_sport: bool
    now: float
    stage: Stage | None = None
    result: Result | None = None
    log: list[Line] = []
    to_act: list[str] = []
    playing_as: str | None = None


class Typed(msgspec.Struct, forbid_unknown_fields=True):
    type: Annotated[str, Meta(max_length=200)]
    texts: Annotated[dict[str, str], Meta(max_length=100)]


class _Glimpse(msgspec.Struct):
    """What is taken from a table while its referee waits."""

    table: views.TableView
    log: list[views.Logged]
    players: list[str]
    form_names: list[str]
    seat: int | None
    sheet: bool
    signals: list[str]


def _glimpse(table: Table, person: Person | None, lines: int) -> _Glimpse:
    game, seat = table.game, views.Viewpoint.of(table, person).seat
    sheet = game is not None and game.scored
    return _Glimpse(
        views.table_view(table, person),
        views.log(table, person, lines),
        game.players if game else [],
        _form_names(table),
        seat,
        sheet,
        _signals(table, person),
    )


def _signals(table: Table, person: Person | None) -> list[str]:
    """Plain events such as calling time, which an official who plays may need while moves are awaited."""
    if table.state not in IN_PLAY or not views.Viewpoint.of(table, person).official or table.current.fault:
        return []
    events = views.open_events(table.current)
    offered = {each["type"] for each in events["actions"] + events["action_types"]}
    return [
        name
        for name, action in table.rules.actions.items()
        if name in offered and not (action["params_schema"] or action.get("rare"))
    ]


def _form_names(table: Table) -> list[str]:
    """Before a game has players, its seats go by number."""
    count = max(table.rules.fewest_players, len(table.taken_seats()))
    return (
        table.current.players if table.begun else table.names or [f"Seat {seat + 1}" for seat in range(count)]
    )


@get("/tables/{table_id:str}")
async def table_stage(
    request: Request, table_id: str, lines: Annotated[int, Parameter(ge=1, le=20_000)] = 30
) -> Shown:
    person = await visitor(request)
    referee = await network_of(request).hall.referee(table_id)
    glimpse = await referee.read(lambda table: _glimpse(table, person, lines))
    return await asyncio.to_thread(_shown, glimpse)


def _shown(glimpse: _Glimpse) -> Shown:
    table = glimpse.table
    rules = rules_for(table.ruleset, table.ruleset_version)
    official = bool(table.you and table.you.official)
    amendable = {
        name for name in rules.actions if official and (glimpse.sheet or rules.role(name) == "event")
    }

    shown = Shown(
        msgspec.structs.replace(table, view=None, legal=None),
        laws={law["id"]: law_text(rules.description, law["id"]) for law in rules.description["rules"]},
        options=option_fields(rules),
        forms={
            name: Form(heading(name), action_fields(action["params_schema"], glimpse.form_names))
            for name, action in rules.actions.items()
            if name in amendable
        },
        is_sport="move" not in rules.roles,
        now=time.time(),
        log=[_line(rules, glimpse.players, each, each.type in amendable) for each in glimpse.log],
        result=Result.of(rules, table.outcome) if table.outcome else None,
    )
    if table.view is not None and table.legal is not None and table.summary is not None:
        shown.playing_as = None if glimpse.seat is None else glimpse.players[glimpse.seat]
        shown.to_act = table.legal["constraints"].get("to_act", [])
        console = Console(rules, table.view, table.summary, sheet=glimpse.sheet)
        last = {"type": glimpse.log[-1].type, "params": glimpse.log[-1].params} if glimpse.log else None
        scene = display.scene(table.view, table.summary, shown.playing_as)
        in_play = table.state in IN_PLAY
        shown.stage = (
            stages.playable(scene, last, table.legal, console) if in_play else stages.still(scene, last)
        )
        shown.stage.players = glimpse.players
        offered = {control.type for control in shown.stage.controls}
        shown.stage.controls += [console.signal(name) for name in glimpse.signals if name not in offered]
    return shown


def _line(rules: Rules, players: list[str], logged: views.Logged, amendable: bool) -> Line:
    actor = None if logged.seat is None else players[logged.seat]
    told = stages.entry(rules, players, {"type": logged.type, "params": logged.params, "actor": actor})
    schemas = rules.actions[logged.type]["params_schema"]
    texts = write_fields(logged.params, schemas, players) if amendable and logged.index is not None else None
    return Line(told.who, told.what, logged.index, logged.type, logged.seat, texts)


@post("/tables/{table_id:str}/params", status_code=200)
async def typed_params(request: Request, table_id: str, data: Typed) -> Json:
    """A form's texts as an action's parameters. Nothing is applied."""
    await caller(request)
    referee = await network_of(request).hall.referee(table_id)
    rules, players = await referee.read(lambda table: (table.rules, _form_names(table)))
    if data.type not in rules.actions:
        raise bad_value("This game has no such action.")
    try:
        return read_fields(data.texts, rules.actions[data.type]["params_schema"], players)
    except BadCell as fault:
        raise bad_value(str(fault)) from None


@get("/records/{record_id:str}")
async def record_stages(
    request: Request, record_id: str, seat: int | None = None, cursor: str | None = None
) -> Page[Stage]:
    record = await network_of(request).database.read(records.get, record_id)

    def drawn() -> Page[Stage]:
        found = steps.steps(record, seat, Window(cursor, STEPS_AT_A_TIME))
        player = None if seat is None else record["players"][seat]["id"]
        stills = [
            stages.still(display.scene(step.view, step.summary, player), step.action) for step in found.items
        ]
        return Page(stills, found.next)

    return await asyncio.to_thread(drawn)
