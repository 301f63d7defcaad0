"""Powerlifting."""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated, Any, Literal

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    event,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured.attempts import FIELD_LAWS, MINUTE, AttemptLaw, Group, Lot, Place
from ruleatlas.sports.measured.barbell import Barbell, BarbellLaw, Meet
from ruleatlas.sports.measured.barbell_card import ATTEMPTS, KILO, Bodyweight, Lift, Loads, Sex, Total, kilos

LIGHTEST = 25 * KILO
RECORD_STEP = 500
LARGEST_FLIGHT = 14

EVENTS = {
    "full": ("squat", "bench", "deadlift"),
    "bench": ("bench",),
    "deadlift": ("deadlift",),
    "push_pull": ("bench", "deadlift"),
}
GL_PARAMETERS = {
    ("male", "classic"): ("1199.72839", "1025.18162", "0.00921"),
    ("male", "equipped"): ("1236.25115", "1449.21864", "0.01644"),
    ("female", "classic"): ("610.32796", "1045.59282", "0.03048"),
    ("female", "equipped"): ("758.63878", "949.31382", "0.02435"),
}
LIGHTEST_FOR_POINTS = 30 * KILO
"""Below this the formula's denominator nears zero."""


class Law(Laws):
    LOADS = "Loads are multiples of 2.5 kg, from 25 kg. An attempt flagged as a record may be a multiple of 0.5 kg."
    ORDER = (
        "Each flight of at most 14 takes each lift in three rounds. Within a round the bar rises, and equal loads go"
        " by lot; a replacement attempt, at the same load, comes at its end. A lifter has 60 s to begin."
    )
    DECLARATIONS = (
        "An opener may be changed once. Each later load is fixed once it is given; if none is, it is the next"
        " multiple of 2.5 kg after a good lift, and the same after a miss. The last attempt of the meet may be"
        " changed twice, but not to less than is on the bar."
    )
    RANKING = (
        "The highest total wins. Equal totals go to the lighter lifter, then to whoever made the total first. Each"
        " lift is also ranked alone in the same way, and a lifter without a total may go on for those places."
    )
    GL_POINTS = (
        "Ranked by IPF GL points, a total is multiplied by a coefficient for the lifter's sex, equipment and"
        " bodyweight, taken to six decimals. The score is then in hundredths of a point, and the unrounded product"
        " ranks."
    )
    STATUS = (
        "`dns`, `dsq`, `nm` (no total) and `nc` (a guest) earn no place; `wd` keeps the total and the place. Only a"
        " disqualification replaces a status."
    )


class Options(Variant):
    event: Annotated[Literal["full", "bench", "deadlift", "push_pull"], note("The lifts contested.")] = "full"
    ranking: Annotated[
        Literal["total", "gl_points"], note("By total, or in a full meet by IPF GL points.")
    ] = "total"
    equipment: Annotated[Literal["classic", "equipped"], note("Chooses the coefficients of GL points.")] = (
        "classic"
    )

    def __post_init__(self) -> None:
        if self.ranking == "gl_points" and self.event != "full":
            raise ValueError("GL points rank only the full event")


@lru_cache(maxsize=1024)
def gl_millionths(sex: str, equipment: str, bodyweight_g: int) -> int:
    a, b, c = map(Decimal, GL_PARAMETERS[sex, equipment])
    decay = Context(prec=40).exp(Context(prec=40).multiply(-c, Decimal(f"{bodyweight_g}e-3")))
    return rounded(100 * 10**6 / (Fraction(a) - Fraction(b) * Fraction(decay)))


