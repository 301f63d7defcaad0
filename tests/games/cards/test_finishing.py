"""Durak, President and Thirty-One."""

from random import Random

import pytest

from tests.games.cards.tables import (
    act,
    asks,
    data,
    deal,
    dealt,
    each,
    impossible,
    passes,
    phase,
    position,
    refuses,
    score,
    seen,
    suit_of,
    turn,
    winners,
)
from tests.support import listed, places


def durak(hands, variant=None, stock="", **more):
    """Spades are trumps, and seat 0 attacks."""
    facts = {"trump_card": stock[-2:] or "AS", "stock": stock.split(), "first_bout": False} | more
    return position("durak", hands, "discards", variant, stock, **facts)


def bout(match, cards):
    """Attacks and covers in turn."""
    for index, card in enumerate(cards.split()):
        match.apply("defend" if index % 2 else "attack", card=card)
    return match


def test_a_bout_is_limited_by_the_defenders_hand():
    match = bout(durak(["7H 9C 6D 7C AD", "9H 6S KC"]), "7H 9H 9C 6S 6D")
    refuses(match, "bout_limit", "attack", seat=0, card="7C")
    refuses(match, "defending", "defend", "does not beat", card="KC")
    match.apply("give_up")
    assert (match.summary()["cards_held"], turn(match)) == ([2, 6], 0)


def test_the_lowest_trump_attacks_first():
    assert turn(dealt("durak", ["8S", "7S", "9S"], 6, last="6S")) == 1
    assert turn(dealt("durak", [suit_of("C", "AKQJT9"), suit_of("D", "AKQJT9")], last="6S")) == 0
    assert dealt("durak", ["", "", "", "TS 9C 9D 9H TC AS"], 6, deck=24).summary()["trump_card"] == "AS"


def test_what_attackers_may_do():
    match = durak(["7H 7C 8D", "9H 9C KC", "7D AD"])
    refuses(match, "attacking", "pass", "open the bout")
    match.apply("attack", card="7H")
    refuses(match, "attacking", "attack", "rank", seat=0, card="8D")
    refuses(match, "attacking", "attack", "no right", seat=2, card="7D")
    act(match, 0, "attack", card="7C")
    refuses(match, "defending", "defend", "not an open", card="9H", against="8D")
    impossible(match, "does not beat", bout=[{"card": "7H", "cover": "7C"}])
    match.apply("give_up")
    passes(match, 1).apply("attack", card="7D")
    assert (match.summary()["cards_held"], turn(match)) == ([1, 6, 1], 2)


def test_refilling_starts_with_the_attacker_and_ends_with_the_defender():
    match = bout(durak(["7H", "9H", "AC AD AH KC KD"], stock="6C 6D 6H 7C 7D 8C 8D 6S"), "7H 9H")
    assert (match.summary()["cards_held"], data(match)["hands"][1], turn(match)) == ([6, 1, 6], ["6S"], 1)


def test_the_last_card_wins_only_when_the_bout_ends():
    match = bout(durak(["7H", "9H"]), "7H")
    assert not match.is_over
    match.apply("defend", card="9H")
    assert match.outcome()["result_kind"] == "draw"
    match = bout(durak(["7H", "9C"]), "7H")
    match.apply("give_up")
    assert places(match) == {"ann": 1, "bob": 2}
    impossible(match, "ends just when", phase="playing")
    impossible(match, "holds cards", out=[[1]])


def test_transfers():
    match = bout(durak(["7H 6C", "7C 9H 7S", "7D AH AC"], {"transfer": True}), "7H")
    refuses(match, "transfer", "transfer", "rank", card="9H")
    match.apply("transfer", card="7C")
    refuses(match, "transfer", "transfer", "too few", card="7D")
    match.apply("defend", card="AH", against="7H")
    refuses(match, "transfer", "transfer", "begun", card="7D")
    assert (match.summary()["attacker"], match.summary()["defender"]) == (1, 2)


