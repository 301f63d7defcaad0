import csv
from itertools import groupby

import pytest

from ruleatlas import RuleError
from tests.sports.measured.cards import column, event, up, winners
from tests.support import assert_impossible, offered, refused, shared_records, with_data


def grams(kilos):
    return round(kilos * 1000)


def row(match, player, *lifts, **more):
    names = ("snatch_g", "clean_and_jerk_g") if "S137" in match.uri else ("squat_g", "bench_g", "deadlift_g")
    loads = {name: [grams(load) for load in lift] for name, lift in zip(names, lifts, strict=False) if lift}
    match.apply("sheet", player=player, **loads, **more)


def declare(match, player, kilos, **more):
    match.apply("declare", player=player, weight_g=grams(kilos), **more)


def opened(game, *openers, **options):
    match = event(game, "ABCD"[: len(openers)], **options)
    for seat, kilos in enumerate(openers):
        declare(match, seat, kilos)
    return match


def lift(match, results):
    """Whoever is called lifts. Gives each seat and load."""
    called = []
    for result in results:
        player, weight_g = up(match, "player", "weight_g")
        match.apply("attempt", player=player, result={"O": "valid", "X": "foul", "-": "pass"}[result])
        called.append((player, weight_g / 1000))
    return called


def test_the_lighter_clean_and_jerk_wins_an_equal_total():
    match = event("weightlifting")
    row(match, 0, [150], [180])
    row(match, 1, [148], [182])
    assert (winners(match), match.summary()["totals"]) == (["A"], [330, 330])
    assert match.summary()["lift_places"] == {"snatch": [1, 2], "clean_and_jerk": [2, 1]}


@pytest.mark.parametrize(
    ("first", "second", "entry", "criterion"),
    [
        ([175, 180], [180], {}, "earlier attempts"),
        ([176, 180], [175, 180], {}, "earlier attempts"),
        ([170, 176, 180], [174, 175, 180], {}, "earlier attempts"),
        ([180], [175, 180], {"group": 2}, "earlier group"),
        ([180], [180], {"lot": 9}, "lots"),
    ],
)
def test_whoever_made_the_total_first_wins(first, second, entry, criterion):
    match = event("weightlifting")
    match.apply("start_list", player=0, **entry)
    match.apply("start_list", player=1, lot=5)
    row(match, 0, [150], first)
    row(match, 1, [150], second)
    assert (winners(match), column(match, "separated_by")[1]) == (["B"], criterion)


def test_a_tie_without_lots_is_indeterminate():
    match = event("weightlifting")
    row(match, 0, [150], [180])
    row(match, 1, [150], [180])
    assert match.outcome()["evidence_required"] == ["the lots or the places of A, B"]


def test_a_lifter_without_a_snatch():
    match = event("weightlifting")
    row(match, 0, [-150, -150, -150], [200])
    row(match, 1, [140], [180])
    assert (column(match, "status"), match.summary()["lift_places"]["clean_and_jerk"]) == (
        ["nm", None],
        [1, 2],
    )

    olympic = opened("weightlifting", 150, medals="total_only")
    with refused("medals"):
        row(olympic, 0, [-150, -150, -150], [200])
    lift(olympic, "XXX")
    with refused("attempts"):
        declare(olympic, 0, 200)
    assert (winners(olympic), "lift_places" in olympic.summary()) == ([], False)


@pytest.mark.parametrize(("margin", "least"), [(20, 175), (10, 185)])
def test_openers_must_come_near_the_entry_total(margin, least):
    match = opened("weightlifting", 145, entry_margin_kg=margin)
    match.apply("start_list", player=0, entry_total_g=340_000)
    with refused("entry_total"):
        declare(match, 0, least - 1, lift="clean_and_jerk")
    declare(match, 0, least, lift="clean_and_jerk")

    unchecked = opened("weightlifting", 100, entry_margin_kg=0)
    unchecked.apply("start_list", player=0, entry_total_g=340_000)
    declare(unchecked, 0, 100, lift="clean_and_jerk")


def test_the_calling_order_in_weightlifting():
    match = opened("weightlifting", 101, 100, 101)
    assert lift(match, "OXXXXO") == [(1, 100), (0, 101), (2, 101), (1, 101), (0, 101), (2, 101)]
    assert up(match, "player", "attempt", "time_allowed_ms") == (1, 3, 60_000)
    with refused("order"):
        match.apply("attempt", player=0, result="valid")


def test_declarations_changes_and_the_rising_bar():
    match = opened("weightlifting", 100, 110)
    lift(match, "O")
    assert up(match, "weight_g", "time_allowed_ms") == (101_000, 120_000)
    with refused("rising_loads", saying="more than 100"):
        declare(match, 0, 100)
    with refused("order", saying="already at 100"):
        declare(match, 1, 99)
    with refused("loads"):
        declare(match, 0, 102.5)
    for kilos in (103, 105, 104):
        declare(match, 0, kilos)
    with refused("declarations"):
        declare(match, 0, 106)


def test_votes_and_the_jury():
    match = event("weightlifting", "A")
    with refused("attempts", "MISSING_INFORMATION"):
        match.apply("attempt", player=0, result="valid")
    with refused("decision", "MISSING_INFORMATION"):
        match.apply("attempt", player=0, weight_g=100_000)
    with refused("decision"):
        match.apply("attempt", player=0, weight_g=100_000, result="valid", votes=[True, False, False])
    with refused("decision"):
        match.apply("reversal", player=0)

    match.apply("attempt", player=0, weight_g=100_000, votes=[True, False, False])
    declare(match, 0, 100)
    match.apply("reversal", player=0)
    assert (column(match, "snatch"), up(match, "weight_g")) == ([["100"]], (101_000,))


