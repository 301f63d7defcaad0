"""The base of every built-in ruleset. A subclass declares a game; the rest is derived from it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, get_type_hints

from msgspec import json, to_builtins

from ruleatlas.core import offers, sampling
from ruleatlas.core.action_types import ActionType, action_types
from ruleatlas.core.errors import BrokenLaw, Impossible, RuleError, quoted, suggestion
from ruleatlas.core.fields import Data, Variant
from ruleatlas.core.laws import CommonLaw, Laws
from ruleatlas.core.profiles import About, Participants
from ruleatlas.core.rulebook import Game, Offer, Offers, Rulebook
from ruleatlas.core.schemas import Limits, narrowed, seated
from ruleatlas.core.seats import NoSuchSeat, seat_check
from ruleatlas.core.turns import mover
from ruleatlas.core.values import Json, detached, typed

D = TypeVar("D", bound=Data)


class Ruleset(Rulebook[D], Generic[D]):
    """A game declared in Python; docs/contributing.md shows how.

    The return type of `initial` is the type of the data, that of `view` the type of a view, and the
    annotation of `options` the type of the options.
    """

    about: ClassVar[About]
    laws: ClassVar[Sequence[type[Laws] | Laws]]
    """Whole groups or single laws, in reading order. A later law restates an earlier one of the same name."""
    participants: ClassVar[Participants] = Participants(2)
    omits: ClassVar[Collection[str]] = ()
    """Inherited actions that this game does not have."""
    lists_moves: ClassVar[bool] = True
    """Whether the moves of a player whose turn it is can always be listed in full."""
    validation_scope = "local_rule_consistency"
    options: Variant

    def __init__(self, game: Game, variant: Json, players: int) -> None:
        self.game = game
        self.variant = variant
        self.players = players
        self.seats = range(players)
        self.options = typed(variant, options_type(type(self)), "UNKNOWN_RULESET")
        self.actions = action_types(type(self))
        self._data_type: type[D] = get_type_hints(self.initial)["return"]
        self._check_seats = seat_check(self._data_type)
        self._values: dict[str, Limits] = {}
        self.configure()

    def configure(self) -> None:
        """Set the attributes that depend on the options."""

    @classmethod
    def participants_for(cls, options: Any, /) -> Participants:
        """Override where the options decide how many may play."""
        return cls.participants

    def verify(self, data: D, /) -> None:
        """Raise `Impossible` for what the types allow and the game does not."""

    def after_action(self, data: D, /) -> None:
        """Let the consequences follow that any action may have."""

    def load(self, stored: Json) -> D:
        data = typed(stored, self._data_type, "INVALID_STATE", "/data")
        try:
            if self._check_seats:
                self._check_seats(data, self.players)
            self.verify(data)
        except NoSuchSeat as fault:
            raise Impossible(f"data{fault.path}: {fault.message}", fault.path) from None
        except BrokenLaw as broken:
            raise Impossible(broken.message) from None
        return data

    def dump(self, data: D, /) -> Json:
        stored: Json = to_builtins(data)
        return stored

    def perform(self, data: D, name: str, params: Json, actor: int | None) -> None:
        if self.is_over(data):
            raise CommonLaw.GAME_OVER.broken("the game is over")
        action = self.actions.get(name)
        if action is None:
            message = f"{self.game.name} has no action {quoted(name)}{suggestion(name, self.actions)}"
            raise RuleError("ILLEGAL_ACTION", message, "/type")
        if action.role == "move":
            actor = mover(self, data, actor, action.anytime)

        arguments = action.read(params, self.players) if params or action.takes_params else {}
        if action.prelude:
            self._run_prelude(data, action, arguments)
        for guard in action.guards:
            guard(self, data)
        if action.values:
            self._check_values(action, arguments)
        if action.takes_actor:
            arguments["actor"] = actor
        action.handler(self, data, **arguments)
        self.after_action(data)

    def _run_prelude(self, data: D, action: ActionType, arguments: Json) -> None:
        assert action.prelude
        action.prelude(self, data, **{name: arguments[name] for name in action.prelude_names})
        for name in action.only_in_prelude:
            del arguments[name]
        if self.is_over(data):
            raise CommonLaw.GAME_OVER.broken("the game was over by then")

    def _check_values(self, action: ActionType, arguments: Json) -> None:
        for name, allowed in self._values_of(action).items():
            if (given := arguments[name]) is None:
                continue
            for value in given if isinstance(given, list) else (given,):
                if value is not None and value not in allowed:
                    message = f"{name} {_one_of(allowed)}, not {quoted(value)}"
                    raise action.refusal(message, f"/params/{name}")

    def _values_of(self, action: ActionType) -> Limits:
        if action.name not in self._values:
            self._values[action.name] = action.values(self) if action.values else {}
        return self._values[action.name]

    def params_schema(self, action: ActionType, players: int) -> dict[str, Json] | None:
        """An action's parameters under these options, in any phase; None if the options rule it out."""
        schemas = {name: seated(schema, players) for name, schema in action.schemas.items()}
        return narrowed(schemas, self._values_of(action))

    def offers(self, data: D, actor: int | None) -> Offers:
        return offers.offers(self, data, actor)

    def suggest(self, data: D, rng: Random, actor: int | None, unruly: bool) -> Offer | None:
        return sampling.suggest(self, data, rng, actor, unruly)

    def due_chance(self, data: D, rng: Random) -> Offer | None:
        return sampling.due_chance(self, data, rng)

    def has_turns(self) -> bool:
        return any(action.role == "move" for action in self.actions.values())

    def manual(self) -> Json:
        hidden = type(self).view is not Rulebook.view
        view_type = get_type_hints(self.view)["return"] if hidden else self._data_type
        return {
            "rules": [{"id": law.id, "text": self._prose(law)} for law in self._stated_laws()],
            "actions": [self._action_entry(action) for action in self.actions.values()],
            "hidden_information": hidden,
            "data_schema": detached(json.schema(self._data_type)),
            "view_schema": detached(json.schema(view_type)),
        }

    def _stated_laws(self) -> list[Laws]:
        stated: dict[str, Laws] = {}
        for group in self.laws:
            stated |= {law.id: law for law in ([group] if isinstance(group, Laws) else group)}
        for law in CommonLaw if self.has_turns() else [CommonLaw.GAME_OVER]:
            stated.setdefault(law.id, law)
        return list(stated.values())

    def _prose(self, law: Laws) -> str:
        return law.value.format(rules=self, options=self.options)

    def _action_entry(self, action: ActionType) -> Json:
        largest = self.participants_for(self.options).largest
        schemas = self.params_schema(action, largest)
        if schemas is None:
            schemas = {name: seated(schema, largest) for name, schema in action.schemas.items()}
        for schema in schemas.values():
            if schema.get("format") == "per_seat":
                schema["minItems"] = self.players
        entry = {"type": action.name, "role": action.role, "description": action.description}
        traits = {trait: True for trait in ("anytime", "covert", "rare") if getattr(action, trait)}
        return entry | {"params_schema": schemas} | traits


@cache
def options_type(ruleset: type) -> type[Variant]:
    hint: type[Variant] = get_type_hints(ruleset)["options"]
    return hint


def allowed(check: Callable[..., object], *arguments: Any) -> bool:
    """Whether a check passes. Listing what it allows keeps the offers and the refusals from disagreeing."""
    try:
        check(*arguments)
    except BrokenLaw:
        return False
    return True


def _one_of(values: Collection[Any]) -> str:
    if not values:
        return "must be left out"
    if isinstance(values, range):
        steps = f" in steps of {values.step}" if values.step > 1 else ""
        return f"runs from {values[0]} to {values[-1]}{steps}"
    return f"is one of {', '.join(sorted(map(str, values)))}"