class Powerlifting(Barbell):
    about = About(
        scope="One class of a meet, attempt by attempt or from its sheet, by total or by IPF GL points.",
        basis="IPF Technical Rules, 2025.",
        limitations=(
            "The referees judge each lift and keep the clock; a load is taken to have been given in time.",
            "A record flag is not checked against any record, nor a bodyweight against its class.",
            "Loads converted from pounds, and fourth attempts, are not taken.",
        ),
        records=(
            "387 classes of IPF and EPF championships and a USAPL meet, from the OpenPowerlifting project",
        ),
    )
    laws = (*FIELD_LAWS, BarbellLaw, Law)
    participants = Participants(1, 100)
    options: Options
    codes = ("dns", "dsq", "nm", "wd", "nc")
    step_g, typical_g = 2_500, 180 * KILO

    def configure(self) -> None:
        self.lifts = EVENTS[self.options.event]

    def start_list(
        self,
        meet: Meet,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
        bodyweight_g: Bodyweight | None = None,
        sex: Sex | None = None,
    ) -> None:
        """Enter or correct one row of the start list. A `group` is a flight, numbered in the order of lifting."""
        super().start_list(meet, player, category=category, team=team, group=group, lot=lot)
        if group and sum(starter.group == group for starter in meet.starters) > LARGEST_FLIGHT:
            raise Law.ORDER.broken(f"flight {group} already has {LARGEST_FLIGHT} lifters")
        self._weigh_in(meet, player, bodyweight_g, sex)

    def start_list_sample(self, meet: Meet, rng: Random) -> Json | None:
        return {
            "player": rng.choice(self.seats),
            "bodyweight_g": 10 * rng.randint(7_400, 8_300),
            "sex": "male",
        }

    def _weigh_in(self, meet: Meet, player: int, bodyweight_g: int | None, sex: Sex | None) -> None:
        lifter = meet.lifters[player]
        lifter.bodyweight_g, lifter.sex = bodyweight_g or lifter.bodyweight_g, sex or lifter.sex

    def check_load(self, meet: Meet, weight_g: int, record: bool, /) -> None:
        step_g = RECORD_STEP if record else self.step_g
        if weight_g % step_g or weight_g < LIGHTEST:
            raise Law.LOADS.broken(f"{kilos(weight_g)} kg is not a multiple of {kilos(step_g)} kg from 25")

    def check_declaration(self, meet: Meet, player: int, index: int, /) -> None:
        lift = meet.lifters[player].lifts[index]
        if lift.replacing:
            raise Law.DECLARATIONS.broken("a replacement attempt keeps the load of the one that it replaces")
        is_last = index == len(self.lifts) - 1 and len(lift.attempts) == ATTEMPTS - 1
        changes = 2 if is_last else 0 if lift.attempts else 1
        if lift.declarations > changes:
            raise Law.DECLARATIONS.broken(
                f"{who(player)} may not change this load{' again' if changes else ''}"
            )

    def on_the_bar(self, meet: Meet, player: int, index: int, /) -> int:
        number = len(meet.lifters[player].lifts[index].attempts)
        cards = (meet.lifters[seat].lifts[index].attempts for seat in self.live_group(meet, player))
        return max((card[number].weight_g or 0 for card in cards if len(card) > number), default=0)

    def calling_order(self, meet: Meet, player: int, lift: Lift, /) -> tuple[Any, ...]:
        return len(lift.attempts), lift.replacing, self.next_load(lift), self.drawn(meet, player)

    def take_turn(self, meet: Meet, player: int, call: Json | None, out_of_order: bool) -> None:
        flight = [seat for seat in self.live_group(meet, player) if meet.entrants[seat].status != "dns"]
        if len(flight) > LARGEST_FLIGHT:
            raise Law.ORDER.needs(f"the start list must divide these {len(flight)} lifters into flights")
        super().take_turn(meet, player, call, out_of_order)

    def time_allowed_ms(self, meet: Meet, player: int, /) -> int:
        return MINUTE

    @event(law=AttemptLaw.SHEET, weight=0.5)
    def sheet(
        self,
        meet: Meet,
        player: Seat,
        squat_g: Loads | None = None,
        bench_g: Loads | None = None,
        deadlift_g: Loads | None = None,
        total_g: Total | None = None,
        bodyweight_g: Bodyweight | None = None,
        sex: Sex | None = None,
        record: bool = False,
        only_best: bool = False,
        place: Place | None = None,
    ) -> None:
        """Enter a row: each lift's loads, a miss being negative; or with `only_best` the best of each; or the total."""
        self.open_row(meet, player, place)
        self._weigh_in(meet, player, bodyweight_g, sex)
        meet.lifters[player].only_best = only_best
        loads = {"squat": squat_g, "bench": bench_g, "deadlift": deadlift_g}
        self.enter_row(meet, player, [loads[name] for name in self.lifts], total_g, record)

    def sheet_values(self) -> Limits:
        return {f"{name}_g": () for name in EVENTS["full"] if name not in self.lifts}

    def sheet_sample(self, meet: Meet, rng: Random) -> Json | None:
        openers = {name: self.typical_g + self.step_g * rng.randrange(20) for name in self.lifts}
        loads = {f"{name}_g": [opener, -opener - 10 * KILO] for name, opener in openers.items()}
        return {**(self.start_list_sample(meet, rng) or {}), **loads}

    def gl_points(self, meet: Meet, player: int) -> Fraction | None:
        lifter, total = meet.lifters[player], self.total(meet, player)
        bodyweight_g = lifter.bodyweight_g or 0
        if not (
            total and lifter.sex and bodyweight_g >= LIGHTEST_FOR_POINTS and self.options.event == "full"
        ):
            return None
        return Fraction(total * gl_millionths(lifter.sex, self.options.equipment, bodyweight_g), KILO * 10**6)

    def line(self, meet: Meet, player: int, /) -> Standing:
        line, points = super().line(meet, player), self.gl_points(meet, player)
        if bodyweight_g := meet.lifters[player].bodyweight_g:
            line.working["bodyweight"] = kilos(bodyweight_g)
        if points:
            line.working["gl_points"] = decimal_text(rounded(points * 100), 2)
        if line.merit and self.options.ranking == "gl_points":
            line.working["total"] = line.mark
            line.merit, line.mark = (-(points or 0),), line.working.get("gl_points")
            line.score = rounded(points * 100) if points else None
        return line

    def missing_facts(self, meet: Meet, standings: Sequence[Standing], /) -> list[str]:
        if unweighed := [line.player for line in standings if line.place and line.score is None]:
            return [f"the sex and a bodyweight of at least 30 kg for {named(unweighed)}"]
        return super().missing_facts(meet, standings)

    def tie_criteria(self, meet: Meet, index: int, /) -> list[Criterion]:
        is_live = not any(starter.on_sheet for starter in meet.starters)

        def moment(player: int) -> tuple[int, ...] | None:
            if (lift := self.timed_lift(meet, player, index)) is None:
                return None
            made = lift.attempts[lift.best_attempt]
            return (
                self.group_of(meet, player),
                lift.best_attempt,
                made.turn if is_live else made.weight_g or 0,
            )

        return [
            Criterion("bodyweights", lambda player: meet.lifters[player].bodyweight_g),
            Criterion("order of lifting", moment),
            Criterion("lots", lambda player: self.lot(meet, player)),
        ]
