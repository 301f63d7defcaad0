"""Plays from scrimmage and fouls: the down, the distance and the spot."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Literal

from ruleatlas.core import Json, Label, Limits, Seat, event
from ruleatlas.sports.team.gridiron.scoring import Scoring
from ruleatlas.sports.team.gridiron.sheet import Carried, Down, GridironLaw, GridironSheet, Spot, Yards, other
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame

DOWNS = 4
WITHOUT_SPOT = ("incomplete", "touchback", "missed_field_goal")
LOSING_THE_BALL = ("turnover", "punt", "kickoff")
FROM_KICKOFF = ("kickoff", "kick_recovered", "touchback")


class Downs(Scoring):
    results: Sequence[str]
    """What can come of a play in this code."""
    distances: Sequence[int]
    """What a foul can cost."""

    def touchback_spot(self, sheet: GridironSheet) -> int:
        raise NotImplementedError

    def spot_on_downs(self, spot: int) -> int:
        """Where the opponents take over when a fourth down falls short at this spot."""
        raise NotImplementedError

    def renew_downs(self, sheet: GridironSheet) -> None:
        ball = sheet.ball
        ball.down, ball.line = 1, self.line_to_gain(ball.spot)

    def no_try_due(self, sheet: GridironSheet) -> None:
        """No try is due."""
        self.in_play(sheet)
        if sheet.ball.due == "try":
            raise GridironLaw.TRY.broken("a try is due")

    @event(when=no_try_due, law=GridironLaw.DOWNS, weight=12)
    def play(
        self,
        sheet: GridironSheet,
        result: Label,
        spot: Spot | None = None,
        side: Seat | None = None,
        member: Label | None = None,
    ) -> None:
        """A down or a kickoff by the `side`. The `spot` is where the ball ends, for the side that then has it; at a
        goal line it is a score.
        """
        ball = sheet.ball
        if result not in self.possible_results(sheet):
            raise GridironLaw.DOWNS.broken(f"a {ball.due} is due, and cannot end as {result}")
        if spot is None and result not in WITHOUT_SPOT:
            raise GridironLaw.DOWNS.needs("give the `spot` where the play ended")
        self.check_side(sheet, side)
        if ball.side is not None:
            self.check_playing(sheet, ball.side, member)
        self.begin_play(sheet)
        sheet.tracked, sheet.sitting_out = True, [[], []]

        if result in WITHOUT_SPOT:
            self.end_dead(sheet, result, spot)
        elif spot in (0, self.goal):
            self.end_in_end_zone(sheet, result, spot == self.goal, member)
        elif spot is not None:
            self.end_at(sheet, result, spot)

    def possible_results(self, sheet: GridironSheet) -> list[str]:
        if sheet.ball.due == "kickoff":
            return list(FROM_KICKOFF)
        return [result for result in self.results if result != "kickoff"]

    def play_values(self) -> Limits:
        return {"result": self.results, "spot": range(self.goal + 1)}

    def play_limits(self, sheet: GridironSheet) -> Limits:
        side = sheet.ball.side
        return {"result": self.possible_results(sheet)} | ({} if side is None else {"side": [side]})

    def play_sample(self, sheet: GridironSheet, rng: Random) -> Json:
        ball = sheet.ball
        side = rng.randrange(2) if ball.side is None else ball.side
        if ball.due == "kickoff":
            return {"side": side, "result": "kickoff", "spot": rng.randint(10, 40)}
        result = rng.choices(["gain", "incomplete", "turnover"], [12, 5, 1])[0]
        spot = min(max(ball.spot + rng.randint(-3, 20), 1), self.goal)
        return {"side": side, "result": result} | ({} if result == "incomplete" else {"spot": spot})

    def end_dead(self, sheet: GridironSheet, result: str, spot: int | None) -> None:
        ball = sheet.ball
        if result == "missed_field_goal":
            self.miss_field_goal(sheet, spot)
            return
        due = ball.spot if result == "incomplete" else self.touchback_spot(sheet)
        if spot not in (None, due):
            raise GridironLaw.DOWNS.broken(f"the ball goes to the {due}, not the {spot}")
        if result == "incomplete":
            self.count_down(sheet, due)
        else:
            self.lose_ball(sheet, due)

    def end_at(self, sheet: GridironSheet, result: str, spot: int) -> None:
        ball = sheet.ball
        if result == "gain":
            self.count_down(sheet, spot)
        elif result in LOSING_THE_BALL:
            self.lose_ball(sheet, spot)
        elif not self.end_series_on_recovery(sheet):
            self.first_down(sheet, ball.side, spot)

    def end_series_on_recovery(self, sheet: GridironSheet) -> bool:
        """In overtime, a side that muffs a kick or gives the ball back has had its chance."""
        if self.in_overtime(sheet) and not self.in_rounds(sheet):
            sheet.ball.series = max(sheet.ball.series, 1)
        return self.end_series(sheet)

    def lose_ball(self, sheet: GridironSheet, spot: int) -> None:
        if sheet.ball.due == "kickoff":
            self.first_down(sheet, sheet.ball.offence, spot)
        else:
            self.hand_over(sheet, spot)

    def count_down(self, sheet: GridironSheet, spot: int) -> None:
        ball = sheet.ball
        ball.spot = spot
        if spot >= ball.line:
            self.renew_downs(sheet)
        elif ball.down < DOWNS:
            ball.down += 1
        else:
            self.hand_over(sheet, self.spot_on_downs(spot))

    def end_in_end_zone(self, sheet: GridironSheet, result: str, opponents: bool, member: str | None) -> None:
        ball = sheet.ball
        lost = result in LOSING_THE_BALL
        holder = other(ball.side) if lost else ball.side
        if holder is None:
            raise GridironLaw.DOWNS.needs("say which `side` put the ball in play")
        if lost and not opponents:
            raise GridironLaw.DOWNS.needs(
                "record a ball dead in the receivers' end zone as a touchback or a safety"
            )

        before = deepcopy(ball)
        if opponents:
            kind = "defensive_touchdown" if result == "turnover" else "touchdown"
            self.add_score(sheet, self.scored(sheet, holder, kind, None if lost else member))
        else:
            self.add_score(sheet, self.scored(sheet, 1 - holder, "safety"))
        sheet.before_score, sheet.score_implied = before, True

    @event(when=no_try_due, law=GridironLaw.DOWNS, weight=0.1)
    def set_down(
        self, sheet: GridironSheet, side: Seat, spot: Spot, down: Down = 1, line_to_gain: Spot | None = None
    ) -> None:
        """The officials place the ball: for any ruling that no other event gives, or to pick up a game in progress."""
        line = self.line_to_gain(spot) if line_to_gain is None else line_to_gain
        if line <= spot:
            raise GridironLaw.DOWNS.broken(f"the line to gain must lie beyond the {spot}")
        self.begin_play(sheet)
        sheet.tracked = True
        ball = sheet.ball
        changes_hands = ball.offence not in (None, side)
        if changes_hands and self.in_rounds(sheet):
            raise TeamLaw.TIE_BREAK.broken("the other side's series has not ended")
        if not (changes_hands and self.end_series(sheet)):
            ball.due, ball.side, ball.spot, ball.down, ball.line = "down", side, spot, down, line

    def set_down_values(self) -> Limits:
        return {"spot": range(1, self.goal), "line_to_gain": range(2, self.goal + 1)}

    def timed_period(self, sheet: GridironSheet) -> None:
        """The period has a clock."""
        self.in_play(sheet)
        if self.in_rounds(sheet):
            raise TeamLaw.PERIODS.broken("this overtime has no clock")

    @event(when=timed_period, weight=0.05)
    def untimed_down(self, sheet: GridironSheet) -> None:
        """Time has run out, and the period is extended for one more down."""
        length_ms = self.current(sheet).length_ms or 0
        if sheet.timed and sheet.clock_ms < length_ms:
            raise TeamLaw.PERIODS.broken("the period still has time to run")
        sheet.untimed_down = True

    # Fouls

    @event(when=PeriodGame.in_play, law=GridironLaw.FOULS, weight=0.7)
    def foul(
        self,
        sheet: GridironSheet,
        side: Seat,
        yards: Yards = 0,
        spot: Spot | None = None,
        effect: Literal["repeat", "count", "first_down", "carry"] = "repeat",
        kind: Literal["unsportsmanlike", "flagrant"] | None = None,
        member: Label | None = None,
    ) -> None:
        """An accepted foul by the side. It is enforced from the `spot`, by default the last one, as the side with the
        ball measures it. A down that the foul wipes out is not sent as a play.
        """
        self.discipline(sheet, side, member, kind)
        sheet.review = None
        ball = sheet.ball
        if effect == "carry":
            sheet.carried.append(Carried(side, yards))
        elif ball.side is None:
            if sheet.tracked:
                raise GridironLaw.FOULS.needs(
                    "a foul cannot be enforced until a play names the `side` with the ball"
                )
        elif ball.due == "try":
            self.enforce_on_try(sheet, yards, spot, effect, forward=side != ball.side)
        elif sheet.tracked or not sheet.under_way or ball.due == "kickoff":
            self.enforce(sheet, self.moved(spot or ball.spot, yards, forward=side != ball.side), effect)

    def foul_values(self) -> Limits:
        return {"yards": [0, *self.distances], "spot": range(1, self.goal)}

    def enforce(self, sheet: GridironSheet, spot: int, effect: str) -> None:
        ball = sheet.ball
        ball.spot = spot
        if ball.due == "kickoff":
            return
        if effect == "count":
            self.begin_play(sheet)
            self.count_down(sheet, spot)
        elif effect == "first_down" or spot >= ball.line:
            self.renew_downs(sheet)

    def enforce_on_try(
        self, sheet: GridironSheet, yards: int, spot: int | None, effect: str, forward: bool
    ) -> None:
        ball = sheet.ball
        if effect == "count":
            self.begin_play(sheet)
            self.finish_score(sheet)
        else:
            ball.try_spots = {
                kind: self.moved(spot or at, yards, forward) for kind, at in ball.try_spots.items()
            }

    def discipline(self, sheet: GridironSheet, side: int, member: str | None, kind: str | None) -> None:
        roster, warned = sheet.rosters[side], sheet.unsportsmanlike[side]
        roster.check_available(member)
        if member is None or kind is None:
            return
        if kind == "flagrant" or member in warned:
            roster.dismiss(member)
            roster.replaceable.append(member)
        else:
            warned.append(member)

    def summary(self, sheet: GridironSheet, /) -> Json:
        return super().summary(sheet) | {"dismissed": [roster.dismissed for roster in sheet.rosters]}
