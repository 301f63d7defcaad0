"""The readers of PGN, PDN, xiangqi PGN, CSA and KIF."""

import json
from pathlib import Path

import pytest

from ruleatlas import records
from tests.support import shared_records

SAMPLES = Path(__file__).parent / "samples"
BISHOPS_EXCHANGED = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6"
ENTERED = """P1+KI+KI+KI+KI+OU+GI+GI+GI+GI
P2+HI *  *  *  *  *  *  * +KA
P-58OU
P+00HI00KA
P-00AL
+
"""
DIAGRAM = """後手の持駒：飛二　歩十七
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・ ・ ・ ・ ・v玉|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ ・ ・ ・ ・ と|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
|v杏 ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ 玉 ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金
"""


def verdicts(path):
    return [records.check(record) for record in records.read(path)]


@pytest.fixture
def check(tmp_path):
    def check_text(suffix, text, encoding="utf-8"):
        path = tmp_path / f"game.{suffix}"
        path.write_text(text, encoding=encoding)
        [verdict] = verdicts(path)
        return verdict

    return check_text


def told(verdict):
    return verdict["outcome"]["winners"], verdict["outcome"]["reason"], verdict["declared"]


def test_the_pgn_sample():
    mate, stalemate, shuffled = verdicts(SAMPLES / "pgn" / "club-night.pgn")
    assert (told(mate), told(stalemate)) == ((["Ann"], "checkmate", "agrees"), ([], "stalemate", "agrees"))
    assert shuffled["ruleset"] == "ruleatlas:G001?chess960=true"
    assert shuffled["final"]["fen"].startswith("bbkr3r/")


def test_the_pdn_sample():
    opening, problem, larger = verdicts(SAMPLES / "pdn" / "club-night.pdn")
    assert opening["final"]["pieces"] == [11, 11]
    assert told(problem) == (["Bob"], "no_move", "agrees")
    assert (larger["players"], larger["final"]["pieces"]) == (["Cy", "Ann"], [19, 19])


def test_the_xiangqi_sample():
    opening, mate = verdicts(SAMPLES / "xiangqi" / "club-night.pgn")
    assert opening["final"]["fen"].startswith(
        "rnbakab2/8r/1c2c1n2/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKABR1 w"
    )
    assert told(mate) == (["小華"], "checkmate", "agrees")


def test_the_shogi_samples():
    even, handicap = verdicts(SAMPLES / "csa" / "club-night.csa")
    [kif] = verdicts(SAMPLES / "kif" / "club-night.kif")
    assert even["final"]["sfen"] == kif["final"]["sfen"] == BISHOPS_EXCHANGED
    assert (told(even), told(kif)) == (
        (["Ann"], "resignation", "agrees"),
        (["山田"], "resignation", "agrees"),
    )
    assert handicap["final"]["points"] == [27, 27]


@pytest.mark.parametrize(
    ("suffix", "text", "law", "line"),
    [
        ("pgn", "1. e4 e5\n2. Ke3", "king_move", 2),
        ("pgn", '[White "A"]\n[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n\n1. e4', "start_position", 2),
        ("pdn", "1. 11-15 22-18\n2. 9-13", "compulsory_capture", 2),
        ("pgn", '[Red "A"]\n\n1. h2e2 h9g7\n2. b0d1 a9a8', "clear_path", 4),
        ("csa", "PI\n+\n+7776FU\n+2726FU\n%TORYO", "own_piece", 4),
        ("kif", "1 ７六歩(77)\n2 ３四歩成(33)\n3 投了", "promotion", 2),
        ("kif", "1 ７六銀(77)", "own_piece", 1),
    ],
)
def test_an_illegal_move_gets_its_law_and_its_line(check, suffix, text, law, line):
    [issue] = check(suffix, text)["issues"]
    assert (issue["rule_id"].partition("#")[2], issue["line"]) == (law, line)


@pytest.mark.parametrize(
    ("suffix", "text", "saying"),
    [
        ("pgn", '[Variant "Atomic"]\n\n1. e4', "'Atomic'"),
        ("pgn", "1. e4 {never closed", "never closed"),
        ("pdn", '[GameType "25"]\n\n1. c3-d4', "GameType 25"),
        ("csa", "V2\nN+Ann", "neither a position"),
        ("csa", "PI55HI\n+", "no HI on 55"),
        ("csa", "P1-KY-KE\n+", "not a statement"),
        ("csa", "P+00OU\n+", "cannot be in hand"),
        ("csa", "PI\n+\n+7776", "not a move"),
        ("csa", "PI\n+\n%TORYO\n+7776FU", "follows the end"),
        ("kif", "こんにちは", "neither a position"),
        ("kif", "手合割：その他\n1 ７六歩(77)", "not known"),
        ("kif", "1 同　歩(77)", "同"),
        ("kif", "1 ７六歩(77)\n2 ３四歩(3", "not a move"),
        ("kif", "1 ７六歩(77)\n３四歩(33)", "not a numbered move"),
        ("kif", "1 中断\n2 ７六歩(77)", "follows the end"),
        ("kif", "▲７六歩 △３四歩", "KI2"),
        ("kif", DIAGRAM.replace("v杏", ""), "8 squares"),
        ("kif", DIAGRAM.replace("|v杏", "#"), "8 ranks"),
        ("kif", DIAGRAM.replace("：金", "：玉"), "pieces in hand"),
    ],
)
def test_what_cannot_be_read_is_named(check, suffix, text, saying):
    [issue] = check(suffix, text)["issues"]
    assert issue["code"] == "UNREADABLE"
    assert saying in issue["message"]


