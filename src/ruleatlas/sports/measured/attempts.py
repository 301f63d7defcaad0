"""What every competition of attempts shares: groups and lots, who is up, result sheets and retirement."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, TypeVar

from ruleatlas.core import Data, Json, Label, Laws, Limits, PerSeat, Remark, Seat, between, event, length, who
from ruleatlas.sports.field import CardLaw, Cards, Field, FieldLaw, Standing, best, grouped, placed, ranked
from ruleatlas.sports.field.countback import Criterion, facts_to_separate, separate

MOST_GROUPS = 20
MINUTE = 60_000

Group = Annotated[int, between(1, MOST_GROUPS)]
Lot = Annotated[int, between(1, 10_000)]
Place = Annotated[int, between(1, 1_000)]
Decision = Literal["valid", "foul", "pass"]


class AttemptLaw(Laws):
    START_LIST = (
        "The start list may give each athlete a group, a lot, a category and a team; without lots they go in seat"
        " order. A group or a lot is fixed by the athlete's first attempt. Each category is also ranked alone."
    )
    ORDER = "Attempts are taken in the order called, unless the officials let one be taken out of order."
    SHEET = (
        "A row of the result sheet is an athlete's whole card, in place of single attempts, and may be entered"
        " again. A tie that needs more than the rows hold goes by their places. Those may not contradict the marks,"
        " and if they are counted within each group they break no tie between groups."
    )
    RETIREMENT = "An athlete who retires takes no more attempts, and keeps their marks."
    STATUS = (
        "`dns`, `dsq` and `nm` (no valid mark) earn no place. `wd` keeps the mark and the place, but leaves a"
        " qualifying spot to the next. Only a disqualification replaces a status."
    )


FIELD_LAWS = (FieldLaw, CardLaw, AttemptLaw)


class Starter(Data, kw_only=True, omit_defaults=True):
    group: Group | None = None
    lot: Lot | None = None
    finished: bool = False
    """Takes no more attempts, whatever the card allows."""
    on_sheet: bool = False
    place: Place | None = None
    """As the sheet gives it."""


class Competition(Field, kw_only=True, omit_defaults=True):
    starters: PerSeat[Starter]
    last_up: Annotated[list[Seat], length(0, MOST_GROUPS)] = []
    """Who took each group's latest attempt."""


C = TypeVar("C", bound=Competition)


