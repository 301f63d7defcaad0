"""Kho kho."""

from collections.abc import Mapping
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
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.core.figures import time_text
from ruleatlas.sports.roster import Members, Squad, check_distinct
from ruleatlas.sports.team.cards import EXCLUSION, WARNING, Cards, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.periods import PeriodGame, ahead
from ruleatlas.sports.team.schedule import MINUTE, Period, Schedule, in_full
from ruleatlas.sports.team.sheet import Booking, Reading, Review, Scored, Sheet

BATCH = BATCHES = 3
FOLLOW_ON_LEAD = 9
LAST_FULL_TURN = 6
"""After this come the minimum chases."""

Batch = Annotated[list[Label], length(0, BATCH)]


class Law(Laws):
    LINEUP = "A side has 9 players, from a list of up to 12."
    PERIODS = (
        "There are two innings, in each of which both sides chase for a turn of {options.period_minutes} minutes,"
        " in the order set by the toss. Chasers who are ahead may close their turn early."
    )
    SCORING = (
        "Each defender who is touched, leaves the field or enters late is out, and gives the chasers"
        " {options.points_per_out}. Other points are recorded as scores."
    )
    BATCHES = (
        "Defenders enter three at a time, in an order that is fixed for the turn, and only those of the current"
        " batch can be out. After the third batch the first returns."
    )
    KHO = (
        "The chaser who takes the last of a batch gives a kho before attacking again. Any of the next batch who is"
        " not in by the second kho is out."
    )
    CONTACT = "A defender who touches a seated chaser is warned once in a turn, and after that is out."
    SUBSTITUTIONS = "Chasers may be replaced at any time, and defenders only before they enter."
    CARDS = (
        "A yellow card warns. A second yellow or a red dismisses, and a substitute takes the place; a defender who"
        " was on the field is also out."
    )
    FOLLOW_ON = (
        "If the side that chased first leads by 9 after one innings it may make the other chase again at once, and"
        " with a greater lead it must. If it still leads after that turn it wins by an innings; otherwise it takes"
        " its own."
    )
    RESULT = "The side with more points wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "One more innings is played. If the sides are still level, each has a turn that stops at its first point,"
        " and the shorter time wins. Equal times bring another pair of turns."
    )


class Options(Variant):
    period_minutes: Annotated[Literal[7, 9], note("The length of a turn: 7 for sub-juniors.")] = 9
    points_per_out: Annotated[Literal[1, 2], note("What a defender is worth.")] = 1
    tie_break: Annotated[
        Literal["none", "minimum_chase"],
        note("What follows a level match: nothing, or an innings and then a race."),
    ] = "none"


class Turn(Data):
    batches: Annotated[list[Batch], length(BATCHES)] = field(default_factory=lambda: [[], [], []])
    """As far as the sheet has shown them."""
    outs: Count = 0
    fallen: Batch = []
    """Those of the current batch who are known to be out."""
    warned: list[Label] = []
    khos: Count = 0
    """Those given since the last batch was completed."""
    last_chaser: Label | None = None
    """Who completed that batch."""

    @property
    def batch(self) -> int:
        return self.outs // BATCH % BATCHES

    def batch_of(self, member: str | None) -> int | None:
        return next((index for index, batch in enumerate(self.batches) if member in batch), None)


class KhoKhoSheet(Sheet, kw_only=True):
    first: Seat | None = None
    """The side that chases first."""
    followed_on: bool = False
    turn: Turn = field(default_factory=Turn)
    before_out: Turn | None = None
    khos_given: bool = False
    chases: list[Reading | None] = []
    """The time of each minimum chase; None for one that took no point."""


