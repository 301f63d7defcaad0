"""Input past a limit is refused by name, and a long file is never held whole."""

import gzip
import zipfile
from itertools import count, islice

import pytest

from ruleatlas import RuleError
from ruleatlas.records import check, read
from ruleatlas.records.limits import (
    FREE_EXPANSION,
    MAX_ACTIONS,
    MAX_GAME,
    MAX_LINES,
    MAX_MEMBERS,
    MAX_NOTATION,
    MAX_VALUES,
)
from ruleatlas.records.reader import Unreadable, split_before
from ruleatlas.records.tagpairs import split_boards, split_games
from ruleatlas.records.workers import BATCHES_PER_WORKER, processes
from tests.records.games import WON, json_lines

GAMES = json_lines(WON).encode() * 4000


def test_a_gzip_bomb_is_refused_before_its_first_game(tmp_path):
    (tmp_path / "bomb.jsonl.gz").write_bytes(gzip.compress(GAMES) * 1000)

    with pytest.raises(RuleError, match="200 times its size"):
        next(read(tmp_path / "bomb.jsonl.gz"))


def test_a_zip_bomb_is_refused_though_each_member_is_small(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(FREE_EXPANSION // len(GAMES) + 1):
            archive.writestr(f"{number}.jsonl", GAMES)

    with pytest.raises(RuleError, match="200 times its size"):
        next(read(tmp_path / "bomb.zip"))


def test_a_small_file_may_compress_as_well_as_it_likes(tmp_path):
    (tmp_path / "same.jsonl.gz").write_bytes(gzip.compress(GAMES))

    assert check(next(read(tmp_path / "same.jsonl.gz")))["valid"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: "[" + "{}," * MAX_VALUES + "0]", "1,000,000 values"),
        (lambda: '{"ruleset": "' + "x" * MAX_GAME, "16,000,000 characters"),
        (lambda: '{"ruleset": ' + "9" * 5000 + "}", "too many digits"),
    ],
)
def test_json_past_a_limit(text, message, tmp_path):
    (tmp_path / "large.json").write_text(text())

    with pytest.raises(RuleError, match=message):
        next(read(tmp_path / "large.json"))


HAND = "variant = 'NT'\n"
TAGS = '[Event "x"]\n'
PAST_A_LIMIT = {
    "dotted.phh": (lambda: HAND + "a." * 1000 + "a = 1", "nested past the limit of 200"),
    "nested.phh": (lambda: HAND + "a = " + "[" * 5000, "nested too deeply"),
    "long.phh": (lambda: HAND + "a = [" + "1," * 50_000 + "]", "100,000 characters"),
    "long.mat": (lambda: "1 point match\nGame 1\n" + " 1) Doubles\n" * 10_000, "100,000 characters"),
    "long.csa": (lambda: "PI\n" + "," * MAX_NOTATION, "1,000,000 characters"),
    "long.kif": (lambda: "手合割：平手\n" + "1" * MAX_NOTATION, "1,000,000 characters"),
    "long.pbn": (lambda: '[Deal "x"]\n' + "x" * MAX_NOTATION, "1,000,000 characters"),
    "long.pdn": (lambda: TAGS + "1" * MAX_NOTATION, "1,000,000 characters"),
    "long.oth": (lambda: "f5d6" * MAX_NOTATION, "1,000,000 characters"),
    "long.evn": (lambda: "id,x\n" + "," * MAX_NOTATION, "1,000,000 characters"),
    "tags.pgn": (lambda: TAGS + '[A "x"]' * 1000 + "\n1. e4", "1,000 tags"),
    "nested.pgn": (lambda: TAGS + "1. e4 " + "(" * 201, "nested past the limit of 200"),
    "nested.sgf": (lambda: "(;GM[1]" + "(" * 3 * MAX_ACTIONS, "200,000 variations"),
    "values.sgf": (lambda: "(;GM[1]C" + "[]" * MAX_ACTIONS + ")", "200,000 nodes and values"),
    "stones.sgf": (lambda: "(;GM[1]" + "AB[aa:ss]" * 2001 + ")", "limit of 2,000"),
    "class.csv": (lambda: "Name,Place,TotalKg\n" + "A,1,100\n" * 101, "100 lifters"),
    "cricket.json": (lambda: '{"data_version": [' + "1," * MAX_VALUES + "1]}", "1,000,000 values"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_game_past_a_limit_is_refused_by_its_name(name, tmp_path):
    text, limit = PAST_A_LIMIT[name]
    (tmp_path / name).write_text(text(), encoding="utf-8")

    try:
        message = check(next(read(tmp_path / name)))["issues"][0]["message"]
    except RuleError as error:
        message = error.message

    assert limit in message


def test_an_overlong_game_hides_no_other(tmp_path):
    (tmp_path / "two.pdn").write_text(f"{TAGS}1. 11-15 {{{'x' * MAX_NOTATION}}} *\n\n{TAGS}1. 11-15 *\n")

    assert [check(record)["valid"] for record in read(tmp_path / "two.pdn")] == [False, True]


def test_a_zip_with_too_long_a_list_of_files_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(200):
            archive.writestr(f"{number:060000}.pgn", "")

    with pytest.raises(RuleError, match=f"{MAX_MEMBERS:,} files"):
        next(read(tmp_path / "many.zip"))


def test_a_large_member_is_not_taken_for_the_list_of_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "large.zip", "w") as archive:
        archive.writestr("game.json", json_lines(WON).replace("}]", "}]\n\n", 1) + " " * 12_000_000)

    assert check(next(read(tmp_path / "large.zip")))["valid"]


SPLITS = [split_games, split_boards, lambda lines: split_before(lines, lambda line: "Event" in line)]


@pytest.mark.slow
@pytest.mark.parametrize("split", SPLITS)
def test_a_game_without_end_is_refused(split):
    with pytest.raises(Unreadable, match="500,000 lines"):
        next(split(['[Event "x"]\n', *["\n"] * (MAX_LINES + 2)]))


@pytest.mark.parametrize("split", SPLITS)
def test_an_endless_file_is_streamed(split):
    lines = (line for _ in count() for line in ['[Event "x"]\n', "1. e4 *\n", "\n"])

    assert [chunk.line for chunk in islice(split(lines), 3)] == [1, 4, 7]


def test_a_pool_keeps_order_and_reads_only_a_little_ahead():
    work = count()
    with processes(2) as pool:
        assert list(islice(pool.map(str, work), 20)) == [str(number) for number in range(20)]

    assert next(work) <= 20 + 2 * BATCHES_PER_WORKER
