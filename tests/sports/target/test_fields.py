import pytest

from tests.sports.target.sheets import A, B, C, D, column, shown, start, winners
from tests.support import places, refused

NEEDS = "MISSING_INFORMATION"
FOURS = [4] * 18
INDEXES = list(range(1, 19))


def cards(match, *rounds):
    for player, holes in enumerate(rounds):
        match.apply("scorecard", player=player, holes=holes)
    return match


def holes(match, player, scores, **more):
    for strokes in scores:
        match.apply("hole", player=player, strokes=strokes, **more)
    return match


def golf(*handicaps, players=2, **options):
    match = start("golf", players, handicap=bool(handicaps), **options)
    match.apply("setup", pars=FOURS, stroke_indexes=INDEXES)
    for player, handicap in enumerate(handicaps):
        match.apply("setup", player=player, handicap=handicap)
    return match


def test_strokes_and_penalties_make_a_hole():
    match = golf()
    match.apply("shot", player=A, out=True, hole=7)
    match.apply("penalty", player=A, points=2)
    with refused("hole"):
        match.apply("hole", player=A, hole=7, strokes=3)
    with refused("hole"):
        match.apply("shot", player=A, hole=8)
    match.apply("shot", player=A, holed=True)
    with refused("hole"):
        match.apply("hole", player=A, hole=7, strokes=5)
    assert (column(match, "to_par"), shown(match, "provisional")) == (["+1", "E"], True)


@pytest.mark.parametrize(
    ("first", "more", "mark", "status"),
    [
        (5, {"total": 60}, "73", None),
        (3, {}, "72", "dsq"),
        (0, {}, "72", "dsq"),
        (4, {"signed": False}, "72", "dsq"),
        (3, {"unknown_penalties": [1]}, "72", None),
    ],
)
def test_a_returned_golf_card(first, more, mark, status):
    match = golf(players=1, scorecards=True)
    holes(match, A, FOURS).apply("scorecard", player=A, holes=[first, *FOURS[1:]], **more)
    assert (match.is_over, column(match, "mark"), column(match, "status")) == (True, [mark], [status])


def test_stableford():
    match = golf(20, -1, format="stableford")
    holes(match, A, [6], hole=2)
    assert column(match, "mark")[A] == "2 pts"
    holes(holes(match, A, [6], hole=3), B, [4], hole=18).apply("pick_up", player=A)
    assert (column(match, "mark"), column(match, "status")) == (["3 pts", "1 pt"], [None, None])
    with refused("stableford", NEEDS):
        holes(start("golf", format="stableford"), A, [4])
    with refused("handicap", NEEDS):
        holes(start("golf", handicap=True), A, [4])


def test_not_holing_out_disqualifies_in_stroke_play():
    match = golf()
    match.apply("pick_up", player=B)
    assert places(cards(match, FOURS)) == {"A": 1, "B": None}


def test_match_play():
    match = golf(10, 9, format="match")
    holes(holes(match, A, [4]), B, [4])
    match.apply("pick_up", player=B)
    match.apply("penalty", player=B, points=2)
    assert shown(match, "scoreline") == "3 up"
    for _ in range(13):
        holes(holes(match, A, [4]), B, [4])
    assert (winners(match), shown(match, "scoreline")) == ("A", "3&2")
    halved = holes(holes(start("golf", format="match", holes=9), A, [4] * 9), B, [4] * 9)
    assert halved.outcome()["result_kind"] == "draw"
    conceded = golf(format="match")
    conceded.apply("status", player=A, code="dnf")
    assert (winners(conceded), shown(conceded, "scoreline")) == ("B", "conceded")


def test_golf_countback():
    match = cards(golf(tie_break="countback"), [3, *[4] * 16, 5], FOURS)
    assert (winners(match), column(match, "separated_by")) == ("B", ["last 9 holes"] * 2)
    net = cards(golf(0, 1, tie_break="countback"), FOURS, [5, *FOURS[1:]])
    assert (winners(net), column(net, "mark")) == ("B", ["72", "72"])
    assert winners(cards(golf(), FOURS, FOURS)) == "AB"


def test_a_net_play_off():
    match = cards(golf(0, 1, tie_break="playoff"), FOURS, [5, *FOURS[1:]])
    with refused("ties", NEEDS):
        holes(match, A, [4], playoff=True)
    holes(holes(match, A, [4], playoff=True, hole=1), B, [4], playoff=True, hole=1)
    assert winners(match) == "B"


