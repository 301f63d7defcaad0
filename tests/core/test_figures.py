from fractions import Fraction

import pytest

from ruleatlas.core import places
from ruleatlas.core.figures import decimal_text, rounded, rounded_down, rounded_up, time_text


@pytest.mark.parametrize(
    ("value", "step", "nearest", "down", "up"),
    [
        (9785, 10, 9790, 9780, 9790),
        (9780, 10, 9780, 9780, 9780),
        (-25, 10, -30, -30, -20),
        (Fraction(7, 3), 1, 2, 2, 3),
    ],
)
def test_rounding(value, step, nearest, down, up):
    assert (rounded(value, step), rounded_down(value, step), rounded_up(value, step)) == (nearest, down, up)


@pytest.mark.parametrize(
    ("units", "decimals", "text"), [(895, 2, "8.95"), (-5, 1, "-0.5"), (7, 0, "7"), (5, 3, "0.005")]
)
def test_decimal_text(units, decimals, text):
    assert decimal_text(units, decimals) == text


@pytest.mark.parametrize(
    ("time_ms", "decimals", "text"),
    [
        (9589, 2, "9.58"),
        (62_350, 2, "1:02.35"),
        (7_269_000, 0, "2:01:09"),
        (9000, 0, "0:09"),
        (-500, 1, "-0.5"),
    ],
)
def test_time_text(time_ms, decimals, text):
    assert time_text(time_ms, decimals) == text


def test_a_shared_place_skips_the_next():
    assert places(["ccc", "a", "bb", "dd"], key=len) == [(1, "a"), (2, "bb"), (2, "dd"), (4, "ccc")]
