"""Oware and toguz kumalak."""

import pytest

from tests.games.board.playing import ending, resumed, start
from tests.support import assert_impossible, listed, refused, with_data


def position(game, total, own, enemy, stored=None, options=None, **data):
    rest = total - sum(own) - sum(enemy)
    stored = rest // 2 if stored is None else stored
    return resumed(game, options, pits=own + enemy, stores=[stored, rest - stored], **data)


def oware(own, enemy, stored=None, **options):
    return position("oware", 48, own, enemy, stored, options)


def toguz(own, enemy, stored=None, tuzdyks=(None, None), **options):
    own, enemy = ([row.get(pit, 0) for pit in range(1, 10)] for row in (own, enemy))
    return position("toguz_kumalak", 162, own, enemy, stored, options, tuzdyks=list(tuzdyks))


def sow(match, *pits, **params):
    """What each seat has gained by the sowings."""
    before = match.summary()["score"]
    for pit in pits:
        match.apply("sow", pit=pit, **params)
    return [now - then for now, then in zip(match.summary()["score"], before, strict=True)]


def pits_of(match):
    return [params["pit"] for params in listed(match, "sow")]


class TestOware:
    def test_a_chain_of_captures(self):
        assert sow(oware([1, 0, 0, 0, 0, 3], [1, 2, 1, 4, 0, 0], 16), 6) == [7, 0]

    def test_a_chain_stops_at_another_count_and_at_the_movers_row(self):
        assert sow(oware([1, 0, 0, 0, 0, 3], [1, 3, 1, 4, 0, 0]), 6) == [2, 0]
        assert sow(oware([1, 0, 0, 0, 2, 1], [1, 3, 1, 4, 0, 0]), 5) == [2, 0]

    def test_a_full_lap_skips_the_emptied_pit(self):
        match = oware([12, 0, 0, 0, 0, 0], [4] * 6)
        sow(match, 1)
        assert match.summary()["pits"] == [[0, 2, 1, 1, 1, 1], [5] * 6]

    def test_a_grand_slam_under_each_rule(self):
        own, enemy = [1, 0, 0, 0, 0, 3], [1, 2, 1, 0, 0, 0]
        assert sow(oware(own, enemy), 6) == [0, 0]
        with refused("grand_slam"):
            sow(oware(own, enemy, grand_slam="forbidden"), 6)
        assert sow(oware([0, *own[1:]], enemy, grand_slam="forbidden"), 6) == [0, 7]
        match = oware(own, enemy, grand_slam="capture")
        assert (sow(match, 6), ending(match)) == ([8, 0], (["ann"], "grand_slam"))

    def test_an_opponent_without_seeds_must_be_fed(self):
        match = oware([5, 5, 0, 2, 0, 1], [0] * 6)
        assert pits_of(match) == [2, 6]
        with refused("feeding"):
            sow(match, 1)
        with refused("sowing"):
            sow(match, 3)

    def test_a_player_who_cannot_feed_takes_the_rest(self):
        match = oware([0, 0, 0, 0, 0, 1], [0, 1, 0, 0, 0, 0], 24)
        assert (sow(match, 6), ending(match)) == ([0, 2], ([], "starvation"))

    def test_25_seeds_win_at_once(self):
        match = oware([1, 0, 0, 0, 0, 1], [1, 4, 0, 0, 0, 0], 23)
        assert (sow(match, 6), ending(match)) == ([2, 0], (["ann"], "majority"))

    def test_agreeing_to_stop(self):
        match = start("oware")
        match.apply("offer_stop", actor="bob")
        for action in ("offer_stop", "accept_stop"):
            with refused("cycle"):
                match.apply(action, actor="bob")
        sow(match, 6)
        with refused("cycle"):
            match.apply("accept_stop", actor="ann")
        match.apply("offer_stop", actor="bob")
        match.apply("accept_stop", actor="ann")
        assert (match.summary()["score"], ending(match)) == ([20, 28], (["bob"], "cycle"))

    @pytest.mark.parametrize(("repetition", "end"), [("agreed", None), ("automatic", ([], "cycle"))])
    def test_a_cycle(self, repetition, end):
        match = oware([0, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 1], repetition=repetition)
        sow(match, *[6, 6, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5] * 2)
        assert ending(match) == end

    @pytest.mark.parametrize("changes", [{"stores": [1, 0]}, {"pits": [4] * 10}, {"finish": "cycle"}])
    def test_impossible_states(self, changes):
        assert_impossible(with_data(start("oware"), **changes))


class TestToguzKumalak:
    def test_the_opening_from_pit_seven(self):
        match = start("toguz_kumalak")
        assert sow(match, 7) == [10, 0]
        assert match.summary()["pits"] == [[9] * 6 + [1, 10, 10], [10] * 5 + [0, 9, 9, 9]]

    def test_a_lone_seed_moves_on_and_only_the_last_pit_is_captured(self):
        assert sow(toguz({9: 1}, {1: 3, 5: 1}), 9) == [4, 0]
        assert sow(toguz({9: 3}, {1: 3, 2: 5}), 9) == [6, 0]

    def test_a_tuzdyk_takes_every_seed_and_cannot_be_played(self):
        match = toguz({8: 5, 9: 1}, {1: 2, 5: 1})
        assert (sow(match, 9), match.summary()["tuzdyks"]) == ([3, 0], [1, None])
        with refused("tuzdyk"):
            sow(match, 1)
        with refused("sowing"):
            sow(match, 2)
        assert sow(match, 5, 8) == [1, 0]

    @pytest.mark.parametrize(
        ("own", "enemy", "tuzdyks"),
        [({9: 1}, {1: 2}, (4, None)), ({9: 1}, {1: 2}, (None, 1)), ({9: 10}, {9: 2}, (None, None))],
    )
    def test_a_barred_tuzdyk_takes_nothing(self, own, enemy, tuzdyks):
        match = toguz(own, enemy, tuzdyks=tuzdyks)
        assert (sow(match, 9), match.summary()["tuzdyks"]) == ([0, 0], list(tuzdyks))

    def test_a_tuzdyk_is_declined_only_where_it_is_optional(self):
        with refused("tuzdyk"):
            sow(toguz({9: 1}, {1: 2}), 9, decline_tuzdyk=True)
        match = toguz({9: 1}, {1: 2}, tuzdyk="optional")
        assert listed(match, "sow") == [{"pit": 9}, {"pit": 9, "decline_tuzdyk": True}]
        assert sow(match, 9, decline_tuzdyk=True) == [0, 0]

    def test_a_sowing_can_win_the_game_for_the_opponent(self):
        match = toguz({1: 3}, {5: 4}, stored=74, tuzdyks=(None, 2))
        assert (sow(match, 1), ending(match)) == ([0, 1], (["bob"], "majority"))

    def test_nobody_has_to_feed(self):
        match = toguz({1: 2, 9: 2}, {}, stored=77)
        assert (sow(match, 1), ending(match)) == ([4, 0], ([], "no_seeds"))

    def test_bestemshe_has_five_pits_and_no_tuzdyk(self):
        match = position("toguz_kumalak", 50, [1, 0, 0, 0, 1], [2, 0, 0, 0, 0], options={"pits": 5})
        with refused("sowing"):
            sow(match, 6)
        assert sow(match, 5) == [0, 0]

    @pytest.mark.parametrize(
        "changes", [{"tuzdyks": [3, 3]}, {"tuzdyks": [3, None]}, {"pits": [0] * 9 + [18] * 9}]
    )
    def test_impossible_states(self, changes):
        assert_impossible(with_data(start("toguz_kumalak"), **changes))