def test_durak_limits_by_option():
    hands = ["6H 7C 8D 9H TC JD", "7H 8C 9D TH JC QD"]
    match = bout(durak(hands, {"first_bout_limit": 5}, first_bout=True), "6H 7H 7C 8C 8D 9D 9H TH TC JC")
    assert (data(match)["bout"], turn(match)) == ([], 1)
    match = bout(durak(["7H 6C", "9H AC", "KC", "7D"], {"throw_in": "neighbours"}), "7H 9H")
    assert data(passes(match, 2))["bout"] == []


def president(hands, **variant):
    return position("president", hands, "discards", variant)


def plays(match, *sets):
    return each(match, "play", "cards", [cards.split() for cards in sets])


def test_the_first_deal_of_president():
    match = dealt("president", ["", "3C 3D", ""], 17)
    assert (match.summary()["cards_held"], turn(match)) == ([18, 17, 17], 1)
    refuses(match, "leading", "play", cards=["3D"])
    refuses(match, "leading", "pass")
    impossible(match, "without cards", finished=[0])
    impossible(match, "top of the pile", top_player=0)


def test_answering_a_pair():
    match = plays(president(["9C 9D 4C", "9H 9S JC JD JH 2C", "5C"]), "9C 9D")
    assert [len(each["cards"]) for each in listed(match, "play")] == [2, 2, 2]
    refuses(match, "following", "play", "asks for 2", cards=["JC", "JD", "JH"])
    refuses(match, "following", "play", "one rank", cards=["JC", "2C"])


@pytest.mark.parametrize(("pass_locks", "cleared"), [(True, True), (False, False)])
def test_a_pass_may_lock_a_player_out(pass_locks, cleared):
    match = passes(plays(president(["4C 4D", "KC KD", "5C 5D"], pass_locks=pass_locks), "4C"), 1)
    passes(plays(match, "5C"), 1)
    assert (match.summary()["top"] == [], turn(match)) == (cleared, 2 if cleared else 1)


def test_the_lead_moves_on_from_a_player_who_is_out():
    assert turn(passes(plays(president(["AC", "4C 4D", "5C"]), "AC"), 2)) == 1


def test_president_options():
    assert turn(plays(president(["4C 9C", "4D 9D", "5C 9H"], equal_rank=True), "4C", "4D")) == 0
    match = plays(president(["4C 4D 9C", "2D 9D", "5C"], two_clears=True), "4C 4D", "2D")
    assert (match.summary()["top"], turn(match)) == ([], 1)
    match = passes(plays(president(["4C 4D 4H 4S 9C 6C", "2D 3D", "5C"], revolution=True), "4C 4D 4H 4S"), 2)
    assert listed(plays(match, "9C"), "play") == [{"cards": ["3D"]}]


def test_places_scores_and_the_exchange():
    match = plays(president(["4C", "5C", "6C", "3C"], deals=2), "4C", "5C", "6C")
    assert score(match) == [3, 2, 1, 0]
    deal(match, ["", "", "2H", "2S 2C"], 13, then="", forehand=1)
    assert (seen(match, 0)["given"][3], seen(match, 1)["given"][3]) == (["2C", "2S"], ["?", "?"])
    refuses(match, "exchange", "give_back", seat=0, cards=["2S"])
    act(match, 0, "give_back", cards=["2S", "2C"])
    act(match, 1, "give_back", cards=["2H"])
    assert (phase(match), turn(match)) == ("playing", 3)


HANDS = ["AH KH 9S", "7C 7D 7H", "KC QC TC"]


def schwimmen(hands=HANDS, layout="8C 8D 9H", **variant):
    return dealt("thirty_one", hands, 3, then=layout, **variant)


def knocked(match, others=2):
    match.apply("knock")
    return passes(match, others)


def test_values_and_places_after_a_knock():
    match = schwimmen()
    match.apply("knock")
    refuses(match, "knocking", "knock")
    assert passes(match, 2).summary()["values_tenths"] == [210, 305, 300]
    assert places(match) == {"bob": 1, "cy": 2, "ann": 3}


