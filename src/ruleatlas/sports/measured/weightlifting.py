"""Olympic weightlifting."""

from random import Random
from typing import Annotated, Any, Literal

from ruleatlas.core import About, Json, Label, Laws, Limits, Participants, Seat, Variant, event, note, who
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured.attempts import FIELD_LAWS, MINUTE, AttemptLaw, Group, Lot, Place
from ruleatlas.sports.measured.barbell import Barbell, BarbellLaw, Meet
from ruleatlas.sports.measured.barbell_card import ATTEMPTS, KILO, Lift, Loads, Total, kilos

MENS_BAR = 20 * KILO


class Law(Laws):
    LOADS = (
        "Lifters take the snatch and then the clean and jerk, in whole kilograms from the weight of the bar: 20 kg,"
        " or 15 for women."
    )
    ORDER = (
        "Within a group and a lift the bar only rises. The lightest load is called first, then the lowest attempt"
        " number, then whoever took their previous attempt earlier, then the lowest lot. An attempt has 60 s, or"
        " 120 s for a lifter who follows themself; running out of time is a miss."
    )
    DECLARATIONS = (
        "The next load is 1 kg more after a good lift and the same after a miss, unless the lifter declares another."
        " Each attempt allows a declaration and two changes."
    )
    ENTRY_TOTAL = (
        "Where there is an entry total and a margin, the two openers together may be at most"
        " {options.entry_margin_kg} kg below it."
    )
    RANKING = (
        "The highest total wins. Of equal totals, the first made wins: that of the earlier group (group 1 lifts"
        " first), the lighter clean and jerk, its lower attempt number, the lighter previous attempts, the lower"
        " lot. Bodyweight does not count."
    )
    MEDALS = (
        "Where there are medals for all lifts, each is also ranked alone in the same way, and a lifter without a"
        " snatch goes on. Otherwise three missed snatches end the lifter's competition."
    )


class Options(Variant):
    medals: Annotated[Literal["all_lifts", "total_only"], note("Whether each lift is also ranked alone.")] = (
        "all_lifts"
    )
    entry_margin_kg: Annotated[
        Literal[0, 10, 15, 20], note("How far the openers may fall short of the entry total; 0 for no check.")
    ] = 20


