"""The one table of methods that every transport calls, and the checks that come before any of them.

A method is a function of a `Turn` and the caller. The rest of its signature is its parameters, and its
docstring is its description.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ruleatlas.network.people import Person
from ruleatlas.network.referee.table import OPEN, SEATING, State, Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import Fault, Refusal

Params = dict[str, Any] | list[Any]
"""By name, or in the declared order."""

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    handler: Callable[..., Any]
    params: type[msgspec.Struct]
    states: frozenset[State]
    seated: bool
    official: bool

    @property
    def description(self) -> str:
        return inspect.getdoc(self.handler) or ""

    def __call__(self, turn: Turn, caller: Person, params: Params) -> Any:
        require_state(turn.table, self.states)
        if self.seated:
            require_seat(turn.table, caller)
        if self.official:
            require_official(turn.table, caller)
        return self.handler(turn, caller, **self._arguments(params))

    def _arguments(self, params: Params) -> dict[str, Any]:
        given = by_name(self.name, params, self.params.__struct_fields__)
        try:
            parsed = msgspec.convert({name: _whole(value) for name, value in given.items()}, self.params)
        except msgspec.ValidationError as error:
            raise Refusal(
                "network.bad_params", f"{self.name}: {error}.", fault=self._fault(given, error)
            ) from error
        return msgspec.structs.asdict(parsed)

    def _fault(self, given: dict[str, Any], error: msgspec.ValidationError) -> Fault:
        fields = msgspec.structs.fields(self.params)
        required = {field.name for field in fields if field.required}
        if not required <= set(given) <= {field.name for field in fields}:
            return Fault.ARGUMENT_COUNT
        return Fault.ARGUMENT_TYPE if ", got " in str(error) else Fault.ARGUMENT_VALUE


METHODS: dict[str, Method] = {}


def method(
    name: str, states: frozenset[State] = OPEN, *, seated: bool = False, official: bool = False
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _turn, _caller, *parameters = inspect.signature(handler).parameters.values()
        fields = [
            (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default)
            for p in parameters
        ]
        params = msgspec.defstruct(name, fields, forbid_unknown_fields=True)
        METHODS[name] = Method(name, handler, params, states, seated, official)
        return handler

    return register


def by_name(name: str, params: Params, declared: tuple[str, ...]) -> dict[str, Any]:
    if isinstance(params, dict):
        return params
    if len(params) > len(declared):
        message = f"{name} takes at most {len(declared)} parameters, not {len(params)}."
        raise Refusal("network.bad_params", message, fault=Fault.ARGUMENT_COUNT)
    return dict(zip(declared, params, strict=False))


def require_state(table: Table, states: frozenset[State]) -> None:
    if table.state in states:
        return
    if table.state == "closed":
        raise Refusal("table.closed", "This table has closed.")
    if table.state in SEATING:
        doing = "suspended" if table.state == "suspended" else "being set up"
        raise Refusal("volity.game_not_in_progress", f"That cannot be done while the game is {doing}.")
    raise Refusal("volity.game_in_progress", "That cannot be done while the game is being played.")


def require_seat(table: Table, caller: Person) -> int:
    seat = table.seat_of(caller.name)
    if seat is None:
        raise Refusal("volity.not_seated", "You have no seat at this table.")
    return seat


def require_official(table: Table, caller: Person) -> None:
    if caller.account != table.official:
        raise Refusal("table.not_official", f"Only the table's official, {table.official}, may do that.")


def _whole(value: Any) -> Any:
    """Some clients send every number as a double."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
