from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import refused


def test_a_behind_after_the_siren_breaks_a_draw():
    game = Scorer("australian_football").scores(A, goal=12, behind=9).end(3).scores(B, goal=11, behind=15)
    assert game["scoreline"] == "12.9 (81) v 11.15 (81)"
    game.award(B, "mark", at="31:40").attempt(B, "scored", kind="behind").end()
    assert (game.verdict, game["breaks"][2:]) == (
        ("B", "regulation"),
        [["12.9 (81)", "0.0 (0)"], ["12.9 (81)", "11.16 (82)"]],
    )


def test_a_rushed_behind_has_no_scorer():
    game = Scorer("australian_football").score(A, rushed=True)
    assert game["score", "rushed", "restart"] == ([1, 0], [1, 0], B)
    for params in ({"rushed": True, "member": "7"}, {"own_goal": True}):
        with refused("scoring"):
            game.score(A, **params)


def test_extra_halves_come_in_pairs_with_their_own_interchanges():
    game = (
        Scorer("australian_football", tie_break="extra_time", interchange_cap=75)
        .end(4)
        .substitute(A)
        .score(A)
    )
    for _ in range(10):
        game.substitute(A)
    with refused("substitutions"):
        game.substitute(A, reason="blood").substitute(A)
    assert game.end().score(B).end()["period", "interchanges"] == (7, [0, 0])


def test_only_community_football_sends_off():
    game = Scorer("australian_football").card(A, "report", member="7").score(A, member="7")
    with refused("cards"):
        game.card(A, "red")
    game = Scorer("australian_football", send_off=True).card(A, "red", member="7", at="1:00")
    assert game.players_at("15:59", "16:00") == [[17, 18], [18, 18]]


def test_gaelic_goals_do_not_break_a_level_total():
    game = Scorer("gaelic_football", two_pointers=True).scores(A, goal=2, point=9)
    game.scores(B, goal=1, two_pointer=2, point=7).attempt(B, "scored", kind="forty_five").end(2)
    assert (game["scoreline", "two_pointers"], game.verdict[0]) == (("2-9 (15) v 1-12 (15)", [0, 2]), "draw")


def test_black_after_yellow_dismisses_and_a_sin_bin_runs_into_extra_time():
    game = Scorer("gaelic_football", tie_break="extra_time").card(A, "yellow", member="6").end()
    game.card(A, "black", member="6", at="5:00").card(B, "black", member="3", at="25:00").end()
    assert game.players_at("4:59", "5:00") == [[14, 14], [14, 15]]


def test_gaelic_substitutions_and_shootout():
    game = Scorer("gaelic_football", tie_break="extra_time_shootout").swap(A, "2", "16")
    with refused("substitutions"):
        game.swap(A, "16", "2")
    assert game.swap(A, "16", "2", reason="authorised").swap(A, "3", "17", reason="blood")[
        "substitutions_left"
    ] == [3, 5]
    assert game.end(2)["substitutions_left"] == [3, 3]
    game.end(2).kicks(" ".join(f"A+{each} B+" for each in numbers(9, 13)))
    with refused("shootout"):
        game.kicks("A+14")
    assert game.kicks("A+13 B-").verdict == ("A", "shootout")


def test_a_pointed_penalty_levels_a_hurling_match():
    game = (
        Scorer("hurling")
        .end()
        .scores(A, goal=3, point=17)
        .scores(B, point=27)
        .award(A, "penalty", at="34:00")
    )
    game.attempt(A, "scored", kind="point").end()
    assert (game["scoreline"], game.verdict[0]) == ("3-18 (27) v 0-27 (27)", "draw")


def test_hurling_has_no_two_pointer_and_a_black_card_only_by_option():
    with refused("scoring"):
        Scorer("hurling").score(A, "two_pointer")
    with refused("cards"):
        Scorer("hurling").card(A, "black")
    game = Scorer("hurling", black_card=True, substitutions="rolling").card(A, "black", member="3", at="5:00")
    assert game["players", "owed"] == ([14, 15], [{"side": B, "kind": "penalty"}])


def test_any_fifteen_start_extra_time_and_replaced_players_return_in_it():
    game = Scorer("hurling", tie_break="extra_time").lineup(A, members=numbers(1, 15), bench=numbers(16, 20))
    game.swap(A, "2", "16").swap(A, "3", "17").swap(A, "4", "18", reason="blood").end()
    with refused("substitutions"):
        game.lineup(A, members=numbers(1, 15))
    game.end().lineup(A, members=["1", "2", "17", *numbers(4, 15)]).score(A, member="2").swap(A, "17", "3")
    assert game["substitutions_left"] == [2, 3]
    with refused("substitutions"):
        game.end().lineup(A, members=[*numbers(1, 14), "20"])


def test_a_free_from_outside_the_arc_is_two():
    game = (
        Scorer("gaelic_football", two_pointers=True).award(A, "free").attempt(A, "scored", kind="two_pointer")
    )
    assert game["score", "owed"] == ([2, 0], [])
