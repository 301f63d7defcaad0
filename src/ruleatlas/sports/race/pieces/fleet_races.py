"""Recording the races of a sailing series: finishes, codes, penalties and redress."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from ruleatlas.core import Impossible, Json, Label, Laws, Limits, Remark, Seat, event, places, who
from ruleatlas.sports.field import FieldEvent, named
from ruleatlas.sports.race.pieces.low_point import (
    MOST_PENALTIES,
    MOST_TENTHS,
    FleetRace,
    Mean,
    RaceNumber,
    Regatta,
    Sailed,
    Tenths,
)
from ruleatlas.sports.race.pieces.sheet import Rank
from ruleatlas.sports.race.pieces.timing import Time

CODES = ("dnc", "dns", "ocs", "ufd", "bfd", "nsc", "dnf", "ret", "dsq", "dne")
NEVER_FINISHED = ("dnc", "dns", "dnf")


class FleetLaw(Laws):
    FINISH = (
        "The finishers of a race are all given by place, all by time, or all by the points that the committee"
        " scored. Places agree with any times, and skip only for ties or for boats with a code."
    )
    STATUS = (
        "A boat without an ordinary finish has a code ({rules.code_list}), and those behind her move up. One that"
        " finished is not `dnc`, `dns` or `dnf`; only a disqualification replaces another code."
    )
    PENALTY = (
        "A percentage penalty adds 20% of the score for not finishing, rounded half up to a tenth, but makes"
        " nothing worse than that score; `dpi` adds the points stated. No other boat's score changes."
    )
    REDRESS = (
        "Redress replaces a score with stated points, or with the mean of the boat's other or earlier races,"
        " discards included, rounded half up to a tenth. She keeps her finishing place, so nobody else moves."
    )
    RACES = (
        "The series has {options.races} races unless it is ended early. A boat missing from a closed race is `dnc`."
        " An abandoned race, as one must be if nobody finishes, is struck out and sailed again. Decisions may name"
        " an earlier race."
    )


class FleetRaces(FieldEvent[Regatta]):
    codes: Sequence[str] = CODES
    penalty_kinds: Sequence[str] = ("scp", "dpi")
    scheduled: int
    has_medal_race: bool = False

    def initial(self) -> Regatta:
        return Regatta(entrants=self.new_entrants(), races=[self.new_race()], ratings=[None] * self.players)

    def new_race(self, finalists: list[int] | None = None) -> FleetRace:
        return FleetRace(boats=[Sailed() for _ in self.seats], finalists=finalists)

    @abstractmethod
    def finalists(self, regatta: Regatta) -> list[int]:
        """Who is to sail the medal race."""

    def racing(self, regatta: Regatta) -> None:
        """A race is open."""
        if regatta.ended:
            raise FleetLaw.RACES.broken("the series has ended")

    def sailed(self, regatta: Regatta, player: int, number: int | None) -> Sailed:
        """A boat's record in the race with this number, or else in the latest."""
        self.check_in_event(regatta, player)
        number = number or len(regatta.races)
        if not 0 < number <= len(regatta.races):
            raise FleetLaw.RACES.broken("that race has not been sailed")
        race = regatta.races[number - 1]
        if race.finalists is not None and player not in race.finalists:
            raise FleetLaw.RACES.broken(f"{who(player)} is not in the medal race")
        return race.boats[player]

    # Results

    @event(when=racing, law=FleetLaw.FINISH, weight=8)
    def finish(
        self,
        regatta: Regatta,
        player: Seat,
        place: Rank | None = None,
        time_ms: Time | None = None,
        points_tenths: Tenths | None = None,
    ) -> None:
        """Record a finish in the open race: by place, by elapsed time, or by the points that it scored."""
        boat = self.sailed(regatta, player, None)
        if boat.finished or boat.code in NEVER_FINISHED:
            raise FleetLaw.FINISH.broken(f"{who(player)} is already scored in this race")
        if points_tenths is None and not (place or time_ms):
            raise FleetLaw.FINISH.needs("a finish takes a place, a time or points")
        if points_tenths is not None and (place or time_ms):
            raise FleetLaw.FINISH.broken("points stand in for a place and a time")
        boat.place, boat.time_ms, boat.rating = place, time_ms, regatta.ratings[player]
        if not boat.code:
            boat.points_tenths = points_tenths

    def finish_values(self) -> Limits:
        return {"place": range(1, self.players + 1)}

    def finish_sample(self, regatta: Regatta, rng: Random) -> Json | None:
        waiting = self.unscored(regatta)
        return (
            {"player": rng.choice(waiting), "time_ms": rng.randrange(1800, 1830) * 1000} if waiting else None
        )

    def unscored(self, regatta: Regatta) -> list[int]:
        """Who is still in the series, and has no result in the latest race."""
        race = regatta.races[-1]
        fleet = self.seats if race.finalists is None else race.finalists
        return [seat for seat in fleet if not (race.boats[seat].has_result or regatta.entrants[seat].status)]

    @event(law=FleetLaw.STATUS, weight=0.5)
    def status(
        self,
        regatta: Regatta,
        player: Seat,
        code: Label,
        reason: Remark | None = None,
        race: RaceNumber | None = None,
        points_tenths: Tenths | None = None,
    ) -> None:
        """Give a boat a code in a race, and its points if the committee scores it in its own way."""
        boat = self.sailed(regatta, player, race)
        if boat.code and (code not in ("dsq", "dne") or boat.code in (code, "dne")):
            raise FleetLaw.STATUS.broken(f"{who(player)} is already {boat.code}")
        if boat.finished and code in NEVER_FINISHED:
            raise FleetLaw.STATUS.broken(f"{who(player)} finished, and so cannot be {code}")
        boat.code, boat.reason, boat.points_tenths = code, reason, points_tenths
        if code in ("dsq", "dne"):
            boat.redress = None

    @event(law=FleetLaw.PENALTY, weight=0.4)
    def penalty(
        self,
        regatta: Regatta,
        player: Seat,
        kind: Label,
        points_tenths: Tenths | None = None,
        race: RaceNumber | None = None,
    ) -> None:
        """Give a boat a scoring penalty in a race; `dpi` takes its points."""
        boat = self.sailed(regatta, player, race)
        if kind == "dpi" and not points_tenths:
            raise FleetLaw.PENALTY.needs("say how many points the penalty is")
        if kind != "dpi" and points_tenths is not None:
            raise FleetLaw.PENALTY.broken(f"{kind} is a percentage, and takes no points")
        boat.penalties.append(kind)
        boat.dpi_tenths += points_tenths or 0
        if len(boat.penalties) > MOST_PENALTIES or boat.dpi_tenths > MOST_TENTHS:
            raise FleetLaw.PENALTY.broken(f"{who(player)} can take no further penalty in that race")

    def penalty_values(self) -> Limits:
        return {"kind": self.penalty_kinds}

    @event(law=FleetLaw.REDRESS, weight=0.2)
    def redress(
        self,
        regatta: Regatta,
        player: Seat,
        points_tenths: Tenths | None = None,
        mean: Mean | None = None,
        race: RaceNumber | None = None,
    ) -> None:
        """Give a boat redress in a race: so many points, or the mean of some of her races."""
        boat = self.sailed(regatta, player, race)
        if (points_tenths is None) == (mean is None):
            raise FleetLaw.REDRESS.needs("give either the points or the races to average")
        if boat.code == "dne" or boat.tangles:
            raise FleetLaw.REDRESS.broken(f"{who(player)} is {boat.code} in that race")
        if mean == "earlier_races" and (race or len(regatta.races)) == 1:
            raise FleetLaw.REDRESS.broken("no race is earlier than the first")
        boat.redress = mean or points_tenths

    def redress_sample(self, regatta: Regatta, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "points_tenths": rng.randrange(10, 40)}

    # From race to race

    def is_last(self, regatta: Regatta) -> bool:
        medal = regatta.races[-1].finalists is not None
        return medal or (len(regatta.races) >= self.scheduled and not self.has_medal_race)

    @event(when=racing, law=FleetLaw.RACES)
    def close_round(self, regatta: Regatta) -> None:
        """Score the open race, and open any next one."""
        self.check_race(regatta)
        if self.is_last(regatta):
            regatta.ended = True
        elif len(regatta.races) < self.scheduled:
            regatta.races.append(self.new_race())
        else:
            self._open_medal_race(regatta)

    def _open_medal_race(self, regatta: Regatta) -> None:
        regatta.ended = True  # so that every race so far is scored
        regatta.races.append(self.new_race(self.finalists(regatta)))
        regatta.ended = False

    @event(when=racing, law=FleetLaw.RACES, weight=0.05)
    def cancel_round(self, regatta: Regatta) -> None:
        """Abandon the open race, which is then sailed again."""
        regatta.races[-1] = self.new_race(regatta.races[-1].finalists)

    @event(when=racing, law=FleetLaw.RACES, rare=True)
    def end_series(self, regatta: Regatta, medal_race: bool = False) -> None:
        """Sail no further race, or only the medal race. The open race counts if anything of it is recorded."""
        race = regatta.races[-1]
        if medal_race and race.finalists is not None:
            raise FleetLaw.RACES.broken("the medal race is already open")
        if race.is_blank:
            regatta.races.pop()
        else:
            self.check_race(regatta)
        regatta.ended = True
        if medal_race:
            if not regatta.races:
                raise FleetLaw.RACES.broken("no race has been sailed to choose the finalists")
            self._open_medal_race(regatta)

    def end_series_values(self) -> Limits:
        return {} if self.has_medal_race else {"medal_race": (False,)}

    def check_race(self, regatta: Regatta) -> None:
        """Refuse to score the latest race unless its order is beyond doubt."""
        race = regatta.races[-1]
        scored = [boat for boat in race.boats if boat.has_result]
        if not scored:
            raise FleetLaw.RACES.needs("the race has no result yet")
        if all(boat.code in NEVER_FINISHED for boat in scored):
            raise FleetLaw.RACES.needs("a race is scored only if a boat finishes; cancel_round abandons it")
        if lost := [seat for seat in self.unscored(regatta) if race.boats[seat].penalties]:
            raise FleetLaw.FINISH.needs(f"{named(lost)} took a penalty, but has neither a finish nor a code")

        boats = zip(race.boats, regatta.entrants, strict=True)
        finishers = [boat for boat, entrant in boats if boat.finished and not (boat.code or entrant.status)]
        _check_one_order(finishers)
        if all(boat.place for boat in finishers):
            _check_no_place_is_missing(regatta)

    def unresolved(self, regatta: Regatta, /) -> Sequence[int]:
        return ()

    def check_complete(self, regatta: Regatta) -> None:
        if regatta.ended:
            return
        if not self.is_last(regatta):
            raise FleetLaw.RACES.broken(f"race {len(regatta.races)} is not the last; end_series stops early")
        self.check_race(regatta)

    def verify_results(self, regatta: Regatta, /) -> None:
        races = regatta.races
        opening = sum(race.finalists is None for race in races)
        if (
            opening > self.scheduled
            or len(races) > opening + self.has_medal_race
            or not (races or regatta.ended)
        ):
            raise Impossible("the series cannot have had these races", "/races")
        if any(race.finalists is not None for race in races[:-1]):
            raise Impossible("a medal race is the last", "/races")
        for race in races:
            for seat, boat in enumerate(race.boats):
                if not self._is_possible(boat):
                    raise Impossible(f"{who(seat)} cannot have been scored like that", "/races")

    def _is_possible(self, boat: Sailed) -> bool:
        if boat.code not in (None, *self.codes) or any(
            each not in self.penalty_kinds for each in boat.penalties
        ):
            return False
        return not (boat.code in NEVER_FINISHED and boat.finished) and not (boat.tangles and not boat.code)


