import gzip
import io
import json
import os
import signal
import socket
import subprocess
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest

from ruleatlas import unregister_rules
from tests.cli.running import run
from tests.records.games import DRAWN, REPEATED, WON, json_lines, noughts

DEMO = Path(__file__).parents[2] / "demo"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def test_json_has_a_line_for_each_game():
    result = run("check", "--json", saved("./games.jsonl", json_lines(WON, DRAWN)))

    assert (result.status, result.err) == (0, "")
    assert [(row["file"], row["index"]) for row in result.rows] == [
        ("./games.jsonl", 0),
        ("./games.jsonl", 1),
    ]
    assert (
        " ".join(result.rows[0]) == "file index ruleset players valid actions outcome final declared issues"
    )


def test_a_broken_game_hides_no_other():
    result = run(
        "check", "--json", saved("games.jsonl", '{"ruleset": \n' + json_lines(REPEATED, WON) + "[]\n")
    )

    assert result.status == 1
    assert [[(issue["code"], issue["line"]) for issue in row["issues"]] for row in result.rows] == [
        [("UNREADABLE", 1)],
        [("ILLEGAL_ACTION", 2)],
        [],
        [("UNREADABLE", 4)],
    ]


def test_an_action_in_laid_out_json_is_given_its_line():
    text = json.dumps([noughts(WON), noughts([4, 4])], indent=1)
    [issue] = run("check", "--json", saved("games.json", text)).rows[1]["issues"]

    assert issue["path"] == "/actions/1"
    assert issue["line"] == text[: text.rindex('"type"')].count("\n")


def test_people_are_told_the_place_the_law_and_the_count():
    result = run("check", saved("games.jsonl", json_lines(WON, REPEATED)))

    assert "x wins (three in a row)" in result.out
    assert "games.jsonl:2" in result.out
    assert "#empty_cell: The players take turns" in result.out
    assert result.out.endswith("2 games: 1 valid, 1 invalid.\n")


def test_people_get_the_podium_by_name():
    sheet = "type,player,time\nfinish,Ana,10.2\nfinish,Bea,9.9\nfinish,Cy,10.4\nfinish,Di,10.6\nconfirm\n"
    result = run("check", saved("final.csv", sheet), "--game", "sprint", "--players", "Ana,Bea,Cy,Di")

    assert "Bea wins\n       1. Bea 9.90, 2. Ana 10.20, 3. Cy 10.40\n" in result.out


def test_people_are_spared_the_position():
    result = run("check", saved("fool.pgn", "1. f3 e5 2. g4 Qh4# 0-1"))

    assert result.out.endswith("Black wins (checkmate)\n\n1 game: 1 valid, 0 invalid.\n")


def test_a_differing_result_fails_the_run():
    result = run("check", saved("game.json", json.dumps(noughts(WON, declared={"winners": ["o"]}))))

    assert result.status == 1
    assert "gives the win to o, the rules to x" in result.out


def test_names_cannot_command_the_terminal():
    record = noughts(WON, players=[{"id": "\x1b]0;x\x07"}, {"id": "[red]o"}])
    result = run("check", saved("game.json", json.dumps(record)))

    assert r"\x1b]0;x\x07 v [red]o" in result.out


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.json", "", "empty.json: the file is empty"),
        ("cut.json", '{\n"ruleset": "ruleatlas:G1', "cut.json:2: the JSON is broken"),
        ("picture.csv", b"\x89PNG\0\0\0\0", "not text"),
        ("letter.txt", "Dear members,\n", "name it with --format"),
        ("book.xlsx", b"PK", "save the sheet as CSV"),
        ("sheet.csv", "type,cell\nplace,4\n", "name the game with --game"),
        ("fake.zip", "no archive", "damaged"),
        ("fake.json.gz", "no archive", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line_and_hides_no_other(name, content, message):
    result = run("check", "--json", saved(name, content), saved("good.jsonl", json_lines(WON)))

    assert (result.status, len(result.rows), result.err.count("\n")) == (2, 1, 1)
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.pgn"], "missing.pgn: no such file"),
        (["."], "no records were found"),
        (["-", "--game", "tic_tac_to"], "did you mean 'tic_tac_toe'"),
        (["-", "--game", "G105?size=4"], "no option 'size'"),
        (["-", "--format", "docx"], "there is no format 'docx'"),
        (["-", "--encoding", "hex"], "no text encoding 'hex'"),
        (["-", "--players", "Ana,Ana"], "a name of their own"),
        (["-", "--game", "G105", "--players", "Ana"], "takes 2 players"),
        (["-", "--rules", "missing.json"], "missing.json"),
        (["-", "--jobs", "0"], "jobs"),
        (["-", "--jobs", "2", "--scheduler", "x"], "not both"),
    ],
)
def test_a_wrong_call(arguments, message):
    result = run("check", *arguments)

    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_folder_is_walked_in_order_and_other_files_are_passed_over():
    for name in ("club/b.jsonl", "club/a.jsonl", "club/youth/c.jsonl", "club/.old.jsonl", "club/photo.jpg"):
        saved(name, json_lines(WON))
    saved("club/members.csv", "name,phone\nAna,1\n")

    result = run("check", "--json", "club")

    assert [Path(row["file"]).name for row in result.rows] == ["a.jsonl", "b.jsonl", "c.jsonl"]
    assert result.status == 0
    assert "skipped club" in result.err


