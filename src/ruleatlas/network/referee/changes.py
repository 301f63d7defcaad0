"""The things that happen to a table. Each says how it alters the table and how it is announced.

These are stored, and every later release must read them: add fields only with defaults, and rename nothing.
"""

from typing import Any, ClassVar, Literal

import msgspec

from ruleatlas.network.people import Person
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.referee.listeners import Call
from ruleatlas.network.referee.table import Occupant, State, Table
from ruleatlas.network.referee.views import Viewpoint, heard, opening

REFEREE = "referee"
"""Who is named as having done what the referee does by itself. No account can take this name."""

Setting = Literal["language", "record_games", "show_table", "kill_game", "move_seconds", "names"]


class Change(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="change"):
    shows_position: ClassVar[bool] = False
    """Whether `game.state` must follow."""

    def apply(self, table: Table, at: float) -> None:
        raise NotImplementedError

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        """Called once the whole entry has been applied."""
        return []


class Opened(Change, frozen=True):
    ruleset: str
    version: str
    owner: str

    def apply(self, table: Table, at: float) -> None:
        table.ruleset, table.version = self.ruleset, self.version
        table.owner = table.official = self.owner
        table.opened_at = at
        table.enter("setup", at)


class Joined(Change, frozen=True):
    person: Person
    attentive: bool = True
    seat: int | None = None
    """The held seat that the person reclaims."""

    def apply(self, table: Table, at: float) -> None:
        if self.seat is not None and (absent := table.held_seat(self.person)):
            del table.occupants[absent.person.name]
            if self.person not in table.current.holders[self.seat]:
                table.current.holders[self.seat].append(self.person)
        table.occupants[self.person.name] = Occupant(self.person, self.attentive, seat=self.seat)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        calls = [Call("table.player_joined", {"player": self.person.name, "kind": self.person.kind})]
        if self.seat is not None:
            calls.append(Call("volity.player_sat", {"player": self.person.name, "seat": self.seat}))
        return calls


class Attended(Change, frozen=True):
    player: str

    def apply(self, table: Table, at: float) -> None:
        table.occupants[self.player].attentive = True


class Left(Change, frozen=True):
    player: str
    seat_held: bool = False

    def apply(self, table: Table, at: float) -> None:
        if table.occupants[self.player].person.is_human and table.state != "abandoned":
            table.vacated_at = at
        if self.seat_held:
            table.occupants[self.player].present = False
        else:
            del table.occupants[self.player]

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        stood = [Call("volity.player_stood", {"player": self.player})] if self.seat_held else []
        return [*stood, Call("table.player_left", {"player": self.player})]


class Sat(Change, frozen=True):
    player: str
    seat: int

    def apply(self, table: Table, at: float) -> None:
        table.occupants[self.player].seat = self.seat
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.player_sat", {"player": self.player, "seat": self.seat})]


class Stood(Change, frozen=True):
    player: str

    def apply(self, table: Table, at: float) -> None:
        table.occupants[self.player].seat = None
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.player_stood", {"player": self.player})]


class Readied(Change, frozen=True):
    player: str
    ready: bool = True

    def apply(self, table: Table, at: float) -> None:
        table.occupants[self.player].ready = self.ready

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [
            Call("volity.player_ready" if self.ready else "volity.player_unready", {"player": self.player})
        ]


class Configured(Change, frozen=True):
    setter: str
    setting: Setting
    value: Any

    def apply(self, table: Table, at: float) -> None:
        setattr(table, self.setting, self.value)
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        namespace = "table" if self.setting in ("move_seconds", "names") else "volity"
        return [Call(f"{namespace}.{self.setting}", {"setter": self.setter, "value": self.value})]


class Varied(Change, frozen=True):
    setter: str
    option: str
    value: Any
    ruleset: str

    def apply(self, table: Table, at: float) -> None:
        table.ruleset = self.ruleset

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call(f"game.{self.option}", {"setter": self.setter, "value": self.value})]


class Prepared(Change, frozen=True):
    plays: list[Play]

    def apply(self, table: Table, at: float) -> None:
        table.opening = self.plays

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("table.opening", {"actions": opening(table)})]


class Appointed(Change, frozen=True):
    official: str
    shows_position = True

    def apply(self, table: Table, at: float) -> None:
        table.opening = []  # its author could otherwise sit down knowing its secrets
        table.official = self.official

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("table.official", {"player": self.official})]