def test_the_snatch_ends_before_the_clean_and_jerk_begins():
    match = opened("weightlifting", 100, 120)
    lift(match, "O--")
    with refused("attempts"):
        declare(match, 0, 105, lift="snatch")
    with refused("order"):
        match.apply("attempt", player=0, result="valid", weight_g=110_000)
    match.apply("attempt", player=0, result="valid", weight_g=110_000, out_of_order=True)
    assert column(match, "mark") == ["210", None]


def test_the_womens_bar():
    match = event("weightlifting")
    with refused("loads"):
        declare(match, 0, 15)
    match.apply("setup", bar_g=15_000)
    declare(match, 0, 15)
    assert "setup" not in offered(match)


def test_the_lighter_powerlifter_wins_an_equal_total():
    match = event("powerlifting")
    row(match, 0, [250], [160], [290], sex="male")
    row(match, 1, [255], [165], [280], bodyweight_g=82_900)
    assert match.outcome()["status"] == "indeterminate"
    match.apply("start_list", player=0, bodyweight_g=82_400)
    assert (winners(match), column(match, "gl_points")) == (["A"], ["97.25", None])


def test_at_equal_bodyweights_the_round_comes_before_the_load():
    match = event("powerlifting")
    row(match, 0, [255], [165], [270, 280], bodyweight_g=82_000)
    row(match, 1, [250], [160], [290], bodyweight_g=82_000)
    assert winners(match) == ["B"]


def test_ranking_by_gl_points():
    match = event("powerlifting", ranking="gl_points")
    match.apply("sheet", player=0, total_g=700_000, bodyweight_g=82_400, sex="male")
    match.apply("sheet", player=1, total_g=500_000, bodyweight_g=57_000)
    assert match.outcome()["evidence_required"] == ["the sex and a bodyweight of at least 30 kg for B"]
    match.apply("start_list", player=1, sex="female")
    assert winners(match) == ["B"]
    assert match.outcome()["placements"][1] == {"player_id": "A", "place": 2, "score": 9725}
    with pytest.raises(RuleError, match="full event"):
        event("powerlifting", ranking="gl_points", event="bench")


def test_powerlifting_goes_by_rounds():
    match = opened("powerlifting", 200, 100, 100)
    assert lift(match, "OXO") == [(1, 100), (2, 100), (0, 200)]
    assert lift(match, "X") == [(2, 100)]
    match.apply("rerun", player=2)
    assert lift(match, "OOO") == [(1, 102.5), (0, 202.5), (2, 100)]


def test_which_powerlifting_loads_may_change():
    match = opened("powerlifting", 100, 120, event="bench")
    declare(match, 0, 105)
    with refused("declarations"):
        declare(match, 0, 107.5)
    lift(match, "OO")
    declare(match, 0, 110)
    with refused("declarations"):
        declare(match, 0, 112.5)

    lift(match, "OO")
    for kilos in (140, 135, 130):
        declare(match, 0, kilos)
    with refused("declarations"):
        declare(match, 0, 132.5)
    declare(match, 1, 150)
    lift(match, "O")
    with refused("order"):
        declare(match, 1, 127.5)


def test_only_a_record_attempt_leaves_the_steps():
    match = event("powerlifting", "A")
    for kilos, record in ((228, False), (228.25, True), (22.5, False)):
        with refused("loads"):
            declare(match, 0, kilos, record=record)
    declare(match, 0, 228, record=True)
    assert lift(match, "OO") == [(0, 228), (0, 230)]


def test_a_flight_has_at_most_fourteen():
    match = event("powerlifting", "ABCDEFGHIJKLMNO")
    with refused("order", "MISSING_INFORMATION"):
        match.apply("attempt", player=0, result="valid", weight_g=100_000)
    for seat in range(14):
        match.apply("start_list", player=seat, group=2)
    with refused("order"):
        match.apply("start_list", player=14, group=2)


def test_faulty_rows_and_states():
    match = event("powerlifting", "A")
    for squats in ([125, 130, 130], [162.5, -165, -160]):
        with refused("rising_loads"):
            row(match, 0, squats)
    with refused("total"):
        row(match, 0, [100], [100], [100], total_g=302_500)
    with refused("sheet"):
        row(event("powerlifting", event="bench"), 0, [100])

    assert_impossible(with_data(match, lifters=[{"lifts": [{}]}]), "3 lifts")
    assert_impossible(
        with_data(match, lifters=[{"lifts": [{"attempts": [{"result": "valid"}]}] * 3}]), "load"
    )


def categories():
    with shared_records("results", "S137-weightlifting", "attempts.csv").open(encoding="utf-8") as file:
        lifters = list(csv.DictReader(file))
    return [list(rows) for _, rows in groupby(lifters, key=lambda each: (each["event"], each["category"]))]


def test_olympic_games_and_world_championships():
    for lifters in categories():
        match = event("weightlifting", [each["name"] for each in lifters])
        for seat, each in enumerate(lifters):
            match.apply("start_list", player=seat, group=4 - "ABCD".index(each["group"]))
            loads = [
                [each[f"{name}_lift{number}"] for number in (1, 2, 3)] for name in ("snatch", "cleanjerk")
            ]
            row(match, seat, *([0 if load == "NA" else int(load) for load in lift] for lift in loads))
            if each["dq"] == "1":
                match.apply("disqualify", player=seat)

        assert column(match, "mark") == [None if each["total"] == "NA" else each["total"] for each in lifters]
        for each, place, needs in zip(
            lifters, column(match, "place"), column(match, "tie_needs"), strict=True
        ):
            assert needs == "lots" or str(place or "NA") == each["total_rank"], each
