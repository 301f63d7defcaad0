import pytest

from tests.sports.team.scorer import MINUTE, A, B, Scorer, numbers
from tests.support import refused


def test_hockey_cards_run_in_full_across_quarters():
    game = Scorer("field_hockey").toss(A).card(A, "yellow", member="4", at="13:00").score(B).end()
    assert game.players_at("2:59", "3:00") == [[10, 11], [11, 11]]
    with refused("suspensions", "MISSING_INFORMATION"):
        game.card(A, "yellow", member="4")
    for kind, minutes in (("yellow", 5), ("yellow", 4), ("green", 3)):
        with refused("suspensions"):
            game.card(A, kind, member="4", duration_ms=minutes * MINUTE)
    game.card(A, "yellow", member="4", duration_ms=10 * MINUTE, at="4:00").card(A, "green", on_bench=True)
    assert (game["players", "dismissed"], game.end()["restart"]) == (([9, 11], [[], []]), B)


def test_a_penalty_corner_holds_up_changes_and_the_end_of_the_quarter():
    game = Scorer("field_hockey").lineup(B, members=numbers(1, 11), goalkeeper="1").award(A, at="14:58")
    for side, member in ((A, "1"), (B, "2")):
        with refused("substitutions"):
            game.swap(side, member, "12", reason="injury")
    game.swap(B, "1", "12", reason="injury").card(B, "green", member="12").swap(
        B, "12", "1", reason="suspension"
    )
    assert game.score(A, at="15:20").end()["periods"] == [[1, 0], [0, 0]]


def test_the_other_side_starts_the_second_series():
    game = Scorer("field_hockey", tie_break="shootout").end(4).kicks("A+ B+ " * 3 + "A- B- " * 2)
    with refused("shootout"):
        game.kicks("A+")
    assert game.kicks("B+ A+ " * 5 + "A+ B-").verdict == ("A", "shootout")


def test_a_third_major_fouls_out_and_is_served_in_full():
    game = Scorer("lacrosse").card(A, "major", member="4", at="1:00").card(A, "minor", member="4", at="3:00")
    game.card(A, "major", member="4", at="5:00").end().card(A, "major", member="4", at="7:30")
    assert game.score(B, at="7:45").end().players_at("0:29", "0:30") == [[5, 6], [6, 6]]
    with refused("eligibility"):
        game.score(A, member="4", at="1:00")


def test_lacrosse_has_no_draw_after_a_goal():
    game = Scorer("lacrosse").draw(A).score(A)
    with refused("restarts"):
        game.draw(B)
    game.card(B, "expulsion", member="3", served_by="5", at="1:00")
    with refused("eligibility"):
        game.score(B, member="5", at="2:59")
    assert game.score(B).end(5).draw(B).score(B).verdict == ("B", "overtime")


def polo(first, second, **options):
    game = Scorer("polo", **options).lineup(A, members=numbers(1, 4), handicaps=first)
    return game.lineup(B, members=numbers(1, 4), handicaps=second)


def test_any_fraction_of_a_start_is_half_a_goal():
    game = polo([5, 5, 6, 6], [5, 5, 5, 5], chukkas=4).scores(A, goal=7).scores(B, goal=6).end(4)
    assert (game["scoreline", "score"], game.verdict[0]) == (("7-7½", [14, 15]), "B")
    assert polo([1] * 4, [1, 1, 1, 2], chukkas=4)["start"] == ["½", "0"]
    assert polo([1] * 4, [9] * 4, handicap=False)["start"] == polo([1] * 4, None)["start"] == ["0", "0"]
    with refused("handicap"):
        polo([1], None)


def test_only_a_stronger_substitute_changes_the_start():
    game = polo([5] * 4, [5] * 4).score(A).swap(A, "1", "5", handicap=2)
    assert (game["start"], game.swap(A, "5", "6", handicap=7)["start"]) == (["0", "0"], ["0", "2"])
    with refused("substitutions"):
        game.swap(A, "6", "1")
    assert game.end().swap(A, "6", "1")["start"] == ["0", "2"]
    assert polo([5] * 4, [5] * 4).end(6).swap(A, "1", "5", handicap=6).verdict == ("B", "overtime")


def test_the_end_of_a_chukka():
    game = Scorer("polo", chukkas=4).award(A, "penalty_3", at="7:20").end().score(A, at="7:10")
    with refused("periods"):
        game.score(B, at="7:20")
    game.end(2)
    with refused("periods"):
        game.score(B, at="7:01")
    game.award(B, "penalty_2", at="6:58")
    with refused("set_pieces"):
        game.end()
    assert game.attempt(B, "scored", at="7:03").end().score(A).verdict == ("A", "overtime")


def test_polo_ends_and_flags():
    game = Scorer("polo")
    assert [game.end(3)["ends_changed"], game.score(A, "penalty_1")["ends_changed"]] == [True, True]
    assert game.score(A)["ends_changed"] is False
    assert game.card(A, "yellow", member="1")["players"] == [4, 4]
    game.card(A, "yellow", member="1", at="1:00").card(B, "red", member="1", at="1:00").card(B, "walk_off")
    assert game.players_at("2:59", "3:00") == [[3, 2], [4, 3]]


@pytest.mark.parametrize(
    ("kind", "before", "end"),
    [("minor", "1:29", "1:30"), ("major", "1:59", "2:00"), ("expulsion", "2:59", "3:00")],
)
def test_the_lengths_of_lacrosse_penalties(kind, before, end):
    assert Scorer("lacrosse").card(A, kind, at="1:00").players_at(before, end) == [[5, 6], [6, 6]]


def test_a_red_flag_ends_a_polo_players_match():
    with refused("eligibility"):
        Scorer("polo").card(A, "red", member="1", at="1:00").score(A, member="1", at="5:00")
