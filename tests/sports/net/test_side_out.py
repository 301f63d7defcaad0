"""Racquetball and pickleball."""

from tests.sports.net.sheets import (
    A,
    B,
    before_each,
    cards,
    changes_of_ends,
    finals,
    pairs,
    play,
    shown,
    start,
    verdict,
)
from tests.support import assert_impossible, refused, with_data


def test_only_the_server_scores_so_the_server_must_be_known():
    assert shown(play(start("racquetball"), "ABBAA"), "points", "server") == ([2, 1], A)
    with refused("toss", "MISSING_INFORMATION"):
        play(start("racquetball", server=None), "A")


def test_a_scoreless_rally_rules_out_a_walkover():
    with refused("forfeit"):
        play(start("racquetball"), "B").apply("forfeit", side=A, reason="walkover")


def test_racquetball_serves():
    match = start("racquetball")
    match.apply("fault")
    assert shown(match, "server", "attempt") == (A, 2)
    match.apply("fault")
    match.apply("fault", kind="out")
    assert shown(match, "server", "points") == (A, [0, 0])
    single = start("racquetball", serves=1)
    single.apply("fault")
    assert shown(single, "server") == B


def test_racquetball_tiebreaker_goes_by_total_points():
    match = finals(start("racquetball"), "game", (15, 10), (13, 15))
    assert shown(match, "server") == A
    with refused("toss"):
        match.apply("toss", side=B)
    match.apply("toss", side=A, choice="receive")
    match.apply("timeout", side=A)
    assert verdict(play(match, "B" * 11)) == (["B"], "win")
    assert shown(finals(start("racquetball"), "game", (15, 10), (10, 15)), "server") is None


def test_racquetball_technical_fouls():
    match = cards(start("racquetball"), A, "technical_warning", "technical_foul")
    assert shown(match, "points", "server") == ([-1, 0], A)
    assert_impossible(with_data(match, points=[-2, 0]), "technical fouls")
    assert verdict(cards(match, A, "technical_foul", "technical_foul")) == (["B"], "disqualification")


def test_racquetball_doubles_and_rally_scoring():
    match = pairs("racquetball", doubles=True)
    assert before_each(match, "BAABB", "serving_member") == ["A1", "B1", "B2", "A1", "A2"]
    assert shown(play(start("racquetball", scoring="rally_11"), "BA"), "points") == [1, 1]
    assert_impossible(with_data(start("racquetball"), hands_lost=1), "second server")


def test_pickleball_singles_court():
    assert shown(play(start("pickleball"), "ABBA"), "points", "server", "court") == ([1, 1], A, "left")


def test_pickleball_doubles_calls():
    match = pairs("pickleball", doubles=True)
    assert shown(match, "call") == "0-0-2"
    seen = [shown(play(match, winner), "call", "serving_member", "court") for winner in "ABAB"]
    assert seen == [
        ("1-0-2", "A1", "left"),
        ("0-1-1", "B1", "right"),
        ("0-1-2", "B2", "left"),
        ("1-1-2", "B2", "right"),
    ]
    assert shown(play(match, "A"), "call", "serving_member", "receiving_member") == ("1-1-1", "A2", "B2")
    match.apply("set_server", side=A, member="A1")
    assert shown(match, "serving_member") == "A1"


def test_pickleball_technical_fouls():
    match = cards(play(start("pickleball"), "AA"), A, "technical_warning", "technical_warning")
    assert shown(match, "points", "court") == ([1, 0], "left")
    assert shown(cards(match, B, "technical_foul"), "points", "server") == ([2, 0], A)
    assert shown(cards(match, A, "game_forfeit"), "scoreline", "server") == ("0-11", B)


def test_pickleball_freeze_needs_service_to_win():
    match = play(start("pickleball", scoring="rally_freeze"), "A" * 10 + "BA")
    assert shown(match, "points", "server") == ([10, 1], A)
    assert shown(play(start("pickleball", scoring="rally"), "A" * 10 + "BA"), "score") == [1, 0]


def test_pickleball_ends_timeouts_and_lets():
    match = start("pickleball", best_of=1)
    assert changes_of_ends(match, "A" * 8) == [6]
    match.apply("timeout", side=A)
    match.apply("timeout", side=A)
    with refused("timeout"):
        match.apply("timeout", side=A)
    with refused("let"):
        match.apply("let", scope="service")
