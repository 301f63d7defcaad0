"""Events of several rounds, and results that sum their runs or take the best."""

from collections.abc import Sequence
from math import inf
from typing import Literal

from ruleatlas.core import Json, Laws, Result, event, no_winner
from ruleatlas.sports.field import FieldLaw, Standing, best, named, open_ties, placed, ranked
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import Round, Run
from ruleatlas.sports.race.pieces.start_lists import S


class RoundLaw(Laws):
    ROUNDS = "A round is closed once all its starters have a result or a status. Confirming the result closes the last."


class RunLaw(Laws):
    RUNS = "{rules.scoring_wording}."
    CANCELLED_RUN = "A cancelled run counts for nobody, not even for those who had completed it."


class Rounds(Race[S]):
    def a_round_follows(self, sheet: S) -> None:
        """Another round is still to come."""
        if len(sheet.rounds) >= self.most_rounds:
            raise RoundLaw.ROUNDS.broken("this is the last round, which `confirm` closes")

    @event(when=a_round_follows, weight=3)
    def close_round(self, sheet: S) -> None:
        """End this round and open the next."""
        super().check_complete(sheet)
        standings = self.standings(sheet)
        if facts := self.missing_facts(sheet, standings):
            raise RoundLaw.ROUNDS.needs(f"the round awaits {facts[0]}")
        for stake, seats in open_ties(standings).items():
            raise RoundLaw.ROUNDS.broken(f"the round awaits a tie_break between {named(seats)} for {stake}")
        self.next_round(sheet)

    def next_round(self, sheet: S) -> None:
        if sheet.round.order is None:
            self.begin_round(sheet)
        sheet.rounds.append(self.new_round())

    def check_complete(self, sheet: S) -> None:
        super().check_complete(sheet)
        if len(sheet.rounds) < self.most_rounds:
            raise RoundLaw.ROUNDS.broken(f"this is round {len(sheet.rounds)} of {self.most_rounds}")

    def summary(self, sheet: S, /) -> Json:
        return super().summary(sheet) | {"round": len(sheet.rounds), "rounds": self.most_rounds}


