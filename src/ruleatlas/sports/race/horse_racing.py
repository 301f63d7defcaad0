"""Flat racing."""

from collections.abc import Sequence
from itertools import pairwise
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
    demotions: Annotated[list[Demotion], length(0, 40)] = []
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
        beaten = player in rank and (
            behind is None or (behind != player and rank.get(behind, -1) >= rank[player])
        )
        if not beaten or len(sheet.demotions) == 40:
            raise Law.DEMOTION.broken(f"{who(player)} cannot be demoted like that")
        sheet.demotions.append(Demotion(player=player, behind=behind))

    def _past_the_post(self, sheet: Racecard) -> list[list[int]]:
        runs = sheet.round.runs
        home = [seat for seat, run in enumerate(runs) if run.finished and run.status in (None, "dsq")]
        crossed = crossings(home, runs)
        return [level for _, level in sorted(grouped(home, crossed.__getitem__).items())]

    def _amended(self, sheet: Racecard) -> list[list[int]]:
        order = self._past_the_post(sheet)
        for demotion in sheet.demotions:
            home = {seat for level in order for seat in level}
            if demotion.player in home and demotion.behind in {None, *home} - {demotion.player}:
                order = [[seat for seat in level if seat != demotion.player] for level in order]
                after = next(
                    (index for index, level in enumerate(order) if demotion.behind in level), len(order)
                )
                order.insert(after + 1, [demotion.player])
        return order

    def _walkover(self, sheet: Racecard) -> int | None:
        runners = [seat for seat, run in enumerate(sheet.round.runs) if run.status != "nr"]
        return runners[0] if len(runners) == 1 else None

    def unresolved(self, sheet: Racecard, /) -> list[int]:
        return super().unresolved(sheet) if self._walkover(sheet) is None else []

    def standings(self, sheet: Racecard, /) -> list[Standing]:
        lines, first = self.round_lines(sheet, sheet.round), 1
        order = self._past_the_post(sheet)
        for level in order:
            for seat in level:
                lines[seat].working["past_the_post"] = first
            first += len(level)
        self._add_margins(sheet, order, lines)
        walkover = self._walkover(sheet)
        for index, level in enumerate(self._amended(sheet) if walkover is None else [[walkover]]):
            for seat in level:
                lines[seat].merit = None if lines[seat].status else (index,)
        standings = ranked(lines)
        for place, tied in (
            grouped(placed(standings), lambda line: line.place or 0).items() if sheet.prizes else ()
        ):
            for line in tied:
                line.working["prize"] = sum(sheet.prizes[place - 1 :][: len(tied)]) // len(tied)
        return standings

    def _add_margins(
        self, sheet: Racecard, order: Sequence[Sequence[int]], lines: Sequence[Standing]
    ) -> None:
        for ahead, seat in pairwise(seat for level in order for seat in level):
            margin, before, time = (
                sheet.margins[seat],
                sheet.round.runs[ahead].time_ms,
                sheet.round.runs[seat].time_ms,
            )
            if margin is None and before and time:
                gap = self.precision.official(time) - self.precision.official(before)
                margin = max(gap, 0) * self.options.lengths_per_second_tenths // 100
            if margin is not None:
                lines[seat].working["margin"] = decimal_text(margin, 2)

    def official_result(self, sheet: Racecard) -> Result:
        standings = self.standings(sheet)
        if not placed(standings):
            return no_winner("no_contest", Law.RUNNERS, "no_finisher")
        if self._walkover(sheet) is not None:
            return ranking([line.placing() for line in standings], Law.RUNNERS, "walkover")
        return super().official_result(sheet)
