"""The rules that many races share, each shown on one of them."""

import pytest

from tests.sports.race.desk import A, B, C, Desk, lacking, ms
from tests.support import assert_impossible, offered, refused


def test_a_finish_takes_a_time_or_where_the_judge_ranks_a_place():
    with lacking("finish", "a time or a place"):
        Desk("S110", 2).finish(A)
    with refused("finish", saying="place must be left out"):
        Desk("S123", 2).finish(A, place=1)


def test_a_second_entry_may_only_complete_the_first():
    race = Desk("S110", 2).finish(A, place=1).finish(A, time_ms="10.00")
    with refused("finish", saying="already finished"):
        race.finish(A, time_ms="10.01")
    assert race.board[0] == "1 A 10.00"


def test_places_alone_rank_a_race_by_order():
    race = Desk("S110", 3).finish(A, place=3).finish(B, place=1).finish(C, place=1)
    assert race.winners() == ["B", "C"]


def test_a_place_and_a_time_cannot_be_compared():
    race = Desk("S110", 2).finish(A, place=1).finish(B, time_ms="10.00")
    assert race.awaits == ("indeterminate", "a time for A, whom places alone cannot rank")
    with lacking("confirmation"):
        race.confirm()


@pytest.mark.parametrize(("place", "time"), [(1, "10.20"), (3, "9.90"), (2, "10.10")])
def test_no_place_may_contradict_the_times(place, time):
    race = Desk("S110", 3).finish(A, place=2, time_ms="10.00")
    with refused("finish_order"):
        race.finish(B, place=place, time_ms=time)


def test_a_clock_may_pass_midnight():
    race = Desk("S093", 1).start(clock_ms="23:50:00").finish(A, clock_ms="0:10:00.19")
    assert race.board == ["1 A 20:00.1"]


def test_a_clock_reading_needs_a_start_and_must_fit_the_time():
    race = Desk("S093", 1)
    with lacking("start"):
        race.finish(A, clock_ms="10:20:00")
    race.start(clock_ms="10:00:00")
    with refused("timing", saying="20:00.0"):
        race.finish(A, clock_ms="10:20:00", time_ms="20:01")
    with refused("start", saying="only started"):
        race.finish(A, clock_ms="10:00:00")


def test_nobody_starts_twice():
    race = Desk("S093", 2).start(clock_ms="10:00:00").start(A, clock_ms="10:00:01")
    for player in (None, A):
        with refused("start", saying="already"):
            race.start(player, clock_ms="10:00:02")
    with refused("start_list", saying="already started"):
        race.start_list(A, clock_ms="10:05:00")


def test_the_rows_of_a_start_list_give_the_schedule():
    race = Desk("S123", 3).start_list(C).start_list(A).start_list(B).start(clock_ms="14:00:00")
    assert [(row["player"], row["clock"]) for row in race.summary["start_list"]] == [
        (C, "14:00:00"),
        (A, "14:01:00"),
        (B, "14:02:00"),
    ]


def test_a_lane_has_one_holder_and_a_heat_so_many_lanes():
    race = Desk("S110", 10, round="heats").start_list(A, lane=4).start_list(9, heat=1)
    with refused("start_list", saying="A already has lane 4"):
        race.start_list(B, lane=4)
    with refused("start_list", saying="10 starters for 9 lanes"):
        race.times(*["10.00"] * 10).confirm()


def test_splits_come_in_any_order_but_run_forward():
    race = Desk("S102", 1).finish(A, time_ms="6:00").split(A, point="1000", time_ms="3:00")
    with refused("splits", saying="before"):
        race.split(A, point="500", time_ms="3:10")
    with refused("finish", saying="not before the finish"):
        race.split(A, point="1500", time_ms="6:10")
    with refused("splits", saying="already passed"):
        race.split(A, point="1000", time_ms="3:01")
    with refused("splits"):
        race.split(A, point="750", time_ms="2:00")
    race.split(A, point="500").split(A, point="500", time_ms="1:28.999")
    assert race.row(A)["splits"] == {"500": "1:28.99", "1000": "3:00.00"}


