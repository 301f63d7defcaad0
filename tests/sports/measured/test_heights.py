import json

import pytest

from tests.sports.measured.cards import column, event, rows, up, winners
from tests.support import assert_impossible, offered, places, refused, shared_records, with_data

RESULTS = {"O": "valid", "X": "foul", "-": "pass"}


def tries(match, marks):
    for mark in marks.replace(" ", ""):
        match.apply("attempt", player=up(match), result=RESULTS[mark])
    return match


def announced(game, players, heights_cm, standard_cm=None, **options):
    match = event(game, players, **options)
    match.apply("setup", heights_cm=heights_cm, standard_cm=standard_cm)
    return match


def four_at_224(**options):
    match = announced("high_jump", "ABCD", [220, 224, 227], **options)
    return rows(match, "tries", "XO O XXX", "O XO XXX", "- O XXX", "O O XXX")


@pytest.mark.parametrize("options", [{}, {"round": "final", "jump_off": False}])
def test_countback_counts_failures_and_not_jumps(options):
    match = four_at_224(**options)
    match.apply("confirm")
    assert places(match) == {"C": 1, "D": 1, "A": 3, "B": 4}


def test_a_jump_off_goes_down_after_failures_and_its_height_becomes_the_mark():
    match = four_at_224(round="final")
    with refused("confirmation"):
        match.apply("confirm")
    assert up(match, "player", "height_cm") == (2, 227)
    with refused("jump_off"):
        match.apply("attempt", player=2, result="pass")
    with refused("jump_off"):
        match.apply("attempt", player=0, result="valid")

    tries(match, "XX")
    assert up(match, "player", "height_cm") == (2, 225)
    assert winners(tries(match, "OX")) == ["C"]
    assert column(match, "mark") == ["2.24", "2.24", "2.25", "2.24"]
    assert column(match, "place") == [3, 4, 1, 2]


def test_those_beaten_in_a_jump_off_rank_by_how_long_they_lasted():
    match = rows(announced("pole_vault", "ABC", [570, 580], round="final"), "tries", *["O XXX"] * 3)
    tries(match, "XXX OOX")
    assert up(match, "height_cm") == (580,)
    tries(match, "XO")
    assert (column(match, "place"), column(match, "mark")) == ([2, 1, 3], ["5.75", "5.80", "5.70"])


def test_a_jump_off_ends_by_agreement_or_by_retirement():
    shared = tries(four_at_224(round="final"), "XX")
    shared.apply("share_first")
    assert winners(shared) == ["C", "D"]

    conceded = four_at_224(round="final")
    conceded.apply("retire", player=2)
    assert "share_first" not in offered(conceded)
    assert winners(conceded) == ["D"]


def test_a_replacement_try_in_a_jump_off():
    match = tries(four_at_224(round="final"), "X")
    match.apply("rerun", player=2)
    assert up(match) == 2
    tries(match, "XX O")
    with refused("foul"):
        match.apply("rerun", player=3)


def test_pole_vault_qualifying_goes_first_by_tries_at_the_best_height():
    match = announced("pole_vault", "ABCD", [540, 560, 570, 575], 575, advance=2)
    tries(match, "O--O XO-O XX-".replace("XX-", "X-"))
    tries(match, "OXXO OX X  XXO XX XX")
    assert column(match, "tries")[0] == ["O", "XX-", "O", "XXX"]
    assert column(match, "qualified") == ["q", None, None, "Q"]
    assert (column(match, "status")[2], column(match, "place")) == ("nm", [2, 3, None, 1])
    with refused("qualifying"):
        match.apply("attempt", player=3, result="valid")


def test_three_failures_in_a_row_count_across_heights():
    match = tries(announced("high_jump", "A", [220, 224, 227]), "X- XX")
    with refused("three_failures"):
        match.apply("attempt", player=0, result="valid")
    with refused("three_failures"):
        rows(announced("high_jump", "A", [220, 224, 227]), "tries", "X- XXO")


def test_all_tied_for_the_last_spot_qualify():
    assert column(four_at_224(advance=1), "qualified") == [None, None, "q", "q"]


@pytest.mark.parametrize(
    ("game", "heights_cm"),
    [
        ("high_jump", [220, 221]),
        ("high_jump", [220, 223, 227]),
        ("pole_vault", [540, 544]),
        ("pole_vault", [540, 530]),
    ],
)
def test_the_progression(game, heights_cm):
    with refused("progression"):
        announced(game, "A", heights_cm)
    match = announced(game, "A", heights_cm[:-1])
    with refused("progression"):
        match.apply("height", height_cm=heights_cm[-1])


def test_heights_given_as_they_come():
    match = event("high_jump", "ABC")
    match.apply("start_list", player=2, opening_cm=224)
    with refused("progression", "MISSING_INFORMATION"):
        match.apply("attempt", player=0, result="valid")
    match.apply("height", height_cm=220)
    with refused("rounds"):
        match.apply("attempt", player=2, result="valid")

    tries(match, "X")
    with refused("rounds", saying="A must first"):
        match.apply("height", height_cm=224)
    match.apply("attempt", player=0, result="valid", out_of_order=True)
    match.apply("height", height_cm=224)
    assert column(match, "tries") == [["XO"], ["-"], []]
    tries(match, "O")
    with refused("progression"):
        match.apply("height", height_cm=220)
    with refused("start_list"):
        match.apply("start_list", player=0, opening_cm=230)


