"""Sailing: a fleet series, level or on handicap."""

from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    Seat,
    between,
    note,
    who,
)
from ruleatlas.core.figures import rounded, time_text
from ruleatlas.sports.race.pieces import SECOND, Rank, Time, only
from ruleatlas.sports.race.pieces.low_point import MOST_RACES, Rating, Regatta, Sailed, Tenths
from ruleatlas.sports.race.pieces.series import (
    SERIES_LAWS,
    SERIES_LIMITATIONS,
    MedalLaw,
    MedalRace,
    Series,
    SeriesOptions,
)

RATINGS = {"time_on_time": "rating_thousandths", "portsmouth": "portsmouth_number"}
SCRATCH = 1000


class Law(Laws):
    HANDICAP = (
        "On handicap, each finish is an elapsed time, multiplied by the boat's rating or by 1000 over her Portsmouth"
        " number, and rounded half up to seconds. A new rating applies from the open race on."
    )
    PERCENTAGE_PENALTIES = "The percentage penalties are `scp`, and `zfp` for a start under flag Z."


class Options(SeriesOptions, kw_only=True):
    races: Annotated[int, between(1, MOST_RACES), note("How many races are scheduled.")] = 5
    handicap: Annotated[Literal["none", "time_on_time", "portsmouth"], note("How times are corrected.")] = (
        "none"
    )
    medal_race: MedalRace = False


class Sailing(Series):
    about = About(
        scope="A low-point series: places or handicap times, codes, penalties, redress, discards and ties.",
        basis="World Sailing Racing Rules of Sailing, 2025-2028, Appendix A.",
        limitations=SERIES_LIMITATIONS,
        records=("20 slalom series of the UK Windsurfing Association, as Sailwave scored them",),
    )
    laws = (*SERIES_LAWS, MedalLaw, Law)
    participants = Participants(2, 200)
    options: Options
    penalty_kinds = ("scp", "zfp", "dpi")

    def configure(self) -> None:
        self.scheduled, self.has_medal_race = self.options.races, self.options.medal_race
        self.rated_by = RATINGS.get(self.options.handicap, "")

    def start_list(
        self,
        regatta: Regatta,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        rating_thousandths: Rating | None = None,
        portsmouth_number: Rating | None = None,
    ) -> None:
        """Enter a boat's row, with her rating if the series is on handicap."""
        super().start_list(regatta, player, category=category, team=team)
        if rating := rating_thousandths or portsmouth_number:
            regatta.ratings[player] = rating
            if not regatta.ended and regatta.races[-1].boats[player].finished:
                regatta.races[-1].boats[player].rating = rating

    def start_list_values(self) -> Limits:
        return only([self.rated_by], RATINGS.values())

    def start_list_sample(self, regatta: Regatta, rng: Random) -> Json | None:
        if not self.rated_by:
            return super().start_list_sample(regatta, rng)
        return {"player": rng.choice(self.seats), self.rated_by: rng.randrange(900, 1100)}

    def finish(
        self,
        regatta: Regatta,
        player: Seat,
        place: Rank | None = None,
        time_ms: Time | None = None,
        points_tenths: Tenths | None = None,
    ) -> None:
        if self.rated_by and time_ms and not regatta.ratings[player]:
            raise Law.HANDICAP.needs(f"the start list gives {who(player)} no {self.rated_by}")
        super().finish(regatta, player, place, time_ms, points_tenths)

    def finish_values(self) -> Limits:
        return {"place": ()} if self.rated_by else super().finish_values()

    def finishing_ms(self, boat: Sailed) -> int:
        if not (self.rated_by and boat.rating and boat.time_ms):
            return super().finishing_ms(boat)
        factor = Fraction(boat.rating, SCRATCH)
        if self.options.handicap == "portsmouth":
            factor = 1 / factor
        return rounded(boat.time_ms * factor, SECOND)

    def printed_times(self, boat: Sailed) -> Json:
        times = super().printed_times(boat)
        if times and self.rated_by:
            times["corrected_time"] = time_text(self.finishing_ms(boat))
        return times

    def verify_results(self, regatta: Regatta, /) -> None:
        super().verify_results(regatta)
        boats = (boat for race in regatta.races for boat in race.boats)
        if self.rated_by and any(boat.place or (boat.time_ms and not boat.rating) for boat in boats):
            raise Impossible("a finish on handicap is a time with a rating", "/races")