class Runs(Rounds[S]):
    scoring: Literal["sum", "best"] = "sum"

    @property
    def scoring_wording(self) -> str:
        if self.most_rounds == 1:
            return "There is one run, and the lowest time wins"
        if self.scoring == "best":
            return f"The best of {self.most_rounds} runs counts, and the next best separates equals"
        return (
            f"The official times of {self.most_rounds} runs are summed, and a status in any leaves no place"
        )

    @event(when=Race.racing, rare=True)
    def cancel_round(self, sheet: S) -> None:
        """Strike out the present run for everyone, and go on to the next."""
        sheet.round.cancelled = True
        if len(sheet.rounds) < self.most_rounds:
            self.next_round(sheet)

    def racing(self, sheet: S) -> None:
        if sheet.round.cancelled:
            raise RunLaw.CANCELLED_RUN.broken("the last run is cancelled")

    def run_of(self, sheet: S, player: int) -> Run:
        self.racing(sheet)
        return super().run_of(sheet, player)

    def unresolved(self, sheet: S, /) -> list[int]:
        return [] if sheet.round.cancelled else super().unresolved(sheet)

    def official_result(self, sheet: S) -> Result:
        if all(round_.cancelled for round_ in sheet.rounds):
            return no_winner("no_contest", FieldLaw.ABANDONMENT, "cancelled")
        return super().official_result(sheet)

    # Who starts

    def derived_order(self, sheet: S) -> list[int]:
        earlier = sheet.rounds[:-1]
        if not earlier:
            return self.first_order(sheet)

        before = earlier[-1]
        order = sorted(before.order or (), key=lambda seat: before.slots[seat].position or self.players + 1)
        if self.scoring == "best" or all(round_.cancelled for round_ in earlier):
            return [seat for seat in order if not sheet.entrants[seat].status]

        lines = self.combined(sheet, earlier)
        turn = {seat: index for index, seat in enumerate(order)}
        for line in lines:
            line.listing = (turn.get(line.player, self.players),)
        still_in = [line for line in placed(ranked(lines)) if not line.status]
        return self.later_order(sheet, still_in)

    def first_order(self, sheet: S) -> list[int]:
        return list(self.seats)

    def later_order(self, sheet: S, still_in: list[Standing]) -> list[int]:
        """Who starts a later run of a summed event. Those still in come best first, equals as they last started."""
        return as_last_started(still_in)

    # Results

    def classification(self, sheet: S) -> list[Standing]:
        if self.most_rounds == 1 and not sheet.round.cancelled:
            return super().classification(sheet)
        return ranked(self.combined(sheet, sheet.rounds))

    def combined(self, sheet: S, rounds: Sequence[Round]) -> list[Standing]:
        """Each seat's line over these rounds."""
        numbered = [(number, each) for number, each in enumerate(rounds, 1) if not each.cancelled]
        results = {number: self.round_lines(sheet, round_) for number, round_ in numbered}
        combine = self._best_of if self.scoring == "best" else self._sum_of

        lines = []
        for seat in self.seats:
            runs = {number: results[number][seat] for number, each in numbered if not each.slots[seat].absent}
            line = Standing(seat, working={"runs": [_run_row(number, run) for number, run in runs.items()]})
            combine(line, runs, len(numbered))
            if status := sheet.entrants[seat].status:
                line = Standing(seat, status=status, working={"runs": line.working["runs"]})
            if line.merit is not None:
                line.merit += self.countback(sheet, seat)
                line.mark = None if line.score is None else self.precision.text(line.score)
            line.listing = self.listing(sheet, seat)
            lines.append(line)
        return lines

    def _sum_of(self, line: Standing, runs: dict[int, Standing], held: int) -> None:
        for number, run in runs.items():
            if run.status:
                line.status = run.status
                line.working["status_text"] = f"{run.status.upper()}{number}"
                return
        times = [run.score for run in runs.values() if run.score is not None]
        if times:
            line.score = sum(times)
            line.merit = (-len(times), line.score)
            line.status = "dnq" if len(runs) < held else None

    def _best_of(self, line: Standing, runs: dict[int, Standing], held: int) -> None:
        times = sorted(run.score for run in runs.values() if run.score is not None)
        statuses = [run.status for run in runs.values() if run.status]
        if times:
            line.score = times[0]
            line.merit = (*times, *[inf] * (held - len(times)))
        elif statuses and len(statuses) == len(runs):
            line.status = "dnf" if "dnf" in statuses else min(statuses, key=lambda code: code == "dns")

    def annotate(self, sheet: S, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        leader = standings[0].merit
        for line in standings if leader and self.scoring == "sum" and self.most_rounds > 1 else ():
            if leader and line.merit and line.merit[0] != leader[0]:
                line.working.pop("gap", None)  # over fewer runs than the leader's


def _run_row(number: int, run: Standing) -> Json:
    return {"run": number, "mark": run.mark, "status": run.status} | run.working


def as_last_started(still_in: Sequence[Standing]) -> list[int]:
    return [line.player for line in sorted(still_in, key=lambda line: line.listing)]


def slowest_first(lines: Sequence[Standing]) -> list[int]:
    """Reverse a ranking, but leave equals in the order in which they are listed."""
    return [line.player for line in sorted(lines, key=lambda line: -(line.place or 0))]


def leaders_reversed(lines: Sequence[Standing], leaders: int, cut: int = 0) -> list[int]:
    """So many leaders from slowest to fastest, then the others by rank. Ties on a boundary go with the better side."""
    starters = best(lines, cut) if cut else list(lines)
    first = best(starters, leaders)
    return slowest_first(first) + [line.player for line in starters[len(first) :]]
