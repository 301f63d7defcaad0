import pytest

import ruleatlas
from tests.sports.target.sheets import A, B, ends, order, shots, shown, start, winners
from tests.support import assert_impossible, offered, refused, with_data

NEEDS = "MISSING_INFORMATION"


def test_petanque_counts_the_nearest_and_a_dead_jack_scores_boules_in_hand():
    game = ends(start("petanque"), "B3 B3 B3 B3 A3 A3 A3 A1")
    game.apply("measure", order=order("A A B A B B"))
    assert shown(game, "score") == [12, 12]
    shots(game, "A: A", "B: B A", "A: B A", "A: B A")
    game.apply("shot", side=B, order=order("B A"), dead_jack=True)
    assert (winners(game), shown(game, "scoreline")) == ("B", "12-13")


def test_petanque_order_of_play():
    game = shots(start("petanque", team_size=2), "A:", "B:", "A: A", "B: AB", "B: AB", "A:", "A:")
    assert shown(game, "to_play") == B
    with refused("delivery"):
        shots(game, "A: A")
    with refused("pieces", saying="can have 0 live"):
        shots(game, "B: B A")


def test_petanque_void_end_and_jack():
    game = start("petanque")
    game.apply("toss", first=B)
    game.apply("jack", valid=False)
    assert shown(game, "jack", "to_play") == ("placed", B)
    with refused("jack"):
        game.apply("jack")
    game.apply("dead_jack")
    assert shown(game, "periods", "jack_thrower") == ([[0, 0]], B)
    shots(game, "B: B").apply("replay")
    assert shown(game, "in_hand") == [3, 3]


def test_an_end_must_be_possible_and_complete():
    game = start("petanque", target=11)
    with refused("count", saying="at most 3"):
        ends(game, "A4")
    with refused("count", saying="only one side"):
        game.apply("end", score=[1, 1])
    with refused("count", saying="do not agree"):
        game.apply("end", score=[1, 0], winner=B)
    with refused("count", NEEDS):
        game.apply("end", points=2)
    with refused("count", NEEDS):
        game.apply("end", winner=A)
    with refused("count", saying="at most 2"):
        ends(shots(game, "A:"), "A3")
    assert shown(ends(game, "A1 A3 A3 A3 A3"), "score") == [11, 0]


def test_petanque_cards_and_lateness():
    game = shots(start("petanque", team_size=3), "A: A")
    game.apply("card", side=A, kind="yellow")
    game.apply("card", side=B, kind="orange")
    with refused("cards"):
        game.apply("card", side=A, kind="orange", order=order("A"))
    game.apply("card", side=A, kind="orange", order=[])
    game.apply("card", side=A, kind="red")
    game.apply("penalty", side=A, points=2)
    assert shown(game, "in_hand", "lying", "score") == ([3, 5], [0, 0], [0, 2])
    single = start("petanque")
    single.apply("card", side=A, kind="red")
    assert winners(single) == "B"


def test_timed_petanque_goes_on_while_level():
    game = ends(start("petanque", extra_ends=1), "A2")
    game.apply("time_up")
    assert not ends(game, "B1 B1 -").is_over
    assert winners(ends(game, "B1")) == "B"
    assert "time_up" not in offered(start("petanque"))


def test_boccia_equidistant_balls_and_a_penalty_ball():
    game = shots(start("boccia"), "A: A", "B: AB", "B: ABB", "A: AABB")
    assert shown(game, "to_play") == A
    game.apply("replay")
    game.apply("penalty", side=A)
    game.apply("measure", order=order("AAB A B"))
    with refused("penalty_ball"):
        game.apply("penalty_ball", side=A, scored=True)
    with refused("count"):
        game.apply("end", score=[3, 1])
    game.apply("penalty_ball", side=B, scored=True)
    assert shown(game, "periods") == [[2, 2]]


