"""What real scorers meet: totals without detail, sanctions between rounds, and play that stops early."""

import pytest

from tests.sports.target.sheets import A, B, C, column, ends, shown, start, winners
from tests.support import offered, places, refused

NEEDS = "MISSING_INFORMATION"
FOURS = [4] * 18


def test_a_card_after_the_last_hole_names_the_option_that_it_needs():
    match = start("golf", 1)
    for strokes in FOURS:
        match.apply("hole", player=A, strokes=strokes)
    with refused("game_over", saying="`scorecards`"):
        match.apply("scorecard", player=A, holes=FOURS)


def test_minigolf_can_wait_for_cards():
    match = start("minigolf", 1, holes=2, scorecards=True)
    for strokes in (2, 3):
        match.apply("hole", player=A, strokes=strokes)
    assert shown(match, "provisional", "lane") == (True, None)
    match.apply("scorecard", player=A, holes=[2, 3])
    assert match.is_over


def test_a_conceded_hole_is_over_for_both_players():
    match = start("golf", format="match")
    match.apply("shot", player=B)
    match.apply("pick_up", player=A)
    match.apply("shot", player=B, holed=True)
    match.apply("hole", player=A, strokes=2)
    assert shown(match, "score") == [0, 2]


def test_a_pick_up_loses_only_the_play_off():
    match = start("golf", tie_break="playoff")
    for player in (A, B):
        match.apply("scorecard", player=player, holes=FOURS)
    match.apply("pick_up", player=A, playoff=True)
    match.apply("hole", player=B, strokes=9, playoff=True)
    assert places(match) == {"A": 2, "B": 1}


def test_a_match_won_at_an_extra_hole():
    match = start("golf", format="match", holes=9, tie_break="playoff")
    for player in (A, B) * 9:
        match.apply("hole", player=player, strokes=4)
    for player, strokes in ((A, 4), (B, 4), (A, 3), (B, 4)):
        match.apply("hole", player=player, strokes=strokes, playoff=True)
    assert (winners(match), shown(match, "scoreline")) == ("A", "after 11 holes")


def test_a_penalty_between_rounds_needs_its_round():
    match = start("golf", holes=36)
    match.apply("scorecard", player=A, holes=FOURS)
    with refused("hole", NEEDS):
        match.apply("penalty", player=A, hole=7)
    match.apply("penalty", player=A, hole=7, round=1)
    assert column(match, "rounds")[A] == [73, 0]


def test_the_directors_penalty_counts_towards_the_cut():
    match = start("disc_golf", 3, holes=9, rounds=2, cut=1)
    match.apply("status", player=C, code="dns")
    match.apply("scorecard", player=A, holes=[3] * 9)
    match.apply("adjust", player=A, points=2)
    match.apply("scorecard", player=B, holes=[4] + [3] * 8)
    assert [(row["player"], row["status"]) for row in shown(match, "standings")] == [
        (B, None),
        (A, "mc"),
        (C, "dns"),
    ]


def test_minigolf_ties_go_to_the_second_gap():
    match = start("minigolf", 5, holes=1, rounds=4, tie_break="federation")
    for scores in ((1, 1, 1, 1, 1), (1, 1, 1, 2, 3), (1, 1, 1, 4, 3), (1, 2, 3, 5, 5)):
        for player, strokes in enumerate(scores):
            match.apply("hole", player=player, strokes=strokes)
    assert column(match, "place") == [1, 2, 3, 5, 4]


def test_a_play_off_for_first_leaves_all_its_losers_second():
    match = start("minigolf", 4, holes=1)
    for player in range(4):
        match.apply("hole", player=player, strokes=2)
    for player in range(4):
        match.apply("hole", player=player, strokes=player + 1, playoff=True)
    assert column(match, "place") == [1, 2, 2, 2]


def breaks(frame, *totals):
    for points in totals:
        frame.apply("visit", player=shown(frame, "to_play"), points=points)
    return frame


