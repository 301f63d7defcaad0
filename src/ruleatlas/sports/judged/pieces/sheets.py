"""Taking in the judges' sheets, and holding them to the panels' scales."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from ruleatlas.core import Impossible, Json, Label, Limits, Seat, between, event, who
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.judged.pieces.event import Attempt, Judge, Judged
from ruleatlas.sports.judged.pieces.panels import Exact, Marks, Panel
from ruleatlas.sports.judged.pieces.performances import (
    MOST_PENALTIES,
    Amount,
    AttemptLaw,
    Meet,
    P,
    Penalty,
    PenaltyLaw,
    SheetLaw,
)

M = TypeVar("M", bound=Meet[Any])

Item = Annotated[int, between(1, 50)]
MOST_PANELS_NAMED = 20


class Sheets(Judged[M], Generic[M, P]):
    """A sport declares its `panels` and a `performance` event, which passes its sheet to `enter`."""

    blank: type[P]
    attempts: int = 1
    decimals: int
    """Those of a score."""
    panels: Mapping[str, Panel]
    tariff: Mapping[str, Sequence[int]] = {}
    """The cost in thousandths of a first fault of each kind, a second and so on. The last cost repeats."""
    declared: Sequence[str] = ()
    """The figures that are declared beforehand, and so outlive a rerun."""

    def panels_of(self, meet: M, performance: P, /) -> Mapping[str, Panel]:
        return self.panels

    def lacks(self, meet: M, performance: P, /) -> list[str]:
        """What must still be given before a performance has a score."""
        return [name for name in self.panels_of(meet, performance) if not performance.has_score(name)]

    def check_performance(self, meet: M, performance: P, /) -> None:
        """Refuse figures that do not go together. The marks are known to fit their panels."""

    def check_series(self, meet: M, player: int, /) -> None:
        """Refuse performances of one player that do not go together."""

    def sample_performance(self, meet: M, rng: Random, /) -> Json:
        raise NotImplementedError

    def no_performances(self) -> list[list[P]]:
        return [[] for _ in self.seats]

    def text(self, points: Exact) -> str:
        return decimal_text(rounded(points), self.decimals)

    # Reading a sheet

    def counted_marks(self, performance: P, panel: str, /) -> list[int] | None:
        """A panel's full marks, after whatever the rules do to each."""
        return performance.full_marks(panel)

    def marked_score(self, performance: P, name: str, panel: Panel, /) -> Exact | None:
        marks = self.counted_marks(performance, name)
        return None if marks is None else panel.score(marks)

    def panel_scores(self, meet: M, performance: P) -> dict[str, Exact]:
        """The score of each panel that has one."""
        scores: dict[str, Exact] = {}
        for name, panel in self.panels_of(meet, performance).items():
            marked = self.marked_score(performance, name, panel)
            if (score := performance.published.get(name) if marked is None else marked) is not None:
                scores[name] = score
        return scores

    def costs(self, performance: P) -> list[tuple[str, int]]:
        """Each penalty's kind and cost, in the unit of a score."""
        costs: list[tuple[str, int]] = []
        for penalty in performance.penalties:
            thousandths = penalty.points_thousandths
            if thousandths is None:
                ladder = self.tariff[penalty.kind]
                earlier = sum(kind == penalty.kind for kind, _ in costs)
                thousandths = ladder[min(earlier, len(ladder) - 1)]
            costs.append((penalty.kind, thousandths * 10**self.decimals // 1000))
        return costs

    def deducted(self, performance: P) -> int:
        return sum(cost for _, cost in self.costs(performance))

    def is_scored(self, meet: M, performance: P) -> bool:
        return performance.failed or not self.lacks(meet, performance)

    def attempts_due(self, meet: M, player: int, /) -> int:
        return self.attempts

    def first_unscored(self, meet: M, player: int, start: int = 1) -> int:
        series = meet.performances[player]
        attempt = start
        while attempt <= len(series) and self.is_scored(meet, series[attempt - 1]):
            attempt += 1
        return attempt

    def is_complete(self, meet: M, player: int, /) -> bool:
        due = self.attempts_due(meet, player)
        return len(meet.performances[player]) >= due and self.first_unscored(meet, player) > due

    def has_begun(self, meet: M, player: int, /) -> bool:
        series = meet.performances[player]
        return any(each.marks or each.published or self.is_scored(meet, each) for each in series)

    def check_status(self, meet: M, player: int, code: str, present: str | None) -> None:
        super().check_status(meet, player, code, present)
        self.check_unfinished(meet, player, code)

    # Entering a sheet

    def sheet_for(self, meet: M, player: int, attempt: int | None) -> P:
        """The sheet of an attempt, which is begun if need be."""
        self.check_in_event(meet, player)
        attempt = attempt or self.first_unscored(meet, player)
        if attempt > self.attempts:
            attempt = self.attempts  # A finished sheet may still gain a figure, such as a penalty.
            if attempt > 1:
                raise SheetLaw.SHEET.broken(f"{who(player)} has a score for all {attempt} attempts")
        series: list[P] = meet.performances[player]
        series += [self.blank() for _ in range(attempt - len(series))]
        return series[attempt - 1]

    def enter(self, meet: M, player: int, attempt: int | None, part: P) -> None:
        if part == self.blank():
            raise SheetLaw.SHEET.needs("the sheet gives neither a mark nor a figure")
        performance = self.sheet_for(meet, player, attempt)
        performance.add(part)
        self.check_sheet(meet, performance)
        self.check_series(meet, player)

    def performance_values(self) -> Limits:
        return {"attempt": range(1, self.attempts + 1)}

    def performance_limits(self, meet: M) -> Limits:
        return {"player": self.remaining(meet)}

    def performance_sample(self, meet: M, rng: Random) -> Json | None:
        player = self.sample_player(meet)
        return player and player | self.sample_performance(meet, rng)

    marks_values = penalty_values = fail_values = rerun_values = performance_values
    marks_limits = penalty_limits = fail_limits = rerun_limits = performance_limits

    @event(law=SheetLaw.MARKS, weight=0)
    def marks(
        self,
        meet: M,
        player: Seat,
        marks_tenths: Marks,
        attempt: Attempt | None = None,
        panel: Label | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Enter the marks of one panel, or with `judge` the one mark of that judge."""
        self.enter_marks(meet, player, attempt, panel_name(panel), judge, marks_tenths)

    def enter_marks(
        self,
        meet: M,
        player: int,
        attempt: int | None,
        name: str | None,
        judge: int | None,
        marks: Sequence[int],
    ) -> None:
        panels = self.panels_of(meet, self.sheet_for(meet, player, attempt))
        if name is None and len(panels) != 1:
            raise SheetLaw.MARKS.needs(f"the panel: {_listed(panels)}")
        name = name or next(iter(panels))
        judges = _panel(panels, name).judges

        row: list[int | None] = list(marks)
        if judge is not None:
            if judge > judges or len(marks) != 1:
                raise SheetLaw.MARKS.broken(f"each of the {judges} judges of {name} gives one mark")
            row = [marks[0] if each == judge else None for each in range(1, judges + 1)]
        self.enter(meet, player, attempt, self.blank(marks={name: row}))

    @event(law=PenaltyLaw.PENALTY, weight=0.5)
    def penalty(
        self,
        meet: M,
        player: Seat,
        attempt: Attempt | None = None,
        kind: Label = "other",
        points_thousandths: Amount | None = None,
    ) -> None:
        """Enter a penalty: a kind whose cost is fixed, or an amount with any word for its cause."""
        kind = panel_name(kind) or "other"
        if points_thousandths is not None and set(self.tariff.get(kind, ())) == {points_thousandths}:
            points_thousandths = None
        part = self.blank(penalties=[Penalty(kind, points_thousandths)])
        self.enter(meet, player, self.named_attempt(attempt), part)

    def penalty_sample(self, meet: M, rng: Random) -> Json | None:
        player = self.sample_player(meet)
        return player and player | {"attempt": 1, "points_thousandths": 500}

    def named_attempt(self, attempt: int | None) -> int:
        """What may concern the attempt just made or the one to come must say which."""
        if attempt is None and self.attempts > 1:
            raise SheetLaw.SHEET.needs("the attempt that this concerns")
        return attempt or 1

    @event(law=AttemptLaw.FAIL, weight=0.3)
    def fail(self, meet: M, player: Seat, attempt: Attempt | None = None) -> None:
        """Rule that an attempt earns nothing."""
        self.enter(meet, player, attempt, self.blank(failed=True))

    @event(law=AttemptLaw.RERUN, weight=0.3)
    def rerun(self, meet: M, player: Seat, attempt: Attempt | None = None) -> None:
        """Allow an attempt to be made again, and erase what it had earned."""
        attempt = self.named_attempt(attempt)
        old = self.sheet_for(meet, player, attempt)
        meet.performances[player][attempt - 1] = self.blank(
            **{name: getattr(old, name) for name in self.declared}
        )

    # Checks

    def check_sheet(self, meet: M, performance: P) -> None:
        panels = self.panels_of(meet, performance)
        for name, marks in performance.marks.items():
            _check_marks(name, _panel(panels, name), marks)
        self._check_penalties(performance.penalties)
        self.check_performance(meet, performance)

        for name, score in performance.published.items():
            panel = _panel(panels, name)
            if score > rounded(panel.ceiling):
                raise SheetLaw.PUBLISHED.broken(f"{name} scores at most {self.text(panel.ceiling)}")
            marked = self.marked_score(performance, name, panel)
            if marked is not None and rounded(marked) != score:
                raise SheetLaw.PUBLISHED.broken(
                    f"the marks give {self.text(marked)} for {name}, not {self.text(score)}"
                )

    def _check_penalties(self, penalties: Sequence[Penalty]) -> None:
        if penalties and "penalty" in self.omits:
            raise Impossible("this sport has no penalties in points")
        if len(penalties) > MOST_PENALTIES:
            raise PenaltyLaw.PENALTY.broken(f"a performance has at most {MOST_PENALTIES} penalties")
        for penalty in penalties:
            points = penalty.points_thousandths
            if points is None and penalty.kind not in self.tariff:
                raise PenaltyLaw.PENALTY.needs(
                    f"the points, or one of the fixed kinds: {_listed(self.tariff)}"
                )
            if points is not None and penalty.kind in self.tariff:
                raise PenaltyLaw.PENALTY.broken(f"the rules fix the cost of {penalty.kind}")
            if points and points * 10**self.decimals % 1000:
                raise PenaltyLaw.PENALTY.broken(f"a penalty goes in steps of {self.text(1)}")

    def verify_results(self, meet: M, /) -> None:
        for seat, series in enumerate(meet.performances):
            if len(series) > self.attempts:
                raise Impossible(f"{who(seat)} has too many attempts", f"/performances/{seat}")
            for performance in series:
                self.check_sheet(meet, performance)
            self.check_series(meet, seat)
            if meet.entrants[seat].status == "dns" and self.has_begun(meet, seat):
                raise Impossible(f"{who(seat)} has performed, and so cannot be dns", f"/entrants/{seat}")


def panel_name(panel: str | None, item: int | None = None) -> str | None:
    """`Skating skills` is `skating_skills`, and item 3 of `element` is `element_3`."""
    words = (panel or "").lower().replace("-", " ").split()
    return "_".join([*words, str(item)] if item else words)[:100] or None


def numbered(panel: str, count: int) -> list[str]:
    return [f"{panel}_{item}" for item in range(1, count + 1)]


def _listed(names: Mapping[str, object]) -> str:
    return ", ".join(list(names)[:MOST_PANELS_NAMED]) or "none"


def _panel(panels: Mapping[str, Panel], name: str) -> Panel:
    if name not in panels:
        raise SheetLaw.MARKS.broken(f"nothing is marked as {name!r}; the panels are: {_listed(panels)}")
    return panels[name]


def _check_marks(name: str, panel: Panel, marks: Sequence[int | None]) -> None:
    if len(marks) != panel.judges:
        raise SheetLaw.MARKS.broken(f"{name} takes {panel.judges} marks, not {len(marks)}")
    for mark in marks:
        if mark is not None and mark not in panel.scale:
            raise SheetLaw.MARKS.broken(f"{name} is marked {panel.scale_text}, not {panel.texts([mark])[0]}")
