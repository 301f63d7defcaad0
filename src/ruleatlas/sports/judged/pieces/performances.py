"""The sheet of one jump, dive, ride or routine, which may be filled in piece by piece."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Generic, TypeVar

from ruleatlas.core import Data, Label, Laws, PerSeat, between, length
from ruleatlas.sports.field import Field
from ruleatlas.sports.judged.pieces.event import MOST_ATTEMPTS
from ruleatlas.sports.judged.pieces.panels import ByJudge

T = TypeVar("T")

MOST_PENALTIES = 60

Amount = Annotated[int, between(0, 100_000)]
Faults = Annotated[int, between(0, 20)]
PanelScore = Annotated[int, between(0, 10_000_000)]
StoredMarks = ByJudge[Annotated[int, between(-100, 1_000_000)] | None]


class SheetLaw(Laws):
    SHEET = (
        "A performance is entered whole or in parts, each part once. Without an `attempt` it is the player's first"
        " that lacks a score."
    )
    MARKS = "Each judge of a panel gives one mark on the panel's scale."
    PUBLISHED = (
        "A published panel score may stand in for the marks, and must agree with them if they are given."
    )


class PenaltyLaw(Laws):
    PENALTY = (
        "A penalty is an amount, or a kind whose cost the rules fix. It comes off one performance, once."
    )


class AttemptLaw(Laws):
    FAIL = "A failed attempt scores 0, and the player stays ranked."
    RERUN = "A new attempt that officials allow replaces the old one, marks and penalties alike."


class Penalty(Data, omit_defaults=True):
    kind: Label
    points_thousandths: Amount | None = None
    """None where the rules fix the cost."""


class Performance(Data, kw_only=True, omit_defaults=True):
    """A sport adds its own figures, each None until it is given."""

    marks: dict[Label, StoredMarks] = {}
    """By panel, in the judges' order."""
    published: dict[Label, PanelScore] = {}
    penalties: Annotated[list[Penalty], length(0, MOST_PENALTIES)] = []
    failed: bool = False

    def full_marks(self, panel: str) -> list[int] | None:
        """A panel's marks, once every judge has given one."""
        marks = self.marks.get(panel, ())
        given = [mark for mark in marks if mark is not None]
        return given if given and len(given) == len(marks) else None

    def has_score(self, panel: str) -> bool:
        return panel in self.published or None not in self.marks.get(panel, (None,))

    def count(self, kind: str) -> int:
        return sum(penalty.kind == kind for penalty in self.penalties)

    def add(self, part: "Performance") -> None:
        """Take over what another sheet of the same performance says."""
        for panel, marks in part.marks.items():
            self.marks[panel] = _joined(panel, self.marks.get(panel, [None] * len(marks)), marks)
        for panel, score in part.published.items():
            if panel in self.published:
                raise SheetLaw.SHEET.broken(f"the {panel} score has been given; amend it instead")
            self.published[panel] = score
        self.penalties += part.penalties
        self.failed |= part.failed

        for name in set(part.__struct_fields__).difference(Performance.__struct_fields__):
            if (figure := getattr(part, name)) is not None:
                if getattr(self, name) not in (None, figure):
                    raise SheetLaw.SHEET.broken(f"another {name} has been given; amend it instead")
                setattr(self, name, figure)


P = TypeVar("P", bound=Performance)


class Meet(Field, Generic[P], kw_only=True, omit_defaults=True):
    performances: PerSeat[Annotated[list[P], length(0, MOST_ATTEMPTS)]]


def _joined(panel: str, old: Sequence[int | None], new: Sequence[int | None]) -> list[int | None]:
    if len(old) != len(new):
        raise SheetLaw.MARKS.broken(f"{panel} takes {len(old)} marks, not {len(new)}")
    for judge, marks in enumerate(zip(old, new, strict=True), start=1):
        if None not in marks:
            raise SheetLaw.SHEET.broken(f"judge {judge} has already marked {panel}; amend the mark instead")
    return [earlier if later is None else later for earlier, later in zip(old, new, strict=True)]


def given(**figures: T | None) -> dict[str, T]:
    return {name: figure for name, figure in figures.items() if figure is not None}


def by_panel(marks: Mapping[str, Sequence[int | None] | None]) -> dict[str, list[int | None]]:
    return {panel: list(row) for panel, row in marks.items() if row is not None}


def in_order(panels: Sequence[str], figures: Sequence[T] | None) -> dict[str, T]:
    """Name the figures of a sheet that lists one for each panel."""
    if figures is None:
        return {}
    if len(figures) != len(panels):
        raise SheetLaw.MARKS.broken(f"expected one entry for each of {', '.join(panels)}; got {len(figures)}")
    return dict(zip(panels, figures, strict=True))


def penalties(points_thousandths: int = 0, **faults: int) -> list[Penalty]:
    """The penalties on a sheet: so many faults of each kind, and an amount for the rest."""
    listed = [Penalty(kind) for kind, count in faults.items() for _ in range(count)]
    return [*listed, Penalty("other", points_thousandths)] if points_thousandths else listed
