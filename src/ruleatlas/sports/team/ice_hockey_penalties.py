"""Settling the penalties of one stoppage in ice hockey: which cost a side a skater, and which offset."""

from collections import defaultdict

from ruleatlas.sports.team.schedule import MINUTE
from ruleatlas.sports.team.sheet import Suspension

MINOR_MS = 2 * MINUTE
MAJOR_MS = 5 * MINUTE

BySide = list[list[Suspension]]


def offset(penalties: list[Suspension], full_strength: bool, late: bool) -> list[Suspension]:
    """A stoppage's penalties in serving order. Each comes as one minor, major or misconduct, at its full length."""
    minors, majors = _of_length(penalties, MINOR_MS), _of_length(penalties, MAJOR_MS)
    if full_strength and not any(majors) and len(minors[0]) == len(minors[1]) == 1:
        for [minor] in minors:
            minor.ends_on_goal = False
        return penalties

    with_major = {(each.side, each.member) for each in majors[0] + majors[1] if each.member}
    ordered = sorted(penalties, key=lambda each: each.ends_on_goal and (each.side, each.member) in with_major)
    minors, majors = _cancel(minors), _cancel(majors)
    return ordered + (_difference(minors, majors) if late else [])


def _of_length(penalties: list[Suspension], length_ms: int) -> BySide:
    alike = [each for each in penalties if each.left_ms == length_ms]
    return [[each for each in alike if each.side == side] for side in (0, 1)]


def _cancel(alike: BySide) -> BySide:
    """Offset as many as both sides have, and return those that still cost a skater."""
    equal = min(map(len, alike))
    left = [_on_fewest_players(own, len(own) - equal) for own in alike]
    for penalty in alike[0] + alike[1]:
        if not any(penalty is each for each in left[penalty.side]):
            _sit_out(penalty)
    return left


def _on_fewest_players(penalties: list[Suspension], count: int) -> list[Suspension]:
    by_offender: defaultdict[str | int, list[Suspension]] = defaultdict(list)
    for penalty in reversed(penalties):
        by_offender[penalty.member or penalty.card].append(penalty)
    groups = sorted(by_offender.values(), key=lambda group: (len(group) != count, -len(group)))
    return [penalty for group in groups for penalty in group][:count]


def _sit_out(penalty: Suspension) -> None:
    penalty.short = penalty.ends_on_goal = False
    penalty.served_by = None


def _difference(minors: BySide, majors: BySide) -> list[Suspension]:
    """Late in a game, only what a major has over the other side's minors costs a skater. Returns its rest."""
    for side in (0, 1):
        against = minors[1 - side]
        if len(majors[side]) == 1 and not minors[side] and len(against) in (1, 2):
            [major] = majors[side]
            rest_ms = len(against) * MINOR_MS
            major.left_ms -= rest_ms
            for minor in against:
                _sit_out(minor)
            return [Suspension(side, major.card, rest_ms, major.member, short=False)]
    return []
