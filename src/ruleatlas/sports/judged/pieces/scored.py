"""From sheets to standings, in a sport that the highest score wins."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from ruleatlas.core import Json, Laws, Limits, event
from ruleatlas.sports.field import Order, Standing, TieBreak, named, ranked
from ruleatlas.sports.field.countback import Criterion, separate
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, still_tied
from ruleatlas.sports.judged.pieces.performances import AttemptLaw, P, PenaltyLaw, SheetLaw
from ruleatlas.sports.judged.pieces.scores import Score, added
from ruleatlas.sports.judged.pieces.sheets import M, Sheets

SCORED_LAWS = (*JUDGED_LAWS, SheetLaw, PenaltyLaw, AttemptLaw)


class Scored(Sheets[M, P]):
    tie_order: Sequence[str] = ()
    """The parts of a total that break ties, in turn."""

    @abstractmethod
    def score(self, meet: M, performance: P, attempt: int, /) -> Score:
        """Score a performance that lacks nothing."""

    def total(self, meet: M, player: int, scores: Sequence[Score], /) -> Score | None:
        """What a player's scores so far come to, if they earn a place."""
        return added(scores) if scores else None

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        """Whether one who retires with these scores is still placed."""
        return False

    def tier(self, meet: M, player: int, /) -> int:
        """Everyone in a higher tier is placed behind everyone in a lower one."""
        return 0

    def contested(self, lines: Sequence[Standing], /) -> Sequence[Standing]:
        """The lines whose ties are broken."""
        return lines

    def scores(self, meet: M, player: int) -> list[Score]:
        scores = []
        for attempt, performance in enumerate(meet.performances[player], start=1):
            if self.is_scored(meet, performance):
                failed = Score(0, working={"failed": True})
                score = failed if performance.failed else self.score(meet, performance, attempt)
                score.attempt = attempt
                scores.append(score)
        return scores

    def standings(self, meet: M, /) -> list[Standing]:
        totals: dict[int, Score] = {}
        lines = []
        for seat in self.seats:
            line = Standing(seat, status=meet.entrants[seat].status)
            scores = self.scores(meet, seat)
            total = self.total(meet, seat, scores)
            if total and (not line.status or (line.status == "dnf" and self.keeps_score(scores))):
                line.merit = (self.tier(meet, seat), -total.points)
                line.score, line.mark = total.points, self.text(total.points)
                line.working |= total.working
                totals[seat] = total
            line.working["attempts"] = [
                {"attempt": score.attempt, "score": self.text(score.points)} | score.working
                for score in scores
            ]
            lines.append(line)

        criteria = [
            Criterion(name.replace("_", " "), partial(_merit, totals, name)) for name in self.tie_order
        ]
        separate(
            self.contested(lines), criteria, Criterion("published order", partial(_stated, meet.tie_breaks))
        )
        return ranked(lines)

    def summary(self, meet: M, /) -> Json:
        summary = super().summary(meet)
        for row in summary["standings"]:
            series = meet.performances[row["player"]]
            for attempt in row["attempts"]:
                attempt |= self._working(meet, series[attempt["attempt"] - 1])
            if self.is_awaited(meet, row["player"]):
                row["missing"] = self._missing(meet, row["player"])
        return summary

    def panel_working(self, meet: M, performance: P, /) -> Json:
        panels = self.panels_of(meet, performance)
        working = {}
        for name, score in self.panel_scores(meet, performance).items():
            marks = self.counted_marks(performance, name)
            working[name] = {"score": self.text(score)} | (panels[name].working(marks) if marks else {})
        return working

    def _working(self, meet: M, performance: P) -> Json:
        penalties = [{"kind": kind, "points": self.text(cost)} for kind, cost in self.costs(performance)]
        return {"panels": self.panel_working(meet, performance), "penalties": penalties}

    def _missing(self, meet: M, player: int) -> list[Json]:
        due = self.attempts_due(meet, player)
        series = meet.performances[player][:due]
        series += [self.blank()] * (due - len(series))
        return [
            {"attempt": attempt, "needs": self.lacks(meet, performance)}
            for attempt, performance in enumerate(series, start=1)
            if not self.is_scored(meet, performance)
        ]


def _merit(totals: dict[int, Score], name: str, player: int) -> object:
    return totals[player].merit(name)


def _stated(tie_breaks: Sequence[TieBreak], player: int) -> int | None:
    return next((each.order.index(player) for each in reversed(tie_breaks) if player in each.order), None)


class StatedTieLaw(Laws):
    TIE_BREAK = (
        "A tie that published scores cannot break waits for the marks behind them, or for the order that the"
        " officials found, given as a `tie_break`."
    )


class StatedTies(Scored[M, P]):
    """For a sport whose tie-breaks look at marks that a result sheet may leave out."""

    @event(law=StatedTieLaw.TIE_BREAK, weight=0)
    def tie_break(self, meet: M, order: Order) -> None:
        """Give the published order of a tie for which the marks are not known, best first."""
        ties = self._unbroken_ties(meet)
        if not ties:
            raise StatedTieLaw.TIE_BREAK.broken("no tie lacks its marks")
        if sorted(order) not in ties:
            raise StatedTieLaw.TIE_BREAK.broken(f"the tie is between {named(ties[0])}, each to be named once")
        meet.tie_breaks.append(TieBreak(order=order))

    def tie_break_limits(self, meet: M) -> Limits:
        return {"order": [seat for tie in self._unbroken_ties(meet) for seat in tie]}

    def _unbroken_ties(self, meet: M) -> list[list[int]]:
        return [] if self.unresolved(meet) else still_tied(self.standings(meet))

    def missing_facts(self, meet: M, standings: Sequence[Standing], /) -> list[str]:
        return [f"the marks, or a tie_break, that separate {named(tie)}" for tie in still_tied(standings)]
