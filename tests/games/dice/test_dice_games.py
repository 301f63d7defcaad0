from random import Random

import pytest

import ruleatlas
from tests.games.scripts import act, seated, seen_by, turn
from tests.support import assert_impossible, law_of, listed, offered, places, refused, with_data

# Liar's Dice

CUPS = "12446 34556 11234"


def rolled(match, cups):
    """A dash stands for a player who is out."""
    for seat, cup in enumerate(cups.split()):
        if cup != "-":
            match.apply("roll", player=seat, dice=list(map(int, cup)))
    return match


def bidding(*bids, cups=CUPS, **options):
    match = rolled(seated("G083", len(cups.split()), dice=len(cups.split()[0]), **options), cups)
    for quantity, face in bids:
        match.apply("bid", quantity=quantity, face=face)
    return match


@pytest.mark.parametrize(
    ("quantity", "wild", "loser"), [(5, False, 0), (4, False, 1), (7, True, 1), (8, True, 0)]
)
def test_a_challenge_costs_a_die_and_the_loser_opens(quantity, wild, loser):
    match = bidding((quantity, 4), wild_ones=wild)
    assert seen_by(match, 1)["dice"] == [["?"] * 5, [3, 4, 5, 5, 6], ["?"] * 5]
    match.apply("challenge")
    assert (match.summary()["score"].index(4), match.summary()["turn"]) == (loser, loser)
    with refused("roll"):
        match.apply("roll", player=loser, dice=[1] * 5)


@pytest.mark.parametrize(
    ("bids", "wild", "law"),
    [
        ([(16, 2)], False, "bid"),
        ([(3, 4), (3, 4)], False, "bid"),
        ([(3, 4), (2, 6)], False, "bid"),
        ([(1, 1)], True, "wild_ones"),
        ([(5, 4), (2, 1)], True, "wild_ones"),
        ([(5, 4), (3, 1), (6, 6)], True, "wild_ones"),
    ],
)
def test_bids_must_raise(bids, wild, law):
    with refused(law):
        bidding(*bids, wild_ones=wild)


def test_the_opener_must_bid_and_the_top_bid_must_be_challenged():
    assert offered(bidding()) == {"bid"}
    assert offered(bidding((5, 4), (3, 1), (7, 2), (15, 1), wild_ones=True)) == {"challenge"}
    assert_impossible(with_data(bidding((1, 1)), turn=0), "bid")
    assert_impossible(with_data(bidding(), counts=[5, 5, 0]), "eliminated")


def test_palifico_fixes_the_face_and_has_no_wilds():
    match = act(bidding((6, 6), cups="23 23 23", wild_ones=True, palifico=True), 1, "challenge")
    rolled(match, "1 23 11").apply("bid", quantity=1, face=1)
    assert {bid["face"] for bid in listed(match, "bid")} == {1}
    match.undo()
    match.apply("bid", quantity=2, face=2)
    assert act(match, 1, "challenge").summary()["score"] == [0, 2, 2]
    assert not act(bidding((4, 6), cups="23 23", palifico=True), 1, "challenge").summary()["palifico"]


def test_an_exact_call_regains_a_die_up_to_the_start():
    match = act(bidding((2, 2), cups="23 23", exact_call=True), 1, "call_exact")
    assert (match.summary()["score"], match.summary()["turn"]) == ([2, 2], 1)
    act(act(rolled(match, "23 23"), 1, "bid", quantity=1, face=2), 0, "call_exact")
    act(act(rolled(match, "2 23"), 0, "bid", quantity=1, face=2), 1, "bid", quantity=2, face=2)
    assert match.summary()["score"] == [1, 2]
    assert act(match, 0, "call_exact").summary()["score"] == [2, 2]


def test_places_follow_elimination():
    match = act(bidding((3, 6), cups="2 2 2"), 1, "challenge")
    act(act(rolled(match, "- 2 2"), 1, "bid", quantity=2, face=2), 2, "challenge")
    assert places(match) == {"p1": 1, "p2": 2, "p0": 3}


