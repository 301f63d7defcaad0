"""What one caller may see of a table. Everything that leaves a referee is built here."""

from datetime import datetime
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import msgspec

from ruleatlas.core.descriptions import redacted
from ruleatlas.network.paging import moment
from ruleatlas.network.people import Person
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.table import State, Table
from ruleatlas.network.rules import Json

SEATS_SHOWN = 10
"""A field may have hundreds of seats: beyond this many, only one empty seat is listed."""

_TRIAL = Random(0)
"""Draws that only find out which chance is open, and are thrown away."""


class Viewpoint(NamedTuple):
    """All that decides what a caller is shown. Listeners with the same viewpoint share one event."""

    seat: int | None = None
    official: bool = False

    @classmethod
    def of(cls, table: Table, person: Person | None) -> "Viewpoint":
        seat = table.game.seat_of(person) if table.game else None
        return cls(seat, person is not None and person.account == table.official)


class Deadline(msgspec.Struct):
    seat: int
    at: datetime


class Position(NamedTuple):
    view: Json
    legal: Json
    summary: Json
    deadlines: list[Deadline]


class Seat(msgspec.Struct):
    seat: int
    players: list[str]
    required: bool
    ready: bool


class Attendee(msgspec.Struct):
    name: str
    kind: str
    seat: int | None
    ready: bool
    present: bool


class You(msgspec.Struct):
    name: str
    seat: int | None
    official: bool


class Listing(msgspec.Struct):
    """A table as the game finder shows it."""

    id: str
    game_id: str
    name: str
    ruleset: str
    state: State
    official: str
    players: list[str]
    min_seats: int
    max_seats: int
    opened_at: datetime


class TableView(Listing):
    ruleset_version: str
    seq: int
    seats: list[Seat]
    occupants: list[Attendee]
    options: dict[str, Any]
    language: str
    record_games: bool
    show_table: bool
    kill_game: bool
    move_seconds: float | None
    names: list[str]
    opening: list[Json]
    you: You | None
    view: Json | None = None
    legal: Json | None = None
    summary: Json | None = None
    outcome: Json | None = None
    deadlines: list[Deadline] = []
    record: str | None = None
    unconfirmed_by: list[str] = []
    fault: str | None = None


class Logged(msgspec.Struct):
    index: int | None
    """For `table.amend`. None where counting would give away the actions that went unheard."""
    role: str | None
    seat: int | None
    type: str
    params: dict[str, Any]


def listing(table: Table) -> Listing:
    rules = table.rules
    seated = sorted(table.seated(), key=lambda occupant: occupant.seat or 0)
    return Listing(
        id=table.id,
        game_id=rules.game_id,
        name=rules.name,
        ruleset=table.ruleset,
        state=table.state,
        official=table.official,
        players=table.names or [occupant.person.name for occupant in seated],
        min_seats=rules.fewest_players,
        max_seats=rules.most_players,
        opened_at=moment(table.opened_at),
    )


def table_view(table: Table, person: Person | None) -> TableView:
    viewpoint = Viewpoint.of(table, person)
    shown = TableView(
        **msgspec.structs.asdict(listing(table)),
        ruleset_version=table.version,
        seq=table.seq,
        seats=_seats(table),
        occupants=[
            Attendee(name, each.person.kind, each.seat, each.ready, each.present)
            for name, each in table.occupants.items()
        ],
        options=table.rules.settings,
        language=table.language,
        record_games=table.record_games,
        show_table=table.show_table,
        kill_game=table.kill_game,
        move_seconds=table.move_seconds,
        names=table.names,
        opening=opening(table),
        you=You(person.name, table.seat_of(person.name), viewpoint.official) if person else None,
    )
    if game := table.game:
        shown.outcome, shown.record, shown.fault = game.outcome, game.record_id, game.fault
        shown.unconfirmed_by = sorted(game.unconfirmed_by)
        if not game.fault:
            shown.view, shown.legal, shown.summary, shown.deadlines = position(game, viewpoint)
            shown.outcome = game.outcome or game.match.outcome()
    return shown


def _seats(table: Table) -> list[Seat]:
    required = table.required_seats()
    filled = max(len(table.names), max(table.taken_seats(), default=-1) + 1)
    count = min(table.seat_count(), max(SEATS_SHOWN, len(required), filled + 1))

    seats = []
    for seat in range(count):
        sitting = [occupant for occupant in table.occupants.values() if occupant.seat == seat]
        players = table.names[seat : seat + 1] or [occupant.person.name for occupant in sitting]
        ready = bool(sitting) and all(occupant.ready for occupant in sitting)
        seats.append(Seat(seat, players, seat in required, ready))
    return seats


