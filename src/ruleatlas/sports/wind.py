"""Wind readings in athletics."""

from typing import Annotated

from ruleatlas.core import between
from ruleatlas.core.figures import decimal_text, rounded_up

Wind = Annotated[int, between(-3_000, 3_000)]
"""In centimetres a second. A tailwind is positive."""

STRONGEST_LEGAL_WIND = 200


def official_wind(wind_cm_s: int) -> int:
    """A reading goes to the next tenth of a metre a second in the positive direction."""
    return rounded_up(wind_cm_s, 10)


def is_assisted(wind_cm_s: int) -> bool:
    return official_wind(wind_cm_s) > STRONGEST_LEGAL_WIND


def wind_text(wind_cm_s: int) -> str:
    tenths = official_wind(wind_cm_s) // 10
    return f"{'+' if tenths > 0 else ''}{decimal_text(tenths, 1)}"
