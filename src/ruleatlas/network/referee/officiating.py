"""Methods of the table's official: scoring names, setting up, correcting, and handing on."""

from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ruleatlas import RuleError
from ruleatlas.network.bookkeeper import records
from ruleatlas.network.people import Person
from ruleatlas.network.referee import lifecycle, play, seating, views
from ruleatlas.network.referee.changes import Amended, Confirmed, Prepared, Reopened
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.methods import method, require_state
from ruleatlas.network.referee.table import IN_PLAY, SEATING, SETUP, Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import OverLimit, Refusal, bad_value
from ruleatlas.network.rules import Json

Competitor = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]*\Z")]


class Written(msgspec.Struct, forbid_unknown_fields=True):
    """An action as the official writes it down. Only a move on a score sheet has a seat."""

    type: str
    params: dict[str, Any] = {}
    seat: int | None = None


Sheet = Annotated[list[Written], Meta(max_length=100)]


@method("table.set_names", SETUP, official=True)
def set_names(turn: Turn, caller: Person, value: list[Competitor]) -> None:
    """Name the competitors of a match that you score, in seat order. They need no accounts; it is unrated."""
    table, names = turn.table, [name.strip() for name in value]
    if not all(names) or len(set(names)) < len(names):
        raise bad_value("Each competitor needs a name of their own.")
    if len(names) > table.rules.most_players:
        raise bad_value(f"{table.rules.name} takes {table.rules.participants} players, not {len(names)}.")
    if names and table.seated():
        raise Refusal("volity.are_seated", "Players are seated here. They must stand first.")
    if names and table.move_seconds:
        raise Refusal("volity.bad_config", "A match between names has no clock.")
    seating.configure(turn, caller, "names", names)


@method("table.set_opening", SETUP, official=True)
def set_opening(turn: Turn, caller: Person, actions: Sheet) -> None:
    """Give the events, such as `setup`, with which the next game begins before anything is dealt."""
    table, rules = turn.table, turn.table.rules
    plays = [Play(action.type, action.params) for action in actions]
    if any(rules.role(each.type) != "event" for each in plays):
        raise Refusal("table.not_an_event", "An opening holds only events.")
    try:
        lifecycle.rehearse(table, plays, max(rules.fewest_players, len(table.taken_seats())))
    except RuleError as error:
        raise play.refusal_for(error) from error

    if plays != table.opening:
        turn.record(Prepared(plays))
        seating.unready_each(turn)


@method("table.start", SEATING, official=True)
def start(turn: Turn, caller: Person) -> None:
    """Start or resume a game that has nobody to say `volity.ready`: one between names, or practice bots."""
    table = turn.table
    people = [occupant.person for occupant in table.seated()]
    if table.begun:
        people += [person for holders in table.current.holders for person in holders]
    if not all(person.is_practice_bot for person in people):
        raise Refusal("volity.are_seated", "People play here, so the game starts when they are ready.")

    lifecycle.require_playable(table)
    lifecycle.proceed(turn)


@method("table.enter", IN_PLAY, official=True)
def enter(turn: Turn, caller: Person, seat: int, type: str, params: dict[str, Any] | None = None) -> None:
    """In a match between names, write down a move of the competitor in a given seat."""
    game = turn.table.current
    if not game.scored:
        raise Refusal("volity.are_seated", "Players at the table make their own moves.")
    play.perform(turn, _play(game, Written(type, params or {}, seat)), caller.account)


@method("table.open_events", IN_PLAY, official=True)
def open_events(turn: Turn, caller: Person) -> Json:
    """List the events that you may enter now."""
    return views.open_events(turn.table.current)


@method("table.amend", official=True)
def amend(turn: Turn, caller: Person, index: int, actions: Sheet) -> None:
    """Replace the event at an index of the log with none or more, and replay the rest."""
    game = _correctable(turn.table, caller)
    if index not in range(len(game.plays)):
        raise bad_value(f"There is no action {index} in the log.")

    plays = [_play(game, action) for action in actions]
    if not game.scored and any(game.rules.role(each.type) != "event" for each in [game.plays[index], *plays]):
        raise Refusal("table.not_an_event", "The official corrects only events, never a move or a draw.")
    if len(game.plays) + len(plays) - 1 > turn.limits.actions_per_game:
        raise OverLimit("actions_per_game", f"A game has at most {turn.limits.actions_per_game} actions.")

    try:
        turn.record(Amended(index, plays, caller.account))
    except RuleError as error:
        if game.rules.hidden and not game.scored:
            raise Refusal("table.bad_amendment", "That would make an action of this game illegal.") from error
        raise play.refusal_for(error) from error

    if game.outcome:
        if game.record_id:
            turn.effects.append(partial(records.void, record_id=game.record_id, reason="amended"))
        turn.record(Reopened())


@method("table.undo", official=True)
def undo(turn: Turn, caller: Person) -> None:
    """Take back the last action, if it is an event."""
    game = _correctable(turn.table, caller)
    if not game.plays:
        raise Refusal("table.nothing_to_undo", "Nothing has happened yet.")
    amend(turn, caller, len(game.plays) - 1, [])


@method("table.hand_on", official=True)
def hand_on(turn: Turn, caller: Person, player: seating.Name) -> None:
    """Make another occupant the official."""
    person = seating.occupant_named(turn.table, player).person
    if person.is_practice_bot:
        raise bad_value("A practice bot cannot be the official.")
    if person.account != caller.account:
        seating.appoint(turn, person.account)


@method("table.confirm", SETUP)
def confirm(turn: Turn, caller: Person) -> None:
    """Agree to the last result, in which the official was a player, so that it can be rated."""
    game = turn.table.game
    if game is None or game.record_id is None or caller.account not in game.unconfirmed_by:
        raise Refusal("table.nothing_to_confirm", "No result here awaits your word.")

    turn.record(Confirmed(caller.account))
    turn.effects.append(partial(records.confirm, record_id=game.record_id, account=caller.account))


@method("table.close", official=True)
def close(turn: Turn, caller: Person) -> None:
    """Close the table. A game in which other people play must end first."""
    table = turn.table
    holders = [person for people in table.current.holders for person in people] if table.begun else []
    if any(not person.is_practice_bot and person.account != caller.account for person in holders):
        raise Refusal("volity.game_in_progress", "Others are in the middle of a game.")
    lifecycle.close(turn)


def _correctable(table: Table, caller: Person) -> Game:
    """The game under way. A score sheet can also be put right after its last point, since it is unrated."""
    game = table.game
    unchanged = game is not None and (game.ruleset, game.players) == (table.ruleset, table.names)
    if game and unchanged and table.state == "setup" and game.scored and not game.fault:
        return game

    require_state(table, IN_PLAY)
    game = table.current
    if game.rules.hidden and play.has_an_interest(game, caller):
        raise lifecycle.official_is_playing("correct a game that has secrets")
    return game


def _play(game: Game, action: Written) -> Play:
    if action.seat is None:
        return Play(action.type, action.params)
    if action.seat not in range(len(game.players)) or game.rules.role(action.type) != "move":
        raise bad_value(f"Only a move has a seat, and the seats are 0 to {len(game.players) - 1}.")
    return Play(action.type, action.params, action.seat)
