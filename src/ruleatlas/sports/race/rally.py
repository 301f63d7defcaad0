"""Rallying."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Label,
    Laws,
    Participants,
    Remark,
    Seat,
    Variant,
    between,
    event,
    note,
    places,
    who,
)
from ruleatlas.sports.field import FieldEvent, FieldLaw, Standing, named, placed, ranked
from ruleatlas.sports.race.pieces import HOUR, LONGEST, MINUTE, SECOND, TENTHS, Clock, Time
from ruleatlas.sports.race.pieces.sheet import MOST_FAULTS
from ruleatlas.sports.race.pieces.time_cards import Control, Leg, Minutes, Stage, Stages, Targets, TimeCard

JUMP_STARTS_S = (10, 60, 180)
LATE_S, EARLY_S = 10, 60
MISSED_STAGE_MS = 10 * MINUTE

StageTimes = dict[int, int]


class Law(Laws):
    ITINERARY = "There are three stages, each after a control, unless `setup` says otherwise before the first reading."
    STAGES = (
        "Stage times, driven or notional, are rounded down to tenths and summed with penalties; in milliseconds that"
        " is the placement's score. Every stage must be finished, but a cancelled one counts for nobody."
    )
    CONTROLS = (
        "A crew is due in the minute of its last departure plus the target time. Each minute late costs 10 s and each"
        " minute early 60 s. Over {options.max_late_minutes} minutes late at one control, or"
        " {options.max_total_late_minutes} in all, is `ot`; earliness repays nothing."
    )
    PENALTY = "Jump starts cost 10 s, 60 s and 180 s in turn; stewards price any more. Stage results stand."
    RESTART = (
        "A crew that stops on a stage has retired, unless `restart` is set. Then it takes the best time in its class"
        " plus 10 minutes for each stage that it misses, or a notional time if its class set none. The last stage"
        " must be finished."
    )
    TIES = "Equal totals go to the first stage that is not a super special, then to each that follows, or are shared."


class Options(Variant):
    max_late_minutes: Annotated[int, between(5, 60), note("How late a crew may be at one control.")] = 30
    max_total_late_minutes: Annotated[int, between(5, 120), note("How late a crew may be over the leg.")] = 30
    restart: Annotated[bool, note("Whether a crew may miss stages and go on.")] = False


class Rally(FieldEvent[Leg]):
    about = About(
        scope="A rally of one leg: stage times, time controls, jump starts, restarts and ties.",
        basis="FIA Regional Rally Sporting Regulations, 2025.",
        limitations=(
            "Officials set notional times and further penalties. Regroups and further legs are not covered.",
            "The scoring of missed stages has not been checked against the rulebook.",
        ),
    )
    laws = (FieldLaw, Law)
    participants = Participants(1, 200)
    options: Options
    codes = ("dns", "dnf", "dsq", "ot")

    def initial(self) -> Leg:
        return Leg(entrants=self.new_entrants(), cards=[TimeCard() for _ in self.seats])

    def has_begun(self, leg: Leg, player: int, /) -> bool:
        return leg.cards[player] != TimeCard()

    def _card(self, leg: Leg, player: int) -> TimeCard:
        """The readings of a crew that has retired may still be coming in."""
        if leg.entrants[player].status not in ("dnf", "ot"):
            self.check_in_event(leg, player)
        return leg.cards[player]

    # The itinerary

    def not_begun(self, leg: Leg) -> None:
        """Nothing of the rally has been recorded."""
        if leg.cancelled or any(self.has_begun(leg, seat) for seat in self.seats):
            raise Law.ITINERARY.broken("the rally has begun, so its itinerary is fixed")

    @event(when=not_begun, law=Law.ITINERARY, weight=0.2)
    def setup(
        self,
        leg: Leg,
        stages: Stage = 3,
        super_specials: Stages | None = None,
        controls: Control | None = None,
        target_minutes: Targets | None = None,
    ) -> None:
        """Give the itinerary: the stages, which are super specials, and the controls or the target time to each."""
        leg.stages, leg.super_specials = stages, super_specials or []
        leg.target_minutes = target_minutes or []
        leg.controls = controls or len(leg.target_minutes) or stages
        _check_itinerary(leg)

    @event(law=Law.STAGES, rare=True)
    def cancel_round(self, leg: Leg, stage: Stage) -> None:
        """Strike out a stage for everyone."""
        _check_held(leg, stage)
        if len(leg.held) == 1:
            raise Law.STAGES.broken("a rally with no stage left is abandoned")
        leg.cancelled.append(stage)

    # Time controls

    @event(law=Law.CONTROLS, weight=0.1)
    def start(self, leg: Leg, player: Seat, clock_ms: Clock, control: Control | None = None) -> None:
        """A crew leaves the start; or leaves a control, or the stage after it, later than it checked in."""
        card, number = self._card(leg, player), control or 0
        if number > leg.controls or str(number) in card.departures:
            raise Law.CONTROLS.broken(f"{who(player)} has no such departure to make")
        card.departures[str(number)] = clock_ms
        _check_departure(card, player, number)

    @event(law=Law.CONTROLS)
    def check_in(
        self,
        leg: Leg,
        player: Seat,
        control: Control,
        clock_ms: Clock | None = None,
        late_minutes: Minutes | None = None,
    ) -> None:
        """Record a check-in: the time of day, or the minutes late, negative if early."""
        card, name = self._card(leg, player), str(control)
        if control > leg.controls or name in card.late_minutes or name in card.arrivals:
            raise Law.CONTROLS.broken(f"{who(player)} is not due at a control {control}")
        if clock_ms is None and late_minutes is not None:
            card.late_minutes[name] = late_minutes
        elif clock_ms is not None and late_minutes is None and leg.target_minutes:
            card.arrivals[name] = clock_ms
        else:
            raise Law.CONTROLS.needs("give the minutes late or, once there are target times, the time of day")
        _check_departure(card, player, control)

    def check_in_sample(self, leg: Leg, rng: Random) -> Json | None:
        control = rng.randint(1, leg.controls)
        return {"player": rng.choice(self.seats), "control": control, "late_minutes": rng.randint(-1, 3)}

    # Stages

    @event(law=Law.STAGES, weight=8)
    def finish(self, leg: Leg, player: Seat, stage: Stage, time_ms: Time, notional: bool = False) -> None:
        """Record a crew's time on a stage. A notional time replaces any that it had."""
        card = self._card(leg, player)
        _check_held(leg, stage)
        if card.has_result(stage) and not notional:
            raise Law.STAGES.broken(f"{who(player)} already has a result on stage {stage}")
        card.times[str(stage)] = time_ms
        if notional and stage not in card.notional:
            card.notional.append(stage)
        self._check_restart(card, player)

    def finish_sample(self, leg: Leg, rng: Random) -> Json | None:
        seat, stage = rng.choice(self.unresolved(leg) or self.seats), rng.randint(1, leg.stages)
        time_ms, notional = rng.randrange(300_000, 330_000), stage in leg.cards[seat].stopped_on
        return {"player": seat, "stage": stage, "time_ms": time_ms, "notional": notional}

    def status(
        self, leg: Leg, player: Seat, code: Label, reason: Remark | None = None, stage: Stage | None = None
    ) -> None:
        """Record that a crew has no ordinary result. Where crews may restart, `dnf` on a stage is not final."""
        if stage:
            card = self._card(leg, player)
            _check_held(leg, stage)
            if code != "dnf" or card.has_result(stage):
                raise Law.STAGES.broken(f"{who(player)} cannot be {code} on stage {stage}")
            card.stopped_on.append(stage)
            self._check_restart(card, player)
        if not (stage and self.options.restart):
            super().status(leg, player, code, reason)

    def _check_restart(self, card: TimeCard, player: int) -> None:
        if card.stopped_on and not self.options.restart:
            stopped_on = min(card.stopped_on)
            if any(int(stage) >= stopped_on for stage in card.times):
                raise Law.RESTART.broken(f"{who(player)} cannot both retire on stage {stopped_on} and go on")

    # Penalties

    @event(law=Law.PENALTY, weight=0.2)
    def false_start(self, leg: Leg, player: Seat) -> None:
        """Charge a crew with a jump start."""
        card = self._card(leg, player)
        if card.jump_starts == len(JUMP_STARTS_S):
            raise Law.PENALTY.needs("stewards price a fourth jump start, as a penalty")
        card.jump_starts += 1

    @event(law=Law.PENALTY, weight=0.2)
    def penalty(
        self,
        leg: Leg,
        player: Seat,
        time_ms: Annotated[int, between(-HOUR, HOUR)],
        reason: Remark | None = None,
    ) -> None:
        """Add time to a crew's total, or with a negative time give some back."""
        card = self._card(leg, player)
        if not time_ms or time_ms % TENTHS.step_ms:
            raise Law.PENALTY.broken("a penalty is a whole number of tenths of a second")
        card.penalty_ms += time_ms
        if reason:
            card.penalty_reasons.append(reason)
        if abs(card.penalty_ms) > LONGEST or len(card.penalty_reasons) > MOST_FAULTS:
            raise Law.PENALTY.broken(f"{who(player)} can take no further penalty")

    # Standings

    def _status(self, leg: Leg, seat: int) -> str | None:
        if status := leg.entrants[seat].status:
            return status
        card, last = leg.cards[seat], leg.held[-1]
        late = [max(minutes or 0, 0) for minutes in leg.minutes_late(card)]
        if max(late) > self.options.max_late_minutes or sum(late) > self.options.max_total_late_minutes:
            return "ot"
        return "dnf" if last in card.stopped_on and not card.has_time(last) else None

    def _stage_times(self, leg: Leg) -> list[StageTimes]:
        times = [leg.official_times(card) for card in leg.cards]
        if self.options.restart:
            best = leg.best_in_class()
            for entrant, card, own in zip(leg.entrants, leg.cards, times, strict=True):
                for stage in leg.missed_stages(card):
                    if (entrant.category, stage) in best:
                        own[stage] = best[entrant.category, stage] + MISSED_STAGE_MS
        return times

    def unresolved(self, leg: Leg, /) -> list[int]:
        short = (seat for seat, times in enumerate(self._stage_times(leg)) if len(times) < len(leg.held))
        return [seat for seat in short if not self._status(leg, seat)]

    def missing_facts(self, leg: Leg, standings: Sequence[Standing], /) -> list[str]:
        undue = [line.player for line in placed(standings) if None in line.working["late_minutes"]]
        return [f"the start time of {named(undue)}, to judge the check-ins"] if undue else []

    def standings(self, leg: Leg, /) -> list[Standing]:
        times = self._stage_times(leg)
        lines = [self._line(leg, seat, times[seat]) for seat in self.seats]
        for stage in leg.held:
            _add_stage_results(leg, stage, lines, times)

        standings = ranked(lines)
        leader = standings[0]
        for line in placed(standings)[1:]:
            if times[line.player].keys() == times[leader.player].keys():
                line.working["gap"] = f"+{TENTHS.text((line.score or 0) - (leader.score or 0))}"
        return standings

    def _line(self, leg: Leg, seat: int, times: StageTimes) -> Standing:
        card = leg.cards[seat]
        late = leg.minutes_late(card)
        added_ms = (
            _road_penalties_ms(late) + sum(JUMP_STARTS_S[: card.jump_starts]) * SECOND + card.penalty_ms
        )

        line = Standing(seat, status=self._status(leg, seat), working={"stages": [], "late_minutes": late})
        if added_ms:
            line.working["penalty"] = TENTHS.text(added_ms)
        if card.penalty_reasons:
            line.working["penalty_reasons"] = card.penalty_reasons
        if times and not line.status:
            line.score = sum(times.values()) + added_ms
            line.mark = TENTHS.text(line.score)
            line.merit = (
                -len(times),
                line.score,
                *(times[stage] for stage in leg.tie_stages if stage in times),
            )
        return line

    def summary(self, leg: Leg, /) -> Json:
        return super().summary(leg) | {"stages": leg.held}

    def verify_results(self, leg: Leg, /) -> None:
        _check_itinerary(leg)
        stages = set(map(str, range(1, leg.stages + 1)))
        if not leg.held or any(not stages.issuperset(card.times) for card in leg.cards):
            raise Impossible("the stage times do not fit the itinerary", "/cards")


