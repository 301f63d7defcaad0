"""One round of bouldering."""

from collections.abc import Sequence
from itertools import zip_longest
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
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, best, grouped, placed, ranked
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured.attempts import (
    FIELD_LAWS,
    AttemptLaw,
    Attempts,
    Competition,
    Group,
    Lot,
    Place,
    contenders,
)

MOST_BOULDERS = 40
MOST_ATTEMPTS = 99
TOP_TENTHS, ZONE_TENTHS = 250, 100

Number = Annotated[int, between(1, MOST_BOULDERS)]
Tries = Annotated[int, between(0, MOST_ATTEMPTS)]
PerBoulder = Annotated[list[Tries], length(0, MOST_BOULDERS)]
Holds = Annotated[int, between(0, MOST_BOULDERS)]
Sum = Annotated[int, between(0, MOST_BOULDERS * MOST_ATTEMPTS)]
Tenths = Annotated[int, between(0, MOST_BOULDERS * TOP_TENTHS)]


class Law(Laws):
    BOULDERS = (
        "Each climber tries {options.boulders} boulders in order, for five minutes each. A top, the end of the period"
        " or the last attempt allowed closes a boulder, and nobody returns to an earlier one."
    )
    ATTEMPT = (
        "An attempt ends with the best hold controlled: none, the zone or the top. A top also gives the zone, on that"
        " attempt if not on an earlier one. An illegal start is an attempt with no hold. One that a technical"
        " incident spoils is voided."
    )
    POINTS = (
        "Under `points`, a boulder scores 25 for a top or else 10 for a zone, less 0.1 for each failed attempt before"
        " the one that earned it. The highest sum ranks first; the score is in tenths."
    )
    TOPS_AND_ZONES = (
        "Under `tops_zones`, more tops rank first, then more zones, then fewer attempts to tops, then fewer attempts"
        " to zones. The score is the number of tops."
    )
    RANKING = "Equal results share a place, unless the round counts back to the one before."
    ADVANCING = (
        "The best {options.advance} advance, with all who tie for the last spot, and nobody wins; with no quota the"
        " round is a final. Two groups climb different boulders: each takes half the quota, and the overall list"
        " merges them by place in the group."
    )


class Options(Variant):
    scoring: Annotated[Literal["points", "tops_zones"], note("Points, or the count used until 2024.")] = (
        "points"
    )
    boulders: Annotated[Number, note("The boulders in the round.")] = 5
    advance: Annotated[int, between(0, 64), note("How many advance; 0 in a final.")] = 24
    tie_break: Annotated[Literal["shared", "previous_round"], note("What separates equal results.")] = (
        "shared"
    )
    max_attempts: Annotated[
        int, between(0, 10), note("The attempts allowed on a boulder; 0 for any number.")
    ] = 0


class Boulder(Data, kw_only=True, omit_defaults=True):
    attempts: Tries = 0
    top: Tries = 0
    """The attempt that earned it, or 0."""
    zone: Tries = 0
    timed_out: bool = False

    @property
    def tenths(self) -> int:
        if self.top:
            return TOP_TENTHS - (self.top - 1)
        return ZONE_TENTHS - (self.zone - 1) if self.zone else 0


class Totals(Data, kw_only=True, omit_defaults=True):
    tops: Holds = 0
    zones: Holds = 0
    top_attempts: Sum = 0
    zone_attempts: Sum = 0
    points_tenths: Tenths = 0


class Climber(Data, kw_only=True, omit_defaults=True):
    boulders: Annotated[list[Boulder], length(0, MOST_BOULDERS)] = []
    totals: Totals | None = None
    """From a sheet that leaves out the single boulders."""
    previous_place: Place | None = None


class Round(Competition, kw_only=True, omit_defaults=True):
    climbers: PerSeat[Climber]


def totals_of(climber: Climber) -> Totals:
    boulders = climber.boulders
    return climber.totals or Totals(
        tops=sum(boulder.top > 0 for boulder in boulders),
        zones=sum(boulder.zone > 0 for boulder in boulders),
        top_attempts=sum(boulder.top for boulder in boulders),
        zone_attempts=sum(boulder.zone for boulder in boulders),
        points_tenths=sum(boulder.tenths for boulder in boulders),
    )


