import json

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, assert_no_such_variant, lacking
from tests.support import assert_impossible, refused, shared_records


def sail(desk, *races):
    """Each race is the boats in finishing order."""
    for order in races:
        for place, boat in enumerate(order, 1):
            desk.finish(boat, place=place)
        desk.close_round()
    return desk


def duel(game, players, first, second, **variant):
    races = []
    for places in zip(first, second, strict=True):
        others = iter(range(2, players))
        races.append([places.index(n) if n in places else next(others) for n in range(1, players + 1)])
    return sail(Desk(game, players, **variant), *races)


def scores(desk, boat):
    return [
        f"({race['points']})" if race["discarded"] else race["points"] for race in desk.row(boat)["races"]
    ]


def test_ties_penalties_codes_and_the_discard():
    desk = (
        sail(Desk("sailing", 12), [A]).finish(B, place=1).finish(A, place=2).finish(C, place=2).close_round()
    )
    sail(desk, [B, C, A]).penalty(A, kind="scp", race=3).status(A, code="dnf")
    sail(desk, [B])
    sail(desk, [B, C, D, A])
    assert (scores(desk, A), desk.row(A)["mark"]) == (["1", "2.5", "5.6", "(13)", "4"], "13.1")


def test_boards_and_boats_break_a_tie_differently():
    for game, ahead, behind in (("windsurfing", B, A), ("sailing", A, B)):
        desk = duel(game, 6, (1, 1, 2, 5, 6), (2, 3, 3, 1, 4))
        assert desk.column("mark").count("9") >= 2
        assert desk.row(ahead)["place"] < desk.row(behind)["place"]


def test_boards_have_no_flag_z_and_no_discard_in_four_races():
    desk = sail(Desk("windsurfing", 2), *[[A, B]] * 4)
    with refused("penalty"):
        desk.penalty(A, kind="zfp")
    with lacking("races"):
        desk.confirm()
    assert desk.end_series().confirm().board == ["1 A 4", "2 B 8"]


def test_a_second_tangle_cannot_be_discarded():
    desk = sail(Desk("kiteboarding", 10), [A, B], [A, B], [B, A], [A, B], [A, B])
    desk.fault(A, kind="tangle", race=4).fault(A, kind="tangle", race=2, retired=True)
    assert scores(desk, A) == ["1", "(11)", "2", "11", "1"]
    assert [race["code"] for race in desk.row(A)["races"]] == [None, "rct", None, "dne", None]
    assert scores(desk, B) == ["(2)", "1", "1", "1", "2"]


def test_redress_follows_later_races_and_moves_nobody():
    desk = sail(Desk("sailing", 3), [A, B, C], [B, A, C]).redress(A, mean="other_races", race=2)
    assert scores(desk, A) == ["(1)", "1"]
    sail(desk, [B, C, A]).redress(B, points_tenths=15, race=1).penalty(B, kind="dpi", points_tenths=5, race=2)
    assert [scores(desk, boat) for boat in (A, B, C)] == [
        ["1", "2", "(3)"],
        ["(1.5)", "1.5", "1"],
        ["(3)", "3", "2"],
    ]


def test_codes_by_the_starting_area():
    desk = Desk("sailing", 4, non_finish="starting_area").finish(A, place=1).finish(B, place=2)
    assert desk.status(A, code="ocs").close_round().board == ["1 B 1", "2 A 3", "3 C 5", "3 D 5"]


@pytest.mark.parametrize(
    ("handicap", "rating", "winner"),
    [("portsmouth", "portsmouth_number", B), ("time_on_time", "rating_thousandths", A)],
)
def test_handicaps(handicap, rating, winner):
    desk = Desk("sailing", 2, handicap=handicap, races=1)
    with lacking("handicap"):
        desk.finish(A, time_ms="50:00")
    desk.start_list(A, **{rating: 1000}).start_list(B, **{rating: 1100})
    assert desk.times("50:00", "52:00").winners() == ["AB"[winner]]


