import pytest

import ruleatlas
from tests.sports.target.sheets import A, B, C, shown, start, winners
from tests.support import offered, places, refused

NEEDS = "MISSING_INFORMATION"


def play(match, action="shot", **params):
    """For whoever is to play."""
    match.apply(action, player=shown(match, "to_play"), **params)
    return match


def visits(match, *totals):
    for points in totals:
        play(match, "visit", points=points)
    return match


def legs(match, text):
    for winner in text:
        match.apply("game", winner="AB".index(winner))
    return match


def test_darts_bust_and_nine_darter():
    assert shown(visits(start("darts"), 180, 0, 140, 0, 180), "remaining") == [181, 501]
    leg = visits(start("darts"), 180, 0, 180, 0, 141)
    assert shown(leg, "averages", "highest_checkouts") == (["167.00", "0.00"], [141, None])


@pytest.mark.parametrize("points", [163, 166, 169, 172, 173, 175, 176, 178, 179, 181])
def test_impossible_visits(points):
    with refused("visit"):
        visits(start("darts"), points)


@pytest.mark.parametrize("points", [159, 162, 165, 168, 171, 180])
def test_impossible_checkouts(points):
    with refused("checkout"):
        visits(start("darts", start=301), 301 - points, 0, points)


@pytest.mark.parametrize(
    ("finish", "beds", "left"),
    [
        ("double_out", "T20 T20", 121),
        ("double_out", "T20 1 T20", 121),
        ("double_out", "T20 11 50", 0),
        ("master_out", "1 T20 T20", 0),
        ("straight_out", "T20 T20 0", 1),
        ("straight_out", "T20 T20 1", 0),
    ],
)
def test_finishes(finish, beds, left):
    leg = visits(start("darts", start=301, finish=finish), 180, 0)
    assert shown(play(leg, "visit", beds=beds.split()), "remaining")[A] == left


def test_double_in():
    leg = play(start("darts", finish="double_in_out"), "visit", beds=["T20", "D10", "T20"])
    assert shown(leg, "remaining") == [421, 501]
    with refused("visit"):
        visits(leg, 180)


def test_a_visit_agrees_with_its_darts():
    leg = start("darts")
    for wrong in ({"beds": ["T25"]}, {"beds": ["1"] * 3, "points": 4}, {"points": 40, "darts": 2}):
        with refused("visit"):
            play(leg, "visit", **wrong)
    for short in ({}, {"beds": ["1"]}):
        with refused("visit", NEEDS):
            play(leg, "visit", **short)
    with refused("bust"):
        play(leg, "visit", bust=True)
    with refused("visit"):
        visits(play(leg, bed="t20"), 59)
    visits(leg, 180, 0, 180, 0, 101, 0)
    with refused("visit", saying="over before"):
        play(leg, "visit", beds=["D20", "0"])
    assert shown(play(leg, "visit", points=40, bust=True, darts=2), "remaining")[A] == 40


def test_sets_alternate_from_the_last_sets_starter():
    match = legs(start("darts", legs=3, sets=3), "AA")
    assert shown(match, "to_play", "score", "periods") == (B, [1, 0], [[2, 0]])


def test_two_clear_and_a_draw():
    match = legs(start("darts", legs=5, two_clear=True), "AB" * 5)
    assert (winners(legs(match, "B")), shown(match, "score")) == ("B", [5, 6])
    assert winners(legs(start("darts", legs=5, two_clear=True), "ABABAA")) == "A"
    assert winners(legs(start("darts", legs=2), "AB")) == ""
    with pytest.raises(ruleatlas.RuleError):
        start("darts", legs=2, sets=3)


def test_darts_for_three():
    leg = start("darts", 3, start=301)
    leg.apply("disqualify", player=A)
    assert shown(leg, "to_play") == B
    assert places(visits(leg, 0, 180, 0, 121)) == {"A": None, "B": 2, "C": 1}
    leg.undo()
    leg.apply("forfeit", side=C)
    assert winners(leg) == "B"
    leg.undo()
    leg.apply("abandon")
    assert winners(leg) == ""


