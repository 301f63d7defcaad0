"""Fast-pitch softball."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ruleatlas.core import About, Label, Laws, Seat, Variant, event, note, quoted, who
from ruleatlas.sports.roster import RosterLaw
from ruleatlas.sports.team.diamond.laws import DiamondLaw
from ruleatlas.sports.team.diamond.lineups import Lineups
from ruleatlas.sports.team.diamond.sheet import BATTING_ONLY, SLOTS, Ballgame, Position, Runner, Team

CONFERENCES = 3
RUN_AHEAD = {"wbsc": {3: 15, 4: 10, 5: 7}, "eight_after_five": {5: 8}, "none": {}}


class Law(Laws):
    LINEUP = "A side bats nine in a fixed order, and lists its substitutes."
    SUBSTITUTIONS = (
        "A substitute takes the slot, and any base, of the player replaced. A starter may come back once, in the"
        " same slot; a substitute who leaves is finished. Standing in for a player who is bleeding counts for"
        " neither of them."
    )
    TEMPORARY_RUNNER = "With two out, a temporary runner may run for the catcher. It is not a substitution."
    DESIGNATED = (
        "Under `designated_player`, one of the nine, the DP, bats for a tenth player, the FLEX. The DP may field"
        " for anyone, and the FLEX bats only in the DP's slot, so the two are never on offence together. When"
        " either takes over the other's role, the other has left the game once."
    )
    PITCHERS = (
        "A pitcher may be changed at any time, and one who moves to another position may return to pitch."
    )
    VISITS = (
        "The defence has 3 charged conferences in the regulation innings and 1 in each extra inning. Any further"
        " one bars the pitcher from pitching. The offence has 1 in each inning."
    )
    RUN_AHEAD = (
        "A lead of 15 after 3 innings, 10 after 4, or 7 after 5 or 6 ends the game, unless `run_ahead` says"
        " otherwise. The side that bats last still has its half if it is the one behind."
    )
    FORFEIT = "A side that forfeits, or cannot field nine, loses 7-0."


class Options(Variant):
    designated_player: Annotated[bool, note("A designated player may bat for a tenth, who only fields.")] = (
        False
    )
    run_ahead: Annotated[
        Literal["wbsc", "eight_after_five", "none"],
        note(
            "The lead that ends a game early: 15, 10 and 7 after 3, 4 and 5 innings; or 8 after 5; or none."
        ),
    ] = "wbsc"
    extra_runner: Annotated[
        Literal["second", "none"], note("Whether each extra half starts with a runner on second.")
    ] = "second"
    innings: Annotated[Literal[5, 6, 7], note("The length of a regulation game.")] = 7


class Softball(Lineups):
    about = About(
        scope="A game play by play, or as a line score: runners, outs, appeals, re-entry and conferences.",
        basis="WBSC Fast Pitch Playing Rules 2018-2021",
        limitations=(
            "Errors, earned runs and players' statistics are the scorer's judgement, and are not kept.",
            "A finished game takes no appeal, so an appeal on its last play is recorded as part of that play.",
            "Re-entry is checked only for a side whose batting order is named. Of the fielders, only the pitcher"
            " and the catcher are followed.",
        ),
    )
    laws = (DiamondLaw, Law, RosterLaw.ELIGIBILITY)
    options: Options

    forfeit_runs = 7
    reasons = ("injury", "blood", "temporary_runner")

    @property
    def innings(self) -> int:
        return self.options.innings

    @property
    def extra_runner(self) -> str:
        return self.options.extra_runner

    @property
    def run_ahead(self) -> Mapping[int, int]:
        return RUN_AHEAD[self.options.run_ahead]

    # Substitutes

    def substitute(
        self,
        game: Ballgame,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        position: Position | None = None,
        reason: Label | None = None,
    ) -> None:
        """A player takes another's slot, and base if any. A FLEX who comes back to field gives a `position`."""
        if reason == "temporary_runner":
            self.run_for_catcher(game, side, member_out, member_in)
        else:
            super().substitute(game, side, member_out, member_in, position, reason)

    def run_for_catcher(self, game: Ballgame, side: int, catcher: str | None, member: str | None) -> None:
        team = game.teams[side]
        if side != game.batting or game.outs != 2 or not any(game.bases):
            raise Law.TEMPORARY_RUNNER.broken(f"{who(side)} does not have a runner on base with two out")
        if catcher and team.catcher and catcher != team.catcher:
            raise Law.TEMPORARY_RUNNER.broken(f"the catcher is {quoted(team.catcher)}, not {quoted(catcher)}")
        catcher = catcher or team.catcher
        if not (catcher and team.order and team.up_known):
            return

        on_base = {
            team.name_of(runner): (base, runner.slot) for base, runner in enumerate(game.bases) if runner
        }
        if catcher not in on_base:
            raise Law.TEMPORARY_RUNNER.broken(f"{quoted(catcher)} is not on base")
        if member in (*on_base, team.order[team.up], *team.ejected):
            raise Law.TEMPORARY_RUNNER.broken(f"{quoted(member)} is on base, at bat or out of the game")
        if member is not None and member == team.tenth:
            raise Law.DESIGNATED.broken("the FLEX runs only in the DP's place")
        base, slot = on_base[catcher]
        game.bases[base] = Runner(slot, member)

    def replace(
        self,
        game: Ballgame,
        team: Team,
        member_out: str | None,
        member_in: str | None,
        position: Position | None,
        reason: str | None,
    ) -> None:
        if not (team.order and member_out and member_in):
            return
        returning = team.bleeding.get(member_in) == member_out
        if reason != "blood" and not returning:
            super().replace(game, team, member_out, member_in, position, reason)
            return

        self.check_playing(team, member_out)
        self.check_spare(team, member_in)
        team.order = [member_in if member == member_out else member for member in team.order]
        team.tenth = member_in if team.tenth == member_out else team.tenth
        if returning:
            del team.bleeding[member_in]
        else:
            team.bleeding[member_out] = member_in

    def enter(self, team: Team, member: str, slot: int | None) -> None:
        """The slot is None for the FLEX, who may also come back in the DP's."""
        if member not in team.starters:
            super().enter(team, member, slot)
            return
        self.check_spare(team, member)
        if team.exits.get(member, 0) > 1:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} has already come back once")
        own = team.starters.index(member)
        if slot not in ((None, team.designated) if own == SLOTS else (own,)):
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} may come back only in the same slot")

    # The designated player

    @property
    def allows_designated(self) -> bool:
        return self.options.designated_player

    def designate(self, team: Team, member: str, tenth: str | None) -> None:
        if tenth is None:
            raise Law.DESIGNATED.needs(f"name the `flex` for whom {quoted(member)} bats")
        if tenth in team.order:
            raise Law.DESIGNATED.broken(f"the FLEX, {quoted(tenth)}, does not start in the batting order")
        super().designate(team, member, tenth)

    def exchange(
        self, game: Ballgame, team: Team, member_out: str, member_in: str, position: Position | None
    ) -> None:
        fields = position is not None and position not in BATTING_ONLY
        slot = team.order.index(member_out) if member_out in team.order else None
        if slot is None:
            self.replace_flex(team, member_in)
        elif slot == team.designated and team.tenth is None and fields and member_in in team.starters[SLOTS:]:
            self.enter(team, member_in, None)
            team.tenth = member_in
        else:
            self.take_slot(team, slot, member_in)
            if member_out == team.tenth and fields:
                team.tenth = None if member_in in team.starters[:SLOTS] else member_in
        if member_out not in team.playing:
            self.leave(team, member_out)

    def replace_flex(self, team: Team, member: str) -> None:
        if team.designated is not None and member == team.order[team.designated]:
            team.tenth = None
        else:
            self.enter(team, member, None)
            team.tenth = member

    def take_slot(self, team: Team, slot: int, member: str) -> None:
        if member != team.tenth:
            self.enter(team, member, slot)
        elif slot != team.designated:
            raise Law.DESIGNATED.broken(f"the FLEX, {quoted(member)}, bats only in the DP's slot")
        if member in team.starters[SLOTS:]:
            team.tenth = team.tenth or member
        team.order[slot] = member

    def inherited_position(self, game: Ballgame, side: int, member: str) -> Position | None:
        return (
            None
            if self.bats_for_dp(game.teams[side], member)
            else super().inherited_position(game, side, member)
        )

    def leaves_mound(self, team: Team, member: str | None, position: Position | None) -> bool:
        keeps_fielding = self.bats_for_dp(team, member) and position in (None, *BATTING_ONLY)
        return super().leaves_mound(team, member, position) and not keeps_fielding

    def bats_for_dp(self, team: Team, member: str | None) -> bool:
        return member == team.tenth and member in team.order

    # Conferences

    @event(when=Lineups.ready, law=Law.VISITS, weight=0.2)
    def visit(self, game: Ballgame, side: Seat) -> None:
        """The side holds a charged conference."""
        team = game.teams[side]
        if side == game.batting:
            if game.batting_visits:
                raise Law.VISITS.broken(f"{who(side)} has had its conference in this inning")
            game.batting_visits += 1
            return
        team.visits += 1
        if team.visits > (1 if game.inning > self.innings else CONFERENCES) and team.pitcher is not None:
            team.barred.append(team.pitcher)

    def close_half(self, game: Ballgame) -> None:
        game.batting_visits = 0
        if game.inning >= self.innings:
            game.defence.visits = 0
        super().close_half(game)
