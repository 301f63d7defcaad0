from random import Random

import pytest

import ruleatlas
from ruleatlas.games.cards.pack import FULL_PACK
from tests.games.poker.hands import check_down, dealt, play, raise_range, singly, stacks
from tests.games.scripts import act, seated, seen_by, turn
from tests.support import assert_impossible, listed, offered, refused, with_data


def awards(match):
    return [
        (award["player"], award["chips"], award["category"]) for award in match.summary()["pots"][0]["awards"]
    ]


# Omaha


def test_the_pot_limit():
    heads_up, three_handed = dealt("G069", [1000] * 2), dealt("G069", [1000] * 3)
    assert (raise_range(heads_up), raise_range(three_handed)) == ([80, 120], [80, 140])
    assert raise_range(play(heads_up, "raise 120"))[1] == 360
    assert raise_range(play(three_handed, "raise 140"))[1] == 460
    with refused("pot_limit", saying="at most 360"):
        play(heads_up, "raise 1000")
    assert raise_range(play(heads_up, "call")) == [40, 240]


def test_omaha_plays_exactly_two_hole_cards():
    top = singly("AH KS KD 3C", "QS QD QC 5C") + ". 2H 7H 9H . JH . 4S"
    assert awards(check_down(dealt("G069", [1000] * 2, top))) == [(0, 80, "pair")]


def test_tied_lows_are_quartered_and_the_odd_chip_goes_high():
    top = singly("9C 9D TC TD", "AS 2S KS KD", "AC 2C QS JD") + ". 3H 7H 8D . KH . QC"
    match = check_down(play(dealt("G069", [1000] * 3, top, hi_lo=True, small_blind=5), "call, fold"))
    assert [award[:2] for award in awards(match)] == [(1, 43), (1, 21), (2, 21)]


def test_a_low_needs_three_low_ranks_on_the_board():
    top = singly("AS 2S 4D 5D", "KS KD QS JD") + ". 3H 7H 7D . KH . QC"
    assert stacks(check_down(dealt("G069", [1000] * 2, top, hi_lo=True))) == [960, 1040]


@pytest.mark.parametrize(("cards", "most"), [(4, 10), (5, 8), (6, 7)])
def test_the_pack_suffices_for_the_largest_table(cards, most):
    assert ruleatlas.get_game("G069", variant={"hole_cards": cards})["participants"]["max"] == most
    assert len(check_down(dealt("G069", [1000] * most, hole_cards=cards)).summary()["board"]) == 5


# Stud


def stud(*streets, stacks=None, **options):
    """The upcards of third street and those that follow."""
    players = len(streets[0].split())
    return dealt("G070", stacks or [1000] * players, ". " * 2 * players + " . ".join(streets), **options)


@pytest.mark.parametrize(
    ("upcards", "game", "seat"),
    [("2D 2C", "high", 1), ("AC 3S", "high", 1), ("KS KH", "razz", 0), ("AS 2C", "razz", 1)],
)
def test_who_brings_in(upcards, game, seat):
    match = stud(upcards, game=game)
    assert (turn(match), offered(match)) == ([seat], {"bring_in", "bet"})
    with refused("bring_in"):
        match.apply("fold")


def test_a_called_bring_in_gets_no_option():
    assert play(stud("2D 2C"), "bring_in, call").summary()["street"] == "fourth_street"


def test_capping_every_street():
    match = play(stud("2D 2C", "3D 4C", "5D 6C", "7D 8C"), "bring_in, bet 20, raise 40, raise 60, raise 80")
    with refused("fixed_limit"):
        play(match, "raise 100")
    play(match, "call, bet 20, raise 40, raise 60, raise 80, call")
    for _ in range(3):
        play(match, "bet 40, raise 80, raise 120, raise 160, call")
    assert match.summary()["pots"][0]["chips"] == 1290


def test_no_cap_heads_up():
    assert raise_range(play(stud("2D 2C", cap_heads_up=False), "bet 20, raise 40, raise 60, raise 80")) == [
        100,
        100,
    ]


