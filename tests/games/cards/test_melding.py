"""Rummy and Canasta."""

from random import Random

import pytest

from tests.games.cards.tables import (
    act,
    asks,
    dealt,
    impossible,
    last_hand,
    left_over,
    passes,
    phase,
    position,
    refuses,
    score,
    seated,
    seen,
    suit_of,
    turn,
    whole_pack,
    winners,
)
from tests.support import law_of, listed


def rummy(hands, melds=(), variant=None, discards="2C", **more):
    tabled = [{"cards": meld.split()} for meld in melds]
    return position(
        "rummy",
        hands,
        "stock",
        variant,
        " ".join([*melds, discards]),
        melds=tabled,
        discards=discards.split(),
        **more,
    )


@pytest.mark.parametrize(
    ("variant", "earlier", "total"),
    [
        ({}, [], 28),
        ({"rummy_bonus": True}, [], 56),
        ({"rummy_bonus": True}, [0], 28),
        ({"ace": "either"}, [], 42),
    ],
)
def test_the_winner_scores_the_other_hand(variant, earlier, total):
    match = rummy(["5H 6H 7H", "KS TS 7S AS"], variant=variant, laid_earlier=earlier)
    match.apply("meld", cards=["7H", "5H", "6H"])
    assert (score(match), law_of(match)) == ([total, 0], "going_out")


@pytest.mark.parametrize(("ace", "runs"), [("low", {"AH 2H 3H"}), ("either", {"AH 2H 3H", "QH KH AH"})])
def test_runs_never_turn_the_corner(ace, runs):
    match = rummy(["QH KH AH 2H 3H", "KS"], variant={"ace": ace})
    assert {" ".join(each["cards"]) for each in listed(match, "meld")} == runs
    refuses(match, "melding", "meld", cards=["KH", "AH", "2H"])


def test_laying_off():
    match = rummy(["8H 9H KD 3D", "KS"], ["5H 6H 7H", "8C 8D 8S"])
    refuses(match, "laying_off", "lay_off", "fits no meld", card="9H")
    refuses(match, "laying_off", "lay_off", "no meld 2", card="8H", meld=2)
    asks(match, "laying_off", "lay_off", card="8H")
    match.apply("lay_off", card="8H", meld=0)
    match.apply("lay_off", card="9H")
    assert seen(match)["melds"][0]["cards"] == ["5H", "6H", "7H", "8H", "9H"]
    impossible(match, "neither", melds=[{"cards": ["5H", "6H", "7H", "8H", "9H", "8C", "8D", "8S"]}])


def test_a_turn_of_rummy():
    match = rummy(["5H 6H 7H", "KS"], phase="drawing", variant={"must_discard": True}, discards="8H")
    refuses(match, "drawing", "meld", cards=["5H", "6H", "7H"])
    match.apply("take_discard")
    refuses(match, "discarding", "discard", card="8H")
    refuses(match, "discarding", "meld", cards=["5H", "6H", "7H", "8H"])
    match.apply("meld", cards=["5H", "6H", "7H"])
    match.apply("discard", card="8H")
    assert winners(match) == [0]


def test_an_empty_stock_is_made_from_all_discards_but_the_top():
    match = position("rummy", ["5H 6H", "KS"], "discards")
    match.apply("discard", card="5H")
    match.apply(match.draw(Random(0)))
    assert (seen(match)["discards"], match.summary()["stock"], turn(match)) == (["5H"], 49, 1)


def test_jokers():
    match = rummy(["XX XX 5H 6H 7H KD 3C", "KS"], variant={"jokers": 2})
    asks(match, "jokers", "meld", cards=["XX", "5H", "6H"])
    refuses(match, "jokers", "meld", cards=["XX", "XX", "6H"], joker="7H")
    refuses(match, "jokers", "meld", cards=["5H", "7H", "6H"], joker="7H")
    match.apply("meld", cards=["XX", "5H", "6H"], joker="7H")
    asks(match, "jokers", "lay_off", card="XX")
    refuses(match, "jokers", "lay_off", card="XX", joker="8H")
    match.apply("swap_joker", meld=0)
    refuses(match, "jokers", "swap_joker", meld=0)
    assert {each["joker"] for each in listed(match, "lay_off")} == {"4H", "8H"}


KINGS = "KC KC KD KD KH KH KS"
NINES = "9C 9C 9D 9D 9H XX 2C"


def canasta(hand, melds=(), pile="4C", variant=None, partner="AS 5S", rest="stock", **more):
    tabled = [{meld[0]: meld.split() for meld in melds}, {}]
    threes = more.get("red_threes", [[], []])
    also = " ".join([*melds, pile, *threes[0], *more.get("stock", [])])
    hands = [hand, "6S", partner, "7S"]
    if rest == "pile":  # The stock is as given, and the other team holds what is left.
        spare = left_over(whole_pack(seated("canasta", 4)), *map(str.split, [*hands, also]))
        more["red_threes"] = [threes[0], [card for card in spare if card in ("3D", "3H")]]
        also, rest = " ".join([also, *more["red_threes"][1]]), ("hands", 1)
    return position("canasta", hands, rest, variant, also, melds=tabled, pile=pile.split(), **more)


