"""Methods for a game under way: a ruleset's own actions, suspension, and asking for the state."""

from typing import Any

from ruleatlas import RuleError
from ruleatlas.network.people import Person
from ruleatlas.network.referee import entries, lifecycle, views
from ruleatlas.network.referee.changes import Attended, Petitioned, Played, Suspended
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.referee.methods import method, require_official, require_seat, require_state
from ruleatlas.network.referee.table import IN_PLAY, OPEN, Table
from ruleatlas.network.referee.turn import CHANCE, Turn
from ruleatlas.network.refusals import Fault, OverLimit, Refusal
from ruleatlas.network.rules import Json


@method("volity.send_state")
def send_state(turn: Turn, caller: Person) -> None:
    """Have the table's whole state sent to you again."""
    occupant = turn.table.occupants.get(caller.name)
    if occupant and not occupant.attentive:
        turn.record(Attended(caller.name))
    turn.admit()
    turn.resend = entries.recovery


@method("volity.get_info")
def get_info(turn: Turn, caller: Person) -> Json:
    """Describe this table's referee."""
    table = turn.table
    return {
        "volity-role": "referee",
        "parlor": table.rules.game_id,
        "table": table.id,
        "state": table.state,
        "players": len(table.names or table.taken_seats()),
        "max-players": table.rules.most_players,
        "language": table.language,
        "recorded": table.record_games,
        "visible": table.show_table,
        "kill-game": table.kill_game,
    }


@method("game.get_state", OPEN)
def get_state(turn: Turn, caller: Person) -> Json:
    """Give `view`, `legal` and `summary` as you may see them, and send them again as `game.state`."""
    table = turn.table
    if table.game is None or table.game.fault:
        raise Refusal("volity.game_not_in_progress", "There is no game to show.")

    turn.resend = lambda table, viewpoint: Event(table.seq, entries.position_calls(table, viewpoint), True)
    return entries.position_calls(table, views.Viewpoint.of(table, caller))[0].params


@method("volity.suspend_game", IN_PLAY)
def suspend_game(turn: Turn, caller: Person) -> None:
    """Suspend the game. Where that would stop a clock, every seat but the practice bots' must ask."""
    table, game = turn.table, turn.table.current
    if caller.account == table.official and not _has_people(game):
        turn.record(Suspended(caller.name))
        return

    seat = require_seat(table, caller)
    if table.move_seconds:
        if seat not in game.asking_to_suspend:
            turn.record(Petitioned(caller.name, seat))
        if not all(
            other in game.asking_to_suspend for other in table.taken_seats() if not is_bots(table, other)
        ):
            return
    turn.record(Suspended(caller.name))


def act(turn: Turn, caller: Person, action: str, params: Json) -> None:
    """`game.<action>`: a move for the caller's seat, an event from the official, or a call for chance."""
    table = turn.table
    require_state(table, IN_PLAY)
    game = table.current
    role = game.rules.role(action)

    if role == "event":
        require_official(table, caller)
        if game.rules.holds_secret(action, params) and has_an_interest(game, caller):
            raise lifecycle.official_is_playing("enter what the others may not see")
        perform(turn, Play(action, params), caller.account)
    elif game.scored and caller.account == table.official:
        perform(turn, _for_a_name(game, action, params), caller.account)
    elif role == "move":
        perform(turn, Play(action, params, require_seat(table, caller)))
    else:
        perform(turn, _called_chance(game, require_seat(table, caller), action, params))


def perform(turn: Turn, play: Play, official: str | None = None) -> None:
    game = turn.table.current
    if is_full(turn):
        raise OverLimit("actions_per_game", f"This game has its limit of {len(game.plays)} actions.")
    if game.fault:
        raise Refusal("table.unplayable", "This game's log no longer replays under the rules.")
    try:
        turn.record(Played(play, official))
    except RuleError as error:
        raise refusal_for(error) from error


def refusal_for(error: RuleError) -> Refusal:
    law = error.rule_id.rpartition("#")[2] if error.rule_id else None
    if law == "in_turn":
        return Refusal("volity.not_your_turn", error.message)
    if law:
        return Refusal(f"game.{law}", error.message)
    if error.code == "INTERNAL_ERROR":
        return Refusal(
            "network.internal_error", "The rules failed on that action.", fault=Fault.INTERNAL_ERROR
        )
    if (error.path or "").startswith("/params"):
        return Refusal("network.bad_params", error.message, fault=Fault.ARGUMENT_VALUE)
    return Refusal(f"game.{error.code.lower()}", error.message)


def is_full(turn: Turn) -> bool:
    return len(turn.table.current.plays) >= turn.limits.actions_per_game


def is_bots(table: Table, seat: int) -> bool:
    """Whether practice bots have a seat to themselves."""
    sitting = table.sitting_in(seat)
    return bool(sitting) and all(person.is_practice_bot for person in sitting)


def has_an_interest(game: Game, caller: Person) -> bool:
    """Whether the caller plays in this game against somebody."""
    return len(game.players) > 1 and bool(game.seats_of(caller.account))


def _has_people(game: Game) -> bool:
    return any(not person.is_practice_bot for holders in game.holders for person in holders)


def _called_chance(game: Game, seat: int, action: str, params: dict[str, Any]) -> Play:
    if params:
        message = f"The referee draws {action}: call it without parameters."
        raise Refusal("network.bad_params", message, fault=Fault.ARGUMENT_COUNT)
    if not game.is_to_act(seat):
        raise Refusal("volity.not_your_turn", f"It is not your turn to call for {action}.")
    return _drawn(game, action)


def _drawn(game: Game, action: str) -> Play:
    drawn = game.match.draw(CHANCE)
    if drawn is None or drawn["type"] != action:
        raise Refusal("table.not_due", f"No {action} is due.")
    return game.play_of(drawn, None)


def _for_a_name(game: Game, action: str, params: Json) -> Play:
    """On a score sheet the official writes down moves too, and the dice and cards as they really fell."""
    if game.rules.role(action) == "chance":
        return Play(action, params) if params else _drawn(game, action)

    to_act = game.to_act()
    return Play(action, params, to_act[0] if len(to_act) == 1 else None)
