"""The scene of association football."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import by_player, facts
from ruleatlas.display.defaults.sports import by_period, scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight

_GOAL_KINDS = {"own_goal": "(o.g.)", "penalty": "(pen.)"}


@draws("football")
def football(sight: Sight) -> Scene:
    summary = sight.summary
    known = [goal for goal in summary["scorers"] if goal["member"] or goal["minute"]]
    scorers = [[_goal(goal) for goal in known if goal["side"] == side] for side in sight.seats]
    return Scene(
        [
            scoreboard(sight, notes=scorers),
            by_period(sight, ("1st half", "2nd half", "ET 1", "ET 2")),
            facts(sight, {key: summary[key] for key in ("aggregate", "shootout", "ending", "awarded_score")}),
            by_player(sight, {key: summary[key] for key in ("players", "cards", "substitutions_left")}),
        ]
    )


def _goal(goal: Json) -> str:
    minute = goal["minute"] and f"{goal['minute']}′"
    return " ".join(filter(None, (goal["member"], minute, _GOAL_KINDS.get(goal["kind"]))))
