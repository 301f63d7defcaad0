"""Basketball's fouls, the free throws that they give, and the players that they put out."""

from collections import Counter
from typing import Annotated, Literal

from ruleatlas.core import (
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Seat,
    between,
    event,
    quoted,
    who,
)
from ruleatlas.sports.team.basketball_codes import Charge, Code
from ruleatlas.sports.team.legs import LegSheet
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE
from ruleatlas.sports.team.sheet import Outcome, PeriodNumber, Reading, Scored
from ruleatlas.sports.team.squads import Squads

DOUBLE_BONUS = 10
NBA_OVERTIME_BONUS = 4
COACH = "coach"
TECHNICALS = ("technical", "bench_technical", "team_technical")


class FoulLaw(Laws):
    FOULS = (
        "A foul on a shooter gives as many free throws as the shot was worth, or 1 if it went in. A technical"
        " foul gives 1 (NCAA: 2), taken first. An unsportsmanlike or a disqualifying foul gives 2, or those of a"
        " shot, and the ball. Offensive and double fouls give none. Equal penalties at one stoppage cancel, but"
        " the fouls stand."
    )
    TEAM_FOULS = (
        "A player's foul is also a team foul; a coach's or the bench's is not. From a side's fifth in a quarter,"
        " its defensive fouls give 2 free throws, and overtime goes on with the last count. NBA: technical,"
        " offensive and double fouls are left out, each overtime starts afresh with throws from the fourth, and"
        " they also come from the second in a period's last 2 minutes. NCAA: the seventh to ninth of a half give"
        " one-and-one, and later ones 2. 3x3: 2 from the seventh, with the ball from the tenth. There an"
        " unsportsmanlike foul counts as two, and otherwise gives the ball only if it is the player's second."
    )
    FREE_THROWS = (
        "The fouled player shoots, unless injured or put out. Once the sheet has recorded a foul, a side takes no"
        " more free throws than it is owed. Those that are not recorded were missed."
    )
    FOULING_OUT = (
        "A player is out, and is replaced, after 5 fouls, after a disqualifying foul, or after two that are"
        " technical or unsportsmanlike. A coach is out after 2 technical fouls, or 3 with the bench's. NBA: 6"
        " fouls, technicals apart, or two of the same one of those kinds. NCAA: 5 fouls or two technicals. 3x3:"
        " two unsportsmanlike fouls, and no limit on the others."
    )


class Foul(Data, omit_defaults=True):
    side: Seat
    kind: Label
    period: PeriodNumber
    clock_ms: Reading | None = None
    member: Label | None = None
    official: Label | None = None


class Throws(Data, omit_defaults=True):
    """The free throws of one foul."""

    side: Seat
    left: Annotated[int, between(1, 3)]
    foul: Count
    """The index of the foul."""
    shooter: Label | None = None
    one_and_one: bool = False
    """Whether a miss forfeits the rest."""
    with_basket: bool = False
    """Whether the basket that counted may still be recorded."""
    certain: bool = True
    """False where they are due only if the foul came at a time that the sheet does not give."""


class BasketballSheet(LegSheet, kw_only=True):
    fouls: list[Foul] = []
    throws: list[Throws] = []
    jump_winner: Seat | None = None
    arrow: Seat | None = None


