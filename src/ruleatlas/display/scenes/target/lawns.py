"""Kubb and golf croquet."""

from ruleatlas.display import printed
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Facts, Line, Piece, Plate, Scene, Spot, Table
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.target.shared import earlier_games, games_won, match_board, on_baize
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined

CROQUET_BALLS: dict[str, Colour] = {"blue": "blue", "red": "red", "black": "black", "yellow": "gold"}
TEAM_COLOURS: tuple[Colour, Colour] = ("blue", "red")


@draws("kubb")
def kubb(sight: Sight) -> Scene:
    summary = sight.summary
    if summary["over"] or summary["ending"]:
        return Scene([match_board(sight, summary["score"]), earlier_games(sight, "Game")])
    spots = [Spot(0, 0, "centre", piece=Piece("king", "octagon", face="K"), shape="point")]
    for side in sight.seats:
        towards = 1 if side == sight.near else -1
        spots += _kubbs("base", summary["base_kubbs"][side], 2 * towards)
        spots += _kubbs("field", summary["field_kubbs"][side], towards)
    halfway = [Line(-5, 0, -0.6, 0), Line(0.6, 0, 5, 0)]
    baselines = [Line(-5, y, 5, y) for y in (-2.6, 2.6)]
    far, near = _team(sight, 1 - sight.near), _team(sight, sight.near)
    pitch = Board(spots, halfway + baselines, surface="baize", far=far, near=near)
    return Scene([printed.centred(pitch), earlier_games(sight, "Game")])


def _kubbs(kind: str, count: int, y: int) -> list[Spot]:
    kubb = Piece(f"{kind} kubb", "token", symbol="■", size=0.7)
    return [Spot(index - (count - 1) / 2, y, kind, piece=kubb, shape="point") for index in range(count)]


def _team(sight: Sight, side: int) -> Plate:
    summary = sight.summary
    throwing = side == summary["to_play"]
    turn = [
        counted(summary["batons"], "baton"),
        summary["felled"] and f"{summary['felled']} felled",
        summary["advanced_line"] and "advanced line",
    ]
    return Plate(sight.names[side], TEAM_COLOURS[side], joined(turn) if throwing else "", throwing)


@draws("golf_croquet")
def golf_croquet(sight: Sight) -> Scene:
    summary = sight.summary
    notes = [
        [
            "Blue and black" if side == summary["blue_and_black"] else "Red and yellow",
            extra and counted(extra, "extra stroke"),
        ]
        for side, extra in enumerate(summary["extra_strokes"])
    ]
    strokes_left = summary["strokes_left"]
    board = match_board(
        sight,
        summary["score" if summary["over"] else "points"],
        games_won(sight, "Games"),
        f"Hoop {summary['hoop']}",
        strokes_left is not None and f"Time: {counted(strokes_left, 'stroke')} left",
        notes=notes,
    )
    due = [(ball, Piece(ball, colour=CROQUET_BALLS[ball], symbol=ball)) for ball in summary["balls_due"]]
    offside = Facts([("Penalty area", ball) for ball in summary["in_penalty_area"]])
    in_play = [] if summary["over"] else [on_baize(due), offside]
    return Scene([board, _hoops(sight), *in_play, earlier_games(sight, "Game")], clicks=("ball",))


def _hoops(sight: Sight) -> Table:
    hoops = sight.summary["hoops"]
    rows = [
        [name, *("●" if scorer == side else "" for scorer in hoops)] for side, name in enumerate(sight.names)
    ]
    return Table("", ["Point", *(str(index + 1) for index in range(len(hoops)))], rows if hoops else [])
