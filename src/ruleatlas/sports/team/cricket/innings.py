"""The innings of a cricket match: how long each lasts, how it closes and which comes next."""

from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import Count, Json, Limits, Pair, Seat, between, event, who
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.team.cricket import scorecard
from ruleatlas.sports.team.cricket.laws import FOLLOW_ON_LEADS, Days, Law
from ruleatlas.sports.team.cricket.scorebook import Closure, Innings, Middle, Scorebook, Wickets
from ruleatlas.sports.team.cricket.sides import Sides

SUPER_OVER_WICKETS = 2
MOST_OFF_A_BALL = 8
"""A six off a no-ball, where that is worth two."""

Overs = Annotated[int, between(1, 60)]
OddBalls = Annotated[int, between(0, 5)]
EarlyEnd = Literal["declared", "forfeited", "curtailed", "no_batter_left"]


def fifth(overs: int) -> int:
    return -(-overs // 5)


class InningsOrder(Sides):
    @cached_property
    def overs(self) -> int | None:
        return self.options.overs or self.format.overs

    @cached_property
    def minimum_overs(self) -> int:
        minimum = self.options.minimum_overs or self.format.minimum_overs
        return min(minimum, self.overs or minimum)

    @cached_property
    def has_super_overs(self) -> bool:
        return self.options.tie_break.startswith("super_over")

    # Interruptions

    def limited(self, book: Scorebook) -> None:
        """An innings of limited overs, other than a super over, is in progress or about to begin."""
        self.live(book)
        if self.overs is None or self.in_super_over(book):
            raise Law.REVISION.broken("this innings cannot be revised")

    @event(when=limited, law=Law.REVISION, weight=0.02)
    def revise(
        self,
        book: Scorebook,
        overs: Overs | None = None,
        balls: OddBalls = 0,
        target: Annotated[int, between(1, 2000)] | None = None,
        bowler_overs: Overs | None = None,
    ) -> None:
        """The innings is cut to so many `overs` and odd `balls`, or given a new `target` to reach. A bowler then
        has a fifth of the overs, unless `bowler_overs` says otherwise.
        """
        innings = book.innings[-1]
        if overs is None and (balls or not (target or bowler_overs)):
            raise Law.REVISION.needs("a revision gives the overs or the target")
        if overs is not None:
            self.cut_overs(innings, overs, balls)
        innings.bowler_limit = bowler_overs or innings.bowler_limit
        if target is None:
            return

        if innings.target is None:
            raise Law.REVISION.broken("the side that bats first has no target")
        innings.target, innings.revised = target, True
        if innings.runs >= target:
            self.check_enough_overs(book)
            self.close(book, "par")

    def revise_limits(self, book: Scorebook) -> Limits:
        assert self.overs
        innings = book.innings[-1]
        fewest = max(self.minimum_overs, innings.balls // self.format.over_balls)
        return {"overs": range(fewest, self.overs + 1)} | ({} if innings.target else {"target": []})

    def cut_overs(self, innings: Innings, overs: int, balls: int) -> None:
        assert self.overs
        over_balls = self.format.over_balls
        limit = overs * over_balls + balls
        if balls >= over_balls or limit > self.overs * over_balls:
            raise Law.REVISION.broken(f"an innings has at most {self.overs} overs of {over_balls} balls")
        if limit < innings.balls:
            raise Law.REVISION.broken(
                f"{scorecard.overs_text(innings.balls, over_balls)} overs have been bowled"
            )
        if overs < self.minimum_overs:
            raise Law.ABANDONMENT.broken(f"a result needs {self.minimum_overs} overs a side")
        innings.ball_limit, innings.bowler_limit = limit, fifth(overs + bool(balls))

    def check_enough_overs(self, book: Scorebook) -> None:
        if self.overs is None or self.in_super_over(book):
            return
        if len(book.innings) == 1 or book.innings[1].balls < self.minimum_overs * self.format.over_balls:
            raise Law.ABANDONMENT.broken(f"a result needs {self.minimum_overs} overs of the second innings")

    def official_result(
        self, book: Scorebook, winner: Seat | None = None, score: Pair[Count] | None = None
    ) -> None:
        """The officials decide an abandoned match. With no winner it has no result, or is drawn if a score is given."""
        if winner is not None or score is not None:
            self.check_enough_overs(book)
        super().official_result(book, winner, score)

    def time_may_be_called(self, book: Scorebook) -> None:
        """It is a multi-day match, or a super over."""
        self.live(book)
        if self.overs is not None and not self.in_super_over(book):
            raise Law.DRAW.broken("a match of limited overs is never drawn; it can be abandoned")

    @event(when=time_may_be_called, weight=0.02)
    def call_time(self, book: Scorebook) -> None:
        """Time runs out. A multi-day match is drawn, and a tie stands if the super overs have not broken it."""
        book.time_called = True

    # The order of the innings

    @event(when=TwoSided.live, law=Law.INNINGS, weight=0.1)
    def end_innings(self, book: Scorebook, reason: EarlyEnd | None = None) -> None:
        """An innings ends early: by the captain's choice, by the weather, or because the retired cannot return.
        With no `reason`, it only notes the end of an innings that has just closed by itself.
        """
        if reason is None:
            if book.innings[-1].begun or len(book.innings) == 1:
                raise Law.INNINGS.needs("the innings is not complete, so give the `reason` why it ends")
        elif reason in self.early_ends(book):
            self.close(book, "all_out" if reason == "no_batter_left" else reason)
        else:
            raise Law.INNINGS.broken(f"this innings cannot now end as {reason}")

    def innings_not_begun(self, book: Scorebook) -> None:
        """Nothing has been recorded of this innings."""
        self.live(book)
        if book.innings[-1].begun:
            raise Law.INNINGS.broken("this innings has begun, and goes on ball by ball")

    @event(when=innings_not_begun, law=Law.INNINGS, weight=0.5)
    def innings_total(
        self,
        book: Scorebook,
        runs: Annotated[int, between(0, 2000)],
        wickets: Wickets,
        overs: Annotated[int, between(0, 2000)] | None = None,
        balls: OddBalls = 0,
        side: Seat | None = None,
    ) -> None:
        """A whole innings as a result gives it: 164 for 7 in 19 `overs` and 4 `balls`. Without `overs`, it lasted
        as long as it could. If that does not close it, it goes on, or ends by another event.
        """
        self.check_place(book, side, None)
        innings, over_balls = book.innings[-1], self.format.over_balls
        if balls >= over_balls or (balls and overs is None):
            raise Law.OVERS.broken(f"{balls} balls are not the odd ones of a number of overs")
        bowled = (innings.ball_limit or 0) if overs is None else overs * over_balls + balls
        self.check_total(book, runs, wickets, bowled)

        innings.runs, innings.wickets, innings.balls, innings.begun = runs, wickets, bowled, True
        book.middle = Middle(in_over=balls > 0, recent=[[]])

    def check_total(self, book: Scorebook, runs: int, wickets: int, bowled: int) -> None:
        innings, in_hand = book.innings[-1], self.wickets_in_hand(book)
        if innings.ball_limit is not None and bowled > innings.ball_limit:
            most = scorecard.overs_text(innings.ball_limit, self.format.over_balls)
            raise Law.INNINGS.broken(f"this innings ends after {most} overs")
        if wickets > in_hand:
            raise Law.INNINGS.broken(f"this innings ends after {in_hand} wickets")
        if runs < innings.penalty:
            raise Law.PENALTY_RUNS.broken(f"the total includes {innings.penalty} penalty runs")
        if innings.target is None or runs < innings.target:
            return
        if runs >= innings.target + MOST_OFF_A_BALL or wickets == in_hand:
            raise Law.RESULT.broken(f"the match ends when the target of {innings.target} is reached")

    def innings_total_sample(self, book: Scorebook, rng: Random) -> Json:
        return {"runs": rng.randrange(book.innings[-1].target or 200), "wickets": self.wickets_in_hand(book)}

    def early_ends(self, book: Scorebook) -> list[str]:
        innings = book.innings[-1]
        reasons = ["no_batter_left"] if self.wickets_in_hand(book) <= book.middle.retired else []
        if self.overs is None:
            reasons += ["declared"] if innings.begun else ["declared", "forfeited"]
        elif len(book.innings) == 1:
            reasons.append("curtailed")
        return reasons

    def end_innings_limits(self, book: Scorebook) -> Limits:
        return {"reason": self.early_ends(book)}

    def third_innings_due(self, book: Scorebook) -> None:
        """Each side of a multi-day match has batted once, and the next innings has not begun."""
        self.live(book)
        third = book.innings[-1]
        if self.overs or len(book.innings) != 3 or third.begun or third.side != book.innings[0].side:
            raise Law.FOLLOW_ON.broken("a follow-on comes straight after the second of four innings")

    @event(when=third_innings_due, law=Law.FOLLOW_ON, weight=10)
    def follow_on(self, book: Scorebook, days: Days | None = None) -> None:
        """The side that batted second bats again. If the first day was lost, `days` is how many remained."""
        first, second, third = book.innings
        lead, needed = first.runs - second.runs, FOLLOW_ON_LEADS[min(days or 5, self.options.days)]
        if lead < needed:
            raise Law.FOLLOW_ON.broken(f"it takes a lead of {needed}, and {who(first.side)} has {lead}")
        third.side = second.side

    def wickets_in_hand(self, book: Scorebook) -> int:
        innings = book.innings[-1]
        most = SUPER_OVER_WICKETS if self.in_super_over(book) else book.players[innings.side] - 1
        return most - innings.wickets - book.middle.absent

    def due_closure(self, book: Scorebook) -> Closure | None:
        innings = book.innings[-1]
        if innings.target is not None and innings.runs >= innings.target:
            return "target"
        if self.wickets_in_hand(book) <= 0:
            return "all_out"
        return "overs" if innings.balls == innings.ball_limit else None

    def after_action(self, book: Scorebook, /) -> None:
        while not book.innings[-1].closed and (closure := self.due_closure(book)):
            self.close(book, closure)

    def close(self, book: Scorebook, closure: Closure) -> None:
        book.innings[-1].closed, book.innings[-1].begun = closure, True
        book.middle = Middle()
        if following := self.next_innings(book):
            following.add_penalty(book.penalty_owed)
            book.penalty_owed = 0
            book.innings.append(following)

    def next_innings(self, book: Scorebook) -> Innings | None:
        last, count = book.innings[-1], len(book.innings)
        following = Innings(1 - last.side, ball_limit=last.ball_limit, bowler_limit=last.bowler_limit)
        if count < self.format.innings - 1:
            return following
        if count % 2:
            following.target = self.target_for(book.innings, following.side)
            return following if following.target > 0 else None

        repeats = self.options.tie_break == "super_over" or not self.in_super_over(book)
        if self.has_super_overs and repeats and last.runs + 1 == last.target:
            return Innings(last.side, ball_limit=self.format.over_balls)
        return None

    def target_for(self, earlier: list[Innings], side: int) -> int:
        """What a side must make to win, in the innings after these."""
        counted = earlier[-1:] if len(earlier) > self.format.innings else earlier
        return 1 + sum(-innings.runs if innings.side == side else innings.runs for innings in counted)
