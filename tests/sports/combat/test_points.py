"""Taekwondo, karate, judo, wrestling, jiu-jitsu and sambo."""

import pytest

from tests.sports.combat.sheets import A, B, start
from tests.support import assert_impossible, offered, refused, with_data

AWAITING = "awaiting_adjudication"


def test_a_score_is_what_the_sport_awards():
    bout = start("karate")
    for params in {"value": 4}, {"technique": "yuko", "value": 2}:
        with refused("score"):
            bout.apply("score", player=A, **params)
    with refused("score"):
        bout.both("score", {"value": 5})
    with refused("score", "MISSING_INFORMATION"):
        bout.apply("score", player=A)
    award = {"player": A, "value": 5, "technique": None, "round": 1, "exchange": 0}
    assert_impossible(with_data(bout, awards=[award]), "worth 5")
    assert_impossible(with_data(bout, awards=[award | {"round": 2}]), "future")


@pytest.mark.parametrize(
    ("game", "awards"),
    [
        ("karate", (3, 3, 2)),
        ("wrestling", (5, 5)),
        ("sambo", (4, 2, 4)),
        ("fencing", (1,) * 5),
        ("judo", ("ippon",)),
    ],
)
def test_no_exchange_follows_the_winning_one(game, awards):
    assert_impossible(with_data(start(game).scores(A, *awards), exchanges=9), "went on")


# Taekwondo


def golden_round():
    bout = start("taekwondo").scores(A, "trunk_kick", "trunk_kick", "turning_head_kick")
    return bout.scores(B, "head_kick", "head_kick").penalties(A, 3).bell(3)


def test_the_golden_round_goes_to_the_first_with_two_points():
    assert golden_round().shown("score", "resting") == ([9, 9], True)
    assert golden_round().scores(A, "trunk_kick").verdict == ("A", "gdp")
    assert golden_round().scores(A, "punch").penalties(A).verdict == "ongoing"
    assert golden_round().penalties(A, 2).verdict == ("B", "gdp")


def test_superiority():
    assert golden_round().scores(A, "punch").penalties(A).bell().shown("winner", "criterion") == (A, "punch")
    assert golden_round().bell().verdict == "indeterminate"
    assert golden_round().bell().then("hits", totals=[3, 2]).verdict == ("A", "sup")
    assert golden_round().bell().then("hits", totals=[2, 2]).shown("winner", "criterion") == (
        B,
        "fewer_gam_jeom",
    )
    by_rounds = start("taekwondo").scores(A, 4).scores(B, 2, round=2).scores(B, 2, round=3).bell(2)
    assert by_rounds.then("hits", totals=[0, 0]).shown("winner", "criterion") == (B, "rounds_won")
    level = start("taekwondo").bell(4).then("hits", totals=[0, 0])
    assert level.then("vote", votes=[B, A, A, B]).verdict == ("B", "sup")


def test_the_point_gap_waits_for_the_end_of_round_two():
    bout = start("taekwondo").bell().scores(A, 5, 5, 5, 5)
    assert bout.verdict == "ongoing"
    assert bout.bell().verdict == ("A", "ptg")
    assert start("taekwondo").scores(A, 5, 5, 5, 5, round=3).verdict == ("A", "ptg")
    assert start("taekwondo", point_gap=0, turning_head=6).scores(A, 6, 6, 6, 6).bell(3).verdict == (
        "A",
        "ptf",
    )


def test_gam_jeom_and_counts():
    assert start("taekwondo").scores(A, 5, 5, 5).penalties(A, 10).verdict == ("B", "pun")
    assert start("taekwondo").bell().penalties(A).shown("periods") == [[0, 0], [0, 1]]
    assert start("taekwondo").then("count", player=A).then("count", player=A, reached=10).verdict == (
        "B",
        "rsc",
    )
    with refused("clock", saying="is over"):
        start("taekwondo").bell().scores(A, 2, round=1)


