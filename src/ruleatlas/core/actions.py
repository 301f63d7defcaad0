"""Declaring actions: a method's signature is the schema, its docstring the description, its decorator the role."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack, overload

from ruleatlas.core.laws import Laws

Role = Literal["move", "event", "chance"]
Guard = Callable[[Any, Any], None]
Handler = TypeVar("Handler", bound=Callable[..., None])


class Traits(TypedDict, total=False):
    name: str
    """The action's type, where that is a Python keyword or otherwise not the method's name."""
    when: Guard | tuple[Guard, ...]
    """Methods that raise a broken law unless the phase allows the action. They also decide what is offered."""
    law: Laws
    """Cited when a parameter is outside its type or its `_values`."""
    anytime: bool
    """A move that needs no turn."""
    covert: bool
    """A move of which the others must not even hear."""
    rare: bool
    """Ends or upsets a game out of the ordinary: bots never pick it, and playouts seldom."""
    weight: float
    """How often a playout picks it, beside the other open actions; 1 by default, 0 for never."""
    bare: bool
    """An event that goes without `before_event` and its parameters."""


class Marking(NamedTuple):
    role: Role
    traits: Traits


class RoleDecorator:
    """`@move`, `@event` or `@chance`, with or without traits."""

    def __init__(self, role: Role) -> None:
        self.role = role

    @overload
    def __call__(self, handler: Handler, /) -> Handler: ...

    @overload
    def __call__(self, /, **traits: Unpack[Traits]) -> Callable[[Handler], Handler]: ...

    def __call__(self, handler: Any = None, /, **traits: Unpack[Traits]) -> Any:
        if unknown := traits.keys() - Traits.__annotations__:
            raise TypeError(f"unknown traits of an action: {unknown}")

        def mark(method: Any) -> Any:
            method.marking = Marking(self.role, traits)
            return method

        return mark(handler) if handler else mark


move = RoleDecorator("move")
event = RoleDecorator("event")
chance = RoleDecorator("chance")
