"""The decathlon and the heptathlon."""

import re
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Remark,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.core.figures import rounded_up, time_text
from ruleatlas.sports.field import CardLaw, Cards, Field, FieldLaw, Standing, ranked
from ruleatlas.sports.measured import distance_card, height_card
from ruleatlas.sports.measured.athletics import BASIS, Centimetres, metres
from ruleatlas.sports.measured.distance import Millimetres
from ruleatlas.sports.measured.distance_card import MeasuringLaw, Series, Winds
from ruleatlas.sports.measured.height_card import TriesLaw, WrittenTries
from ruleatlas.sports.measured.heights import Progression
from ruleatlas.sports.measured.scoring_tables import DECATHLON, HEPTATHLON, Discipline, points
from ruleatlas.sports.wind import STRONGEST_LEGAL_WIND, Wind, official_wind

SLOWEST_MS = 3_600_000
TIME = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,3})[.,]([0-9]{1,3})")
Code = Literal["nm", "dnf", "dsq", "dns"]
CODES: dict[str, Code] = {"nm": "nm", "nh": "nm", "dnf": "dnf", "dq": "dsq", "dsq": "dsq", "dns": "dns"}
DASHES = ("-", "–", "—")
"""A cell that holds nothing yet, or follows a withdrawal."""

Row = Annotated[list[Annotated[str, length(1, 12)]], length(1, len(DECATHLON))]


class Law(Laws):
    PROGRAMME = (
        "The events, in order, are {rules.programme}. Each has one result for each athlete: a time, the best of"
        " three trials, or a height at a bar that rises by 3 cm in the high jump and 10 cm in the pole vault."
    )
    MARKS = (
        "Times are rounded up to hundredths and distances down to centimetres. A hand time is rounded up to tenths,"
        " and scored with 0.24 s added below 400 m and 0.14 s at 400 m. A mark far beyond any record is refused."
    )
    POINTS = (
        "Each mark scores by World Athletics' tables, rounded down to whole points before they are added."
    )
    STATUS = (
        "`nm`, `dnf` or `dsq` in one event scores nothing, and the athlete goes on. An athlete who does not start an"
        " event (`dns`) takes no later one, and has no place."
    )
    RANKING = "The highest total wins. Equal totals share a place, and the next is skipped."
    WIND = "A total is wind-legal if the winds of its sprints and its long jump average at most +2.0 m/s."


class Options(Variant):
    event: Annotated[
        Literal["decathlon", "heptathlon"], note("The men's ten events, or the women's seven.")
    ] = "decathlon"
    timing: Annotated[
        Literal["automatic", "hand"], note("A photo finish, or stopwatches read to tenths.")
    ] = "automatic"


