"""Kendo, sumo and armwrestling, where a match may be made of several bouts."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.combat.captions import caption, columns, corners, result, won_or_lost
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined, phrase

_KENDO_ORDER = {
    3: ("Senpo", "Chuken", "Taisho"),
    5: ("Senpo", "Jiho", "Chuken", "Fukusho", "Taisho"),
    7: ("Senpo", "Jiho", "Gosho", "Chuken", "Sansho", "Fukusho", "Taisho"),
}


@draws("kendo")
def kendo(sight: Sight) -> Scene:
    summary = sight.summary
    # An odd foul is the one that has yet to cost a point.
    marks = [
        " ".join(letters + "▲" * (fouls % 2))
        for letters, fouls in zip(summary["points"], summary["fouls"], strict=True)
    ]
    said = caption(sight, extra="Encho")
    if sight.options["team_size"] == 1:
        board = columns(sight, [("Marks", marks)] * any(marks), "Points", summary["score"], said)
        return Scene([board, facts(sight, {"votes": summary["votes"]})])
    return Scene([corners(sight, said), _kendo_teams(sight, marks)])


def _kendo_teams(sight: Sight, marks: list[str]) -> Table:
    summary = sight.summary
    bouts = [[str(points) for points in score] for score in summary["periods"]]
    if summary["method"] is None:
        bouts.append([own or "·" for own in marks])
    order = (*_KENDO_ORDER[sight.options["team_size"]], "Daihyo")
    rows = [[place, *bout] for place, bout in zip(order, bouts, strict=False)]
    rows.append(["Points", *map(str, summary["team_points"])])
    return Table("", ["", *sight.names], rows, highlighted=[len(rows) - 1])


@draws("sumo")
def sumo(sight: Sight) -> Scene:
    summary = sight.summary
    fortunes = [(str(number), _fortunes(sight, bout)) for number, bout in enumerate(summary["bouts"], 1)]
    said = "Mono-ii" if summary["awaiting"] else result(sight) or _next_bout(sight)
    if summary["method"] == "bout":
        said = joined([f"{sight.name(summary['winner'])} wins", phrase(summary["technique"])])
    rows = [
        [sight.name(bout["winner"]), phrase(bout["technique"]), sight.name(bout["loser"])]
        for bout in summary["bouts"]
    ]
    named = any(bout["technique"] for bout in summary["bouts"])
    details = {
        "call_reversed": summary["reversed"],
        "torinaoshi": summary["rematches"] or None,
        "matta": summary["false_starts"] or None,
    }
    return Scene(
        [
            columns(sight, fortunes, "Wins", summary["score"], said),
            Table("", ["Winner", "Kimarite", "Loser"], rows) if len(rows) > 1 and named else None,
            facts(sight, details),
        ]
    )


def _fortunes(sight: Sight, bout: Json) -> list[str]:
    fortunes = {bout["winner"]: "W", bout["loser"]: "L"}
    return [fortunes.get(seat, "") for seat in sight.seats]


def _next_bout(sight: Sight) -> str:
    pairing = [sight.names[seat] for seat in sight.summary["next"]]
    return f"Next: {' v '.join(pairing)}" if len(pairing) == 2 else "The first pairing is drawn by lot"


@draws("armwrestling")
def armwrestling(sight: Sight) -> Scene:
    summary = sight.summary
    shown = [(str(number), won_or_lost(sight, winner)) for number, winner in enumerate(summary["bouts"], 1)]
    if summary["method"] is None:
        shown += [("Warnings", summary["warnings"]), ("Fouls", summary["fouls"])]
    said = result(sight) or joined(
        [
            f"Bout {len(summary['bouts']) + 1}",
            f"{sight.options['arm'].title()} arm",
            summary["straps"] and "Straps",
            summary["referees_grip"] and "Referee's grip",
        ]
    )
    return Scene([columns(sight, shown, "Bouts", summary["score"], said)])
