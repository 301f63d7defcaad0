"""Taking reports from this network's referees and from outside parlors."""

import asyncio
import hashlib
import logging
from functools import partial

import msgspec

from ruleatlas import Match
from ruleatlas.network.bookkeeper import directory, records, reports
from ruleatlas.network.bookkeeper.records import Card, Filing
from ruleatlas.network.bookkeeper.reports import Report, Unrated
from ruleatlas.network.people import PRACTICE_BOT
from ruleatlas.network.refusals import Forbidden, NotFound, Unproved
from ruleatlas.network.rules import Json, Rules, find_rules
from ruleatlas.network.settings import Limits
from ruleatlas.network.store.database import Database
from ruleatlas.network.store.log import Effect

logger = logging.getLogger(__name__)


class Bookkeeper:
    def __init__(self, database: Database, limits: Limits, *, forwards: bool) -> None:
        self._database = database
        self._limits = limits
        self._forwards = forwards

    async def filing(self, report: Report) -> Effect:
        """Prove one of our own games, and give the work that files it in the transaction that ends it."""
        filing = await asyncio.to_thread(_own_filing, report)
        filing.card.forwarded = self._forwards and filing.unrated not in ("no_accounts", "unproved")
        return partial(records.file, filing=filing)

    async def accept(self, parlor: str, report: Report) -> Json:
        """Prove, file and rate a game that an outside parlor refereed."""
        rules = self._rules_of(report)
        if not await self._database.read(directory.serves, parlor, rules.base_uri):
            raise Forbidden(
                "network.unregistered_parlor", f"{parlor} has not registered for {rules.base_uri}."
            )

        filing = await asyncio.to_thread(_outside_filing, parlor, report, rules)
        await self._database.write(rules.store)
        await self._database.write(records.file, filing)
        return await self._database.read(records.get, filing.id)

    def _rules_of(self, report: Report) -> Rules:
        ruleset, version, actions = map(report.record.get, ("ruleset", "ruleset_version", "actions"))
        if not (isinstance(ruleset, str) and isinstance(version, str | None) and isinstance(actions, list)):
            raise Unproved("network.unproved_record", "A record needs its ruleset and its actions.")
        if len(actions) > self._limits.actions_per_game:
            raise Unproved(
                "network.over_limit", f"A game has at most {self._limits.actions_per_game} actions."
            )
        try:
            return find_rules(ruleset, version)
        except NotFound as unknown:
            raise Unproved(unknown.token, unknown.message, subject=unknown.subject) from unknown


def _own_filing(report: Report) -> Filing:
    rules = find_rules(report.record["ruleset"], report.record["ruleset_version"])
    try:
        match, outcome = reports.prove(report)
    except Unproved as refusal:
        logger.error("Game %s is kept unrated: %s", report.id, refusal.message)
        card = _card(report, rules, None, None)
        return Filing(report.id, report.id, report.record, card, report.unrated or "unproved")

    card = _card(report, rules, match, outcome)
    return Filing(report.id, report.id, report.record, card, _why_unrated(report, outcome))


def _outside_filing(parlor: str, report: Report, rules: Rules) -> Filing:
    """A parlor vouches only for its own accounts, so they are rated under its name, as `parlor:account`."""
    match, outcome = reports.prove(report)
    declared = outcome and {"winners": outcome["winners"], "result_kind": outcome["result_kind"]}
    record: Json = match.record() | {"declared": declared, "metadata": {}}

    card = _card(report, rules, match, outcome)
    card.parlor, card.unconfirmed_by = parlor, []
    card.seats = [[f"{parlor}:{account}" for account in seat] for seat in report.seats]

    moves = [(action["type"], action["params"]) for action in record["actions"]]
    game = msgspec.json.encode([parlor, rules.uri, match.players, moves, report.started_at], order="sorted")
    unrated = "unconfirmable" if report.unconfirmed_by else _why_unrated(report, outcome)
    return Filing(f"{parlor}:{report.id}", hashlib.sha256(game).hexdigest(), record, card, unrated)


def _card(report: Report, rules: Rules, match: Match | None, outcome: Json | None) -> Card:
    return Card(
        game_id=rules.game_id,
        name=rules.name,
        seats=report.seats,
        places=reports.places(outcome, match.players) if match and outcome else [],
        outcome=outcome or reports.unfinished(),
        summary=match.summary() if match else None,
        started_at=report.started_at,
        ended_at=report.ended_at,
        late=report.late,
        unconfirmed_by=list(report.unconfirmed_by),
    )


def _why_unrated(report: Report, outcome: Json | None) -> Unrated | None:
    if outcome is None:
        return "unfinished"
    if report.unrated:
        return report.unrated
    if not all(report.seats):
        return "no_accounts"
    if outcome["result_kind"] == "no_contest":
        return "no_contest"

    people = [account for seat in report.seats for account in seat if account != PRACTICE_BOT]
    parties = {frozenset(seat) for seat in report.seats}
    if len(parties) < 2 or len(set(people)) < len(people):
        return "no_opponent"
    return None
