import pytest

import ruleatlas
from tests.games.poker.hands import DRY_BOARD, check_down, dealt, play, raise_range, singly, stacks
from tests.games.scripts import act, seated, seen_by, stacked, turn
from tests.support import assert_impossible, law_of, offered, places, refused, with_data

RANKED = singly("AS AH", "KS KH", "QS QH") + DRY_BOARD


def holdem(stacks=(1000, 1000), top="", **options):
    return dealt("G068", list(stacks), top, **options)


def test_heads_up_the_button_is_first_before_the_flop_and_last_after():
    match = holdem()
    assert (match.summary()["bets"], turn(match)) == ([40, 20], [1])
    with refused("in_turn"):
        act(match, 0, "raise", to=120)
    play(match, "call")
    assert offered(match, "p0") == {"fold", "check", "raise"}
    assert turn(play(match, "check")) == [0]
    assert stacks(play(match, "bet 40, fold")) == [1040, 960]
    assert match.outcome()["winners"] == ["p0"]
    assert seen_by(match, 1)["hands"][0] == ["?", "?"]


def test_side_pots_and_the_uncalled_bet():
    match = play(holdem([100, 300, 500], RANKED), "raise 500, call, call")
    summary = match.summary()
    assert [(pot["chips"], pot["eligible"]) for pot in summary["pots"]] == [(300, [0, 1, 2]), (400, [1, 2])]
    assert (summary["returned"], summary["stacks"]) == ([0, 0, 200], [300, 400, 200])
    assert summary["pots"][0]["awards"] == [
        {
            "player": 0,
            "chips": 300,
            "share": "whole",
            "category": "pair",
            "cards": ["AH", "AS", "JD", "9H", "7D"],
        }
    ]
    assert seen_by(match, None)["hands"][2] == ["QS", "QH"]
    assert places(match) == {"p0": 1, "p1": 2, "p2": 3}


def test_the_smallest_raise_is_the_last_full_one():
    match = play(holdem(), "raise 100")
    [offer] = [each for each in match.legal_actions("p0")["action_types"] if each["type"] == "raise"]
    assert offer["params_schema"]["to"] == {"type": "integer", "minimum": 160, "maximum": 1000}
    with refused("minimum_raise", saying="at least 160"):
        play(match, "raise 159")
    with refused("table_stakes", saying="all-in at 1000"):
        play(match, "raise 1001")


@pytest.mark.parametrize(
    ("before", "move"), [("", "check"), ("", "bet 80"), ("call", "call"), ("call, check", "raise 80")]
)
def test_a_move_must_fit_the_bet_faced(before, move):
    match = play(holdem(), before) if before else holdem()
    with refused("betting"):
        play(match, move)


def test_a_short_all_in_does_not_reopen_the_betting():
    match = play(holdem([130, 1000, 1000]), "raise 100, raise 130")
    assert raise_range(match) == [190, 1000]
    with refused("reopening"):
        play(match, "call, raise 300")


def test_short_all_ins_that_add_up_to_a_raise_reopen_it():
    assert raise_range(play(holdem([160, 1000, 1000, 130]), "raise 100, raise 130, raise 160, call")) == [
        220,
        1000,
    ]


def test_nobody_raises_players_who_are_all_in_or_with_too_little():
    with refused("table_stakes", saying="every opponent"):
        play(holdem([1000, 300]), "raise 300, raise 600")
    with refused("table_stakes", saying="no more than it takes"):
        play(holdem([300, 1000]), "raise 300, raise 600")


def test_only_the_raisers_own_short_stack_lowers_the_minimum():
    assert raise_range(holdem([55, 1000])) == [80, 1000]
    assert raise_range(holdem([1000, 55])) == [55, 55]


def test_a_short_big_blind_keeps_the_price_only_in_a_multiway_pot():
    assert holdem([1000, 15, 1000]).summary()["to_call"] == 40
    assert holdem([30, 1000]).summary()["to_call"] == 10
    assert holdem([15, 1000]).summary()["returned"] == [0, 5]


def test_a_sixth_card_breaks_no_tie_and_the_odd_chip_goes_left_of_the_button():
    top = singly("2D 3D", "9S 4H", "8S 4C") + ". AS AH KD . KC . QH"
    match = check_down(play(holdem([1000] * 3, top, small_blind=5), "call, fold"))
    assert stacks(match) == [995, 1003, 1002]


