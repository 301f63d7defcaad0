"""Real tennis, in which the service changes hands only when chases send the players to the other end."""

from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
)
from ruleatlas.sports.net.ladder import ADVANTAGE_GAME, NO_AD_GAME, Ladder, LadderSheet, SetForm
from ruleatlas.sports.net.scoring import SIDES, Race, Tally, other
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, member_at

End = Literal["service", "hazard"]


class Law(Laws):
    MATCH = "The best of {rules.best_of} sets wins the match."
    GAME = (
        "A game is won with four points and a lead of two, or under `no_ad` by one point at 40-all. The score of"
        " whoever won the last point is called first."
    )
    SET = "The first to {options.games_per_set} games wins a set, even by one game."
    SERVICE_ORDER = (
        "Whoever is at the service end serves, so the service changes hands only with the ends. In doubles partners"
        " serve, or receive, alternate games."
    )
    FAULT = "The server has two attempts, and loses the point with a second fault."
    LET = "A let is replayed. A chase that was being played, and a first fault, both stand."
    CHASE = "A rest may end in a chase, which scores nothing yet. It is marked at the service end or the hazard end."
    ENDS = (
        "The players change ends when two chases are waiting, or when one is and either player is a point from"
        " game. They never change merely because a chase, a game or a set is over."
    )
    PLAY_OFF = (
        "After the change the chases are played in the order laid, and no new one is made. The player at whose end a"
        " chase was marked attacks it, wins the point with a better chase, and loses it with a worse one or one at"
        " the wrong end. An equal chase is off, and nobody scores. A point won in any other way settles it too."
    )


class Options(Variant):
    best_of: Annotated[Literal[1, 3, 5], note("The most sets that can be played.")] = 3
    games_per_set: Annotated[Literal[6, 8, 10], note("The games that win a set.")] = 6
    no_ad: Annotated[bool, note("One point decides a game at 40-all.")] = False
    doubles: Annotated[bool, note("Each side is a pair.")] = False


class Chase(Data):
    end: End
    mark: Label | None = None


class Sheet(LadderSheet, kw_only=True):
    chases: Annotated[list[Chase], length(0, 2)] = []
    playing_off: bool = False
    """Whether the players have changed ends to play these chases."""
    changing_ends: bool = False
    ends_swapped: bool | None = False
    called_first: Seat | None = None
    """Who won the last point."""


