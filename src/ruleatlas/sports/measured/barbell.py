"""What weightlifting and powerlifting share: three attempts at each lift, declarations, and a total."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from ruleatlas.core import (
    Count,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    PerSeat,
    Seat,
    event,
    who,
)
from ruleatlas.sports.field import Standing, ranked
from ruleatlas.sports.field.countback import Criterion, separate
from ruleatlas.sports.measured.attempts import MOST_GROUPS, AttemptLaw, Attempts, Competition, Decision
from ruleatlas.sports.measured.barbell_card import (
    ATTEMPTS,
    HEAVIEST,
    KILO,
    Attempt,
    Lift,
    Lifter,
    Lights,
    Load,
    kilos,
    read_loads,
)


class BarbellLaw(Laws):
    ATTEMPTS = (
        "A lifter has three attempts at each lift, and may decline any. A replacement attempt takes the place of"
        " the last one. On a sheet a missed load is negative, and an attempt not taken is 0."
    )
    RISING_LOADS = "Within a lift, a lifter's load never falls, and it must rise after a good lift."
    DECISION = (
        "An attempt is good if at least two of the three referees say so. The jury may reverse a lifter's last"
        " one, but the bar does not go back for their next."
    )
    TOTAL = "The total is the sum of the best good load in each lift, and takes one in every lift. A score is in grams."


class Meet(Competition, kw_only=True, omit_defaults=True):
    lifters: PerSeat[Lifter]
    bar_g: Load | None = None
    turns: Count = 0


class Barbell(Attempts[Meet]):
    groups = MOST_GROUPS
    lifts: Sequence[str]
    step_g: int
    """The usual rise between attempts."""
    typical_g: int

    def initial(self) -> Meet:
        lifters = [Lifter(lifts=[Lift() for _ in self.lifts]) for _ in self.seats]
        return Meet(entrants=self.new_entrants(), starters=self.new_starters(), lifters=lifters)

    @abstractmethod
    def check_load(self, meet: Meet, weight_g: int, record: bool, /) -> None: ...

    @abstractmethod
    def check_declaration(self, meet: Meet, player: int, index: int, /) -> None:
        """Refuse one declaration more than the coming attempt allows."""

    @abstractmethod
    def on_the_bar(self, meet: Meet, player: int, index: int, /) -> int:
        """The load below which the bar will not go for a lifter's coming attempt."""

    @abstractmethod
    def calling_order(self, meet: Meet, player: int, lift: Lift, /) -> tuple[Any, ...]: ...

    @abstractmethod
    def time_allowed_ms(self, meet: Meet, player: int, /) -> int: ...

    @abstractmethod
    def tie_criteria(self, meet: Meet, index: int, /) -> list[Criterion]:
        """What separates equal results that were completed in the lift with this index."""

    def has_begun(self, meet: Meet, player: int, /) -> bool:
        lifter = meet.lifters[player]
        return bool(lifter.total_g) or any(lift.loaded for lift in lifter.lifts)

    def present_lift(self, meet: Meet, player: int) -> int | None:
        lifts = meet.lifters[player].lifts
        return next((index for index, lift in enumerate(lifts) if len(lift.attempts) < ATTEMPTS), None)

    def has_attempts_left(self, meet: Meet, player: int, /) -> bool:
        return self.present_lift(meet, player) is not None

    def next_load(self, lift: Lift) -> int | None:
        """What was declared; or else the same after a miss, and one step more after a good lift."""
        if lift.declared_g or not lift.loaded:
            return lift.declared_g
        last = lift.loaded[-1]
        load = last.weight_g or 0
        return load if last.result == "foul" else min((load // self.step_g + 1) * self.step_g, HEAVIEST)

    def call(self, meet: Meet, competing: list[int], /) -> Json | None:
        present = {seat: self.present_lift(meet, seat) or 0 for seat in competing}
        index = min(present.values())
        lifts = {seat: meet.lifters[seat].lifts[index] for seat in competing if present[seat] == index}
        loaded = [seat for seat, lift in lifts.items() if self.next_load(lift)]
        if not loaded:
            return None

        player = min(loaded, key=lambda seat: self.calling_order(meet, seat, lifts[seat]))
        return {
            "player": player,
            "lift": self.lifts[index],
            "attempt": len(lifts[player].attempts) + 1,
            "weight_g": self.next_load(lifts[player]),
            "time_allowed_ms": self.time_allowed_ms(meet, player),
        }

    # Live

    def _lift_for(self, meet: Meet, player: int, name: str | None) -> int:
        self.check_active(meet, player)
        present = self.present_lift(meet, player)
        if present is None or not self.has_attempts_left(meet, player):
            raise BarbellLaw.ATTEMPTS.broken(f"{who(player)} has no attempts left")
        if name and self.lifts.index(name) < present:
            raise BarbellLaw.ATTEMPTS.broken(f"{who(player)} has finished the {name}")
        return self.lifts.index(name) if name else present

    @event(law=BarbellLaw.RISING_LOADS, weight=8)
    def declare(
        self, meet: Meet, player: Seat, weight_g: Load, lift: Label | None = None, record: bool = False
    ) -> None:
        """Ask for or change the load of a lifter's coming attempt, or the opener of a later `lift`."""
        index = self._lift_for(meet, player, lift)
        if weight_g < (bar_g := self.on_the_bar(meet, player, index)):
            raise AttemptLaw.ORDER.broken(f"the bar is already at {kilos(bar_g)} kg")
        self._declare(meet, player, index, weight_g, record)

    def _declare(self, meet: Meet, player: int, index: int, weight_g: int, record: bool) -> None:
        lift = meet.lifters[player].lifts[index]
        self.check_load(meet, weight_g, record)
        self.check_declaration(meet, player, index)
        lift.declared_g = weight_g
        lift.declarations += 1
        self.check_card(meet, player)

    def declare_values(self) -> Limits:
        return {"lift": self.lifts}

    def declare_limits(self, meet: Meet) -> Limits:
        return {"player": self.competing(meet)}

    def declare_sample(self, meet: Meet, rng: Random) -> Json | None:
        for seat in self.competing(meet):
            index = self.present_lift(meet, seat) or 0
            if not self.next_load(meet.lifters[seat].lifts[index]):
                lightest = max(self.typical_g, self.on_the_bar(meet, seat, index))
                return {"player": seat, "weight_g": lightest + self.step_g * rng.randrange(8)}
        return None

    @event(law=BarbellLaw.DECISION, weight=20)
    def attempt(
        self,
        meet: Meet,
        player: Seat,
        result: Decision | None = None,
        votes: Lights | None = None,
        weight_g: Load | None = None,
        record: bool = False,
        out_of_order: bool = False,
    ) -> None:
        """Record an attempt by its `result`, or by the referees' `votes`. A load other than the one due declares it."""
        index = self._lift_for(meet, player, None)
        lift, decision = meet.lifters[player].lifts[index], _decided(result, votes)
        if decision == "pass":
            lift.attempts.append(Attempt("pass"))
        else:
            self._load_bar(meet, player, index, weight_g, record, out_of_order)
            meet.turns += 1
            lift.attempts.append(Attempt(decision, self.next_load(lift), meet.turns))
            self.note_attempt(meet, player)
        lift.declared_g, lift.declarations, lift.replacing = None, 0, False
        self.check_card(meet, player)

    def _load_bar(
        self, meet: Meet, player: int, index: int, weight_g: int | None, record: bool, out_of_order: bool
    ) -> None:
        due_g = self.next_load(meet.lifters[player].lifts[index])
        if weight_g and weight_g != due_g and out_of_order:
            self._declare(meet, player, index, weight_g, record)
        elif weight_g and weight_g != due_g:
            self.declare(meet, player, weight_g, record=record)
        elif due_g is None:
            raise BarbellLaw.ATTEMPTS.needs(f"{who(player)} has declared no opener")

        rivals = self.rivals(meet, player)
        behind = [seat for seat in rivals if (self.present_lift(meet, seat) or 0) < index]
        self.take_turn(
            meet, player, {"player": behind[0]} if behind else self.call(meet, rivals), out_of_order
        )

    def attempt_sample(self, meet: Meet, rng: Random) -> Json | None:
        calls = self.calls(meet)
        return {"player": rng.choice(calls)["player"], "votes": [rng.random() < 0.7] * 3} if calls else None

    def _last_lift(self, meet: Meet, player: int, law: Laws) -> int:
        """The index of the lift in which a lifter last took an attempt."""
        self.check_in_event(meet, player)
        lifts = meet.lifters[player].lifts
        begun = [index for index, lift in enumerate(lifts) if lift.loaded]
        if not begun or meet.starters[player].on_sheet or any(lift.replacing for lift in lifts):
            raise law.broken(f"{who(player)} has not just taken an attempt")
        return begun[-1]

    @event(weight=0.2)
    def reversal(self, meet: Meet, player: Seat) -> None:
        """The jury reverses the decision on a lifter's last attempt. The next load is then declared afresh."""
        index = self._last_lift(meet, player, BarbellLaw.DECISION)
        lift = meet.lifters[player].lifts[index]
        last, asked_g = lift.loaded[-1], lift.declared_g
        last.result = "foul" if last.result == "valid" else "valid"
        lift.declared_g, lift.declarations = None, 0

        bar_g = self.on_the_bar(meet, player, index)
        if len(lift.attempts) < ATTEMPTS and (self.next_load(lift) or 0) < bar_g:
            lift.declared_g = max(asked_g or 0, bar_g)

    @event(weight=0.2)
    def rerun(self, meet: Meet, player: Seat) -> None:
        """Void a lifter's last attempt, after an error in loading or spotting, so that it is taken again."""
        self.check_active(meet, player)
        lifts = meet.lifters[player].lifts
        index = self._last_lift(meet, player, BarbellLaw.ATTEMPTS)
        lift = lifts[index]
        if lift.attempts[-1].result == "pass" or any(later.attempts for later in lifts[index + 1 :]):
            raise BarbellLaw.ATTEMPTS.broken(f"{who(player)} has since declined an attempt")
        lift.declared_g, lift.declarations, lift.replacing = lift.attempts.pop().weight_g, 0, True

    # Result sheets

    def enter_row(
        self, meet: Meet, player: int, rows: Sequence[Sequence[int] | None], total_g: int | None, record: bool
    ) -> None:
        lifter = meet.lifters[player]
        lifter.lifts = [read_loads(loads or ()) for loads in rows]
        for load in (attempt.weight_g or 0 for lift in lifter.lifts for attempt in lift.loaded):
            self.check_load(meet, load, record)

        lifter.total_g = None if any(rows) else total_g
        if total_g and total_g != self.total(meet, player):
            raise BarbellLaw.TOTAL.broken(f"those lifts do not make a total of {kilos(total_g)} kg")
        self.check_card(meet, player)

    def check_card(self, meet: Meet, player: int) -> None:
        for name, lift in zip(self.lifts, meet.lifters[player].lifts, strict=True):
            coming = [Attempt("foul", lift.declared_g)] if lift.declared_g else []
            for earlier, later in pairwise(lift.loaded + coming):
                before_g, load_g, was_good = (
                    earlier.weight_g or 0,
                    later.weight_g or 0,
                    earlier.result == "valid",
                )
                if load_g < before_g or (was_good and load_g == before_g):
                    raise BarbellLaw.RISING_LOADS.broken(
                        f"{who(player)} must take {'more than' if was_good else 'at least'} {kilos(before_g)} kg"
                        f" in the {name.replace('_', ' ')}, not {kilos(load_g)}"
                    )

    # Standings

    def total(self, meet: Meet, player: int) -> int | None:
        lifter = meet.lifters[player]
        bests = [lift.best_g for lift in lifter.lifts]
        return lifter.total_g or (sum(filter(None, bests)) if all(bests) else None)

    def line(self, meet: Meet, player: int, /) -> Standing:
        lifts = zip(self.lifts, meet.lifters[player].lifts, strict=True)
        working: Json = {name: [str(attempt) for attempt in lift.attempts] for name, lift in lifts}
        total = self.total(meet, player)
        if total is None:
            return Standing(player, working=working)
        return Standing(player, (-total,), total, kilos(total), working=working)

    def criteria(self, meet: Meet, /) -> Sequence[Criterion]:
        return self.tie_criteria(meet, len(self.lifts) - 1)

    def timed_lift(self, meet: Meet, player: int, index: int) -> Lift | None:
        """A lift whose attempts show when its best was made."""
        lifter = meet.lifters[player]
        return None if lifter.only_best or lifter.total_g else lifter.lifts[index]

    def lot(self, meet: Meet, player: int) -> tuple[int, int] | None:
        starter = meet.starters[player]
        return None if starter.on_sheet and not starter.lot else self.drawn(meet, player)

    def lift_places(self, meet: Meet, index: int) -> list[int | None]:
        """Each seat's place in one lift alone."""
        lines = []
        for seat, lifter in enumerate(meet.lifters):
            best_g = lifter.lifts[index].best_g
            counts = best_g and meet.entrants[seat].status not in ("dsq", "nc")
            lines.append(Standing(seat, (-(best_g or 0),) if counts else None))
        separate(lines, self.tie_criteria(meet, index))
        ranked(lines)
        return [line.place for line in lines]

    def ranks_each_lift(self) -> bool:
        return len(self.lifts) > 1

    def summary(self, meet: Meet, /) -> Json:
        summary = super().summary(meet)
        by_seat = sorted(summary["standings"], key=lambda row: row["player"])
        totals = [self.total(meet, row["player"]) if row["place"] else None for row in by_seat]
        summary["totals"] = [total and (total / KILO if total % KILO else total // KILO) for total in totals]
        summary["places"] = [row["place"] for row in by_seat]
        if self.ranks_each_lift():
            summary["lift_places"] = {
                name: self.lift_places(meet, index) for index, name in enumerate(self.lifts)
            }
        return summary

    def verify_results(self, meet: Meet, /) -> None:
        super().verify_results(meet)
        for seat, lifter in enumerate(meet.lifters):
            if len(lifter.lifts) != len(self.lifts):
                raise Impossible(f"{who(seat)} must have {len(self.lifts)} lifts")
            for attempt in (each for lift in lifter.lifts for each in lift.attempts):
                if (attempt.result == "pass") != (attempt.weight_g is None):
                    raise Impossible(f"{who(seat)} has an attempt without a load, or a pass with one")
                if attempt.weight_g:
                    self.check_load(meet, attempt.weight_g, True)
            self.check_card(meet, seat)


def _decided(result: Decision | None, votes: Sequence[bool] | None) -> Decision:
    if votes is None:
        if result is None:
            raise BarbellLaw.DECISION.needs("an attempt has a result or the referees' votes")
        return result
    majority: Decision = "valid" if sum(votes) >= 2 else "foul"
    if result not in (None, majority):
        raise BarbellLaw.DECISION.broken(f"with {sum(votes)} white lights the attempt is {majority}")
    return majority
