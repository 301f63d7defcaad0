"""What the races of athletics share: lanes, starts, cards, the photo finish and the wind."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from ruleatlas.core import Json, Laws, Limits, Participants, Seat, Variant, between, event, note, who
from ruleatlas.sports.field import CardLaw, Cards, Order, Seats, Standing, TieBreaks, TieLaw
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    Clock,
    FalseStartLaw,
    FalseStarts,
    HeatLaw,
    Heats,
    LawList,
    OrderLaw,
    Precision,
    Rank,
    Reaction,
    RerunLaw,
    Reruns,
    Run,
    S,
    Sheet,
    Time,
    TimeLaw,
    Watches,
)
from ruleatlas.sports.wind import Wind, is_assisted, wind_text

LANES = range(1, 10)
QUICKEST_REACTION_MS = 100

Timing = Annotated[Literal["automatic", "hand"], note("A photo finish, or stopwatches read to tenths.")]
StartRule = Annotated[
    Literal["immediate", "per_race"],
    note("Any false start disqualifies, or as in combined events any but the first."),
]


class AthleticsLaw(Laws):
    FALSE_START = (
        "{rules.false_start_wording}. A reaction under 0.100 s is evidence, but the starter decides. An athlete"
        " who protests may run, and the result stands if the protest is upheld."
    )
    CARDS = (
        "Misconduct earns a yellow card. A second, even if the first was in an earlier round, or a red disqualifies."
        " A green card charges nobody."
    )


class TrackLaw(Laws):
    TIMING = (
        "Times are {rules.precision}; a placement's score is that time in milliseconds. Under hand timing, of"
        " three watches the middle one counts, and of two the slower."
    )
    ADVANCING = (
        "In a round of heats each heat is placed alone, and nobody wins. The first {options.advance_by_place} of"
        " each advance (`Q`), and so do the fastest {options.advance_by_time} of the others (`q`), compared to"
        " 0.001 s. The referee settles a tie by lot or lets all through; an extra `Q` then costs a `q`."
    )
    OBSTRUCTION = (
        "The referee may advance whoever was obstructed to the next round (`qR`), at nobody else's expense."
    )


class WindLaw(Laws):
    WIND = (
        "A race's wind is rounded to 0.1 m/s in the positive direction. Above +2.0 its times are wind-assisted,"
        " and its places stand."
    )


TRACK_LAWS: LawList = (
    *RACE_LAWS,
    OrderLaw,
    FalseStartLaw,
    CardLaw,
    RerunLaw,
    HeatLaw,
    TieLaw,
    AthleticsLaw,
    TrackLaw,
)
TRACK_LIMITATIONS = (
    "The starter and the referee rule on reactions, lanes and obstruction; only their decisions are recorded.",
    "A state holds one round, so a yellow card from an earlier round is entered again. Lanes are not drawn.",
)


class TrackOptions(Variant, kw_only=True):
    round: Annotated[Literal["final", "heats"], note("One race, or heats from which athletes advance.")] = (
        "final"
    )
    advance_by_place: Annotated[int, between(0, 8), note("How many advance from each heat.")] = 3
    advance_by_time: Annotated[int, between(0, 24), note("How many of the others advance by time.")] = 2
    timing: Timing = "automatic"


class TrackSheet(Sheet, kw_only=True, omit_defaults=True):
    advanced: Seats = []
    """Those whom the referee has put through."""


T = TypeVar("T", bound=TrackSheet)


class Athletics(FalseStarts[S], Cards[S]):
    """The start and the cards of any race in athletics."""

    start_mode = "mass"
    by_order = True
    card_kinds = ("yellow", "red", "green")

    def false_start(
        self, sheet: S, player: Seat, *, together: bool | None = None, reaction_ms: Reaction | None = None
    ) -> None:
        """Charge a false start, with the reaction time, and whether it was at the same start as the last one."""
        super().false_start(sheet, player, together=together)
        if sheet.round.runs[player].sent_back:
            sheet.round.runs[player].reaction_ms = reaction_ms

    def ruling(self, sheet: S, player: Seat, upheld: bool) -> None:
        """Close a case. Upholding it lifts the false start of an athlete who ran under protest."""
        super().ruling(sheet, player, upheld)
        run = sheet.round.runs[player]
        if upheld and run.sent_back:
            self.reinstate(run)
            slot = sheet.round.slots[player]
            slot.false_starts = max(slot.false_starts - 1, 0)


class TrackRace(Heats[T], Athletics[T], Reruns[T], TieBreaks[T]):
    options: TrackOptions
    lanes = LANES
    most_in_heats = 128

    @classmethod
    def participants_for(cls, options: TrackOptions, /) -> Participants:
        return Participants(1, cls.most_in_heats if options.round == "heats" else len(LANES))

    def configure(self) -> None:
        self.has_heats = self.qualifying = self.options.round == "heats"
        self.advance_by_place = self.options.advance_by_place
        self.advance_by_time = self.options.advance_by_time
        self.precision = Precision(1 if self.options.timing == "hand" else 2, rounds_up=True)

    def finish(
        self,
        sheet: T,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        watches_ms: Watches | None = None,
        reaction_ms: Reaction | None = None,
    ) -> None:
        """Record a finish: the photo's reading or the stopwatches, the judge's place, and the reaction time."""
        if watches_ms:
            by_hand = self.precision.official(sorted(watches_ms)[len(watches_ms) // 2])
            if time_ms is not None and self.precision.official(time_ms) != by_hand:
                raise TimeLaw.TIMING.broken(f"the watches give {who(player)} {self.precision.text(by_hand)}")
            time_ms = by_hand
        super().finish(sheet, player, time_ms, clock_ms, place)
        if reaction_ms is not None:
            sheet.round.runs[player].reaction_ms = reaction_ms

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({} if self.options.timing == "hand" else {"watches_ms": ()})}

    def tie_break(self, sheet: T, order: Order, all_advance: bool = False) -> None:
        """Give the order that the lots decided, or let all of these athletes through."""
        super().tie_break(sheet, order)
        sheet.tie_breaks[-1].all_advance = all_advance

    @event(law=TrackLaw.OBSTRUCTION, weight=0.1)
    def advance(self, sheet: T, player: Seat) -> None:
        """The referee puts an athlete or a team that was obstructed through to the next round."""
        self.check_in_event(sheet, player)
        run = self.on_course(sheet, player)
        if run.status == "dsq" or player in sheet.advanced:
            raise TrackLaw.OBSTRUCTION.broken(f"{who(player)} is disqualified, or has already been advanced")
        sheet.advanced.append(player)

    def advance_values(self) -> Limits:
        return {} if self.has_heats else {"player": ()}

    def annotate(self, sheet: T, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        advanced = set(sheet.advanced)
        for line in standings:
            if line.player in advanced and line.status not in ("dns", "dsq"):
                line.qualified = line.qualified or "qR"

    def qualifying_ms(self, sheet: T, line: Standing) -> int:
        if self.options.timing == "hand":
            return super().qualifying_ms(sheet, line)
        return sheet.round.runs[line.player].time_ms or 0

    def places_by_time(self, heats: Sequence[Sequence[Standing]]) -> int:
        by_place = (sum(line.qualified == "Q" for line in heat) for heat in heats)
        extra = sum(max(count - self.advance_by_place, 0) for count in by_place)
        return max(self.advance_by_time - extra, 0)

    def working(self, sheet: T, player: int, run: Run) -> Json:
        too_quick = run.reaction_ms is not None and run.reaction_ms < QUICKEST_REACTION_MS
        return super().working(sheet, player, run) | {"reaction_too_quick": too_quick or None}


class StraightRace(TrackRace[T]):
    """A race that is short enough for the wind to be measured."""

    @event(law=WindLaw.WIND, weight=0.5)
    def wind(self, sheet: T, wind_cm_s: Wind, heat: Rank | None = None) -> None:
        """Record the wind of a race; a tailwind is positive."""
        race = self.numbered_heat(sheet, heat)
        if race.wind_cm_s is not None:
            raise WindLaw.WIND.broken("this race already has a wind reading")
        race.wind_cm_s = wind_cm_s

    def wind_values(self) -> Limits:
        return self.heat_values()

    def working(self, sheet: T, player: int, run: Run) -> Json:
        working = super().working(sheet, player, run)
        heat = sheet.round.heats.get(self.heat_key(sheet.round, player))
        if heat is None or heat.wind_cm_s is None:
            return working
        return working | {"wind": wind_text(heat.wind_cm_s), "wind_assisted": is_assisted(heat.wind_cm_s)}
