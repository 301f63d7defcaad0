"""Muay Thai."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Result, Seat, Variant, event, note, who
from ruleatlas.sports.combat.bout import CORNERS, BoutLaw, Stop, ahead, disqualified
from ruleatlas.sports.combat.cards import CardLaw
from ruleatlas.sports.combat.prizefight import FightLaw, RingBout, RingSport
from ruleatlas.sports.combat.rounds import RoundLaw

Kind = Literal["warning", "caution", "leg_push", "feigned_fall"]
CAUTIONED_TWICE = ("leg_push", "feigned_fall")
WARNINGS_TO_LOSE = 3


class Law(Laws):
    SCORECARD = (
        "Three judges mark each of the {options.rounds} rounds before deductions: 10 to the winner and 7 to 9 to the"
        " loser, or 10 each. A loser who was counted once in the round gets at most 8, and one counted twice 7."
    )
    COUNT = (
        "A count runs to at least eight, and is resumed if the boxer falls again without a new blow. Ten is a knockout,"
        " or twenty out of the ring; if both are counted out it is a draw. Three knockdowns in a round, or five in the"
        " bout, are a technical knockout."
    )
    PENALTY = (
        "A caution costs nothing. Pushing with the leg and feigning a fall each get two cautions, and then warnings. A"
        " warning takes a point from every card, and the third disqualifies unless the officials rule no decision."
    )
    STOPPAGE = (
        "A knockout or technical knockout wins whatever the cards say. A technical decision goes to the cards, with the"
        " partial round marked. If neither boxer can go on, it is a draw."
    )


class Options(Variant):
    rounds: Annotated[Literal[3, 5], note("The scheduled rounds.")] = 5
    round_s: Annotated[Literal[120, 180], note("The length of a round.")] = 180
    rest_s: Annotated[Literal[60, 120], note("The rest between rounds.")] = 120


class MuayThai(RingSport):
    about = About(
        scope="A bout, with judges' cards, counts and their limits, cautions, warnings and stoppages.",
        basis="World Muaythai Council rules and regulations, 2020",
        limitations=(
            "A count out of the ring is not taken for a knockdown, either on the cards or towards the limits.",
            "What scores within a round is for the judges.",
        ),
    )
    laws = (Law, CardLaw.DECISION, FightLaw.RECOVERY, RoundLaw.CLOCK, BoutLaw)
    stoppages = ("ko", "tko")
    to_the_cards = ("technical_decision",)
    drawn_stoppages = ("draw",)
    void_stoppages = ("no_decision",)
    overruling = ("no_decision",)
    knockdown_kinds = ("knockdown",)
    options: Options

    @cached_property
    def rest_s(self) -> int:  # type: ignore[override]
        return self.options.rest_s

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def most_counts(self) -> tuple[int, int]:
        return 3, 5

    def round_s(self, bout: RingBout) -> int:
        return self.options.round_s

    def check_marks(self, bout: RingBout, number: int, scores: Sequence[int]) -> None:
        super().check_marks(bout, number, scores)
        if (winner := ahead(scores)) is None:
            return
        most = 9 - min(self.knockdowns(bout, number)[1 - winner], 2)
        if scores[1 - winner] > most:
            raise Law.SCORECARD.broken(
                f"{who(1 - winner)} was counted in round {number}, and gets at most {most}"
            )

    @event(law=Law.PENALTY)
    def penalty(
        self, bout: RingBout, player: Seat, kind: Kind = "warning", no_decision: bool = False
    ) -> None:
        """Caution or warn a boxer. With a third warning the officials may rule `no_decision`."""
        earlier = sum((each.player, each.kind) == (player, kind) for each in bout.deductions)
        self.deduct(bout, player, kind, int(kind == "warning" or (kind in CAUTIONED_TWICE and earlier >= 2)))
        if no_decision and warnings(bout)[player] < WARNINGS_TO_LOSE:
            raise Law.PENALTY.broken("only a third warning ends the bout")
        if no_decision:
            bout.stop = Stop("no_decision")

    def decision(self, bout: RingBout) -> Result | None:
        if losers := [seat for seat in CORNERS if warnings(bout)[seat] >= WARNINGS_TO_LOSE]:
            return disqualified(losers, Law.PENALTY, "disqualification")
        return super().decision(bout)

    def summary(self, bout: RingBout) -> Json:
        return super().summary(bout) | {"warnings": warnings(bout)}


def warnings(bout: RingBout) -> list[int]:
    return [sum(each.points for each in bout.deductions if each.player == seat) for seat in CORNERS]
