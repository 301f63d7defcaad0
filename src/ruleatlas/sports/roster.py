"""One side's players: who is on, on the bench, replaced or dismissed, as far as the score sheet has said.

Names are optional. A check refuses only what the names given so far rule out.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from ruleatlas.core import Count, Data, Impossible, Label, Laws, length, quoted

Members = Annotated[list[Label], length(0, 100)]


class RosterLaw(Laws):
    LINEUP = "A line-up names each player once, and no more of them than the sport allows."
    ELIGIBILITY = (
        "Only a player who may be in play takes part in it: never one who is unlisted, replaced, suspended or"
        " dismissed. Names are optional, and are checked as far as they are given."
    )
    SUBSTITUTIONS = "A substitute comes from the bench and replaces a player who is on."


class Squad(NamedTuple):
    """How many players a side has."""

    players: int
    listed: int = 100
    """The most on the team sheet, starters included."""
    fewest: int = 0
    """With fewer than this, play cannot go on."""
    to_start: int = 0
    """The fewest at the start, where that is more."""

    def check(self, members: Sequence[str], bench: Sequence[str] = ()) -> None:
        """Refuse a starting line-up of the wrong size."""
        fewest = max(self.fewest, self.to_start, 1)
        if not fewest <= len(members) <= self.players:
            needed = self.players if fewest == self.players else f"{fewest} to {self.players}"
            raise RosterLaw.LINEUP.broken(f"a side starts with {needed} players, not {len(members)}")
        if len(bench) > (most := self.listed - len(members)):
            raise RosterLaw.LINEUP.broken(f"at most {most} substitutes may be named, not {len(bench)}")


def check_distinct(members: Sequence[str]) -> None:
    if len(set(members)) < len(members):
        [(repeated, _)] = Counter(members).most_common(1)
        raise RosterLaw.LINEUP.broken(f"{quoted(repeated)} is named twice")


class Roster(Data, omit_defaults=True):
    on: list[Label] = []
    """In position order. A suspended player keeps a position."""
    bench: list[Label] = []
    on_named: bool = False
    """Whether `on` is known in full."""
    bench_named: bool = False
    replaced: list[Label] = []
    absent: list[Label] = []
    """Off for treatment, with a stand-in."""
    withdrawn: list[Label] = []
    """Off by choice or injury, with nobody in their place."""
    dismissed: list[Label] = []
    replaceable: list[Label] = []
    """Dismissed players whose places may yet be filled."""
    officials_dismissed: list[Label] = []
    goalkeeper: Label | None = None
    captain: Label | None = None
    missing: Count = 0
    """Places that are empty without a sanction."""
    lost: Count = 0
    """Places that dismissals have cost for good."""
    substitutions: Count = 0

    @property
    def complete(self) -> bool:
        return self.on_named and self.bench_named

    def is_off(self, member: str | None) -> bool:
        """Whether the member is known not to be on."""
        if member is None or member in self.on:
            return False
        return self.on_named or self.knows(member)

    def knows(self, member: str) -> bool:
        return member in self.replaced or self._has_standing(member)

    @property
    def _groups(self) -> tuple[list[str], ...]:
        """Nobody is in two of these. A replaced player who has come back is also in `replaced`."""
        return self.on, self.bench, self.absent, self.withdrawn, self.dismissed

    def _has_standing(self, member: str) -> bool:
        return any(member in group for group in self._groups)

    def name(self, members: Sequence[str], bench: Sequence[str] | None = None) -> None:
        """Put these members on. Unless a bench is given, whoever else was on or on the bench sits there."""
        check_distinct([*members, *(bench or ())])
        for member in [*members, *(bench or ())]:
            self.check_not_dismissed(member)

        others = [member for member in self.on + self.bench if member not in members]
        self.on, self.bench = list(members), others if bench is None else list(bench)
        self.on_named = True
        self.bench_named = self.bench_named or bench is not None
        self.withdrawn = [member for member in self.withdrawn if member not in self.on + self.bench]
        if self.goalkeeper not in self.on:
            self.goalkeeper = None

    def check_not_dismissed(self, member: str | None) -> None:
        if member in self.dismissed:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is out of the match")

    def check_listed(self, member: str | None) -> None:
        if member is not None and self.complete and not self.knows(member):
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is not on the team sheet")

    def check_available(self, member: str | None) -> None:
        """Where changes roll unrecorded, anyone in the squad may be on."""
        self.check_listed(member)
        self.check_not_dismissed(member)
        if member in self.withdrawn:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} has withdrawn")
        if member in self.replaced and member not in self.on:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} has been replaced")

    def check_on(self, member: str | None) -> None:
        self.check_available(member)
        if self.is_off(member):
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is not in play")

    def substitute(self, member_out: str | None, member_in: str | None, *, for_good: bool = False) -> None:
        """Exchange two players, keeping the position. One who leaves `for_good` is replaced, not benched."""
        self._check_exchange(member_out, member_in)
        position = self.on.index(member_out) if member_out in self.on else len(self.on)
        if member_out is None or member_in is None:
            self.on_named = False
        if member_in is None:
            self.bench, self.bench_named = [], False

        if member_out in self.replaceable:
            self.replaceable.remove(member_out)
        elif member_out is not None:
            self._take_off(member_out, for_good)
        if member_in is not None:
            self._forget(member_in)
            self.on.insert(position, member_in)
        if member_out is not None and member_out == self.goalkeeper:
            self.goalkeeper = member_in

    def _check_exchange(self, member_out: str | None, member_in: str | None) -> None:
        if member_out not in self.replaceable and member_out not in self.withdrawn:
            self.check_on(member_out)
        self.check_listed(member_in)
        self.check_not_dismissed(member_in)
        if member_in is not None and (member_in in self.on or member_in == member_out):
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member_in)} is already on")

    def _take_off(self, member: str, for_good: bool) -> None:
        if member in self.withdrawn:
            self.missing = max(self.missing - 1, 0)
        self._forget(member)
        if member not in self.replaced:
            (self.replaced if for_good else self.bench).append(member)

    def supersede(self, member_out: str | None, member_in: str | None) -> None:
        """Someone new takes a member's place for good, whether that is on or on the bench."""
        group = self.on if member_out in self.on else self.bench
        if member_out is not None:
            self._take_off(member_out, for_good=True)
        if member_in is None:
            self.on_named = self.bench_named = False
        else:
            group.append(member_in)

    def recall_replaced(self) -> None:
        """Those who were replaced, for good or for treatment, are substitutes again."""
        self.bench += self.absent + [member for member in self.replaced if not self._has_standing(member)]
        self.replaced, self.absent = [], []

    def withdraw(self, member: str | None) -> None:
        self.missing += 1
        self._remove(member, self.withdrawn)

    def excuse(self, member: str) -> None:
        """A member is off for treatment, and may come back for the stand-in."""
        self._remove(member, self.absent)

    def dismiss(self, member: str | None) -> None:
        """Put a member out of the match. What becomes of the place is the sport's affair."""
        self._remove(member, self.dismissed)

    def _remove(self, member: str | None, group: list[str]) -> None:
        if member is None:
            self.on_named = False
            return
        self._forget(member)
        group.append(member)
        if member == self.goalkeeper:
            self.goalkeeper = None

    def _forget(self, member: str) -> None:
        for group in self._groups:
            if member in group:
                group.remove(member)

    def verify(self, squad: Squad) -> None:
        check_distinct(self.on + self.bench + self.absent + self.withdrawn + self.dismissed)
        if self.lost + self.missing > squad.players:
            raise Impossible("a side has lost more places than it has", "/rosters")
