"""DanceSport: a final under the skating system, or a callback round."""

from collections import Counter
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Variant,
    between,
    event,
    length,
    note,
)
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Seats, Standing, ranked
from ruleatlas.sports.judged.pieces.ballots import MOST_ROUNDS, BallotBox, BallotLaw, Ballots
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, Attempt, Judge, flag_qualifiers
from ruleatlas.sports.judged.pieces.panels import ByJudge
from ruleatlas.sports.judged.skating_system import DancePlace, place_dance, place_final

MOST_COUPLES = 200
MOST_FINALISTS = 8

Couples = Annotated[int, between(1, MOST_COUPLES)]


class Law(Laws):
    MAJORITY = (
        "A couple is placed in the first column where more than half the judges have it that high or higher. The"
        " larger majority goes first, then the lower sum of those marks, then the next column for those still level."
        " Couples level to the end share the mean of their places. Marks are never averaged."
    )
    DANCES = (
        "Over several dances the lowest sum of places wins (rule 9); a score counts it in halves. A tie for a place"
        " goes to more dances placed that well, then to their lower sum (rule 10), then to the majorities of all"
        " marks pooled, from that column on (rule 11). That places both of two couples; of more it"
        " places only the best, and the rest return to rule 10."
    )
    RECALL = (
        "In a callback round each judge marks exactly `recall` couples in each dance. Those with most marks go"
        " through, with all who tie at the cut, unless the chair sets another number before the last sheet."
    )


class Options(Variant):
    judges: Annotated[Literal[3, 5, 7, 9, 11, 13, 15], note("The size of the panel.")] = 5
    dances: Annotated[int, between(1, MOST_ROUNDS), note("The dances, each an attempt.")] = 1
    recall: Annotated[int, between(0, MOST_COUPLES - 1), note("Couples to call back; 0 in a final.")] = 0


class Round(BallotBox, kw_only=True, omit_defaults=True):
    recalls: Annotated[list[ByJudge[Seats]], length(0, MOST_ROUNDS)] = []
    """By dance, then by judge."""
    cut: Couples | None = None


class DanceSport(Ballots[Round]):
    about = About(
        scope="A final of up to ten dances under the skating system, rules 5 to 11, or a callback round.",
        basis="The skating system, as the World DanceSport Federation uses it.",
        limitations=("The absolute judging system of WDSF championships, and redances, are not covered.",),
        records=("seven German finals of 2024 and 2025, from phyk's dancing-datacollection",),
    )
    laws = (*JUDGED_LAWS, BallotLaw, Law)
    participants = Participants(2, MOST_FINALISTS)
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(options.recall + 1, MOST_COUPLES) if options.recall else cls.participants

    def configure(self) -> None:
        self.judges = self.options.judges
        self.qualifying = self.options.recall > 0
        self.rounds = 0 if self.qualifying else self.options.dances
        self.recall_rounds = self.options.dances - self.rounds

    def initial(self) -> Round:
        recalls: list[list[list[int]]] = [[[] for _ in range(self.judges)] for _ in range(self.recall_rounds)]
        return Round(entrants=self.new_entrants(), ballots=self.blank_ballots(), recalls=recalls)

    # A callback round

    def calling_back(self, box: Round) -> None:
        """This is a callback round."""
        if not self.qualifying:
            raise Law.RECALL.broken("a final calls nobody back")

    @event(when=calling_back, law=Law.RECALL, weight=30)
    def recall(self, box: Round, judge: Judge, players: Seats, attempt: Attempt | None = None) -> None:
        """Enter the couples that one judge marks. Without `attempt` it is for the first dance that they lack."""
        dances = box.recalls[attempt - 1 : attempt] if attempt else box.recalls
        sheets = next((sheets for sheets in dances if not sheets[judge - 1]), None)
        if sheets is None:
            raise Law.RECALL.broken(f"the sheet of judge {judge} is already in; amend it instead")
        if not len(set(players)) == len(players) == self.options.recall:
            raise Law.RECALL.broken(f"a judge marks exactly {self.options.recall} different couples")
        sheets[judge - 1] = players

    def recall_values(self) -> Limits:
        return {"judge": range(1, self.judges + 1), "attempt": range(1, self.options.dances + 1)}

    def recall_sample(self, box: Round, rng: Random) -> Json | None:
        judges = [judge for judges in self.missing_sheets(box) for judge in judges]
        return (
            {"judge": judges[0], "players": rng.sample(self.seats, self.options.recall)} if judges else None
        )

    @event(when=calling_back, law=Law.RECALL, weight=0)
    def cut(self, box: Round, couples: Couples) -> None:
        """The chair sets another number of couples to go through, as when too many would tie at the cut."""
        box.cut = couples

    def is_complete(self, box: Round, player: int, /) -> bool:
        return all(map(all, box.recalls)) and super().is_complete(box, player)

    def missing_sheets(self, box: Round) -> list[list[int]]:
        recalls = [
            [judge for judge, sheet in enumerate(sheets, start=1) if not sheet] for sheets in box.recalls
        ]
        return recalls or super().missing_sheets(box)

    def has_begun(self, box: Round, player: int, /) -> bool:
        return any(player in sheet for sheets in box.recalls for sheet in sheets) or super().has_begun(
            box, player
        )

    # Standings

    def standings(self, box: Round, /) -> list[Standing]:
        lines = [Standing(seat, status=box.entrants[seat].status) for seat in self.seats]
        dancing = [line for line in lines if not line.status]
        if not self.qualifying:
            self._place_finalists(box, dancing)
            return ranked(lines)

        crosses = Counter(couple for sheets in box.recalls for sheet in sheets for couple in sheet)
        for line in dancing if crosses else ():
            line.score = crosses[line.player]
            line.merit, line.mark = (-line.score,), str(line.score)
        lines = ranked(lines)
        flag_qualifiers(lines, box.cut or self.options.recall)
        return lines

    def _place_finalists(self, box: Round, lines: list[Standing]) -> None:
        marks = self.placings(box)
        if not marks:
            return
        dances = {attempt: place_dance(placings) for attempt, placings in marks.items()}
        couples = [line.player for line in lines]
        halves = {couple: [dance[couple].halves for dance in dances.values()] for couple in couples}
        pooled = {
            couple: [mark for placings in marks.values() for mark in placings[couple]] for couple in couples
        }
        final = place_final(halves, pooled)

        for line in lines:
            couple = line.player
            line.score = sum(halves[couple])
            line.mark = _place_text(line.score)
            line.merit = (final[couple].place if len(dances) > 1 else line.score,)
            line.working["attempts"] = [
                {"attempt": attempt, "marks": marks[attempt][couple]} | _working(dance[couple])
                for attempt, dance in dances.items()
            ]
            if len(dances) > 1 and final[couple].rule > 9:
                line.working["separated_by"] = f"rule {final[couple].rule}"

    def verify_results(self, box: Round, /) -> None:
        super().verify_results(box)
        if [len(sheets) for sheets in box.recalls] != [self.judges] * self.recall_rounds:
            raise Impossible("there is not one recall sheet for each judge and dance", "/recalls")
        sizes = {size for sheets in box.recalls for sheet in sheets for size in (len(sheet), len(set(sheet)))}
        if not sizes <= {0, self.options.recall}:
            raise Impossible("a judge recalls the wrong number of couples", "/recalls")


def _place_text(halves: int) -> str:
    return decimal_text(halves * 5, 1)


def _working(placed: DancePlace) -> Json:
    return {
        "place": _place_text(placed.halves),
        "column": placed.column,
        "count": placed.majority,
        "sum": placed.total,
    }
