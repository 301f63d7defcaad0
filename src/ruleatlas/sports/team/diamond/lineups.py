"""Batting orders, substitutes and pitchers."""

from collections.abc import Sequence
from typing import Literal

from ruleatlas.core import Impossible, Label, Limits, Seat, event, quoted, who
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.roster import Members, RosterLaw, check_distinct
from ruleatlas.sports.team.diamond.innings import Innings
from ruleatlas.sports.team.diamond.laws import DiamondLaw
from ruleatlas.sports.team.diamond.sheet import BATTING_ONLY, SLOTS, Ballgame, Position, Team


class Lineups(Innings):
    """A sport says who may come back, and what becomes of the designated batter."""

    reasons: Sequence[str]

    @property
    def pitcher_minimum(self) -> int:
        return 0

    @property
    def allows_designated(self) -> bool:
        raise NotImplementedError

    def exchange(
        self, game: Ballgame, team: Team, member_out: str, member_in: str, position: Position | None
    ) -> None:
        """Change the batting order, or the player outside it."""
        raise NotImplementedError

    @event(when=TwoSided.live, law=RosterLaw.LINEUP, weight=0)
    def lineup(
        self,
        game: Ballgame,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        pitcher: Label | None = None,
        catcher: Label | None = None,
        designated: Label | None = None,
        flex: Label | None = None,
    ) -> None:
        """Name the nine in batting order. One of them may be `designated` to bat for a tenth player, who is the
        pitcher in baseball and the `flex` in softball.
        """
        team = game.teams[side]
        if team.order and (game.under_way or len(game.halves) > 1):
            raise RosterLaw.LINEUP.broken("the batting order is fixed, and only a substitution changes it")
        if len(members) != SLOTS:
            raise RosterLaw.LINEUP.broken(f"a batting order has {SLOTS} players, not {len(members)}")

        team.order, team.bench, team.pitcher, team.catcher = members, bench, pitcher, catcher
        team.designated = team.tenth = None
        if designated is not None:
            self.designate(team, designated, flex)
        elif flex is not None:
            raise DiamondLaw.DESIGNATED.needs(f"say who is `designated` to bat for {quoted(flex)}")
        team.starters = list(team.playing)
        team.batters_owed = self.pitcher_minimum
        check_distinct(members + (bench or []))
        for member in filter(None, (pitcher, catcher)):
            self.check_playing(team, member)

    def designate(self, team: Team, member: str, tenth: str | None) -> None:
        if not self.allows_designated:
            raise DiamondLaw.DESIGNATED.broken("this game is played without a designated batter")
        if member not in team.order:
            raise DiamondLaw.DESIGNATED.broken(f"{quoted(member)} is not in the batting order")
        team.designated, team.tenth = team.order.index(member), tenth

    def check_playing(self, team: Team, member: str) -> None:
        if member not in team.playing and (team.order or member in team.exits):
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is not in the game")

    def ready(self, game: Ballgame) -> None:
        """Nobody who has been put out of the game, or off the mound, is waiting to be replaced."""
        self.live(game)
        for team in game.teams:
            if team.ejected and (waiting := [member for member in team.playing if member in team.ejected]):
                raise DiamondLaw.CARDS.broken(
                    f"{quoted(waiting[0])} is out of the game, and must be replaced"
                )
        if game.defence.pitcher in game.defence.barred:
            raise DiamondLaw.VISITS.broken(f"{quoted(game.defence.pitcher)} must be replaced as pitcher")

    # Changes

    @event(when=TwoSided.live, law=RosterLaw.SUBSTITUTIONS, weight=0.1)
    def substitute(
        self,
        game: Ballgame,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        position: Position | None = None,
        reason: Label | None = None,
    ) -> None:
        """A player takes another's slot, and base if any. Without a `position`, a fielder's is taken over too."""
        team = game.teams[side]
        if team.order and (member_out is None or member_in is None):
            raise RosterLaw.SUBSTITUTIONS.needs(
                "with a batting order named, a substitution names both players"
            )
        if member_in is not None and member_in == member_out:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member_in)} cannot both leave and enter")
        if position is None and member_out is not None:
            position = self.inherited_position(game, side, member_out)

        if position == "pitcher" or self.leaves_mound(team, member_out, position):
            self.check_relief(team, reason)
        if self.leaves_mound(team, member_out, position):
            team.pitcher = None
        if member_out is not None and member_out == team.catcher:
            team.catcher = None
        self.replace(game, team, member_out, member_in, position, reason)
        if position:
            self.take_position(team, member_in, position)

    def substitute_values(self) -> Limits:
        return {"reason": self.reasons}

    def inherited_position(self, game: Ballgame, side: int, member: str) -> Position | None:
        team = game.teams[side]
        if side == game.batting and member in team.order:
            return None
        if member == team.pitcher:
            return "pitcher"
        return "catcher" if member == team.catcher else None

    def leaves_mound(self, team: Team, member: str | None, position: Position | None) -> bool:
        return member is not None and member == team.pitcher

    def check_relief(self, team: Team, reason: str | None) -> None:
        """Refuse to let the pitcher go yet."""

    def replace(
        self,
        game: Ballgame,
        team: Team,
        member_out: str | None,
        member_in: str | None,
        position: Position | None,
        reason: str | None,
    ) -> None:
        if member_out is not None:
            self.check_playing(team, member_out)
        if team.order and member_out and member_in:
            self.exchange(game, team, member_out, member_in, position)
            return
        if member_in is not None:
            self.enter(team, member_in, None)
        if member_out is not None:
            self.leave(team, member_out)

    def enter(self, team: Team, member: str, slot: int | None) -> None:
        """Refuse someone who may not come into the game in this slot."""
        self.check_spare(team, member)
        if member in team.exits:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member)} has been replaced and may not return")

    def check_spare(self, team: Team, member: str) -> None:
        if member in team.playing:
            raise RosterLaw.SUBSTITUTIONS.broken(f"{quoted(member)} is already in the game")
        if member in team.ejected:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is out of the game")
        if team.bench is not None and member not in team.bench + team.starters:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is not on the line-up card")

    def leave(self, team: Team, member: str) -> None:
        team.exits[member] = team.exits.get(member, 0) + 1

    @event(when=TwoSided.live, law=RosterLaw.SUBSTITUTIONS, weight=0.05)
    def change_position(
        self, game: Ballgame, side: Seat, member: Label, position: Position, reason: Label | None = None
    ) -> None:
        """A player who is in the game moves to another position, and keeps the same slot."""
        team = game.teams[side]
        self.check_playing(team, member)
        if (member == team.pitcher) != (position == "pitcher") and position not in BATTING_ONLY:
            self.check_relief(team, reason)
        self.take_position(team, member, position)

    def change_position_values(self) -> Limits:
        return {"reason": self.reasons}

    def take_position(self, team: Team, member: str | None, position: Position) -> None:
        if position in BATTING_ONLY:
            return
        if position == "pitcher":
            if member in team.barred:
                raise DiamondLaw.VISITS.broken(f"{quoted(member)} may not pitch again")
            if member is None or member != team.pitcher:
                self.bring_on_pitcher(team, member)
        elif member == team.pitcher:
            team.pitcher = None
        if position == "catcher" or member == team.catcher:
            team.catcher = member if position == "catcher" else None

    def bring_on_pitcher(self, team: Team, member: str | None) -> None:
        team.pitcher, team.batters_owed = member, self.pitcher_minimum

    # Leaving the game

    @event(when=TwoSided.live, law=DiamondLaw.CARDS, weight=0.05)
    def card(
        self,
        game: Ballgame,
        side: Seat,
        kind: Literal["ejection"] = "ejection",
        member: Label | None = None,
        official: Label | None = None,
    ) -> None:
        """A player or a team official is ejected."""
        team, offender = game.teams[side], member or official
        if member is not None and official is not None:
            raise DiamondLaw.CARDS.broken("an ejection is of a member or of an official, not of both")
        if offender in team.ejected:
            raise DiamondLaw.CARDS.broken(f"{quoted(offender)} is already out of the game")
        if offender is not None:
            team.ejected.append(offender)
        if member is not None and member == team.pitcher:
            team.batters_owed = 0

    @event(when=TwoSided.live, law=RosterLaw.LINEUP, rare=True)
    def withdraw(self, game: Ballgame, side: Seat, member: Label | None = None) -> None:
        """A player leaves with nobody to take the place. The side is left short, and forfeits."""
        team = game.teams[side]
        if member is not None:
            self.check_playing(team, member)
        if member is not None and member == team.tenth and member not in team.order:
            raise RosterLaw.LINEUP.broken(
                f"{who(side)} still has nine; the designated batter can field instead"
            )
        self.forfeit(game, side, "too_few_players")

    def verify(self, game: Ballgame, /) -> None:
        super().verify(game)
        for team in game.teams:
            check_distinct(team.order)
            if len(team.order) not in (0, SLOTS) or (team.designated is not None and not team.order):
                raise Impossible(f"a batting order has {SLOTS} players", "/teams")
            if team.designated is not None and not self.allows_designated:
                raise Impossible("this game has no designated batter", "/teams")
