import pytest

from tests.sports.judged.judging import NEEDS, column, event, mark, perform, series, tenths, working
from tests.support import refused

ARTISTIC = "artistic_gymnastics"


def routine(d, e, **more):
    return {"difficulty_tenths": d, "execution_score_thousandths": e} | more


def test_the_e_score_is_cut_and_neutral_penalties_break_no_tie():
    deductions = {"execution_deductions_tenths": tenths("1.2 1.3 1.3 1.4 1.6")}
    sheets = deductions | {"difficulty_tenths": 58, "line_faults": 1}, deductions | {"difficulty_tenths": 57}
    match = perform(event(ARTISTIC), *sheets)
    assert (column(match, "mark"), column(match, "place")) == (["14.366"] * 2, [1, 2])
    assert column(match, "separated_by") == ["difficulty"] * 2
    assert column(perform(event(ARTISTIC, tie_break="shared"), *sheets), "place") == [1, 1]
    assert column(perform(event(ARTISTIC), routine(60, 8000), routine(50, 9000)), "place") == [2, 1]


@pytest.mark.parametrize(
    ("deductions", "expected"),
    [
        ("1.0 1.1", "8.950"),
        ("1 1 2", "8.666"),
        ("0 1 2 9", "8.500"),
        ("0 0 1 2 2 9 9", "8.333"),
        ("11 12", "0.000"),
    ],
)
def test_panels_of_each_size(deductions, expected):
    marks = tenths(deductions)
    assert (
        mark(ARTISTIC, {"difficulty_tenths": 0, "execution_deductions_tenths": marks}, judges=len(marks))
        == expected
    )


def test_bonus_and_a_major_line_fault():
    assert mark(ARTISTIC, routine(50, 8000, bonus_tenths=1, major_line_faults=1)) == "12.800"


def test_two_vaults():
    match = event(ARTISTIC, "ABC", event="vault")
    series(match, 0, routine(50, 9001), routine(50, 9000))
    series(match, 1, routine(52, 9000), routine(48, 9000))
    series(match, 2, routine(51, 9100), routine(48, 9000))
    assert (column(match, "mark"), column(match, "place")) == (["14.000"] * 3, [3, 2, 1])
    assert column(match, "separated_by") == ["best vault", "best execution", "best execution"]


def test_the_all_around():
    match = event(ARTISTIC, "ABCD", event="all_around", apparatus_count=4)
    series(match, 0, *[routine(50, 9000)] * 4)
    series(match, 1, routine(50, 8000, apparatus="floor"), routine(60, 9000), *[routine(50, 9000)] * 2)
    for seat in (2, 3):
        series(match, seat, *[routine(50, 9000)] * 3)
    with refused("event"):
        series(match, 2, routine(50, 9000, apparatus="floor", attempt=1))
    match.apply("fail", player=2)
    match.apply("withdraw", player=3)
    assert (column(match, "mark"), column(match, "place")) == (
        ["56.000", "56.000", "42.000", None],
        [2, 1, 3, None],
    )
    assert working(match, 1, 4)["apparatus"] == "floor"


def test_a_team_counts_three_on_each_apparatus():
    match = event(ARTISTIC, event="team", apparatus_count=4, team_routines=4)
    for apparatus in ("floor", "beam", "vault", "uneven_bars"):
        series(
            match, 0, *(routine(d, 8000, apparatus=apparatus, member=f"No. {d}") for d in (50, 10, 60, 40))
        )
    assert column(match, "mark")[0] == "156.000"
    assert not working(match, 0, 2)["counts"]
    with refused("event"):
        series(match, 0, routine(50, 8000, apparatus="beam"))


HOOP = {
    "body_difficulty_tenths": 98,
    "apparatus_difficulty_tenths": 46,
    "artistry_deductions_tenths": tenths("1.5 1.7 1.8 2.2"),
    "execution_deductions_tenths": tenths("1.6 1.9 2.0 2.1"),
    "boundary_faults": 1,
}


@pytest.mark.parametrize(
    ("duration_ms", "entry", "expected"),
    [
        (None, "individual", "30.400"),
        (90_000, "individual", "30.400"),
        (90_999, "individual", "30.400"),
        (92_000, "individual", "30.300"),
        (74_000, "individual", "30.350"),
        (151_000, "group", "30.350"),
    ],
)
def test_a_rhythmic_routine(duration_ms, entry, expected):
    assert mark("rhythmic_gymnastics", HOOP | {"duration_ms": duration_ms}, entry=entry) == expected


def test_rhythmic_ties_and_the_best_three():
    def sheet(d, a, e):
        scores = {"artistry_score_thousandths": a, "execution_score_thousandths": e}
        return scores | {"body_difficulty_tenths": d, "apparatus_difficulty_tenths": 0}

    sheets = sheet(100, 8000, 8000), sheet(90, 9000, 8000), sheet(100, 7000, 9000)
    assert column(perform(event("rhythmic_gymnastics", "ABC"), *sheets), "place") == [3, 2, 1]

    match = event("rhythmic_gymnastics", routines=4, counted=3)
    series(match, 0, *sheets, sheet(110, 8000, 8000))
    series(match, 1, *sheets).apply("withdraw", player=1)
    assert column(match, "mark") == ["79.000", "78.000"]


def test_rhythmic_refusals():
    match = perform(event("rhythmic_gymnastics"), HOOP | {"duration_ms": 92_000})
    with refused("time"):
        match.apply("penalty", player=0, kind="time", points_thousandths=100)
    with refused("marks", NEEDS, saying="artistry, execution"):
        match.apply("marks", player=1, deductions_tenths=[10] * 4)


