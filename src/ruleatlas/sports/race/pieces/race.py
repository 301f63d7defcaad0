"""A race: a finish or a status for everyone, and the standings that follow from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ruleatlas.core import Impossible, Json, Label, Laws, Limits, Remark, Seat, event, who
from ruleatlas.sports.field import FieldLaw, Standing, grouped, named, placed, ranked
from ruleatlas.sports.field.entries import is_graver
from ruleatlas.sports.race.pieces.order import check_judged, enter_judged, rank_by_order
from ruleatlas.sports.race.pieces.sheet import EXCLUSIONS, Heat, Rank, Round, Run
from ruleatlas.sports.race.pieces.start_lists import S, StartLaw, StartLists
from ruleatlas.sports.race.pieces.timing import HUNDREDTHS, MINUTE, Clock, Precision, Time


class TimeLaw(Laws):
    TIMING = (
        "A time is read directly or as the difference of two clock readings, and only then {rules.precision}."
        " A placement's score is the result in milliseconds, unless another law names its unit."
    )
    FINISH = (
        "Each finishes once, later than their splits. A second entry may add only what the first one lacked."
    )


LawList = tuple[type[Laws] | Laws, ...]

RACE_LAWS: LawList = (
    StartLaw.START_LIST,
    StartLaw.START,
    TimeLaw,
    *(law for law in FieldLaw if law.id != "start_list"),
)


class Race(StartLists[S]):
    """One round, timed for everyone alike. The other pieces add to it, and a sport overrides its hooks."""

    precision: Precision = HUNDREDTHS
    by_order: bool = False
    """Whether the order at the line ranks, rather than the official time alone."""
    most_rounds: int = 1
    large_field: bool = False
    """Thousands may race, in one round, so their `working` is left until a summary shows it."""
    typical_ms: int = MINUTE
    """About what a good time is, for playouts."""

    # What a sport may override

    def status_of(self, sheet: S, player: int, run: Run) -> str | None:
        """A run's status, given or derived."""
        return run.status

    def official_ms(self, sheet: S, player: int, run: Run) -> int | None:
        """A run's time before penalties."""
        return None if run.time_ms is None else self.precision.official(run.time_ms)

    def added_ms(self, sheet: S, player: int, run: Run) -> int:
        """All that is added to a run's official time."""
        return run.penalty_ms

    def countback(self, sheet: S, player: int) -> tuple[int, ...]:
        """What separates equal results in a race against the clock; the lower the better."""
        return ()

    def listing(self, sheet: S, player: int) -> tuple[int, ...]:
        """What orders the lines that share a place."""
        return ()

    def working(self, sheet: S, player: int, run: Run) -> Json:
        """The columns that explain a run's result. Those that are None are not shown."""
        time, added = self.official_ms(sheet, player, run), self.added_ms(sheet, player, run)
        return {
            "heat": self.heat_number(sheet.round_of(player, run), player) if self.has_heats else None,
            "time": None if time is None else self.precision.text(time),
            "penalty": self.precision.text(added) if added else None,
            "penalty_reasons": run.penalty_reasons or None,
            "reaction_ms": run.reaction_ms,
            "reason": run.reason,
        }

    def annotate(self, sheet: S, standings: list[Standing]) -> None:
        """Add what depends on the ranking: gaps, points, qualifiers."""
        for lines in grouped(placed(standings), lambda line: line.group).values():
            lead = lines[0].score
            for line in lines[1:]:
                if lead is not None and line.score is not None and line.score >= lead and not line.status:
                    line.working["gap"] = f"+{self.precision.text(line.score - lead)}"

    # Finishing

    @event(when=StartLists.racing, law=TimeLaw.FINISH, weight=8)
    def finish(
        self,
        sheet: S,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
    ) -> None:
        """Record a finish: the time before penalties or the time of day, and any place that the judge gave."""
        run = self.on_course(sheet, player)
        if not self.may_have_crossed(run):
            raise FieldLaw.STATUS.broken(f"{who(player)} is {run.status}, and so has no finish")

        time_ms = self.reading(sheet, player, time_ms, clock_ms)
        if time_ms is None and place is None:
            raise TimeLaw.FINISH.needs(f"a finish takes a time{' or a place' if self.by_order else ''}")
        if run.finished and not _completes(run, time_ms, place):
            raise TimeLaw.FINISH.broken(f"{who(player)} has already finished")

        run.time_ms, run.place = run.time_ms or time_ms, run.place or place
        run.finish_clock_ms = run.finish_clock_ms if clock_ms is None else clock_ms
        if run.time_ms and run.place:
            enter_judged(self.heat_of(sheet, player), sheet.round.runs, player, self.precision)
        self.check_run(sheet, player, run)

    def may_have_crossed(self, run: Run) -> bool:
        """Whether a run's status leaves room for a reading at the line."""
        return run.status in (None, "mp", "ot", *EXCLUSIONS)

    def finish_values(self) -> Limits:
        return {"place": range(1, self.players + 1) if self.by_order else ()}

    def finish_sample(self, sheet: S, rng: Random) -> Json | None:
        time_ms = self.typical_ms + rng.randrange(12) * max(self.typical_ms // 2000, 5)
        return self.sample_for_next(sheet, rng, time_ms=time_ms)

    def reading(self, sheet: S, player: int, time_ms: int | None, clock_ms: int | None) -> int | None:
        """An elapsed time that was given as such, as a time of day, or both."""
        if clock_ms is None:
            return time_ms
        by_clock = self.time_at(sheet, player, clock_ms)
        if time_ms is not None and self.precision.official(time_ms) != self.precision.official(by_clock):
            shown = self.precision.text(self.precision.official(by_clock))
            raise TimeLaw.TIMING.broken(
                f"the clock gives {who(player)} {shown}, which is not the time entered"
            )
        return by_clock

    def status(self, sheet: S, player: Seat, code: Label, reason: Remark | None = None) -> None:
        """Record that a player has no ordinary result in this round. Their readings are kept."""
        run = self.run_of(sheet, player)
        if code == run.status and (run.faults or sheet.round.slots[player].false_starts):
            run.reason = reason or run.reason  # the sheet agrees with what was seen
            return
        self.check_status(sheet, player, code, run.status)
        if code not in ("dns", *EXCLUSIONS):
            self.on_course(sheet, player)
        run.status, run.reason = code, reason

    def reinstate(self, run: Run) -> None:
        """Lift a sanction that was given at the start."""
        run.sent_back, run.status, run.reason = False, None, None

    def change_heat(self, sheet: S, player: int, left: Heat, joined: Heat) -> None:
        super().change_heat(sheet, player, left, joined)
        if player in left.judged:
            left.judged.remove(player)
            enter_judged(joined, sheet.round.runs, player, self.precision)

    def replace_run(self, sheet: S, player: int, fresh: Run) -> None:
        """Take a player's run off the sheet, for one that has yet to start."""
        heat = self.heat_of(sheet, player)
        for seats in (heat.away, heat.judged):
            if player in seats:
                seats.remove(player)
        sheet.round.runs[player] = fresh

    def check_run(self, sheet: S, player: int, run: Run) -> None:
        if run.time_ms is None:
            return
        if run.splits and any(time and time >= run.time_ms for time in run.splits.values()):
            raise TimeLaw.FINISH.broken(f"{who(player)} would have a split that is not before the finish")
        if run.time_ms <= (sheet.round.slots[player].deficit_ms or 0):
            raise TimeLaw.FINISH.broken(
                f"{who(player)} had not left by then: a pursuit's time includes the deficit"
            )
        if run.penalty_ms < 0 and self.precision.official(run.time_ms) + run.penalty_ms <= 0:
            raise TimeLaw.FINISH.broken(f"{who(player)} cannot be credited with their whole time")

    # Standings

    def line(self, sheet: S, player: int, run: Run) -> Standing:
        """The result of one run, taken alone."""
        status, overall = self.status_of(sheet, player, run), sheet.entrants[player].status
        if overall and not (overall in EXCLUSIONS and is_graver(status, overall)):
            status = overall
        working = {} if self.large_field else self._shown(sheet, player, run)
        line = Standing(player, status=status, working=working, listing=self.listing(sheet, player))

        time = self.official_ms(sheet, player, run)
        if time is not None and status in (None, "ot"):
            total = time + self.added_ms(sheet, player, run)
            line.mark = self.precision.text(total)
            line.score = None if status else total
        if run.finished and not status:
            line.merit = (line.score or 0, *self.countback(sheet, player))
        return line

    def _shown(self, sheet: S, player: int, run: Run) -> Json:
        return {key: value for key, value in self.working(sheet, player, run).items() if value is not None}

    def remarks(self, sheet: S, player: int, /) -> Json:
        working = self._shown(sheet, player, sheet.round.runs[player]) if self.large_field else {}
        return working | super().remarks(sheet, player)

    def round_lines(self, sheet: S, round_: Round) -> list[Standing]:
        """Each seat's line in one round."""
        lines = [self.line(sheet, seat, run) for seat, run in enumerate(round_.runs)]
        if self.by_order:
            for heat in self._finishers_by_heat(round_, lines):
                rank_by_order(heat, round_.runs, self.precision)
        return lines

    def _finishers_by_heat(self, round_: Round, lines: Sequence[Standing]) -> list[list[Standing]]:
        finishers = (line for line in lines if line.merit is not None)
        return list(grouped(finishers, lambda line: self.heat_key(round_, line.player)).values())

    def classification(self, sheet: S) -> list[Standing]:
        return ranked(self.round_lines(sheet, sheet.round))

    def standings(self, sheet: S, /) -> list[Standing]:
        standings = self.classification(sheet)
        self.annotate(sheet, standings)
        return standings

    def unresolved(self, sheet: S, /) -> list[int]:
        runs = sheet.round.runs
        return [
            seat
            for seat in self.starters(sheet)
            if not (
                runs[seat].finished or sheet.entrants[seat].status or self.status_of(sheet, seat, runs[seat])
            )
        ]

    def check_complete(self, sheet: S) -> None:
        super().check_complete(sheet)
        if self.has_heats and self.lanes:
            raced = (seat for seat, run in enumerate(sheet.round.runs) if run.started)
            for heat, size in Counter(self.heat_number(sheet.round, seat) for seat in raced).items():
                if size > len(self.lanes):
                    raise StartLaw.START_LIST.broken(
                        f"heat {heat} has {size} starters for {len(self.lanes)} lanes"
                    )

    def missing_facts(self, sheet: S, standings: Sequence[Standing], /) -> list[str]:
        runs = sheet.round.runs
        if self.start_mode == "interval" and (unlisted := self._timed_off_the_list(sheet)):
            return [f"a row of the start list for {named(unlisted)}"]
        if not any(run.place and run.time_ms is None for run in runs):
            return []
        heats = self._finishers_by_heat(sheet.round, self.round_lines(sheet, sheet.round))
        untimed = [seat for heat in heats for seat in self._times_needed(sheet, heat, waves=len(heats) > 1)]
        return [f"a time for {named(untimed)}, whom places alone cannot rank"] if untimed else []

    def _timed_off_the_list(self, sheet: S) -> list[int]:
        """Those whose time came from a schedule that a list, which lacks them, has since replaced."""
        by_clock = (seat for seat, run in enumerate(sheet.round.runs) if run.finish_clock_ms is not None)
        return [seat for seat in by_clock if self.scheduled(sheet, seat) is None]

    def _times_needed(self, sheet: S, heat: Sequence[Standing], waves: bool) -> Iterator[int]:
        runs = {line.player: sheet.round.runs[line.player] for line in heat}
        by_time = any(run.place is None or self.added_ms(sheet, seat, run) for seat, run in runs.items())
        if (by_time and len(heat) > 1) or (waves and not self.has_heats):
            yield from (seat for seat, run in runs.items() if run.time_ms is None)

    def summary(self, sheet: S, /) -> Json:
        start_list = [self.start_row(sheet, seat) for seat in self.starters(sheet)]
        return super().summary(sheet) | {"start_list": start_list}

    # Stored states

    def verify_results(self, sheet: S, /) -> None:
        super().verify_results(sheet)
        if len(sheet.rounds) > self.most_rounds:
            raise Impossible(f"there are more rounds than {self.most_rounds}", "/rounds")
        for round_ in sheet.rounds:
            self._verify_round(sheet, round_)

    def _verify_round(self, sheet: S, round_: Round) -> None:
        if round_.order is not None:
            present = [seat for seat, slot in enumerate(round_.slots) if not slot.absent]
            if sorted(round_.order) != present:
                raise Impossible("a round's order is not of those who reached it", "/rounds")

        judged = []
        for seat, run in enumerate(round_.runs):
            if run.status is not None and run.status not in self.codes:
                raise Impossible(f"{who(seat)} has a status that this sport does not know", "/rounds")
            if run.finished and (run.status == "dns" or not run.started or (run.place and not self.by_order)):
                raise Impossible(f"{who(seat)} cannot have finished like that", "/rounds")
            if run.place and run.time_ms:
                judged.append((self.heat_key(round_, seat), seat))
            if run.started:
                self.check_run(sheet, seat, run)

        if sorted(judged) != sorted(
            (key, seat) for key, heat in round_.heats.items() for seat in heat.judged
        ):
            raise Impossible("the judge's order does not list those with a place and a time", "/rounds")
        for heat in round_.heats.values():
            check_judged(heat.judged, round_.runs, self.precision)


def _completes(run: Run, time_ms: int | None, place: int | None) -> bool:
    """Whether a second entry supplies the time or the place that was missing, and changes neither."""
    pairs = ((run.time_ms, time_ms), (run.place, place))
    adds = any(old is None and new is not None for old, new in pairs)
    return adds and all(old is None or new in (None, old) for old, new in pairs)
