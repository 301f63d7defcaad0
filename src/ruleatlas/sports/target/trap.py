"""Olympic trap."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Laws,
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
from ruleatlas.sports.field import Standing
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.target.competition import COMPETITION_LAWS
from ruleatlas.sports.target.shooting import Range, SeriesLaw, SeriesNumber, Shooting

TARGETS = 25
FINAL = (25, 5, 5, 5, 10)
SQUAD, STATIONS = 6, 5
MALFUNCTIONS_ALLOWED = 2
Barrel = Literal[1, 2]


class Law(Laws):
    TARGET = (
        "A round is 25 targets, shot in squads of six that move through five stations. A hit with either of two"
        " shots scores 1; finals and shoot-offs allow one shot. A no-target is thrown again, whatever happened to it."
    )
    MALFUNCTION = (
        "Two malfunctions in a round earn a repeat, and any more are lost targets. If the first shot missed and the"
        " second failed, the repeat scores only with the second shot."
    )
    PENALTY = (
        "Taking more than 12 seconds to call brings a warning, and each further time in the round costs a target."
        " The jury may also deduct targets."
    )
    TIES = (
        "The most hits win. Ties go to the rounds from last to first, and then to the targets from last to first,"
        " where a hit beats a miss. Under `shootoff`, ties in or for the first six places are shot off instead."
    )
    FINAL = (
        "A final starts from zero. The lowest of six leaves after 25 targets, and others after 30, 35 and 40, a tie"
        " going against the worse qualifier. The last two shoot to 50, and then off if they are level."
    )


class Options(Variant):
    rounds: Annotated[int, between(1, 5), note("The rounds of a qualification.")] = 1
    tie_break: Annotated[
        Literal["countback", "shootoff"], note("How ties for the first six are settled.")
    ] = "countback"
    stage: Annotated[Literal["qualification", "final"], note("The stage of the event.")] = "qualification"


class Layout(Range, kw_only=True, omit_defaults=True):
    qualifying_order: PerSeat[Seat]
    second_shot_only: list[Seat] = []


class Trap(Shooting[Layout]):
    about = About(
        scope="A qualification or a final by rounds or targets, with malfunctions, penalties and shoot-offs.",
        basis="ISSF Shotgun Rules, 2017",
        limitations=(
            "Hits, no-targets and whether a malfunction is accepted are for the referee.",
            "Squads are made up in the order of entry. Stations are shown, but the order of shooting is not enforced.",
            "Malfunctions in a shoot-off count with those of the round before it, which has not been confirmed.",
        ),
    )
    laws = (Law, SeriesLaw, *COMPETITION_LAWS)
    best_shot = 1
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(2, SQUAD) if options.stage == "final" else cls.participants

    def configure(self) -> None:
        self.final = self.options.stage == "final"
        self.sizes = FINAL if self.final else (TARGETS,) * self.options.rounds
        self.playoff_places = SQUAD if self.options.tie_break == "shootoff" and not self.final else 0

    def initial(self) -> Layout:
        return Layout(
            entrants=self.new_entrants(), series=self.new_series(), qualifying_order=list(self.seats)
        )

    def before_elimination(self, field: Layout) -> None:
        """This is a final that nobody has left."""
        if not self.final or field.eliminated:
            raise Law.FINAL.broken("the qualifying order is given at the start of a final")

    @event(when=before_elimination, law=Law.FINAL, weight=0.1)
    def setup(self, field: Layout, order: PerSeat[Seat]) -> None:
        """Give the finalists in the order in which they qualified, if that is not the order of entry."""
        self._check_order(order)
        field.qualifying_order = order

    def _check_order(self, order: list[int]) -> None:
        if len(set(order)) < self.players:
            raise Law.FINAL.broken("the qualifying order names each athlete once")

    @event(law=Law.TARGET, weight=6)
    def shot(
        self, field: Layout, player: Seat, hit: bool, barrel: Barrel | None = None, playoff: bool = False
    ) -> None:
        """Shoot at a target, and say if wanted which `barrel` hit it."""
        if barrel == 2 and (playoff or self.final):
            raise Law.TARGET.broken("only one shot is allowed at this target")
        if playoff:
            self.play_off(field, player, int(hit))
            return
        if player in field.second_shot_only:
            if hit and barrel is None:
                raise Law.MALFUNCTION.needs("say which barrel hit the repeated target")
            hit = hit and barrel == 2
            field.second_shot_only.remove(player)
        self.fire(field, player, int(hit))

    def shot_sample(self, field: Layout, rng: Random) -> Json | None:
        if not (waiting := self.unresolved(field)):
            return None
        return {
            "player": rng.choice(waiting),
            "hit": rng.random() < 0.8,
            "barrel": 1,
            "playoff": self.all_in(field),
        }

    @event(law=Law.TARGET, weight=0.3)
    def series(
        self,
        field: Layout,
        player: Seat,
        values: Annotated[list[Literal[0, 1]], length(1, TARGETS)] | None = None,
        *,
        lost: Annotated[list[Annotated[int, between(1, TARGETS)]], length(0, TARGETS)] | None = None,
        total: Annotated[int, between(0, TARGETS)] | None = None,
        number: SeriesNumber | None = None,
    ) -> None:
        """Record a round, or a stage of a final, by each target, by the numbers of those `lost`, or by its total."""
        index = self.index_for(field, player, number)
        shots: list[int] | None = None if values is None else list(values)
        if lost is not None:
            pattern = [int(target not in lost) for target in range(1, self.sizes[index] + 1)]
            if pattern.count(0) != len(lost) or shots not in (None, pattern):
                raise Law.TARGET.broken("each lost target is one of this series, and is named once")
            shots = pattern
        self.enter(field, player, index, shots, total)
        field.second_shot_only = [seat for seat in field.second_shot_only if seat != player]

    def series_sample(self, field: Layout, rng: Random) -> Json:
        return {
            "player": rng.choice(self.seats),
            "lost": rng.sample(range(1, TARGETS + 1), rng.randint(0, 5)),
        }

    @event(law=Law.TARGET, weight=0.1)
    def no_target(self, field: Layout, player: Seat) -> None:
        """The referee calls no target, and another is thrown."""
        self.check_in_event(field, player)
        if player not in self.playoff_due(field):
            self.open_index(field, player)

    @event(law=Law.MALFUNCTION, weight=0.1)
    def malfunction(self, field: Layout, player: Seat, barrel: Barrel = 1) -> None:
        """A gun or cartridge fails: on the first shot, or on the second after the first has missed."""
        shooting_off = player in self.playoff_due(field)
        if barrel == 2 and (shooting_off or self.final):
            raise Law.TARGET.broken("only one shot is allowed at this target")
        index = -1 if shooting_off else self.open_index(field, player)
        series = field.series[player][0 if self.final else index]
        series.malfunctions += 1
        if series.malfunctions > MALFUNCTIONS_ALLOWED:
            self.shot(field, player, hit=False, playoff=shooting_off)
        elif barrel == 2 and player not in field.second_shot_only:
            field.second_shot_only.append(player)

    @event(law=Law.PENALTY, weight=0.1)
    def penalty(
        self,
        field: Layout,
        player: Seat,
        kind: Literal["time", "deduction"],
        *,
        points: Annotated[int, between(1, TARGETS)] = 1,
        number: SeriesNumber | None = None,
    ) -> None:
        """Sanction a late call, or deduct targets, in a round: that of the call or the latest shot, unless named."""
        round_of = self.series_at if kind == "time" else self.last_shot_in
        series = round_of(field, player, 1 if self.final else number)
        if kind == "time" and points > 1:
            raise Law.PENALTY.broken(f"a late call costs {who(player)} at most one target")
        if kind == "deduction" or series.warned:
            series.deducted += points
        series.warned |= kind == "time"

    def lowest(self, field: Layout, /) -> list[int]:
        lowest = super().lowest(field)
        return [max(lowest, key=field.qualifying_order.index)] if len(self.remaining(field)) > 2 else lowest

    def mark(self, field: Layout, player: int, total: int, /) -> str:
        return str(total)

    def line(self, field: Layout, player: int, /) -> Standing:
        line = super().line(field, player)
        squad, place = divmod(player, SQUAD)
        fired = next((len(series.shots) for series in field.series[player] if series.total is None), 0)
        station = (place + fired) % STATIONS + 1 if self.owes(field, player) else None
        line.working |= {"squad": squad + 1, "station": station}
        return line

    def criteria(self, field: Layout, /) -> Sequence[Criterion]:
        backwards = () if self.final else range(len(self.sizes))[::-1]
        return [
            *(
                Criterion(f"round {index + 1}", partial(self.series_merit, field, index))
                for index in backwards
            ),
            *(
                Criterion(f"targets of round {index + 1}", partial(self.shots_merit, field, index))
                for index in backwards
            ),
        ]

    def verify_results(self, field: Layout, /) -> None:
        self._check_order(field.qualifying_order)
        super().verify_results(field)
