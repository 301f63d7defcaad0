"""Scenes of the team sports that are played by hand on a court."""

from collections import Counter

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.team.timed import HALVES, QUARTERS, THIRDS, Sheet, shirt
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted

_BASKETS = {"one_pointer": "1P", "two_pointer": "2P", "three_pointer": "3P", "free_throw": "FT"}
_POINTS = {"one_pointer": 1, "two_pointer": 2, "three_pointer": 3, "free_throw": 1}
_BASKETBALL_PERIODS = {"ncaa_men": HALVES, "fiba_3x3": ("Regulation",)}
_NETBALL_POSITIONS = ("GS", "GA", "WA", "C", "WD", "GD", "GK")


@draws("basketball")
def basketball(sight: Sight) -> Scene:
    sheet = Sheet(sight, _BASKETBALL_PERIODS.get(sight.options["code"], QUARTERS))
    notes = [[] if sheet.over else _foul_lights(sight, side) for side in sight.seats]
    arrow = None if sheet.over else sight.summary["arrow"]
    remark = "" if arrow is None else f"Arrow: {sight.name(arrow)}"
    box_scores = [_box_score(sheet, side) for side in sight.seats]
    return sheet.scene(*box_scores, board=sheet.scoreboard(notes, remark=remark))


def _foul_lights(sight: Sight, side: int) -> list[str]:
    summary = sight.summary
    throws = summary["free_throws"][side]
    lights = [
        counted(summary["team_fouls"][side], "team foul"),
        "Bonus" if summary["in_bonus"][side] else "",
        f"{counted(throws, 'free throw')} to come" if throws else "",
    ]
    return [light for light in lights if light]


def _box_score(sheet: Sheet, side: int) -> Table:
    unused = "three_pointer" if sheet.sight.options["code"] == "fiba_3x3" else "one_pointer"
    kinds = [kind for kind in _BASKETS if kind != unused]
    scorers, fouls = sheet.by_scorer(side), sheet.summary["player_fouls"][side]
    rows = []
    for member in dict.fromkeys([*scorers, *fouls]):
        made = scorers.get(member, Counter())
        points = sum(_POINTS[kind] * made[kind] for kind in kinds)
        rows.append(
            [shirt(member), *(str(made[kind]) for kind in kinds), str(fouls.get(member, 0)), str(points)]
        )
    rows.sort(key=lambda row: -int(row[-1]))
    headings = [sheet.sight.name(side), *(_BASKETS[kind] for kind in kinds), "PF", "PTS"]
    return Table("", headings, rows, strong=len(headings) - 1)


@draws("netball")
def netball(sight: Sight) -> Scene:
    sheet, summary = Sheet(sight, QUARTERS, "ET"), sight.summary
    remark = "" if summary["restart"] is None else f"Centre pass: {sight.name(summary['restart'])}"
    rows = [
        [position, *(shirt(own.get(position)) for own in summary["positions"])]
        for position in _NETBALL_POSITIONS
    ]
    positions = Table("", ["Position", *sight.names], rows) if any(summary["positions"]) else None
    figures = {"Super shots": sheet.counts("super_shot")}
    return sheet.scene(positions, board=sheet.scoreboard(remark=remark), figures=figures)


@draws("korfball")
def korfball(sight: Sight) -> Scene:
    sheet, summary = Sheet(sight, QUARTERS if sight.options["periods"] == 4 else HALVES, "GG"), sight.summary
    remark = "Zones change at the next goal" if sum(summary["score"]) % 2 else ""
    figures: Json = {
        "Penalties": sheet.counts("penalty"),
        "Free passes": sheet.counts("free_pass"),
        "Attacking": [", ".join(map(shirt, own or ())) for own in summary["attackers"]],
    }
    return sheet.scene(board=sheet.scoreboard(remark=remark), figures=figures)


@draws("handball")
def handball(sight: Sight) -> Scene:
    sheet = Sheet(sight, HALVES)
    return sheet.scene(figures={"7-metre goals": sheet.counts("seven_metre")})


@draws("tchoukball")
def tchoukball(sight: Sight) -> Scene:
    sheet, summary = Sheet(sight, THIRDS), sight.summary
    remark = "" if summary["closed_frame"] is None else f"Frame {summary['closed_frame']} is closed"
    ball = summary["restart"] if summary["possession"] is None else summary["possession"]
    given = [sum(each.get("own_goal", False) for each in sheet.scores(1 - side)) for side in sight.seats]
    board = replace(sheet.scoreboard(remark=remark), active=None if sheet.over else ball)
    return sheet.scene(board=board, figures={"Points given away": given})
