"""Methods for coming and going, seats, readiness, bots and the table's settings."""

from itertools import count
from typing import Annotated, Any

from msgspec import Meta

from ruleatlas import RuleError
from ruleatlas.network import invitations
from ruleatlas.network.people import PRACTICE_BOT, Person
from ruleatlas.network.referee import lifecycle
from ruleatlas.network.referee.changes import (
    Appointed,
    Configured,
    Invited,
    Joined,
    Left,
    Prepared,
    Readied,
    Sat,
    Setting,
    Stood,
    Varied,
)
from ruleatlas.network.referee.methods import method, require_official, require_seat
from ruleatlas.network.referee.table import IN_PLAY, SEATING, SETUP, SUSPENDED, Occupant, Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import Fault, OverLimit, Refusal

PRACTICE_BOT_URI = "ruleatlas:bot/practice"

Name = Annotated[str, Meta(min_length=1, max_length=300, pattern=r"^[^\x00-\x1f]*\Z")]
Language = Annotated[str, Meta(pattern=r"^[A-Za-z]{2}\Z")]
MoveSeconds = Annotated[float, Meta(ge=1, le=14 * 24 * 60 * 60)]


@method("table.join")
def join(turn: Turn, caller: Person, attentive: bool = True) -> None:
    """Come to the table, and reclaim a seat that is held for you."""
    turn.admit(attentive=attentive)


@method("table.leave")
def leave(turn: Turn, caller: Person) -> None:
    """Leave the table. During play your seat is held."""
    table = turn.table
    if not table.is_present(caller.name):
        return

    seated = table.seat_of(caller.name) is not None
    if seated and table.state in SEATING:
        turn.record(Stood(caller.name))
    turn.record(Left(caller.name, seat_held=seated and table.state in IN_PLAY))

    people = [occupant.person.account for occupant in table.present() if occupant.person.is_human]
    if (
        table.state == "setup"
        and caller.account == table.official
        and people
        and table.official not in people
    ):
        appoint(turn, people[0])


@method("volity.sit", SEATING)
def sit(turn: Turn, caller: Person, player: Name | None = None, seat: int | None = None) -> int:
    """Seat a player, by default yourself, by default in the first free seat. Players may share a seat."""
    table = turn.table
    person = _movable(turn, caller, player)
    if person.name in table.occupants and not table.occupants[person.name].attentive:
        raise Refusal(
            "volity.jid_not_ready", f"{person.name} has not asked for the state yet.", subject=person.name
        )

    seat = _choose_seat(table, person, seat)
    if seat != table.seat_of(person.name):
        turn.record(Sat(person.name, seat))
    return seat


@method("volity.stand", SEATING)
def stand(turn: Turn, caller: Person, player: Name | None = None) -> None:
    """Unseat a player, by default yourself."""
    person = _movable(turn, caller, player)
    if turn.table.seat_of(person.name) is not None:
        turn.record(Stood(person.name))


@method("volity.ready", SEATING, seated=True)
def ready(turn: Turn, caller: Person) -> None:
    """Agree to the seating and the settings. Play starts or resumes when every seated player has."""
    table = turn.table
    lifecycle.require_playable(table)
    if not any(occupant.person.is_human for occupant in table.seated()):
        raise Refusal("table.no_human", "No human is seated.", fault=Fault.WRONG_STATE)

    if not table.occupants[caller.name].ready:
        turn.record(Readied(caller.name))
    if all(occupant.ready for occupant in table.seated()):
        lifecycle.proceed(turn)


@method("volity.unready", SEATING)
def unready(turn: Turn, caller: Person) -> None:
    """Take back `volity.ready`."""
    occupant = turn.table.occupants.get(caller.name)
    if occupant and occupant.ready:
        turn.record(Readied(caller.name, ready=False))


@method("volity.add_bot")
def add_bot(turn: Turn, caller: Person, uri: str = "", provider: str = "") -> str:
    """Bring a practice bot to the table, standing. Gives its name, for `volity.sit`."""
    if uri not in ("", PRACTICE_BOT_URI) or provider:
        raise Refusal("volity.bot_not_available", f"The only bot here is {PRACTICE_BOT_URI}.")
    turn.require_room()

    table = turn.table
    holders = table.current.holders if table.begun else []
    used = {*table.occupants, *(person.name for people in holders for person in people)}
    name = next(name for number in count(1) if (name := f"{PRACTICE_BOT}-{number}") not in used)
    turn.record(Joined(Person(name, PRACTICE_BOT, "practice_bot")))
    return name


@method("volity.remove_bot")
def remove_bot(turn: Turn, caller: Person, player: Name) -> None:
    """Send a standing bot away."""
    bot = occupant_named(turn.table, player)
    if bot.person.is_human:
        raise Refusal("volity.not_bot", f"{player} is not a bot.", subject=player)
    if bot.seat is not None:
        raise Refusal("volity.bot_seated", f"{player} must stand first.")
    turn.record(Left(player))


