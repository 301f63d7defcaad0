from random import Random

import pytest

from ruleatlas import Match
from ruleatlas.games.cards.pack import FULL_PACK
from tests.games.casino.tables import balance
from tests.games.scripts import act, seated, seen_by, stacked, turn
from tests.support import assert_impossible, offered, refused, with_data


def dealt(ranks, stakes=(100,), **options):
    """A round from a shoe that starts with cards of these ranks."""
    match = seated("G072", len(stakes), **options)
    for seat, stake in enumerate(stakes):
        act(act(match, seat, "bet", stake=stake), seat, "done")
    top = [rank + "CDHS"[ranks[:index].count(rank) % 4] for index, rank in enumerate(ranks)]
    match.apply("deal", cards=stacked(" ".join(top), FULL_PACK * options.get("decks", 1)))
    return match


def played(match, moves):
    for move in moves.split():
        match.apply(move)
    return match


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "final"),
    [
        pytest.param("8T893K9", "split double stand", {}, 1100, id="a split and a double"),
        pytest.param("A9K7", "", {}, 1150, id="blackjack"),
        pytest.param("A9K7", "", {"blackjack_pays": "6_to_5"}, 1120, id="six to five"),
        pytest.param("ATKA", "", {}, 1000, id="two blackjacks push"),
        pytest.param("TTKA", "", {}, 900, id="the dealer peeks under a ten"),
        pytest.param("TAKQ", "insure", {}, 1000, id="insurance pays"),
        pytest.param("TAK8", "insure stand", {}, 1050, id="insurance loses"),
        pytest.param("AAKQ", "insure", {}, 1100, id="even money"),
        pytest.param("A9A9KQ", "split", {}, 1200, id="split aces make a plain 21"),
        pytest.param("T66TKQ", "hit", {}, 900, id="a bust loses first"),
        pytest.param("T66TK", "stand", {}, 1100, id="the dealer busts"),
        pytest.param("TT6K5", "hit", {}, 1100, id="21 stands"),
        pytest.param("TT6K", "surrender", {}, 950, id="surrender"),
        pytest.param("TA8A54", "decline_insurance stand", {}, 1100, id="A-A-5 is soft 17"),
        pytest.param("TA8A54", "decline_insurance stand", {"soft_17": "hit"}, 900, id="hitting soft 17"),
        pytest.param("TT77", "stand", {}, 1000, id="a push"),
        pytest.param("6T5KA", "double", {"hole_card": "none"}, 800, id="a late blackjack takes the double"),
        pytest.param("KTQ7K9", "split stand stand", {}, 1200, id="equal values split"),
    ],
)
def test_rounds(ranks, moves, options, final):
    match = played(dealt(ranks, **options), moves)
    assert (match.is_over, balance(match)) == (True, final)


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "law"),
    [
        ("2T372", "hit double", {}, "double"),
        ("2T37", "split", {}, "split"),
        ("T9J8QKTJ", "split split split split", {}, "split"),
        ("2T372", "hit surrender", {}, "surrender"),
        ("8T872", "split surrender", {}, "surrender"),
        ("2T37", "surrender", {"surrender": "none"}, "surrender"),
        ("2T3", "surrender", {"hole_card": "none"}, "surrender"),
        ("2T37", "insure", {}, "insurance"),
        ("2A37", "hit", {}, "play"),
        ("2A37", "insure", {"bankroll": 149}, "betting"),
        ("8T87", "split", {"bankroll": 199}, "betting"),
        ("8T87", "double", {"bankroll": 199}, "betting"),
    ],
)
def test_refusals(ranks, moves, options, law):
    *before, last = moves.split()
    match = played(dealt(ranks, **options), " ".join(before))
    assert last not in offered(match)
    with refused(law):
        match.apply(last)


def test_one_chip_cannot_be_insured():
    with refused("insurance"):
        dealt("2A37", [1]).apply("insure")


def test_the_hole_card_is_hidden_and_the_dealer_draws_only_against_a_live_hand():
    match = dealt("T25693", (10, 10))
    assert (seen_by(match, 0)["dealer"], match.summary()["dealer_total"], turn(match)) == (
        ["5C", "?"],
        5,
        [0],
    )
    assert played(match, "surrender surrender").summary()["dealer"] == ["5C", "3C"]


def test_the_first_round_needs_a_shoe_and_a_round_without_bets_passes():
    match = played(act(seated("G072", 1, rounds=2), 0, "bet", stake=5), "withdraw_bet done")
    played(act(match, 0, "bet", stake=5), "done")
    with refused("shoe", "MISSING_INFORMATION"):
        match.apply("deal")


def test_an_empty_shoe_is_refilled_from_the_discards():
    match = dealt("", [10] * 7, rounds=9)
    while "reshuffle" not in offered(match):
        if match.summary()["phase"] == "betting":
            for seat in range(7):
                act(match, seat, "bet", stake=10)
            played(match, "close_betting deal")
        else:
            act(match, turn(match)[0], "stand" if "stand" in offered(match) else "decline_insurance")
    with refused("whole_pack"):
        match.apply("reshuffle", cards=list(FULL_PACK))
    match.apply(match.random_action(Random(1)))
    assert seen_by(match, None)["discards"] == 0


def test_a_round_that_uses_the_whole_shoe_is_void():
    state = dealt("2T37").state
    state["data"]["hands"] += [
        {"player": 0, "stake": 1, "cards": state["data"]["shoe"][start : start + 16], "size": 16}
        for start in (0, 16, 32)
    ]
    state["data"] |= {"shoe": [], "balances": [897]}
    assert balance(played(Match.from_state(state), "hit")) == 1000


@pytest.mark.parametrize(
    "changes", [{"shoe": []}, {"undecided": [0]}, {"stage": "dealing"}, {"stage": "dealer"}]
)
def test_impossible_states(changes):
    assert_impossible(with_data(dealt("2T37"), **changes))


@pytest.mark.parametrize("seed", range(0, 200, 50))
def test_hitting_and_standing_against_openspiel(seed):
    game = pytest.importorskip("pyspiel").load_game("blackjack")
    for rng in map(Random, range(seed, seed + 50)):
        theirs, ranks, moves = game.new_initial_state(), "", []
        while not theirs.is_terminal():
            action = rng.choice(theirs.legal_actions())
            if theirs.is_chance_node():
                ranks += "A23456789TJQK"[action % 13]
            else:
                moves.append(theirs.action_to_string(action).lower())
            theirs.apply_action(action)

        # OpenSpiel deals each hand whole, knows no blackjack, and lets a player hit 21.
        match = dealt(ranks[0] + ranks[2] + ranks[1] + ranks[3:])
        played(match, "decline_insurance" if ranks[2] == "A" else "")
        while moves and not match.is_over:
            match.apply(moves.pop(0))
        naturals = any("A" in two and set(two) & set("TJQK") for two in (ranks[:2], ranks[2:4]))
        if not naturals and "hit" not in moves:
            assert balance(match) == 1000 + 100 * theirs.returns()[0], ranks
