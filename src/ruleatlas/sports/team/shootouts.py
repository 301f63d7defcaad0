"""Shoot-outs: an opening series that stops once a side cannot catch up, then pairs of attempts."""

from typing import Literal, NamedTuple

from ruleatlas.core import Impossible, Json, Label, Limits, Seat, event, quoted, who
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import S
from ruleatlas.sports.team.sheet import Attempt, Outcome, Shootout
from ruleatlas.sports.team.squads import Squads


class Procedure(NamedTuple):
    series: int = 5
    later_takers: Literal["anyone", "new_round", "same_takers", "same_order"] = "new_round"
    """Who may go once a round of different players is complete."""
    first_turn: Literal["kept", "swaps_once", "swaps_each_series"] = "kept"

    def next_side(self, shootout: Shootout) -> int | None:
        return self.side_for(shootout.first, len(shootout.attempts))

    def side_for(self, first: int | None, turn: int) -> int | None:
        if first is None:
            return None
        pair, second = divmod(turn, 2)
        series_done = pair // self.series
        swaps = {"kept": 0, "swaps_once": min(series_done, 1), "swaps_each_series": series_done}
        return (first + swaps[self.first_turn] + second) % 2

    def decided(self, shootout: Shootout) -> bool:
        return self.out_of_reach([len(shootout.takers(side)) for side in (0, 1)], shootout.tally)

    def out_of_reach(self, taken: list[int], tally: list[int]) -> bool:
        each = max(self.series, *taken)
        return any(tally[side] > tally[1 - side] + each - taken[1 - side] for side in (0, 1))


class Shootouts(Squads[S]):
    @property
    def procedure(self) -> Procedure:
        return Procedure()

    def round_size(self, sheet: S, side: int) -> int:
        """How many different players go before any goes again."""
        return self.procedure.series

    def in_shootout(self, sheet: S) -> None:
        """A shoot-out is in progress."""
        self.live(sheet)
        if sheet.phase != "shootout":
            raise TeamLaw.SHOOTOUT.broken("there is no shoot-out in progress")

    @event(when=in_shootout, law=TeamLaw.SHOOTOUT, weight=8)
    def shootout_attempt(self, sheet: S, side: Seat, result: Outcome, member: Label | None = None) -> None:
        """The side takes its turn in the shoot-out. An attempt that must be retaken uses no turn."""
        shootout = sheet.shootout
        assert shootout
        if self.procedure.next_side(shootout) not in (None, side):
            raise TeamLaw.SHOOTOUT.broken(f"the next attempt belongs to {who(1 - side)}")
        if shootout.first is None:
            shootout.first = side

        taken = len(shootout.takers(side))
        if taken - shootout.round_from[side] >= self.round_size(sheet, side):
            shootout.round_from[side] = taken
        if member is not None:
            self.check_taker(sheet, side, member)
            self.check_turn(sheet, shootout, side, member)
        if result != "retake":
            shootout.attempts.append(Attempt(side, result == "scored", member))
        if self.procedure.decided(shootout):
            sheet.phase = "over"

    def shootout_attempt_limits(self, sheet: S) -> Limits:
        side = sheet.shootout and self.procedure.next_side(sheet.shootout)
        return {} if side is None else {"side": [side]}

    def check_taker(self, sheet: S, side: int, member: str) -> None:
        self.check_playing(sheet, side, member)

    def later_takers(self, sheet: S, side: int) -> str:
        return self.procedure.later_takers

    def check_turn(self, sheet: S, shootout: Shootout, side: int, member: str) -> None:
        takers, start = shootout.takers(side), shootout.round_from[side]
        rule = self.later_takers(sheet, side) if start else "new_round"
        if rule != "anyone" and member in takers[start:]:
            raise TeamLaw.SHOOTOUT.broken(
                f"{quoted(member)} goes again before all team-mates have had a turn"
            )

        first_round = takers[: self.round_size(sheet, side)]
        roster = sheet.rosters[side]
        unchanged = all(each and each not in roster.dismissed + roster.withdrawn for each in first_round)
        if rule == "same_takers" and unchanged and member not in first_round:
            raise TeamLaw.SHOOTOUT.broken(
                f"{quoted(member)} was not among the first {len(first_round)} takers"
            )
        if rule == "same_order" and unchanged and first_round:
            due = first_round[(len(takers) - start) % len(first_round)]
            if member != due:
                raise TeamLaw.SHOOTOUT.broken(f"it is the turn of {quoted(due)}")

    def scoreline(self, sheet: S) -> str:
        if sheet.shootout is None:
            return super().scoreline(sheet)
        first, second = sheet.shootout.tally
        return f"{super().scoreline(sheet)} ({first}-{second} in the shoot-out)"

    def summary(self, sheet: S, /) -> Json:
        return super().summary(sheet) | {"shootout": sheet.shootout.tally if sheet.shootout else None}

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        shootout = sheet.shootout
        if shootout is None:
            return
        procedure, taken, tally = self.procedure, [0, 0], [0, 0]
        for turn, attempt in enumerate(shootout.attempts):
            if attempt.side != procedure.side_for(shootout.first, turn) or procedure.out_of_reach(
                taken, tally
            ):
                raise Impossible("an attempt was taken out of turn, or after the end", "/shootout")
            taken[attempt.side] += 1
            tally[attempt.side] += attempt.scored
        if procedure.out_of_reach(taken, tally) != (sheet.phase == "over"):
            raise Impossible("the phase does not follow from the shoot-out", "/phase")
