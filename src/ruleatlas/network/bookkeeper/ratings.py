"""One rating for each party and each ruleset URI, with its history."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from ruleatlas.network.bookkeeper import elo
from ruleatlas.network.bookkeeper.elo import Standing
from ruleatlas.network.paging import Page, Window, moment
from ruleatlas.network.store.database import upsert
from ruleatlas.network.store.schema import rating_changes, ratings

LEADERS = 10


class Result(NamedTuple):
    """A game as the ratings see it."""

    record_id: str
    order: int
    ruleset: str
    parties: list[str]
    places: list[list[int]]
    at: float


class Rating(msgspec.Struct):
    ruleset: str
    player: str
    rating: float
    games: int


class RatingChange(msgspec.Struct):
    ruleset: str
    record: str
    rating: float
    change: float
    at: datetime


class Leaders(msgspec.Struct):
    ruleset: str
    leaders: list[Rating]


def rate(connection: Connection, result: Result) -> None:
    """Move the ratings by one game. The caller holds `Lock.RATINGS`."""
    known = select(ratings).filter_by(ruleset=result.ruleset).where(ratings.c.player.in_(result.parties))
    before = {row.player: Standing(row.rating, row.games) for row in connection.execute(known)}
    after, history = _played(result, before)
    upsert(connection, ratings, _rows(result.ruleset, after))
    connection.execute(rating_changes.insert(), history)


def rebuild(connection: Connection, results: Iterable[Result]) -> None:
    """Forget every rating, and rate these games in order. The caller holds `Lock.RATINGS`."""
    connection.execute(rating_changes.delete())
    connection.execute(ratings.delete())

    standings: dict[str, dict[str, Standing]] = defaultdict(dict)
    for result in results:
        after, history = _played(result, standings[result.ruleset])
        standings[result.ruleset] |= after
        connection.execute(rating_changes.insert(), history)

    for ruleset, parties in standings.items():
        connection.execute(ratings.insert(), _rows(ruleset, parties))


def _played(
    result: Result, known: Mapping[str, Standing]
) -> tuple[dict[str, Standing], list[dict[str, Any]]]:
    """The practice bots are one party, and may hold several seats: it then takes the sum, as one game."""
    before = {party: known.get(party, Standing()) for party in result.parties}
    moves = dict.fromkeys(result.parties, 0.0)
    by_seat = {seat: before[party] for seat, party in enumerate(result.parties)}
    for seat, change in elo.changes(result.places, by_seat).items():
        moves[result.parties[seat]] += change

    after = {party: Standing(was.rating + moves[party], was.games + 1) for party, was in before.items()}
    game = {
        "rated_order": result.order,
        "ruleset": result.ruleset,
        "record_id": result.record_id,
        "at": result.at,
    }
    history = [
        game | {"player": party, "rating": after[party].rating, "change": moves[party]} for party in after
    ]
    return after, history


def _rows(ruleset: str, standings: Mapping[str, Standing]) -> list[dict[str, Any]]:
    return [{"ruleset": ruleset, "player": party, **each._asdict()} for party, each in standings.items()]


def ladder(connection: Connection, ruleset: str | None, window: Window) -> Page[Rating]:
    """The ratings of one variant, or of all, highest first."""
    query = select(ratings).order_by(ratings.c.rating.desc(), ratings.c.player, ratings.c.ruleset)
    if ruleset:
        query = query.filter_by(ruleset=ruleset)
    rows = connection.execute(query.offset(window.position).limit(window.size + 1)).mappings()
    return window.page([Rating(**row) for row in rows])


def leaders(connection: Connection, base_uri: str, window: Window) -> Page[Leaders]:
    """The best of each variant of a ruleset, the most played variant first."""
    uri = ratings.c.ruleset
    variants = (
        select(uri)
        .where((uri == base_uri) | uri.startswith(f"{base_uri}?", autoescape=True))
        .group_by(uri)
        .order_by(func.sum(ratings.c.games).desc(), uri)
        .offset(window.position)
        .limit(window.size + 1)
    )
    found = connection.scalars(variants).all()
    return window.page(
        [Leaders(each, ladder(connection, each, Window(size=LEADERS)).items) for each in found]
    )


def of_player(connection: Connection, player: str) -> list[Rating]:
    query = select(ratings).filter_by(player=player).order_by(ratings.c.games.desc(), ratings.c.ruleset)
    return [Rating(**row) for row in connection.execute(query).mappings()]


def history(connection: Connection, player: str, ruleset: str | None, window: Window) -> Page[RatingChange]:
    """Newest first."""
    query = select(rating_changes).filter_by(player=player).order_by(rating_changes.c.rated_order.desc())
    if ruleset:
        query = query.filter_by(ruleset=ruleset)
    if window.position:
        query = query.where(rating_changes.c.rated_order < window.position)

    rows = connection.execute(query.limit(window.size + 1)).all()
    changes = [
        RatingChange(row.ruleset, row.record_id, row.rating, row.change, moment(row.at)) for row in rows
    ]
    return window.page(changes, [row.rated_order for row in rows])
