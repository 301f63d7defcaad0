"""Exact rounding, and figures as a scoreboard prints them. No float takes part."""

from fractions import Fraction
from math import floor


def rounded(value: Fraction | int, step: int = 1) -> int:
    """To the nearest multiple of `step`, a half going away from zero."""
    magnitude = floor(abs(Fraction(value, step)) + Fraction(1, 2)) * step
    return -magnitude if value < 0 else magnitude


def rounded_down(value: Fraction | int, step: int = 1) -> int:
    return value // step * step


def rounded_up(value: Fraction | int, step: int = 1) -> int:
    return -(-value // step) * step


def decimal_text(units: int, decimals: int) -> str:
    """An integer count of tenths, hundredths and so on, with its point: `decimal_text(895, 2)` is 8.95."""
    whole, fraction = divmod(abs(units), 10**decimals)
    sign = "-" if units < 0 else ""
    return f"{sign}{whole}.{fraction:0{decimals}}" if decimals else f"{sign}{whole}"


def time_text(time_ms: int, decimals: int = 0) -> str:
    """A time cut to so many decimals: 9.58, 1:02.35, 2:01:09. Whole seconds always show their minutes."""
    seconds, millis = divmod(abs(time_ms), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    sign = "-" if time_ms < 0 else ""
    fraction = f".{millis:03}"[: decimals + 1] if decimals else ""
    if hours:
        return f"{sign}{hours}:{minutes:02}:{seconds:02}{fraction}"
    if minutes or not decimals:
        return f"{sign}{minutes}:{seconds:02}{fraction}"
    return f"{sign}{seconds}{fraction}"
