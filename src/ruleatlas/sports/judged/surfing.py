"""A surfing heat, with priority and interference."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Millis,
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
from ruleatlas.core.figures import rounded
from ruleatlas.sports.field import Seats, Standing, placed
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, MOST_ATTEMPTS, Attempt, flag_qualifiers
from ruleatlas.sports.judged.pieces.panels import Marks, Panel, mean
from ruleatlas.sports.judged.pieces.performances import Meet, Performance, SheetLaw, by_panel, given
from ruleatlas.sports.judged.pieces.scored import StatedTieLaw, StatedTies
from ruleatlas.sports.judged.pieces.scores import Score, added, best_of

PERFECT_RIDE = 1000
MOST_CALLS = 2

Call = Literal["non_priority", "priority"]
Rides = Annotated[int, between(0, MOST_ATTEMPTS)]


class Law(Laws):
    MARKS = (
        "{options.judges} judges mark a ride from 0.1 to 10 in tenths. From four up, the highest and lowest are"
        " dropped. The mean is rounded to hundredths."
    )
    HEAT = (
        "The heat lasts {options.duration_minutes} minutes. A ride begun before the horn counts, and the heat closes"
        " once every such ride is marked. One who retires keeps their scores and a place."
    )
    RIDES = "A surfer takes no more rides than `max_rides`, unless the head judge grants more."
    TOTAL = (
        "The best two rides are added, in hundredths. Ties go to the best ride, then the third best, the fourth"
        " and so on, and then to the means of all the judges."
    )
    INTERFERENCE = (
        "The ride on which a surfer interferes scores 0. A `non_priority` call also halves the second-best score,"
        " and a `priority` call, against a surfer with priority, strikes it out. After a second call the surfer"
        " takes no more rides and the best score is halved too; two `priority` calls disqualify."
    )
    PRIORITY = "A surfer who takes a wave goes to the back of the priority order, which its judge may reset."


class Options(Variant):
    duration_minutes: Annotated[int, between(10, 45), note("The length of the heat.")] = 20
    max_rides: Annotated[Rides, note("Rides for each surfer; 0 for no limit.")] = 15
    judges: Annotated[Literal[3, 4, 5], note("The size of the panel.")] = 5
    advance: Annotated[int, between(0, 5), note("How many are flagged as going through.")] = 0


class Ride(Performance, kw_only=True, omit_defaults=True):
    interference: Call | None = None


class Heat(Meet[Ride], kw_only=True, omit_defaults=True):
    extra_rides: PerSeat[Rides]
    priority: Seats = []
    time_up: bool = False


def heat_total(rides: Sequence[int], calls: Sequence[Call]) -> Score:
    best, second, *further = [*sorted(rides, reverse=True), 0, 0]
    if len(calls) > 1:
        best = rounded(Fraction(best, 2))
    if calls:
        second = 0 if "priority" in calls else rounded(Fraction(second, 2))
    return Score(best + second, {"best_ride": best, "further_rides": tuple(further)})


def _merit(total: Score) -> tuple[object, ...]:
    return -total.points, total.merit("best_ride"), total.merit("further_rides")


class Surfing(StatedTies[Heat, Ride]):
    about = About(
        scope="One heat: ride scores, the best two, interference, priority, ride limits and what each surfer needs.",
        basis="International Surfing Association Rulebook, 2022.",
        limitations=(
            "The heat ends on `time_up`, since the rules read no clock. Restarts of a heat are not covered.",
            f"A surfer has at most {MOST_ATTEMPTS} rides, even with no limit.",
            "Priority is tracked for display; the judges say which kind an interference is.",
        ),
    )
    laws = (*JUDGED_LAWS, SheetLaw, StatedTieLaw, Law)
    participants = Participants(2, 6)
    omits = ("confirm", "penalty", "fail", "rerun")
    options: Options
    blank = Ride
    attempts = MOST_ATTEMPTS
    decimals = 2
    tie_order = ("best_ride", "further_rides", "all_marks")

    def configure(self) -> None:
        self.panels = {
            "ride": Panel(self.options.judges, range(1, 101), lambda marks: rounded(mean(marks) * 10))
        }

    def initial(self) -> Heat:
        return Heat(
            entrants=self.new_entrants(), performances=self.no_performances(), extra_rides=[0] * self.players
        )

    def calls(self, heat: Heat, player: int) -> list[Call]:
        return [ride.interference for ride in heat.performances[player] if ride.interference]

    def ride_limit(self, heat: Heat, player: int) -> int:
        return min((self.options.max_rides or MOST_ATTEMPTS) + heat.extra_rides[player], MOST_ATTEMPTS)

    def running(self, heat: Heat) -> None:
        """The horn has not sounded."""
        if heat.time_up:
            raise Law.HEAT.broken("the horn has sounded, and every ride begun before it is known")

    # Rides

    def sheet_for(self, heat: Heat, player: int, attempt: int | None) -> Ride:
        self.check_in_event(heat, player)
        attempt = attempt or self.first_unscored(heat, player)
        if attempt > len(heat.performances[player]):
            self.running(heat)
            if len(self.calls(heat, player)) >= MOST_CALLS:
                raise Law.INTERFERENCE.broken(f"{who(player)} has left the water after two calls")
            if attempt > (limit := self.ride_limit(heat, player)):
                raise Law.RIDES.broken(f"{who(player)} may take {limit} rides")
            if player in heat.priority:
                heat.priority.remove(player)
                heat.priority.append(player)
        return super().sheet_for(heat, player, attempt)

    @event(when=running, law=Law.HEAT, weight=0)
    def ride(self, heat: Heat, player: Seat, elapsed_ms: Millis = 0) -> None:
        """A surfer takes a wave, whose marks follow."""
        if elapsed_ms > self.options.duration_minutes * 60_000:
            raise Law.HEAT.broken(f"the ride began after the {self.options.duration_minutes} minutes")
        self.sheet_for(heat, player, len(heat.performances[player]) + 1)

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        heat: Heat,
        player: Seat,
        attempt: Attempt | None = None,
        marks_tenths: Marks | None = None,
        score_hundredths: Annotated[int, between(0, PERFECT_RIDE)] | None = None,
    ) -> None:
        """Enter a ride's marks or its score. It is the surfer's first unmarked ride, or else a new one."""
        ride = Ride(marks=by_panel({"ride": marks_tenths}), published=given(ride=score_hundredths))
        self.enter(heat, player, attempt, ride)

    def performance_sample(self, heat: Heat, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "marks_tenths": self.panels["ride"].sample(rng)}

    @event(law=Law.INTERFERENCE, weight=0.5)
    def interference(self, heat: Heat, player: Seat, kind: Call, attempt: Attempt | None = None) -> None:
        """Call interference on a ride: by default the surfer's first unmarked one, or else a new one."""
        ride = self.sheet_for(heat, player, attempt)
        if ride.interference:
            raise Law.INTERFERENCE.broken("that ride has already been called")
        ride.interference = kind
        if self.calls(heat, player).count("priority") == MOST_CALLS:
            self.disqualify(heat, player, "two priority interferences")
        self.check_series(heat, player)

    def interference_sample(self, heat: Heat, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "kind": rng.choice(("priority", "non_priority"))}

    @event(when=running, law=Law.PRIORITY, weight=0.5)
    def priority(self, heat: Heat, order: Annotated[list[Seat], length(0, 6)]) -> None:
        """Set the priority order, first priority first."""
        if len(set(order)) != len(order):
            raise Law.PRIORITY.broken("the order names a surfer twice")
        heat.priority = order

    @event(when=running, law=Law.RIDES, weight=0.2)
    def extra_rides(self, heat: Heat, player: Seat, rides: Annotated[int, between(1, 10)] = 1) -> None:
        """The head judge grants a surfer more rides."""
        self.check_in_event(heat, player)
        heat.extra_rides[player] = min(heat.extra_rides[player] + rides, MOST_ATTEMPTS)

    @event(when=running, law=Law.HEAT, weight=3)
    def time_up(self, heat: Heat, riding: Annotated[list[Seat], length(0, 6)] | None = None) -> None:
        """Sound the horn. `riding` names those with a ride of which nothing has been entered yet."""
        for player in riding or ():
            self.ride(heat, player)
        heat.time_up = True

    def time_up_sample(self, heat: Heat, rng: Random) -> Json | None:
        return {}

    def check_series(self, heat: Heat, player: int, /) -> None:
        calls = self.calls(heat, player)
        if len(calls) > MOST_CALLS:
            raise Law.INTERFERENCE.broken(f"{who(player)} has left the water after two calls")
        if calls.count("priority") == MOST_CALLS and heat.entrants[player].status != "dsq":
            raise Impossible(f"two priority calls should have disqualified {who(player)}")
        if len(heat.performances[player]) > self.ride_limit(heat, player):
            raise Impossible(f"{who(player)} has too many rides")

    # Scores

    def lacks(self, heat: Heat, ride: Ride, /) -> list[str]:
        return [] if ride.interference else super().lacks(heat, ride)

    def attempts_due(self, heat: Heat, player: int, /) -> int:
        return len(heat.performances[player])

    def has_begun(self, heat: Heat, player: int, /) -> bool:
        return bool(heat.performances[player])

    def is_complete(self, heat: Heat, player: int, /) -> bool:
        return heat.time_up and super().is_complete(heat, player)

    def score(self, heat: Heat, ride: Ride, attempt: int, /) -> Score:
        if ride.interference:
            return Score(0, working={"interference": ride.interference})
        marks = ride.full_marks("ride")
        points = rounded(self.panel_scores(heat, ride)["ride"])
        return Score(points, {"all_marks": mean(marks) if marks else None})

    def total(self, heat: Heat, player: int, scores: Sequence[Score], /) -> Score | None:
        total = heat_total([score.points for score in scores], self.calls(heat, player))
        counting = best_of(scores, 2, ("all_marks",))
        total.parts["all_marks"] = added(counting).parts.get("all_marks", 0)
        return total

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return True

    def standings(self, heat: Heat, /) -> list[Standing]:
        lines = super().standings(heat)
        flag_qualifiers(lines, self.options.advance)
        chasing = [] if heat.stage != "open" else [line for line in placed(lines) if line.place != 1]
        for line in chasing:
            if not line.status and len(self.calls(heat, line.player)) < MOST_CALLS:
                line.working |= self._need(heat, line.player, lines[0].player)
        return lines

    def _need(self, heat: Heat, player: int, leader: int) -> Json:
        """The lowest score that would take the lead. It may take two waves, and is None if two are too few."""
        to_beat = _merit(
            heat_total([each.points for each in self.scores(heat, leader)], self.calls(heat, leader))
        )
        rides, calls = [each.points for each in self.scores(heat, player)], self.calls(heat, player)
        if _merit(heat_total([*rides, PERFECT_RIDE, PERFECT_RIDE], calls)) >= to_beat:
            return {"needs": None}
        need = bisect_left(
            range(2 * PERFECT_RIDE + 1),
            True,
            key=lambda ride: _merit(heat_total([*rides, ride], calls)) < to_beat,
        )
        return {"needs": self.text(need), "needs_two_rides": need > PERFECT_RIDE}

    def summary(self, heat: Heat, /) -> Json:
        priority = [seat for seat in heat.priority if not heat.entrants[seat].status]
        return super().summary(heat) | {"priority": priority, "time_up": heat.time_up}