class KhoKho(Cards[KhoKhoSheet]):
    about = About(
        scope="A match out by out: turns, batches, the follow-on, cards and the minimum chase.",
        basis="The traditional rules of the Kho Kho Federation of India",
        limitations=(
            "The edition of the rules, and the leads for a follow-on, have not been confirmed.",
            "The chasers' fouls are the officials' affair, and khos are checked only on a sheet that lists them.",
            "Bonuses of modern events, such as a dream run, are recorded as scores and not worked out.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=9, listed=12)
    goalkeepers = False
    own_goals = False

    def initial(self) -> KhoKhoSheet:
        return KhoKhoSheet()

    def plan(self) -> Schedule:
        turn_ms = self.options.period_minutes * MINUTE
        further = in_full(2, turn_ms) if self.options.tie_break == "minimum_chase" else []
        return Schedule(in_full(4, turn_ms), further, repeated=further)

    def score_kinds(self) -> Mapping[str, int]:
        return {"point": 1, "out": self.options.points_per_out}

    # Turns

    def second_chases(self, sheet: KhoKhoSheet) -> bool:
        """Whether the chasers of this turn are the side that defended first."""
        return (sheet.period % 2 == 0) != (sheet.followed_on and sheet.period in (3, 4))

    def chasers(self, sheet: KhoKhoSheet) -> int | None:
        return None if sheet.first is None else sheet.first ^ self.second_chases(sheet)

    def check_chasing(self, sheet: KhoKhoSheet, side: int) -> None:
        if sheet.first is None:
            sheet.first = side ^ self.second_chases(sheet)
        elif side != self.chasers(sheet):
            raise Law.PERIODS.broken(f"{who(1 - side)} is chasing in this turn")

    def defending_limits(self, sheet: KhoKhoSheet) -> Limits:
        chasers = self.chasers(sheet)
        return {} if chasers is None else {"side": [1 - chasers]}

    out_limits = batches_limits = foul_limits = defending_limits

    def turn_not_begun(self, sheet: KhoKhoSheet) -> None:
        """The turn has not begun."""
        self.in_play(sheet)
        if sheet.under_way:
            raise Law.PERIODS.broken("the turn has begun")

    def not_started(self, sheet: KhoKhoSheet) -> None:
        """The match has not begun."""
        self.turn_not_begun(sheet)
        if sheet.period > 1:
            raise Law.PERIODS.broken("the match has begun")

    @event(when=not_started, law=Law.PERIODS)
    def toss(self, sheet: KhoKhoSheet, side: Seat, choice: Literal["chase", "defend"] = "chase") -> None:
        """The side wins the toss, and chases or defends."""
        sheet.first, sheet.turn = side if choice == "chase" else 1 - side, Turn()

    def end_period(self, sheet: KhoKhoSheet) -> None:
        """The turn ends. Chasers who are ahead may end it before time."""
        chasers = self.chasers(sheet)
        if (chasers is not None and ahead(self.totals(sheet)) == chasers) or self.chase_is_lost(sheet):
            self.close_period(sheet)
        else:
            super().end_period(sheet)

    def close_period(self, sheet: KhoKhoSheet) -> None:
        if len(sheet.chases) < sheet.period - LAST_FULL_TURN:
            sheet.chases.append(None)
        super().close_period(sheet)

    def open_period(self, sheet: KhoKhoSheet) -> None:
        if sheet.first is None and sheet.period <= 2:
            # On a sheet of bare scores, the chasers are the side that scored more in the turn.
            scorer = ahead(self.period_scores(sheet)[-1])
            sheet.first = None if scorer is None else scorer ^ self.second_chases(sheet)
        super().open_period(sheet)
        sheet.turn, sheet.before_out = Turn(), None
        if sheet.period == 3 and self.first_lead(sheet, 2) > FOLLOW_ON_LEAD:
            sheet.followed_on = True

    def first_lead(self, sheet: KhoKhoSheet, through: int) -> int:
        totals = self.totals(sheet, through)
        return 0 if sheet.first is None else totals[sheet.first] - totals[1 - sheet.first]

    def may_follow_on(self, sheet: KhoKhoSheet) -> None:
        """The first innings has just ended, with the side that chased first far enough ahead."""
        self.in_play(sheet)
        if sheet.period != 3 or sheet.under_way or self.first_lead(sheet, 2) < FOLLOW_ON_LEAD:
            raise Law.FOLLOW_ON.broken(
                f"it takes a lead of {FOLLOW_ON_LEAD}, straight after the first innings"
            )

    @event(when=may_follow_on)
    def follow_on(self, sheet: KhoKhoSheet) -> None:
        """The side that chased second chases again."""
        if not sheet.followed_on:
            sheet.followed_on, sheet.turn = True, Turn()

    def current(self, sheet: KhoKhoSheet) -> Period:
        period = super().current(sheet)
        return period._replace(decides=True) if self.wins_by_innings(sheet) else period

    def latest_reading(self, sheet: KhoKhoSheet) -> int:
        return self.options.period_minutes * MINUTE

    def wins_by_innings(self, sheet: KhoKhoSheet) -> bool:
        return sheet.period == 3 and sheet.followed_on and self.first_lead(sheet, 3) > 0

    # Defenders

    @event(when=turn_not_begun, law=Law.BATCHES, weight=0)
    def batches(self, sheet: KhoKhoSheet, side: Seat, members: Members) -> None:
        """Name the nine defenders of this turn, in the order in which they enter."""
        self.check_chasing(sheet, 1 - side)
        if len(members) != BATCH * BATCHES:
            raise Law.BATCHES.broken(f"three batches are 9 defenders, not {len(members)}")
        check_distinct(members)
        for member in members:
            self.check_playing(sheet, side, member)
        sheet.turn.batches = [members[start : start + BATCH] for start in range(0, len(members), BATCH)]

    @event(when=PeriodGame.in_play, law=Law.SCORING, weight=10)
    def out(
        self,
        sheet: KhoKhoSheet,
        side: Seat,
        member: Label | None = None,
        kind: Literal["touched", "out_of_bounds", "late"] = "touched",
        chaser: Label | None = None,
    ) -> None:
        """A defender of the side is out, by the hand of the `chaser` if touched."""
        self.check_defender(sheet, side, member)
        turn = sheet.turn
        if sheet.khos_given and not turn.khos and chaser is not None and chaser == turn.last_chaser:
            raise Law.KHO.broken(f"{quoted(chaser)} must give a kho first")
        if sheet.khos_given and kind == "late" and turn.outs >= BATCH and turn.khos < 2:
            raise Law.KHO.broken("the batch has until the second kho to enter")
        self.put_out(sheet, side, member, chaser)

    def check_defender(self, sheet: KhoKhoSheet, side: int, member: str | None) -> None:
        """A name that is new to the turn joins the current batch, if that has room."""
        self.check_chasing(sheet, 1 - side)
        self.check_playing(sheet, side, member)
        turn = sheet.turn
        current = turn.batches[turn.batch]
        if member in turn.fallen:
            raise Law.BATCHES.broken(f"{quoted(member)} is already out")
        if member is None or member in current:
            return
        if turn.batch_of(member) is not None or len(current) == BATCH:
            raise Law.BATCHES.broken(
                f"{quoted(member)} is not in batch {turn.batch + 1}, which is on the field"
            )
        current.append(member)

    def put_out(self, sheet: KhoKhoSheet, side: int, member: str | None, chaser: str | None = None) -> None:
        turn, period = sheet.turn, sheet.period
        self.add_score(sheet, self.scored(sheet, 1 - side, "out", chaser))
        if period > LAST_FULL_TURN:
            return
        sheet.before_out = deepcopy(turn)
        turn.outs += 1
        turn.fallen += [member] if member else []
        if turn.outs % BATCH == 0:
            turn.fallen, turn.khos, turn.last_chaser = [], 0, chaser

    def undo_score(self, sheet: KhoKhoSheet, scored: Scored, review: Review) -> None:
        sheet.turn, sheet.before_out = sheet.before_out or sheet.turn, None

    @event(when=PeriodGame.in_play, law=Law.KHO, weight=0.5)
    def kho(self, sheet: KhoKhoSheet, side: Seat) -> None:
        """A chaser of the side hands the chase to a team-mate."""
        self.check_chasing(sheet, side)
        sheet.turn.khos += 1
        sheet.khos_given = sheet.under_way = True

    @event(when=PeriodGame.in_play, law=Law.CONTACT, weight=0.3)
    def foul(
        self, sheet: KhoKhoSheet, side: Seat, member: Label, kind: Literal["contact"] = "contact"
    ) -> None:
        """A defender of the side touches a seated chaser."""
        self.check_defender(sheet, side, member)
        sheet.under_way = True
        if member in sheet.turn.warned:
            self.put_out(sheet, side, member)
        else:
            sheet.turn.warned.append(member)

    @event(when=PeriodGame.in_play, law=Law.SCORING, weight=0.2)
    def score(
        self,
        sheet: KhoKhoSheet,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
        points: Annotated[int, between(1, 100)] = 1,
    ) -> None:
        """The side gains points that put nobody out: a bonus, or a turn's total on a sheet without outs."""
        for _ in range(1 if sheet.period > LAST_FULL_TURN else points):
            self.add_score(sheet, self.scored(sheet, side, "point", member))

    def score_values(self) -> Limits:
        return {"kind": ["point"], "own_goal": []}

    # The minimum chase

    def add_score(self, sheet: KhoKhoSheet, scored: Scored) -> None:
        if sheet.period <= LAST_FULL_TURN:
            sheet.before_out = None
            super().add_score(sheet, scored)
            return
        self.check_chasing(sheet, scored.side)
        if not sheet.timed:
            raise Law.TIE_BREAK.needs("a minimum chase is decided by time, so give `clock_ms`")
        sheet.chases.append(sheet.clock_ms)
        self.close_period(sheet)

    def out_sample(self, sheet: KhoKhoSheet, rng: Random) -> Json:
        chasers = self.chasers(sheet)
        side = rng.randrange(2) if chasers is None else 1 - chasers
        return {"side": side, "clock_ms": sheet.clock_ms + rng.randint(5_000, 40_000)}

    def chase_is_lost(self, sheet: KhoKhoSheet) -> bool:
        to_beat = sheet.chases[-1] if len(sheet.chases) % 2 else None
        return to_beat is not None and sheet.clock_ms > to_beat

    def leader(self, sheet: KhoKhoSheet, through: int, by: int = 1) -> int | None:
        if through <= LAST_FULL_TURN:
            return super().leader(sheet, through, by)
        pair = sheet.chases[: through - LAST_FULL_TURN][-2:]
        if len(pair) < 2 or pair[0] == pair[1] or sheet.first is None:
            return None
        second_quicker = pair[0] is None or (pair[1] is not None and pair[1] < pair[0])
        return sheet.first ^ second_quicker

    def deciding_stage(self, sheet: KhoKhoSheet) -> tuple[Laws, str]:
        if sheet.chases:
            return Law.TIE_BREAK, "minimum_chase"
        return (Law.FOLLOW_ON, "by_innings") if self.wins_by_innings(sheet) else super().deciding_stage(sheet)

    # Cards and changes

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"yellow": WARNING, "red": EXCLUSION}

    def sanction_for(self, sheet: KhoKhoSheet, card: Booking) -> Sanction:
        return EXCLUSION if earlier(sheet, card, "yellow") else self.sanctions[card.kind]

    def impose(self, sheet: KhoKhoSheet, card: Booking, sanction: Sanction) -> None:
        super().impose(sheet, card, sanction)
        turn, member = sheet.turn, card.member
        batch = turn.batch_of(member) if self.chasers(sheet) != card.side else None
        if not sanction.dismisses or member is None or batch is None:
            return
        if sheet.under_way and batch == turn.batch and member not in turn.fallen:
            self.put_out(sheet, card.side, member)
        turn.batches[batch].remove(member)
        sheet.review = sheet.before_out = None

    def roll(self, sheet: KhoKhoSheet, side: int, member_out: str | None, member_in: str | None) -> None:
        super().roll(sheet, side, member_out, member_in)
        turn = sheet.turn
        if self.chasers(sheet) == side:
            return
        if turn.batch_of(member_in) is not None:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_in)} is already in a batch")
        batch = turn.batch_of(member_out)
        if batch is None:
            return
        if sheet.under_way and batch <= turn.outs // BATCH:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member_out)} has already entered")
        staying = [member for member in turn.batches[batch] if member != member_out]
        turn.batches[batch] = [*staying, member_in] if member_in else staying
        sheet.review = sheet.before_out = None

    def summary(self, sheet: KhoKhoSheet, /) -> Json:
        turn, playing = sheet.turn, not self.is_over(sheet)
        return super().summary(sheet) | {
            "chasing": self.chasers(sheet) if playing else None,
            "batch": turn.batch + 1 if playing else None,
            "defenders_left": BATCH - turn.outs % BATCH if playing else None,
            "defenders": [
                member for member in turn.batches[turn.batch] if playing and member not in turn.fallen
            ],
            "follow_on": sheet.followed_on,
            "chases": [None if time is None else time_text(time, 2) for time in sheet.chases],
        }

    def verify(self, sheet: KhoKhoSheet, /) -> None:
        super().verify(sheet)
        for turn in filter(None, (sheet.turn, sheet.before_out)):
            check_distinct([member for batch in turn.batches for member in batch])
            if len(turn.fallen) > turn.outs % BATCH:
                raise Impossible("more of the batch are out than there have been outs", "/turn")
        if sheet.followed_on and (sheet.period < 3 or self.first_lead(sheet, 2) < FOLLOW_ON_LEAD):
            raise Impossible("the lead did not allow a follow-on", "/followed_on")
        if len(sheet.chases) != max(sheet.period - LAST_FULL_TURN - (sheet.phase == "play"), 0):
            raise Impossible("the minimum chases do not match the turns", "/chases")