def test_the_cut_keeps_ties():
    match = golf(players=4, holes=54, cut=2)
    for _ in range(2):
        cards(match, [3] * 18, FOURS, FOURS, [5] * 18)
    with refused("cut"):
        holes(match, D, [4])
    cards(match, FOURS, FOURS, FOURS)
    assert (column(match, "place"), column(match, "status")[D]) == ([1, 2, 2, None], "mc")


def test_minigolf_stroke_limit():
    match = start("minigolf")
    for player in (A, B):
        for stroke in range(1, 7):
            match.apply("shot", player=player, out=stroke == 1, holed=(player, stroke) == (A, 6))
    assert (column(match, "mark"), shown(match, "lane", "to_play")) == (["6", "7"], (2, B))
    with refused("stroke_limit"):
        holes(match, A, [8])
    match.apply("penalty", player=A, points=2)
    assert column(match, "mark") == ["8", "7"]


def test_minigolf_play_off():
    level = [2] * 13 + [3] * 5
    match = cards(start("minigolf", 3), [2] * 17 + [7], level, level)
    for player, strokes in ((A, 2), (B, 2), (C, 3), (A, 1)):
        holes(match, player, [strokes], playoff=True)
    with refused("playoff"):
        holes(match, C, [1], playoff=True)
    holes(match, B, [2], playoff=True)
    assert (column(match, "place"), column(match, "mark")) == ([1, 2, 2], ["41"] * 3)


def test_minigolf_federation_ties():
    match = start("minigolf", 5, holes=1, rounds=2, tie_break="federation")
    cards(cards(match, [1], [2], [2], [2], [4]), [1], [2], [2], [6], [4])
    holes(holes(match, B, [3], playoff=True), C, [2], playoff=True)
    assert column(match, "place") == [1, 3, 2, 5, 4]


@pytest.mark.parametrize(
    ("card", "mark"),
    [
        ({"holes": [4] + [3] * 17, "total": 55, "minutes": 31}, "58"),
        ({"holes": [2, 2, 0] + [3] * 15, "minutes": 30}, "56"),
        ({"holes": [3] * 18, "total": 53}, "56"),
        ({"holes": [3] * 18, "total": 54}, "54"),
    ],
)
def test_disc_golf_cards(card, mark):
    match = start("disc_golf", 1, scorecards=True)
    holes(match, A, [3] * 18).apply("scorecard", player=A, **card)
    assert column(match, "mark") == [mark]


def test_disc_golf_penalties():
    match = start("disc_golf", holes=9, rounds=2)
    with refused("missed_hole", NEEDS):
        match.apply("miss_hole", player=A)
    match.apply("setup", pars=[3] * 9)
    match.apply("miss_hole", player=A)
    for kind in ("courtesy", "courtesy", "excessive_time", "stance"):
        match.apply("penalty", player=B, kind=kind)
    match.apply("shot", player=B, holed=True)
    assert (column(match, "mark"), shown(match, "tee_order")) == (["7", "3"], [B, A])
    holes(match, B, [3] * 8).apply("penalty", player=B, kind="courtesy")
    match.apply("shot", player=B, holed=True)
    match.apply("adjust", player=B, points=-1, round=1)
    assert column(match, "rounds")[B] == [26, 1]


def balls(match, player, pins, **more):
    for each in pins:
        match.apply("shot", player=player, pins=each, **more)
    return match


@pytest.mark.parametrize(
    ("scoring", "tenth", "mark"), [("traditional", "X81", "167"), ("current_frame", "X", "208")]
)
def test_ten_pin_scoring(scoring, tenth, mark):
    frames = f"X 7/ 9- X -8 8/ F6 X X {tenth}"
    match = start("ten_pin_bowling", 1, scoring=scoring)
    match.apply("game", player=A, frames=frames)
    assert (column(match, "mark"), column(match, "frames")) == ([mark], [frames.split()])


def test_a_bonus_is_pending_and_ten_after_a_foul_is_a_spare():
    match = start("ten_pin_bowling", 1)
    match.apply("shot", player=A, pins=7, foul=True)
    balls(match, A, [10, 10])
    assert [column(match, key)[A] for key in ("frames", "running", "maximum")] == [
        ["F/", "X"],
        [20, None],
        290,
    ]
    with refused("scoring"):
        match.apply("game", player=A, score=291)
    with refused("frame"):
        match.apply("game", player=A, frames="X" * 12)
    with refused("frame"):
        match.apply("game", player=A, frames="-X")