def test_single_rounds_against_openspiel():
    game = pytest.importorskip("pyspiel").load_game("liars_dice", {"numdice": 2})
    for rng in map(Random, range(60)):
        # Sixes are wild in OpenSpiel, so none is rolled.
        theirs, dice = game.new_initial_state(), [rng.randint(1, 5) for _ in range(4)]
        for die in dice:
            theirs.apply_action(die - 1)
        match = bidding(cups="{}{} {}{}".format(*dice))
        while not theirs.is_terminal():
            ours = {
                "-".join(map(str, each["params"].values())) or "Liar": each
                for each in match.legal_actions()["actions"]
            }
            legal = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert ours.keys() == legal.keys()
            name = rng.choice(list(legal)[:4] + list(legal)[-1:])
            theirs.apply_action(legal[name])
            match.apply(ours[name])
        assert match.summary()["last_reveal"]["loser"] == theirs.returns().index(-1)


# Maexchen


def announced(dice, value, match=None, **options):
    match = match or seated("G084", 3, **options)
    match.apply("roll", dice=dice)
    match.apply("announce", value=value)
    return match


@pytest.mark.parametrize(
    ("dice", "value", "lives"),
    [
        ([3, 5], 62, [2, 3, 3]),
        ([3, 5], 52, [3, 2, 3]),
        ([1, 1], 65, [3, 2, 3]),
        ([1, 2], 21, [3, 1, 3]),
        ([6, 6], 21, [1, 3, 3]),
    ],
)
def test_who_loses_a_challenge(dice, value, lives):
    summary = act(announced(dice, value), 1, "challenge").summary()
    assert (summary["score"], summary["turn"]) == (lives, lives.index(min(lives)))


def test_only_the_roller_sees_the_dice_and_values_must_rise():
    match = seated("G084", 3)
    match.apply("roll", dice=[3, 5])
    assert (len(listed(match, "announce")), seen_by(match, 0)["dice"], seen_by(match, 1)["dice"]) == (
        21,
        [3, 5],
        ["?"] * 2,
    )
    for value in (12, 35):
        with refused("values"):
            match.apply("announce", value=value)
    act(act(match, 0, "announce", value=66), 1, "believe").apply("roll", dice=[1, 3])
    with refused("announcement"):
        match.apply("announce", value=66)
    assert offered(act(match, 1, "announce", value=21)) == {"challenge"}
    assert_impossible(with_data(match, announced=35))


def test_the_twenty_one_values_in_order():
    match = seated("G084", 3)
    match.apply("roll", dice=[1, 3])
    plain = [10 * high + low for high in range(3, 7) for low in range(1, high)]
    assert [each["value"] for each in listed(match, "announce")] == [*plain, *range(11, 67, 11), 21]


def test_lives_stop_at_zero_and_the_next_seat_opens():
    summary = act(announced([1, 2], 21, lives=1), 1, "challenge").summary()
    assert (summary["score"], summary["turn"]) == ([1, 0, 1], 2)


def test_equal_claims_and_blind_passes():
    match = act(announced([5, 4], 54, equal_claims=True, blind_pass=True), 1, "pass_blind", value=54)
    assert seen_by(act(match, 2, "pass_blind", value=21), 2)["dice"] == ["?", "?"]
    assert offered(match) == {"challenge"}
    assert act(match, 0, "challenge").summary()["score"] == [3, 3, 1]


def test_conceding_21_costs_one_life_unseen():
    summary = act(announced([3, 1], 21, concede_21=True), 1, "concede").summary()
    assert (summary["score"], summary["last_reveal"]) == ([3, 2, 3], None)
    with refused("concede_21"):
        announced([3, 1], 66, concede_21=True).apply("concede")


def test_nobody_sees_a_second_roll():
    match = seated("G084", 3, second_roll=True)
    match.apply("roll", dice=[3, 1])
    act(match, 0, "roll_again").apply("roll", dice=[6, 6])
    assert seen_by(match, 0)["dice"] == ["?", "?"]
    with refused("second_roll"):
        match.apply("roll_again")


# Shut the Box


