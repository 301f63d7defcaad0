"""Who makes a move."""

from typing import TypeVar

from ruleatlas.core.errors import RuleError, who
from ruleatlas.core.laws import CommonLaw
from ruleatlas.core.rulebook import Rulebook

D = TypeVar("D")


def mover(rules: Rulebook[D], data: D, actor: int | None, anytime: bool = False) -> int:
    """The seat that makes a move: its actor, who may be left out when only one player is to act."""
    to_act = rules.to_act(data)
    if actor is None:
        if len(to_act) == 1:
            return to_act[0]
        if to_act or anytime:
            raise RuleError(
                "MISSING_INFORMATION", "more than one player could move: name the actor", "/actor"
            )
        raise CommonLaw.IN_TURN.broken("it is nobody's turn to move")
    if anytime or actor in to_act:
        return actor

    awaited = " and ".join(map(who, rules.awaited(data, actor)))
    turn = f"it is the turn of {awaited}, not of" if awaited else "it is not the turn of"
    raise CommonLaw.IN_TURN.broken(f"{turn} {who(actor)}")
