"""A pack set up for one variant and one number of players: the step from one situation to the next."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ruleatlas.core.results import Result
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.actions import Action
from ruleatlas.rulepacks.chance import Unfair
from ruleatlas.rulepacks.expressions.frame import Fault, Frame
from ruleatlas.rulepacks.fields import Field, Mismatch
from ruleatlas.rulepacks.guards import Refused
from ruleatlas.rulepacks.limits import MAX_VALUES
from ruleatlas.rulepacks.outcomes import seats
from ruleatlas.rulepacks.pack import Pack
from ruleatlas.rulepacks.rewriting import Rewriter
from ruleatlas.rulepacks.schemas import record_schema
from ruleatlas.rulepacks.secrecy import seen_by
from ruleatlas.rulepacks.values import count_values

VALUES_COUNTED_PER_STEP = 64

ILLEGAL = (Refused, Unfair, Fault, Mismatch)
"""Every way in which `Machine.step` refuses an action."""


class Situation(Struct, gc=False):
    """Valid data, and what the pack makes of it. The data itself is replaced, never changed."""

    data: Json
    result: Result | None
    to_act: Sequence[int]
    steps_in_vain: int = 0

    def become(self, other: "Situation") -> None:
        self.data = other.data
        self.result = other.result
        self.to_act = other.to_act
        self.steps_in_vain = 0


class Machine:
    def __init__(self, pack: Pack, variant: Json, players: int) -> None:
        frame = pack.settings.frame(variant, players)
        self.pack = pack
        self.players = players
        self.fixed = frame.fixed
        self.root = Field(record_schema(pack.fields, frame))
        self.actions = {action.type: action for action in pack.actions}
        self.params = {action.type: Field(record_schema(action.params, frame)) for action in pack.actions}
        self.rewriters = {action.type: Rewriter(action.effects, self.root) for action in pack.actions}
        self.chances = [action for action in pack.actions if action.role == "chance"]

        # The limit on values holds for the whole state, and the envelope has some of them.
        self._envelope_values = 6 + 2 * players + len(variant)
        self._may_outgrow = self.root.largest + self._envelope_values > MAX_VALUES
        self.initial = self._initial(frame)

    def _initial(self, frame: Frame) -> Json:
        data = {name: term.evaluate(frame) for name, term in self.pack.initial.items()}
        for name, term in self.pack.initial.items():
            if term.cost:
                frame.spend_on(data[name])
        try:
            return self.checked(data)
        except Mismatch as mismatch:
            raise Fault(f"/state/initial{mismatch.path}", mismatch.message) from None

    def frame(self, data: Json) -> Frame:
        return Frame(self.fixed, data)

    def checked(self, stored: Json) -> Json:
        """A private copy of data that fits the schemas."""
        if self._may_outgrow:
            self._count(stored)
        data: Json = self.root.check(stored)
        return data

    def _count(self, data: Json) -> int:
        return count_values(data, "the state", "/data", self._envelope_values)

    def assess(self, frame: Frame) -> Situation:
        if outcome := self.pack.outcomes.reached(frame):
            return Situation(frame.data, outcome.result(frame, self.players), ())
        return Situation(frame.data, None, self._to_act(frame) if self.pack.to_act else ())

    def _to_act(self, frame: Frame) -> Sequence[int]:
        for chance in self.chances:
            if self.is_open(chance, frame):
                return ()

        term = self.pack.to_act
        assert term
        turn = term.evaluate(frame)
        if type(turn) is int and 0 <= turn < self.players:
            return (turn,)
        if turn is None:
            return ()
        return sorted(seats(turn if type(turn) is list else [turn], self.players, term.place))

    def is_open(self, action: Action, frame: Frame) -> bool:
        """Whether the guards that need no parameters hold, for the frame's actor."""
        try:
            return all(
                each.condition.evaluate(frame) for each in action.guards if not each.condition.reads_params
            )
        except Fault:
            return False

    def step(self, action: Action, params: Any, frame: Frame) -> Situation:
        """What follows an action by the frame's actor. The frame ends up looking at the new data."""
        field = self.params[action.type]
        if field.largest > MAX_VALUES:
            count_values(params, "the action", "/params")
        frame.params = params = field.check(params)

        for guard in action.guards:
            condition = guard.condition
            frame.spend(condition.cost)
            if not condition.run(frame):
                raise Refused(guard)
        for draw in action.draws:
            if not draw.could_give(params[draw.param], frame):
                raise Unfair(draw)

        data = self.rewriters[action.type].apply(frame)
        if self._may_outgrow and action.effects.may_add_values:
            frame.spend(self._count(data) // VALUES_COUNTED_PER_STEP)
        frame.look_at(data)
        return self.assess(frame)

    def summary(self, situation: Situation) -> Json:
        """Without a declared summary, the scoreboard is every field that is not hidden."""
        if self.pack.summary is None:
            return {name: value for name, value in situation.data.items() if name not in self.pack.hidden}

        frame = self.frame(seen_by(None, situation.data, self.root, self.pack.hidden))
        facts = {name: term.evaluate(frame) for name, term in self.pack.summary.items()}
        frame.spend_on(facts)
        return facts
