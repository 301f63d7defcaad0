"""Judo."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Millis, Result, Seat, Variant, between, event, note, win
from ruleatlas.sports.combat.bout import CORNERS, BoutLaw, ahead, dashed, disqualified, winner_of
from ruleatlas.sports.combat.points import (
    Award,
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    counted,
    in_round,
    of_technique,
    of_this_exchange,
    penalised_out,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Voting

GOLDEN_SCORE = 2
IPPON = 10
HOLD_MS = {"ippon": 20_000, "waza_ari": 10_000, "yuko": 5_000}
LADDER = (Step("shido"), Step("shido"), Step("hansoku_make", loses=True))


class Law(Laws):
    SCORE = (
        "Ippon wins, and a second waza-ari makes one. With `yuko`, any number of those ranks below one waza-ari. The"
        " score is 10 for ippon, and otherwise the number of waza-ari."
    )
    HOLD = (
        "A hold gives its highest score only: ippon at 20 seconds, waza-ari at 10 and, where there is one, yuko at 5."
        " It ends as soon as it wins the contest, and one that is on at the bell runs to its end."
    )
    TIME = "After {options.duration_s} seconds more waza-ari win, and then more yuko. Shido decide nothing."
    GOLDEN_SCORE = (
        "A contest that is level at time, or in which both score ippon at once, goes on until either scores. Scores"
        " and shido carry over."
    )
    VOTE = "If `golden_score_s` limits golden score and it brings no result, three officials vote."
    PENALTY = (
        "Shido gives no score. The third is hansoku-make, which may also be given directly and loses the contest. If"
        " both get it at once, both lose."
    )
    STOPPAGE = "A submission is ippon for the opponent."


class Options(Variant):
    yuko: Annotated[bool, note("The third and lowest score, restored in 2025.")] = False
    duration_s: Annotated[Literal[120, 180, 240], note("The fighting time.")] = 240
    golden_score_s: Annotated[int, between(0, 600), note("A limit on golden score; 0 for none.")] = 0


class Bout(PointsBout, kw_only=True):
    regular_ms: Millis | None = None
    """The time fought before golden score."""


class Judo(Voting[Bout], PointsSport[Bout]):
    about = About(
        scope="A contest, with throws, holds, shido and golden score.",
        basis="International Judo Federation refereeing rules, 2018-2024",
        limitations=(
            "That simultaneous third shido make both lose is unconfirmed.",
            "A score that is upgraded or cancelled is put right by amending the record. Team events are not covered.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    penalty_kinds = ("shido", "hansoku_make")
    stoppages = ("submission",)
    method_names = {
        "walkover": "fusen_gachi",
        "retirement": "kiken_gachi",
        "disqualification": "hansoku_make",
    }
    options: Options

    @cached_property
    def techniques(self) -> Mapping[str, int]:  # type: ignore[override]
        return {"ippon": IPPON, "waza_ari": 1} | ({"yuko": 0} if self.options.yuko else {})

    @property
    def values(self) -> Collection[int]:
        return ()

    @property
    def most_rounds(self) -> int:
        return GOLDEN_SCORE

    @property
    def voters(self) -> Sequence[int]:
        return (3,)

    def initial(self) -> Bout:
        return Bout()

    def round_s(self, bout: Bout) -> int | None:
        return self.options.duration_s if bout.round == 1 else self.options.golden_score_s or None

    def round_has_limit(self, bout: Bout) -> None:
        """It is not unlimited golden score."""
        if (bout.bell or bout.round == GOLDEN_SCORE) and not self.options.golden_score_s:
            raise Law.GOLDEN_SCORE.broken("golden score has no time limit")

    def open_round(self, bout: Bout) -> None:
        bout.regular_ms = bout.now_ms
        super().open_round(bout)

    def penalise(self, bout: Bout, call: Call) -> None:
        direct = call.kind == "hansoku_make"
        self.sanction(bout, call, LADDER[-1] if direct else self.next_step(call, LADDER, bout.sanctions))

    @event(when=PointsSport.fighting, law=Law.HOLD)
    def hold(self, bout: Bout, player: Seat, duration_ms: Annotated[int, between(0, 60_000)]) -> None:
        """Record a whole hold. Its `clock_ms`, if given, is when it began."""
        self.begin_exchange(bout)
        held = min(duration_ms, self.winning_hold_ms(bout, player))
        if earned := next((score for score in self.techniques if held >= HOLD_MS[score]), None):
            self.award(bout, player, self.techniques[earned], earned)

        if (began := bout.now_ms) is not None:
            limit = self.round_s(bout)
            bout.clock_ms = began + held if limit is None else min(began + held, limit * 1000)

    def winning_hold_ms(self, bout: Bout, player: int) -> int:
        if bout.round == GOLDEN_SCORE:
            return min(HOLD_MS[score] for score in self.techniques)
        return HOLD_MS["waza_ari" if of_technique(bout.awards, "waza_ari")[player] else "ippon"]

    def after_exchange(self, bout: Bout) -> None:
        if bout.round == 1 and all(ippon for ippon, _, _ in merits(bout.awards)):
            self.ring_bell(bout)

    def decision(self, bout: Bout) -> Result | None:
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "hansoku_make")

        golden = bout.round == GOLDEN_SCORE
        scores = merits(self.deciding_awards(bout))
        winner = ahead(scores)
        if winner is None or (scores[0][0] and scores[1][0]):
            return self.by_vote(bout, "hantei") if golden and bout.bell else None
        if golden or scores[winner][0] or bout.bell:
            law = Law.GOLDEN_SCORE if golden else Law.SCORE if scores[winner][0] else Law.TIME
            return win(winner, law, self.winning_score(bout, winner, scores))
        return None

    def deciding_awards(self, bout: Bout) -> list[Award]:
        """In golden score all before the last exchange is level."""
        return in_round(of_this_exchange(bout), GOLDEN_SCORE) if bout.round == GOLDEN_SCORE else bout.awards

    def winning_score(self, bout: Bout, winner: int, scores: list[tuple[bool, int, int]]) -> str:
        if of_technique(self.deciding_awards(bout), "ippon")[winner]:
            return "ippon"
        if scores[winner][1] == scores[1 - winner][1]:
            return "yuko"
        return "waza_ari_awasete_ippon" if of_technique(bout.awards, "waza_ari")[winner] > 1 else "waza_ari"

    def standing(self, bout: Bout) -> list[int]:
        """A win by submission, hansoku-make or absence is entered as ippon."""
        verdict = self.verdict(bout)
        awarded = winner_of(verdict) if bout.stop or penalised_out(bout) else None
        scores = merits(bout.awards)
        return [IPPON if scores[seat][0] or seat == awarded else scores[seat][1] for seat in CORNERS]

    def summary(self, bout: Bout) -> Json:
        score = self.standing(bout)
        shido = counted(each for each in bout.sanctions if each.kind != "hansoku_make")
        yuko = of_technique(bout.awards, "yuko")
        marks = [f"{score[seat]:02}{yuko[seat] if self.options.yuko else ''}" for seat in CORNERS]
        before = 0 if bout.round == 1 else bout.regular_ms
        board = super().summary(bout)
        return board | {
            "scoreline": dashed(
                mark + (f"s{count}" if count else "") for mark, count in zip(marks, shido, strict=True)
            ),
            "ippon": [int(points == IPPON) for points in score],
            "waza_ari": of_technique(bout.awards, "waza_ari"),
            "yuko": yuko,
            "shido": shido,
            "golden_score": bout.round == GOLDEN_SCORE or (bout.bell and self.verdict(bout) is None),
            "total_ms": None if before is None or board["clock_ms"] is None else before + board["clock_ms"],
        }


def merits(awards: Sequence[Award]) -> list[tuple[bool, int, int]]:
    """For each corner: whether it has ippon, its waza-ari and its yuko."""
    ippon, waza_ari, yuko = (of_technique(awards, score) for score in HOLD_MS)
    return [(ippon[seat] > 0 or waza_ari[seat] > 1, waza_ari[seat], yuko[seat]) for seat in CORNERS]
