"""A competition for distance: rounds of trials, the cut in a final, and countback."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    PerSeat,
    Seat,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Seats, Standing
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured.athletics import (
    Call,
    Centimetres,
    FieldCompetition,
    JumpsAndThrows,
    QualifyingLaw,
    RoundOptions,
    metres,
)
from ruleatlas.sports.measured.attempts import FIELD_LAWS, MINUTE, AttemptLaw, Place, reaches
from ruleatlas.sports.measured.distance_card import (
    MOST_TRIALS,
    MeasuringLaw,
    Series,
    Trial,
    Winds,
    best_trial,
    countback,
    marks,
    read_series,
    taken,
)
from ruleatlas.sports.wind import Wind

FIRST_TRIALS = 3

Millimetres = Annotated[int, between(10, 120_009)]
Grams = Annotated[int, between(100, 10_000)]


class DistanceLaw(Laws):
    TRIALS = (
        "Each athlete has three trials in drawn order, or {options.final_trials} in a final. A trial has 60 s, or"
        " 120 s for an athlete who follows themself. A replacement trial takes the place of the last one."
    )
    CUT = (
        "In a final of six trials, only the best {options.finalists} with a mark after three rounds go on, with all"
        " who tie for the last spot, in reverse order of rank. In a field no larger all go on, those without a mark"
        " first. Whoever is disqualified before the fourth round makes room for the next. Every trial counts."
    )
    FOUL = "A foul may give its reason: {rules.foul_list}."
    COUNTBACK = (
        "The longest mark ranks first; its score is in centimetres. Equal marks go to the second best, and so on,"
        " any mark beating none. A tie that remains is shared, even for first."
    )
    UNDER_PROTEST = (
        "A foul may be measured under protest, and counts if the protest is upheld. A cut that depends on it waits"
        " for the ruling."
    )


DISTANCE_LAWS = (DistanceLaw, MeasuringLaw, QualifyingLaw, *FIELD_LAWS)


class Options(RoundOptions):
    final_trials: Annotated[Literal[3, 4, 6], note("The trials of a final. With 3 or 4, nobody is cut.")] = 6
    finalists: Annotated[int, between(1, 64), note("How many take the last three of six trials.")] = 8


class Card(Data, kw_only=True, omit_defaults=True):
    trials: Annotated[list[Trial], length(0, MOST_TRIALS)] = []
    only_best: bool = False
    """Its one trial is the best of a series that the sheet leaves out."""
    board_cm: Centimetres | None = None


class Distances(FieldCompetition, kw_only=True, omit_defaults=True):
    athletes: PerSeat[Card]
    implement_g: Grams | None = None
    finalists: Seats | None = None
    """Once the cut is made, those who go on, in their new order."""


class DistanceEvent(JumpsAndThrows[Distances]):
    options: Options
    typical_cm: int
    longest_cm: int
    """Well beyond the world record, so that a slipped decimal point is refused."""
    implements_g: Collection[int] = ()
    measures_wind = False

    def configure(self) -> None:
        super().configure()
        self.trials = FIRST_TRIALS if self.qualifying else self.options.final_trials
        self.has_cut = self.trials == MOST_TRIALS

    def initial(self) -> Distances:
        cards = [Card() for _ in self.seats]
        return Distances(entrants=self.new_entrants(), starters=self.new_starters(), athletes=cards)

    def has_begun(self, field: Distances, player: int, /) -> bool:
        return bool(field.athletes[player].trials)

    def best_cm(self, field: Distances, player: int) -> int | None:
        return max(marks(field.athletes[player].trials), default=None)

    def has_attempts_left(self, field: Distances, player: int, /) -> bool:
        if field.finalists is not None and player not in field.finalists:
            return False
        used = len(field.athletes[player].trials)
        return used < self.trials and not reaches(self.best_cm(field, player), field.standard_cm)

    @event(when=JumpsAndThrows.before_first_trial, law=QualifyingLaw.SETUP, weight=2)
    def setup(
        self, field: Distances, standard_cm: Centimetres | None = None, implement_g: Grams | None = None
    ) -> None:
        """Give the qualifying standard, and in a throw the implement's mass."""
        field.standard_cm = standard_cm or field.standard_cm
        field.implement_g = implement_g or field.implement_g

    def setup_values(self) -> Limits:
        standards = range(1, self.longest_cm + 1) if self.qualifying else ()
        return {"standard_cm": standards, "implement_g": self.implements_g}

    def setup_sample(self, field: Distances, rng: Random) -> Json | None:
        return {"standard_cm": self.typical_cm * 21 // 20} if self.qualifying else None

    # Trials

    def call(self, field: Distances, competing: list[int], /) -> Json | None:
        player = min(competing, key=lambda seat: self._turn(field, seat))
        used = len(field.athletes[player].trials)
        if self._awaits_cut(field, used):
            return None
        time_ms = self.following_on(field, player, MINUTE, 2 * MINUTE)
        return {"player": player, "attempt": used + 1, "time_allowed_ms": time_ms}

    def _turn(self, field: Distances, player: int) -> tuple[int, ...]:
        used = len(field.athletes[player].trials)
        return (
            (used, field.finalists.index(player)) if field.finalists else (used, *self.drawn(field, player))
        )

    def _awaits_cut(self, field: Distances, used: int) -> bool:
        return self.has_cut and used >= FIRST_TRIALS and field.finalists is None

    @event(law=DistanceLaw.TRIALS, weight=20)
    def attempt(
        self,
        field: Distances,
        player: Seat,
        result: Call,
        distance_mm: Millimetres | None = None,
        wind_cm_s: Wind | None = None,
        reason: Label | None = None,
        under_protest: bool = False,
        out_of_order: bool = False,
    ) -> None:
        """Record one trial. A foul that is measured has `under_protest` and a distance."""
        self._check_may_try(field, player)
        self.take_turn(field, player, self.call(field, self.rivals(field, player)), out_of_order)
        if (reason or under_protest) and result != "foul":
            raise DistanceLaw.FOUL.broken("only a foul has a reason, or is measured under protest")
        if (distance_mm is None) == (result == "valid" or under_protest):
            raise MeasuringLaw.MEASUREMENT.broken(
                "a distance goes with a valid trial or a protested foul, and only so"
            )

        if under_protest:
            field.entrants[player].under_protest = True
        if result != "pass":
            self.note_attempt(field, player)
        if result != "broken":
            distance_cm = distance_mm and distance_mm // 10
            trial = Trial(result=result, distance_cm=distance_cm, wind_cm_s=wind_cm_s, reason=reason)
            field.athletes[player].trials.append(trial)
            self.check_card(field, player)

    def _check_may_try(self, field: Distances, player: int) -> None:
        self.check_active(field, player)
        self.check_below_standard(field, player, self.best_cm(field, player))
        used = len(field.athletes[player].trials)
        if used >= self.trials:
            raise DistanceLaw.TRIALS.broken(f"{who(player)} has had all {self.trials} trials")
        if self._awaits_cut(field, used):
            raise DistanceLaw.CUT.broken("the first three rounds are not yet settled")
        if not self.has_attempts_left(field, player):
            raise DistanceLaw.CUT.broken(f"{who(player)} did not make the cut")

    def attempt_values(self) -> Limits:
        values: dict[str, Collection[object]] = {
            "result": self.calls_made,
            "distance_mm": range(10, self.longest_cm * 10 + 10),
            "reason": self.fouls,
        }
        return values if self.measures_wind else values | {"wind_cm_s": ()}

    def attempt_sample(self, field: Distances, rng: Random) -> Json | None:
        if not (calls := self.calls(field)):
            return None
        player = rng.choice(calls)["player"]
        if rng.random() < 0.25:
            return {"player": player, "result": "foul", "reason": rng.choice(self.fouls)}
        wind = {"wind_cm_s": rng.randint(-150, 250)} if self.measures_wind else {}
        return {
            "player": player,
            "result": "valid",
            "distance_mm": self.typical_cm * rng.randint(90, 108) // 10,
        } | wind

    @event(law=DistanceLaw.TRIALS, weight=0.2)
    def rerun(self, field: Distances, player: Seat) -> None:
        """Void an athlete's last trial, so that a replacement takes its place."""
        self.check_active(field, player)
        trials = field.athletes[player].trials
        if not trials or trials[-1].result == "pass":
            raise DistanceLaw.TRIALS.broken(f"{who(player)} has not just taken a trial")
        if len(trials) <= FIRST_TRIALS and self._is_past_cut(field):
            raise DistanceLaw.TRIALS.broken("the competition has gone on to its later rounds")
        if trials.pop().is_protested:
            field.entrants[player].under_protest = any(trial.is_protested for trial in trials)

    def ruling(self, field: Distances, player: Seat, upheld: bool) -> None:
        """Close a case, the earliest if there are several. Upholding it makes a measured foul valid."""
        super().ruling(field, player, upheld)
        protested = [trial for trial in field.athletes[player].trials if trial.is_protested]
        if protested and upheld:
            protested[0].result, protested[0].reason = "valid", None
        elif protested:
            protested[0].distance_cm = None
        field.entrants[player].under_protest = len(protested) > 1
        if field.entrants[player].status == "nm" and self.best_cm(field, player):
            field.entrants[player].status = None

    # The cut

    def after_action(self, field: Distances, /) -> None:
        if not self.has_cut or self._is_past_cut(field):
            return
        field.finalists = None
        if all(len(field.athletes[seat].trials) >= FIRST_TRIALS for seat in self.competing(field)):
            finalists = self._cut(field, self.seats)
            if set(finalists) == set(self._cut(field, self.seats, with_protested=True)):
                field.finalists = finalists

    def _is_past_cut(self, field: Distances) -> bool:
        """Until a fourth trial is taken, a late ruling or status can still change who goes on."""
        live = (seat for seat in field.finalists or () if not field.starters[seat].on_sheet)
        return any(len(field.athletes[seat].trials) > FIRST_TRIALS for seat in live)

    def _cut(self, field: Distances, among: Sequence[int], *, with_protested: bool = False) -> list[int]:
        starters = [seat for seat in among if field.entrants[seat].status not in ("dns", "dsq")]
        merits = {
            seat: countback(marks(field.athletes[seat].trials[:FIRST_TRIALS], with_protested=with_protested))
            for seat in starters
        }
        if len(starters) > self.options.finalists:
            last_in = sorted(merits.values())[self.options.finalists - 1]
            starters = [seat for seat in starters if merits[seat] <= last_in and any(merits[seat])]
        starters.sort(key=lambda seat: self.drawn(field, seat))
        return sorted(starters, key=merits.__getitem__, reverse=True)

    # Result sheets

    @event(law=AttemptLaw.SHEET, weight=0.5)
    def sheet(
        self,
        field: Distances,
        player: Seat,
        series: Series | None = None,
        winds_cm_s: Winds | None = None,
        distance_mm: Millimetres | None = None,
        wind_cm_s: Wind | None = None,
        place: Place | None = None,
    ) -> None:
        """Enter a row: the `series` as printed, such as `7.98`, `X` and `-`, or only the best distance."""
        self.open_row(field, player, place)
        card = field.athletes[player]
        card.only_best = series is None
        if series is not None:
            card.trials = read_series(series, winds_cm_s or (), self.longest_cm)
        elif distance_mm:
            card.trials = [Trial(result="valid", distance_cm=distance_mm // 10, wind_cm_s=wind_cm_s)]
        else:
            raise AttemptLaw.SHEET.needs("a row has a series or a best distance")

        if distance_mm and distance_mm // 10 != self.best_cm(field, player):
            raise AttemptLaw.SHEET.broken(f"{metres(distance_mm // 10)} is not the best of that series")
        self.check_card(field, player)
        self.check_below_standard(field, player, max(marks(taken(card.trials)[:-1]), default=None))

    def sheet_values(self) -> Limits:
        values: dict[str, Collection[object]] = {"distance_mm": range(10, self.longest_cm * 10 + 10)}
        return values if self.measures_wind else values | {"wind_cm_s": (), "winds_cm_s": ()}

    def sheet_sample(self, field: Distances, rng: Random) -> Json | None:
        series = [metres(self.typical_cm * rng.randint(90, 104) // 100), "X", "-"]
        return {"player": rng.choice(self.seats), "series": rng.sample(series, len(series))}

    def check_rows(self, field: Distances, standings: Sequence[Standing]) -> None:
        super().check_rows(field, standings)
        if not self.has_cut:
            return
        whole = [seat for seat in self.seats if not field.athletes[seat].only_best]
        entitled = self._cut(field, whole)
        for seat in whole:
            went_on = field.starters[seat].on_sheet and len(taken(field.athletes[seat].trials)) > FIRST_TRIALS
            if went_on and seat not in entitled and field.entrants[seat].status != "dsq":
                raise DistanceLaw.CUT.broken(
                    f"{who(seat)} has more than three trials, but did not make the cut"
                )

    # Standings

    def line(self, field: Distances, player: int, /) -> Standing:
        card = field.athletes[player]
        working: Json = {} if card.only_best else {"series": [str(trial) for trial in card.trials]}
        best = best_trial(card.trials)
        if best is None or best.distance_cm is None:
            return Standing(player, working=working)
        return Standing(player, (-best.distance_cm,), best.distance_cm, str(best), working=working)

    def criteria(self, field: Distances, /) -> Sequence[Criterion]:
        def other_marks(player: int) -> tuple[int, ...] | None:
            card = field.athletes[player]
            return None if card.only_best else countback(marks(card.trials))

        return [Criterion("next best marks", other_marks)]

    def check_card(self, field: Distances, player: int) -> None:
        if len(field.athletes[player].trials) > self.trials:
            raise DistanceLaw.TRIALS.broken(f"{who(player)} has more than {self.trials} trials")

    def verify_results(self, field: Distances, /) -> None:
        super().verify_results(field)
        if field.finalists is not None and not self.has_cut:
            raise Impossible("this competition has no cut", "/finalists")
        for seat, card in enumerate(field.athletes):
            self.check_card(field, seat)
            for trial in card.trials:
                if trial.result != "foul" and (trial.result == "valid") != bool(trial.distance_cm):
                    raise Impossible(f"{who(seat)} has a valid trial without a distance, or a measured pass")
                if trial.is_protested and not field.entrants[seat].under_protest:
                    raise Impossible(f"{who(seat)} has a measured foul, but no protest")
