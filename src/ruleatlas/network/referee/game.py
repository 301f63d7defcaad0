"""One game at a table: who holds its seats, its actions, and the `Match` that they replay to."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from ruleatlas import Match, RuleError
from ruleatlas.network.people import Person
from ruleatlas.network.rules import Json, Rules, rules_for


class Play(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """An action in a game's log. Its seat is None for an event or chance."""

    type: str
    params: dict[str, Any] = {}
    seat: int | None = None


@dataclass(slots=True)
class Game:
    ruleset: str
    version: str
    players: list[str]
    """The match's player IDs, by seat."""
    holders: list[list[Person]]
    """Everyone who held each seat at the start or a resumption. They alone may see its secrets."""
    started_at: float
    plays: list[Play] = field(default_factory=list)
    officiated_by: set[str] = field(default_factory=set)
    """The accounts that entered or amended an event."""
    deadlines: dict[int, float] = field(default_factory=dict)
    asking_to_suspend: set[int] = field(default_factory=set)

    outcome: Json | None = None
    """The result as it was declared; it is never computed again."""
    record_id: str | None = None
    unconfirmed_by: set[str] = field(default_factory=set)

    _match: Match | None = None
    _fault: str | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.ruleset, self.version)

    @property
    def scored(self) -> bool:
        """Whether the players are names on the official's sheet rather than people at the table."""
        return not any(self.holders)

    @property
    def match(self) -> Match:
        """Replayed when first needed, so that loading a table does not replay its earlier games."""
        if self._match is None:
            self._match = self.replay(self.plays)
        return self._match

    @property
    def fault(self) -> str | None:
        """Why the log does not replay, as after a ruling was corrected, or None if it does."""
        if self._match is None and self._fault is None:
            try:
                self._match = self.replay(self.plays)
            except RuleError as error:
                self._fault = error.code
        return self._fault

    def replay(self, plays: list[Play]) -> Match:
        match = self.rules.new_match(self.players)
        for play in plays:
            match.apply(self.action(play))
        return match

    def action(self, play: Play) -> Json:
        action: Json = {"type": play.type, "params": play.params}
        if play.seat is not None:
            action["actor"] = self.players[play.seat]
        return action

    def add(self, play: Play) -> None:
        """If the rules refuse the play, nothing changes."""
        if self._match is not None:
            self._match.apply(self.action(play))
        self.plays.append(play)

    def amend(self, index: int, plays: list[Play]) -> None:
        """If the rules refuse the amended log, nothing changes."""
        if self._match is not None:
            self._match.amend(index, *map(self.action, plays))
        self.plays[index : index + 1] = plays
        self._fault = None

    def seat_of(self, person: Person | None) -> int | None:
        """The seat whose secrets a person may see."""
        if person is None:
            return None
        for seat, holders in enumerate(self.holders):
            if person in holders:
                return seat
        return None

    def seats_of(self, account: str) -> set[int]:
        return {seat for seat, held in enumerate(self.holders) if any(account == p.account for p in held)}

    def player(self, seat: int | None) -> str | None:
        return None if seat is None else self.players[seat]

    def to_act(self) -> list[int]:
        """The seats whose turn it is. Where that is a secret, each seat still knows its own."""
        return [seat for seat in range(len(self.players)) if self.is_to_act(seat)]

    def is_to_act(self, seat: int) -> bool:
        return self.players[seat] in self.match.awaited(self.players[seat])

    def play_of(self, action: Json, seat: int | None) -> Play:
        """An action that the library picked, for the log."""
        return Play(
            action["type"], action["params"], seat if self.rules.role(action["type"]) == "move" else None
        )