def test_the_winner_chooses_further_heights():
    match = tries(announced("high_jump", "AB", [230, 233, 236], round="final"), "OO OXXX")
    match.apply("height", height_cm=246)
    tries(match, "XO")
    match.apply("height", height_cm=247)
    match.apply("retire", player=0)
    assert (winners(match), column(match, "mark")) == (["A"], ["2.46", "2.30"])


def test_only_the_winner_has_tries_at_heights_that_were_not_announced():
    match = event("high_jump", round="final")
    match.apply("setup", heights_cm=[230, 233], winners_heights_cm=[246])
    rows(match, "tries", "O O XXX", "O X- XX")
    with refused("progression"):
        match.apply("confirm")
    match.apply("sheet", player=1, tries=["o", "xxx", ""])
    assert winners(match) == ["A"]


@pytest.mark.parametrize(
    ("game", "players", "first_s", "following_s"),
    [
        ("high_jump", 4, 60, 120),
        ("high_jump", 3, 90, 120),
        ("high_jump", 1, 180, 180),
        ("pole_vault", 4, 60, 180),
        ("pole_vault", 2, 120, 180),
        ("pole_vault", 1, 300, 300),
    ],
)
def test_the_clock_counts_those_yet_to_enter(game, players, first_s, following_s):
    match = announced(game, "ABCD"[:players], [200, 210])
    for seat in range(1, players):
        match.apply("start_list", player=seat, opening_cm=210)
    assert up(match, "time_allowed_ms") == (first_s * 1000,)
    assert up(tries(match, "X"), "time_allowed_ms") == (following_s * 1000,)


def test_a_broken_pole_adds_no_failure():
    match = tries(announced("pole_vault", "A", [540, 560]), "XX")
    match.apply("attempt", player=0, result="broken", uprights_cm=80)
    assert column(tries(match, "O"), "tries") == [["XXO"]]
    for params in (
        {"result": "broken"},
        {"result": "valid", "uprights_cm": 40},
        {"result": "valid", "reason": "bar"},
    ):
        with refused("foul"):
            announced("high_jump", "A", [200]).apply("attempt", player=0, **params)


def test_a_replacement_try_is_only_at_the_present_height():
    match = tries(announced("high_jump", "AB", [220, 224]), "XO X")
    match.apply("rerun", player=0)
    assert column(match, "tries") == [["X"], ["O"]]
    tries(match, "O O")
    with refused("foul"):
        match.apply("rerun", player=1)


def test_a_round_closes_when_no_more_than_the_quota_remain():
    match = tries(announced("high_jump", "ABC", [220, 224], advance=2), "OOX")
    with refused("closing"):
        match.apply("close_round")
    tries(match, "XX X").apply("close_round")
    with refused("rounds"):
        match.apply("height", height_cm=226)
    match.apply("confirm")
    assert column(match, "qualified") == ["q", "q", None]


def test_bare_rows_and_faulty_rows():
    match = announced("high_jump", "AB", [220, 224], round="final")
    match.apply("sheet", player=0, height_cm=224)
    match.apply("sheet", player=1, tries=["O", "O"], height_cm=224)
    assert match.outcome()["status"] == "indeterminate"

    for params in ({"tries": ["OX"]}, {"tries": ["O", "O", "O"]}):
        with refused("three_failures"):
            match.apply("sheet", player=0, **params)
    with refused("sheet"):
        match.apply("sheet", player=0, tries=["O"], height_cm=224)
    with refused("sheet", "MISSING_INFORMATION"):
        match.apply("sheet", player=0)
    with refused("qualifying"):
        rows(announced("high_jump", "A", [220, 224], 220), "tries", "O X")


def test_impossible_states():
    match = announced("high_jump", "A", [220])
    assert_impossible(with_data(match, announced=2), "announced")
    assert_impossible(with_data(match, athletes=[{"tries": ["O", "O"]}]), "does not fit")


def real_final(index, **options):
    final = json.loads(shared_records("results", "S114-high-jump", "competitions.json").read_text())[index]
    heights = [int(height.replace(".", "")) for height in final["heights"]]
    regular = next((at for at in range(1, len(heights)) if heights[at] <= heights[at - 1]), len(heights))
    match = announced("high_jump", [each["bib"] for each in final["athletes"]], heights[:regular], **options)
    for seat, athlete in enumerate(final["athletes"]):
        match.apply("sheet", player=seat, tries=athlete["attempts"][:regular])
    return match, final["athletes"], heights[regular:]


def test_the_olympic_final_of_2016():
    match, athletes, _ = real_final(0, round="final")
    match.apply("confirm")
    assert column(match, "place") == [int(each["place"].rstrip("=")) for each in athletes]


def test_a_schools_final_whose_jump_off_ended_in_a_shared_title():
    match, athletes, jump_off_heights = real_final(1, round="final", free_heights=True)
    for height_cm, mark in zip(jump_off_heights, athletes[2]["attempts"][-5:], strict=True):
        assert up(match, "height_cm") == (height_cm,)
        tries(match, mark.upper() * 2)
    match.apply("share_first")
    assert winners(match) == [each["bib"] for each in athletes if each["place"] == "1"]
