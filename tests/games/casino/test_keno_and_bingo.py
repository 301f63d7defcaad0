from math import comb
from random import Random

import pytest

import ruleatlas
from ruleatlas.testing import playout
from tests.games.casino.tables import balance
from tests.games.scripts import act, seated, turn
from tests.support import assert_impossible, law_of, refused, with_data

# Keno


def keno(row=(0, 0, 1, 5, 100), **options):
    match = seated("G079", 1, **options)
    match.apply("post_paytable", picks=len(row) - 1, multipliers=list(row))
    return match


def drawn(match, **ticket):
    """Play one more ticket against the numbers 1 to 20."""
    act(act(match, 0, "buy_ticket", stake=10, **ticket), 0, "done")
    match.apply("draw", numbers=[1])
    match.apply("draw", numbers=list(range(2, 21)))
    return balance(match)


def test_multipliers_are_gross_and_exact():
    assert drawn(keno(), numbers=[1, 2, 3, 80]) == 1040
    assert drawn(keno(), numbers=[1, 2, 79, 80]) == 1000
    assert drawn(keno([3, 0, 9]), numbers=[79, 80]) == 1020


def test_the_cap_is_on_each_ticket():
    match = act(keno(max_payout=300), 0, "buy_ticket", numbers=[1, 2, 3, 4], stake=10)
    assert drawn(match, numbers=[1, 2, 3, 4]) == 1580


def test_four_pairs_make_six_ways_of_four():
    # The ways hit 4, 3, 2, 3, 2 and 1 numbers.
    ticket = {"numbers": [1, 2, 3, 4, 5, 78, 79, 80], "groups": [2, 2, 2, 2], "size": 4}
    assert drawn(keno(way_tickets=True), **ticket) == 1000 - 60 + 10 * (100 + 5 + 1 + 5 + 1)
    with refused("ways"):
        drawn(keno(), **ticket)


@pytest.mark.parametrize(
    ("ticket", "law"),
    [
        ({"numbers": [1, 2, 3, 3]}, "ticket"),
        ({"numbers": [1, 2, 3]}, "ticket"),
        ({"numbers": [1, 2, 3, 81]}, "ticket"),
        ({"numbers": [1, 2, 3, 4], "size": 4}, "ways"),
        ({"numbers": [1, 2, 3, 4], "size": 4, "groups": [2, 1]}, "ways"),
        ({"numbers": [1, 2, 3, 4, 5, 6], "size": 4, "groups": [3, 3]}, "ways"),
        ({"numbers": list(range(1, 21)), "size": 4, "groups": [1] * 20}, "ways"),
    ],
)
def test_faulty_tickets(ticket, law):
    with refused(law):
        drawn(keno(way_tickets=True), **ticket)


def test_a_seat_holds_at_most_a_hundred_tickets():
    match = keno([0, 3])
    for _ in range(100):
        match.apply("buy_ticket", numbers=[7], stake=1)
    with refused("ticket"):
        match.apply("buy_ticket", numbers=[7], stake=1)


def test_the_paytable_comes_first_and_then_locks():
    match = seated("G079", 1, max_picks=4)
    assert match.outcome()["status"] == "indeterminate"
    with refused("paytable", "MISSING_INFORMATION"):
        match.apply("close_betting")
    for picks, length in ((4, 4), (5, 6)):
        with refused("paytable"):
            match.apply("post_paytable", picks=picks, multipliers=[0] * length)

    match = act(keno(), 0, "buy_ticket", numbers=[1, 2, 3, 4], stake=10)
    match.apply("post_paytable", picks=1, multipliers=[0, 3])
    with refused("paytable", saying="has been sold"):
        match.apply("post_paytable", picks=4, multipliers=[0] * 5)
    with refused("betting"):
        match.apply("withdraw_bet", ticket=1)
    assert balance(act(match, 0, "withdraw_bet", ticket=0)) == 1000


