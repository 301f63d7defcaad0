"""Routes for opening, finding, watching and playing at tables."""

from typing import Annotated, Any

import msgspec
from litestar import Router, get, post
from litestar.background_tasks import BackgroundTask
from litestar.params import Parameter
from litestar.response import Stream
from msgspec import Meta

from ruleatlas.network.bookkeeper import records
from ruleatlas.network.http.callers import Cursor, Limit, Request, caller, network_of, visitor
from ruleatlas.network.http.events import EventStream
from ruleatlas.network.paging import PAGE_SIZE, Page, Window
from ruleatlas.network.referee import calls, index, views
from ruleatlas.network.refusals import Refusal

STREAM_HEADERS = {"X-Accel-Buffering": "no"}


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    variant: dict[str, Any] | None = None
    names: Annotated[list[str] | None, Meta(description="Competitors without accounts, whom you score.")] = (
        None
    )
    move_seconds: float | None = None
    show_table: bool | None = None
    record_games: bool | None = None

    def first_calls(self) -> list[calls.Request]:
        settings = {
            "table.set_names": self.names,
            "table.set_clock": self.move_seconds,
            "volity.show_table": self.show_table,
            "volity.record_games": self.record_games,
        }
        return [
            calls.Request(method, {"value": value}) for method, value in settings.items() if value is not None
        ]


class OpenedTable(msgspec.Struct):
    id: str
    ruleset: str


class MethodView(msgspec.Struct):
    method: str
    description: str
    params_schema: dict[str, Any]
    states: list[str]
    seated: bool
    official: bool


@post("/parlors/{game_id:str}/tables", summary="Open a table, with you as its official")
async def open_table(request: Request, game_id: str, data: NewTable | None = None) -> OpenedTable:
    network, person, wanted = network_of(request), await caller(request), data or NewTable()
    rules = network.parlors.named(game_id).rules(wanted.variant)
    return OpenedTable(await network.hall.open(rules, person, calls=wanted.first_calls()), rules.uri)


@get("/parlors/{game_id:str}/tables", summary="A parlor's open tables")
async def parlor_tables(
    request: Request, game_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[views.Listing]:
    network = network_of(request)
    parlor = network.parlors.named(game_id)
    return await network.database.read(index.open_tables, parlor.game_id, Window(cursor, limit))


@get("/tables", summary="The open tables of every parlor, or with `mine` your own")
async def list_tables(
    request: Request, mine: bool = False, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[views.Listing]:
    database, window = network_of(request).database, Window(cursor, limit)
    if mine:
        return await database.read(index.tables_of, (await caller(request)).account, window)
    return await database.read(index.open_tables, None, window)


@get("/tables/{table_id:str}", summary="A table as you may see it")
async def show_table(request: Request, table_id: str) -> views.TableView:
    network, person = network_of(request), await visitor(request)
    referee = await network.hall.referee(table_id)
    shown = await referee.read(lambda table: views.table_view(table, person))
    if (
        shown.record and shown.unconfirmed_by
    ):  # a player may have answered the bookkeeper rather than the table
        shown.unconfirmed_by = await network.database.read(records.unconfirmed_by, shown.record)
    return shown


@get("/tables/{table_id:str}/log", summary="The actions of the present or last game, as you may hear of them")
async def table_log(
    request: Request, table_id: str, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[views.Logged]:
    person = await visitor(request)
    referee = await network_of(request).hall.referee(table_id)
    return Window(cursor, limit).of(await referee.read(lambda table: views.log(table, person)))


@post("/tables/{table_id:str}/rpc", summary="Call the referee", status_code=200)
async def call_referee(request: Request, table_id: str, data: calls.Request) -> calls.Reply:
    """The status is 200 whenever the referee answered. Its `token` says whether the call was accepted."""
    person = await caller(request)
    referee = await network_of(request).hall.referee(table_id)
    return await referee.call(person, data)


@get("/tables/{table_id:str}/events", summary="Hear the referee's calls", media_type="text/event-stream")
async def table_events(
    request: Request,
    table_id: str,
    after: Annotated[str | None, Parameter(description="For clients that cannot set Last-Event-ID.")] = None,
) -> Stream:
    """Send the header `Last-Event-ID` to resume; without it the stream begins with the whole state."""
    network, person = network_of(request), await visitor(request)
    referee = await network.hall.referee(table_id)
    stream = EventStream(
        person, network.limits.listener_backlog, request.headers.get("last-event-id") or after
    )
    await referee.listen(stream, after=stream.after)

    async def still_allowed() -> bool:
        try:
            return await visitor(request) == person
        except Refusal:
            return False

    async def forget() -> None:
        """A client may hang up before the body's first chunk, or in the middle of one."""
        stream.close()
        referee.forget(stream)

    chunks = stream.chunks(referee, still_allowed)
    return Stream(
        chunks, media_type="text/event-stream", headers=STREAM_HEADERS, background=BackgroundTask(forget)
    )


@get("/methods", summary="The referee's methods, beside a ruleset's own actions and options")
async def list_methods() -> Page[MethodView]:
    return Page([_described(each) for each in calls.METHODS.values()])


def _described(method: calls.Method) -> MethodView:
    schema = msgspec.json.schema(method.params)
    return MethodView(
        method.name, method.description, schema, sorted(method.states), method.seated, method.official
    )


def router() -> Router:
    finding = [open_table, parlor_tables, list_tables, list_methods]
    playing = [show_table, table_log, call_referee, table_events]
    return Router("/", route_handlers=[*finding, *playing], tags=["Tables"])
