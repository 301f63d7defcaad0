"""Nine-pin bowling, classic."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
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
from ruleatlas.sports.target.competition import COMPETITION_LAWS, Competition, Scores
from ruleatlas.sports.target.lineups import Lineup, LineupLaw, check_lineup, place_in

PINS = 9
ROLLOFF_DELIVERIES = 3
Pins = Annotated[int, between(0, PINS)]
PinNumbers = Annotated[list[Annotated[int, between(1, PINS)]], length(0, PINS)]
Pinfall = Annotated[int, between(0, 25 * PINS)]
Deliveries = Annotated[int, between(0, 50)]


class Law(Laws):
    LANE = (
        "On each of {rules.lanes} lanes a player has {rules.half} deliveries at a full set of nine, then as many"
        " clearing, in which fallen pins stay down until all nine are. A pin is a point, and a delivery that fells"
        " none is a miss. Deliveries not made in the lane's time are lost."
    )
    CARDS = (
        "A first infringement is a yellow card, and its pins count. Each later one uses the delivery and scores"
        " nothing, though in clearing its pins stay down."
    )
    TOTAL = (
        "The most pins win. Ties go to the better clearing and then the fewer misses or, under `rolloff`, first place"
        " goes to the best of three deliveries each at a full set, as often as it takes."
    )
    SETS = (
        "In a duel each lane is a set point, halved if level. More set points win, and then more pins. Between"
        " teams each duel is a team point and the higher pin total two, all halved if level."
    )


class Options(Variant):
    scoring: Annotated[Literal["total", "sets"], note("By pins, or as a duel of two in sets.")] = "total"
    deliveries: Annotated[Literal[100, 120, 200], note("In lanes of 30 for 120, and otherwise of 50.")] = 120
    team_size: Annotated[Literal[1, 4, 6], note("The players whose pins are added.")] = 1
    tie_break: Annotated[Literal["clearing", "rolloff"], note("How ties are settled.")] = "clearing"


class Lane(Data, omit_defaults=True):
    deliveries: Deliveries = 0
    full: Pinfall = 0
    clearing: Pinfall = 0
    misses: Deliveries | None = 0


class Bowler(Data, omit_defaults=True):
    lanes: list[Lane]
    standing: Annotated[int, between(1, PINS)] = PINS
    down: PinNumbers = []
    warned: bool = False


class Entry(Data, omit_defaults=True):
    bowlers: list[Bowler]
    members: Lineup = []
    rolloff: Annotated[list[Pins], length(0, ROLLOFF_DELIVERIES - 1)] = []


class Alley(Scores, kw_only=True, omit_defaults=True):
    entries: PerSeat[Entry]


class NinePin(Competition[Alley]):
    about = About(
        scope="Individuals or teams by lanes or deliveries, on total pins or in sets, with cards and roll-offs.",
        basis="World Ninepin Bowling Association, Ninepin Bowling Classic",
        limitations=(
            "Infringements and the time on a lane are for the referee.",
            "The order of tie-breaks, and that pins felled by a void delivery stay down, have not been confirmed.",
            "Substitutes are not followed, and in a team match only the match is rolled off, not a drawn duel.",
        ),
    )
    laws = (Law, LineupLaw, *COMPETITION_LAWS)
    participants = Participants(2, 200)
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(2) if options.scoring == "sets" else cls.participants

    def configure(self) -> None:
        self.half = 15 if self.options.deliveries == 120 else 25
        self.lanes = self.options.deliveries // (2 * self.half)
        self.playoff_places = int(self.options.tie_break == "rolloff")
        self.head_to_head = Law.SETS if self.options.scoring == "sets" else None

    def initial(self) -> Alley:
        def entry() -> Entry:
            return Entry([Bowler([Lane() for _ in range(self.lanes)]) for _ in range(self.options.team_size)])

        return Alley(entrants=self.new_entrants(), entries=[entry() for _ in self.seats])

    @event(law=LineupLaw.TEAM, weight=0)
    def setup(self, field: Alley, player: Seat, members: Lineup) -> None:
        """Name a team's members in the order of their duels."""
        if self.has_begun(field, player):
            raise LineupLaw.TEAM.broken(f"{who(player)} has begun")
        check_lineup(members, self.options.team_size)
        field.entries[player].members = members

    def _bowler(self, field: Alley, player: int, member: str | None) -> Bowler:
        self.check_in_event(field, player)
        entry = field.entries[player]
        return entry.bowlers[place_in(entry.members, member, self.options.team_size, player)]

    def _done(self, lane: Lane) -> bool:
        return lane.deliveries == 2 * self.half

    def _open_lane(self, bowler: Bowler, player: int) -> Lane:
        for lane in bowler.lanes:
            if not self._done(lane):
                return lane
        raise Law.LANE.broken(f"{who(player)} has played every lane")

    @event(law=Law.LANE, weight=3)
    def shot(
        self,
        field: Alley,
        player: Seat,
        pins: Pins | None = None,
        *,
        fallen: PinNumbers | None = None,
        foul: bool = False,
        member: Label | None = None,
        playoff: bool = False,
    ) -> None:
        """Make a delivery, by the count of `pins` or the numbers of those `fallen`. A `foul` brings its card."""
        pins = _count(pins, fallen)
        bowler = self._bowler(field, player, member)
        scored = 0 if foul and bowler.warned else pins
        bowler.warned |= foul
        if playoff:
            self._roll_off(field, player, scored)
            return
        lane = self._open_lane(bowler, player)
        if lane.deliveries < self.half:
            lane.full += scored
        else:
            _clear(bowler, pins, fallen or [])
            lane.clearing += scored
        lane.misses = (lane.misses or 0) + (not pins)
        lane.deliveries += 1
        if self._done(lane):
            self._close(bowler, lane)

    def shot_sample(self, field: Alley, rng: Random) -> Json | None:
        turn = self._sample_turn(field, rng)
        return turn and turn | {"pins": rng.randint(0, 7), "playoff": self.all_in(field)}

    def _sample_turn(self, field: Alley, rng: Random) -> Json | None:
        waiting = self.unresolved(field)
        return (
            {"player": rng.choice(waiting), "member": str(rng.randrange(self.options.team_size))}
            if waiting
            else None
        )

    def _roll_off(self, field: Alley, player: int, pins: int) -> None:
        self.check_playoff_due(field, player)
        entry = field.entries[player]
        entry.rolloff.append(pins)
        if len(entry.rolloff) == ROLLOFF_DELIVERIES:
            self.play_off(field, player, sum(entry.rolloff))
            entry.rolloff = []

    def _close(self, bowler: Bowler, lane: Lane) -> None:
        lane.deliveries = 2 * self.half
        bowler.standing, bowler.down = PINS, []

    @event(law=Law.LANE, weight=2)
    def series(
        self,
        field: Alley,
        player: Seat,
        full: Pinfall,
        clearing: Pinfall,
        *,
        misses: Deliveries | None = None,
        member: Label | None = None,
        number: Annotated[int, between(1, 4)] | None = None,
    ) -> None:
        """Record a player's next lane or, by its `number`, give an earlier one again with its misses."""
        bowler = self._bowler(field, player, member)
        finished = [lane for lane in bowler.lanes if self._done(lane)]
        if number is not None and number <= len(finished):
            self._add_misses(finished[number - 1], Lane(2 * self.half, full, clearing, misses))
            return
        lane = self._open_lane(bowler, player)
        if number not in (None, len(finished) + 1):
            raise Law.LANE.broken(f"{who(player)} has not come to lane {number}")
        full_left = max(0, self.half - lane.deliveries)
        clearing_left = 2 * self.half - lane.deliveries - full_left
        most_clearing = bowler.standing + PINS * (clearing_left - 1)
        if not (0 <= full - lane.full <= PINS * full_left and 0 <= clearing - lane.clearing <= most_clearing):
            raise Law.LANE.broken(
                f"{who(player)} cannot score {full} full and {clearing} clearing on this lane"
            )
        fewest_hits = _fewest_hits(full - lane.full, clearing - lane.clearing)
        if (
            misses is not None
            and not 0 <= misses - (lane.misses or 0) <= full_left + clearing_left - fewest_hits
        ):
            raise Law.LANE.broken(f"that score does not allow {misses} misses")
        lane.full, lane.clearing, lane.misses = full, clearing, misses
        self._close(bowler, lane)

    def _add_misses(self, lane: Lane, line: Lane) -> None:
        if (line.full, line.clearing) != (lane.full, lane.clearing) or lane.misses not in (None, line.misses):
            raise Law.LANE.broken(
                f"that lane is recorded, with {lane.full} full and {lane.clearing} clearing"
            )
        if (line.misses or 0) > lane.deliveries - _fewest_hits(lane.full, lane.clearing):
            raise Law.LANE.broken(f"that score does not allow {line.misses} misses")
        lane.misses = line.misses

    def series_sample(self, field: Alley, rng: Random) -> Json | None:
        line = {"full": rng.randint(70, 110), "clearing": rng.randint(30, 70), "misses": rng.randint(0, 4)}
        return (turn := self._sample_turn(field, rng)) and turn | line

    @event(law=Law.CARDS, weight=0.1)
    def card(self, field: Alley, player: Seat, member: Label | None = None) -> None:
        """Show the yellow card apart from a delivery. A later infringement is a `foul` on its delivery."""
        bowler = self._bowler(field, player, member)
        if bowler.warned:
            raise Law.CARDS.broken(f"{who(player)} has been warned, so the delivery is void")
        bowler.warned = True

    @event(law=Law.LANE, weight=0.1)
    def time_up(self, field: Alley, player: Seat, member: Label | None = None) -> None:
        """A player's time on a lane runs out."""
        bowler = self._bowler(field, player, member)
        self._close(bowler, self._open_lane(bowler, player))

    def owes(self, field: Alley, player: int, /) -> bool:
        return not all(self._done(bowler.lanes[-1]) for bowler in field.entries[player].bowlers)

    def has_begun(self, field: Alley, player: int, /) -> bool:
        return any(bowler.lanes[0].deliveries for bowler in field.entries[player].bowlers)

    def line(self, field: Alley, player: int, /) -> Standing:
        entry = field.entries[player]
        working = _tally(_lanes(entry))
        sheets = [
            {"lanes": [_tally([lane]) for lane in each.lanes if lane.deliveries]} for each in entry.bowlers
        ]
        if self.options.team_size == 1:
            working |= sheets[0] | {"standing": entry.bowlers[0].standing}
        else:
            working["members"] = [
                {"member": name} | sheet for name, sheet in zip(entry.members, sheets, strict=False)
            ]
        pins = working["total"]
        if not self.has_begun(field, player):
            return Standing(player, working=working)
        if not self.head_to_head:
            return Standing(player, (-pins,), pins, str(pins), working=working)
        halves = self._match_halves(field, player)
        merit = (-halves, -pins) if self.options.team_size == 1 else (-halves,)
        return Standing(player, merit, pins, f"{halves // 2}{'.5' * (halves % 2)}", working=working)

    def _set_halves(self, own: Bowler, other: Bowler) -> int:
        """Set points, doubled so that a shared one is whole."""
        pairs = zip(own.lanes, other.lanes, strict=True)
        return sum(_halves(_pins([a]), _pins([b])) for a, b in pairs if self._done(a) and self._done(b))

    def _match_halves(self, field: Alley, player: int) -> int:
        own, other = field.entries[player], field.entries[1 - player]
        if self.options.team_size == 1:
            return self._set_halves(own.bowlers[0], other.bowlers[0])
        halves = sum(
            _halves((self._set_halves(a, b), _pins(a.lanes)), (self._set_halves(b, a), _pins(b.lanes)))
            for a, b in zip(own.bowlers, other.bowlers, strict=True)
            if self._done(a.lanes[-1]) and self._done(b.lanes[-1])
        )
        finished = not self.owes(field, 0) and not self.owes(field, 1)
        return halves + 2 * finished * _halves(_pins(_lanes(own)), _pins(_lanes(other)))

    def criteria(self, field: Alley, /) -> Sequence[Criterion]:
        if self.head_to_head or self.playoff_places:
            return ()
        return (
            Criterion("clearing", lambda seat: -_tally(_lanes(field.entries[seat]))["clearing"]),
            Criterion("misses", lambda seat: _tally(_lanes(field.entries[seat]))["misses"]),
        )

    def verify_results(self, field: Alley, /) -> None:
        for seat, entry in enumerate(field.entries):
            check_lineup(entry.members, self.options.team_size)
            if [len(bowler.lanes) for bowler in entry.bowlers] != [self.lanes] * self.options.team_size:
                raise Impossible(f"the entry of {who(seat)} is not for this event", f"/entries/{seat}")
            for lane in _lanes(entry):
                at_full = min(lane.deliveries, self.half)
                if (
                    lane.deliveries > 2 * self.half
                    or lane.full > PINS * at_full
                    or lane.clearing > PINS * (lane.deliveries - at_full)
                ):
                    raise Impossible(f"{who(seat)} has a lane that cannot be played", f"/entries/{seat}")


