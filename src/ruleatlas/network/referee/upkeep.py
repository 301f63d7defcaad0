"""What the referee does without being asked: chance, practice bots, clocks, presence and timeouts."""

from contextlib import suppress

from ruleatlas import RuleError
from ruleatlas.network.referee import lifecycle
from ruleatlas.network.referee.changes import REFEREE, Activity, Amended, Played, Readied, Suspended, Timed
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.play import is_bots, is_full
from ruleatlas.network.referee.table import IN_PLAY, State, Table
from ruleatlas.network.referee.turn import CHANCE, Turn
from ruleatlas.network.settings import Limits

DRAWS_PER_ENTRY = 64
"""A game of pure chance would otherwise be played out in one entry, with the event loop held."""

TAKEOVER_SECONDS = 2
"""How long unfinished work waits for the worker that began it before any other picks it up."""

BOT_DRAW_RATE = 0.9
"""How often a bot calls for an open roll or draw rather than look for a move, such as a double."""


def settle(turn: Turn) -> bool:
    """Record what follows from the turn's changes. True if the referee has more to do in a later entry."""
    table = turn.table
    more = False
    if table.state in IN_PLAY and table.current.fault:
        turn.record(Suspended(REFEREE))

    if table.state in IN_PLAY:
        more = _draw_chance(turn)
        if table.current.match.is_over:
            lifecycle.end(turn)

    if table.state in IN_PLAY:
        _follow_presence(turn)
        _wind_clock(turn)
        return not is_full(turn) and (more or bool(_bots_to_act(table)))

    _ready_the_bots(turn)
    return False


def move_a_bot(turn: Turn) -> None:
    table = turn.table
    if table.state not in IN_PLAY or table.current.fault or is_full(turn):
        return

    game = table.current
    for seat in _bots_to_act(table):
        drawn = game.match.draw(CHANCE) if "chance" in game.rules.roles else None
        if drawn is None or CHANCE.random() > BOT_DRAW_RATE:
            drawn = game.match.random_move(game.players[seat], CHANCE) or drawn
        if drawn:
            turn.record(Played(game.play_of(drawn, seat)))
            return


def due_at(table: Table, limits: Limits) -> float | None:
    """When the referee must next look at the table if nobody calls."""
    if table.state == "closed":
        return None
    times = [_closing_time(table, limits)]
    if table.state == "abandoned":
        times.append(table.vacated_at + limits.abandoned_game_seconds)
    if table.state in IN_PLAY:
        times += table.current.deadlines.values()
    if table.unsettled:
        times.append(table.changed_at + TAKEOVER_SECONDS)
    return min(times)


def expire(turn: Turn) -> None:
    """Act on whatever time has run out."""
    table, now = turn.table, turn.now
    if table.state in IN_PLAY:
        deadlines = table.current.deadlines
        if table.current.fault:
            turn.record(Suspended(REFEREE))
        elif deadlines and (first := min(deadlines.values())) <= now:
            _forfeit(turn, sorted(seat for seat, deadline in deadlines.items() if deadline == first))
        elif table.state == "abandoned" and table.vacated_at + turn.limits.abandoned_game_seconds <= now:
            turn.record(Suspended(REFEREE))

    if table.state != "closed" and not turn.changes and _closing_time(table, turn.limits) <= now:
        lifecycle.close(turn)


def _closing_time(table: Table, limits: Limits) -> float:
    if table.state not in IN_PLAY and not any(occupant.person.is_human for occupant in table.present()):
        return table.vacated_at + limits.empty_table_seconds
    return table.changed_at + (limits.idle_game_seconds if table.begun else limits.idle_table_seconds)


def _draw_chance(turn: Turn) -> bool:
    game = turn.table.current
    if game.scored or "chance" not in game.rules.roles:
        return False

    for _ in range(DRAWS_PER_ENTRY):
        waiting = any(map(game.is_to_act, range(len(game.players))))
        drawn = None if waiting or is_full(turn) else game.match.draw(CHANCE)
        if drawn is None:
            return False
        turn.record(Played(game.play_of(drawn, None)))
    return True


def _bots_to_act(table: Table) -> list[int]:
    seats = {each.seat for each in table.occupants.values() if each.person.is_practice_bot}
    return [
        seat for seat in seats if seat is not None and is_bots(table, seat) and table.current.is_to_act(seat)
    ]


def _ready_the_bots(turn: Turn) -> None:
    for occupant in turn.table.seated():
        if occupant.person.is_practice_bot and not occupant.ready:
            turn.record(Readied(occupant.person.name))


def _follow_presence(turn: Turn) -> None:
    if (state := _activity(turn.table)) != turn.table.state:
        turn.record(Activity(state))


def _activity(table: Table) -> State:
    present = table.present()
    if any(occupant.person.is_human for occupant in table.seated()):
        attended = any(occupant.person.is_human and occupant.seat is not None for occupant in present)
    else:
        attended = any(occupant.person.is_human for occupant in present)

    if not attended:
        return "abandoned"
    manned = {occupant.seat for occupant in present}
    return "active" if manned.issuperset(table.taken_seats()) else "disrupted"


def _wind_clock(turn: Turn) -> None:
    """A seat's time starts when its turn does. A move that needs no turn, like a draw offer, buys none."""
    table, game = turn.table, turn.table.current
    if not table.move_seconds:
        return

    plays = [change.play for change in turn.changes if isinstance(change, Played)]
    moved = {play.seat for play in plays if not game.rules.actions[play.type].get("anytime")}
    amended = any(isinstance(change, Amended) for change in turn.changes)
    running = {} if amended else {seat: at for seat, at in game.deadlines.items() if seat not in moved}

    timed = [seat for seat in game.to_act() if not is_bots(table, seat)]
    deadlines = {seat: running.get(seat, turn.now + table.move_seconds) for seat in timed}
    if deadlines != game.deadlines:
        turn.record(Timed(deadlines))


def _forfeit(turn: Turn, late: list[int]) -> None:
    """The ruleset's own `forfeit` knows partnerships and who plays on. Without one, the late seats lose."""
    game = turn.table.current
    if is_full(turn):
        lifecycle.end(turn)
        return

    if len(late) == 1 and (forfeit := _forfeit_of(game, late[0])):
        with suppress(RuleError):
            turn.record(Played(forfeit))
            if not game.is_to_act(late[0]):
                return
    lifecycle.end(turn, late)


def _forfeit_of(game: Game, seat: int) -> Play | None:
    if game.rules.role("forfeit") != "event":
        return None
    reasons = game.rules.actions["forfeit"]["params_schema"].get("reason", {}).get("values", ())
    return Play("forfeit", {"player": seat, "reason": "time"} if "time" in reasons else {"player": seat})
