"""Numbers, times, lengths and weights as people write them, read exactly."""

import re
from fractions import Fraction
from typing import NamedTuple


class BadCell(Exception):
    """A cell that cannot be read, or could be read in two ways. The message follows the cell's text."""


class Unit(NamedTuple):
    """The unit that a parameter's name ends with."""

    name: str
    sizes: dict[str, Fraction]
    """Every unit of the same kind, measured in the everyday one."""
    everyday: str
    """The unit meant by a number with decimals: seconds, metres, kilograms or points."""

    @property
    def scale(self) -> Fraction:
        """How many of this unit make the everyday one."""
        return self.sizes[self.everyday] / self.sizes[self.name]

    @property
    def doubtful_from(self) -> int:
        """From here up, a number such as `230.0` may as well be in this unit as in the everyday one."""
        return max(int(self.scale), 100)


def _sizes(**sizes: str) -> dict[str, Fraction]:
    return {name: Fraction(size) for name, size in sizes.items()}


TIME = _sizes(us="1e-6", ms="0.001", cs="0.01", ds="0.1", s="1", sec="1", seconds="1", min="60", h="3600")
LENGTH = _sizes(mm="0.001", cm="0.01", m="1", km="1000")
WEIGHT = _sizes(g="0.001", kg="1")
POINTS = _sizes(
    ten_thousandths="0.0001", thousandths="0.001", hundredths="0.01", tenths="0.1", halves="0.5", points="1"
)

UNITS = {
    name: Unit(name, sizes, everyday)
    for sizes, everyday, names in [
        (TIME, "s", "us ms cs ds s seconds"),
        (LENGTH, "m", "mm cm m"),
        (WEIGHT, "kg", "g kg"),
        (POINTS, "points", "ten_thousandths thousandths hundredths tenths halves"),
    ]
    for name in names.split()
}
WIND = Unit("cm_s", _sizes(cm_s="0.01", m_s="1"), "m_s")

_NUMBER = re.compile(r"([+-]?)(\d{1,18}|(?=[.,]\d))(?:[.,](\d{1,18}))?")
_CLOCK = re.compile(r"([+-]?)(?:(\d{1,9}):(?=[0-5]?\d:))?(\d{1,5}):([0-5]\d(?:[.,]\d{1,9})?)")
_ONE_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3}){0,5}(?:(?!(?P=mark))[.,]\d+)?"
)
_WITH_UNIT = re.compile(r"(.*\d) ?([a-z]+)")


def unit_of(parameter: str) -> Unit | None:
    if parameter.endswith("_cm_s"):
        return WIND
    if parameter.endswith("_ten_thousandths"):
        return UNITS["ten_thousandths"]
    return UNITS.get(parameter.rpartition("_")[2])


def _tidy(text: str) -> str:
    return " ".join(text.lower().replace("−", "-").split())


def _ungrouped(text: str) -> str:
    """Drop the marks between thousands, unless the only mark could be a decimal one."""
    grouped = _GROUPED.fullmatch(text)
    return text.replace(grouped["mark"], "") if grouped and not _ONE_GROUP.fullmatch(text) else text


def _exact(text: str) -> Fraction:
    number = _NUMBER.fullmatch(_ungrouped(text))
    if number is None:
        raise BadCell("is not a number")
    return Fraction(f"{number[1]}{number[2] or 0}.{number[3] or 0}")


def read_number(text: str) -> int | float:
    text = _tidy(text)
    if "," in text and _ONE_GROUP.fullmatch(text):
        raise BadCell(f"could be {text.replace(',', '')} or {text.replace(',', '.')}; write one of those")

    value = _exact(text)
    return int(value) if value.denominator == 1 else float(value)


def read_integer(text: str) -> int:
    text = _tidy(text)
    if _ONE_GROUP.fullmatch(text):
        whole, thousands = text[:-4], text[:-4] + text[-3:]
        if text.endswith("000"):
            raise BadCell(f"could be {whole} or {thousands}; write one of those")
        return int(thousands)

    value = _exact(text)
    if value.denominator != 1:
        raise BadCell("is not a whole number")
    return int(value)


def is_bare(text: str) -> bool:
    """Whether a measure is a whole number with nothing to tell its unit."""
    return re.fullmatch(r"[+-]?\d+", _ungrouped(_tidy(text))) is not None


def read_measure(text: str, unit: Unit, heading: str | None = None) -> int:
    """A time, length, weight or mark, as a whole number of `unit`.

    A number is in the unit that follows it, or else in that of the column's `heading`. Failing both,
    a whole number is in `unit`, and one with decimals in the everyday unit.
    """
    text = _tidy(text)
    if unit.sizes is TIME and (clock := _CLOCK.fullmatch(text)):
        sign, hours, minutes, seconds = clock.groups()
        amount = (int(hours or 0) * 3600 + int(minutes) * 60 + _exact(seconds)) * (-1 if sign == "-" else 1)
    elif (written := _WITH_UNIT.fullmatch(text)) and written[2] in unit.sizes:
        amount = _exact(written[1]) * unit.sizes[written[2]]
        _refuse_one_group(written[1], written[2], unit)
    elif not _NUMBER.fullmatch(_ungrouped(text)):
        raise BadCell(f"is not written like {_example(unit)}")
    elif heading:
        amount = _exact(text) * unit.sizes[heading]
        _refuse_one_group(text, heading, unit)
    elif is_bare(text):
        return int(_exact(text))
    else:
        _refuse_two_readings(text, unit)
        amount = _exact(text)

    value = amount * unit.scale
    if value.denominator != 1:
        raise BadCell(f"is not a whole number of {unit.name}; round it as the rules say")
    return int(value)


def _refuse_one_group(number: str, written_in: str, unit: Unit) -> None:
    if _ONE_GROUP.fullmatch(number) and unit.sizes[written_in] / unit.sizes[unit.name] < 1000:
        raise BadCell("has a mark that could part decimals or thousands; write it without the mark")


def _refuse_two_readings(text: str, unit: Unit) -> None:
    """Spreadsheets write 9580 as `9,580` or `9580.0`, which must not be taken for a larger measure."""
    amount = _exact(text)
    padded = amount.denominator == 1 and abs(amount) >= unit.doubtful_from and unit.scale != 1
    if padded or (_ONE_GROUP.fullmatch(text) and unit.scale != 1000):
        raise BadCell(f"could be in {unit.name} or in {unit.everyday}; write the unit after the number")


def _example(unit: Unit) -> str:
    return {"s": "9.58 or 1:02.35", "m": "8.95 or 895 cm", "kg": "102.5 or 102.5 kg"}.get(
        unit.everyday, "8.5"
    )


def write_measure(value: int, unit: Unit) -> str:
    """A measure as a person would write it, in a form that `read_measure` reads one way only."""
    digits = len(str(unit.scale - 1)) if unit.scale > 1 else 0
    sign = "-" if value < 0 else ""
    whole, rest = divmod(abs(value), int(unit.scale))
    decimals = f".{int(rest * 10**digits / unit.scale):0{digits}}" if digits else ""

    if unit.sizes is TIME and whole >= 3600:
        return f"{sign}{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}{decimals}"
    if unit.sizes is TIME and whole >= 60:
        return f"{sign}{whole // 60}:{whole % 60:02}{decimals}"

    needs_unit = digits and not rest and whole >= unit.doubtful_from
    return f"{sign}{whole} {unit.everyday}" if needs_unit else f"{sign}{whole}{decimals}"
