"""The two sides of a cricket match: the toss, their players and their penalty runs."""

from typing import Literal

from ruleatlas.core import Label, Seat, event, quoted, who
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.roster import Members, Roster, Squad
from ruleatlas.sports.team.cricket.deliveries import Deliveries
from ruleatlas.sports.team.cricket.laws import PLAYERS, Law
from ruleatlas.sports.team.cricket.scorebook import Penalty, Scorebook

SQUAD = Squad(PLAYERS, fewest=2)


class Sides(Deliveries):
    def not_started(self, book: Scorebook) -> None:
        """The match has not begun."""
        self.live(book)
        if not self.before_start(book):
            raise Law.TOSS.broken("the match has begun")

    @event(when=not_started, law=Law.TOSS, weight=10)
    def toss(self, book: Scorebook, side: Seat, choice: Literal["bat", "field"] = "bat") -> None:
        """The side wins the toss, and bats or fields."""
        book.innings[0].side = side if choice == "bat" else 1 - side
        book.tossed = True

    @event(when=not_started, law=Law.LINEUP, weight=0)
    def lineup(
        self,
        book: Scorebook,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        captain: Label | None = None,
    ) -> None:
        """Name the side, in any order. The `bench` is those who may come in as replacements."""
        SQUAD.check(members, bench or ())
        roster = book.rosters[side] = Roster(captain=captain)
        roster.name(members, bench)
        roster.check_on(captain)
        book.players[side] = len(members)

    @event(when=TwoSided.live, law=Law.SUBSTITUTIONS, weight=0.05)
    def substitute(
        self,
        book: Scorebook,
        side: Seat,
        member_out: Label,
        member_in: Label,
        reason: Literal["concussion", "authorised", "impact"] = "impact",
    ) -> None:
        """A replacement who may bat and bowl takes a player's place. A batter who is replaced retires."""
        roster, middle = book.rosters[side], book.middle
        if member_in in roster.replaced and reason != "authorised":
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_in)} has been replaced and may not return")
        if reason == "impact":
            if roster.substitutions >= self.options.impact_player:
                raise Law.SUBSTITUTIONS.broken(f"{who(side)} has no impact player to bring in")
            roster.substitutions += 1

        if side == book.innings[-1].side and member_out in (middle.striker, middle.non_striker):
            self.retire(book, member_out, "retired_not_out")
        roster.substitute(member_out, member_in, for_good=True)
        if side != book.innings[-1].side and member_out == middle.bowler:
            middle.bowler = None

    @event(when=TwoSided.live, law=Law.PENALTY_RUNS, weight=0.05)
    def penalty_runs(self, book: Scorebook, side: Seat, runs: Penalty = 5) -> None:
        """Between deliveries the side is awarded penalty runs."""
        current = book.innings[-1]
        start = (len(book.innings) - 1) // 2 * 2 if self.in_super_over(book) else 0
        own = [innings for innings in book.innings[start:] if innings.side == side]
        if not own:
            book.penalty_owed += runs
            return
        own[-1].add_penalty(runs)
        own[-1].begun = True
        if own[-1] is not current and current.target is not None:
            current.target += runs