def test_games_in_an_archive_are_counted_through_its_members():
    with zipfile.ZipFile("season.zip", "w") as archive:
        archive.writestr("may.jsonl", json_lines(WON, WON))
        archive.writestr("__MACOSX/._may.jsonl", "\0")
        archive.writestr("late/june.jsonl", json_lines(DRAWN))

    rows = run("check", "--json", "season.zip").rows

    assert [(row["file"], row["index"], row["member"]) for row in rows] == [
        ("season.zip", 0, "may.jsonl"),
        ("season.zip", 1, "may.jsonl"),
        ("season.zip", 2, "late/june.jsonl"),
    ]


def test_an_archive_that_was_cut_short_is_not_passed():
    result = run("check", saved("games.jsonl.gz", gzip.compress(json_lines(WON, WON).encode())[:-6]))

    assert result.status == 2
    assert "cut short" in result.err


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"type;actor;cell\nplace;li, na;4\n")))

    [row] = run("check", "--json", "-", "--game", "G105", "--players", '"Li, Na", Bea').rows

    assert (row["file"], row["players"], row["valid"]) == ("-", ["Li, Na", "Bea"], True)


def test_an_encoding_can_be_named():
    sheet = saved("sheet.csv", "type,actor,cell\nplace,Оля,4\n".encode("cp1251"))

    assert run("check", sheet, "--game", "G105", "--players", "Оля,Ян", "--encoding", "cp1251").status == 0


@pytest.fixture
def mixed_work():
    """Several batches of games, an unreadable file among them, and a game that only a rulepack knows."""
    pack = files("ruleatlas").joinpath("examples/first_to_three.json")
    scored = noughts([], ruleset="user.first_to_three", actions=[{"type": "score", "params": {"player": 0}}])
    many = saved("many.jsonl", json_lines(WON, REPEATED, DRAWN) * 90)

    yield ["check", "--json", "--rules", pack, many, "missing.json", saved("pack.json", json.dumps(scored))]
    unregister_rules("user.first_to_three")


def test_processes_give_the_same_output(mixed_work):
    alone = run(*mixed_work)

    assert (len(alone.rows), alone.rows[-1]["valid"]) == (271, True)
    assert run(*mixed_work, "--jobs", "2") == alone


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_output(mixed_work):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}

    with distributed.LocalCluster(**options) as cluster:
        assert run(*mixed_work, "--scheduler", cluster.scheduler_address) == run(*mixed_work)


def test_a_scheduler_without_dask_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)

    result = run("check", "-", "--scheduler", "anywhere")

    assert result.status == 2
    assert ".[cluster]" in result.err


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("ruleatlas.records.workers.CONNECT_SECONDS", 0.2)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run("check", "-", "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")

    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "no Dask scheduler answers" in result.err


def test_a_long_run_shows_progress_on_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("ruleatlas.cli.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr("tests.cli.running.io", type("io", (), {"StringIO": Terminal}))

    result = run("check", "--json", saved("games.jsonl", json_lines(WON)))

    assert "1 game" in result.err
    assert "100%" in result.err
    assert len(result.rows) == 1


@pytest.mark.skipif(os.name != "posix", reason="signals and pipes differ")
@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda child: child.stdout.close(), 141),
        (lambda child: os.killpg(child.pid, signal.SIGINT), 130),
        (lambda child: child.kill(), -9),
    ],
    ids=["closed pipe", "ctrl-c", "killed"],
)
def test_being_stopped_is_quiet(stop, status, jobs):
    command = [
        sys.executable,
        "-m",
        "ruleatlas",
        "check",
        "-j",
        jobs,
        saved("a.jsonl", json_lines(WON) * 5000),
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdout.readline()
        stop(child)
        if not child.stdout.closed:
            child.stdout.read()

        assert (child.stderr.read(), child.wait()) == (b"", status)


def test_the_demo_games_hold():
    opera, final = run("check", "--json", DEMO / "opera-game.pgn", DEMO / "club-final.csv").rows

    assert (opera["actions"], opera["outcome"]["winners"], opera["declared"]) == (
        33,
        ["Paul Morphy"],
        "agrees",
    )
    assert (final["final"]["sets"], final["declared"]) == ([[6, 3], [3, 6], [7, 6]], "agrees")


def test_the_demo_sheet_breaks_a_law_in_its_last_row():
    sheet = DEMO / "score-sheet.csv"
    [row] = run("check", "--json", sheet, "--game", "tennis", "--players", "Ana,Bea").rows
    [issue] = row["issues"]

    assert issue["rule_id"].startswith("atlas.tennis@")
    assert issue["line"] == len(sheet.read_text().splitlines())