def _count(pins: int | None, fallen: list[int] | None) -> int:
    if fallen is None:
        if pins is None:
            raise Law.LANE.needs("give the pins that fell")
        return pins
    if len(set(fallen)) < len(fallen) or pins not in (None, len(fallen)):
        raise Law.LANE.broken("the pins fallen are each named once, and agree with the count")
    return len(fallen)


def _fewest_hits(full: int, clearing: int) -> int:
    return ceil(full / PINS) + ceil(clearing / PINS)


def _clear(bowler: Bowler, pins: int, fallen: list[int]) -> None:
    if pins > bowler.standing:
        raise Law.LANE.broken(f"{pins} pins cannot fall with {bowler.standing} standing")
    if again := set(fallen) & set(bowler.down):
        raise Law.LANE.broken(f"pin {min(again)} is already down")
    bowler.down = bowler.down + fallen if pins < bowler.standing else []
    bowler.standing = bowler.standing - pins or PINS


def _lanes(entry: Entry) -> list[Lane]:
    return [lane for bowler in entry.bowlers for lane in bowler.lanes]


def _pins(lanes: list[Lane]) -> int:
    return sum(lane.full + lane.clearing for lane in lanes)


def _tally(lanes: list[Lane]) -> Json:
    misses = [lane.misses for lane in lanes]
    return {
        "full": sum(lane.full for lane in lanes),
        "clearing": sum(lane.clearing for lane in lanes),
        "misses": None if None in misses else sum(filter(None, misses)),
        "total": _pins(lanes),
    }


def _halves(own: int | tuple[int, int], other: int | tuple[int, int]) -> int:
    return 1 if own == other else 2 * (sorted([own, other])[1] == own)
