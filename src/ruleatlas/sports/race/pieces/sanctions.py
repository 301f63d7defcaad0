"""Penalties that officials choose, and faults that the rules price."""

from collections.abc import Mapping, Sequence
from random import Random

from ruleatlas.core import Impossible, Json, Label, Laws, Limits, Remark, Seat, event, who
from ruleatlas.sports.field import FieldLaw, grouped
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import MOST_FAULTS, Adjustment, Fault, Rank, Run
from ruleatlas.sports.race.pieces.start_lists import S
from ruleatlas.sports.race.pieces.timing import DAY, LONGEST, SECOND

Price = str | int
"""What a fault costs: a status, or so many milliseconds."""


class PenaltyLaw(Laws):
    PENALTY = (
        "Penalties add up, and are added to the official time; a negative one is a credit. The sum then ranks,"
        " but no limit is measured against it."
    )


class FaultLaw(Laws):
    FAULTS = "Each kind of fault has a fixed consequence ({rules.tariff_wording})."


class Penalties(Race[S]):
    early_start_ms: int = 0
    """The least penalty that an early start must bring, where the rules demand one."""

    @event(when=Race.racing, law=PenaltyLaw.PENALTY, weight=0.4)
    def penalty(
        self, sheet: S, player: Seat, time_ms: Adjustment | None = None, reason: Remark | None = None
    ) -> None:
        """Add time to a player's run, or with a negative time give some back."""
        if not time_ms:
            raise PenaltyLaw.PENALTY.needs("say how much the penalty is")
        run = self.penalised_run(sheet, player, reason)
        run.penalty_ms += time_ms
        if abs(run.penalty_ms) > LONGEST:
            raise PenaltyLaw.PENALTY.broken(f"the penalties of {who(player)} pass {LONGEST // DAY} days")
        time = self.official_ms(sheet, player, run)
        if run.penalty_ms < 0 and time is not None and time + run.penalty_ms <= 0:
            raise PenaltyLaw.PENALTY.broken(f"{who(player)} cannot be credited with their whole time")
        self.check_run(sheet, player, run)

    def penalty_values(self) -> Limits:
        return {"time_ms": range(-DAY, DAY + 1, self.precision.step_ms)}

    def penalty_sample(self, sheet: S, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "time_ms": rng.choice((2, 5, 30)) * SECOND}

    def decisions_due(self, sheet: S, /) -> list[str]:
        unpunished = [
            seat
            for seat, run in enumerate(sheet.round.runs if self.early_start_ms else ())
            if self.left_early(sheet, seat)
            and run.penalty_ms < self.early_start_ms
            and not (sheet.entrants[seat].status or self.status_of(sheet, seat, run))
        ]
        due = [f"a penalty for the early start of {who(seat)}" for seat in unpunished]
        return super().decisions_due(sheet) + due

    def penalised_run(self, sheet: S, player: int, reason: str | None) -> Run:
        run = self.run_of(sheet, player)
        if run.status == "dns":
            raise FieldLaw.STATUS.broken(f"{who(player)} did not start")
        if reason:
            if len(run.penalty_reasons) == MOST_FAULTS:
                raise PenaltyLaw.PENALTY.broken(f"{who(player)} already has {MOST_FAULTS} penalties")
            run.penalty_reasons = [*run.penalty_reasons, reason]
        return run


class Faults(Race[S]):
    tariff: Mapping[str, Price]
    fault_places: Sequence[int] = ()
    """The numbers that `at` may take: gates, hurdles, legs. Empty where a fault has no place."""

    @property
    def tariff_wording(self) -> str:
        kinds = grouped(self.tariff, lambda kind: self.tariff[kind])
        return "; ".join(
            f"{', '.join(f'`{kind}`' for kind in alike)}: {_consequence(price)}"
            for price, alike in kinds.items()
        )

    @event(when=Race.racing, law=FaultLaw.FAULTS, weight=0.3)
    def fault(self, sheet: S, player: Seat, kind: Label, at: Rank | None = None) -> None:
        """Record a fault, whose consequence the rules fix."""
        self.record_fault(sheet, player, Fault(kind=kind, at=at))

    def fault_values(self) -> Limits:
        return {"kind": list(self.tariff), "at": self.fault_places}

    def record_fault(self, sheet: S, player: int, fault: Fault) -> None:
        run = self.on_course(sheet, player)
        if len(run.faults) == MOST_FAULTS:
            raise FaultLaw.FAULTS.broken(f"{who(player)} already has {MOST_FAULTS} faults")
        run.faults = [*run.faults, fault]
        self._apply(run, fault)
        self.check_run(sheet, player, run)

    def _apply(self, run: Run, fault: Fault) -> None:
        if isinstance(code := self.tariff[fault.kind], str):
            run.exclude(code, described(fault))

    def reinstate(self, run: Run) -> None:
        super().reinstate(run)
        for fault in run.faults:
            self._apply(run, fault)

    def may_have_crossed(self, run: Run) -> bool:
        """A sled or a boat that has lost someone still stops the clock."""
        by_fault = run.status == "dnf" and any(self.tariff[each.kind] == "dnf" for each in run.faults)
        return by_fault or super().may_have_crossed(run)

    def added_ms(self, sheet: S, player: int, run: Run) -> int:
        priced = (
            price * each.count for each in run.faults if isinstance(price := self.tariff[each.kind], int)
        )
        return super().added_ms(sheet, player, run) + sum(priced)

    def working(self, sheet: S, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {
            "faults": [described(each) for each in run.faults] or None
        }

    def verify_results(self, sheet: S, /) -> None:
        for round_ in sheet.rounds:
            if any(fault.kind not in self.tariff for run in round_.runs for fault in run.faults):
                raise Impossible("a run has a fault that this sport does not know", "/rounds")
        super().verify_results(sheet)


def _consequence(price: Price) -> str:
    if isinstance(price, str):
        return f"`{price}`"
    return f"{price // SECOND} s added" if price else "only noted"


def described(fault: Fault) -> str:
    times = f" x{fault.count}" if fault.count > 1 else ""
    return f"{fault.kind.replace('_', ' ')}{times}{f' at {fault.at}' if fault.at else ''}"
