"""Kiteboarding: a fleet series."""

from typing import Annotated, Literal

from ruleatlas.core import About, Label, Laws, Participants, Remark, Seat, between, event, note, who
from ruleatlas.sports.race.pieces.fleet_races import CODES
from ruleatlas.sports.race.pieces.low_point import MOST_PENALTIES, RaceNumber, Regatta, Tenths
from ruleatlas.sports.race.pieces.series import SERIES_LAWS, SERIES_LIMITATIONS, Series, SeriesOptions

TANGLE_CODES = ("dct", "rct")


class Law(Laws):
    TANGLES = (
        "A rider who breaks a rule and so causes a tangle is `dct`, or `rct` on retiring for it; either may be"
        " discarded. Each later tangle of the event, in the order of the races, is `dne`. The rider who was tangled"
        " gains only by redress."
    )
    PERCENTAGE_PENALTIES = "The percentage penalties are `scp`, and `zfp` for a start under flag Z."


class Options(SeriesOptions, kw_only=True):
    races: Annotated[int, between(1, 30), note("How many races are scheduled.")] = 5


class Kiteboarding(Series):
    about = About(
        scope="A kiteboarding fleet series: codes, tangles, penalties, redress, discards and ties.",
        basis="World Sailing Racing Rules of Sailing, 2025-2028, Appendix F.",
        limitations=(
            *SERIES_LIMITATIONS[:2],
            "Leaving other races scored by a mean out of a mean is this library's convention.",
        ),
    )
    laws = (*SERIES_LAWS, Law)
    participants = Participants(2, 200)
    options: Options
    codes = (*CODES, *TANGLE_CODES)
    penalty_kinds = ("scp", "zfp", "dpi")

    def configure(self) -> None:
        self.scheduled = self.options.races

    @event(law=Law.TANGLES, weight=0.3)
    def fault(
        self,
        regatta: Regatta,
        player: Seat,
        kind: Literal["tangle"],
        race: RaceNumber | None = None,
        retired: bool = False,
    ) -> None:
        """Record the finding that a rider caused a tangle, and whether they retired for it."""
        self.status(regatta, player, "rct" if retired else "dct", race=race)

    def status(
        self,
        regatta: Regatta,
        player: Seat,
        code: Label,
        reason: Remark | None = None,
        race: RaceNumber | None = None,
        points_tenths: Tenths | None = None,
    ) -> None:
        if code not in TANGLE_CODES:
            super().status(regatta, player, code, reason, race, points_tenths)
            return

        board = self.sailed(regatta, player, race)
        if board.code == "dnc" or board.tangles == MOST_PENALTIES:
            raise Law.TANGLES.broken(f"{who(player)} cannot have caused another tangle in that race")
        board.tangles += 1
        board.code = "dne" if board.code == "dne" else code
        board.reason, board.points_tenths, board.redress = reason, points_tenths, None

    def codes_of(self, regatta: Regatta, seat: int) -> list[str | None]:
        codes, tangles = [], 0
        for race in regatta.races:
            board = race.boats[seat]
            tangles += board.tangles
            codes.append("dne" if board.tangles and tangles > 1 else board.code)
        return codes
