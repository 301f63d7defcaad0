"""Scenes of the team sports that are played with a stick or a mallet."""

from ruleatlas.core.figures import time_text
from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.team.timed import HALVES, QUARTERS, THIRDS, Sheet, shirt
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined
from ruleatlas.sports.team.polo import goals_text

_MOST_GOALS = 12
_GOAL_TYPES = {
    "even": "EV",
    "power_play": "PP",
    "short_handed": "SH",
    "empty_net": "EN",
    "penalty_shot": "PS",
}


@draws("ice_hockey")
def ice_hockey(sight: Sight) -> Scene:
    sheet, summary = Sheet(sight, THIRDS), sight.summary
    in_play = summary["phase"] not in ("over", "shootout")
    notes = [["Empty net"] if empty and in_play else [] for empty in summary["empty_net"]]
    board = sheet.scoreboard(notes, remark=summary["strength"] if in_play else "")
    return sheet.scene(
        _scoring_summary(sheet), board=board, figures={"Penalty minutes": summary["penalty_minutes"]}
    )


@draws("floorball")
def floorball(sight: Sight) -> Scene:
    sheet = Sheet(sight, THIRDS)
    return sheet.scene(_scoring_summary(sheet), board=sheet.scoreboard([[], []]))


def _scoring_summary(sheet: Sheet) -> Table:
    rows = [
        [
            joined([sheet.sight.name(goal["side"]), _credits(goal)]),
            sheet.periods[goal["period"] - 1],
            time_text(goal["clock_ms"]) if goal.get("clock_ms") is not None else "",
            " ".join(_GOAL_TYPES[tag] for tag in (goal["kind"], *goal.get("tags", ())) if tag in _GOAL_TYPES),
        ]
        for goal in sheet.sight.data["scores"][-_MOST_GOALS:]
    ]
    return Table("", ["Goal", "Period", "Time", ""], rows)


def _credits(goal: Json) -> str:
    scorer = "own goal" if goal.get("own_goal") else shirt(goal.get("member"))
    assists = ", ".join(map(shirt, goal.get("assists", ())))
    return f"{scorer} ({assists})" if assists else scorer


@draws("field_hockey")
def field_hockey(sight: Sight) -> Scene:
    sheet = Sheet(sight, QUARTERS if sight.options["periods"] == 4 else HALVES)
    figures = {
        "Field goals": sheet.counts("field_goal"),
        "From penalty corners": sheet.counts("penalty_corner"),
        "From penalty strokes": sheet.counts("penalty_stroke"),
    }
    return sheet.scene(figures=figures)


@draws("lacrosse")
def lacrosse(sight: Sight) -> Scene:
    return Sheet(sight, QUARTERS).scene()


@draws("polo")
def polo(sight: Sight) -> Scene:
    """The summary's scores are half-goals, so each is written afresh."""
    summary = sight.summary
    sheet = Sheet(sight, [f"Chukka {number + 1}" for number in range(sight.options["chukkas"])], "Extra")
    scores = [goals_text(halves) for halves in summary["score"]]
    rows = [
        [name, summary["start"][side], *(goals_text(pair[side]) for pair in summary["periods"]), scores[side]]
        for side, name in enumerate(sight.names)
    ]
    headings = ["Chukka", "Start", *(str(number + 1) for number in range(summary["period"])), "Score"]
    handicaps = ["" if total is None else total for total in summary["handicaps"]]
    return sheet.scene(
        board=sheet.scoreboard(scores=scores, remark="Ends changed" if summary["ends_changed"] else ""),
        periods=Table("", headings, rows, strong=len(headings) - 1),
        figures={"Team handicap": handicaps},
    )
