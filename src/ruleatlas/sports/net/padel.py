"""Padel, between two pairs."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Variant, note
from ruleatlas.sports.net.conduct import Penalty
from ruleatlas.sports.net.ladder import ADVANTAGE_GAME, NO_AD_GAME
from ruleatlas.sports.net.lawn import FinalSet, LawnLaw, SetFormat, TwoServeLaw, TwoServeSport
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw

GAMES = {"advantage": ADVANTAGE_GAME, "golden_point": NO_AD_GAME, "star_point": Race(4, cap=6)}


class Law(Laws):
    GAME = (
        "A game is won with four points and a lead of two, called 0, 15, 30, 40, deuce and advantage. A golden point"
        " decides it at the first deuce, and a star point at the third. Neither is played in a tie-break."
    )
    CONDUCT = (
        "A pair's misconduct costs a warning, then a point, then the match, whichever partner offends. The umpire"
        " may skip a step but never goes back."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3], note("The most sets that can be played.")] = 3
    deuce: Annotated[
        Literal["advantage", "golden_point", "star_point"],
        note("Advantages are unlimited, or one point decides at the first deuce, or at the third."),
    ] = "advantage"
    set_format: Annotated[
        Literal["standard", "short", "pro"],
        note("Sets go to 6, 4 or 8 games, with a tie-break when level there."),
    ] = "standard"
    final_set: Annotated[
        Literal["tiebreak", "advantage", "match_tiebreak"],
        note(
            "The last possible set is like the others, has no tie-break, or is replaced by one to 10 points."
        ),
    ] = "tiebreak"


class Padel(TwoServeSport):
    about = About(
        scope="A match by points, games or sets, with both pairs' orders, deciding points, ends and penalties.",
        basis="FIP Rules of Padel 2026",
        limitations=("Play off the walls and outside the court, and time violations, are for the umpire.",),
    )
    laws = (LawnLaw.MATCH, Law.GAME, LawnLaw, TwoServeLaw, Law, NetLaw.TOSS, NetLaw.TIMEOUT, *ENDING_LAWS)
    penalties = {
        "warning": Penalty(step=1),
        "point": Penalty(points=1, step=2),
        "disqualification": Penalty(match=True),
    }
    options: Options

    @property
    def on_court(self) -> int:
        return 2

    @property
    def set_formats(self) -> tuple[SetFormat, FinalSet]:
        return self.options.set_format, self.options.final_set

    @cached_property
    def game_race(self) -> Race:
        return GAMES[self.options.deuce]