def test_31_ends_the_play_in_a_hand_but_not_on_the_table():
    assert winners(schwimmen(["AD JD TD", "", ""], "")) == [0]
    match = schwimmen(layout="AD JD TD")
    refuses(match, "turns", "swap", give="9S", take="TH")
    refuses(match, "knocking", "swap_all", knock=True)
    match.apply("swap_all")
    assert winners(match) == [0]


def test_a_round_of_passes_changes_the_table_and_at_last_reshuffles():
    match = passes(schwimmen(), 3)
    assert seen(match)["set_aside"] == ["8C", "8D", "9H"]
    passes(match, 18).apply(match.draw(Random(1)))
    assert (len(match.summary()["layout"]), len(data(match)["stock"]), turn(match)) == (3, 20, 0)
    impossible(match, "too many", out=[[1]])


def test_the_dealers_choice_and_a_knock_with_a_swap():
    match = schwimmen(dealer_choice=True, knock_after_swap=True)
    assert seen(match, 2)["layout"] == ["?"] * 3
    match.apply("choose_hand", keep=False)
    match.apply("swap", give="9S", take="KC", knock=True)
    assert places(passes(match, 2))["cy"] == 3


def test_lives_swimming_and_fire():
    match = knocked(schwimmen(lives=1))
    assert match.summary()["lives"] == [0, 1, 1]
    knocked(deal(match, HANDS, forehand=1))
    assert match.summary()["out"] == [[0]]
    knocked(deal(match, ["7C 8D 9H", "7D 8H 9C"]), 1)
    knocked(deal(match, ["7C 8D 9H", "7D 8H 9C"]), 1)
    assert (match.summary()["lives"], match.is_over) == ([0, 0, 0], False)
    assert schwimmen(["AC AD AH", "KS QS JS", ""], "", fire=True, lives=3).summary()["lives"] == [3, 2, 2]


def test_a_cover_names_its_attack_only_if_it_beats_two():
    match = durak(["7H 7C 8D", "9H 6S KD"])
    match.apply("attack", card="7H")
    act(match, 0, "attack", card="7C")
    asks(match, "defending", "defend", card="6S")
    refuses(match, "defending", "defend", "7H or 7C", card="KD")
    match.apply("defend", card="9H")
    assert match.summary()["bout"] == [{"card": "7H", "cover": "9H"}, {"card": "7C", "cover": None}]


def ann_drowned():
    return knocked(deal(knocked(schwimmen(lives=1)), HANDS, forehand=1))


def ann_out_of_cards():
    return bout(durak(["7H", "9H KC", "7D AD"]), "7H 9H")


@pytest.mark.parametrize(
    ("table", "order", "winning", "drawn"),
    [
        (ann_drowned, {"cy": 1, "bob": 2, "ann": 3}, [2], {"bob": 1, "cy": 1, "ann": 3}),
        (
            lambda: passes(ann_out_of_cards(), 1),
            {"ann": 1, "cy": 2, "bob": 3},
            [0, 2],
            {"ann": 1, "bob": 2, "cy": 2},
        ),
    ],
)
def test_whoever_has_left_keeps_their_place_and_has_no_say(table, order, winning, drawn):
    match = table()
    refuses(match, "resignation", "resign", "has left", seat=0)
    refuses(match, "agreed_draw", "offer_draw", "has left", seat=0)
    impossible(match, "has left", resigned=0)
    act(match, 1, "resign")
    assert (places(match), winners(match)) == (order, winning)

    match = table()
    act(match, 1, "offer_draw")
    refuses(match, "agreed_draw", "accept_draw", "has left", seat=0)
    act(match, 2, "accept_draw")
    assert (match.outcome()["result_kind"], places(match)) == ("draw", drawn)


def test_the_president_stays_first_when_another_resigns():
    match = plays(president(["5H", "6H 7H", "8H 9H"]), "5H")
    act(match, 2, "resign")
    assert (places(match), winners(match)) == ({"ann": 1, "bob": 2, "cy": 3}, [0])


def test_a_practice_player_who_cannot_defend_always_gives_up():
    match = bout(durak(["7H 8D", "6H 9C"], {"transfer": True}), "7H")
    assert {match.random_action(Random(seed), seat=1)["type"] for seed in range(60)} == {"give_up"}
