"""Who starts where and when, and the moment from which each is timed."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, TypeVar

from ruleatlas.core import Json, Label, Laws, Limits, Seat, event, who
from ruleatlas.core.figures import time_text
from ruleatlas.sports.field import FieldEvent, FieldLaw
from ruleatlas.sports.race.pieces.sheet import EXCLUSIONS, Bib, Heat, Lane, Rank, Round, Run, Sheet, Slot
from ruleatlas.sports.race.pieces.timing import DAY, Clock, elapsed, lateness, only

S = TypeVar("S", bound=Sheet)

StartMode = Literal["mass", "interval", "pursuit", "own"]
"""Time runs from one's heat's gun, one's scheduled start, the first starter's gun, or one's actual start."""

PLACEMENT = ("lane", "heat", "clock_ms", "deficit_ms")
COLUMNS = (*PLACEMENT, "previous_place", "protected")


class StartLaw(Laws):
    START_LIST = (
        "The rows of an official start list give the starting order; without one it is derived, at first from the"
        " order of the players. A category or a team that is entered once the round has begun changes no order."
        " Each category is also ranked alone."
    )
    START = "Only those who have reached a round take part in it, and each starts it once."


class StartLists(FieldEvent[S]):
    start_mode: StartMode = "own"
    interval_ms: int = 0
    lanes: Sequence[int] = ()
    """The lanes of one heat, in the order in which they are filled. Empty where there are none."""
    has_heats: bool = False
    columns: Sequence[str] = ()
    """What the start list takes, besides what the lanes and the start call for."""

    def blank(self, shape: type[S], **own_fields: Any) -> S:
        return shape(entrants=self.new_entrants(), rounds=[self.new_round()], **own_fields)

    def racing(self, sheet: S) -> None:
        # The guard of every reading, for sports that have phases in which nobody races.
        return

    def new_round(self) -> Round:
        return Round(slots=[Slot() for _ in self.seats], runs=[Run() for _ in self.seats])

    # Heats

    def heat_number(self, round_: Round, player: int) -> int:
        """Those whom the list does not put in a heat fill the lanes in the order of the players."""
        by_default = player // len(self.lanes) + 1 if self.has_heats and self.lanes else 1
        return round_.slots[player].heat or by_default

    def heat_key(self, round_: Round, player: int) -> str:
        """In a mass start, those listed with a gun of their own form a wave."""
        wave = round_.slots[player].clock_ms if self.start_mode == "mass" else None
        number = self.heat_number(round_, player)
        return str(number) if wave is None else f"{number}@{wave}"

    def heat_of(self, sheet: S, player: int) -> Heat:
        return sheet.round.heats.setdefault(self.heat_key(sheet.round, player), Heat())

    def numbered_heat(self, sheet: S, number: int | None) -> Heat:
        heats = sheet.round.heats
        several = self.players > len(self.lanes) or len(heats) > ("1" in heats)
        if number is None and self.has_heats and several:
            raise StartLaw.START.needs("say which heat this concerns")
        return heats.setdefault(str(number or 1), Heat())

    def heat_values(self) -> Limits:
        return {"heat": range(1, self.players + 1) if self.has_heats else ()}

    # The list

    @event(law=StartLaw.START_LIST, weight=0.3)
    def start_list(
        self,
        sheet: S,
        player: Seat,
        *,
        lane: Lane | None = None,
        heat: Rank | None = None,
        clock_ms: Clock | None = None,
        deficit_ms: Clock | None = None,
        bib: Bib | None = None,
        previous_place: Rank | None = None,
        protected: bool | None = None,
        category: Label | None = None,
        team: Label | None = None,
    ) -> None:
        """Enter the next row of this round's start list, or correct a player's row."""
        super().start_list(sheet, player, category=category, team=team)
        slot, entry = sheet.round.slots[player], sheet.entry(player)
        entry.bib = bib or entry.bib
        entry.previous_place = previous_place or entry.previous_place
        entry.protected = entry.protected if protected is None else protected
        if not self._has_reached_round(sheet, player):
            raise StartLaw.START.broken(f"{who(player)} has not reached this round")

        row = Slot(lane=lane, heat=heat, clock_ms=clock_ms, deficit_ms=deficit_ms)
        if (category or team) and row == Slot() and not sheet.round.listed and self._is_in_use(sheet):
            return
        self.complete_row(sheet, player, row)
        if slot.position is None and not self._corrects_schedule(sheet, player, row):
            slot.position = sheet.round.listed = min(sheet.round.listed + 1, self.players)
        if row != Slot():
            self._move(sheet, player, row)
        self.follow_row(sheet, player)

    def follow_row(self, sheet: S, player: int) -> None:
        self.retime(sheet, player)

    def _has_reached_round(self, sheet: S, player: int) -> bool:
        if sheet.round.order is None and len(sheet.rounds) > 1:
            return player in self.derived_order(sheet)
        return not sheet.round.slots[player].absent

    def _is_in_use(self, sheet: S) -> bool:
        """Whether anyone has raced in the order that was derived."""
        return any(heat.away for heat in sheet.round.heats.values())

    def complete_row(self, sheet: S, player: int, row: Slot) -> None:
        """Fill in what a row implies, or refuse it."""

    def _corrects_schedule(self, sheet: S, player: int, row: Slot) -> bool:
        """Moving one start of a derived schedule does not begin an official list."""
        derived = not sheet.round.listed and self.start_mode == "interval"
        return derived and row.clock_ms is not None and self.gun(sheet, player) is not None

    def start_list_values(self) -> Limits:
        timed_by = {"pursuit": "deficit_ms", "own": ""}.get(self.start_mode, "clock_ms")
        wanted = [*self.columns, "" if self.lanes else timed_by]
        return {**only(wanted, COLUMNS), "lane": sorted(self.lanes), **self.heat_values()}

    def _move(self, sheet: S, player: int, to: Slot) -> None:
        slot, left = sheet.round.slots[player], self.heat_of(sheet, player)
        given = {column: getattr(to, column) for column in PLACEMENT if getattr(to, column) is not None}
        if sheet.round.runs[player].started and self.start_mode != "interval":
            self._check_only_fills_in(sheet, player, given)

        if left.lanes.get(str(slot.lane)) == player:
            del left.lanes[str(slot.lane)]
        for column, value in given.items():
            setattr(slot, column, value)

        heat = self.heat_of(sheet, player)
        if heat is not left and sheet.round.runs[player].started:
            self.change_heat(sheet, player, left, heat)
        if slot.lane is not None:
            holder = heat.lanes.setdefault(str(slot.lane), player)
            if holder != player:
                raise StartLaw.START_LIST.broken(f"{who(holder)} already has lane {slot.lane}")

    def _check_only_fills_in(self, sheet: S, player: int, given: dict[str, int]) -> None:
        """A row that comes after a player's readings may add to what is known, but not move their start."""
        slot, start = sheet.round.slots[player], self.timed_from(sheet, player)
        changes = any(getattr(slot, column) not in (None, value) for column, value in given.items())
        heat = self.heat_number(sheet.round, player)
        same_gun = given.get("clock_ms", start) == start and given.get("heat", heat) == heat
        if changes or (self.start_mode == "mass" and start is not None and not same_gun):
            raise StartLaw.START_LIST.broken(f"{who(player)} has already started")

    def change_heat(self, sheet: S, player: int, left: Heat, joined: Heat) -> None:
        """Take a player's readings to the heat in which they turn out to have raced."""
        if player in left.away:
            left.away.remove(player)
        joined.away.append(player)

    def derived_order(self, sheet: S) -> list[int]:
        """Who is to start the present round, and in what order, if no official list says otherwise."""
        return list(self.seats)

    def starters(self, sheet: S) -> list[int]:
        round_ = sheet.round
        order = self.derived_order(sheet) if round_.order is None else round_.order
        return sorted(order, key=lambda seat: round_.slots[seat].position or self.players + 1)

    def turn(self, sheet: S, player: int) -> int:
        """A player's position in the first round's starting order."""
        first = sheet.rounds[0]
        return first.slots[player].position or first.listed + player + 1

    def bib(self, sheet: S, player: int) -> int:
        return sheet.entry(player).bib or self.turn(sheet, player)

    def start_row(self, sheet: S, player: int) -> Json:
        slot = sheet.round.slots[player]
        due = self.scheduled(sheet, player) if self.start_mode == "interval" else slot.clock_ms
        row = {
            "player": player,
            "bib": sheet.entry(player).bib,
            "heat": self.heat_number(sheet.round, player) if self.has_heats else None,
            "lane": slot.lane,
            "clock": None if due is None else time_text(due % DAY),
            "deficit": None if slot.deficit_ms is None else time_text(slot.deficit_ms),
        }
        return {column: value for column, value in row.items() if value is not None}

    # Starting

    def begin_round(self, sheet: S) -> None:
        """Fix the round's field. Until its first reading, a disqualification can still let the next player in."""
        round_ = sheet.round
        round_.order = self.derived_order(sheet)
        for seat in set(self.seats).difference(round_.order):
            round_.slots[seat].absent = True

    def check_may_record(self, sheet: S, player: int) -> None:
        """Rows come in any order, so a sanction may arrive before the readings that led up to it."""
        if sheet.entrants[player].status not in EXCLUSIONS:
            self.check_in_event(sheet, player)

    def run_of(self, sheet: S, player: int) -> Run:
        """The run of a player who is in the present round."""
        self.check_may_record(sheet, player)
        if sheet.round.order is None:
            self.begin_round(sheet)
        if sheet.round.slots[player].absent:
            self.check_in_event(sheet, player)
            raise StartLaw.START.broken(f"{who(player)} has not reached this round")
        return sheet.round.runs[player]

    def on_course(self, sheet: S, player: int) -> Run:
        """The run of a player who has just been seen racing."""
        run = self.run_of(sheet, player)
        if run.status == "dns":
            raise FieldLaw.STATUS.broken(f"{who(player)} did not start")
        if run.sent_back and not sheet.entrants[player].under_protest:
            raise FieldLaw.STATUS.broken(f"{who(player)} was put out at the start")
        if not run.started:
            run.started = True
            self.heat_of(sheet, player).away.append(player)
        return run

    def has_begun(self, sheet: S, player: int, /) -> bool:
        return sheet.round.runs[player].started

    @event(when=racing, law=StartLaw.START, weight=0.5)
    def start(
        self, sheet: S, player: Seat | None = None, clock_ms: Clock | None = None, heat: Rank | None = None
    ) -> None:
        """One player leaves; or, with no player, the gun goes for the field or for its first starter."""
        if player is None:
            self.fire_gun(sheet, self.numbered_heat(sheet, heat), clock_ms)
            return

        run = self.on_course(sheet, player)
        if run.start_clock_ms is not None:
            raise StartLaw.START.broken(f"{who(player)} has already started")
        run.start_clock_ms = clock_ms
        self.retime(sheet, player)

    def start_values(self) -> Limits:
        return self.heat_values()

    def start_sample(self, sheet: S, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng)

    def sample_for_next(self, sheet: S, rng: Random, **params: object) -> Json | None:
        """Parameters that name someone who has yet to finish, if there is anyone."""
        waiting = self.unresolved(sheet)
        return {"player": rng.choice(waiting), **params} if waiting else None

    def fire_gun(self, sheet: S, heat: Heat, clock_ms: int | None) -> None:
        if heat.gun_ms is not None or (heat.started and clock_ms is None):
            raise StartLaw.START.broken("the start has already been given")
        heat.started, heat.gun_ms, heat.offenders = True, clock_ms, []

    # The clock

    def gun(self, sheet: S, player: int) -> int | None:
        heat = sheet.round.heats.get(str(self.heat_number(sheet.round, player)))
        return heat.gun_ms if heat else None

    def scheduled(self, sheet: S, player: int) -> int | None:
        """When a player is due to leave in an interval start, if that is known."""
        slot, first = sheet.round.slots[player], self.gun(sheet, player)
        position = slot.position if sheet.round.listed else player + 1
        if slot.clock_ms is not None or first is None or position is None or not self.interval_ms:
            return slot.clock_ms
        return first + (position - 1) * self.interval_ms

    def timed_from(self, sheet: S, player: int) -> int | None:
        """The clock reading from which a player's time runs, if it is known."""
        if self.start_mode == "own":
            left = sheet.round.runs[player].start_clock_ms
            return sheet.round.slots[player].clock_ms if left is None else left
        if self.start_mode == "interval":
            return self.scheduled(sheet, player)
        wave = sheet.round.slots[player].clock_ms
        return self.gun(sheet, player) if wave is None else wave

    def left_early(self, sheet: S, player: int) -> bool:
        """Whether a player was seen to leave before their time in an interval start or a pursuit."""
        left = sheet.round.runs[player].start_clock_ms
        if left is None or self.start_mode not in ("interval", "pursuit"):
            return False
        due = self.scheduled(sheet, player) if self.start_mode == "interval" else self.gun(sheet, player)
        return due is not None and lateness(due + (sheet.round.slots[player].deficit_ms or 0), left) < 0

    def time_at(self, sheet: S, player: int, clock_ms: int) -> int:
        start = self.timed_from(sheet, player)
        if start is None:
            raise StartLaw.START.needs(
                f"a clock reading needs the time of day at which {who(player)} was to start"
            )
        if not elapsed(start, clock_ms):
            raise StartLaw.START.broken(f"{who(player)} only started at that moment")
        return elapsed(start, clock_ms)

    def retime(self, sheet: S, player: int) -> None:
        """Follow a change in a player's own start with the time that was worked out from it."""
        run = sheet.round.runs[player]
        if run.finish_clock_ms is not None and self.start_mode in ("interval", "own"):
            run.time_ms = self.time_at(sheet, player, run.finish_clock_ms)
        self.check_run(sheet, player, run)

    def check_run(self, sheet: S, player: int, run: Run) -> None:
        """Refuse a run whose readings cannot all be true. It is asked after each, and of a stored state."""
