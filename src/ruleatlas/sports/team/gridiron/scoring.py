"""Touchdowns, tries, field goals and safeties, and what follows each."""

from copy import deepcopy
from random import Random

from ruleatlas.core import Json, Label, Limits, Seat, event, who
from ruleatlas.sports.team.gridiron.possessions import Possessions
from ruleatlas.sports.team.gridiron.sheet import (
    TOUCHDOWNS,
    TRIES,
    TRY_SCORES,
    GridironLaw,
    GridironSheet,
    Spot,
)
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame
from ruleatlas.sports.team.sheet import Outcome, Review, Scored


class Scoring(Possessions):
    def try_spots(self, sheet: GridironSheet) -> dict[str, int]:
        """The tries that a side may choose now, each with its spot."""
        raise NotImplementedError

    def resume_after_safety(self, sheet: GridironSheet, scorer: int) -> None:
        raise NotImplementedError

    def miss_field_goal(self, sheet: GridironSheet, spot: int | None) -> None:
        raise NotImplementedError

    def opening_touchdown_wins(self) -> bool:
        return False

    def open_try(self, sheet: GridironSheet, side: int | None) -> None:
        ball = sheet.ball
        ball.due, ball.side, ball.try_spots = "try", side, self.try_spots(sheet)

    def score(
        self,
        sheet: GridironSheet,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
    ) -> None:
        """The side scores, by default a touchdown. One that a play has already shown is not counted again."""
        scored = self.scored(sheet, side, kind, member)
        latest = sheet.scores[-1] if sheet.score_implied else None
        if (
            latest
            and latest.side == side
            and (latest.kind == scored.kind or {latest.kind, scored.kind} == {*TOUCHDOWNS})
        ):
            self.check_playing(sheet, side, member)
            latest.member, sheet.score_implied = member or latest.member, False
        else:
            self.add_score(sheet, scored)

    def score_limits(self, sheet: GridironSheet) -> Limits:
        ball = sheet.ball
        if ball.due != "try":
            no_kick = ["field_goal"] if sheet.tracked and ball.due != "down" else []
            return {"kind": [kind for kind in self.points if kind not in (*TRY_SCORES, *no_kick)]}
        if not sheet.tracked:
            return {}
        listed_again = [*TOUCHDOWNS] if sheet.score_implied else []
        return {"kind": [*ball.try_spots, "try_return", "try_safety", *listed_again]}

    def score_sample(self, sheet: GridironSheet, rng: Random) -> Json:
        ball = sheet.ball
        side = rng.randrange(2) if ball.offence is None or rng.random() < 0.1 else ball.offence
        kinds = list(ball.try_spots) or [kind for kind in self.points if kind not in TRY_SCORES]
        return {"side": side, "kind": rng.choice(kinds)}

    def add_score(self, sheet: GridironSheet, scored: Scored) -> None:
        before = deepcopy(sheet.ball)
        if scored.kind in TRY_SCORES:
            self.check_try(sheet, scored.side, scored.kind)
        else:
            self.check_no_try(sheet)
            scored.period = sheet.period
        defensive = scored.kind not in TRY_SCORES and self.is_defensive(sheet, scored)

        self.begin_play(sheet)
        super().add_score(sheet, scored)
        sheet.before_score, sheet.sitting_out = before, [[], []]
        if not (self.in_overtime(sheet) and self.ends_overtime(sheet, scored, defensive)):
            self.follow_score(sheet, scored)

    def follow_score(self, sheet: GridironSheet, scored: Scored) -> None:
        if scored.kind in TOUCHDOWNS:
            self.open_try(sheet, scored.side)
        elif scored.kind == "safety":
            self.resume_after_safety(sheet, scored.side)
        else:
            self.finish_score(sheet)

    def is_defensive(self, sheet: GridironSheet, scored: Scored) -> bool:
        """Whether a score was made against the side that had the ball. If not, the scorer is seen to have it."""
        ball = sheet.ball
        if scored.kind in ("safety", "defensive_touchdown"):
            return True
        if scored.kind == "field_goal" and sheet.tracked:
            self.check_snap(sheet, scored.side)
        against_possession = ball.offence not in (None, scored.side)
        if against_possession and (sheet.tracked or ball.series == 1):
            return True
        self.see_possession(sheet, scored.side)
        return False

    def see_possession(self, sheet: GridironSheet, side: int) -> None:
        """A scoring summary shows a change of possession only by who turns up with the ball."""
        ball = sheet.ball
        if self.in_overtime(sheet) and ball.offence not in (None, side):
            ball.series = max(ball.series, 1)
        ball.side = side
        if ball.due == "kickoff":
            self.first_down(sheet, side, ball.spot)

    def ends_overtime(self, sheet: GridironSheet, scored: Scored, defensive: bool) -> bool:
        """A side that goes ahead once its opponents have had the ball needs no try."""
        touchdown = scored.kind in TOUCHDOWNS
        answered = sheet.ball.series > 0 or (touchdown and self.opening_touchdown_wins())
        totals = self.totals(sheet)
        leads = totals[scored.side] > totals[1 - scored.side]
        return (defensive or (touchdown and answered and leads)) and self.win_if_ahead(sheet)

    def check_snap(self, sheet: GridironSheet, side: int | None) -> None:
        ball = sheet.ball
        if ball.due != "down":
            raise GridironLaw.DOWNS.broken(f"a {ball.due} is due, not a down")
        self.check_side(sheet, side)

    def check_side(self, sheet: GridironSheet, side: int | None) -> None:
        ball = sheet.ball
        if ball.side is None:
            ball.side = side
            if not sheet.under_way:
                sheet.opener = ball.offence
        elif side not in (None, ball.side):
            raise GridironLaw.DOWNS.broken(f"it is for {who(ball.side)} to put the ball in play")

    def check_no_try(self, sheet: GridironSheet) -> None:
        if self.try_is_due(sheet) and not sheet.tracked:
            self.finish_score(sheet)
            if sheet.phase == "over":
                raise TeamLaw.TIE_BREAK.broken("the game was lost when the last try failed")
        if sheet.ball.due == "try":
            raise GridironLaw.TRY.broken("a try is due")

    def check_try(self, sheet: GridironSheet, side: int, kind: str) -> None:
        ball = sheet.ball
        if ball.due != "try":
            raise GridironLaw.TRY.broken("no try is due")
        if kind in TRIES and kind not in ball.try_spots:
            raise GridironLaw.TRY.broken(f"this try must be for {' or '.join(ball.try_spots)}")
        if kind == "try_safety":
            return

        trying = 1 - side if kind == "try_return" else side
        first_of_round = self.in_rounds(sheet) and not sheet.under_way
        if ball.side is None or (first_of_round and not sheet.tracked):
            self.see_possession(sheet, trying)
        elif trying != ball.side:
            raise GridironLaw.TRY.broken(f"the try is for {who(ball.side)}")

    @event(when=PeriodGame.in_play, law=GridironLaw.TRY)
    def attempt(
        self,
        sheet: GridironSheet,
        side: Seat,
        kind: Label,
        result: Outcome,
        member: Label | None = None,
        spot: Spot | None = None,
    ) -> None:
        """A try or a field goal. After a missed field goal, `spot` is where the opponents take over."""
        if result == "scored":
            self.add_score(sheet, self.scored(sheet, side, kind, member))
            return

        self.check_playing(sheet, side, member)
        if kind in TRIES:
            self.check_try(sheet, side, kind)
        elif sheet.tracked:
            self.check_snap(sheet, side)
        else:
            self.check_no_try(sheet)
            self.see_possession(sheet, side)

        self.begin_play(sheet)
        if result == "retake":
            return
        sheet.sitting_out = [[], []]
        if kind in TRIES:
            self.finish_score(sheet)
        else:
            self.miss_field_goal(sheet, spot)

    def attempt_values(self) -> Limits:
        kicks = "field_goal" in self.points
        return (
            {"kind": [*TRIES, "field_goal"], "spot": range(1, self.goal)}
            if kicks
            else {"kind": TRIES, "spot": []}
        )

    def attempt_limits(self, sheet: GridironSheet) -> Limits:
        ball = sheet.ball
        may_kick = "field_goal" in self.points and (ball.due == "down" or not sheet.tracked)
        kinds = [*ball.try_spots, "field_goal"] if may_kick else list(ball.try_spots)
        return {"kind": kinds} | ({"side": [ball.side]} if sheet.tracked and ball.side is not None else {})

    def undo_score(self, sheet: GridironSheet, scored: Scored, review: Review) -> None:
        assert sheet.before_score
        sheet.ball, sheet.before_score, sheet.score_implied = sheet.before_score, None, False
