"""Rope skipping: the speed events."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Json,
    Laws,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Field, FieldEvent, FieldLaw, Standing, ranked

DEDUCTION = 10
AGREEMENT = 3
SWITCHES = {"speed_relay": 3, "double_under_relay": 1}

Jumps = Annotated[int, between(0, 2000)]
Counts = Annotated[list[Jumps], length(1, 5)]
Hundredths = Annotated[int, between(0, 200_000)]


class Law(Laws):
    COUNT = (
        "One count stands and two are averaged. Of three, the closest two are averaged, the higher pair if the gaps"
        " are equal. Of four or five, the highest and lowest are dropped. If no two judges are within 3, the score"
        " is flagged, but stands unless there is a recount or a re-skip, which replaces it."
    )
    DEDUCTIONS = (
        "A false start deducts 10, once, and so does each false switch of a relay. An official score given without"
        " counts already holds its deductions."
    )
    SCORE = (
        "The score is the count less deductions, rounded half up to 0.01 and at least 0. The highest wins; in"
        " hundredths, it is the placement's score."
    )


class Options(Variant):
    event: Annotated[
        Literal["sprint", "endurance", "speed_relay", "double_under_relay"],
        note("30 s or 180 s alone; four athletes for 30 s each; or two, counting double unders."),
    ] = "sprint"


class Attempt(Data, kw_only=True, omit_defaults=True):
    counts: Counts | None = None
    official_hundredths: Hundredths | None = None
    false_start: bool = False
    false_switches: Annotated[int, between(0, 3)] = 0
    points_lost: Jumps = 0

    @property
    def deductions(self) -> int:
        return DEDUCTION * (self.false_start + self.false_switches) + self.points_lost

    @property
    def score(self) -> int | None:
        if not self.counts:
            return self.official_hundredths
        return max(rounded((panel_count(self.counts) - self.deductions) * 100), 0)


class Trial(Field, kw_only=True, omit_defaults=True):
    attempts: PerSeat[Attempt]


def panel_count(counts: Sequence[int]) -> Fraction:
    kept = sorted(counts)
    if len(kept) == 3:
        kept = kept[:2] if kept[1] - kept[0] < kept[2] - kept[1] else kept[1:]
    elif len(kept) > 3:
        kept = kept[1:-1]
    return Fraction(sum(kept), len(kept))


class RopeSkipping(FieldEvent[Trial]):
    about = About(
        scope="A speed event: the panel's count, deductions, recounts, re-skips and places.",
        basis="IJRU Rule Book 4, speed events.",
        limitations=(
            "Judges count the jumps. Rounding to 0.01 and the floor of 0 are this library's convention.",
        ),
    )
    laws = (FieldLaw, Law)
    participants = Participants(1, 500)
    options: Options

    def initial(self) -> Trial:
        return Trial(entrants=self.new_entrants(), attempts=[Attempt() for _ in self.seats])

    @event(law=Law.COUNT, weight=8)
    def marks(
        self,
        trial: Trial,
        player: Seat,
        counts: Counts | None = None,
        score_hundredths: Hundredths | None = None,
        recount: bool = False,
    ) -> None:
        """Record the judges' counts or the official score; a recount replaces them."""
        self.check_in_event(trial, player)
        attempt = trial.attempts[player]
        if recount != (attempt.score is not None):
            raise Law.COUNT.broken(f"{who(player)} has {'no count yet' if recount else 'a count already'}")
        if counts is None and score_hundredths is None:
            raise Law.COUNT.needs("give the counts or the score")
        attempt.counts, attempt.official_hundredths = counts, None if counts else score_hundredths
        if score_hundredths not in (None, attempt.score):
            raise Law.SCORE.broken(f"the counts of {who(player)} do not make that score")

    def marks_sample(self, trial: Trial, rng: Random) -> Json | None:
        return {
            "player": rng.choice(self.unresolved(trial) or self.seats),
            "counts": rng.choices(range(80, 90), k=3),
        }

    def _deductible(self, trial: Trial, player: int) -> Attempt:
        self.check_in_event(trial, player)
        if trial.attempts[player].official_hundredths is not None:
            raise Law.DEDUCTIONS.broken(f"the official score of {who(player)} already holds its deductions")
        return trial.attempts[player]

    @event(law=Law.DEDUCTIONS, weight=0.2)
    def false_start(self, trial: Trial, player: Seat) -> None:
        """Record a false start. The attempt goes on."""
        attempt = self._deductible(trial, player)
        if attempt.false_start:
            raise Law.DEDUCTIONS.broken(f"{who(player)} has already false-started")
        attempt.false_start = True

    def is_relay(self, trial: Trial) -> None:
        """The event is a relay."""
        if self.options.event not in SWITCHES:
            raise Law.DEDUCTIONS.broken("only a relay has switches")

    @event(when=is_relay, law=Law.DEDUCTIONS, weight=0.2)
    def false_switch(self, trial: Trial, player: Seat) -> None:
        """Record that a relay's next athlete began early."""
        self._deductible(trial, player).false_switches += 1
        self._check_switches(trial.attempts[player])

    def _check_switches(self, attempt: Attempt) -> None:
        if attempt.false_switches > (switches := SWITCHES.get(self.options.event, 0)):
            raise Law.DEDUCTIONS.broken(f"this event has {switches} switches")

    @event(law=Law.DEDUCTIONS, weight=0.2)
    def penalty(self, trial: Trial, player: Seat, points: Annotated[int, between(1, 100)]) -> None:
        """Deduct so many jumps."""
        attempt = self._deductible(trial, player)
        attempt.points_lost = min(attempt.points_lost + points, 2000)

    @event(law=Law.COUNT, weight=0.1)
    def rerun(self, trial: Trial, player: Seat) -> None:
        """Grant a re-skip, which replaces the attempt."""
        entrant = trial.entrants[player]
        if entrant.status == "dnf":
            entrant.status = entrant.reason = None
        else:
            self.check_in_event(trial, player)
            if not self.has_begun(trial, player):
                raise Law.COUNT.broken(f"{who(player)} has made no attempt to repeat")
        trial.attempts[player] = Attempt()

    def has_begun(self, trial: Trial, player: int, /) -> bool:
        return trial.attempts[player] != Attempt()

    def unresolved(self, trial: Trial, /) -> list[int]:
        return [
            seat
            for seat in self.seats
            if trial.attempts[seat].score is None and not trial.entrants[seat].status
        ]

    def standings(self, trial: Trial, /) -> list[Standing]:
        return ranked(_line(seat, trial.attempts[seat], trial.entrants[seat].status) for seat in self.seats)

    def verify_results(self, trial: Trial, /) -> None:
        for attempt in trial.attempts:
            self._check_switches(attempt)


def _line(seat: int, attempt: Attempt, status: str | None) -> Standing:
    gaps = [higher - lower for lower, higher in pairwise(sorted(attempt.counts or ()))]
    working = {
        "counts": attempt.counts,
        "count": attempt.counts and decimal_text(rounded(panel_count(attempt.counts) * 100), 2),
        "deductions": attempt.deductions,
        "open_to_recount": min(gaps, default=0) > AGREEMENT,
    }
    if status or (score := attempt.score) is None:
        return Standing(seat, status=status, working=working)
    return Standing(seat, (-score,), score, decimal_text(score, 2), working=working)
