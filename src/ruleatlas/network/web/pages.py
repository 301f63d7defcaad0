"""The pages."""

from collections import defaultdict
from typing import Any

from litestar import Response, Router, get

from ruleatlas import get_game
from ruleatlas.display.manual import manual
from ruleatlas.display.seating import usual_count
from ruleatlas.network import invitations
from ruleatlas.network.bookkeeper import ratings, records
from ruleatlas.network.http.callers import Request, network_of, visitor
from ruleatlas.network.paging import Window
from ruleatlas.network.parlors import Parlor
from ruleatlas.network.referee import index, views
from ruleatlas.network.refusals import Refusal
from ruleatlas.network.rules import Json, Rules, find_rules
from ruleatlas.network.service import Network
from ruleatlas.network.web import ui_files
from ruleatlas.network.web.charts import rating_chart
from ruleatlas.network.web.forms import option_fields
from ruleatlas.network.web.rendering import html, page
from ruleatlas.network.web.stages import entry

FAMILIES = {
    "rulepack": "House games",
    "board": "Board games",
    "cards": "Cards and tiles",
    "poker": "Poker",
    "casino": "Casino",
    "dice": "Dice",
    "party": "Party games",
    "puzzles": "Puzzles",
    "team": "Team sports",
    "net": "Net and racket sports",
    "target": "Target sports",
    "combat": "Combat sports",
    "race": "Races",
    "measured": "Measured events",
    "judged": "Judged events",
}
FEATURED = ("chess", "go", "hearts", "shogi", "english_draughts", "tic_tac_toe", "tennis", "football")
FEW = Window(size=20)
MOST_CHARTS = 24
MOST_OFFERED_SEATS = 10


@get("/")
async def browser(request: Request, q: str = "") -> Response[str]:
    network, person = network_of(request), await visitor(request)
    families: dict[str, list[Parlor]] = defaultdict(list)
    for parlor in await network.rulesets(q[:200]):
        families[parlor.family].append(parlor)
    hosted = {parlor.slug: parlor for parlor in network.parlors}
    featured = [hosted[slug] for slug in FEATURED if slug in hosted and not q]

    read = network.database.read
    return await page(
        request,
        "browser",
        query=q,
        families={title: families[family] for family, title in FAMILIES.items() if family in families},
        featured=[(parlor, _quick_start(parlor.rules())) for parlor in featured],
        tables=(await read(index.open_tables, None, FEW)).items,
        own_tables=(await read(index.tables_of, person.account, FEW)).items if person else [],
        invitations=(await read(invitations.received, person.account, FEW)).items if person else [],
    )


def _quick_start(rules: Rules) -> Json:
    seats = usual_count(rules.participants)
    return {"game": rules.game_id, "seats": seats, "is_sport": "move" not in rules.roles}


@get("/rulesets/{game_id:str}")
async def ruleset(request: Request, game_id: str) -> Response[str]:
    network = network_of(request)
    rules = network.parlors.rules(game_id)
    read = network.database.read
    return await page(
        request,
        "ruleset",
        rules=rules,
        hosted=any(parlor.uri == rules.base_uri for parlor in network.parlors),
        start=_quick_start(rules) | {"options": option_fields(rules)},
        counts=[count for count in range(1, MOST_OFFERED_SEATS + 1) if rules.participants.allows(count)],
        sections=manual(rules.description, get_game(rules.uri, rules.version)),
        parlors=await network.parlors_serving(rules.base_uri),
        uis=await network.uis(rules.base_uri),
        tables=(await read(index.open_tables, rules.game_id, FEW)).items,
        leaders=(await read(ratings.leaders, rules.base_uri, FEW)).items,
        games=(await read(records.search, None, rules.uri, Window(size=8))).items,
    )


@get("/tables/{table_id:str}")
async def table(request: Request, table_id: str, ui: str | None = None) -> Response[str]:
    network = network_of(request)
    listing = await (await network.hall.referee(table_id)).read(views.listing)
    uis = ui_files.runnable(await network.uis(listing.ruleset))
    chosen = next((each for each in uis if each.url == ui), None)
    policy = {"frame-src": ui_files.origin(chosen)} if chosen else None
    frame = chosen and ui_files.address(chosen)
    return await page(request, "table", policy, table=listing, uis=uis, ui=chosen, frame=frame)


@get("/players/{name:str}")
async def player(request: Request, name: str, cursor: str | None = None) -> Response[str]:
    network = network_of(request)
    found = await network.player(name)
    read = network.database.read

    variants = []
    for rank, rating in enumerate(found.ratings):
        charted = rank < MOST_CHARTS
        history = (await read(ratings.history, found.name, rating.ruleset, Window())).items if charted else []
        variants.append((rating, _rules_if_known(network, rating.ruleset), rating_chart(history)))
    games = await read(records.search, found.name, None, Window(cursor, FEW.size))
    return await page(request, "player", name=found.name, variants=variants, games=games)


def _rules_if_known(network: Network, uri: str) -> Rules | None:
    try:
        return network.parlors.rules(uri)
    except Refusal:
        return None


@get("/records/{record_id:str}")
async def record(request: Request, record_id: str) -> Response[str]:
    game = await network_of(request).database.read(records.get, record_id)
    rules = find_rules(game["ruleset"], game["ruleset_version"])
    players = [each["id"] for each in game["players"]]
    entries = [entry(rules, players, action) for action in game["actions"]]
    return await page(request, "record", game=game, rules=rules, players=players, entries=entries)


@get("/check")
async def checker(request: Request) -> Response[str]:
    network = network_of(request)
    return await page(request, "check", parlors=list(network.parlors), most_bytes=network.limits.body_bytes)


@get("/sign-in")
async def sign_in(request: Request) -> Response[str]:
    return await page(request, "sign_in")


def _refused(_: Any, refusal: Exception) -> Response[str]:
    assert isinstance(refusal, Refusal)
    return html("refusal", int(refusal.status), message=refusal.message)


def router() -> Router:
    handlers = [browser, ruleset, table, player, record, checker, sign_in, ui_files.ui_file]
    return Router("/", route_handlers=handlers, exception_handlers={Refusal: _refused})
