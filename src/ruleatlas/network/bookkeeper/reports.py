"""What a referee hands in when a game ends, and how the bookkeeper proves it."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ruleatlas import Match, RuleError
from ruleatlas.network.people import PRACTICE_BOT, TEAM_JOINER
from ruleatlas.network.refusals import Unproved
from ruleatlas.network.rules import Json

Unrated = Literal[
    "unfinished", "guest", "no_accounts", "unconfirmable", "no_opponent", "no_contest", "unproved"
]

Account = Annotated[str, Meta(min_length=1, max_length=300, pattern=r"^[^\x00-\x20&]*\Z")]
Timestamp = Annotated[float, Meta(ge=0, le=10**11)]


class Report(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
    record: dict[str, Any]
    seats: list[list[Account]]
    """For each seat, every account that held it."""
    started_at: Timestamp
    ended_at: Timestamp
    late: list[int] = []
    """The seats that lost on time, if the rules did not end the game."""
    unrated: Unrated | None = None
    unconfirmed_by: list[Account] = []


def unfinished() -> Json:
    return _outcome("no_contest", "unfinished", [], [])


def verdict(match: Match, late: Sequence[int]) -> Json | None:
    """A game's outcome by its rules, or else on time; None if it has neither."""
    if match.is_over:
        return match.outcome()

    players = match.players
    losers = [player for seat, player in enumerate(players) if seat in late]
    winners = [player for player in players if player not in losers]
    if not losers:
        return None
    if not winners and len(players) > 1:
        return _outcome("no_contest", "timeout", [], [])
    return _outcome("forfeit", "timeout", winners, losers)


def _outcome(kind: str, reason: str, winners: list[str], losers: list[str]) -> Json:
    return {
        "status": "terminal",
        "result_kind": kind,
        "winners": winners,
        "losers": losers,
        "placements": [],
        "reason": reason,
        "evidence_required": [],
        "rule_id": None,
    }


def places(outcome: Json, players: Sequence[str]) -> list[list[int]]:
    """Seats, best first, with ties together: the winners, then by placement, then the unplaced."""
    placed = {each["player_id"]: each["place"] for each in outcome["placements"]}

    def rank(seat: int) -> tuple[bool, float]:
        return players[seat] not in outcome["winners"], placed.get(players[seat]) or inf

    return [list(tied) for _, tied in groupby(sorted(range(len(players)), key=rank), key=rank)]


def prove(report: Report) -> tuple[Match, Json | None]:
    """Replay a report under the rules and give its outcome, or refuse it if it claims anything else."""
    if report.record.get("start") is not None:
        raise _unproved("A game on the network is played from its beginning.")
    try:
        match = Match.from_record(report.record)
    except RuleError as error:
        raise _unproved(f"The record does not replay: {error.message}") from error

    _check_seats(report, match)
    outcome = verdict(match, report.late)
    declared = report.record.get("declared") or {}
    claim = declared.get("winners"), declared.get("result_kind")
    if claim != ((outcome["winners"], outcome["result_kind"]) if outcome else (None, None)):
        found = f"{outcome['result_kind']} for {outcome['winners']}" if outcome else "no result"
        raise _unproved(f"The declared result is not that of the replay, which gives {found}.")
    return match, outcome


def _check_seats(report: Report, match: Match) -> None:
    players = match.players
    if len(report.seats) != len(players):
        raise _unproved(f"The record has {len(players)} players, and the report {len(report.seats)} seats.")

    for player, accounts in zip(players, report.seats, strict=True):
        if any(report.seats) and not any(_is_of(player, account) for account in accounts):
            raise _unproved(f"The seat of {player} is credited to somebody else.")

    for seat in report.late if not match.is_over else ():
        if seat not in range(len(players)) or players[seat] not in match.awaited(players[seat]):
            raise _unproved(f"Seat {seat} cannot have run out of time: it was not to act.")


def _is_of(player: str, account: str) -> bool:
    """Whether a player ID names this account, one of its XMPP clients, or one of the practice bots."""
    prefix = f"{account}-" if account == PRACTICE_BOT else f"{account}/"
    return any(name == account or name.startswith(prefix) for name in player.split(TEAM_JOINER))


def _unproved(message: str) -> Unproved:
    return Unproved("network.unproved_record", message)
