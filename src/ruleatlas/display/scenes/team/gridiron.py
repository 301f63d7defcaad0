"""The scene of American and flag football: the score, the down and distance, and the field."""

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.defaults.sports import by_period, scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Line, Piece, Scene, Spot, Tone
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, heading, joined

_ORDINALS = ("1st", "2nd", "3rd", "4th")
_CELL_YARDS = 5


@draws("american_football")
def american_football(sight: Sight) -> Scene:
    return _game(sight, ["Q1", "Q2", "Q3", "Q4"], goal=100)


@draws("flag_football")
def flag_football(sight: Sight) -> Scene:
    return _game(sight, ["1st half", "2nd half"], goal=50)


def _game(sight: Sight, regulation: list[str], goal: int) -> Scene:
    summary, play = sight.summary, sight.summary["play"]
    extra = range(1, summary["period"] - len(regulation) + 1)
    periods = [*regulation, *(f"{number}OT" if number > 1 else "OT" for number in extra)]
    caption = (
        joined([periods[summary["period"] - 1], summary["clock"], _next_play(play, goal)])
        if play
        else "Final"
    )
    timeouts = [[f"{counted(left, 'time-out')} left"] for left in summary["timeouts_left"]] if play else []
    return Scene(
        [
            replace(scoreboard(sight, caption=caption, notes=timeouts), active=play and play["side"]),
            _field(play, goal) if play and play["spot"] else None,
            by_period(sight, periods),
            facts(sight, {key: summary[key] for key in ("ending", "awarded_score")}),
        ]
    )


def _next_play(play: Json, goal: int) -> str:
    if play["due"] != "down":
        return heading(play["due"] or "")
    distance = "goal" if play["goal_to_go"] else play["to_go"]
    return f"{_ORDINALS[play['down'] - 1]} & {distance} at {_yard_line(play['spot'], goal)}"


def _yard_line(spot: int, goal: int) -> str:
    if 2 * spot == goal:
        return "midfield"
    return f"own {spot}" if 2 * spot < goal else f"opp. {goal - spot}"


def _field(play: Json, goal: int) -> Board:
    """The side with the ball goes from left to right. The ball's line is blue, and the line to gain gold."""
    cells = goal // _CELL_YARDS
    ball = Piece(f"ball at {_yard_line(play['spot'], goal)}", "stone", "white", "", symbol="▶", size=0.6)
    spots = []
    for cell in range(-1, cells + 1):
        tone: Tone = "green" if 0 <= cell < cells else "black"
        name = f"{cell * _CELL_YARDS} yards" if tone == "green" else "end zone"
        piece = ball if cell == play["spot"] // _CELL_YARDS else None
        spots.append(Spot(cell, 0, name, piece=piece, tone=tone, height=cells / 8))

    reach = cells / 16
    lines = [Line(_across(play["spot"]), -reach, _across(play["spot"]), reach, colour="blue")]
    if gain := play["line_to_gain"]:
        lines.append(Line(_across(gain), -reach, _across(gain), reach, colour="gold"))
    step = goal // 10
    numbers = [
        Caption(_across(yards), reach + 0.35, str(min(yards, goal - yards)))
        for yards in range(step, goal, step)
    ]
    return Board(spots, lines, numbers, surface="frame")


def _across(yards: int) -> float:
    return yards / _CELL_YARDS - 0.5