def test_best_of_three():
    bout = start("taekwondo", format="best_of_three").scores(A, 5, 5, 2).scores(A, 5, 5).penalties(A, 5)
    assert bout.shown("score", "periods") == ([1, 1], [[12, 0], [10, 5]])
    with refused("best_of_three"):
        bout.scores(A, 2, 2).apply("round_result", winner=A)
    assert bout.scores(B, 4).bell().verdict == ("B", "ptf")


def test_level_rounds_and_whole_rounds_of_the_best_of_three():
    bout = start("taekwondo", format="best_of_three").scores(A, 3).scores(B, 2, 1).bell()
    assert bout.bell().then("hits", totals=[1, 1]).then("vote", votes=[A, B, B]).shown("score") == [1, 1]
    with refused("best_of_three"):
        bout.apply("round_result", winner=A, score=[2, 3])
    assert bout.then("round_result", winner=A, score=[7, 3]).verdict == ("A", "ptf")
    assert_impossible(with_data(bout, rounds_won=[]), "do not fit")


# Karate


def test_the_gap_is_tested_after_the_whole_exchange():
    bout = start("karate").scores(A, 3, 3, 1).both("score", {"technique": "yuko"}, {"technique": "waza_ari"})
    assert (bout.shown("score"), bout.verdict) == ([8, 2], "ongoing")
    assert bout.scores(A, "waza_ari").verdict == ("A", "point_gap")


def test_the_two_categories_have_their_own_scales():
    bout = (
        start("karate")
        .penalties(A, 3, kind="category_1")
        .penalties(A, kind="category_2", level="hansoku_chui")
    )
    assert (bout.shown("score"), bout.verdict) == ([0, 0], "ongoing")
    with refused("penalty"):
        bout.penalties(A, kind="category_2", level="keikoku")
    with refused("penalty", "MISSING_INFORMATION"):
        bout.penalties(A)
    assert bout.penalties(A, kind="avoiding_combat").verdict == ("B", "hansoku")


def test_hantei():
    bout = start("karate").scores(A, 1).scores(B, 1).penalties(A, kind="category_1")
    assert "vote" not in offered(bout)
    with refused("vote"):
        bout.bell().apply("vote", votes=[A, A, B])
    assert bout.then("vote", votes=[B, A, A, B, A]).verdict == ("A", "hantei")


def test_senshu():
    def level():
        return start("karate", senshu=True).both("score", {"value": 1}).scores(B, 1).scores(A, 1)

    assert level().bell().verdict == ("B", "senshu")
    assert level().penalties(B, kind="avoiding_combat", clock_ms=164_000).shown("senshu") == B
    lost = level().penalties(B, kind="avoiding_combat", clock_ms=166_000).scores(A, 1).scores(B, 1)
    assert lost.bell().verdict == AWAITING


def test_unified_karate_and_draws():
    assert start("karate", ruleset="unified").penalties(A, 4).verdict == "ongoing"
    bout = start("karate", ruleset="unified").scores(A, 2, 1).then("remove_senshu").scores(B, 3).bell()
    assert bout.shown("winner", "criterion") == (B, "ippon")
    assert start("karate", draws=True).bell().verdict == ("", "hikiwake")
    assert start("karate", draws=True).scores(A, 3).then("forfeit", player=A).shown("score", "method") == (
        [0, 8],
        "kiken",
    )


# Judo


def test_a_hold_at_the_bell_and_a_third_shido_in_golden_score():
    bout = start("judo").scores(A, "waza_ari").penalties(A, 2)
    bout.then("hold", player=B, duration_ms=12_000, clock_ms=235_000).bell()
    assert bout.shown("waza_ari", "golden_score", "scoreline") == ([1, 1], True, "01s2-01")
    assert "end_round" not in offered(bout)
    assert bout.penalties(A, clock_ms=30_000).verdict == ("B", "hansoku_make")
    assert bout.shown("total_ms", "ippon") == (270_000, [0, 1])


