"""Qualifying: from heats by place and by time, or the best so many of one ranking."""

from collections.abc import Sequence

from ruleatlas.core import Laws, places
from ruleatlas.sports.field import Standing, best, exactly_the_best, grouped, named, placed
from ruleatlas.sports.field.ties import Merit, by_place
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import Round
from ruleatlas.sports.race.pieces.start_lists import S


class HeatLaw(Laws):
    ADVANCING = (
        "In a round of heats each heat is placed alone, and nobody wins. The first {options.advance_by_place} of"
        " each advance (`Q`), and so do the fastest {options.advance_by_time} of the others (`q`)."
    )


class Heats(Race[S]):
    advance_by_place: int
    advance_by_time: int
    level_all_advance: bool = False
    """Whether all who tie for the last place advance, with no tie-break."""

    def round_lines(self, sheet: S, round_: Round) -> list[Standing]:
        lines = super().round_lines(sheet, round_)
        for line in lines:
            line.group = self.heat_number(round_, line.player)
        return lines

    def annotate(self, sheet: S, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        if not self.has_heats:
            return

        heats = grouped(placed(standings), lambda line: line.group)
        for number, heat in heats.items():
            for line in self._take(sheet, heat, self.advance_by_place, f"a place from heat {number}"):
                line.qualified = "Q"

        speeds: dict[int, tuple[int, int]] = {}
        for heat in heats.values():
            speeds |= self._speeds(sheet, [line for line in heat if self.contends_on_time(sheet, line)])
        others = [line for line in standings if line.player in speeds]
        quota = self.places_by_time(list(heats.values()))
        for line in self._take(sheet, others, quota, "a place by time", lambda line: speeds[line.player]):
            line.qualified = "q"

    def _take(
        self, sheet: S, lines: Sequence[Standing], quota: int, stake: str, merit: Merit = by_place
    ) -> list[Standing]:
        if self.level_all_advance:
            return best(lines, quota, merit)
        return exactly_the_best(lines, quota, sheet.tie_breaks, stake, merit)

    def contends_on_time(self, sheet: S, line: Standing) -> bool:
        return line.score is not None and not line.qualified and not line.tie

    def places_by_time(self, heats: Sequence[Sequence[Standing]]) -> int:
        return self.advance_by_time

    def qualifying_ms(self, sheet: S, line: Standing) -> int:
        """The time by which those in different heats are compared."""
        return line.score or 0

    def _speeds(self, sheet: S, heat: Sequence[Standing]) -> dict[int, tuple[int, int]]:
        """Merits by time, in which nobody passes someone who beat them in their own heat."""
        times: dict[int, int] = {}
        slowest = 0
        for level in grouped(heat, by_place).values():
            slowest = max(slowest, *(self.qualifying_ms(sheet, line) for line in level))
            times |= {line.player: slowest for line in level}
        equals = grouped(heat, lambda line: times[line.player])
        return {
            line.player: (time, rank)
            for time, level in equals.items()
            for rank, line in places(level, by_place)
        }

    def missing_facts(self, sheet: S, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        untimed = [
            line.player
            for line in placed(standings)
            if line.score is None and not (line.qualified or line.tie)
        ]
        if self.has_heats and self.advance_by_time and untimed:
            facts.append(f"a time for {named(untimed)}, to find who advances by time")
        return facts


def qualify(standings: Sequence[Standing], quota: int) -> None:
    """Mark the best so many, and all who tie with the last of them."""
    for line in best(standings, quota):
        line.qualified = "Q"