def test_snooker_by_break_totals():
    frame = breaks(start("snooker"), 0, 34, 61)
    assert shown(frame, "points", "ball_on", "remaining") == ([61, 34], None, None)
    assert "shot" not in offered(frame)
    with refused("break", saying="to 52"):
        breaks(frame, 53)
    with refused("break", NEEDS):
        frame.apply("visit", player=B, potted=["red"])
    with refused("foul", NEEDS):
        frame.apply("foul", player=B)
    frame.apply("visit", player=B, points=8, foul_value=5)
    frame.apply("game", winner=A)
    assert shown(frame, "scoreline", "breaks") == ("66-42", [[61], [34, 8]])


@pytest.mark.parametrize(("total", "over"), [(140, False), (141, True), (147, True)])
def test_a_break_that_leaves_less_than_a_black_has_cleared_the_table(total, over):
    assert breaks(start("snooker"), total).is_over == over


def test_a_break_above_147_takes_a_free_ball():
    frame = start("snooker")
    with refused("break"):
        breaks(frame, 148)
    frame.apply("visit", player=A, foul_value=4, free_ball=True)
    assert shown(breaks(frame, 155), "scoreline") == "0-159"


def test_a_breaks_total_agrees_with_its_balls():
    frame = start("snooker")
    frame.apply("shot", player=A, potted=["red"])
    with refused("break"):
        breaks(frame, 0)
    with refused("break", saying="break of 8"):
        frame.apply("visit", player=A, points=7, potted=["black"])
    assert shown(breaks(frame, 1), "remaining", "to_play") == (139, B)


def test_a_free_ball_has_the_value_of_the_ball_on():
    frame = start("snooker")
    frame.apply("foul", player=A, free_ball=True)
    frame.apply("shot", player=B, potted=["black"])
    assert shown(frame, "points", "ball_on", "reds") == ([0, 5], "colour", 15)
    frame.undo()
    frame.apply("foul", player=B, nominated="black", involved=["black"])
    assert shown(frame, "points") == [4, 4]


def test_a_stalemate_on_a_respotted_black_keeps_the_score():
    frame = start("snooker", reds=6)
    frame.apply("foul", player=A, value=7, reds_lost=6)
    frame.apply("visit", player=B, potted=["yellow", "green"], foul_value=4)
    frame.apply("visit", player=A, potted=["brown", "blue", "pink"])
    with refused("break"):
        breaks(frame, 6)
    breaks(frame, 7).apply("replay")
    assert shown(frame, "points", "respotted_black", "remaining") == ([19, 19], True, 7)


def test_a_visit_of_darts_closes_the_darts_already_thrown():
    match = start("darts", legs=3)
    match.apply("shot", player=A, bed="T20")
    with refused("visit", saying="already scored 60"):
        match.apply("visit", player=A, beds=["20", "20", "20"])
    match.apply("visit", player=A, beds=["T20", "20", "20"])
    assert shown(match, "remaining") == [401, 501]
    match.apply("concede", player=A)
    assert shown(match, "score", "remaining") == ([0, 1], [501, 501])


def test_boccia_line_with_penalty_balls():
    game = start("boccia")
    with refused("count", NEEDS):
        ends(game, "A7")
    with refused("count"):
        game.apply("end", score=[8, 0], penalty_balls=[1, 0])
    with refused("count"):
        game.apply("end", score=[1, 0], penalty_balls=[0, 1])
    game.apply("end", score=[7, 1], penalty_balls=[1, 1])
    assert shown(game, "score") == [7, 1]


def test_cornhole_inning_by_its_net_score():
    game = start("cornhole")
    for wrong in ({"score": [7, 3]}, {"score": [3, 0], "raw": [7, 3]}):
        with refused("count"):
            game.apply("end", **wrong)
    game.apply("end", score=[4, 0])
    game.apply("end", bags_in=[0, 1])
    game.apply("end", bags_on=[0, 2])
    assert shown(game, "periods") == [[4, 0], [0, 3], [0, 2]]


