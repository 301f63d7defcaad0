"""Line-ups, substitutions and the number of players that a side has in play."""

from collections.abc import Sequence

from ruleatlas.core import Json, Label, Limits, Seat, event, quoted, who
from ruleatlas.sports.endings import Ending, TwoSided
from ruleatlas.sports.roster import Members, Roster, RosterLaw, Squad
from ruleatlas.sports.team.periods import PeriodGame, S
from ruleatlas.sports.team.sheet import Scored


class Squads(PeriodGame[S]):
    """Changes roll unless a sport sets a `substitution_limit`; then the sheet must list them."""

    goalkeepers = True
    too_few_forfeit = False
    """Whether a side that falls below the minimum loses, instead of the match being abandoned."""
    players_return = True
    """Whether a player who has been substituted may come on again."""
    reasons: Sequence[str] = ("injury",)
    """The reasons that a substitution may give."""
    free_reasons: Sequence[str] = ()
    """Those that are outside the limit."""
    temporary_reasons: Sequence[str] = ()
    """Those after which the player may come back for the stand-in, at no cost."""
    return_reasons: Sequence[str] = ()
    """Those that let a replaced player on again."""

    @property
    def squad(self) -> Squad:
        raise NotImplementedError

    def substitution_limit(self, sheet: S, side: int) -> int | None:
        """How many substitutions a side may have made by now."""
        return None

    def changes_roll(self, sheet: S) -> bool:
        return self.substitution_limit(sheet, 0) is None

    def places(self, sheet: S, side: int) -> int:
        """How many players a side may have in play."""
        return self.squad.players - sheet.rosters[side].lost

    def strength(self, sheet: S, side: int) -> int:
        """How many players a side has in play."""
        roster = sheet.rosters[side]
        filled = max(self.places(sheet, side) - roster.missing, 0)
        return min(filled, len(roster.on) + len(roster.bench)) if roster.complete else filled

    def check_playing(self, sheet: S, side: int, member: str | None) -> None:
        roster = sheet.rosters[side]
        if self.changes_roll(sheet):
            roster.check_available(member)
        else:
            roster.check_on(member)

    def add_score(self, sheet: S, scored: Scored) -> None:
        self.check_playing(sheet, 1 - scored.side if scored.own_goal else scored.side, scored.member)
        super().add_score(sheet, scored)

    # Line-ups

    @event(when=TwoSided.live, law=RosterLaw.LINEUP, weight=0)
    def lineup(
        self,
        sheet: S,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        goalkeeper: Label | None = None,
        captain: Label | None = None,
    ) -> None:
        """Name those in play, in position order. Send it again for new positions or a rolling change."""
        if self.before_start(sheet) and not sheet.rosters[side].substitutions:
            self.name_starters(sheet, side, members, bench)
        else:
            self.change_lineup(sheet, side, members, bench)

        roster = sheet.rosters[side]
        if goalkeeper is not None and goalkeeper not in members:
            raise RosterLaw.LINEUP.broken(f"the goalkeeper {quoted(goalkeeper)} is not among those in play")
        roster.check_available(captain)
        roster.goalkeeper = goalkeeper or roster.goalkeeper
        roster.captain = captain or roster.captain

    def lineup_values(self) -> Limits:
        return {} if self.goalkeepers else {"goalkeeper": []}

    def before_start(self, sheet: S) -> bool:
        return sheet.period == 1 and not sheet.under_way and not sheet.cards

    def name_starters(self, sheet: S, side: int, members: list[str], bench: list[str] | None) -> None:
        self.squad.check(members, bench or ())
        sheet.rosters[side] = Roster(missing=self.squad.players - len(members))
        sheet.rosters[side].name(members, bench)

    def change_lineup(self, sheet: S, side: int, members: list[str], bench: list[str] | None) -> None:
        roster = sheet.rosters[side]
        most = self.lineup_size(sheet, side, members)
        fewest = min(max(self.squad.fewest, 1), most)
        if not fewest <= len(members) <= most:
            raise RosterLaw.LINEUP.broken(
                f"{who(side)} may have {fewest} to {most} in play, not {len(members)}"
            )
        for member in members + (bench or []):
            roster.check_listed(member)
        if not self.changes_roll(sheet):
            self.check_no_substitution(sheet, side, members)
        elif replaced := [member for member in members if member in roster.replaced]:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(replaced[0])} has been replaced")

        roster.name(members, bench)
        roster.missing = most - len(members)
        if len(roster.on + roster.bench) > self.squad.listed:
            raise RosterLaw.LINEUP.broken(f"a side lists at most {self.squad.listed} players")

    def lineup_size(self, sheet: S, side: int, members: list[str]) -> int:
        return self.places(sheet, side)

    def check_no_substitution(self, sheet: S, side: int, members: list[str]) -> None:
        """Where substitutions are counted, a line-up may only reorder the side or fill its empty places."""
        roster = sheet.rosters[side]
        left_out = [member for member in roster.on if member not in members] if roster.on_named else []
        newcomers = [member for member in members if member not in roster.on]
        barred = [member for member in newcomers if member in roster.replaced + roster.absent]
        if not roster.on_named and not barred:
            return
        if changed := left_out + barred + newcomers[roster.missing :]:
            raise RosterLaw.SUBSTITUTIONS.broken(
                f"only a substitution can move {quoted(changed[0])} on or off"
            )

    # Substitutions

    @event(when=PeriodGame.in_play, law=RosterLaw.SUBSTITUTIONS, weight=0.3)
    def substitute(
        self,
        sheet: S,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player replaces another. A `reason` claims an exception to the usual limits."""
        if self.changes_roll(sheet):
            self.roll(sheet, side, member_out, member_in)
        else:
            self.replace(sheet, side, member_out, member_in, reason)

    def substitute_values(self) -> Limits:
        return {"reason": self.reasons}

    def roll(self, sheet: S, side: int, member_out: str | None, member_in: str | None) -> None:
        roster = sheet.rosters[side]
        self.check_playing(sheet, side, member_in)
        if member_out not in roster.replaceable + roster.withdrawn:
            self.check_playing(sheet, side, member_out)
        if member_out is None or member_in is None:
            return
        if member_out == member_in:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member_in)} cannot both leave and enter")

        # Earlier changes may have gone unrecorded, so the positions are followed only while they fit.
        leaving = roster.on + roster.replaceable + roster.withdrawn
        if member_out in leaving and member_in not in roster.on:
            roster.substitute(member_out, member_in)
        elif member_in in roster.bench:
            roster.bench.remove(member_in)
            roster.on.append(member_in)

    def replace(
        self, sheet: S, side: int, member_out: str | None, member_in: str | None, reason: str | None
    ) -> None:
        roster = sheet.rosters[side]
        coming_back = member_in in roster.absent
        temporary = reason in self.temporary_reasons
        if member_in in roster.replaced and not coming_back and reason not in self.return_reasons:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member_in)} has been replaced and may not return")
        if not coming_back and not self.is_free(roster, member_in, reason):
            self.count_substitution(sheet, side, reason)

        roster.substitute(
            member_out, member_in, for_good=not (self.players_return or temporary or coming_back)
        )
        if temporary and not coming_back and member_out and member_out not in roster.dismissed:
            roster.excuse(member_out)

    def is_free(self, roster: Roster, member_in: str | None, reason: str | None) -> bool:
        """Whether a substitution is outside the limit."""
        return reason in self.free_reasons

    def count_substitution(self, sheet: S, side: int, reason: str | None) -> None:
        roster, limit = sheet.rosters[side], self.substitution_limit(sheet, side)
        if limit is not None and roster.substitutions >= limit:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{who(side)} has used all {limit} substitutions")
        roster.substitutions += 1

    # Short sides

    @event(when=TwoSided.live, law=RosterLaw.ELIGIBILITY, rare=True)
    def withdraw(self, sheet: S, side: Seat, member: Label | None = None) -> None:
        """A player leaves without sanction, and nobody takes the place."""
        self.check_playing(sheet, side, member)
        if not self.strength(sheet, side):
            raise RosterLaw.ELIGIBILITY.broken(f"{who(side)} has nobody in play")
        sheet.rosters[side].withdraw(member)
        self.count_heads(sheet, side)

    def count_heads(self, sheet: S, side: int) -> None:
        if sheet.phase == "play" and self.heads(sheet, side) < max(self.squad.fewest, 1):
            self.too_few(sheet, side)

    def heads(self, sheet: S, side: int) -> int:
        """The most players that a side can have in play."""
        return self.strength(sheet, side)

    def too_few(self, sheet: S, side: int) -> None:
        if self.too_few_forfeit:
            self.forfeit(sheet, side, "too_few_players")
        else:
            sheet.ending = Ending("abandoned", reason="too_few_players")

    def summary(self, sheet: S, /) -> Json:
        summary = super().summary(sheet) | {"players": [self.strength(sheet, side) for side in self.seats]}
        if not self.changes_roll(sheet):
            summary["substitutions_left"] = [
                max((self.substitution_limit(sheet, side) or 0) - roster.substitutions, 0)
                for side, roster in enumerate(sheet.rosters)
            ]
        return summary

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        for roster in sheet.rosters:
            roster.verify(self.squad)
