"""The Gaelic games, football and hurling, which differ in their scores and their black card."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Variant, note
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import SENDING_OFF, WARNING, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Owed, Sheet
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions

EXTRA_TIME_SUBSTITUTIONS = 3
BLACK = Sanction(10 * MINUTE)
LIMITATIONS = (
    "Fouls and added time are for the referee.",
    "The limit of 26 listed players between counties is not checked.",
    "The details of the penalty shoot-out are not confirmed.",
)


class GaelicLaw(Laws):
    LINEUP = "A side has 15 players, one of them in goal, and lists up to 30. It needs 13 to start."
    PERIODS = "There are two halves of {options.period_minutes} minutes, to which the referee adds time."
    RESTARTS = (
        "Each half starts with a throw-in. After a score, the side that conceded restarts from its goal."
    )
    SET_PIECES = (
        "A penalty or a free that has been awarded is taken even after time. A penalty sent over the bar is a"
        " point."
    )
    SUBSTITUTIONS = (
        "Unless they roll, a side has {options.substitutions} substitutions, and 3 in extra time. Replacements"
        " for `blood` or `concussion` are temporary and are not counted. Otherwise a player who has been replaced"
        " returns only if the referee allows it (`authorised`)."
    )
    SUSPENSIONS = "A black card leaves the side one short for 10 minutes, which run on into extra time."
    RESULT = "The higher total wins, however it is made up. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Extra time is two halves of 10 minutes, both played out. All cards carry into it. A side may start it with"
        " a new line-up at no cost, and players who were replaced may take part again."
    )
    SHOOTOUT = (
        "Five players of each side take penalties in turn, stopping once one side cannot catch up. The same five"
        " then go on until one side leads. Only a goal counts: a ball over the bar is a miss."
    )


class GaelicOptions(Variant):
    tie_break: Annotated[
        Literal["none", "extra_time", "extra_time_shootout"], note("What follows a level match.")
    ] = "none"
    period_minutes: Annotated[Literal[30, 35], note("The length of a half; 35 between counties.")] = 30


class GaelicGame(Shootouts[Sheet], Suspensions[Sheet], SetPieces[Sheet], Restarts[Sheet]):
    options: "FootballOptions | HurlingOptions"

    squad = Squad(players=15, listed=30, to_start=13)
    added_time = True
    starts_alternate = False
    players_return = False
    temporary_reasons = free_reasons = ("blood", "concussion")
    return_reasons = (*temporary_reasons, "authorised")
    reasons = ("injury", *return_reasons)
    procedure = Procedure(later_takers="same_takers")

    def initial(self) -> Sheet:
        return Sheet()

    def plan(self) -> Schedule:
        tie_break = self.options.tie_break
        extra_time = [] if tie_break == "none" else in_full(2, 10 * MINUTE)
        halves = in_full(2, self.options.period_minutes * MINUTE)
        return Schedule(halves, extra_time, shootout=tie_break == "extra_time_shootout")

    def score_kinds(self) -> Mapping[str, int]:
        return {"point": 1, "goal": 3}

    @property
    def awardable(self) -> list[str]:
        return [kind for kind in self.set_pieces if kind not in self.points]

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": WARNING, "black": BLACK, "red": SENDING_OFF}

    def sanction_for(self, sheet: Sheet, card: Booking) -> Sanction:
        return SENDING_OFF if earlier(sheet, card) else self.sanctions[card.kind]

    def substitution_limit(self, sheet: Sheet, side: int) -> int | None:
        if self.options.substitutions == "rolling":
            return None
        return EXTRA_TIME_SUBSTITUTIONS if self.in_overtime(sheet) else self.options.substitutions

    def open_period(self, sheet: Sheet) -> None:
        super().open_period(sheet)
        if self.current(sheet).opens:
            for roster in sheet.rosters:
                roster.substitutions = 0
                roster.recall_replaced()

    def check_no_substitution(self, sheet: Sheet, side: int, members: list[str]) -> None:
        starts_extra_time = sheet.in_interval and self.current(sheet).opens
        if not starts_extra_time:
            super().check_no_substitution(sheet, side, members)

    def goals_and_points(self, sheet: Sheet, side: int) -> tuple[int, int]:
        return sheet.count(side, "goal"), sheet.count(side, "point") + 2 * sheet.count(side, "two_pointer")

    def score_text(self, sheet: Sheet) -> str:
        tallies = (self.goals_and_points(sheet, side) for side in self.seats)
        return " v ".join(f"{goals}-{points} ({3 * goals + points})" for goals, points in tallies)

    def summary(self, sheet: Sheet, /) -> Json:
        goals, points = zip(*(self.goals_and_points(sheet, side) for side in self.seats), strict=True)
        return super().summary(sheet) | {"goals": list(goals), "points": list(points)}


class FootballLaw(Laws):
    SCORING = (
        "A goal counts 3 and a point 1, and a score is shown as goals-points. Under `two_pointers`, a kick over"
        " the bar from outside the 40-metre arc adds 2 to the points; a 45 is still 1."
    )
    CARDS = (
        "A yellow card is a caution. A second card, yellow or black, sends the player off unreplaced, as does a"
        " red."
    )


class FootballOptions(GaelicOptions):
    two_pointers: Annotated[bool, note("Kicks from outside the arc count 2, as they have since 2025.")] = (
        False
    )
    substitutions: Annotated[Literal[5, 6, "rolling"], note("How many substitutions each side has.")] = 5


class GaelicFootball(GaelicGame):
    about = About(
        scope="A match: goals and points, penalties, cards, substitutions, extra time and the shoot-out.",
        basis="GAA Official Guide Part 2, 2024",
        limitations=(*LIMITATIONS, "Of the changes of 2025, only the two-pointer is covered."),
    )
    laws = (FootballLaw, GaelicLaw, *COMMON_LAWS)
    options: FootballOptions

    def configure(self) -> None:
        kicks = {"penalty": "goal", "free": "point", "forty_five": "point"}
        self.set_pieces = kicks | {kind: kind for kind in self.points}

    def score_kinds(self) -> Mapping[str, int]:
        return {**super().score_kinds(), **({"two_pointer": 2} if self.options.two_pointers else {})}

    def summary(self, sheet: Sheet, /) -> Json:
        two_pointers = [sheet.count(side, "two_pointer") for side in self.seats]
        return super().summary(sheet) | {"two_pointers": two_pointers}


class HurlingLaw(Laws):
    SCORING = (
        "A goal counts 3 and a point 1, and a score is shown as goals-points. A free, a 65 or a sideline cut over"
        " the bar is 1."
    )
    CARDS = (
        "A yellow card is a caution. A second card sends the player off unreplaced, as does a red. There is a"
        " black card only under `black_card`: it is for a cynical foul that denies a goal chance, and also gives"
        " a penalty."
    )


class HurlingOptions(GaelicOptions):
    black_card: Annotated[bool, note("The black card is in use, as between counties.")] = False
    substitutions: Annotated[Literal[5, "rolling"], note("How many substitutions each side has.")] = 5


class Hurling(GaelicGame):
    about = About(
        scope="A match: goals and points, penalties, cards, substitutions, extra time and the shoot-out.",
        basis="GAA Official Guide Part 2, 2024, for club hurling",
        limitations=LIMITATIONS,
    )
    laws = (HurlingLaw, GaelicLaw, *COMMON_LAWS)
    options: HurlingOptions

    def configure(self) -> None:
        pucks = {"penalty": "goal", "free": "point", "sixty_five": "point", "sideline_cut": "point"}
        self.set_pieces = pucks | {kind: kind for kind in self.points}

    def card_kinds(self) -> Mapping[str, Sanction]:
        return super().card_kinds() if self.options.black_card else {"yellow": WARNING, "red": SENDING_OFF}

    def impose(self, sheet: Sheet, card: Booking, sanction: Sanction) -> None:
        super().impose(sheet, card, sanction)
        if card.kind == "black" and sheet.phase == "play" and not card.on_bench and not self.awarded(sheet):
            sheet.owed = [Owed(1 - card.side, "penalty", awarded=False)]
