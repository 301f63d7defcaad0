import csv
from collections import Counter

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, assert_no_such_variant
from tests.support import assert_impossible, refused, shared_records


def lapping(game, *paces, laps=None, **variant):
    """Each pace is so many laps of so many seconds."""
    desk = Desk(game, len(paces), **variant)
    if laps:
        desk.setup(laps=laps)
    for seat, (count, seconds) in enumerate(paces):
        for _ in range(count):
            desk.lap(seat, lap_ms=seconds * 1000)
    return desk


def test_a_retired_car_can_be_classified():
    desk = (
        Desk("circuit_racing", 4)
        .setup(laps=15)
        .finish(A, laps=15, time_ms="22:30.100")
        .penalty(A, time_ms="5")
    )
    desk.finish(B, laps=15, time_ms="22:33").status(C, code="dnf", laps=13).finish(
        D, laps=12, time_ms="23:00"
    )
    assert desk.confirm().board == ["1 B 22:33.000", "2 A 22:35.100", "3 C", "D nc"]


def test_the_flag_ends_everyone_at_their_next_crossing():
    desk = lapping("circuit_racing", (10, 60), (10, 70), (10, 61)).delete_lap_time(A, lap=1)
    desk.penalty(A, kind="drive_through").penalty(C, kind="stop_and_go").serve(C).confirm()
    assert desk.board == ["1 C 10:10.000", "2 A 10:20.000", "3 B 10:30.000"]
    assert desk.column("gap") == [None, "+10.000", "+1 lap"]
    assert desk.summary["fastest_lap"] == {"player": A, "lap": 2, "mark": "1:00.000"}


@pytest.mark.parametrize(
    ("game", "laps"), [("circuit_racing", [6, 6]), ("karting", [7, 7]), ("motorcycle_racing", [7, 6])]
)
def test_each_sport_counts_back_in_its_own_way(game, laps):
    desk = lapping(game, (7, 60), (7, 62)).flag(colour="red", time_ms="7:05")
    with refused("red_flag"):
        desk.confirm()
    assert desk.close_round().confirm().column("laps") == laps


@pytest.mark.parametrize(("game", "laps"), [("circuit_racing", 1), ("karting", 1), ("motorcycle_racing", 2)])
def test_a_race_stopped_too_soon_is_no_contest(game, laps):
    desk = lapping(game, (laps, 60)).flag(colour="red").close_round()
    assert desk.confirm().outcome["result_kind"] == "no_contest"


def test_a_race_may_end_by_the_clock():
    assert lapping("circuit_racing", (5, 50), duration_s=120).confirm().column("laps") == [3]
    assert lapping("karting", (5, 50), duration_s=120).confirm().column("laps") == [4]
    assert lapping("karting", (5, 50)).flag(colour="chequered", time_ms="1:10").confirm().column("laps") == [
        2
    ]
    assert lapping("karting", (5, 50)).flag(colour="red").close_round(time_ms="3:00").column("laps") == [3]
    assert_no_such_variant("circuit_racing", duration_s=30)


def test_the_sheet_must_fit_the_crossings_and_the_flag():
    desk = lapping("circuit_racing", (2, 60), (0, 0))
    with refused("laps"):
        desk.finish(A, laps=2, time_ms="2:01")
    with refused("distance"):
        desk.finish(A, laps=11, time_ms="11:00")
    assert_impossible(desk.state_with("charts", 0, "drives", 0, "crossings", [2, 1]))
    assert (
        desk.finish(A, laps=10, time_ms="10:00").finish(B, laps=9, time_ms="9:30").awaits[0]
        == "indeterminate"
    )


def test_karts_are_all_classified_and_score_heat_points():
    desk = Desk("karting", 3, heats=2).finish(A, laps=10, time_ms="8:20.100").fault(A, kind="front_fairing")
    with refused("once_a_race"):
        desk.fault(A, kind="front_fairing")
    desk.finish(B, laps=10, time_ms="8:24.900").status(C, code="dnf", laps=3).close_round()
    assert desk.board == ["1 B 0", "2 A 2", "3 C 3"]
    desk.finish(A, laps=10, time_ms="8:20").finish(B, laps=10, time_ms="8:21").status(C, code="dns")
    assert desk.awaits[0] == "indeterminate"
    assert desk.start_list(A, previous_place=2).start_list(B, previous_place=1).board == [
        "1 B 2",
        "2 A 2",
        "3 C 7",
    ]


