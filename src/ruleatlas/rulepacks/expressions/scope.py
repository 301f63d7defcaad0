"""The names that an expression may use, which depend on where in the pack it stands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from ruleatlas.rulepacks.expressions.shapes import Shape
from ruleatlas.rulepacks.expressions.terms import Term
from ruleatlas.rulepacks.limits import MAX_NODES, exceeded
from ruleatlas.rulepacks.nodes import Node


@dataclass
class Vocabulary:
    """What all of a pack's expressions share."""

    extended: bool
    """True from version 1.1 on."""
    fixed: dict[str, Term] = field(default_factory=dict)
    """Constants, `options` and `player_count`: all that is settled before the game starts."""
    definitions: dict[str, Node] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    unfolding: list[str] = field(default_factory=list)
    slots: Iterator[int] = field(default_factory=count)
    nodes: int = 0
    nesting: int = 0

    @property
    def values_per_step(self) -> int:
        """Version 1.0 cannot make large values, so handling the state's own costs it little."""
        return 1 if self.extended else 8

    def count_nodes(self, nodes: int, path: str) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES:
            raise exceeded(f"the rulepack has more than {MAX_NODES:,} expression nodes", path)


@dataclass(frozen=True)
class Scope:
    vocabulary: Vocabulary
    fields: Mapping[str, Shape] | None = None
    """None before the game starts: in constants, schemas and initial values."""
    params: Mapping[str, Shape] | None = None
    has_actor: bool = False
    state_definitions: dict[str, Term] = field(default_factory=dict)
    """Compiled definitions that read only the state. Every scope over the same fields shares them."""
    action_definitions: dict[str, Term] = field(default_factory=dict)

    def for_action(self, params: Mapping[str, Shape] | None, has_actor: bool) -> "Scope":
        return Scope(self.vocabulary, self.fields, params, has_actor, self.state_definitions)