@pytest.mark.parametrize(
    ("seconds", "yuko", "score"),
    [(9, False, "00-00"), (5, True, "001-000"), (19, True, "010-000"), (20, False, "10-00")],
)
def test_a_hold_gives_its_highest_score(seconds, yuko, score):
    assert (
        start("judo", yuko=yuko).then("hold", player=A, duration_ms=seconds * 1000).shown("scoreline")
        == score
    )


def test_a_hold_ends_when_it_is_decisive():
    bout = start("judo").scores(A, "waza_ari").then("hold", player=A, duration_ms=20_000, clock_ms=0)
    assert bout.shown("method", "time") == ("waza_ari_awasete_ippon", "0:10")
    assert start("judo", yuko=True).bell().then("hold", player=B, duration_ms=9000).verdict == ("B", "yuko")


def test_judo_at_time():
    assert start("judo", yuko=True).scores(A, *["yuko"] * 12).scores(B, "waza_ari").bell().verdict == (
        "B",
        "waza_ari",
    )
    assert start("judo", yuko=True).scores(A, "yuko").bell().verdict == ("A", "yuko")
    assert start("judo").penalties(A).bell().penalties(A).verdict == "ongoing"
    assert start("judo", golden_score_s=60).bell(2).then("vote", votes=[A, B, B]).verdict == ("B", "hantei")


def test_simultaneous_judo():
    bout = (
        start("judo")
        .scores(A, "waza_ari")
        .both("score", {"technique": "ippon"})
        .both("score", {"technique": "ippon"})
    )
    assert bout.scores(B, "waza_ari").verdict == ("B", "waza_ari")
    assert start("judo").penalties(A, 2).penalties(B, 2).both("penalty").outcome()["losers"] == ["A", "B"]
    assert start("judo").penalties(A, kind="hansoku_make").verdict == ("B", "hansoku_make")
    assert start("judo").then("forfeit", player=A).verdict == ("B", "fusen_gachi")


# Wrestling


def test_wrestling_criteria_in_order():
    bout = start("wrestling").scores(A, 4).scores(B, 2, 2).bell(2)
    assert bout.shown("winner", "method", "classification_points") == (A, "vpo1", [3, 1])
    cautioned = start("wrestling").penalties(B, points=1).scores(B, 1).bell(2)
    assert cautioned.shown("winner", "criterion") == (A, "fewer_cautions")
    assert start("wrestling").scores(A, 2).scores(B, 2).bell(2).shown("winner", "criterion") == (
        B,
        "last_point",
    )
    assert start("wrestling").bell(2).then("tie_break", order=[B, A]).verdict == ("B", "vpo")


def test_classification_points():
    def ending(bout):
        return bout.shown("method", "classification_points")

    assert ending(start("wrestling").scores(B, 5, 5)) == ("vsu", [0, 4])
    assert ending(start("wrestling", style="greco_roman").scores(B, 1).scores(A, 5, 4)) == ("vsu1", [4, 1])
    assert ending(start("wrestling").scores(B, 4).then("stop", method="fall", winner=A)) == ("vfa", [5, 0])
    assert ending(start("wrestling").penalties(A, 3, points=1)) == ("vca", [0, 5])
    assert ending(start("wrestling").then("disqualify", both=True)) == ("dsq", [0, 0])
    with refused("penalty", "MISSING_INFORMATION"):
        start("wrestling").penalties(A)


def test_the_activity_period():
    def on_the_clock():
        return start("wrestling").penalties(A, 2, kind="passivity", clock_ms=60_000)

    assert on_the_clock().scores(A, 1).bell().shown("score") == [1, 0]
    assert on_the_clock().scores(B, 2).then("activity_expired", player=A).shown("score", "cautions") == (
        [0, 3],
        [0, 0],
    )
    assert on_the_clock().scores(A, 2, clock_ms=91_000).shown("score") == [2, 1]
    assert on_the_clock().bell().shown("score") == [0, 1]
    for action, params in (
        ("activity_expired", {"player": B}),
        ("penalty", {"player": A, "kind": "passivity"}),
    ):
        with refused("passivity"):
            on_the_clock().apply(action, **params)
    with refused("passivity"):
        start("wrestling").penalties(A, 2, kind="passivity", clock_ms=160_000)
    assert start("wrestling").then("clock", clock_ms=120_000).shown("passivity_due") is True


