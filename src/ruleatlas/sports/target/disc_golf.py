"""Disc golf: stroke play."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Seat, Variant, between, event, note, who
from ruleatlas.sports.target.competition import COMPETITION_LAWS
from ruleatlas.sports.target.strokes import (
    NO_SCORE,
    CardHoles,
    Cards,
    CardTotal,
    CutLaw,
    HoleNumber,
    Pars,
    Round,
    Scorecards,
    StrokeLaw,
    StrokePlay,
)

Offence = Literal[
    "out_of_bounds", "lost_disc", "missed_mandatory", "stance", "practice_throw", "courtesy", "excessive_time"
]
CARD_PENALTY = 2
MINUTES_TO_SUBMIT = 30
MISSED_HOLE = 4


class Law(Laws):
    PENALTY = (
        "Out of bounds, a lost disc, a missed mandatory, a stance fault and a practice throw each cost one throw."
        " Courtesy and excessive time each bring a warning once in a round, and then one throw every time."
    )
    MISSED_HOLE = "A hole missed through absence or lateness scores its par and four more."
    SCORECARD = (
        "A card with any wrong or blank score or total adds two throws to the correct total, however many the"
        " errors. One submitted more than 30 minutes after the group finished adds two more."
    )
    DIRECTOR = "The director may add throws to a round or take them off, and that makes no card wrong."
    TIES = "Ties are shared. Under `playoff` first place is played for by sudden death, and its losers share second."


class Options(Variant):
    holes: Annotated[int, between(9, 36), note("The holes in a round.")] = 18
    rounds: Annotated[int, between(1, 6), note("The rounds, whose totals are added.")] = 1
    cut: Annotated[int, between(0, 200), note("How many play the last round, with ties; 0 for all.")] = 0
    tie_break: Annotated[Literal["shared", "playoff"], note("How a tie for first is settled.")] = "shared"
    scorecards: Scorecards = False

    def __post_init__(self) -> None:
        if self.cut and self.rounds == 1:
            raise ValueError("a cut needs more than one round")


class DiscGolf(StrokePlay[Cards]):
    about = About(
        scope="Stroke play by cards, holes or throws, with penalties, warnings, missed holes, a cut and play-offs.",
        basis="PDGA Official Rules of Disc Golf, 2024",
        limitations=(
            "Lies and violations are for the group and the director.",
            "The tee order treats the field as one group, and is shown but not enforced.",
            "Every round is on the same layout.",
        ),
    )
    laws = (StrokeLaw, Law, CutLaw, *COMPETITION_LAWS)
    options: Options

    def configure(self) -> None:
        self.holes, self.rounds = self.options.holes, self.options.rounds
        self.cut, self.rounds_before_cut = self.options.cut, self.rounds - 1
        self.playoff_places = int(self.options.tie_break == "playoff")
        self.awaits_cards = self.options.scorecards

    def initial(self) -> Cards:
        return Cards(entrants=self.new_entrants(), cards=self.new_cards())

    @event(law=StrokeLaw.HOLE)
    def setup(self, field: Cards, pars: Pars) -> None:
        """Give the pars."""
        self.set_pars(field, pars)

    def setup_sample(self, field: Cards, rng: Random) -> Json | None:
        return None if field.pars else {"pars": rng.choices((3, 3, 4), k=self.holes)}

    @event(law=Law.PENALTY, weight=0.3)
    def penalty(
        self,
        field: Cards,
        player: Seat,
        kind: Offence,
        *,
        hole: HoleNumber | None = None,
        round: Round | None = None,
    ) -> None:
        """Call a violation on a hole: the one being played, unless another is named."""
        index = self.locate_offence(field, player, hole, round)
        warnings, warning = field.cards[player].warnings, f"{kind} {index // self.holes + 1}"
        if kind in ("courtesy", "excessive_time") and warning not in warnings:
            warnings.append(warning)
        else:
            self.add_to_hole(field, player, index, 1)

    @event(law=Law.DIRECTOR, weight=0.1)
    def adjust(
        self, field: Cards, player: Seat, points: Annotated[int, between(-20, 20)], round: Round | None = None
    ) -> None:
        """The director adds throws to a round, by default the player's latest. A negative number takes them off."""
        self.add_to_round(field.cards[player], self.latest_round(field, player, round), points)

    @event(law=Law.MISSED_HOLE, weight=0.1)
    def miss_hole(
        self, field: Cards, player: Seat, hole: HoleNumber | None = None, round: Round | None = None
    ) -> None:
        """A player is absent or late for a hole."""
        index = self.locate(field, player, hole, round)
        if not field.pars:
            raise Law.MISSED_HOLE.needs("give the pars in a setup")
        self.enter(field, player, index, field.pars[index % self.holes] + MISSED_HOLE)

    @event(law=Law.SCORECARD, weight=0.2)
    def scorecard(
        self,
        field: Cards,
        player: Seat,
        holes: CardHoles,
        *,
        round: Round | None = None,
        total: CardTotal | None = None,
        late: bool = False,
        minutes: Annotated[int, between(0, 10_000)] = 0,
    ) -> None:
        """Submit a player's own card, so many `minutes` after the group finished. A blank hole or total is 0."""
        card = field.cards[player]
        indexes = self.hand_in(field, player, holes, round)
        for index, throws in zip(indexes, holes, strict=True):
            if card.holes[index] is None:
                if throws == NO_SCORE:
                    raise Law.SCORECARD.needs(
                        f"record what {who(player)} scored on hole {index % self.holes + 1}"
                    )
                self.enter(field, player, index, throws)
        wrong = [card.holes[index] for index in indexes] != holes or total not in (None, sum(holes))
        overdue = late or minutes > MINUTES_TO_SUBMIT
        self.add_to_round(card, card.returned[-1], CARD_PENALTY * (wrong + overdue))

    def summary(self, field: Cards, /) -> Json:
        order = [
            seat
            for seat in self.seats
            if not field.entrants[seat].status and not field.cards[seat].missed_cut
        ]
        for index in range(self.holes * self.rounds):
            scores = {seat: field.cards[seat].holes[index] or NO_SCORE for seat in order}
            if NO_SCORE in scores.values():
                break
            order.sort(key=scores.__getitem__)
        return super().summary(field) | {"tee_order": order}
