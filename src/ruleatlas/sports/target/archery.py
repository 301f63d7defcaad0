"""Target archery: a match in sets or by total."""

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
    Result,
    Seat,
    Variant,
    awaiting,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.target.duel import DUEL_LAWS, Duel, DuelSport, leader
from ruleatlas.sports.target.ends import totals
from ruleatlas.sports.target.rings import INNER_TEN, Ring, closeness, ring_points

ARROWS = {"individual": 3, "mixed": 4, "team": 6}
ARCHERS = {"individual": 1, "mixed": 2, "team": 3}
Total = Annotated[int, between(0, 60)]
Arrows = Annotated[list[Annotated[int, between(0, INNER_TEN)]], length(0, 6)]
Violations = Annotated[int, between(0, 6)]


class Law(Laws):
    ARROWS = (
        "Each side shoots {rules.arrows} arrows an end, worth 10 to 1, with X a 10 and M nothing. If more are shot,"
        " only the lowest count. Each arrow shot out of time or sequence costs the highest of the end."
    )
    MATCH = (
        "In sets, the higher end earns 2 set points and level ends 1 each, and the first to {rules.target} wins."
        " Under `cumulative`, the higher total of {rules.ends} ends wins. When shooting alternately, the side behind"
        " opens an end or, if they are level, the side that opened the match."
    )
    SHOOT_OFF = (
        "In a level match each archer shoots one arrow. The higher score wins, then the arrow nearest the centre,"
        " then the next nearest; if they all miss or cannot be separated, they shoot again. The winner gains a set"
        " point, and nothing is added to a total. Under `ten_repeat`, two first arrows in the 10, or in the X when"
        " scoring is cumulative, are shot again."
    )


class Options(Variant):
    format: Annotated[Literal["individual", "team", "mixed"], note("One archer a side, three, or two.")] = (
        "individual"
    )
    scoring: Annotated[
        Literal["sets", "cumulative"], note("Sets as in recurve, or a total as in compound.")
    ] = "sets"
    ten_repeat: Annotated[bool, note("An individual shoot-off that begins with two tens is shot again.")] = (
        False
    )


class End(Data, omit_defaults=True):
    """One side's end in progress."""

    arrows: Arrows = []
    total: Total | None = None
    violations: Violations = 0


class Butts(Duel, kw_only=True):
    ends: list[Pair[Total]] = []
    shooting: Pair[End]
    shoot_offs: list[Pair[Arrows]] = []
    measuring: bool = False
    """The last shoot-off waits for the judge."""
    shoot_off_winner: Seat | None = None


