"""Scenes of the codes of football that run on a clock, and of hurling, which is scored as Gaelic football is."""

from collections import Counter

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.scenes.team.timed import HALVES, QUARTERS, Sheet, shirt
from ruleatlas.display.sight import Sight

_GOAL_KINDS = {"own_goal": "(o.g.)", "penalty": "(pen.)"}


@draws("football")
def football(sight: Sight) -> Scene:
    sheet = Sheet(sight, HALVES, "ET")
    known = [goal for goal in sight.summary["scorers"] if goal["member"] or goal["minute"]]
    scorers = [[_goal(goal) for goal in known if goal["side"] == side] for side in sight.seats]
    return sheet.scene(board=sheet.scoreboard(scorers))


def _goal(goal: Json) -> str:
    minute = goal["minute"] and f"{goal['minute']}′"
    return " ".join(filter(None, (shirt(goal["member"]), minute, _GOAL_KINDS.get(goal["kind"]))))


@draws("futsal")
def futsal(sight: Sight) -> Scene:
    return Sheet(sight, HALVES, "ET").scene(figures={"Accumulated fouls": sight.summary["team_fouls"]})


@draws("rugby_union", "rugby_league")
def rugby(sight: Sight) -> Scene:
    sheet = Sheet(sight, HALVES, "ET")
    tries = [[f"Try: {scorer}" for scorer in sheet.scorers(side, "try")] for side in sight.seats]
    figures = {
        "Tries": sight.summary["tries"],
        "Conversions": sheet.counts("conversion"),
        "Penalty goals": sheet.counts("penalty_goal"),
        "Drop goals": sheet.counts("drop_goal", "long_drop_goal"),
    }
    return sheet.scene(board=sheet.scoreboard(tries), figures=figures)


@draws("australian_football")
def australian_football(sight: Sight) -> Scene:
    """The quarters are cumulative, as goals.behinds."""
    sheet, summary = Sheet(sight, QUARTERS, "ET"), sight.summary
    notes, cells = [], []
    for side in sight.seats:
        now = f"{summary['goals'][side]}.{summary['behinds'][side]}"
        breaks = [pair[side].partition(" ")[0] for pair in summary["breaks"]]
        notes.append([now, *sheet.scorers(side, "goal")])
        cells.append([*[*breaks, now][: summary["period"]], str(summary["score"][side])])
    figures = {"Rushed behinds": summary["rushed"], "Interchanges": summary["interchanges"]}
    return sheet.scene(board=sheet.scoreboard(notes), periods=sheet.retold(cells), figures=figures)


@draws("gaelic_football", "hurling")
def gaelic(sight: Sight) -> Scene:
    sheet, summary = Sheet(sight, HALVES, "ET"), sight.summary
    scores, notes, cells = [], [], []
    for side in sight.seats:
        scores.append(f"{summary['goals'][side]}-{summary['points'][side]}")
        kinds = sheet.by_scorer(side)
        scorers = [
            f"{shirt(member)} {_goals_and_points(kinds[member])}" for member, _ in sheet.leading_scorers(side)
        ]
        notes.append([f"({summary['score'][side]})", *scorers])
        halves = [
            Counter(each["kind"] for each in sheet.scores(side) if each["period"] == period + 1)
            for period in range(summary["period"])
        ]
        cells.append([*map(_goals_and_points, halves), f"{scores[side]} ({summary['score'][side]})"])
    figures = {"Two-pointers": sheet.counts("two_pointer")}
    return sheet.scene(board=sheet.scoreboard(notes, scores), periods=sheet.retold(cells), figures=figures)


def _goals_and_points(kinds: Counter[str]) -> str:
    return f"{kinds['goal']}-{kinds['point'] + 2 * kinds['two_pointer']}"
