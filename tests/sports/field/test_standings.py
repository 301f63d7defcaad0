import pytest

from ruleatlas.sports.field import (
    Standing,
    TieBreak,
    best,
    demoted,
    exactly_the_best,
    ranked,
    with_ties_broken,
)


def field(*merits):
    return ranked(Standing(seat, (merit,)) for seat, merit in enumerate(merits))


def places(lines):
    return [(line.player, line.place) for line in lines]


def test_the_unplaced_are_listed_by_status():
    lines = [Standing(seat, status=code) for seat, code in enumerate(["other", "dns", "dsq", "dnf", "lap"])]
    assert [line.status for line in ranked(lines)] == ["lap", "dnf", "dsq", "dns", "other"]


def test_a_cut_keeps_all_who_tie_on_it():
    assert places(best(field(1, 2, 2, 3), 2)) == [(0, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("tie_breaks", "chosen"),
    [([], [0]), ([TieBreak(order=[2, 1])], [0, 2]), ([TieBreak(order=[2, 1], all_advance=True)], [0, 1, 2])],
)
def test_an_exact_quota_waits_for_its_tie_break(tie_breaks, chosen):
    lines = field(1, 2, 2, 3)
    assert [line.player for line in exactly_the_best(lines, 2, tie_breaks, "second")] == chosen
    assert [line.player for line in lines if line.tie] == ([] if tie_breaks else [1, 2])


def test_a_tie_break_separates_only_its_own_tie():
    lines = with_ties_broken(field(1, 1, 2, 2), [TieBreak(order=[3, 2])])
    assert places(lines) == [(0, 1), (1, 1), (3, 3), (2, 4)]


@pytest.mark.parametrize(
    ("merits", "lost", "expected"),
    [
        ((1, 2, 3), {0: 1}, [(1, 1), (0, 2), (2, 3)]),
        ((1, 2, 3), {0: 9}, [(1, 1), (2, 2), (0, 3)]),
        ((1, 2, 3, 3), {0: 1}, [(1, 1), (0, 2), (2, 3), (3, 3)]),
        ((1, 1, 3), {0: 1}, [(1, 1), (0, 2), (2, 3)]),
        ((1, 2, 2, 4), {0: 1}, [(1, 1), (2, 1), (0, 3), (3, 4)]),
        ((1, 2, 2), {}, [(0, 1), (1, 2), (2, 2)]),
    ],
)
def test_places_lost(merits, lost, expected):
    assert places(demoted(field(*merits), lost)) == expected