def test_a_split_heads_up_pot_is_a_draw():
    match = check_down(holdem(top=singly("2D 3D", "2H 3H") + ". AS KS QS . JS . TS"))
    assert match.outcome()["result_kind"] == "draw"


def test_a_player_all_in_for_part_of_the_ante_wins_that_much_from_each():
    assert stacks(check_down(holdem([4, 1000, 1000], RANKED, ante=10))) == [12, 1042, 950]


def test_the_big_blind_ante_is_dead_and_yields_to_the_blind():
    match = holdem([100, 50, 1000], RANKED, ante=40, big_blind_ante=True)
    assert (match.summary()["bets"], match.summary()["pot"]) == ([20, 40, 0], 70)
    assert stacks(check_down(match)) == [190, 0, 960]


def test_a_dead_ante_counts_among_the_chips_that_place_the_broke():
    top = singly("KS KH", "QS QH", "AS AH") + DRY_BOARD
    match = play(
        holdem([80, 100, 1000], top, ante=40, big_blind_ante=True, hands=0), "raise 1000, call, call"
    )
    assert places(match) == {"p2": 1, "p1": 2, "p0": 3}


def test_odd_chips_go_singly_in_each_pot():
    top = singly("2D 3D", "2H 3H", "2C 3C", "4D 5D") + ". AS KS QS . JS . TS"
    match = play(holdem([101, 1000, 1000, 1000], top), "raise 102, call, call, call, fold")
    pots = check_down(match).summary()["pots"]
    assert [[award["chips"] for award in pot["awards"]] for pot in pots] == [[135, 135, 134], [2, 1]]


def test_a_short_opening_bet_is_raised_in_full_but_not_by_who_checked():
    match = play(holdem([1000, 55, 1000]), "call, call, check, check, bet 15")
    assert raise_range(match) == [55, 960]
    assert offered(play(match, "call"), "p0") == {"fold", "call"}


@pytest.mark.parametrize(("all_in", "next_raise"), [(139, [160, 160]), (140, None)])
def test_half_a_raise_counts_towards_the_cap(all_in, next_raise):
    match = holdem([all_in, 1000, 1000, 1000], betting="fixed_limit")
    assert raise_range(play(match, f"raise 80, raise 120, raise {all_in}")) == next_raise


def test_the_last_hands_pots_stay_in_view_during_the_next():
    match = play(holdem(hands=2), "fold")
    match.apply("deal", cards=stacked(""))
    assert [pot["chips"] for pot in match.summary()["pots"]] == [40]
    assert_impossible(with_data(match, hands_played=0), "no hand has ended")


def test_a_straddle_acts_last_and_sets_the_raise():
    match = holdem([1000] * 4, straddle=True)
    assert (turn(match), raise_range(match)) == ([3], [160, 1000])
    assert turn(play(match, "call, call, call")) == [2]
    assert holdem(straddle=True).summary()["bets"] == [40, 20]
    assert holdem([1000, 1000, 70], straddle=True).summary()["bets"] == [20, 40, 0]


def test_fixed_limit_sizes_and_cap():
    match = holdem(betting="fixed_limit")
    with refused("fixed_limit", saying="may go to 80"):
        play(match, "raise 100")
    with refused("fixed_limit", saying="3 raises"):
        play(match, "raise 80, raise 120, raise 160, raise 200")
    assert raise_range(play(match, "call")) == [40, 40]
    assert raise_range(play(match, "check, check")) == [80, 80]


@pytest.mark.parametrize(("all_in", "next_raise", "reopened"), [(19, 40, False), (20, 60, True)])
def test_half_a_bet_counts_in_fixed_limit(all_in, next_raise, reopened):
    match = holdem([1000, 40 + all_in, 1000], betting="fixed_limit")
    play(match, f"call, call, check, check, bet {all_in}")
    assert raise_range(match) == [next_raise, next_raise]
    assert ("raise" in offered(play(match, "call"), "p0")) == reopened


def test_a_session_moves_the_button_and_drops_the_broke():
    match = play(
        holdem([1000, 200, 100, 1000], singly("AS AH", "KS KH", "QS QH", "4D 5C") + DRY_BOARD, hands=0),
        "raise 100, fold, raise 200, call",
    )
    match.apply("deal", cards=stacked(singly("KS KH", "AS AH") + DRY_BOARD))
    assert (match.summary()["button"], match.summary()["bets"]) == (0, [20, 0, 0, 40])
    play(match, "raise 1300, call")
    assert (places(match), law_of(match)) == ({"p0": 1, "p3": 2, "p1": 3, "p2": 4}, "session")


