import pytest

from tests.sports.net.sheets import (
    A,
    B,
    before_each,
    cards,
    changes_of_ends,
    finals,
    games,
    pairs,
    play,
    servers,
    shown,
    start,
    verdict,
)
from tests.support import assert_impossible, law_of, offered, refused, with_data


def at_six_all(**options):
    return games(start("tennis", **options), "AB" * 6)


def in_final_set(**options):
    return finals(start("tennis", **options), "set", (6, 0), (0, 6))


def test_points_are_called_with_the_server_first():
    match = start("tennis", server=B)
    calls = ["0-0", "0-15", "0-30", "15-30", "15-40", "30-40", "deuce", "advantage", "deuce", "advantage"]
    assert before_each(match, "AABABBBAAA", "call") == calls
    assert shown(match, "games", "server") == ([1, 0], A)


def test_no_ad_has_one_point_at_deuce_in_either_court():
    match = start("tennis", no_ad=True)
    assert before_each(match, "ABABAB", "court") == ["right", "left"] * 3
    assert shown(match, "deciding_point", "court", "game_point") == (True, None, [A, B])
    assert shown(play(match, "B"), "games") == [0, 1]


def test_tiebreak_service_ends_and_the_next_set():
    match = at_six_all()
    assert servers(match, "ABABABABABAA") == "ABBAABBAABBA"
    assert shown(match, "scoreline", "change_ends", "server") == ("7-6(5)", True, B)


def test_next_set_follows_the_first_point_of_the_tiebreak_not_the_last():
    match = at_six_all()
    assert servers(match, "A" * 7)[-1] == "B"
    assert shown(match, "server") == B


def test_ends_change_every_six_tiebreak_points():
    match = at_six_all()
    assert changes_of_ends(match, "AB" * 6 + "AA") == [6, 12, 14]
    assert shown(match, "ends_swapped") is True  # six changes in the games, and these three


def test_ends_wait_one_game_after_an_even_set():
    match = games(start("tennis"), "AB" * 4 + "AA")
    assert shown(match, "change_ends") is False
    assert shown(games(match, "A"), "change_ends") is True


def test_ends_are_unknown_after_a_tiebreak_without_points():
    assert shown(finals(start("tennis"), "set", (7, 6)), "ends_swapped", "server") == (None, B)


def test_faults_and_lets():
    match = start("tennis")
    match.apply("fault")
    match.apply("let", scope="service")
    assert shown(match, "attempt") == 2
    match.apply("let", scope="rally")
    assert shown(match, "attempt") == 1
    match.apply("fault")
    match.apply("fault", kind="foot")
    assert shown(match, "call", "attempt") == ("0-15", 1)


def test_double_fault_needs_the_server():
    match = start("tennis", server=None)
    match.apply("fault")
    with refused("toss", "MISSING_INFORMATION"):
        match.apply("fault")
    match.apply("fault", server=B)
    assert shown(match, "points") == ["15", "0"]


def test_a_server_named_late_fixes_the_order():
    match = play(games(start("tennis", server=None), "AB" * 6), "A")
    assert shown(match, "server") is None
    match.apply("rally", winner=A, server=A)
    assert servers(match, "AAAAA") == "ABBAA"
    assert shown(match, "server") == A


def test_one_toss_before_play():
    match = start("tennis", server=None)
    match.apply("toss", side=A, choice="receive")
    assert shown(match, "server") == B
    with refused("toss", saying="no toss is due"):
        match.apply("toss", side=A)
    with refused("toss", saying="begun"):
        play(start("tennis", server=None), "A").apply("toss", side=A)


def test_service_out_of_turn():
    match = start("tennis")
    with refused("service_order", saying="A is to serve"):
        match.apply("rally", winner=A, server=B)

    match.apply("set_server", side=B)
    play(match, "A").apply("fault")
    match.apply("set_server", side=A)
    assert shown(match, "call", "attempt") == ("15-0", 1)

    match.apply("set_server", side=B)
    assert shown(play(match, "AAA"), "server") == A


