"""Scenes of the sports that judges decide by comparison: their placings, and a battle's votes."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import keyed, result_list
from ruleatlas.display.defaults.sports import judges, scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.scenes.judged.marks import detail, figure, marks_table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading


def _rounds(sight: Sight) -> dict[int, dict[str, Json]]:
    """Each competitor's line in each round that has been placed."""
    rounds: dict[int, dict[str, Json]] = {}
    for row in sight.summary["standings"]:
        for line in row.get("attempts", ()):
            rounds.setdefault(line["attempt"], {})[sight.names[row["player"]]] = line
    return rounds


def _awaited(sight: Sight) -> Facts:
    missing = sight.summary["missing"] if sight.summary["provisional"] else []
    return Facts(
        [("Sheets awaited", " ".join(f"J{judge}" for judge in each["judges"])) for each in missing[:1]]
    )


@draws("bodybuilding")
def bodybuilding(sight: Sight) -> Scene:
    sheets = [
        marks_table(heading(next(iter(lines.values()))["round"]), lines) for lines in _rounds(sight).values()
    ]
    return Scene([result_list(sight, [], "Points"), _awaited(sight), *sheets])


@draws("dancesport")
def dancesport(sight: Sight) -> Scene:
    if sight.options["recall"]:
        return Scene([result_list(sight, [], "Marks"), _awaited(sight)])
    count = sight.options["dances"]
    dances = [detail(f"Dance {number}", figure("place"), number) for number in range(1, count + 1)]
    placed = result_list(sight, dances, "Sum") if count > 1 else result_list(sight, [], "Place")
    return Scene([placed, _awaited(sight), *(_dance(*each) for each in _rounds(sight).items())])


def _dance(number: int, lines: dict[str, Json]) -> Table:
    marks = judges("", {name: line["marks"] for name, line in lines.items()})
    rows = [
        [
            *row,
            f"1–{line['column']}" if line["column"] > 1 else "1",
            f"{line['count']} ({line['sum']})",
            line["place"],
        ]
        for row, line in zip(marks.rows, lines.values(), strict=True)
    ]
    headings = [*marks.headings, "Column", "Majority", "Place"]
    return Table(f"Dance {number}", headings, rows, strong=len(headings) - 1)


@draws("breaking")
def breaking(sight: Sight) -> Scene:
    summary = sight.summary
    if "battles" in summary:
        return Scene([result_list(sight, [], "Rounds", [keyed("Votes", "votes")]), _battles(sight)])

    tallies = summary["periods"]
    headings = ["", *(f"Round {number}" for number in range(1, len(tallies) + 1)), "Total"]
    votes = [
        [name, *(str(tally[seat]) for tally in tallies), str(summary["votes"][seat])]
        for seat, name in enumerate(sight.names)
        if tallies
    ]
    caption = _forfeit(sight, summary) or ("Final" if summary["finished"] else f"Round {len(tallies) + 1}")
    return Scene([scoreboard(sight, caption=caption), Table("Judges' votes", headings, votes)])


def _forfeit(sight: Sight, battle: Json) -> str:
    return "" if battle["forfeited_by"] is None else f"{sight.name(battle['forfeited_by'])} forfeits"


def _battles(sight: Sight) -> Table:
    rows = [
        [
            " v ".join(map(sight.name, battle["pairing"])),
            _forfeit(sight, battle) or ", ".join(f"{ours}–{theirs}" for ours, theirs in battle["periods"]),
            battle["scoreline"],
        ]
        for battle in sight.summary["battles"]
        if battle["periods"]
    ]
    return Table("Battles", ["", "Votes", "Rounds"], rows, strong=2)
