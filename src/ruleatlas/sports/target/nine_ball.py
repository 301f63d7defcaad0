"""Nine-ball pool."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.target.best_of import Games, MatchLaw, PlayersMatch
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn

NINE = 9
Balls = Annotated[list[Annotated[int, between(1, NINE)]], length(0, NINE)]
UpToNine = Annotated[int, between(0, NINE)]


class Law(Laws):
    RACK = (
        "A legal shot that pockets a ball keeps the table, and one that pockets the 9 wins the rack. The 9 is"
        " spotted if it leaves the table in any other way; no other ball returns. A stalemate is replayed with the"
        " same breaker."
    )
    FOUL = (
        "The cue ball must hit the lowest ball first, and then a ball must drop or reach a rail. Failing that,"
        " pocketing the cue ball or driving any ball off the table is a foul, and gives the opponent ball in hand."
    )
    BREAK = (
        "A break is a foul unless it pockets a ball or drives four object balls to a rail. Under"
        " `three_point_break`, balls pocketed and balls reaching the head string must make three, or the opponent"
        " may take the table with no push-out, or hand it back."
    )
    PUSH_OUT = (
        "The shot after a legal break may be declared a push-out, which need not hit a ball or a rail. The opponent"
        " then shoots or hands the table back."
    )
    THREE_FOULS = (
        "Under `three_fouls`, three fouls in a row in one rack lose it, provided that the player was warned after"
        " the second. Unwarned, the player stays on two."
    )


class Options(Variant):
    race_to: Annotated[int, between(1, 30), note("The racks that win the match.")] = 1
    break_order: Annotated[Literal["alternate", "winner"], note("Who breaks the next rack.")] = "alternate"
    three_point_break: Annotated[bool, note("A break must pocket or bring back three balls.")] = False
    three_fouls: Annotated[bool, note("Three fouls in a row lose the rack.")] = True


class Rack(Data):
    turn: Seat
    balls: Balls
    fouls: Pair[Annotated[int, between(0, 2)]]
    warned: Pair[bool]
    phase: Literal["break", "after_break", "pushed_out", "weak_break", "open"] = "break"
    ball_in_hand: bool = False


class Table(Games, kw_only=True):
    rack: Rack


def _racked(breaker: int) -> Rack:
    return Rack(breaker, list(range(1, NINE + 1)), [0, 0], [False, False])


class NineBall(PlayersMatch[Table]):
    about = About(
        scope="A race by racks, visits or shots, with the break, push-outs, fouls and the three-foul rule.",
        basis="World Pool Association rules of play, nine-ball",
        limitations=(
            "Contacts, rails and stalemates are for the referee. A shot is taken to hit the lowest ball and to"
            " reach a rail unless it says otherwise.",
            "A break recorded within a `visit` is taken to satisfy the three-point rule.",
        ),
    )
    laws = (Law, MatchLaw, *DUEL_LAWS)
    victory = Law.RACK
    options: Options

    def configure(self) -> None:
        self.best_of = 2 * self.options.race_to - 1

    def initial(self) -> Table:
        return Table(rack=_racked(0))

    def game_begun(self, match: Table, /) -> bool:
        return match.rack.phase != "break"

    def new_game(self, match: Table, /) -> None:
        match.rack = _racked(match.opener)

    def next_opener(self, match: Table, /) -> int:
        winner = match.games[-1].winner
        return winner if self.options.break_order == "winner" and winner is not None else 1 - match.opener

    @event(when=PlayersMatch.live, law=Law.FOUL, weight=8)
    def shot(
        self,
        match: Table,
        player: Seat,
        pocketed: Balls | None = None,
        *,
        first_contact: UpToNine | None = None,
        rail: bool = True,
        scratch: bool = False,
        off_table: Balls | None = None,
        foul: bool = False,
        push_out: bool = False,
        balls_to_rail: UpToNine = 4,
        head_string: UpToNine | None = None,
    ) -> None:
        """Play a shot. A `first_contact` of 0 hits nothing; `balls_to_rail` and `head_string` describe a break."""
        rack = match.rack
        check_turn(player, rack.turn, Law.RACK)
        pocketed, off_table = pocketed or [], off_table or []
        _check_on_table(rack, pocketed + off_table)
        _check_on_table(rack, [first_contact] if first_contact else [])
        if push_out and rack.phase != "after_break":
            raise Law.PUSH_OUT.broken("only the shot after a legal break can be a push-out")

        breaking = rack.phase == "break"
        driven = pocketed or (rail and (not breaking or balls_to_rail >= 4))
        good_hit = first_contact in (None, min(rack.balls)) and driven
        _remove(rack, pocketed + off_table)
        if foul or scratch or off_table or not (good_hit or push_out):
            self._foul(match)
        elif push_out:
            _legal(rack, "pushed_out", keeps_table=False)
        elif breaking and self._weak_break(len(pocketed), head_string):
            _legal(rack, "weak_break", keeps_table=False)
        elif NINE in pocketed:
            self._win(match)
        else:
            _legal(rack, "after_break" if breaking else "open", keeps_table=bool(pocketed))

    def shot_limits(self, match: Table) -> Limits:
        return {"player": [match.rack.turn]}

    def shot_sample(self, match: Table, rng: Random) -> Json:
        pocketed = [min(match.rack.balls)] if rng.random() < 0.6 else []
        return {
            "player": match.rack.turn,
            "pocketed": pocketed,
            "scratch": rng.random() < 0.1,
            "head_string": 2,
        }

    def _weak_break(self, pocketed: int, head_string: int | None) -> bool:
        if not self.options.three_point_break or pocketed >= 3:
            return False
        if head_string is None:
            raise Law.BREAK.needs("say how many balls reached the head string")
        return pocketed + head_string < 3

    @event(when=PlayersMatch.live, law=Law.RACK, weight=0.5)
    def visit(
        self,
        match: Table,
        player: Seat,
        pocketed: Balls | None = None,
        foul: bool = False,
        lost: Balls | None = None,
    ) -> None:
        """Record a visit: the balls legally `pocketed`, whether it ended in a `foul`, and the balls `lost` on that."""
        rack = match.rack
        check_turn(player, rack.turn, Law.RACK)
        pocketed, lost = pocketed or [], lost or []
        _check_on_table(rack, pocketed + lost)
        if (lost and not foul) or (foul and NINE in pocketed):
            raise Law.FOUL.broken("the balls that go down on a foul, and only those, are given as lost")
        _remove(rack, pocketed + lost)
        if NINE in pocketed:
            self._win(match)
            return
        if pocketed or not foul:
            dry_break = rack.phase == "break" and not pocketed
            _legal(rack, "after_break" if dry_break else "open", keeps_table=foul)
        if foul:
            self._foul(match)

    visit_limits = shot_limits

    @event(when=PlayersMatch.live, law=Law.FOUL, weight=0.3)
    def foul(self, match: Table, player: Seat) -> None:
        """Call a foul on the player at the table, with no ball going down."""
        check_turn(player, match.rack.turn, Law.RACK)
        self._foul(match)

    foul_limits = shot_limits

    def _foul(self, match: Table) -> None:
        rack, player = match.rack, match.rack.turn
        if rack.warned[player]:
            self.finish_game(match, 1 - player, None)
            return
        rack.fouls[player] = min(2, rack.fouls[player] + 1)
        rack.turn, rack.phase, rack.ball_in_hand = 1 - player, "open", True

    def _win(self, match: Table) -> None:
        match.rack.balls.remove(NINE)
        self.finish_game(match, match.rack.turn, None)

    @event(when=PlayersMatch.live, law=Law.THREE_FOULS)
    def warning(self, match: Table, player: Seat) -> None:
        """Warn a player who is on two fouls."""
        if player not in self.warning_limits(match)["player"]:
            raise Law.THREE_FOULS.broken(f"no warning is due to {who(player)}")
        match.rack.warned[player] = True

    def warning_limits(self, match: Table) -> Limits:
        rack = match.rack
        on_two = [seat for seat in self.seats if rack.fouls[seat] == 2 and not rack.warned[seat]]
        return {"player": on_two if self.options.three_fouls else []}

    def choosing(self, match: Table) -> None:
        """The last shot was a push-out, or a break that fell short of three points."""
        self.live(match)
        if match.rack.phase not in ("pushed_out", "weak_break"):
            raise Law.PUSH_OUT.broken("there is nothing to choose")

    @event(when=choosing, law=Law.PUSH_OUT, weight=4)
    def choose(self, match: Table, choice: Literal["play", "hand_back"]) -> None:
        """The incoming player takes the table or hands it back. Shooting also takes it."""
        rack = match.rack
        rack.phase = "after_break" if (rack.phase, choice) == ("weak_break", "hand_back") else "open"
        if choice == "hand_back":
            rack.turn = 1 - rack.turn

    @event(when=PlayersMatch.live, weight=0.02)
    def replay(self, match: Table) -> None:
        """Declare a stalemate, and rack again."""
        self.new_game(match)

    def scoreboard(self, match: Table, /) -> Json:
        rack = match.rack
        return {
            "to_play": rack.turn,
            "breaker": match.opener,
            "phase": rack.phase,
            "balls": list(rack.balls),
            "ball_on": min(rack.balls) if NINE in rack.balls else None,
            "ball_in_hand": rack.ball_in_hand,
            "fouls": list(rack.fouls),
            "warned": list(rack.warned),
        }

    def verify(self, match: Table, /) -> None:
        super().verify(match)
        rack = match.rack
        if len(set(rack.balls)) < len(rack.balls) or not (NINE in rack.balls or self.match_over(match.games)):
            raise Impossible("the table has a ball twice, or lacks the 9", "/rack/balls")
        if any(warned and fouls < 2 for warned, fouls in zip(rack.warned, rack.fouls, strict=True)):
            raise Impossible("a player is warned before a second foul", "/rack/warned")


def _check_on_table(rack: Rack, balls: list[int]) -> None:
    for ball in balls:
        if ball not in rack.balls or balls.count(ball) > 1:
            raise Law.RACK.broken(f"the {ball} has already left the table")


def _remove(rack: Rack, balls: list[int]) -> None:
    rack.balls = [ball for ball in rack.balls if ball == NINE or ball not in balls]


def _legal(
    rack: Rack, phase: Literal["after_break", "pushed_out", "weak_break", "open"], keeps_table: bool
) -> None:
    rack.fouls[rack.turn], rack.warned[rack.turn] = 0, False
    rack.phase, rack.ball_in_hand = phase, False
    if not keeps_table:
        rack.turn = 1 - rack.turn
