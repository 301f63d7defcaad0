"""Mountain bike downhill."""

from typing import Annotated

from ruleatlas.core import About, Json, Laws, Participants, Variant, between, note
from ruleatlas.sports.field import Standing
from ruleatlas.sports.race.pieces import THOUSANDTHS, Sheet, Splits
from ruleatlas.sports.race.solo import SOLO_LAWS, RunCount, SoloLaw, SoloRace, TieRule


class Law(Laws):
    DESCENT = (
        "Riders go singly, at their listed times or else in reverse order of any qualifying places. One who"
        " leaves the course must return between the same two markers. Crashing, or running to the line with the"
        " bicycle, leaves a valid time."
    )
    PROTECTED_RIDERS = (
        "In qualifying, a protected rider who started and is not disqualified goes through in addition (`P`)."
    )


class Options(Variant):
    runs: RunCount = 1
    tie_break: TieRule = "shared"
    advance: Annotated[int, between(0, 80), note("How many qualify; 0 for a final.")] = 0


class MountainBike(SoloRace[Sheet], Splits[Sheet]):
    about = About(
        scope="A downhill final or qualifying run: the start order, splits, red-flag reruns, times and qualifiers.",
        basis="UCI Cycling Regulations, Part 4, 2025.",
        limitations=(
            "Commissaires rule on the course tape, help and equipment; only their decisions are recorded.",
            "That equal times share a place has not been checked against the rulebook.",
        ),
    )
    laws = (Law, *SOLO_LAWS, SoloLaw)
    participants = Participants(1, 300)
    options: Options
    precision = THOUSANDTHS
    columns = (*SoloRace.columns, "protected")
    tariff = {"crash": 0, **dict.fromkeys(("left_course", "outside_help", "protective_equipment"), "dsq")}
    typical_ms = 200_000

    def configure(self) -> None:
        self.set_format(self.options.runs, self.options.advance, self.options.tie_break)

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def starters(self, sheet: Sheet) -> list[int]:
        starters, slots = super().starters(sheet), sheet.round.slots
        if all(slots[seat].clock_ms is not None for seat in starters):
            return sorted(starters, key=lambda seat: slots[seat].clock_ms or 0)
        return sorted(starters, key=lambda seat: -self.previous_place(sheet, seat))

    def annotate(self, sheet: Sheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        for line in standings if self.advance else ():
            started = any(each.runs[line.player].started for each in sheet.rounds)
            if sheet.entry(line.player).protected and started and line.status != "dsq":
                line.qualified = line.qualified or "P"

    def summary(self, sheet: Sheet, /) -> Json:
        summary = super().summary(sheet)
        leaders = [row["player"] for row in summary["standings"] if row["place"] == 1]
        return summary | {"leaders": leaders, "splits": self.split_standings(sheet)}