def test_the_nine_on_a_foul_is_spotted():
    rack = play(play(start("nine_ball"), pocketed=[3]), first_contact=1, pocketed=[9], scratch=True)
    assert shown(rack, "to_play", "ball_in_hand", "ball_on") == (B, True, 1)
    assert shown(rack, "balls") == [1, 2, 4, 5, 6, 7, 8, 9]
    with refused("rack"):
        play(rack, pocketed=[3])
    assert winners(play(rack, first_contact=1, pocketed=[9])) == "B"


@pytest.mark.parametrize(
    "shot",
    [{"first_contact": 2}, {"first_contact": 0}, {"rail": False}, {"balls_to_rail": 3}, {"off_table": [5]}],
)
def test_nine_ball_fouls(shot):
    assert shown(play(start("nine_ball"), **shot), "fouls") == [1, 0]


def test_push_out():
    rack = play(play(start("nine_ball")), push_out=True, first_contact=5, pocketed=[9])
    rack.apply("choose", choice="hand_back")
    assert shown(rack, "to_play", "fouls") == (B, [0, 0])
    with refused("push_out"):
        play(rack, push_out=True)


@pytest.mark.parametrize(("choice", "phase"), [("play", "open"), ("hand_back", "after_break")])
def test_three_point_break(choice, phase):
    rack = start("nine_ball", three_point_break=True)
    with refused("break", NEEDS):
        play(rack, pocketed=[9])
    play(rack, pocketed=[9], head_string=1).apply("choose", choice=choice)
    assert shown(rack, "phase") == phase


def test_three_fouls_need_a_warning():
    match = start("nine_ball", race_to=2, break_order="winner")
    for _ in range(3):
        play(play(match, "foul"), "visit")
    assert shown(match, "fouls") == [2, 0]
    match.apply("warning", player=A)
    play(match, "visit", foul=True, lost=[1])
    assert shown(match, "score", "fouls", "breaker") == ([0, 1], [0, 0], B)
    play(match, "visit", pocketed=[1]).apply("replay")
    assert winners(play(match, "visit", pocketed=[1, 9])) == "B"


COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]


def test_a_maximum_break():
    frame = play(start("snooker"), "visit", potted=["red", "black"] * 15 + COLOURS)
    assert (winners(frame), shown(frame, "highest_breaks", "breaks")) == ("A", ([147, 0], [[147], []]))


def test_two_reds_earn_one_colour():
    frame = play(start("snooker", reds=6), potted=["red", "red", "red"])
    assert shown(frame, "points", "ball_on", "remaining") == ([3, 0], "colour", 58)
    assert shown(play(frame), "remaining") == 51
    with refused("ball_on"):
        play(frame, "visit", potted=["red", "red"])


def test_a_foul_on_the_last_black_ends_the_frame():
    frame = play(start("snooker", reds=6), potted=["red"] * 6)
    play(frame, "visit", potted=["yellow", *COLOURS[:2]])
    play(frame, "visit", potted=["brown", "blue"], foul_value=7)
    play(frame, "visit", potted=["pink"])
    assert shown(frame, "points") == [26, 9]
    assert winners(play(frame, "foul")) == "A"


def test_respotted_black():
    frame = play(start("snooker", reds=6), "foul", reds_lost=6, value=7)
    play(frame, "visit", potted=["yellow", "green"], foul_value=4)
    play(frame, "visit", potted=["brown", "blue", "pink"])
    assert shown(frame, "points") == [19, 12]
    play(play(frame), "foul")
    assert shown(frame, "points", "respotted_black", "to_play") == ([19, 19], True, None)
    frame.apply("toss", first=B)
    assert winners(play(frame, potted=["black"])) == "B"


def test_the_value_of_a_foul():
    assert shown(play(start("snooker"), potted=["red", "pink"]), "points", "reds") == ([0, 6], 14)
    frame = play(start("snooker"), potted=["red"])
    with refused("foul", NEEDS):
        play(frame, "foul")
    with refused("foul"):
        play(frame, "foul", value=4, nominated="blue")
    play(frame, "foul", nominated="blue")
    assert shown(frame, "points", "highest_breaks") == ([1, 5], [1, 0])


