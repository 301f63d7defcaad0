"""Deriving a declared ruleset's legal actions from its guards, its companions and its parameter types."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import convert, to_builtins

from ruleatlas.core.action_types import ActionType
from ruleatlas.core.errors import BrokenLaw, RuleError
from ruleatlas.core.rulebook import Offer, Offers
from ruleatlas.core.schemas import combinations, narrowed
from ruleatlas.core.values import Json, detached

if TYPE_CHECKING:
    from ruleatlas.core.ruleset import Ruleset

MOST_TRIALS = 32
"""An action with no `_choices` and at most this many sets of parameters is listed by trying each."""


class Opening(NamedTuple):
    """An action that the phase allows, for one seat if it is a move."""

    rules: "Ruleset[Any]"
    data: Any
    action: ActionType
    actor: int | None

    def ask(self, companion: Any, *more: Any) -> Any:
        """Call a companion method, which takes the actor if the action's handler does."""
        actor = (self.actor,) if self.action.takes_actor else ()
        return companion(self.rules, self.data, *actor, *more)

    def offer(self, params: Json) -> Offer:
        return Offer(self.action.name, params, self.actor)

    def schemas(self) -> dict[str, Json] | None:
        """The parameters, narrowed to what is possible now; None if nothing is."""
        schemas = self.rules.params_schema(self.action, self.rules.players)
        if schemas is None or not self.action.limits:
            return schemas
        return narrowed(schemas, self.ask(self.action.limits))

    def accepts(self, params: Json) -> bool:
        trial = convert(to_builtins(self.data), type(self.data))
        try:
            self.rules.perform(trial, self.action.name, copy(params), self.actor)
        except RuleError:
            return False
        return True


def openings(rules: "Ruleset[Any]", data: Any, actor: int | None) -> Iterator[Opening]:
    """Every action whose guards pass; with an actor, only that seat's moves."""
    to_act = rules.to_act(data)
    for action in rules.actions.values():
        if action.role == "move":
            movers = rules.seats if action.anytime else to_act
            seats: list[int | None] = [seat for seat in movers if actor in (None, seat)]
        else:
            seats = [None] if actor is None else []
        if seats and _guards_pass(rules, data, action):
            yield from (Opening(rules, data, action, seat) for seat in seats)


def _guards_pass(rules: "Ruleset[Any]", data: Any, action: ActionType) -> bool:
    try:
        for guard in action.guards:
            guard(rules, data)
    except BrokenLaw:
        return False
    return True


class _Entry:
    """What is known so far of one opening: its schemas, and its accepted parameters once they are listed."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.listed: list[Json] | None = None
        self.candidates: list[Json] | None = None
        if opening.action.choices:
            self.listed = [detached(params) for params in opening.ask(opening.action.choices)]
        elif (schemas := opening.schemas()) is None:
            self.listed = []
        else:
            self.schemas = schemas
            self.candidates = combinations(schemas, MOST_TRIALS)

    @property
    def endless(self) -> bool:
        return self.listed is None and self.candidates is None

    def try_candidates(self, everything: bool) -> None:
        """Trials copy the data, so an event's are spared unless they would complete the list."""
        if self.candidates is None:
            return
        if everything or len(self.candidates) == 1 or self.opening.action.role == "move":
            self.listed = list(filter(self.opening.accepts, self.candidates))


def offers(rules: "Ruleset[Any]", data: Any, actor: int | None) -> Offers:
    entries = [_Entry(opening) for opening in openings(rules, data, actor)]
    complete = not any(entry.endless for entry in entries)
    for entry in entries:
        entry.try_candidates(everything=complete)
    actions = [entry.opening.offer(params) for entry in entries for params in entry.listed or ()]
    if complete:
        return Offers(actions, [])

    by_name: dict[str, list[Opening]] = {}
    for entry in entries:
        if entry.listed != []:
            by_name.setdefault(entry.opening.action.name, []).append(entry.opening)
    return Offers(actions, [_action_type(rules, alike) for alike in by_name.values()])


def _action_type(rules: "Ruleset[Any]", alike: list[Opening]) -> Json:
    """A move that several seats may make is described as it is for all of them, without narrowing."""
    action = alike[0].action
    schemas = alike[0].schemas() if len(alike) == 1 else rules.params_schema(action, rules.players)
    return {"type": action.name, "params_schema": schemas or {}, "preconditions": list(action.preconditions)}
