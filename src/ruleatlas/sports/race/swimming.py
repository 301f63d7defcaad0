"""Freestyle swimming in a 50 m pool."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Limits, Participants, Seat, Variant, between, event, note, who
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.sports.field import (
    Seats,
    Standing,
    TieBreaks,
    TieLaw,
    best,
    exactly_the_best,
    grouped,
    placed,
    with_ties_broken,
)
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    Clock,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    Heat,
    Rank,
    Reaction,
    RerunLaw,
    Reruns,
    Run,
    Sheet,
    SplitLaw,
    Splits,
    Time,
    Watches,
    every,
)

LANES_BY_SEED = (4, 5, 3, 6, 2, 7, 1, 8, 0, 9)
POOL_M = 50
RESERVES = 2


class Law(Laws):
    RACE = (
        "Swimmers race {options.distance_m} m, and equal official times share a place. Seeds, given as"
        " `previous_place`, take lanes 4, 5, 3, 6, 2, 7, 1, 8, 0 and 9. A disqualified swimmer's time is not shown."
    )
    BACKUP_TIMES = (
        "Without a time from the touchpad the watches count: of three the middle one, and of two their mean,"
        " rounded down."
    )
    FALSE_START = (
        "Leaving before the signal disqualifies. If the signal has been given the race goes on without a recall;"
        " if not, the others start again."
    )
    ADVANCING = (
        "Heats make one ranking by time, which nobody wins. The best {options.advance} advance (`Q`), a tie across"
        " the last place being swum off. The next two are reserves (`R`), and step in for a qualifier who withdraws."
    )


class Options(Variant):
    round: Annotated[Literal["final", "heats"], note("One race, or heats that are ranked together.")] = (
        "final"
    )
    advance: Annotated[int, between(1, 24), note("How many advance from the heats.")] = 8
    distance_m: Annotated[Literal[50, 100, 200, 400, 800, 1500], note("The distance.")] = 50


class PoolSheet(Sheet, kw_only=True, omit_defaults=True):
    withdrawn: Seats = []


class Swimming(
    FalseStarts[PoolSheet], Reruns[PoolSheet], Faults[PoolSheet], Splits[PoolSheet], TieBreaks[PoolSheet]
):
    about = About(
        scope="A freestyle final or round of heats: lanes, false starts, pad and watch times, qualifiers and reserves.",
        basis="World Aquatics Competition Regulations for swimming, 2025.",
        limitations=(
            "The referee rules on starts and strokes; only the decisions are recorded.",
            "Swimmers are not seeded into heats: the start list gives those, or they fill in the players' order.",
        ),
    )
    laws = (*RACE_LAWS, FalseStartLaw, RerunLaw, FaultLaw, SplitLaw, TieLaw, Law)
    options: Options
    start_mode = "mass"
    lanes = LANES_BY_SEED
    columns = ("previous_place",)
    tariff = dict.fromkeys(("underwater_past_15_m", "walking", "pulling_on_rope", "obstruction"), "dsq")

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(1, 200 if options.round == "heats" else len(LANES_BY_SEED))

    def configure(self) -> None:
        self.has_heats = self.qualifying = self.options.round == "heats"
        self.timing_points = every(POOL_M, self.options.distance_m)
        self.typical_ms = self.options.distance_m * 500

    def initial(self) -> PoolSheet:
        return self.blank(PoolSheet)

    def answer_false_start(self, sheet: PoolSheet, player: int, heat: Heat) -> None:
        sheet.round.runs[player].exclude("dsq", "false start")

    def call_back(self, sheet: PoolSheet, heat: Heat) -> None:
        if heat.started and heat.offenders:
            raise Law.FALSE_START.broken("the signal has been given, so the race goes on")
        for seat in heat.offenders:
            sheet.round.runs[seat].sent_back = True
        super().call_back(sheet, heat)

    def finish(
        self,
        sheet: PoolSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        watches_ms: Watches | None = None,
        reaction_ms: Reaction | None = None,
    ) -> None:
        """Record a finish: the touchpad's time or else the backup watches, and the reaction time."""
        if watches_ms and time_ms is None and clock_ms is None:
            watches = sorted(map(self.precision.official, watches_ms))
            time_ms = max(sum(watches) // 2 if len(watches) == 2 else watches[len(watches) // 2], 1)
        super().finish(sheet, player, time_ms, clock_ms, place)
        sheet.round.runs[player].reaction_ms = reaction_ms

    @event(law=Law.ADVANCING, weight=0.2)
    def withdraw(self, sheet: PoolSheet, player: Seat) -> None:
        """A swimmer gives up any place in the next round, and keeps the time from the heats."""
        if not sheet.round.runs[player].finished:
            raise Law.ADVANCING.broken(f"{who(player)} has no time from the heats")
        if player in sheet.withdrawn:
            raise Law.ADVANCING.broken(f"{who(player)} has already withdrawn")
        sheet.withdrawn.append(player)

    def withdraw_values(self) -> Limits:
        return {} if self.has_heats else {"player": ()}

    def withdraw_sample(self, sheet: PoolSheet, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats)}

    def working(self, sheet: PoolSheet, player: int, run: Run) -> Json:
        working = super().working(sheet, player, run)
        if "dsq" in (run.status, sheet.entrants[player].status):
            working |= {"time": None, "splits": None}
        return working

    def classification(self, sheet: PoolSheet) -> list[Standing]:
        return with_ties_broken(super().classification(sheet), sheet.tie_breaks)

    def annotate(self, sheet: PoolSheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        if not self.has_heats:
            return
        withdrawn = set(sheet.withdrawn)
        for line in standings:
            if line.player in withdrawn:
                line.working["withdrawn"] = True

        willing = [line for line in placed(standings) if line.player not in withdrawn]
        for line in exactly_the_best(willing, self.options.advance, sheet.tie_breaks, "the last place"):
            line.qualified = "Q"
        if not any(line.tie for line in willing):
            for line in best([line for line in willing if not line.qualified], RESERVES):
                line.qualified = "R"

    def summary(self, sheet: PoolSheet, /) -> Json:
        summary = super().summary(sheet)
        for heat in grouped(summary["start_list"], lambda row: row.get("heat")).values():
            taken = {row.get("lane") for row in heat}
            unlaned = [row for row in heat if "lane" not in row]
            unlaned.sort(key=lambda row: sheet.entry(row["player"]).previous_place or MAX_PLAYERS + 1)
            for row, lane in zip(unlaned, (lane for lane in self.lanes if lane not in taken), strict=False):
                row["lane"] = lane
        return summary