def _check_one_order(finishers: Sequence[Sailed]) -> None:
    measures = ("place", "time_ms", "points_tenths")
    if not any(all(getattr(boat, by) is not None for boat in finishers) for by in measures):
        raise FleetLaw.FINISH.needs("give every finisher a place, or every one a time, or every one points")
    timed = sorted((boat.place, boat.time_ms) for boat in finishers if boat.place and boat.time_ms)
    for (place, time), (next_place, next_time) in pairwise(timed):
        if time > next_time or (place == next_place and time != next_time):
            raise FleetLaw.FINISH.broken(f"the times contradict places {place} and {next_place}")


def _check_no_place_is_missing(regatta: Regatta) -> None:
    """A gap closes up only if a boat with a code can have left it; a boat with redress keeps her place."""
    boats = regatta.races[-1].boats
    unplaced = [
        (boat, entrant) for boat, entrant in zip(boats, regatta.entrants, strict=True) if not boat.place
    ]
    explained = sum((boat.code or entrant.status) not in (None, "dnc") for boat, entrant in unplaced)
    if any(boat.redress is not None and not boat.code for boat, _ in unplaced):
        explained = 0
    for rank, place in places((boat.place for boat in boats if boat.place), key=int):
        if place - rank > explained:
            raise FleetLaw.FINISH.needs(f"a boat that finished ahead of place {place} has no place entered")