def test_the_first_reading_fixes_the_course_but_not_its_limits():
    race = Desk("S123", 1).setup(points=[{"name": "top"}], distance_m=30_000).times("40:00")
    for change in ({"points": [{"name": "other"}]}, {"distance_m": 31_000}):
        with refused("course", saying="has begun"):
            race.setup(**change)
    with refused("splits", saying="no point"):
        race.split(A, point="other")
    assert race.setup(limit_ms="39:59.99").board == ["A 40:00.00 ot"]
    assert race.setup(limit_ms="40:00").board == ["1 A 40:00.00"]


@pytest.mark.parametrize(
    "points",
    [
        [{"name": "top"}, {"name": "top"}],
        [{"name": "top", "cutoff_ms": 1, "cutoff_clock_ms": 1}],
        [{"name": "top", "on_departure": True}],
    ],
)
def test_faulty_courses(points):
    with refused("course"):
        Desk("S123", 1).setup(points=points)


def test_penalties_add_up_and_a_credit_cannot_swallow_the_time():
    race = (
        Desk("S093", 2)
        .times("20:00", "dns")
        .penalty(A, time_ms="30", reason="litter")
        .penalty(A, time_ms=-10_000)
    )
    assert (race.board[0], race.row(A)["penalty_reasons"]) == ("1 A 20:20.0", ["litter"])
    with refused("penalty", saying="whole time"):
        race.penalty(A, time_ms=-ms("20:20"))
    with lacking("penalty"):
        race.penalty(A)
    with refused("status"):
        race.penalty(B, time_ms="30")
    with refused("finish", saying="whole time"):
        Desk("S093", 1).penalty(A, time_ms=-60_000).times("50")


def test_a_recall_charges_nobody_and_comes_before_any_finish():
    race = Desk("S103", 2).start().split(A, point="250", time_ms="45").recall().start()
    assert "splits" not in race.row(A)
    with refused("recall", saying="has finished"):
        race.times("1:35").recall()


def test_a_rerun_of_the_race_keeps_disqualifications():
    race = Desk("S110", 3)
    with refused("rerun", saying="not been run"):
        race.rerun()
    race.times("10.00", "10.10", "dns").status(B, code="dsq")
    for player in (B, C):
        with refused("rerun"):
            race.rerun(player)
    assert race.rerun().board == ["A", "B dsq", "C dns"]


def test_a_round_closes_only_when_complete_and_the_last_by_confirming():
    race = Desk("S083", 2).times("50.00")
    with refused("confirmation"):
        race.close_round()
    with refused("rounds", saying="round 1 of 2"):
        race.times(None, "dnf").confirm()
    race.close_round().times("50.00")
    assert "close_round" not in offered(race.match)
    for action in (lambda: race.finish(B, time_ms="50.00"), lambda: race.start_list(B)):
        with refused("start", saying="has not reached"):
            action()


def test_amending_a_closed_round_recomputes_everything():
    race = Desk("S083", 2).runs(["50.00", "51.00"], ["50.00", "50.00"])
    race.match.amend(0, {"type": "finish", "params": {"player": A, "time_ms": 52_000}})
    assert race.board == ["1 B 1:41.00", "2 A 1:42.00"]
    with refused("start"):
        race.match.amend(0, {"type": "status", "params": {"player": A, "code": "dnf"}})


def test_with_every_run_cancelled_there_is_no_contest():
    race = Desk("S083", 2).times("50.00").cancel_round().cancel_round()
    assert not {"finish", "split", "cancel_round"} & offered(race.match)
    with refused("cancelled_run"):
        race.status(A, code="dnf")
    assert race.confirm().outcome["result_kind"] == "no_contest"


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (("order", [A]), "order"),
        (("runs", A, "status", "lap"), "does not know"),
        (("runs", A, "status", "dns"), "cannot have finished"),
        (("runs", A, "place", 1), "judge's order"),
        (("runs", A, "faults", [{"kind": "straddle"}]), "fault"),
    ],
)
def test_impossible_rounds(change, saying):
    assert_impossible(Desk("S103", 2).times("1:35").state_with("rounds", 0, *change), saying)


def test_there_are_no_more_rounds_than_the_format_has():
    race = Desk("S103", 2)
    assert_impossible(race.state_with("rounds", race.match.state["data"]["rounds"] * 2), "more rounds")
