"""Fistball."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Data, Json, Label, Laws, Pair, Seat, Variant, between, note, quoted, who
from ruleatlas.sports.endings import Ending, EndingLaw
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport, has_just_reached
from ruleatlas.sports.net.scoring import SIDES, Race, other
from ruleatlas.sports.net.sport import ENDING_LAWS, NetLaw, blank, cards_of
from ruleatlas.sports.net.teams import TeamSport, cards_of_person
from ruleatlas.sports.roster import Roster, RosterLaw, Squad

HALFWAY = 6
SUSPENSION_POINTS = 10


class Law(Laws):
    MATCH = "The best of {rules.best_of} sets wins the match."
    SET = "Every rally scores a point. Every set is played to 11 by two, but 15-14 ends it."
    TOSS = (
        "A toss decides who serves first. The sets then alternate, and the last possible one has a new toss."
    )
    SERVICE_ORDER = "The side that lost the rally serves next, with any of its players."
    ENDS = (
        "Ends change after each set, and when a side first has 6 points in the last possible one. The side that did"
        " not open that set then serves, whoever lost the rally."
    )
    LINEUP = "A side has five players on the field and at most ten in all. With fewer than four the match is abandoned."
    SUBSTITUTIONS = (
        "Substitutions between rallies are not limited; under `own_service` only the side about to serve makes them."
        " One that the referee was not told of gives the opponents a point."
    )
    TIMEOUT = "Each side may take one time-out of 30 seconds in a set."
    DELAY = "A side's first delay is a warning, and each later one gives the opponents a point."
    CONDUCT = (
        "A player may be cautioned once. A suspension leaves a place empty for the next ten points, whoever scores"
        " them and in whichever set. An expulsion costs the player and, unless on the bench, the place."
    )


class Options(Variant):
    best_of: Annotated[Literal[3, 5, 7, 9], note("The most sets that can be played.")] = 5
    substitution: Annotated[
        Literal["any_break", "own_service"],
        note("Either side may substitute, or only the one about to serve."),
    ] = "any_break"


class Suspension(Data):
    side: Seat
    member: Label | None
    on_field: bool
    points_left: Annotated[int, between(1, SUSPENSION_POINTS)] = SUSPENSION_POINTS


class Sheet(RallySheet, kw_only=True):
    rosters: Pair[Roster]
    suspensions: list[Suspension] = []


class Fistball(TeamSport[Sheet], RallySport[Sheet]):
    about = About(
        scope="A match by rallies or sets, with service, ends, substitutions, time-outs, suspensions and expulsions.",
        basis="International Fistball Association rules 2019",
        limitations=(
            "Substitution only at a side's own service is unconfirmed.",
            "Playing faults are for the referee, and matches played to time are not covered.",
        ),
    )
    laws = (Law, NetLaw.FAULT, NetLaw.LET, NetLaw.SERVICE_ERROR, RosterLaw.ELIGIBILITY, *ENDING_LAWS)
    unit = "set"
    omits = ("game",)
    penalties = {
        "delay": Penalty(),
        "illegal_substitution": Penalty(points=1),
        "caution": Penalty(step=1),
        "suspension": Penalty(step=2, repeats=True),
        "expulsion": Penalty(step=3),
    }
    service_lets = False
    options: Options

    @cached_property
    def race(self) -> Race:
        return Race(11, cap=15)

    @cached_property
    def squad(self) -> Squad:
        return Squad(5, listed=10, fewest=4)

    def initial(self) -> Sheet:
        return Sheet(rosters=[Roster(), Roster()], **blank())

    def roster(self, sheet: Sheet, side: int) -> Roster:
        return sheet.rosters[side]

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 1

    def server_index(self, sheet: Sheet) -> None:
        return None

    def hand_ball_to(self, sheet: Sheet, side: int, member: str) -> None:
        """Anyone may serve."""

    def move_service(self, sheet: Sheet, winner: int) -> None:
        self.give_service(sheet, 1 - winner)
        if self.is_decider(sheet) and has_just_reached(sheet, HALFWAY):
            sheet.server = other(sheet.opener)

    def put_in_to_serve(self, sheet: Sheet, side: int) -> None:
        if not sheet.in_play:
            sheet.opener = side
        sheet.server = side

    def next_opener(self, sheet: Sheet) -> int | None:
        return None if self.is_decider(sheet) else super().next_opener(sheet)

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        return deciding and max(points) >= HALFWAY

    def allow_change(
        self, sheet: Sheet, side: int, member_out: str | None, member_in: str | None, *, injured: bool
    ) -> None:
        self.check_not_suspended(sheet, side, member_out)
        forced = injured or self.vacancies(sheet, side)
        if self.options.substitution == "own_service" and sheet.server == 1 - side and not forced:
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} is not about to serve")

    # Sanctions

    def card_sample(self, sheet: Sheet, rng: Random) -> Json:
        side = rng.choice(SIDES)
        kinds = list(self.penalties) if self.strength(sheet, side) > self.squad.fewest else ["delay"]
        return {"side": side, "kind": rng.choice(kinds)}

    def cards_on_scale(self, sheet: Sheet, card: Card) -> list[Card]:
        return cards_of_person(sheet, card)

    def penalise(self, sheet: Sheet, card: Card) -> None:
        roster = sheet.rosters[card.side]
        on_field = card.official is None and not roster.is_off(card.member)
        if card.kind == "delay" and len(cards_of(sheet, card.side, "delay")) > 1:
            self.award_rally(sheet, 1 - card.side)
        elif card.kind == "suspension" and card.official is None:
            self.lift_suspension(sheet, card)
            sheet.suspensions.append(Suspension(card.side, card.member, on_field))
        elif card.kind == "expulsion" and card.official is None:
            self.lift_suspension(sheet, card)
            roster.replaceable = [member for member in roster.replaceable if member != card.member]
            roster.dismiss(card.member)
            roster.lost += on_field
        else:
            super().penalise(sheet, card)

    def lift_suspension(self, sheet: Sheet, card: Card) -> None:
        if card.member is not None:
            person = (card.side, card.member)
            sheet.suspensions = [each for each in sheet.suspensions if (each.side, each.member) != person]

    def check_not_suspended(self, sheet: Sheet, side: int, member: str | None) -> None:
        for each in sheet.suspensions:
            if member is not None and (each.side, each.member) == (side, member):
                raise RosterLaw.ELIGIBILITY.broken(
                    f"{quoted(member)} is suspended for {each.points_left} more points"
                )

    def check_may_play(self, sheet: Sheet, side: int, member: str | None) -> None:
        super().check_may_play(sheet, side, member)
        if member not in sheet.rosters[side].on:
            self.check_not_suspended(sheet, side, member)

    def check_serving_member(self, sheet: Sheet, member: str) -> None:
        super().check_serving_member(sheet, member)
        if sheet.server is not None:
            self.check_not_suspended(sheet, sheet.server, member)

    def serve_suspensions(self, sheet: Sheet, points: int) -> None:
        for suspension in sheet.suspensions:
            suspension.points_left -= points
        sheet.suspensions = [each for each in sheet.suspensions if each.points_left > 0]

    def award_rally(self, sheet: Sheet, winner: int) -> None:
        self.serve_suspensions(sheet, 1)
        super().award_rally(sheet, winner)

    def record_whole(self, sheet: Sheet, score: list[int], winner: int | None) -> None:
        self.serve_suspensions(sheet, sum(score) - sum(sheet.points))
        super().record_whole(sheet, score, winner)

    # Too few players

    def strength(self, sheet: Sheet, side: int) -> int:
        suspended = sum(each.on_field for each in sheet.suspensions if each.side == side)
        return super().strength(sheet, side) - suspended

    def fall_short(self, sheet: Sheet, side: int) -> None:
        sheet.ending = Ending("abandoned", reason="too_few_players")

    def resume(self, sheet: Sheet) -> None:
        for side in SIDES:
            if self.is_stranded(sheet, side):
                raise EndingLaw.ABANDONMENT.broken(f"{who(side)} has fewer than four players")
        super().resume(sheet)

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {"suspensions": sheet.suspensions}
