"""Three-cushion carom billiards."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Result,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.target.duel import DUEL_LAWS, Duel, DuelSport, check_turn, for_side, leader

LONGEST_RUN = 100
Run = Annotated[int, between(0, LONGEST_RUN)]
Target = Annotated[int, between(5, LONGEST_RUN)]
Contacts = Annotated[list[Literal["red", "other", "cushion"]], length(0, 30)]


class Law(Laws):
    POINT = (
        "A shot scores when the cue ball touches both other balls, and touches cushions three times before the"
        " second; one cushion may count more than once. From the opening position the red must be hit first."
    )
    INNING = (
        "A point continues the inning, and a miss or a foul ends it with its points kept. A run stops at the"
        " player's target."
    )
    MATCH = (
        "The first to {options.points} points, or to their own target, wins. Under `equal_innings`, if that is the"
        " opener, the opponent has one inning from the opening position in which to draw. At an `innings_limit`,"
        " the greater share of the target wins."
    )
    SHOOTOUT = (
        "Under `shootout`, level players each play one run from the opening position, the opener first, until one"
        " makes more. These runs count for nothing else."
    )


class Options(Variant):
    points: Annotated[Target, note("The points that win.")] = 40
    equal_innings: Annotated[bool, note("The second player always has as many innings as the opener.")] = True
    innings_limit: Annotated[int, between(0, 200), note("The most innings each, or 0 for no limit.")] = 0
    tie_break: Annotated[Literal["draw", "shootout"], note("What follows a level match.")] = "draw"


class Table(Duel, kw_only=True):
    targets: Pair[Target]
    runs: list[Run] = []
    """Each finished inning in the order of play, and so alternately the opener's and the opponent's."""
    shootout: list[Run] = []
    run: Run = 0


class ThreeCushion(DuelSport[Table]):
    about = About(
        scope="A match by innings or shots, with the equalising inning, handicaps, shoot-outs and averages.",
        basis="Union Mondiale de Billard, rules of three-cushion",
        limitations=(
            "Contacts and fouls are for the referee.",
            "Matches in sets and shot clocks are not covered.",
        ),
    )
    laws = (Law, *DUEL_LAWS)
    options: Options

    def initial(self) -> Table:
        return Table(targets=[self.options.points] * 2)

    def begun(self, match: Table, /) -> bool:
        return bool(match.runs or match.run)

    @event(when=DuelSport.before_play, law=Law.MATCH, weight=0.3)
    def setup(self, match: Table, player: Seat, target: Target) -> None:
        """Give a player a target of their own."""
        match.targets[player] = target

    def _reached(self, match: Table, player: int) -> bool:
        return sum(_runs_of(match, player)) >= match.targets[player]

    def _innings_over(self, match: Table) -> bool:
        if 0 < 2 * self.options.innings_limit <= len(match.runs):
            return True
        owed_an_inning = self.options.equal_innings and len(match.runs) % 2
        return not owed_an_inning and (self._reached(match, 0) or self._reached(match, 1))

    def _striker(self, match: Table) -> int:
        return (match.first + len(match.runs) + len(match.shootout)) % 2

    def _most(self, match: Table) -> int:
        """The longest run that the striker can make in this inning."""
        if self._innings_over(match):
            return LONGEST_RUN
        striker = self._striker(match)
        return match.targets[striker] - sum(_runs_of(match, striker))

    def _from_opening_position(self, match: Table) -> bool:
        fresh = not match.runs or self._innings_over(match) or self._reached(match, match.first)
        return fresh and not match.run

    @event(when=DuelSport.live, law=Law.INNING, weight=3)
    def visit(self, match: Table, player: Seat, points: Run) -> None:
        """Record an inning by its run."""
        check_turn(player, self._striker(match), Law.INNING)
        if not match.run <= points <= self._most(match):
            raise Law.INNING.broken(
                f"this run of {who(player)} is from {match.run} to {self._most(match)}, not {points}"
            )
        (match.shootout if self._innings_over(match) else match.runs).append(points)
        match.run = 0

    def visit_limits(self, match: Table) -> Limits:
        return self.shot_limits(match) | {"points": range(match.run, self._most(match) + 1)}

    def visit_sample(self, match: Table, rng: Random) -> Json:
        return {
            "player": self._striker(match),
            "points": min(match.run + rng.randint(0, 6), self._most(match)),
        }

    @event(when=DuelSport.live, law=Law.POINT)
    def shot(
        self,
        match: Table,
        player: Seat,
        scored: bool | None = None,
        contacts: Contacts | None = None,
        foul: bool = False,
    ) -> None:
        """Play a shot: say whether it `scored`, or give the cue ball's `contacts` in order."""
        check_turn(player, self._striker(match), Law.INNING)
        if contacts is not None:
            made = _is_point(contacts, self._from_opening_position(match))
            if scored not in (None, made) and not foul:
                raise Law.POINT.broken(f"those contacts {'make' if made else 'do not make'} a point")
            scored = made
        if scored is None and not foul:
            raise Law.POINT.needs("say whether the shot scored, or give its contacts")
        point = bool(scored) and not foul
        match.run += point
        if not point or match.run == self._most(match):
            self.visit(match, player, match.run)

    def shot_limits(self, match: Table) -> dict[str, list[int] | range]:
        return {"player": [self._striker(match)]}

    def shot_sample(self, match: Table, rng: Random) -> Json:
        return {"player": self._striker(match), "scored": rng.random() < 0.6}

    def played_score(self, match: Table, /) -> list[int]:
        score = [sum(_runs_of(match, player)) for player in self.seats]
        if not self._innings_over(match):
            score[self._striker(match)] += match.run
        return score

    def played_result(self, match: Table, /) -> Result | None:
        if not self._innings_over(match):
            return None
        score = self.played_score(match)
        winner = leader([score[0] * match.targets[1], score[1] * match.targets[0]])
        if winner is not None or self.options.tie_break == "draw":
            return self.verdict(match, winner, Law.MATCH)
        if not match.shootout or len(match.shootout) % 2 or (better := leader(match.shootout[-2:])) is None:
            return None
        return self.verdict(match, (match.first + better) % 2, Law.SHOOTOUT)

    def scoreboard(self, match: Table, /) -> Json:
        runs = [_runs_of(match, player) for player in self.seats]
        if match.run and not self._innings_over(match):
            runs[self._striker(match)].append(match.run)
        result = self.result(match)
        match_points = None
        if result and result.placings:
            match_points = for_side(result.winners[0], 2) if result.winners else [1, 1]
        return {
            "to_play": self._striker(match),
            "run": match.run,
            "targets": list(match.targets),
            "runs": runs,
            "innings": [len(each) for each in runs],
            "high_runs": [max(each, default=0) for each in runs],
            "averages": [_average(each) for each in runs],
            "shootout": [match.shootout[(player - match.first) % 2 :: 2] for player in self.seats],
            "match_points": match_points,
        }

    def verify(self, match: Table, /) -> None:
        super().verify(match)
        if any(sum(_runs_of(match, player)) > match.targets[player] for player in self.seats):
            raise Impossible("a player has passed their target", "/runs")
        if match.run and match.run >= self._most(match):
            raise Impossible("the run should have stopped", "/run")
        if match.shootout and not (self._innings_over(match) and self.options.tie_break == "shootout"):
            raise Impossible("no shoot-out is called for", "/shootout")


def _runs_of(match: Table, player: int) -> list[int]:
    return match.runs[(player - match.first) % 2 :: 2]


def _average(runs: list[int]) -> str | None:
    return decimal_text(1000 * sum(runs) // len(runs), 3) if runs else None


def _is_point(contacts: Contacts, opening: bool) -> bool:
    if "red" not in contacts or "other" not in contacts or (opening and contacts[0] != "red"):
        return False
    second_ball = max(contacts.index("red"), contacts.index("other"))
    return contacts[:second_ball].count("cushion") >= 3