def _check_itinerary(leg: Leg) -> None:
    if leg.controls < leg.stages:
        raise Law.ITINERARY.broken("each stage follows a control")
    if len(leg.target_minutes) not in (0, leg.controls):
        raise Law.ITINERARY.broken("target times are given for all controls or for none")
    if max(leg.super_specials, default=0) > leg.stages:
        raise Law.ITINERARY.broken(f"there is no stage {max(leg.super_specials)} to be a super special")


def _check_held(leg: Leg, stage: int) -> None:
    if stage not in leg.held:
        raise Law.STAGES.broken(f"stage {stage} is cancelled or not on the itinerary")


def _check_departure(card: TimeCard, player: int, control: int) -> None:
    if card.left_before_arriving(str(control)):
        raise Law.CONTROLS.broken(f"{who(player)} cannot leave control {control} before checking in")


def _road_penalties_ms(minutes_late: Sequence[int | None]) -> int:
    off_time = filter(None, minutes_late)
    return sum(LATE_S * minutes if minutes > 0 else EARLY_S * -minutes for minutes in off_time) * SECOND


def _add_stage_results(
    leg: Leg, stage: int, lines: Sequence[Standing], times: Sequence[Mapping[int, int]]
) -> None:
    timed = [seat for seat, own in enumerate(times) if stage in own]
    driven = (seat for seat in timed if leg.cards[seat].has_time(stage) and lines[seat].status != "dsq")
    place_of = {seat: place for place, seat in places(driven, key=lambda seat: times[seat][stage])}
    for seat in timed:
        card = leg.cards[seat]
        result = {"stage": stage, "place": place_of.get(seat), "mark": TENTHS.text(times[seat][stage])}
        remarks = {"notional": stage in card.notional, "missed": not card.has_time(stage)}
        lines[seat].working["stages"].append(result | remarks)
