"""Curling: teams of four, and mixed doubles."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Millis,
    Pair,
    Seat,
    Variant,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.target.duel import DUEL_LAWS, leader
from ruleatlas.sports.target.ends import EndLaw, Ends, EndsSport, Head, Order, Pieces, live_pieces

Takeout = Literal["opposing_guard", "own_guard", "stone"]
POSITIONS = ("lead", "second", "third", "fourth")
THINKING_MINUTES = {10: 38, 8: 30}


class Law(Laws):
    GAME = (
        "The higher total after {rules.scheduled} ends wins. Level teams play extra ends until one scores, unless"
        " `ties` allows a draw. The game stops as soon as the trailing team has too few stones left to tie."
    )
    DELIVERY = (
        "The teams deliver alternately, and the one with the hammer last. A team that scores gives up the hammer."
        " After a blank end it stays where it was, but in mixed doubles it changes sides."
    )
    COUNT = (
        "Only stones that touch the house count. A team scores one point for each that is nearer the tee than"
        " every opposing stone."
    )
    FREE_GUARD_ZONE = (
        "If one of an end's first five stones puts an opposing guard out of play, it is removed and everything is"
        " put back. In mixed doubles the same goes for any takeout with the first three stones."
    )
    NO_TICK = (
        "Under `no_tick`, if one of the first five stones moves an opposing guard off the centre line, the guard's"
        " owners either have it put back and the played stone removed, or accept the position."
    )
    POWER_PLAY = (
        "In mixed doubles each team has one power play, to be called with the hammer before an end begins, and"
        " never in an extra end."
    )
    THINKING_TIME = (
        "A team forfeits when its thinking time runs out: 38 minutes for ten ends, 30 for eight and 4:30 for each"
        " extra end; in mixed doubles, 22 minutes and 3 for each extra end."
    )


class Options(Variant):
    ends: Annotated[Literal[6, 8, 10], note("The ends scheduled. Mixed doubles has at most eight.")] = 10
    no_tick: Annotated[bool, note("Guards on the centre line are protected from the first five stones.")] = (
        False
    )
    format: Annotated[Literal["team", "mixed_doubles"], note("Four players a side, or two.")] = "team"
    ties: Annotated[Literal["extra_end", "draw"], note("What follows a level score.")] = "extra_end"


class Lie(Data):
    order: Order
    guards: Pair[Pieces] | None = None


class Sheet(Ends, kw_only=True):
    guards: Pair[Pieces] | None = None
    """Each team's stones that are in play outside the house, where the last shot said."""
    before_tick: Lie | None = None
    power_plays: Annotated[list[Seat], length(0, 2)] = []