def test_karts_do_not_resume_after_three_quarters():
    lapping("karting", (7, 50)).flag(colour="red").flag(colour="green")
    with refused("stopped_race"):
        lapping("karting", (8, 50)).flag(colour="red").flag(colour="green")


def test_riders_must_take_the_flag():
    desk = (
        Desk("motorcycle_racing", 4, points="sprint")
        .false_start(A)
        .serve(A)
        .finish(A, laps=10, time_ms="16:40")
    )
    desk.finish(B, laps=10, time_ms="16:42.500").finish(C, laps=7, time_ms="17:00").status(
        D, code="dnf", laps=9
    )
    assert desk.board == ["1 B 16:42.500", "2 A 16:43.000", "3 C 17:00.000", "D dnf"]
    assert desk.penalty(B, places=1).column("player") == [A, B, C, D]
    assert desk.column("points") == [12, 9, 7, 0]


def test_level_riders_go_to_the_best_lap():
    desk = Desk("motorcycle_racing", 3).finish(A, laps=10, time_ms="16:40", fastest_lap_ms="1:39")
    desk.finish(B, laps=10, time_ms="16:40", fastest_lap_ms="1:38").finish(C, laps=10, time_ms="21:40.001")
    assert desk.confirm().board == ["1 B 16:40.000", "2 A 16:40.000", "C nc"]


def test_only_the_leader_starts_the_last_laps_of_a_moto():
    desk = lapping("motocross", (19, 119), (14, 165), (12, 190))
    assert (desk.summary["laps"], desk.column("laps"), desk.column("status")) == (
        18,
        [18, 13, 12],
        [None, None, "nc"],
    )


def test_the_last_moto_breaks_a_tie():
    desk = (
        Desk("motocross", 2, motos=2).finish(A, laps=18, time_ms="35:00").finish(B, laps=18, time_ms="35:01")
    )
    desk.close_round().finish(B, laps=18, time_ms="35:00").finish(A, laps=18, time_ms="35:01")
    assert desk.confirm().board == ["1 B 47", "2 A 47"]


def test_a_moto_stopped_before_half_time_is_run_again():
    desk = lapping("motocross", (7, 120)).flag(colour="red")
    with refused("red_flag"):
        desk.close_round()
    assert desk.rerun().lap(A, lap_ms="2:00").recall().column("laps") == [0]


def test_a_published_race():
    def rows(name):
        text = shared_records("results", "S144-circuit-racing", name).read_text(encoding="utf-8")
        return [{key: int(value) for key, value in row.items()} for row in csv.DictReader(text.splitlines())]

    official = sorted(rows("classification.csv"), key=lambda row: row["car"])
    seats, driven = {row["car"]: seat for seat, row in enumerate(official)}, Counter()
    desk = Desk("circuit_racing", len(official), classify_percent=0).setup(laps=19)
    for lap in rows("laps.csv"):
        desk.lap(seats[lap["car"]], lap_ms=lap["time_ms"])
        driven[lap["car"]] += lap["time_ms"]
    for seat, row in enumerate(official):
        if penalty := row["time_ms"] - driven[row["car"]]:
            assert penalty == 5000
            desk.penalty(seat, time_ms=penalty)
        if row["status"] == 11:
            desk.status(seat, code="dnf")
    placements = {each["place"]: each["score"] for each in desk.confirm().outcome["placements"]}
    assert placements == {row["position"]: row["time_ms"] for row in official}
    assert [official[seat]["position"] for seat in desk.column("player")] == list(range(1, 21))


def test_where_cars_must_finish():
    desk = lapping("circuit_racing", (10, 60), (9, 59), must_finish=True).status(B, code="dnf")
    assert desk.board == ["1 A 10:00.000", "B dnf"]
    desk = lapping("circuit_racing", (7, 60), (7, 61), must_finish=True, countback_laps=1)
    assert desk.flag(colour="red").close_round().board == ["1 A 7:00.000", "2 B 7:07.000"]


def test_a_stopped_race_still_needs_a_record_of_everyone():
    desk = lapping("karting", (8, 50), (0, 0)).flag(colour="red").close_round()
    with refused("confirmation"):
        desk.confirm()
    assert desk.status(B, code="dns").confirm().board == ["1 A 6:40.000", "B dns"]


