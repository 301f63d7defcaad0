import csv
from decimal import Decimal

import pytest

from tests.sports.measured.cards import column, event, rows, winners
from tests.support import assert_impossible, refused, shared_records, with_data

MAYER = "10.55 7.80 16.00 2.05 48.42 13.75 50.54 5.45 71.90 4:36.11"
JOYNER_KERSEE = "12.69 1.86 15.80 22.56 7.27 45.66 2:08.51"


def points(match):
    return column(match, "points")[0]


def test_the_decathlon_world_record():
    match = rows(event("decathlon", "A"), "marks", MAYER)
    assert points(match) == [963, 1010, 851, 850, 889, 1007, 882, 1051, 918, 705]
    assert (column(match, "mark"), column(match, "marks")) == (["9126"], [MAYER.split()])


def test_the_heptathlon_world_record():
    match = rows(event("decathlon", "A", event="heptathlon"), "marks", JOYNER_KERSEE)
    assert column(match, "mark") == ["7291"]


def test_readings_cards_and_wind():
    match = event("decathlon", "A")
    match.apply("performance", player=0, time_ms=10541, wind_cm_s=391)
    match.apply("performance", player=0, series=["7.60", "X", "7.809"], winds_cm_s=[0, 0, 100])
    match.apply("performance", player=0, distance_mm=16009)
    match.apply("performance", player=0, tries=["O", "XO", "XXX"], heights_cm=[199, 205, 208])
    assert (points(match)[:5], column(match, "wind_legal")) == ([963, 1010, 851, 850, None], [None])

    match.apply("performance", player=0, discipline="110m_hurdles", time_ms=13750, wind_cm_s=100)
    assert column(match, "wind_legal") == [True]
    match.amend(
        -1, {"type": "performance", "params": match.record()["actions"][-1]["params"] | {"wind_cm_s": 101}}
    )
    assert column(match, "wind_legal") == [False]


def test_hand_times_score_as_slower_automatic_ones():
    hand = rows(event("decathlon", "A", timing="hand"), "marks", "10.3 NM NM NM 48.3 13.5 NM NM NM 4:36.1")
    automatic = rows(event("decathlon", "A"), "marks", "10.54 NM NM NM 48.44 13.74 NM NM NM 4:36.10")
    assert points(hand) == points(automatic)


def test_marks_at_or_beyond_the_base_score_nothing():
    assert points(rows(event("decathlon", "A"), "marks", "18.00 2.20 1.40"))[:3] == [0, 0, 0]
    assert points(rows(event("decathlon", "A"), "marks", "17.00 NM 2.50"))[:3] == [25, 0, 51]


def test_no_height_goes_on_but_a_non_starter_does_not():
    cards = MAYER.replace("5.45", "NH"), "10.20 8.20 DNS", MAYER.replace("10.55", "DQ"), "DNS", MAYER
    match = rows(event("decathlon", "ABCDE"), "marks", *cards)
    with refused("status"):
        match.apply("performance", player=1, height_cm=200)
    match.apply("disqualify", player=4)
    assert winners(match) == ["C"]
    assert column(match, "mark") == [str(9126 - 1051), None, str(9126 - 963), None, None]
    assert column(match, "status") == [None, "dnf", None, "dns", "dsq"]


def test_equal_totals_share_first_place():
    match = rows(event("decathlon"), "marks", MAYER, MAYER)
    with refused("programme"):
        match.apply("status", player=0, code="dnf")
    assert winners(match) == ["A", "B"]


def test_cards_without_a_mark():
    match = event("decathlon", "A")
    match.apply("status", player=0, code="dsq")
    match.apply("performance", player=0, series=["X", "X", "X"])
    match.apply("performance", player=0, discipline="pole_vault", tries=["XXX"], heights_cm=[500])
    assert column(match, "marks")[0][:8] == ["DSQ", "NM", *[None] * 5, "NM"]
    with refused("programme"):
        match.apply("performance", player=0, discipline="100m", time_ms=11000)


@pytest.mark.parametrize(
    ("params", "law"),
    [
        ({"distance_mm": 7000}, "programme"),
        ({"time_ms": 1055}, "marks"),
        ({"discipline": "400m", "time_ms": 48000, "wind_cm_s": 0}, "wind"),
        ({"discipline": "800m", "time_ms": 130000}, "programme"),
        ({"discipline": "discus", "series": ["X"] * 4}, "programme"),
        ({"discipline": "high_jump", "tries": ["O", "O"], "heights_cm": [200, 204]}, "programme"),
    ],
)
def test_a_faulty_performance(params, law):
    with refused(law):
        event("decathlon").apply("performance", player=0, **params)


def test_faulty_rows_and_states():
    for marks in ("fast", "1:61.00", "10.55 far"):
        with refused("marks"):
            rows(event("decathlon"), "marks", marks)
    with refused("programme"):
        rows(event("decathlon", event="heptathlon"), "marks", MAYER)
    assert_impossible(with_data(event("decathlon", "A"), athletes=[[{}] * 10]), "a mark, a status")


def published(name):
    with shared_records("results", "S122-decathlon", name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def marks_of(row, first):
    return " ".join(f"{Decimal(mark):.2f}" for mark in list(row.values())[first : first + 10])


def test_the_olympic_decathlon_of_2004():
    table = published("athens-2004.csv")
    match = rows(
        event("decathlon", [row["Athlete"] for row in table]), "marks", *(marks_of(row, 1) for row in table)
    )
    match.apply("confirm")
    assert column(match, "mark") == [row["Points"] for row in table]
    in_order = sorted(table, key=lambda row: int(row["Rank"]))
    assert [each["player_id"] for each in match.outcome()["placements"]] == [
        row["Athlete"] for row in in_order
    ]


def test_published_points_of_season_bests():
    names = ["P100m", "Plj", "Psp", "Phj", "P400m", "P110h", "Pdt", "Ppv", "Pjt", "P1500"]
    for row in published("performances.csv"):
        match = rows(event("decathlon", "A"), "marks", marks_of(row, 3))
        assert (points(match), column(match, "mark")) == (
            [int(row[name]) for name in names],
            [row["Totalpoints"]],
        )
