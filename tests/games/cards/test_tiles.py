"""Dominoes and Mahjong."""

import pytest

from ruleatlas.games.cards.dominoes import pips, upright
from ruleatlas.games.cards.mahjong_tiles import winning_shape
from tests.games.cards.tables import (
    act,
    asks,
    data,
    dealt,
    impossible,
    left_over,
    passes,
    position,
    refuses,
    score,
    seated,
    seen,
    turn,
    whole_pack,
    winners,
)
from tests.support import law_of, listed, offered


def dominoes(hands, line, variant=None, **more):
    laid = " ".join(map(upright, line.split()))
    return position("dominoes", hands, "boneyard", variant, laid, line=line.split(), **more)


def test_the_set():
    assert pips(whole_pack(seated("dominoes", 2))) == 168
    assert dealt("dominoes", [""] * 4, 10, set=9).summary()["boneyard"] == 15
    assert dealt("dominoes", [""] * 3, 5).summary()["cards_held"] == [5] * 3


def test_the_opening_tile():
    match = dealt("dominoes", ["0-1 0-2 0-3 0-4 0-5 1-2 5-6", "0-0 1-3 1-4 1-5 2-3 2-4 2-5"])
    refuses(match, "opening", "play", tile="1-3")
    impossible(match, "opening tile", turn=0)
    match = dealt("dominoes", ["0-1 0-2 0-3 0-4 0-5 1-2 4-5", "3-6 1-3 1-4 1-5 2-3 2-4 2-5"])
    assert (turn(match), listed(match, "play")) == (1, [{"tile": "3-6"}])


def test_a_tile_that_fits_two_ends_is_two_moves():
    match = dominoes(["3-5 0-0", "1-1"], "3-4 4-5")
    assert len(listed(match, "play")) == 2
    asks(match, "matching", "play", tile="3-5")
    refuses(match, "matching", "play", tile="0-0")
    refuses(match, "matching", "play", tile="0-0", end="left")
    refuses(match, "matching", "play", tile="3-5", end="up")
    refuses(match, "drawing", "draw", "can play")
    impossible(match, "do not match", line=["3-4", "5-4"])
    match.apply("play", tile="5-3", end="left")
    assert match.summary()["ends"] == {"left": 5, "right": 5}
    refuses(match, "drawing", "pass", "must draw")


@pytest.mark.parametrize(("other", "totals", "winning"), [("6-6 3-5", [13, 0], [0]), ("3-4", [0, 0], [])])
def test_a_blocked_game(other, totals, winning):
    match = dominoes(["1-2 0-4", other], "7-7", {"game": "block", "set": 9})
    refuses(match, "drawing", "draw")
    assert (score(passes(match, 2)), winners(match), law_of(match)) == (totals, winning, "blocked")


def test_going_out():
    assert winners(out(["3-5", "0-0"])) == [0]
    assert score(out(["3-5", "1-2", "6-6", "0-4"], teams=True)) == [7, 0, 7, 0]
    assert score(out(["3-5", "2-6"], game="all_fives")) == [10, 0]


def out(hands, **variant):
    match = dominoes(hands, "1-3", variant)
    match.apply("play", tile="3-5")
    return match


def test_all_fives():
    match = dealt("dominoes", ["5-5 4-5 2-5 4-4", "0-5 3-5 0-6"], 7, game="all_fives")
    steps = [("5-5", None, 10), ("0-5", "left", 10), ("4-5", "right", 0), ("3-5", "up", 0), ("4-4", "right", 0),
             ("0-6", "left", 0), ("2-5", "down", 0)]  # fmt: skip
    for index, (tile, end, points) in enumerate(steps):
        before = match.summary()["fives"][index % 2]
        match.apply("play", tile=tile, end=end)
        assert match.summary()["fives"][index % 2] - before == points
    assert match.summary()["ends"] == {"left": 6, "right": 4, "up": 3, "down": 2}
    match = dominoes(["2-5 1-1", "0-0"], "0-5 5-5 5-3", {"game": "all_fives"}, spinner="5-5")
    match.apply("play", tile="2-5", end="up")
    assert match.summary()["fives"] == [5, 0]


def tiles(text):
    """123m Ew becomes 1m 2m 3m Ew."""
    return " ".join(face + group[-1] for group in text.split() for face in group[:-1])


@pytest.mark.parametrize(
    ("hand", "shape"),
    [
        *((f"1112345678999{number}m", "four_sets") for number in range(1, 10)),
        ("1133m 2255p 77s EEw RRd", "seven_pairs"),
        ("1111m 2255p 77s EEw RRd", None),
        ("19m 19p 19s ESWNw RGWWd", "thirteen_orphans"),
        ("891m 123p 456s 777s RRd", None),
        ("ESWw 123p 456s 777s RRd", None),
        ("11m 22p 33s EEw", None),
    ],
)
def test_winning_shapes(hand, shape):
    assert winning_shape(tiles(hand).split(), special_hands=True) == shape
    assert winning_shape(tiles(hand).split(), special_hands=False) == (
        shape if shape == "four_sets" else None
    )


WAITS = ["123p 456p 789p EEw 46m", "123s 456s 789s SSw 34m"]


def mahjong(hands, then="5m", last="", **variant):
    return dealt(
        "mahjong", [tiles(hand) for hand in hands], 13, then=tiles(then), last=tiles(last), **variant
    )


def answers(match, **calls):
    """Those who are not named pass."""
    for name in match.awaited():
        match.apply("respond", actor=name, call=calls.get(name, "pass"))
    return match


def discarded(match, tile="5m"):
    match.apply("discard", tile=tile)
    return match