def test_boccia_penalty_balls_alternate_and_can_pass_six():
    game = start("boccia")
    for offender in (A, B, B):
        game.apply("penalty", side=offender)
    game.apply("measure", order=order("A A A A A A"))
    for side in (A, B, A):
        game.apply("penalty_ball", side=side, scored=side == A)
    assert shown(game, "score") == [8, 0]


def test_boccia_fouled_jack_leaves_later_ends_alone():
    game = start("boccia", division="team")
    game.apply("jack", valid=False)
    assert shown(game, "to_play", "jack_box") == (B, 2)
    assert shown(shots(game, "B:"), "to_play") == B
    assert shown(ends(game, "A6"), "to_play", "jack_box") == (B, 2)
    assert not ends(game, "A6 A6 A6 A6").is_over


def test_boccia_tie_break_is_not_added():
    game = ends(start("boccia"), "A2 B2 A1 B1")
    game.apply("toss", first=B)
    game.apply("end", score=[1, 1])
    assert shown(game, "to_play") == A
    assert (winners(ends(game, "B3")), shown(game, "score")) == ("B", [3, 3])
    untossed = shots(ends(start("boccia"), "- - - -"), "B: B")
    assert shown(untossed, "to_play") == A


def test_boccia_time_retraction_and_a_disrupted_end():
    game = shots(start("boccia"), "A: A")
    game.apply("penalty", side=A, kind="retraction", order=[])
    game.apply("penalty", side=B, kind="both")
    game.apply("clock", side=B, used_ms=209_000)
    game.apply("replay")
    assert shown(game, "in_hand", "penalty_balls") == ([5, 5], [1, 0])
    game.apply("clock", side=B, used_ms=210_000)
    assert shown(game, "in_hand") == [5, 0]


@pytest.mark.parametrize(("margin", "awarded"), [(4, 6), (9, 9)])
def test_boccia_second_yellow_forfeits(margin, awarded):
    game = start("boccia")
    game.apply("setup", yellow_cards=[1, 0], forfeit_margin=margin)
    game.apply("card", side=B, kind="yellow")
    game.apply("card", side=A, kind="yellow")
    assert (winners(game), shown(game, "awarded_score")) == ("B", [0, awarded])


def curling(**options):
    game = start("curling", **options)
    game.apply("toss", first=B)
    return game


def test_the_hammer():
    game = curling()
    assert [shown(ends(game, end), "hammer") for end in ("", "-", "A2", "A1", "B1")] == [A, A, B, B, A]
    assert shown(game, "scoreline") == "3-1"


def test_five_stones_may_not_remove_an_opposing_guard():
    game = shots(curling(), "B:", "A:", "B:", "A:")
    game.apply("shot", side=B, order=order("B"), takeout="opposing_guard")
    assert shown(game, "lying", "thrower") == ([0, 0], "second")
    game.apply("shot", side=A, order=order("A"), takeout="opposing_guard")
    assert shown(game, "lying") == [1, 0]


def test_guards_are_counted_and_ones_own_may_go():
    game = curling()
    with refused("free_guard_zone"):
        game.apply("shot", side=B, order=[], takeout="opposing_guard")
    with refused("pieces"):
        game.apply("shot", side=B, order=order("B"), guards=[0, 1])
    game.apply("shot", side=B, order=[], guards=[0, 1])
    shots(game, "A:").apply("shot", side=B, order=order("B"), takeout="own_guard")
    assert shown(game, "lying") == [0, 1]


@pytest.mark.parametrize(("choice", "lying"), [("restore", [0, 0]), ("accept", [1, 0])])
def test_no_tick(choice, lying):
    game = shots(curling(no_tick=True), "B:")
    game.apply("shot", side=A, order=order("A"), tick=True)
    with refused("no_tick"):
        shots(game, "B:")
    game.apply("choose", choice=choice)
    assert shown(game, "lying") == lying


