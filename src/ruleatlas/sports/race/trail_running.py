"""Trail running."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Json,
    Label,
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
    places,
    quoted,
    who,
)
from ruleatlas.sports.field import Standing, placed
from ruleatlas.sports.race.pieces import (
    HOUR,
    LONGEST,
    RACE_LAWS,
    Clock,
    Course,
    CourseLaw,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Point,
    Precision,
    Rank,
    Run,
    Sheet,
    SplitLaw,
    Time,
    lateness,
)
from ruleatlas.sports.race.pieces.sheet import MOST_POINTS


class Law(Laws):
    RACE = (
        "Gun time ranks, each wave having its own gun, and the order at the line separates equal times in a wave."
        " Under net timing the wait before a runner crossed the start is taken off, and equal times share a place;"
        " readings and cut-offs stay on gun time."
    )
    DEPARTURES = (
        "A cut-off may apply to leaving a checkpoint. A runner leaves it once, between arriving there and reaching"
        " the next."
    )
    NON_FINISHERS = "Those who have no place are listed by the last checkpoint that they reached in the race."
    TEAMS = (
        "Where teams are scored, the results of each one's best `team_scorers` runners are summed, and a tie goes"
        " to the better last scorer. A team with too few is not ranked."
    )


class Options(Variant):
    timing: Annotated[Literal["gun", "net"], note("Time runs from the gun, or from one's own start.")] = "gun"
    team_scorers: Annotated[
        int, between(0, 6), note("How many score for a team, from 2 up; 0 for no teams.")
    ] = 0

    def __post_init__(self) -> None:
        if self.team_scorers == 1:
            raise ValueError("at least two score for a team")


class Runner(Data, kw_only=True, omit_defaults=True, gc=False):
    wait_ms: Clock | None = None
    """From the gun to the runner's crossing of the start."""
    departures: Annotated[dict[Label, Time], length(0, MOST_POINTS)] = {}


class TrailSheet(Sheet, kw_only=True, omit_defaults=True):
    runners: PerSeat[Runner]


