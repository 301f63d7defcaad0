"""Legal actions: each candidate is tried, so the list and the refusals cannot disagree."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from ruleatlas.core.rulebook import Offer, Offers
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.actions import Action
from ruleatlas.rulepacks.expressions.frame import Fault, Frame
from ruleatlas.rulepacks.limits import MAX_LISTED, MAX_LISTING_STEPS, MAX_STEPS, exceeded
from ruleatlas.rulepacks.machine import ILLEGAL, Machine, Situation
from ruleatlas.rulepacks.sampling import random_value
from ruleatlas.rulepacks.values import compact, copied

GUESSES = 50
STEPS_PER_ATTEMPT = 20
RARE_WEIGHT = 0.05


class Opening(NamedTuple):
    """An action that may be possible now, for one seat if it is a move."""

    action: Action
    actor: int | None

    def offer(self, params: Json) -> Offer:
        return Offer(self.action.type, params, self.actor)


class Survey:
    """One look at what a situation allows, on one budget."""

    def __init__(self, machine: Machine, situation: Situation) -> None:
        self.machine = machine
        self.situation = situation
        self.budget = MAX_LISTING_STEPS if machine.pack.extended else MAX_STEPS
        self.steps = self.budget
        self.attempts = 0

    def _frame(self, actor: int | None) -> Frame:
        frame = self.machine.frame(self.situation.data)
        frame.actor = actor
        return frame

    def _pay(self, frame: Frame, overhead: int = 0) -> None:
        self.steps -= MAX_STEPS - frame.steps + overhead
        if self.steps < 0:
            raise exceeded(f"finding the legal actions needs more than {self.budget:,} evaluation steps")

    def possibilities(self, actor: int | None = None) -> Iterator[Opening]:
        """Every action, whatever its guards: from anyone, or as the moves of one seat."""
        for action in self.machine.pack.actions:
            yield from (Opening(action, seat) for seat in self._actors(action, actor))

    def openings(self, actor: int | None = None) -> list[Opening]:
        return list(filter(self.is_open, self.possibilities(actor)))

    def _actors(self, action: Action, actor: int | None) -> list[int | None]:
        if action.role != "move":
            return [None] if actor is None else []
        movers = range(self.machine.players) if action.anytime else self.situation.to_act
        return [seat for seat in movers if actor in (None, seat)]

    def is_open(self, opening: Opening) -> bool:
        """Version 1.1 leaves out an action that no parameters could make legal. Version 1.0 does not."""
        if not self.machine.pack.extended:
            return True

        frame = self._frame(opening.actor)
        is_open = self.machine.is_open(opening.action, frame)
        self._pay(frame, overhead=10 + len(opening.action.guards))
        return is_open

    def count(self, opening: Opening) -> float:
        """How many sets of parameters an action has."""
        domains = [field.domain for field in self.machine.params[opening.action.type].properties.values()]
        if None in domains:
            return math.inf
        return math.prod(min(len(domain or ()), MAX_LISTED + 1) for domain in domains)

    def is_listable(self, openings: list[Opening]) -> bool:
        total = 0.0
        for opening in openings:
            total += min(self.count(opening), MAX_LISTED + 1)
            if total > MAX_LISTED:
                return False
        return True

    def candidates(self, opening: Opening) -> Iterator[Json]:
        """Every set of parameters, for an action that has few enough."""
        fields = self.machine.params[opening.action.type].properties
        if self.count(opening):
            for values in product(*(field.domain or () for field in fields.values())):
                yield dict(zip(fields, values, strict=True))

    def guess(self, opening: Opening, rng: Random) -> Json:
        """Parameters drawn as a chance action declares, or else at random from their schemas."""
        frame = self._frame(None)
        try:
            if opening.action.role == "chance":
                return {draw.param: draw.make(frame, rng) for draw in opening.action.draws}
            params: Json = random_value(self.machine.params[opening.action.type], rng, frame)
            return params
        finally:
            self._pay(frame)

    def attempt(self, opening: Opening, params: Json) -> Situation:
        """What an action leads to, or one of the exceptions in `ILLEGAL`."""
        frame = self._frame(opening.actor)
        self.attempts += 1
        try:
            frame.spend_on(params, values_per_step=8)
            return self.machine.step(opening.action, params, frame)
        finally:
            self._pay(frame)

    def accepts(self, opening: Opening, params: Json) -> bool:
        try:
            self.attempt(opening, params)
        except ILLEGAL:
            return False
        return True

    def offers(self, actor: int | None) -> Offers:
        openings = self.openings(actor)
        if not self.is_listable(openings):
            actions = {opening.action.type: opening.action for opening in openings}
            return Offers([], [self._action_type(action) for action in actions.values()])

        legal = [
            opening.offer(copied(params))
            for opening in openings
            for params in self.candidates(opening)
            if self.accepts(opening, params)
        ]
        return Offers(sorted(legal, key=_listing_order), [])

    def tries(self, opening: Opening, rng: Random) -> Iterator[Json]:
        """Parameters worth trying, in random order: all of them if they are few, or else some guesses."""
        if opening.action.role != "chance" and self.count(opening) <= MAX_LISTED:
            candidates = list(self.candidates(opening))
            rng.shuffle(candidates)
            return iter(candidates)
        return (self.guess(opening, rng) for _ in range(GUESSES))

    def pick(self, openings: Iterable[Opening], rng: Random) -> Offer | None:
        """A random legal action, if one is found. Chance goes first, and a rare action mostly last."""
        if self.situation.steps_in_vain > MAX_LISTING_STEPS:
            return None

        for opening in sorted(filter(self.is_open, openings), key=lambda each: _precedence(each.action, rng)):
            with suppress(Fault):
                for params in self.tries(opening, rng):
                    if self.accepts(opening, params):
                        return opening.offer(copied(params))

        # A playout asks again and again when it gets nothing, so the failures share one budget.
        self.situation.steps_in_vain += self.budget - self.steps + self.attempts * STEPS_PER_ATTEMPT
        return None

    def _action_type(self, action: Action) -> Json:
        return {
            "type": action.type,
            "params_schema": copied(self.machine.params[action.type].schema["properties"]),
            "preconditions": list(dict.fromkeys(guard.text for guard in action.guards)),
        }


def _precedence(action: Action, rng: Random) -> float:
    """Chance actions tie, and so keep the order in which they are declared."""
    if action.role == "chance":
        return -1
    return rng.expovariate(RARE_WEIGHT if action.rare else 1)


def _listing_order(offer: Offer) -> tuple[int, str]:
    return -1 if offer.actor is None else offer.actor, compact({"type": offer.type, "params": offer.params})
