"""How games start, resume and end, and how tables close."""

import secrets
from collections.abc import Sequence

from ruleatlas import RuleError
from ruleatlas.network.bookkeeper.reports import Report, Unrated, unfinished, verdict
from ruleatlas.network.people import party
from ruleatlas.network.referee.changes import Closed, Ended, Played, Resumed, Sat, Started
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import Refusal


def require_playable(table: Table) -> None:
    """Refuse unless play could begin, or go on, with the seats and settings as they are."""
    if table.state == "suspended":
        _require_resumable(table)
        return

    rules = table.rules
    count = len(table.names or table.taken_seats())
    if not rules.participants.allows(count):
        token = "volity.empty_seats" if count < rules.most_players else "volity.bad_config"
        raise Refusal(token, f"{rules.name} takes {rules.participants} players, and has {count}.")

    seated = {occupant.person.account for occupant in table.seated()}
    if table.official in seated and count > 1:
        for play in table.opening:
            if rules.holds_secret(play.type, play.params):
                raise official_is_playing("set up what the others may not see")
    try:
        rehearse(table, table.opening, count)
    except RuleError as error:
        raise Refusal(
            "volity.bad_config", f"The game cannot begin like this with {count} players."
        ) from error


def rehearse(table: Table, plays: list[Play], count: int) -> None:
    match = table.rules.new_match(table.names or [f"seat {seat}" for seat in range(count)])
    for play in plays:
        match.apply({"type": play.type, "params": play.params})


def official_is_playing(deed: str) -> Refusal:
    return Refusal("table.official_is_playing", f"An official who holds a seat may not {deed}.")


def _require_resumable(table: Table) -> None:
    game = table.current
    if table.kill_game:
        return
    if game.fault:
        raise Refusal(
            "table.unplayable", "This game's log no longer replays under the rules. It can be killed."
        )
    if not game.scored and len(table.taken_seats()) < len(game.players):
        raise Refusal("volity.empty_seats", "Every seat of the game must be filled before it resumes.")


def proceed(turn: Turn) -> None:
    """Everyone is ready."""
    if turn.table.state == "setup":
        _start(turn)
    elif turn.table.kill_game:
        end(turn)
    else:
        turn.record(Resumed())


def _start(turn: Turn) -> None:
    table = turn.table

    # The rules number seats without gaps, so the players close up.
    taken = table.taken_seats()
    for seat, chosen in enumerate(taken):
        for person in table.sitting_in(chosen) if chosen != seat else ():
            turn.record(Sat(person.name, seat))

    players = table.names or [party(p.name for p in table.sitting_in(seat)) for seat in range(len(taken))]
    opening = table.opening
    turn.record(Started(list(players)))
    for play in opening:
        turn.record(Played(play, table.official))


def end(turn: Turn, late: Sequence[int] = ()) -> None:
    """End the game: by its rules if they say it is over, else against the `late` seats, else unfinished."""
    table, game = turn.table, turn.table.current
    outcome = None if game.fault else verdict(game.match, late)
    if not table.record_games:
        turn.record(Ended(outcome or unfinished()))
        return

    unrated = _why_unrated(game) if outcome else "unfinished"
    turn.report = Report(
        id=secrets.token_hex(8),
        record={
            "record_version": 1,
            "ruleset": game.ruleset,
            "ruleset_version": game.version,
            "players": [{"id": player} for player in game.players],
            "actions": [game.action(play) for play in game.plays],
            "declared": outcome and {"winners": outcome["winners"], "result_kind": outcome["result_kind"]},
            "metadata": {},
        },
        seats=[sorted({person.account for person in holders}) for holders in game.holders],
        started_at=game.started_at,
        ended_at=turn.now,
        late=list(late),
        unrated=unrated,
        unconfirmed_by=[] if unrated else sorted(_confirmers(game)),
    )
    turn.record(Ended(outcome or unfinished(), turn.report.id, turn.report.unconfirmed_by))


def close(turn: Turn) -> None:
    if turn.table.begun:
        end(turn)
    turn.record(Closed())


def _why_unrated(game: Game) -> Unrated | None:
    people = [person for holders in game.holders for person in holders]
    if game.scored:
        return "no_accounts"
    if any(person.kind == "guest" for person in people):
        return "guest"
    if any(person.is_practice_bot and person.account in _confirmers(game) for person in people):
        return "unconfirmable"
    return None


def _confirmers(game: Game) -> set[str]:
    """Each player who entered events needs the word of all the other players."""
    accounts = {person.account for holders in game.holders for person in holders}
    return {other for official in game.officiated_by & accounts for other in accounts - {official}}