@pytest.mark.parametrize(
    ("first", "code"), [("10", NEEDS), ("7 X", "ILLEGAL_ACTION"), ("7 2- 4", "ILLEGAL_ACTION")]
)
def test_unclear_frames_are_not_guessed(first, code):
    with refused("frame", code):
        start("ten_pin_bowling").apply("game", player=A, frames=first + " 9-" * 8)


def test_the_tenth_frame():
    match = balls(start("ten_pin_bowling", 1), A, [0] * 18 + [10, 7])
    with refused("frame"):
        balls(match, A, [4])
    assert column(balls(match, A, [3]), "frames")[A][-1] == "X7/"
    assert balls(start("ten_pin_bowling", 1), A, [4] * 20).is_over
    assert column(balls(start("ten_pin_bowling", 1), A, [10] * 12), "mark") == ["300"]


def test_ten_pin_teams_and_handicap():
    match = start("ten_pin_bowling", 1, team_size=2, games=2, handicap=True)
    match.apply("setup", player=A, handicap=15)
    with refused("team", NEEDS):
        match.apply("game", player=A, score=100)
    for member in ("Ana", "Bea", "Ana"):
        match.apply("game", player=A, score=100, member=member)
    with refused("team"):
        match.apply("game", player=A, score=100, member="Cai")
    match.apply("game", player=A, score=100, member="Bea")
    assert column(match, "mark") == ["430"]


def level_bowlers(tie_break):
    match = start("ten_pin_bowling", tie_break=tie_break)
    for player in (A, B):
        match.apply("game", player=player, score=200)
    return match


def test_ten_pin_roll_offs():
    match = level_bowlers("rolloff")
    for player, pins in ((A, 9), (B, 9), (A, 8), (B, 10)):
        balls(match, player, [pins], playoff=True)
    assert winners(match) == "B"
    match = balls(level_bowlers("two_frames"), A, [10] * 4, playoff=True)
    match.apply("game", player=B, frames="X XX9", playoff=True)
    assert column(match, "playoff") == [[60], [59]]


def lanes(match, player, totals, clearing=50, **more):
    for total in totals:
        match.apply("series", player=player, full=total - clearing, clearing=clearing, **more)
    return match


def test_nine_pin_clearing():
    match = balls(start("nine_pin_bowling"), A, [5] * 15 + [6, 2, 0, 1, 7])
    assert [column(match, key)[A] for key in ("clearing", "misses", "standing")] == [16, 1, 2]
    with refused("lane"):
        balls(match, A, [3])
    with refused("lane"):
        match.apply("series", player=A, full=76, clearing=40)
    match.apply("card", player=A)
    match.apply("shot", player=A, fallen=[4], foul=True)
    assert [column(match, key)[A] for key in ("clearing", "standing")] == [16, 1]
    match.apply("time_up", player=A)
    assert column(match, "standing")[A] == 9


@pytest.mark.parametrize(
    ("scoring", "winner", "marks"), [("total", "B", ["595", "615"]), ("sets", "A", ["3", "1"])]
)
def test_nine_pin_sets(scoring, winner, marks):
    match = lanes(start("nine_pin_bowling", scoring=scoring), A, [150, 140, 160, 145])
    assert (winners(lanes(match, B, [148, 139, 158, 170])), column(match, "mark")) == (winner, marks)


def test_nine_pin_ties():
    def level(**options):
        return lanes(start("nine_pin_bowling", deliveries=100, **options), A, [200, 200], misses=1)

    assert winners(lanes(level(), B, [200, 200], clearing=51)) == "B"
    assert winners(lanes(level(), B, [200, 200], misses=2)) == "A"
    assert lanes(level(), B, [200, 200]).outcome()["status"] == "indeterminate"
    match = lanes(level(tie_break="rolloff", scoring="sets"), B, [200, 200])
    assert winners(balls(balls(match, A, [7, 7, 7], playoff=True), B, [9, 9, 4], playoff=True)) == "B"


