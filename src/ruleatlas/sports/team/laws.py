"""The laws that the shared pieces of a timed team sport cite."""

from ruleatlas.core import Laws
from ruleatlas.sports.endings import EndingLaw
from ruleatlas.sports.roster import RosterLaw


class TeamLaw(Laws):
    """A sport restates those that apply to it, with its own numbers. So it does for line-ups and substitutions."""

    PERIODS = "A match is played in periods."
    SCORING = "Each kind of score has its value."
    RESULT = "The side with the higher score wins."
    TIE_BREAK = "A level match may go to extra periods."
    RESTARTS = "The rules say which side starts a period, and which restarts after a score."
    SET_PIECES = "A set piece that has been awarded is taken before the period ends."
    CARDS = "An offender may be warned, suspended or dismissed."
    SUSPENSIONS = "A suspension runs on playing time."
    TIMEOUTS = "A side has an allowance of time-outs."
    SHOOTOUT = "The sides take attempts in turn until one cannot be caught."


class SheetLaw(Laws):
    CLOCK = (
        "Any event may give its period and the playing time gone in it. Readings never go backwards, and an event"
        " of a later period closes the earlier ones. Without a reading, the latest one stands."
    )
    REVIEW = (
        "A review may annul the latest score of the current period, and with it whatever that score caused."
    )


COMMON_LAWS = (RosterLaw.ELIGIBILITY, SheetLaw, EndingLaw)
"""What holds in the same words for every timed team sport."""
