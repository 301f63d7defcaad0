"""Indoor tamburello."""

from functools import cached_property

from msgspec.structs import replace

from ruleatlas.core import About, Json, Label, Laws, Pair, Placing, Result, Variant, head_to_head, quoted, win
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.ladder import NO_AD_GAME, Ladder, LadderSheet, SetForm
from ruleatlas.sports.net.scoring import Race, leader, plus
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank
from ruleatlas.sports.net.teams import TeamSport
from ruleatlas.sports.roster import Roster, RosterLaw, Squad

GAMES = 13


class Law(Laws):
    MATCH = (
        "The first side with 13 games wins. The placements give table points: 3-0, or 2-1 if the loser has 11 or 12"
        " games. A match that is not played out gives none."
    )
    SET = "There are no sets: the whole match is one run of games, and one game is lead enough."
    GAME = "The first side with four points wins a game. They are called 15, 30 and 45, and at 45-45 one decides."
    TOSS = "A toss decides who serves first, and there is another at 12-12."
    SERVICE_ORDER = (
        "The sides serve alternate games, and alternate points in the game at 12-12. One player serves for a side"
        " throughout a game, unless unable to go on."
    )
    FAULT = "There is one attempt, within ten seconds of the umpire's signal. A fault or an overrun loses the point."
    ENDS = "Ends change after every third game."
    LINEUP = (
        "A side has three players on court and at most five in all. With fewer than two it loses the match."
    )
    SUBSTITUTIONS = (
        "Reserves come on between points without limit, but the server is changed only between games."
    )
    TIMEOUT = "Each side may take two time-outs in the match."
    CONDUCT = "The umpire may warn, give a point to the opponents, or exclude a player, whose place a reserve may fill."


class Sheet(LadderSheet, kw_only=True):
    rosters: Pair[Roster]
    game_servers: Pair[Label | None]
    """Who has served for each side in this game."""


class Tamburello(TeamSport[Sheet], Ladder[Sheet]):
    about = About(
        scope="A match by points or games, with service, ends, reserves, time-outs, penalties and table points.",
        basis="FIBaT indoor rules 2008",
        limitations=(
            "That a reserve may replace an excluded player is unconfirmed.",
            "Playing faults and the ten seconds for a service are for the umpire.",
        ),
    )
    laws = (Law, NetLaw.LET, NetLaw.SERVICE_ERROR, RosterLaw.ELIGIBILITY, *ENDING_LAWS)
    omits = ("set",)
    calls = ("0", "15", "30", "45")
    penalties = {"warning": Penalty(), "point": Penalty(points=1), "exclusion": Penalty()}
    service_lets = False
    options: Variant

    @cached_property
    def best_of(self) -> int:
        return 1

    @cached_property
    def game_race(self) -> Race:
        return NO_AD_GAME

    @cached_property
    def ordinary_set(self) -> SetForm:
        return SetForm(Race(GAMES, margin=1))

    @cached_property
    def squad(self) -> Squad:
        return Squad(3, listed=5, fewest=2)

    def initial(self) -> Sheet:
        return Sheet(games=[0, 0], rosters=[Roster(), Roster()], game_servers=[None, None], **blank())

    def roster(self, sheet: Sheet, side: int) -> Roster:
        return sheet.rosters[side]

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 2

    # Service

    def is_last_game(self, sheet: Sheet) -> bool:
        return sheet.games == [GAMES - 1, GAMES - 1]

    def turns_in_game(self, sheet: Sheet) -> int:
        return sum(sheet.points) if self.is_last_game(sheet) else 0

    def pass_service(self, sheet: Sheet, games: int) -> None:
        super().pass_service(sheet, games)
        sheet.game_servers = [None, None]
        if self.is_last_game(sheet):
            sheet.opener = None

    def serving_member(self, sheet: Sheet) -> str | None:
        side = self.server(sheet)
        return None if side is None else sheet.game_servers[side]

    def check_serving_member(self, sheet: Sheet, member: str) -> None:
        super().check_serving_member(sheet, member)
        if (side := self.server(sheet)) is not None:
            self.hand_ball_to(sheet, side, member)

    def hand_ball_to(self, sheet: Sheet, side: int, member: str) -> None:
        sheet.game_servers[side] = member

    # Reserves

    def allow_change(
        self, sheet: Sheet, side: int, member_out: str | None, member_in: str | None, *, injured: bool
    ) -> None:
        if member_out is None or member_out != sheet.game_servers[side]:
            return
        if not injured:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_out)} is serving this game")
        sheet.game_servers[side] = None

    def put_out(self, sheet: Sheet, side: int, member: str | None) -> None:
        super().put_out(sheet, side, member)
        if member in (None, sheet.game_servers[side]):
            sheet.game_servers[side] = None

    def penalise(self, sheet: Sheet, card: Card) -> None:
        if card.kind == "exclusion" and card.official is None:
            self.put_out(sheet, card.side, card.member)
        super().penalise(sheet, card)

    # The result

    def played_score(self, sheet: Sheet) -> list[int]:
        return list(sheet.sets[0].games if sheet.sets else sheet.games)

    def table_points(self, sheet: Sheet) -> list[int] | None:
        if not sheet.sets:
            return None
        games = sheet.sets[0].games
        return plus([1, 1], leader(games)) if min(games) > 10 else plus([0, 0], leader(games), 3)

    def played_result(self, sheet: Sheet) -> Result | None:
        if (points := self.table_points(sheet)) is None:
            return None
        return win(leader(points), Law.MATCH, "match_won", placings=head_to_head(leader(points), points))

    def result(self, sheet: Sheet) -> Result | None:
        result = super().result(sheet)
        if result is None or sheet.ending is None:
            return result
        return replace(
            result, placings=[Placing(each.seat, each.place, None, each.status) for each in result.placings]
        )

    def ends(self, sheet: Sheet) -> Json:
        played = sum(sheet.games)
        due = played > 0 and played % 3 == 0 and not sheet.in_play
        return {"ends_swapped": played // 3 % 2 == 1, "change_ends": due}

    def scoreboard(self, sheet: Sheet) -> Json:
        board = super().scoreboard(sheet)
        for key in ("sets", "set_point", "tiebreak"):
            del board[key]
        return board | {"games": self.played_score(sheet), "table_points": self.table_points(sheet)}