@pytest.mark.parametrize(
    ("set_format", "possible", "impossible"),
    [
        ("standard", [(6, 0), (4, 6), (7, 5), (6, 7)], [(7, 4), (8, 6), (6, 5), (6, 6), (7, 7), (0, 0)]),
        ("advantage", [(7, 5), (68, 70)], [(7, 6), (9, 6)]),
        ("short", [(4, 2), (5, 3), (5, 4)], [(4, 3), (6, 4)]),
        ("first_to_four", [(4, 2), (4, 3)], [(5, 3)]),
        ("pro", [(8, 6), (9, 7), (9, 8)], [(6, 0), (8, 7), (10, 8)]),
    ],
)
def test_set_scores(set_format, possible, impossible):
    for score in possible:
        assert shown(finals(start("tennis", set_format=set_format), "set", score), "sets") == [list(score)]
    for score in impossible:
        with refused("set"):
            finals(start("tennis", set_format=set_format), "set", score)


@pytest.mark.parametrize(
    "details",
    [
        {"score": [6, 4], "tiebreak": [7, 5]},
        {"score": [7, 6], "tiebreak": [7, 6]},
        {"score": [7, 6], "tiebreak": [5, 7]},
        {"score": [6, 4], "winner": B},
    ],
)
def test_a_set_must_agree_with_itself(details):
    with refused("set"):
        start("tennis").apply("set", **details)


def test_whole_units_only_at_their_start():
    match = start("tennis")
    with refused("game"):
        match.apply("game", winner=A, score=[4, 3])
    match.apply("game", winner=A, score=[5, 3])
    with refused("set"):
        match.apply("set", score=[6, 0])
    assert not {"game", "set", "lineup"} & offered(play(match, "A"))


@pytest.mark.parametrize(
    ("final_set", "level", "points", "scoreline"),
    [
        ("tiebreak", 6, 7, "7-6(0)"),
        ("tiebreak_10", 6, 10, "7-6(0)"),
        ("tiebreak_at_12", 12, 7, "13-12(0)"),
        ("advantage", 20, 8, "22-20"),
        ("match_tiebreak", 0, 10, "[10-0]"),
    ],
)
def test_final_sets(final_set, level, points, scoreline):
    match = play(games(in_final_set(final_set=final_set), "AB" * level), "A" * (points - 1))
    assert shown(match, "match_point") == [A]
    assert shown(play(match, "A"), "scoreline") == f"6-0 0-6 {scoreline}"
    assert (verdict(match), law_of(match)) == ((["A"], "win"), "match")


@pytest.mark.parametrize("score", [(10, 8), (1, 0)])
def test_a_match_tiebreak_is_recorded_one_nil(score):
    assert shown(finals(in_final_set(final_set="match_tiebreak"), "set", score), "sets")[-1] == [1, 0]


@pytest.mark.parametrize(("best_of", "needed"), [(1, 1), (3, 2), (5, 3)])
def test_the_match_stops_when_it_is_won(best_of, needed):
    match = finals(start("tennis", best_of=best_of), "set", *[(3, 6)] * needed)
    assert verdict(match) == (["B"], "win")
    with refused("game_over"):
        play(match, "A")


def test_break_set_and_match_points():
    match = play(games(start("tennis"), "AAAAA"), "AAA")
    assert shown(match, "break_point", "set_point", "match_point") == ([A], [A], [])


@pytest.mark.parametrize(
    ("place", "law", "saying"),
    [
        ({"set_number": 1}, "set", "is over"),
        ({"set_number": 3}, "set", "not over"),
        ({"game_number": 1}, "game", "already been won"),
        ({"game_number": 3}, "game", "not over"),
    ],
)
def test_a_point_in_the_wrong_place(place, law, saying):
    with refused(law, saying=saying):
        games(start("tennis"), "A" * 7).apply("rally", winner=A, **place)


def test_code_violations():
    match = cards(start("tennis"), A, "warning")
    with refused("conduct"):
        cards(match, A, "warning")
    assert shown(cards(match, A, "point"), "call") == "0-15"
    assert shown(cards(match, A, "game", "game"), "games", "call") == ([0, 2], "0-0")
    with refused("conduct"):
        cards(match, A, "point")
    assert verdict(cards(match, A, "default")) == (["B"], "disqualification")


def test_a_point_penalty_can_end_the_match():
    match = play(games(start("tennis", best_of=1), "AAAAA"), "AAA")
    assert verdict(cards(match, B, "point")) == (["A"], "win")


