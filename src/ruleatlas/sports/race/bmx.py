"""The seeding run of BMX racing."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, note
from ruleatlas.sports.field import Standing, best, placed
from ruleatlas.sports.race.pieces import THOUSANDTHS, Course, CourseLaw, Rank, Sheet
from ruleatlas.sports.race.solo import SOLO_LAWS, RunCount, SoloRace

FEWEST_SEEDED = 8


class Law(Laws):
    LAP = "Each rider rides a lap alone, timed from the gate. One who falls may remount; equal times share a rank."
    RERUN = (
        "A failure of the gate or of the timing allows a rerun, which alone counts. A rider's own mechanical"
        " trouble does not."
    )
    SEEDING = (
        "Timed riders are seeded by rank, equals in their starting order, and then those who did not finish. Where"
        " `advance` is set nobody wins, and only so many are seeded (`Q`), with all who tie with the last."
    )
    HEATS = (
        "The seeds are dealt back and forth into the fewest heats of at most {options.heat_size}, and choose their"
        " gates in seed order."
    )


class Options(Variant):
    runs: RunCount = 1
    advance: Annotated[int, between(0, 128), note("How many are seeded, from 8 up; 0 for all.")] = 0
    heat_size: Annotated[int, between(4, 8), note("The most riders in a heat.")] = 8

    def __post_init__(self) -> None:
        if 0 < self.advance < FEWEST_SEEDED:
            raise ValueError(f"at least {FEWEST_SEEDED} riders are seeded")


class Bmx(SoloRace[Sheet], Course[Sheet]):
    about = About(
        scope="A BMX time trial: laps, course points, reruns, ranks, and the seeds and heats that follow.",
        basis="UCI Cycling Regulations, Part 6, 2025.",
        limitations=(
            "That riders who did not finish are seeded has not been checked against the rulebook.",
            "Seeding equal times in starting order is this library's convention. The heats themselves are not run.",
        ),
    )
    laws = (*SOLO_LAWS, CourseLaw, Law)
    participants = Participants(1, 256)
    options: Options
    precision = THOUSANDTHS
    columns = ("clock_ms",)
    tariff = {"fall": 0, "missed_point": "mp", "short_cut": "dsq"}
    typical_ms = 35_000

    def configure(self) -> None:
        self.set_format(self.options.runs, self.options.advance)

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def rerun(
        self,
        sheet: Sheet,
        player: Seat | None = None,
        heat: Rank | None = None,
        cause: Literal["gate", "timing", "mechanical"] | None = None,
    ) -> None:
        """Void one rider's lap, or with no player everyone's, because the gate or the timing failed."""
        if cause == "mechanical":
            raise Law.RERUN.broken("a rider's own mechanical trouble earns no rerun")
        super().rerun(sheet, player, heat)

    def listing(self, sheet: Sheet, player: int) -> tuple[int, ...]:
        return (self.turn(sheet, player),)

    def annotate(self, sheet: Sheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        quota = self.advance or self.players
        unfinished = [line for line in standings if line.status == "dnf"]
        seeds = best(standings, quota) + unfinished[: max(quota - len(placed(standings)), 0)]
        for seed, line in enumerate(seeds, 1):
            line.working["seed"] = seed
            line.qualified = "Q" if self.advance else None

    def summary(self, sheet: Sheet, /) -> Json:
        summary = super().summary(sheet)
        seeds = [row["player"] for row in summary["standings"] if "seed" in row]
        return summary | {"heats": _snaked(seeds, ceil(len(seeds) / self.options.heat_size))}


def _snaked(seeds: Sequence[int], count: int) -> list[list[int]]:
    heats: list[list[int]] = [[] for _ in range(count)]
    for index, seat in enumerate(seeds):
        sweep, step = divmod(index, count)
        heats[-1 - step if sweep % 2 else step].append(seat)
    return heats
