"""Game records: filing, confirming, voiding and finding them."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, func, select

from ruleatlas.network.bookkeeper import ratings
from ruleatlas.network.bookkeeper.reports import Report
from ruleatlas.network.paging import Page, Window, moment
from ruleatlas.network.people import party
from ruleatlas.network.refusals import Conflict, NotFound
from ruleatlas.network.rules import Json
from ruleatlas.network.store.database import Lock, take
from ruleatlas.network.store.schema import record_players, records

Status = Literal["rated", "unrated", "unconfirmed", "void", "outgoing", "delivered", "rejected"]
"""The last three are for a parlor whose games go to another network's bookkeeper."""

BATCH = 200


class Card(msgspec.Struct, kw_only=True):
    """What the bookkeeper knows about a game, beside its record."""

    game_id: str
    name: str
    parlor: str | None = None
    """The outside parlor that reported it."""
    seats: list[list[str]]
    places: list[list[int]]
    outcome: Json
    summary: Json | None = None
    started_at: float
    ended_at: float
    late: list[int] = []
    unconfirmed_by: list[str] = []
    forwarded: bool = False


class Filing(NamedTuple):
    id: str
    digest: str
    record: Json
    card: Card
    unrated: str | None


def file(connection: Connection, filing: Filing) -> None:
    """Store a proved record and, if nothing stands in the way, rate it."""
    take(connection, Lock.RATINGS)
    repeats = select(records.c.id).where((records.c.id == filing.id) | (records.c.digest == filing.digest))
    if earlier := connection.scalar(repeats):
        raise Conflict(
            "network.repeated_record", f"That game is already recorded as {earlier}.", subject=earlier
        )

    card, ruleset = filing.card, filing.record["ruleset"]
    row = {"id": filing.id, "digest": filing.digest, "ruleset": ruleset, "reason": filing.unrated}
    documents = {"card": _text(card), "document": _text(filing.record)}
    connection.execute(records.insert(), row | documents | {"status": "unrated"})

    names = {name for seat in card.seats if seat for name in (*seat, party(seat))}
    if names:
        connection.execute(
            record_players.insert(), [{"player": name, "record_id": filing.id} for name in names]
        )
    _advance(connection, filing.id, ruleset, card, filing.unrated)


def confirm(connection: Connection, record_id: str, account: str) -> bool:
    """Take a player's word for a result. False if it was not awaited."""
    take(connection, Lock.RATINGS)
    row = _row(connection, record_id)
    card = _card(row)
    if row.status != "unconfirmed" or account not in card.unconfirmed_by:
        return False

    card.unconfirmed_by.remove(account)
    _update(connection, record_id, card=_text(card))
    _advance(connection, record_id, row.ruleset, card, None)
    return True


def unconfirmed_by(connection: Connection, record_id: str) -> list[str]:
    return _card(_row(connection, record_id)).unconfirmed_by


def _advance(connection: Connection, record_id: str, ruleset: str, card: Card, unrated: str | None) -> None:
    if card.unconfirmed_by and not unrated:
        _update(connection, record_id, status="unconfirmed")
    elif card.forwarded:
        _update(connection, record_id, status="outgoing")
    elif not unrated:
        order = (connection.scalar(select(func.max(records.c.rated_order))) or 0) + 1
        _update(connection, record_id, status="rated", rated_order=order)
        ratings.rate(connection, _result(record_id, order, ruleset, card))


def void(connection: Connection, record_id: str, reason: str | None = None) -> None:
    """Strike a record out. If it was rated, every rating becomes what it would have been without it."""
    take(connection, Lock.RATINGS)
    was_rated = _row(connection, record_id).status == "rated"
    _update(connection, record_id, status="void", reason=reason, rated_order=None)
    if was_rated:
        rebuild_ratings(connection)


def rebuild_ratings(connection: Connection) -> int:
    """Compute the ratings afresh from the stored results, and count those."""
    take(connection, Lock.RATINGS)
    ratings.rebuild(connection, _rated_results(connection))
    return connection.execute(select(func.count(records.c.rated_order))).scalar_one()


def _rated_results(connection: Connection) -> Iterator[ratings.Result]:
    query = (
        select(*records.c["id", "rated_order", "ruleset", "card"])
        .order_by(records.c.rated_order)
        .limit(BATCH)
    )
    last = 0
    while rows := connection.execute(query.where(records.c.rated_order > last)).all():
        yield from (_result(row.id, row.rated_order, row.ruleset, _card(row)) for row in rows)
        last = rows[-1].rated_order


def _result(record_id: str, order: int, ruleset: str, card: Card) -> ratings.Result:
    return ratings.Result(record_id, order, ruleset, list(map(party, card.seats)), card.places, card.ended_at)


def get(connection: Connection, record_id: str) -> Json:
    return _published(_row(connection, record_id))


def search(connection: Connection, player: str | None, ruleset: str | None, window: Window) -> Page[Json]:
    """Newest first, without the void ones."""
    query = select(records).where(records.c.status != "void").order_by(records.c.number.desc())
    if player:
        query = query.where(records.c.id.in_(select(record_players.c.record_id).filter_by(player=player)))
    if ruleset:
        query = query.where(records.c.ruleset == ruleset)
    if window.position:
        query = query.where(records.c.number < window.position)

    rows = connection.execute(query.limit(window.size + 1)).all()
    return window.page([_published(row) for row in rows], [row.number for row in rows])


def every(connection: Connection) -> Iterator[Json]:
    """Oldest first, without the void ones."""
    query = select(records).where(records.c.status != "void").order_by(records.c.number)
    return map(_published, connection.execute(query.execution_options(yield_per=BATCH)))


def has_played(connection: Connection, player: str) -> bool:
    return connection.execute(select(record_players).filter_by(player=player).limit(1)).first() is not None


def outgoing(connection: Connection) -> list[Report]:
    """The games that another network's bookkeeper has yet to hear of, oldest first."""
    rows = connection.execute(
        select(records).filter_by(status="outgoing").order_by(records.c.number).limit(BATCH)
    )
    reports = []
    for row in rows:
        card, record = _card(row), msgspec.json.decode(row.document)
        reports.append(
            Report(row.id, record, card.seats, card.started_at, card.ended_at, card.late, row.reason)
        )
    return reports


def mark_sent(connection: Connection, record_id: str, rejection: str | None) -> None:
    result = {"status": "rejected", "reason": rejection} if rejection else {"status": "delivered"}
    connection.execute(records.update().filter_by(id=record_id, status="outgoing").values(result))


def _published(row: Row[Any]) -> Json:
    """A record in the library's format, with the bookkeeper's knowledge as its metadata."""
    card = _card(row)
    metadata = msgspec.structs.asdict(card) | {
        "started_at": moment(card.started_at).isoformat(),
        "ended_at": moment(card.ended_at).isoformat(),
        "finished": card.outcome["reason"] != "unfinished",
    }
    del metadata["forwarded"]
    record: Json = msgspec.json.decode(row.document)
    return record | {"metadata": {"id": row.id, "status": row.status, "reason": row.reason} | metadata}


def _row(connection: Connection, record_id: str) -> Row[Any]:
    row = connection.execute(select(records).filter_by(id=record_id)).first()
    if row is None:
        raise NotFound("network.unknown_record", "There is no such record.")
    return row


def _card(row: Row[Any]) -> Card:
    return msgspec.json.decode(row.card, type=Card)


def _update(connection: Connection, record_id: str, **values: object) -> None:
    connection.execute(records.update().filter_by(id=record_id).values(values))


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
