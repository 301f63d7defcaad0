"""The readers of SGF, Othello transcripts and backgammon match files."""

import json
from pathlib import Path

import pytest

from ruleatlas import records
from ruleatlas.records.games import check_all
from ruleatlas.records.opening import Hints
from ruleatlas.records.scan import Scan
from tests.support import shared_records

SAMPLES = Path(__file__).parent / "samples"
HINTS = Hints.given(None, (), None, None)
MATCH = (SAMPLES / "mat" / "club-night.mat").read_text()
GIVEN_UP = "Wins 2 point\nGame 2\nA : 2   B : 0\n" + " " * 30 + "Wins 3 point\n"
WALLS = "".join(f";B[c{row}];W[d{row}]" for row in "abcde") + ";B[];W[tt]"


@pytest.fixture
def check(tmp_path):
    def check_text(suffix, text):
        path = tmp_path / f"game.{suffix}"
        path.write_text(text, encoding="utf-8")
        return [game.verdict for game in check_all(Scan([str(path)], HINTS), HINTS)]

    return check_text


def fault(verdict):
    """The law or the code of a game's first issue, and its line."""
    issue = verdict["issues"][0]
    return (issue["rule_id"] or "").partition("#")[2] or issue["code"], issue["line"]


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["sgf", "othello", "backgammon"])
def test_real_records(folder):
    path = shared_records(folder)
    expected = [
        json.loads(line) for line in (path / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    files = {
        name: list(map(records.check, records.read(path / name)))
        for name in {row["file"] for row in expected}
    }
    for row in expected:
        verdict = files[row["file"]][row["index"]]
        assert (verdict["valid"], verdict["issues"]) == (True, []), row
        assert row["final"].items() <= verdict["final"].items(), row


class TestSgf:
    def test_the_sample(self):
        counted, resigned = map(records.check, records.read(SAMPLES / "sgf" / "club-night.sgf"))
        assert (counted["final"]["score"], counted["final"]["dead"], counted["declared"]) == (
            [15, 10.5],
            ["a3"],
            "agrees",
        )
        assert (resigned["outcome"]["reason"], "handicap=2" in resigned["ruleset"]) == ("resignation", True)

    @pytest.mark.parametrize(
        ("text", "stones"),
        [
            ("(;GM[1]FF[4]SZ[9]AB[cc:de]AW[gg:gh];W[ee])", [6, 3]),
            ("(;SZ[9]AB[de:cc]\n [aa];AE[aa]PL[W];W[ee])", [6, 1]),
            (
                "A game (of mine)\n(\n;SiZe[9]CoPyright[me]Comment[a ( \\]\n(;GM[1\\] ];Black[aa]; W [bb])",
                [1, 1],
            ),
            ("(;SZ[9]HA[2];B[cc];B[gg];W[ee])", [2, 1]),
            ("(;SZ[9](;B[aa](;W[bb])(;W[aa]))(;W[zz]))", [1, 1]),
            ("(;SZ[9];B[aa];W[];B[];W[bb];B[];W[];W[cc])", [1, 2]),
            ("(;SZ[9];B[];W[];B[];W[aa])", [0, 1]),
        ],
    )
    def test_what_is_read(self, check, text, stones):
        [verdict] = check("sgf", text)
        assert (verdict["issues"], verdict["final"]["stones"]) == ([], stones)

    @pytest.mark.parametrize(
        ("body", "cause"),
        [
            (";B[aa]\n;W[aa])", "empty_point"),
            (";B[aa]\n;B[bb])", "in_turn"),
            (";B[ab];W[ee];B[ba]\n;W[aa])", "suicide"),
            ("AB[ab][ba][bc]AW[bb][ca][cc][db];B[cb]\n;W[bb])", "ko"),
            ("\n;B[kk])", "notation"),
            ("\n;B[a])", "UNREADABLE"),
            (";B[aa]\n;AB[bb])", "UNREADABLE"),
            ("\nAB[zz])", "UNREADABLE"),
            ("\n;B aa)", "UNREADABLE"),
            ("\nGM[3])", "UNREADABLE"),
            ("\n;B[aa]", "UNREADABLE"),
        ],
    )
    def test_a_fault_has_its_line_and_spares_the_next_game(self, check, body, cause):
        broken, whole = check("sgf", f"(;SZ[9]{body}\n(;SZ[9];B[aa])")
        assert (fault(broken), whole["valid"]) == ((cause, 2), True)

    @pytest.mark.parametrize(
        ("root", "marks", "declared"),
        [
            ("RU[Tromp/Taylor]KM[5]RE[0]", "", "agrees"),
            ("RU[Tromp/Taylor]KM[0,5]RE[B+3.5]", "", "differs"),
            ("RU[Japanese]RE[B+5]", "TB[aa:be]TW[ea:ee]", "agrees"),
            ("RU[Japanese]RE[B+5]", "TW[aa:be]", "unverifiable"),
            ("RU[Japanese]RE[B+5]", "TB[da]", "unverifiable"),
            ("RU[Japanese]RE[B+5]", "", "unverifiable"),
            ("RE[W+Time]", "", "agrees"),
            ("RE[?]", "", "absent"),
        ],
    )
    def test_results(self, check, root, marks, declared):
        assert check("sgf", f"(;SZ[5]{root}{WALLS}{marks})")[0]["declared"] == declared

    def test_an_odd_board_is_unreadable_and_an_odd_komi_a_warning(self, check):
        board, komi = check("sgf", "(;SZ[9:13])(;KM[375];B[aa])")
        assert (board["valid"], komi["valid"], komi["issues"][0]["severity"]) == (False, True, "warning")


class TestOthello:
    def test_the_sample(self):
        won, passed = map(records.check, records.read(SAMPLES / "othello" / "club-night.pgn"))
        assert (won["declared"], won["final"]["discs"], passed["actions"]) == ("agrees", [13, 0], 10)

    def test_one_game_to_a_line(self, check):
        games = check("txt", "My games\n\ne6f4e3f6g5d6e7f5c5 13-0\nD3 C3 B3 B2 F5 A3 A1 C1 pass E3\nf5d6a1\n")
        assert (games[0]["declared"], games[1]["valid"], fault(games[2])) == ("agrees", True, ("outflank", 5))

    def test_a_wrong_result_differs(self, check):
        assert (
            check("pgn", '[Result "63-1"]\n1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5')[0]["declared"]
            == "differs"
        )

    @pytest.mark.parametrize(
        ("text", "game"),
        [
            ("1. F5 D6\n2. C3", "G007"),
            ("1. c4 e3 2. f2", "G007"),
            ('[Game "Othello"]\n1. c4 c5', "G007"),
            ("1. c4 c5 2. e3 e6 3. d4 d5 4. Nf3 Nf6", "G001"),
            ('[Result "1-0"]\n1. d3 e5 1-0', "G001"),
        ],
    )
    def test_othello_and_chess_are_told_apart(self, check, text, game):
        [verdict] = check("pgn", text)
        assert (verdict["ruleset"], verdict["valid"]) == (f"ruleatlas:{game}", True)


class TestMat:
    def test_the_sample(self, check):
        games = check("mat", MATCH)
        assert [game["final"]["points"] for game in games] == [[2, 0], [0, 1], [0, 1]]
        assert {game["declared"] for game in games} == {"agrees"}

    @pytest.mark.parametrize(
        ("old", "new", "index", "cause"),
        [
            ("8/5 6/5 ", "8/5 6/4 ", 0, ("dice", 8)),
            ("65: 24/13", "65:", 0, ("in_turn", 9)),
            ("66: Cannot Move", "Doubles => 2", 1, ("crawford", 17)),
            ("  3) 66:", "  3) 6x6:", 0, ("UNREADABLE", 10)),
            ("Wins 2 point", "Wins", 0, ("UNREADABLE", 12)),
            ("Ann : 0 ", "Ann ", 0, ("UNREADABLE", 6)),
        ],
    )
    def test_a_fault_spoils_one_game(self, check, old, new, index, cause):
        games = check("mat", MATCH.replace(old, new))
        assert fault(games.pop(index)) == cause
        assert [game["valid"] for game in games] == [True, True]

    def test_wrong_points_differ(self, check):
        assert (
            check("mat", MATCH.replace("Drops                       Wins 1", "Drops    Wins 3"))[2][
                "declared"
            ]
            == "differs"
        )

    def test_a_match_that_is_given_up(self, check):
        game = check("mat", MATCH.replace("Wins 2 point", "Wins 3 point and the match"))[0]
        assert (game["outcome"]["reason"], game["final"]["points"], game["declared"]) == (
            "resignation",
            [3, 0],
            "agrees",
        )

    def test_a_match_given_up_in_the_crawford_game(self, check):
        game = check("mat", "3 point match\nGame 1\nA : 0   B : 0\n" + GIVEN_UP)[1]
        assert (game["outcome"]["reason"], game["final"]["score"]) == ("resignation", [2, 3])

    def test_the_crawford_rule_may_be_off(self, check):
        doubled = MATCH.replace("66: Cannot Move", "Doubles => 2").replace('"On"', '"Off"')
        assert check("mat", doubled)[1]["valid"]

    def test_a_beaver_in_money_play(self, check):
        text = (
            "0 point match\nGame 1\nA : 0   B : 0\n1) 31: 8/5 6/5   Doubles => 2\n2) Beavers => 4   Takes\n"
        )
        assert check("mat", text)[0]["final"]["cube"] == 4
