"""Official results, recomputed from the judges' marks."""

import csv
import json

import pytest

from ruleatlas.sports.field import grouped
from tests.sports.judged.judging import column, event, hundredths, rows, tenths, units
from tests.support import shared_records


def table(*path):
    with shared_records("results", *path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def by(key, lines):
    return grouped(lines, lambda line: line[key])


def test_figure_skating():
    path = shared_records("results", "S082-figure-skating", "men-short-program.json")
    competitions = by("competition", json.loads(path.read_text(encoding="utf-8")))
    for skaters in competitions.values():
        match = event("figure_skating", [skater["name"] for skater in skaters], components=5)
        for seat, skater in enumerate(skaters):
            elements = [
                {
                    "base_hundredths": hundredths(each["base_value"])[0],
                    "goe_hundredths": hundredths(each["goe"])[0],
                }
                for each in skater["elements"]
            ]
            components = [hundredths(" ".join(map(str, each["judges"]))) for each in skater["components"]]
            deduction = skater["total_deductions"] * 100
            match.apply(
                "performance",
                player=seat,
                elements=elements,
                components_hundredths=components,
                deduction_hundredths=deduction,
            )

        assert match.is_over
        for row, skater in zip(rows(match), skaters, strict=True):
            [program] = row["attempts"]
            scores = (program["element_score"], program["component_score"], row["mark"])
            official = [skater[f"total_{part}_score"] for part in ("element", "component", "segment")]
            assert (row["place"], list(map(float, scores))) == (skater["rank"], official)
    assert len(competitions) == 5


def ski_jump(line):
    return {
        "distance_cm": units(line["dist"], 100)[0],
        "style_tenths": tenths(" ".join(line[f"note_{judge}"] for judge in range(1, 6))),
        "wind_tenths": tenths(line["wind_comp"])[0],
        "gate_tenths": tenths(line["gate_points"])[0],
    }


def test_ski_jumping():
    competitions = by("competition", table("S086-ski-jumping", "jumps.csv"))
    for lines in competitions.values():
        hill = {"k_point": int(lines[0]["k_point"]), "compensation": True}
        jumpers = by("name", lines)
        match = event("ski_jumping", jumpers, rounds=2, **hill)
        for line in lines:
            match.apply(
                "performance",
                player=list(jumpers).index(line["name"]),
                attempt=int(line["round"]),
                **ski_jump(line),
            )
        assert match.is_over
        for row, jumps in zip(rows(match), jumpers.values(), strict=True):
            ours = [
                (each["distance_points"], each["panels"]["style"]["score"], each["score"])
                for each in row["attempts"]
            ]
            official = [(each["dist_points"], each["note_points"], each["points"]) for each in jumps]
            assert [tenths(" ".join(each)) for each in ours] == [tenths(" ".join(each)) for each in official]

        for jumps in by("round", lines).values():
            match = event("ski_jumping", by("name", jumps), **hill)
            for seat, line in enumerate(jumps):
                match.apply("performance", player=seat, **ski_jump(line))
            assert column(match, "place") == [int(line["round_rank"]) for line in jumps]
    assert len(competitions) == 14


@pytest.mark.parametrize("name", ["M3mSB", "W10mPF"])
@pytest.mark.parametrize("stages", [["Prelim"], ["Prelim", "Semi"], ["Semi", "Final"]], ids="+".join)
def test_diving(name, stages):
    rounds = by("Round", by("Event", table("S095-diving", "dives.csv"))[name])
    divers = by("Diver", rounds[stages[-1]])
    lists = [
        [dive for stage in stages for dive in rounds[stage] if dive["Diver"] == diver] for diver in divers
    ]
    length = max(map(len, lists))
    match = event("diving", divers, dives=length, kept_marks=5)
    for seat, dives in enumerate(lists):
        for dive in dives:
            match.apply(
                "performance",
                player=seat,
                marks_tenths=tenths(dive["Marks"]),
                difficulty_tenths=tenths(dive["Difficulty"])[0],
            )
        if len(dives) < length:
            match.apply("fail", player=seat)  # The source has no row for a dive without marks.
    assert match.is_over
    assert column(match, "place") == [int(dives[0]["Rank"]) for dives in divers.values()]


def test_dancesport():
    finals = by("competition", table("S141-dancesport", "finals.csv"))
    for lines in finals.values():
        couples, dances = by("couple", lines), list(by("dance", lines))
        match = event("dancesport", couples, dances=len(dances), judges=len(lines[0]["marks"].split()))
        for line in lines:
            seat, attempt = list(couples).index(line["couple"]), dances.index(line["dance"]) + 1
            match.apply("marks", player=seat, attempt=attempt, places=units(line["marks"], 1))
        assert match.is_over
        for row, official in zip(rows(match), couples.values(), strict=True):
            assert [dance["place"] for dance in row["attempts"]] == [line["dance_place"] for line in official]
            assert (row["mark"], row["place"]) == (official[0]["place_sum"], int(official[0]["final_place"]))
    assert len(finals) == 7
