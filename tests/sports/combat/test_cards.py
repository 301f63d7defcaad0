"""Boxing, Muay Thai, MMA and savate."""

import csv

import pytest

from ruleatlas import RuleError
from tests.cli.running import run
from tests.sports.combat.sheets import A, B, start
from tests.support import assert_impossible, offered, refused, shared_records, with_data

FOR_A, FOR_B, LEVEL = (29, 28), (28, 29), (29, 29)
AWAITING = "awaiting_adjudication"


def unanimous(bout, *rounds, judges=3):
    for number, scores in enumerate(rounds, 1):
        bout.cards(number, *[scores] * judges)
    return bout


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [
        ((FOR_A, FOR_A, FOR_A), ("A", "unanimous_decision")),
        ((FOR_B, FOR_B, LEVEL), ("B", "majority_decision")),
        ((FOR_A, FOR_A, (24, 30)), ("A", "split_decision")),
        ((FOR_A, LEVEL, LEVEL), ("", "majority_draw")),
        ((FOR_A, FOR_B, LEVEL), ("", "split_draw")),
        ((LEVEL, LEVEL, LEVEL), ("", "unanimous_draw")),
        ((FOR_A, FOR_A), AWAITING),
    ],
)
def test_the_panel(cards, verdict):
    assert start("mma").cards(None, *cards).verdict == verdict


def test_cards_that_cannot_be():
    bout = start("mma").cards(1, (10, 9), (10, 9), (10, 9))
    for number, scores in (2, (9, 9)), (2, (10, 6)), (1, (10, 9)), (None, (30, 30)), (None, (20, 29)):
        with refused("scorecard"):
            bout.cards(number, scores)
    with refused("scorecard", saying="not on the panel"):
        bout.apply("scorecard", judge="4", round=2, scores=[10, 9])
    with refused("clock"):
        bout.cards(4, (10, 9))
    with refused("scorecard", saying="already"):
        bout.cards(None, FOR_A).cards(None, FOR_A)


def test_the_clock_never_goes_back_and_full_time_does_not_end_the_round():
    bout = start("mma").then("clock", clock_ms=60_000, running=True)
    assert bout.shown("time", "running") == ("1:00", True)
    for clock_ms in 59_000, 300_001:
        with refused("clock"):
            bout.apply("clock", clock_ms=clock_ms)
    assert bout.then("clock", clock_ms=300_000).shown("resting") is False
    assert bout.bell().shown("resting", "rest_ms") == (True, 60_000)
    with refused("clock"):
        bout.then("clock", clock_ms=0).apply("penalty", player=A, round=1)
    with refused("clock", saying="awaits"):
        bout.bell(3)


def test_endings_that_every_bout_shares():
    assert start("mma").then("forfeit", player=A).verdict == ("B", "walkover")
    assert start("mma").then("abandon").outcome()["result_kind"] == "no_contest"
    assert start("mma").then("disqualify", player=B).verdict == ("A", "disqualification")
    assert start("mma").then("disqualify", both=True).outcome()["losers"] == ["A", "B"]
    with refused("disqualification"):
        start("mma").apply("disqualify")
    with refused("forfeit"):
        start("mma").bell().apply("forfeit", player=A, reason="walkover")


def test_impossible_bouts():
    bout, marks = start("mma"), {"round": 1, "scores": [10, 9]}
    assert_impossible(with_data(bout, stop={"method": "ippon", "winner": A}), "ippon")
    assert_impossible(with_data(bout, round=4), "no round 4")
    assert_impossible(with_data(bout, clock_ms=300_001), "clock")
    assert_impossible(with_data(bout, votes=[A]), "not begun")
    assert_impossible(with_data(bout, scorecards={judge: {} for judge in "1234"}), "3 judges")
    assert_impossible(with_data(bout, scorecards={"1": {"rounds": [marks, marks]}}), "twice")
    assert_impossible(with_data(start("savate"), scorecards={"1": {"rounds": [marks]}}), "adds up")


# Boxing


def test_a_deduction_comes_off_every_card():
    bout = start("boxing").penalties(A)
    for number in range(1, 13):
        bout.cards(number, *[(10, 9) if number <= won else (9, 10) for won in (7, 7, 6)])
    assert (bout.verdict, bout.shown("scoreline")) == (("A", "split_decision"), "114-113, 114-113, 113-114")


