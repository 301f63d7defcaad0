"""Flat racing."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Laws,
    Participants,
    PerSeat,
    Result,
    Seat,
    Variant,
    between,
    event,
    length,
    no_winner,
    note,
    ranking,
    who,
)
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, grouped, placed, ranked
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    Clock,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    Heat,
    OrderLaw,
    Rank,
    Run,
    Sheet,
    Time,
)
from ruleatlas.sports.race.pieces.order import crossings

MOST_DEMOTIONS = 40

Grams = Annotated[int, between(30_000, 120_000)]
Margin = Annotated[int, between(0, 99_999)]
Prizes = Annotated[list[Annotated[int, between(0, 10**12)]], length(0, 40)]


class Law(Laws):
    RUNNERS = (
        "A horse withdrawn, or denied a fair start, is a non-runner (`nr`). A lone runner walks over; with no"
        " finisher there is no contest."
    )
    DEMOTION = (
        "Stewards may put a finisher directly behind one that it did not finish behind, or last. Every horse in"
        " between moves up, and the times stand."
    )
    WEIGHING = (
        "Weighing in over {options.underweight_tolerance_g} g light disqualifies. `confirm` is the"
        " weighed-in signal."
    )
    MARGINS = (
        "A margin is given, or is the gap in time at {options.lengths_per_second_tenths} tenths of"
        " a length a second."
    )
    PRIZES = "Dead-heaters share equally the prizes for the places that they cover, rounded down."


class Options(Variant):
    lengths_per_second_tenths: Annotated[
        Literal[60, 55, 50], note("The scale of margins; less on soft going.")
    ] = 60
    underweight_tolerance_g: Annotated[int, between(0, 1000), note("How light a rider may weigh in.")] = 500


class Demotion(Data, kw_only=True):
    player: Seat
    behind: Seat | None


class Racecard(Sheet, kw_only=True, omit_defaults=True):
    margins: PerSeat[Margin | None]
    demotions: Annotated[list[Demotion], length(0, MOST_DEMOTIONS)] = []
    prizes: Prizes = []


class HorseRacing(FalseStarts[Racecard], Faults[Racecard]):
    about = About(
        scope="A flat race: the order past the post, dead heats, margins, demotions, weighing in and prizes.",
        basis="IFHA International Agreement, 2025, with British practice for margins.",
        limitations=(
            "The judge and the stewards decide; betting is not covered. Margins cut to 0.01 are this"
            " library's convention.",
            "The weight tolerance varies by country, and has not been checked against a rulebook.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, FalseStartLaw.RECALL, FaultLaw, Law)
    participants = Participants(1, 40)
    options: Options
    omits = ("false_start",)
    codes = ("nr", "dnf", "dsq")
    start_mode = "mass"
    by_order = True
    tariff = {
        **dict.fromkeys(("refused_to_race", "pulled_up", "fell", "unseated_rider"), "dnf"),
        **dict.fromkeys(("failed_to_weigh_in", "wrong_course"), "dsq"),
    }

    def initial(self) -> Racecard:
        return self.blank(Racecard, margins=[None] * self.players)

    @event(law=Law.PRIZES, weight=0.2)
    def setup(self, sheet: Racecard, prizes: Prizes) -> None:
        """Give the prize for each place."""
        sheet.prizes = prizes

    def on_course(self, sheet: Racecard, player: int) -> Run:
        if sheet.round.runs[player].status == "nr":
            raise Law.RUNNERS.broken(f"{who(player)} is a non-runner")
        return super().on_course(sheet, player)

    def call_back(self, sheet: Racecard, heat: Heat) -> None:
        withdrawn = {seat: run.reason for seat, run in enumerate(sheet.round.runs) if run.status == "nr"}
        super().call_back(sheet, heat)
        for seat, reason in withdrawn.items():
            sheet.round.runs[seat] = Run(status="nr", reason=reason)

    def finish(
        self,
        sheet: Racecard,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        margin_hundredths: Margin | None = None,
    ) -> None:
        """Record a finish: the place past the post, and a time or the lengths behind the horse ahead."""
        if margin_hundredths is not None:
            if time_ms or clock_ms or place == 1:
                raise Law.MARGINS.broken("a margin is for a beaten horse that has no time")
            sheet.margins[player] = margin_hundredths
        super().finish(sheet, player, time_ms, clock_ms, place)

    @event(law=Law.WEIGHING, weight=0)
    def weighing(self, sheet: Racecard, player: Seat, out_g: Grams, in_g: Grams) -> None:
        """Record a rider's weights before and after the race."""
        run = self.on_course(sheet, player)
        if out_g - in_g > self.options.underweight_tolerance_g:
            run.exclude("dsq", "weighed in light")

    @event(law=Law.DEMOTION, weight=0.2)
    def penalty(self, sheet: Racecard, player: Seat, behind: Seat | None = None, last: bool = False) -> None:
        """Put a horse directly behind the one that it hampered, or last."""
        if last == (behind is not None):
            raise Law.DEMOTION.needs("say either behind which horse, or last")
        rank = {seat: index for index, level in enumerate(self._amended(sheet)) for seat in level}
        if player not in rank or (behind is not None and behind not in rank):
            raise Law.DEMOTION.broken("only a finisher is demoted, and only behind another")
        if behind is not None and (behind == player or rank[behind] < rank[player]):
            raise Law.DEMOTION.broken(f"{who(player)} is not ahead of {who(behind)}, or level")
        if len(sheet.demotions) == MOST_DEMOTIONS:
            raise Law.DEMOTION.broken(f"a race has at most {MOST_DEMOTIONS} demotions")
        sheet.demotions.append(Demotion(player=player, behind=behind))

    def _past_the_post(self, sheet: Racecard) -> list[list[int]]:
        runs = sheet.round.runs
        home = [seat for seat, run in enumerate(runs) if run.finished and run.status in (None, "dsq")]
        crossed = crossings(home, runs)
        return [level for _, level in sorted(grouped(home, crossed.__getitem__).items())]

    def _amended(self, sheet: Racecard) -> list[list[int]]:
        order = self._past_the_post(sheet)
        for demotion in sheet.demotions:
            order = _after(demotion, order)
        return order

    def _walkover(self, sheet: Racecard) -> int | None:
        runners = [seat for seat, run in enumerate(sheet.round.runs) if run.status != "nr"]
        return runners[0] if len(runners) == 1 else None

    def unresolved(self, sheet: Racecard, /) -> list[int]:
        return super().unresolved(sheet) if self._walkover(sheet) is None else []

    def standings(self, sheet: Racecard, /) -> list[Standing]:
        lines, order = self.round_lines(sheet, sheet.round), self._past_the_post(sheet)
        first = 1
        for level in order:
            for seat in level:
                lines[seat].working["past_the_post"] = first
            first += len(level)
        for ahead, seat in pairwise(chain.from_iterable(order)):
            if (margin := self._margin(sheet, ahead, seat)) is not None:
                lines[seat].working["margin"] = decimal_text(margin, 2)

        walkover = self._walkover(sheet)
        for index, level in enumerate(self._amended(sheet) if walkover is None else [[walkover]]):
            for seat in level:
                lines[seat].merit = None if lines[seat].status else (index,)
        standings = ranked(lines)
        if sheet.prizes:
            _share_prizes(standings, sheet.prizes)
        return standings

    def _margin(self, sheet: Racecard, ahead: int, seat: int) -> int | None:
        """In hundredths of a length."""
        before_ms, time_ms = (self.official_ms(sheet, each, sheet.round.runs[each]) for each in (ahead, seat))
        if sheet.margins[seat] is not None or before_ms is None or time_ms is None:
            return sheet.margins[seat]
        return max(time_ms - before_ms, 0) * self.options.lengths_per_second_tenths // 100

    def official_result(self, sheet: Racecard) -> Result:
        standings = self.standings(sheet)
        if not placed(standings):
            return no_winner("no_contest", Law.RUNNERS, "no_finisher")
        if self._walkover(sheet) is not None:
            return ranking([line.placing() for line in standings], Law.RUNNERS, "walkover")
        return super().official_result(sheet)


def _after(demotion: Demotion, order: list[list[int]]) -> list[list[int]]:
    """The order after a demotion, which lapses if either horse is no longer a finisher."""
    others = [[seat for seat in level if seat != demotion.player] for level in order]
    if others == order:
        return order
    if demotion.behind is None:
        return [*others, [demotion.player]]
    for passed, level in enumerate(others, 1):
        if demotion.behind in level:
            return [*others[:passed], [demotion.player], *others[passed:]]
    return order


def _share_prizes(standings: Sequence[Standing], prizes: Sequence[int]) -> None:
    for place, tied in grouped(placed(standings), lambda line: line.place or 0).items():
        covered = prizes[place - 1 : place - 1 + len(tied)]
        for line in tied:
            line.working["prize"] = sum(covered) // len(tied)
