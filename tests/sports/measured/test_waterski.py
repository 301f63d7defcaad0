import pytest

from tests.sports.measured.cards import column, event, up, winners
from tests.support import assert_impossible, offered, refused, with_data


def complete(match, player=0, **rung):
    match.apply("attempt", player=player, result="valid", **rung)


def miss(match, buoys, player=0, **rung):
    match.apply("attempt", player=player, result="foul", buoys_hundredths=int(buoys * 100), **rung)


def through_16_metres(players="A", **options):
    """Five rungs, and so 30 buoys."""
    match = event("waterski", players, **options)
    complete(match, line_cm=1600)
    return match


def score(match):
    return column(match, "buoys")[0]


def test_lower_rungs_count_only_after_a_completed_pass():
    match = through_16_metres("AB")
    complete(match)
    assert up(match, "player", "speed_kmh", "line_cm") == (0, 58, 1300)
    with refused("order"):
        complete(match, player=1)
    miss(match, 2.5)
    miss(match, 3, player=1, line_cm=1425)
    assert (column(match, "buoys"), column(match, "mark")) == (["38.5", "3"], ["2.5/58/13", "3/58/14.25"])
    assert winners(match) == ["A"]


def test_a_skipped_rung_does_not_count_if_the_next_pass_fails():
    match = through_16_metres()
    with refused("ladder"):
        complete(match, line_cm=1600)
    miss(match, 4, line_cm=1200)
    assert score(match) == "34"


def test_six_buoys_without_the_exit_gate_end_the_run():
    match = through_16_metres()
    miss(match, 6)
    assert score(match) == "36"
    with refused("ladder"):
        complete(match)


def test_the_womens_ladder_from_another_base_to_its_end():
    match = event("waterski", "A", max_speed_kmh=55)
    match.apply("setup", base_speed_kmh=43)
    with refused("ladder"):
        complete(match, speed_kmh=52, line_cm=1600)
    complete(match, line_cm=950)
    assert (score(match), "setup" in offered(match), match.summary()["up"]) == (str(6 * (5 + 9)), False, [])


def test_what_a_pass_can_score():
    match = event("waterski")
    with refused("buoys"):
        miss(match, 2.75)
    with refused("buoys"):
        complete(match, buoys_hundredths=500)
    with refused("buoys", "MISSING_INFORMATION"):
        match.apply("attempt", player=0, result="foul")


@pytest.mark.parametrize(
    ("ruling", "buoys", "expected"),
    [
        ({"kind": "optional"}, 1, "33"),
        ({"kind": "optional"}, 5, "35"),
        ({"kind": "mandatory"}, 1, "31"),
        ({"kind": "mandatory", "floor_hundredths": 3200}, 1, "32"),
        ({"kind": "mandatory", "cap_hundredths": 3300}, 5, "33"),
    ],
)
def test_a_reride(ruling, buoys, expected):
    match = through_16_metres()
    miss(match, 3)
    match.apply("rerun", player=0, **ruling)
    with refused("ladder"):
        complete(match, line_cm=1300)
    miss(match, buoys)
    assert (score(match), column(match, "mark")) == (expected, [f"{int(expected) - 30}/58/14.25"])


def test_a_cap_ends_the_run_unless_it_covers_the_whole_pass():
    for cap_hundredths, goes_on in ((3300, False), (3600, True)):
        match = through_16_metres()
        complete(match)
        match.apply("rerun", player=0, kind="mandatory", cap_hundredths=cap_hundredths)
        complete(match)
        assert bool(match.summary()["up"]) is goes_on


@pytest.mark.parametrize("kind", ["optional", "mandatory"])
def test_a_cap_outlives_a_further_reride(kind):
    match = through_16_metres()
    miss(match, 3)
    match.apply("rerun", player=0, kind="mandatory", cap_hundredths=3300)
    miss(match, 1)
    match.apply("rerun", player=0, kind=kind)
    complete(match)
    assert (score(match), match.summary()["up"]) == ("33", [])


def test_a_cap_cannot_take_away_earlier_passes():
    match = through_16_metres()
    miss(match, 3)
    with refused("reride", saying="30 buoys"):
        match.apply("rerun", player=0, kind="mandatory", cap_hundredths=300)


