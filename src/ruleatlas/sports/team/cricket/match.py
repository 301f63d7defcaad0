"""A cricket match: its result, its summary and what cannot be."""

from ruleatlas.core import About, Impossible, Json, Result, draw, head_to_head, no_winner, win
from ruleatlas.sports.endings import EndingLaw
from ruleatlas.sports.roster import RosterLaw
from ruleatlas.sports.team.cricket import scorecard
from ruleatlas.sports.team.cricket.innings import InningsOrder, fifth
from ruleatlas.sports.team.cricket.laws import Law, Options
from ruleatlas.sports.team.cricket.scorebook import Innings, Scorebook
from ruleatlas.sports.team.cricket.sides import SQUAD
from ruleatlas.sports.team.periods import ahead


class Cricket(InningsOrder):
    about = About(
        scope="A match of limited overs or of several days, ball by ball, with its scorecard and super overs.",
        basis="MCC Laws of Cricket (2017 Code, 2022 edition) with the ICC men's T20 playing conditions",
        limitations=(
            "Revised targets and par scores are the caller's: the DLS method is not calculated.",
            "Powerplays, fielding restrictions, reviews, fielders and the hours of play are not recorded.",
            "In an innings whose overs do not divide by five, every bowler is allowed the higher share.",
            "Sides that are also level on boundaries tie: there is no further count-back, and no bowl-out.",
            "The runs of the winning ball count as the scorer gives them, even if fewer were needed.",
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
        return ahead([self.count_back(book, side) for side in self.seats])

    def count_back(self, book: Scorebook, side: int) -> int:
        """What separates two sides whose runs are level: the higher wins."""
        own = [innings for innings in book.innings if innings.side == side]
        if self.in_super_over(book):
            return sum(innings.boundaries for innings in own)
        return -own[0].wickets if self.options.tie_break == "fewer_wickets" else 0

    def margin(self, book: Scorebook) -> dict[str, int] | None:
        last = book.innings[-1]
        if book.ending or not last.closed or self.in_super_over(book) or self.winner(book) is None:
            return None
        if last.target is None:
            first, second = self.played_score(book)
            return {"innings": 1, "runs": abs(first - second)}
        if last.runs + 1 == last.target:
            return None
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
        counted = "boundaries" if self.in_super_over(book) else "fewer_wickets"
        return win(winner, law, counted if last.runs + 1 == last.target else None, placings=placings)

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
        if self.in_super_over(book) and not self.has_super_overs:
            raise Impossible("the match has too many innings", "/innings")
        for innings in played:
            innings.verify()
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
        if self.wickets_in_hand(book) < 0:
            raise Impossible("an innings has too many wickets", "/innings")
        if not last.closed and self.due_closure(book):
            raise Impossible("an innings has not closed when it should", "/innings")

        chasing = len(earlier) % 2 and len(book.innings) >= self.format.innings
        target = self.target_for(earlier, last.side) if chasing else None
        if last.target != target and not (chasing and last.revised and last.target):
            raise Impossible("the target does not follow from the scores", "/innings")