def test_time_violations():
    match = cards(start("tennis"), A, "time_violation")
    assert shown(match, "attempt") == 1
    assert shown(cards(match, A, "time_violation"), "attempt", "call") == (2, "0-0")
    assert shown(cards(match, B, "time_violation", "time_violation"), "call") == "15-0"


def test_only_medical_and_official_stoppages():
    match = start("tennis")
    match.apply("timeout", side=A, kind="medical")
    with refused("timeout"):
        match.apply("timeout", side=A)


def test_a_leader_who_retires_loses():
    match = play(games(start("tennis"), "A" * 9), "AA")
    match.apply("forfeit", side=A, reason="retirement")
    assert verdict(match) == (["B"], "forfeit")
    assert shown(match, "sets") == [[6, 0], [3, 0]]


def test_a_fault_rules_out_a_walkover():
    match = start("tennis")
    match.apply("fault")
    with refused("forfeit"):
        match.apply("forfeit", side=A, reason="walkover")
    match.undo()
    match.apply("forfeit", side=A, reason="walkover")
    assert verdict(match) == (["B"], "forfeit")


def test_doubles_service_runs_through_a_tiebreak():
    match = pairs("tennis", doubles=True)
    assert before_each(match, "AAAABBBB" * 6, "serving_member")[::4] == ["A1", "B1", "A2", "B2"] * 3
    assert before_each(match, "A" * 7, "serving_member") == ["A1", "B1", "B1", "A2", "A2", "B2", "B2"]

    match.apply("lineup", side=B, members=["B2", "B1"])
    with refused("service_order"):
        match.apply("rally", winner=A, member="B1")
    match.apply("set_server", side=B, member="B1")
    match.apply("rally", winner=A, member="B1")
    with refused("service_error"):
        match.apply("set_server", side=B, member="A1")


def test_receivers_keep_their_courts():
    match = pairs("tennis", doubles=True)
    match.apply("lineup", side=B, members=["B1", "B2"], receiver="B2")
    assert before_each(match, "ABA", "receiving_member") == ["B2", "B1", "B2"]
    with refused("courts"):
        match.apply("rally", winner=A, receiver="B2")


def test_a_pair_is_bound_once_it_has_served_or_received():
    match = pairs("tennis", doubles=True)
    match.apply("lineup", side=B, members=["B1", "B2"], receiver="B1")
    games(match, "A").apply("lineup", side=B, members=["B2", "B1"])
    assert shown(match, "serving_member") == "B2"
    with refused("lineup", saying="serving order"):
        match.apply("lineup", side=A, members=["A2", "A1"])
    with refused("lineup", saying="receiving courts"):
        match.apply("lineup", side=B, members=["B2", "B1"], receiver="B2")
    with refused("lineup", saying="rest of the set"):
        games(match, "A").apply("lineup", side=B, members=["B1", "B2"])


@pytest.mark.parametrize(
    "lineup",
    [{"members": ["A1", "A1"]}, {"members": ["A1", "A3"]}, {"members": ["A1", "A2"], "receiver": "B1"}],
)
def test_bad_lineups(lineup):
    with refused("lineup"):
        pairs("tennis", doubles=True).apply("lineup", side=A, **lineup)


@pytest.mark.parametrize("offender", [{"member": "B1"}, {"member": "A1", "official": "coach"}])
def test_a_card_goes_to_one_person_of_the_side(offender):
    with refused("conduct"):
        cards(pairs("tennis", doubles=True), A, "warning", **offender)


WON = {"games": [6, 0]}


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"sets": [WON] * 3}, "after the match"),
        ({"sets": [WON] * 2, "games": [1, 0]}, "after the match"),
        ({"sets": [{"games": [8, 6]}]}, "cannot end"),
        ({"games": [6, 2]}, "would have ended"),
        ({"points": [4, 0], "in_play": True}, "would have ended"),
        ({"points": [1, 0]}, "not begun"),
        ({"faults": 1}, "second service"),
        ({"cards": [{"side": 0, "kind": "purple"}]}, "no card"),
        ({"lineups": [{"members": ["x", "y"]}, {}]}, "line-up"),
        ({"lineups": [{"members": ["x"], "receiver": "y"}, {}]}, "receiver"),
    ],
)
def test_impossible_states(changes, saying):
    assert_impossible(with_data(start("tennis"), **changes), saying)
