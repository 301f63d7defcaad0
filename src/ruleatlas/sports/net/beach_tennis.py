"""Beach tennis, singles and doubles."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Variant, note
from ruleatlas.sports.net.ladder import NO_AD_GAME
from ruleatlas.sports.net.lawn import CODE_OF_CONDUCT, CodeLaw, FinalSet, LawnLaw, LawnSport, SetFormat
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw


class Law(Laws):
    GAME = "The first side with four points wins a game. They are called 0, 15, 30 and 40, and at deuce one decides."
    LET = "A serve that touches the net is in play. A point is replayed for outside interference."
    LINEUP = (
        "In doubles a pair may choose its serving order anew for each set. There is no order of receiving."
    )
    ENDS = (
        "Ends change after each odd game of a set. In a tie-break they change after the first point and then every"
        " four or, if `tiebreak_ends` is `six`, every six."
    )


class Options(Variant):
    set_format: Annotated[
        Literal["standard", "short", "pro"],
        note("Sets go to 6, 4 or 8 games, with a tie-break when level there."),
    ] = "standard"
    final_set: Annotated[
        Literal["tiebreak", "match_tiebreak"],
        note("The third set is like the others, or is replaced by a tie-break to 10 points."),
    ] = "tiebreak"
    tiebreak_ends: Annotated[
        Literal["four", "six"],
        note("In a tie-break ends change after one point and every four, or every six."),
    ] = "four"
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class BeachTennis(LawnSport):
    about = About(
        scope="A match by points, games or sets, with service, ends, violations and retirements.",
        basis="ITF Rules of Beach Tennis",
        limitations=(
            "The changes of ends in a tie-break are unconfirmed for the current edition.",
            "Line calls and the no-go zone at the net are for the officials.",
        ),
    )
    laws = (
        LawnLaw.MATCH,
        Law.GAME,
        LawnLaw,
        NetLaw.FAULT,
        Law,
        CodeLaw,
        NetLaw.TOSS,
        NetLaw.TIMEOUT,
        *ENDING_LAWS,
    )
    penalties = CODE_OF_CONDUCT
    service_lets = False
    options: Options

    @property
    def set_formats(self) -> tuple[SetFormat, FinalSet]:
        return self.options.set_format, self.options.final_set

    @cached_property
    def game_race(self) -> Race:
        return NO_AD_GAME

    def changes_in_tiebreak(self, points_played: int) -> int:
        if self.options.tiebreak_ends == "six":
            return super().changes_in_tiebreak(points_played)
        return (points_played + 3) // 4
