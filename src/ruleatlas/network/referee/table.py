"""A table as its log leaves it. Only `changes` alter one."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ruleatlas.network.people import Person
from ruleatlas.network.referee.game import Game, Play
from ruleatlas.network.rules import Rules, rules_for

State = Literal["setup", "active", "disrupted", "abandoned", "suspended", "closed"]

SETUP: frozenset[State] = frozenset({"setup"})
SUSPENDED: frozenset[State] = frozenset({"suspended"})
SEATING = SETUP | SUSPENDED
IN_PLAY: frozenset[State] = frozenset({"active", "disrupted", "abandoned"})
OPEN = SEATING | IN_PLAY


@dataclass(slots=True)
class Occupant:
    person: Person
    attentive: bool = True
    """Whether it has asked for the table's state since it came in. Until then it cannot be seated."""
    present: bool = True
    """False for a player who left during play and whose seat is held."""
    seat: int | None = None
    ready: bool = False


@dataclass(slots=True)
class Table:
    id: str
    ruleset: str = ""
    """The full URI, options included."""
    version: str = ""
    owner: str = ""
    official: str = ""
    """An account, like `owner`."""
    state: State = "setup"
    occupants: dict[str, Occupant] = field(default_factory=dict)
    game: Game | None = None
    """The game under way, or else the last one."""

    language: str = "en"
    record_games: bool = True
    show_table: bool = True
    kill_game: bool = False
    move_seconds: float | None = None
    names: list[str] = field(default_factory=list)
    """Competitors without accounts, whom the official scores. They take the place of seated players."""
    opening: list[Play] = field(default_factory=list)
    """The official's events with which the next game begins, before anything is drawn."""

    seq: int = 0
    opened_at: float = 0.0
    changed_at: float = 0.0
    vacated_at: float = 0.0
    """When the table was opened or its state last changed, or a person last left it."""
    unsettled: bool = False
    """Whether the referee has more to do without being called: a bot's move, or more chance."""
    invitations: int = 0
    replies: dict[tuple[str, str], Any] = field(default_factory=dict)
    """What was returned to each accepted (caller, request ID)."""

    @property
    def rules(self) -> Rules:
        return rules_for(self.ruleset, self.version)

    @property
    def current(self) -> Game:
        """The game, for callers that know from the state that there is one."""
        assert self.game is not None
        return self.game

    @property
    def begun(self) -> bool:
        return self.state in IN_PLAY or self.state == "suspended"

    def present(self) -> list[Occupant]:
        return [occupant for occupant in self.occupants.values() if occupant.present]

    def seated(self) -> list[Occupant]:
        return [occupant for occupant in self.occupants.values() if occupant.seat is not None]

    def taken_seats(self) -> list[int]:
        return sorted({occupant.seat for occupant in self.occupants.values() if occupant.seat is not None})

    def sitting_in(self, seat: int) -> list[Person]:
        return [occupant.person for occupant in self.occupants.values() if occupant.seat == seat]

    def seat_count(self) -> int:
        return len(self.current.players) if self.begun else self.rules.most_players

    def required_seats(self) -> range:
        return range(len(self.current.players) if self.begun else self.rules.fewest_players)

    def is_present(self, name: str) -> bool:
        return name in self.occupants and self.occupants[name].present

    def seat_of(self, name: str) -> int | None:
        return self.occupants[name].seat if name in self.occupants else None

    def held_seat(self, person: Person) -> Occupant | None:
        """The absent player whose seat this person may reclaim: itself, or another client of its account."""
        absent = [
            occupant
            for occupant in self.occupants.values()
            if not occupant.present and occupant.person.account == person.account
        ]
        return min(absent, key=lambda occupant: occupant.person.name != person.name, default=None)

    def enter(self, state: State, at: float) -> None:
        self.state = state
        self.vacated_at = at

    def unready_all(self) -> None:
        for occupant in self.occupants.values():
            occupant.ready = False

    def forget_absent(self) -> None:
        self.occupants = {occupant.person.name: occupant for occupant in self.present()}