def test_finalists_keep_the_top_places():
    desk = sail(Desk("sailing", 11, races=1, medal_race=True), range(11))
    with refused("races"):
        desk.finish(10, place=1)
    desk.finish(B, place=1).confirm()
    assert desk.board[:2] + desk.board[-2:] == ["1 B 4", "2 A 23", "10 J 32", "11 K 11"]


def test_a_race_in_doubt_is_not_scored():
    desk = Desk("sailing", 3).finish(A, place=1).finish(B, place=3)
    with lacking("finish"):
        desk.close_round()
    with refused("status"):
        desk.status(A, code="dnf")
    assert_impossible(desk.state_with("races", 0, "boats", 0, "code", "dct"))
    assert desk.cancel_round().end_series().confirm().outcome["result_kind"] == "no_contest"
    assert_no_such_variant("sailing", discards="8,4")


def test_published_series():
    published = json.loads(
        shared_records("results", "S101-sailing", "series.json").read_text(encoding="utf-8")
    )
    assert len(published) == 20
    for series in published:
        boats, discards = series["boats"], ",".join(str(2 + each) for each in range(series["discards"]))
        desk = Desk("sailing", len(boats), races=series["races"], discards=discards)
        for race in range(series["races"]):
            for seat, boat in enumerate(boats):
                points, code = round(boat["points"][race] * 10), boat["codes"][race]
                if code:
                    desk.status(seat, code=code.lower(), points_tenths=points)
                else:
                    desk.finish(seat, points_tenths=points)
            desk.close_round()
        for row in desk.confirm().summary["standings"]:
            boat = boats[row["player"]]
            assert (row["place"], float(row["mark"]), float(row["total"])) == (
                boat["rank"],
                boat["nett"],
                boat["total"],
            )
            discarded = [each["race"] - 1 for each in row["races"] if each["discarded"]]
            assert discarded == boat["discarded"] or not boat["discarded"]  # some rows mark none


def test_times_rank_a_level_race():
    assert Desk("sailing", 3, races=1).times("50:01", "50:00", "50:01").board == [
        "1 B 1",
        "2 A 2.5",
        "2 C 2.5",
    ]


def test_corrected_times_tie_to_the_second():
    desk = Desk("sailing", 2, handicap="portsmouth", races=1)
    desk.start_list(A, portsmouth_number=1000).start_list(B, portsmouth_number=1100).times("50:01", "55:01")
    assert desk.board == ["1 A 1.5", "1 B 1.5"]
    assert [desk.row(B)["races"][0][key] for key in ("time", "corrected_time")] == ["55:01", "50:01"]


def test_a_boat_put_out_of_the_event_holds_nothing_up():
    desk = Desk("sailing", 3).penalty(B, kind="scp").disqualify(B).finish(A, place=1).finish(C, place=3)
    assert desk.board == desk.close_round().board == ["1 A 1", "2 C 2", "B dsq"]


def test_a_percentage_penalty_is_no_worse_than_not_finishing():
    desk = sail(Desk("sailing", 9, discards="none"), range(9))
    desk.penalty(A, kind="zfp", race=1).penalty(A, kind="scp", race=1).penalty(8, kind="scp", race=1)
    assert (scores(desk, A), scores(desk, 8)) == (["5"], ["10"])


@pytest.mark.parametrize("sport", ["sailing", "windsurfing"])
def test_the_medal_race_breaks_a_tie_first(sport):
    desk = sail(Desk(sport, 3, races=1, medal_race=True), [A, C, B], [B, A, C])
    assert desk.confirm().board == ["1 B 5", "2 A 5", "3 C 8"]


def test_overturning_the_first_tangle_makes_the_second_discardable():
    desk = Desk("kiteboarding", 2).fault(A, kind="tangle")
    sail(desk, [B]).fault(A, kind="tangle")
    assert [race["code"] for race in sail(desk, [B]).row(A)["races"]] == ["dct", "dne"]
    desk.match.amend(0)
    assert [race["code"] for race in desk.row(A)["races"]] == ["dnc", "dct"]


def test_no_place_is_beyond_the_fleet():
    with refused("finish"):
        Desk("sailing", 2).finish(A, place=3)
