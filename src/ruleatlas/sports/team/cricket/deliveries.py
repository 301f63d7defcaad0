"""One innings, ball by ball: who may bat and bowl, what a delivery scores and how it can dismiss."""

from functools import cached_property
from random import Random
from typing import Annotated

from ruleatlas.core import Json, Label, Limits, Seat, between, event, quoted, who
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.team.cricket.laws import FORMATS, Format, Law, Options
from ruleatlas.sports.team.cricket.scorebook import (
    AT_EITHER_END,
    BOWLERS_WICKETS,
    DISMISSALS,
    MAY_BAT,
    OFF_A_NO_BALL,
    OFF_A_WIDE,
    RETIREMENTS,
    Departure,
    Dismissal,
    Innings,
    Middle,
    Scorebook,
    Status,
)

Runs = Annotated[int, between(0, 12)]
OverNumber = Annotated[int, between(1, 2000)]


def spoken(kind: str) -> str:
    return kind.replace("_", " ")


def check_extras(runs: int, wides: int, no_balls: int, byes: int, leg_byes: int) -> None:
    if wides and no_balls:
        raise Law.EXTRAS.broken("a no-ball is not also a wide")
    if wides and (runs or byes or leg_byes):
        raise Law.EXTRAS.broken("every run from a wide is scored as a wide")
    if bool(runs) + bool(byes) + bool(leg_byes) > 1:
        raise Law.EXTRAS.broken("the runs from one ball are off the bat, byes or leg byes, never a mixture")


def check_dismissal(kind: str, wide: bool, no_ball: bool, free_hit: bool, runs_run: int) -> None:
    if no_ball and kind not in OFF_A_NO_BALL:
        raise Law.DISMISSALS.broken(f"a batter cannot be out {spoken(kind)} off a no-ball")
    if wide and kind not in OFF_A_WIDE:
        raise Law.DISMISSALS.broken(f"a batter cannot be out {spoken(kind)} off a wide")
    if free_hit and kind not in OFF_A_NO_BALL:
        raise Law.FREE_HIT.broken(f"a batter cannot be out {spoken(kind)} off a free hit")
    if runs_run and kind not in AT_EITHER_END:
        raise Law.DISMISSALS.broken(f"no runs are scored when the striker is out {spoken(kind)}")


