"""Rugby league."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Label, Laws, Pair, Seat, Variant, note, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import SENDING_OFF, Sanction
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.rugby import Rugby
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.sheet import Sheet


class Law(Laws):
    LINEUP = "A side has 13 players and 4 more for interchange. With fewer than 9 the match is abandoned."
    PERIODS = "There are two halves of 40 minutes."
    SCORING = (
        "A try or a penalty try counts 4, a conversion or a penalty goal 2, and a drop goal 1. Under"
        " `long_drop_goal`, one from beyond 40 metres counts 2."
    )
    SET_PIECES = (
        "A try or a penalty try earns one attempt at a conversion, unless it is the golden point. One that is not"
        " recorded was missed. A foul on the scorer is awarded as a penalty kick, which follows the conversion"
        " whatever becomes of that. Kicks that are owed at the siren are taken."
    )
    RESTARTS = "Each side kicks off one half, and the side that concedes points kicks off after them."
    SUBSTITUTIONS = (
        "A side has {options.interchanges} interchanges, and players may return. Leaving for a head assessment"
        " (`concussion`) and coming back from it use none, nor does the entry of an 18th player, which the"
        " officials may allow once (`authorised`)."
    )
    CARDS = (
        "A red card sends the player off, unreplaced. A second yellow is only another spell in the sin bin."
    )
    SUSPENSIONS = "A yellow card leaves the side one short for 10 minutes of playing time."
    RESULT = "The side with more points wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Under `golden_point` the first score in two halves of 5 minutes wins, or else the match is drawn. Under"
        " `finals` those halves are played out, and then the next score wins, however long it takes."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "golden_point", "finals"], note("What follows a level match.")] = (
        "none"
    )
    long_drop_goal: Annotated[bool, note("A drop goal from beyond 40 metres counts 2.")] = False
    interchanges: Annotated[Literal[8, 10, 12], note("How many interchanges each side has.")] = 8


class LeagueSheet(Sheet, kw_only=True):
    eighteenth_used: Pair[bool] = field(default_factory=lambda: [False, False])


class RugbyLeague(Rugby[LeagueSheet]):
    about = About(
        scope="A match: scores, kicks, cards, interchanges and golden point.",
        basis="International Rugby League laws, 2023",
        limitations=(
            "Tackles are not counted.",
            "That a second sin bin is no sending-off is the NRL's practice, and is not confirmed elsewhere.",
            "Extra time brings no further interchanges.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=13, listed=17, fewest=9)
    converted = ("try", "penalty_try")
    temporary_reasons = ("concussion",)
    free_reasons = ("concussion", "authorised")
    reasons = ("injury", *free_reasons)

    def initial(self) -> LeagueSheet:
        return LeagueSheet()

    def plan(self) -> Schedule:
        extra_time = {
            "golden_point": sudden_death(5 * MINUTE, count=2),
            "finals": in_full(2, 5 * MINUTE) + sudden_death(None),
        }
        return Schedule(in_full(2, 40 * MINUTE), extra_time.get(self.options.tie_break, []))

    def score_kinds(self) -> Mapping[str, int]:
        kinds = {"try": 4, "conversion": 2, "penalty_goal": 2, "drop_goal": 1, "penalty_try": 4}
        return kinds | ({"long_drop_goal": 2} if self.options.long_drop_goal else {})

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": Sanction(10 * MINUTE), "red": SENDING_OFF}

    def award(self, sheet: LeagueSheet, side: Seat, kind: Label | None = None) -> None:
        """The side is awarded a penalty kick. Straight after its try, that follows the conversion."""
        conversion = [owed for owed in sheet.owed if (owed.side, owed.kind) == (side, "conversion")]
        super().award(sheet, side, kind)
        sheet.owed = conversion + sheet.owed

    def substitution_limit(self, sheet: LeagueSheet, side: int) -> int | None:
        return self.options.interchanges

    def replace(
        self, sheet: LeagueSheet, side: int, member_out: str | None, member_in: str | None, reason: str | None
    ) -> None:
        if reason == "authorised":
            self.admit_eighteenth(sheet, side, member_in)
        super().replace(sheet, side, member_out, member_in, reason)

    def admit_eighteenth(self, sheet: LeagueSheet, side: int, member: str | None) -> None:
        if sheet.eighteenth_used[side]:
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} has already brought in its 18th player")
        sheet.eighteenth_used[side] = True
        roster = sheet.rosters[side]
        if member is not None and not roster.knows(member):
            roster.bench.append(member)
