"""Penalties, conversions and other attempts that a side is owed."""

from collections.abc import Mapping, Sequence

from ruleatlas.core import Impossible, Json, Label, Limits, Seat, event, who
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame, S
from ruleatlas.sports.team.sheet import Outcome, Owed, Review, Scored
from ruleatlas.sports.team.squads import Squads


class SetPieces(Squads[S]):
    set_pieces: Mapping[str, str]
    """The kind of score that each set piece gives. The first is meant when an event names none."""
    earned: Sequence[str] = ()
    """Those that only another event can give, as a try gives a conversion."""
    stopped_clock = False
    """Whether the clock waits for a set piece, so that a later reading shows an unrecorded one to be over."""

    @event(when=PeriodGame.in_play, law=TeamLaw.SET_PIECES, weight=0.2)
    def award(self, sheet: S, side: Seat, kind: Label | None = None) -> None:
        """The side is awarded a set piece, which must be taken before the period ends."""
        sheet.owed = [Owed(side, self.piece_meant(sheet, side, kind, self.awardable))]
        sheet.under_way = True

    def award_values(self) -> Limits:
        return {"kind": self.awardable}

    @property
    def awardable(self) -> list[str]:
        return [kind for kind in self.set_pieces if kind not in self.earned]

    @event(when=PeriodGame.in_play, law=TeamLaw.SET_PIECES, weight=0.8)
    def attempt(
        self, sheet: S, side: Seat, result: Outcome, kind: Label | None = None, member: Label | None = None
    ) -> None:
        """The side takes a set piece, whether or not its award was recorded."""
        kind = self.piece_meant(sheet, side, kind, list(self.set_pieces))
        self.check_playing(sheet, side, member)
        if result == "scored":
            self.add_score(sheet, self.scored(sheet, side, self.set_pieces[kind], member))
            return

        self.take_piece(sheet, side, self.set_pieces[kind])
        sheet.under_way = True
        if result == "retake":
            sheet.owed.insert(0, Owed(side, kind))

    def attempt_values(self) -> Limits:
        return {"kind": list(self.set_pieces)}

    def attempt_limits(self, sheet: S) -> Limits:
        return self.side_limits(sheet)

    def score_limits(self, sheet: S) -> Limits:
        return self.side_limits(sheet)

    def side_limits(self, sheet: S) -> Limits:
        awarded = self.awarded(sheet)
        return {"side": [awarded.side]} if awarded else {}

    def awarded(self, sheet: S) -> Owed | None:
        return next((owed for owed in sheet.owed if owed.awarded), None)

    def piece_meant(self, sheet: S, side: int, kind: str | None, among: Sequence[str]) -> str:
        owed = (each.kind for each in sheet.owed if each.side == side and each.kind in among)
        return kind or next(owed, among[0])

    def usual_kind(self, sheet: S, side: int) -> str:
        awarded = self.awarded(sheet)
        return self.set_pieces[awarded.kind] if awarded else super().usual_kind(sheet, side)

    def take_piece(self, sheet: S, side: int, score_kind: str) -> None:
        """Settle what is owed when a side scores or misses. Whatever was owed before it has lapsed."""
        for index, owed in enumerate(sheet.owed):
            if owed.side == side and self.set_pieces[owed.kind] == score_kind:
                del sheet.owed[: index + 1]
                return
        if score_kind in self.earned:
            raise TeamLaw.SET_PIECES.broken(f"{who(side)} is not owed a {spoken(score_kind)}")
        if (awarded := self.awarded(sheet)) and awarded.side != side:
            self.check_nothing_awarded(sheet)
        sheet.owed = []

    def add_score(self, sheet: S, scored: Scored) -> None:
        self.take_piece(sheet, scored.side, scored.kind)
        super().add_score(sheet, scored)

    def reviewable(self, sheet: S) -> None:
        """There is an award or a score to review."""
        if not self.awarded(sheet):
            super().reviewable(sheet)

    def annul(self, sheet: S) -> None:
        """A review cancels a set piece that has been awarded, or else the latest score and its consequences."""
        if awarded := self.awarded(sheet):
            sheet.owed.remove(awarded)
        else:
            super().annul(sheet)

    def undo_score(self, sheet: S, scored: Scored, review: Review) -> None:
        super().undo_score(sheet, scored, review)
        sheet.owed = []

    def pass_time(self, sheet: S, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        if self.stopped_clock:
            sheet.owed = [owed for owed in sheet.owed if owed.awarded]

    def check_nothing_awarded(self, sheet: S) -> None:
        if awarded := self.awarded(sheet):
            raise TeamLaw.SET_PIECES.broken(f"{who(awarded.side)} has yet to take the {spoken(awarded.kind)}")

    def period_may_end(self, sheet: S) -> None:
        super().period_may_end(sheet)
        self.check_nothing_awarded(sheet)

    def close_period(self, sheet: S) -> None:
        self.check_nothing_awarded(sheet)
        sheet.owed = []
        super().close_period(sheet)

    def summary(self, sheet: S, /) -> Json:
        owed = [] if self.is_over(sheet) else sheet.owed
        return super().summary(sheet) | {"owed": [{"side": each.side, "kind": each.kind} for each in owed]}

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        if any(owed.kind not in self.set_pieces for owed in sheet.owed):
            raise Impossible("a set piece of no known kind is owed", "/owed")


def spoken(kind: str) -> str:
    return kind.replace("_", " ")