def test_an_open_pair_allows_the_big_bet_which_then_fixes_the_size():
    match = play(stud("AD 2C", "KD 2H"), "bring_in, call")
    assert (turn(match), raise_range(match)) == ([1], [20, 40])
    assert raise_range(play(match, "bet 20")) == [40, 60]
    assert raise_range(play(match, "raise 60")) == [100, 100]
    assert raise_range(play(stud("AD 2C", "KD 2H", game="hi_lo"), "bring_in, call")) == [20, 20]


@pytest.mark.parametrize(
    ("fourth", "game", "seat"), [("9C 9S", "high", 0), ("8S 9C", "high", 1), ("9S AC", "razz", 1)]
)
def test_the_best_board_opens_and_suits_do_not_decide(fourth, game, seat):
    assert turn(play(stud("5C 5S", fourth, game=game), "bring_in, call")) == [seat]


def test_an_all_in_opener_passes_the_duty_on():
    assert turn(stud("9C 2C 3C", stacks=[1000, 5, 1000])) == [2]
    assert stud("9C 2C", stacks=[1000, 5]).is_over


def test_behind_an_all_in_low_card_each_may_fold_or_bring_in():
    match = play(stud("2C 9C 3C 4C", stacks=[5, 1000, 1000, 1000]), "fold")
    assert (turn(match), offered(match, "p2")) == ([2], {"fold", "bring_in", "bet"})
    assert ruleatlas.validate_state(match.state)["valid"]
    assert [pot["eligible"] for pot in play(match, "fold").summary()["pots"]] == [[0, 3]]


@pytest.mark.parametrize("behind", [3, 10])
def test_a_short_bring_in_is_no_bet_and_keeps_the_price(behind):
    match = stud("2C 9C 3C", stacks=[5 + behind, 1000, 1000])
    with refused("bring_in"):
        play(match, f"bet {behind}")
    assert (play(match, "bring_in").summary()["to_call"], raise_range(match)) == (10, [20, 20])


def test_the_big_bet_outlasts_the_open_pair_that_folds():
    match = play(stud("2C 9D KD", "2H 8D QD"), "bring_in, call, call, check, check, bet 20, fold")
    assert raise_range(match) == [40, 60]


def test_a_shared_last_card_counts_towards_the_best_board():
    boards = ["AC 2C 2D 2H 2S 3C 3D 3H", "KC 4C 4D 4H 4S 5C 5D 5H", "QC 6C 6D 6H 6S 7C 7D 7H"]
    match = play(stud(*boards, "JC 8C 8D 8H 8S 9C 9D 9H 3S"), "bring_in")
    while not match.summary()["board"]:
        match.apply("call" if match.summary()["to_call"] else "check")
    assert (match.summary()["board"], turn(match)) == (["3S"], [5])


@pytest.mark.parametrize(
    ("game", "final"), [("high", [1015, 985]), ("hi_lo", [1000, 1000]), ("razz", [985, 1015])]
)
def test_kings_against_a_seven_low(game, final):
    top = singly("KS KH QD", "2C 3D 4H") + ". JC 5S . 9D 7C . 9H TD . 8S JH"
    assert stacks(check_down(play(dealt("G070", [1000] * 2, top, game=game), "bring_in"))) == final


def test_eight_players_share_the_last_card():
    match = check_down(play(dealt("G070", [1000] * 8), "bring_in"))
    assert (len(match.summary()["board"]), set(map(len, seen_by(match, None)["hands"]))) == (1, {6})


def test_upcards_are_public_and_must_be_known():
    assert seen_by(stud("2D 2C"), None)["hands"] == [["?", "?", "2D"], ["?", "?", "2C"]]
    with refused("unknown_cards", "MISSING_INFORMATION"):
        seated("G070").apply("deal_to", player=0, cards=["AS", "KS", "??"])
    assert_impossible(with_data(play(stud("2D 2C"), "bring_in"), phase="bring_in"), "bring-in")
    with pytest.raises(ruleatlas.RuleError, match="less than the small bet"):
        seated("G070", bring_in=20)


