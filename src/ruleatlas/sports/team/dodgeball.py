"""Dodgeball."""

from random import Random
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Result,
    Seat,
    Variant,
    between,
    draw,
    event,
    head_to_head,
    note,
    quoted,
    who,
    win,
)
from ruleatlas.sports.endings import Contest, EndingLaw, TwoSided
from ruleatlas.sports.roster import Members, Roster, RosterLaw, Squad
from ruleatlas.sports.team.periods import ahead
from ruleatlas.sports.team.queues import Queue, QueueLaw

SQUAD = Squad(players=6, listed=12)
EXTRA = 3
"""The period of the sets that break a tie."""

Period = Annotated[int, between(1, EXTRA)]


class Law(Laws):
    LINEUP = "A side starts a set with up to 6 of its list of up to 12."
    SUBSTITUTIONS = "Players change only between sets."
    OUTS = "A player who is hit, steps out or is ruled out joins the back of the side's queue."
    CATCHES = (
        "A catch puts the thrower out, if still in, and at once brings back the first of the catching side's queue."
        " With nobody in the queue, nothing is saved for later."
    )
    EXCHANGES = (
        "Outs and catches that the officials treat as one exchange are applied in their order, and only then can"
        " the set end."
    )
    SETS = (
        "A side with nobody on court loses the set, and if both are empty it is drawn. In the cloth format a set"
        " also stops after 3 minutes, and goes to the side with more players. Everyone who is not dismissed starts"
        " the next."
    )
    PERIODS = (
        "The foam and cloth formats have two halves of {options.period_minutes} minutes, in which one set follows"
        " another. At the end of a half a foam set is played out, and a cloth set stops."
    )
    CARDS = (
        "A yellow card warns. A red card takes the player off the court or out of the queue for good, and the side"
        " stays one short."
    )
    RESULT = (
        "A single set decides by itself. Otherwise the side with more points wins: a foam set is worth 1, and a"
        " cloth set 2, or 1 each if drawn."
    )
    TIE_BREAK = "Under `tie_break`, a level match goes on until a set is won."


class Options(Variant):
    format: Annotated[
        Literal["single_set", "foam", "cloth"], note("One untimed set, or two timed halves of repeated sets.")
    ] = "single_set"
    period_minutes: Annotated[Literal[15, 20], note("The length of a half.")] = 20
    tie_break: Annotated[Literal["none", "extra_set"], note("What follows a level match.")] = "none"


class Set(Data):
    period: Period
    winner: Seat | None


class Court(Contest, kw_only=True):
    period: Period = 1
    over: bool = False
    sets: list[Set] = []
    queues: Pair[Queue] = field(default_factory=lambda: [Queue(), Queue()])
    under_way: bool = False
    in_exchange: bool = False
    end_implied: bool = False
    """Whether the latest set has just ended by itself."""
    rosters: Pair[Roster] = field(default_factory=lambda: [Roster(), Roster()])