class Invited(Change, frozen=True):
    def apply(self, table: Table, at: float) -> None:
        table.invitations += 1


class Started(Change, frozen=True):
    players: list[str]
    shows_position = True

    def apply(self, table: Table, at: float) -> None:
        holders = [table.sitting_in(seat) for seat in range(len(self.players))]
        table.game = Game(table.ruleset, table.version, self.players, holders, at)
        table.opening = []
        table.enter("active", at)
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.game_validation", {"state": "authorizing"}), Call("volity.start_game", {})]


class Played(Change, frozen=True):
    play: Play
    official: str | None = None
    shows_position = True

    def apply(self, table: Table, at: float) -> None:
        game = table.current
        game.add(self.play)
        game.asking_to_suspend.clear()
        if self.official:
            game.officiated_by.add(self.official)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        told = heard(table.current, self.play, viewpoint)
        return [Call("game.action", told)] if told else []


class Amended(Change, frozen=True):
    index: int
    plays: list[Play]
    official: str
    shows_position = True

    def apply(self, table: Table, at: float) -> None:
        table.current.amend(self.index, self.plays)
        table.current.officiated_by.add(self.official)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        told = (heard(table.current, play, viewpoint) for play in self.plays)
        return [Call("table.amended", {"index": self.index, "actions": [each for each in told if each]})]


class Timed(Change, frozen=True):
    deadlines: dict[int, float]

    def apply(self, table: Table, at: float) -> None:
        table.current.deadlines = self.deadlines


class Activity(Change, frozen=True):
    state: State

    def apply(self, table: Table, at: float) -> None:
        table.enter(self.state, at)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.game_activity", {"state": self.state})]


class Petitioned(Change, frozen=True):
    """A seat asked to suspend a game that has a clock."""

    player: str
    seat: int

    def apply(self, table: Table, at: float) -> None:
        table.current.asking_to_suspend.add(self.seat)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("table.suspension_asked", {"player": self.player})]


class Suspended(Change, frozen=True):
    player: str

    def apply(self, table: Table, at: float) -> None:
        table.current.deadlines = {}
        table.current.asking_to_suspend.clear()
        table.enter("suspended", at)
        table.forget_absent()
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.suspend_game", {"player": self.player})]


class Resumed(Change, frozen=True):
    shows_position = True

    def apply(self, table: Table, at: float) -> None:
        for seat, holders in enumerate(table.current.holders):
            holders.extend(person for person in table.sitting_in(seat) if person not in holders)
        table.enter("active", at)
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.game_validation", {"state": "authorizing"}), Call("volity.resume_game", {})]


class Ended(Change, frozen=True):
    outcome: dict[str, Any]
    record_id: str | None = None
    unconfirmed_by: list[str] = []

    def apply(self, table: Table, at: float) -> None:
        game = table.current
        game.outcome, game.record_id = self.outcome, self.record_id
        game.unconfirmed_by = set(self.unconfirmed_by)
        game.deadlines = {}
        table.kill_game = False
        table.enter("setup", at)
        table.forget_absent()
        table.unready_all()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        result = {"outcome": self.outcome, "record": self.record_id, "unconfirmed_by": self.unconfirmed_by}
        return [Call("table.result", result), Call("volity.end_game", {})]


class Reopened(Change, frozen=True):
    """The official corrected a scored match after its last point."""

    def apply(self, table: Table, at: float) -> None:
        table.current.outcome = table.current.record_id = None
        table.enter("active", at)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("volity.resume_game", {})]


class Confirmed(Change, frozen=True):
    account: str

    def apply(self, table: Table, at: float) -> None:
        table.current.unconfirmed_by.discard(self.account)

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("table.confirmed", {"player": self.account})]


class Closed(Change, frozen=True):
    def apply(self, table: Table, at: float) -> None:
        table.enter("closed", at)
        table.occupants.clear()

    def announce(self, table: Table, viewpoint: Viewpoint) -> list[Call]:
        return [Call("table.closed", {})]


AnyChange = (
    Opened | Joined | Attended | Left | Sat | Stood | Readied | Configured | Varied | Appointed | Invited
    | Started | Played | Amended | Timed | Activity | Petitioned | Suspended | Resumed | Ended | Reopened
    | Prepared | Confirmed | Closed
)  # fmt: skip
