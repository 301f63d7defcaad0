"""The shot, the discus, the javelin and the hammer."""

from ruleatlas.core import About, Laws
from ruleatlas.sports.measured.athletics import BASIS, JUDGES_DECIDE
from ruleatlas.sports.measured.distance import DISTANCE_LAWS, DistanceEvent

CIRCLE_FOULS = ("touched_rim", "left_circle", "sector", "left_early", "front_half", "time")


def about_throw(rules: str, longest_m: int) -> About:
    return About(
        scope="A qualifying round or a final, trial by trial or from its sheet, with protests, the cut and countback.",
        basis=f"{BASIS}, rules 25, 32 and {rules}.",
        limitations=(JUDGES_DECIDE, f"A throw beyond {longest_m} m is taken for a slip, and refused."),
    )


class CircleLaw(Laws):
    CIRCLE = (
        "The implement must first land wholly inside a sector of 34.92 degrees. The athlete may touch the inner face"
        " of the rim, and may stop and begin again within the time, but may not touch its top or the ground outside,"
        " nor leave before the landing or by the front half. No wind is measured."
    )


class ShotLaw(Laws):
    PUT = (
        "The shot, of 7.26 kg for men and 4 kg for women, is put with one hand from the neck, out of a circle of"
        " 2.135 m. It may not drop below or go behind the line of the shoulders, and the athlete may not cartwheel"
        " or touch the top of the stop board."
    )


class DiscusLaw(Laws):
    THROW = (
        "The discus, of 2 kg for men and 1 kg for women, is thrown from a caged circle of 2.50 m. One that glances"
        " off the far side of the cage into the sector is valid."
    )


class HammerLaw(Laws):
    THROW = (
        "The hammer, of 7.26 kg for men and 4 kg for women, is thrown from a caged circle of 2.135 m, with or"
        " without gloves. Only its head must land in the sector, and it may touch the ground or the rim during the"
        " swings. One that is caught in the cage is a foul."
    )
    BROKEN = (
        "A hammer that breaks in a proper throw or in flight earns a replacement trial, even if the athlete fell"
        " out of the circle because of it."
    )


class JavelinLaw(Laws):
    THROW = (
        "The javelin, of 800 g for men and 600 g for women, is held at the grip and thrown over the shoulder from a"
        " runway, not slung. Its head must land first, inside a sector of 28.96 degrees, but need leave no mark. The"
        " athlete may not turn their back to the arc before the release, touch the arc, the runway's lines or the"
        " ground beyond, or leave before the landing. No wind is measured."
    )
    BROKEN = "A javelin that breaks in a proper throw or in flight earns a replacement trial."


class ShotPut(DistanceEvent):
    about = about_throw("33", longest_m=30)
    laws = (ShotLaw, CircleLaw, *DISTANCE_LAWS)
    fouls = ("not_from_neck", "cartwheel", "stop_board", *CIRCLE_FOULS)
    implements_g = (2_000, 3_000, 4_000, 5_000, 6_000, 7_260)
    typical_cm, longest_cm = 2_050, 3_000


class Discus(DistanceEvent):
    about = about_throw("34 to 35", longest_m=90)
    laws = (DiscusLaw, CircleLaw, *DISTANCE_LAWS)
    fouls = ("cage", *CIRCLE_FOULS)
    implements_g = (750, 1_000, 1_250, 1_500, 1_750, 2_000)
    typical_cm, longest_cm = 6_300, 9_000


class Hammer(DistanceEvent):
    about = about_throw("36 to 37", longest_m=100)
    laws = (HammerLaw, CircleLaw, *DISTANCE_LAWS)
    fouls = ("cage", *CIRCLE_FOULS)
    implements_g = (2_000, 3_000, 4_000, 5_000, 6_000, 7_260)
    breakable = True
    typical_cm, longest_cm = 7_400, 10_000


class Javelin(DistanceEvent):
    about = about_throw("38", longest_m=120)
    laws = (JavelinLaw, *DISTANCE_LAWS)
    fouls = (
        "flat_landing",
        "slung",
        "turned_back",
        "touched_arc",
        "left_runway",
        "sector",
        "left_early",
        "time",
    )
    implements_g = (400, 500, 600, 700, 800)
    breakable = True
    typical_cm, longest_cm = 8_100, 12_000
