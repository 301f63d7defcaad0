"""What the jumps and throws share: a qualifying round or a final, a standard, and the judges' reasons."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from ruleatlas.core import Impossible, Laws, Participants, Variant, between, note, who
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing
from ruleatlas.sports.measured.attempts import Attempts, Competition, qualify, reaches

BASIS = "World Athletics Technical Rules, 2025"
JUDGES_DECIDE = (
    "The judges rule on each trial and keep its time; only their decisions and readings are recorded."
)

Centimetres = Annotated[int, between(1, 12_000)]
Call = Literal["valid", "foul", "pass", "broken"]
"""The judges' call. `broken` is an implement that broke through no fault of the athlete's."""


class QualifyingLaw(Laws):
    QUALIFYING = (
        "In a qualifying round, whoever reaches the standard has `Q` and stops. If fewer than {options.advance} do,"
        " the best of the others in all groups fill the quota with `q`, with all who tie for its last spot. Nobody"
        " qualifies without a mark, and nobody wins. A final has no standard and one group."
    )
    SETUP = "The competition's conditions are set before its first trial."


class RoundOptions(Variant):
    round: Annotated[Literal["qualification", "final"], note("A qualifying round, or a final.")] = (
        "qualification"
    )
    advance: Annotated[int, between(1, 32), note("The fewest who qualify.")] = 12


class FieldCompetition(Competition, kw_only=True, omit_defaults=True):
    standard_cm: Centimetres | None = None


A = TypeVar("A", bound=FieldCompetition)


def metres(centimetres: int) -> str:
    return decimal_text(centimetres, 2)


class JumpsAndThrows(Attempts[A]):
    participants = Participants(1, 64)
    options: RoundOptions
    fouls: Sequence[str]
    """The reasons for which a trial may fail."""
    breakable = False
    """Whether a broken implement earns a replacement trial."""

    def configure(self) -> None:
        self.qualifying = self.options.round == "qualification"
        self.groups = 2 if self.qualifying else 1

    @property
    def foul_list(self) -> str:
        return ", ".join(f"`{foul}`" for foul in self.fouls)

    @property
    def calls_made(self) -> tuple[str, ...]:
        return ("valid", "foul", "pass", "broken") if self.breakable else ("valid", "foul", "pass")

    def before_first_trial(self, field: A) -> None:
        """No trial has been recorded."""
        if any(self.has_begun(field, seat) for seat in self.seats):
            raise QualifyingLaw.SETUP.broken("the competition has begun")

    def check_below_standard(self, field: A, player: int, best_cm: int | None) -> None:
        if reaches(best_cm, field.standard_cm):
            raise QualifyingLaw.QUALIFYING.broken(
                f"{who(player)} has reached the standard, and takes no more trials"
            )

    def standings(self, field: A, /) -> list[Standing]:
        standings = super().standings(field)
        if self.qualifying:
            qualify(standings, self.options.advance, field.standard_cm)
        return standings

    def verify_results(self, field: A, /) -> None:
        super().verify_results(field)
        if field.standard_cm and not self.qualifying:
            raise Impossible("a final has no qualifying standard", "/standard_cm")
