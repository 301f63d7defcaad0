"""The relays of athletics."""

from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    PerSeat,
    Seat,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.race.athletics import TRACK_LAWS, TRACK_LIMITATIONS, TrackOptions, TrackRace, TrackSheet
from ruleatlas.sports.race.pieces import Fault, FaultLaw, Faults, Run, SplitLaw, Splits

LEGS = 4
EXCHANGES = ("1", "2", "3")
MIXED_ORDER = ["man", "woman", "man", "woman"]

Members = Annotated[list[Label], length(LEGS)]
Sexes = Annotated[list[Literal["man", "woman"]], length(LEGS)]


class Law(Laws):
    RUNNING_ORDER = (
        "Four different runners take a leg each, in the order declared before the start. A mixed team runs man,"
        " woman, man, woman."
    )
    BATON = (
        "The baton is passed by hand inside each of three zones of {rules.zone_m} m, and only its position counts."
        " Dropping it is no fault if that runner fetches it, resumes where it fell and hinders nobody."
    )
    LEG_TIMES = (
        "Exchanges are optional splits 1 to 3. Leg times are their differences, and never replace the time."
    )
    CARDS = "A team's yellow cards count together: a second, or a red, disqualifies it. A green card charges nobody."


class Options(TrackOptions):
    event: Annotated[Literal["4x100", "4x400", "4x400_mixed"], note("Which relay is run.")] = "4x100"


class RelaySheet(TrackSheet, kw_only=True, omit_defaults=True):
    members: PerSeat[Members | None]


class Relay(TrackRace[RelaySheet], Faults[RelaySheet], Splits[RelaySheet]):
    about = About(
        scope="A relay final or round of heats: running orders, exchanges, baton faults, times and qualifiers.",
        basis="World Athletics Technical Rules, 2025.",
        limitations=(
            *TRACK_LIMITATIONS,
            "Umpires judge the zones. That a team's yellow cards count together has not been checked against the"
            " rulebook.",
        ),
    )
    laws = (*TRACK_LAWS, FaultLaw, SplitLaw, Law)
    options: Options
    most_in_heats = 64
    timing_points = EXCHANGES
    fault_places = range(1, LEGS + 1)
    tariff = {
        "dropped_baton": 0,
        "baton_lost": "dnf",
        **dict.fromkeys(
            (
                "out_of_zone",
                "thrown_baton",
                "improper_recovery",
                "assistance",
                "obstruction",
                "lane",
                "wrong_order",
            ),
            "dsq",
        ),
    }

    def configure(self) -> None:
        super().configure()
        self.zone_m, self.typical_ms = (30, 37_500) if self.options.event == "4x100" else (20, 178_000)

    def initial(self) -> RelaySheet:
        return self.blank(RelaySheet, members=[None] * self.players)

    @event(law=Law.RUNNING_ORDER, weight=0.5)
    def running_order(
        self, sheet: RelaySheet, player: Seat, members: Members, sexes: Sexes | None = None
    ) -> None:
        """Declare who runs each leg for a team."""
        self.check_may_record(sheet, player)
        if sheet.members[player] and (
            sheet.round.runs[player].started or self.heat_of(sheet, player).started
        ):
            raise Law.RUNNING_ORDER.broken(f"{who(player)} has started, so its order cannot change")
        if len(set(members)) < LEGS:
            raise Law.RUNNING_ORDER.broken("nobody runs two legs")
        if sexes not in (None, MIXED_ORDER):
            raise Law.RUNNING_ORDER.broken("the order is man, woman, man, woman")
        sheet.members[player] = members

    def running_order_values(self) -> Limits:
        return {} if self.options.event == "4x400_mixed" else {"sexes": ()}

    def running_order_sample(self, sheet: RelaySheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, members=rng.sample("ABCDEF", LEGS))

    def record_fault(self, sheet: RelaySheet, player: int, fault: Fault) -> None:
        if fault.kind == "out_of_zone" and fault.at == LEGS:
            raise Law.BATON.broken("there are three exchanges")
        super().record_fault(sheet, player, fault)

    def working(self, sheet: RelaySheet, player: int, run: Run) -> Json:
        readings = [*map(run.splits.get, EXCHANGES), run.time_ms]
        times = [0, *(reading and self.precision.official(reading) for reading in readings)]
        legs = [
            None if start is None or end is None else self.precision.text(end - start)
            for start, end in pairwise(times)
        ]
        own = {"members": sheet.members[player], "legs": legs if any(legs) else None}
        return super().working(sheet, player, run) | own

    def verify_results(self, sheet: RelaySheet, /) -> None:
        if any(members and len(set(members)) < LEGS for members in sheet.members):
            raise Impossible("someone is to run two legs", "/members")
        super().verify_results(sheet)
