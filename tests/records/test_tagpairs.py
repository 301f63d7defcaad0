import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleatlas.records.reader import Chunk, Unreadable
from ruleatlas.records.tagpairs import read_game, read_sections, split_boards, split_games


def games(text):
    return [read_game(chunk) for chunk in split_games(io.StringIO(text))]


def boards(text):
    return [read_sections(chunk) for chunk in split_boards(io.StringIO(text))]


@pytest.mark.parametrize(
    "movetext",
    [
        "1. e4 e5 2. Nf3",
        "1.e4 e5 2.Nf3 *",
        "1 e4 e5 2 Nf3",
        "1. e4 1... e5 2. Nf3",
        "1. e4 1. ... e5 2 . Nf3",
        "1. e4!? $1 e5?? 2. Nf3$14 +/-",
        "1. e4{a (comment; with) marks}e5 ; to the end { of the line\n2. Nf3",
        "1. e4 (1. d4 d5 (1... Nf6 {)}) 2. c4) e5 2. Nf3",
        "1. e4 e5\n% an escaped line\n2. Nf3",
        '1. e4 {quoting\n[White "someone"]\nat length} e5 2. Nf3',
    ],
)
def test_only_the_main_line_is_kept(movetext):
    [game] = games(f'[Event "x"]\n\n{movetext}\n')

    assert (game.moves, game.fault) == (["e4", "e5", "Nf3"], None)


def test_each_move_and_tag_keeps_its_line():
    _, game = games('1. d4 *\n\n[Event "x"]\n\n[Result "*"]\n1. e4 {one\ntwo} e5 (1... c5\n2. c3)\n2. Nf3')

    assert game.tags.lines == {"event": 3, "result": 5}
    assert game.lines == [6, 7, 9]


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (r'[Site "a \"b\" \\ c"]', r'a "b" \ c'),
        ('[Site "The "Crown" Inn"]', 'The "Crown" Inn'),
        ('[Round "1"] [ SITE  "hall [2]; {x" ]', "hall [2]; {x"),
        ('[Site "no closing quote]', "no closing quote"),
    ],
)
def test_tag_values(tag, value):
    [game] = games(f"{tag}\n1. e4")

    assert (game.tags["site"], game.moves) == (value, ["e4"])


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"]\n1. e4 1-0\n[Event "b"]\n1. d4 *',
        '[Event "a"]\n1. e4 1-0[Event "b"]\n1. d4 *',
        '[Event "a"]\n1. e4 1-0\n\ufeff[Event "b"]\n1. d4 *',
        '[Event "a"] [Round "1"] 1. e4 1-0\n[Round "2"] [Event "b"] 1. d4 *',
        "1. e4 1-0\n\n1. d4 *",
        'Games of the club\n\n[White "a"]\n\n[Black "b"]\n1. e4\n\n[White "c"]\n1. d4',
        '[Event "a"]\n1. e4 {never closed\n\n[Event "b"]\n1. d4 *',
    ],
)
def test_where_a_game_ends(text):
    assert [game.moves for game in games(text)] == [["e4"], ["d4"]]


def test_a_game_may_have_no_moves():
    assert [game.tags["event"] for game in games('[Event "a"]\n\n[Event "b"]\n\n*')] == ["a", "b"]


def test_draughts_moves_are_not_taken_for_numbers_or_results():
    [game] = games("1. 11-15 22-18 2.\n15x22 25x18x11 3. 1-5 1-0")

    assert (game.moves, game.result) == (["11-15", "22-18", "15x22", "25x18x11", "1-5"], "1-0")


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("{e5", "comment opens"),
        ("(e5", "variation opens"),
        (") e5", "closes no variation"),
        ("(" * 201 + ")" * 201, "limit of 200"),
        ("1-0 e5", "follows the result"),
    ],
)
def test_a_fault_keeps_the_moves_before_it(rest, message):
    [game] = games(f'[Event "x"]\n1. e4\n{rest}')

    assert (game.moves, game.fault.place) == (["e4"], 3)
    assert message in game.fault.message


def test_boards_repeat_values_and_keep_their_sections():
    first, second = boards(
        '% PBN\n[Event "Cup"]\n[Deal "N:x"]\n{a note\n\n[not "a tag"]}\n[Auction "N"]\n1C =1= Pass\nAP\n'
        '[Result "7"]\n\n[Event "#"]\n[Deal "#"]\n'
    )

    assert first["auction"][1:] == ("N", 7, ["1C", "=1=", "Pass", "AP"], [8, 8, 8, 9])
    assert first["result"].value == "7"
    assert (second["event"].value, second["deal"].value) == ("Cup", "N:x")


def test_an_unclosed_comment_spoils_one_board():
    broken, sound = split_boards(io.StringIO('[Event "a"]\n{oops\n\n[Event "b"]\n'))

    with pytest.raises(Unreadable, match="never closed"):
        read_sections(broken)
    assert read_sections(sound)["event"].value == "b"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'{}()[]";%\n\\ ', "e4", "1.", "1-0", '[Event "x"]'])).map("".join))
def test_any_text_gives_moves_that_stand_on_their_lines(text):
    game = read_game(Chunk(1, text))

    for move, line in zip(game.moves, game.lines, strict=True):
        assert move in text.split("\n")[line - 1]
