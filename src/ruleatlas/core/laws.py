"""Laws: a ruleset's rules in prose, which refusals and results cite."""

from enum import Enum

from ruleatlas.core.errors import BrokenLaw


class Laws(Enum):
    """A group of laws. A member's name, in lower case, is the law's permanent ID; its value is the prose.

    The prose may quote the ruleset that states it: `{options.target}`, `{rules.periods}`.
    """

    _value_: str

    @property
    def id(self) -> str:
        return self._name_.lower()

    def broken(self, facts: str) -> BrokenLaw:
        """The refusal of an action that breaks this law."""
        return BrokenLaw(self.id, facts)

    def needs(self, fact: str) -> BrokenLaw:
        """The refusal of an action that this law cannot judge until a fact is supplied."""
        return BrokenLaw(self.id, fact, "MISSING_INFORMATION")


class CommonLaw(Laws):
    IN_TURN = "A player moves only when it is their turn."
    GAME_OVER = "Once the result is final, nothing more is played or recorded."
