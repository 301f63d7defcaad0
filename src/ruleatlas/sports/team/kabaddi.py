"""Kabaddi."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Seat,
    Variant,
    between,
    event,
    note,
    quoted,
    who,
)
from ruleatlas.sports.endings import EndingLaw
from ruleatlas.sports.roster import Members, RosterLaw, Squad
from ruleatlas.sports.team.cards import SENDING_OFF, WARNING, Sanction, earlier
from ruleatlas.sports.team.laws import SheetLaw
from ruleatlas.sports.team.periods import PeriodGame, ahead
from ruleatlas.sports.team.queues import Queue
from ruleatlas.sports.team.schedule import MINUTE, Period, Schedule, in_full
from ruleatlas.sports.team.sheet import Booking, Review, Scored, Sheet, Suspension
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half

BONUS_DEFENDERS, SUPER_TACKLE_DEFENDERS = 6, 3
TIE_BREAK_RAIDS = 10
SECOND_GREEN = "second_green"

Defenders = Annotated[int, between(0, 7)]
RaidResult = Literal["safe", "caught", "stepped_out", "overran", "short"]


class Law(Laws):
    LINEUP = "A side has 7 players on court, from a list of up to 12."
    PERIODS = (
        "There are two halves of {options.period_minutes} minutes. A raid under way at the horn is finished."
    )
    RAIDS = (
        "The sides raid in turn, for up to 30 seconds, and the one that did not raid first opens the second half. A"
        " raider who gets home scores 1 for each defender touched, and they are out. A defender who steps out is"
        " out too, for 1. A raider who is caught, steps out, overruns, or comes back short of the baulk line with"
        " no touch is out, for 1, and any touches are void."
    )
    BONUS = (
        "Crossing the bonus line against 6 or more defenders is 1, even if the raider is then caught. A tackle by 3"
        " or fewer is 2. Suspended and dismissed players count towards both numbers."
    )
    DO_OR_DIE = (
        "After two empty raids running, a side's next raider is out unless the raid scores. The count starts again"
        " after any other raid, and at half-time."
    )
    QUEUE = (
        "Each opponent put out revives one player, in the order in which they went out. Bonus, technical and"
        " all-out points revive nobody."
    )
    ALL_OUT = (
        "Putting a whole side out adds 2, and all its players return. A captain with one or two players left may"
        " declare them out, for 1 each and the 2."
    )
    SCORING = (
        "A technical point is 1. A sheet without raids gives every point and all-out as a score, and nobody goes"
        " out."
    )
    SUBSTITUTIONS = (
        "A side has 5 substitutions, and a player who has left may return. Nobody who is out or suspended is"
        " replaced."
    )
    TIMEOUTS = "A side has 2 time-outs of 30 seconds in each half."
    CARDS = (
        "A green card warns, and a second counts as yellow. A yellow card suspends and gives the opponents a"
        " technical point. A second yellow or a red dismisses, and the player is not replaced."
    )
    SUSPENSIONS = "A suspension is 2 minutes of playing time. For a player who is out, it starts on revival."
    RESULT = "The side with more points wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Each side has 5 raids by different raiders against a full defence, with the baulk line as bonus line and"
        " nobody going out. If they are still level, they raid in turn until a raid leaves one ahead."
    )
    REVIEW = "A review may annul the latest score. If a raid made it, all of that raid is undone, to be sent again."


class Options(Variant):
    tie_break: Annotated[
        Literal["none", "five_raids"],
        note("What follows a level match: nothing, or five raids each and golden raids."),
    ] = "none"
    period_minutes: Annotated[Literal[15, 20], note("The length of a half: 15 for women and juniors.")] = 20


class Mat(Data):
    """All that a raid changes, besides the score."""

    raiding: Seat | None = None
    queues: Pair[Queue] = field(default_factory=lambda: [Queue(), Queue()])
    empty_raids: Pair[Annotated[int, between(0, 2)]] = field(default_factory=lambda: [0, 0])
    extra_raids: Count = 0
    extra_raiders: Pair[list[Label]] = field(default_factory=lambda: [[], []])


class BeforeRaid(Data):
    mat: Mat
    scores: Count


class KabaddiSheet(Sheet, kw_only=True):
    mat: Mat = field(default_factory=Mat)
    raided: bool = False
    """Whether this period has had a raid."""
    before_raid: BeforeRaid | None = None
    card_point: Seat | None = None
    """The side that a card has just given a point, which the sheet may list too."""


class Kabaddi(Suspensions[KabaddiSheet], Timeouts[KabaddiSheet]):
    about = About(
        scope="A match raid by raid: touches, tackles, bonuses, revivals, all-outs, cards and the tie-break.",
        basis="International Kabaddi Federation rules, version 2.1.0",
        limitations=(
            "Touches, lines and the 30 seconds of a raid are the officials' decisions.",
            "When the count of empty raids starts again, and the details of the tie-break, have not been confirmed"
            " against the rule book. The points of a tie-break are added to the score.",
        ),
    )
    laws = (Law, RosterLaw.ELIGIBILITY, SheetLaw.CLOCK, EndingLaw)
    options: Options

    squad = Squad(players=7, listed=12)
    added_time = True
    goalkeepers = False
    own_goals = False

    def initial(self) -> KabaddiSheet:
        return KabaddiSheet()

    def plan(self) -> Schedule:
        tie_break = [Period(None)] if self.options.tie_break == "five_raids" else []
        return Schedule(in_full(2, self.options.period_minutes * MINUTE), tie_break)

    def score_kinds(self) -> Mapping[str, int]:
        singles = dict.fromkeys(("technical", "point", "touch", "self_out", "bonus", "tackle", "declared"), 1)
        return singles | {"super_tackle": 2, "all_out": 2}

    def allowances(self, sheet: KabaddiSheet) -> Sequence[Allowance]:
        return each_half(2)

    def on_court(self, sheet: KabaddiSheet, side: int) -> int:
        return max(self.strength(sheet, side) - sheet.mat.queues[side].size, 0)

    def check_playing(self, sheet: KabaddiSheet, side: int, member: str | None) -> None:
        sheet.mat.queues[side].check_in(member)
        super().check_playing(sheet, side, member)

    # Raids

    def toss_due(self, sheet: KabaddiSheet) -> None:
        """The match, the tie-break or the golden raids are about to start."""
        self.in_play(sheet)
        if (sheet.raided or sheet.period == 2) and sheet.mat.extra_raids != TIE_BREAK_RAIDS:
            raise Law.RAIDS.broken("no toss is due now")

    @event(when=toss_due, law=Law.RAIDS)
    def toss(self, sheet: KabaddiSheet, side: Seat, choice: Literal["raid", "court"] = "raid") -> None:
        """The side wins the toss. It raids first, unless it chooses its court."""
        sheet.opener = sheet.mat.raiding = side if choice == "raid" else 1 - side

    def open_period(self, sheet: KabaddiSheet) -> None:
        super().open_period(sheet)
        sheet.opener = None if sheet.opener is None else 1 - sheet.opener
        sheet.raided, sheet.before_raid, sheet.card_point = False, None, None
        sheet.mat = Mat(sheet.opener) if self.in_overtime(sheet) else Mat(sheet.opener, sheet.mat.queues)
        if self.in_overtime(sheet):
            sheet.suspensions = []

    @event(when=PeriodGame.in_play, law=Law.RAIDS, weight=20)
    def raid(
        self,
        sheet: KabaddiSheet,
        side: Seat,
        member: Label | None = None,
        result: RaidResult = "safe",
        bonus: bool = False,
        touches: Defenders | None = None,
        touched: Members | None = None,
        self_outs: Defenders | None = None,
        stepped_out: Members | None = None,
    ) -> None:
        """A raid by the side's `member`; `short` is a return without crossing the baulk line. Defenders are counted in
        `touches` and `self_outs`, or named in `touched` and `stepped_out` in the order in which they went out.
        """
        self.start_raid(sheet, side, member)
        tagged, strayed = defenders(touches, touched), defenders(self_outs, stepped_out)
        if result == "short" and (tagged or bonus):
            raise Law.RAIDS.broken("a raider with a touch or a bonus is not short")
        tagged = tagged if result == "safe" else []
        self.check_defenders(sheet, 1 - side, strayed + tagged, tackled=result == "caught")

        counted = self.squad.players - sheet.rosters[1 - side].missing - sheet.mat.queues[1 - side].size
        if bonus and counted < BONUS_DEFENDERS and not self.in_overtime(sheet):
            raise Law.BONUS.broken(f"there is no bonus against {counted} defenders")
        gains = ["bonus"] * bonus + ["self_out"] * len(strayed) + ["touch"] * len(tagged)
        self.credit(sheet, side, gains, member)

        raider_out = result != "safe" or (not gains and sheet.mat.empty_raids[side] == 2)
        if raider_out:
            outnumbered = result == "caught" and counted <= SUPER_TACKLE_DEFENDERS
            self.credit(sheet, 1 - side, ["super_tackle" if outnumbered else "tackle"])
        if self.in_overtime(sheet):
            self.count_extra_raid(sheet, side, member)
        else:
            self.put_out(sheet, side, [member] * raider_out, strayed + tagged)
            sheet.mat.empty_raids[side] = 0 if gains or raider_out else sheet.mat.empty_raids[side] + 1

    def raid_limits(self, sheet: KabaddiSheet) -> Limits:
        side = sheet.mat.raiding
        if side is None:
            return {}
        return {"side": [side], "self_outs": range(self.on_court(sheet, 1 - side) + 1)}

    def raid_sample(self, sheet: KabaddiSheet, rng: Random) -> Json:
        side = rng.randrange(2) if sheet.mat.raiding is None else sheet.mat.raiding
        raids: list[Json] = [{}, {"touches": 1}, {"touches": 2}, {"bonus": True}, {"result": "caught"}]
        return {"side": side} | rng.choice(raids)

    def start_raid(self, sheet: KabaddiSheet, side: int, member: str | None) -> None:
        if sheet.mat.raiding not in (None, side):
            raise Law.RAIDS.broken(f"it is for {who(1 - side)} to raid")
        self.check_playing(sheet, side, member)
        if not all(self.on_court(sheet, each) for each in self.seats):
            raise Law.RAIDS.broken("a side has nobody on court")
        if not sheet.raided:
            sheet.opener = side
        self.open_review(sheet)
        sheet.raided = sheet.under_way = True
        sheet.mat.raiding = 1 - side

    def open_review(self, sheet: KabaddiSheet) -> None:
        sheet.before_raid = BeforeRaid(deepcopy(sheet.mat), len(sheet.scores))
        sheet.review = sheet.card_point = None

    def check_defenders(self, sheet: KabaddiSheet, side: int, out: list[str | None], tackled: bool) -> None:
        for index, member in enumerate(out):
            self.check_playing(sheet, side, member)
            if member is not None and member in out[:index]:
                raise Law.RAIDS.broken(f"{quoted(member)} is put out twice")
        if len(out) + tackled > self.on_court(sheet, side):
            raise Law.RAIDS.broken(f"{who(side)} has only {self.on_court(sheet, side)} on court")

    def credit(self, sheet: KabaddiSheet, side: int, kinds: list[str], member: str | None = None) -> None:
        for kind in kinds:
            sheet.scores.append(self.scored(sheet, side, kind, None if kind == "self_out" else member))
            sheet.review = Review(sheet.clock_ms) if sheet.before_raid else None

    def put_out(
        self, sheet: KabaddiSheet, side: int, own: list[str | None], opponents: list[str | None]
    ) -> None:
        queues = sheet.mat.queues
        queues[side].waiting += own
        queues[1 - side].waiting += opponents
        queues[side].revive(len(opponents))
        queues[1 - side].revive(len(own))

    def count_extra_raid(self, sheet: KabaddiSheet, side: int, member: str | None) -> None:
        mat = sheet.mat
        if member is not None and mat.extra_raids < TIE_BREAK_RAIDS:
            if member in mat.extra_raiders[side]:
                raise Law.TIE_BREAK.broken(f"{quoted(member)} has already raided")
            mat.extra_raiders[side].append(member)
        mat.extra_raids += 1

    @event(when=PeriodGame.in_play, law=Law.ALL_OUT, weight=0.3)
    def declare_out(self, sheet: KabaddiSheet, side: Seat) -> None:
        """The captain gives up the side's last one or two players, to bring everyone back."""
        if not self.may_declare(sheet, side):
            raise Law.ALL_OUT.broken(f"{who(side)} is not down to its last one or two players")
        left = self.on_court(sheet, side)
        self.open_review(sheet)
        self.credit(sheet, 1 - side, ["declared"] * left)
        self.put_out(sheet, side, [None] * left, [])

    def may_declare(self, sheet: KabaddiSheet, side: int) -> bool:
        return self.on_court(sheet, side) <= 2 and sheet.mat.queues[side].size > 0

    def declare_out_limits(self, sheet: KabaddiSheet) -> Limits:
        return {"side": [side for side in self.seats if self.may_declare(sheet, side)]}

    def after_action(self, sheet: KabaddiSheet, /) -> None:
        for side, queue in enumerate(sheet.mat.queues):
            if queue.size and not self.on_court(sheet, side):
                queue.revive(queue.size)
                self.credit(sheet, 1 - side, ["all_out"])
        if self.won_outright(sheet):
            sheet.phase = "over"

    def won_outright(self, sheet: KabaddiSheet) -> bool:
        return sheet.mat.extra_raids >= TIE_BREAK_RAIDS and ahead(self.totals(sheet)) is not None

    # Points outside a raid

    def score_values(self) -> Limits:
        return {"kind": ["technical", "point", "all_out"], "own_goal": []}

    def add_score(self, sheet: KabaddiSheet, scored: Scored) -> None:
        """An all-out, or the technical point of a card, has been counted already."""
        if scored.kind == "all_out":
            counted = any((each.kind, each.side) == ("all_out", scored.side) for each in sheet.scores[-2:])
            if sheet.raided and not counted:
                raise Law.ALL_OUT.broken(f"{who(1 - scored.side)} has not just been put all out")
        else:
            counted = (scored.kind, scored.side) == ("technical", sheet.card_point)
        if not counted:
            sheet.before_raid = None
            super().add_score(sheet, scored)
        sheet.card_point = None

    def undo_score(self, sheet: KabaddiSheet, scored: Scored, review: Review) -> None:
        if sheet.before_raid:
            del sheet.scores[sheet.before_raid.scores :]
            sheet.mat, sheet.before_raid = sheet.before_raid.mat, None

    # Cards and changes

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"green": WARNING, "yellow": Sanction(2 * MINUTE), "red": SENDING_OFF}

    def book(self, sheet: KabaddiSheet, card: Booking) -> None:
        """The yellow card that a second green has just brought may be listed too."""
        shown = earlier(sheet, card) if sheet.card_point == 1 - card.side else []
        if shown and shown[-1].offence == SECOND_GREEN and card.kind == "yellow":
            shown[-1].offence = None
        else:
            super().book(sheet, card)

    def sanction_for(self, sheet: KabaddiSheet, card: Booking) -> Sanction:
        if card.kind == "green" and earlier(sheet, card, "green"):
            card.kind, card.offence = "yellow", SECOND_GREEN
        if card.kind == "yellow" and earlier(sheet, card, "yellow"):
            return SENDING_OFF
        return self.sanctions[card.kind]

    def impose(self, sheet: KabaddiSheet, card: Booking, sanction: Sanction) -> None:
        sheet.review = sheet.before_raid = None
        if sanction.dismisses:
            sheet.mat.queues[card.side].drop(card.member)
        super().impose(sheet, card, sanction)
        if card.kind == "yellow":
            self.credit(sheet, 1 - card.side, ["technical"])
            sheet.card_point = 1 - card.side

    def running(self, sheet: KabaddiSheet, side: int) -> list[Suspension]:
        return [
            each for each in super().running(sheet, side) if not sheet.mat.queues[side].holds(each.member)
        ]

    def substitution_limit(self, sheet: KabaddiSheet, side: int) -> int:
        return 5

    def replace(
        self,
        sheet: KabaddiSheet,
        side: int,
        member_out: str | None,
        member_in: str | None,
        reason: str | None,
    ) -> None:
        if sheet.mat.queues[side].holds(member_out):
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_out)} is out, and cannot be replaced")
        sheet.mat.queues[side].check_in(member_in)
        sheet.review = sheet.before_raid = None
        super().replace(sheet, side, member_out, member_in, reason)

    def withdraw(self, sheet: KabaddiSheet, side: Seat, member: Label | None = None) -> None:
        """A player leaves without sanction, and nobody takes the place."""
        sheet.mat.queues[side].drop(member)
        sheet.review = sheet.before_raid = None
        super().withdraw(sheet, side, member)

    def summary(self, sheet: KabaddiSheet, /) -> Json:
        mat = sheet.mat
        raiding = None if self.is_over(sheet) else mat.raiding
        return super().summary(sheet) | {
            "players": [self.on_court(sheet, side) for side in self.seats],
            "queues": [queue.waiting for queue in mat.queues],
            "raiding": raiding,
            "do_or_die": raiding is not None and mat.empty_raids[raiding] == 2,
            "points": [
                {kind: sheet.count(side, kind) * value for kind, value in self.points.items()}
                for side in self.seats
            ],
        }

    def verify(self, sheet: KabaddiSheet, /) -> None:
        super().verify(sheet)
        for mat in [sheet.mat, sheet.before_raid.mat] if sheet.before_raid else [sheet.mat]:
            if any(queue.size >= self.squad.players for queue in mat.queues):
                raise Impossible("a whole side is out, and has not come back", "/mat")
            if mat.extra_raids and not self.in_overtime(sheet):
                raise Impossible("the tie-break has not begun", "/mat")
            for queue in mat.queues:
                queue.verify()


def defenders(count: int | None, names: list[str] | None) -> list[str | None]:
    named: list[str | None] = list(names or ())
    if count is not None and count < len(named):
        raise Law.RAIDS.broken(f"{len(named)} defenders are named, but only {count} counted")
    return named + [None] * ((count or 0) - len(named))
