"""Scenes of net and racket sports."""

from ruleatlas.display.defaults.facts import by_player
from ruleatlas.display.defaults.sports import line_score
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined

_CHANCES = ("match_point", "set_point", "break_point", "game_point")


@draws("net")
def net_sport(sight: Sight) -> Scene:
    """The sets or games so far, and beside them the points being played for or, at a pause, the number won."""
    summary = sight.summary
    periods, decided = summary.get("periods", []), sum(summary["score"])
    if summary.get("call") is not None and "games" in summary and summary.get("points"):
        periods = periods if len(periods) > decided else [*periods, [0, 0]]
        totals, title = summary["points"], "Points"
    elif len(periods) > decided and not summary.get("ending"):
        *periods, totals = periods
        title = "Points"
    else:
        totals, title = summary["score"], "Won"

    board = line_score(
        sight, periods, totals, title, active=summary.get("server"), decided=decided, caption=_call(sight)
    )
    return Scene([board, by_player(sight, {"cards": summary.get("cards", [])})])


def _call(sight: Sight) -> str:
    """What the umpire or the commentator would say now."""
    summary = sight.summary
    chance = next((name for name in _CHANCES if summary.get(name)), None)
    return joined(
        [
            summary.get("tiebreak") and "Tiebreak",
            summary.get("deciding_point") and "Deciding point",
            chance and heading(chance),
            summary.get("attempt") == 2 and "Second serve",
            summary.get("change_ends") and "Change ends",
        ]
    ) or str(summary["scoreline"])
