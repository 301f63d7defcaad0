"""Golf: stroke play, Stableford and match play."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.target.competition import COMPETITION_LAWS
from ruleatlas.sports.target.duel import leader
from ruleatlas.sports.target.strokes import (
    MOST_STROKES,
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

GENERAL_PENALTY = 2
Handicap = Annotated[int, between(-18, 72)]
StrokeIndexes = Annotated[list[Annotated[int, between(1, 18)]], length(9, 18)]


class Law(Laws):
    PENALTY = "A penalty is one stroke or two, on the hole where it arose. A ball out of bounds costs one."
    HOLING_OUT = (
        "In stroke play, a player who does not hole out is disqualified. In a play-off, only that is lost."
    )
    SCORECARD = (
        "A hole returned too high stands. One returned too low or blank disqualifies, as does a card that is not"
        " certified; but a penalty that the player did not know of is only added to its hole. The addition is not"
        " the player's concern. In Stableford a blank scores nothing, and a low score matters only if it earns more."
    )
    STABLEFORD = (
        "In Stableford a net par earns 2 points, each stroke better one more and each worse one fewer, down to"
        " none. A pick-up earns none, and the most points win."
    )
    MATCH = (
        "In match play the lower net score wins a hole, and a concession or the general penalty loses it. The match"
        " is won by leading by more holes than remain."
    )
    HANDICAP = (
        "A playing handicap is spread over the holes from stroke index 1 up, and a plus handicap is given back from"
        " the highest index down. In a match the higher handicap receives the difference."
    )
    TIES = (
        "Ties are shared, played off by sudden death for first place, or counted back over the last round and then"
        " its last 9, 6, 3 and 1 holes by number. A net countback takes off that exact share of the handicap."
    )


class Options(Variant):
    format: Annotated[Literal["stroke", "stableford", "match"], note("The form of play.")] = "stroke"
    holes: Annotated[Literal[9, 18, 36, 54, 72], note("The holes of the event, in rounds of 18.")] = 18
    cut: Annotated[int, between(0, 200), note("How many go on after 36 holes, with ties; 0 for all.")] = 0
    handicap: Annotated[bool, note("Scores are net of playing handicaps.")] = False
    tie_break: Annotated[Literal["shared", "playoff", "countback"], note("How ties are settled.")] = "shared"
    scorecards: Scorecards = False

    def __post_init__(self) -> None:
        if self.cut and (self.holes <= 36 or self.format == "match"):
            raise ValueError("a cut needs stroke play or Stableford over more than 36 holes")
        if self.format == "match" and (self.tie_break == "countback" or self.scorecards):
            raise ValueError("a match has no countback and no scorecards")


class Course(Cards, kw_only=True, omit_defaults=True):
    handicaps: PerSeat[Handicap | None]
    stroke_indexes: StrokeIndexes | None = None


class Golf(StrokePlay[Course]):
    about = About(
        scope="Stroke play, Stableford or a match, by cards, holes or strokes, with handicaps, a cut and ties.",
        basis="R&A and USGA Rules of Golf, 2023",
        limitations=(
            "Relief and whether a rule was broken are for the players and the committee.",
            "Playing handicaps are given, not worked out, and every round is on the same course.",
            "Foursomes, four-balls and aggregate play-offs are not covered.",
        ),
    )
    laws = (StrokeLaw, Law, CutLaw, *COMPETITION_LAWS)
    rounds_before_cut = 2
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(2) if options.format == "match" else cls.participants

    def configure(self) -> None:
        self.holes = min(self.options.holes, 18)
        self.rounds = self.options.holes // self.holes
        self.cut, self.awaits_cards = self.options.cut, self.options.scorecards
        self.playoff_places = int(self.options.tie_break == "playoff")
        self.stableford = self.options.format == "stableford"
        self.head_to_head = Law.MATCH if self.options.format == "match" else None
        self.allows_pick_up = self.options.format != "stroke"
        self.playoff_lowest_wins = not self.stableford
        self.nets_each_hole = self.options.handicap and self.allows_pick_up

    def initial(self) -> Course:
        return Course(entrants=self.new_entrants(), cards=self.new_cards(), handicaps=[None] * self.players)

    @event(law=Law.HANDICAP)
    def setup(
        self,
        field: Course,
        *,
        pars: Pars | None = None,
        stroke_indexes: StrokeIndexes | None = None,
        player: Seat | None = None,
        handicap: Handicap | None = None,
    ) -> None:
        """Give the course, or a `player`'s handicap. A plus handicap is negative."""
        if pars is not None:
            self.set_pars(field, pars)
        if stroke_indexes is not None:
            self._check_indexes(stroke_indexes)
            field.stroke_indexes = stroke_indexes
        if (player is None) != (handicap is None):
            raise Law.HANDICAP.needs("a handicap and its player go together")
        if player is not None:
            if not self.options.handicap:
                raise Law.HANDICAP.broken("this is scratch play")
            field.handicaps[player] = handicap

    def setup_sample(self, field: Course, rng: Random) -> Json | None:
        if not field.pars:
            return {
                "pars": rng.choices((3, 4, 5), k=self.holes),
                "stroke_indexes": list(range(1, self.holes + 1)),
            }
        if self.options.handicap and None in field.handicaps:
            return {"player": field.handicaps.index(None), "handicap": rng.randint(-2, 24)}
        return None

    def _check_indexes(self, indexes: list[int]) -> None:
        if not len(indexes) == len(set(indexes)) == self.holes:
            raise Law.HANDICAP.broken(f"each of the {self.holes} holes has a stroke index of its own")

    def _check_scorable(self, field: Course, player: int, each_hole: bool) -> None:
        if self.stableford and not field.pars:
            raise Law.STABLEFORD.needs("give the pars in a setup")
        if not self.options.handicap:
            return
        for seat in self.seats if self.head_to_head else (player,):
            if field.handicaps[seat] is None:
                raise Law.HANDICAP.needs(f"give the handicap of {who(seat)} in a setup")
        if each_hole and not field.stroke_indexes:
            raise Law.HANDICAP.needs("give the stroke indexes in a setup")

    # Holes and cards

    def enter(self, field: Course, player: int, index: int, strokes: int, /) -> None:
        self._check_scorable(field, player, self.nets_each_hole)
        super().enter(field, player, index, strokes)
        if self.head_to_head and strokes == NO_SCORE:
            opponent = field.cards[1 - player]
            if opponent.unfinished and opponent.unfinished.index == index:
                opponent.unfinished = None

    def locate(self, field: Course, player: int, hole: int | None, round: int | None) -> int:
        """In a match, a hole that the opponent gave up needs no score, and is passed over."""
        if self.head_to_head and not field.cards[player].unfinished and round is None:
            holes, others = field.cards[player].holes, field.cards[1 - player].holes
            open_holes = (
                index for index, own in enumerate(holes) if own is None and others[index] != NO_SCORE
            )
            rounds_before, next_hole = divmod(next(open_holes, len(holes) - 1), self.holes)
            hole, round = hole or next_hole + 1, rounds_before + 1
        return super().locate(field, player, hole, round)

    def playoff_score(self, field: Course, player: int, hole: int | None, strokes: int, /) -> int:
        if not (self.options.handicap or self.stableford):
            return strokes
        if hole is None or hole > self.holes:
            raise Law.TIES.needs("say which hole of the course was played")
        self._check_scorable(field, player, each_hole=True)
        if self.stableford:
            return self._points(field, player, hole - 1, strokes)
        return strokes - self._received(field, player, hole - 1)

    @event(law=Law.HOLING_OUT, rare=True)
    def pick_up(
        self,
        field: Course,
        player: Seat,
        *,
        hole: HoleNumber | None = None,
        round: Round | None = None,
        playoff: bool = False,
    ) -> None:
        """A player does not hole out or, in a match, concedes the hole."""
        if playoff:
            self.play_off(field, player, 0 if self.stableford else MOST_STROKES)
            return
        index = self.locate(field, player, hole, round)
        self.check_unplayed(field, player, index)
        if self.allows_pick_up:
            self.enter(field, player, index, NO_SCORE)
        else:
            self.disqualify(field, player, f"did not hole out at hole {index % self.holes + 1}")

    @event(law=Law.PENALTY, weight=0.2)
    def penalty(
        self,
        field: Course,
        player: Seat,
        points: Literal[1, 2] = 1,
        *,
        hole: HoleNumber | None = None,
        round: Round | None = None,
    ) -> None:
        """Add penalty strokes to a hole: the one being played, unless another is named."""
        index = self.locate_offence(field, player, hole, round)
        if self.head_to_head and points == GENERAL_PENALTY:
            field.cards[player].holes[index] = None
            self.enter(field, player, index, NO_SCORE)
        else:
            self.add_to_hole(field, player, index, points)

    def stroke_play(self, field: Course) -> None:
        """This is not a match."""
        if self.head_to_head:
            raise Law.MATCH.broken("a match has no scorecards")

    @event(when=stroke_play, law=Law.SCORECARD, weight=0.2)
    def scorecard(
        self,
        field: Course,
        player: Seat,
        holes: CardHoles,
        *,
        round: Round | None = None,
        total: CardTotal | None = None,
        signed: bool = True,
        unknown_penalties: Annotated[list[HoleNumber], length(0, 18)] | None = None,
    ) -> None:
        """Return a card, with 0 for a blank. `unknown_penalties` names holes that omit a penalty not known of."""
        card = field.cards[player]
        faults = [] if signed else ["card not certified"]
        for number, (index, returned) in enumerate(
            zip(self.hand_in(field, player, holes, round), holes, strict=True), 1
        ):
            actual = card.holes[index]
            if returned == NO_SCORE and not self.stableford:
                faults.append(f"no score returned for hole {number}")
            elif actual is None:
                self.enter(field, player, index, returned)
            elif returned == NO_SCORE or returned > actual > NO_SCORE:
                card.holes[index] = returned
            elif self._gains(field, player, index, returned, actual) and number not in (
                unknown_penalties or ()
            ):
                faults.append(f"score returned too low for hole {number}")
        if faults:
            self.disqualify(field, player, faults[0])

    def _gains(self, field: Course, player: int, index: int, returned: int, actual: int) -> bool:
        if self.stableford:
            return self._points(field, player, index, returned) > self._points(field, player, index, actual)
        return returned < actual

    # Scoring

    def _received(self, field: Course, player: int, index: int) -> int:
        handicap = field.handicaps[player] or 0
        if self.head_to_head:
            handicap = max(0, handicap - (field.handicaps[1 - player] or 0))
        everywhere, remainder = divmod(handicap, self.holes)
        if not remainder or not field.stroke_indexes:
            return everywhere
        harder = sum(other < field.stroke_indexes[index % self.holes] for other in field.stroke_indexes)
        return everywhere + (harder < remainder)

    def _points(self, field: Course, player: int, index: int, strokes: int) -> int:
        if strokes == NO_SCORE or not field.pars:
            return 0
        return max(0, 2 + field.pars[index % self.holes] - strokes + self._received(field, player, index))

    def allowance(self, field: Course, player: int, /) -> int:
        handicap = field.handicaps[player]
        if not handicap:
            return 0
        counted = self.counted(field, player)
        if field.stroke_indexes:
            return sum(self._received(field, player, index) for index in counted)
        return handicap * len(counted) // self.holes

    def _holes_won(self, field: Course) -> tuple[list[int], int]:
        """Each player's holes in a match, and how many are still to be decided."""
        won, left = [0, 0], 0
        for index, pair in enumerate(zip(field.cards[0].holes, field.cards[1].holes, strict=True)):
            if NO_SCORE in pair:
                winner = leader([strokes != NO_SCORE for strokes in pair])
            elif None in pair:
                left += 1
                continue
            else:
                winner = leader(
                    [self._received(field, seat, index) - (pair[seat] or 0) for seat in self.seats]
                )
            if winner is not None:
                won[winner] += 1
        return won, left

    def owes(self, field: Course, player: int, /) -> bool:
        if not self.head_to_head:
            return super().owes(field, player)
        won, left = self._holes_won(field)
        return left > 0 and abs(won[0] - won[1]) <= left

    def line(self, field: Course, player: int, /) -> Standing:
        if self.head_to_head:
            won, left = self._holes_won(field)
            mark = _match_score(won[player] - won[1 - player], left)
            return Standing(
                player, (-won[player],), won[player], mark, working={"thru": self.options.holes - left}
            )
        line = super().line(field, player)
        if self.options.handicap:
            line.working |= {"gross": sum(line.working["rounds"]), "handicap": field.handicaps[player]}
        if self.stableford and line.score is not None:
            rounds = [0] * self.rounds_due(field, player)
            for index, strokes in self.counted(field, player).items():
                rounds[index // self.holes] += self._points(field, player, index, strokes)
            line.score, line.mark = sum(rounds), f"{sum(rounds)} {'pt' if sum(rounds) == 1 else 'pts'}"
            line.merit, line.listing = line.merit and (-line.score,), line.listing and (-line.score,)
            line.working |= {"rounds": rounds, "to_par": None}
        return line

    def criteria(self, field: Course, /) -> Sequence[Criterion]:
        if self.options.tie_break != "countback":
            return ()
        names = {18: "last round", 9: "last 9 holes", 6: "last 6 holes", 3: "last 3 holes", 1: "last hole"}
        return [
            Criterion(name, partial(self._last, field, holes))
            for holes, name in names.items()
            if holes <= self.holes
        ]

    def _last(self, field: Course, holes: int, player: int) -> Fraction | int:
        last = list(self.counted(field, player).items())[-holes:]
        if self.stableford:
            return -sum(self._points(field, player, index, strokes) for index, strokes in last)
        return sum(strokes for _, strokes in last) - Fraction(
            (field.handicaps[player] or 0) * holes, self.holes
        )

    def summary(self, field: Course, /) -> Json:
        summary = super().summary(field)
        if not self.head_to_head:
            return summary
        won, left = self._holes_won(field)
        scoreline = _match_score(abs(won[0] - won[1]), left)
        if codes := [entrant.status for entrant in field.entrants if entrant.status]:
            scoreline = {"dns": "walkover", "dnf": "conceded"}.get(codes[0], "disqualification")
        elif field.playoff and field.stage == "confirmed":
            scoreline = f"after {self.options.holes + (len(field.playoff) + 1) // 2} holes"
        return summary | {"score": won, "scoreline": scoreline}

    def verify_results(self, field: Course, /) -> None:
        super().verify_results(field)
        if field.stroke_indexes:
            self._check_indexes(field.stroke_indexes)
        if not self.options.handicap and any(field.handicaps):
            raise Impossible("scratch play has no handicaps", "/handicaps")


def _match_score(lead: int, left: int) -> str:
    if not lead:
        return "all square"
    if lead > left > 0:
        return f"{lead}&{left}"
    return f"{lead} up" if lead > 0 else f"{-lead} down"
