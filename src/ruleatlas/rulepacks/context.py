"""What the parts of a pack that are read first tell the parts that are read later."""

from typing import NamedTuple

from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.schemas import Schema


class Context(NamedTuple):
    setup: Scope
    """For what is computed before the game starts."""
    play: Scope
    """For what reads the whole state."""
    public: Scope
    """For what is said aloud, and so reads a spectator's view."""
    fields: dict[str, Schema]
    hidden: dict[str, str]
    laws: dict[str, str]
    has_turns: bool
    most_players: int

    @property
    def extended(self) -> bool:
        return self.play.vocabulary.extended

    def cited_law(self, node: Node) -> str | None:
        """The law that a node's `rule` names, if it names one."""
        return node.read("rule", lambda rule: rule.one_of("rule", self.laws), None)