@pytest.mark.parametrize(
    ("rounds", "stopped_in", "verdict"), [(12, 4, ("", "no_decision")), (12, 5, AWAITING), (4, 4, AWAITING)]
)
def test_when_the_cards_apply_after_an_accidental_foul(rounds, stopped_in, verdict):
    assert (
        start("boxing", rounds=rounds).then("stop", method="accidental_foul", round=stopped_in).verdict
        == verdict
    )


def test_a_technical_decision_includes_the_partial_round():
    bout = unanimous(start("boxing"), (10, 9), (10, 9), (9, 10), (9, 10)).then(
        "stop", method="accidental_foul"
    )
    assert bout.cards(5, (9, 10), (9, 10), (10, 9)).verdict == ("B", "technical_decision")


@pytest.mark.parametrize(
    ("scores", "verdict"), [((10, 9), ("B", "technical_decision")), ((10, 7), ("", "technical_draw"))]
)
def test_an_injury_from_an_intentional_foul(scores, verdict):
    bout = start("boxing")
    with refused("foul_injury"):
        bout.apply("stop", method="foul_injury")
    with refused("foul_injury"):
        bout.penalties(A, kind="intentional_foul", points=1)
    bout.penalties(A, kind="intentional_foul").then("stop", method="foul_injury")
    assert unanimous(bout, scores).verdict == verdict


def test_the_injured_fighter_is_named_if_both_fouled():
    bout = start("mma").penalties(A, kind="intentional_foul").penalties(B, kind="intentional_foul")
    with refused("foul_injury", "MISSING_INFORMATION"):
        bout.apply("stop", method="foul_injury")
    assert unanimous(bout.then("stop", method="foul_injury", injured=A), (10, 9)).verdict == (
        "A",
        "technical_decision",
    )


def test_boxing_counts():
    bout = start("boxing").then("count", player=B).then("count", player=B).then("count", player=B)
    assert bout.cards(1, (10, 9)).then("count", player=B, kind="ring_out", reached=19).verdict == "ongoing"
    for params in {"reached": 11}, {"reached": 7}, {"kind": "standing"}:
        with refused("count"):
            bout.apply("count", player=B, **params)
    assert bout.then("count", player=B, reached=10, clock_ms=180_000).verdict == ("A", "ko")

    strict = start("boxing", three_knockdowns=True).then("count", player=A).then("count", player=A)
    assert strict.then("count", player=A).verdict == ("B", "tko")


def test_retiring_or_not_recovering_is_a_technical_knockout():
    assert start("boxing").bell().then("forfeit", player=A).verdict == ("B", "tko")
    assert start("boxing").then("recovery", player=A, duration_ms=300_000).verdict == "ongoing"
    assert start("boxing").then("recovery", player=A, duration_ms=300_001).verdict == ("B", "tko")
    with refused("recovery"):
        start("mma").apply("recovery", player=A, duration_ms=300_001)


def test_amateur_boxing():
    bout = start("boxing", ruleset="amateur")
    with refused("scorecard"):
        bout.cards(1, (10, 10))
    with refused("scorecard"):
        bout.apply("scorecard", judge="1", winner=A)
    with refused("scorecard", "MISSING_INFORMATION"):
        bout.apply("scorecard", judge="1")
    assert unanimous(bout.penalties(A), (10, 9), (10, 9), (9, 10), judges=5).verdict == AWAITING
    for judge, winner in enumerate((A, B, B, A, B), 1):
        bout.apply("scorecard", judge=str(judge), winner=winner)
    assert (bout.verdict, bout.shown("score")) == (("B", "split_decision"), [2, 3])

    assert start("boxing", ruleset="amateur").penalties(A, 3).verdict == ("B", "disqualification")
    counted = start("boxing", ruleset="amateur")
    for number in 1, 1, 2, 3:
        counted.apply("count", player=A, kind="standing", round=number)
    assert counted.verdict == ("B", "tko")
    with pytest.raises(RuleError, match="three rounds"):
        start("boxing", ruleset="amateur", rounds=6)


# Muay Thai


def test_five_counts_end_the_bout_and_two_in_a_round_mean_seven():
    bout = start("muay_thai").then("count", player=B).then("count", player=B)
    with refused("scorecard", saying="at most 7"):
        bout.cards(1, (10, 9))
    bout.cards(1, (10, 7), (9, 10), (10, 10))
    for number in 2, 2, 4:
        bout.apply("count", player=B, round=number)
    assert (bout.verdict, bout.shown("round")) == (("A", "tko"), 4)


