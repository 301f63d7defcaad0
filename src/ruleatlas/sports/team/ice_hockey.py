"""Ice hockey, under the codes of the IIHF and the NHL."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import (
    About,
    Count,
    Json,
    Label,
    Laws,
    Pair,
    Seat,
    Variant,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.sports.roster import Squad, check_distinct
from ruleatlas.sports.team.cards import EXCLUSION, Sanction, alongside, earlier
from ruleatlas.sports.team.ice_hockey_penalties import MAJOR_MS, offset
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.penalty_box import (
    MINOR,
    TEN_MINUTES,
    TWO_MINORS,
    BoxSheet,
    PenaltyBox,
    with_overtime,
)
from ruleatlas.sports.team.periods import ahead
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.sheet import Booking, Scored, Suspension
from ruleatlas.sports.team.shootouts import Procedure

SKATERS = 5
FEWEST_SKATERS = 3
GOALKEEPERS = 2
MINUTES = {"minor": 2, "bench_minor": 2, "double_minor": 4, "major": 5, "misconduct": 10}
MINUTES_BY_CODE = {
    "iihf": MINUTES | {"game_misconduct": 20, "match": 25},
    "nhl": MINUTES | {"game_misconduct": 10, "match": 15},
}


class Law(Laws):
    LINEUP = "A side has 5 skaters and a goalkeeper on the ice, and lists up to {rules.squad.listed} players."
    PERIODS = "There are three periods of 20 minutes, on a clock that stops when play does."
    SCORING = (
        "A goal counts 1, and has up to two assists. It is even, on the power play or short-handed by the penalties"
        " being served; an extra skater in place of the goalkeeper changes nothing."
    )
    RESTARTS = "A face-off starts each period, and follows each goal."
    SET_PIECES = "A penalty shot is taken even after time. Its goal ends no penalty."
    SUBSTITUTIONS = "Changes are unlimited, and a skater may replace the goalkeeper."
    ICING = (
        "A side that has iced the puck changes nobody before the face-off, except an injured player, and takes no"
        " time-out. A penalty at that stoppage lifts this. A short-handed side is not called for icing."
    )
    TIMEOUTS = "A side has one time-out."
    CARDS = (
        "A minor is 2 minutes, a double minor two of those in a row, and a major 5. For a misconduct the player sits"
        " 10 more while the side is at strength. A game misconduct or a match penalty puts the player out, as does a"
        " second major (NHL: a third). Team-mates serve for goalkeepers, the bench and players who are out."
    )
    SUSPENSIONS = (
        "A side never has fewer than 3 skaters, so a third penalty waits. A short-handed side that concedes ends its"
        " running minor with the least time left; failing that, a goal cancels a delayed minor or halves a double."
    )
    OFFSETTING = (
        "Equal penalties to both sides at one stoppage cost neither a skater, though the players sit. Just one minor"
        " each at full strength is played 4 on 4. In the last 5 minutes and in overtime, a major against a minor"
        " leaves 3 minutes, and against a double minor 1, which no goal ends."
    )
    RESULT = "The side with more goals wins. A level game is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "The first goal of overtime wins, with {rules.overtime_skaters} skaters a side. A penalty that would leave"
        " fewer than 3 adds a skater to the opponents instead."
    )
    SHOOTOUT = (
        "{rules.procedure.series} different players of each side shoot in turn, and then one each until a side leads."
        " From then on anyone may shoot, and the other side goes first; in the NHL the order stays, and nobody"
        " repeats until all have shot. The winner's final score gains one goal."
    )


class Options(Variant):
    code: Annotated[Literal["iihf", "nhl"], note("Whose rules apply.")] = "iihf"
    tie_break: Annotated[
        Literal["none", "overtime_shootout", "overtime"],
        note("What follows a level game: one overtime and a shoot-out, or 20-minute overtimes until a goal."),
    ] = "none"
    overtime_minutes: Annotated[
        Literal[5, 10, 20], note("The length of the overtime before a shoot-out.")
    ] = 5
    overtime_skaters: Annotated[
        Literal[3, 4, 5] | None,
        note("Skaters a side in overtime. If unset 3, or 5 in the NHL's 20-minute ones."),
    ] = None
    shootout_attempts: Annotated[
        Literal[3, 5] | None, note("Each side's opening attempts. If unset 5, or 3 in the NHL.")
    ] = None


class HockeySheet(BoxSheet, kw_only=True):
    stoppage_from: Count = 0
    """How many cards came before this stoppage."""
    halved: list[Count] = []
    """The cards whose double minors a goal halved."""
    iced: Seat | None = None
    empty_net: Pair[bool] = field(default_factory=lambda: [False, False])


class IceHockey(PenaltyBox[HockeySheet]):
    about = About(
        scope="A game: goals, penalties and the strength of each side, icings, overtime and the shoot-out.",
        basis="IIHF Official Rule Book 2023/24, with the main differences of the NHL",
        limitations=(
            "Infractions are for the officials. Offsetting and icing need clock readings, to tell one stoppage.",
            "Stoppages are not followed, so those who must wait for one return as soon as their time is up, and"
            " 3-on-3 overtime resumes at once.",
            "A goal has no strength while a penalty that began without a reading may or may not have run out.",
            "Where a captain may choose whose penalty runs first, the order of the sheet decides.",
        ),
        records=("24 NHL games of 2024-25, with their official scores and the skaters at each face-off",),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    barred_from_shootout = ("misconduct",)

    @property
    def nhl(self) -> bool:
        return self.options.code == "nhl"

    @property
    def squad(self) -> Squad:
        return Squad(players=SKATERS + 1, listed=20 if self.nhl else 22, fewest=FEWEST_SKATERS + 1)

    @property
    def overtime_skaters(self) -> int:
        playoffs = self.nhl and self.options.tie_break == "overtime"
        return self.options.overtime_skaters or (SKATERS if playoffs else FEWEST_SKATERS)

    def initial(self) -> HockeySheet:
        return HockeySheet()

    def plan(self) -> Schedule:
        return with_overtime(in_full(3, 20 * MINUTE), self.options.tie_break, self.options.overtime_minutes)

    def skaters(self, sheet: HockeySheet) -> list[int]:
        """What the penalties leave each side, without an extra attacker."""
        full = self.overtime_skaters if self.in_overtime(sheet) else SKATERS
        left = [full - len(self.costing(sheet, side)) for side in self.seats]
        added = max(FEWEST_SKATERS - min(left), 0)
        return [count + added for count in left]

    def places(self, sheet: HockeySheet, side: int) -> int:
        return self.skaters(sheet)[side] + 1

    # Goals

    def score(
        self,
        sheet: HockeySheet,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
        delayed_penalty: bool = False,
        empty_net: bool | None = None,
        assists: Annotated[list[Label], length(0, 2)] | None = None,
    ) -> None:
        """The side scores. With `delayed_penalty`, the opponents' minor that it cancels may be recorded next."""
        scored = self.scored(sheet, side, kind, member, own_goal)
        scored.assists = assists or []
        if scored.assists and scored.kind == "penalty_shot":
            raise Law.SCORING.broken("a penalty shot has no assists")
        check_distinct(scored.assists + ([member] if member and not own_goal else []))
        for assistant in scored.assists:
            self.check_playing(sheet, side, assistant)
        unguarded = sheet.empty_net[1 - side] if empty_net is None else empty_net
        scored.tags = ["delayed_penalty"] * delayed_penalty + ["empty_net"] * unguarded
        self.add_score(sheet, scored)

    def add_score(self, sheet: HockeySheet, scored: Scored) -> None:
        strengths = {None: "even", scored.side: "power_play", 1 - scored.side: "short_handed"}
        perhaps_over = any(each.short and each.timing == "estimated" for each in sheet.suspensions)
        if not perhaps_over:
            scored.tags.append(strengths[ahead(self.skaters(sheet))])
        super().add_score(sheet, scored)
        self.end_stoppage(sheet)

    # Penalties

    def card_kinds(self) -> Mapping[str, Sanction]:
        minors = {"minor": MINOR, "bench_minor": MINOR, "double_minor": TWO_MINORS}
        removals = {"game_misconduct": EXCLUSION, "match": Sanction(MAJOR_MS, dismisses=True)}
        return minors | {"major": Sanction(MAJOR_MS), "misconduct": TEN_MINUTES} | removals

    def book(self, sheet: HockeySheet, card: Booking) -> None:
        sheet.iced = None
        if card.kind in ("minor", "bench_minor") and self.use_reprieve(sheet, card.side):
            return
        if card.kind == "double_minor" and self.use_reprieve(sheet, card.side):
            sheet.halved.append(len(sheet.cards))
        super().book(sheet, card)

        majors = len(earlier(sheet, card, "major"))
        if majors == (3 if self.nhl else 2) and not self.is_out(sheet, card):
            ejection = self.booking(sheet, card.side, "game_misconduct", card.member, card.official, None)
            self.impose(sheet, ejection, EXCLUSION)
        if sheet.timed:
            self.settle_stoppage(sheet)
        else:
            self.end_stoppage(sheet)

    def book_again(self, sheet: HockeySheet, card: Booking) -> None:
        """A player who is put out still gets the other penalties of that stoppage."""
        if not alongside(sheet, card):
            super().book_again(sheet, card)
        elif card.kind != "game_misconduct":
            self.impose(sheet, card, self.sanctions[card.kind]._replace(dismisses=False))

    def confirms(self, sheet: HockeySheet, card: Booking) -> bool:
        return card.kind == "game_misconduct"

    def parts(self, sheet: HockeySheet, index: int, card: Booking, sanction: Sanction) -> list[Suspension]:
        parts = super().parts(sheet, index, card, sanction)
        return parts[:1] if index in sheet.halved else parts

    def settle_stoppage(self, sheet: HockeySheet) -> None:
        """Work out afresh all that this stoppage has brought, since each penalty may offset an earlier one."""
        older = [each for each in sheet.suspensions if each.card < sheet.stoppage_from]
        new = [
            part
            for index, card in enumerate(sheet.cards[sheet.stoppage_from :], sheet.stoppage_from)
            for part in self.parts(sheet, index, card, self.sanctions[card.kind])
        ]
        late = self.in_overtime(sheet) or (sheet.period == 3 and self.in_last(sheet, 5 * MINUTE))
        sheet.suspensions = older + offset(new, not any(each.short for each in older), late)

    def end_stoppage(self, sheet: HockeySheet) -> None:
        sheet.stoppage_from = len(sheet.cards)
        sheet.iced = None

    def pass_time(self, sheet: HockeySheet, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        self.end_stoppage(sheet)

    def open_period(self, sheet: HockeySheet) -> None:
        super().open_period(sheet)
        sheet.empty_net = [False, False]

    def restart(self, sheet: HockeySheet, side: Seat) -> None:
        """The side wins a face-off."""
        super().restart(sheet, side)
        sheet.iced = None

    # Changes

    @event(when=PenaltyBox.in_play, law=Law.ICING, weight=0.2)
    def icing(self, sheet: HockeySheet, side: Seat) -> None:
        """The side is called for icing."""
        if sheet.timed and ahead(self.skaters(sheet)) == 1 - side:
            raise Law.ICING.broken(f"{who(side)} is short-handed")
        sheet.iced = side if sheet.timed else None

    def check_not_iced(self, sheet: HockeySheet, side: int) -> None:
        if sheet.timed and sheet.iced == side:
            raise Law.ICING.broken(f"{who(side)} has just iced the puck")

    def substitute(
        self,
        sheet: HockeySheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player replaces another."""
        if reason is None:
            self.check_not_iced(sheet, side)
        super().substitute(sheet, side, member_out, member_in, reason)

    def timeout(self, sheet: HockeySheet, side: Seat) -> None:
        """The side takes its time-out."""
        self.check_not_iced(sheet, side)
        super().timeout(sheet, side)

    @event(when=PenaltyBox.live, law=Law.SUBSTITUTIONS, weight=0.1)
    def change_goalkeeper(
        self, sheet: HockeySheet, side: Seat, member: Label | None = None, empty_net: bool = False
    ) -> None:
        """A goalkeeper comes on; or, with `empty_net`, goes off for an extra skater."""
        if empty_net and member is not None:
            raise Law.SUBSTITUTIONS.broken(f"the net is not empty if {quoted(member)} is in it")
        self.check_playing(sheet, side, member)
        sheet.empty_net[side] = empty_net
        sheet.rosters[side].goalkeeper = member or sheet.rosters[side].goalkeeper

    # The shoot-out and the scoreboard

    @property
    def procedure(self) -> Procedure:
        if self.nhl:
            return Procedure(self.options.shootout_attempts or 3)
        return Procedure(self.options.shootout_attempts or 5, "anyone", "swaps_once")

    def round_size(self, sheet: HockeySheet, side: int) -> int:
        if not self.nhl:
            return self.procedure.series
        return min(self.eligible(sheet, each) for each in self.seats)

    def eligible(self, sheet: HockeySheet, side: int) -> int:
        roster = sheet.rosters[side]
        dressed = (
            len(roster.on + roster.bench) if roster.complete else self.squad.listed - len(roster.dismissed)
        )
        return dressed - GOALKEEPERS - sum(each.side == side for each in sheet.suspensions)

    def played_score(self, sheet: HockeySheet, /) -> list[int]:
        winner = ahead(sheet.shootout.tally) if sheet.shootout and sheet.phase == "over" else None
        return [goals + (side == winner) for side, goals in enumerate(self.totals(sheet))]

    def summary(self, sheet: HockeySheet, /) -> Json:
        minutes, skaters = MINUTES_BY_CODE[self.options.code], self.skaters(sheet)
        return super().summary(sheet) | {
            "skaters": skaters,
            "strength": f"{skaters[0]} on {skaters[1]}",
            "empty_net": list(sheet.empty_net),
            "penalty_minutes": [
                sum(minutes[card.kind] for card in sheet.cards if card.side == side) for side in self.seats
            ],
            "scorers": [
                {
                    "side": goal.side,
                    "member": goal.member,
                    "kind": "own_goal" if goal.own_goal else goal.kind,
                    "assists": list(goal.assists),
                    "tags": list(goal.tags),
                }
                for goal in sheet.scores
            ],
        }
