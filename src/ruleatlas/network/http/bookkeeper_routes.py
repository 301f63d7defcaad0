"""Routes of the bookkeeper: rulesets, parlors, UI files, records and ratings."""

from typing import Annotated, Any

import msgspec
from litestar import Router, delete, get, post
from litestar.params import Parameter
from msgspec import Meta

from ruleatlas.network import service
from ruleatlas.network.bookkeeper import directory, ratings, records, steps
from ruleatlas.network.bookkeeper.reports import Report
from ruleatlas.network.http.callers import Cursor, Limit, Request, bearer_token, caller, network_of
from ruleatlas.network.paging import PAGE_SIZE, Page, Window
from ruleatlas.network.parlors import Parlor, known_rulesets
from ruleatlas.network.refusals import Conflict, Forbidden
from ruleatlas.network.settings import Limits

WHOLE_GAMES = 25

Ruleset = Annotated[str | None, Parameter(description="A ruleset URI in any spelling, a game ID or a slug.")]
FewGames = Annotated[int, Parameter(ge=1, le=200, description="The most items to give.")]


class Registration(msgspec.Struct, forbid_unknown_fields=True):
    url: directory.Url
    rulesets: Annotated[list[directory.Line], Meta(max_length=2000, description="Base URIs.")]


class Registered(msgspec.Struct):
    parlor: str
    rulesets: list[str]
    unknown: list[str]


@get("/rulesets", summary="The game browser")
async def list_rulesets(
    request: Request, q: str = "", cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[Parlor]:
    return Window(cursor, limit).of(await network_of(request).rulesets(q[:200]))


@get("/rulesets/{game_id:str}", summary="A ruleset's laws, options, actions and error codes")
async def describe_ruleset(request: Request, game_id: str) -> dict[str, Any]:
    return network_of(request).parlors.rules(game_id).description


@get("/rulesets/{game_id:str}/leaders", summary="The best players of each variant of a ruleset")
async def list_leaders(
    request: Request, game_id: str, cursor: Cursor = None, limit: FewGames = WHOLE_GAMES
) -> Page[ratings.Leaders]:
    network = network_of(request)
    base_uri = network.parlors.rules(game_id).base_uri
    return await network.database.read(ratings.leaders, base_uri, Window(cursor, limit))


@get("/parlors", summary="Who serves a ruleset")
async def list_parlors(
    request: Request, ruleset: Ruleset = None, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[directory.ParlorListing]:
    return Window(cursor, limit).of(await network_of(request).parlors_serving(ruleset))


@post("/parlors", summary="Register an outside parlor, with its token")
async def register_parlor(request: Request, data: Registration) -> Registered:
    name, known = await _parlor(request), known_rulesets()
    served = [uri for uri in data.rulesets if uri in known]
    await network_of(request).database.write(directory.register_parlor, name, data.url, served)
    return Registered(name, served, [uri for uri in data.rulesets if uri not in known])


@get("/uis", summary="The UI finder")
async def list_uis(
    request: Request,
    ruleset: Ruleset = None,
    client_type: str | None = None,
    language: str | None = None,
    ruleset_version: str | None = None,
    cursor: Cursor = None,
    limit: Limit = PAGE_SIZE,
) -> Page[directory.Ui]:
    listed = await network_of(request).uis(ruleset)
    return Window(cursor, limit).of([ui for ui in listed if ui.suits(client_type, language, ruleset_version)])


@post("/uis", summary="List a UI file")
async def register_ui(request: Request, data: directory.Ui) -> directory.Ui:
    network, person = network_of(request), await caller(request)
    if person.kind == "guest":
        raise Forbidden("network.guest", "A guest cannot list a UI file. Create an account.")

    ui = msgspec.structs.replace(
        data, ruleset=network.parlors.rules(data.ruleset).base_uri, owner=person.account
    )
    await network.database.write(directory.register_ui, ui, network.limits.uis_per_account)
    return ui


@delete("/uis", summary="Withdraw a UI file that you listed")
async def remove_ui(request: Request, url: str) -> None:
    person = await caller(request)
    await network_of(request).database.write(directory.remove_ui, url, person.account)


@get("/records", summary="Finished games, newest first")
async def list_records(
    request: Request,
    player: str | None = None,
    ruleset: Ruleset = None,
    cursor: Cursor = None,
    limit: FewGames = WHOLE_GAMES,
) -> Page[dict[str, Any]]:
    database = network_of(request).database
    name = await database.read(service.player_name, player) if player else None
    return await database.read(records.search, name, _canonical(request, ruleset), Window(cursor, limit))


@get("/records/{record_id:str}", summary="One finished game")
async def show_record(request: Request, record_id: str) -> dict[str, Any]:
    return await network_of(request).database.read(records.get, record_id)


@get("/records/{record_id:str}/steps", summary="Step through a finished game")
async def record_steps(
    request: Request,
    record_id: str,
    seat: int | None = None,
    cursor: Cursor = None,
    limit: FewGames = WHOLE_GAMES,
) -> Page[steps.Step]:
    """The cursor is the number of actions applied in the first position wanted."""
    window = Window(cursor, limit)
    return await network_of(request).database.read(
        lambda db: steps.steps(records.get(db, record_id), seat, window)
    )


@post("/records/{record_id:str}/confirmations", summary="Agree to a result that a playing official entered")
async def confirm_record(request: Request, record_id: str) -> dict[str, Any]:
    database, person = network_of(request).database, await caller(request)
    if not await database.write(records.confirm, record_id, person.account):
        raise Conflict("table.nothing_to_confirm", "That result does not await your word.")
    return await database.read(records.get, record_id)


@get("/ratings", summary="The ratings of one variant, highest first")
async def list_ratings(
    request: Request, ruleset: Ruleset = None, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[ratings.Rating]:
    uri = _canonical(request, ruleset)
    return await network_of(request).database.read(ratings.ladder, uri, Window(cursor, limit))


@get("/players/{name:str}", summary="One player's ratings and their latest changes")
async def show_player(request: Request, name: str) -> service.Player:
    return await network_of(request).player(name)


@get("/players/{name:str}/history", summary="Every change of a player's ratings, newest first")
async def player_history(
    request: Request, name: str, ruleset: Ruleset = None, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[ratings.RatingChange]:
    database = network_of(request).database
    player = await database.read(service.player_name, name)
    return await database.read(ratings.history, player, _canonical(request, ruleset), Window(cursor, limit))


async def _parlor(request: Request) -> str:
    return await network_of(request).database.read(directory.parlor_with, bearer_token(request) or "")


def _canonical(request: Request, ruleset: str | None) -> str | None:
    return network_of(request).parlors.rules(ruleset).uri if ruleset else None


def router(limits: Limits) -> Router:
    async def parlors_only(request: Any, _: object) -> None:
        """As a guard, this runs before the body is read, so only a parlor can send one so large."""
        request.state.parlor = await _parlor(request)

    @post(
        "/records",
        summary="Report a game, with a parlor's token",
        guards=[parlors_only],
        request_max_body_size=limits.record_bytes,
    )
    async def report_game(request: Request, data: Report) -> dict[str, Any]:
        return await network_of(request).bookkeeper.accept(request.state.parlor, data)

    finding = [
        list_rulesets,
        describe_ruleset,
        list_parlors,
        register_parlor,
        list_uis,
        register_ui,
        remove_ui,
    ]
    games = [list_records, show_record, record_steps, confirm_record, report_game]
    standings = [list_ratings, list_leaders, show_player, player_history]
    return Router("/", route_handlers=[*finding, *games, *standings], tags=["Bookkeeper"])
