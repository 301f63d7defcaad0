"""Bodybuilding: the lowest sum of the judges' places wins."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, between, note
from ruleatlas.sports.field import Standing, grouped, ranked
from ruleatlas.sports.judged.pieces.ballots import BallotBox, BallotLaw, Ballots, Placings
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, flag_qualifiers
from ruleatlas.sports.judged.pieces.panels import Panel

ROUNDS = {
    "comparison": {"comparison": 1},
    "with_routine": {"comparison": 2, "routine": 1},
    "two_equal": {"prejudging": 1, "final": 1},
}
"""The weight of each round."""


class Law(Laws):
    SCORE = (
        "Of each athlete's {options.judges} places, the best {rules.drop} and the worst {rules.drop} are dropped and"
        " the rest added. The lowest sum wins."
    )
    ROUNDS = (
        "With a posing routine the comparison counts twice, and decides ties. Of two equal rounds, the final decides"
        " ties. A round from which some advance has no winner, and the next starts from nothing."
    )
    RELATIVE_PLACEMENT = (
        "Unless shared, a tie goes to the athlete whom most judges put ahead, dropped places included. Three or more"
        " are ordered by such pairings won, again within any smaller tie; a full circle is shared."
    )


class Options(Variant):
    judges: Annotated[Literal[5, 7, 9, 11], note("The size of the panel.")] = 5
    rounds: Annotated[
        Literal["comparison", "with_routine", "two_equal"],
        note("One round, or which two; the second is attempt 2."),
    ] = "comparison"
    advance: Annotated[int, between(0, 40), note("How many are flagged for the next round.")] = 0
    tie_break: Annotated[Literal["relative", "shared"], note("What separates equal sums.")] = "relative"


class Bodybuilding(Ballots[BallotBox]):
    about = About(
        scope="One class: the judges' placings, trimmed sums, relative placement and up to two rounds.",
        basis="International Fitness and Bodybuilding Federation rules for men's bodybuilding.",
        limitations=(
            "The treatment of circular ties, the trimming of eleven judges and the weight of the posing routine have"
            " not been checked against the rulebook.",
            "Elimination rounds marked with crosses are not covered.",
        ),
    )
    laws = (*JUDGED_LAWS, BallotLaw, Law)
    participants = Participants(1, 40)
    options: Options

    def configure(self) -> None:
        self.judges = self.options.judges
        self.drop = 1 if self.judges <= 7 else 2
        self.panel = Panel(self.judges, range(1, self.players + 1), drop=self.drop, decimals=0)
        self.weights = list(ROUNDS[self.options.rounds].items())
        self.rounds = len(self.weights)
        self.qualifying = self.options.advance > 0
        self.deciding_round = 2 if self.options.rounds == "two_equal" else 1

    def initial(self) -> BallotBox:
        return BallotBox(entrants=self.new_entrants(), ballots=self.blank_ballots())

    def standings(self, box: BallotBox, /) -> list[Standing]:
        rounds = self.placings(box)
        lines = [Standing(seat, status=box.entrants[seat].status) for seat in self.seats]
        marked = [line for line in lines if rounds and not line.status]
        for line in marked:
            self._add_up(line, rounds)
        if self.options.tie_break == "relative" and self.deciding_round in rounds:
            for tied in grouped(marked, lambda line: line.score).values():
                self._break_tie(tied, rounds[self.deciding_round])

        lines = ranked(lines)
        flag_qualifiers(lines, self.options.advance)
        return lines

    def _sum(self, places: Sequence[int]) -> int:
        return sum(self.panel.kept(places))

    def _add_up(self, line: Standing, rounds: dict[int, Placings]) -> None:
        total, working = 0, []
        for attempt, placings in rounds.items():
            (name, weight), places = self.weights[attempt - 1], placings[line.player]
            total += self._sum(places) * weight
            working.append(
                {"attempt": attempt, "round": name, "score": str(self._sum(places))}
                | self.panel.working(places)
            )
        line.merit, line.score, line.mark, line.working = (total,), total, str(total), {"attempts": working}

    def _break_tie(self, tied: list[Standing], placings: Placings) -> None:
        round_name, _ = self.weights[self.deciding_round - 1]
        sums = {line.player: self._sum(placings[line.player]) for line in tied}
        for level in _split(tied, sums, round_name):
            _place_relatively(level, placings)


def _split(tied: list[Standing], merits: dict[int, int], criterion: str) -> list[list[Standing]]:
    levels = list(grouped(tied, lambda line: merits[line.player]).values())
    for line in tied if len(levels) > 1 else ():
        line.merit = (*(line.merit or ()), merits[line.player])
        line.working["separated_by"] = criterion
    return levels


def _place_relatively(tied: list[Standing], placings: Placings) -> None:
    defeats = {
        line.player: sum(_is_preferred(placings[rival.player], placings[line.player]) for rival in tied)
        for line in tied
    }
    levels = _split(tied, defeats, "relative placement")
    for level in levels if len(levels) > 1 else ():
        _place_relatively(level, placings)


def _is_preferred(places: Sequence[int], rival_places: Sequence[int]) -> bool:
    ahead = sum(place < rival for place, rival in zip(places, rival_places, strict=True))
    return 2 * ahead > len(places)
