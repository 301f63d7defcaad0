"""The race points of skiing, which measure each result against the winner's."""

from collections.abc import Sequence
from fractions import Fraction

from ruleatlas.core import Laws
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Standing


class RacePointLaw(Laws):
    RACE_POINTS = (
        "Race points are the share by which a result exceeds the winner's, times {rules.points_factor}, rounded"
        " half up to 0.01."
    )


def award_race_points(standings: Sequence[Standing], factor: int) -> None:
    """Give points to the leaders, and to all whose gap to them is known."""
    winning = standings[0].score
    for line in standings:
        if winning and line.score and (line.place == 1 or "gap" in line.working):
            hundredths = rounded(Fraction(line.score - winning, winning) * factor * 100)
            line.working["race_points"] = decimal_text(hundredths, 2)