def test_running_out_of_stones():
    assert not ends(curling(ends=6), "A8 - - - -").is_over
    game = ends(curling(ends=6), "A8 A1 - - -")
    assert (winners(game), shown(game, "line_score")[A]) == ("A", list("81000X"))
    game = ends(curling(ends=6), "B8 - - - -")
    shots(game, "B:").apply("shot", side=A, order=[], guards=[0, 0])
    assert winners(game) == "B"


def test_extra_ends_draws_and_thinking_time():
    assert winners(ends(curling(ends=6, ties="draw"), "- " * 6)) == ""
    game = curling(ends=8)
    game.apply("clock", side=A, used_ms=29 * 60_000)
    ends(game, "- " * 9).apply("clock", side=A, used_ms=270_000)
    assert (winners(game), game.outcome()["reason"]) == ("B", "time")


def test_mixed_doubles():
    game = curling(format="mixed_doubles")
    with refused("power_play"):
        game.apply("power_play", side=B)
    game.apply("power_play", side=A)
    shots(game, "B: B A").apply("shot", side=A, order=order("A A"), takeout="stone")
    assert shown(game, "lying", "thrower") == ([0, 1], "second")
    assert shown(ends(game, "-"), "hammer") == B
    with refused("count"):
        ends(game, "B7")
    with refused("power_play", saying="has had"):
        ends(game, "B6").apply("power_play", side=A)
    assert winners(ends(game, "- " * 6)) == "B"


def test_icestock_scoring():
    game = ends(start("icestock"), "A2 B1 A1 B4 A1 -")
    assert shown(game, "score", "game_points", "difference") == ([4, 5], [0, 2], [-1, 1])
    legacy = start("icestock", scoring="legacy")
    with refused("count"):
        ends(legacy, "A4")
    for lie in ("A A B", "B", "A B", "B B B B", "A", ""):
        legacy.apply("measure", order=order(lie))
    assert shown(legacy, "score") == [11, 12]
    penalised = start("icestock")
    penalised.apply("penalty", side=B)
    assert shown(ends(penalised, "A2 B1 A1 B4 A1 -"), "score", "game_points") == ([4, 4], [1, 1])


def test_icestock_team_plays_on_until_it_leads():
    game = shots(start("icestock"), "A:", "A: A", "B:", "B: B", "A: AB")
    assert shown(game, "to_play") == A
    game.apply("pass", side=A)
    with refused("pieces"):
        game.apply("pass", side=A)
    assert shown(ends(game, "B1"), "to_play") == B


def test_icestock_short_handed():
    game = start("icestock")
    game.apply("withdraw", side=A)
    assert shown(game, "in_hand") == [3, 4]
    game.apply("withdraw", side=A)
    assert game.outcome()["status"] == "awaiting_adjudication"
    assert shown(start("icestock", stocks=6), "in_hand") == [6, 6]


def test_shuffleboard_adds_zones():
    game = ends(start("shuffleboard"), "A15 B16 B3")
    for lie, zones in (("A B", [2, 3]), ("AB", [3, 2])):
        with refused("zones"):
            game.apply("measure", order=order(lie), zones=zones)
    with refused("zones", NEEDS):
        game.apply("measure", order=order("A"))
    game.apply("measure", order=order("A A B A"), zones=[4, 3, 3, 2])
    assert (winners(game), shown(game, "scoreline")) == ("A", "22-19")


@pytest.mark.parametrize(("rule", "hammer"), [("switch", A), ("keep", B)])
def test_shuffleboard_hammer_after_a_blank(rule, hammer):
    assert shown(ends(start("shuffleboard", blank_hammer=rule), "-"), "hammer") == hammer


def test_a_match_of_games():
    match = ends(start("shuffleboard", best_of=3, target=11), "B5")
    with refused("game"):
        match.apply("game", winner=A, score=[10, 5])
    with refused("match", saying="already stands"):
        match.apply("game", winner=A, score=[11, 4])
    match.apply("game", winner=A, score=[11, 5])
    assert shown(match, "score", "to_play") == ([1, 0], B)
    match.apply("concede", side=B)
    assert winners(match) == "A"