@pytest.mark.parametrize("numbers", [[5, 5], [1], list(range(2, 22))])
def test_twenty_different_numbers_are_drawn(numbers):
    match = act(keno(), 0, "done")
    match.apply("draw", numbers=[1])
    with refused("draw"):
        match.apply("draw", numbers=numbers)
    assert_impossible(with_data(match, drawn=[1, 1]))


def test_nobody_is_to_act_before_a_paytable_and_none_is_posted_in_a_draw():
    match = seated("G079", 1, max_picks=4)
    match.apply("setup", min_bet=5)
    assert (turn(match), match.summary()["phase"]) == ([], "betting")
    match.apply("post_sample_paytable")
    assert (turn(match), [len(row) - 1 for row in match.summary()["paytable"]]) == ([0], [1, 2, 3, 4])
    assert_impossible(with_data(match, paytable=[[0] * 6]), "offered sizes")
    assert ruleatlas.validate_state(match.state)["valid"]
    with refused("paytable", saying="posted already"):
        match.apply("post_sample_paytable")
    with refused("paytable", saying="locked"):
        act(match, 0, "done").apply("post_paytable", picks=1, multipliers=[0, 4])


def test_every_sample_row_returns_70_to_75_per_cent():
    match = seated("G079", 1)
    match.apply("post_sample_paytable")
    for picks, row in enumerate(match.summary()["paytable"], start=1):
        returned = sum(times * comb(20, hits) * comb(60, picks - hits) for hits, times in enumerate(row))
        assert 70 * comb(80, picks) <= 100 * returned <= 75 * comb(80, picks)


# Bingo

CARD = [1, 16, 31, 46, 61, 2, 17, 32, 47, 62, 3, 20, 50, 70, 4, 19, 34, 49, 64, 5, 18, 35, 48, 65]
OTHER = [6, 21, 36, 51, 66, 7, 22, 37, 52, 67, 8, 23, 53, 68, 9, 24, 39, 54, 69, 10, 25, 40, 55, 71]
TICKET = [1, 10, 20, 30, 40, 41, 50, 60, 70, 80, 2, 21, 42, 61, 90]
RIVAL = [3, 11, 22, 31, 43, 44, 51, 62, 71, 81, 4, 23, 45, 63, 89]


def hall(*cards, calls=(), **options):
    match = seated("G080", len(cards), **options)
    for seat, card in enumerate(cards):
        act(match, seat, "register", numbers=card)
    return call(match, calls)


def call(match, numbers):
    for number in numbers:
        match.apply("call", number=number)
    return match


@pytest.mark.parametrize(
    ("pattern", "calls", "lines"),
    [
        ("line", [3, 20, 50, 70], ["row_3"]),
        ("line", [1, 61, 5, 65, 31, 32, 34, 35], ["column_N"]),
        ("two_lines", [1, 2, 3, 4, 5, 17, 49, 65], ["column_B", "diagonal_down"]),
        ("four_corners", [1, 61, 5, 65], ["corners"]),
        ("x", [1, 17, 49, 65, 61, 47, 19, 5], ["diagonal_down", "diagonal_up"]),
    ],
)
def test_patterns(pattern, calls, lines):
    match = hall(OTHER, CARD, calls=calls, pattern=pattern)
    [prize] = match.summary()["prizes"]
    assert (match.outcome()["winners"], prize["calls"], prize["cards"][0]["lines"]) == (
        ["p1"],
        len(calls),
        lines,
    )


def test_a_blackout_completes_all_twelve_lines():
    [prize] = hall(CARD, OTHER, calls=CARD, pattern="blackout").summary()["prizes"]
    assert len(prize["cards"][0]["lines"]) == 12


def test_winners_on_one_call_share_and_count_once():
    match = act(hall(CARD, OTHER, CARD, cards=2), 0, "register", numbers=CARD)
    assert call(match, [3, 20, 50, 70]).outcome()["winners"] == ["p0", "p2"]


