"""Input past a limit is refused by name, and a long file is never held whole."""

import gzip
import zipfile
from itertools import count, islice

import pytest

from ruleatlas import RuleError
from ruleatlas.records import check, read
from ruleatlas.records.limits import FREE_EXPANSION, MAX_CONTAINERS, MAX_GAME, MAX_LINES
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
        (lambda: "[" + "{}," * MAX_CONTAINERS + "0]", "1,000,000 arrays and objects"),
        (lambda: '{"ruleset": "' + "x" * MAX_GAME, "16,000,000 characters"),
        (lambda: '{"ruleset": ' + "9" * 5000 + "}", "too many digits"),
    ],
)
def test_json_past_a_limit(text, message, tmp_path):
    (tmp_path / "large.json").write_text(text())

    with pytest.raises(RuleError, match=message):
        next(read(tmp_path / "large.json"))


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