def test_free_balls():
    frame = start("snooker", reds=6)
    with refused("free_ball"):
        play(frame, nominated="blue")
    play(play(frame, "foul", free_ball=True), potted=["blue", "red"], nominated="blue")
    assert shown(frame, "points", "reds", "ball_on") == ([0, 6], 5, "colour")
    play(frame, "foul", value=4, reds_lost=5, free_ball=True)
    play(frame, potted=["blue", "yellow"], nominated="blue")
    assert shown(frame, "points", "ball_on") == ([6, 6], "green")


def test_three_misses():
    frame = start("snooker", frames=2)
    for _ in range(2):
        assert "warning" not in offered(frame)
        play(frame, "foul", miss=True, full_ball=True, reds_lost=1).apply("choose", choice="restore")
    assert shown(frame, "points", "reds", "to_play") == ([0, 8], 15, A)
    frame.apply("warning", player=A)
    assert shown(play(frame, "foul", miss=True, full_ball=True), "score", "to_play") == ([0, 1], B)
    play(frame, potted=["red"]).apply("concede", player=B)
    assert winners(frame) == ""


def test_three_cushion_equalising_inning():
    match = visits(start("three_cushion"), 30, 33, *[0] * 42, 10)
    with refused("inning"):
        visits(match, 8)
    assert shown(visits(match, 4), "scoreline", "averages", "match_points") == (
        "40-37",
        ["1.739", "1.608"],
        [2, 0],
    )
    assert winners(visits(start("three_cushion"), 40, 40)) == ""
    assert shown(visits(start("three_cushion", equal_innings=False), 40), "innings") == [1, 0]


def test_three_cushion_shootout_and_handicap():
    match = visits(start("three_cushion", tie_break="shootout", points=5), 5, 5, 2, 2, 1, 9)
    assert (winners(match), shown(match, "high_runs")) == ("B", [5, 5])
    match = start("three_cushion", innings_limit=1)
    match.apply("setup", player=B, target=20)
    assert winners(visits(match, 15, 8)) == "B"


def test_three_cushion_contacts():
    three = ["cushion"] * 3
    assert shown(play(start("three_cushion"), contacts=["other", *three, "red"]), "to_play") == B
    match = play(
        play(start("three_cushion"), contacts=["red", *three, "other"]), contacts=[*three, "other", "red"]
    )
    with refused("point"):
        play(match, contacts=["red", "other", *three], scored=True)
    assert shown(play(match, scored=True, foul=True), "score", "to_play") == ([2, 0], B)


def test_kubb_field_kubbs_come_first():
    game = start("kubb")
    game.apply("visit", side=A, base=2)
    with refused("field_kubbs"):
        game.apply("toss_kubbs", out=3)
    game.apply("toss_kubbs", out=1, out_twice=1)
    game.apply("visit", side=B, field=1, base=1)
    assert shown(game, "to_toss", "advanced_line", "field_kubbs", "base_kubbs") == (1, True, [1, 1], [5, 3])
    game.apply("shot", side=A, felled=["base", "field"])
    assert shown(game, "base_kubbs") == [5, 3]
    game.undo()
    game.apply("shot", side=A, felled=["field", "base", "base", "base"])
    game.apply("shot", side=A, felled=["king"], advanced=True)
    assert winners(game) == "B"
    game.undo()
    game.apply("shot", side=A, felled=["king"])
    assert winners(game) == "A"


def test_kubb_batons():
    game = start("kubb", opening="two_four_six", king_attempts="one")
    with refused("batons"):
        game.apply("visit", side=A, batons=3)
    with refused("advanced_line"):
        game.apply("shot", side=A, advanced=True)
    game.apply("pass", side=A)
    game.apply("shot", side=B, felled=["base"] * 5)
    game.apply("shot", side=B)
    assert shown(game, "to_play", "batons") == (A, 6)
    game.apply("toss_kubbs", king=True)
    assert winners(game) == "B"


@pytest.mark.parametrize(("base", "winner"), [(5, "A"), (4, "B")])
def test_kubb_king_in_a_turn(base, winner):
    game = start("kubb")
    game.apply("visit", side=A, base=base, king=True)
    assert winners(game) == winner