class Performance(Data, kw_only=True, omit_defaults=True):
    mark: Annotated[int, between(1, SLOWEST_MS // 10)] | None = None
    """Hundredths of a second, or centimetres."""
    status: Code | None = None
    wind_cm_s: Wind | None = None


Card = Annotated[list[Performance | None], length(len(HEPTATHLON), len(DECATHLON))]


class CombinedEvents(Field, kw_only=True, omit_defaults=True):
    athletes: PerSeat[Card]


class Decathlon(Cards[CombinedEvents]):
    about = About(
        scope="A decathlon or heptathlon from each event's marks or cards: points, totals, places and the wind.",
        basis=f"{BASIS}, rule 39, and the scoring tables for combined events.",
        limitations=(
            "Each event is taken as its official result; starts, the order of trials and the clock are not followed.",
            "Hand times are converted by the usual additions, and the implements and hurdles are the seniors'.",
        ),
        records=(
            "the published points of season bests from Antony Unwin's GDAdata",
            "27 finishers of the 2004 Olympic decathlon, from FactoMineR",
        ),
    )
    laws = (FieldLaw, CardLaw, MeasuringLaw, TriesLaw, Law)
    participants = Participants(1, 64)
    options: Options
    codes = ("nm", "dnf", "dsq", "dns")

    def configure(self) -> None:
        self.disciplines = DECATHLON if self.options.event == "decathlon" else HEPTATHLON
        self.names = [discipline.name for discipline in self.disciplines]
        self.programme = ", ".join(f"`{name}`" for name in self.names)

    def initial(self) -> CombinedEvents:
        cards: list[Card] = [[None] * len(self.disciplines) for _ in self.seats]
        return CombinedEvents(entrants=self.new_entrants(), athletes=cards)

    def unresolved(self, field: CombinedEvents, /) -> Sequence[int]:
        going_on = (seat for seat in self.seats if not self._status(field, seat))
        return [seat for seat in going_on if None in field.athletes[seat]]

    def _status(self, field: CombinedEvents, player: int) -> str | None:
        stop = _stop(field.athletes[player])
        return field.entrants[player].status or (None if stop is None else "dnf" if stop else "dns")

    def _slot(self, field: CombinedEvents, player: int, name: str | None) -> int:
        self.check_in_event(field, player)
        card = field.athletes[player]
        if name is None and None not in card:
            raise Law.PROGRAMME.broken(f"{who(player)} has a result in every event")
        index = self.names.index(name) if name else card.index(None)
        if card[index]:
            raise Law.PROGRAMME.broken(f"{who(player)} already has a result in the {name}")
        return index

    def _enter(self, field: CombinedEvents, player: int, index: int, performance: Performance) -> None:
        field.athletes[player][index] = performance
        self._check_card(field, player)

    @event(law=Law.PROGRAMME, weight=20)
    def performance(
        self,
        field: CombinedEvents,
        player: Seat,
        discipline: Label | None = None,
        time_ms: Annotated[int, between(1, SLOWEST_MS)] | None = None,
        distance_mm: Millimetres | None = None,
        height_cm: Centimetres | None = None,
        wind_cm_s: Wind | None = None,
        series: Series | None = None,
        winds_cm_s: Winds | None = None,
        tries: WrittenTries | None = None,
        heights_cm: Progression | None = None,
    ) -> None:
        """Record an event, by default the athlete's next: its mark, its `series`, or its `tries` at `heights_cm`."""
        index = self._slot(field, player, discipline)
        contest = self.disciplines[index]
        marks = {"time_ms": time_ms, "distance_mm": distance_mm, "height_cm": height_cm}
        given = [
            name for name, value in (marks | {"series": series, "tries": tries}).items() if value is not None
        ]
        taken = {"run": ["time_ms"], "height": ["height_cm", "tries"]}.get(
            contest.kind, ["distance_mm", "series"]
        )
        if len(given) != 1 or given[0] not in taken:
            raise Law.PROGRAMME.broken(f"the {contest.name} takes {' or '.join(taken)}, and nothing else")

        if series is not None:
            made = _best_of_series(series, winds_cm_s or ())
        elif tries is not None:
            made = _best_of_tries(contest, tries, heights_cm or ())
        else:
            mark = self._hundredths(time_ms) if time_ms else height_cm or (distance_mm or 0) // 10
            made = Performance(mark=mark, wind_cm_s=wind_cm_s)
        self._enter(field, player, index, made)

    def _hundredths(self, time_ms: int) -> int:
        return rounded_up(time_ms, 100 if self.options.timing == "hand" else 10) // 10

    def performance_values(self) -> Limits:
        return {"discipline": self.names}

    def performance_limits(self, field: CombinedEvents) -> Limits:
        return {"player": [seat for seat in self.seats if None in field.athletes[seat]]}

    def performance_sample(self, field: CombinedEvents, rng: Random) -> Json | None:
        if not (waiting := self.unresolved(field)):
            return None
        player = min(waiting, key=lambda seat: field.athletes[seat].index(None))
        contest = self.disciplines[field.athletes[player].index(None)]
        mark = contest.typical * rng.randint(94, 106) // 100
        readings = {"run": {"time_ms": mark * 10}, "height": {"height_cm": mark}}
        return {
            "player": player,
            "discipline": contest.name,
            **readings.get(contest.kind, {"distance_mm": mark * 10}),
        }

    def status(
        self,
        field: CombinedEvents,
        player: Seat,
        code: Label,
        reason: Remark | None = None,
        discipline: Label | None = None,
    ) -> None:
        """Record that an athlete has no mark in one event, by default their next."""
        self._enter(field, player, self._slot(field, player, discipline), Performance(status=CODES[code]))
        field.entrants[player].reason = reason

    def status_values(self) -> Limits:
        return {"code": self.codes, "discipline": self.names}

    @event(law=Law.STATUS, weight=0.05)
    def withdraw(self, field: CombinedEvents, player: Seat, reason: Remark | None = None) -> None:
        """An athlete does not start their next event, and so leaves the competition."""
        if self._status(field, player):
            raise Law.STATUS.broken(f"{who(player)} has already left the competition")
        self.status(field, player, "dns", reason)

    def withdraw_limits(self, field: CombinedEvents) -> Limits:
        return {"player": self.unresolved(field)}

    @event(law=Law.PROGRAMME, weight=0)
    def sheet(self, field: CombinedEvents, player: Seat, marks: Row) -> None:
        """Enter a row as printed, in the order of the events: `10.55`, `7.80`, `4:36.11`, `NM`, `DNF`, `DQ`, `DNS`."""
        if len(marks) > len(self.disciplines):
            raise Law.PROGRAMME.broken(f"there are {len(self.disciplines)} events, not {len(marks)}")
        for contest, cell in zip(self.disciplines, marks, strict=False):
            if cell.strip() not in DASHES:
                index = self._slot(field, player, contest.name)
                self._enter(field, player, index, self._read_cell(contest, cell))

    def _read_cell(self, contest: Discipline, cell: str) -> Performance:
        text = cell.strip().lower()
        if text in CODES:
            return Performance(status=CODES[text])
        mark = self._read_time(text) if contest.kind == "run" else distance_card.read_centimetres(text)
        if not mark:
            raise Law.MARKS.broken(f"{quoted(cell)} is not a mark or a status in the {contest.name}")
        return Performance(mark=mark)

    def _read_time(self, text: str) -> int | None:
        found = TIME.fullmatch(text)
        if found is None or (found[1] and int(found[2]) >= 60):
            return None
        time_ms = 60_000 * int(found[1] or 0) + 1000 * int(found[2]) + int(found[3].ljust(3, "0"))
        return self._hundredths(time_ms) if time_ms <= SLOWEST_MS else None

    def _points(self, contest: Discipline, made: Performance) -> int:
        if made.mark is None:
            return 0
        return points(contest, made.mark + (contest.hand_hundredths if self.options.timing == "hand" else 0))

    def _line(self, field: CombinedEvents, player: int) -> Standing:
        card = list(zip(self.disciplines, field.athletes[player], strict=True))
        scored = [self._points(contest, made) for contest, made in card if made]
        working = {
            "marks": [made and _printed(contest, made) for contest, made in card],
            "points": [made and self._points(contest, made) for contest, made in card],
            "wind_legal": _is_wind_legal(
                [made.wind_cm_s if made else None for contest, made in card if contest.has_wind]
            ),
        }
        status = self._status(field, player)
        if status or not scored:
            return Standing(player, status=status, working=working)
        return Standing(player, (-sum(scored),), sum(scored), str(sum(scored)), working=working)

    def standings(self, field: CombinedEvents, /) -> list[Standing]:
        return ranked(self._line(field, seat) for seat in self.seats)

    def summary(self, field: CombinedEvents, /) -> Json:
        return super().summary(field) | {"disciplines": self.names}

    def _check_card(self, field: CombinedEvents, player: int) -> None:
        card = field.athletes[player]
        if (stop := _stop(card)) is not None and any(made and made.status != "dns" for made in card[stop:]):
            raise Law.STATUS.broken(
                f"{who(player)} did not start the {self.names[stop]}, and takes no later event"
            )
        for contest, made in zip(self.disciplines, card, strict=True):
            if made and made.mark and not _is_credible(contest, made.mark):
                raise Law.MARKS.broken(
                    f"{_printed(contest, made)} is far beyond any record in the {contest.name}"
                )
            if made and made.wind_cm_s is not None and not contest.has_wind:
                raise Law.WIND.broken(f"no wind is measured in the {contest.name}")

    def verify_results(self, field: CombinedEvents, /) -> None:
        super().verify_results(field)
        for seat, card in enumerate(field.athletes):
            if len(card) != len(self.disciplines) or any(
                made and bool(made.mark) == bool(made.status) for made in card
            ):
                raise Impossible(f"{who(seat)} must have, in each event, a mark, a status or nothing")
            if any(card):
                self._check_card(field, seat)


def _stop(card: Sequence[Performance | None]) -> int | None:
    """The first event that the athlete did not start."""
    return next((index for index, made in enumerate(card) if made and made.status == "dns"), None)


def _best_of_series(series: Sequence[str], winds_cm_s: Sequence[int | None]) -> Performance:
    if len(series) > 3:
        raise Law.PROGRAMME.broken("a jump or a throw has three trials")
    best = distance_card.best_trial(distance_card.read_series(series, winds_cm_s, 12_000))
    return Performance(mark=best.distance_cm, wind_cm_s=best.wind_cm_s) if best else Performance(status="nm")


def _best_of_tries(contest: Discipline, tries: Sequence[str], heights_cm: Sequence[int]) -> Performance:
    for lower, upper in pairwise(heights_cm):
        if upper <= lower or (upper - lower) % contest.rise_cm:
            raise Law.PROGRAMME.broken(
                f"the bar rises by {contest.rise_cm} cm, so {metres(upper)} is not a height"
            )
    best = height_card.highest(height_card.read_tries(tries, len(heights_cm)), "O")
    return Performance(status="nm") if best is None else Performance(mark=heights_cm[best])


def _is_credible(contest: Discipline, mark: int) -> bool:
    return mark >= contest.typical * 2 // 3 if contest.kind == "run" else mark <= contest.typical * 2


def _is_wind_legal(winds_cm_s: Sequence[int | None]) -> bool | None:
    readings = [official_wind(wind) for wind in winds_cm_s if wind is not None]
    return sum(readings) <= STRONGEST_LEGAL_WIND * len(readings) if len(readings) == len(winds_cm_s) else None


def _printed(contest: Discipline, made: Performance) -> str:
    if made.mark is None:
        return (made.status or "").upper()
    return time_text(made.mark * 10, 2) if contest.kind == "run" else metres(made.mark)
