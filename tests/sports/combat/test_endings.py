"""When a bout ends, and that nothing follows."""

import pytest

from tests.sports.combat.sheets import A, B, start
from tests.support import assert_impossible, refused, with_data

DRAWN_CARDS = [(30, 27), (27, 30), (29, 29)]


@pytest.mark.parametrize(
    ("game", "seconds"),
    {
        "boxing": 180,
        "muay_thai": 180,
        "mma": 300,
        "savate": 120,
        "sanda": 120,
        "taekwondo": 120,
        "karate": 180,
        "judo": 240,
        "wrestling": 180,
        "brazilian_jiu_jitsu": 600,
        "sambo": 300,
        "fencing": 180,
        "kendo": 300,
    }.items(),
)
def test_the_length_of_a_round(game, seconds):
    bout = start(game).then("clock", clock_ms=seconds * 1000)
    with refused("clock", saying="ends at"):
        bout.apply("clock", clock_ms=seconds * 1000 + 1)


def test_there_is_no_walkover_after_an_untimed_action():
    with refused("forfeit"):
        start("karate").scores(A, 1).apply("forfeit", player=B, reason="walkover")


def test_a_boxer_who_retires_in_the_corner_loses_at_the_end_of_that_round():
    bout = start("boxing").bell(6).then("forfeit", player=B)
    assert bout.shown("method", "round", "time") == ("tko", 6, "3:00")
    bout = start("boxing").bell(6).then("forfeit", player=B, clock_ms=40_000)
    assert bout.shown("round", "clock_ms") == (7, 40_000)


def test_an_earlier_reading_is_not_the_time_of_the_finish():
    bout = start("judo").scores(A, "waza_ari", clock_ms=30_000).penalties(B)
    assert bout.shown("clock_ms") == 30_000
    assert bout.scores(A, "ippon").shown("clock_ms", "time", "total_ms") == (None, None, None)


def test_a_late_deduction_keeps_the_time_of_a_stoppage():
    bout = start("mma").bell(2).then("stop", method="accidental_foul", clock_ms=70_000).penalties(A)
    assert bout.shown("round", "time") == (3, "1:10")


def test_a_third_warning_disqualifies_even_after_a_stoppage_for_the_cards():
    bout = start("savate").penalties(A, 2).then("stop", method="technical_decision")
    assert bout.penalties(A).verdict == ("B", "disqualification")


def test_an_untimed_activity_period_does_not_start_from_an_earlier_reading():
    bout = start("wrestling").penalties(A, kind="passivity", clock_ms=40_000).penalties(A, kind="passivity")
    assert bout.scores(A, 2, clock_ms=130_000).shown("score", "activity_period") == ([2, 0], None)


def test_a_round_that_a_judge_has_yet_to_mark_keeps_its_place():
    [card] = start("mma").cards(2, (10, 9)).shown("scorecards")
    assert card["rounds"] == [None, [10, 9]]


@pytest.mark.parametrize(("kind", "warnings"), [("caution", 0), ("leg_push", 1), ("feigned_fall", 1)])
def test_which_third_cautions_are_warnings(kind, warnings):
    assert start("muay_thai").penalties(A, 3, kind=kind).shown("warnings") == [warnings, 0]


def count(bout, player, times=1, **params):
    for _ in range(times):
        bout.apply("count", player=player, **params)
    return bout


def next_round(bout):
    return with_data(bout, round=bout.shown("round") + 1, bell=False, clock_ms=None)


def repeated(bout, key):
    entries = bout.state["data"][key]
    return with_data(bout, **{key: [*entries, entries[-1]]})


def another_exchange(bout):
    return with_data(bout, exchanges=bout.state["data"]["exchanges"] + 1)


@pytest.mark.parametrize(
    "won",
    [
        lambda: count(start("boxing"), A, reached=10),
        lambda: count(start("muay_thai"), A, 3),
        lambda: start("savate").penalties(A, 3),
        lambda: start("mma", extra_round=True).cards(None, *[(29, 28)] * 3),
        lambda: start("taekwondo").scores(A, 5, 5, 5, 5).bell(2),
        lambda: start("taekwondo").scores(A, 1).bell(3),
        lambda: start("taekwondo", format="best_of_three").scores(A, 1).bell().scores(A, 1).bell(),
        lambda: start("judo").scores(A, "waza_ari").bell(),
        lambda: start("fencing").scores(A, 1).bell(),
        lambda: start("kendo").scores(A, "men").bell(),
        lambda: start("sanda").then("round_result", winner=A).then("round_result", winner=A),
    ],
)
def test_no_round_follows_a_win(won):
    assert_impossible(next_round(won()), "went on")


@pytest.mark.parametrize(
    "going_on",
    [
        lambda: repeated(count(start("boxing"), A, reached=10), "counts"),
        lambda: repeated(count(start("muay_thai"), A, 3), "counts"),
        lambda: repeated(start("muay_thai").penalties(A, 3), "deductions"),
        lambda: repeated(start("sanda").penalties(A, 3, kind="warning"), "calls"),
        lambda: repeated(start("sanda").penalties(A, 2, kind="exit"), "calls"),
        lambda: another_exchange(start("taekwondo").penalties(A, 10)),
        lambda: another_exchange(start("taekwondo").bell(3).scores(A, 2)),
        lambda: another_exchange(start("judo").bell().scores(A, "waza_ari")),
        lambda: another_exchange(start("kendo").scores(A, "men", "do")),
        lambda: another_exchange(start("brazilian_jiu_jitsu").penalties(A, 4)),
        lambda: with_data(start("kendo").then("bout", score=[2, 0]), begun=True),
        lambda: with_data(start("kendo", team_size=3), fought=[{"winner": A, "score": [1, 0]}] * 4),
        lambda: with_data(start("sumo").then("bout", winner=A), stop={"method": "no_contest"}),
        lambda: with_data(start("karate").scores(A, 3, 3, 3), stop={"method": "retirement", "winner": B}),
        lambda: with_data(
            start("armwrestling", best_of=1).then("bout", winner=A), stop={"method": "no_contest"}
        ),
    ],
)
def test_nothing_else_follows_a_win(going_on):
    assert_impossible(going_on(), "went on")


def test_endings_that_come_together_are_possible():
    counts = [{"player": A, "reached": 10}, {"player": B}]
    assert start("boxing").then("exchange", events=counts).verdict == ("B", "ko")
    assert count(count(start("sanda"), A, 2), A, reached=10).verdict == ("B", "ko")
    assert start("mma", extra_round=True).cards(None, *DRAWN_CARDS).bell().shown("round") == 4

    sambo = start("sambo").then("hold", player=B, duration_ms=10_000).scores(A, 4, 4, 1)
    assert sambo.then("hold", player=B, duration_ms=20_000).shown("score") == [9, 4]