def closing(match, *sets):
    for tiles in sets:
        total = sum(tiles)
        match.apply("roll", dice=[total // 2, total - total // 2])
        match.apply("close", tiles=tiles)
    return match


def stuck_on_1_5_9(**options):
    match = closing(seated("G085", 2, **options), [8, 2], [7, 3], [6, 4])
    match.apply("roll", dice=[3, 4])
    return match


def test_the_sets_that_make_eight():
    match = seated("G085")
    match.apply("roll", dice=[4, 4])
    assert sorted(each["tiles"] for each in listed(match, "close")) == [
        [1, 2, 5],
        [1, 3, 4],
        [1, 7],
        [2, 6],
        [3, 5],
        [8],
    ]
    for kind, params in [("close", {"tiles": [4, 4]}), ("close", {"tiles": [7]}), ("roll", {"dice": [1, 1]})]:
        with refused("closing"):
            match.apply(kind, **params)


def test_an_unplayable_roll_scores_the_box_and_reopens_it():
    assert (stuck_on_1_5_9().summary()["score"], len(stuck_on_1_5_9().summary()["open"])) == ([15, 0], 9)
    assert stuck_on_1_5_9(scoring="digits").summary()["score"] == [159, 0]
    with pytest.raises(ruleatlas.RuleError, match="nine tiles"):
        seated("G085", scoring="digits", tiles=10)


@pytest.mark.parametrize(
    ("options", "more", "counts"),
    [
        ({}, [], {1, 2}), ({"tiles": 10}, [], {2}), ({"one_die": "never"}, [], {2}),
        ({"one_die": "sum_six"}, [], {2}), ({"one_die": "sum_six"}, [[6, 4], [5]], {1}),
    ],
)  # fmt: skip
def test_when_one_die_is_rolled(options, more, counts):
    match = closing(seated("G085", **options), [9], [8], [7], *more)
    assert {len(each["dice"]) for each in listed(match, "roll")} == counts


@pytest.mark.parametrize(
    ("one_die", "tiles", "counts"),
    [
        ("high_closed", [7], {2}),
        ("high_closed", [6], {1, 2}),
        ("sum_six", [1, 6], {2}),
        ("sum_six", [1, 5], {1}),
    ],
)
def test_one_die_begins_exactly_at_six(one_die, tiles, counts):
    match = ruleatlas.Match.from_state(with_data(seated("G085", one_die=one_die), open=tiles))
    assert {len(roll["dice"]) for roll in listed(match, "roll")} == counts


def test_the_roll_that_ended_a_box_stays_in_view():
    match = ruleatlas.Match.from_state(with_data(seated("G085"), open=[1, 5, 9]))
    match.apply("roll", dice=[3, 4])
    assert match.summary()["last_box"] == {"open": [1, 5, 9], "dice": [3, 4]}


def test_a_chosen_number_of_dice_binds():
    match = act(closing(seated("G085"), [9], [8], [7]), 0, "choose_dice", count=1)
    assert turn(match) == []
    with refused("one_die"):
        match.apply("roll", dice=[1, 1])


SHUT = ([9, 1], [8, 2], [7, 3], [6, 4], [5])


def test_a_shut_box_can_be_tied_unless_it_wins_at_once():
    assert closing(seated("G085"), *SHUT, *SHUT).outcome()["winners"] == ["p0", "p1"]
    assert law_of(closing(seated("G085", instant_win=True), *SHUT)) == "shut_box"


def test_a_lone_player_must_shut_the_box():
    assert closing(seated("G085", 1), *SHUT).outcome()["winners"] == ["p0"]
    match = closing(seated("G085", 1), [2])
    match.apply("roll", dice=[1, 1])
    assert match.outcome()["losers"] == ["p0"]


@pytest.mark.parametrize(
    "changes", [{"open": [1, 1]}, {"open": [9], "dice": [1, 1]}, {"scores": [1, 2, 3]}, {"scores": [46]}]
)
def test_impossible_boxes(changes):
    assert_impossible(with_data(seated("G085"), **changes))
