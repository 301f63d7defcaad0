"""The penalty box of ice hockey and floorball: two clocks for each side, and a queue behind them."""

from collections.abc import Sequence
from typing import TypeVar

from ruleatlas.core import Label, Seat, quoted
from ruleatlas.sports.team.cards import Sanction
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Period, Schedule, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Review, Scored, Sheet, Suspension
from ruleatlas.sports.team.shootouts import Shootouts
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts

MINOR = Sanction(2 * MINUTE, ends_on_goal=True)
TWO_MINORS = MINOR._replace(parts=2)
TEN_MINUTES = Sanction(10 * MINUTE, short=False)


class BoxSheet(Sheet, kw_only=True):
    reprieved: Seat | None = None
    """The side whose delayed minor a goal has just cancelled."""


B = TypeVar("B", bound=BoxSheet)


def with_overtime(regulation: Sequence[Period], tie_break: str, overtime_minutes: int) -> Schedule:
    if tie_break == "overtime_shootout":
        return Schedule(regulation, sudden_death(overtime_minutes * MINUTE), shootout=True)
    return Schedule(regulation, repeated=sudden_death(20 * MINUTE) if tie_break == "overtime" else [])


class PenaltyBox(Shootouts[B], Suspensions[B], SetPieces[B], Timeouts[B], Restarts[B]):
    most_running = 2
    stand_ins = True
    bench_costs_place = True
    starts_alternate = False
    conceders_restart = False
    set_pieces = {"penalty_shot": "penalty_shot"}

    def score_kinds(self) -> dict[str, int]:
        return {"goal": 1, "penalty_shot": 1}

    def allowances(self, sheet: B) -> Sequence[Allowance]:
        return [Allowance(1)]

    def score(
        self,
        sheet: B,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
        delayed_penalty: bool = False,
    ) -> None:
        """The side scores. With `delayed_penalty`, the opponents' minor that it cancels may be recorded next."""
        scored = self.scored(sheet, side, kind, member, own_goal)
        scored.tags = ["delayed_penalty"] if delayed_penalty else []
        self.add_score(sheet, scored)

    def add_score(self, sheet: B, scored: Scored) -> None:
        super().add_score(sheet, scored)
        assert sheet.review
        cancels = "delayed_penalty" in scored.tags and not sheet.review.released
        sheet.reprieved = 1 - scored.side if cancels else None

    def undo_score(self, sheet: B, scored: Scored, review: Review) -> None:
        super().undo_score(sheet, scored, review)
        sheet.reprieved = None

    def ended_by(self, sheet: B, scored: Scored) -> list[Suspension]:
        return [] if scored.kind == "penalty_shot" else self.oldest_if_outnumbered(sheet, 1 - scored.side)

    def pass_time(self, sheet: B, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        sheet.reprieved = None

    def restart(self, sheet: B, side: Seat) -> None:
        """The side wins a face-off."""
        super().restart(sheet, side)
        sheet.reprieved = None

    def use_reprieve(self, sheet: B, side: int) -> bool:
        """Whether a goal has cancelled the minor that the side is being given."""
        if sheet.reprieved != side:
            return False
        sheet.reprieved = None
        return True

    def impose(self, sheet: B, card: Booking, sanction: Sanction) -> None:
        goalkeeper = sheet.rosters[card.side].goalkeeper
        if goalkeeper is not None and card.served_by == goalkeeper:
            raise TeamLaw.SUSPENSIONS.broken(f"the goalkeeper {quoted(goalkeeper)} cannot serve a penalty")
        super().impose(sheet, card, sanction)

    def server(self, sheet: B, card: Booking) -> str | None:
        """A goalkeeper stays in play while a team-mate sits."""
        return card.served_by if card.member == sheet.rosters[card.side].goalkeeper else card.member