BOUNCE = {"execution_tenths": tenths("7.9 8.0 8.2 8.2 8.6"), "difficulty_tenths": 150}
MODERN = {"difficulty_tenths": 150, "flight_ms": 16_815, "displacement_hundredths": 930}


@pytest.mark.parametrize(
    ("sheet", "options", "expected"),
    [
        (BOUNCE | {"penalty_thousandths": 300}, {}, "39.100"),
        (BOUNCE | {"elements": 11}, {}, "36.400"),
        (BOUNCE | {"flight_ms": 17_005}, {"scoring": "e_d_t"}, "56.405"),
        (MODERN | {"execution_tenths": tenths("7 8 8.1 8.3 8.4 9")}, {"scoring": "modern"}, "57.515"),
        ({"elements": 0, "difficulty_tenths": 150}, {}, "0.000"),
        (
            {
                "elements": 3,
                "deductions_tenths": [[1, 2, 3, 4]] * 5,
                "values_tenths": [5, 7, 5, 9],
                "skills": list("abac"),
            },
            {},
            "7.200",
        ),
    ],
)
def test_a_trampoline_routine(sheet, options, expected):
    assert mark("trampoline", sheet, **options) == expected


def test_modern_deductions_are_trimmed_element_by_element():
    deductions = [[5, 0], [0, 5], [1, 1], [1, 1]]
    sheet = {"elements": 2, "deductions_tenths": deductions, "difficulty_tenths": 0, "flight_ms": 0}
    assert (
        mark("trampoline", sheet | {"displacement_hundredths": 0}, scoring="modern", modern_judges=4)
        == "3.600"
    )


@pytest.mark.parametrize(
    ("sheet", "law"),
    [
        ({"elements": 6, "execution_tenths": [50, 50, 50, 50, 61]}, "marks"),
        ({"elements": 6, "execution_score_thousandths": 18_100}, "published"),
        ({"deductions_tenths": [[6] * 10] * 5}, "marks"),
        ({"deductions_tenths": [[1] * 10] * 4}, "marks"),
        ({"values_tenths": [5] * 9}, "difficulty"),
        ({"values_tenths": [5] * 10, "difficulty_tenths": 51}, "difficulty"),
        ({"flight_ms": 16_000}, "marks"),
    ],
)
def test_trampoline_refusals(sheet, law):
    with refused(law):
        perform(event("trampoline"), sheet)


def test_trampoline_ties():
    marks = ("7.0 8 8 8 8.5", "7.5 8 8 8 8.5", "7.0 8 8 8 9.0")
    sheets = [BOUNCE | {"execution_tenths": tenths(each)} for each in marks]
    assert column(perform(event("trampoline", "ABC"), *sheets), "place") == [3, 2, 1]

    published = {"execution_score_thousandths": 24_000, "difficulty_tenths": 150}
    match = perform(event("trampoline", "ABC"), published, sheets[1])
    with refused("tie_break"):
        match.apply("tie_break", order=[0, 1])
    match.apply("fail", player=2)
    assert match.outcome()["evidence_required"] == ["the marks, or a tie_break, that separate A, B"]
    with refused("tie_break"):
        match.apply("tie_break", order=[0, 2])
    match.apply("tie_break", order=[0, 1])
    assert match.outcome()["winners"] == ["A"]
    match.undo()
    match.apply("marks", player=0, marks_tenths=tenths(marks[0]))
    assert match.outcome()["winners"] == ["B"]


@pytest.mark.parametrize(("combine", "expected"), [("sum", "77.800"), ("best", "39.400")])
def test_two_trampoline_routines(combine, expected):
    match = series(
        event("trampoline", routines=2, combine=combine), 0, BOUNCE | {"difficulty_tenths": 140}, BOUNCE
    )
    assert column(match, "mark")[0] == expected


PAIR = {
    "execution_tenths": tenths("8.6 8.7 8.8 9.0"),
    "artistry_tenths": tenths("8.5 8.8 8.9 9.1"),
    "difficulty_value": 142,
    "penalty_thousandths": 300,
}


def test_acrobatics():
    game = "acrobatic_gymnastics"
    assert (mark(game, PAIR), mark(game, PAIR, difficulty_cap=100)) == ("27.470", "27.050")
    published = {"execution_score_thousandths": 17_500, "artistry_score_thousandths": 8850}
    assert mark(game, published | {"difficulty_score_thousandths": 1420}) == "27.770"
    thirds = {"execution_tenths": [80, 80, 81], "artistry_tenths": [80, 80, 81], "difficulty_value": 0}
    assert mark(game, thirds, judges=3) == "24.100"  # 16.067 + 8.033
    with refused("difficulty"):
        mark(game, PAIR | {"difficulty_score_thousandths": 14_200})


def test_aerobics():
    game = "aerobic_gymnastics"
    sheet = {
        "artistry_tenths": tenths("8.4 8.6 8.7 8.9"),
        "execution_tenths": tenths("8.0 8.2 8.3 8.3"),
        "difficulty_sum_tenths": 73,
        "line_faults": 1,
    }
    assert (mark(game, sheet), mark(game, sheet, difficulty_divisor=18)) == ("20.450", "20.856")
    wide = sheet | {"artistry_tenths": tenths("8.0 8.1 8.5 9.4")}
    assert (mark(game, wide), mark(game, wide, tolerance=True)) == ("20.100", "20.300")
    with refused("difficulty"):
        mark(game, sheet | {"difficulty_score_thousandths": 7300})

    def published(a, e):
        return {
            "artistry_score_thousandths": a,
            "execution_score_thousandths": e,
            "difficulty_score_thousandths": 3650,
        }

    assert column(perform(event(game), published(9000, 8000), published(8000, 9000)), "place") == [2, 1]
