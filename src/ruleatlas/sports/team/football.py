"""Association football."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Json, Label, Laws, Pair, Seat, Variant, between, event, note, quoted, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import EXCLUSION, SENDING_OFF, WARNING, Sanction
from ruleatlas.sports.team.kicks import Cautions, EqualNumbers
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.legs import LegLaw, LegScore, LegSheet, TwoLegs
from ruleatlas.sports.team.periods import ahead
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Scored

WINDOWS = 3

Window = Annotated[int, between(1, 20)]


class Law(Laws):
    LINEUP = (
        "A side has 11 players, one of them in goal, and names up to 15 substitutes. Anyone may take over in"
        " goal. A match neither starts nor goes on with fewer than 7 on a side."
    )
    PERIODS = "There are two halves of {options.period_minutes} minutes, to which the referee adds time."
    SCORING = "A goal counts 1, whether it comes from open play, a penalty kick or an opponent's own goal."
    RESTARTS = "Each side kicks off one half, and the side that concedes a goal kicks off after it."
    SET_PIECES = "A half is extended until a penalty kick has been taken."
    SUBSTITUTIONS = (
        "A side has 5 substitutions unless `substitutions` says otherwise, and one more in extra time under"
        " `extra_time_substitute`. Unless changes roll, a player who has been replaced does not return."
    )
    WINDOWS = (
        "Where 5 substitutions are allowed, a side makes them at no more than 3 stoppages, or 4 with extra time."
        " Changes in an interval use none of these windows."
    )
    CONCUSSION = (
        "Each side may replace one concussed player outside the limits. Its opponents then gain a substitution"
        " and a window."
    )
    CARDS = (
        "A second yellow card, or a red, sends the offender off. A player on the field is not replaced, unless it"
        " happens before kick-off. Substitutes, replaced players and officials can be shown cards too."
    )
    RESULT = "The side with more goals wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = "Extra time is two halves of 15 minutes. They are played out, unless a golden goal ends them."
    SHOOTOUT = (
        "The sides take 5 kicks each in turn, stopping once one cannot catch up, and then one each until one"
        " leads. Only those on the field at the end take part, the larger side reducing to match, and nobody"
        " kicks again until all have. An injured goalkeeper may be replaced by a player left out, or by a"
        " substitute if the side has a change left. Cautions from the match do not carry over, and a side may"
        " fall below 7."
    )
    AWAY_GOALS = (
        "Under `away_goals`, a level aggregate goes to the side with more goals away, extra time included."
    )


class Options(Variant):
    tie_break: Annotated[
        Literal["none", "extra_time_shootout", "shootout", "golden_goal"],
        note("What follows a level match. Extra time, in full or to a golden goal, leads on to a shoot-out."),
    ] = "none"
    substitutions: Annotated[
        Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, "rolling"],
        note("How many substitutions each side has. Rolling ones are unlimited, and players may return."),
    ] = 5
    extra_time_substitute: Annotated[bool, note("Each side has one more substitution in extra time.")] = False
    away_goals: Annotated[bool, note("Away goals decide a second leg that is level on aggregate.")] = False
    period_minutes: Annotated[int, between(10, 45), note("The length of a half.")] = 45


class FootballSheet(LegSheet, kw_only=True):
    windows: Pair[list[Window]] = field(default_factory=lambda: [[], []])
    """The numbers of the windows that each side has used."""
    concussions: Pair[Annotated[int, between(0, 1)]] = field(default_factory=lambda: [0, 0])


class Football(
    TwoLegs[FootballSheet],
    EqualNumbers[FootballSheet],
    Cautions[FootballSheet],
    SetPieces[FootballSheet],
    Restarts[FootballSheet],
):
    about = About(
        scope="A match or a second leg: goals, penalties, cards, substitutions, extra time and the shoot-out.",
        basis="IFAB Laws of the Game 2025/26",
        limitations=(
            "Fouls, offside and added time are the referee's decisions, and are not checked.",
            "Substitution windows are counted only from the `window` numbers given, never from the clock.",
            "Temporary dismissals (sin bins) are not covered, and a forfeit awards no score.",
        ),
    )
    laws = (Law, LegLaw, *COMMON_LAWS)
    options: Options

    squad = Squad(players=11, listed=26, fewest=7)
    added_time = True
    players_return = False
    set_pieces = {"penalty": "penalty"}
    reasons = ("injury", "concussion")
    free_reasons = ("concussion",)

    def initial(self) -> FootballSheet:
        return FootballSheet()

    def plan(self) -> Schedule:
        halves = in_full(2, self.options.period_minutes * MINUTE)
        extra_time = {
            "extra_time_shootout": in_full(2, 15 * MINUTE),
            "golden_goal": sudden_death(15 * MINUTE, count=2),
        }
        tie_break = self.options.tie_break
        return Schedule(halves, extra_time.get(tie_break, []), shootout=tie_break != "none")

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty": 1}

    # Cards

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": WARNING, "second_yellow": SENDING_OFF, "red": SENDING_OFF}

    def card_sample(self, sheet: FootballSheet, rng: Random) -> Json:
        kind = "red" if rng.random() < 0.1 else "yellow"
        return {"side": rng.randrange(2), "kind": kind, "member": str(rng.randint(1, 11))}

    def before_kick_off(self, sheet: FootballSheet) -> None:
        """The match has not kicked off."""
        self.live(sheet)
        if sheet.period > 1 or sheet.under_way:
            raise Law.CARDS.broken("the match has kicked off")

    @event(when=before_kick_off, law=Law.CARDS, weight=0, bare=True)
    def dismiss_starter(self, sheet: FootballSheet, side: Seat, member: Label, member_in: Label) -> None:
        """A starter is sent off before kick-off. A named substitute starts instead, at no cost to the side."""
        self.check_playing(sheet, side, member)
        self.impose(sheet, self.booking(sheet, side, "red", member, None, False), EXCLUSION)
        sheet.rosters[side].substitute(member, member_in)

    # Substitutions

    def substitution_limit(self, sheet: FootballSheet, side: int) -> int | None:
        if self.options.substitutions == "rolling":
            return None
        extra = self.options.extra_time_substitute and self.in_overtime(sheet)
        return self.options.substitutions + extra + sheet.concussions[1 - side]

    @event(when=SetPieces.live, law=Law.SUBSTITUTIONS, weight=0.5)
    def substitute(
        self,
        sheet: FootballSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
        window: Window | None = None,
    ) -> None:
        """One player replaces another. A side's changes at one stoppage share a `window` number."""
        if sheet.shootout:
            self.replace_goalkeeper(sheet, side, member_out, member_in)
            return

        super().substitute(sheet, side, member_out, member_in, reason)
        if self.changes_roll(sheet):
            return
        if reason == "concussion":
            self.use_concussion_substitute(sheet, side)
        elif window is not None and self.options.substitutions == 5 and not sheet.in_interval:
            self.use_window(sheet, side, window)

    def use_concussion_substitute(self, sheet: FootballSheet, side: int) -> None:
        if sheet.concussions[side]:
            raise Law.CONCUSSION.broken(f"{who(side)} has already used its concussion substitute")
        sheet.concussions[side] = 1

    def use_window(self, sheet: FootballSheet, side: int, window: int) -> None:
        used = sheet.windows[side]
        if used and window == used[-1]:
            return
        if window in used:
            raise Law.WINDOWS.broken(f"window {window} of {who(side)} has closed")
        most = WINDOWS + self.in_overtime(sheet) + sheet.concussions[1 - side]
        if len(used) >= most:
            raise Law.WINDOWS.broken(f"{who(side)} has used all {most} windows")
        used.append(window)

    # The shoot-out

    def kickers(self, sheet: FootballSheet, side: int) -> int:
        return self.strength(sheet, side)

    def round_size(self, sheet: FootballSheet, side: int) -> int:
        return min(self.kickers(sheet, 0), self.kickers(sheet, 1))

    def replace_goalkeeper(
        self, sheet: FootballSheet, side: int, member_out: str | None, member_in: str | None
    ) -> None:
        assert sheet.shootout
        roster, dropped = sheet.rosters[side], sheet.shootout.dropped[side]
        if roster.goalkeeper is not None and member_out not in (None, roster.goalkeeper):
            raise Law.SHOOTOUT.broken(f"only the goalkeeper may be replaced now, not {quoted(member_out)}")

        member_out = member_out or roster.goalkeeper
        if member_in in dropped:
            dropped.remove(member_in)
            dropped += [member_out] if member_out else []
            roster.goalkeeper = member_in
        else:
            self.replace(sheet, side, member_out, member_in, "injury")

        # The newcomer inherits the goalkeeper's turn, and so waits for the next round if that kick is taken.
        for attempt in sheet.shootout.attempts:
            if member_out and (attempt.side, attempt.member) == (side, member_out):
                attempt.turn_of = member_in

    # The result

    def first_leg(self, sheet: FootballSheet, score: LegScore, home: Seat | None = None) -> None:
        """Make this a second leg: give the first leg's score by seat, and the side that is at home today."""
        if home is None and self.options.away_goals:
            raise Law.AWAY_GOALS.needs("away goals cannot be counted without the side that is at home today")
        super().first_leg(sheet, score, home)

    def leader(self, sheet: FootballSheet, through: int, by: int = 1) -> int | None:
        on_aggregate = super().leader(sheet, through, by)
        leg = sheet.first_leg
        if on_aggregate is not None or leg is None or leg.home is None or not self.options.away_goals:
            return on_aggregate

        away_goals = self.totals(sheet, through)
        away_goals[leg.home] = leg.score[leg.home]
        return ahead(away_goals)

    def deciding_stage(self, sheet: FootballSheet) -> tuple[Laws, str]:
        level = ahead(self.aggregate(sheet)) is None
        if level and self.leader(sheet, sheet.period) is not None:
            return Law.AWAY_GOALS, "away_goals"
        return super().deciding_stage(sheet)

    def summary(self, sheet: FootballSheet, /) -> Json:
        return super().summary(sheet) | {
            "goals": self.totals(sheet),
            "scorers": [self.scorer(goal) for goal in sheet.scores],
        }

    def scorer(self, goal: Scored) -> Json:
        return {
            "side": goal.side,
            "member": goal.member,
            "minute": self.minute(goal),
            "kind": "own_goal" if goal.own_goal else goal.kind,
        }

    def minute(self, goal: Scored) -> str | None:
        """The minute of a goal as it is printed: 23, or 45+2 in added time."""
        if goal.clock_ms is None:
            return None
        half = self.options.period_minutes
        *before, length = [half, half, 15, 15][: goal.period]
        minute = goal.clock_ms // MINUTE + 1
        return str(sum(before) + minute) if minute <= length else f"{sum(before) + length}+{minute - length}"
