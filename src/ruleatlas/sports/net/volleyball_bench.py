"""One volleyball side within a set: its rotation, its substitutions and its libero."""

from collections.abc import Sequence
from typing import Annotated

from ruleatlas.core import Data, Label, Laws, between, length, quoted
from ruleatlas.sports.net.sport import Members

BACK_ROW = (1, 5, 6)


class BenchLaw(Laws):
    SUBSTITUTIONS = (
        "With a `full` roster a side has {options.substitutions} substitutions in a set. A starter may leave once and"
        " come back once, for the same substitute, who enters only once. If no legal change can replace an injured"
        " or expelled player, an exceptional one may; a player injured in that way is out of the match."
    )
    LIBERO = (
        "A `full` roster may have two liberos, who take no part in substitutions and never serve. They replace"
        " back-row players freely, with a rally between two changes. These changes need not be recorded."
    )


class Change(Data):
    member_out: Label | None
    member_in: Label | None


class SetRecord(Data, omit_defaults=True):
    rotation: Annotated[int, between(0, 5)] = 0
    starters: Members = []
    """Kept from the first substitution on, for the next set."""
    changes: Annotated[list[Change], length(0, 12)] = []
    expelled: Members = []
    libero: Change | None = None
    """The libero on court, and for whom."""
    libero_just_changed: bool = False

    def position(self, order: Sequence[str], member: str) -> int:
        return (order.index(member) - self.rotation) % len(order) + 1

    def check_change(self, change: Change, allowance: int) -> None:
        if len(self.changes) >= allowance:
            raise BenchLaw.SUBSTITUTIONS.broken(f"all {allowance} substitutions of this set have been made")
        for member, partner in (change.member_out, change.member_in), (change.member_in, change.member_out):
            earlier = [
                each for each in self.changes if member and member in (each.member_out, each.member_in)
            ]
            if len(earlier) > 1:
                raise BenchLaw.SUBSTITUTIONS.broken(f"{quoted(member)} has changed twice in this set")
            pair = (earlier[0].member_out, earlier[0].member_in) if earlier else (None,)
            if partner is not None and None not in pair and partner not in pair:
                other = pair[pair[0] == member]
                raise BenchLaw.SUBSTITUTIONS.broken(f"{quoted(member)} may change only with {quoted(other)}")