def test_croquet_hoop_scores_for_the_balls_owner():
    game = start("golf_croquet")
    for side in (A, B) * 6:
        game.apply("visit", winner=side)
    assert shown(game, "hoop") == 3
    game.apply("shot", ball="black", through=["red", "black"])
    assert (winners(game), shown(game, "scoreline")) == ("B", "6-7")


def test_croquet_sequence_faults_and_wrong_balls():
    game = start("golf_croquet")
    game.apply("shot", ball="blue", through=["blue"], next_hoop="blue")
    game.apply("offside", ball="black")
    assert shown(game, "score", "balls_due", "in_penalty_area") == ([2, 0], ["red"], ["black"])
    with refused("sequence"):
        game.apply("shot", ball="yellow")
    game.apply("shot", ball="red", through=["red"], fault=True)
    game.apply("choose", choice="leave")
    game.apply("shot", ball="black", through=["red"], fault=True)
    game.apply("choose", choice="leave")
    game.apply("foul", kind="partner_ball", ball="red")
    game.apply("choose", choice="swap")
    assert shown(game, "score", "balls_due") == ([2, 1], ["blue"])
    game.apply("foul", kind="overlap", ball="red")
    game.apply("shot", ball="blue")
    assert shown(game, "balls_due") == ["black"]
    game.apply("restart", first=B, cancelled=2)
    assert shown(game, "score", "balls_due") == ([1, 0], ["red", "yellow"])


def test_croquet_extra_strokes_and_misconduct():
    game = start("golf_croquet", handicap=True)
    game.apply("setup", side=A, extra_strokes=1)
    game.apply("shot", ball="blue")
    game.apply("shot", ball="blue", extra=True, through=["blue"])
    with refused("extra_stroke"):
        game.apply("shot", ball="blue", extra=True)
    game.apply("penalty", side=B, kind="stroke")
    assert shown(game, "score", "balls_due") == ([0, 0], ["black"])
    game.apply("penalty", side=B)
    assert winners(game) == "A"


def test_timed_croquet():
    match = start("golf_croquet", timed=True, best_of=3)
    match.apply("time_up")
    match.apply("shot", ball="blue", through=["blue"])
    for ball in ("red", "black", "yellow", "blue", "red", "black", "yellow"):
        match.apply("shot", ball=ball)
    assert shown(match, "score", "to_play") == ([1, 0], B)


def sets(match, *totals):
    for pair in totals:
        for player, total in enumerate(pair):
            match.apply("series", player=player, total=total)
    return match


def arrows(match, *values):
    for player, own in enumerate(values):
        match.apply("series", player=player, values=own)
    return match


def test_archery_shoot_off():
    match = arrows(sets(start("archery"), (28, 27), (26, 29), (28, 28), (30, 27), (25, 29)), [9], [9])
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("replay")
    arrows(match, [9], [9]).apply("tie_break", order=[A, B])
    assert (winners(match), shown(match, "score", "arrow_points")) == ("A", ([6, 5], [137, 140]))


def test_archery_sets():
    match = arrows(start("archery"), ["X", "X", "X"], [10, 10, 10])
    assert shown(sets(match, (30, 1), (30, 1)), "score", "opens") == ([5, 1], B)
    assert shown(sets(match, (30, 1)), "scoreline") == "7-1"
    assert winners(sets(start("archery"), *[(2, 1)] * 3)) == "A"


def test_archery_violations():
    match = start("archery")
    match.apply("penalty", player=A)
    with refused("arrows"):
        match.apply("series", player=A, total=21)
    with refused("arrows", NEEDS):
        match.apply("series", player=A, values=[9])
    assert shown(arrows(match, [10, 9, 8], [10, 9, 8, "M"]), "periods") == [[17, 17]]


def test_archery_formats():
    team = arrows(sets(start("archery", format="team"), *[(57, 57)] * 4), [9, 9, 9], [10, 9, 8])
    assert shown(team, "score") == [4, 5]
    compound = arrows(
        sets(start("archery", scoring="cumulative", ten_repeat=True), *[(29, 29)] * 5), ["X"], ["X"]
    )
    assert (winners(arrows(compound, ["X"], [10])), shown(compound, "score")) == ("A", [145, 145])
