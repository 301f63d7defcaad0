import json
from pathlib import Path

import pytest

from ruleatlas import records
from tests.support import shared_records

SAMPLE = (Path(__file__).parents[2] / "records" / "samples" / "pbn" / "club-night.pbn").read_text(
    encoding="utf-8"
)
BOARD = SAMPLE.partition("\n\n")[0] + "\n"
AUCTION = BOARD[BOARD.index("[Auction") : BOARD.index("[Note")]


@pytest.fixture
def check(tmp_path):
    def verdict(*changes, text=BOARD):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / "board.pbn"
        path.write_text(text, encoding="utf-8")
        return records.check(next(records.read(path)))

    return verdict


@pytest.mark.parametrize(
    "change",
    [
        ("4S Pass Pass Pass", "4s! ap"),
        ("DT", "d10"),
        ("543.8765.QJT.AKQ", "-"),
        ('"NS 450"', '"EW -450"'),
        ('"NS 450"', '"+450"'),
        ('"11"', '"EW 2"'),
        ('[Dealer "N"]\n', ""),
        ('[Vulnerable "None"]\n', ""),
        ('[Board "1"]', '[Board "A1"]'),
        ('[Auction "N"]\n', '[Auction "W"]\n- '),
        ("HQ H5", "HQ $4 {a switch} H5"),
        (AUCTION, ""),
    ],
)
def test_other_spellings_of_a_board(check, change):
    verdict = check(change)
    assert (verdict["issues"], verdict["declared"], verdict["final"]["score_ns"]) == ([], "agrees", 450)


@pytest.mark.parametrize(
    "change", [("NS 450", "NS 420"), ('"4S"', '"4SX"'), ('[Declarer "N"]', '[Declarer "S"]')]
)
def test_tags_that_differ_from_the_record(check, change):
    assert check(change)["declared"] == "differs"


@pytest.mark.parametrize(
    ("change", "law", "line"),
    [
        (("2S =1=", "1H"), "sufficient_bid", 16),
        (("DK DJ", "DK H8"), "follow_suit", 21),
        (('"11"', '"12"'), "director", 13),
        (('[Play "E"]\nDA DT D6 D2', '[Play "W"]\nD6 D2 DA DT'), "in_turn", 20),
        (('[Auction "N"]', '[Auction "E"]'), "in_turn", 16),
        (("AKQJT9.AK", "AKQJT8.AK"), "whole_pack", 10),
    ],
)
def test_broken_laws_are_placed(check, change, law, line):
    issue = check(change)["issues"][0]
    assert (issue["rule_id"].partition("#")[2], issue["line"]) == (law, line)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ([("2S =1=", "2Z")], "not a call"),
        ([("DK DJ", "DK D1")], "not a card"),
        ([("AKQJT9.AK.432.32", "?")], "four known hands"),
        ([("AKQJT9.AK.432.32", "-"), ("543.8765.QJT.AKQ", "-")], "four known hands"),
        ([("AKQJT9.AK", "AKQJT.AK")], "thirteen cards"),
        ([('"None"', '"Some"')], "None, NS"),
        ([('[Dealer "N"]', '[Dealer "X"]')], "N, E, S or W"),
        ([('"4S"', '"four"')], "a contract such as"),
        ([('"11"', '"many"')], "number of tricks"),
        ([("4S Pass Pass Pass", "4S")], "without a contract"),
        ([(AUCTION, ""), ('[Declarer "N"]\n', "")], "needs"),
    ],
)
def test_what_cannot_be_read(check, changes, saying):
    [issue] = check(*changes)["issues"]
    assert (issue["code"], saying in issue["message"]) == ("UNREADABLE", True)


def test_a_card_after_a_gap_is_reported(check):
    verdict = check(("-  -  -  SK", "-  S4 -  SK"))
    assert (verdict["valid"], verdict["issues"][0]["severity"]) == (True, "warning")


def test_a_board_that_is_dealt_and_not_bid(check):
    deal = BOARD.splitlines()[9]
    verdict = check(
        text=f'[Board "1"]\n{{For the class}}\n{deal}\n[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n'
    )
    assert (verdict["valid"], verdict["declared"], verdict["final"]["phase"]) == (True, "absent", "bidding")
    assert check(text=f'{deal}\n[Contract "Pass"]\n')["final"]["score_ns"] == 0


@pytest.mark.slow
def test_real_boards():
    folder = shared_records("pbn")
    expected = [
        json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    verdicts = {
        name: list(map(records.check, records.read(folder / name)))
        for name in {row["file"] for row in expected}
    }
    for row in expected:
        verdict = verdicts[row["file"]][row["index"]]
        assert verdict["valid"] == row["valid"], row
        assert row["final"].items() <= verdict["final"].items(), row
        assert verdict["declared"] != "differs", row