class RealTennis(Ladder[Sheet]):
    about = About(
        scope="A level match by rests, games or sets, with chases, changes of ends and play-offs.",
        basis="Tennis and Rackets Association Laws of Real Tennis",
        limitations=(
            "The marker compares the lengths of chases; a mark is only text.",
            "The order of service and receipt in doubles is unconfirmed, and handicaps are not covered.",
            "A whole game or set hides its changes of ends, so the server is unknown after it until named.",
        ),
    )
    laws = (Law, NetLaw.TOSS, NetLaw.LINEUP, NetLaw.SERVICE_ERROR, NetLaw.TIMEOUT, *ENDING_LAWS)
    omits = ("card",)
    options: Options

    @cached_property
    def game_race(self) -> Race:
        return NO_AD_GAME if self.options.no_ad else ADVANTAGE_GAME

    @cached_property
    def ordinary_set(self) -> SetForm:
        return SetForm(Race(self.options.games_per_set, margin=1))

    @property
    def attempts(self) -> int:
        return 2

    def initial(self) -> Sheet:
        return Sheet(games=[0, 0], **blank())

    # Service

    def serve(self, sheet: Sheet, server: int | None, member: str | None = None) -> None:
        super().serve(sheet, server, member)
        sheet.changing_ends = False

    def pass_service(self, sheet: Sheet, games: int) -> None:
        """The end of a game changes nothing."""

    def whole_game(self, sheet: Sheet, winner: Seat, score: Tally | None = None) -> None:
        """Record a whole game. It may have had chases, so the server is no longer known."""
        super().whole_game(sheet, winner, score)
        sheet.opener = sheet.ends_swapped = None

    def whole_set(self, sheet: Sheet, score: Tally, winner: Seat | None = None) -> None:  # type: ignore[override]
        """Record a whole set by its games. The server is then no longer known."""
        super().whole_set(sheet, score, winner)
        sheet.opener = sheet.ends_swapped = None

    def server_index(self, sheet: Sheet) -> int:
        return sum(sheet.games)

    def receiving_member(self, sheet: Sheet) -> str | None:
        return member_at(sheet, other(sheet.opener), sum(sheet.games))

    def lineup_is_open(self, sheet: Sheet) -> None:
        """It is doubles, and a set is about to start."""
        super().lineup_is_open(sheet)
        if any(sheet.games):
            raise NetLaw.LINEUP.broken("the order is fixed for the rest of the set")

    def let(self, sheet: Sheet, scope: Literal["service", "rally"] = "rally") -> None:
        """Replay a rest. A first fault stands."""
        self.serve(sheet, None)

    # Chases

    def award_rally(self, sheet: Sheet, winner: int) -> None:
        if sheet.playing_off:
            self.settle_chase(sheet)
        sheet.called_first = winner
        super().award_rally(sheet, winner)
        self.change_ends_if_due(sheet)

    def settle_chase(self, sheet: Sheet) -> None:
        del sheet.chases[0]
        sheet.playing_off = bool(sheet.chases)

    def is_game_point(self, sheet: Sheet) -> bool:
        return any(self.game_race.is_one_short(sheet.points, side) for side in SIDES)

    def must_change_ends(self, sheet: Sheet) -> bool:
        return (
            bool(sheet.chases)
            and not sheet.playing_off
            and (len(sheet.chases) == 2 or self.is_game_point(sheet))
        )

    def change_ends_if_due(self, sheet: Sheet) -> None:
        if self.must_change_ends(sheet):
            sheet.opener = other(sheet.opener)
            sheet.playing_off = sheet.changing_ends = True
            if sheet.ends_swapped is not None:
                sheet.ends_swapped = not sheet.ends_swapped

    def attacker(self, sheet: Sheet) -> int | None:
        """Who attacks the chase being played: the player who has just left its end."""
        if not sheet.playing_off:
            return None
        return other(sheet.opener) if sheet.chases[0].end == "service" else sheet.opener

    def no_play_off(self, sheet: Sheet) -> None:
        """No chase is being played off."""
        if sheet.playing_off:
            raise Law.PLAY_OFF.broken("a chase is being played, so give its `chase_result`")

    @event(when=(Ladder.live, no_play_off), law=Law.CHASE, weight=8)
    def chase(self, sheet: Sheet, end: End, mark: Label | None = None, server: Seat | None = None) -> None:
        """Record a rest that ends in a chase."""
        self.serve(sheet, server)
        self.known_server(sheet)
        sheet.faults = 0
        sheet.chases.append(Chase(end, mark))
        self.change_ends_if_due(sheet)

    def in_play_off(self, sheet: Sheet) -> None:
        """A chase is being played off."""
        if not sheet.playing_off:
            raise Law.PLAY_OFF.broken("no chase is being played")

    @event(when=(Ladder.live, in_play_off), law=Law.PLAY_OFF, weight=30)
    def chase_result(self, sheet: Sheet, result: Literal["better", "worse", "equal", "wrong_end"]) -> None:
        """Record how the attacker's ball compares with the chase."""
        attacker = self.attacker(sheet)
        assert attacker is not None
        self.serve(sheet, None)
        if result == "equal":
            sheet.faults = 0
            self.settle_chase(sheet)
        else:
            self.award_rally(sheet, attacker if result == "better" else 1 - attacker)

    @event(when=Ladder.live, law=Law.CHASE, weight=0.5)
    def correct_chase(
        self, sheet: Sheet, end: End, mark: Label | None = None, number: Annotated[int, between(1, 2)] = 1
    ) -> None:
        """Put right the call of the first or second chase that has yet to be played."""
        if number > len(sheet.chases):
            raise Law.CHASE.broken(f"there is no chase {number} still to be played")
        sheet.chases[number - 1] = Chase(end, mark)

    def correct_chase_limits(self, sheet: Sheet) -> Limits:
        return {"number": range(1, len(sheet.chases) + 1)} if sheet.chases else {"end": ()}

    # The scoreboard

    def called_first(self, sheet: Sheet) -> int:
        return sheet.called_first or 0

    def ends(self, sheet: Sheet) -> Json:
        return {"ends_swapped": sheet.ends_swapped, "change_ends": sheet.changing_ends}

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {"chases": sheet.chases, "attacker": self.attacker(sheet)}

    def verify(self, sheet: Sheet) -> None:
        super().verify(sheet)
        if sheet.playing_off and not sheet.chases:
            raise Impossible("there is no chase to play off", "/playing_off")
        if sheet.chases and (sheet.opener is None or not sheet.in_play):
            raise Impossible("a chase belongs to a game in progress, with a known server", "/chases")
        if self.must_change_ends(sheet) or (len(sheet.chases) == 2 and self.is_game_point(sheet)):
            raise Impossible("the players should have changed ends sooner", "/chases")
