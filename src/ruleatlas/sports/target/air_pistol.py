"""Ten-metre air pistol."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Annotated, Literal, TypeVar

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
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, best
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.target.competition import COMPETITION_LAWS
from ruleatlas.sports.target.rings import INNER_TEN, Ring, closeness, ring_points
from ruleatlas.sports.target.shooting import Range, Series, SeriesLaw, SeriesNumber, Shooting

FINAL = (5, 5, 2, 2, 2, 2, 2, 2, 2)
DEDUCTION = 2
T = TypeVar("T")
Tenths = Annotated[int, between(0, 109)]
Total = Annotated[int, between(0, 100)]
TotalTenths = Annotated[int, between(0, 1090)]
InnerTens = Annotated[int, between(0, 60)]


class Law(Laws):
    SHOTS = (
        "A qualification is {options.shots} shots in series of ten, within {rules.minutes} minutes. A shot scores 0"
        " to 10, and a 10 may be inner; in decimals it scores up to 10.9. A crossfire, or a shot not fired in time,"
        " is 0. Each shot too many is annulled, and costs 2 points from the first series."
    )
    PENALTY = "The sanctions are a warning, 2 points from the series concerned, and disqualification."
    TIES = (
        "The highest total ranks first. Ties go to more inner tens, except in decimals; then to the series from last"
        " to first; then to the shots from last to first, an inner ten beating a ten. The best"
        " {options.qualifiers} qualify."
    )
    FINAL = (
        "A final starts from zero and is scored in decimals. The lowest of eight leaves after 12 shots, and another"
        " after every two more, until 24 decide the gold. A tie for that lowest place is shot off, one shot at a time."
    )


class Options(Variant):
    shots: Annotated[Literal[40, 60], note("The shots of a qualification.")] = 60
    scoring: Annotated[Literal["integer", "decimal"], note("Whole rings, or tenths as in air rifle.")] = (
        "integer"
    )
    qualifiers: Annotated[int, between(1, 200), note("How many advance from a qualification.")] = 8
    stage: Annotated[Literal["qualification", "final"], note("The stage of the event.")] = "qualification"


class FiringLine(Range, kw_only=True, omit_defaults=True):
    inner_tens: PerSeat[InnerTens | None]
    """Where a card gave them for the whole match."""


class AirPistol(Shooting[FiringLine]):
    about = About(
        scope="A qualification or a final by series or shots, with inner tens, deductions, countback and shoot-offs.",
        basis="ISSF General Technical Rules and Pistol Rules, 2022",
        limitations=(
            "Shot values, crossfires and time are for the range officers. Sighting shots are not recorded.",
            "The final is the elimination over 24 shots, and not the medal match that was used in 2022.",
            "In decimal scoring a placement's score and the series are in tenths.",
        ),
    )
    laws = (Law, SeriesLaw, *COMPETITION_LAWS)
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(2, 8) if options.stage == "final" else cls.participants

    def configure(self) -> None:
        self.final = self.options.stage == "final"
        self.decimal = self.final or self.options.scoring == "decimal"
        self.sizes = FINAL if self.final else (10,) * (self.options.shots // 10)
        self.best_shot, self.point = (109, 10) if self.decimal else (10, 1)
        self.minutes = 75 if self.options.shots == 60 else 50

    def initial(self) -> FiringLine:
        return FiringLine(
            entrants=self.new_entrants(), series=self.new_series(), inner_tens=[None] * self.players
        )

    def worth(self, shot: int, /) -> int:
        return shot if self.decimal else ring_points(shot)

    def _in_unit(self, rings: T | None, tenths: T | None) -> T | None:
        if (rings if self.decimal else tenths) is not None:
            raise Law.SHOTS.broken(f"this event is scored in {'tenths' if self.decimal else 'whole rings'}")
        return tenths if self.decimal else rings

    def _shots(self, rings: Sequence[Ring] | None, tenths: list[int] | None) -> list[int] | None:
        if any(0 < shot < 10 for shot in tenths or ()):
            raise Law.SHOTS.broken("a shot that scores is worth at least 1.0")
        return self._in_unit(None if rings is None else [closeness(ring) for ring in rings], tenths)

    @event(law=Law.SHOTS, weight=4)
    def shot(
        self,
        field: FiringLine,
        player: Seat,
        value: Ring | None = None,
        *,
        value_tenths: Tenths | None = None,
        crossfire: bool = False,
        playoff: bool = False,
    ) -> None:
        """Fire a shot, scored in rings with X for an inner ten, or in tenths."""
        shots = self._shots(
            None if value is None else [value], None if value_tenths is None else [value_tenths]
        )
        if not shots and not crossfire:
            raise Law.SHOTS.needs("give the value of the shot")
        shot = shots[0] if shots and not crossfire else 0
        if playoff:
            self.play_off(field, player, shot)
        elif self.final or self.owes(field, player):
            self.fire(field, player, shot)
        else:
            self.series_at(field, player, 1).deducted += DEDUCTION * self.point

    def shot_sample(self, field: FiringLine, rng: Random) -> Json | None:
        if not (waiting := self.unresolved(field)):
            return None
        value = (
            {"value_tenths": rng.randint(85, 109)} if self.decimal else {"value": rng.choice((8, 9, 10, "X"))}
        )
        return {"player": rng.choice(waiting), "playoff": self.all_in(field)} | value

    @event(law=Law.SHOTS)
    def series(
        self,
        field: FiringLine,
        player: Seat,
        values: Annotated[list[Ring], length(1, 10)] | None = None,
        *,
        values_tenths: Annotated[list[Tenths], length(1, 10)] | None = None,
        total: Total | None = None,
        total_tenths: TotalTenths | None = None,
        inner_tens: Annotated[int, between(0, 10)] | None = None,
        number: SeriesNumber | None = None,
    ) -> None:
        """Record a series before deductions, by its shots or by its total and inner tens."""
        index = self.index_for(field, player, number)
        total = self._in_unit(total, total_tenths)
        series = self.enter(field, player, index, self._shots(values, values_tenths), total)
        if inner_tens is not None and not self.decimal:
            series.inner_tens = inner_tens
        if series.inner_tens not in (None, *_inner_tens_allowed(series)):
            raise Law.SHOTS.broken(f"that series cannot hold {series.inner_tens} inner tens")
        self._check_inner_tens(field, player)

    def qualification(self, field: FiringLine) -> None:
        """This is not a final."""
        if self.final:
            raise Law.FINAL.broken("a final is recorded by series or shots")

    @event(when=qualification, law=Law.SHOTS, weight=0)
    def scorecard(
        self,
        field: FiringLine,
        player: Seat,
        totals: Annotated[list[Total], length(1, 6)] | None = None,
        *,
        totals_tenths: Annotated[list[TotalTenths], length(1, 6)] | None = None,
        inner_tens: InnerTens | None = None,
    ) -> None:
        """Record a line of the result list: the total of every series, and the inner tens of the whole match."""
        totals = self._in_unit(totals, totals_tenths) or []
        if len(totals) != len(self.sizes):
            raise Law.SHOTS.needs(f"give the totals of all {len(self.sizes)} series")
        self.check_in_event(field, player)
        for index, total in enumerate(totals):
            self.enter(field, player, index, None, total)
        if inner_tens is not None and not self.decimal:
            field.inner_tens[player] = inner_tens
        self._check_inner_tens(field, player)

    def _check_inner_tens(self, field: FiringLine, player: int) -> None:
        if (count := field.inner_tens[player]) is None:
            return
        possible = [
            _inner_tens_allowed(series) if series.inner_tens is None else [series.inner_tens]
            for series in field.series[player]
        ]
        if not sum(map(min, possible)) <= count <= sum(map(max, possible)):
            raise Law.SHOTS.broken(f"the series of {who(player)} cannot hold {count} inner tens")

    def series_sample(self, field: FiringLine, rng: Random) -> Json:
        player = rng.choice(self.seats)
        if self.decimal:
            return {"player": player, "values_tenths": [rng.randint(85, 109) for _ in range(self.sizes[0])]}
        return {"player": player, "values": rng.choices((8, 9, 10, "X"), k=10)}

    @event(law=Law.PENALTY, weight=0.1)
    def penalty(
        self,
        field: FiringLine,
        player: Seat,
        kind: Literal["warning", "deduction", "surplus_shot"] = "deduction",
        number: SeriesNumber | None = None,
    ) -> None:
        """Sanction an athlete in a series: that of their latest shot, unless another is named."""
        series = self.last_shot_in(field, player, 1 if kind == "surplus_shot" else number)
        if kind == "warning":
            series.warned = True
        else:
            series.deducted += DEDUCTION * self.point

    @event(law=Law.SHOTS, rare=True)
    def time_up(self, field: FiringLine, player: Seat | None = None) -> None:
        """Time runs out, for one athlete or for all who have begun, and the shots still due score 0.

        In a final, that is the rest of one athlete's series of five, or a single shot.
        """
        if player is not None and not self.owes(field, player):
            raise Law.SHOTS.broken(f"{who(player)} has no shot left to fire")
        if self.final:
            self._lose_timed_shots(field, player)
            return
        begun = [seat for seat in self.remaining(field) if self.has_begun(field, seat)]
        for seat in begun if player is None else [player]:
            while self.owes(field, seat):
                self.fire(field, seat, 0)

    def _lose_timed_shots(self, field: FiringLine, player: int | None) -> None:
        if player is None:
            raise Law.FINAL.needs("say who did not fire in time")
        index = self.open_index(field, player)
        unfired = self.sizes[index] - len(field.series[player][index].shots)
        for _ in range(unfired if self.sizes[index] == FINAL[0] else 1):
            self.fire(field, player, 0)

    def _inner_tens(self, field: FiringLine, player: int) -> int | None:
        if field.inner_tens[player] is not None:
            return field.inner_tens[player]
        counts = [_inner_tens_of(series) for series in field.series[player]]
        return None if None in counts else sum(filter(None, counts))

    def mark(self, field: FiringLine, player: int, total: int, /) -> str:
        if self.decimal:
            return decimal_text(total, 1)
        inner = self._inner_tens(field, player)
        return str(total) if inner is None else f"{total}-{inner}x"

    def criteria(self, field: FiringLine, /) -> Sequence[Criterion]:
        if self.final:
            return ()
        backwards = range(len(self.sizes))[::-1]
        inner = Criterion("inner tens", lambda seat: (count := self._inner_tens(field, seat)) and -count)
        return [
            *([] if self.decimal else [inner]),
            *(
                Criterion(f"series {index + 1}", partial(self.series_merit, field, index))
                for index in backwards
            ),
            *(
                Criterion(f"shots of series {index + 1}", partial(self.shots_merit, field, index))
                for index in backwards
            ),
        ]

    def standings(self, field: FiringLine, /) -> list[Standing]:
        standings = super().standings(field)
        if not self.final and self.all_in(field):
            for line in best(standings, self.options.qualifiers):
                line.qualified = "Q"
        return standings


def _inner_tens_allowed(series: Series) -> range:
    """Those among its known shots, and as many more as the rest of its total has room for."""
    unseen_points = max(0, (series.total or 0) - sum(map(ring_points, series.shots)))
    seen = series.shots.count(INNER_TEN)
    return range(seen, seen + unseen_points // 10 + 1)


def _inner_tens_of(series: Series) -> int | None:
    if series.inner_tens is not None:
        return series.inner_tens
    known = series.total is None or len(series.shots) == 10
    return series.shots.count(INNER_TEN) if known else None
