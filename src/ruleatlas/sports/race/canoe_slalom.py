"""Canoe slalom."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    SECOND,
    Clock,
    Rank,
    RerunLaw,
    RoundLaw,
    Run,
    RunLaw,
    Sheet,
    Time,
)
from ruleatlas.sports.race.pieces.details import round_index, verify_details
from ruleatlas.sports.race.pieces.fault_rounds import InSeconds
from ruleatlas.sports.race.pieces.restarts import void_run
from ruleatlas.sports.race.solo import RunCount, SoloLaw, SoloRace, TieRule

TOUCH, MISS = 2, 50
TOGETHER_MS = 15 * SECOND
AT_GATES: Mapping[str, int] = {
    "touch": TOUCH,
    **dict.fromkeys(("miss", "wrong_direction", "upside_down", "pushed_aside", "passed_over"), MISS),
}

Gate = Annotated[int, between(1, 25)]
Seconds = Annotated[int, between(0, 3750)]


class Law(Laws):
    COURSE = (
        "The course has 20 gates, or 18 to 25 if so set before the first result; six or eight are upstream."
    )
    FAULTS = (
        "A gate costs 2 s for any touching, or 50 s if missed, passed over, pushed aside, or taken the wrong way or"
        " upside down; never both. Leaving the boat or finishing upside down is `dnf`; outside help or an illegal"
        " boat is `dsq` for the run. A total given with the finish must be possible, and agree with the gates."
    )
    TEAMS = "A team's three boats add their penalties, and 50 s more if they finish over 15 s apart."


class Options(Variant):
    runs: RunCount = 1
    tie_break: TieRule = "shared"
    advance: Annotated[int, between(0, 40), note("How many go through; 0 for a final.")] = 0
    team: Annotated[bool, note("Whether each entry is a team of three boats.")] = False


class Card(Data, kw_only=True, omit_defaults=True):
    gates: Annotated[dict[Label, Literal[2, 50]], length(0, 75)] = {}
    total_s: Seconds | None = None
    spread_ms: Clock = 0

    @property
    def gates_s(self) -> int:
        return sum(self.gates.values())

    @property
    def is_at_odds(self) -> bool:
        """Whether the gates and the total are both given, and differ."""
        return bool(self.gates) and self.total_s not in (None, self.gates_s)


class SlalomSheet(Sheet, kw_only=True, omit_defaults=True):
    cards: list[PerSeat[Card]]
    gates: Annotated[int, between(18, 25)] = 20
    upstream: Annotated[list[Gate], length(0, 8)] = []


class CanoeSlalom(SoloRace[SlalomSheet]):
    about = About(
        scope="A slalom final, qualification or team race: gate penalties, reruns and results.",
        basis="ICF Canoe Slalom Competition Rules, 2025.",
        limitations=(
            "Gate and video judges make each call; a review is entered by correcting the record.",
            "That equal results share a place has not been checked against the rulebook.",
        ),
    )
    laws = (*RACE_LAWS, RunLaw, RoundLaw, RerunLaw, SoloLaw, Law)
    participants = Participants(1, 120)
    options: Options
    omits = ("penalty",)
    precision = InSeconds(2)
    fault_places = range(1, 26)
    tariff = {
        **dict.fromkeys(AT_GATES, 0),
        "left_boat": "dnf",
        "finished_upside_down": "dnf",
        "outside_help": "dsq",
        "illegal_boat": "dsq",
    }

    def configure(self) -> None:
        self.set_format(self.options.runs, self.options.advance, self.options.tie_break)
        self.boats = 3 if self.options.team else 1

    def initial(self) -> SlalomSheet:
        return self.blank(SlalomSheet, cards=[[Card() for _ in self.seats] for _ in range(self.most_rounds)])

    def _card(self, sheet: SlalomSheet, player: int, run: Run) -> Card:
        return sheet.cards[round_index(sheet, player, run)][player]

    @event(law=Law.COURSE, weight=0.2)
    def setup(
        self,
        sheet: SlalomSheet,
        gates: Annotated[int, between(18, 25)] = 20,
        upstream: Annotated[list[Gate], length(6, 8)] | None = None,
    ) -> None:
        """Say how many gates there are, and which are upstream."""
        if sheet.begun:
            raise Law.COURSE.broken("the race has begun, so its course is fixed")
        if upstream and (len(upstream) == 7 or len(set(upstream)) < len(upstream) or max(upstream) > gates):
            raise Law.COURSE.broken("six or eight different gates of the course are upstream")
        sheet.gates, sheet.upstream = gates, sorted(upstream or ())

    def fault(
        self,
        sheet: SlalomSheet,
        player: Seat,
        kind: Label,
        at: Rank | None = None,
        count: Gate = 1,
        boat: Annotated[int, between(1, 3)] | None = None,
    ) -> None:
        """Record a fault. One at a gate names it, and in a team the boat; a count takes in the following gates."""
        if kind not in AT_GATES:
            super().fault(sheet, player, kind, at)
            return
        if at is None or (boat is None and self.options.team):
            raise Law.FAULTS.needs("say at which gate, and in a team which boat")
        if at + count - 1 > sheet.gates:
            raise Law.COURSE.broken(f"the course has {sheet.gates} gates")
        run = self.on_course(sheet, player)
        gates = self._card(sheet, player, run).gates
        for gate in range(at, at + count):
            name = f"{gate}/{boat}" if boat else str(gate)
            gates[name] = 50 if MISS in (AT_GATES[kind], gates.get(name)) else 2
        self.check_run(sheet, player, run)

    def fault_values(self) -> Limits:
        return {**super().fault_values(), **({} if self.options.team else {"boat": ()})}

    def finish(
        self,
        sheet: SlalomSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        penalty_s: Seconds | None = None,
        spread_ms: Clock | None = None,
    ) -> None:
        """Record a finish: the running time, the total at the gates, and how far apart a team's boats came in."""
        card = self._card(sheet, player, self.on_course(sheet, player))
        card.total_s, card.spread_ms = penalty_s, spread_ms or 0
        if card.is_at_odds:
            raise Law.FAULTS.broken(f"the gates of {who(player)} do not make {penalty_s} s")
        super().finish(sheet, player, time_ms, clock_ms, place)

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({} if self.options.team else {"spread_ms": ()})}

    def check_run(self, sheet: SlalomSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        card = self._card(sheet, player, run)
        if card.total_s is not None:
            misses, rest = divmod(card.total_s, MISS)
            possible = rest % TOUCH == 0 and misses + rest // TOUCH <= sheet.gates * self.boats
            if not possible or card.gates_s > card.total_s:
                raise Law.FAULTS.broken(f"the gates of {who(player)} cannot make {card.total_s} s")

    def missing_facts(self, sheet: SlalomSheet, standings: Sequence[Standing], /) -> list[str]:
        cards = () if sheet.round.cancelled else sheet.cards[len(sheet.rounds) - 1]
        short = [
            seat for seat, card in enumerate(cards) if card.is_at_odds and not sheet.entrants[seat].status
        ]
        return [f"the rest of the gates that make the total of {named(short)}"] if short else []

    def added_ms(self, sheet: SlalomSheet, player: int, run: Run) -> int:
        card = self._card(sheet, player, run)
        apart = self.precision.official(card.spread_ms) > TOGETHER_MS
        return ((card.total_s or card.gates_s) + MISS * apart) * SECOND

    def working(self, sheet: SlalomSheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {
            "gates": dict(self._card(sheet, player, run).gates) or None
        }

    def fresh_run(self, sheet: SlalomSheet, player: int, voided: Run) -> Run:
        sheet.cards[len(sheet.rounds) - 1][player] = Card()
        return void_run(voided)

    def verify_results(self, sheet: SlalomSheet, /) -> None:
        verify_details(sheet, sheet.cards, self.most_rounds, Card())
        super().verify_results(sheet)
