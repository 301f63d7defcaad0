"""Kubb."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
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
from ruleatlas.sports.target.best_of import BestOf, Games, MatchLaw, SidesMatch
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn

BASE_KUBBS = 5
BATONS = 6
Kubbs = Annotated[int, between(0, 2 * BASE_KUBBS)]
Felled = Annotated[list[Literal["field", "base", "king"]], length(0, 11)]


class Law(Laws):
    KING = (
        "Once every kubb in the far half is down, a baton thrown from the baseline that fells the king wins."
        " Felling it sooner, from the advanced line or with a tossed kubb loses."
    )
    BATONS = (
        "The teams take turns of six batons; under `two_four_six` the first two turns have two and four. A turn"
        " ends when its batons are thrown or declined or, with one attempt at the king, when that misses."
    )
    FIELD_KUBBS = (
        "A turn opens with tossing the kubbs that the opponents felled into their half, where they stand as field"
        " kubbs. Any that land out are tossed again; out twice, they are placed by the opponents."
    )
    FIELD_FIRST = "A base kubb that falls while a field kubb stands in that half is stood up again."
    ADVANCED_LINE = (
        "A team with field kubbs standing in its own half may throw from the one nearest the centre."
    )


class Options(Variant):
    opening: Annotated[Literal["six", "two_four_six"], note("The batons in a game's first three turns.")] = (
        "six"
    )
    best_of: BestOf = 1
    king_attempts: Annotated[Literal["any", "one"], note("How many batons a turn may aim at the king.")] = (
        "any"
    )


class Pitch(Games, kw_only=True):
    base: Pair[Annotated[int, between(0, BASE_KUBBS)]]
    field: Pair[Kubbs]
    """The field kubbs standing in each team's half."""
    felled: Kubbs = 0
    to_toss: Kubbs = 0
    """Those of the far half's field kubbs whose toss may still be recorded."""
    penalty_kubbs: Kubbs = 0
    turns: Count = 0
    thrown: Annotated[int, between(0, BATONS - 1)] = 0