def test_nine_pin_team_points():
    match = start("nine_pin_bowling", scoring="sets", team_size=4)
    match.apply("setup", player=B, members=list("wxyz"))
    for member, total in zip("wxyz", (151, 151, 150, 140), strict=True):
        lanes(lanes(match, A, [total] * 4, member=member), B, [150] * 4, member=member)
    assert (winners(match), column(match, "mark")) == ("B", ["2.5", "3.5"])


def pistol(match, player, totals, inner=3):
    for total in totals:
        match.apply("series", player=player, total=total, inner_tens=inner)
    return match


def test_pistol_countback():
    match = pistol(start("air_pistol", qualifiers=1), A, [96, 97, 95, 98, 97, 97])
    pistol(match, B, [97, 96, 97, 97, 96, 97])
    assert (column(match, "mark"), column(match, "separated_by")) == (["580-18x"] * 2, ["series 5"] * 2)
    assert column(match, "qualified") == ["Q", None]
    match.undo()
    assert column(pistol(match, B, [97], inner=4), "place") == [2, 1]


def test_a_countback_waits_for_the_shots():
    match = pistol(pistol(start("air_pistol", shots=40), A, [99] * 4, 1), B, [99] * 4, 1)
    assert match.outcome()["evidence_required"] == ["the shots of series 4 of A, B"]
    match.apply("series", player=A, number=4, values=[9, *[10] * 7, "X", 10])
    with refused("series"):
        match.apply("series", player=B, number=4, values=[9] * 10)
    match.apply("series", player=B, number=4, values=[9, *[10] * 8, "X"])
    assert places(match) == {"A": 2, "B": 1}


def test_pistol_deductions_and_time():
    match = start("air_pistol", shots=40)
    with refused("shots"):
        pistol(match, A, [49], inner=5)
    pistol(match, A, [90] * 4).apply("shot", player=A, value=10)
    match.apply("penalty", player=A, number=3)
    match.apply("shot", player=B, value="X")
    match.apply("shot", player=B, value=9, crossfire=True)
    match.apply("time_up")
    assert (column(match, "series"), column(match, "place")) == ([[88, 90, 88, 90], [10, 0, 0, 0]], [1, 2])


def test_pistol_final():
    match = start("air_pistol", 3, stage="final")
    for player in (A, B, C):
        for total in (500, 500, *[200] * 6):
            match.apply("series", player=player, total_tenths=total)
    for player, tenths in ((A, 105), (B, 99), (C, 99), (B, 100), (C, 101)):
        match.apply("shot", player=player, value_tenths=tenths, playoff=True)
    with refused("series"):
        match.apply("shot", player=B, value_tenths=100)
    match.apply("series", player=A, values_tenths=[100, 100])
    match.apply("series", player=C, values_tenths=[100, 101])
    assert (column(match, "place"), column(match, "mark")) == ([2, 3, 1], ["240.0", "220.0", "240.1"])


def trap(match, *lost):
    for player, targets in enumerate(lost):
        match.apply("series", player=player, lost=targets)
    return match


def test_trap_countback_and_shoot_off():
    assert winners(trap(start("trap"), [3, 20], [11, 20])) == "A"
    match = trap(start("trap", tie_break="shootoff"), [3], [11])
    for player, hit in ((A, False), (B, False), (A, False), (B, True)):
        match.apply("shot", player=player, hit=hit, playoff=True)
    assert (winners(match), column(match, "mark")) == ("B", ["24", "24"])


def test_trap_malfunctions_and_penalties():
    match = start("trap", 1, rounds=2)
    match.apply("no_target", player=A)
    match.apply("malfunction", player=A, barrel=2)
    with refused("malfunction", NEEDS):
        match.apply("shot", player=A, hit=True)
    match.apply("shot", player=A, hit=True, barrel=1)
    for _ in range(2):
        match.apply("malfunction", player=A)
        match.apply("penalty", player=A, kind="time")
    with refused("series"):
        match.apply("series", player=A, total=24)
    trap(match, [1, 2]).apply("malfunction", player=A)
    assert column(trap(match, []), "series") == [[22, 25]]


def test_trap_final_goes_against_the_worse_qualifier():
    match = start("trap", 3, stage="final")
    match.apply("setup", order=[C, B, A])
    for _ in range(4):
        trap(match, [], [], [])
    match.apply("series", player=B, total=10)
    match.apply("series", player=C, total=9)
    assert (column(match, "place"), column(match, "mark")) == ([3, 1, 2], ["40", "50", "49"])
