"""Squash singles."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Seat,
    Variant,
    event,
    note,
    quoted,
    who,
)
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport
from ruleatlas.sports.net.scoring import Race, leader
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, cards_of

Box = Literal["left", "right"]
RACES = {"rally_11": Race(11), "rally_15": Race(15), "hand_out_9": Race(9, margin=1)}
SET_TWO = Race(10, margin=1)


class Law(Laws):
    MATCH = "The best of {rules.best_of} games wins the match."
    GAME = "A game is played {rules.race}. Every rally scores, except that under `hand_out_9` only the server does."
    EIGHT_ALL = (
        "Under `hand_out_9`, when a game first stands at 8-8 the receiver chooses to play it to 9 or to 10."
    )
    TOSS = "A spin of the racket decides who serves first."
    SERVICE_ORDER = "The winner of a rally serves next, and the winner of a game opens the next."
    BOX = (
        "A new server, and the opener of a game, picks either box, and then alternates while holding service."
    )
    LET = (
        "An appeal ends in a let, which is served again from the same box; in a stroke, which gives the rally to the"
        " appellant; or in no let, which gives it to the opponent."
    )
    CONDUCT = (
        "The penalties are a warning, a stroke, a game and the match. The referee may start with any, but never"
        " gives a lighter one when an offence is repeated. A stroke does not move the server to the other box. A"
        " game is the one in progress or the next, and its loser keeps the points already won."
    )
    INJURY = "An injured player may concede a game to gain the interval, and retires if still unable to play."


class Options(Variant):
    best_of: Annotated[Literal[3, 5], note("The most games that can be played.")] = 5
    scoring: Annotated[
        Literal["rally_11", "rally_15", "hand_out_9"],
        note("Every rally scores, to 11 or to 15, or only the server scores, to 9."),
    ] = "rally_11"


class Sheet(RallySheet, kw_only=True):
    box: Box | None = None
    """Where the next service must come from, if that is known."""
    chosen: Literal[9, 10] | None = None
    """The target that the receiver chose at 8-8."""


class Squash(RallySport[Sheet]):
    about = About(
        scope="A singles match by rallies or games, with service boxes, appeals, conduct penalties and injuries.",
        basis="World Squash Singles Rules 2025",
        limitations=(
            "Interference, and the category and recovery time of an injury, are for the referee.",
            "A repeated offence is recognised only where its cards name the same `offence`.",
            "Doubles is not covered.",
        ),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.SERVICE_ERROR, NetLaw.TIMEOUT, *ENDING_LAWS)
    omits = ("set", "lineup")
    penalties = {
        "warning": Penalty(),
        "stroke": Penalty(points=1),
        "game": Penalty(game=True),
        "match": Penalty(match=True),
    }
    options: Options

    @cached_property
    def race(self) -> Race:
        return RACES[self.options.scoring]

    @property
    def hand_out(self) -> bool:
        return self.options.scoring == "hand_out_9"

    def initial(self) -> Sheet:
        return Sheet(**blank())

    def next_opener(self, sheet: Sheet) -> int:
        return leader(sheet.finished[-1])

    def close(self, sheet: Sheet, final: list[int]) -> None:
        super().close(sheet, final)
        sheet.box = sheet.chosen = None

    # Boxes

    def rally(
        self,
        sheet: Sheet,
        winner: Seat,
        reason: Label | None = None,
        server: Seat | None = None,
        member: Label | None = None,
        box: Box | None = None,
    ) -> None:
        """Record who won a rally, also by a `stroke` or `no_let`. The `server` and `box` are checked if given."""
        self.serve(sheet, server)
        self.serve_from(sheet, box)
        if sheet.box:
            sheet.box = "left" if sheet.box == "right" else "right"
        self.award_rally(sheet, winner)

    def rally_values(self) -> Limits:
        return {"member": ()}

    def rally_limits(self, sheet: Sheet) -> Limits:
        return {**super().rally_limits(sheet), **self.let_limits(sheet)}

    def let(self, sheet: Sheet, scope: Literal["service", "rally"] = "rally", box: Box | None = None) -> None:
        """Replay a rally from the same box."""
        super().let(sheet, scope)
        self.serve_from(sheet, box)

    def let_limits(self, sheet: Sheet) -> Limits:
        return {"box": [sheet.box]} if sheet.box else {}

    def serve_from(self, sheet: Sheet, box: Box | None) -> None:
        if box and sheet.box not in (None, box):
            raise Law.BOX.broken(f"this service is from the {sheet.box} box")
        sheet.box = sheet.box or box

    def move_service(self, sheet: Sheet, winner: int) -> None:
        if sheet.server != winner:
            sheet.box = None
        self.give_service(sheet, winner)

    def put_in_to_serve(self, sheet: Sheet, side: int) -> None:
        if sheet.server == 1 - side:
            sheet.box = None
        super().put_in_to_serve(sheet, side)

    # Hand-out scoring

    def scores_by_winning(self, sheet: Sheet, side: int) -> bool:
        return not self.hand_out or self.known_server(sheet) == side

    def present_race(self, sheet: Sheet) -> Race:
        return SET_TWO if sheet.chosen == 10 else self.race

    def check_final(self, index: int, score: Sequence[int]) -> None:
        if not (self.hand_out and sorted(score) in ([8, 10], [9, 10])):
            super().check_final(index, score)

    def choice_is_due(self, sheet: Sheet) -> bool:
        return self.hand_out and sheet.points == [8, 8] and sheet.chosen is None

    def award_rally(self, sheet: Sheet, winner: int) -> None:
        if self.choice_is_due(sheet):
            raise Law.EIGHT_ALL.needs("at 8-8 the receiver must `choose` to play to 9 or to 10")
        super().award_rally(sheet, winner)

    def at_eight_all(self, sheet: Sheet) -> None:
        """A hand-out game has reached 8-8, and the receiver has not chosen."""
        if not self.choice_is_due(sheet):
            raise Law.EIGHT_ALL.broken("there is no choice to make now")

    @event(when=(RallySport.live, at_eight_all), law=Law.EIGHT_ALL, weight=200)
    def choose(self, sheet: Sheet, points: Literal[9, 10]) -> None:
        """Record the target that the receiver chose at 8-8."""
        sheet.chosen = points

    # Conduct and injury

    def card(
        self,
        sheet: Sheet,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        offence: Label | None = None,
    ) -> None:
        """Give a conduct penalty, naming the `offence` if a repeat of it is to be checked."""
        levels = list(self.penalties)
        for earlier in cards_of(sheet, side):
            if offence and earlier.offence == offence and levels.index(earlier.kind) > levels.index(kind):
                raise Law.CONDUCT.broken(
                    f"{who(side)} has had a conduct {earlier.kind} for {quoted(offence)}"
                )
        self.show(sheet, Card(side, kind, member, official, offence))

    @event(when=RallySport.live, weight=0.05)
    def concede_game(self, sheet: Sheet, side: Seat) -> None:
        """Record that an injured player gives up the game in progress, or the next."""
        self.award_game(sheet, 1 - side)

    def ends(self, sheet: Sheet) -> Json:
        return {}

    def scoreboard(self, sheet: Sheet) -> Json:
        target = None if self.choice_is_due(sheet) else self.present_race(sheet).target
        return super().scoreboard(sheet) | {"box": sheet.box, "target": target}

    def verify(self, sheet: Sheet) -> None:
        super().verify(sheet)
        if sheet.chosen and not (self.hand_out and min(sheet.points) >= 8):
            raise Impossible("a target was chosen before 8-8", "/chosen")
