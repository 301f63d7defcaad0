"""Baseball."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Limits, Seat, Variant, event, note, quoted
from ruleatlas.sports.roster import RosterLaw
from ruleatlas.sports.team.diamond.laws import DiamondLaw
from ruleatlas.sports.team.diamond.lineups import Lineups
from ruleatlas.sports.team.diamond.sheet import BATTING_ONLY, Ballgame, Play, Position, Team


class Law(Laws):
    LINEUP = "A side bats nine in a fixed order, and may have any number of reserves."
    SUBSTITUTIONS = "A substitute takes the slot, and any base, of the player replaced, who does not return."
    DESIGNATED = (
        "Under `designated_hitter`, one of the nine may bat for the pitcher, and a starting pitcher may fill both"
        " roles. The side loses the role if that hitter fields, if the pitcher bats or changes position, or if"
        " another of the nine pitches."
    )
    PITCHERS = (
        "A pitcher stays on until {options.pitcher_minimum} of the batters have finished their turns or the half"
        " has ended, unless hurt or otherwise excused by the umpire."
    )
    VISITS = "A second visit to one pitcher in an inning puts him out of the game."
    RUN_AHEAD = "Under `run_ahead`, a lead of 15 after 5 innings or of 10 after 7 ends the game."
    FORFEIT = "A side that forfeits, or cannot field nine, loses 9-0."


class Options(Variant):
    designated_hitter: Annotated[bool, note("A designated hitter may bat for the pitcher.")] = False
    innings: Annotated[Literal[6, 7, 9], note("The length of a regulation game.")] = 9
    extra_runner: Annotated[
        Literal["none", "second", "first_and_second"],
        note("The bases on which each extra half starts with a runner."),
    ] = "none"
    run_ahead: Annotated[
        Literal["none", "wbsc"], note("Whether a lead of 15 after 5 innings, or 10 after 7, ends the game.")
    ] = "none"
    pitcher_minimum: Annotated[Literal[1, 3], note("The batters that a pitcher must face.")] = 1


class Baseball(Lineups):
    about = About(
        scope="A game play by play, or as a line score: runners, outs, appeals, batting orders and pitchers.",
        basis="Official Baseball Rules 2023, with league rules as options",
        limitations=(
            "Errors, earned runs and players' statistics are the scorer's judgement, and are not kept.",
            "A finished game takes no appeal, so an appeal on its last play is recorded as part of that play.",
            "The runner who starts an extra half is always the preceding batter, even a pitcher. Courtesy runners"
            " are not covered.",
            "Of the fielders, only the pitcher and the catcher are followed. The pitch timer and the limit on"
            " visits in a whole game are not checked.",
        ),
        records=("Retrosheet: Major League games of 2019 and 2020",),
    )
    laws = (DiamondLaw, Law, RosterLaw.ELIGIBILITY)
    options: Options

    forfeit_runs = 9
    reasons = ("injury", "authorised")

    @property
    def innings(self) -> int:
        return self.options.innings

    @property
    def extra_runner(self) -> str:
        return self.options.extra_runner

    @property
    def run_ahead(self) -> Mapping[int, int]:
        return {5: 15, 7: 10} if self.options.run_ahead == "wbsc" else {}

    @property
    def pitcher_minimum(self) -> int:
        return self.options.pitcher_minimum

    # The designated hitter

    @property
    def allows_designated(self) -> bool:
        return self.options.designated_hitter

    def lineup_values(self) -> Limits:
        return {"flex": []}

    def designate(self, team: Team, member: str, tenth: str | None) -> None:
        if team.pitcher in team.order and team.pitcher != member:
            raise Law.DESIGNATED.broken(f"{quoted(team.pitcher)} bats, so nobody can bat for him")
        super().designate(team, member, team.pitcher)

    def has_both_roles(self, team: Team, member: str | None) -> bool:
        return team.designated is not None and member == team.tenth == team.order[team.designated]

    def leaves_mound(self, team: Team, member: str | None, position: Position | None) -> bool:
        stays_as_pitcher = self.has_both_roles(team, member) and position != "pitcher"
        return super().leaves_mound(team, member, position) and not stays_as_pitcher

    def exchange(
        self, game: Ballgame, team: Team, member_out: str, member_in: str, position: Position | None
    ) -> None:
        as_pitcher = member_out == team.tenth and (member_out not in team.order or position == "pitcher")
        if member_in == team.tenth and member_in not in team.order:
            team.designated = team.tenth = None
        else:
            self.enter(team, member_in, None)
        if as_pitcher:
            team.tenth = member_in
        else:
            team.order[team.order.index(member_out)] = member_in
        if member_out not in team.playing:
            self.leave(team, member_out)

    def take_position(self, team: Team, member: str | None, position: Position) -> None:
        if team.designated is not None and position not in BATTING_ONLY:
            hitter_fields = member == team.order[team.designated] and member != team.tenth
            if hitter_fields or (member == team.tenth) != (position == "pitcher"):
                team.designated = None
        if position == "designated" and team.order and team.designated is None:
            raise Law.DESIGNATED.broken("the side has no designated hitter")
        super().take_position(team, member, position)

    def ready(self, game: Ballgame) -> None:
        """Nobody is waiting to be replaced, and the pitcher either bats or has a designated hitter."""
        super().ready(game)
        team = game.defence
        if team.order and team.designated is None and team.pitcher and team.pitcher not in team.order:
            raise Law.DESIGNATED.broken(f"with the designated hitter lost, {quoted(team.pitcher)} must bat")

    # Pitchers

    def check_relief(self, team: Team, reason: str | None) -> None:
        if team.batters_owed and reason is None:
            raise Law.PITCHERS.broken(f"the pitcher has {team.batters_owed} more to face, unless he is hurt")
        team.batters_owed = 0

    def bring_on_pitcher(self, team: Team, member: str | None) -> None:
        super().bring_on_pitcher(team, member)
        team.visits = 0

    def carry_out(self, game: Ballgame, play: Play) -> None:
        team = game.defence
        # A pitcher who was displaced from the mound, and has not taken a slot by now, has left the game.
        if team.designated is None and team.tenth and team.tenth != team.pitcher:
            if team.tenth not in team.order:
                self.leave(team, team.tenth)
            team.tenth = None
        if play.result != "runner_play":
            team.batters_owed = max(team.batters_owed - 1, 0)
        super().carry_out(game, play)

    def take_back(self, game: Ballgame) -> Play:
        play = super().take_back(game)
        if play.result != "runner_play" and game.defence.batters_owed:
            game.defence.batters_owed = min(game.defence.batters_owed + 1, self.pitcher_minimum)
        return play

    def close_half(self, game: Ballgame) -> None:
        game.defence.batters_owed = game.defence.visits = 0
        super().close_half(game)

    @event(when=Lineups.ready, law=Law.VISITS, weight=0.2)
    def visit(self, game: Ballgame, side: Seat) -> None:
        """The fielding side's manager or coach visits the pitcher."""
        team = game.teams[side]
        if side == game.batting:
            raise Law.VISITS.broken("only the fielding side visits the mound")
        team.visits += 1
        if team.visits > 1:
            team.visits = team.batters_owed = 0
            if team.pitcher is not None:
                team.barred.append(team.pitcher)
                team.ejected += [] if self.has_both_roles(team, team.pitcher) else [team.pitcher]

    def visit_limits(self, game: Ballgame) -> Limits:
        return {"side": [1 - game.batting]}
