"""A compiled pack behind the interface that every game has."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ruleatlas.core.errors import BrokenLaw, RuleError
from ruleatlas.core.laws import CommonLaw
from ruleatlas.core.profiles import Participants
from ruleatlas.core.results import Result
from ruleatlas.core.rulebook import Game, Offer, Offers, Rulebook
from ruleatlas.core.turns import mover
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.actions import Action
from ruleatlas.rulepacks.chance import Unfair
from ruleatlas.rulepacks.expressions.frame import Fault, Frame
from ruleatlas.rulepacks.fields import Mismatch
from ruleatlas.rulepacks.guards import Guard, Refused
from ruleatlas.rulepacks.limits import MAX_LISTED
from ruleatlas.rulepacks.listing import Opening, Survey
from ruleatlas.rulepacks.machine import Machine, Situation
from ruleatlas.rulepacks.manual import manual
from ruleatlas.rulepacks.nodes import unknown
from ruleatlas.rulepacks.outcomes import Contradiction
from ruleatlas.rulepacks.pack import Pack
from ruleatlas.rulepacks.secrecy import seen_by
from ruleatlas.rulepacks.values import copied, count_values


class PackGame(Game):
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.game_id, self.ruleset_id, self.version, self.name, self.uri, _ = pack.header

    def options(self) -> list[Json]:
        return [
            {
                "key": key,
                "description": each.description,
                "default": each.default,
                "schema": copied(each.field.schema),
            }
            for key, each in self.pack.settings.options.items()
        ]

    def canonical(self, variant: Json) -> Json:
        return self.pack.settings.canonical(variant)

    def participants(self, variant: Json) -> Participants:
        return self.pack.header.participants

    def rulebook(self, variant: Json, players: int) -> "PackRulebook":
        try:
            return PackRulebook(self, variant, Machine(self.pack, variant, players))
        except Fault as fault:
            message = f"{self.name} cannot be set up for {players} players with these options: {fault}"
            raise RuleError("INVALID_RULEPACK", message) from None

    def record(self, variant: Json) -> Json:
        document: Json = copied(self.pack.document)
        return document

    def capabilities(self) -> Json:
        return {
            "new_state": True,
            "validate_state": True,
            "legal_actions": "bounded_enumeration_or_event_types",
            "apply_action": True,
            "outcome": True,
            "validation_scope": PackRulebook.validation_scope,
            "max_enumeration": MAX_LISTED,
        }


class PackRulebook(Rulebook[Situation]):
    validation_scope = "structural"

    def __init__(self, game: PackGame, variant: Json, machine: Machine) -> None:
        self.game = game
        self.variant = variant
        self.players = machine.players
        self.machine = machine
        self.pack = game.pack

    def initial(self) -> Situation:
        return self.load(self.machine.initial)

    def load(self, stored: Json) -> Situation:
        machine = self.machine
        try:
            return machine.assess(Frame(machine.fixed, machine.checked(stored)))
        except Mismatch as mismatch:
            count_values(stored, "the state", "/data")
            path = f"/data{mismatch.path}"
            raise RuleError("INVALID_STATE", f"{path[1:]} {mismatch.message}", path) from None
        except Contradiction as fault:
            raise RuleError("INVALID_STATE", str(fault)) from None
        except Fault as fault:
            raise RuleError("INVALID_RULEPACK", str(fault)) from None

    def dump(self, situation: Situation, /) -> Json:
        stored: Json = copied(situation.data)
        return stored

    def recheck(self, situation: Situation, /) -> tuple[Situation, Json]:
        """`perform` has checked all that it wrote, and it never changes data in place."""
        return situation, situation.data

    def perform(self, situation: Situation, name: str, params: Json, actor: int | None) -> None:
        machine = self.machine
        if situation.result:
            raise CommonLaw.GAME_OVER.broken("the game is over")
        action = machine.actions.get(name)
        if action is None:
            raise RuleError("ILLEGAL_ACTION", unknown("action", name, machine.actions), "/type")

        frame = Frame(machine.fixed, situation.data)
        if action.role == "move":
            frame.actor = mover(self, situation, actor, action.anytime)
        try:
            after = machine.step(action, params, frame)
        except Mismatch as mismatch:
            count_values(params, "the action", "/params")
            path = f"/params{mismatch.path}"
            raise RuleError("ILLEGAL_ACTION", f"{name}: {path[1:]} {mismatch.message}", path) from None
        except Refused as refused:
            raise self._guard_refusal(action, refused.guard, frame) from None
        except Unfair as unfair:
            raise _refusal(unfair.draw.law, str(unfair), f"/params/{unfair.draw.param}") from None
        except Fault as fault:
            raise RuleError("ILLEGAL_ACTION", f"{name}: {fault}") from None
        situation.become(after)

    def _guard_refusal(self, action: Action, guard: Guard, frame: Frame) -> RuleError:
        frame.look_at(self._seen_by(None, frame.data))
        reason = f": {guard.text}" if guard.law else ""
        return _refusal(guard.law, guard.explain(frame) or f"{action.type} is not allowed here{reason}")

    def offers(self, situation: Situation, actor: int | None) -> Offers:
        return Survey(self.machine, situation).offers(actor)

    def result(self, situation: Situation, /) -> Result | None:
        return situation.result

    def to_act(self, situation: Situation, /) -> Sequence[int]:
        return situation.to_act

    def has_turns(self) -> bool:
        return self.pack.to_act is not None

    def view(self, situation: Situation, seat: int | None, /) -> Any:
        return copied(self._seen_by(seat, situation.data))

    def _seen_by(self, seat: int | None, data: Json) -> Json:
        return seen_by(seat, data, self.machine.root, self.pack.hidden)

    def summary(self, situation: Situation, /) -> Any:
        try:
            return copied(self.machine.summary(situation))
        except Fault as fault:
            raise RuleError("INVALID_RULEPACK", str(fault)) from None

    def suggest(self, situation: Situation, rng: Random, actor: int | None, unruly: bool) -> Offer | None:
        survey = Survey(self.machine, situation)
        return survey.pick(
            (each for each in survey.possibilities(actor) if unruly or not each.action.rare), rng
        )

    def due_chance(self, situation: Situation, rng: Random) -> Offer | None:
        chances = (Opening(action, None) for action in self.machine.chances)
        return Survey(self.machine, situation).pick(chances, rng)

    def manual(self) -> Json:
        return manual(self.machine)


def _refusal(law: str | None, message: str, path: str | None = None) -> RuleError:
    return BrokenLaw(law, message, path=path) if law else RuleError("ILLEGAL_ACTION", message, path)
