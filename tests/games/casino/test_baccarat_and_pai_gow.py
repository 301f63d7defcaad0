from random import Random

import pytest

from ruleatlas import Match
from ruleatlas.games.cards.pack import FULL_PACK
from tests.games.casino.tables import balance, gains, staked
from tests.games.poker.hands import singly
from tests.games.scripts import act, seated, seen_by, stacked
from tests.support import assert_impossible, listed, refused, with_data

# Baccarat


def coup(ranks, bets=None, **options):
    match = staked("G073", bets or {}, **options)
    for rank in ranks:
        match.apply("deal_card", card=f"{rank}S")
    return match


def test_a_tie_pays_and_returns_the_other_bets():
    assert gains(coup("2K338", {"tie": 10, "banker": 100, "player": 5})) == {
        "tie": 80,
        "banker": 0,
        "player": 0,
    }
    assert gains(coup("9999", {"tie": 10}, tie_pays=9)) == {"tie": 90}


@pytest.mark.parametrize(
    ("banker", "draws_against"),
    [
        ("T", "TA23456789"),
        ("2", "TA23456789"),
        ("3", "TA2345679"),
        ("4", "234567"),
        ("5", "4567"),
        ("6", "67"),
        ("7", ""),
    ],
)
def test_bankers_table_looks_at_the_third_card(banker, draws_against):
    assert (
        "".join(third for third in "TA23456789" if not coup(f"2K3{banker}{third}").is_over) == draws_against
    )


@pytest.mark.parametrize(
    ("ranks", "due"), [("KK65", "banker"), ("KK66", None), ("KK57", "player"), ("KK28", None), ("KK92", None)]
)
def test_who_draws_after_four_cards(ranks, due):
    assert coup(ranks).summary()["next_card"] == due


@pytest.mark.parametrize(
    ("commission", "ranks", "gain"),
    [
        ("standard", "KK67", 95), ("standard", "KK76", -100), ("six_pays_half", "KK26K", 50),
        ("six_pays_half", "KK67", 100), ("seven_pushes", "KK625", 0), ("seven_pushes", "KK67", 100),
    ],
)  # fmt: skip
def test_commission(commission, ranks, gain):
    assert gains(coup(ranks, {"banker": 100}, commission=commission)) == {"banker": gain}


def test_ten_and_king_are_no_pair():
    bets = {"player_pair": 1, "banker_pair": 1}
    assert gains(coup("T4K4", bets, pair_bets=True)) == {"player_pair": -1, "banker_pair": 11}


def test_the_shoe_runs_out_of_a_card_and_is_renewed_between_coups():
    match = coup("9999", decks=6, rounds=3)
    match.apply("done")
    for card in ("9S", "9S"):
        match.apply("deal_card", card=card)
    with refused("shoe", saying="6 copies"):
        match.apply("deal_card", card="9S")
    with refused("shoe"):
        match.apply("new_shoe")

    match = Match.from_state(with_data(coup(""), dealt=dict.fromkeys(FULL_PACK, 8) | {"AS": 3}))
    with refused("shoe", saying="only 5"):
        match.apply("deal_card", card="AS")
    match.apply(match.random_action(Random(0)))
    assert match.summary()["cards_left"] == 416


@pytest.mark.parametrize(
    "changes", [{"dealt": {}}, {"player_hand": [], "banker_hand": ["2S"]}, {"phase": "betting"}]
)
def test_impossible_coups(changes):
    assert_impossible(with_data(coup("2"), **changes))


# Pai Gow Poker


def pai_gow(own, dealer, **options):
    """Each hand's last two cards are its low hand."""
    match = act(act(seated("G075", 1, **options), 0, "bet", stake=100), 0, "done")
    match.apply("deal", cards=stacked(singly(own, dealer), (*FULL_PACK, "XX")))
    return match


QUEENS = "QC QD 9C 6D 2H AD JD"