def test_laps_lost_to_a_countback_are_lost_to_a_retirement_too():
    desk = lapping("circuit_racing", (7, 60), (0, 0)).status(B, code="dnf", laps=7, time_ms="7:03")
    desk.flag(colour="red", time_ms="7:10").close_round()
    assert (desk.column("laps"), desk.awaits[0]) == ([6, 6], "indeterminate")
    for _ in range(6):
        desk.lap(B, lap_ms="1:00.5")
    assert desk.confirm().board == ["1 A 6:00.000", "2 B 6:03.000"]


def test_the_flag_may_have_fallen_for_a_car_that_is_listed_only_as_disqualified():
    desk = Desk("circuit_racing", 3).status(A, code="dsq").finish(B, laps=10, time_ms="10:05")
    assert desk.finish(C, laps=9, time_ms="10:02").confirm().column("player") == [B, C, A]


def test_a_chequered_flag_without_a_time_falls_at_the_leaders_next_crossing():
    desk = lapping("circuit_racing", (4, 60), (3, 70)).flag(colour="chequered")
    desk.lap(B, lap_ms="70").lap(A, lap_ms="60").lap(B, lap_ms="70")
    assert desk.confirm().board == ["1 A 5:00.000", "2 B 5:50.000"]


def test_a_retired_car_may_hold_the_fastest_lap():
    desk = Desk("circuit_racing", 2).finish(A, laps=10, time_ms="10:00", fastest_lap_ms="59")
    desk.status(B, code="dnf", laps=4, fastest_lap_ms="58")
    assert desk.summary["fastest_lap"] == {"player": B, "lap": None, "mark": "58.000"}


def test_under_red_only_riders_who_are_still_racing_are_classified():
    desk = lapping("motorcycle_racing", (7, 60), (7, 59), (7, 61), (6, 62)).status(B, code="dnf")
    desk.flag(colour="red", time_ms="7:10").status(C, code="nc").close_round()
    assert desk.confirm().board == ["1 A 7:00.000", "2 D 6:12.000", "C nc", "B dnf"]


@pytest.mark.parametrize(
    ("game", "variant", "points"),
    [
        ("motorcycle_racing", {"points": "sprint"}, [12, 9, 7, 6, 5, 4, 3, 2, 1]),
        ("motorcycle_racing", {"points": "grand_prix"}, [25, 20, 16, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
        ("motocross", {"motos": 2}, [25, 22, 20, 18, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
    ],
)
def test_the_scales_of_points(game, variant, points):
    desk = Desk(game, len(points) + 1, **variant)
    for seat in range(len(points) + 1):
        desk.finish(seat, laps=10, time_ms=2_100_000 + seat)
    assert list(map(int, desk.column("mark" if game == "motocross" else "points"))) == [*points, 0]


@pytest.mark.parametrize(
    ("game", "action", "kind", "added"),
    [
        ("circuit_racing", "penalty", "stop_and_go", "30.000"),
        ("karting", "fault", "corridor_partly", "3.000"),
        ("karting", "fault", "corridor_wholly", "10.000"),
    ],
)
def test_the_prices_of_offences(game, action, kind, added):
    desk = Desk(game, 1).finish(A, laps=10, time_ms="10:00")
    assert getattr(desk, action)(A, kind=kind).row(A)["penalty"] == added


@pytest.mark.parametrize(("game", "laps"), [("motorcycle_racing", 10), ("motocross", 18)])
def test_the_finish_window_ignores_penalties(game, laps):
    desk = Desk(game, 3).finish(A, laps=laps, time_ms="35:00").finish(B, laps=laps, time_ms="40:00")
    desk.penalty(B, time_ms="10").finish(C, laps=laps, time_ms="40:00.001")
    assert desk.board == ["1 A 35:00.000", "2 B 40:10.000", "C nc"]


def test_karts_out_on_the_first_lap_keep_their_grid_order():
    desk = Desk("karting", 3).start_list(C).start_list(B).start_list(A).finish(A, laps=10, time_ms="8:00")
    assert desk.status(B, code="dnf").status(C, code="dnf").confirm().board == ["1 A 8:00.000", "2 C", "3 B"]
