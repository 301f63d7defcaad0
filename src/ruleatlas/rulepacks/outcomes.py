"""Outcomes: when a game is over, who has won, and how the others rank."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast, get_args

from ruleatlas.core.results import Kind, Placing, Result, places
from ruleatlas.rulepacks.context import Context
from ruleatlas.rulepacks.expressions.frame import Fault, Frame, Place
from ruleatlas.rulepacks.expressions.functions import uniform_array
from ruleatlas.rulepacks.expressions.sequences import array_literal
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term
from ruleatlas.rulepacks.expressions.trees import compile_typed
from ruleatlas.rulepacks.limits import MAX_OUTCOMES
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, NUMBER, whole

RESULT_KINDS = [kind for kind in get_args(Kind) if kind != "none"]
KEYS_1_0 = ("when", "result_kind", "winners")
KEYS_1_1 = ("rule", "ranking")


class Contradiction(Fault):
    """The data fits its schemas, and yet the pack can make no sense of it."""


class Conflict(Contradiction):
    """More than one outcome holds."""


@dataclass(frozen=True)
class Ranking:
    scores: Term
    lowest_wins: bool

    def placings(self, frame: Frame, players: int) -> list[Placing]:
        scores = self.scores.evaluate(frame)
        if len(scores) != players or any(type(score) not in (int, float, type(None)) for score in scores):
            raise Contradiction(self.scores.place.path, "a ranking needs a number, or null, for each seat")
        frame.spend(players)

        ranked = [seat for seat, score in enumerate(scores) if score is not None]
        placed = places(ranked, key=lambda seat: scores[seat] if self.lowest_wins else -scores[seat])
        unranked = [Placing(seat, None) for seat, score in enumerate(scores) if score is None]
        return [Placing(seat, place, scores[seat]) for place, seat in placed] + unranked


@dataclass(frozen=True)
class Outcome:
    path: str
    condition: Term
    law: str
    reason: str
    kind: Kind
    winners: Term | None
    ranking: Ranking | None
    may_be_lone_loss: bool

    def result(self, frame: Frame, players: int) -> Result:
        placings = self.ranking.placings(frame, players) if self.ranking else []
        if self.winners:
            winners = seats(self.winners.evaluate(frame), players, self.winners.place)
        elif self.kind in ("win", "ranking"):
            winners = [placing.seat for placing in placings if placing.place == 1]
        else:
            winners = []

        lost_alone = self.may_be_lone_loss and players == 1 and not winners
        return Result(self.law, self.reason, self.kind, winners, placings, lost_alone=lost_alone)


class Outcomes:
    def __init__(self, outcomes: list[Outcome]) -> None:
        self.all = outcomes
        self.cost = sum(outcome.condition.cost for outcome in outcomes)
        self._tests: list[tuple[Callable[[Frame], Any], Outcome]] = [
            (outcome.condition.run, outcome) for outcome in outcomes
        ]

    def reached(self, frame: Frame) -> Outcome | None:
        frame.spend(self.cost)
        reached = None
        for holds, outcome in self._tests:
            if holds(frame):
                if reached:
                    raise Conflict(outcome.path, f"this outcome and {reached.path} both hold")
                reached = outcome
        return reached


def seats(values: list[Any], players: int, place: Place) -> list[int]:
    found = [seat for seat in map(whole, values[: players + 1]) if seat is not None and 0 <= seat < players]
    if len(set(found)) != len(values):
        raise Contradiction(place.path, f"expected distinct seats from 0 to {players - 1}")
    return found


def read_outcomes(node: Node, context: Context) -> Outcomes:
    return Outcomes(node.each(lambda outcome: _read_outcome(outcome, context), most=MAX_OUTCOMES))


def _read_outcome(node: Node, context: Context) -> Outcome:
    if context.extended:
        node.expect_keys(["when", "result_kind"], ["winners", "reason", *KEYS_1_1])
    else:
        node.expect_keys(KEYS_1_0, ["reason"], newer=KEYS_1_1)
        node = node.only([*KEYS_1_0, "reason"])

    condition = node.read("when", lambda when: compile_typed(when, context.play, BOOLEAN), FLAWED)
    kind = node.read("result_kind", lambda written: written.one_of("result kind", RESULT_KINDS), "other")
    if context.extended and kind in ("win", "ranking") and not (node.has("winners") or node.has("ranking")):
        node.report("say who wins, with 'winners' or 'ranking'")

    law = context.cited_law(node)
    index = node.path.rpartition("/")[2]
    return Outcome(
        path=node.path,
        condition=condition,
        law=law or f"outcome/{index}",
        reason=node.read("reason", Node.text, law or "terminal"),
        kind=cast(Kind, kind),
        winners=node.read("winners", lambda winners: _read_winners(winners, context), None),
        ranking=node.read("ranking", lambda ranking: _read_ranking(ranking, context), None),
        may_be_lone_loss=context.extended and kind == "other",
    )


def _read_winners(node: Node, context: Context) -> Term:
    if context.extended and node.has("expr"):
        return uniform_array(compile_typed(node, context.play, ARRAY), NUMBER)

    named: set[int] = set()

    def read_winner(winner: Node) -> Term:
        if not isinstance(winner.value, dict):
            seat = winner.integer(0, context.most_players - 1)
            if seat in named:
                raise winner.flaw(f"seat {seat} is named twice")
            named.add(seat)
        return compile_typed(winner, context.play, NUMBER)

    return array_literal(node.each(read_winner), Place(node.path))


def _read_ranking(node: Node, context: Context) -> Ranking:
    node.expect_keys(["scores", "best"])
    scores = node.read("scores", lambda written: compile_typed(written, context.play, ARRAY), FLAWED)
    best = node.read("best", lambda written: written.one_of("order", ("highest", "lowest")), "highest")
    return Ranking(scores, lowest_wins=best == "lowest")
