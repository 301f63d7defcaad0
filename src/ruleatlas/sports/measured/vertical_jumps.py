"""The high jump and the pole vault, try by try and into a jump-off."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from ruleatlas.core import About, Json, Label, Laws, Limits, Seat, event, who
from ruleatlas.sports.field import Standing, ranked
from ruleatlas.sports.field.countback import NEEDS
from ruleatlas.sports.measured import height_card, jump_off
from ruleatlas.sports.measured.athletics import BASIS, JUDGES_DECIDE, Call, QualifyingLaw, metres
from ruleatlas.sports.measured.attempts import FIELD_LAWS
from ruleatlas.sports.measured.height_card import TriesLaw, cell_at, highest
from ruleatlas.sports.measured.heights import MOST_JUMP_OFF_TRIES, HeightLaw, Heights, RisingBar, Uprights
from ruleatlas.sports.measured.jump_off import JumpOff, JumpOffTry

MARKS = {"valid": "O", "foul": "X", "pass": "-"}
LIMITATIONS = (
    JUDGES_DECIDE,
    "The winner of a jump-off takes no further heights, and a failure is not jumped on under protest.",
)


class Clock(NamedTuple):
    """The seconds allowed for a try."""

    usual: int
    two_or_three_left: int
    one_left: int
    consecutive: int


class VerticalLaw(Laws):
    CLOCK = (
        "A try has {rules.clock.usual} s; {rules.clock.two_or_three_left} s with two or three athletes left,"
        " counting those yet to enter; {rules.clock.one_left} s with one; and at least {rules.clock.consecutive} s"
        " for an athlete who follows themself."
    )
    FOUL = (
        "A failure may give its reason: {rules.foul_list}. A replacement try takes the place of the last one."
    )
    JUMP_OFF = (
        "Athletes who tie for first in a final must each take one try at a time, starting at the next height above"
        " their best. The bar goes up {rules.step_cm} cm if several clear it and down as much if none does. Whoever"
        " fails while another clears, or retires, drops out. A higher clearance becomes the athlete's mark. They may"
        " agree at any time to share first place. On a sheet, their places may stand in for the jump-off."
    )


class HighJumpLaw(Laws):
    JUMP = (
        "A jump fails if the athlete dislodges the bar, takes off from both feet, gains by touching the ground beyond"
        " the uprights without clearing, or runs out of time. The judge rules on a bar that the wind blows off."
    )


class PoleVaultLaw(Laws):
    VAULT = (
        "A vault fails if the athlete dislodges the bar, touches the ground beyond the box with body or pole before"
        " clearing, climbs the pole, steadies the bar by hand, or runs out of time. The bar may be set from 0 to"
        " 80 cm behind the box."
    )
    BROKEN = "A try in which the pole breaks is no failure, and is taken again."


VERTICAL_LAWS = (TriesLaw, HeightLaw, VerticalLaw, QualifyingLaw, *FIELD_LAWS)


class VerticalJump(RisingBar):
    clock: Clock
    moves_uprights = False

    def call(self, field: Heights, competing: list[int], /) -> Json | None:
        if (bar := self.bar(field, competing)) is None:
            return None
        index, trying = bar
        failures = {seat: len(cell_at(field.athletes[seat].tries, index)) for seat in trying}
        player = min(trying, key=lambda seat: (failures[seat], self.drawn(field, seat)))
        return self._call(field, player, field.heights_cm[index], len(competing)) | {
            "attempt": failures[player] + 1
        }

    def _call(self, field: Heights, player: int, height_cm: int, left: int) -> Json:
        clock = self.clock
        seconds = clock.usual if left > 3 else clock.two_or_three_left if left > 1 else clock.one_left
        time_ms = self.following_on(field, player, 1000 * seconds, 1000 * clock.consecutive)
        return {"player": player, "height_cm": height_cm, "time_allowed_ms": time_ms}

    def calls(self, field: Heights) -> list[Json]:
        tie = self._jump_off(field)
        if tie is None or not tie.due or self._stated_outcome(field):
            return super().calls(field)
        return [self._jump_off_call(field, tie)]

    def _jump_off_call(self, field: Heights, tie: JumpOff) -> Json:
        player = min(tie.due, key=lambda seat: self.drawn(field, seat))
        left = len(self.leaders(field)) - len(tie.went_out)
        return self._call(field, player, tie.height_cm, left) | {"attempt": 1, "group": 1, "jump_off": True}

    @event(law=VerticalLaw.FOUL, weight=20)
    def attempt(
        self,
        field: Heights,
        player: Seat,
        result: Call,
        reason: Label | None = None,
        uprights_cm: Uprights | None = None,
        out_of_order: bool = False,
    ) -> None:
        """Record one try at the present height, in the competition or in its jump-off."""
        if reason and result != "foul":
            raise VerticalLaw.FOUL.broken("only a failure has a reason")
        tie = self._jump_off(field)
        if tie and tie.due:
            self._try_in_jump_off(field, player, result, tie, out_of_order)
        else:
            self._try(field, player, result, out_of_order)

        if result != "pass":
            self.note_attempt(field, player)
        if uprights_cm is not None:
            field.athletes[player].uprights_cm = uprights_cm

    def _try(self, field: Heights, player: int, result: str, out_of_order: bool) -> None:
        card = field.athletes[player]
        self.check_active(field, player)
        self.check_below_standard(field, player, self.best_cm(field, player))
        if height_card.is_out(card.tries):
            raise TriesLaw.THREE_FAILURES.broken(f"{who(player)} has failed three times in a row")

        rivals = self.rivals(field, player)
        if (bar := self.bar(field, rivals)) is None:
            raise HeightLaw.PROGRESSION.needs("the next height must be given first")
        index, trying = bar
        if player not in trying:
            raise HeightLaw.ROUNDS.broken(
                f"{who(player)} has cleared or passed {metres(field.heights_cm[index])}"
            )
        self.take_turn(field, player, self.call(field, rivals), out_of_order)
        if result != "broken":
            card.tries = height_card.with_mark(card.tries, index, MARKS[result])

    def attempt_values(self) -> Limits:
        values: dict[str, Collection[object]] = {"result": self.calls_made, "reason": self.fouls}
        return values if self.moves_uprights else values | {"uprights_cm": ()}

    def attempt_limits(self, field: Heights) -> Limits:
        tie = self._jump_off(field)
        return {"player": tie.due if tie else self.competing(field)}

    def attempt_sample(self, field: Heights, rng: Random) -> Json | None:
        if not (calls := self.calls(field)):
            return None
        call = rng.choice(calls)
        chance = 0.6 if call["height_cm"] < self.typical_cm + 8 * self.step_cm else 0.15
        return {"player": call["player"], "result": "valid" if rng.random() < chance else "foul"}

    @event(law=VerticalLaw.FOUL, weight=0.2)
    def rerun(self, field: Heights, player: Seat) -> None:
        """Void an athlete's last try, so that a replacement takes its place."""
        card = field.athletes[player]
        if card.jump_off:
            if any(len(other.jump_off) > len(card.jump_off) for other in field.athletes):
                raise VerticalLaw.FOUL.broken("the jump-off has gone on to another height")
            card.jump_off.pop()
            return

        self.check_active(field, player)
        index = highest(card.tries, "XO")
        jumping_off = any(other.jump_off for other in field.athletes)
        if index is None or index != self.highest_tried(field, self.live_group(field, player)) or jumping_off:
            raise VerticalLaw.FOUL.broken(f"{who(player)} has no try at the present height")
        card.tries = height_card.with_mark(card.tries[:index], index, card.tries[index].rstrip("-")[:-1])
        if index < field.announced and not any(starter.on_sheet for starter in field.starters):
            self.keep_heights(
                field, field.announced
            )  # The final is open again, so no winner has chosen a height.

    # The jump-off

    def _jump_off(self, field: Heights) -> JumpOff | None:
        if self.qualifying or not self.options.jump_off or self.competing(field):
            return None
        first = [line for line in ranked(self.lines(field)) if line.place == 1]
        if len(first) < 2 or any(
            NEEDS in line.working or field.athletes[line.player].best_cm for line in first
        ):
            return None

        best_cm = first[0].score or 0
        opening_cm = min(
            (each for each in field.heights_cm if each > best_cm), default=best_cm + self.step_cm
        )
        tries = {line.player: field.athletes[line.player].jump_off for line in first}
        retired = [line.player for line in first if line.status or field.starters[line.player].finished]
        tie = jump_off.follow(tries, retired, opening_cm, self.step_cm)
        return tie._replace(due=[]) if field.first_shared else tie

    def _stated_outcome(self, field: Heights) -> dict[int, int]:
        """The places that a sheet gives to all who tied for first, if it gives nothing else of their jump-off."""
        if any(card.jump_off for card in field.athletes):
            return {}
        leaders = self.leaders(field)
        stated = {seat: place for seat in leaders if (place := field.starters[seat].place)}
        return stated if len(stated) == len(leaders) else {}

    def _try_in_jump_off(
        self, field: Heights, player: int, result: str, tie: JumpOff, out_of_order: bool
    ) -> None:
        tries = field.athletes[player].jump_off
        if player not in tie.due:
            raise VerticalLaw.JUMP_OFF.broken(f"{who(player)} has no try due in the jump-off")
        if result == "pass" or len(tries) == MOST_JUMP_OFF_TRIES:
            raise VerticalLaw.JUMP_OFF.broken(
                f"{who(player)} must jump, retire, or agree to share first place"
            )
        self.take_turn(field, player, self._jump_off_call(field, tie), out_of_order)
        if result != "broken":
            tries.append(JumpOffTry(tie.height_cm, result == "valid"))

    def in_jump_off(self, field: Heights) -> None:
        """A tie for first is still to be jumped off."""
        tie = self._jump_off(field)
        if tie is None or not tie.due:
            raise VerticalLaw.JUMP_OFF.broken("there is no jump-off")

    @event(when=in_jump_off, weight=2)
    def share_first(self, field: Heights) -> None:
        """Record that those left in the jump-off agree to share first place."""
        field.first_shared = True

    def unresolved(self, field: Heights, /) -> Sequence[int]:
        tie = self._jump_off(field)
        return tie.due if tie and not self._stated_outcome(field) else self.competing(field)

    def standings(self, field: Heights, /) -> list[Standing]:
        standings = super().standings(field)
        if (tie := self._jump_off(field)) is None:
            return standings

        stated = {} if field.first_shared else self._stated_outcome(field)
        for line in [line for line in standings if line.place == 1]:
            tries = field.athletes[line.player].jump_off
            lasted = tie.went_out.get(line.player, 2 * MOST_JUMP_OFF_TRIES + 2)
            line.merit = (*(line.merit or ()), stated.get(line.player, -lasted))
            line.score = max([line.score or 0, *(each.height_cm for each in tries if each.cleared)])
            line.mark = metres(line.score)
            line.working["jump_off"] = [
                f"{metres(each.height_cm)} {'O' if each.cleared else 'X'}" for each in tries
            ]
        return ranked(standings)


