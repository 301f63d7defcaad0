"""Minigolf."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Seat, Variant, between, event, note
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.target.competition import COMPETITION_LAWS
from ruleatlas.sports.target.strokes import (
    CardHoles,
    Cards,
    CardTotal,
    Pars,
    Round,
    Scorecards,
    StrokeLaw,
    StrokePlay,
)


class Law(Laws):
    STROKE_LIMIT = (
        "A lane allows {options.max_strokes} strokes. A ball not holed by then scores one more, and the lane is"
        " over. A ball that leaves the lane is put back at a cost of {options.out_penalty}, within that limit."
    )
    PENALTY = "Penalty strokes for conduct are added to the round, not to a lane."
    TIES = (
        "A tie for first is played off by sudden death from lane 1, unless ties are shared. Under `federation` the"
        " first three places are; below them the smaller gap between best and worst round ranks higher, then that"
        " between second best and second worst."
    )


class Options(Variant):
    holes: Annotated[int, between(1, 36), note("The lanes in a round.")] = 18
    rounds: Annotated[int, between(1, 10), note("The rounds, whose totals are added.")] = 1
    max_strokes: Annotated[int, between(3, 10), note("The strokes allowed on a lane.")] = 6
    out_penalty: Annotated[Literal[0, 1], note("The cost of a ball that leaves the lane.")] = 0
    tie_break: Annotated[Literal["playoff", "shared", "federation"], note("How ties are settled.")] = (
        "playoff"
    )
    scorecards: Scorecards = False


class Minigolf(StrokePlay[Cards]):
    about = About(
        scope="One or more rounds by cards, lanes or strokes, with the stroke limit, penalties and play-offs.",
        basis="Common house rules, counting strokes as the World Minigolf Sport Federation does",
        limitations=(
            "The order of play is shown but not enforced.",
            "The `federation` tie-break has not been confirmed against the rulebook.",
        ),
    )
    laws = (StrokeLaw, Law, *COMPETITION_LAWS)
    options: Options

    def configure(self) -> None:
        self.holes, self.rounds = self.options.holes, self.options.rounds
        self.out_penalty, self.awaits_cards = self.options.out_penalty, self.options.scorecards
        self.worst = self.options.max_strokes + 1
        self.playoff_places = {"shared": 0, "playoff": 1, "federation": 3}[self.options.tie_break]

    def initial(self) -> Cards:
        return Cards(entrants=self.new_entrants(), cards=self.new_cards())

    @event(law=StrokeLaw.HOLE, weight=0.1)
    def setup(self, field: Cards, pars: Pars) -> None:
        """Give the pars, if the course has any."""
        self.set_pars(field, pars)

    def check_strokes(self, strokes: int, /) -> None:
        if not 1 <= strokes <= self.worst:
            raise Law.STROKE_LIMIT.broken(f"a lane scores from 1 to {self.worst}, not {strokes}")

    def score_after_shot(self, strokes: int, holed: bool, /) -> int | None:
        if holed:
            return min(strokes, self.worst)
        return self.worst if strokes >= self.options.max_strokes else None

    @event(law=Law.PENALTY, weight=0.2)
    def penalty(
        self,
        field: Cards,
        player: Seat,
        points: Annotated[int, between(1, 10)] = 1,
        round: Round | None = None,
    ) -> None:
        """Add penalty strokes to a round: the player's latest, unless another is named."""
        self.add_to_round(field.cards[player], self.latest_round(field, player, round), points)

    @event(law=StrokeLaw.SCORECARD, weight=0.2)
    def scorecard(
        self,
        field: Cards,
        player: Seat,
        holes: CardHoles,
        round: Round | None = None,
        total: CardTotal | None = None,
    ) -> None:
        """Record a round from its card, which must agree with any lanes already recorded. The total is worked out."""
        for index, strokes in zip(self.hand_in(field, player, holes, round), holes, strict=True):
            self.check_strokes(strokes)
            if field.cards[player].holes[index] != strokes:
                self.enter(field, player, index, strokes)

    def criteria(self, field: Cards, /) -> Sequence[Criterion]:
        if self.options.tie_break != "federation":
            return ()
        names = ("gap between best and worst round", "gap between second best and second worst round")
        return [
            Criterion(name, partial(self._gap, field, nth))
            for nth, name in enumerate(names[: self.rounds // 2])
        ]

    def _gap(self, field: Cards, nth: int, player: int) -> int:
        rounds = sorted(self.round_totals(field, player))
        return rounds[-1 - nth] - rounds[nth]

    def summary(self, field: Cards, /) -> Json:
        playing = [
            seat for seat in self.seats if not field.entrants[seat].status and None in field.cards[seat].holes
        ]
        if not playing:
            return super().summary(field) | {"lane": None, "to_play": None}
        index = min(field.cards[seat].holes.index(None) for seat in playing)
        waiting = [seat for seat in playing if field.cards[seat].holes[index] is None]
        to_play = min(waiting, key=lambda seat: (seat - index) % self.players)
        return super().summary(field) | {"lane": index % self.holes + 1, "to_play": to_play}

    def verify_results(self, field: Cards, /) -> None:
        super().verify_results(field)
        for card in field.cards:
            self.check_strokes(max(filter(None, card.holes), default=1))