def test_either_kubb_team_loses_by_tossing_a_kubb_at_the_king():
    game = start("kubb")
    game.apply("visit", side=A, base=1)
    game.apply("toss_kubbs", king=True)
    assert winners(game) == "A"
    game.undo()
    game.apply("shot", side=B, felled=["king"])
    assert winners(game) == "A"


def test_a_stroke_lost_at_a_croquet_restart_is_the_first():
    game = start("golf_croquet")
    game.apply("restart", first=B)
    game.apply("penalty", side=B, kind="stroke")
    assert shown(game, "balls_due") == ["blue", "black"]


@pytest.mark.parametrize(("points", "order"), [(7, [1]), (19, [7, 8, 9, 10, 11, 12, 3, 4, 1, 2, 11, 12, 3])])
def test_croquet_hoops_after_the_sixth(points, order):
    game, contested = start("golf_croquet", points=points), []
    for hoop in range(points):
        contested.append(shown(game, "hoop"))
        game.apply("visit", winner=hoop % 2)
    assert contested == [1, 2, 3, 4, 5, 6, *order]


def test_two_misses_in_a_shoot_off_need_no_measuring():
    match = start("archery")
    for player in (A, B) * 5:
        match.apply("series", player=player, total=27)
    for player, value in ((A, "M"), (B, "M"), (A, 7), (B, 8)):
        match.apply("shot", player=player, value=value)
    assert winners(match) == "B"


def test_pistol_lines_of_a_result_list():
    match = start("air_pistol")
    match.apply("scorecard", player=A, totals=[96, 97, 95, 98, 97, 97], inner_tens=18)
    with refused("shots", NEEDS):
        match.apply("scorecard", player=B, totals=[97])
    with refused("shots", saying="55 inner tens"):
        match.apply("scorecard", player=B, totals=[97, 96, 97, 97, 96, 97], inner_tens=55)
    match.apply("scorecard", player=B, totals=[97, 96, 97, 97, 96, 97], inner_tens=19)
    assert (column(match, "mark"), winners(match)) == (["580-18x", "580-19x"], "B")


@pytest.mark.parametrize(("game", "total", "net"), [("air_pistol", 95, 93), ("trap", 24, 23)])
def test_a_deduction_comes_off_the_series_just_shot(game, total, net):
    match = start(game, **({"rounds": 2} if game == "trap" else {}))
    match.apply("series", player=A, total=total)
    match.apply("penalty", player=A, kind="deduction")
    assert column(match, "series")[A] == [net]


def test_time_in_a_pistol_final_costs_only_that_series_or_shot():
    final = start("air_pistol", 8, stage="final")
    with refused("final", NEEDS):
        final.apply("time_up")
    final.apply("shot", player=A, value_tenths=100)
    final.apply("time_up", player=A)
    final.apply("series", player=A, total_tenths=500)
    final.apply("time_up", player=A)
    final.apply("shot", player=A, value_tenths=101)
    assert column(final, "series")[A] == [100, 500, 101]


def test_a_malfunction_in_a_trap_shoot_off():
    match = start("trap", tie_break="shootoff")
    for player in (A, B):
        match.apply("series", player=player, total=24)
    match.apply("shot", player=A, hit=True, playoff=True)
    for _ in range(2):
        match.apply("malfunction", player=B)
    assert shown(match, "playoff_due") == [B]
    match.apply("malfunction", player=B)
    assert winners(match) == "A"


def test_nine_pin_misses_can_follow_their_lanes():
    match = start("nine_pin_bowling", deliveries=100)
    lane = {"full": 150, "clearing": 60}
    with refused("lane"):
        match.apply("series", player=A, number=2, **lane)
    for player, misses in ((A, 2), (A, 2), (B, 2), (B, None)):
        match.apply("series", player=player, misses=misses, **lane)
    assert match.outcome()["status"] == "indeterminate"
    for wrong in ({"number": 1, "misses": 0}, {"number": 2, "misses": 27}):
        with refused("lane"):
            match.apply("series", player=B, **lane, **wrong)
    match.apply("series", player=B, number=2, misses=1, **lane)
    assert winners(match) == "B"
