"""What the card and tile scenes show, and what is clicked in them."""

from ruleatlas.display import as_text, gestures, scene_of
from tests.games.cards.tables import dealt, each, play, play_out, suit_of


def clicks(match, player, kind):
    made = gestures(scene_of(match, player), match.legal_actions(player)["actions"])
    return [gesture.targets for gesture in made if gesture.action["type"] == kind]


def four_spades():
    match = dealt("bridge", [suit_of(letter) for letter in "HDCS"])
    return each(match, "call", "call", ["4S", "Pass", "Pass", "Pass"])


def test_the_declarer_clicks_dummys_cards():
    assert ["AD"] in clicks(play(four_spades(), "AH"), "ann", "play")


def test_the_auction_is_written_from_west_and_the_board_is_itemised():
    *_, auction, sheet = scene_of(play_out(four_spades())).parts
    assert auction.rows == [["", "", "4♠", "Pass", "Pass"], ["", "Pass", "", "", ""]]
    assert sheet.rows == [
        ["Tricks", "120", ""],
        ["Game", "300", ""],
        ["Overtricks", "90", ""],
        ["Total", "510", "0"],
    ]


def test_a_lone_hands_trick_skips_the_partner():
    match = dealt("euchre", ["AS", "KS", "", "QS"], 5, then="9H")
    match.apply("order_up", alone=True)
    match.apply("discard", card="9H")
    table = scene_of(play(match, "AS KS QS")).parts[0]
    assert [place.played for place in table.places] == ["AS", "KS", None, "QS"]


def test_a_half_of_the_talon_is_taken_by_clicking_it():
    match = dealt("tarock", [""] * 3, 16)
    match.apply("bid", game="dreier")
    assert clicks(match, "ann", "take_talon") == [["0"], ["1"]]


def test_a_scopa_capture_is_the_card_and_what_it_takes():
    match = dealt("scopa", ["QS", ""], 3, then="4H 5H KH KS")
    assert ["QS", "4H", "5H"] in clicks(match, "ann", "play")


def test_a_weis_is_shown_by_its_worth_alone():
    match = dealt("jass", ["AH KH QH", "", "", ""], 9, weis=True)
    match.apply("name_trumps", trumps="S")
    match.apply("declare", cards=["AH", "KH", "QH"])
    text = as_text(scene_of(match, "bob"))
    assert ("Weis 20" in text, "shields" in text, "K♥" in text) == (True, True, False)