class HighJump(VerticalJump):
    about = About(
        scope="A qualifying round or a final, try by try or from its sheet, with countback and the jump-off.",
        basis=f"{BASIS}, rules 25 to 27.",
        limitations=(*LIMITATIONS, "A height beyond 3 m is taken for a slip, and refused."),
        records=(
            "the 2016 Olympic final and a schools final with a jump-off, as the athlib project gives them",
        ),
    )
    laws = (HighJumpLaw, *VERTICAL_LAWS)
    fouls = ("bar", "both_feet", "ground_beyond", "time")
    clock = Clock(usual=60, two_or_three_left=90, one_left=180, consecutive=120)
    step_cm, typical_cm, highest_cm = 2, 216, 300


class PoleVault(VerticalJump):
    about = About(
        scope="A qualifying round or a final, try by try or from its sheet, with broken poles and the jump-off.",
        basis=f"{BASIS}, rules 25, 26 and 28.",
        limitations=(*LIMITATIONS, "A height beyond 7.50 m is taken for a slip, and refused."),
    )
    laws = (PoleVaultLaw, *VERTICAL_LAWS)
    fouls = ("bar", "ground_beyond", "climbed_pole", "steadied_bar", "time")
    clock = Clock(usual=60, two_or_three_left=120, one_left=300, consecutive=180)
    breakable = moves_uprights = True
    step_cm, typical_cm, highest_cm = 5, 540, 750
