"""Waterski slalom."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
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
from ruleatlas.sports.field import Standing, TieBreaks, TieLaw, best, decision_on, exactly_the_best, ranked
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured.attempts import (
    FIELD_LAWS,
    Attempts,
    Competition,
    Place,
    contenders,
)
from ruleatlas.sports.measured.waterski_card import (
    BUOY_SCORES,
    FULL_PASS,
    LINES_CM,
    SPEED_STEP,
    USUAL_BASE,
    Buoys,
    Line,
    Pass,
    Points,
    Run,
    Rung,
    Speed,
    buoys,
    is_a_score,
)

Round = Annotated[int, between(1, 3)]


class Law(Laws):
    LADDER = (
        "Completing a pass (the entry gate, six buoys and the exit gate) moves a skier up the ladder: by 3 km/h from"
        " the base speed to {options.max_speed_kmh} on the 18.25 m line, and then to lines of 16, 14.25, 13, 12,"
        " 11.25, 10.75, 10.25, 9.75 and 9.5 m. A skier may start higher, or skip rungs. The first miss ends the run."
    )
    BUOYS = (
        "The last buoy counts a quarter, a half or one. A missed entry gate scores nothing in that pass; six buoys"
        " without the exit gate score six, and end the run."
    )
    SCORE = (
        "A run scores six for every rung up to its last completed pass, and the buoys of the pass that ended it. So"
        " skipped rungs count only once a later pass is completed. Scores are in hundredths of a buoy."
    )
    RERIDE = (
        "An optional reride, for unfair conditions, protects the score made. A mandatory one, for an unfair"
        " advantage, replaces it, within any floor and cap that the officials set; a cap holds for further rerides."
        " A skier who instead continues at risk keeps only the protected score until another pass is completed."
    )
    RANKING = (
        "The best of {options.rounds} round(s) counts, and the next best breaks a tie. A tie that remains is shared,"
        " unless there are run-offs: then one decides first place in a final, and the last qualifying spot otherwise."
    )
    ADVANCING = "With a quota, the best {options.advance} advance and nobody wins."


class Options(Variant):
    max_speed_kmh: Annotated[Literal[49, 52, 55, 58], note("The top speed: 58 for men, 55 for women.")] = 58
    rounds: Annotated[Round, note("The runs that each skier has.")] = 1
    advance: Annotated[int, between(0, 24), note("How many advance; 0 in a final.")] = 0
    run_off: Annotated[bool, note("A tie for first or for the last qualifying spot is run off.")] = False


class Slalom(Competition, kw_only=True, omit_defaults=True):
    runs: PerSeat[Annotated[list[Run], length(0, 3)]]
    base_speed_kmh: Speed = USUAL_BASE


class Waterski(Attempts[Slalom], TieBreaks[Slalom]):
    about = About(
        scope="Up to three rounds of slalom, pass by pass or from final scores, with rerides and run-offs.",
        basis="IWWF World Waterski Rules, 2025.",
        limitations=(
            "The judges score each pass and rule on boat times and rerides; a run-off is recorded only by its order.",
            "The line is shortened only at the top speed. Trick and jump are not covered.",
        ),
    )
    laws = (*FIELD_LAWS, TieLaw, Law)
    participants = Participants(1, 150)
    options: Options
    codes = ("dns", "dsq", "wd")

    def configure(self) -> None:
        self.qualifying = self.options.advance > 0
        self.speeds = range(25, self.options.max_speed_kmh + 1, SPEED_STEP)

    def initial(self) -> Slalom:
        return Slalom(
            entrants=self.new_entrants(), starters=self.new_starters(), runs=[[] for _ in self.seats]
        )

    def ladder(self, field: Slalom) -> list[Rung]:
        speeds = [Rung(speed, LINES_CM[0]) for speed in self.speeds if speed >= field.base_speed_kmh]
        return speeds + [Rung(self.options.max_speed_kmh, line_cm) for line_cm in LINES_CM[1:]]

    def _rung(self, field: Slalom, speed_kmh: int | None, line_cm: int | None) -> int:
        rung = Rung(speed_kmh or self.options.max_speed_kmh, line_cm or LINES_CM[0])
        if rung not in self.ladder(field):
            raise Law.LADDER.broken(f"{rung.speed_kmh} km/h on {buoys(rung.line_cm)} m is not on the ladder")
        return self.ladder(field).index(rung)

    def has_begun(self, field: Slalom, player: int, /) -> bool:
        return bool(field.runs[player])

    def before_skiing(self, field: Slalom) -> None:
        """Nobody has skied."""
        if any(field.runs):
            raise Law.LADDER.broken("the base speed is set before the first pass")

    @event(when=before_skiing, law=Law.LADDER, weight=0.5)
    def setup(self, field: Slalom, base_speed_kmh: Speed) -> None:
        """Set the speed of the ladder's lowest rung."""
        field.base_speed_kmh = base_speed_kmh

    def setup_values(self) -> Limits:
        return {"base_speed_kmh": self.speeds}

    # Passes

    def _has_ended(self, field: Slalom, run: Run) -> bool:
        if run.zeroed or run.reride_rung is not None or not run.passes:
            return run.zeroed
        last = run.passes[-1]
        return (
            not last.completed or last.rung == len(self.ladder(field)) - 1 or run.cap_hundredths is not None
        )

    def _rounds_skied(self, field: Slalom, player: int) -> int:
        return sum(self._has_ended(field, run) for run in field.runs[player])

    def has_attempts_left(self, field: Slalom, player: int, /) -> bool:
        return self._rounds_skied(field, player) < self.options.rounds

    def _present_run(self, field: Slalom, player: int) -> Run | None:
        runs = field.runs[player]
        return runs[-1] if runs and not self._has_ended(field, runs[-1]) else None

    def _rung_due(self, run: Run | None) -> int | None:
        if run is None or run.reride_rung is not None:
            return run.reride_rung if run else None
        return run.passes[-1].rung + 1 if run.passes else None

    def call(self, field: Slalom, competing: list[int], /) -> Json | None:
        def turn(seat: int) -> tuple[int, ...]:
            return (
                self._rounds_skied(field, seat),
                self._present_run(field, seat) is None,
                *self.drawn(field, seat),
            )

        player = min(competing, key=turn)
        rung = self._rung_due(self._present_run(field, player))
        due = {} if rung is None else self.ladder(field)[rung]._asdict()
        return {"player": player, "round": self._rounds_skied(field, player) + 1, **due}

    def _open_run(self, field: Slalom, player: int) -> Run:
        self.check_active(field, player)
        if not self.has_attempts_left(field, player):
            raise Law.LADDER.broken(f"the run of {who(player)} has ended")
        if self._present_run(field, player) is None:
            field.runs[player].append(Run())
        return field.runs[player][-1]

    @event(law=Law.BUOYS, weight=20)
    def attempt(
        self,
        field: Slalom,
        player: Seat,
        result: Literal["valid", "foul"],
        buoys_hundredths: Buoys | None = None,
        speed_kmh: Speed | None = None,
        line_cm: Line | None = None,
        out_of_order: bool = False,
    ) -> None:
        """Record a pass: `valid` if completed, else with its buoys. The rung is the next, unless one is given."""
        call = self.call(field, self.competing(field) or [player])
        run = self._open_run(field, player)
        self.take_turn(field, player, call, out_of_order)
        if result == "valid" and buoys_hundredths not in (None, FULL_PASS):
            raise Law.BUOYS.broken("a completed pass has all six buoys")
        if result == "foul" and buoys_hundredths is None:
            raise Law.BUOYS.needs("a pass that was not completed needs its buoys")

        due = self._rung_due(run) or 0
        rung = self._rung(field, speed_kmh, line_cm) if speed_kmh or line_cm else due
        if rung < due or (run.reride_rung is not None and rung != due):
            speed, line = self.ladder(field)[due]
            raise Law.LADDER.broken(f"{who(player)} is due at {speed} km/h on {buoys(line)} m")
        scored = FULL_PASS if buoys_hundredths is None else buoys_hundredths
        run.passes.append(Pass(rung=rung, buoys_hundredths=scored, completed=result == "valid"))
        run.reride_rung = None
        if result == "valid" and run.skied <= (run.cap_hundredths or 0):
            run.cap_hundredths = None

    def attempt_values(self) -> Limits:
        return {"buoys_hundredths": BUOY_SCORES, "speed_kmh": self.speeds, "line_cm": LINES_CM}

    def attempt_sample(self, field: Slalom, rng: Random) -> Json | None:
        if not (calls := self.calls(field)):
            return None
        if rng.random() < 0.8:
            return {"player": calls[0]["player"], "result": "valid"}
        return {"player": calls[0]["player"], "result": "foul", "buoys_hundredths": rng.choice(BUOY_SCORES)}

    # Rulings

    def _latest_run(self, field: Slalom, player: int) -> Run:
        self.check_active(field, player)
        runs = field.runs[player]
        if not runs or not runs[-1].passes or runs[-1].zeroed or runs[-1].reride_rung is not None:
            raise Law.RERIDE.broken(f"{who(player)} has not just skied a pass")
        return runs[-1]

    @event(law=Law.RERIDE, weight=0.3)
    def rerun(
        self,
        field: Slalom,
        player: Seat,
        kind: Literal["optional", "mandatory"],
        floor_hundredths: Points = 0,
        cap_hundredths: Points | None = None,
    ) -> None:
        """A skier takes a reride of the last pass. The floor and the cap are scores of the whole run."""
        run = self._latest_run(field, player)
        if kind == "optional" and (floor_hundredths or cap_hundredths is not None):
            raise Law.RERIDE.broken("only a mandatory reride has a floor or a cap")
        if not (is_a_score(floor_hundredths) and is_a_score(cap_hundredths or 0)):
            raise Law.RERIDE.broken("a floor or a cap ends in a quarter, a half or a whole buoy")
        if floor_hundredths > run.score:
            raise Law.RERIDE.broken(f"the floor is above the score made, {buoys(run.score)}")

        run.floor_hundredths = (
            run.score if kind == "optional" else max(run.floor_hundredths, floor_hundredths)
        )
        run.reride_rung = run.passes.pop().rung
        if cap_hundredths is not None and cap_hundredths < run.score:
            raise Law.RERIDE.broken(f"the cap is below the {buoys(run.score)} buoys that the run already has")
        caps = [cap for cap in (run.cap_hundredths, cap_hundredths) if cap is not None]
        run.cap_hundredths = min(caps, default=None)

    def rerun_sample(self, field: Slalom, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "kind": rng.choice(("optional", "mandatory"))}

    @event(law=Law.RERIDE, weight=0.2)
    def continue_at_risk(self, field: Slalom, player: Seat, floor_hundredths: Points = 0) -> None:
        """A skier goes on in place of a mandatory reride. Earlier passes are protected, or any higher floor."""
        run = self._latest_run(field, player)
        if self._has_ended(field, run) or floor_hundredths > run.skied or not is_a_score(floor_hundredths):
            raise Law.RERIDE.broken(
                "a skier continues at risk after a completed pass, protecting no more than it"
            )
        earlier = Run(passes=run.passes[:-1], floor_hundredths=run.floor_hundredths)
        run.floor_hundredths = max(earlier.score, floor_hundredths)
        run.passes[-1].at_risk = True

    @event(weight=0.1)
    def zero_score(self, field: Slalom, player: Seat, round: Round | None = None) -> None:
        """Rule that a run scores nothing, skied or not. By default it is the skier's latest, or else their first."""
        self.check_in_event(field, player)
        runs = field.runs[player]
        round = round or len(runs) or 1
        if round > self._rounds_skied(field, player) + 1:
            raise Law.SCORE.broken(f"{who(player)} has not finished round {round - 1}")
        if round > len(runs):
            runs.append(Run())
        if runs[round - 1].zeroed:
            raise Law.SCORE.broken(f"the run of {who(player)} already scores nothing")
        runs[round - 1].zeroed = True

    def zero_score_values(self) -> Limits:
        return {"round": range(1, self.options.rounds + 1)}

    # Result sheets

    @event(law=Law.BUOYS, weight=0.5)
    def sheet(
        self,
        field: Slalom,
        player: Seat,
        buoys_hundredths: Buoys,
        speed_kmh: Speed | None = None,
        line_cm: Line | None = None,
        opening_pass: bool = False,
        round: Round = 1,
        place: Place | None = None,
    ) -> None:
        """Enter a run by its last pass: buoys, speed and line, and whether that was the skier's opening pass."""
        if all(run.zeroed and not run.passes for run in field.runs[player]):
            field.starters[player].on_sheet = True  # A ruling of zero is no pass recorded live.
        self.open_row(field, player, place or field.starters[player].place)
        runs, rung = field.runs[player], self._rung(field, speed_kmh, line_cm)
        runs += [Run(zeroed=True) for _ in range(round - len(runs))]
        completed = [] if opening_pass or not rung else [Pass(rung=rung - 1)]
        last = Pass(rung=rung, buoys_hundredths=buoys_hundredths, completed=False)
        runs[round - 1] = Run(passes=[*completed, last])

    def sheet_values(self) -> Limits:
        return {**self.attempt_values(), "round": range(1, self.options.rounds + 1)}

    # Standings

    def line(self, field: Slalom, player: int, /) -> Standing:
        runs = field.runs[player]
        if not runs:
            return Standing(player)
        top = max(runs, key=lambda run: run.score)
        working = {"runs": [self._printed(field, run) for run in runs], "buoys": buoys(top.score)}
        return Standing(player, (-top.score,), top.score, self._printed(field, top), working=working)

    def _printed(self, field: Slalom, run: Run) -> str:
        """Buoys, speed and line. A score that a ruling set is given at the rung to which it amounts."""
        if run.zeroed:
            return "0"
        ladder = self.ladder(field)
        if run.passes and run.score == run.skied:
            rung, scored = run.passes[-1].rung, run.passes[-1].buoys_hundredths
        else:
            rung = min(max(run.score - 1, 0) // FULL_PASS, len(ladder) - 1)
            scored = run.score - rung * FULL_PASS
        return f"{buoys(scored)}/{ladder[rung].speed_kmh}/{buoys(ladder[rung].line_cm)}"

    def criteria(self, field: Slalom, /) -> Sequence[Criterion]:
        def backups(player: int) -> tuple[int, ...]:
            scores = sorted(-run.score for run in field.runs[player])
            return *scores, *[0] * (self.options.rounds - len(scores))

        return [Criterion("next best round", backups)]

    def standings(self, field: Slalom, /) -> list[Standing]:
        standings = super().standings(field)
        if self.qualifying:
            for line in self._advancing(field, contenders(standings)):
                line.qualified = "Q"
        elif self.options.run_off and len(first := best(standings, 1)) > 1:
            decision = decision_on(first, field.tie_breaks)
            for line in first:
                line.tie = None if decision else "first place"
                line.merit = (*(line.merit or ()), decision.order.index(line.player) if decision else 0)
            return ranked(standings)
        return standings

    def _advancing(self, field: Slalom, lines: list[Standing]) -> list[Standing]:
        if self.options.run_off:
            return exactly_the_best(lines, self.options.advance, field.tie_breaks, "the last qualifying spot")
        return best(lines, self.options.advance)

    def verify_results(self, field: Slalom, /) -> None:
        super().verify_results(field)
        if field.base_speed_kmh not in self.speeds:
            raise Impossible("the base speed is not on the ladder", "/base_speed_kmh")
        for seat, runs in enumerate(field.runs):
            if len(runs) > self.options.rounds or not all(self._is_possible(field, run) for run in runs):
                raise Impossible(f"the runs of {who(seat)} do not climb the ladder")
            if not all(self._has_ended(field, run) for run in runs[:-1]):
                raise Impossible(f"{who(seat)} began a run before the last one ended")

    def _is_possible(self, field: Slalom, run: Run) -> bool:
        rungs = [each.rung for each in run.passes] + ([] if run.reride_rung is None else [run.reride_rung])
        went_on = run.passes if run.reride_rung is not None else run.passes[:-1]
        return (
            rungs == sorted(set(rungs))
            and all(rung < len(self.ladder(field)) for rung in rungs)
            and all(each.completed for each in went_on)
            and all(
                each.buoys_hundredths in (BUOY_SCORES[-1:] if each.completed else BUOY_SCORES)
                for each in run.passes
            )
        )