# Draw

PAIRS = singly("AC AD KC KD 3C", "AH AS QC QD JC")


def drawing(top=PAIRS, players=2, **options):
    return check_down(dealt("G071", [1000] * players, top, **options))


def test_an_uncalled_raise_is_returned():
    summary = play(dealt("G071", [1000] * 2), "raise 120, fold").summary()
    assert (summary["returned"], summary["gains"]) == ([0, 80], [-40, 40])


def test_the_button_draws_last_and_only_the_count_is_public():
    match = drawing()
    assert (turn(match), seen_by(match, None)["stock"], len(listed(match, "discard"))) == ([0], 42, 31)
    with refused("own_cards"):
        match.apply("discard", cards=["AH"])
    match.apply("discard", cards=["KC", "KD", "3C"])
    match.apply("discard", cards=["JC"])
    view = seen_by(match, 1)
    assert (view["stock"], view["drawn"], view["discards"], turn(match)) == (
        38,
        [3, 1],
        [["?"] * 3, ["JC"]],
        [0],
    )


@pytest.mark.parametrize(("ranking", "final"), [("high", [2000, 0]), ("deuce_to_seven", [0, 2000])])
def test_all_in_players_still_draw(ranking, final):
    match = play(dealt("G071", [1000] * 2, PAIRS, ranking=ranking), "raise 1000, call")
    assert stacks(play(match, "stand_pat, stand_pat")) == final


def test_a_player_may_fold_instead_of_drawing():
    assert turn(play(drawing("", 3), "fold")) == [1]
    assert stacks(play(drawing(), "fold")) == [960, 1040]


def test_four_cards_are_drawn_only_to_a_shown_ace():
    match = drawing(max_draw=3)
    with refused("max_draw"):
        match.apply("discard", cards=["AC", "AD", "KC", "KD"])
    match.apply("discard", cards=["AD", "KC", "KD", "3C"])
    assert seen_by(match, 1)["hands"][0] == ["AC", "?", "?", "?", "?"]
    assert_impossible(with_data(match, shown_aces=["AH", None]), "shown ace")
    assert_impossible(with_data(match, turn=0), "not in order")


def test_a_reported_card_may_come_back_once_the_stock_has_run_out():
    match, pack = seated("G071", 6), list(FULL_PACK)
    for seat in range(6):
        match.apply("deal_to", player=seat, cards=pack[5 * seat : 5 * seat + 5])
    check_down(match).apply("discard", cards=pack[:5])
    with refused("deal", saying="already been dealt"):
        match.apply("deal_to", player=0, cards=pack[:5])
    match.apply("deal_to", player=0, cards=["??"] * 5)
    for seat in range(1, 6):
        match.apply("discard", cards=pack[5 * seat : 5 * seat + 5])
    match.apply("deal_to", player=5, cards=pack[:5])
    assert seen_by(match, 5)["hands"][5] == pack[:5]


def test_triple_draw_limits_double_halfway():
    match, sizes = drawing(draws=3, betting="fixed_limit"), []
    for _ in range(3):
        sizes.append(raise_range(play(match, "stand_pat, stand_pat"))[0])
        check_down(match)
    assert sizes == [40, 80, 80]


def test_the_reshuffle_leaves_out_the_drawers_own_discards():
    match, thrown = play(drawing("", 6), "fold"), []
    thrown.append(seen_by(match, 0)["hands"][0])
    for seat in range(1, 6):
        thrown.append(seen_by(match, seat)["hands"][seat])
        act(match, seat, "discard", cards=thrown[-1])
    assert (match.summary()["phase"], len(seen_by(match, 5)["hands"][5])) == ("reshuffling", 2)

    muck = [card for cards in thrown[:5] for card in cards]
    assert sorted(match.random_action(Random(0))["params"]["cards"]) == sorted(muck)
    with refused("reshuffle"):
        match.apply("reshuffle", cards=muck + thrown[5])
    match.apply("reshuffle", cards=muck)
    assert seen_by(match, 5)["hands"][5][2:] == muck[:3]