def lays(*groups):
    """Each group's wild cards join the rank of its first card."""
    wilds_on = [group[0] for group in groups for card in group.split() if card[0] in "2X"]
    return {"cards": " ".join(groups).split(), "wilds_on": wilds_on}


def test_the_score_of_a_hand():
    match = canasta("4D", [KINGS, NINES], red_threes=[["3H"], []])
    match.apply("discard", card="4D")
    assert score(match)[0] == 1165


@pytest.mark.parametrize(("total", "needed"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (3000, 120)])
def test_the_minimum(total, needed):
    assert canasta("4D 4H", carried=[total, 0]).summary()["minimum"][0] == needed


def test_what_a_meld_is():
    match = canasta("AC AD 8C 8D 8H 2C 2D 2H XX 3C 3C 3S 5D 5H")
    refuses(match, "minimum", "meld", **lays("8C 8D 8H"))
    refuses(match, "melds", "meld", "two naturals", **lays("AC 2C XX"))
    refuses(match, "melds", "meld", "more than 3", **lays("AC AD 2C 2D 2H XX"))
    refuses(match, "melds", "meld", "short of three", cards=["AC", "AD", "8C"])
    refuses(match, "melds", "meld", "2 ranks are named", cards=["AC", "AD", "XX"], wilds_on=["A", "8"])
    asks(match, "melds", "meld", cards=["AC", "AD", "5D", "5H", "2C", "XX"])
    refuses(match, "melds", "meld", "no card", cards=[])
    refuses(match, "black_threes", "meld", "not going out", **lays("AC AD XX", "3C 3C 3S"))
    refuses(match, "black_threes", "meld", "not all", **lays("3C 3S XX"))
    match.apply("meld", **lays("8C 8D 8H", "5D 5H 2C"))
    asks(match, "melds", "meld", cards=["XX"])
    match.apply("meld", cards=["XX"], wilds_on=["8"])
    assert len(seen(match)["melds"][0]["8"]) == 4


@pytest.mark.parametrize(
    ("pile", "melds", "laid", "law"),
    [
        ("4C 8S", ["KC KD KH"], ["8C 2C"], None),
        ("4C KS", ["KC KD KH"], [], None),
        ("2D 8S", ["KC KD KH"], ["8C 8D"], None),
        ("2D 8S", ["KC KD KH"], ["8C 2C"], "frozen_pile"),
        ("3D KS", ["KC KD KH"], [], "frozen_pile"),
        ("4C 8S", [], ["8C 2C", "AC AD AH"], "frozen_pile"),
        ("8H 8H 8S", [], ["8C 8D"], "minimum"),
        ("3D 8S", [], ["8C 8D 2C"], None),
        ("4C 3S", ["KC KD KH"], [], "taking_the_pile"),
        ("4C XX", ["KC KD KH"], [], "taking_the_pile"),
    ],
)
def test_taking_the_pile(pile, melds, laid, law):
    match = canasta("8C 8D 2C AC AD AH 5D 6D", melds, pile, phase="drawing")
    if law:
        refuses(match, law, "take_pile", **lays(*laid))
        return
    stock = match.summary()["stock"]
    match.apply("take_pile", **lays(*laid))
    assert (match.summary()["pile"], match.summary()["stock"]) == (0, stock)
    assert seen(match)["red_threes"][0] == ["3D"] * ("3D" in pile)


def test_other_bars_to_the_pile():
    refuses(canasta("5D", [KINGS], "KS", phase="drawing"), "taking_the_pile", "take_pile", "pile of one")
    match = canasta("5D 6D", [KINGS], "3C KS", {"black_three_freezes": True}, phase="drawing")
    refuses(match, "frozen_pile", "take_pile")


def test_going_out_needs_a_canasta():
    refuses(canasta("KS 5D", ["KC KD KH"]), "going_out", "meld", **lays("KS"))
    refuses(canasta("KS 5D", [KINGS], variant={"canastas_to_go_out": 2}), "going_out", "meld", **lays("KS"))
    match = canasta("3C 3C 3S", [KINGS])
    match.apply("meld", **lays("3C 3C 3S"))
    assert last_hand(match)[0]["going_out"] == 100


@pytest.mark.parametrize(
    ("melds", "added", "bonus"), [([], [], 200), (["KC KD KH"], [], 200), (["KC KD KH"], ["KS"], 100)]
)
def test_going_out_concealed_needs_no_minimum(melds, added, bonus):
    fours = "4D 4D 4H 4H 4S 4S 4C"
    match = canasta(" ".join([fours, *added]), melds, carried=[3000, 0])
    match.apply("meld", **lays(fours, *added))
    assert last_hand(match)[0]["going_out"] == bonus