def test_a_resumed_count_is_the_same_knockdown():
    bout = start("muay_thai").then("count", player=B).then("count", player=B, reached=9, resumed=True)
    assert bout.shown("knockdowns") == [0, 1]
    with refused("count"):
        bout.apply("count", player=A, resumed=True)
    assert bout.then("count", player=B, reached=10, resumed=True).verdict == ("A", "ko")


@pytest.mark.parametrize(
    ("kind", "reached", "verdict"),
    [
        ("ring_out", (10, 10), "ongoing"),
        ("ring_out", (12, 20), ("A", "ko")),
        ("knockdown", (10, 10), ("", "double_ko")),
    ],
)
def test_counts_over_both(kind, reached, verdict):
    events = [{"player": seat, "kind": kind, "reached": reached[seat]} for seat in (A, B)]
    assert start("muay_thai").then("exchange", events=events).verdict == verdict
    with refused("count"):
        start("muay_thai").apply("exchange", events=events[:1] * 2)


def test_cautions_and_warnings():
    bout = start("muay_thai").penalties(A, 3, kind="caution").penalties(A, 3, kind="leg_push").bell()
    assert bout.shown("warnings", "rest_ms") == ([1, 0], 120_000)
    with refused("penalty"):
        bout.penalties(A, no_decision=True)
    assert bout.penalties(A, 2).verdict == ("B", "disqualification")
    bout.undo()
    assert bout.penalties(A, no_decision=True).verdict == ("", "no_decision")
    assert start("muay_thai").then("stop", method="draw").outcome()["result_kind"] == "draw"


# MMA


def test_two_rounds_of_three_can_be_a_draw():
    bout = unanimous(start("mma"), (10, 9), (10, 9)).cards(3, (8, 10), (8, 10), (9, 10))
    assert (bout.verdict, bout.shown("scoreline")) == (("", "majority_draw"), "28-28, 28-28, 29-28")


def test_a_finish_needs_no_cards():
    bout = start("mma")
    with refused("stoppage", "MISSING_INFORMATION"):
        bout.apply("stop", method="ko")
    with refused("stoppage"):
        bout.apply("stop", method="accidental_foul", winner=A)
    bout.apply("stop", method="submission", winner=B, technique="armbar", round=3, clock_ms=95_000)
    assert bout.shown("winner", "method", "technique", "round", "time") == (
        B,
        "submission",
        "armbar",
        3,
        "1:35",
    )


def test_a_stoppage_between_rounds_is_at_the_end_of_the_last():
    assert start("mma").bell().then("stop", method="tko", winner=A, round=1).shown("round", "time") == (
        1,
        "5:00",
    )


@pytest.mark.parametrize(
    ("options", "number", "clock_ms", "judged"),
    [
        ({}, 2, 299_000, False),
        ({}, 3, 1000, True),
        ({"rounds": 5}, 3, 1000, False),
        ({"technical_after": "half_time"}, 1, 200_000, False),
        ({"technical_after": "half_time"}, 2, 150_000, False),
        ({"technical_after": "half_time"}, 2, 151_000, True),
        ({"technical_after": "half_time", "rounds": 2}, 2, 1000, True),
    ],
)
def test_no_contest_or_the_cards(options, number, clock_ms, judged):
    bout = start("mma", **options).then("stop", method="accidental_foul", round=number, clock_ms=clock_ms)
    assert bout.verdict == (AWAITING if judged else ("", "no_contest"))


def test_half_time_needs_the_clock():
    with refused("stoppage", "MISSING_INFORMATION"):
        start("mma", technical_after="half_time").apply("stop", method="accidental_foul", round=2)


def test_an_extra_round_alone_decides():
    bout = start("mma", extra_round=True).cards(None, (30, 27), LEVEL, LEVEL)
    with refused("extra_round"):
        bout.cards(4, (10, 10))
    assert bout.cards(4, (9, 10), (9, 10), (10, 9)).verdict == ("B", "split_decision")


