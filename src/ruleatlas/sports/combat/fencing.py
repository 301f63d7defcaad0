"""Fencing: a pool bout, a direct elimination bout, a team relay or a whole pool."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Participants,
    Result,
    Seat,
    Variant,
    awaiting,
    between,
    event,
    indeterminate,
    note,
    who,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, Absence, BoutLaw, ahead, dashed, disqualified
from ruleatlas.sports.combat.fencing_pool import Pool, PoolBout, PoolLaw, Touches
from ruleatlas.sports.combat.points import (
    Award,
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    annul_awards,
    of_this_exchange,
    penalised_out,
    total,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Ruling

YELLOW, RED, BLACK = Step("yellow"), Step("red", 1), Step("black", loses=True)
CARDS = {step.level: step for step in (YELLOW, RED, BLACK)}
P_CARDS = (None, "p_yellow", "p_red", "p_black")
PERIODS = {"pool_bout": 1, "elimination": 3, "relay": 9, "pool": 1}


class Law(Laws):
    SCORE = (
        "The first to {rules.target} touches wins. In a relay each of the nine legs ends when a team reaches its next"
        " multiple of {rules.touches}. In a sabre elimination bout the first period ends once half the target is"
        " reached."
    )
    DOUBLE_TOUCH = (
        "At épée a double touch scores for both, unless both are a touch from winning or it is the extra minute. Foil"
        " and sabre have none."
    )
    TIME = "A period or leg lasts three minutes. When the last one ends, the leader wins with the score as it stands."
    TIE_BREAK = (
        "If the score is then level, lots are drawn for priority and a minute is added. The first single or penalty"
        " touch wins; if there is none, priority does, and the score stays level."
    )
    PENALTY = (
        "An offence of group 1 earns a yellow card, or a red one after any card in that bout or leg; group 2 a red;"
        " group 3 a red and then a black; group 4 a black. Red gives the opponent a touch, as does crossing the rear"
        " limit. Black excludes."
    )
    INACTIVITY = (
        "In elimination bouts and relays a minute without fighting brings both a P-yellow card, then both a P-red and a"
        " touch, and then a P-black, on which the leader or else the better seed wins. Other cards are not affected."
    )


class Options(Variant):
    format: Annotated[
        Literal["pool_bout", "elimination", "relay", "pool"],
        note("One bout to 5, one to 15 in three periods, a team relay to 45, or a pool of 3 to 8 fencers."),
    ] = "pool_bout"
    weapon: Annotated[Literal["epee", "foil", "sabre"], note("Only épée has double touches.")] = "epee"
    touches: Annotated[
        Literal[4, 10] | None,
        note("Another target for a bout, or for each leg of a relay, than the format's."),
    ] = None


class Bout(PointsBout, kw_only=True):
    inactivity: Annotated[int, between(0, 3)] = 0
    better_seed: Seat | None = None
    pool: Pool | None = None


class Fencing(Ruling[Bout], PointsSport[Bout]):
    about = About(
        scope="A bout or relay touch by touch, with cards, priority and inactivity, or a pool by its bouts' scores.",
        basis="FIE technical rules, 2023",
        limitations=(
            "Right of way, and touches annulled for an offence, are for the referee.",
            "The order of fencers in a relay, and substitutions, are not tracked.",
            "The option `touches` leaves the number of periods as it is.",
        ),
    )
    laws = (Law, PoolLaw, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    omits = ("stop",)
    penalty_kinds = ("group_1", "group_2", "group_3", "group_4", "rear_limit")
    penalty_levels = tuple(CARDS)
    rest_s = 60
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(3, 8) if options.format == "pool" else Participants(2)

    @property
    def values(self) -> Collection[int]:
        return (1,)

    @property
    def rounds(self) -> int:
        return PERIODS[self.options.format]

    @property
    def most_rounds(self) -> int:
        return self.rounds + 1

    @property
    def touches(self) -> int:
        return self.options.touches or (15 if self.options.format == "elimination" else 5)

    @property
    def relay(self) -> bool:
        return self.options.format == "relay"

    @property
    def target(self) -> int:
        return self.touches * self.rounds if self.relay else self.touches

    def initial(self) -> Bout:
        return Bout(pool=Pool() if self.options.format == "pool" else None)

    def round_s(self, bout: Bout) -> int:
        return 60 if self.is_extra_minute(bout) else 180

    def is_extra_minute(self, bout: Bout) -> bool:
        return bout.round > self.rounds

    def period_target(self, bout: Bout) -> int:
        if self.relay:
            return min(self.touches * bout.round, self.target)
        sabre_break = self.options.weapon == "sabre" and self.rounds > 1 and bout.round == 1
        return (self.target + 1) // 2 if sabre_break else self.target

    def on_the_piste(self, bout: Bout) -> None:
        """It is one bout or relay, not a whole pool."""
        if bout.pool is not None:
            raise PoolLaw.POOL.broken("a pool is recorded bout by bout")

    def fighting(self, bout: Bout) -> None:
        """A bout or relay is being fenced, and no official's decision is awaited."""
        self.on_the_piste(bout)
        super().fighting(bout)

    # Touches and cards

    @event(when=fighting, law=Law.DOUBLE_TOUCH, weight=2)
    def double_touch(self, bout: Bout) -> None:
        """Record that both fencers hit together at épée."""
        self.exchange(bout, [Call("score", seat) for seat in CORNERS])

    def after_exchange(self, bout: Bout) -> None:
        touches = total(award for award in of_this_exchange(bout) if award.technical)
        if max(touches) > 1:
            raise Law.SCORE.broken("a fencer scores one touch at a time")
        if min(touches) and self.options.weapon != "epee":
            raise Law.DOUBLE_TOUCH.broken(f"there are no double touches at {self.options.weapon}")

        score = total(bout.awards)
        if min(score) >= self.target or (self.is_extra_minute(bout) and ahead(score) is None):
            annul_awards(bout)
        if self.period_target(bout) <= max(score) < self.target:
            self.ring_bell(bout)

    def penalise(self, bout: Bout, call: Call) -> None:
        if call.kind == "rear_limit" and call.level is None:
            self.concede(bout, call.player, 1, call.kind)
            return
        due = self.card_for(bout, call)
        if call.level not in (None, due.level):
            raise Law.PENALTY.broken(
                f"this earns {who(call.player)} a {due.level} card, not a {call.level} one"
            )
        self.sanction(bout, call, due)

    def card_for(self, bout: Bout, call: Call) -> Step:
        own = [each for each in bout.sanctions if each.player == call.player]
        if self.relay:
            own = [each for each in own if each.round >= min(bout.round, self.rounds)]
        match call.kind or call.level:
            case "group_1" | "yellow":
                return RED if own else YELLOW
            case "group_2" | "red":
                return RED
            case "group_3":
                return BLACK if any(each.kind == "group_3" for each in own) else RED
            case "group_4" | "black":
                return BLACK
        raise Law.PENALTY.needs("give either the offence's `kind` or the card's `level`")

    # Inactivity

    def inactivity_applies(self, bout: Bout) -> None:
        """It is an elimination bout or a relay, before any extra minute."""
        if self.rounds == 1 or self.is_extra_minute(bout) or self.went_the_distance(bout):
            raise Law.INACTIVITY.broken("inactivity is not penalised here")

    @event(when=(fighting, inactivity_applies), weight=0.1)
    def inactivity(self, bout: Bout) -> None:
        """Record a minute without fighting. Both get the next P-card."""
        self.begin_exchange(bout)
        bout.inactivity += 1
        if P_CARDS[bout.inactivity] == "p_red":
            for seat in CORNERS:
                self.concede(bout, seat, 1, "p_red")
            self.after_exchange(bout)

    def seeding_is_open(self, bout: Bout) -> None:
        """The seeding has not been given."""
        self.on_the_piste(bout)
        if bout.better_seed is not None:
            raise Law.INACTIVITY.broken("the seeding has been given")

    @event(when=seeding_is_open, bare=True)
    def setup(self, bout: Bout, better_seed: Seat) -> None:
        """Say who is seeded higher. It is needed only for a P-black card at a level score."""
        bout.better_seed = better_seed

    # Whole bouts

    def may_be_given_whole(self, bout: Bout) -> None:
        """It is a pool, a relay, or a bout that has not begun."""
        if bout.pool is not None:
            return
        self.fighting(bout)
        if self.has_begun(bout) and not self.relay:
            raise Law.SCORE.broken("a bout that has begun is finished touch by touch")

    @event(name="bout", when=may_be_given_whole, law=Law.SCORE, weight=2)
    def whole_bout(
        self, bout: Bout, score: Touches, players: Pair[Seat] | None = None, winner: Seat | None = None
    ) -> None:
        """Record a bout by its score, or a relay's leg by the running score. A level one needs its `winner`."""
        if bout.pool is not None and players is None:
            raise PoolLaw.POOL.needs("name the two `players`")
        players = players or list(CORNERS)
        if players[0] == players[1]:
            raise Law.SCORE.broken("a bout needs two fencers")
        if bout.pool is not None:
            bout.pool.check_to_meet(players)
            bout.pool.bouts.append(PoolBout(players, score, self.victor(players, score, winner)))
        elif self.relay:
            self.record_leg(bout, [score[players.index(seat)] for seat in CORNERS], winner)
        else:
            self.record_final(bout, [score[players.index(seat)] for seat in CORNERS], winner)

    def whole_bout_sample(self, bout: Bout, rng: Random) -> Json:
        most = self.period_target(bout) if self.relay else self.target
        score = [rng.randint(min(touches, most), most) for touches in total(bout.awards)]
        return {"score": score, "players": rng.sample(self.seats, 2) if bout.pool is not None else None}

    def victor(self, players: Sequence[int], score: Sequence[int], winner: int | None) -> int:
        if max(score) > self.target or min(score) == self.target:
            raise Law.SCORE.broken(f"a bout to {self.target} cannot end {dashed(score)}")
        leader = ahead(score)
        possible = players if leader is None else [players[leader]]
        if winner is None and leader is None:
            raise Law.TIE_BREAK.needs("a level bout is won on priority: name the `winner`")
        if winner is not None and winner not in possible:
            raise Law.SCORE.broken(f"{dashed(score)} is no win for {who(winner)}")
        return possible[0] if winner is None else winner

    def record_final(self, bout: Bout, score: Sequence[int], winner: int | None) -> None:
        winner = self.victor(CORNERS, score, winner)
        self.bring_to(bout, score)
        if ahead(score) is None:
            bout.round, bout.ruling, bout.clock_ms = self.most_rounds, winner, None
        elif max(score) < self.target:
            bout.round = max(bout.round, self.rounds)

    def record_leg(self, bout: Bout, score: Sequence[int], winner: int | None) -> None:
        before, most = total(bout.awards), self.period_target(bout)
        if max(score) > most or min(score) == self.target or score[0] < before[0] or score[1] < before[1]:
            raise Law.SCORE.broken(f"a leg from {dashed(before)} to {most} cannot end {dashed(score)}")
        if self.is_extra_minute(bout) and sum(score) > sum(before) + 1:
            raise Law.TIE_BREAK.broken("the extra minute ends with its first touch")
        if winner is not None and bout.round >= self.rounds:
            self.record_final(bout, score, winner)
        else:
            self.bring_to(bout, score)

    def bring_to(self, bout: Bout, score: Sequence[int]) -> None:
        self.begin_exchange(bout)
        for seat, before in enumerate(total(bout.awards)):
            if score[seat] > before:
                bout.awards.append(
                    Award(seat, score[seat] - before, "unrecorded", bout.round, bout.exchanges)
                )
        self.ring_bell(bout)

    def is_awardable(self, award: Award) -> bool:
        return award.technique == "unrecorded" or super().is_awardable(award)

    # Leaving a pool

    def forfeit(self, bout: Bout, player: Seat, reason: Absence | None = None) -> None:
        """Record that a fencer or team does not appear for a bout, or cannot go on."""
        if bout.pool is not None:
            raise PoolLaw.POOL.broken("a fencer leaves a pool by `withdraw`")
        super().forfeit(bout, player, reason)

    def forfeit_limits(self, bout: Bout) -> Limits:
        return super().forfeit_limits(bout) if bout.pool is None else {"player": ()}

    @event(rare=True, bare=True, law=PoolLaw.POOL)
    def withdraw(self, bout: Bout, player: Seat) -> None:
        """Record that a fencer leaves a pool. All their bouts are struck out."""
        if bout.pool is None:
            raise BoutLaw.FORFEIT.broken("outside a pool, a fencer who leaves gives a `forfeit`")
        bout.pool.check_present(player)
        bout.pool.withdrawn.append(player)

    def disqualify(self, bout: Bout, player: Seat | None = None, both: bool = False) -> None:
        """Exclude a fencer or team, or `both`. In a pool all their bouts are struck out."""
        if bout.pool is None:
            super().disqualify(bout, player, both)
        elif player is None or both:
            raise PoolLaw.POOL.broken("fencers are excluded from a pool one by one")
        else:
            bout.pool.check_present(player)
            bout.pool.excluded.append(player)

    # The result

    def rewound(self, bout: Bout, number: int, *, bell: bool) -> Bout:
        return replace(super().rewound(bout, number, bell=bell), inactivity=0)

    def decision(self, bout: Bout) -> Result | None:
        if bout.pool is not None:
            return bout.pool.result(self.seats)
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "black_card")

        score = total(bout.awards)
        leader = ahead(score)
        if leader is not None and (score[leader] >= self.target or self.is_extra_minute(bout)):
            return win(leader, Law.TIE_BREAK if self.is_extra_minute(bout) else Law.SCORE, "touches")
        if P_CARDS[bout.inactivity] == "p_black":
            winner = bout.better_seed if leader is None else leader
            if winner is None:
                return indeterminate(Law.INACTIVITY, "the seeding", reason="seeding")
            return win(winner, Law.INACTIVITY, "p_black")
        return self.at_time(bout, leader) if self.went_the_distance(bout) else None

    def at_time(self, bout: Bout, leader: int | None) -> Result | None:
        if leader is not None:
            return win(leader, Law.TIME)
        if bout.ruling is None:
            return awaiting(Law.TIE_BREAK, "the draw for priority")
        return win(bout.ruling, Law.TIE_BREAK, "priority") if self.is_extra_minute(bout) else None

    def standing(self, bout: Bout) -> list[int]:
        return [min(touches, self.target) for touches in total(bout.awards)]

    def summary(self, bout: Bout) -> Json:
        if bout.pool is not None:
            return bout.pool.summary(self.seats)
        board = super().summary(bout)
        if self.relay or self.went_the_distance(bout):
            board["rest_ms"] = None
        return board | {"priority": bout.ruling, "p_card": P_CARDS[bout.inactivity]}

    def verify(self, bout: Bout) -> None:
        super().verify(bout)
        if (bout.pool is not None) != (self.options.format == "pool"):
            raise Impossible("only the format `pool` has a pool", "/pool")
        if bout.pool is not None:
            if bout.awards or bout.sanctions or (bout.stop and bout.stop.method != "no_contest"):
                raise Impossible("a pool has only whole bouts", "/pool")
            bout.pool.verify()
            for each in bout.pool.bouts:
                self.victor(each.players, each.score, each.winner)
