"""`ruleatlas play`, fed from standard input."""

import io
import json
import os
import pty
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from ruleatlas import Match, records
from ruleatlas.cli.play.prompt import Prompt
from ruleatlas.cli.play.sitting import Sitting
from ruleatlas.display.parts.cards import SUIT_SYMBOLS, index_of
from tests.cli.running import run


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def playing(*arguments, typing=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typing)))
        return run("play", *arguments)

    return playing


def saved(name="game.json"):
    return json.loads(Path(name).read_text())


def test_a_game_is_played_in_its_own_notation(play):
    status, out, _ = play("chess", "--players", "Ann,Bob", typing=["f3", "e7e5", "g4", "Qh4#"])
    assert status == 0
    assert "♛" in out
    assert "Bob wins: checkmate." in out


def test_a_refusal_gives_its_law_and_changes_nothing(play):
    out = play("tic_tac_toe", "--save", "game.json", typing=["4", "4", "nine", "resing"]).out
    assert out.count("Refused:") == 3
    assert "Rule 1: The players take turns to put their mark in an empty cell." in out
    assert len(saved()["actions"]) == 1


def test_undo_takes_back_the_bots_reply_too(play):
    out = play("chess", "--bots", 1, "--save", "game.json", typing=["undo", "e4", "undo", "d4"]).out
    assert "nothing of yours to undo" in out
    assert [action["actor"] for action in saved()["actions"]] == ["p1", "bot1"]
    assert saved()["actions"][0]["params"] == {"move": "d4"}


def test_a_saved_game_resumes_with_its_bots(play):
    play("chess", "--players", "bot,Ann", "--seed", 1, typing=["Nf6", "save game.json"])
    play("--resume", "game.json", "--seed", 1, typing=["Nc6", "save"])
    assert [action["actor"] for action in saved()["actions"]] == ["bot1", "Ann", "bot1", "Ann", "bot1"]
    assert records.check(saved())["valid"]


def test_a_pgn_can_be_resumed_but_is_never_overwritten(play):
    Path("game.pgn").write_text(pgn := '[White "A"]\n[Black "B"]\n\n1. f3 e5 2. g4 *\n')
    out = play("--resume", "game.pgn", typing=["Qh4", "save", "save game.pgn", "save no/such.json"]).out
    assert "B wins: checkmate." in out
    assert out.count("Refused:") == 3
    assert Path("game.pgn").read_text() == pgn


def test_cards_are_dealt_and_only_your_own_are_shown(play):
    out = play("hearts", "--bots", 3, "--seed", 5, "--save", "game.json").out
    hands = Match.from_record(saved()).state["data"]["hands"]
    shown = [
        {index_of(card) + SUIT_SYMBOLS[card[1]] in out or card in out for card in hand} for hand in hands
    ]
    assert shown == [{True}, {False}, {False}, {False}]

    passed = hands[0][:3]
    play("--resume", "game.json", typing=[" ".join(passed).lower(), "save"])
    assert {"type": "pass_cards", "params": {"cards": passed}, "actor": "p1"} in saved()["actions"]


def test_a_score_is_kept_with_names_and_everyday_units(play):
    typing = ["start", "finish usain bolt 9.58", "finish Gay time=9.71", "finish Powell 9.84"]
    out = play("sprint", "--players", "Usain Bolt,Gay", "--save", "game.json", typing=typing).out
    assert [action["params"] for action in saved()["actions"][1:]] == [
        {"player": 0, "time_ms": 9580},
        {"player": 1, "time_ms": 9710},
    ]
    assert "'Powell' is not one of the players" in out


def test_a_player_may_act_out_of_turn_by_name(play):
    assert "Ann wins" in play("chess", "--players", "Ann,Bob", typing=["bob: resign"]).out


def test_people_who_share_a_screen_see_only_their_own_secrets(play):
    out = play("hearts", "--players", "a,b,c,d", "--seed", 5, "--save", "game.json", typing=["quit"]).out
    first, *others = Match.from_record(saved()).state["data"]["hands"]
    assert all(index_of(card) + SUIT_SYMBOLS[card[1]] in out for card in first)
    assert not any(index_of(card) + SUIT_SYMBOLS[card[1]] in out for hand in others for card in hand)


def test_bots_alone_play_to_the_end(play):
    play("tic_tac_toe", "--players", "bot,bot", "--save", "game.json")
    assert Match.from_record(saved()).is_over


def test_a_setup_comes_first(play):
    out = play(
        "chess", "--setup", "7k/8/6K1/8/8/8/8/R7 w - - 0 1", typing=["help", "moves", "rules", "Ra8"]
    ).out
    assert "a1a8" in out
    assert "p1 wins: checkmate." in out


@pytest.mark.parametrize("arguments", [[], ["chess", "--bots", 2], ["chss"], ["--resume", "absent.json"]])
def test_a_wrong_call_is_explained(play, arguments):
    status, _, err = play(*arguments)
    assert status == 2
    assert "internal error" not in err


def test_completion_offers_moves_actions_and_names():
    def completions(game, typed):
        return Prompt(Sitting(Match(game, ["Ana", "Bea"]), Random(0)), autosave=False).completions(typed)

    assert sorted(completions("chess", "g1")) == ["g1f3", "g1h3"]
    assert completions("chess", "res") == ["resign"]
    assert completions("tennis", "rally b") == ["rally Bea"]


@pytest.mark.slow
def test_the_tab_key_completes_at_a_terminal(tmp_path):
    pytest.importorskip("readline")
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "ruleatlas", "play", "chess", "--save", tmp_path / "game.json"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as process:
        os.close(terminal)
        for prompt, keys in ((b"p1> ", b"g1f\t\n"), (b"p2> ", b"quit\n")):
            seen = b""
            while prompt not in seen:
                seen += os.read(keyboard, 4096)
            os.write(keyboard, keys)
        assert process.wait(30) == 0
    os.close(keyboard)
    assert saved(tmp_path / "game.json")["actions"][0]["params"] == {"move": "g1f3"}


def test_the_only_possible_player_need_not_be_named(play):
    _, out, _ = play("darts", "--players", "Bea Lee,Ann", typing=["shot Bea Lee T20", "shot 1", "T20"])
    assert "shot Bea Lee, 1\n" in out
    assert "there is no action 'T20'; begin with one of shot, visit" in out


def test_help_shows_the_value_that_may_follow(play):
    assert "finish PLAYER [TIME]" in play("sprint", typing=["help"])[1]
