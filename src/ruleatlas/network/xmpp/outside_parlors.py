"""The bookkeeper's dealings with parlors elsewhere on XMPP: verifying their players, and taking their records."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from slixmpp import JID

from ruleatlas import RuleError
from ruleatlas.network.bookkeeper import directory, reports
from ruleatlas.network.bookkeeper.directory import XMPP_SCHEME
from ruleatlas.network.bookkeeper.reports import Report
from ruleatlas.network.people import party
from ruleatlas.network.referee.calls import OK
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.refusals import Fault, Refusal, bad_value
from ruleatlas.network.rules import Rules
from ruleatlas.network.xmpp.addresses import SERVICE_RESOURCE, parse_jid
from ruleatlas.network.xmpp.dialects import dialect_of
from ruleatlas.network.xmpp.entities import Handler, Site
from ruleatlas.network.xmpp.rpc import faulty, rpc

NO_FEE = 0
MOST_PENDING = 10_000
"""For each parlor. Unrecorded games leave theirs behind, and the oldest gives way."""

Moment = Annotated[datetime, Meta(tz=True)]


class GameRecord(msgspec.Struct):
    game_uri: str
    parlor: str
    seats: dict[str, list[str]]
    winners: list[list[str]]
    end_time: Moment
    finished: bool = True
    history: str = "[]"
    """The game's actions as JSON, each `{seat, type, params}`. They are its proof."""


@dataclass(slots=True)
class Pending:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started_at: float = field(default_factory=time.time)
    players: set[JID] = field(default_factory=set)


class OutsideParlors:
    """The XMPP server vouches for a caller's address, so an admitted parlor needs no token."""

    def __init__(self, site: Site) -> None:
        self._site, self._network = site, site.network
        self._pending: dict[str, dict[str, Pending]] = {}
        """By parlor, and then by referee."""

    def methods(self) -> Mapping[str, Handler]:
        return {
            "admin.register_parlor": self.register_parlor,
            "volity.prepare_game": self.prepare_game,
            "volity.record_game": self.record_game,
        }

    async def register_parlor(self, sender: JID, uri: str) -> str:
        await self._require_admitted(sender, Fault.CALLER_REJECTED)
        url, ruleset = (
            f"{XMPP_SCHEME}{sender.bare}/{SERVICE_RESOURCE}",
            self._site.rules(uri).base_uri,
        )
        await self._network.database.write(directory.register_parlor, sender.bare, url, [ruleset])
        return OK

    async def prepare_game(self, sender: JID, referee: str, is_new_game: bool, players: list[str]) -> Any:
        await self._require_admitted(sender, Fault.CALLER_REJECTED)
        referee_jid, most = parse_jid(referee), self._network.limits.occupants_per_table
        if referee_jid.bare != sender.bare:
            raise faulty(Fault.CALLER_REJECTED, "A parlor speaks only for its own referees.")
        if len(players) > most:
            raise bad_value(f"A game has at most {most} players.")

        pending = self._pending.setdefault(sender.bare, {})
        game = Pending() if is_new_game else pending.get(referee_jid.full)
        if game is None:
            return ["game_record_missing"]
        jids = [parse_jid(player) for player in players]
        if objection := await self._verify(referee_jid, jids):
            return objection

        game.players.update(jids)
        pending[referee_jid.full] = game
        if len(pending) > MOST_PENDING:
            del pending[next(iter(pending))]
        return True

    async def _verify(self, referee: JID, players: list[JID]) -> list[Any] | None:
        link, question = self._site.link, rpc("volity.verify_game", referee.full, NO_FEE)
        bookkeeper = self._site.addresses.bookkeeper
        answers = await asyncio.gather(*(link.call(bookkeeper, each.full, question) for each in players))

        answered = {player.full: answer for player, answer in zip(players, answers, strict=True)}
        if silent := [player for player, answer in answered.items() if answer is None]:
            return ["players_not_responding", silent]
        if unwilling := [player for player, answer in answered.items() if answer is not True]:
            return ["players_not_authorized", unwilling]
        return None

    async def record_game(self, sender: JID, struct: dict[str, Any]) -> Any:
        await self._require_admitted(sender, Fault.INTERNAL_ERROR)
        record = _read(struct)
        if parse_jid(record.parlor).bare != sender.bare:
            raise faulty(Fault.CALLER_REJECTED, "A referee records only its own parlor's games.")

        game = self._pending.get(sender.bare, {}).get(sender.full)
        if game is None:
            return ["game_record_missing"]
        named = {player for players in record.seats.values() for player in players}
        if mismatch := named ^ {player.bare for player in game.players}:
            return ["player_mismatch", sorted(mismatch)]

        record_id = await self._file(sender.bare, record, game)
        self._pending[sender.bare].pop(sender.full, None)
        for player in game.players:
            self._site.link.tell(
                self._site.addresses.bookkeeper, player.full, rpc("volity.notify_game_record", record_id)
            )
        return OK

    async def _file(self, parlor: str, record: GameRecord, game: Pending) -> str:
        try:
            rules = self._site.rules(record.game_uri)
            report = await asyncio.to_thread(_report, record, rules, game)
            filed = await self._network.bookkeeper.accept(parlor, report)
        except Refusal as refusal:
            unknown = refusal.token in ("volity.unknown_uri", "network.unregistered_parlor")
            raise faulty(
                Fault.INTERNAL_ERROR if unknown else Fault.ARGUMENT_VALUE, refusal.message
            ) from refusal
        return str(filed["metadata"]["id"])

    async def _require_admitted(self, sender: JID, fault: Fault) -> None:
        admitted = await self._network.database.read(directory.is_admitted, sender.bare)
        if not (admitted and sender.user):
            raise faulty(fault, f"{sender.bare} is not a parlor of this network.")


def _read(struct: dict[str, Any]) -> GameRecord:
    try:
        return msgspec.convert(struct, GameRecord, strict=False)
    except msgspec.ValidationError as error:
        raise bad_value(f"The record is malformed: {error}.") from error


def _report(record: GameRecord, rules: Rules, pending: Pending) -> Report:
    """Refuses a record whose `winners` are not the places that its history leads to."""
    dialect = dialect_of(rules.game_id)
    seat_ids = sorted(record.seats, key=lambda seat_id: dialect.seat_number(seat_id, rules))
    seats = [sorted(set(record.seats[seat_id])) for seat_id in seat_ids]
    game = Game(rules.uri, rules.version, [party(seat) for seat in seats], [], pending.started_at)
    try:
        match = game.replay(msgspec.json.decode(record.history, type=list[Play]))
    except (msgspec.DecodeError, RecursionError, RuleError, IndexError) as error:
        raise bad_value(f"The history does not replay: {error}") from error

    outcome = reports.verdict(match, ())
    if record.finished != (outcome is not None):
        raise bad_value(
            "The history must end the game just if it is finished: it is the proof of the result."
        )
    if outcome:
        places = [{seat_ids[seat] for seat in place} for place in reports.places(outcome, game.players)]
        if places != [set(place) for place in record.winners]:
            raise bad_value("The winners are not those of the history.")

    declared = outcome and {"winners": outcome["winners"], "result_kind": outcome["result_kind"]}
    ended_at = min(max(record.end_time.timestamp(), pending.started_at), time.time())
    return Report(pending.id, match.record() | {"declared": declared}, seats, pending.started_at, ended_at)
