"""Taekwondo kyorugi, with points carried over or as the best of three rounds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Data,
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
    indeterminate,
    length,
    note,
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
    tally,
    winner_of,
)
from ruleatlas.sports.combat.points import (
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    counted,
    in_round,
    lead,
    of_technique,
    of_value,
    total,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Voting

GOLDEN_ROUND = 4
GAM_JEOM = Step("gam_jeom", 1)
GAM_JEOM_IN_BOUT, GAM_JEOM_IN_ROUND = 10, 5
Totals = Pair[Annotated[int, between(0, 999)]]


class Law(Laws):
    SCORE = (
        "A punch to the trunk scores 1, a kick to it 2, a kick to the head 3, a turning kick to the trunk 4 and one to"
        " the head {options.turning_head}."
    )
    PENALTY = (
        "A gam-jeom gives the opponent a point; one given in a rest belongs to the next round. With points carried"
        " over, the tenth loses the contest even for the leader."
    )
    TIME = "Points are carried over three rounds of {options.round_s} seconds, and the leader then wins."
    GAP = (
        "The point gap is {rules.gap}, 0 being none. With points carried over, such a lead wins at the end of the"
        " second round or at any time in the third."
    )
    GOLDEN_ROUND = (
        "A level contest has a round of 60 seconds that the first to 2 points wins. Failing that it goes to a punch"
        " scored in that round, more hits in it, more of the first three rounds won, and fewer gam-jeom in all four."
    )
    BEST_OF_THREE = (
        "Under `best_of_three` each round starts from nothing, and two win the contest. The point gap, or the"
        " opponent's fifth gam-jeom, takes a round at once. A level one goes to more points for turning kicks, then"
        " more scores of each value from the highest down, then more hits."
    )
    VOTE = "The officials vote where nothing else separates the two, and the referee's vote breaks a tie."
    STOPPAGE = (
        "The referee may stop the contest, and does so if a contestant cannot resume by the count of eight."
    )


class Options(Variant):
    format: Annotated[
        Literal["cumulative", "best_of_three"],
        note("Points are carried over, or rounds are won as since 2022."),
    ] = "cumulative"
    point_gap: Annotated[
        Annotated[int, between(0, 99)] | None,
        note("The lead that wins early; 0 for none. By default 20, or 12 under best_of_three."),
    ] = None
    round_s: Annotated[Literal[60, 90, 120], note("The length of a round.")] = 120
    turning_head: Annotated[Literal[5, 6], note("The points for a turning kick to the head.")] = 5


class RoundWon(Data):
    winner: Seat
    score: Totals | None


class Bout(PointsBout, kw_only=True):
    hits: Totals | None = None
    rounds_won: Annotated[list[RoundWon], length(0, 3)] = []


class Taekwondo(Voting[Bout], PointsSport[Bout]):
    about = About(
        scope="A contest, with gam-jeom, the point gap, the golden round and superiority, or as the best of three.",
        basis="World Taekwondo competition rules, May 2019",
        limitations=(
            "Six points for a turning kick to the head is unconfirmed.",
            "A decision changed on video replay is put right by amending the record.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    penalty_kinds = ("gam_jeom",)
    stoppages = ("rsc",)
    method_names = {"walkover": "wdr", "retirement": "wdr", "disqualification": "dsq"}
    rest_s = 60
    options: Options

    @cached_property
    def techniques(self) -> Mapping[str, int]:  # type: ignore[override]
        turning = {"turning_trunk_kick": 4, "turning_head_kick": self.options.turning_head}
        return {"punch": 1, "trunk_kick": 2, "head_kick": 3} | turning

    @property
    def cumulative(self) -> bool:
        return self.options.format == "cumulative"

    @property
    def gap(self) -> int:
        if self.options.point_gap is not None:
            return self.options.point_gap
        return 20 if self.cumulative else 12

    @property
    def rounds(self) -> int:
        return 3

    @property
    def most_rounds(self) -> int:
        return GOLDEN_ROUND if self.cumulative else 3

    @property
    def voters(self) -> Sequence[int]:
        return (3, 4)

    def initial(self) -> Bout:
        return Bout()

    def round_s(self, bout: Bout) -> int:
        return 60 if bout.round == GOLDEN_ROUND else self.options.round_s

    def open_round(self, bout: Bout) -> None:
        super().open_round(bout)
        bout.hits, bout.votes = None, []

    def penalise(self, bout: Bout, call: Call) -> None:
        self.sanction(bout, call, GAM_JEOM)

    @event(when=PointsSport.fighting, rare=True, law=Law.STOPPAGE)
    def count(self, bout: Bout, player: Seat, reached: Annotated[int, between(8, 10)] = 8) -> None:
        """Record a count over a contestant. It goes past eight only if they cannot resume."""
        self.engage(bout)
        if reached > 8:
            bout.stop = Stop("rsc", 1 - player)

    # Superiority

    def hits_are_needed(self, bout: Bout) -> None:
        """Only the hits that the sensors registered can separate the two."""
        if not self.awaits(bout, "hits"):
            raise Law.GOLDEN_ROUND.broken("the hits decide nothing now")

    @event(when=hits_are_needed, bare=True)
    def hits(self, bout: Bout, totals: Totals) -> None:
        """Give each contestant's hits on the sensors in this round."""
        bout.hits = totals

    def tie_criteria(self, bout: Bout) -> Iterator[Criterion]:
        """Those that come after the hits are reached only once the hits are known."""
        awards = in_round(bout.awards, bout.round)
        if self.cumulative:
            yield "punch", [punches > 0 for punches in of_technique(awards, "punch")]
        else:
            yield "turning_kicks", total(award for award in awards if award.value > 3)
            for value in (3, 2, 1):
                yield "higher_scores", of_value(awards, value)
        if bout.hits is None:
            return

        yield "hits", bout.hits
        if self.cumulative:
            yield "rounds_won", tally(ahead(total(in_round(bout.awards, number))) for number in (1, 2, 3))
            yield "fewer_gam_jeom", fewer(counted(bout.sanctions))

    def superiority(self, bout: Bout, law: Laws) -> Result:
        if separated := first_ahead(self.tie_criteria(bout)):
            return win(separated[0], law, "sup")
        if bout.hits is None:
            return indeterminate(law, f"the hits of round {bout.round}", reason="hits")
        return self.by_vote(bout, "sup")

    def has_gap(self, score: Sequence[int]) -> bool:
        return 0 < self.gap <= lead(score)

    def decision(self, bout: Bout) -> Result | None:
        return self.on_points(bout) if self.cumulative else self.on_rounds(bout)

    # Points carried over

    def on_points(self, bout: Bout) -> Result | None:
        gam_jeom = counted(bout.sanctions)
        if losers := [seat for seat in CORNERS if gam_jeom[seat] >= GAM_JEOM_IN_BOUT]:
            return disqualified(losers, Law.PENALTY, "pun")

        score = total(bout.awards)
        winner = ahead(score)
        if bout.round == GOLDEN_ROUND:
            if winner is not None and total(in_round(bout.awards, GOLDEN_ROUND))[winner] >= 2:
                return win(winner, Law.GOLDEN_ROUND, "gdp")
            return self.superiority(bout, Law.GOLDEN_ROUND) if bout.bell else None
        if winner is not None and self.has_gap(score) and bout.round + bout.bell >= 3:
            return win(winner, Law.GAP, "ptg")
        return win(winner, Law.TIME, "ptf") if winner is not None and self.went_the_distance(bout) else None

    # The best of three

    def round_decision(self, bout: Bout) -> Result | None:
        score = total(in_round(bout.awards, bout.round))
        out = [count >= GAM_JEOM_IN_ROUND for count in counted(in_round(bout.sanctions, bout.round))]
        if (loser := ahead(out)) is not None:
            return win(1 - loser, Law.BEST_OF_THREE)
        if not (bout.bell or self.has_gap(score) or any(out)):
            return None
        winner = ahead(score)
        return self.superiority(bout, Law.BEST_OF_THREE) if winner is None else win(winner, Law.BEST_OF_THREE)

    def round_is_open(self, bout: Bout) -> bool:
        return not self.cumulative and len(bout.rounds_won) < bout.round

    def after_action(self, bout: Bout) -> None:
        decided = self.round_decision(bout) if self.round_is_open(bout) else None
        if decided:
            self.ring_bell(bout)
        if (winner := winner_of(decided)) is not None:
            bout.rounds_won.append(RoundWon(winner, total(in_round(bout.awards, bout.round))))

    @event(when=PointsSport.fighting, law=Law.BEST_OF_THREE)
    def round_result(self, bout: Bout, winner: Seat, score: Totals | None = None) -> None:
        """Record a whole round of the best of three, for a sheet that lacks its scores."""
        self.engage(bout)
        if in_round(bout.awards, bout.round):
            raise Law.BEST_OF_THREE.broken("a round that has scores is finished score by score")
        if score is not None and score[1 - winner] > score[winner] < GAM_JEOM_IN_ROUND:
            raise Law.BEST_OF_THREE.broken(
                f"{who(winner)} is behind, and not for five gam-jeom of the opponent's"
            )
        self.ring_bell(bout)
        bout.rounds_won.append(RoundWon(winner, score))

    def round_result_values(self) -> Limits:
        return {"winner": ()} if self.cumulative else {}

    def on_rounds(self, bout: Bout) -> Result | None:
        won = self.standing(bout)
        if max(won) >= 2:
            return win(won.index(max(won)), Law.BEST_OF_THREE, "ptf")
        return self.round_decision(bout) if self.round_is_open(bout) else None

    def standing(self, bout: Bout) -> list[int]:
        if not self.cumulative:
            return tally(each.winner for each in bout.rounds_won)
        return total(award for award in bout.awards if award.round < GOLDEN_ROUND)

    def summary(self, bout: Bout) -> Json:
        board = super().summary(bout)
        for index, won in enumerate(bout.rounds_won):
            board["periods"][index] = won.score
        if board["method"] != "sup":
            board["criterion"] = None
        sanctions = bout.sanctions if self.cumulative else in_round(bout.sanctions, bout.round)
        return board | {"gam_jeom": counted(sanctions)}

    def rewound(self, bout: Bout, number: int, *, bell: bool) -> Bout:
        rounds_won = bout.rounds_won[: number - 1 + bell]
        return replace(super().rewound(bout, number, bell=bell), rounds_won=rounds_won)

    def verify(self, bout: Bout) -> None:
        super().verify(bout)
        possible = (0,) if self.cumulative else (bout.round - 1, bout.round - 1 + bout.bell)
        if len(bout.rounds_won) not in possible:
            raise Impossible("the rounds won do not fit the rounds fought", "/rounds_won")