class Kubb(SidesMatch[Pitch]):
    about = About(
        scope="A match by games, turns or batons, with field kubbs, the advanced line and the king.",
        basis="Kubb World Championship rules, Gotland",
        limitations=(
            "Throwing faults, and whether a kubb is in, out or down, are for the players or a referee.",
            "That felling the king from the advanced line loses has not been confirmed; nor has it that the king"
            " needs a baton of its own, so that felling it with the last kubb loses.",
        ),
    )
    laws = (Law, MatchLaw, *DUEL_LAWS)
    victory = Law.KING
    options: Options

    def configure(self) -> None:
        self.best_of = self.options.best_of

    def initial(self) -> Pitch:
        return Pitch(base=[BASE_KUBBS] * 2, field=[0, 0])

    def game_begun(self, match: Pitch, /) -> bool:
        return bool(match.turns or match.thrown)

    def new_game(self, match: Pitch, /) -> None:
        match.base, match.field = [BASE_KUBBS] * 2, [0, 0]
        match.felled = match.to_toss = match.penalty_kubbs = match.turns = match.thrown = 0

    def _batons_left(self, match: Pitch) -> int:
        batons = min(BATONS, 2 * match.turns + 2) if self.options.opening == "two_four_six" else BATONS
        return batons - match.thrown

    def tossing(self, match: Pitch) -> None:
        """A turn is opening with kubbs to toss."""
        self.live(match)
        if not match.to_toss:
            raise Law.FIELD_KUBBS.broken("there are no kubbs to toss")

    @event(when=tossing, law=Law.FIELD_KUBBS, weight=0.3)
    def toss_kubbs(self, match: Pitch, out: Kubbs = 0, out_twice: Kubbs = 0, king: bool = False) -> None:
        """Say how the tossing went. Left unrecorded, every kubb is taken to stand in the far half."""
        if not out_twice <= out <= match.to_toss:
            raise Law.FIELD_KUBBS.broken(
                f"of {match.to_toss} kubbs, {out} cannot be out and {out_twice} out twice"
            )
        match.to_toss, match.penalty_kubbs = 0, out_twice
        if king:
            self.finish_game(match, 1 - _thrower(match), None)

    @event(when=SidesMatch.live, law=Law.BATONS, weight=8)
    def shot(self, match: Pitch, side: Seat, felled: Felled | None = None, advanced: bool = False) -> None:
        """Throw a baton, giving what fell in the order of falling, and whether it came from the advanced line."""
        check_turn(side, _thrower(match), Law.BATONS)
        if advanced and not match.field[side]:
            raise Law.ADVANCED_LINE.broken(f"no field kubb stands in the half of {who(side)}")
        felled = felled or []
        at_king = _cleared(match)
        _fell(match, felled)
        if "king" in felled:
            self.finish_game(match, side if at_king and not advanced else 1 - side, None)
        elif self._batons_left(match) == 1 or (at_king and self.options.king_attempts == "one"):
            _end_turn(match)
        else:
            match.thrown += 1
            match.to_toss = 0

    def shot_limits(self, match: Pitch) -> Limits:
        return {"side": [_thrower(match)]}

    def shot_sample(self, match: Pitch, rng: Random) -> Json:
        standing = match.field[1 - _thrower(match)]
        target = (
            ["king"] if _cleared(match) else ["field"] * rng.randint(1, standing) if standing else ["base"]
        )
        return {"side": _thrower(match), "felled": target if rng.random() < 0.6 else []}

    @event(when=SidesMatch.live, law=Law.BATONS, weight=0.3)
    def visit(
        self,
        match: Pitch,
        side: Seat,
        *,
        field: Kubbs = 0,
        base: Kubbs = 0,
        king: bool = False,
        batons: Annotated[int, between(1, BATONS)] | None = None,
    ) -> None:
        """Record a turn, or the rest of one, by what it felled: field kubbs first, then base kubbs, then the king."""
        check_turn(side, _thrower(match), Law.BATONS)
        left = self._batons_left(match)
        if batons is not None and batons > left:
            raise Law.BATONS.broken(f"{who(side)} has {left} batons, not {batons}")
        spare_baton = _cleared(match) or (batons or left) > 1
        _fell(match, ["field"] * field + ["base"] * base)
        if king:
            self.finish_game(match, side if _cleared(match) and spare_baton else 1 - side, None)
        else:
            _end_turn(match)

    visit_limits = shot_limits

    @event(name="pass", when=SidesMatch.live, law=Law.BATONS, weight=0.1)
    def pass_(self, match: Pitch, side: Seat) -> None:
        """Decline the batons left in this turn."""
        check_turn(side, _thrower(match), Law.BATONS)
        _end_turn(match)

    pass_limits = shot_limits

    def scoreboard(self, match: Pitch, /) -> Json:
        return {
            "to_play": _thrower(match),
            "batons": self._batons_left(match),
            "base_kubbs": list(match.base),
            "field_kubbs": list(match.field),
            "felled": match.felled,
            "to_toss": match.to_toss,
            "penalty_kubbs": match.penalty_kubbs,
            "advanced_line": match.field[_thrower(match)] > 0,
        }

    def verify(self, match: Pitch, /) -> None:
        super().verify(match)
        if sum(match.base) + sum(match.field) + match.felled != 2 * BASE_KUBBS:
            raise Impossible("there are always ten kubbs")
        if self._batons_left(match) < 1:
            raise Impossible("the turn has no baton left", "/thrown")


def _thrower(match: Pitch) -> int:
    return (match.opener + match.turns) % 2


def _cleared(match: Pitch) -> bool:
    far = 1 - _thrower(match)
    return not match.base[far] and not match.field[far]


def _fell(match: Pitch, felled: Sequence[str]) -> None:
    far = 1 - _thrower(match)
    for kind, standing in (("field", match.field[far]), ("base", match.base[far]), ("king", 1)):
        if felled.count(kind) > standing:
            raise Law.FIELD_FIRST.broken(
                f"{felled.count(kind)} cannot fall with {standing} standing ({kind})"
            )
    for kind in felled:
        if kind == "field":
            match.field[far] -= 1
            match.felled += 1
        elif kind == "base" and not match.field[far]:
            match.base[far] -= 1
            match.felled += 1


def _end_turn(match: Pitch) -> None:
    match.field[_thrower(match)] += match.felled
    match.to_toss = match.felled
    match.felled = match.thrown = match.penalty_kubbs = 0
    match.turns += 1