@method("volity.invite_player")
def invite_player(
    turn: Turn, caller: Person, player: Name, message: Annotated[str, Meta(max_length=500)] = ""
) -> None:
    """Invite a player to this table."""
    table = turn.table
    if table.is_present(player) or player == caller.name:
        raise Refusal("volity.jid_present", f"{player} is already here.", subject=player)
    if table.invitations >= turn.limits.invitations_per_table:
        raise OverLimit("invitations_per_table", "This table has sent all the invitations that it may.")

    rules = table.rules
    invitation = invitations.Invitation(
        caller.name, player, table.id, rules.game_id, rules.uri, rules.name, message
    )
    turn.record(Invited())
    turn.invitation = invitation
    turn.effects.append(lambda connection: invitations.keep(connection, invitation))


@method("volity.set_language", SETUP)
def set_language(turn: Turn, caller: Person, value: Language) -> None:
    """Say which language is spoken here, as a two-letter code."""
    configure(turn, caller, "language", value)


@method("volity.record_games", SETUP)
def record_games(turn: Turn, caller: Person, value: bool) -> None:
    """Say whether games go to the bookkeeper."""
    configure(turn, caller, "record_games", value)


@method("volity.show_table", SETUP)
def show_table(turn: Turn, caller: Person, value: bool) -> None:
    """Say whether the parlor lists this table."""
    configure(turn, caller, "show_table", value)


@method("volity.kill_game", SUSPENDED)
def kill_game(turn: Turn, caller: Person, value: bool) -> None:
    """Propose that the game end unfinished, rather than resume, when all are ready."""
    configure(turn, caller, "kill_game", value)


@method("table.set_clock", SETUP)
def set_clock(turn: Turn, caller: Person, value: MoveSeconds | None = None) -> None:
    """Limit each move to so many seconds, or with no value lift the limit."""
    if value and turn.table.names:
        raise Refusal("volity.bad_config", "A match between names has no clock.")
    configure(turn, caller, "move_seconds", value)


def set_option(turn: Turn, caller: Person, option: str, value: Any) -> None:
    table = turn.table
    _require_say(table, caller)
    try:
        rules = table.rules.varied({option: value})
    except RuleError as error:
        raise Refusal("volity.bad_config", error.message, fault=Fault.ARGUMENT_VALUE) from error
    if rules.uri == table.ruleset:
        return

    if table.opening:
        turn.record(Prepared([]))
    turn.record(Varied(caller.name, option, rules.settings[option], rules.uri))
    unready_each(turn)
    for occupant in table.seated():
        if occupant.seat not in range(rules.most_players):
            turn.record(Stood(occupant.person.name))


def configure(turn: Turn, caller: Person, setting: Setting, value: Any) -> None:
    _require_say(turn.table, caller)
    if getattr(turn.table, setting) == value:
        return
    if setting == "move_seconds":
        unready_each(turn)
    turn.record(Configured(caller.name, setting, value))


def appoint(turn: Turn, account: str) -> None:
    turn.record(Appointed(account))
    unready_each(turn)


def unready_each(turn: Turn) -> None:
    """Volity's clients know only its own calls to imply that everyone is unready, so after others say so."""
    for occupant in turn.table.seated():
        if occupant.ready:
            turn.record(Readied(occupant.person.name, ready=False))


def occupant_named(table: Table, name: str) -> Occupant:
    if not table.is_present(name):
        raise Refusal("volity.jid_not_present", f"{name} is not at this table.", subject=name)
    return table.occupants[name]


def _require_say(table: Table, caller: Person) -> None:
    """Settings are anybody's to propose, unless there are no players to agree to them or a game has begun."""
    if table.names:
        require_official(table, caller)
    elif table.begun and caller.account != table.official:
        require_seat(table, caller)


def _movable(turn: Turn, caller: Person, name: str | None) -> Person:
    """Whom a caller seats or unseats. Once a game has begun, nobody can be turned out of it by another."""
    if name is None or name == caller.name:
        return caller

    person = occupant_named(turn.table, name).person
    if turn.table.begun and (person.is_human or not turn.table.current.seats_of(caller.account)):
        message = "In a suspended game players seat themselves, and only its players move bots."
        raise Refusal("volity.seat_not_available", message)
    return person


def _choose_seat(table: Table, person: Person, wanted: int | None) -> int:
    if wanted is not None and wanted not in range(table.rules.most_players):
        message = f"The seats are 0 to {table.rules.most_players - 1}."
        raise Refusal("volity.invalid_seat", message, subject=str(wanted), fault=Fault.ARGUMENT_VALUE)

    allowed = _allowed_seats(table, person)
    if wanted is None:
        wanted = table.seat_of(person.name)
    if wanted is None:
        taken = table.taken_seats()
        wanted = next((seat for seat in allowed if seat not in taken), None)

    if wanted is None:
        raise Refusal("volity.no_seat", "No seat is free.")
    if wanted not in allowed:
        raise Refusal("volity.seat_not_available", f"{person.name} cannot take seat {wanted} in this game.")
    return wanted


def _allowed_seats(table: Table, person: Person) -> list[int]:
    """In a suspended game nobody may come to know a second seat's secrets, or bring in an official's."""
    if not table.begun:
        return [] if table.names else list(range(table.seat_count()))

    game = table.current
    if (own := game.seat_of(person)) is not None:
        return [own]
    if person.is_practice_bot:
        return [seat for seat in range(table.seat_count()) if game.holders[seat]]
    if held := game.seats_of(person.account):
        return sorted(held)
    if game.scored or (table.rules.hidden and person.account in game.officiated_by):
        return []
    return list(range(table.seat_count()))
