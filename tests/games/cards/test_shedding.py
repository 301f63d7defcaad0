import pytest

from tests.games.cards.tables import (
    cards,
    data,
    dealt,
    passes,
    play,
    playable,
    position,
    score,
    seen,
    turn,
    winners,
)
from tests.support import assert_impossible, law_of, offered, places, refused, with_data


def shedding(game, hands, discards, stock=None, variant=None, **fields):
    """With a stock given, the unnamed cards go to the last hand."""
    rest = "stock" if stock is None else ("hands", len(hands) - 1)
    piles = {"discards": discards.split(), "stock": (stock or "").split()}
    return position(game, hands, rest, variant, also=f"{discards} {stock or ''}", **piles, **fields)


def mau_mau(hands, top, stock=None, **variant):
    return shedding("mau_mau", hands, top, stock, variant)


class TestCrazyEights:
    def test_seats_rank_by_the_points_that_they_hold(self):
        match = play(shedding("V002", ["5H", "8S KD AH 7C", "9C", "TC"], "5D"), "5H")
        assert score(match) == [0, 68, 9, 10]
        assert places(match) == {"ann": 1, "cy": 2, "di": 3, "bob": 4}

    @pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
    def test_a_starter_eight_keeps_its_suit(self, players, size):
        match = dealt("V002", ["KH"] + [""] * (players - 1), each=size, then="8H")
        assert match.summary()["cards_held"] == [size] * players
        assert (match.summary()["suit"], "choose_suit" in offered(match)) == ("H", False)

    def test_an_eight_names_the_suit(self):
        match = shedding("V002", ["8S 2C", "3S 4H"], "5D")
        with refused("matching"):
            play(match, "2C")
        with refused("naming_suit"):
            match.apply("choose_suit", suit="H")
        assert_impossible(with_data(match, named="H"), "only for an eight")

        play(match, "8S")
        with refused("naming_suit"):
            match.apply("draw")
        match.apply("choose_suit", suit="H")
        assert playable(match) == {"4H"}

    def test_a_last_eight_needs_no_suit(self):
        assert winners(play(shedding("V002", ["8S", "3S"], "5D"), "8S")) == [0]

    def test_a_seat_with_nothing_to_play_draws_until_it_has(self):
        match = play(shedding("V002", ["2D 2C", "3S", ""], "5D", stock="4S 6C KD QD"), "2D")
        assert (turn(match), set(data(match)["hands"][1])) == (1, cards("3S 4S 6C KD"))
        match.apply("draw")
        assert (turn(match), playable(match)) == (1, cards("KD QD"))

    def test_a_reshuffle_leaves_the_top_card(self):
        match = play(shedding("V002", ["2D 2C", "3S", ""], "4C 5D", stock=""), "2D")
        with refused("reshuffle", saying="2D"):
            match.apply("reshuffle", cards=["4C", "5D", "2D"])
        match.apply("reshuffle", cards=["4C", "5D"])
        assert (data(match)["discards"], playable(match)) == (["2D"], {"5D"})

    def test_a_seat_that_can_neither_play_nor_draw_passes(self):
        match = shedding("V002", ["8H 2C", "3S", ""], "5D", stock="")
        with refused("drawing"):
            match.apply("draw")

        play(match, "8H").apply("choose_suit", suit="C")
        match.apply("reshuffle", cards=["5D"])
        assert (turn(match), len(data(match)["hands"][1])) == (2, 2)


class TestMauMau:
    def test_three_sevens_cost_six_and_then_bite_no_more(self):
        match = play(mau_mau(["7H 7S 7D 9C", "7C JS KC"], "9H"), "7H 7C 7S")
        with refused("sevens"):
            play(match, "JS")
        match.apply("draw")
        assert (match.summary()["cards_held"], turn(match)) == ([2, 8], 0)
        assert play(match, "7D").summary()["penalty"] == 2

    def test_sevens_need_not_stack(self):
        match = play(mau_mau(["7H 9C", "7C KC"], "9H", stack_sevens=False), "7H")
        assert playable(match) == set()

    @pytest.mark.parametrize(("players", "next_seat"), [(2, 0), (3, 2)])
    def test_an_eight_skips(self, players, next_seat):
        assert turn(play(mau_mau(["8H 9C", "KC", "QC"][:players], "9H"), "8H")) == next_seat

    def test_a_jack_names_the_suit_and_takes_no_jack(self):
        match = play(mau_mau(["JS 9C", "JD KS QD"], "9H"), "JS")
        match.apply("choose_suit", suit="D")
        assert playable(match) == {"QD"}
        with refused("jacks"):
            play(match, "JD")

    @pytest.mark.parametrize(
        ("then", "top", "first", "penalty"),
        [("JH JS KH", "KH", 0, 0), ("7S", "7S", 0, 2), ("8S", "8S", 1, 0)],
    )
    def test_the_upcard(self, then, top, first, penalty):
        match = dealt("mau_mau", ["", ""], each=5, then=then)
        assert (match.summary()["top_card"], turn(match), match.summary()["penalty"]) == (top, first, penalty)
        assert data(match)["stock"][21 - len(then.split()[:-1]) :] == then.split()[:-1]

    def test_a_short_stock_is_refilled_from_beneath_and_gives_what_it_has(self):
        match = play(mau_mau(["7H 7S 9C", "7C KC", ""], "9H", stock="AS"), "7H 7C")
        match.apply("draw")
        match.apply("reshuffle", cards=["7H", "9H"])
        assert (match.summary()["stock"], match.summary()["cards_held"], turn(match)) == (0, [2, 1, 28], 0)

    def test_only_the_drawn_card_may_follow_a_draw(self):
        match = mau_mau(["KH 9C", ""], "9H", stock="AH QS", play_after_draw=True)
        match.apply("draw")
        assert (playable(match), seen(match, 1)["drawn"]) == ({"AH"}, "?")
        with refused("drawing"):
            play(match, "KH")
        assert turn(passes(match, 1)) == 1

    @pytest.mark.parametrize(("mau", "held"), [(True, 1), (False, 2)])
    def test_the_call_of_mau(self, mau, held):
        match = mau_mau(["7H 9C", "KC 7S 8S"], "9H", mau_call=True)
        match.apply("play", card="7H", mau=mau)
        assert (match.summary()["cards_held"][0], match.summary()["penalty"]) == (held, 2)
        with refused("mau"):
            match.apply("play", card="7S", mau=True)

    def test_a_nine_may_reverse(self):
        assert turn(play(mau_mau(["9C KH", "KC", "QC"], "9H", nine_reverses=True), "9C")) == 2

    def test_any_last_card_wins(self):
        match = play(mau_mau(["7H", "7C"], "9H"), "7H")
        assert (winners(match), law_of(match)) == ([0], "going_out")

    def test_a_jack_finish_doubles(self):
        match = play(mau_mau(["JS", "JC AD 8D"], "9H", target=78), "JS")
        assert (score(match), winners(match)) == ([0, 78], [0])

    @pytest.mark.parametrize(
        "changes",
        [{"penalty": 2}, {"named": "S"}, {"phase": "drawn"}, {"phase": "reshuffling"}, {"phase": "ended"}],
    )
    def test_impossible_states(self, changes):
        assert_impossible(with_data(mau_mau(["7H", "7C"], "9H"), **changes))
