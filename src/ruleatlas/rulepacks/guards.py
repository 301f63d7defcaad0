"""Guards: the conditions of an action, each with the law that it upholds and the words of its refusal."""

from typing import NamedTuple

from ruleatlas.core.errors import RuleError
from ruleatlas.rulepacks.context import Context
from ruleatlas.rulepacks.expressions.frame import Fault, Frame
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.syntax import Source, split_embedded
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term
from ruleatlas.rulepacks.expressions.trees import compile_source, compile_typed
from ruleatlas.rulepacks.limits import MAX_GUARDS
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.values import BOOLEAN, compact

MAX_QUOTED = 200


class Guard(NamedTuple):
    condition: Term
    text: str
    """The law's prose or, for a bare `when`, its compact JSON."""
    law: str | None = None
    message: tuple[str | Term, ...] = ()

    def explain(self, public: Frame) -> str | None:
        """The pack's own words for a refusal, if it has some and they can be computed."""
        try:
            words = [part if isinstance(part, str) else _spoken(part, public) for part in self.message]
        except (Fault, RuleError):
            return None
        return "".join(words) or None


class Refused(Exception):
    """A guard does not hold. Listing meets many of these, so the message is left until it is wanted."""

    def __init__(self, guard: Guard) -> None:
        self.guard = guard


def _spoken(term: Term, frame: Frame) -> str:
    value = term.evaluate(frame)
    frame.spend_on(value)
    return (value if isinstance(value, str) else compact(value))[:MAX_QUOTED]


def read_guards(action: Node, context: Context, scope: Scope) -> list[Guard]:
    """An action's `when`, then its `guards`, in the order in which they are tried."""
    public = context.public.for_action(scope.params, scope.has_actor)

    def read_condition(node: Node) -> Term:
        return node.read("when", lambda when: compile_typed(when, scope, BOOLEAN), FLAWED)

    def read_guard(node: Node) -> Guard:
        node.expect_keys(["when", "rule"], ["message"])
        condition, law = read_condition(node), context.cited_law(node)
        message = node.read("message", lambda text: _read_message(text, public), ())
        return Guard(condition, context.laws.get(law or "", ""), law, message)

    guards = [Guard(read_condition(action), compact(action.value["when"]))] if action.has("when") else []
    return guards + action.read("guards", lambda node: node.each(read_guard, most=MAX_GUARDS), [])


def _read_message(node: Node, scope: Scope) -> tuple[str | Term, ...]:
    return tuple(
        compile_source(part, scope, node.problems) if isinstance(part, Source) else part
        for part in split_embedded(node)
    )
