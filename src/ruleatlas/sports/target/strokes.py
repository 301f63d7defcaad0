"""Stroke cards: rounds of holes, each scored by the strokes that it took."""

from random import Random
from typing import Annotated, TypeVar

from ruleatlas.core import (
    CommonLaw,
    Data,
    Impossible,
    Json,
    Laws,
    PerSeat,
    Seat,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing, best, ranked
from ruleatlas.sports.target.competition import Competition, Scores

MOST_STROKES = 99
NO_SCORE = 0
"""A hole that is over without a score."""
Strokes = Annotated[int, between(1, MOST_STROKES)]
HoleNumber = Annotated[int, between(1, 36)]
Round = Annotated[int, between(1, 10)]
Pars = Annotated[list[Annotated[int, between(1, 9)]], length(1, 36)]
CardHoles = Annotated[list[Annotated[int, between(0, MOST_STROKES)]], length(1, 36)]
CardTotal = Annotated[int, between(0, 36 * MOST_STROKES)]
Scorecards = Annotated[
    bool, note("The result waits for every card, which is checked against the holes recorded.")
]


class StrokeLaw(Laws):
    HOLE = (
        "A round has {rules.holes} holes, in any order. A hole's score is its strokes and penalties, and is recorded"
        " once. A score for a hole begun stroke by stroke must allow for those strokes."
    )
    TOTAL = "The lowest total wins."
    SCORECARD = (
        "A card is returned once for each round. Where a hole was not otherwise recorded, the card gives it."
    )


class CutLaw(Laws):
    CUT = "With a `cut`, only that many of the best, and any level with the last of them, go on. The others are `mc`."


class Unfinished(Data):
    index: Annotated[int, between(0, 359)]
    strokes: Annotated[int, between(0, MOST_STROKES)] = 0


class Card(Data, kw_only=True, omit_defaults=True):
    holes: list[Annotated[int, between(0, MOST_STROKES)] | None]
    """Every hole of the event, round after round."""
    added: list[Annotated[int, between(-999, 999)]]
    """For each round, the penalties that belong to no hole."""
    unfinished: Unfinished | None = None
    returned: list[Round] = []
    warnings: list[Annotated[str, length(1, 20)]] = []
    missed_cut: bool = False


class Cards(Scores, kw_only=True, omit_defaults=True):
    cards: PerSeat[Card]
    pars: Pars | None = None
    cut_made: bool = False


C = TypeVar("C", bound=Cards)


def to_par_text(strokes: int) -> str:
    return f"{strokes:+}" if strokes else "E"


class StrokePlay(Competition[C]):
    playoff_lowest_wins = True
    holes: int
    rounds: int
    cut = 0
    rounds_before_cut = 0
    out_penalty = 1
    allows_pick_up = False
    awaits_cards = False

    def new_cards(self) -> list[Card]:
        unplayed: list[int | None] = [None]
        return [Card(holes=unplayed * self.holes * self.rounds, added=[0] * self.rounds) for _ in self.seats]

    def rounds_due(self, field: C, player: int) -> int:
        short = self.cut and (not field.cut_made or field.cards[player].missed_cut)
        return self.rounds_before_cut if short else self.rounds

    def round_of(self, card: Card, number: int) -> list[int | None]:
        return card.holes[(number - 1) * self.holes : number * self.holes]

    def owes(self, field: C, player: int, /) -> bool:
        card, rounds = field.cards[player], self.rounds_due(field, player)
        if None in card.holes[: rounds * self.holes]:
            return True
        return self.awaits_cards and not set(card.returned) >= set(range(1, rounds + 1))

    def has_begun(self, field: C, player: int, /) -> bool:
        card = field.cards[player]
        return card.unfinished is not None or any(strokes is not None for strokes in card.holes)

    def perform(self, field: C, name: str, params: Json, actor: int | None) -> None:
        if (
            name == "scorecard"
            and field.stage == "confirmed"
            and not (self.awaits_cards or self.head_to_head)
        ):
            raise CommonLaw.GAME_OVER.broken(
                "the last score made the result final; the option `scorecards` keeps it open for the cards"
            )
        super().perform(field, name, params, actor)

    def set_pars(self, field: C, pars: list[int]) -> None:
        if len(pars) != self.holes:
            raise StrokeLaw.HOLE.broken(f"a round has {self.holes} pars, not {len(pars)}")
        field.pars = pars

    # Finding a hole

    def card_of(self, field: C, player: int) -> Card:
        self.check_in_event(field, player)
        return field.cards[player]

    def checked_round(self, field: C, player: int, number: int | None) -> int:
        """The round named or, failing that, the player's first that is not complete."""
        card = self.card_of(field, player)
        if number is None:
            number = card.holes.index(None) // self.holes + 1 if None in card.holes else self.rounds
        if number > self.rounds:
            raise StrokeLaw.HOLE.broken(f"there is no round {number}")
        if card.missed_cut and number > self.rounds_before_cut:
            raise CutLaw.CUT.broken(f"{who(player)} missed the cut")
        return number

    def latest_round(self, field: C, player: int, number: int | None) -> int:
        """The round named or, failing that, the last that the player has begun."""
        card = field.cards[player]
        begun = [index for index, strokes in enumerate(card.holes) if strokes is not None]
        begun += [card.unfinished.index] if card.unfinished else []
        return self.checked_round(field, player, number or max(begun, default=0) // self.holes + 1)

    def locate_offence(self, field: C, player: int, hole: int | None, round: int | None) -> int:
        """Between two rounds, the number of a hole could mean either."""
        index = self.locate(field, player, hole, round)
        if hole and not round and index // self.holes >= self.latest_round(field, player, None):
            raise StrokeLaw.HOLE.needs(f"{who(player)} is between rounds, so say which round")
        return index

    def locate(self, field: C, player: int, hole: int | None, round: int | None) -> int:
        """The index of the hole named or, failing that, of the one in progress or the round's first unplayed."""
        card = field.cards[player]
        number = self.checked_round(field, player, round)
        if hole is None and card.unfinished and round is None:
            return card.unfinished.index
        if hole is None:
            played = self.round_of(card, number)
            hole = played.index(None) + 1 if None in played else self.holes
        if hole > self.holes:
            raise StrokeLaw.HOLE.broken(f"there is no hole {hole}")
        return (number - 1) * self.holes + hole - 1

    def check_unplayed(self, field: C, player: int, index: int) -> None:
        if field.cards[player].holes[index] is not None:
            raise StrokeLaw.HOLE.broken(
                f"{who(player)} already has a score for hole {index % self.holes + 1}"
            )

    def under_way(self, field: C, player: int, index: int) -> Unfinished:
        self.check_unplayed(field, player, index)
        card = field.cards[player]
        if card.unfinished and card.unfinished.index != index:
            raise StrokeLaw.HOLE.broken(
                f"{who(player)} has not finished hole {card.unfinished.index % self.holes + 1}"
            )
        card.unfinished = card.unfinished or Unfinished(index)
        return card.unfinished

    # Scores

    @event(law=StrokeLaw.HOLE, weight=12)
    def hole(
        self,
        field: C,
        player: Seat,
        strokes: Strokes,
        *,
        hole: HoleNumber | None = None,
        round: Round | None = None,
        playoff: bool = False,
    ) -> None:
        """Record a hole, penalties included. Left out, `hole` and `round` are the player's next."""
        self.check_strokes(strokes)
        if playoff:
            self.play_off(field, player, self.playoff_score(field, player, hole, strokes))
        else:
            self.enter(field, player, self.locate(field, player, hole, round), strokes)

    def hole_sample(self, field: C, rng: Random) -> Json | None:
        waiting = self.unresolved(field)
        if not waiting:
            return None
        player = rng.choice(waiting)
        begun = field.cards[player].unfinished
        strokes = begun.strokes + 1 if begun else rng.randint(2, 4)
        if self.all_in(field):
            return {"player": player, "strokes": strokes, "hole": 1, "playoff": True}
        return {"player": player, "strokes": strokes}

    def check_strokes(self, strokes: int, /) -> None:
        """Refuse a score that no hole can have."""

    def playoff_score(self, field: C, player: int, hole: int | None, strokes: int, /) -> int:
        return strokes

    def enter(self, field: C, player: int, index: int, strokes: int, /) -> None:
        self.check_unplayed(field, player, index)
        card = field.cards[player]
        if card.unfinished and card.unfinished.index == index:
            if NO_SCORE < strokes < card.unfinished.strokes:
                raise StrokeLaw.HOLE.broken(f"{who(player)} has already taken {card.unfinished.strokes}")
            card.unfinished = None
        card.holes[index] = strokes

    @event(law=StrokeLaw.HOLE)
    def shot(
        self,
        field: C,
        player: Seat,
        *,
        holed: bool = False,
        out: bool = False,
        hole: HoleNumber | None = None,
        round: Round | None = None,
    ) -> None:
        """Play a stroke. One that goes `out` brings its own penalty."""
        if holed and out:
            raise StrokeLaw.HOLE.broken("a stroke cannot be both holed and out")
        unfinished = self.under_way(field, player, self.locate(field, player, hole, round))
        unfinished.strokes = within_limit(unfinished.strokes + 1 + out * self.out_penalty)
        score = self.score_after_shot(unfinished.strokes, holed)
        if score is not None:
            field.cards[player].unfinished = None
            self.enter(field, player, unfinished.index, score)

    def shot_sample(self, field: C, rng: Random) -> Json:
        return {"player": rng.choice(self.seats), "holed": rng.random() < 0.5}

    def score_after_shot(self, strokes: int, holed: bool, /) -> int | None:
        return strokes if holed else None

    def add_to_hole(self, field: C, player: int, index: int, strokes: int) -> None:
        holes = field.cards[player].holes
        if (score := holes[index]) is None:
            unfinished = self.under_way(field, player, index)
            unfinished.strokes = within_limit(unfinished.strokes + strokes)
        elif score != NO_SCORE:
            holes[index] = within_limit(score + strokes)

    def add_to_round(self, card: Card, number: int, strokes: int) -> None:
        if abs(card.added[number - 1] + strokes) > 999:
            raise StrokeLaw.HOLE.broken("a round cannot carry so many penalties")
        card.added[number - 1] += strokes

    @event(law=StrokeLaw.HOLE, weight=0.05)
    def replay(self, field: C, player: Seat) -> None:
        """Void the strokes of a player's unfinished hole."""
        self.card_of(field, player).unfinished = None

    def hand_in(self, field: C, player: int, holes: list[int], round: int | None) -> range:
        """Note that a card is returned, and give the indexes of its holes."""
        card = field.cards[player]
        outstanding = next(number for number in range(1, self.rounds + 2) if number not in card.returned)
        number = self.checked_round(field, player, round or min(outstanding, self.rounds))
        if number in card.returned:
            raise StrokeLaw.SCORECARD.broken(f"{who(player)} has returned the card for round {number}")
        if len(holes) != self.holes:
            raise StrokeLaw.SCORECARD.broken(f"a card has {self.holes} holes, not {len(holes)}; a blank is 0")
        card.returned.append(number)
        return range((number - 1) * self.holes, number * self.holes)

    def scorecard_sample(self, field: C, rng: Random) -> Json:
        player = rng.choice(self.unresolved(field) or self.seats)
        card = field.cards[player]
        played = self.round_of(card, min(len(card.returned) + 1, self.rounds))
        return {"player": player, "holes": [strokes or rng.randint(2, 4) for strokes in played]}

    # Standings

    def move_on(self, field: C, /) -> None:
        if not self.cut or field.cut_made:
            return
        lines = ranked(self.line(field, seat) for seat in self.seats if not field.entrants[seat].status)
        through = {line.player for line in best(lines, self.cut)}
        for line in lines:
            field.cards[line.player].missed_cut = line.player not in through
        field.cut_made = True

    def counted(self, field: C, player: int) -> dict[int, int]:
        """The finished holes that count so far, by index."""
        holes = field.cards[player].holes[: self.rounds_due(field, player) * self.holes]
        return {index: strokes for index, strokes in enumerate(holes) if strokes is not None}

    def round_totals(self, field: C, player: int) -> list[int]:
        card = field.cards[player]
        numbers = range(1, self.rounds_due(field, player) + 1)
        return [sum(filter(None, self.round_of(card, number))) + card.added[number - 1] for number in numbers]

    def allowance(self, field: C, player: int, /) -> int:
        """The handicap strokes to take off the holes played."""
        return 0

    def line(self, field: C, player: int, /) -> Standing:
        counted, rounds = self.counted(field, player), self.round_totals(field, player)
        total = sum(rounds) - self.allowance(field, player)
        to_par = total - sum(field.pars[index % self.holes] for index in counted) if field.pars else None
        working = {
            "thru": len(counted),
            "rounds": rounds,
            "to_par": None if to_par is None else to_par_text(to_par),
        }
        if not counted:
            return Standing(player, working=working)
        line = Standing(player, (total if to_par is None else to_par,), total, str(total), working=working)
        if field.cards[player].missed_cut:
            line.merit, line.status, line.listing = None, "mc", (total,)
        return line

    def verify_results(self, field: C, /) -> None:
        if field.pars and len(field.pars) != self.holes:
            raise Impossible(f"a round has {self.holes} pars", "/pars")
        holes = self.holes * self.rounds
        for seat, card in enumerate(field.cards):
            if len(card.holes) != holes or len(card.added) != self.rounds:
                raise Impossible(f"the card of {who(seat)} is not for this event", f"/cards/{seat}")
            if card.unfinished and (
                card.unfinished.index >= holes or card.holes[card.unfinished.index] is not None
            ):
                raise Impossible(f"{who(seat)} is playing a hole that is not open", f"/cards/{seat}")
            if card.missed_cut and not (self.cut and field.cut_made):
                raise Impossible(f"{who(seat)} missed a cut that was not made", f"/cards/{seat}")
            if NO_SCORE in card.holes and not self.allows_pick_up:
                raise Impossible(f"{who(seat)} has a hole without a score", f"/cards/{seat}")


def within_limit(strokes: int) -> int:
    if strokes > MOST_STROKES:
        raise StrokeLaw.HOLE.broken(f"a hole is recorded up to {MOST_STROKES} strokes")
    return strokes