@pytest.mark.parametrize(
    "card", [[16, 1, *CARD[2:]], [2, *CARD[1:]], CARD[:20], [*CARD[:12], 33, *CARD[12:]]]
)
def test_faulty_cards(card):
    with refused("card"):
        hall(card, OTHER)


def test_cards_come_first_and_no_ball_twice():
    with refused("registration"):
        call(act(seated("G080"), 0, "register", numbers=CARD), [1])
    for number in (1, 76):
        with refused("calls"):
            hall(CARD, OTHER, calls=[1, number])
    with refused("claims"):
        act(hall(CARD, OTHER), 0, "claim")


def test_a_called_claim_stops_the_calling_until_it_is_closed():
    match = hall(CARD, OTHER, CARD, CARD, calls=[3, 20, 50, 70, 75], claims="called")
    assert turn(act(match, 2, "claim")) == [0, 3]
    for seat in (1, 2):
        with refused("claims"):
            act(match, seat, "claim")
    with refused("claims"):
        call(match, [74])
    act(match, 0, "claim").apply("close_claims")
    assert match.outcome()["winners"] == ["p0", "p2"]


def test_the_caller_is_awaited_once_nobody_else_can_claim():
    match = act(hall(CARD, OTHER, CARD, calls=[3, 20, 50, 70], claims="called"), 0, "claim")
    assert match.outcome()["status"] == "ongoing"
    assert act(match, 2, "claim").outcome()["status"] == "awaiting_adjudication"


@pytest.mark.parametrize("balls", [75, 90])
def test_requested_cards_are_issued_in_order_before_any_call(balls):
    match = act(act(seated("G080", balls=balls), 1, "request_card"), 0, "request_card")
    assert turn(match) == []
    with refused("registration", saying="p1 is waiting"):
        call(match, [1])
    rng = Random(0)
    for _ in range(2):
        match.apply(match.draw(rng))
    assert [card["player"] for card in match.state["data"]["cards"]] == [1, 0]
    with refused("registration", saying="nobody has asked"):
        match.apply("issue_card", numbers=CARD)
    assert_impossible(with_data(call(match, [1]), requests=[0]), "owed")


def test_ninety_balls_give_three_prizes_in_turn():
    match = hall(TICKET, RIVAL, calls=RIVAL[:5] + TICKET, balls=90)
    assert [(prize["calls"], prize["players"]) for prize in match.summary()["prizes"]] == [
        (5, [1]),
        (15, [0]),
        (20, [0]),
    ]
    assert (match.outcome()["winners"], law_of(match)) == (["p0"], "ninety_ball")
    assert (
        playout("G080", 1, variant={"balls": 90, "claims": "called"})["actions"][-1]["type"] == "close_claims"
    )


GRID = [1, 10, 20, 30, 40, 0, 0, 0, 0, 0, 0, 0, 0, 41, 50, 60, 70, 80, 2, 0, 21, 0, 42, 0, 61, 0, 90]


def test_a_ticket_may_be_given_with_its_blanks():
    assert hall(GRID, RIVAL, balls=90).state["data"]["cards"][0]["numbers"] == TICKET


@pytest.mark.parametrize("ticket", [[3, *TICKET[1:]], [1, 5, *TICKET[2:]], [*TICKET, 0], [0, *GRID[:-2], 90]])
def test_faulty_tickets_of_ninety(ticket):
    with refused("ticket"):
        hall(ticket, RIVAL, balls=90)


@pytest.mark.parametrize(
    "changes",
    [
        {"called": [3, 20, 50, 70]},
        {"called": [1, 1]},
        {"cards": []},
        {"prizes": [{"calls": 1, "players": [0]}]},
    ],
)
def test_impossible_halls(changes):
    assert_impossible(with_data(hall(CARD, OTHER, calls=[3]), **changes))
