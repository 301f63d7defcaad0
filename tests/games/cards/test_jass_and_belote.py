import pytest

from tests.games.cards.tables import (
    act,
    cards,
    data,
    dealt,
    impossible,
    last_hand,
    left_over,
    midway,
    passes,
    phase,
    play,
    play_out,
    playable,
    refuses,
    score,
    seated,
    seen,
    suit_of,
    turn,
    whole_pack,
    winners,
)
from tests.support import listed


def jass(hands, trumps="H", **variant):
    match = dealt("jass", hands, 9, **variant)
    match.apply("name_trumps", trumps=trumps)
    return match


def reply(game, trick, hand, trumps="H", variant=None):
    """What the next seat may play to a trick that seat 0 led."""
    led, held = trick.split(), hand.split()
    spare = left_over(whole_pack(seated(game, 4)), led, held)
    sizes = [len(held) - (seat < len(led)) for seat in range(4)]
    hands = [
        hand if seat == len(led) else " ".join(spare.pop() for _ in range(sizes[seat])) for seat in range(4)
    ]
    facts = {"taker": 0} if game == "belote" else {}
    return playable(midway(game, hands, variant, trick={"leader": 0, "cards": led}, trumps=trumps, **facts))


@pytest.mark.parametrize(
    ("trick", "hand", "legal"),
    [("AS", "6S 6H 6C", "6S 6H"), ("AS", "6H 6C", "6H 6C"), ("AS KH", "6H 9H 6C", "9H 6C"), ("AS KH", "6H 9H", "6H 9H"),
     ("AH", "JH 6C", "JH 6C"), ("AH", "JH 6H 6C", "JH 6H")],
)  # fmt: skip
def test_jass_duties(trick, hand, legal):
    assert reply("jass", trick, hand) == cards(legal)


def suits(order):
    return [suit_of(letter, "AKQJT9876") for letter in order]


def test_a_sweep_with_stoeck():
    match = jass(suits("HCDS"))
    refuses(match, "stoeck", "play", card="KH", stoeck=True)
    play(match, "KH AC AD AS").apply("play", card="QH", stoeck=True)
    assert score(play_out(match))[:2] == [277, 0]


@pytest.mark.parametrize(("trumps", "total"), [("H", 257), ("S", 514), ("obenabe", 771), ("undenufe", 771)])
def test_every_kind_of_game_holds_157_points(trumps, total):
    assert (
        score(
            play_out(
                jass(suits("SCDH" if trumps == "S" else "HCDS"), trumps, no_trump=True, multipliers=True)
            )
        )[0]
        == total
    )


def test_undenufe_reverses_the_order():
    match = play(jass(["AS", "6S", "TS", "8S"], "undenufe", no_trump=True), "AS 6S TS 8S")
    assert (turn(match), match.summary()["points_taken"][:2]) == (1, [0, 29])


def test_pushing():
    match = dealt("jass", [""] * 4, 9)
    refuses(match, "choosing", "name_trumps", trumps="obenabe")
    impossible(match, "team chooses", turn=1)
    match.apply("push")
    refuses(match, "choosing", "push")
    act(match, 2, "name_trumps", trumps="C")
    assert turn(match) == 0


def first_trick(match, declarations):
    for melds in declarations:
        for meld in filter(None, melds.split(",")):
            match.apply("declare", cards=meld.split())
        match.apply("play", **listed(match, "play")[0])
    return match


def declared(match):
    return [items.get("weis", items.get("declarations", 0)) for items in last_hand(play_out(match))[:2]]


@pytest.mark.parametrize(
    ("melds", "trumps", "points"),
    [
        (["8C 7C 6C", "AS KS QS", "", "8D 7D 6D"], "H", [0, 40]),
        (["8C 7C 6C", "AS KS QS", "", ""], "undenufe", [20, 0]),
        (["8C 7C 6C", "8H 7H 6H", "", ""], "H", [0, 20]),
        (["8C 7C 6C", "8S 7S 6S", "", ""], "H", [20, 0]),
        (["AC AD AH AS", "TS 9S 8S 7S 6S", "", ""], "H", [0, 100]),
        (["JC JD JH JS,9C 8C 7C 6C", "TS 9S 8S 7S 6S", "", ""], "H", [250, 0]),
    ],
)
def test_only_the_best_weis_scores(melds, trumps, points):
    match = jass([each.replace(",", " ") for each in melds], trumps, weis=True, no_trump=True)
    assert declared(first_trick(match, melds)) == points


def test_what_may_be_declared_and_what_is_shown():
    match = jass(suits("HCDS"), weis=True)
    refuses(match, "declarations", "declare", "neither", cards=["AH", "KH", "JH"])
    match.apply("declare", cards=["8H", "7H", "6H"])
    refuses(match, "declarations", "declare", "already", cards=["8H", "9H", "TH"])
    refuses(match, "declarations", "declare", "as two", cards=["JH", "9H", "TH"])
    impossible(match, "declaration", declarations=[{"player": 1, "cards": ["8H", "7H", "6H"]}])
    first_trick(match, ["", "AC KC QC", "", ""])
    assert [each["cards"] for each in seen(match)["declarations"]] == [["?"], ["AC", "KC", "QC"]]
    refuses(match, "declarations", "declare", "is over", cards=["KH", "QH", "JH"])


@pytest.mark.parametrize(("melds", "winning"), [("AC KC QC", [1, 3]), ("", [0, 2])])
def test_an_immediate_finish_counts_weis_before_the_trick(melds, winning):
    match = jass(suits("HCDS"), scores=[995, 990], weis=True, finish="immediate")
    assert winners(first_trick(match, ["", melds, "", ""])) == winning


