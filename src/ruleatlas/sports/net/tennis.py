"""Tennis, singles and doubles."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Variant, note
from ruleatlas.sports.net.ladder import ADVANTAGE_GAME, NO_AD_GAME
from ruleatlas.sports.net.lawn import (
    CODE_OF_CONDUCT,
    CodeLaw,
    FinalSet,
    LawnLaw,
    SetFormat,
    TwoServeLaw,
    TwoServeSport,
)
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw


class Law(Laws):
    GAME = (
        "A game is won with four points and a lead of two. The server's score is called first: 0, 15, 30, 40, then"
        " deuce and advantage. Under `no_ad` one point decides at deuce, in the court that the receiver picks."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3, 5], note("The most sets that can be played.")] = 3
    set_format: Annotated[
        SetFormat,
        note(
            "Sets go to 6 with a tie-break at 6-6, to 6 with none, to 4 with one at 4-4, to 4 with one at 3-3, or"
            " to 8 with one at 8-8."
        ),
    ] = "standard"
    final_set: Annotated[
        FinalSet,
        note(
            "The last possible set is like the others, has no tie-break, has one to 10 points, has one at 12-12,"
            " or is replaced by one to 10 points."
        ),
    ] = "tiebreak"
    no_ad: Annotated[bool, note("One point decides a game at deuce.")] = False
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Tennis(TwoServeSport):
    about = About(
        scope="A match by points, games or sets, with service, courts, ends, violations and retirements.",
        basis="ITF Rules of Tennis 2025",
        limitations=(
            "Line calls, foot faults and the times allowed between points are for the officials.",
            "Every tie-break needs a lead of two, so the sudden-death tie-break of Fast4 is not covered.",
            "An order of service that stays altered in a tie-break is recorded with `set_server`, not inferred.",
        ),
        records=("724 professional matches, point by point, from Jeff Sackmann's Tennis Abstract data",),
    )
    laws = (LawnLaw.MATCH, Law, LawnLaw, TwoServeLaw, CodeLaw, NetLaw.TOSS, NetLaw.TIMEOUT, *ENDING_LAWS)
    penalties = CODE_OF_CONDUCT
    options: Options

    @property
    def set_formats(self) -> tuple[SetFormat, FinalSet]:
        return self.options.set_format, self.options.final_set

    @cached_property
    def game_race(self) -> Race:
        return NO_AD_GAME if self.options.no_ad else ADVANTAGE_GAME