class TrailRunning(Course[TrailSheet], Penalties[TrailSheet]):
    about = About(
        scope="A single-stage trail race: waves, checkpoints, cut-offs, penalties, credits, categories and teams.",
        basis="World Athletics Technical Rules, 2025, rule 57, with the organiser's regulations.",
        limitations=(
            "Penalties for kit and outside help differ between races, so officials give each in time.",
            "Under net timing, a runner whose start was not recorded is taken to have left with the gun.",
        ),
    )
    laws = (Law, *RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, PenaltyLaw)
    participants = Participants(1, 10_000)
    options: Options
    precision = Precision(0, rounds_up=True)
    start_mode = "mass"
    departure_cutoffs = True
    large_field = True
    ranks_to_confirm = False
    typical_ms = 10 * HOUR

    def configure(self) -> None:
        self.by_order = self.options.timing == "gun"

    def initial(self) -> TrailSheet:
        return self.blank(TrailSheet, runners=[Runner() for _ in self.seats])

    # Net time

    def start(
        self,
        sheet: TrailSheet,
        player: Seat | None = None,
        clock_ms: Clock | None = None,
        heat: Rank | None = None,
    ) -> None:
        """The gun goes; or one runner crosses the start."""
        super().start(sheet, player, clock_ms, heat)
        if player is None or clock_ms is None or self.by_order:
            return
        gun = self.timed_from(sheet, player)
        if gun is None:
            raise Law.RACE.needs(f"a net time needs the time of day of the gun for {who(player)}")
        self._set_wait(sheet, player, lateness(gun, clock_ms))

    def finish(
        self,
        sheet: TrailSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        net_time_ms: Time | None = None,
    ) -> None:
        """Record a finish: the gun time or the time of day, any place at the line, and the net time."""
        wait_ms = sheet.runners[player].wait_ms
        if net_time_ms and time_ms is None and clock_ms is None:
            time_ms = min(net_time_ms + (wait_ms or 0), LONGEST)
        super().finish(sheet, player, time_ms, clock_ms, place)
        if net_time_ms:
            self._set_wait(sheet, player, (sheet.round.runs[player].time_ms or 0) - net_time_ms)

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({"net_time_ms": ()} if self.by_order else {})}

    def _set_wait(self, sheet: TrailSheet, player: int, wait_ms: int) -> None:
        runner = sheet.runners[player]
        if wait_ms < 0:
            raise Law.RACE.broken(f"{who(player)} cannot have started before the gun")
        if runner.wait_ms is None:
            runner.wait_ms = wait_ms
        elif abs(wait_ms - runner.wait_ms) >= self.precision.step_ms:
            raise Law.RACE.broken(f"the start of {who(player)} does not fit the net time")
        self.check_run(sheet, player, sheet.round.runs[player])

    def official_ms(self, sheet: TrailSheet, player: int, run: Run) -> int | None:
        if run.time_ms is None:
            return None
        return self.precision.official(run.time_ms - (sheet.runners[player].wait_ms or 0))

    # Checkpoints

    @event(law=Law.DEPARTURES, weight=0)
    def depart(
        self,
        sheet: TrailSheet,
        player: Seat,
        point: Label,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
    ) -> None:
        """A runner leaves a checkpoint, at a gun time or a time of day."""
        run, departures = self.on_course(sheet, player), sheet.runners[player].departures
        time_ms = self.reading(sheet, player, time_ms, clock_ms)
        if time_ms is None:
            raise Law.DEPARTURES.needs("a departure takes a time")
        if point in departures:
            raise Law.DEPARTURES.broken(f"{who(player)} has already left {quoted(point)}")
        if point not in self.points(sheet):
            raise Law.DEPARTURES.broken(f"the course has no point {quoted(point)}")
        departures[point] = time_ms
        run.splits.setdefault(point, None)
        self.check_run(sheet, player, run)

    def depart_limits(self, sheet: TrailSheet) -> Limits:
        return {"point": self.points(sheet)}

    def check_run(self, sheet: TrailSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        runner = sheet.runners[player]
        if runner.wait_ms and run.time_ms and run.time_ms + min(run.penalty_ms, 0) <= runner.wait_ms:
            raise Law.RACE.broken(f"{who(player)} would have finished in no time")
        if not runner.departures:
            return
        points = self.points(sheet)
        readings = [each.get(point) for point in points for each in (run.splits, runner.departures)]
        times = [time for time in (*readings, run.time_ms) if time]
        if times != sorted(times):
            raise Law.DEPARTURES.broken(f"the arrivals and departures of {who(player)} are out of order")

    def passage_ms(self, sheet: TrailSheet, player: int, run: Run, point: Point) -> int | None:
        arrival, departure = run.splits.get(point.name), sheet.runners[player].departures.get(point.name)
        return (departure or arrival) if point.on_departure else arrival

    def _last_reached(self, sheet: TrailSheet, player: int, run: Run) -> tuple[int, str] | None:
        """The number and name of a runner's last checkpoint. Nobody is in the race beyond a missed cut-off."""
        points = self.points(sheet) or [point for point, _ in self.timed_splits(sheet, run)]
        stopped_at = self.cutoff_missed(sheet, player, run)
        reached = [(number, point) for number, point in enumerate(points, 1) if point in run.splits]
        return next((each for each in reached if each[1] == stopped_at), reached[-1] if reached else None)

    # Results

    def classification(self, sheet: TrailSheet) -> list[Standing]:
        standings = super().classification(sheet)
        others = [line for line in standings if line.place is None]
        for line in others:
            run = sheet.round.runs[line.player]
            number, point = self._last_reached(sheet, line.player, run) or (0, "")
            got_home = run.finished and not self.cutoff_missed(sheet, line.player, run)
            time = run.time_ms if got_home else run.splits.get(point)
            line.listing = (
                line.status == "dns",
                line.status == "dsq",
                not got_home,
                -number,
                time or LONGEST,
            )
            line.working |= {"last_point": point} if point else {}
        return placed(standings) + sorted(others, key=lambda line: line.listing)

    def summary(self, sheet: TrailSheet, /) -> Json:
        summary = super().summary(sheet)
        return summary | {"teams": self._teams(sheet)} if self.options.team_scorers else summary

    def _teams(self, sheet: TrailSheet) -> list[Json]:
        count = self.options.team_scorers
        scorers: dict[str, list[Standing]] = {entrant.team: [] for entrant in sheet.entrants if entrant.team}
        for line in placed(self.classification(sheet)):
            team = sheet.entrants[line.player].team
            if team and line.score is not None and len(scorers[team]) < count:
                scorers[team].append(line)

        totals = {
            team: sum(line.score or 0 for line in lines)
            for team, lines in scorers.items()
            if len(lines) == count
        }
        ranks = places(totals, key=lambda team: (totals[team], scorers[team][-1].place))
        unranked = [(None, team) for team in scorers if team not in totals]
        return [
            {
                "team": team,
                "place": place,
                "mark": self.precision.text(totals[team]) if place else None,
                "scorers": [line.player for line in scorers[team]],
            }
            for place, team in (*ranks, *unranked)
        ]
