"""Numbers, times, lengths and weights as people write them, read exactly."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from statistics import median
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


TIME = _sizes(us="1e-6", ms="0.001", cs="0.01", ds="0.1", s="1", sec="1", seconds="1")
TIME |= _sizes(min="60", minutes="60", h="3600", hours="3600")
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

HOURS = ("h", "hours", "h_mm", "hh_mm")
"""Units of a heading under which `2:05` is two hours and five minutes."""
MINUTES_AND_SECONDS = ("m_ss", "mm_ss", "min_s", "min_sec")
CLOCK_FACES = ("h_mm", "hh_mm", "h_mm_ss", "hh_mm_ss", *MINUTES_AND_SECONDS)
"""What a heading such as `Time (h:mm:ss)` has in place of a unit."""

_NUMBER = re.compile(r"([+-]?)(\d{1,18}|(?=[.,]\d))(?:[.,](\d{1,18}))?")
_CLOCK = re.compile(r"([+-]?)(?:(\d{1,9}):(?=[0-5]?\d:))?(\d{1,5}):([0-5]\d(?:[.,]\d{1,9})?)")
_ONE_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3}){0,5}(?:(?!(?P=mark))[.,]\d+)?"
)
_WITH_UNIT = re.compile(r"([\d.,'’ +-]*\d) ?([a-z_]+)")
_SPELT_CLOCK = re.compile(
    r"(?:(\d{1,4}) ?h ?)?(\d{1,4}) ?(?:min|m|['’′]|:(?=[0-5]\d))"
    r"(?: ?([0-5]\d)(?:([.,]\d{1,9})? ?(?:s|\"|''|”)?|(?:\"|''|”)(\d{1,3})))?"
)


def unit_of(parameter: str) -> Unit | None:
    if parameter.endswith("_cm_s"):
        return WIND
    if parameter.endswith("_ten_thousandths"):
        return UNITS["ten_thousandths"]
    return UNITS.get(parameter.rpartition("_")[2])


def _tidy(text: str) -> str:
    text = re.sub(" ?½", ".5", text).replace("−", "-").replace("″", '"')
    return " ".join(text.lower().replace("/", "_").split())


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
    if unit.sizes is TIME and (seconds := _clock_seconds(text, heading)) is not None:
        amount = seconds
    elif (written := _WITH_UNIT.fullmatch(text)) and written[2] in unit.sizes:
        amount = _exact(written[1]) * unit.sizes[written[2]]
        _refuse_one_group(written[1], written[2], unit)
    elif not _NUMBER.fullmatch(_ungrouped(text)):
        raise BadCell(f"is not written like {_example(unit)}")
    elif heading in CLOCK_FACES:
        raise BadCell(f"is not written like {heading.replace('_', ':')}, as the heading says")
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
        raise BadCell(f"is not a whole number of {spelt_unit(unit.name)}; round it as the rules say")
    return int(value)


def _clock_seconds(text: str, heading: str | None) -> Fraction | None:
    """A time in several parts: `2:05:33`, `2h 05m 33s` or `1'02"35`."""
    if clock := _CLOCK.fullmatch(text):
        sign, hours, minutes, seconds = clock.groups()
        if hours and heading in MINUTES_AND_SECONDS:
            raise BadCell("has hours, unlike its heading; a spreadsheet may have changed it")
        amount = int(hours or 0) * 3600 + int(minutes) * 60 + _exact(seconds)
        return amount * (60 if heading in HOURS and not hours else 1) * (-1 if sign == "-" else 1)

    if (spelt := _SPELT_CLOCK.fullmatch(text)) and (spelt[1] or spelt[3] or not text.endswith("m")):
        hours, minutes, seconds, decimals, after_mark = spelt.groups("")
        fraction = decimals or f".{after_mark or 0}"
        return int(hours or 0) * 3600 + int(minutes) * 60 + _exact(f"{seconds or 0}{fraction}")
    return None


def typical_measure(texts: Iterable[str], unit: Unit) -> float | None:
    """The middle one of those measures that are written in the everyday way, if any is."""
    measures = []
    for text in texts:
        with suppress(BadCell):
            if not is_bare(text):
                measures.append(abs(read_measure(text, unit)))
    return median(measures) if measures else None


def refuse_lost_decimals(text: str, unit: Unit, typical: float | None) -> None:
    """People and spreadsheets write 10.00 as 10, which beside 9.58 is hardly ten milliseconds."""
    if typical is None or unit.scale == 1 or not is_bare(text):
        return

    number = abs(read_measure(text, unit))
    is_nearer_in_everyday_unit = number**2 * unit.scale < typical**2
    if number and (number < unit.scale or is_nearer_in_everyday_unit):
        name, everyday = spelt_unit(unit.name), spelt_unit(unit.everyday)
        raise BadCell(
            f"could be in {name} or, like the numbers beside it, in {everyday}; "
            f"write it with decimals, or with its unit"
        )


def spelt_unit(name: str) -> str:
    return name.replace("_s", "/s").replace("_", "-")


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
    examples = {"s": "9.58, 1:02.35 or 2:00:35", "m": "8.95 or 895 cm", "kg": "102.5", "m_s": "+1.2"}
    return examples.get(unit.everyday, "8.5")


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