class Dodgeball(TwoSided[Court]):
    about = About(
        scope="One set, or a match of timed halves: outs, catches, the order of return, cards and set points.",
        basis="The common core of the WDBF foam rules; the untimed single set is a house format",
        limitations=(
            "The details of the foam and cloth match formats have not been confirmed against a rule book.",
            "Hits, blocks and the order of simultaneous events are the officials' decisions, and nothing is timed.",
            "Timed penalties and time-outs are not covered, and yellow cards do not add up.",
        ),
    )
    laws = (Law, QueueLaw, RosterLaw.ELIGIBILITY, EndingLaw)
    options: Options

    def initial(self) -> Court:
        return Court()

    def places(self, court: Court, side: int) -> int:
        roster = court.rosters[side]
        return SQUAD.players - roster.lost - roster.missing

    def on_court(self, court: Court) -> list[int]:
        return [self.places(court, side) - court.queues[side].size for side in self.seats]

    def check_in(self, court: Court, side: int, member: str | None) -> None:
        court.rosters[side].check_on(member)
        court.queues[side].check_in(member)
        if not self.on_court(court)[side]:
            raise Law.OUTS.broken(f"{who(side)} has nobody on court")

    # Play

    @event(when=TwoSided.live, law=Law.OUTS, weight=12)
    def out(
        self,
        court: Court,
        side: Seat,
        member: Label | None = None,
        kind: Literal["hit", "stepped_out", "ruled_out"] = "hit",
        continues: bool = False,
    ) -> None:
        """A player of the side is out. `continues` says that the next event is part of the same exchange."""
        self.check_in(court, side, member)
        court.queues[side].add(member)
        self.close_exchange(court, continues)

    @event(when=TwoSided.live, law=Law.CATCHES, weight=3)
    def catch(
        self,
        court: Court,
        side: Seat,
        member: Label | None = None,
        thrower: Label | None = None,
        thrower_in: bool = True,
        continues: bool = False,
    ) -> None:
        """A player of the side makes a catch. For an unnamed thrower who was already out, `thrower_in` is false."""
        self.check_in(court, side, member)
        court.rosters[1 - side].check_on(thrower)
        throwers = court.queues[1 - side]
        if thrower_in and not throwers.holds(thrower) and self.on_court(court)[1 - side]:
            throwers.add(thrower)
        court.queues[side].revive()
        self.close_exchange(court, continues)

    def out_limits(self, court: Court) -> Limits:
        return {"side": [side for side, players in enumerate(self.on_court(court)) if players]}

    def catch_limits(self, court: Court) -> Limits:
        return self.out_limits(court)

    def close_exchange(self, court: Court, continues: bool) -> None:
        players = self.on_court(court)
        court.under_way, court.end_implied = True, False
        court.in_exchange = continues and any(players)
        if not court.in_exchange and not all(players):
            self.close_set(court, ahead(players))
            court.end_implied = True

    def settled(self, court: Court) -> None:
        """No exchange is open."""
        self.live(court)
        if court.in_exchange:
            raise Law.EXCHANGES.broken("the last event said that its exchange continues")

    # Sets and halves

    @event(when=settled, law=Law.SETS, weight=0.2)
    def end_set(self, court: Court, winner: Seat | None = None) -> None:
        """A set ends, on a sheet without its outs or when a cloth set's time is up. With no winner, a cloth set goes
        by the players left, and any other is drawn. A set that has just ended by itself is not counted again.
        """
        if court.end_implied and winner in (None, court.sets[-1].winner):
            court.end_implied = False
            return
        if self.options.format == "cloth" and court.under_way:
            players = self.on_court(court)
            if winner not in (None, ahead(players)):
                raise Law.SETS.broken(f"the set stops with {players[0]} players against {players[1]}")
            winner = ahead(players)
        self.close_set(court, winner)

    def close_set(self, court: Court, winner: int | None) -> None:
        court.sets.append(Set(court.period, winner))
        court.queues, court.under_way, court.end_implied = [Queue(), Queue()], False, False
        if self.options.format == "single_set" or court.period == EXTRA:
            self.decide(court)

    def decide(self, court: Court) -> None:
        court.over = self.options.tie_break == "none" or ahead(self.played_score(court)) is not None
        if not court.over:
            court.period = EXTRA

    def in_half(self, court: Court) -> None:
        """A timed half is in progress, and no exchange is open."""
        self.settled(court)
        if self.options.format == "single_set" or court.period == EXTRA:
            raise Law.PERIODS.broken("this set has no time limit")
        if self.options.format == "foam" and court.under_way:
            raise Law.PERIODS.broken("the set in progress is played out first")

    @event(when=in_half, weight=4)
    def end_period(self, court: Court) -> None:
        """The half ends. The second decides the match or opens the tie-break."""
        if court.under_way:
            self.close_set(court, ahead(self.on_court(court)))
        court.end_implied = False
        if court.period == 1:
            court.period = 2
        else:
            self.decide(court)

    def end_period_sample(self, court: Court, rng: Random) -> Json | None:
        return {} if court.sets and court.sets[-1].period == court.period else None

    # Players

    def between_sets(self, court: Court) -> None:
        """No set is under way."""
        self.live(court)
        if court.under_way:
            raise Law.SUBSTITUTIONS.broken("nobody is changed during a set")

    @event(when=between_sets, law=Law.LINEUP, weight=0)
    def lineup(self, court: Court, side: Seat, members: Members, bench: Members | None = None) -> None:
        """Name those who start the next set."""
        roster = court.rosters[side]
        places = SQUAD.players - roster.lost
        if not 1 <= len(members) <= places:
            raise Law.LINEUP.broken(f"{who(side)} may start with 1 to {places} players, not {len(members)}")
        for member in members + (bench or []) if court.sets else ():
            roster.check_listed(member)
        roster.name(members, bench)
        roster.missing = places - len(members)
        if len(roster.on + roster.bench) > SQUAD.listed:
            raise Law.LINEUP.broken(f"a side lists at most {SQUAD.listed} players")

    @event(when=between_sets, law=Law.SUBSTITUTIONS, weight=0.1)
    def substitute(
        self, court: Court, side: Seat, member_out: Label | None = None, member_in: Label | None = None
    ) -> None:
        """One player replaces another for the next set."""
        court.rosters[side].substitute(member_out, member_in)

    @event(when=settled, law=Law.CARDS, weight=0.1)
    def card(
        self, court: Court, side: Seat, kind: Literal["yellow", "red"], member: Label | None = None
    ) -> None:
        """A player is warned or dismissed. One who is not named is taken to be on court."""
        roster = court.rosters[side]
        roster.check_listed(member)
        if member in roster.dismissed:
            raise Law.CARDS.broken(f"{quoted(member)} is already out of the match")
        if kind == "red":
            playing = not roster.is_off(member)
            roster.dismiss(member)
            roster.lost += playing
            self.lose_player(court, side, member)

    @event(when=settled, law=RosterLaw.ELIGIBILITY, rare=True)
    def withdraw(self, court: Court, side: Seat, member: Label | None = None) -> None:
        """A player leaves without sanction. A later line-up may fill the place."""
        court.rosters[side].check_on(member)
        court.rosters[side].withdraw(member)
        self.lose_player(court, side, member)

    def lose_player(self, court: Court, side: int, member: str | None) -> None:
        court.queues[side].drop(member)
        if not self.places(court, side):
            self.forfeit(court, side, "too_few_players")
        elif court.under_way:
            self.close_exchange(court, continues=False)

    # The result

    def points(self, sets: list[Set]) -> list[int]:
        won, drawn = (2, 1) if self.options.format == "cloth" else (1, 0)
        winners = [each.winner for each in sets]
        return [won * winners.count(side) + drawn * winners.count(None) for side in self.seats]

    def played_score(self, court: Court, /) -> list[int]:
        return self.points(court.sets)

    def played_result(self, court: Court, /) -> Result | None:
        if not court.over:
            return None
        score = self.played_score(court)
        winner = ahead(score)
        law, stage = (Law.TIE_BREAK, "extra_set") if court.period == EXTRA else (Law.RESULT, "regulation")
        placings = head_to_head(winner, score)
        return (
            draw(law, stage, placings=placings)
            if winner is None
            else win(winner, law, stage, placings=placings)
        )

    def summary(self, court: Court, /) -> Json:
        return super().summary(court) | {
            "scoreline": "-".join(map(str, self.played_score(court))),
            "periods": [self.points([each]) for each in court.sets],
            "period": court.period,
            "players": self.on_court(court),
            "on_court": [
                [member for member in roster.on if not queue.holds(member)]
                if roster.on_named and None not in queue.waiting
                else None
                for roster, queue in zip(court.rosters, court.queues, strict=True)
            ],
            "queues": [queue.waiting for queue in court.queues],
            "dismissed": [roster.dismissed for roster in court.rosters],
        }

    def verify(self, court: Court, /) -> None:
        super().verify(court)
        for roster, queue in zip(court.rosters, court.queues, strict=True):
            roster.verify(SQUAD)
            queue.verify()
        players = self.on_court(court)
        stopped = court.ending is not None and not court.abandoned
        if min(players) < 0 or not (all(players) or stopped or (court.in_exchange and any(players))):
            raise Impossible("a set goes on with nobody on one side", "/queues")
        if not court.under_way and (court.in_exchange or any(queue.size for queue in court.queues)):
            raise Impossible("players are out before the set has begun", "/queues")
        if (court.end_implied and not court.sets) or any(each.period > court.period for each in court.sets):
            raise Impossible("a set is missing, or lies in a period still to come", "/sets")
        level = ahead(self.played_score(court)) is None
        if (court.over and level and self.options.tie_break != "none") or (
            court.period == EXTRA and not (level or court.over)
        ):
            raise Impossible("the end of the match does not follow from the score", "/over")
