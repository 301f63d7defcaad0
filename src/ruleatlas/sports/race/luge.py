"""Singles luge."""

from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, between, note
from ruleatlas.sports.field import Standing
from ruleatlas.sports.race.pieces import THOUSANDTHS, Sheet, as_last_started
from ruleatlas.sports.race.sliding import SLIDING_LAWS, SlidingRace, check_cut


class Law(Laws):
    VALID_RUN = (
        "A run counts, even after a crash, if the athlete crosses the line in contact with the sled and has"
        " neither walked nor pushed along the track."
    )
    START_ORDER = (
        "Of four runs, the first two start in drawn groups, which their start lists give, and the third from first"
        " to last. The last run starts with the slowest."
    )


class Options(Variant):
    runs: Annotated[Literal[4, 2], note("Four runs as at the Olympic Games, or two as in the World Cup.")] = 4
    cut: Annotated[int, between(0, 40), note("How many start the last run, from 10 up; 0 for all.")] = 20

    def __post_init__(self) -> None:
        check_cut(self.cut)


class Luge(SlidingRace):
    about = About(
        scope="A singles luge race of four or two runs: start orders, checks, repeats, the cut and totals.",
        basis="FIL International Luge Regulations for artificial tracks, 2024.",
        limitations=(
            "Seeding groups are not drawn. Without a start list, the second of four runs keeps the first's order.",
            "The 30 s in which to start, and disqualification for exceeding them, have not been checked against"
            " the rulebook.",
        ),
    )
    laws = (Law, *SLIDING_LAWS)
    participants = Participants(1, 60)
    options: Options
    precision = THOUSANDTHS
    start_window_s = 30
    tariff = {
        "crash": 0,
        "sled_lost": "dnf",
        **dict.fromkeys(
            ("late_start", "walking", "pushing", "sled_weight", "added_weight", "runner_temperature"), "dsq"
        ),
    }

    def configure(self) -> None:
        self.most_rounds, self.cut = self.options.runs, self.options.cut

    def second_order(self, sheet: Sheet, still_in: list[Standing]) -> list[int]:
        return as_last_started(still_in)
