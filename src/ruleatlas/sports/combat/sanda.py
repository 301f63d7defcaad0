"""Wushu sanda."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Pair,
    Result,
    Seat,
    Variant,
    awaiting,
    between,
    draw,
    event,
    indeterminate,
    length,
    note,
    quoted,
    who,
    win,
)
from ruleatlas.sports.combat.bout import (
    CORNERS,
    BoutLaw,
    Criterion,
    Stop,
    ahead,
    disqualified,
    fewer,
    first_ahead,
    is_final,
    tally,
    winner_of,
)
from ruleatlas.sports.combat.rounds import RoundLaw, RoundNumber, Timed, TimedBout

GAP = 12
Technique = Literal[
    "head_kick", "trunk_kick", "takedown", "head_punch", "trunk_punch", "thigh_kick", "falling_second"
]
TWO_POINTS = ("head_kick", "trunk_kick", "takedown")
CallKind = Literal["exit", "count", "warning", "admonition"]
Tally = Pair[Annotated[int, between(0, 999)]]
Judges = Annotated[list[Label], length(1, 5)]


class Law(Laws):
    SCORE = (
        "Each of the {options.judges} judges keeps a tally for the round. A kick to the head or trunk, or downing the"
        " opponent while staying up, scores 2; a punch to the head or trunk, a kick to the thigh or falling second, 1."
    )
    PENALTY = (
        "On every tally the opponent gains 2 for an exit, a forcible count or a warning, and 1 for an admonition. Two"
        " exits or two counts in a round lose it. A third count or a third warning loses the bout."
    )
    SCORECARD = (
        "A judge votes for the higher tally. A level one goes to fewer warnings in the round, then fewer admonitions,"
        " then the lighter athlete. A majority of all the judges takes the round; short of that the head judge rules,"
        " and may declare it drawn."
    )
    GAP = "A lead of 12 points on every tally of a round wins the bout."
    ROUNDS = (
        "Two rounds win the bout, or else the greater number of the three. If those are level it is drawn under"
        " `draws`; otherwise it goes to fewer warnings, then fewer admonitions, then extra rounds."
    )
    STOPPAGE = "A knockout wins, as does a stoppage because the opponent is outclassed or injured."


class Options(Variant):
    judges: Annotated[Literal[3, 5], note("The sideline judges.")] = 5
    draws: Annotated[bool, note("Level round wins are a draw, as in a round robin.")] = False
    round_s: Annotated[Literal[90, 120], note("The length of a round.")] = 120


class RefereeCall(Data):
    player: Seat
    kind: CallKind
    round: RoundNumber


class Bout(TimedBout, kw_only=True):
    weights_g: Pair[Annotated[int, between(1, 300_000)]] | None = None
    calls: list[RefereeCall] = []
    round_winners: list[Seat | None] = []
    live: bool = False
    """Whether this round is being recorded score by score."""
    common: Tally
    """What every judge has in this round."""
    own: dict[Label, Tally] = {}
    """What single judges have besides."""
    scorecards: dict[Label, Tally] = {}
    flags: Annotated[list[Seat | None], length(0, 5)] = []


class Sanda(Timed[Bout]):
    about = About(
        scope="A bout of rounds, by live scores, judges' tallies or votes, with exits, counts and sanctions.",
        basis="International Wushu Federation sanda rules, 2017",
        limitations=(
            "The order of criteria for level round wins is unconfirmed.",
            "Only a round that is recorded score by score is ended by the gap of 12 before its cards are in.",
        ),
    )
    laws = (Law, RoundLaw.CLOCK, BoutLaw)
    stoppages = ("ko", "outclassed", "injury")
    overruling = ("ko",)
    rest_s = 60
    options: Options

    @property
    def rounds(self) -> int:
        return 3

    @property
    def most_rounds(self) -> int:
        return 3 if self.options.draws else 99

    def initial(self) -> Bout:
        return Bout(common=[0, 0])

    def round_s(self, bout: Bout) -> int:
        return self.options.round_s

    def open_round(self, bout: Bout) -> None:
        super().open_round(bout)
        bout.live, bout.common, bout.own, bout.scorecards, bout.flags = False, [0, 0], {}, {}, []

    def not_weighed(self, bout: Bout) -> None:
        """The weights have not been given."""
        if bout.weights_g:
            raise Law.SCORECARD.broken("the weights have been given")

    @event(when=not_weighed, bare=True)
    def setup(self, bout: Bout, weights_g: Pair[Annotated[int, between(1, 300_000)]]) -> None:
        """Give the athletes' weights. They are needed only when a level tally could decide a round."""
        bout.weights_g = weights_g

    # Within a round

    @event(when=Timed.fighting, law=Law.SCORE, weight=6)
    def score(
        self,
        bout: Bout,
        player: Seat,
        value: Literal[1, 2] | None = None,
        technique: Technique | None = None,
        judges: Judges | None = None,
    ) -> None:
        """Record a score by its `value` or `technique`, for the `judges` who credited it or else for all."""
        self.engage(bout)
        points = value if technique is None else 1 + (technique in TWO_POINTS)
        if points is None:
            raise Law.SCORE.needs("say what was scored")
        if value not in (None, points):
            raise Law.SCORE.broken(f"{technique} scores {points}, not {value}")

        bout.live = True
        if judges is None:
            bout.common[player] += points
        for judge in dict.fromkeys(judges or ()):
            self.check_on_panel(bout, judge)
            bout.own.setdefault(judge, [0, 0])[player] += points

    def score_sample(self, bout: Bout, rng: Random) -> Json:
        return {"player": rng.choice(CORNERS), "value": rng.choice((1, 2))}

    def check_on_panel(self, bout: Bout, judge: str) -> None:
        if len({*bout.own, *bout.scorecards, judge}) > self.options.judges:
            raise Law.SCORECARD.broken(
                f"there are {self.options.judges} judges, and {quoted(judge)} is one more"
            )

    @event(when=Timed.fighting, law=Law.PENALTY)
    def penalty(self, bout: Bout, player: Seat, kind: Literal["exit", "warning", "admonition"]) -> None:
        """Record an exit from the platform, a warning or an admonition."""
        self.call(bout, player, kind)

    @event(when=Timed.fighting, law=Law.PENALTY, weight=0.3)
    def count(self, bout: Bout, player: Seat, reached: Annotated[int, between(8, 10)] = 8) -> None:
        """Record a forcible count. One that reaches ten is a knockout."""
        self.call(bout, player, "count")
        if reached == 10:
            bout.stop = Stop("ko", 1 - player)

    def call(self, bout: Bout, player: int, kind: CallKind) -> None:
        self.engage(bout)
        bout.calls.append(RefereeCall(player, kind, bout.round))
        bout.common[1 - player] += 1 if kind == "admonition" else 2

    # The end of a round

    def close_for_judging(self, bout: Bout) -> None:
        if len(bout.round_winners) == bout.round:
            raise Law.SCORECARD.broken(f"round {bout.round} has been decided")
        if not bout.bell:
            self.expire(bout)

    def may_be_judged(self, bout: Bout) -> None:
        """The judges have not all been heard on a round that is undecided."""
        if self.awaits(bout, "head_judge") or self.awaits(bout, "weights"):
            raise Law.SCORECARD.broken(f"the judges have been heard on round {bout.round}")

    @event(when=may_be_judged, law=Law.SCORECARD)
    def scorecard(self, bout: Bout, judge: Label, scores: Tally) -> None:
        """Record a judge's final tally for the round, with the points from the referee's calls in it."""
        self.close_for_judging(bout)
        self.check_on_panel(bout, judge)
        if judge in bout.scorecards:
            raise Law.SCORECARD.broken(f"{quoted(judge)} has already marked round {bout.round}")
        for seat in CORNERS:
            if scores[seat] < bout.common[seat]:
                raise Law.SCORECARD.broken(f"{who(seat)} has {bout.common[seat]} points on every tally")
        bout.scorecards[judge] = scores

    @event(when=may_be_judged, law=Law.SCORECARD)
    def vote(self, bout: Bout, votes: Annotated[list[Seat | None], length(3, 5)]) -> None:
        """Record for whom each judge has the round, with null for a level tally."""
        self.close_for_judging(bout)
        if len(votes) != self.options.judges:
            raise Law.SCORECARD.broken(f"there are {self.options.judges} judges, not {len(votes)}")
        bout.flags = votes

    def vote_sample(self, bout: Bout, rng: Random) -> Json:
        return {"votes": rng.choices(CORNERS, k=self.options.judges)}

    @event(law=Law.SCORECARD, weight=0.5)
    def round_result(self, bout: Bout, winner: Seat | None = None) -> None:
        """Record the head judge's ruling, or a round whose tallies are unknown. With no `winner` it is drawn."""
        self.close_for_judging(bout)
        judged = self.round_decision(bout)
        if is_final(judged) and winner_of(judged) != winner:
            raise Law.SCORECARD.broken("the tallies do not give the round that result")
        bout.round_winners.append(winner)

    def tallies(self, bout: Bout) -> list[list[int]] | None:
        """Every judge's tally for this round, if all are known."""
        if bout.scorecards:
            return list(bout.scorecards.values()) if len(bout.scorecards) == self.options.judges else None
        own = [*bout.own.values(), *[[0, 0]] * (self.options.judges - len(bout.own))]
        return [[each[0] + bout.common[0], each[1] + bout.common[1]] for each in own] if bout.live else None

    def level_criteria(self, bout: Bout, number: int | None) -> Iterator[Criterion]:
        yield "fewer_warnings", fewer(called(bout, "warning", number))
        yield "fewer_admonitions", fewer(called(bout, "admonition", number))

    def round_decision(self, bout: Bout) -> Result | None:
        for kind in ("exit", "count"):
            if (loser := ahead([calls > 1 for calls in called(bout, kind, bout.round)])) is not None:
                return win(1 - loser, Law.PENALTY)
        if not bout.bell:
            return None
        flags = bout.flags or [ahead(each) for each in self.tallies(bout) or ()]
        if not flags:
            return awaiting(
                Law.SCORECARD, f"the judges' tallies or votes for round {bout.round}", reason="scorecards"
            )
        return self.count_flags(bout, flags)

    def count_flags(self, bout: Bout, flags: Sequence[int | None]) -> Result:
        lighter = [("lighter", fewer(bout.weights_g))] if bout.weights_g else []
        favoured = first_ahead([*self.level_criteria(bout, bout.round), *lighter])
        votes = tally(favoured[0] if favoured and flag is None else flag for flag in flags)
        if 2 * max(votes) > self.options.judges:
            return win(votes.index(max(votes)), Law.SCORECARD)
        if bout.weights_g is None:
            return indeterminate(Law.SCORECARD, "the athletes' weights", reason="weights")
        return awaiting(Law.SCORECARD, f"the head judge's ruling on round {bout.round}", reason="head_judge")

    def after_action(self, bout: Bout) -> None:
        if len(bout.round_winners) < bout.round and not is_final(self.outright(bout)):
            decided = self.round_decision(bout)
            if is_final(decided):
                self.ring_bell(bout)
                bout.round_winners.append(winner_of(decided))

    # The result

    def outright(self, bout: Bout) -> Result | None:
        if losers := [seat for seat in CORNERS if called(bout, "warning")[seat] >= 3]:
            return disqualified(losers, Law.PENALTY, "three_warnings")
        if (loser := ahead([counts >= 3 for counts in called(bout, "count")])) is not None:
            return win(1 - loser, Law.PENALTY, "three_counts")
        tallies = self.tallies(bout)
        for seat in CORNERS:
            if tallies and all(each[seat] - each[1 - seat] >= GAP for each in tallies):
                return win(seat, Law.GAP, "point_gap")
        return None

    def decision(self, bout: Bout) -> Result | None:
        if outright := self.outright(bout):
            return outright
        if len(bout.round_winners) < bout.round:
            return self.round_decision(bout)

        won = self.standing(bout)
        if max(won) < 2 and bout.round < self.rounds:
            return None
        criteria = [] if self.options.draws else self.level_criteria(bout, None)
        if separated := first_ahead([("rounds", won), *criteria]):
            return win(separated[0], Law.ROUNDS, separated[1])
        return draw(Law.ROUNDS) if self.options.draws else None

    def standing(self, bout: Bout) -> list[int]:
        return tally(bout.round_winners)

    def summary(self, bout: Bout) -> Json:
        return super().summary(bout) | {
            "round_winners": bout.round_winners,
            "tallies": self.tallies(bout),
            "exits": called(bout, "exit", bout.round),
            "counts": called(bout, "count"),
            "warnings": called(bout, "warning"),
            "admonitions": called(bout, "admonition"),
        }

    def earlier_moments(self, bout: Bout) -> Iterator[Bout]:
        yield from super().earlier_moments(bout)
        if bout.calls:
            yield replace(self.rewound(bout, bout.round, bell=False), calls=bout.calls[:-1])

    def rewound(self, bout: Bout, number: int, *, bell: bool) -> Bout:
        return replace(
            super().rewound(bout, number, bell=bell),
            calls=[each for each in bout.calls if each.round <= number],
            round_winners=bout.round_winners[: number - 1 + bell],
            live=False,
            scorecards={},
        )

    def verify(self, bout: Bout) -> None:
        super().verify(bout)
        if len(bout.round_winners) not in (bout.round - 1, bout.round - 1 + bout.bell):
            raise Impossible("the rounds decided do not fit the rounds fought", "/round_winners")
        judges = self.options.judges
        if len({*bout.own, *bout.scorecards}) > judges or len(bout.flags) not in (0, judges):
            raise Impossible(f"there are {judges} judges", "/scorecards")


def called(bout: Bout, kind: str, number: int | None = None) -> list[int]:
    """Each athlete's calls of a kind, in one round or in the whole bout."""
    return tally(each.player for each in bout.calls if each.kind == kind and number in (None, each.round))
