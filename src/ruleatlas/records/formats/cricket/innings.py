"""From the deliveries of one Cricsheet innings to actions."""

from collections.abc import Callable
from typing import Any

from ruleatlas.records.formats.cricket.shapes import Delivery, Innings, Over, Replacements
from ruleatlas.records.reader import Transcript, Unreadable

EXTRAS = {
    "wides": "wides",
    "noballs": "no_balls",
    "byes": "byes",
    "legbyes": "leg_byes",
    "penalty": "penalty",
}
SPELLINGS = {"caught and bowled": "caught", "handled the ball": "obstructing_the_field"}
RETIREMENTS = ("retired_hurt", "retired_not_out")
BETWEEN_BALLS = ("timed_out", "retired_out", *RETIREMENTS)
REASONS = {"impact_player": "impact", "concussion_substitute": "concussion"}


def total(innings: Innings) -> int:
    runs = sum(ball.runs.total for over in innings.overs for ball in over.deliveries)
    return runs + innings.penalty_runs.pre + innings.penalty_runs.post


class InningsReader:
    """Adds the deliveries, and counts as much as it takes to tell whether the innings ended by itself."""

    def __init__(
        self,
        game: Transcript,
        innings: Innings,
        place: str,
        seat_of: Callable[[str | None, str], int],
        over_balls: int,
    ) -> None:
        self.game, self.innings, self.place = game, innings, place
        self.seat_of, self.over_balls = seat_of, over_balls
        self.side = seat_of(innings.team, f"{place}/team")
        self.balls = self.wickets = 0
        self.leaving: list[tuple[str, str, str]] = []
        """Who left after the latest delivery: the place, how, and the name."""
        self.retired: set[str] = set()
        self.latest: Delivery | None = None

    def add_deliveries(self, target: int | None) -> None:
        """Runs awarded after the innings go in before its last ball can close it, unless they win the match."""
        penalties, overs = self.innings.penalty_runs, self.innings.overs
        last_balls = [ball.runs.total for over in overs[-1:] for ball in over.deliveries[-1:]]
        winning = penalties.post and target is not None and total(self.innings) - sum(last_balls) >= target
        before_last = penalties.post if last_balls and not winning else 0

        self.add_penalty(penalties.pre)
        for index, over in enumerate(overs):
            self.add_over(over, f"{self.place}/overs/{index}", before_last if over is overs[-1] else 0)
        self.add_penalty(penalties.post - before_last)

    def add_penalty(self, runs: int) -> None:
        if runs:
            self.game.add(f"{self.place}/penalty_runs", "penalty_runs", side=self.side, runs=runs)

    def add_over(self, over: Over, place: str, penalty: int) -> None:
        miscount = self.innings.miscounted_overs.get(over.over)
        due = miscount.balls if miscount else self.over_balls
        legal = uncounted = 0
        for index, ball in enumerate(over.deliveries):
            ball_place = f"{place}/deliveries/{index}"
            if self.leaving:
                self.add_departures()
            if ball.replacements:
                self.add_replacements(ball, ball.replacements, f"{ball_place}/replacements")
            if penalty and ball is over.deliveries[-1]:
                self.add_penalty(penalty)

            params = self.delivery(ball, ball_place, over.over + 1)
            if not (params.get("wides") or params.get("no_balls")):
                legal += 1
                if self.over_balls <= legal < due:
                    params["extra_ball"] = True
                    uncounted += 1
            self.game.add(ball_place, "delivery", **params)
            self.latest = ball

        called_short = legal == due < self.over_balls
        self.balls += self.over_balls if called_short else legal - uncounted
        if called_short:
            self.game.add(f"{self.place}/miscounted_overs", "end_over")

    def delivery(self, ball: Delivery, place: str, over: int) -> dict[str, Any]:
        runs = ball.runs
        params = {"batter": ball.batter, "non_striker": ball.non_striker, "bowler": ball.bowler, "over": over}
        if runs.batter:
            params["runs"] = runs.batter
        if runs.non_boundary:
            params["boundary"] = False
        if not self.balls:
            params["side"] = self.side

        extras = 0
        if ball.extras:
            params |= {EXTRAS[kind]: count for kind, count in ball.extras.items()}
            extras = sum(ball.extras.values())
        if runs.total != runs.batter + extras:
            message = f"the total is {runs.total}, but the runs and extras come to {runs.batter + extras}"
            raise Unreadable(message, f"{place}/runs", so_far=self.game)

        if self.retired:
            self.retired -= {ball.batter, ball.non_striker}
        if ball.wickets:
            self.read_wickets(ball, place, params)
        return params

    def read_wickets(self, ball: Delivery, place: str, params: dict[str, Any]) -> None:
        for index, wicket in enumerate(ball.wickets or ()):
            name = wicket.kind.strip().lower()
            kind = SPELLINGS.get(name, name.replace(" ", "_"))
            if kind in BETWEEN_BALLS or "wicket" in params:
                self.leaving.append((f"{place}/wickets/{index}", kind, wicket.player_out))
            else:
                params |= {"wicket": kind, "member_out": wicket.player_out}
                self.wickets += 1

    def add_departures(self) -> None:
        for place, kind, member in self.leaving:
            self.game.add(place, "wicket", kind=kind, member_out=member)
            if kind in RETIREMENTS:
                self.retired.add(member)
            else:
                self.retired.discard(member)
                self.wickets += 1
        self.leaving = []

    def add_replacements(self, ball: Delivery, replacements: Replacements, place: str) -> None:
        """A change of bowler needs no action: the next delivery names the new one."""
        for change in replacements.role:
            if change.role == "batter" and (member := change.out or self.missing_batter(ball)):
                self.leaving.append((place, "retired_hurt", member))
        self.add_departures()

        for change in replacements.match:
            side, reason = self.seat_of(change.team, place), REASONS.get(change.reason, "authorised")
            self.game.add(
                place,
                "substitute",
                side=side,
                member_out=change.out,
                member_in=change.member_in,
                reason=reason,
            )

    def missing_batter(self, ball: Delivery) -> str | None:
        """The one batter of the latest delivery who was not out, and yet is not in for this one."""
        if self.latest is None:
            return None
        accounted = {ball.batter, ball.non_striker, *(each.player_out for each in self.latest.wickets or ())}
        missing = {self.latest.batter, self.latest.non_striker} - accounted
        return missing.pop() if len(missing) == 1 else None

    def add_last_wickets(self, wickets: int, retired_may_return: bool) -> bool:
        """Account for the batters of an innings that is still open. Tells whether that ends it."""
        self.add_departures()
        left = wickets - self.wickets
        absent = self.innings.absent_hurt[: max(left, 0)]
        if left > len(absent) + (0 if retired_may_return else len(self.retired)):
            return False

        for member in absent:
            self.game.add(f"{self.place}/absent_hurt", "wicket", kind="absent_hurt", member_out=member)
        if left > len(absent):
            self.game.add(self.place, "end_innings", reason="no_batter_left")
        return True
