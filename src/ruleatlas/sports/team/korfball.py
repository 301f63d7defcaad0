"""Korfball."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Data, Json, Label, Laws, Pair, Seat, Variant, event, note, quoted, who
from ruleatlas.sports.roster import Members, Squad, check_distinct
from ruleatlas.sports.team.cards import EXCLUSION, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE, SECOND, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Scored, Sheet, Shootout
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts

SUBSTITUTIONS = 8


class Law(Laws):
    LINEUP = (
        "A side lists up to 14 players. It has 4 women and 4 men on court, two of each in each zone. If it cannot"
        " field 6, the match is abandoned."
    )
    PERIODS = "There are {options.periods} periods of {options.period_s} seconds."
    SCORING = "A goal counts 1, even if the shot was in the air at the buzzer. Only an attacker may score."
    ZONES = (
        "After every second goal of the match, by either side, attackers and defenders swap roles. At half-time"
        " the sides change ends and keep their roles."
    )
    RESTARTS = (
        "The side that concedes throws off. The shot clock is 25 seconds, and a restart must take under 4."
    )
    SET_PIECES = "A penalty or a free pass that has been awarded is taken before the period ends."
    SUBSTITUTIONS = (
        "A side has 8 substitutions, each by a player of the same sex into the same zone. Those replaced may return"
        " at a later stoppage. Beyond 8, the referee may allow one for `injury`."
    )
    TIMEOUTS = "A side has two time-outs of a minute in the match."
    CARDS = (
        "A second yellow card or a red puts the offender out of the match. Coaches can be shown cards too."
    )
    SUSPENSIONS = (
        "A yellow card puts a player off for 4 minutes. After any card the replacement comes on at once, and counts"
        " as a substitution."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = "A level match goes to a golden goal, for up to 10 minutes, unless `tie_break` is none."
    SHOOTOUT = (
        "The players on court take penalties in their declared order, one for each side, until a pair leaves one"
        " side ahead. A penalty that is not taken is a miss."
    )


class Options(Variant):
    tie_break: Annotated[Literal["golden_goal_shootout", "none"], note("What follows a level match.")] = (
        "golden_goal_shootout"
    )
    periods: Annotated[Literal[2, 4], note("The number of periods.")] = 4
    period_s: Annotated[Literal[600, 750, 1500, 1800], note("The length of a period, in seconds.")] = 750


class Team(Data):
    women: list[Label] | None = None
    first_attack: list[Label] | None = None
    """Those in the zone that attacked at 0-0."""
    just_replaced: list[Label] = []
    shootout_order: list[Label] = []


class KorfballSheet(Sheet, kw_only=True):
    teams: Pair[Team] = field(default_factory=lambda: [Team(), Team()])

    @property
    def swapped(self) -> bool:
        return len(self.scores) // 2 % 2 == 1


class Korfball(
    Shootouts[KorfballSheet],
    Suspensions[KorfballSheet],
    SetPieces[KorfballSheet],
    Timeouts[KorfballSheet],
    Turnovers[KorfballSheet],
):
    about = About(
        scope="A match: goals, zones, substitutions, cards, time-outs, the golden goal and the shoot-out.",
        basis="IKF Rules of Korfball 2024",
        limitations=(
            "Infringements and defended shots are for the referee.",
            "The 4 minutes of a yellow card, and that its replacement counts as a substitution, are not confirmed.",
            "Who throws off a period is not checked, unless a toss has just said.",
            "A short side is checked for its number, not for how it fills its zones.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=8, listed=14, fewest=6)
    goalkeepers = False
    set_pieces = {"penalty": "penalty", "free_pass": "free_pass"}
    reasons = ("injury", "authorised")
    procedure = Procedure(series=1, later_takers="same_order")

    def initial(self) -> KorfballSheet:
        return KorfballSheet()

    def plan(self) -> Schedule:
        periods = in_full(self.options.periods, self.options.period_s * SECOND)
        if self.options.tie_break == "none":
            return Schedule(periods)
        return Schedule(periods, sudden_death(10 * MINUTE), shootout=True)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty": 1, "free_pass": 1}

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": Sanction(4 * MINUTE, short=False), "red": EXCLUSION}

    def sanction_for(self, sheet: KorfballSheet, card: Booking) -> Sanction:
        return EXCLUSION if earlier(sheet, card) else self.sanctions[card.kind]

    def allowances(self, sheet: KorfballSheet) -> Sequence[Allowance]:
        return [Allowance(2)]

    def next_opener(self, sheet: KorfballSheet) -> int | None:
        """Competitions differ, so the sheet says who throws off each period."""
        return None

    # Zones

    def lineup(
        self,
        sheet: KorfballSheet,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        goalkeeper: Label | None = None,
        captain: Label | None = None,
        attackers: Members | None = None,
        women: Members | None = None,
    ) -> None:
        """Name those on court, which of them are now `attackers`, and all the `women`, on the bench too."""
        team = sheet.teams[side]
        if self.before_start(sheet):
            team = sheet.teams[side] = Team()
        super().lineup(sheet, side, members, bench, goalkeeper, captain)
        if women is not None:
            team.women = women
        if attackers is not None:
            check_distinct(attackers)
            if not set(attackers) <= set(members):
                raise Law.LINEUP.broken("an attacker is not among those on court")
            team.first_attack = [member for member in members if (member in attackers) != sheet.swapped]
        self.check_balance(team, members)

    def check_balance(self, team: Team, members: list[str]) -> None:
        known = [group for group in (team.women, team.first_attack) if group is not None]
        alike = Counter(tuple(member in group for group in known) for member in members)
        if max(alike.values()) > self.squad.players // 2 ** len(known):
            raise Law.LINEUP.broken("a zone holds no more than two women and two men")

    def attackers(self, sheet: KorfballSheet, side: int) -> list[str] | None:
        first_attack = sheet.teams[side].first_attack
        if first_attack is None:
            return None
        return [member for member in sheet.rosters[side].on if (member in first_attack) != sheet.swapped]

    def add_score(self, sheet: KorfballSheet, scored: Scored) -> None:
        attackers = self.attackers(sheet, scored.side)
        super().add_score(sheet, scored)
        if not scored.own_goal and attackers is not None and scored.member not in (None, *attackers):
            raise Law.ZONES.broken(f"{quoted(scored.member)} is defending, and cannot score")

    # Substitutions

    def substitution_limit(self, sheet: KorfballSheet, side: int) -> int | None:
        return SUBSTITUTIONS

    def count_substitution(self, sheet: KorfballSheet, side: int, reason: str | None) -> None:
        if reason is None or sheet.rosters[side].substitutions < SUBSTITUTIONS:
            super().count_substitution(sheet, side, reason)

    def replace(
        self,
        sheet: KorfballSheet,
        side: int,
        member_out: str | None,
        member_in: str | None,
        reason: str | None,
    ) -> None:
        team = sheet.teams[side]
        if sheet.timed and member_in in team.just_replaced:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_in)} may return only at a later stoppage")
        super().replace(sheet, side, member_out, member_in, reason)
        if member_out is None or member_in is None:
            team.first_attack = None
            return

        if team.women is not None and (member_out in team.women) != (member_in in team.women):
            raise Law.SUBSTITUTIONS.broken(
                f"{quoted(member_in)} is not of the same sex as {quoted(member_out)}"
            )
        if team.first_attack is not None:
            team.first_attack = [member_in if each == member_out else each for each in team.first_attack]
        if sheet.timed:
            team.just_replaced.append(member_out)

    def pass_time(self, sheet: KorfballSheet, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        for team in sheet.teams:
            team.just_replaced = []

    def strength(self, sheet: KorfballSheet, side: int) -> int:
        roster = sheet.rosters[side]
        unfilled = max(len(roster.replaceable) - (SUBSTITUTIONS - roster.substitutions), 0)
        return max(min(super().strength(sheet, side), self.squad.players - roster.missing - unfilled), 0)

    # The shoot-out

    @event(when=Shootouts.in_shootout, law=Law.SHOOTOUT, weight=0)
    def shootout_order(self, sheet: KorfballSheet, side: Seat, members: Members) -> None:
        """The side declares the order in which its players shoot."""
        assert sheet.shootout
        check_distinct(members)
        if sheet.shootout.takers(side) or len(members) != self.round_size(sheet, side):
            raise Law.SHOOTOUT.broken(f"{who(side)} names all its players on court, before its first penalty")
        for member in members:
            self.check_taker(sheet, side, member)
        sheet.teams[side].shootout_order = members

    def round_size(self, sheet: KorfballSheet, side: int) -> int:
        return self.strength(sheet, side)

    def check_turn(self, sheet: KorfballSheet, shootout: Shootout, side: int, member: str) -> None:
        order = [each for each in sheet.teams[side].shootout_order if not sheet.rosters[side].is_off(each)]
        if not order:
            super().check_turn(sheet, shootout, side, member)
        elif member != (due := order[len(shootout.takers(side)) % len(order)]):
            raise Law.SHOOTOUT.broken(f"it is the turn of {quoted(due)}")

    def summary(self, sheet: KorfballSheet, /) -> Json:
        return super().summary(sheet) | {
            "roles_swapped": sheet.swapped,
            "attackers": [self.attackers(sheet, side) for side in self.seats],
        }