def test_rerides_that_cannot_be():
    with refused("reride"):
        event("waterski").apply("rerun", player=0, kind="optional")
    for ruling in (
        {"kind": "optional", "cap_hundredths": 3000},
        {"kind": "mandatory", "floor_hundredths": 2800, "cap_hundredths": 2700},
        {"kind": "mandatory", "floor_hundredths": 3100},  # above the 30 that were skied
        {"kind": "mandatory", "floor_hundredths": 2775},
    ):
        with refused("reride"):
            through_16_metres().apply("rerun", player=0, **ruling)


@pytest.mark.parametrize(("completes", "expected"), [(False, "30"), (True, "44")])
def test_continuing_at_risk(completes, expected):
    match = through_16_metres()
    complete(match)
    match.apply("continue_at_risk", player=0)
    if completes:
        complete(match)
    miss(match, 2)
    assert score(match) == expected
    with refused("reride"):
        match.apply("continue_at_risk", player=0)


def test_a_ruling_of_zero():
    match = through_16_metres("AB")
    for seat in (0, 1):
        match.apply("zero_score", player=seat)
    with refused("score"):
        match.apply("zero_score", player=0)
    assert column(match, "buoys") == ["0", "0"]


def test_a_round_that_is_not_skied_scores_nothing_and_leaves_the_others():
    match = through_16_metres(rounds=3)
    with refused("score", saying="not finished round 1"):
        match.apply("zero_score", player=0, round=2)
    miss(match, 2)
    match.apply("zero_score", player=0, round=2)
    assert (score(match), up(match, "round")) == ("32", (3,))


def test_every_rung_of_the_ladder_is_worth_six():
    lines_cm = (1825, 1600, 1425, 1300, 1200, 1125, 1075, 1025, 975, 950)
    for rungs_below, line_cm in enumerate(lines_cm, start=3):
        match = event("waterski", "A")
        match.apply("sheet", player=0, buoys_hundredths=100, line_cm=line_cm)
        assert score(match) == str(6 * rungs_below + 1)


def sheet(match, *runs):
    for seat, buoys in enumerate(runs):
        for number, each in enumerate(buoys, 1):
            match.apply("sheet", player=seat, round=number, buoys_hundredths=100 * each, line_cm=1300)
    return match


def test_the_best_round_counts_and_the_next_breaks_a_tie():
    match = sheet(event("waterski", "ABC", rounds=2), (4, 1), (2, 4), (3, 3))
    assert (column(match, "buoys"), column(match, "place")) == (["40", "40", "39"], [2, 1, 3])


def test_the_rounds_of_a_sheet_come_in_any_order():
    match = event("waterski", "A", rounds=2)
    match.apply("sheet", player=0, round=2, buoys_hundredths=200, line_cm=1300)
    assert column(match, "runs") == [["0", "2/58/13"]]
    match.apply("sheet", player=0, round=1, buoys_hundredths=400, line_cm=1300)
    assert (column(match, "runs"), score(match)) == ([["4/58/13", "2/58/13"]], "40")


def test_a_round_missing_from_the_sheet_counts_as_a_zero():
    match = sheet(event("waterski", rounds=2), [3], [3])
    match.apply("zero_score", player=1, round=2)
    assert winners(match) == ["A", "B"]


def test_an_opening_pass_on_a_sheet():
    match = event("waterski", "A")
    match.apply("sheet", player=0, buoys_hundredths=300, line_cm=1425, opening_pass=True)
    assert score(match) == "3"


def test_ties_are_shared_or_run_off():
    assert winners(sheet(event("waterski"), [3], [3])) == ["A", "B"]
    assert column(sheet(event("waterski", advance=1), [3], [3]), "qualified") == ["Q", "Q"]

    final = sheet(event("waterski", run_off=True), [3], [3])
    heat = sheet(event("waterski", "ABC", run_off=True, advance=2), [3], [3], [4])
    for match in (final, heat):
        assert match.outcome()["status"] == "awaiting_adjudication"
        match.apply("tie_break", order=[1, 0])
    assert (winners(final), column(heat, "qualified")) == (["B"], [None, "Q", "Q"])


def test_impossible_states():
    match = event("waterski", "A", rounds=2)
    for buoys_hundredths in (0, 550):
        completed = {"rung": 3, "buoys_hundredths": buoys_hundredths}
        assert_impossible(with_data(match, runs=[[{"passes": [completed]}]]), "ladder")
    assert_impossible(with_data(match, base_speed_kmh=50), "base speed")
    assert_impossible(with_data(match, runs=[[{"passes": [{"rung": 3}, {"rung": 2}]}]]), "ladder")
    assert_impossible(with_data(match, runs=[[{"passes": [{"rung": 3}]}, {}]]), "before the last")
