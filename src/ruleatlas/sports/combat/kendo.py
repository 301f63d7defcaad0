"""Kendo, between individuals or teams."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Pair,
    Result,
    Seat,
    Variant,
    between,
    draw,
    event,
    length,
    note,
    who,
    win,
)
from ruleatlas.sports.combat.bout import (
    CORNERS,
    BoutLaw,
    ahead,
    dashed,
    first_ahead,
    is_final,
    tally,
    winner_of,
)
from ruleatlas.sports.combat.points import (
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    annul_awards,
    counted,
    in_round,
    of_this_exchange,
    total,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Voting

ENCHO = 2
ENCHO_S = 180
LETTERS = {"men": "M", "kote": "K", "do": "D", "tsuki": "T", "hansoku": "H", None: "?"}
Points = Pair[Annotated[int, between(0, 2)]]


class Law(Laws):
    SCORE = "A valid men, kote, do or tsuki is a point, and two points win. Simultaneous strikes score for neither."
    TIME = "After {options.duration_s} seconds a lead of one point wins."
    ENCHO = (
        "A level bout has an extension that the first point wins: three minutes and then a vote, or as `tie_break`"
        " says, an unlimited one, a vote at once, or a draw."
    )
    VOTE = "In hantei the three referees vote, none abstaining, and the winner is given a point."
    PENALTY = (
        "Every second foul of a competitor gives the opponent a point, in the extension too. Simultaneous fouls that"
        " would give both the winning point are cancelled."
    )
    TEAMS = (
        "Teams meet member by member, and level bouts are drawn. More wins take the match, then more points, and then"
        " a bout between representatives, without limit, for one point."
    )
    FORFEIT = (
        "Default or retirement gives the opponent two points, or one in an extension; a point already scored stands."
        " In a team match it loses the bout in progress."
    )
    DISQUALIFICATION = "Disqualification gives the opponent two points, and erases the offender's."


class Options(Variant):
    duration_s: Annotated[Literal[120, 180, 240, 300], note("The length of a bout.")] = 300
    tie_break: Annotated[
        Literal["encho_hantei", "encho", "hantei", "draw"],
        note("A level individual bout has one extension and a vote, an unlimited one, a vote, or neither."),
    ] = "encho_hantei"
    team_size: Annotated[Literal[1, 3, 5, 7], note("The members of a team; 1 for an individual bout.")] = 1


class Fought(Data):
    winner: Seat | None
    score: Points


class Bout(PointsBout, kw_only=True):
    fought: Annotated[list[Fought], length(0, 8)] = []
    """The finished bouts of a team match, or an individual bout that was given whole."""


class Kendo(Voting[Bout], PointsSport[Bout]):
    about = About(
        scope="A three-point bout with fouls, extension and hantei, or a team match of such bouts.",
        basis="International Kendo Federation match and refereeing regulations",
        limitations=(
            "What makes a strike valid is for the referees. The point for a win by hantei is unconfirmed.",
            "Team matches in which the winner stays on are not covered.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw.ABANDONMENT)
    omits = ("stop",)
    techniques = {"men": 1, "kote": 1, "do": 1, "tsuki": 1}
    penalty_kinds = ("hansoku",)
    options: Options

    @property
    def teams(self) -> bool:
        return self.options.team_size > 1

    @property
    def most_rounds(self) -> int:
        return ENCHO if self.options.tie_break.startswith("encho") and not self.teams else 1

    @property
    def voters(self) -> Sequence[int]:
        return (3,)

    def initial(self) -> Bout:
        return Bout()

    def is_play_off(self, bout: Bout) -> bool:
        return self.teams and len(bout.fought) >= self.options.team_size

    def round_s(self, bout: Bout) -> int | None:
        if bout.round == ENCHO:
            return None if self.options.tie_break == "encho" else ENCHO_S
        return None if self.is_play_off(bout) else self.options.duration_s

    def round_has_limit(self, bout: Bout) -> None:
        """It is neither an unlimited extension nor the representatives' bout."""
        if self.round_s(bout) is None or (bout.bell and self.options.tie_break == "encho"):
            raise Law.ENCHO.broken("this goes on until a point is scored")

    def target(self, bout: Bout) -> int:
        if bout.round == ENCHO:
            return min(max(total(in_round(bout.awards, 1))) + 1, 2)
        return 1 if self.is_play_off(bout) else 2

    def penalise(self, bout: Bout, call: Call) -> None:
        self.sanction(bout, call, Step("hansoku", points=counted(bout.sanctions)[call.player] % 2))

    def after_exchange(self, bout: Bout) -> None:
        if sum(award.technical for award in of_this_exchange(bout)) > 1:
            raise Law.SCORE.broken("one exchange has at most one valid strike")
        if min(total(bout.awards)) >= self.target(bout):
            annul_awards(bout)
            bout.sanctions = [each for each in bout.sanctions if each.exchange != bout.exchanges]
        while max(total(bout.awards)) > self.target(bout):
            bout.awards.pop()

    # One bout

    def bout_decision(self, bout: Bout) -> Result | None:
        score = total(bout.awards)
        winner = ahead(score)
        if winner is not None and score[winner] >= self.target(bout):
            return win(winner, Law.ENCHO if bout.round == ENCHO else Law.SCORE, "points")
        if not bout.bell:
            return None
        if winner is not None:
            return win(winner, Law.TIME, "points")
        if self.teams or self.options.tie_break == "draw":
            return draw(Law.ENCHO, "hikiwake")
        return None if bout.round < self.most_rounds else self.by_vote(bout, "hantei")

    def bout_score(self, bout: Bout) -> list[int]:
        score, stop = total(bout.awards), bout.stop
        if stop is not None and stop.method == "disqualification":
            return [2 * (seat == stop.winner) for seat in CORNERS]
        if stop is not None and stop.winner is not None:
            score[stop.winner] = self.target(bout)
        return score

    def not_begun(self, bout: Bout) -> None:
        """No bout is in progress."""
        if self.has_begun(bout):
            raise Law.SCORE.broken("a bout that has begun is finished point by point")

    @event(name="bout", when=not_begun, law=Law.SCORE, bare=True, weight=5)
    def whole_bout(self, bout: Bout, score: Points, winner: Seat | None = None) -> None:
        """Record a whole bout by the points scored in it, with the `winner` if it went to hantei."""
        leader = ahead(score)
        if min(score) == 2 or (self.is_play_off(bout) and sum(score) != 1):
            raise Law.SCORE.broken(f"this bout cannot end {dashed(score)}")
        by_hantei = not self.teams and self.options.tie_break.endswith("hantei")
        if leader is None and by_hantei and winner is None:
            raise Law.VOTE.needs("a level bout goes to hantei: name the `winner`")
        if leader is None and not self.teams and self.options.tie_break == "encho":
            raise Law.ENCHO.broken("a level bout goes on until a point is scored")
        if winner not in (None, leader) and not (leader is None and by_hantei):
            raise Law.SCORE.broken(f"{dashed(score)} is no win for {who(winner or 0)}")
        bout.fought.append(Fought(leader if winner is None else winner, score))

    def whole_bout_sample(self, bout: Bout, rng: Random) -> Json:
        return {"score": rng.choices(range(3), k=2)}

    # Teams

    def after_action(self, bout: Bout) -> None:
        if not self.teams or (bout.stop and bout.stop.method == "no_contest"):
            return
        decided = self.stopped(bout, bout.stop) if bout.stop else self.bout_decision(bout)
        if not is_final(decided):
            return
        if self.is_play_off(bout) and winner_of(decided) is None:
            return
        bout.fought.append(Fought(winner_of(decided), self.bout_score(bout)))
        bout.stop, bout.clock_ms = None, None
        bout.awards, bout.sanctions, bout.exchanges = [], [], 0
        bout.bell = bout.begun = bout.running = bout.clocked = False

    def team_points(self, bout: Bout) -> list[int]:
        return [sum(each.score[seat] for each in bout.fought[: self.options.team_size]) for seat in CORNERS]

    def decision(self, bout: Bout) -> Result | None:
        if not self.teams:
            return given_whole(bout.fought[0]) if bout.fought else self.bout_decision(bout)
        if not self.is_play_off(bout):
            return None
        play_off = tally(each.winner for each in bout.fought[self.options.team_size :])
        criteria = [
            ("wins", self.standing(bout)),
            ("points", self.team_points(bout)),
            ("representatives", play_off),
        ]
        separated = first_ahead(criteria)
        return win(separated[0], Law.TEAMS, separated[1]) if separated else None

    def standing(self, bout: Bout) -> list[int]:
        if self.teams:
            return tally(each.winner for each in bout.fought[: self.options.team_size])
        score = list(bout.fought[0].score) if bout.fought else self.bout_score(bout)
        verdict = self.verdict(bout)
        if verdict and verdict.reason == "hantei":
            score[verdict.winners[0]] += 1
        return score

    def summary(self, bout: Bout) -> Json:
        marks = [
            "".join(LETTERS.get(award.technique, "?") for award in bout.awards if award.player == seat)
            for seat in CORNERS
        ]
        if bout.stop and bout.stop.method == "disqualification":
            marks = [marks[seat] if seat == bout.stop.winner else "" for seat in CORNERS]
        board = super().summary(bout) | {"points": marks, "fouls": counted(bout.sanctions)}
        if self.teams:
            board |= {"periods": [each.score for each in bout.fought], "team_points": self.team_points(bout)}
        return board

    def earlier_moments(self, bout: Bout) -> Iterator[Bout]:
        yield from super().earlier_moments(bout)
        if bout.fought:
            fought = bout.fought if self.has_begun(bout) else bout.fought[:-1]
            yield replace(bout, fought=fought, stop=None)

    def verify(self, bout: Bout) -> None:
        super().verify(bout)
        if len(bout.fought) > self.options.team_size + self.teams:
            raise Impossible("more bouts were fought than the match has", "/fought")
        if max(total(bout.awards)) > 2:
            raise Impossible("nobody can have more than two points", "/awards")
        if self.teams and self.bout_decision(bout) is not None:
            raise Impossible("a bout that is over is still in progress", "/awards")


def given_whole(fought: Fought) -> Result:
    if fought.winner is None:
        return draw(Law.ENCHO, "hikiwake")
    if ahead(fought.score) is None:
        return win(fought.winner, Law.VOTE, "hantei")
    return win(fought.winner, Law.SCORE, "points")
