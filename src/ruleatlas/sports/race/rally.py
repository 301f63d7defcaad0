"""Rallying."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Participants,
    PerSeat,
    Remark,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Field, FieldEvent, FieldLaw, Standing, named, ranked
from ruleatlas.sports.race.pieces import (
    HOUR,
    LONGEST,
    MINUTE,
    SECOND,
    TENTHS,
    Adjustment,
    Clock,
    Time,
    lateness,
)

JUMP_STARTS_S = (10, 60, 180)
LATE_S, EARLY_S = 10, 60
MISSED_STAGE_MS = 10 * MINUTE

Stage = Annotated[int, between(1, 30)]
Stages = Annotated[list[Stage], length(0, 30)]
Control = Annotated[int, between(1, 90)]
Minutes = Annotated[int, between(-720, 720)]
Targets = Annotated[list[Annotated[int, between(1, 600)]], length(0, 90)]


class Law(Laws):
    ITINERARY = "There are three stages, each after a control, unless `setup` says otherwise before the first reading."
    STAGES = (
        "Stage times, driven or notional, are rounded down to tenths and summed with penalties; in milliseconds that"
        " is the placement's score. Every stage must be finished, but a cancelled one counts for nobody."
    )
    CONTROLS = (
        "A crew is due in the minute of its last departure plus the target time. Each minute late costs 10 s and each"
        " minute early 60 s. Over {options.max_late_min} minutes late at one control, or {options.max_total_late_min}"
        " in all, is `ot`; earliness repays nothing."
    )
    PENALTY = (
        "Jump starts cost 10 s, 60 s and 180 s in turn; stewards price any more. No penalty alters"
        " a stage result."
    )
    RESTART = (
        "Where crews may restart, one that stops on a stage takes the best time in its class plus 10 minutes for each"
        " that it misses. The last stage must be finished."
    )
    TIES = "Equal totals go to the first stage that is not a super special, then to each that follows, or are shared."


class Options(Variant):
    max_late_min: Annotated[int, between(5, 60), note("How late a crew may be at one control.")] = 30
    max_total_late_min: Annotated[int, between(5, 120), note("How late a crew may be over the leg.")] = 30
    restart: Annotated[bool, note("Whether a crew may miss stages and go on.")] = False


class TimeCard(Data, kw_only=True, omit_defaults=True):
    """Stages and controls are keyed by number; the start is departure 0."""

    times: dict[str, Time] = {}
    notional: Stages = []
    stopped_on: Stages = []
    minutes: dict[str, Minutes] = {}
    arrivals: dict[str, Clock] = {}
    departures: dict[str, Clock] = {}
    jump_starts: Annotated[int, between(0, 30)] = 0
    penalty_ms: Adjustment = 0


class Leg(Field, kw_only=True, omit_defaults=True):
    cards: PerSeat[TimeCard]
    stages: Stage = 3
    super_specials: Stages = []
    controls: Control = 3
    targets_min: Targets = []
    cancelled: Stages = []

    @property
    def held(self) -> list[int]:
        return [stage for stage in range(1, self.stages + 1) if stage not in self.cancelled]


def minutes_late(leg: Leg, card: TimeCard) -> list[int | None]:
    """At each control; negative if early, and None where an arrival has no known due time."""
    late: list[int | None] = []
    left = card.departures.get("0")
    for index in range(leg.controls):
        name, target = str(index + 1), leg.targets_min[index : index + 1]
        due = left // MINUTE * MINUTE + target[0] * MINUTE if target and left is not None else None
        arrived = card.arrivals.get(name)
        if arrived is None:
            late.append(card.minutes.get(name, 0))
            arrived = None if due is None else due + card.minutes.get(name, 0) * MINUTE
        else:
            late.append(None if due is None else lateness(due, arrived) // MINUTE)
        left = card.departures.get(name, arrived)
    return late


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
        targets_min: Targets | None = None,
    ) -> None:
        """Give the itinerary: the stages, which are super specials, and the controls or the target time to each."""
        leg.stages, leg.super_specials, leg.targets_min = stages, super_specials or [], targets_min or []
        leg.controls = controls or len(leg.targets_min) or stages
        if (
            leg.controls < stages
            or len(leg.targets_min) not in (0, leg.controls)
            or max(leg.super_specials, default=0) > stages
        ):
            raise Law.ITINERARY.broken(
                "each stage follows a control, and targets are given for all controls or none"
            )

    def _card(self, leg: Leg, player: int) -> TimeCard:
        if leg.entrants[player].status not in ("dnf", "ot"):
            self.check_in_event(leg, player)
        return leg.cards[player]

    def _check_held(self, leg: Leg, stage: int) -> None:
        if stage not in leg.held:
            raise Law.STAGES.broken(f"stage {stage} is cancelled or not on the itinerary")

    @event(law=Law.CONTROLS, weight=0.1)
    def start(self, leg: Leg, player: Seat, clock_ms: Clock, control: Control | None = None) -> None:
        """A crew leaves the start; or leaves a control, or the stage after it, later than it checked in."""
        departures = self._card(leg, player).departures
        if str(control or 0) in departures or (control or 0) > leg.controls:
            raise Law.CONTROLS.broken(f"{who(player)} has no such departure to make")
        departures[str(control or 0)] = clock_ms

    @event(law=Law.CONTROLS)
    def check_in(
        self,
        leg: Leg,
        player: Seat,
        control: Control,
        clock_ms: Clock | None = None,
        late_min: Minutes | None = None,
    ) -> None:
        """Record a check-in: the time of day, or the minutes late, negative if early."""
        card, name = self._card(leg, player), str(control)
        if control > leg.controls or name in card.minutes or name in card.arrivals:
            raise Law.CONTROLS.broken(f"{who(player)} is not due at a control {control}")
        if clock_ms is None and late_min is not None:
            card.minutes[name] = late_min
        elif clock_ms is not None and late_min is None and leg.targets_min:
            card.arrivals[name] = clock_ms
        else:
            raise Law.CONTROLS.needs("give the minutes late or, once there are target times, the time of day")

    def check_in_sample(self, leg: Leg, rng: Random) -> Json | None:
        return {
            "player": rng.choice(self.seats),
            "control": rng.randint(1, leg.controls),
            "late_min": rng.randint(-1, 3),
        }

    @event(law=Law.STAGES, weight=8)
    def finish(self, leg: Leg, player: Seat, stage: Stage, time_ms: Time, notional: bool = False) -> None:
        """Record a crew's time on a stage. A notional time replaces any that it had."""
        card = self._card(leg, player)
        self._check_held(leg, stage)
        if not notional and (str(stage) in card.times or stage in card.stopped_on):
            raise Law.STAGES.broken(f"{who(player)} already has a result on stage {stage}")
        card.times[str(stage)] = time_ms
        if notional and stage not in card.notional:
            card.notional.append(stage)

    def finish_sample(self, leg: Leg, rng: Random) -> Json | None:
        seat, stage = rng.choice(self.unresolved(leg) or self.seats), rng.randint(1, leg.stages)
        notional = stage in leg.cards[seat].stopped_on
        return {
            "player": seat,
            "stage": stage,
            "time_ms": rng.randrange(300_000, 330_000),
            "notional": notional,
        }

    def status(
        self, leg: Leg, player: Seat, code: Label, reason: Remark | None = None, stage: Stage | None = None
    ) -> None:
        """Record that a crew has no ordinary result. Where crews may restart, `dnf` on a stage is not final."""
        if stage:
            card = self._card(leg, player)
            self._check_held(leg, stage)
            if code != "dnf" or str(stage) in card.times or stage in card.stopped_on:
                raise Law.STAGES.broken(f"{who(player)} cannot be {code} on stage {stage}")
            card.stopped_on.append(stage)
        if not (stage and self.options.restart):
            super().status(leg, player, code, reason)

    @event(law=Law.PENALTY, weight=0.2)
    def false_start(self, leg: Leg, player: Seat) -> None:
        """Charge a crew with a jump start."""
        card = self._card(leg, player)
        if card.jump_starts >= len(JUMP_STARTS_S):
            raise Law.PENALTY.needs("stewards price a fourth jump start, as a penalty")
        card.jump_starts += 1

    @event(law=Law.PENALTY, weight=0.2)
    def penalty(self, leg: Leg, player: Seat, time_ms: Annotated[int, between(-HOUR, HOUR)]) -> None:
        """Add time to a crew's total, or with a negative time give some back."""
        card = self._card(leg, player)
        card.penalty_ms += time_ms
        if not time_ms or time_ms % TENTHS.step_ms or abs(card.penalty_ms) > LONGEST:
            raise Law.PENALTY.broken("a penalty is a whole number of tenths of a second")

    @event(law=Law.STAGES, rare=True)
    def cancel_round(self, leg: Leg, stage: Stage) -> None:
        """Strike out a stage for everyone."""
        self._check_held(leg, stage)
        if len(leg.held) == 1:
            raise Law.STAGES.broken("a rally with no stage left is abandoned")
        leg.cancelled.append(stage)

    def _status(self, leg: Leg, seat: int) -> str | None:
        card, last = leg.cards[seat], leg.held[-1]
        late = [max(minutes or 0, 0) for minutes in minutes_late(leg, card)]
        over = max(late) > self.options.max_late_min or sum(late) > self.options.max_total_late_min
        stopped = last in card.stopped_on and str(last) not in card.times
        return leg.entrants[seat].status or ("ot" if over else "dnf" if stopped else None)

    def _missed(self, leg: Leg, card: TimeCard) -> list[int]:
        """The stages from each on which a crew stopped until it next has a time."""
        missed, out = [], False
        for stage in range(1, leg.held[-1]):
            out = str(stage) not in card.times and (out or stage in card.stopped_on)
            if out and stage not in leg.cancelled:
                missed.append(stage)
        return missed

    def stage_times(self, leg: Leg) -> list[dict[int, int]]:
        held = leg.held
        times = [
            {stage: TENTHS.official(card.times[str(stage)]) for stage in held if str(stage) in card.times}
            for card in leg.cards
        ]
        fastest: dict[tuple[str | None, int], int] = {}
        for entrant, card, own in zip(leg.entrants, leg.cards, times, strict=True):
            for stage in own.keys() - card.notional if entrant.status != "dsq" else ():
                fastest[entrant.category, stage] = min(
                    own[stage], fastest.get((entrant.category, stage), LONGEST)
                )
        for entrant, card, own in zip(leg.entrants, leg.cards, times, strict=True):
            for stage in self._missed(leg, card) if self.options.restart else ():
                if (entrant.category, stage) in fastest:
                    own[stage] = fastest[entrant.category, stage] + MISSED_STAGE_MS
        return times

    def unresolved(self, leg: Leg, /) -> list[int]:
        short = (seat for seat, times in enumerate(self.stage_times(leg)) if len(times) < len(leg.held))
        return [seat for seat in short if not self._status(leg, seat)]

    def missing_facts(self, leg: Leg, standings: Sequence[Standing], /) -> list[str]:
        undue = [line.player for line in standings if line.place and None in line.working["late_min"]]
        return [f"the start time of {named(undue)}, to judge the check-ins"] if undue else []

    def standings(self, leg: Leg, /) -> list[Standing]:
        return ranked(self._line(leg, seat, times) for seat, times in enumerate(self.stage_times(leg)))

    def _line(self, leg: Leg, seat: int, times: dict[int, int]) -> Standing:
        card = leg.cards[seat]
        late = minutes_late(leg, card)
        road_s = sum(LATE_S * each if each > 0 else EARLY_S * -each for each in late if each)
        added = (road_s + sum(JUMP_STARTS_S[: card.jump_starts])) * SECOND + card.penalty_ms
        stages = [
            {"stage": stage, "mark": TENTHS.text(times[stage]), "notional": stage in card.notional}
            for stage in sorted(times)
        ]
        line = Standing(
            seat,
            status=self._status(leg, seat),
            working={"stages": stages, "late_min": late, "penalty": TENTHS.text(added)},
        )
        if times and not line.status:
            line.score = sum(times.values()) + added
            first = min(
                (stage for stage in leg.held if stage not in leg.super_specials), default=leg.stages + 1
            )
            line.merit = (
                -len(times),
                line.score,
                *(times[stage] for stage in sorted(times) if stage >= first),
            )
            line.mark = TENTHS.text(line.score)
        return line

    def verify_results(self, leg: Leg, /) -> None:
        stages = set(map(str, range(1, leg.stages + 1)))
        if not leg.held or any(not stages.issuperset(card.times) for card in leg.cards):
            raise Impossible("the stage times do not fit the itinerary", "/cards")
