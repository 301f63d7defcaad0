"""From a method's name to its handler: the network's own methods, then the ruleset's actions and options."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ruleatlas.core.errors import quoted, suggestion
from ruleatlas.network.people import Person
from ruleatlas.network.referee import officiating, play, seating
from ruleatlas.network.referee.methods import METHODS, Method, Params, by_name, require_state
from ruleatlas.network.referee.table import IN_PLAY, SETUP, Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import Fault, OverLimit, Refusal

__all__ = [
    "METHODS",
    "Method",
    "Reply",
    "Request",
    "dispatch",
    "officiating",
]  # importing a module registers its methods

OK = "volity.ok"
OPEN_TO_OUTSIDERS = ("table.join", "volity.get_info")


class Request(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[str, Meta(max_length=200)]
    params: Params | None = None
    request_id: Annotated[str, Meta(min_length=1, max_length=128)] | int | None = None
    """Repeat a request under the same ID to get its first reply again."""
    seq: int | None = None
    """If given, the call is refused unless the table is still at this entry."""


class Reply(msgspec.Struct, frozen=True, omit_defaults=True):
    token: str
    value: Any = msgspec.UNSET
    message: str | None = None
    subject: str | None = None
    """The token's argument, for those of Volity's that take one."""
    fault: int | None = None
    """Volity's fault code, if the call was wrong in itself."""

    @classmethod
    def accepting(cls, value: Any) -> "Reply":
        return cls(OK, value)

    @classmethod
    def refusing(cls, refusal: Refusal) -> "Reply":
        fault = int(refusal.fault) if refusal.fault else None
        return cls(refusal.token, message=refusal.message, subject=refusal.subject, fault=fault)

    @property
    def ok(self) -> bool:
        return self.token == OK


def dispatch(turn: Turn, caller: Person, request: Request, *, walk_in: bool) -> Any:
    """Run one call. With `walk_in`, a caller from outside the room comes in instead of being refused."""
    table, name = turn.table, request.method
    if not table.is_present(caller.name):
        if not (walk_in or name in OPEN_TO_OUTSIDERS or table.state == "closed"):
            raise Refusal(
                "volity.jid_not_present", f"{caller.name} is not at this table.", subject=caller.name
            )
        turn.arriving = caller
    if request.seq is not None and request.seq != table.seq:
        raise Refusal("table.stale", f"The table has moved on to entry {table.seq}.")

    params = {} if request.params is None else request.params
    namespace, _, word = name.partition(".")
    if namespace == "game" and _is_action(table, word):
        declared = tuple(table.rules.actions[word]["params_schema"])
        return play.act(turn, caller, word, by_name(name, params, declared))

    if table.seq >= turn.limits.entries_per_table and name not in ("table.close", "game.get_state"):
        raise OverLimit(
            "entries_per_table", "This table's log is full. Finish the game and open another table."
        )
    if name in METHODS:
        return METHODS[name](turn, caller, params)
    if namespace == "game" and word in table.rules.settings:
        return _set_option(turn, caller, word, by_name(name, params, ("value",)))

    known = [*METHODS, *(f"game.{each}" for each in (*table.rules.actions, *table.rules.settings))]
    message = f"There is no method {quoted(name)}{suggestion(name, known)}"
    raise Refusal("network.unknown_method", message, fault=Fault.UNKNOWN_METHOD)


def _is_action(table: Table, word: str) -> bool:
    """An option may share an action's name: it is the option until play starts."""
    rules = table.rules
    return word in rules.actions and (table.state in IN_PLAY or word not in rules.settings)


def _set_option(turn: Turn, caller: Person, option: str, params: dict[str, Any]) -> None:
    require_state(turn.table, SETUP)
    if set(params) != {"value"}:
        raise Refusal(
            "network.bad_params", f"game.{option} takes one parameter, value.", fault=Fault.ARGUMENT_COUNT
        )
    seating.set_option(turn, caller, option, params["value"])
