"""Snooker, nine-ball and three-cushion."""

from itertools import accumulate

from ruleatlas.display.defaults.facts import by_player
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Facts, Piece, Scene
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.target.shared import earlier_games, games_won, match_board, on_baize, tally
from ruleatlas.display.sight import Sight

SNOOKER_COLOURS: dict[str, Colour] = {
    "yellow": "gold",
    "green": "green",
    "brown": "brown",
    "blue": "blue",
    "pink": "pink",
    "black": "black",
}
POOL_COLOURS: tuple[Colour, ...] = (
    "gold",
    "blue",
    "red",
    "pink",
    "orange",
    "green",
    "brown",
    "black",
    "gold",
)
POOL_PHASES = {
    "break": "Break",
    "after_break": "Push-out allowed",
    "pushed_out": "Pushed out",
    "weak_break": "Weak break",
}


@draws("snooker")
def snooker(sight: Sight) -> Scene:
    summary = sight.summary
    board = match_board(
        sight,
        summary["score" if summary["over"] else "points"],
        games_won(sight, "Frames"),
        summary["break"] and f"Break {summary['break']}",
        summary["remaining"] and f"Remaining {summary['remaining']}",
        summary["free_ball"] and "Free ball",
        summary["respotted_black"] and "Respotted black",
        notes=[[highest and f"Highest break {highest}"] for highest in summary["highest_breaks"]],
    )
    ball_on = Facts([("Ball on", summary["ball_on"])] if summary["ball_on"] else [])
    return Scene([board, _snooker_balls(sight), ball_on, earlier_games(sight, "Frame")], clicks=("potted",))


def _snooker_balls(sight: Sight) -> Board | None:
    reds = sight.summary["reds"]
    if reds is None:
        return None
    balls = (
        [("red", Piece(f"{reds} red", colour="red", face=str(reds), symbol=f"{reds} red"))] if reds else []
    )
    for value, (name, colour) in enumerate(SNOOKER_COLOURS.items(), 2):
        if value >= sight.data["frame"]["balls"]["lowest_colour"]:
            balls.append((name, Piece(name, colour=colour, symbol=name)))
    return on_baize(balls, sight.summary["ball_on"])


@draws("nine_ball")
def nine_ball(sight: Sight) -> Scene:
    summary = sight.summary
    notes = [
        [fouls and f"On {fouls} foul{'s' * (fouls > 1)}", warned and "Warned"]
        for fouls, warned in zip(summary["fouls"], summary["warned"], strict=True)
    ]
    board = match_board(
        sight,
        summary["score"],
        f"Race to {sight.options['race_to']}",
        POOL_PHASES.get(summary["phase"]),
        summary["ball_in_hand"] and "Ball in hand",
        notes=() if summary["over"] else notes,
    )
    balls = [
        (str(ball), Piece(f"the {ball}", colour=POOL_COLOURS[ball - 1], face=str(ball)))
        for ball in summary["balls"]
    ]
    return Scene(
        [board, None if summary["over"] else on_baize(balls, str(summary["ball_on"]))], clicks=("pocketed",)
    )


@draws("three_cushion")
def three_cushion(sight: Sight) -> Scene:
    summary = sight.summary
    board = match_board(
        sight,
        summary["score"],
        summary["run"] and f"Run {summary['run']}",
        notes=[[f"Plays to {target}"] for target in summary["targets"]],
    )
    figures = {
        "innings": summary["innings"],
        "average": summary["averages"],
        "high_run": summary["high_runs"],
        "shoot-out": [" ".join(map(str, runs)) for runs in summary["shootout"]],
    }
    totals = [list(accumulate(runs)) for runs in summary["runs"]]
    return Scene([board, by_player(sight, figures), tally(sight, "Inning", summary["runs"], "Total", totals)])
