"""Bobsleigh."""

from ruleatlas.core import About, Laws, Participants
from ruleatlas.sports.race.sliding import SLIDING_LAWS, HeatOptions, HeatOrderLaw, SlidingRace


class Law(Laws):
    VALID_RUN = "A run counts if the sled crosses the line with its whole crew, even on its side."


class Bobsleigh(SlidingRace):
    about = About(
        scope="A bobsleigh race of four or two heats: start orders, checks, reruns, the cut and totals.",
        basis="IBSF International Bobsleigh Rules, 2024.",
        limitations=(
            "The jury makes the weight, runner and equipment checks; only their results are recorded.",
            "Not checked against the rulebook: that a late start disqualifies, and that the crews who were cut"
            " move ahead of a finalist who fails to finish.",
            "The start order of crews level on time is this library's convention.",
        ),
    )
    laws = (Law, *SLIDING_LAWS, HeatOrderLaw)
    participants = Participants(1, 50)
    options: HeatOptions
    start_window_s = 60
    tariff = {
        "overturned": 0,
        "crew_incomplete": "dnf",
        **dict.fromkeys(("late_start", "weight", "runner_temperature", "equipment"), "dsq"),
    }

    def configure(self) -> None:
        self.most_rounds, self.cut = self.options.heats, self.options.cut