class Bouldering(Attempts[Round]):
    about = About(
        scope="One round in one or two groups, attempt by attempt or from scorecards, with either way of scoring.",
        basis="IFSC Competition Rules, 2025.",
        limitations=(
            "The judges rule on starts, holds and time. A later round takes the places of the one before as input.",
            "That equal points share a place in a first round is not confirmed against the current rulebook.",
            "A boulder has at most 99 attempts. An odd quota is rounded up for each of two groups.",
        ),
        records=("round scores and ranks of IFSC events of 2018 to 2022, from stanrusak's climbingstats",),
    )
    laws = (*FIELD_LAWS, Law)
    participants = Participants(1, 200)
    options: Options
    codes = ("dns", "dsq", "wd")
    groups = 2

    def configure(self) -> None:
        self.qualifying = self.options.advance > 0
        self.most_attempts = self.options.max_attempts or MOST_ATTEMPTS

    def initial(self) -> Round:
        climbers = [Climber() for _ in self.seats]
        return Round(entrants=self.new_entrants(), starters=self.new_starters(), climbers=climbers)

    def start_list(
        self,
        field: Round,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
        previous_place: Place | None = None,
    ) -> None:
        """Enter or correct one row of the start list, with the climber's place in the round before."""
        super().start_list(field, player, category=category, team=team, group=group, lot=lot)
        climber = field.climbers[player]
        climber.previous_place = previous_place or climber.previous_place

    def start_list_sample(self, field: Round, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "previous_place": rng.randint(1, self.players)}

    def has_begun(self, field: Round, player: int, /) -> bool:
        return bool(field.climbers[player].boulders) or field.starters[player].on_sheet

    def _is_closed(self, boulder: Boulder) -> bool:
        return bool(boulder.top) or boulder.timed_out or boulder.attempts == self.most_attempts

    def _next_boulder(self, climber: Climber) -> int:
        is_on_one = climber.boulders and not self._is_closed(climber.boulders[-1])
        return len(climber.boulders) + (not is_on_one)

    def has_attempts_left(self, field: Round, player: int, /) -> bool:
        return self._next_boulder(field.climbers[player]) <= self.options.boulders

    def _go_to(self, field: Round, player: int, number: int | None) -> Boulder:
        self.check_active(field, player)
        climber = field.climbers[player]
        due = self._next_boulder(climber)
        if due > self.options.boulders or (number or due) < due:
            raise Law.BOULDERS.broken(f"boulder {number or due - 1} is closed for {who(player)}")
        climber.boulders += [Boulder() for _ in range((number or due) - len(climber.boulders))]
        return climber.boulders[-1]

    @event(law=Law.ATTEMPT, weight=20)
    def attempt(
        self,
        field: Round,
        player: Seat,
        hold: Literal["none", "zone", "top"],
        boulder: Number | None = None,
        reason: Literal["illegal_start"] | None = None,
    ) -> None:
        """Record an attempt by the best hold controlled, by default on the climber's present boulder."""
        if reason and hold != "none":
            raise Law.ATTEMPT.broken("an illegal start earns no hold")
        card = self._go_to(field, player, boulder)
        card.attempts += 1
        if hold != "none":
            card.zone = card.zone or card.attempts
        if hold == "top":
            card.top = card.attempts

    def attempt_values(self) -> Limits:
        return {"boulder": range(1, self.options.boulders + 1)}

    def attempt_sample(self, field: Round, rng: Random) -> Json | None:
        competing = self.competing(field)
        return (
            {"player": rng.choice(competing), "hold": rng.choice(("none", "zone", "top"))}
            if competing
            else None
        )

    @event(law=Law.BOULDERS, weight=4)
    def time_up(self, field: Round, player: Seat, boulder: Number | None = None) -> None:
        """End a climber's period on a boulder. An attempt on a later one implies it."""
        self._go_to(field, player, boulder).timed_out = True

    time_up_values = attempt_values

    def time_up_limits(self, field: Round) -> Limits:
        return {"player": self.competing(field)}

    @event(weight=0.3)
    def rerun(self, field: Round, player: Seat) -> None:
        """Void a climber's last attempt, after a technical incident."""
        self.check_active(field, player)
        boulders = field.climbers[player].boulders
        if not boulders or not boulders[-1].attempts:
            raise Law.ATTEMPT.broken(f"{who(player)} has no attempt on the present boulder")
        last = boulders[-1]
        zone = last.zone if last.zone < last.attempts else 0
        boulders[-1] = Boulder(attempts=last.attempts - 1, zone=zone)

    @event(weight=0.2)
    def close_round(self, field: Round) -> None:
        """End the last period for every climber who has begun."""
        climbing = [seat for seat in self.competing(field) if self.has_begun(field, seat)]
        if not climbing:
            raise Law.BOULDERS.broken("nobody is climbing")
        for seat in climbing:
            field.starters[seat].finished = True

    @event(law=AttemptLaw.SHEET, weight=0.5)
    def sheet(
        self,
        field: Round,
        player: Seat,
        top_on: PerBoulder | None = None,
        zone_on: PerBoulder | None = None,
        tops: Holds = 0,
        zones: Holds = 0,
        top_attempts: Sum = 0,
        zone_attempts: Sum = 0,
        points_tenths: Tenths | None = None,
        place: Place | None = None,
    ) -> None:
        """Enter a scorecard: for each boulder the attempt of its top and zone, or 0; or only the round's totals."""
        self.open_row(field, player, place)
        climber = field.climbers[player]
        counts = {"tops": tops, "zones": zones, "top_attempts": top_attempts, "zone_attempts": zone_attempts}
        pairs = zip_longest(top_on or (), zone_on or (), fillvalue=0)
        climber.boulders = [
            Boulder(attempts=max(top, zone), top=top, zone=zone or top) for top, zone in pairs
        ]
        climber.totals = None if climber.boulders else Totals(**counts, points_tenths=points_tenths or 0)
        self._check_card(field, player)

        if climber.totals and zones and points_tenths is None and self.options.scoring == "points":
            raise Law.POINTS.needs("the totals do not give the points: give those, or the single boulders")
        made = totals_of(climber)
        for name, stated in (counts | {"points_tenths": points_tenths}).items():
            if stated and stated != getattr(made, name):
                raise AttemptLaw.SHEET.broken(
                    f"those boulders make {name} {getattr(made, name)}, not {stated}"
                )

    def sheet_sample(self, field: Round, rng: Random) -> Json | None:
        top_on = [rng.randint(0, min(4, self.most_attempts)) for _ in range(self.options.boulders)]
        return {"player": rng.choice(self.seats), "top_on": top_on}

    def line(self, field: Round, player: int, /) -> Standing:
        if not self.has_begun(field, player):
            return Standing(player)
        climber = field.climbers[player]
        made = totals_of(climber)
        working: Json = {"tops": made.tops, "zones": made.zones}
        if not climber.totals:
            working["boulders"] = [_printed(boulder) for boulder in climber.boulders]
        if self.options.scoring == "points":
            tenths = made.points_tenths
            return Standing(player, (-tenths,), tenths, decimal_text(tenths, 1), working=working)

        merit = (-made.tops, -made.zones, made.top_attempts, made.zone_attempts)
        mark = f"{made.tops}T{made.zones}z {made.top_attempts} {made.zone_attempts}"
        return Standing(player, merit, made.tops, mark, working=working)

    def with_status(self, field: Round, line: Standing) -> Standing:
        line.group = self.group_of(field, line.player)
        return super().with_status(field, line)

    def criteria(self, field: Round, /) -> Sequence[Criterion]:
        if self.options.tie_break == "shared":
            return ()
        return [Criterion("previous round", lambda player: field.climbers[player].previous_place)]

    def standings(self, field: Round, /) -> list[Standing]:
        standings = super().standings(field)
        groups = grouped(standings, lambda line: line.group)
        for lines in groups.values():
            for line in best(contenders(lines), -(-self.options.advance // len(groups))):
                line.qualified = "Q"
        if len(groups) == 1:
            return standings

        for line in placed(standings):
            line.merit, line.working["group_place"] = (line.place,), line.place
        for line in standings:
            line.group = 0
        return ranked(standings)

    def _check_card(self, field: Round, player: int) -> None:
        climber = field.climbers[player]
        if len(climber.boulders) > self.options.boulders:
            raise Law.BOULDERS.broken(f"the round has {self.options.boulders} boulders")
        for number, each in enumerate(climber.boulders, 1):
            if each.attempts > self.most_attempts:
                raise Law.BOULDERS.broken(f"a boulder allows {self.most_attempts} attempts")
            if each.top and not 0 < each.zone <= each.top:
                raise Law.ATTEMPT.broken(f"the zone of boulder {number} cannot come after its top")
            if each.zone > each.attempts or each.top not in (0, each.attempts):
                raise Impossible(
                    f"{who(player)} holds boulder {number} on an attempt not made, or climbed on"
                )
        if climber.totals and not self._are_possible(climber.totals):
            raise Law.ATTEMPT.broken(f"no {self.options.boulders} boulders give those totals")

    def _are_possible(self, made: Totals) -> bool:
        most_tenths = made.tops * TOP_TENTHS + (made.zones - made.tops) * ZONE_TENTHS
        if self.options.scoring == "points":
            ceiling = most_tenths if made.zones else self.options.boulders * TOP_TENTHS
            return made.tops <= made.zones <= self.options.boulders and made.points_tenths <= ceiling
        return (
            made.tops <= made.zones <= self.options.boulders
            and made.tops <= made.top_attempts <= made.tops * self.most_attempts
            and made.zones
            <= made.zone_attempts
            <= made.top_attempts + (made.zones - made.tops) * self.most_attempts
        )

    def verify_results(self, field: Round, /) -> None:
        super().verify_results(field)
        for seat in self.seats:
            self._check_card(field, seat)


def _printed(boulder: Boulder) -> str:
    return f"T{boulder.top} z{boulder.zone}" if boulder.top else f"z{boulder.zone}" if boulder.zone else "-"