class Fouls(Squads[BasketballSheet], Turnovers[BasketballSheet]):
    @property
    def code_name(self) -> str:
        raise NotImplementedError

    @property
    def code(self) -> Code:
        raise NotImplementedError

    @event(when=Squads.in_play, law=FoulLaw.FOULS, weight=2)
    def foul(
        self,
        sheet: BasketballSheet,
        side: Seat,
        kind: Label = "personal",
        member: Label | None = None,
        official: Label | None = None,
        fouled: Label | None = None,
        shot_value: Annotated[int, between(1, 3)] | None = None,
        basket_made: bool = False,
        cancelled: bool = False,
    ) -> None:
        """The side is charged with a foul. A basket that counts is recorded as a `score`, before or after it.

        `cancelled` sets its penalty off against the opponents' equal one at the same stoppage.
        """
        if kind == "bench_technical":
            member, official = None, official or COACH
        foul = Foul(side, kind, sheet.period, sheet.reading, member, official)
        if kind == "disqualifying" and self.is_out(sheet, foul):
            return
        charge = self.code.fouls[kind]
        self.check_offender(sheet, foul)
        self.check_playing(sheet, 1 - side, fouled)
        if (shot_value or basket_made) and not charge.on_a_shot:
            raise FoulLaw.FOULS.broken(f"a foul of kind {kind} is not one on a shooter")

        sheet.fouls.append(foul)
        sheet.under_way = sheet.under_way or kind not in TECHNICALS
        throws = self.throws_for(sheet, foul, 1 if basket_made else shot_value)
        if throws:
            throws.shooter = None if kind in TECHNICALS else fouled
            throws.with_basket = basket_made
            self.owe(sheet, throws, cancelled)
        if kind not in TECHNICALS:
            sheet.restart = 1 - side if self.gives_ball(sheet, foul) and not cancelled else None
        if not self.is_out(sheet, foul) and self.puts_out(sheet, foul):
            self.put_out(sheet, foul)

    def foul_values(self) -> Limits:
        return {"kind": list(self.code.fouls), "shot_value": list(self.code.baskets.values())}

    def is_out(self, sheet: BasketballSheet, foul: Foul) -> bool:
        roster = sheet.rosters[foul.side]
        return foul.member in roster.dismissed or foul.official in roster.officials_dismissed

    def check_offender(self, sheet: BasketballSheet, foul: Foul) -> None:
        if foul.official is None and self.code_name == "nba" and foul.kind == "technical":
            # It stays the player's own even after fouling out, where FIBA charges the bench.
            sheet.rosters[foul.side].check_listed(foul.member)
        elif foul.official is None:
            self.check_playing(sheet, foul.side, foul.member)
        elif foul.member is not None or foul.kind not in (*TECHNICALS, "disqualifying"):
            raise FoulLaw.FOULS.broken(
                "an official's foul is technical or disqualifying, and names no member"
            )
        elif self.is_out(sheet, foul) and foul.official != COACH:
            raise FoulLaw.FOULING_OUT.broken(f"{quoted(foul.official)} is out of the game")

    # Team fouls

    def counted_fouls(self, sheet: BasketballSheet, side: int) -> list[Foul]:
        """A side's team fouls since the count last started."""
        since = sheet.period if self.code_name == "nba" else min(sheet.period, self.code.periods)
        return [
            foul
            for foul in sheet.fouls
            if foul.side == side and foul.period >= since and self.team_weight(foul)
        ]

    def team_weight(self, foul: Foul) -> int:
        if foul.official is not None and foul.kind != "bench_technical":
            return 0
        return self.code.fouls[foul.kind].team_fouls

    def team_fouls(self, sheet: BasketballSheet, side: int) -> int:
        return sum(map(self.team_weight, self.counted_fouls(sheet, side)))

    def over_limit(self, sheet: BasketballSheet, side: int, more: int = 0) -> bool:
        """Whether a side's latest team foul, or one so many after it, gives free throws."""
        count = self.team_fouls(sheet, side) + more
        if self.code_name != "nba":
            return count >= self.code.bonus_from
        closing_ms = (self.current(sheet).length_ms or 0) - 2 * MINUTE
        late = sum((foul.clock_ms or 0) >= closing_ms for foul in self.counted_fouls(sheet, side))
        limit = NBA_OVERTIME_BONUS if self.in_overtime(sheet) else self.code.bonus_from
        return count >= limit or late + more >= 2

    def may_be_over_limit(self, sheet: BasketballSheet, side: int) -> bool:
        """Whether only a missing reading keeps the NBA's rule of the last 2 minutes from being judged."""
        latest = self.counted_fouls(sheet, side)[-2:]
        closing_ms = (self.current(sheet).length_ms or 0) - 2 * MINUTE
        could_be_late = [foul.clock_ms is None or foul.clock_ms >= closing_ms for foul in latest]
        return self.code_name == "nba" and could_be_late == [True, True]

    def gives_ball(self, sheet: BasketballSheet, foul: Foul) -> bool:
        if self.code.fouls[foul.kind].possession:
            return True
        if self.code_name != "fiba_3x3" or foul.kind == "double":
            return False
        return self.team_fouls(sheet, foul.side) >= DOUBLE_BONUS or self.puts_out(sheet, foul)

    # Free throws

    def throws_for(self, sheet: BasketballSheet, foul: Foul, for_shot: int | None) -> Throws | None:
        charge: Charge = self.code.fouls[foul.kind]
        throws = Throws(1 - foul.side, left=2, foul=len(sheet.fouls) - 1)
        over_limit = self.over_limit(sheet, foul.side)
        if self.code_name == "fiba_3x3" and charge.on_a_shot and (over_limit or charge.throws):
            return throws
        if count := for_shot or charge.throws:
            throws.left = count
            return throws
        if charge.throws == 0 or not (over_limit or self.may_be_over_limit(sheet, foul.side)):
            return None
        throws.certain = over_limit
        throws.one_and_one = self.code_name == "ncaa_men" and self.team_fouls(sheet, foul.side) < DOUBLE_BONUS
        return throws

    def owe(self, sheet: BasketballSheet, throws: Throws, cancelled: bool) -> None:
        if cancelled:
            equal = [each for each in sheet.throws if each.side != throws.side and each.left == throws.left]
            if equal:
                sheet.throws.remove(equal[-1])
            return
        sheet.throws.append(throws)
        sheet.throws.sort(key=lambda each: sheet.fouls[each.foul].kind not in TECHNICALS)

    @event(when=Squads.in_play, law=FoulLaw.FREE_THROWS, weight=2)
    def attempt(
        self,
        sheet: BasketballSheet,
        side: Seat,
        result: Outcome,
        kind: Literal["free_throw"] = "free_throw",
        member: Label | None = None,
    ) -> None:
        """The side takes a free throw."""
        self.check_playing(sheet, side, member)
        if result == "scored":
            self.add_score(sheet, self.scored(sheet, side, kind, member))
        else:
            self.take_throw(sheet, side, member, result)

    def attempt_limits(self, sheet: BasketballSheet) -> Limits:
        return {"side": sorted({each.side for each in sheet.throws})} if sheet.fouls else {}

    def score_limits(self, sheet: BasketballSheet) -> Limits:
        return {"kind": list(self.code.baskets)} if sheet.fouls and not sheet.throws else {}

    def take_throw(self, sheet: BasketballSheet, side: int, member: str | None, result: str) -> None:
        if not sheet.fouls:
            return
        owed = [each for each in sheet.throws if each.side == side]
        if not owed:
            raise FoulLaw.FREE_THROWS.broken(f"{who(side)} is owed no free throw")
        throws = next((each for each in owed if member is None or each.shooter in (None, member)), None)
        if throws is None:
            raise FoulLaw.FREE_THROWS.broken(f"{quoted(owed[0].shooter)} was fouled, and must shoot")

        del sheet.throws[: sheet.throws.index(throws)]
        if result == "retake":
            return
        if throws.left == 1 or (throws.one_and_one and result == "missed"):
            del sheet.throws[0]
        else:
            throws.left -= 1

    def add_score(self, sheet: BasketballSheet, scored: Scored) -> None:
        if scored.kind == "free_throw":
            self.take_throw(sheet, scored.side, scored.member, "scored")
        else:
            sheet.throws = [each for each in sheet.throws if each.with_basket and each.side == scored.side]
            for throws in sheet.throws:
                throws.with_basket = False
        super().add_score(sheet, scored)

    def restarts_after(self, sheet: BasketballSheet, scored: Scored) -> int | None:
        return sheet.restart if scored.kind == "free_throw" or sheet.throws else 1 - scored.side

    def pass_time(self, sheet: BasketballSheet, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        sheet.throws = [each for each in sheet.throws if sheet.fouls[each.foul].clock_ms is None]

    def close_period(self, sheet: BasketballSheet) -> None:
        sheet.throws = []
        super().close_period(sheet)

    def excuse_shooter(self, sheet: BasketballSheet, side: int, member: str | None) -> None:
        for throws in sheet.throws:
            if (throws.side, throws.shooter) == (side, member):
                throws.shooter = None

    # Fouling out

    def puts_out(self, sheet: BasketballSheet, foul: Foul) -> bool:
        offender = (foul.side, foul.member, foul.official)
        if foul.member is None and foul.official is None:
            return False
        kinds = Counter(
            each.kind for each in sheet.fouls if (each.side, each.member, each.official) == offender
        )
        if kinds["disqualifying"]:
            return True
        if foul.official is not None:
            with_bench = kinds["technical"] + (0 if self.code_name == "nba" else kinds["bench_technical"])
            return kinds["technical"] >= 2 or with_bench >= 3

        personal = sum(count for kind, count in kinds.items() if self.code.fouls[kind].personal)
        ejected = any(sum(kinds[kind] for kind in group) >= 2 for group in self.code.ejections)
        return ejected or personal == self.code.foul_limit

    def put_out(self, sheet: BasketballSheet, foul: Foul) -> None:
        roster = sheet.rosters[foul.side]
        if foul.member is not None:
            roster.dismiss(foul.member)
            roster.replaceable.append(foul.member)
            self.excuse_shooter(sheet, foul.side, foul.member)
            self.count_heads(sheet, foul.side)
        elif foul.official:
            roster.officials_dismissed.append(foul.official)

    def summary(self, sheet: BasketballSheet, /) -> Json:
        personal = [foul for foul in sheet.fouls if foul.member and self.code.fouls[foul.kind].personal]
        owed = [] if self.is_over(sheet) else [each for each in sheet.throws if each.certain]
        return super().summary(sheet) | {
            "team_fouls": [self.team_fouls(sheet, side) for side in self.seats],
            "in_bonus": [self.over_limit(sheet, 1 - side, more=1) for side in self.seats],
            "player_fouls": [
                dict(Counter(foul.member for foul in personal if foul.side == side)) for side in self.seats
            ],
            "free_throws": [sum(each.left for each in owed if each.side == side) for side in self.seats],
            "dismissed": [roster.dismissed + roster.officials_dismissed for roster in sheet.rosters],
        }

    def verify(self, sheet: BasketballSheet, /) -> None:
        super().verify(sheet)
        if any(foul.kind not in self.code.fouls or foul.period > sheet.period for foul in sheet.fouls):
            raise Impossible("a foul is of no known kind, or in a period still to come", "/fouls")
        for throws in sheet.throws:
            if throws.foul >= len(sheet.fouls) or sheet.fouls[throws.foul].side == throws.side:
                raise Impossible("free throws follow from no opponent's foul", "/throws")
