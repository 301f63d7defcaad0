"""What padel and beach tennis take from lawn tennis: its sets, courts, changes of ends and code of conduct."""

from functools import cached_property
from typing import Literal

from ruleatlas.core import Json, Label, Laws, Limits, Seat, quoted, who
from ruleatlas.sports.net.conduct import Card, Penalties, Penalty
from ruleatlas.sports.net.ladder import Ladder, LadderSheet, Number, SetForm, had_tiebreak
from ruleatlas.sports.net.scoring import Race, other
from ruleatlas.sports.net.sport import Lineup, Members, NetLaw, blank, cards_of, member_at

SetFormat = Literal["standard", "advantage", "short", "first_to_four", "pro"]
FinalSet = Literal["tiebreak", "advantage", "tiebreak_10", "tiebreak_at_12", "match_tiebreak"]

TO_SEVEN, TO_TEN = Race(7), Race(10)
SET_FORMS: dict[SetFormat, SetForm] = {
    "standard": SetForm(Race(6, cap=7), TO_SEVEN),
    "advantage": SetForm(Race(6)),
    "short": SetForm(Race(4, cap=5), TO_SEVEN),
    "first_to_four": SetForm(Race(4, cap=4), TO_SEVEN),
    "pro": SetForm(Race(8, cap=9), TO_SEVEN),
}

CODE_OF_CONDUCT: Penalties = {
    "warning": Penalty(step=1),
    "point": Penalty(points=1, step=2),
    "game": Penalty(game=True, step=3, repeats=True),
    "default": Penalty(match=True),
    "time_violation": Penalty(),
}


class LawnLaw(Laws):
    MATCH = "The best of {rules.best_of} sets wins the match, which stops as soon as it is won."
    SET = "A set is {rules.ordinary_set}. The last possible set is {rules.final_set}."
    SERVICE_ORDER = (
        "The sides serve alternate games, from one set into the next. In a tie-break the player due serves one"
        " point and then each serves two; whoever received its first point opens the next set. Partners take"
        " their side's turns alternately."
    )
    SERVICE_ERROR = (
        "Service out of turn is put right as soon as it is noticed, and the points played stand. If the game has"
        " been completed, the order stays as it has become."
    )
    LINEUP = (
        "In doubles a pair may choose a new order for each set, until it first serves or receives in it."
        " Otherwise its last order stands. There are no substitutes."
    )
    ENDS = "Ends change after each odd game of a set, a tie-break being one game, and every six points of a tie-break."


class TwoServeLaw(Laws):
    FAULT = "The server has two attempts, and loses the point with a second fault."
    LET = "A service let repeats that attempt. Any other let replays the point from the first service."
    COURTS = (
        "Each game starts from the right court, and the courts alternate. Partners keep their receiving courts"
        " for the set, except that on a deciding point the receivers choose who receives."
    )


class CodeLaw(Laws):
    CONDUCT = (
        "A side's code violations cost a warning, a point, a game, and then further games or a default. The umpire"
        " may skip a step but never goes back. A game penalty gives away the game in progress."
    )
    TIME_VIOLATION = (
        "A side's first time violation is a warning. Each later one is a fault if it is serving, and the loss of"
        " the point if it is receiving."
    )