def test_the_deal():
    summary = mahjong([""] * 4).summary()
    assert (summary["wall"], summary["cards_held"]) == (69, [14, 13, 13, 13])


def test_a_pung_beats_a_chow_and_its_claimer_discards_without_drawing():
    match = discarded(mahjong(["", "46m", "46m", "55m"]))
    refuses(match, "chow", "respond", "not the next", seat=2, call="chow_middle")
    refuses(match, "own_cards", "respond", "3m", seat=1, call="chow_high")
    refuses(match, "winning_hand", "respond", seat=3, call="win")
    impossible(match, "does not hold", responses=[None, None, "kong", None])
    answers(match, bob="chow_middle", di="pung")
    assert (turn(match), match.summary()["wall"], offered(match) & {"declare_win", "declare_kong"}) == (
        3,
        69,
        set(),
    )


@pytest.mark.parametrize(("multiple_winners", "winning"), [(False, [2]), (True, [2, 3])])
def test_a_win_beats_a_pung_and_the_nearest_takes_it(multiple_winners, winning):
    match = discarded(mahjong(["", "55m", *WAITS], multiple_winners=multiple_winners))
    answers(match, bob="pung", cy="win", di="win")
    assert (winners(match), match.summary()["discarder"], match.outcome()["reason"]) == (
        winning,
        0,
        "four_sets",
    )


def test_east_may_win_at_once():
    match = mahjong([WAITS[0], "", "", ""])
    match.apply("declare_win")
    assert (winners(match), match.summary()["discarder"]) == ([0], None)


@pytest.mark.parametrize(("dead_wall", "replacement"), [(14, "Gd"), (0, "Rd")])
def test_a_concealed_kong_draws_a_replacement(dead_wall, replacement):
    match = mahjong(["555m", "", "", ""], last="Gd 111122223333s Rd", dead_wall=dead_wall)
    wall = match.summary()["wall"]
    match.apply("declare_kong", tile="5m")
    assert (replacement in data(match)["hands"][0], match.summary()["wall"], turn(match)) == (
        True,
        wall - 1,
        0,
    )
    assert seen(match, 1)["melds"][0][0]["tiles"] == ["?"] * 4


def table_with(melds, hands, **more):
    laid = " ".join(tile for meld in melds for tile in meld["tiles"])
    facts = {"melds": [melds, [], [], []], "just_drew": True} | more
    spare = left_over(
        whole_pack(seated("mahjong", 4)), laid.split(), *(tiles(hand).split() for hand in hands)
    )
    hands = [tiles(hand) or " ".join(spare.pop() for _ in range(13)) for hand in hands]
    return position("mahjong", hands, facts.pop("rest", "wall"), {"dead_wall": 0}, laid, **facts)


@pytest.mark.parametrize("robbed", [True, False])
def test_an_added_kong_may_be_robbed(robbed):
    match = table_with([{"kind": "pung", "tiles": ["5m"] * 3}], ["1112223335m 9p", "", WAITS[0], ""])
    refuses(match, "kongs", "add_to_pung", tile="1m")
    match.apply("add_to_pung", tile="5m")
    refuses(match, "kongs", "respond", seat=1, call="pung")
    answers(match, cy="win" if robbed else "pass")
    assert (winners(match), data(match)["melds"][0][0]["kind"]) == (([2], "pung") if robbed else ([], "kong"))


def test_four_kongs_are_the_limit():
    kongs = [{"kind": "kong", "tiles": [f"{number}m"] * 4} for number in range(1, 5)]
    refuses(
        discarded(table_with(kongs, ["5m 9p", "555m 123456789s Ew", "", ""])),
        "kongs",
        "respond",
        seat=1,
        call="kong",
    )


def test_the_last_discard_is_claimed_only_to_win():
    match = table_with([], ["11112223335m 999p", "55m 123456789s EEw", "", ""], rest=("discards", 3))
    refuses(match, "kongs", "declare_kong", tile="1m")
    refuses(discarded(match), "exhausted_wall", "respond", seat=1, call="pung")
    assert answers(match).outcome()["result_kind"] == "draw"


def test_flowers_are_replaced_at_once():
    match = mahjong(["1f", "2f", "", ""], last="3f 45678f 1111s 2222s", flowers=True)
    assert (seen(match)["flowers"][1], match.summary()["cards_held"]) == (["2f"], [14, 13, 13, 13])
    assert len(seen(match)["flowers"][0]) == 7


@pytest.mark.parametrize(
    ("tile", "call"), [("9m", "chow_middle"), ("1m", "chow_high"), ("Sw", "chow_middle")]
)
def test_chows_never_wrap_or_use_honours(tile, call):
    refuses(
        discarded(mahjong(["", "189m EWw", "", ""], then=tile), tile),
        "chow",
        "respond",
        "no chow",
        seat=1,
        call=call,
    )


def test_answers_stay_secret_until_all_are_in():
    match = discarded(mahjong(["", "46m", "", ""]))
    act(match, 1, "respond", call="chow_middle")
    assert (seen(match, 1)["own_response"], "chow" in str(seen(match, 2))) == ("chow_middle", False)
    assert match.redact(match.record()["actions"][-1], "cy")["params"] == {"call": "?"}
    assert seen(answers(match))["melds"][1] == [{"kind": "chow", "tiles": ["4m", "5m", "6m"]}]


def test_an_exposed_kong_draws_a_replacement():
    match = answers(discarded(mahjong(["", "", "555m", ""])), cy="kong")
    assert (turn(match), match.summary()["wall"], match.summary()["cards_held"][2]) == (2, 68, 11)