@pytest.mark.parametrize("go_out", [True, False])
def test_partners_answer_binds(go_out):
    match = canasta("8C 8D 8H 5D", [KINGS])
    refuses(match, "permission", "ask_partner", cards=[])
    match.apply("ask_partner", **lays("8C 8D 8H"))
    assert "8C" not in str(seen(match, 2))
    act(match, 2, "answer", go_out=go_out)
    assert (phase(match) == "ended") == go_out
    if not go_out:
        refuses(match, "permission", "meld", **lays("8C 8D 8H"))


def test_the_end_of_the_stock():
    match = canasta("5D 6D", [KINGS], "KS", rest="pile", phase="drawing")
    refuses(match, "end_of_stock", "draw")
    refuses(match, "end_of_stock", "pass", "must take")
    assert (
        last_hand(passes(canasta("5D 6D", [KINGS], rest="pile", phase="drawing"), 1))[1]["red_threes"] == -800
    )
    match = canasta("5D 6D", [KINGS], rest="pile", phase="drawing", stock=["3H"])
    refuses(match, "end_of_stock", "pass")
    match.apply("draw")
    assert last_hand(match)[0]["red_threes"] == 100


def test_a_bot_that_must_take_the_pile_keeps_the_cards_that_it_cannot_go_out_with():
    match = canasta("KC 5D", ["KD KH KS"], "KS", rest="pile", phase="drawing")

    move = match.random_move(match.players[0], Random(1))
    assert (move["type"], move["params"]) == ("take_pile", {})


def test_the_deal_covers_wild_cards_and_replaces_red_threes():
    match = dealt(
        "canasta",
        [
            "3H " + suit_of("C", "AKQJT987") + " " + suit_of("S", "AKQJT9"),
            suit_of("H", "AKQJT98765") + " " + suit_of("D", "AKQJT"),
        ],
        then="2C 3D 9D 3H 4S 5S 6S",
    )
    assert (seen(match)["pile"], seen(match)["red_threes"]) == (["2C", "3D", "9D"], [["3H", "3H"], []])
    match.apply("draw")
    assert (match.summary()["cards_held"], match.summary()["frozen"]) == ([17, 15], True)


def test_a_joker_may_stand_for_any_card_of_a_meld():
    match = rummy(["XX 5H 6H KD", "KS"], variant={"jokers": 2})
    assert {each["joker"] for each in listed(match, "meld")} == {"4H", "7H"}


def test_a_joker_is_laid_off_on_the_one_meld_that_has_none():
    melds = [{"cards": ["5H", "6H", "7H"], "joker": "7H"}, {"cards": ["8C", "8D", "8S"]}]
    also = "5H 6H XX 8C 8D 8S 2C"
    match = position("rummy", ["XX KD", "KS"], "stock", {"jokers": 2}, also, melds=melds, discards=["2C"])
    match.apply("lay_off", card="XX", joker="8H")
    assert seen(match)["melds"][1]["joker"] == "8H"


def test_the_rummy_bonus_survives_turns_without_a_meld():
    match = dealt("rummy", [suit_of("H", "A23456789T"), ""], 10, then="KC KD KS JH", rummy_bonus=True)
    for card in ("KD", "KS"):
        match.apply("draw")
        match.apply("discard", card=card)
    match.apply("draw")
    match.apply("meld", cards=suit_of("H", "A23456789TJ").split())
    assert last_hand(match)[0]["rummy"] == last_hand(match)[0]["cards_held"]


def test_wild_cards_join_the_only_rank_or_the_ranks_named():
    match = canasta("8C 8D 2C 2D 2H XX 5D 6D", ["KC KD KH"])
    match.apply("meld", cards=["2C"])
    match.apply("meld", cards=["8C", "2D", "8D"])
    match.apply("meld", cards=["2H", "XX"], wilds_on=["K", "8"])
    melds = {rank: set(cards) for rank, cards in seen(match)["melds"][0].items()}
    assert melds == {"K": {"KC", "KD", "KH", "2C", "2H"}, "8": {"8C", "8D", "2D", "XX"}}


def test_what_one_turn_did_is_forgotten_in_the_next():
    fours = "4D 4D 4H 4H 4S 4S 4C"
    before = {"turn": 3, "added_now": True, "forbidden": True, "stock": ["5C", "KC"]}
    hands = [fours, "6S", "AS 5S", "7S 8S"]
    also, threes = "KC 5C 3D 3D 3H 3H", [[], ["3D", "3D", "3H", "3H"]]
    match = position("canasta", hands, "pile", None, also, red_threes=threes, **before)
    match.apply("discard", card="7S")
    match.apply("draw")
    match.apply("meld", cards=fours.split())
    match.apply("discard", card="5C")
    assert last_hand(match)[0]["going_out"] == 200
