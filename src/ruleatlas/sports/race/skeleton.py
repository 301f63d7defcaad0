"""Skeleton, for individuals and mixed teams."""

from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Limits, Pair, Participants, Seat, note, who
from ruleatlas.sports.race.pieces import LONGEST, Clock, Penalties, PenaltyLaw, Rank, Run, Sheet, Time
from ruleatlas.sports.race.sliding import SLIDING_LAWS, HeatOptions, HeatOrderLaw, SlidingRace

HANDOVER = "woman"
"""The split at which a team's first leg ends."""


class Law(Laws):
    VALID_RUN = (
        "The athlete pushes off unaided, rides prone and head first, and must cross the line on the sled."
    )
    MIXED_TEAM = (
        "A mixed team has one heat: a woman's run and then a man's, each rounded down to 0.01 s and summed with"
        " any penalty for leaving before the light. The status of either is the team's."
    )


class Options(HeatOptions, kw_only=True):
    event: Annotated[Literal["individual", "mixed_team"], note("A team has one heat and no cut.")] = (
        "individual"
    )


class Skeleton(SlidingRace, Penalties[Sheet]):
    about = About(
        scope="A skeleton race of four or two heats, or a mixed team heat: start orders, the cut and totals.",
        basis="IBSF International Skeleton Rules, 2024.",
        limitations=(
            "The jury makes the checks and sets a team's start penalties; only its decisions are recorded.",
            "The 30 s in which to start, and disqualification for exceeding them, have not been checked against"
            " the rulebook.",
        ),
    )
    laws = (Law, *SLIDING_LAWS, HeatOrderLaw, PenaltyLaw)
    participants = Participants(1, 50)
    options: Options
    start_window_s = 30
    tariff = {
        "off_sled": "dnf",
        **dict.fromkeys(
            ("late_start", "assisted_push", "position", "weight", "runners", "runner_temperature"), "dsq"
        ),
    }

    def configure(self) -> None:
        self.teams = self.options.event == "mixed_team"
        self.most_rounds, self.cut = (1, 0) if self.teams else (self.options.heats, self.options.cut)

    def finish(
        self,
        sheet: Sheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        legs_ms: Pair[Time] | None = None,
    ) -> None:
        """Record a finish: the time before penalties, or for a team the woman's time and the man's."""
        if legs_ms:
            first, second = map(self.precision.official, legs_ms)
            if not 0 < first < first + second <= LONGEST:
                raise Law.MIXED_TEAM.broken("those cannot be the times of two runs")
            if time_ms is not None and self.precision.official(time_ms) != first + second:
                raise Law.MIXED_TEAM.broken(
                    f"the legs of {who(player)} make {self.precision.text(first + second)}"
                )
            time_ms = first + second
            if not self.run_of(sheet, player).splits.get(HANDOVER):
                self.split(sheet, player, HANDOVER, first)
            elif self._first_leg(sheet.round.runs[player]) != first:
                raise Law.MIXED_TEAM.broken(f"the first leg of {who(player)} already has another time")
        super().finish(sheet, player, time_ms, clock_ms, place)

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({} if self.teams else {"legs_ms": ()})}

    def penalty_values(self) -> Limits:
        return super().penalty_values() if self.teams else {"player": ()}

    def _first_leg(self, run: Run) -> int:
        return self.precision.official(run.splits.get(HANDOVER) or 0)

    def working(self, sheet: Sheet, player: int, run: Run) -> Json:
        working = super().working(sheet, player, run)
        first, total = self._first_leg(run), self.official_ms(sheet, player, run)
        if self.teams and first and total:
            working["legs"] = [self.precision.text(first), self.precision.text(total - first)]
        return working
