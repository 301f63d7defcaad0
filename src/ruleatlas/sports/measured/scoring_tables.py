"""World Athletics' tables for the decathlon and the heptathlon."""

from decimal import Context, Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

EXACT = Context(prec=50)


class Discipline(NamedTuple):
    """Points are a * margin ** c, where the margin is how far a mark betters b."""

    name: str
    kind: Literal["run", "jump", "height", "throw"]
    a: str
    b: str
    c: str
    typical: int
    """A good mark, in hundredths of a second or in centimetres, like every mark here."""
    hand_hundredths: int = 0
    """What is added to a hand time."""
    has_wind: bool = False
    rise_cm: int = 0


DECATHLON = (
    Discipline("100m", "run", "25.4347", "18", "1.81", 1_090, hand_hundredths=24, has_wind=True),
    Discipline("long_jump", "jump", "0.14354", "220", "1.4", 740, has_wind=True),
    Discipline("shot_put", "throw", "51.39", "1.5", "1.05", 1_480),
    Discipline("high_jump", "height", "0.8465", "75", "1.42", 200, rise_cm=3),
    Discipline("400m", "run", "1.53775", "82", "1.81", 4_900, hand_hundredths=14),
    Discipline("110m_hurdles", "run", "5.74352", "28.5", "1.92", 1_440, hand_hundredths=24, has_wind=True),
    Discipline("discus", "throw", "12.91", "4", "1.1", 4_500),
    Discipline("pole_vault", "height", "0.2797", "100", "1.35", 480, rise_cm=10),
    Discipline("javelin", "throw", "10.14", "7", "1.08", 6_100),
    Discipline("1500m", "run", "0.03768", "480", "1.85", 27_500),
)
HEPTATHLON = (
    Discipline("100m_hurdles", "run", "9.23076", "26.7", "1.835", 1_350, hand_hundredths=24, has_wind=True),
    Discipline("high_jump", "height", "1.84523", "75", "1.348", 180, rise_cm=3),
    Discipline("shot_put", "throw", "56.0211", "1.5", "1.05", 1_380),
    Discipline("200m", "run", "4.99087", "42.5", "1.81", 2_420, hand_hundredths=24, has_wind=True),
    Discipline("long_jump", "jump", "0.188807", "210", "1.41", 620, has_wind=True),
    Discipline("javelin", "throw", "15.9803", "3.8", "1.04", 4_600),
    Discipline("800m", "run", "0.11193", "254", "1.88", 13_300),
)


@lru_cache(maxsize=4096)
def points(discipline: Discipline, mark: int) -> int:
    """The tables take runs in seconds, jumps in centimetres and throws in metres, and round down."""
    measured = Decimal(mark if discipline.kind in ("jump", "height") else f"{mark}e-2")
    margin = EXACT.subtract(measured, Decimal(discipline.b))
    if discipline.kind == "run":
        margin = margin.copy_negate()
    if margin <= 0:
        return 0
    return int(EXACT.multiply(Decimal(discipline.a), EXACT.power(margin, Decimal(discipline.c))))