def position(game: Game, viewpoint: Viewpoint) -> Position:
    match, player = game.match, game.player(viewpoint.seat)
    awaited = match.awaited(player) if game.deadlines else []
    deadlines = [
        Deadline(seat, moment(at)) for seat, at in game.deadlines.items() if game.players[seat] in awaited
    ]
    return Position(match.view(player), _legal(game, viewpoint), match.summary(), deadlines)


def _legal(game: Game, viewpoint: Viewpoint) -> Json:
    """A player's own moves; for the official, events too, unless it is a player and moves are awaited."""
    if game.outcome:
        return _offering([], [], {}) | {"reason": "terminal"}
    if viewpoint.official and game.scored:
        return game.match.legal_actions()

    if viewpoint.seat is None:
        turn = {"to_act": game.match.awaited()} if "move" in game.rules.roles else {}
        legal = _offering([], [], turn)
    else:
        legal = _with_chance(game, viewpoint.seat, game.match.legal_actions(game.players[viewpoint.seat]))

    if viewpoint.official and (viewpoint.seat is None or not legal["constraints"].get("to_act")):
        events = open_events(game)
        actions, types = legal["actions"] + events["actions"], legal["action_types"] + events["action_types"]
        return _offering(actions, types, legal["constraints"])
    return legal


def _with_chance(game: Game, seat: int, legal: Json) -> Json:
    """A roll or a draw that the player may call for is listed without parameters: the referee supplies them."""
    if "chance" in game.rules.roles and game.is_to_act(seat) and (chance := game.match.draw(_TRIAL)):
        legal["actions"].append({"type": chance["type"], "params": {}})
    return legal


def open_events(game: Game) -> Json:
    """The events that the official may enter now, as legal actions."""
    rules = game.rules
    if "event" not in rules.roles:
        return _offering([], [], {})

    everything = game.match.legal_actions()
    actions = [action for action in everything["actions"] if rules.role(action["type"]) == "event"]
    types = [action for action in everything["action_types"] if rules.role(action["type"]) == "event"]
    if rules.hidden:
        # Which parameters would be accepted may depend on the secrets, so give only their declared types.
        names = dict.fromkeys(action["type"] for action in actions + types)
        schemas = {name: rules.actions[name]["params_schema"] for name in names}
        actions, types = (
            [],
            [{"type": n, "params_schema": s, "preconditions": []} for n, s in schemas.items()],
        )
    return _offering(actions, types, {})


def _offering(actions: list[Json], types: list[Json], constraints: Json) -> Json:
    return {
        "mode": "event_types" if types else "enumerated",
        "actions": actions,
        "action_types": types,
        "constraints": constraints,
        "completeness": not types,
        "reason": "parameter_domain_not_enumerable" if types else "complete",
    }


def heard(game: Game, play: Play, viewpoint: Viewpoint) -> Json | None:
    """The parameters of `game.action`, or None if this viewpoint must not hear of the play at all."""
    if game.fault:
        return None
    action: Json | None = game.action(play)
    if not (viewpoint.official and game.scored):
        action = game.match.redact(game.action(play), game.player(viewpoint.seat))
    return action and {"seat": play.seat, "type": play.type, "params": action["params"]}


def opening(table: Table) -> list[Json]:
    actions: list[Json] = [{"type": play.type, "params": play.params} for play in table.opening]
    return [told for action in actions if (told := redacted(action, table.rules.actions[action["type"]]))]


def log(table: Table, person: Person | None, latest: int | None = None) -> list[Logged]:
    """The actions of the game under way, or else of the last one: all of them, or the `latest`."""
    if (game := table.game) is None:
        return []

    viewpoint = Viewpoint.of(table, person)
    covert = any(action.get("covert") for action in game.rules.actions.values())
    numbered = not covert or (viewpoint.official and viewpoint.seat is None)
    backwards = (
        Logged(index if numbered else None, game.rules.role(game.plays[index].type), **told)
        for index in reversed(range(len(game.plays)))
        if (told := heard(game, game.plays[index], viewpoint))
    )
    return list(islice(backwards, latest))[::-1]