class Archery(DuelSport[Butts]):
    about = About(
        scope="An individual or team match by ends or arrows, in sets or by total, with violations and shoot-offs.",
        basis="World Archery Rulebook, target archery",
        limitations=(
            "The value of an arrow, and which is nearer within one ring, are for the judges.",
            "The order of shooting is shown but not enforced, and time is not kept.",
        ),
    )
    laws = (Law, *DUEL_LAWS)
    options: Options

    def configure(self) -> None:
        self.individual = self.options.format == "individual"
        self.arrows = ARROWS[self.options.format]
        self.ends, self.target = (5, 6) if self.individual else (4, 5)

    def initial(self) -> Butts:
        return Butts(shooting=[End(), End()])

    def begun(self, match: Butts, /) -> bool:
        return bool(match.ends) or match.shooting != [End(), End()]

    def _score_of(self, ends: list[list[int]]) -> list[int]:
        if self.options.scoring == "cumulative":
            return totals(ends)
        winners = [leader(end) for end in ends]
        return [2 * winners.count(side) + winners.count(None) for side in self.seats]

    def _ends_over(self, ends: list[list[int]]) -> bool:
        won = self.options.scoring == "sets" and max(self._score_of(ends)) >= self.target
        return won or len(ends) >= self.ends

    def _arrows_due(self, match: Butts) -> int:
        return ARCHERS[self.options.format] if self._ends_over(match.ends) else self.arrows

    def _still_shooting(self, match: Butts) -> list[int]:
        due = self._arrows_due(match)
        return [
            side for side, end in enumerate(match.shooting) if end.total is None and len(end.arrows) < due
        ]

    def on_the_line(self, match: Butts) -> None:
        """No measurement is awaited."""
        self.live(match)
        if match.measuring:
            raise Law.SHOOT_OFF.broken("the judge must first say which arrow is nearer")

    def _open_end(self, match: Butts, player: int, playoff: bool) -> End:
        if playoff and not self._ends_over(match.ends):
            raise Law.SHOOT_OFF.broken("the match has not come to a shoot-off")
        if player not in self._still_shooting(match):
            raise Law.ARROWS.broken(f"{who(player)} has finished this end, and {who(1 - player)} has not")
        return match.shooting[player]

    @event(when=on_the_line, law=Law.ARROWS, weight=5)
    def shot(self, match: Butts, player: Seat, value: Ring, playoff: bool = False) -> None:
        """Score one arrow."""
        self._open_end(match, player, playoff).arrows.append(closeness(value))
        self._close_if_complete(match)

    def shot_limits(self, match: Butts) -> Limits:
        return {"player": self._still_shooting(match)}

    def shot_sample(self, match: Butts, rng: Random) -> Json:
        return {"player": rng.choice(self.seats), "value": rng.choice((7, 8, 9, 9, 10, "X"))}

    @event(when=on_the_line, law=Law.ARROWS)
    def series(
        self,
        match: Butts,
        player: Seat,
        values: Annotated[list[Ring], length(1, 12)] | None = None,
        *,
        total: Total | None = None,
        violations: Violations = 0,
        playoff: bool = False,
    ) -> None:
        """Record a side's end by its arrows, or by its `total` after any deduction."""
        end = self._open_end(match, player, playoff)
        end.violations = max(end.violations, violations)
        if values is not None:
            self._enter_arrows(end, [closeness(value) for value in values], self._arrows_due(match))
            if total not in (None, _total(end)):
                raise Law.ARROWS.broken(f"those arrows score {_total(end)}, not {total}")
        elif total is None or self._ends_over(match.ends):
            raise Law.ARROWS.needs("give the values of the arrows")
        else:
            unshot = self.arrows - len(end.arrows)
            least, most = (
                _total(End(end.arrows + [rest] * unshot, None, end.violations)) for rest in (0, 10)
            )
            if not least <= total <= most:
                raise Law.ARROWS.broken(
                    f"this end of {who(player)} scores from {least} to {most}, not {total}"
                )
            end.total = total
        self._close_if_complete(match)

    series_limits = shot_limits

    def _enter_arrows(self, end: End, arrows: list[int], due: int) -> None:
        if len(arrows) < due:
            raise Law.ARROWS.needs(f"give all {due} arrows, with M for any not shot")
        if any(end.arrows.count(arrow) > arrows.count(arrow) for arrow in end.arrows):
            raise Law.ARROWS.broken("these are not the arrows already scored")
        end.arrows = sorted(arrows)[:due]

    @event(when=on_the_line, law=Law.ARROWS, weight=0.1)
    def penalty(self, match: Butts, player: Seat) -> None:
        """An arrow of the end in progress was shot out of time or sequence."""
        end = match.shooting[player]
        if end.total is not None:
            raise Law.ARROWS.needs(f"the end of {who(player)} was given only as a total; amend it")
        end.violations = min(end.violations + 1, self.arrows)

    def _close_if_complete(self, match: Butts) -> None:
        if self._still_shooting(match):
            return
        ends, match.shooting = match.shooting, [End(), End()]
        if self._ends_over(match.ends):
            self._settle(match, [_counting(end) for end in ends])
        else:
            match.ends.append([_total(end) for end in ends])

    def _settle(self, match: Butts, arrows: list[list[int]]) -> None:
        match.shoot_offs.append(arrows)
        ten = INNER_TEN if self.options.scoring == "cumulative" else 10
        if (
            self.options.ten_repeat
            and self.individual
            and len(match.shoot_offs) == 1
            and min(arrows)[0] >= ten
        ):
            return
        winner = leader([sum(map(ring_points, each)) for each in arrows])
        match.shoot_off_winner = leader([max(each) for each in arrows]) if winner is None else winner
        all_missed = not any(map(any, arrows))
        match.measuring = match.shoot_off_winner is None and not all_missed

    def being_measured(self, match: Butts) -> None:
        """A shoot-off is level on score."""
        self.live(match)
        if not match.measuring:
            raise Law.SHOOT_OFF.broken("no arrows await a measurement")

    @event(when=being_measured, law=Law.SHOOT_OFF)
    def tie_break(self, match: Butts, order: Pair[Seat]) -> None:
        """The judge gives the sides in order of their nearest arrows."""
        if order[0] == order[1]:
            raise Law.SHOOT_OFF.broken("name each side once")
        match.measuring, match.shoot_off_winner = False, order[0]

    @event(weight=0.05)
    def replay(self, match: Butts) -> None:
        """Void the end in progress, or a shoot-off whose arrows the judge cannot separate."""
        self.live(match)
        match.measuring, match.shooting = False, [End(), End()]

    def played_score(self, match: Butts, /) -> list[int]:
        score = self._score_of(match.ends)
        if match.shoot_off_winner is not None and self.options.scoring == "sets":
            score[match.shoot_off_winner] += 1
        return score

    def played_result(self, match: Butts, /) -> Result | None:
        if match.measuring:
            return awaiting(
                Law.SHOOT_OFF, "a tie_break by the nearest arrow, or a replay", reason="measurement"
            )
        if match.shoot_off_winner is not None:
            return self.verdict(match, match.shoot_off_winner, Law.SHOOT_OFF)
        winner = leader(self.played_score(match))
        return (
            self.verdict(match, winner, Law.MATCH)
            if self._ends_over(match.ends) and winner is not None
            else None
        )

    def scoreboard(self, match: Butts, /) -> Json:
        ahead = leader(self.played_score(match))
        return {
            "periods": [list(end) for end in match.ends],
            "arrow_points": totals(match.ends),
            "this_end": [_total(end) for end in match.shooting],
            "opens": match.first if ahead is None else 1 - ahead,
            "shoot_off_due": self._ends_over(match.ends) and not self.is_over(match),
            "shoot_offs": [[list(map(_written, arrows)) for arrows in pair] for pair in match.shoot_offs],
        }

    def verify(self, match: Butts, /) -> None:
        super().verify(match)
        if match.ends and self._ends_over(match.ends[:-1]):
            raise Impossible("an end was shot after the last", "/ends")
        if any(max(end) > 10 * self.arrows for end in match.ends):
            raise Impossible(f"an end is worth at most {10 * self.arrows}", "/ends")
        level = self._ends_over(match.ends) and leader(self._score_of(match.ends)) is None
        if not level and (match.shoot_offs or match.measuring or match.shoot_off_winner is not None):
            raise Impossible("no shoot-off is called for", "/shoot_offs")
        if not self._still_shooting(match) or (
            level and any(end.total is not None for end in match.shooting)
        ):
            raise Impossible("the end in progress cannot be completed", "/shooting")


def _counting(end: End) -> list[int]:
    """The arrows, best first, with a miss in place of each that is forfeited."""
    kept = sorted(end.arrows, reverse=True)[end.violations :]
    return kept + [0] * (len(end.arrows) - len(kept))


def _total(end: End) -> int:
    return sum(map(ring_points, _counting(end))) if end.total is None else end.total


def _written(arrow: int) -> str:
    return {0: "M", INNER_TEN: "X"}.get(arrow, str(arrow))