def test_disqualification():
    match = start("kubb")
    with refused("disqualification", NEEDS):
        match.apply("disqualify")
    match.apply("disqualify", both=True)
    assert winners(match) == ""
    match.undo()
    match.apply("disqualify", player=A)
    assert winners(match) == "B"


def test_cornhole_cancels():
    game = ends(start("cornhole"), "A11 B12 A7 B3")
    game.apply("end", bags_in=[2, 0], bags_on=[1, 3])
    assert (winners(game), shown(game, "scoreline", "points_per_round")) == ("A", ("22-15", ["7.00", "3.00"]))
    bust = ends(start("cornhole", finish="bust"), "A11 B12 A7 B3 A4")
    assert shown(bust, "score", "to_play") == ([15, 15], A)
    assert winners(ends(bust, "B6")) == "B"


def test_cornhole_impossible_innings():
    game = start("cornhole")
    for inning in (
        {"raw": [11, 0]},
        {"bags_in": [3, 0], "bags_on": [2, 0]},
        {"bags_in": [1, 0], "raw": [4, 0]},
    ):
        with refused("count"):
            game.apply("end", **inning)
    with refused("count"):
        game.apply("shot", side=A, bags_on=[1, 0], foul=True)
    game.apply("shot", side=A, bags_on=[1, 0])
    game.apply("shot", side=B, bags_in=[1, 0], bags_on=[0, 0])
    with refused("count"):
        ends(game, "B7")
    for side in (A, B) * 3:
        game.apply("shot", side=side)
    assert shown(game, "score") == [3, 0]


def test_cornhole_finishes():
    game = ends(start("cornhole", target=11, finish="win_by_two"), "A10 B11")
    assert winners(ends(game, "B1")) == "B"
    assert winners(ends(start("cornhole", innings=4), "A12 A12 B12 B12 - A1")) == "A"
    with pytest.raises(ruleatlas.RuleError):
        start("cornhole", finish="bust", target=15)


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("petanque", {"ends": [[4, 0]]}),
        ("petanque", {"ends": [[3, 0]] * 5}),
        ("petanque", {"head": {"played": [0] * 4}}),
        ("petanque", {"sent_off": [1, 0]}),
        ("petanque", {"last_end": 3}),
        ("boccia", {"ends": [[0, 0]] * 5}),
        ("boccia", {"violations": {"taken": [0]}}),
        ("boccia", {"yellow_cards": [2, 0]}),
        ("curling", {"power_plays": [0]}),
        ("cornhole", {"innings": [[1, 1]]}),
        ("cornhole", {"innings": [[12, 0]] * 2}),
        ("cornhole", {"bags_in": [1, 0]}),
        ("kubb", {"base": [5, 4]}),
        ("kubb", {"games": [{"winner": 0}] * 2}),
        ("kubb", {"games": [{"winner": None}]}),
        ("three_cushion", {"runs": [41]}),
        ("three_cushion", {"run": 40}),
        ("three_cushion", {"shootout": [1]}),
        ("archery", {"ends": [[31, 0]]}),
        ("archery", {"ends": [[30, 0]] * 4}),
        ("archery", {"measuring": True}),
        ("darts", {"throwers": [{"remaining": 1}, {"remaining": 501}]}),
        ("darts", {"throwers": [{"remaining": 502}, {"remaining": 501}]}),
        ("darts", {"sets": [[1, 0]]}),
        ("golf", {"pars": [4]}),
        ("golf", {"handicaps": [3, 3]}),
        ("golf", {"stage": "confirmed"}),
        ("trap", {"eliminated": [0]}),
        ("trap", {"series": [[{"total": 26}], [{}]]}),
    ],
)
def test_impossible_states(game, changes):
    assert_impossible(with_data(start(game), **changes))