def test_stoeck_can_finish_at_once():
    match = play(jass(suits("HCDS"), scores=[980, 0], finish="immediate"), "KH 6C 6D 6S")
    match.apply("play", card="QH", stoeck=True)
    assert score(match)[0] == 1004


@pytest.mark.parametrize(
    ("trick", "hand", "undertrump", "legal"),
    [
        ("AS", "7S 7H 7C", True, "7S"),
        ("AS", "7H 7C", False, "7H"),
        ("AS 7S", "7H 7C", True, "7H 7C"),
        ("AS KH", "7H 9H 7C", True, "9H"),
        ("AS KH", "7H 7C", True, "7H"),
        ("AS KH", "7H 7C", False, "7H 7C"),
        ("AH 7H", "8H 9H 7C", True, "9H"),
        ("JH", "8H 7C", False, "8H"),
    ],
)
def test_belote_duties(trick, hand, undertrump, legal):
    assert reply("belote", trick, hand, variant={"undertrump": undertrump}) == cards(legal)


def belote_ending(defenders_cards, variant=None, **facts):
    hands = ["7H", "7C", "7D", "7S"]
    return play_out(
        midway("belote", hands, variant, taken={1: defenders_cards}, trumps="H", taker=0, **facts)
    )


SEVENTY_SEVEN = "AC AS AD AH TC TS TD QC"
EIGHTY_ONE = "AC AS AD AH TC TS TD QC KC 8C 8S 8D"


@pytest.mark.parametrize(
    ("defenders_cards", "variant", "facts", "totals", "waiting"),
    [
        (SEVENTY_SEVEN, {}, {}, [85, 77], 0),
        (SEVENTY_SEVEN, {}, {"royal_pair": 1}, [0, 182], 0),
        (SEVENTY_SEVEN, {"belote_counts": False}, {"royal_pair": 1}, [85, 97], 0),
        (SEVENTY_SEVEN, {}, {"in_dispute": 81}, [166, 77], 0),
        (EIGHTY_ONE, {}, {}, [0, 81], 81),
        ("AC AS AD AH TC TS TD QC KC TH 8S 8D", {}, {"royal_pair": 0}, [20, 91], 71),
        ("AC AS AD AH TC TS TD TH JH 9H 8S 8D", {}, {"royal_pair": 0}, [20, 162], 0),
        ("", {}, {}, [252, 0], 0),
    ],
)
def test_belote_contracts(defenders_cards, variant, facts, totals, waiting):
    match = belote_ending(defenders_cards, variant, **facts)
    assert (score(match)[:2], match.summary()["in_dispute"]) == (totals, waiting)


@pytest.mark.parametrize(
    ("takers", "defenders", "totals"),
    [("AC KC QC", "AS KS QS", [85, 77]), ("AH KH QH", "AS KS QS", [105, 77]), ("AC KC QC", "TS 9S 8S 7S", [0, 212]),
     ("QC QD QH QS", "JS TS 9S 8S 7S", [185, 77]), ("KC KD KH KS", "TC TD TH TS", [0, 262])],
)  # fmt: skip
def test_belote_declarations(takers, defenders, totals):
    declarations = [{"player": 2, "cards": takers.split()}, {"player": 3, "cards": defenders.split()}]
    assert (
        score(belote_ending(SEVENTY_SEVEN, {"declarations": True}, declarations=declarations))[:2] == totals
    )


def test_taking_and_announcing_the_belote():
    match = dealt("belote", ["KH QH JH 9H", "", "", ""], 5, then="AS")
    refuses(match, "taking", "take", trumps="H")
    impossible(match, "upcard", upcard="7S")
    refuses(passes(match, 4), "taking", "take", trumps="S")
    match.apply("take", trumps="H")
    assert ("AS" in data(match)["hands"][0], match.summary()["cards_held"]) == (True, [8] * 4)
    refuses(match, "belote", "play", card="JH", belote=True)
    match.apply("play", card="KH", belote=True)
    while {"card": "QH", "belote": True} not in listed(match, "play"):
        match.apply("play", **listed(match, "play")[0])
    match.apply("play", card="QH", belote=True)
    assert last_hand(play_out(match))[0]["belote"] == 20


def test_eight_passes_throw_the_hand_in():
    assert phase(passes(dealt("belote", [""] * 4, 5), 8)) == "ended"


def test_stoeck_shown_early_goes_out_before_weis_and_the_trick():
    match = jass(suits("CHDS"), scores=[995, 980], finish="immediate")
    refuses(match, "stoeck", "show_stoeck", "no Stöck", seat=0)
    act(play(match, "AC"), 1, "show_stoeck")
    assert (winners(match), score(match)[:2]) == ([1, 3], [995, 1000])
    refuses(jass(suits("HCDS")), "stoeck", "show_stoeck", "second card", seat=0)


def test_stoeck_counts_once():
    match = play(jass(suits("HCDS"), finish="immediate"), "KH 6C 6D 6S")
    act(match, 0, "show_stoeck")
    refuses(match, "stoeck", "show_stoeck", "counted", seat=0)
    refuses(match, "stoeck", "play", card="QH", stoeck=True)
    assert score(play_out(match))[0] == 277


def test_the_others_learn_a_declarations_worth_and_not_its_length():
    match = jass(suits("HCDS"), weis=True)
    act(match, 0, "declare", cards=["AH", "KH", "QH", "JH", "TH", "9H"])
    assert match.redact(match.record()["actions"][-1], "bob") is None
    assert seen(match, 1)["declarations"] == [{"player": 0, "points": 100, "cards": ["?"]}]