class LawnSport(Ladder[LadderSheet]):
    def initial(self) -> LadderSheet:
        return LadderSheet(games=[0, 0], **blank())

    @property
    def set_formats(self) -> tuple[SetFormat, FinalSet]:
        raise NotImplementedError

    @cached_property
    def ordinary_set(self) -> SetForm:
        return SET_FORMS[self.set_formats[0]]

    @cached_property
    def final_set(self) -> SetForm:
        games = self.ordinary_set.games
        forms: dict[FinalSet, SetForm] = {
            "tiebreak": self.ordinary_set,
            "advantage": SetForm(Race(games.target)),
            "tiebreak_10": SetForm(Race(games.target, cap=games.cap or games.target + 1), TO_TEN),
            "tiebreak_at_12": SetForm(Race(games.target, cap=13), TO_SEVEN),
            "match_tiebreak": SetForm(Race(1, cap=1), TO_TEN),
        }
        return forms[self.set_formats[1]]

    # Doubles

    def lineup_is_open(self, sheet: LadderSheet) -> None:
        """It is doubles, and the first or second game of a set is about to start."""
        super().lineup_is_open(sheet)
        if sum(sheet.games) > 1:
            raise NetLaw.LINEUP.broken("the order is fixed for the rest of the set")

    def lineup(self, sheet: LadderSheet, side: Seat, members: Members, receiver: Label | None = None) -> None:
        """Name a pair in serving order for the set and, where there are courts, its `receiver` on the right."""
        before = sheet.lineups[side]
        super().lineup(sheet, side, members, receiver)
        if any(sheet.games):
            self.check_late_lineup(sheet, side, before)

    def check_late_lineup(self, sheet: LadderSheet, side: int, before: Lineup) -> None:
        """After one game, a pair is bound only by what it has done: served, or received."""
        now = sheet.lineups[side]
        if sheet.opener != side and before.members not in ([], now.members):
            raise NetLaw.LINEUP.broken(f"{who(side)} has fixed its serving order for this set")
        if sheet.opener == side and before.receiver not in (None, now.receiver):
            raise NetLaw.LINEUP.broken(f"{who(side)} has fixed its receiving courts for this set")

    # Time violations

    def penalise(self, sheet: LadderSheet, card: Card) -> None:
        if card.kind != "time_violation":
            super().penalise(sheet, card)
        elif len(cards_of(sheet, card.side, card.kind)) > 1:
            if self.known_server(sheet) == card.side:
                self.fault(sheet)
            else:
                self.award_rally(sheet, 1 - card.side)

    # Ends

    def changes_in_tiebreak(self, points_played: int) -> int:
        return points_played // 6

    def changes_of_ends(self, sheet: LadderSheet) -> int | None:
        """How many there have been; unknown after a tie-break whose points were not recorded."""
        changes = (sum(sheet.games) + 1) // 2
        if self.tiebreak(sheet):
            changes += self.changes_in_tiebreak(sum(sheet.points))

        for index, played in enumerate(sheet.sets):
            changes += (sum(played.games) + 1) // 2
            if played.tiebreak:
                changes += self.changes_in_tiebreak(sum(played.tiebreak) - 1)
            elif had_tiebreak(self.set_forms[index], played):
                return None
        return changes

    def is_changeover(self, sheet: LadderSheet) -> bool:
        if not sheet.in_play:
            games = sheet.games if any(sheet.games) or not sheet.sets else sheet.sets[-1].games
            return sum(games) % 2 == 1
        if sheet.last_point is None or not self.tiebreak(sheet):
            return False
        played = sum(sheet.points)
        return self.changes_in_tiebreak(played) > self.changes_in_tiebreak(played - 1)

    def ends(self, sheet: LadderSheet) -> Json:
        changes = self.changes_of_ends(sheet)
        return {
            "ends_swapped": None if changes is None else changes % 2 == 1,
            "change_ends": self.is_changeover(sheet) and not self.is_over(sheet),
        }


class TwoServeSport(LawnSport):
    """Two attempts, served diagonally from alternate courts."""

    names_receiver = True

    @property
    def attempts(self) -> int:
        return 2

    def court(self, sheet: LadderSheet) -> str | None:
        """Where the service comes from; on a deciding point the receivers choose."""
        if self.points_race(sheet).is_level_at_cap(sheet.points):
            return None
        return "left" if sum(sheet.points) % 2 else "right"

    def receiving_member(self, sheet: LadderSheet) -> str | None:
        side, court = other(self.server(sheet)), self.court(sheet)
        if side is None or court is None or (on_the_right := sheet.lineups[side].receiver) is None:
            return None
        return member_at(sheet, side, sheet.lineups[side].members.index(on_the_right) + (court == "left"))

    def rally(
        self,
        sheet: LadderSheet,
        winner: Seat,
        reason: Label | None = None,
        server: Seat | None = None,
        member: Label | None = None,
        set_number: Number | None = None,
        game_number: Number | None = None,
        receiver: Label | None = None,
    ) -> None:
        """Record who won a point. Who served and received, and in which set and game, is checked if given."""
        self.check_place(sheet, set_number, game_number)
        self.serve(sheet, server, member)
        if receiver is not None:
            self.check_receiver(sheet, receiver)
        self.award_rally(sheet, winner)

    def rally_values(self) -> Limits:
        return {"receiver": ()} if self.on_court == 1 else {}

    def check_receiver(self, sheet: LadderSheet, receiver: str) -> None:
        side, due = other(self.server(sheet)), self.receiving_member(sheet)
        if due not in (None, receiver):
            raise TwoServeLaw.COURTS.broken(f"{quoted(due)} is to receive, not {quoted(receiver)}")
        if side is not None and receiver not in (sheet.lineups[side].members or [receiver]):
            raise TwoServeLaw.COURTS.broken(f"{quoted(receiver)} does not play for {who(side)}")

    def scoreboard(self, sheet: LadderSheet) -> Json:
        return super().scoreboard(sheet) | {"court": None if self.is_over(sheet) else self.court(sheet)}