class Attempts(Cards[C]):
    """A field in which each athlete fills a card, live or from a sheet. Groups compete independently."""

    codes: Sequence[str] = ("dns", "dsq", "nm", "wd")
    groups = 1

    def new_starters(self) -> list[Starter]:
        return [Starter() for _ in self.seats]

    @abstractmethod
    def has_attempts_left(self, field: C, player: int, /) -> bool: ...

    @abstractmethod
    def line(self, field: C, player: int, /) -> Standing:
        """An athlete's mark and working, with the merit of the mark alone."""

    def criteria(self, field: C, /) -> Sequence[Criterion]:
        """What separates equal marks."""
        return ()

    def call(self, field: C, competing: list[int], /) -> Json | None:
        """Who is up among those still competing in one group, and at what."""
        return None

    # The start list

    @event(law=AttemptLaw.START_LIST, weight=0.3)
    def start_list(
        self,
        field: C,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
    ) -> None:
        """Enter or correct one row of the start list."""
        super().start_list(field, player, category=category, team=team)
        starter = field.starters[player]
        if (group or lot) and self.has_begun(field, player) and not starter.on_sheet:
            raise AttemptLaw.START_LIST.broken(f"{who(player)} has already taken an attempt")
        if lot and any(other.lot == lot and other is not starter for other in field.starters):
            raise AttemptLaw.START_LIST.broken(f"lot {lot} is already drawn")
        starter.group, starter.lot = group or starter.group, lot or starter.lot

    def start_list_values(self) -> Limits:
        return {"group": range(1, self.groups + 1)}

    def group_of(self, field: C, player: int) -> int:
        return field.starters[player].group or 1

    def drawn(self, field: C, player: int) -> tuple[int, int]:
        """A key for the drawn order, in which those without a lot come last."""
        return field.starters[player].lot or 10_001, player

    def live_group(self, field: C, player: int) -> list[int]:
        """Those of an athlete's group whose attempts are recorded one by one."""
        group = self.group_of(field, player)
        live = (seat for seat in self.seats if not field.starters[seat].on_sheet)
        return [seat for seat in live if self.group_of(field, seat) == group]

    # Taking turns

    def is_competing(self, field: C, player: int) -> bool:
        starter = field.starters[player]
        if field.entrants[player].status or starter.finished or starter.on_sheet:
            return False
        return self.has_attempts_left(field, player)

    def competing(self, field: C) -> list[int]:
        return [seat for seat in self.seats if self.is_competing(field, seat)]

    def unresolved(self, field: C, /) -> Sequence[int]:
        return self.competing(field)

    def rivals(self, field: C, player: int) -> list[int]:
        """All who still compete in an athlete's group, that athlete included."""
        return [seat for seat in self.live_group(field, player) if self.is_competing(field, seat)]

    def calls(self, field: C) -> list[Json]:
        groups = grouped(self.competing(field), lambda seat: self.group_of(field, seat))
        calls = {group: self.call(field, groups[group]) for group in sorted(groups)}
        return [call | {"group": group} for group, call in calls.items() if call]

    def check_active(self, field: C, player: int) -> None:
        self.check_in_event(field, player)
        if field.starters[player].on_sheet:
            raise AttemptLaw.SHEET.broken(f"the card of {who(player)} came whole from the sheet")
        if field.starters[player].finished:
            raise AttemptLaw.RETIREMENT.broken(f"{who(player)} takes no more attempts")

    def take_turn(self, field: C, player: int, call: Json | None, out_of_order: bool) -> None:
        if call and call["player"] != player and not out_of_order:
            raise AttemptLaw.ORDER.broken(f"{who(call['player'])} is up, not {who(player)}")

    def note_attempt(self, field: C, player: int) -> None:
        group = self.group_of(field, player)
        field.last_up = [*(seat for seat in field.last_up if self.group_of(field, seat) != group), player]

    def following_on(self, field: C, player: int, usual_ms: int, consecutive_ms: int) -> int:
        """The time allowed, which is longer for an athlete who follows themself."""
        return max(usual_ms, consecutive_ms) if player in field.last_up else usual_ms

    def attempt_limits(self, field: C) -> Limits:
        return {"player": self.unresolved(field)}

    @event(weight=0.1)
    def retire(self, field: C, player: Seat) -> None:
        """Record that an athlete takes no more attempts."""
        if player not in self.unresolved(field):
            raise AttemptLaw.RETIREMENT.broken(f"{who(player)} has no attempts to give up")
        field.starters[player].finished = True

    def retire_limits(self, field: C) -> Limits:
        return {"player": self.unresolved(field)}

    @event(law=AttemptLaw.STATUS, weight=0.05)
    def withdraw(self, field: C, player: Seat, reason: Remark | None = None) -> None:
        """An athlete leaves: `dns` before their first attempt, and `wd` afterwards."""
        self.status(field, player, "wd" if self.has_begun(field, player) else "dns", reason)

    def withdraw_limits(self, field: C) -> Limits:
        return {"player": [seat for seat in self.seats if not field.entrants[seat].status]}

    def check_status(self, field: C, player: int, code: str, present: str | None) -> None:
        super().check_status(field, player, code, present)
        if code == "nm" and self.line(field, player).merit:
            raise AttemptLaw.STATUS.broken(f"{who(player)} has a valid mark")

    # Result sheets

    def open_row(self, field: C, player: int, place: int | None) -> None:
        starter = field.starters[player]
        if field.entrants[player].status in ("dns", "nm"):
            self.check_in_event(field, player)
        if self.has_begun(field, player) and not starter.on_sheet:
            raise AttemptLaw.SHEET.broken(f"the attempts of {who(player)} are being recorded one by one")
        starter.on_sheet, starter.finished, starter.place = True, False, place

    def check_confirmable(self, field: C) -> None:
        super().check_confirmable(field)
        self.check_rows(field, self.standings(field))

    def check_rows(self, field: C, standings: Sequence[Standing]) -> None:
        """Hold the rows of the sheet against each other."""
        stated = [line for line in placed(standings) if field.starters[line.player].place]
        for lines in grouped(stated, lambda line: self.group_of(field, line.player)).values():
            for ahead, behind in pairwise(lines):
                first, second = (field.starters[line.player].place or 0 for line in (ahead, behind))
                if first > second or (first == second) != (ahead.place == behind.place):
                    raise AttemptLaw.SHEET.broken(
                        f"the sheet places {who(ahead.player)} {first} and {who(behind.player)} {second}, "
                        f"but their marks place them {ahead.place} and {behind.place}"
                    )

    # Standings

    def stated_places(self, field: C, lines: Sequence[Standing]) -> Criterion:
        marked = [line for line in lines if line.merit]
        stated = {line.player: place for line in marked if (place := field.starters[line.player].place)}
        by_place = grouped(
            (line for line in marked if line.player in stated), lambda line: stated[line.player]
        )
        counted_by_group = any(len({line.merit for line in level}) > 1 for level in by_place.values())
        unusable = self._tied_across_groups(field, marked) if counted_by_group else set()
        return Criterion("place on the sheet", lambda seat: None if seat in unusable else stated.get(seat))

    def _tied_across_groups(self, field: C, lines: Sequence[Standing]) -> set[int]:
        seats: set[int] = set()
        for tied in grouped(lines, lambda line: (line.group, line.merit)).values():
            if len({self.group_of(field, line.player) for line in tied}) > 1:
                seats.update(line.player for line in tied)
        return seats

    def lines(self, field: C) -> list[Standing]:
        lines = [self.with_status(field, self.line(field, seat)) for seat in self.seats]
        separate(lines, self.criteria(field), self.stated_places(field, lines))
        return lines

    def with_status(self, field: C, line: Standing) -> Standing:
        line.status = field.entrants[line.player].status
        if line.status not in (None, "wd"):
            line.merit = line.score = line.mark = None
        elif line.merit is None and not line.status and not self.is_competing(field, line.player):
            line.status = "nm"
        if field.starters[line.player].group:
            line.working["group"] = field.starters[line.player].group
        return line

    def standings(self, field: C, /) -> list[Standing]:
        return ranked(self.lines(field))

    def missing_facts(self, field: C, standings: Sequence[Standing], /) -> list[str]:
        return facts_to_separate(standings)

    def summary(self, field: C, /) -> Json:
        return super().summary(field) | {"up": [] if self.is_over(field) else self.calls(field)}


def contenders(standings: Sequence[Standing]) -> list[Standing]:
    """Those who would take up a qualifying spot."""
    return [line for line in placed(standings) if line.status != "wd"]


def qualify(standings: Sequence[Standing], quota: int, standard: int | None) -> None:
    """`Q` for each who reached the standard, and `q` for the best of the rest until the quota is filled."""
    for line in best(contenders(standings), quota):
        line.qualified = "q"
    for line in contenders(standings):
        if reaches(line.score, standard):
            line.qualified = "Q"


def reaches(mark: int | None, standard: int | None) -> bool:
    return mark is not None and standard is not None and mark >= standard