def test_greco_roman_and_challenges():
    assert start("wrestling", style="greco_roman").penalties(A, 3, kind="passivity").shown("score") == [0, 2]
    assert start("wrestling", style="greco_roman").penalties(A, 2, kind="leg_foul").verdict == ("B", "vca")
    bout = (
        start("wrestling", challenges=True)
        .then("review", player=A, upheld=True)
        .then("review", player=A, upheld=False)
    )
    assert (bout.shown("score"), "review" in offered(bout)) == ([0, 1], True)
    with refused("challenge"):
        bout.apply("review", player=A, upheld=True)


# Brazilian jiu-jitsu


def test_the_advantage_from_a_second_penalty_stays():
    bout = start("brazilian_jiu_jitsu").scores(A, "sweep", "advantage").penalties(A, 3).bell()
    assert (bout.shown("score", "advantages"), bout.verdict) == (([2, 2], [1, 1]), ("B", "penalties"))


def test_no_number_of_advantages_is_a_point():
    bout = (
        start("brazilian_jiu_jitsu")
        .scores(A, *["advantage"] * 9)
        .scores(B, "guard_pass", "mount", clock_ms=600_000)
    )
    assert (bout.bell().verdict, bout.shown("score")) == (("B", "points"), [0, 7])
    level = start("brazilian_jiu_jitsu", referees=3).bell()
    assert level.then("vote", votes=[A, B, B]).verdict == ("B", "referee_decision")


def test_jiu_jitsu_disqualifications():
    youth = start("brazilian_jiu_jitsu", ladder="youth").penalties(A, 5)
    assert (youth.shown("score"), youth.penalties(A).verdict) == ([0, 6], ("B", "disqualification"))
    assert start("brazilian_jiu_jitsu").penalties(A, kind="severe").verdict == ("B", "disqualification")
    both = start("brazilian_jiu_jitsu").penalties(A, 3).penalties(B, 3).both("penalty")
    assert both.verdict == ("", "disqualification")


# Sambo


def held(bout, *seconds):
    for each in seconds:
        bout.apply("hold", player=A, duration_ms=each * 1000)
    return bout


def test_holds_give_at_most_four_and_warnings_count_towards_the_gap():
    bout = held(start("sambo").scores(A, 2), 9, 12, 20, 20)
    assert bout.shown("score") == [6, 0]
    assert (bout.penalties(B, 3).verdict, bout.shown("technical_points")) == (("A", "superiority"), [6, 0])


def test_sambo_criteria():
    def decided(bout):
        return bout.bell().shown("winner", "criterion")

    assert decided(start("sambo").scores(A, 1).penalties(A, 2)) == (A, "technical_points")
    assert decided(held(start("sambo"), 12, 20).scores(B, 2, 2)) == (A, "four_point_actions")
    assert decided(start("sambo").scores(A, 2).scores(B, 2)) == (B, "last_action")
    assert decided(start("sambo").penalties(B).penalties(A).both("penalty")) == (B, "last_warning")
    level = start("sambo").bell()
    assert (level.verdict, level.penalties(A).verdict) == (AWAITING, ("B", "points"))


def test_sambo_prohibited_holds_medical_time_and_knockdowns():
    bout = start("sambo").penalties(A, kind="prohibited")
    assert (bout.shown("score"), bout.penalties(A, kind="prohibited").verdict) == ([0, 1], ("B", "warnings"))
    treated = start("sambo").then("medical", player=A, duration_ms=120_000)
    assert treated.then("medical", player=A, duration_ms=1000).verdict == ("B", "medical_time")
    assert start("sambo", style="combat").scores(B, 1).scores(A, "knockdown", "knockdown").verdict == (
        "A",
        "knockdowns",
    )
    with refused("stoppage"):
        start("sambo").apply("stop", method="choke", winner=A)
