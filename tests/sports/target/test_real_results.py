"""Real results, and an official's sheet from end to end."""

import csv
from itertools import groupby

import pytest

import ruleatlas
from tests.cli.running import run
from tests.sports.target.sheets import column, start
from tests.support import shared_records

SIDES = ("home", "away")


def rows(folder, name):
    with shared_records("results", folder, name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def replayed(game, actions, players=2, **options):
    record = start(game, players, **options).record()
    record["actions"] = [{"type": kind, "params": params} for kind, params in actions]
    return ruleatlas.Match.from_record(record)


def darts_of(leg):
    for turn, visit in enumerate(leg["visits"].split("|"), SIDES.index(leg["first"])):
        for bed in visit.split():
            yield "shot", {"player": turn % 2, "bed": bed}


def test_every_darts_leg_has_its_winner():
    for leg in rows("S046-darts", "legs.csv"):
        match = replayed("darts", [("toss", {"first": SIDES.index(leg["first"])}), *darts_of(leg)])
        assert match.outcome()["winners"] == ["AB"[SIDES.index(leg["winner"])]], leg


def test_every_darts_match_has_its_score():
    for _, played in groupby(rows("S046-darts", "legs.csv"), key=lambda leg: leg["match"]):
        legs = list(played)
        score = [int(legs[-1][f"{side}_legs"]) for side in SIDES]
        actions = [
            ("toss", {"first": SIDES.index(legs[0]["first"])}),
            *(dart for leg in legs for dart in darts_of(leg)),
        ]
        match = replayed("darts", actions, legs=max(2 * max(score) - 1, sum(score)))
        assert (match.is_over, match.summary()["score"]) == (True, score), legs[0]["match"]


def test_every_bowling_game_has_its_score():
    for game in rows("S051-bowling", "games.csv"):
        balls = [
            {"foul": True} if ball == "F" else {"pins": int(ball)}
            for ball in game["frames"].replace("|", " ").split()
        ]
        match = replayed("ten_pin_bowling", [("shot", {"player": 0, **ball}) for ball in balls], players=1)
        assert (match.is_over, column(match, "mark")) == (True, [game["score"]]), game


def test_every_curling_game_has_its_totals():
    for game in rows("S079-curling", "linescores.csv"):
        lines = [game["ends1"].split(), game["ends2"].split()]
        totals = [int(game["total1"]), int(game["total2"])]
        played = [list(map(int, end)) for end in zip(*lines, strict=True) if "X" not in end]
        match = replayed("curling", [("end", {"score": score}) for score in played])
        if "X" in lines[0] and not match.is_over:
            match.apply("forfeit", side=totals.index(min(totals)), reason="concession")
        assert match.outcome()["winners"] == ["AB"[totals.index(max(totals))]], game
        assert (match.summary()["score"], match.summary()["line_score"]) == (totals, lines), game


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        (
            "archery",
            "Club final;;\n\nType;Player;Values\n" + "Series;Ana Ruiz;9 9 M\nSeries;Bea Holm;x 10 9\n" * 3,
        ),
        (
            "ten_pin_bowling",
            "Type,Player,Frames,Score\ngame,Ana Ruiz,X 7/ 9- X -8 8/ F6 X X X81,167\ngame,Bea Holm,,168\n",
        ),
        (
            "curling",
            "Type,Winner,Points,Side,Notes\nEnd,,,,blank\n"
            "End,Bea Holm,4,,\nEnd,Bea Holm,3,,steal\nForfeit,,,Ana Ruiz,\n",
        ),
        (
            "petanque",
            "type,winner,points,order\n"
            + "end,Bea Holm,3,\n" * 4
            + "measure,,,Ana Ruiz; Bea Holm\nmeasure,,,Bea Holm; Bea Holm; Ana Ruiz\n",
        ),
        (
            "golf",
            "Monthly medal\nType\tPlayer\tHoles\tTotal\n"
            "Scorecard\tAna Ruiz\t4 5 3 4 4 5 3 4 4 4 4 3 5 4 4 3 5 5\t71\n"
            "Scorecard\tBea Holm\t4 5 3 4 4 5 3 4 4 4 4 3 5 4 4 3 5 4\t72\n",
        ),
    ],
    ids=lambda value: value if value.isidentifier() else "sheet",
)
def test_an_officials_sheet_through_the_command_line(tmp_path, game, sheet):
    path = tmp_path / "sheet.csv"
    path.write_text(sheet, encoding="utf-8")
    result = run("check", "--json", path, "--game", game, "--players", "Ana Ruiz,Bea Holm")
    [row] = result.rows
    assert (result.status, row["issues"], row["outcome"]["winners"]) == (0, [], ["Bea Holm"])