@pytest.mark.parametrize(
    ("own", "dealer", "options", "final"),
    [
        pytest.param("KC KD 8C 5D 3H AS QS", QUEENS, {}, 1095, id="both hands win"),
        pytest.param("KC KD 8C 5D 3H AS QS", QUEENS, {"commission": 0}, 1100, id="no commission"),
        pytest.param("KC KD 8C 5D 3H AS JS", QUEENS, {}, 1000, id="a win and a tie push"),
        pytest.param("TC TD 8C 5D 3H AS JS", QUEENS, {}, 900, id="a loss and a tie lose"),
        pytest.param("KC KD XX 5D 3H 9S 8S", "2C 2D 3C 3D 7H 9D 8D", {}, 900, id="the joker makes no trips"),
        pytest.param("XX 2C 3D 4H 5S 9S 8S", "AC 2D 3C 4D 5H 9D 8D", {}, 1000, id="the joker makes the six"),
        pytest.param(
            "XX 2C 3D 4H 5S 9S 8S", "KC QD JC TD 9H 9D 8D", {"wheel": "second"}, 1000, id="or the wheel"
        ),
        pytest.param(
            "AC 2C 3D 4H 5S 9S 8S", "KC QD JC TD AH 9D 8D", {"wheel": "second"}, 900, id="below broadway"
        ),
        pytest.param("AC AD AH AS XX 9S 8S", "KC QC JC TC 9C 9D 8D", {}, 1000, id="five aces"),
        pytest.param("AC XX 4C 3C 2C 9S 8S", "AH KH QH JH 9H 9D 8D", {}, 1000, id="a straight flush"),
        pytest.param("AC XX 7C 3C 2C 9S 8S", "AH QH JH TH 9H 9D 8D", {}, 1000, id="the king of a flush"),
        pytest.param("2C 2D 2S 5D 3H AS XX", QUEENS, {}, 1095, id="the joker pairs an ace in front"),
    ],
)
def test_comparisons(own, dealer, options, final):
    match = act(pai_gow(own, dealer, **options), 0, "set_hand", low=own.split()[5:])
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("set_dealer_hand", low=dealer.split()[5:])
    assert balance(match) == final


def test_settings():
    match = pai_gow("AC KD AH QS 9S 5D 3H", QUEENS)
    assert seen_by(match, 0)["hands"][1]["cards"] == ["?"] * 7
    with refused("setting", saying="below AC KD"):
        match.apply("set_hand", low=["AC", "KD"])
    with refused("own_cards"):
        match.apply("set_hand", low=["3H", "3H"])
    with refused("setting"):
        match.apply("set_dealer_hand", low=["AD", "JD"])
    assert len(listed(pai_gow("2C 3C 4C 5C 6C 7C 8C", QUEENS), "set_hand")) == 21


@pytest.mark.parametrize(
    ("dealer", "low"),
    [
        pytest.param("AD QC JD 9C 6D 4S 2H", "QC JD", id="no pair"),
        pytest.param("QC QD 9C 6D 2H AD JD", "AD JD", id="one pair stays behind"),
        pytest.param("QC QD 9C 9D 2H AD JD", "9C 9D", id="two pairs are split"),
        pytest.param("QC QD 9C 9D 2H 2D JD", "QC QD", id="the best of three pairs"),
        pytest.param("QC QD QH 9D 9C AD JD", "9C 9D", id="a full house is split"),
        pytest.param("AD QC JD TC 9C 8D 2H", "AD 2H", id="a straight is kept"),
    ],
)
def test_the_house_way(dealer, low):
    match = act(pai_gow("KC KD 8C 5D 3H AS QS", dealer), 0, "set_hand", low=["AS", "QS"])
    match.apply("set_dealer_hand")
    assert set(match.summary()["hands"][-1]["low"]) == set(low.split())


def test_a_set_hand_stays_hidden_until_settlement():
    match = act(pai_gow("KC KD 8C 5D 3H AS QS", QUEENS), 0, "set_hand", low=["AS", "QS"])
    own, dealer = match.summary()["hands"]
    assert (own["cards"], own["low"], set(dealer["cards"])) == (["?"] * 7, ["?", "?"], set(QUEENS.split()))


def test_face_up_the_dealer_sets_first_and_ace_high_pushes():
    match = pai_gow("KC KD 8C 5D 3H AS QS", QUEENS, face_up=True)
    with refused("in_turn"):
        act(match, 0, "set_hand", low=["AS", "QS"])
    match.apply("set_dealer_hand", low=["AD", "JD"])
    assert balance(act(match, 0, "set_hand", low=["AS", "QS"])) == 1100

    match = pai_gow("KC KD 8C 5D 3H AS QS", "AD 9C 6D 4S 2H QC JD", face_up=True)
    match.apply("set_dealer_hand", low=["QC", "JD"])
    assert match.outcome()["result_kind"] == "draw"
