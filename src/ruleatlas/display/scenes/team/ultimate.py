"""The scene of ultimate: the score, and each point as a hold or a break."""

from ruleatlas.display.defaults.facts import MOST_ROWS, facts
from ruleatlas.display.defaults.sports import by_period, scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined

_HALVES = ("1st half", "2nd half")


@draws("ultimate")
def ultimate(sight: Sight) -> Scene:
    summary = sight.summary
    over = max(summary["score"]) >= summary["target"] or summary["ending"] in ("forfeit", "official")
    caps = [f"{kind} cap" for kind in summary["caps"]]
    caption = (
        "Final" if over else joined([_HALVES[summary["period"] - 1], f"game to {summary['target']}", *caps])
    )
    notes = [
        [counted(breaks, "break"), *([] if over else [f"{counted(timeouts, 'time-out')} left"])]
        for breaks, timeouts in zip(summary["breaks"], summary["timeouts_left"], strict=True)
    ]
    next_point = {
        "to_pull": sight.name(summary["restart"]),
        "four_players": None if over else summary["majority"],
    }
    return Scene(
        [
            scoreboard(sight, caption=caption, notes=notes),
            by_period(sight, _HALVES),
            facts(sight, next_point | {key: summary[key] for key in ("ending", "awarded_score")}),
            _points(sight),
        ]
    )


def _points(sight: Sight) -> Table:
    score, rows = [0, 0], []
    for goal in sight.summary["goals"]:
        score[goal["side"]] += 1
        players = " ".join(filter(None, (goal["member"], goal["assist"] and f"from {goal['assist']}")))
        rows.append([sight.names[goal["side"]], players, goal["kind"] or "", f"{score[0]}–{score[1]}"])
    latest = rows[-MOST_ROWS:]
    breaks = [index for index, row in enumerate(latest) if row[2] == "break"]
    headings = ["Team", "Goal" if any(row[1] for row in latest) else "", "Point", "Score"]
    return Table("Latest points", headings, latest, strong=3, highlighted=breaks)
