"""Sepak takraw: regu, doubles and quad."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Label, Laws, Limits, Pair, Seat, Variant, event, note, who
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport, service_block_ends
from ruleatlas.sports.net.scoring import Race
from ruleatlas.sports.net.sport import ENDING_LAWS, Members, NetLaw, blank, cards_of
from ruleatlas.sports.net.teams import TeamSport, cards_of_person
from ruleatlas.sports.roster import Roster, RosterLaw, Squad

SQUADS = {
    "regu": Squad(3, listed=5, fewest=3),
    "doubles": Squad(2, listed=3, fewest=2),
    "quad": Squad(4, listed=6, fewest=4),
}


class Law(Laws):
    MATCH = "The best of three sets wins the match."
    SET = (
        "Every rally scores a point. Each set goes to 21 by two, and at most to 25. In the 2024 edition it goes to"
        " 15, or from 14-14 to 17."
    )
    TOSS = "A toss decides who serves first. The sets then alternate, unless a new toss is recorded."
    SERVICE_ORDER = (
        "Each side serves three points in a row, whoever wins them. The point at 20-20 is the last to follow that"
        " order; after it, and throughout in the 2024 edition, the service changes after every point. The tekong"
        " serves, but in doubles the partners take turns."
    )
    LINEUP = "A side has {rules.on_court} players on court, the tekong named first, and {rules.squad.listed} in all."
    SUBSTITUTIONS = (
        "Substitutions are limited to {rules.reserves} a set, counting those before it. A replaced player may return."
        " A dismissed or injured player may be replaced while one is left; a side that is short loses the set."
    )
    ENDS = (
        "Ends change after each set, with two minutes' rest, and when a side first has {rules.halfway} points in the"
        " third."
    )
    TIMEOUT = "Each side may take one time-out of a minute in a set."
    DELAY = "A side's first delay in serving is a warning, and each later one gives the opponents a point."
    CONDUCT = "A yellow card cautions. A player's second yellow card, or a red one, dismisses."


class Options(Variant):
    edition: Annotated[Literal[2016, 2024], note("Sets to 21 with three serves each, or to 15 with one.")] = (
        2016
    )
    event: Annotated[Literal["regu", "doubles", "quad"], note("Three, two or four players a side.")] = "regu"


class Sheet(RallySheet, kw_only=True):
    rosters: Pair[Roster]
    """Each counts the substitutions of this set alone."""


class SepakTakraw(TeamSport[Sheet], RallySport[Sheet]):
    about = About(
        scope="A match by rallies or sets, with blocks of service, ends, substitutions, time-outs and cards.",
        basis="ISTAF Law of the Game, October 2016",
        limitations=(
            "That first service alternates by set is unconfirmed, so a toss is accepted before any set.",
            "That 16-14 does not end a set in the 2024 edition is unconfirmed.",
            "Playing faults are for the referee, and the team event of three regus is not covered.",
        ),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.LET, NetLaw.SERVICE_ERROR, RosterLaw.ELIGIBILITY, *ENDING_LAWS)
    unit = "set"
    omits = ("game",)
    penalties = {"delay": Penalty(), "yellow": Penalty(), "red": Penalty()}
    service_lets = False
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(21, cap=25) if self.options.edition == 2016 else Race(15, cap=17, to_the_cap=True)

    @cached_property
    def squad(self) -> Squad:
        return SQUADS[self.options.event]

    @property
    def reserves(self) -> int:
        return self.squad.listed - self.squad.players

    @property
    def halfway(self) -> int:
        return (self.race.target + 1) // 2

    def initial(self) -> Sheet:
        return Sheet(rosters=[Roster(), Roster()], **blank())

    def roster(self, sheet: Sheet, side: int) -> Roster:
        return sheet.rosters[side]

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 1

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        return deciding and max(points) >= self.halfway

    def close(self, sheet: Sheet, final: list[int]) -> None:
        super().close(sheet, final)
        for roster in sheet.rosters:
            roster.substitutions = 0

    # Service

    def toss_is_due(self, sheet: Sheet) -> None:
        """No set is in progress."""
        if sheet.in_play or not sheet.finished:
            super().toss_is_due(sheet)

    def move_service(self, sheet: Sheet, winner: int) -> None:
        if self.options.edition == 2024 or service_block_ends(sheet.points, 3, self.race):
            self.pass_service(sheet)

    def server_index(self, sheet: Sheet) -> int | None:
        return super().server_index(sheet) if self.options.event == "doubles" else 0

    @event(when=RallySport.live, law=Law.SERVICE_ORDER, weight=0)
    def tekong(self, sheet: Sheet, side: Seat, member: Label) -> None:
        """Make another player on court the side's server."""
        self.check_may_play(sheet, side, member)
        sheet.rosters[side].check_on(member)
        if self.members(sheet, side):
            self.hand_ball_to(sheet, side, member)

    def tekong_values(self) -> Limits:
        return {"side": ()} if self.options.event == "doubles" else {}

    # Substitutions

    def lineup(  # type: ignore[override]
        self, sheet: Sheet, side: Seat, members: Members, bench: Members | None = None
    ) -> None:
        """Name the players for the next set, the tekong first. After the first set each newcomer is a substitution."""
        before = list(self.members(sheet, side))
        super().lineup(sheet, side, members, bench)
        if before and sheet.finished:
            self.count_changes(sheet, side, len(set(members) - set(before)))

    def allow_change(
        self, sheet: Sheet, side: int, member_out: str | None, member_in: str | None, *, injured: bool
    ) -> None:
        self.count_changes(sheet, side, 1)

    def count_changes(self, sheet: Sheet, side: int, changes: int) -> None:
        sheet.rosters[side].substitutions += changes
        if sheet.rosters[side].substitutions > self.reserves:
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} has only {self.reserves} in a set")

    def has_reserve(self, sheet: Sheet, side: int) -> bool:
        return super().has_reserve(sheet, side) and sheet.rosters[side].substitutions < self.reserves

    def fall_short(self, sheet: Sheet, side: int) -> None:
        self.award_game(sheet, 1 - side)

    def penalise(self, sheet: Sheet, card: Card) -> None:
        yellows = sum(each.kind == "yellow" for each in cards_of_person(sheet, card))
        if card.kind == "delay":
            if len(cards_of(sheet, card.side, "delay")) > 1:
                self.award_rally(sheet, 1 - card.side)
        elif card.official is None and (card.kind == "red" or yellows > 1):
            self.put_out(sheet, card.side, card.member)

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {
            "substitutions": [roster.substitutions for roster in sheet.rosters]
        }