class Deliveries(TwoSided[Scorebook]):
    options: Options

    @cached_property
    def format(self) -> Format:
        return FORMATS[self.options.format]

    def super_overs(self, book: Scorebook) -> list[Innings]:
        return book.innings[self.format.innings :]

    def in_super_over(self, book: Scorebook) -> bool:
        return len(book.innings) > self.format.innings

    def before_start(self, book: Scorebook) -> bool:
        return not (book.innings[0].begun or book.penalty_owed)

    @event(when=TwoSided.live, law=Law.EXTRAS, weight=30)
    def delivery(
        self,
        book: Scorebook,
        batter: Label | None = None,
        non_striker: Label | None = None,
        bowler: Label | None = None,
        runs: Runs = 0,
        wides: Runs = 0,
        no_balls: Runs = 0,
        byes: Runs = 0,
        leg_byes: Runs = 0,
        penalty: Annotated[int, between(0, 100)] = 0,
        wicket: Dismissal | None = None,
        member_out: Label | None = None,
        boundary: bool = True,
        extra_ball: bool = False,
        side: Seat | None = None,
        over: OverNumber | None = None,
    ) -> None:
        """A ball is bowled. `runs` are off the bat, and 4 or 6 is a boundary unless `boundary` is false.
        `extra_ball` marks a ball too many, which the umpire did not count. The batting `side` and the number of
        the `over`, from 1, are checked if given.
        """
        innings, middle = book.innings[-1], book.middle
        if extra_ball and self.reopens_over(book, bowler, over):
            self.reopen_over(innings, middle)
            extra_ball = False
        self.check_place(book, side, over)
        self.take_guard(book, batter, non_striker)
        self.take_ball(book, bowler)
        innings.begun = True

        runs_run = runs + byes + leg_byes + (wides and wides - 1)
        if wides or no_balls or byes or leg_byes:
            check_extras(runs, wides, no_balls, byes, leg_byes)
            self.add_extras(innings, wides, no_balls, byes, leg_byes)
        legal = not (wides or no_balls)
        self.credit_batter(innings, middle, runs, boundary, faced=not wides)
        self.charge_bowler(innings, middle, runs + wides + no_balls, legal)

        if wicket:
            check_dismissal(wicket, wides > 0, no_balls > 0, middle.free_hit, runs_run)
            self.take_wicket(book, wicket, member_out)
        elif member_out:
            raise Law.DISMISSALS.needs(f"say in `wicket` how {quoted(member_out)} was out")
        if penalty:
            innings.add_penalty(penalty)

        if runs_run % 2:
            middle.change_ends()
        middle.free_hit = self.has_free_hits if no_balls else middle.free_hit and not legal
        if legal and not extra_ball:
            self.count_ball(innings, middle)

    def delivery_limits(self, book: Scorebook) -> Limits:
        sides = self.seats if self.before_start(book) and not book.tossed else [book.innings[-1].side]
        return {"side": list(sides), "wicket": OFF_A_NO_BALL if book.middle.free_hit else DISMISSALS}

    def delivery_sample(self, book: Scorebook, rng: Random) -> Json:
        chance = rng.random()
        if chance < 0.2:
            return {"wicket": rng.choice(DISMISSALS)}
        if chance < 0.3:
            return {rng.choice(["wides", "no_balls", "byes", "leg_byes"]): 1}
        return {"runs": rng.choice([0, 0, 1, 1, 2, 3, 4, 6])}

    @cached_property
    def has_free_hits(self) -> bool:
        return self.options.free_hit and self.format.overs is not None

    def check_place(self, book: Scorebook, side: int | None, over: int | None) -> None:
        innings = book.innings[-1]
        if side is not None and side != innings.side:
            if book.tossed or not self.before_start(book):
                raise Law.INNINGS.broken(f"it is the innings of {who(innings.side)}")
            innings.side = side

        current = innings.balls // self.format.over_balls + 1
        if over is None or over == current:
            return
        if not innings.begun and len(book.innings) > 1:
            raise Law.INNINGS.broken(f"the innings of {who(book.innings[-2].side)} has ended")
        if over < current:
            raise Law.OVERS.broken(f"over {over} has had its {self.format.over_balls} balls")
        bowled = innings.balls % self.format.over_balls
        raise Law.OVERS.broken(f"over {current} has had only {bowled} of its {self.format.over_balls} balls")

    # Runs

    def add_extras(self, innings: Innings, wides: int, no_balls: int, byes: int, leg_byes: int) -> None:
        innings.wides += wides
        innings.no_balls += no_balls
        innings.byes += byes
        innings.leg_byes += leg_byes
        innings.runs += wides + no_balls + byes + leg_byes

    def credit_batter(self, innings: Innings, middle: Middle, runs: int, boundary: bool, faced: bool) -> None:
        boundary = boundary and runs in (4, 6)
        innings.runs += runs
        innings.boundaries += boundary
        if middle.striker is None:
            return
        card = innings.batting
        row = card.members.index(middle.striker)
        card.runs[row] += runs
        card.balls[row] += faced
        if boundary:
            card.fours[row] += runs == 4
            card.sixes[row] += runs == 6

    def charge_bowler(self, innings: Innings, middle: Middle, runs: int, legal: bool) -> None:
        middle.conceded += runs
        if middle.bowler is not None:
            card = innings.bowling
            row = card.members.index(middle.bowler)
            card.runs[row] += runs
            card.balls[row] += legal

    # Batters

    def take_guard(self, book: Scorebook, batter: str | None, non_striker: str | None) -> None:
        """Put the named batters at their ends, bringing in a new one where there is room."""
        middle = book.middle
        if batter is not None and batter == non_striker:
            raise Law.BATTERS.broken(f"{quoted(batter)} cannot be at both ends")
        if batter is not None and batter != middle.striker:
            self.bring_in(book, batter)
        if non_striker is not None and non_striker != middle.non_striker:
            self.bring_in(book, non_striker)
        if (batter and batter != middle.striker) or (non_striker and non_striker != middle.non_striker):
            middle.change_ends()

    def bring_in(self, book: Scorebook, member: str) -> None:
        middle = book.middle
        if member in (middle.striker, middle.non_striker):
            return
        self.check_batter(book, member)
        if middle.striker is not None and middle.non_striker is not None:
            pair = f"{quoted(middle.striker)} and {quoted(middle.non_striker)}"
            raise Law.BATTERS.broken(f"{pair} are in, not {quoted(member)}")

        self.mark(book, member, "not_out")
        if middle.striker is None:
            middle.striker = member
        else:
            middle.non_striker = member

    def check_batter(self, book: Scorebook, member: str) -> None:
        innings = book.innings[-1]
        roster = book.rosters[innings.side]
        roster.check_on(member)
        for earlier in self.super_overs(book)[:-1]:
            if earlier.side == innings.side and earlier.batting.status_of(member) not in (None, *MAY_BAT):
                raise Law.SUPER_OVER.broken(f"{quoted(member)} was out in an earlier super over")

        status = innings.batting.status_of(member)
        if status and status not in MAY_BAT:
            raise Law.BATTERS.broken(f"{quoted(member)} cannot bat, being {spoken(status)}")
        if not status and len(innings.batting.members) >= book.players[innings.side] + len(roster.replaced):
            raise Law.LINEUP.broken(f"{who(innings.side)} has no more batters than those who have been in")

    def mark(self, book: Scorebook, member: str, status: Status) -> None:
        """Settle what has become of a batter who is not in."""
        card = book.innings[-1].batting
        if card.status_of(member) in RETIREMENTS:
            book.middle.retired = max(book.middle.retired - 1, 0)
        card.mark(member, status)

    def take_wicket(self, book: Scorebook, kind: Dismissal, member: str | None) -> None:
        innings, middle = book.innings[-1], book.middle
        if kind not in AT_EITHER_END:
            if member is not None and (member == middle.non_striker or middle.striker not in (None, member)):
                raise Law.DISMISSALS.broken(f"only the striker can be out {spoken(kind)}")
            self.take_guard(book, member, None)
            member = middle.striker
        if innings.target is not None and innings.runs >= innings.target:
            return

        innings.wickets += 1
        if member is not None or kind in AT_EITHER_END:
            self.send_back(book, member, kind)
        if kind in BOWLERS_WICKETS and middle.bowler is not None:
            innings.bowling.wickets[innings.bowling.row(middle.bowler)] += 1
            if member is not None:
                innings.batting.bowlers[innings.batting.row(member)] = middle.bowler

    def send_back(self, book: Scorebook, member: str | None, status: Status) -> None:
        """A batter leaves the middle. If the sheet does not say which, neither is known to be in."""
        innings, middle = book.innings[-1], book.middle
        if member is not None:
            self.bring_in(book, member)
            innings.batting.mark(member, status)
            middle.vacate(member)
            return
        for either in filter(None, (middle.striker, middle.non_striker)):
            innings.batting.mark(either, "unknown")
        middle.striker = middle.non_striker = None

    @event(when=TwoSided.live, law=Law.RETIREMENT, weight=0.2)
    def wicket(self, book: Scorebook, kind: Departure, member_out: Label | None = None) -> None:
        """Between deliveries a batter retires, is timed out, is run out backing up, or is unfit to bat at all."""
        innings, middle = book.innings[-1], book.middle
        innings.begun = True
        if kind == "absent_hurt":
            self.rule_absent(book, member_out)
        elif kind in RETIREMENTS:
            self.retire(book, member_out, kind)
        else:
            if kind == "timed_out" and middle.striker and middle.non_striker:
                raise Law.RETIREMENT.broken("both batters are in, so nobody can be timed out")
            member_out = member_out or (middle.non_striker if kind == "run_out" else None)
            innings.wickets += 1
            if kind == "retired_out" and member_out and innings.batting.status_of(member_out) in RETIREMENTS:
                self.mark(book, member_out, kind)
            elif member_out is not None or kind == "retired_out":
                self.send_back(book, member_out, kind)

    def retire(self, book: Scorebook, member: str | None, status: Status) -> None:
        if book.innings[-1].batting.status_of(member) not in RETIREMENTS:
            self.send_back(book, member, status)
            book.middle.retired += 1

    def rule_absent(self, book: Scorebook, member: str | None) -> None:
        if member is not None:
            if member in book.innings[-1].batting.members:
                raise Law.RETIREMENT.broken(f"{quoted(member)} has batted, and so is not absent")
            self.check_batter(book, member)
            self.mark(book, member, "absent_hurt")
        book.middle.absent += 1

    # Bowlers and overs

    def take_ball(self, book: Scorebook, bowler: str | None) -> None:
        middle = book.middle
        if not middle.in_over:
            middle.in_over, middle.bowler, middle.conceded = True, None, 0
            middle.recent = [*middle.recent[-self.format.overs_an_end :], []]
        if bowler is None or bowler == middle.bowler:
            return

        card = book.innings[-1].bowling
        row = card.row(bowler)
        if bowler not in middle.recent[-1]:
            self.check_bowler(book, bowler, card.overs[row])
            middle.recent[-1].append(bowler)
            card.overs[row] += 1
        middle.bowler = bowler

    def check_bowler(self, book: Scorebook, bowler: str, overs: int) -> None:
        innings, earlier = book.innings[-1], book.middle.recent[:-1]
        book.rosters[1 - innings.side].check_on(bowler)
        if sum(bowler in over for over in earlier) == self.format.overs_an_end:
            last = "two sets" if self.format.overs_an_end > 1 else "over"
            raise Law.CONSECUTIVE_OVERS.broken(f"{quoted(bowler)} bowled in the last {last}")
        if innings.bowler_limit is not None and overs >= innings.bowler_limit:
            limit = innings.bowler_limit
            raise Law.BOWLER_LIMIT.broken(f"{quoted(bowler)} has had {overs} overs, and the limit is {limit}")

        faced = [each for each in self.super_overs(book)[:-1] if each.side == innings.side]
        if faced and bowler in faced[-1].bowling.members:
            raise Law.SUPER_OVER.broken(f"{quoted(bowler)} bowled the last super over")

    def count_ball(self, innings: Innings, middle: Middle) -> None:
        innings.balls += 1
        if innings.balls % self.format.over_balls == 0:
            middle.in_over = False
            self.turn_over(innings, middle, maidens=1)

    def turn_over(self, innings: Innings, middle: Middle, maidens: int) -> None:
        """What the end of an over does; with `maidens` at -1, it is undone."""
        if innings.balls // self.format.over_balls % self.format.overs_an_end == 0:
            middle.change_ends()
        if middle.bowler is not None and not middle.conceded and len(middle.recent[-1]) == 1:
            card = innings.bowling
            row = card.row(middle.bowler)
            card.maidens[row] = max(card.maidens[row] + maidens, 0)

    def reopens_over(self, book: Scorebook, bowler: str | None, over: int | None) -> bool:
        """Whether a ball too many belongs to the over that has just had its due."""
        middle, completed = book.middle, book.innings[-1].balls // self.format.over_balls
        if middle.in_over or not completed:
            return False
        return bowler in (None, middle.bowler) if over is None else over == completed

    def reopen_over(self, innings: Innings, middle: Middle) -> None:
        self.turn_over(innings, middle, maidens=-1)
        innings.balls -= 1
        middle.in_over = True

    @event(when=TwoSided.live, weight=0.05)
    def end_over(self, book: Scorebook) -> None:
        """The umpire calls an over that is short of its balls. After a full over it changes nothing."""
        innings = book.innings[-1]
        if not book.middle.in_over:
            return
        innings.balls += -(innings.balls + 1) % self.format.over_balls  # All but the last of those it lacks.
        self.count_ball(innings, book.middle)
        if innings.ball_limit is not None:
            innings.balls = min(innings.balls, innings.ball_limit)