class Weightlifting(Barbell):
    about = About(
        scope="One bodyweight category, attempt by attempt or from its protocol, with the calling order and ties.",
        basis="IWF Technical and Competition Rules, 2025.",
        limitations=(
            "The referees judge each lift and keep the clock; a declaration is taken to have been made in time.",
            "Bodyweight and the weigh-in are not checked.",
        ),
        records=("782 lifters' results at Olympic Games and World Championships, from cluffa's IWF_data",),
    )
    laws = (*FIELD_LAWS, BarbellLaw, Law)
    participants = Participants(1, 60)
    options: Options
    lifts = ("snatch", "clean_and_jerk")
    step_g, typical_g = KILO, 140 * KILO

    def before_lifting(self, meet: Meet) -> None:
        """No load has been declared or lifted."""
        if any(lift.opener_g for lifter in meet.lifters for lift in lifter.lifts):
            raise Law.LOADS.broken("the bar is chosen before any load")

    @event(when=before_lifting, law=Law.LOADS, weight=0.5)
    def setup(self, meet: Meet, bar_g: Literal[15_000, 20_000]) -> None:
        """Choose the bar."""
        meet.bar_g = bar_g

    def start_list(
        self,
        meet: Meet,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
        entry_total_g: Total | None = None,
    ) -> None:
        """Enter or correct one row of the start list. Groups are numbered in the order in which they lift."""
        super().start_list(meet, player, category=category, team=team, group=group, lot=lot)
        lifter = meet.lifters[player]
        lifter.entry_total_g = entry_total_g or lifter.entry_total_g
        self.check_card(meet, player)

    def has_attempts_left(self, meet: Meet, player: int, /) -> bool:
        return super().has_attempts_left(meet, player) and not self._has_bombed_out(meet, player)

    def _has_bombed_out(self, meet: Meet, player: int) -> bool:
        snatch = meet.lifters[player].lifts[0]
        is_done = len(snatch.attempts) == ATTEMPTS or meet.starters[player].on_sheet
        return self.options.medals == "total_only" and is_done and snatch.best_g is None

    def check_load(self, meet: Meet, weight_g: int, record: bool, /) -> None:
        bar_g = meet.bar_g or MENS_BAR
        if weight_g % KILO or weight_g < bar_g:
            raise Law.LOADS.broken(
                f"{kilos(weight_g)} kg is not a whole number of kilograms from {kilos(bar_g)}"
            )

    def check_declaration(self, meet: Meet, player: int, index: int, /) -> None:
        if meet.lifters[player].lifts[index].declarations == 3:
            raise Law.DECLARATIONS.broken(f"{who(player)} has made a declaration and two changes")

    def check_card(self, meet: Meet, player: int) -> None:
        super().check_card(meet, player)
        lifter, margin_kg = meet.lifters[player], self.options.entry_margin_kg
        snatch, jerk = lifter.lifts
        if jerk.loaded and self._has_bombed_out(meet, player):
            raise Law.MEDALS.broken(f"{who(player)} made no snatch, and so takes no clean and jerk")
        if margin_kg and lifter.entry_total_g and snatch.opener_g and jerk.opener_g:
            least_g = lifter.entry_total_g - margin_kg * KILO
            if (openers_g := snatch.opener_g + jerk.opener_g) < least_g:
                raise Law.ENTRY_TOTAL.broken(
                    f"the openers of {who(player)} make {kilos(openers_g)} kg, and must make {kilos(least_g)}"
                )

    def declare_values(self) -> Limits:
        return {"lift": self.lifts, "record": (False,)}

    def attempt_values(self) -> Limits:
        return {"record": (False,)}

    def on_the_bar(self, meet: Meet, player: int, index: int, /) -> int:
        lifts = (meet.lifters[seat].lifts[index] for seat in self.live_group(meet, player))
        return max((attempt.weight_g or 0 for lift in lifts for attempt in lift.attempts), default=0)

    def calling_order(self, meet: Meet, player: int, lift: Lift, /) -> tuple[Any, ...]:
        previous_turn = lift.attempts[-1].turn if lift.attempts else 0
        return self.next_load(lift), len(lift.attempts), previous_turn, self.drawn(meet, player)

    def time_allowed_ms(self, meet: Meet, player: int, /) -> int:
        return self.following_on(meet, player, MINUTE, 2 * MINUTE)

    @event(law=AttemptLaw.SHEET, weight=0.5)
    def sheet(
        self,
        meet: Meet,
        player: Seat,
        snatch_g: Loads | None = None,
        clean_and_jerk_g: Loads | None = None,
        total_g: Total | None = None,
        only_best: bool = False,
        place: Place | None = None,
    ) -> None:
        """Enter a row: each lift's loads, a miss being negative; or with `only_best` the best of each; or the total."""
        self.open_row(meet, player, place)
        meet.lifters[player].only_best = only_best
        self.enter_row(meet, player, [snatch_g, clean_and_jerk_g], total_g, record=False)

    def sheet_sample(self, meet: Meet, rng: Random) -> Json | None:
        opener = self.typical_g + KILO * rng.randrange(40)
        row = {"snatch_g": [opener, -opener - 3 * KILO], "clean_and_jerk_g": [opener + 31 * KILO]}
        return {"player": rng.choice(self.seats), **row}

    def tie_criteria(self, meet: Meet, index: int, /) -> list[Criterion]:
        def progress(player: int) -> tuple[int, ...] | None:
            lift = self.timed_lift(meet, player, index)
            if lift is None:
                return None
            earlier = lift.attempts[: lift.best_attempt]
            return lift.best_attempt, *(attempt.weight_g or 0 for attempt in reversed(earlier))

        return [
            Criterion("earlier group", lambda player: self.group_of(meet, player)),
            Criterion("lighter best lift", lambda player: meet.lifters[player].lifts[index].best_g),
            Criterion("earlier attempts", progress),
            Criterion("lots", lambda player: self.lot(meet, player)),
        ]

    def ranks_each_lift(self) -> bool:
        return self.options.medals == "all_lifts"