def ufc(name):
    with shared_records("results", "S072-mma", name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def pair(text):
    return [int(part) for part in text.split("-")]


def test_real_decisions_by_their_totals():
    rows = ufc("cards.csv")
    assert len(rows) == 451
    for row in rows:
        cards = [pair(row[f"judge{judge}"]) for judge in (1, 2, 3)]
        if (row["result"], row["kind"]) == (
            "draw",
            "split",
        ):  # The source does not say which side each number is.
            first, second = (card for card in cards if card[0] != card[1])
            first.sort(), second.sort(reverse=True)
        expected = ("A", f"{row['kind']}_decision") if row["result"] == "win" else ("", f"{row['kind']}_draw")
        assert start("mma").cards(None, *cards).verdict == expected, row


def test_real_decisions_round_by_round():
    rows = ufc("rounds.csv")
    assert len(rows) == 400
    for index, row in enumerate(rows):
        bout, order = start("mma"), -1 if index % 2 else 1
        for judge in "123":
            for number, margin in enumerate(map(int, row[f"judge{judge}_margins"].split()), 1):
                scores = [10 + min(margin, 0), 10 - max(margin, 0)]
                bout.apply("scorecard", judge=judge, round=number, scores=scores[::order])
        totals = sorted(card["total"][::order] for card in bout.shown("scorecards"))
        assert totals == sorted(pair(row[f"judge{judge}_total"]) for judge in "123"), row
        assert bout.shown("winner") == index % 2


def test_an_officials_sheet_through_the_command_line(tmp_path):
    sheet = tmp_path / "bout.csv"
    sheet.write_text(
        "Fight night, bout 4;;;;;;\n\n"
        "Type;Round;Judge;Scores;Player;Points;Notes\n"
        "scorecard;1;Okafor;10-9;;;\nscorecard;1;Lind;10-9;;;\nscorecard;1;Sato;9-10;;;\n"
        "Penalty;2;;;Ana Ruiz;1;fence grab\n"
        "scorecard;2;Okafor;10-8;;;\nscorecard;2;Lind;10-9;;;\nscorecard;2;Sato;10-9;;;\n"
        "scorecard;3;Okafor;9-10;;;\nscorecard;3;Lind;10-9;;;\nscorecard;3;Sato;9-10;;;\n",
        encoding="utf-8",
    )
    result = run("check", "--json", sheet, "--game", "mma", "--players", "Ana Ruiz,Bea Holm")
    [row] = result.rows
    assert (result.status, row["issues"]) == (0, [])
    assert (row["outcome"]["winners"], row["outcome"]["reason"]) == (["Ana Ruiz"], "split_decision")
    assert row["final"]["scoreline"] == "28-27, 29-27, 27-29"


# Savate


def marked_by_all(bout):
    for number, (technique, touches) in enumerate([([3, 2], [3, 2]), ([2, 2], [3, 2]), ([2, 3], [2, 2])], 1):
        for judge in "123":
            bout.apply("scorecard", judge=judge, round=number, scores=technique, touches=touches)
    return bout


def test_savate_adds_both_categories_and_a_warning_takes_two():
    assert marked_by_all(start("savate").penalties(A, approvals=1)).shown("scoreline").startswith("15-13")
    bout = marked_by_all(start("savate").penalties(A, approvals=2))
    assert (bout.shown("scoreline"), bout.verdict) == ("13-13, 13-13, 13-13", AWAITING)
    with refused("tie_break"):
        bout.apply("tie_break", order=[B, B])
    assert bout.then("tie_break", order=[B]).verdict == ("B", "delegate_decision")
    assert marked_by_all(start("savate", draws=True).penalties(A)).verdict == ("", "unanimous_draw")


def test_savate_marks():
    bout = start("savate")
    assert not {"count", "tie_break"} & offered(bout)
    for scores in [3, 3], [2, 1], [3, 0], None:
        with refused("scorecard"):
            bout.apply("scorecard", judge="1", round=1, scores=scores, touches=[2, 2])
    with refused("scorecard", "MISSING_INFORMATION"):
        bout.apply("scorecard", judge="1", no_decision=True)
    assert bout.then("scorecard", judge="1", round=1, no_decision=True).shown("scoreline") == "0-0"
    assert bout.cards(None, (10, 8), (15, 13), (12, 13)).verdict == ("A", "split_decision")


def test_savate_single_marking_has_a_bonus():
    bout = start("savate", marking="single", rounds=2)
    with refused("scorecard"):
        bout.apply("scorecard", judge="1", round=1, scores=[2, 2], bonus=B)
    bout.cards(1, (2, 2), (2, 2), (2, 2)).cards(2, (2, 2))
    for judge in "23":
        bout.apply("scorecard", judge=judge, round=2, scores=[2, 2], bonus=B)
    assert (bout.verdict, bout.shown("scoreline")) == (("B", "majority_decision"), "4-4, 4-5, 4-5")


def test_savate_disqualifications():
    assert start("savate").penalties(A, 3).verdict == ("B", "disqualification")
    assert start("savate").penalties(A, kind="disqualification", approvals=1).verdict == "ongoing"
    assert start("savate").penalties(A, kind="disqualification").verdict == ("B", "disqualification")