class Curling(EndsSport[Sheet]):
    about = About(
        scope="A game by ends or stone by stone, with the hammer, protected guards, power plays and thinking time.",
        basis="World Curling, The Rules of Curling, 2023",
        limitations=(
            "Measuring and burned stones are for the teams and umpires: record the position that they settle on.",
            "A team is known to run out of stones during an end only from the stones recorded; otherwise record"
            " its concession.",
            "No thinking time is set for six ends: record a `forfeit` on time.",
            "The three minutes for an extra end of mixed doubles have not been confirmed against the rulebook.",
        ),
        records=("The line scores of a men's world championship",),
    )
    laws = (EndLaw, Law, *DUEL_LAWS)
    omits = ("game", "concede")
    victory = Law.GAME
    options: Options

    def configure(self) -> None:
        self.doubles = self.options.format == "mixed_doubles"
        self.scheduled = min(self.options.ends, 8) if self.doubles else self.options.ends
        self.pieces_each, self.placed = (5, 1) if self.doubles else (8, 0)
        self.protected_shots = 3 if self.doubles else 5

    def initial(self) -> Sheet:
        return Sheet(head=Head())

    @property
    def best_end(self) -> int:
        return self.pieces_each + self.placed

    def game_begun(self, match: Sheet, /) -> bool:
        return super().game_begun(match) or bool(match.power_plays)

    def next_side(self, head: Head, /) -> int:
        return 1 - head.played[-1]

    def opener_after(self, match: Sheet, score: list[int], /) -> int:
        scorer = leader(score)
        if scorer is None:
            return 1 - match.opener if self.doubles else match.opener
        return scorer

    def still_live(self, match: Sheet, side: int, /) -> int:
        if match.guards is None:
            return match.head.played.count(side) + self.placed
        return live_pieces(match.head.order, side) + match.guards[side]

    def game_decided(self, match: Sheet, /) -> bool:
        if match.before_tick:
            return False
        points = self.points(match)
        ahead = leader(points)
        ends_left = self.scheduled - len(match.ends)
        if ahead is None:
            return ends_left <= 0 and self.options.ties == "draw"
        stones = self.could_count(match, 1 - ahead) + (ends_left - 1) * self.best_end
        return ends_left <= 0 or points[ahead] - points[1 - ahead] > stones

    # Stones

    def in_play(self, match: Sheet, /) -> None:
        """No choice is awaited."""
        self.live(match)
        if match.before_tick:
            raise Law.NO_TICK.broken("the owners of the guard must first choose")

    def shot(
        self,
        match: Sheet,
        side: Seat,
        order: Order,
        guards: Pair[Pieces] | None = None,
        takeout: Takeout | None = None,
        tick: bool = False,
    ) -> None:
        """Deliver a stone. `order` gives the owners of the stones in the house, and `guards` counts the others."""
        before = Lie(match.head.order, match.guards)
        protected = len(match.head.played) < self.protected_shots
        if takeout == "opposing_guard" or tick:
            self._check_has_guard(match, 1 - side)
        if protected and takeout and (self.doubles or takeout == "opposing_guard"):
            order, guards, tick = before.order, before.guards, False
        self._check_guards(match, side, Lie(order, guards))

        self.deliver(match, side, order)
        match.guards = guards
        if tick and protected and self.options.no_tick and not self.doubles:
            match.before_tick = before
        else:
            self.close_if_played_out(match)

    def _check_has_guard(self, match: Sheet, side: int) -> None:
        if self.still_live(match, side) <= live_pieces(match.head.order, side):
            raise Law.FREE_GUARD_ZONE.broken(f"{who(side)} has no guard")

    def _check_guards(self, match: Sheet, thrower: int, lie: Lie) -> None:
        for side, guards in enumerate(lie.guards or ()):
            most = self.still_live(match, side) + (side == thrower)
            if live_pieces(lie.order, side) + guards > most:
                raise EndLaw.PIECES.broken(f"{who(side)} can have only {most} in play")

    def close_if_played_out(self, match: Sheet, /) -> None:
        if self.holders(match):
            self.finish_if_decided(match)
        else:
            super().close_if_played_out(match)

    def tick_made(self, match: Sheet) -> None:
        """A protected guard has been moved off the centre line."""
        self.live(match)
        if not match.before_tick:
            raise Law.NO_TICK.broken("there is nothing to choose")

    @event(when=tick_made, law=Law.NO_TICK)
    def choose(self, match: Sheet, choice: Literal["restore", "accept"]) -> None:
        """The owners of a guard that was moved off the centre line choose."""
        if match.before_tick and choice == "restore":
            match.head.order, match.guards = match.before_tick.order, match.before_tick.guards
        match.before_tick = None
        self.close_if_played_out(match)

    def replay(self, match: Sheet) -> None:
        super().replay(match)
        match.guards = None

    def close_end(self, match: Sheet, score: list[int], /) -> None:
        match.guards = None
        super().close_end(match, score)

    def power_play_open(self, match: Sheet) -> None:
        """A scheduled end of mixed doubles is about to begin."""
        self.in_play(match)
        if not self.doubles or match.head.played or len(match.ends) >= self.scheduled:
            raise Law.POWER_PLAY.broken("no power play can be called now")

    @event(when=power_play_open, law=Law.POWER_PLAY, weight=0.3)
    def power_play(self, match: Sheet, side: Seat) -> None:
        """The team with the hammer calls its power play."""
        if side == match.opener:
            raise Law.POWER_PLAY.broken(f"{who(side)} does not have the hammer")
        if side in match.power_plays:
            raise Law.POWER_PLAY.broken(f"{who(side)} has had its power play")
        match.power_plays.append(side)

    def power_play_limits(self, match: Sheet) -> Limits:
        return {"side": {1 - match.opener} - set(match.power_plays)}

    def timed(self, match: Sheet) -> None:
        """The rules set a thinking time for this game."""
        self.live(match)
        if self.scheduled not in THINKING_MINUTES:
            raise Law.THINKING_TIME.broken(f"no thinking time is set for {self.scheduled} ends")

    @event(when=timed, law=Law.THINKING_TIME, weight=0.1)
    def clock(self, match: Sheet, side: Seat, used_ms: Millis) -> None:
        """Give the thinking time that a team has used in the game or, in an extra end, in that end."""
        if len(match.ends) >= self.scheduled:
            seconds = 180 if self.doubles else 270
        else:
            seconds = 60 * (22 if self.doubles else THINKING_MINUTES[self.scheduled])
        if used_ms >= seconds * 1000:
            self.lose(match, side, "time")

    def scoreboard(self, match: Sheet, /) -> Json:
        unplayed = ["X"] * (self.scheduled - len(match.ends)) if self.is_over(match) else []
        return super().scoreboard(match) | {
            "hammer": 1 - match.opener,
            "thrower": self._thrower(match),
            "line_score": [[str(end[side]) for end in match.ends] + unplayed for side in self.seats],
            "power_plays_used": list(match.power_plays),
        }

    def _thrower(self, match: Sheet) -> str | None:
        side = self.to_play(match)
        if side is None or self.is_over(match):
            return None
        thrown = match.head.played.count(side)
        if self.doubles:
            return "first" if thrown in (0, 4) else "second"
        return POSITIONS[thrown // 2]

    def verify(self, match: Sheet, /) -> None:
        super().verify(match)
        if match.power_plays and (not self.doubles or len(set(match.power_plays)) < len(match.power_plays)):
            raise Impossible("there are too many power plays", "/power_plays")
        if any(any(end) for end in match.ends[self.scheduled : -1]):
            raise Impossible("play went on after an extra end was won", "/ends")
