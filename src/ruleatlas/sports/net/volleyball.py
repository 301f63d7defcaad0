"""Volleyball, indoors and on the beach."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Seat,
    Variant,
    allowed,
    between,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.sports.net.conduct import Card, Penalty
from ruleatlas.sports.net.rallies import RallySheet, RallySport, game_has_begun
from ruleatlas.sports.net.scoring import SIDES, Race, plus
from ruleatlas.sports.net.sport import ENDING_LAWS, Members, NetLaw, blank, cards_of
from ruleatlas.sports.net.teams import TeamSport, cards_of_person
from ruleatlas.sports.net.volleyball_bench import BACK_ROW, BenchLaw, Change, SetRecord
from ruleatlas.sports.roster import Roster, RosterLaw, Squad, check_distinct

Liberos = Annotated[list[Label], length(0, 2)]
Offence = Literal["rude", "offensive", "aggression"]
SANCTIONS_FOR: dict[Offence, tuple[str, ...]] = {
    "rude": ("red", "expulsion", "disqualification"),
    "offensive": ("expulsion", "disqualification"),
    "aggression": ("disqualification",),
}


class Law(Laws):
    MATCH = "The best of {rules.best_of} sets wins the match."
    SET = (
        "Every rally scores a point. A set is played {rules.race}, and the last possible one {rules.decider}."
    )
    TOSS = (
        "A toss decides who serves first in the first set and in the last possible one. The others alternate."
    )
    LINEUP = "Before a set each side names its {rules.on_court} players from position 1 on. A line-up stands."
    SERVICE_ORDER = (
        "The player in position 1 serves for as long as the side wins. A side that wins the service rotates first,"
        " position 2 going to 1, even before its first serve. On the beach the partners simply serve in turn."
    )
    ROTATION_FAULT = (
        "Serving out of order loses the rally, and the points that the side scored while out of order."
    )
    ENDS = (
        "Ends change after each set, and when a side first has 8 points in the last possible one. On the beach they"
        " change every 7 points, and every 5 in the third set."
    )
    TIMEOUT = "Each side may take two time-outs of 30 seconds in a set, or one on the beach."
    DELAY = (
        "A side's first improper request of the match is only noted, and later ones are delays. Its first delay is a"
        " warning; each later one gives the opponents a point and the service."
    )
    CONDUCT = (
        "A side gets one yellow card. Each person then goes from a red card, which gives the opponents a point and"
        " the service, to expulsion for the set and disqualification for the match, which give no point. Offensive"
        " conduct starts at expulsion, and aggression at disqualification."
    )
    INCOMPLETE = (
        "A side that cannot field {rules.on_court} players loses the set or the match. It keeps its points and sets,"
        " and the opponents are given those they need. A side that does not appear loses every set to nil."
    )


class Options(Variant):
    format: Annotated[
        Literal["indoor", "beach"], note("Six a side to 25 points, or pairs in the best of three sets to 21.")
    ] = "indoor"
    best_of: Annotated[Literal[3, 5], note("The most sets that can be played indoors.")] = 5
    roster: Annotated[
        Literal["fixed_six", "full"], note("Six players and no bench, or up to 14 with two liberos.")
    ] = "fixed_six"
    substitutions: Annotated[Literal[6, 8, 12], note("Substitutions in a set, with a full roster.")] = 6

    def __post_init__(self) -> None:
        if self.format == "beach" and self.roster == "full":
            raise ValueError("beach volleyball has no bench")


class Sheet(RallySheet, kw_only=True):
    rosters: Pair[Roster]
    liberos: Pair[Liberos]
    this_set: Pair[SetRecord]


class Volleyball(TeamSport[Sheet], RallySport[Sheet]):
    about = About(
        scope="A match by rallies or sets, with rotation, substitutions, liberos, time-outs and sanctions.",
        basis="FIVB Official Volleyball Rules 2025-2028",
        limitations=(
            "Playing faults, positions at the service and video challenges are for the referees.",
            "Naming a new libero in the course of a match is not covered.",
            "On the beach the indoor scale of sanctions is applied, and the choice of ends for a set is not recorded.",
        ),
        records=(
            "One scouted match of 118 rallies, with its servers and rotations, from the datavolley package",
        ),
    )
    laws = (
        Law,
        NetLaw.FAULT,
        NetLaw.LET,
        NetLaw.SERVICE_ERROR,
        BenchLaw,
        RosterLaw.ELIGIBILITY,
        *ENDING_LAWS,
    )
    unit = "set"
    omits = ("game",)
    penalties = {
        "improper_request": Penalty(),
        "delay": Penalty(),
        "yellow": Penalty(),
        "red": Penalty(points=1, step=1),
        "expulsion": Penalty(step=2),
        "disqualification": Penalty(step=3),
    }
    service_lets = False
    options: Options

    @property
    def beach(self) -> bool:
        return self.options.format == "beach"

    @cached_property
    def best_of(self) -> int:
        return 3 if self.beach else self.options.best_of

    @cached_property
    def race(self) -> Race:
        return Race(21 if self.beach else 25)

    @cached_property
    def decider(self) -> Race:
        return Race(15)

    @cached_property
    def squad(self) -> Squad:
        players = 2 if self.beach else 6
        return Squad(players, listed=14 if self.options.roster == "full" else players, fewest=players)

    def initial(self) -> Sheet:
        records = [SetRecord(), SetRecord()]
        return Sheet(rosters=[Roster(), Roster()], liberos=[[], []], this_set=records, **blank())

    def roster(self, sheet: Sheet, side: int) -> Roster:
        return sheet.rosters[side]

    def timeouts_allowed(self, sheet: Sheet) -> int:
        return 1 if self.beach else 2

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        if self.beach:
            return sum(points) // (5 if deciding else 7)
        return deciding and max(points) >= 8

    def next_opener(self, sheet: Sheet) -> int | None:
        return None if self.is_decider(sheet) else super().next_opener(sheet)

    def close(self, sheet: Sheet, final: list[int]) -> None:
        super().close(sheet, final)
        for roster, record in zip(sheet.rosters, sheet.this_set, strict=True):
            if record.starters and not set(record.starters) & {*roster.dismissed, *roster.replaceable}:
                while roster.replaceable:
                    roster.dismiss(roster.replaceable.pop())
                roster.name(record.starters)
        sheet.this_set = [SetRecord(), SetRecord()]

    # Rotation

    def lineup(  # type: ignore[override]
        self,
        sheet: Sheet,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        liberos: Liberos | None = None,
    ) -> None:
        """Name the players in positions 1 to 6 for the next set, and those on the `bench` and the `liberos`."""
        if liberos is not None:
            sheet.liberos[side] = liberos
        super().lineup(sheet, side, members, bench)
        roster = sheet.rosters[side]
        check_distinct(roster.on + roster.bench + sheet.liberos[side])
        if len(roster.on + roster.bench + sheet.liberos[side]) > self.squad.listed:
            raise Law.LINEUP.broken(f"a side has at most {self.squad.listed} players, liberos included")
        sheet.this_set[side].starters = []

    def server_index(self, sheet: Sheet) -> int | None:
        if sheet.opener is None or sheet.server is None:
            return None
        return sheet.this_set[sheet.server].rotation

    def give_service(self, sheet: Sheet, side: int) -> None:
        record = sheet.this_set[side]
        if sheet.server == 1 - side and not (self.beach and sheet.turns == 0):
            record.rotation = (record.rotation + 1) % self.on_court
        super().give_service(sheet, side)

        if record.libero and not allowed(
            self.check_libero_may_replace, sheet, side, record.libero.member_out
        ):
            record.libero = None
        for each in sheet.this_set:
            each.libero_just_changed = False

    def hand_ball_to(self, sheet: Sheet, side: int, member: str) -> None:
        sheet.this_set[side].rotation = self.members(sheet, side).index(member) % self.on_court

    @event(when=RallySport.live, law=Law.ROTATION_FAULT, weight=0.1)
    def rotation_fault(self, sheet: Sheet, side: Seat, points: Annotated[int, between(0, 99)] = 0) -> None:
        """Record that a side served out of order, and how many of its `points` are cancelled."""
        if points > sheet.points[side]:
            raise Law.ROTATION_FAULT.broken(f"{who(side)} has only {sheet.points[side]} points in this set")
        self.serve(sheet, None)
        sheet.points[side] -= points
        race = self.present_race(sheet)
        if race.is_won(sheet.points):
            self.close(sheet, race.awarded(plus([0, 0], side, sheet.points[side]), 1 - side))
        else:
            self.award_rally(sheet, 1 - side)

    # Substitutions

    def check_may_play(self, sheet: Sheet, side: int, member: str | None) -> None:
        if member in sheet.liberos[side]:
            raise BenchLaw.LIBERO.broken(f"{quoted(member)} is a libero")
        if member in sheet.this_set[side].expelled:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is expelled for this set")
        super().check_may_play(sheet, side, member)

    def substitute_values(self) -> Limits:
        return {} if self.options.roster == "full" else {"side": ()}

    def allow_change(
        self, sheet: Sheet, side: int, member_out: str | None, member_in: str | None, *, injured: bool
    ) -> None:
        roster, record, change = sheet.rosters[side], sheet.this_set[side], Change(member_out, member_in)
        record.starters = record.starters or list(self.members(sheet, side))
        if record.libero and record.libero.member_out == member_out:
            record.libero = None

        if member_out is None:
            forced = injured or self.vacancies(sheet, side) > 0
        else:
            forced = injured or member_out in roster.replaceable + record.expelled
        if not forced or allowed(record.check_change, change, self.options.substitutions):
            record.check_change(change, self.options.substitutions)
            record.changes.append(change)
            return

        for reserve in self.reserves(sheet, side):
            if allowed(record.check_change, Change(member_out, reserve), self.options.substitutions):
                raise BenchLaw.SUBSTITUTIONS.broken(f"{quoted(reserve)} can come on by a legal substitution")
        if injured and member_out is not None:
            self.put_out(sheet, side, member_out)

    def reserves(self, sheet: Sheet, side: int) -> list[str]:
        return [member for member in sheet.rosters[side].bench if member not in sheet.this_set[side].expelled]

    @event(when=RallySport.live, law=BenchLaw.LIBERO, weight=0)
    def libero_change(self, sheet: Sheet, side: Seat, member_out: Label, member_in: Label) -> None:
        """Record that a libero comes on, goes off, or gives way to the other libero."""
        record, liberos = sheet.this_set[side], sheet.liberos[side]
        acting = record.libero
        if record.libero_just_changed:
            raise BenchLaw.LIBERO.broken("a rally must be played between two changes of libero")
        if acting and acting.member_in == member_out and member_in != member_out:
            if member_in != acting.member_out and member_in not in liberos:
                raise BenchLaw.LIBERO.broken(f"the libero came on for {quoted(acting.member_out)}")
            record.libero = Change(acting.member_out, member_in) if member_in in liberos else None
        elif member_in in liberos and member_out not in liberos:
            sheet.rosters[side].check_on(member_out)
            self.check_libero_may_replace(sheet, side, member_out)
            record.libero = Change(member_out, member_in)
        elif member_out not in liberos or member_in == member_out:
            raise BenchLaw.LIBERO.broken("a libero must either come on or go off")
        record.libero_just_changed = True

    def libero_change_values(self) -> Limits:
        return self.substitute_values()

    def check_libero_may_replace(self, sheet: Sheet, side: int, member: str | None) -> None:
        order = self.members(sheet, side)
        if member is None or member not in order or not rotation_is_known(sheet):
            return
        position = sheet.this_set[side].position(order, member)
        if position not in BACK_ROW:
            raise BenchLaw.LIBERO.broken(f"{quoted(member)} is in the front row, in position {position}")
        if position == 1 and sheet.server == side:
            raise BenchLaw.LIBERO.broken(f"{quoted(member)} is to serve")

    # Sanctions

    def card(
        self,
        sheet: Sheet,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        offence: Offence | None = None,
    ) -> None:
        """Sanction a delay or misconduct. The `offence`, if it is given, sets the lightest sanction."""
        if offence and kind not in SANCTIONS_FOR[offence]:
            raise Law.CONDUCT.broken(f"the lightest sanction for that offence is {SANCTIONS_FOR[offence][0]}")
        if kind == "yellow" and cards_of(sheet, side, kind):
            raise Law.CONDUCT.broken(f"{who(side)} has had its yellow card")
        self.show(sheet, Card(side, kind, member, official, offence))

    def check_belongs(self, sheet: Sheet, side: int, member: str) -> None:
        if member not in sheet.liberos[side]:
            super().check_belongs(sheet, side, member)

    def cards_on_scale(self, sheet: Sheet, card: Card) -> list[Card]:
        return cards_of_person(sheet, card)

    def penalise(self, sheet: Sheet, card: Card) -> None:
        if card.kind in ("improper_request", "delay"):
            self.penalise_delay(sheet, card)
        elif card.kind not in ("expulsion", "disqualification"):
            super().penalise(sheet, card)
        elif card.official is None:
            self.send_off(sheet, card)

    def penalise_delay(self, sheet: Sheet, card: Card) -> None:
        requests = len(cards_of(sheet, card.side, "improper_request"))
        delays = len(cards_of(sheet, card.side, "delay")) + max(requests - 1, 0)
        if delays > 1 and (card.kind == "delay" or requests > 1):
            self.award_rally(sheet, 1 - card.side)

    def send_off(self, sheet: Sheet, card: Card) -> None:
        """With a bench, a player who is not known to be on court is taken to be off it."""
        side, member, for_the_set = card.side, card.member, card.kind == "expulsion"
        if self.options.roster == "fixed_six" and for_the_set:
            self.incomplete(sheet, side)
        elif self.options.roster == "fixed_six":
            self.forfeit(sheet, side, "too_few_players")
        elif member is not None and for_the_set:
            sheet.this_set[side].expelled.append(member)
        elif member in sheet.rosters[side].on:
            self.put_out(sheet, side, member)
        elif member in sheet.liberos[side]:
            sheet.liberos[side].remove(member)
            sheet.rosters[side].dismiss(member)
        elif member is not None:
            sheet.rosters[side].dismiss(member)

    # Incomplete sides

    def vacancies(self, sheet: Sheet, side: int) -> int:
        roster = sheet.rosters[side]
        expelled = {member for member in sheet.this_set[side].expelled if member in roster.on}
        return roster.missing + len(expelled.union(roster.replaceable))

    def has_reserve(self, sheet: Sheet, side: int) -> bool:
        if sheet.rosters[side].bench_named:
            return bool(self.reserves(sheet, side))
        return super().has_reserve(sheet, side)

    def fall_short(self, sheet: Sheet, side: int) -> None:
        if sheet.this_set[side].expelled:
            self.incomplete(sheet, side)
        else:
            super().fall_short(sheet, side)

    @event(when=RallySport.live, rare=True)
    def incomplete(self, sheet: Sheet, side: Seat) -> None:
        """Record that a side is incomplete for this set. One that is incomplete for the match forfeits."""
        self.award_game(sheet, 1 - side)

    def forfeit(self, sheet: Sheet, side: Seat, reason: Label | None = None) -> None:
        super().forfeit(sheet, side, reason)
        while self.awards_the_rest(reason) and not self.is_won(sheet):
            self.award_game(sheet, 1 - side)

    def awards_the_rest(self, reason: str | None) -> bool:
        return reason in ("walkover", "too_few_players")

    def positions(self, sheet: Sheet, side: int) -> list[str] | None:
        """Who stands in each position from 1 on, if that is known."""
        order, record = self.members(sheet, side), sheet.this_set[side]
        if not order or not rotation_is_known(sheet):
            return None
        stand_ins = {record.libero.member_out: record.libero.member_in} if record.libero else {}
        rotated = order[record.rotation :] + order[: record.rotation]
        return [stand_ins.get(member) or member for member in rotated]

    def scoreboard(self, sheet: Sheet) -> Json:
        return super().scoreboard(sheet) | {
            "positions": [self.positions(sheet, side) for side in SIDES],
            "substitutions": [len(record.changes) for record in sheet.this_set],
        }


def rotation_is_known(sheet: Sheet) -> bool:
    return sheet.opener is not None or not game_has_begun(sheet)