def test_a_wrong_result_differs(check):
    assert check("pgn", "1. f3 e5 2. g4 Qh4# 1-0")["declared"] == "differs"


@pytest.mark.parametrize(
    "fen", ["4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "rbbqnkrn/pppppppp/8/8/8/8/PPPPPPPP/RBBQNKRN w KQkq - 0 1"]
)
def test_a_fen_can_show_that_the_game_is_chess960(check, fen):
    assert check("pgn", f'[FEN "{fen}"]\n\n1. O-O')["valid"]


def test_castling_rights_without_their_pieces_are_ignored_with_a_warning(check):
    verdict = check("pgn", '[FEN "r3k3/8/8/8/8/8/8/R2K3R w KQkq - 0 1"]\n\n1. Rh2')
    assert (verdict["valid"], verdict["final"]["fen"].split()[2]) == (True, "q")
    assert [issue["severity"] for issue in verdict["issues"]] == ["warning"]


@pytest.mark.parametrize("text", ["1. 32-28 19-23", '[FEN "W:W33:B1"]\n\n1. 33-28'])
def test_the_larger_draughts_board_is_known_without_a_tag(check, text):
    verdict = check("pdn", text)
    assert verdict["valid"]
    assert "rules=international" in verdict["ruleset"]


def test_padded_and_starred_draughts_moves(check):
    assert check("pdn", "1.  9- 14 22-18* 2. 5 - 9")["actions"] == 3


def test_xiangqi_moves_after_a_repetition_show_that_play_went_on(check):
    verdict = check("pgn", "1. b0c2 b9c7 2. c2b0 c7b9 3. b0c2 b9c7 4. c2b0 c7b9 5. b0c2 a9a8")
    assert (verdict["valid"], verdict["actions"]) == (True, 12)


def test_xiangqi_ranks_count_from_one_where_a_move_names_the_tenth(check):
    engine = check("pgn", '[Variant "xiangqi"]\n\n1. h3e3 h10g8 2. h1g3 *')
    iccs = check("pgn", '[Variant "xiangqi"]\n\n1. h2e2 h9g7 2. h0g2 *')
    assert (engine["valid"], engine["final"]) == (True, iccs["final"])


@pytest.mark.parametrize(
    ("encoding", "moves"),
    [("cp950", "炮二平五 馬８進７ 馬二進三 車９平８"), ("gbk", "炮二平五 马８进７ 马二进三 车９平８")],
)
def test_xiangqi_in_either_script(check, encoding, moves):
    assert check("pgn", f'[Game "Chinese Chess"]\n\n1. {moves}\n', encoding)["actions"] == 4


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig"])
def test_a_kif_files_name_does_not_decide_its_encoding(check, encoding):
    text = "手合割：平手\n手数----指手---------消費時間--\n   1 ２六歩(27)\n   2 ８四歩(83)\n"
    sfen = check("kif", text, encoding)["final"]["sfen"]
    assert sfen == "lnsgkgsnl/1r5b1/p1ppppppp/1p7/9/7P1/PPPPPPP1P/1B5R1/LNSGKGSNL b - 3"


def test_a_mated_players_resignation_is_no_further_action(check):
    verdict = check("kif", DIAGRAM + "1 １二金打\n2 投了")
    assert verdict["final"]["sfen"] == "8k/8G/8+P/9/+l8/9/9/9/4K4 w 2r17p 2"
    assert told(verdict) == (["Black"], "checkmate", "agrees")


def test_white_may_begin_from_a_diagram_or_a_handicap(check):
    assert check("kif", DIAGRAM + "後手番\n1 ２一玉(11)")["valid"]
    assert check("kif", "手合割：二枚落ち\n1 ６二銀(71)")["valid"]


@pytest.mark.parametrize(
    ("csa", "kif", "expected"),
    [
        ("TIME_UP", "切れ負け", (["Black"], "time", "agrees")),
        ("ILLEGAL_MOVE", "反則負け", (["Black"], "illegal_move", "agrees")),
        ("+ILLEGAL_ACTION", "反則勝ち", (["White"], "illegal_move", "agrees")),
        ("SENNICHITE", "千日手", ([], "ongoing", "unverifiable")),
        ("CHUDAN", "中断", ([], "ongoing", "absent")),
    ],
)
def test_closing_words(check, csa, kif, expected):
    assert told(check("csa", f"PI\n+\n+7776FU\n%{csa}")) == expected
    assert told(check("kif", f"1 ７六歩(77)\n2 {kif}")) == expected


def test_a_declaration_is_judged(check):
    assert told(check("csa", ENTERED + "%KACHI"))[:2] == (["Black"], "declaration")
    assert told(check("csa", ENTERED + "%HIKIWAKE")) == ([], "declaration", "agrees")
    assert told(check("kif", "1 入玉勝ち")) == (["White"], "failed_declaration", "differs")


@pytest.mark.parametrize("name", ["chess", "shogi", "xiangqi", "pdn"])
def test_real_records(name):
    folder = shared_records(name)
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
    by_file = {file: verdicts(folder / file) for file in {row["file"] for row in rows}}

    for row in rows:
        verdict = by_file[row["file"]][row["index"]]
        assert verdict["valid"] == row["valid"], row
        assert verdict["declared"] != "differs", row
        for key, wanted in row["final"].items():
            got = verdict["final"][key]
            assert got.startswith(f"{wanted} ") if isinstance(wanted, str) else got == wanted, row
