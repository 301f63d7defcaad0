import pytest

from ruleatlas.core import Impossible
from ruleatlas.games.board import ledger


def written(positions, checks=""):
    return "".join(ledger.entry(position, check=position in checks) for position in positions)


def test_the_present_position_counts_as_an_occurrence():
    assert [ledger.occurrences(written(earlier), "a") for earlier in ("", "bc", "abcd", "abcdabcd")] == [
        1,
        1,
        2,
        3,
    ]
    assert ledger.turns(written("abcd")) == 4


@pytest.mark.parametrize(
    ("checks", "turn", "expected"),
    [("ac", 0, [True, False]), ("ac", 1, [False, True]), ("a", 0, [False, False]), ("abcd", 0, [True, True])],
)
def test_perpetual_check_needs_every_move_of_the_cycle(checks, turn, expected):
    assert ledger.perpetual_checks(written("xyabcdabcd", checks), "a", turn, 3) == expected


def test_only_the_latest_occurrences_make_the_cycle():
    assert ledger.perpetual_checks(written("abxyabcdabcd", "ac"), "a", 0, 3) == [True, False]


@pytest.mark.parametrize("damaged", ["x", "0" * 17, "g" * 16 + " ", " " * 17, "\ud800" * 17, "0" * 16 + "+0"])
def test_a_damaged_ledger_is_impossible(damaged):
    with pytest.raises(Impossible):
        ledger.verify_ledger(damaged)
