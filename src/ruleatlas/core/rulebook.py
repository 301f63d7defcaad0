"""What the library asks of any game, whether it is declared in Python or in a rulepack."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from ruleatlas.core.profiles import Participants
from ruleatlas.core.results import Result
from ruleatlas.core.uris import variant_uri
from ruleatlas.core.values import Json

D = TypeVar("D")


class Offer(NamedTuple):
    """An action in the rules' own terms: its actor, for a move, is a seat."""

    type: str
    params: Json
    actor: int | None = None


class Offers(NamedTuple):
    """What a position accepts. Nothing in it is shared with the rules or the data."""

    actions: list[Offer]
    action_types: list[Json]
    """Empty exactly when `actions` is complete."""
    reason: str = "parameter_domain_not_enumerable"
    """Why `actions` is not complete, if it is not."""


class Game(ABC):
    """One version of one ruleset, before its options and its number of players are chosen."""

    game_id: str
    name: str
    ruleset_id: str
    version: str
    uri: str
    """Without options."""

    @abstractmethod
    def options(self) -> list[Json]:
        """Each option's `key`, `description`, `default` and `schema`, as a fresh copy."""

    @abstractmethod
    def canonical(self, variant: Json) -> Json:
        """A variant with its keys sorted and its defaults dropped, or `UNKNOWN_RULESET`."""

    @abstractmethod
    def participants(self, variant: Json) -> Participants: ...

    @abstractmethod
    def rulebook(self, variant: Json, players: int) -> "Rulebook[Any]":
        """The rules for a canonical variant and an allowed number of players. The registry caches them."""

    @abstractmethod
    def record(self, variant: Json) -> Json:
        """What `get_game` gives, as a fresh copy."""

    @abstractmethod
    def capabilities(self) -> Json: ...

    def cite(self, law: str) -> str:
        return f"{self.ruleset_id}@{self.version}#{law}"


class Rulebook(ABC, Generic[D]):
    """A game's rules for one variant and one number of players. It is immutable, and works in seats."""

    game: Game
    variant: Json
    players: int
    validation_scope: str

    @cached_property
    def uri(self) -> str:
        """The canonical ruleset URI, options included."""
        return variant_uri(self.game.uri, self.variant)

    @cached_property
    def first_stored(self) -> Json:
        """The first data, as a state stores it. Every game shares it, so it is only read."""
        return self.dump(self.initial())

    @abstractmethod
    def initial(self) -> D: ...

    @abstractmethod
    def load(self, stored: Json) -> D:
        """Check a state's `data` and make a private copy of it, or raise `INVALID_STATE`."""

    @abstractmethod
    def dump(self, data: D, /) -> Json:
        """The data as JSON that shares nothing with it."""

    @abstractmethod
    def perform(self, data: D, name: str, params: Json, actor: int | None) -> None:
        """Apply an action in place. After a refusal the data may be half changed, and is thrown away."""

    @abstractmethod
    def offers(self, data: D, actor: int | None) -> Offers:
        """What a position that is not over accepts: from anyone, or as the moves of one seat."""

    @abstractmethod
    def result(self, data: D, /) -> Result | None:
        """None while the game simply goes on."""

    @abstractmethod
    def summary(self, data: D, /) -> Any:
        """The scoreboard: a small dict of public facts."""

    @abstractmethod
    def suggest(self, data: D, rng: Random, actor: int | None, unruly: bool) -> Offer | None:
        """A random action to try, from anyone or as one seat's move; `unruly` admits resigning and the like."""

    @abstractmethod
    def due_chance(self, data: D, rng: Random) -> Offer | None:
        """The chance action that is open, fairly drawn."""

    @abstractmethod
    def manual(self) -> Json:
        """The `rules`, `actions`, `hidden_information`, `data_schema` and `view_schema` of `describe`.

        A parameter's schema may have `secret`, and an action `covert`, `rare` and `anytime`, each true.
        """

    def recheck(self, data: D, /) -> tuple[D, Json]:
        """Check the data after an action: give it afresh, and as a state stores it."""
        stored = self.dump(data)
        return self.load(stored), stored

    def is_over(self, data: D, /) -> bool:
        """Asked before every action: override it where `result` is costly."""
        result = self.result(data)
        return result is not None and result.status == "terminal"

    def to_act(self, data: D, /) -> Sequence[int]:
        """The seats whose turn it is; none while only events or chance can follow."""
        return ()

    def awaited(self, data: D, seat: int | None, /) -> Sequence[int]:
        """Whose turn a seat, or a spectator, may know it to be."""
        return self.to_act(data)

    def view(self, data: D, seat: int | None, /) -> Any:
        """What a seat, or a spectator, may see. A game with secrets builds a separate type from an allow-list."""
        return self.dump(data)

    def has_turns(self) -> bool:
        """Whether any action is a move."""
        return False