def test_a_set_number_of_hands_is_ranked_by_gain():
    match = play(holdem([500, 5000], hands=2), "fold")
    with refused("setup"):
        match.apply("setup", button=0)
    match.apply("deal", cards=stacked(""))
    play(match, "call, fold")
    assert [(row["player_id"], row["score"]) for row in match.outcome()["placements"]] == [
        ("p0", 60),
        ("p1", -60),
    ]


def test_the_button_and_other_blinds_can_be_set_up():
    match = seated("G068", 3)
    match.apply("setup", button=0, antes=[7, 0, 0])
    match.apply("post_blinds", blinds=[80, 20, 40], opener=1)
    match.apply("deal", cards=stacked(""))
    assert (turn(match), match.summary()["pot"], match.summary()["to_call"]) == ([1], 147, 60)


def test_a_pack_is_whole_and_the_blinds_are_in_order():
    with refused("whole_pack"):
        seated("G068").apply("deal", cards=["AS"] * 52)
    with pytest.raises(ruleatlas.RuleError, match="small blind is larger"):
        seated("G068", small_blind=50)


def reported(stacks, *hands):
    match = seated("G068", len(stacks))
    match.apply("setup", stacks=stacks)
    for seat, hand in enumerate(hands):
        match.apply("deal_to", player=seat, cards=hand.split())
    return match


def run_out(match):
    for cards in ("2C 7D 9H", "3S", "JD"):
        match.apply("deal_board", cards=cards.split())
    return match


def test_reported_cards_must_be_due_and_new():
    match = reported([1000, 1000], "AS AH", "?? ??")
    with refused("deal", saying="p1 is to act"):
        match.apply("deal_board", cards=["2C"])
    with refused("deal", saying="no shared card"):
        reported([1000, 1000], "AS AH").apply("deal_board", cards=["2C"])
    with refused("deal", saying="owed 0"):
        match.apply("deal_to", player=0, cards=["2C"])
    with refused("showdown"):
        match.apply("show")
    play(match, "call, check")
    for cards in (["AS"], ["2C", "2C"], ["1X"], ["2C", "3C", "4C", "5C"]):
        with refused("deal"):
            match.apply("deal_board", cards=cards)
    with refused("unknown_cards", "MISSING_INFORMATION"):
        match.apply("deal_board", cards=["??"])


def test_unknown_cards_are_named_when_they_are_shown():
    match = run_out(play(reported([1000, 1000], "AS AH", "?? ??"), "raise 1000, call"))
    assert seen_by(match, 1)["hands"][0] == ["?", "?"]
    with refused("showdown", saying="was dealt AS AH"):
        act(match, 0, "show", cards=["AS", "AD"])
    with refused("unknown_cards", "MISSING_INFORMATION"):
        act(match, 1, "show")
    with refused("deal"):
        act(match, 1, "show", cards=["JD", "JC"])
    act(match, 0, "show")
    assert stacks(act(match, 1, "show", cards=["JS", "JC"])) == [0, 2000]


def test_a_side_pot_goes_to_the_last_of_its_players_to_muck():
    match = play(reported([100, 300, 300], "KS KH", "AS AH", "QS QH"), "raise 300, call, call")
    act(run_out(act(match, 1, "muck")), 2, "muck")
    assert stacks(match) == [300, 0, 400]


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"stacks": [960, 981]}, "chips"),
        ({"street": 4}, "no such street"),
        ({"street": 1}, "do not fit the flop"),
        ({"folded": [0, 0]}, "twice"),
        ({"folded": [0]}, "decided"),
        ({"phase": "waiting"}, "nothing is dealt"),
        ({"phase": "ended"}, "not settled"),
        ({"phase": "showdown"}, "waits for no cards"),
        ({"phase": "dealing"}, "no card is due"),
        ({"phase": "drawing"}, "neither"),
        ({"hands": [["AS", "AS"], ["2C", "3C"]]}, "pack"),
        ({"hands_played": 1}, "last hand"),
        ({"eliminated": [[0]]}, "eliminated"),
        ({"shown": [0]}, "no decision"),
        ({"round": {"step": 40, "acted": [None, None], "price": 30}}, "above the price"),
    ],
)
def test_impossible_states(changes, saying):
    assert_impossible(with_data(holdem(), **changes), saying)
