"""Netball."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import field

from ruleatlas.core import About, Json, Label, Laws, Pair, Seat, Variant, between, length, note, quoted
from ruleatlas.sports.roster import Members, Squad
from ruleatlas.sports.team.cards import SENDING_OFF, WARNING, Sanction
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Outcome, Review, Scored, Sheet
from ruleatlas.sports.team.suspensions import Suspensions

Position = Literal["GS", "GA", "WA", "C", "WD", "GD", "GK"]
POSITIONS: tuple[Position, ...] = get_args(Position)
SHOOTERS = ("GS", "GA")


class Law(Laws):
    LINEUP = (
        "A side lists up to 12 players, and has 7 on court: GS, GA, WA, C, WD, GD and GK. Any position but C may be"
        " vacant. A side that cannot field 5 loses."
    )
    PERIODS = "There are four quarters of {options.period_minutes} minutes."
    SCORING = (
        "A goal counts 1, and only those playing GS or GA may shoot. Under `super_shot`, one from the outer zone"
        " counts 2 in the last 5 minutes of a quarter and in extra time."
    )
    RESTARTS = (
        "Centre passes alternate all through the match, after each goal and at the start of each period, whoever"
        " scored. One that time ran out on opens the next period."
    )
    SET_PIECES = "A penalty shot that was awarded before the whistle is taken after it."
    SUBSTITUTIONS = (
        "Substitutions and changes of position are unlimited, in an interval or a stoppage for `injury` or"
        " `blood`. From 2024 a `tactical` one may also follow any goal."
    )
    CARDS = (
        "A player may be given a caution (until 2024), a warning, a suspension or an ordering off, and the umpire"
        " may skip steps. Ordering off is for the match. The place is lost too, from 2024 only for 4 minutes."
    )
    SUSPENSIONS = "A suspended player is off for 2 minutes of playing time, and is not replaced."
    RESULT = "The higher score wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Extra time is two halves of {options.extra_minutes} minutes. If they end level, play goes on without a"
        " break until a side leads by 2."
    )


class Options(Variant):
    edition: Annotated[Literal[2020, 2024], note("The edition of the rules.")] = 2020
    tie_break: Annotated[Literal["none", "extra_time"], note("What follows a level match.")] = "none"
    extra_minutes: Annotated[Literal[3, 5, 7], note("The length of a half of extra time.")] = 7
    super_shot: Annotated[bool, note("Long shots count 2 late in a quarter.")] = False
    period_minutes: Annotated[int, between(6, 15), note("The length of a quarter.")] = 15


class NetballSheet(Sheet, kw_only=True):
    positions: Pair[dict[Label, Position]] = field(default_factory=lambda: [{}, {}])
    centre_pass: Seat | None = None
    """The side with the latest centre pass, taken or due."""
    after_goal: bool = False
    """Whether nothing has shown play to have resumed since the last goal."""


class Netball(Suspensions[NetballSheet], SetPieces[NetballSheet], Restarts[NetballSheet]):
    about = About(
        scope="A match: goals, centre passes, positions, sanctions and extra time.",
        basis="World Netball Rules of Netball, 2020 and 2024 editions",
        limitations=(
            "Footwork, contact, obstruction and offside are for the umpires.",
            "The moment of a change is checked only for a substitution whose reason is `tactical`.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=7, listed=12, fewest=5)
    too_few_forfeit = True
    own_goals = False
    goalkeepers = False
    awardable = ["penalty"]
    reasons = ("injury", "blood", "tactical")

    def configure(self) -> None:
        self.set_pieces = {kind: kind for kind in self.points} | {"penalty": "goal"}

    def initial(self) -> NetballSheet:
        return NetballSheet()

    def plan(self) -> Schedule:
        extra_time = in_full(2, self.options.extra_minutes * MINUTE) + sudden_death(None, lead=2)
        quarters = in_full(4, self.options.period_minutes * MINUTE)
        return Schedule(quarters, extra_time if self.options.tie_break == "extra_time" else [])

    def card_kinds(self) -> Mapping[str, Sanction]:
        kinds = {"warning": WARNING, "suspension": Sanction(2 * MINUTE)}
        if self.options.edition == 2020:
            return {"caution": WARNING, **kinds, "ordering_off": SENDING_OFF}
        return {**kinds, "ordering_off": Sanction(4 * MINUTE, dismisses=True)}

    # Shooting

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1} | ({"super_shot": 2} if self.options.super_shot else {})

    def attempt(
        self,
        sheet: NetballSheet,
        side: Seat,
        result: Outcome,
        kind: Label | None = None,
        member: Label | None = None,
    ) -> None:
        """The side shoots, in open play or from a penalty."""
        self.check_shot(sheet, side, kind, member)
        sheet.after_goal = False
        super().attempt(sheet, side, result, kind, member)

    def check_shot(self, sheet: NetballSheet, side: int, kind: str | None, member: str | None) -> None:
        position = sheet.positions[side].get(member or "")
        if position not in (None, *SHOOTERS):
            raise Law.SCORING.broken(f"{quoted(member)} is playing {position}, and may not shoot")
        late = self.in_overtime(sheet) or self.in_last(sheet, 5 * MINUTE)
        if kind == "super_shot" and sheet.timed and not late:
            raise Law.SCORING.broken("the last 5 minutes of the quarter have not begun")

    def add_score(self, sheet: NetballSheet, scored: Scored) -> None:
        self.check_shot(sheet, scored.side, scored.kind, scored.member)
        self.turn_centre_pass(sheet)
        super().add_score(sheet, scored)
        sheet.after_goal = True

    def undo_score(self, sheet: NetballSheet, scored: Scored, review: Review) -> None:
        super().undo_score(sheet, scored, review)
        self.turn_centre_pass(sheet)
        sheet.after_goal = False

    # Centre passes

    def turn_centre_pass(self, sheet: NetballSheet) -> None:
        if sheet.centre_pass is not None:
            sheet.centre_pass = 1 - sheet.centre_pass

    def toss_due(self, sheet: NetballSheet) -> None:
        """The match is about to start."""
        self.live(sheet)
        if sheet.period > 1 or sheet.under_way:
            raise Law.RESTARTS.broken("the toss comes before the first centre pass")

    def after_action(self, sheet: NetballSheet, /) -> None:
        if sheet.restart is not None:
            sheet.centre_pass = sheet.restart

    def restart(self, sheet: NetballSheet, side: Seat) -> None:
        """The side takes a centre pass."""
        super().restart(sheet, side)
        sheet.centre_pass, sheet.after_goal = side, False

    def restarts_after(self, sheet: NetballSheet, scored: Scored) -> int | None:
        return sheet.centre_pass

    def end_period(self, sheet: NetballSheet, pass_taken: bool = True) -> None:
        """The period ends. `pass_taken` is false if time ran out between a goal and its centre pass."""
        if not pass_taken and not sheet.after_goal:
            raise Law.RESTARTS.broken("no centre pass was due")
        due = sheet.centre_pass
        super().end_period(sheet)
        if not pass_taken:
            sheet.restart = sheet.centre_pass = due

    def open_period(self, sheet: NetballSheet) -> None:
        super().open_period(sheet)
        sheet.under_way = self.current(sheet).length_ms is None
        sheet.after_goal = False

    def next_opener(self, sheet: NetballSheet) -> int | None:
        if self.current(sheet).length_ms is None:
            return None
        self.turn_centre_pass(sheet)
        return sheet.centre_pass

    # Positions

    def lineup(
        self,
        sheet: NetballSheet,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        goalkeeper: Label | None = None,
        captain: Label | None = None,
        vacant: Annotated[list[Position], length(0, 2)] | None = None,
    ) -> None:
        """Name those on court, from GS to GK. A side of fewer than 7 says which positions are `vacant`."""
        super().lineup(sheet, side, members, bench, goalkeeper, captain)
        filled = [position for position in POSITIONS if position not in (vacant or ())]
        if "C" not in filled:
            raise Law.LINEUP.broken("the position of C must be filled")
        if vacant is None and len(members) < len(filled):
            raise Law.LINEUP.needs(f"with {len(members)} players, say which positions are vacant")
        if len(members) != len(filled):
            raise Law.LINEUP.broken(f"{len(members)} players cannot fill {len(filled)} positions")
        sheet.positions[side] = dict(zip(members, filled, strict=True))

    def substitute(
        self,
        sheet: NetballSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player takes another's position."""
        stopped = not sheet.under_way or (self.options.edition == 2024 and sheet.after_goal)
        if reason == "tactical" and not stopped:
            raise Law.SUBSTITUTIONS.broken("a tactical change cannot be made now")
        super().substitute(sheet, side, member_out, member_in, reason)

        positions = sheet.positions[side]
        positions.pop(member_in or "", None)
        position = positions.pop(member_out or "", None)
        if position and member_in:
            positions[member_in] = position

    def summary(self, sheet: NetballSheet, /) -> Json:
        return super().summary(sheet) | {"positions": [self.on_court(sheet, side) for side in self.seats]}

    def on_court(self, sheet: NetballSheet, side: int) -> dict[str, str]:
        return {
            position: member
            for member, position in sheet.positions[side].items()
            if member in sheet.rosters[side].on and not self.sitting(sheet, side, member)
        }
