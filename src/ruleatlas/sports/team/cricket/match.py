"""A cricket match: the order of the innings, how each closes, and the result."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Limits,
    Pair,
    Result,
    Seat,
    between,
    draw,
    event,
    head_to_head,
    no_winner,
    who,
    win,
)
from ruleatlas.sports.endings import EndingLaw, TwoSided
from ruleatlas.sports.roster import RosterLaw
from ruleatlas.sports.team.cricket import scorecard
from ruleatlas.sports.team.cricket.laws import FOLLOW_ON_LEADS, Days, Law, Options
from ruleatlas.sports.team.cricket.scorebook import Closure, Innings, Middle, Scorebook, read_card
from ruleatlas.sports.team.cricket.sides import SQUAD, Sides

SUPER_OVER_WICKETS = 2

Overs = Annotated[int, between(1, 60)]
EarlyEnd = Literal["declared", "forfeited", "curtailed", "no_batter_left"]


def fifth(overs: int) -> int:
    return -(-overs // 5)


class Cricket(Sides):
    about = About(
        scope="A match of limited overs or of several days, ball by ball, with its scorecard and super overs.",
        basis="MCC Laws of Cricket (2017 Code, 2022 edition) with the ICC men's T20 playing conditions",
        limitations=(
            "Revised targets and par scores are the caller's: the DLS method is not calculated.",
            "Powerplays, fielding restrictions, reviews, fielders and the hours of play are not recorded.",
            "In an innings whose overs do not divide by five, every bowler is allowed the higher share.",
            "Sides that are also level on boundaries tie: there is no further count-back, and no bowl-out.",
        ),
        records=("Cricsheet: T20 internationals, one-day internationals and the Indian Premier League",),
    )
    laws = (Law, RosterLaw.ELIGIBILITY, EndingLaw.FORFEIT)
    options: Options

    def initial(self) -> Scorebook:
        first = Innings(0)
        if self.overs:
            first.ball_limit, first.bowler_limit = self.overs * self.format.over_balls, fifth(self.overs)
        return Scorebook(innings=[first])

    @cached_property
    def overs(self) -> int | None:
        return self.options.overs or self.format.overs

    @cached_property
    def minimum_overs(self) -> int:
        minimum = self.options.minimum_overs or self.format.minimum_overs
        return min(minimum, self.overs or minimum)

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
        balls: Annotated[int, between(0, 5)] = 0,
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
        book.innings[-1].close(closure)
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
        if self.options.tie_break != "none" and repeats and last.runs + 1 == last.target:
            return Innings(last.side, ball_limit=self.format.over_balls)
        return None

    def target_for(self, earlier: list[Innings], side: int) -> int:
        """What a side must make to win, in the innings after these."""
        counted = earlier[-1:] if len(earlier) > self.format.innings else earlier
        return 1 + sum(-innings.runs if innings.side == side else innings.runs for innings in counted)

    # The result

    def is_over(self, book: Scorebook, /) -> bool:
        if book.ending is not None:
            return not book.abandoned
        return book.innings[-1].closed is not None or book.time_called

    def played_score(self, book: Scorebook, /) -> list[int]:
        totals = [0, 0]
        for innings in book.innings[: self.format.innings]:
            totals[innings.side] += innings.runs
        if not self.in_super_over(book):
            totals[1 - book.innings[-1].side] += book.penalty_owed
        return totals

    def winner(self, book: Scorebook) -> int | None:
        """Who has won a match whose last innings is closed."""
        last = book.innings[-1]
        if last.target is None or last.runs + 1 < last.target:
            return 1 - last.side
        if last.runs >= last.target:
            return last.side
        if not self.in_super_over(book):
            return None
        first, second = (
            sum(each.boundaries for each in book.innings if each.side == side) for side in self.seats
        )
        return None if first == second else int(second > first)

    def margin(self, book: Scorebook) -> dict[str, int] | None:
        last = book.innings[-1]
        if book.ending or not last.closed or self.in_super_over(book) or self.winner(book) is None:
            return None
        if last.target is None:
            first, second = self.played_score(book)
            return {"innings": 1, "runs": abs(first - second)}
        if last.closed == "target":
            return {"wickets": book.players[last.side] - 1 - last.wickets}
        return {"runs": abs(last.runs + 1 - last.target)}

    def played_result(self, book: Scorebook, /) -> Result | None:
        last = book.innings[-1]
        if not (last.closed or book.time_called):
            return None
        winner = None if book.time_called else self.winner(book)
        placings = head_to_head(winner, self.played_score(book))
        law = Law.SUPER_OVER if self.in_super_over(book) else Law.RESULT
        if book.time_called and self.overs is None:
            return draw(Law.DRAW, placings=placings)
        if winner is None:
            return no_winner("tie", law, "tie", placings=placings)
        if margin := self.margin(book):
            return win(winner, law, f"by_{next(iter(margin))}", placings=placings)
        return win(winner, law, "boundaries" if last.runs + 1 == last.target else None, placings=placings)

    def summary(self, book: Scorebook, /) -> Json:
        played = [innings for innings in book.innings if innings.begun]
        over_balls = self.format.over_balls
        return super().summary(book) | {
            "scoreline": scorecard.scoreline(played[: self.format.innings], over_balls),
            "innings": [[innings.runs, innings.wickets] for innings in played],
            "margin": self.margin(book),
            "play": None if self.is_over(book) else self.state_of_play(book),
            "scorecards": [
                scorecard.card(innings, over_balls) | {"super_over": index >= self.format.innings}
                for index, innings in enumerate(played)
            ],
        }

    def state_of_play(self, book: Scorebook) -> Json:
        innings, middle = book.innings[-1], book.middle
        return {
            "batting": innings.side,
            "overs": scorecard.overs_text(innings.balls, self.format.over_balls),
            "striker": middle.striker,
            "non_striker": middle.non_striker,
            "bowler": middle.bowler if middle.in_over else None,
            "free_hit": middle.free_hit,
            "super_over": self.in_super_over(book),
            "target": innings.target,
            "runs_needed": None if innings.target is None else innings.target - innings.runs,
            "balls_left": None if innings.ball_limit is None else innings.ball_limit - innings.balls,
            "wickets_in_hand": self.wickets_in_hand(book),
        }

    # What cannot be

    def verify(self, book: Scorebook, /) -> None:
        super().verify(book)
        for roster in book.rosters:
            roster.verify(SQUAD)
        self.verify_order(book)
        self.verify_latest(book)
        book.middle.verify(book.innings[-1])

    def verify_order(self, book: Scorebook) -> None:
        played = book.innings
        if self.in_super_over(book) and self.options.tie_break == "none":
            raise Impossible("the match has too many innings", "/innings")
        for innings in played:
            if innings.filed:
                read_card(innings.filed)
            if bool(innings.filed) != bool(innings.closed):
                raise Impossible("a card is filed when its innings closes, and only then", "/innings")
        for index, innings in enumerate(played[:-1]):
            if not (innings.closed and innings.begun):
                raise Impossible("an innings began before the last one had closed", "/innings")
            if index % 2 == 0 and innings.side == played[index + 1].side:
                raise Impossible("a side bats out of turn", "/innings")
        if played[-1].closed and self.next_innings(book):
            raise Impossible("an innings is missing", "/innings")

    def verify_latest(self, book: Scorebook) -> None:
        *earlier, last = book.innings
        if (last.ball_limit is None) != (self.overs is None) or last.balls > (last.ball_limit or last.balls):
            raise Impossible("an innings does not keep to its overs", "/innings")
        if last.extras > last.runs or self.wickets_in_hand(book) < 0:
            raise Impossible("an innings has more extras than runs, or too many wickets", "/innings")
        if not last.closed and self.due_closure(book):
            raise Impossible("an innings has not closed when it should", "/innings")

        chasing = len(earlier) % 2 and len(book.innings) >= self.format.innings
        target = self.target_for(earlier, last.side) if chasing else None
        if last.target != target and not (chasing and last.revised and last.target):
            raise Impossible("the target does not follow from the scores", "/innings")
