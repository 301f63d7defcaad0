"""What the core derives from a method that is marked as an action."""

import inspect
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, get_type_hints

from msgspec import NODEFAULT, defstruct
from msgspec.structs import asdict

from ruleatlas.core.actions import Guard, Marking
from ruleatlas.core.errors import BrokenLaw, RuleError
from ruleatlas.core.schemas import struct_schemas
from ruleatlas.core.seats import NoSuchSeat, seat_check
from ruleatlas.core.values import Json, typed

Field = tuple[str, Any, Any]
COMPANIONS = ("choices", "limits", "values", "sample")


class ActionType:
    """One action of one ruleset class: its handler, its guards, its parameters and its companion methods."""

    def __init__(self, ruleset: type, method: str, marking: Marking) -> None:
        self.role, traits = marking
        self.name = traits.get("name", method)
        self.handler = getattr(ruleset, method)
        self.description = _first_paragraph(inspect.getdoc(self.handler))
        self.guards = _guards(ruleset, traits.get("when", ()))
        self.law = traits.get("law")
        self.anytime = traits.get("anytime", False)
        self.covert = traits.get("covert", False)
        self.rare = traits.get("rare", False)
        self.weight = traits.get("weight", 1.0)
        self.choices, self.limits, self.values, self.sample = (
            getattr(ruleset, f"{method.rstrip('_')}_{companion}", None) for companion in COMPANIONS
        )

        own = _parameters(self.handler)
        self.takes_actor = own.pop("actor", None) is not None
        self.prelude = (
            None if traits.get("bare") or self.role != "event" else getattr(ruleset, "before_event", None)
        )
        shared = _parameters(self.prelude) if self.prelude else {}
        self.prelude_names = tuple(shared)
        self.only_in_prelude = tuple(name for name in shared if name not in own)

        fields = [*own.values(), *(shared[name] for name in self.only_in_prelude)]
        self.params = defstruct(
            self.name, fields, kw_only=True, forbid_unknown_fields=True, rename=_unescaped
        )
        self.takes_params = bool(fields)
        self.check_seats = seat_check(self.params)

    @cached_property
    def schemas(self) -> dict[str, Json]:
        return struct_schemas(self.params)

    @cached_property
    def preconditions(self) -> tuple[str, ...]:
        return tuple(
            _first_paragraph(inspect.getdoc(guard)) for guard in self.guards if inspect.getdoc(guard)
        )

    def read(self, params: object, players: int) -> dict[str, Any]:
        """Check a caller's parameters, and copy them into the handler's keyword arguments."""
        try:
            arguments: Any = typed(params, self.params, "ILLEGAL_ACTION", "/params")
            if self.check_seats:
                self.check_seats(arguments, players)
        except NoSuchSeat as fault:
            raise self.refusal(f"params{fault.path}: {fault.message}", f"/params{fault.path}") from None
        except RuleError as error:
            if error.code == "RESOURCE_LIMIT":
                raise
            raise self.refusal(error.message, error.path) from None
        return asdict(arguments)

    def refusal(self, message: str, path: str | None) -> RuleError:
        if self.law is None:
            return RuleError("ILLEGAL_ACTION", f"{self.name}: {message}", path)
        return BrokenLaw(self.law.id, f"{self.name}: {message}", path=path)


@cache
def action_types(ruleset: type) -> dict[str, ActionType]:
    """A class's actions by name, its own first. A method that overrides an action without a decorator stays one."""
    markings: dict[str, Marking] = {}
    for ancestor in ruleset.__mro__:
        for method, member in vars(ancestor).items():
            if isinstance(marking := getattr(member, "marking", None), Marking):
                markings.setdefault(method, marking)
    actions = (ActionType(ruleset, method, marking) for method, marking in markings.items())
    omitted = getattr(ruleset, "omits", ())
    return {action.name: action for action in actions if action.name not in omitted}


def _guards(ruleset: type, when: Guard | tuple[Guard, ...]) -> tuple[Guard, ...]:
    """Look guards up by name, so that a subclass may override one."""
    guards = when if isinstance(when, tuple) else (when,)
    return tuple(getattr(ruleset, guard.__name__, guard) for guard in guards)


def _parameters(method: Callable[..., None]) -> dict[str, Field]:
    """A method's parameters after `self` and the data, as fields of a struct."""
    hints = get_type_hints(method, include_extras=True)
    _, _, *parameters = inspect.signature(method).parameters.values()
    return {
        each.name: (each.name, hints[each.name], NODEFAULT if each.default is each.empty else each.default)
        for each in parameters
    }


def _unescaped(name: str) -> str:
    return name.rstrip("_")


def _first_paragraph(docstring: str | None) -> str:
    return " ".join((docstring or "").partition("\n\n")[0].split())
