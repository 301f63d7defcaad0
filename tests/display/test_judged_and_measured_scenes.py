"""Attempt cards and judges' marks, as their sports print them."""

import pytest

from ruleatlas import Match
from ruleatlas.display import as_text, scene_of
from ruleatlas.testing import playout
from tests.display.test_every_scene import assert_renders


def lines(match, player=None):
    return [" ".join(line.split()) for line in as_text(scene_of(match, player)).splitlines()]


def test_a_height_card_with_its_jump_off():
    match = Match("high_jump", ["ana", "bea"], {"round": "final"})
    match.apply("setup", heights_cm=[200, 203])
    for seat in (0, 1):
        match.apply("sheet", player=seat, tries=["XO", "XXX"])
    match.apply("attempt", player=0, result="foul")
    assert {"Name 2.00 2.03 Best", "1 ana XO XXX 2.00", "Jump-off", "ana X"} <= set(lines(match))
    assert "Up: bea · 2.03 m · jump-off · 90 s" in lines(match)


def test_a_missed_lift_is_struck_through():
    match = Match("weightlifting", ["ana"])
    match.apply("sheet", player=0, snatch_g=[100_000, -103_000, 0], clean_and_jerk_g=[120_000])
    assert "1 ana 100 (103) - 1 120 1 220" in lines(match)


def test_a_diver_sees_their_own_marks_and_a_spectator_the_latest():
    match = Match("diving", ["ana", "bea"])
    match.apply(
        "performance",
        player=0,
        number="107B",
        difficulty_tenths=31,
        marks_tenths=[70, 75, 75, 80, 80, 85, 90],
    )
    match.apply("performance", player=1, difficulty_tenths=20, marks_tenths=[50] * 7)
    assert "1. 107B · DD 3.1 (7.0) (7.5) 7.5 8.0 8.0 (8.5) (9.0) 72.85" in lines(match, "ana")
    assert "Judges' marks: bea" in lines(match)


def test_a_gymnasts_score_in_its_parts():
    match = Match("artistic_gymnastics", ["ana"])
    routine = {"difficulty_tenths": 58, "execution_deductions_tenths": [12, 13, 13, 14, 16], "line_faults": 1}
    match.apply("performance", player=0, **routine)
    assert {"Name D E Pen Total", "1 ana 5.800 8.666 −0.100 14.366"} <= set(lines(match))


def test_a_skating_protocol_with_an_invalid_element_and_no_deduction():
    match = Match("figure_skating", ["ana"], {"judges": 7})
    jump = {
        "code": "3A",
        "kind": "jump",
        "second_half": True,
        "base_hundredths": 800,
        "grades": [2, 2, 3, 3, 1, 2, 4],
    }
    spin = {"code": "CSp*", "base_hundredths": 200, "invalid": True}
    match.apply("performance", player=0, elements=[jump, spin], component_scores_hundredths=[850] * 3)
    assert {"1 3A 8.80 1.92 2 2 3 3 (1) 2 (4) 10.72", "2 CSp* 0.00 0.00 0.00"} <= set(lines(match))


@pytest.mark.parametrize(
    "game", ["figure_skating", "diving", "ski_jumping", "aerials", "trampoline", "cheerleading"]
)
def test_a_failed_attempt_has_no_marks_to_show(game):
    match = Match(game, ["ana", "bea"])
    match.apply("fail", player=0)
    assert_renders(match)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "variant"),
    [
        ("artistic_gymnastics", {"event": "team", "apparatus_count": 4}),
        ("artistic_gymnastics", {"event": "vault"}),
        ("artistic_swimming", {"system": "legacy", "carry": True}),
        ("aerials", {"jumps": 2, "judges": 7}),
        ("figure_skating", {"segments": "both"}),
        ("ski_jumping", {"rounds": 2, "team_size": 2}),
        ("ski_jumping", {"rounds": 2, "compensation": True}),
        ("rhythmic_gymnastics", {"routines": 4, "counted": 3}),
        ("diving", {"synchro": True, "judges": 9}),
        ("bodybuilding", {"rounds": "with_routine"}),
        ("breaking", {"format": "round_robin"}),
        ("dancesport", {"dances": 3}),
        ("dancesport", {"recall": 2}),
        ("dressage", {"test": "freestyle"}),
        ("decathlon", {"event": "heptathlon"}),
        ("powerlifting", {"ranking": "gl_points"}),
        ("bouldering", {"scoring": "tops_zones", "boulders": 12}),
        ("waterski", {"rounds": 2}),
    ],
)
def test_other_formats_render(game, variant):
    assert_renders(Match.from_record(playout(game, seed=2, players=3, variant=variant)))
