"""Counts of move sequences, and random games beside independent engines."""

from functools import partial
from random import Random

import pytest

import ruleatlas
from ruleatlas.games.board import palace
from ruleatlas.games.board.chess import moves as chess_moves
from ruleatlas.games.board.chess import position as chess_position
from ruleatlas.games.board.chess.setup import read_fen
from ruleatlas.games.board.draughts import notation as draughts
from ruleatlas.games.board.draughts.board import board_for
from ruleatlas.games.board.shogi import moves as shogi_moves
from ruleatlas.games.board.shogi import position as shogi_position
from ruleatlas.games.board.shogi.setup import starting_position
from ruleatlas.games.board.xiangqi.pieces import ARRAY
from ruleatlas.games.board.xiangqi.pieces import PIECES as XIANGQI
from tests.games.board.playing import ending, moves_of, perft, play, start
from tests.support import listed, offered

QUICK_PERFT = 35_000
JANGGI_ARRAY = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w"
CHESS_COUNTS = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": (20, 400, 8902, 197281),
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": (48, 2039, 97862),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": (14, 191, 2812, 43238),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -": (6, 264, 9467, 422333),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -": (44, 1486, 62379),
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": (46, 2079, 89890),
}


def chess_successors(position):
    return (chess_position.after(position, move) for move in chess_moves.legal_moves(position))


def shogi_successors(position):
    return (shogi_position.after(position, move) for move in shogi_moves.legal_moves(position))


def xiangqi_successors(position):
    return (palace.after(position, move) for move in XIANGQI.legal_moves(position))


def janggi_successors(reach):
    """Passing and accepting a bikjang count as moves. A state is made only if its own moves are wanted."""
    state = reach()
    actions = ruleatlas.legal_actions(state)["actions"]
    turns = [action for action in actions if action["type"] in ("move", "accept_bikjang")]
    return (partial(ruleatlas.apply_action, state, action) for action in turns)


def draughts_successors(position):
    board, squares, seat = position
    for move in draughts.legal_moves(board, squares, seat):
        yield board, draughts.play(board, squares, seat, move)[0], 1 - seat


def draughts_start(rules):
    return board_for(rules), board_for(rules).array, 0


TREES = {
    **{fen: (read_fen(fen, False), chess_successors, counts) for fen, counts in CHESS_COUNTS.items()},
    "shogi": (starting_position(), shogi_successors, (30, 900, 25470, 719731)),
    "xiangqi": (XIANGQI.read_fen(ARRAY), xiangqi_successors, (44, 1920, 79666)),
    "janggi": (lambda: start("janggi", fen=JANGGI_ARRAY).state, janggi_successors, (32, 1024, 33000)),
    "english": (draughts_start("english"), draughts_successors, (7, 49, 302, 1469, 7361, 36768, 179740)),
    "international": (draughts_start("international"), draughts_successors, (9, 81, 658, 4265)),
}


def seeds(quick, slow):
    return [
        *range(quick),
        *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, quick + slow)),
    ]


@pytest.mark.parametrize(
    ("tree", "depth"),
    [
        pytest.param(tree, depth, marks=[pytest.mark.slow] * (count > QUICK_PERFT))
        for tree, (_, _, counts) in TREES.items()
        for depth, count in enumerate(counts, 1)
    ],
)
def test_perft(tree, depth):
    position, successors, counts = TREES[tree]
    assert perft(position, depth, successors) == counts[depth - 1]


@pytest.mark.parametrize("seed", seeds(4, 12))
def test_chess_beside_python_chess(seed):
    chess = pytest.importorskip("chess")
    rng, match = Random(seed), start("chess", options={"chess960": bool(seed % 2)})
    board = chess.Board()
    if seed % 2:
        number = rng.randrange(960)
        board = chess.Board.from_chess960_pos(number)
        match.apply("setup", number=number)

    while not board.is_game_over():
        assert match.summary()["fen"] == board.fen()
        assert moves_of(match) == {move.uci() for move in board.legal_moves}
        if board.halfmove_clock >= 7:
            assert bool(listed(match, "claim_draw")) == board.can_claim_draw()
        move = rng.choice([*board.legal_moves, *list(board.generate_castling_moves()) * 20])
        play(match, rng.choice([board.san, board.uci, board.lan])(move))
        board.push(move)

    assert ending(match)[0] == {chess.WHITE: ["ann"], chess.BLACK: ["bob"], None: []}[board.outcome().winner]


@pytest.mark.parametrize("seed", seeds(1, 6))
def test_shogi_beside_cshogi(seed):
    cshogi = pytest.importorskip("cshogi")
    rng, match, board = Random(seed), start("shogi"), cshogi.Board()
    for _ in range(300):
        legal = sorted(cshogi.move_to_usi(move) for move in board.legal_moves)
        assert moves_of(match) == set(legal)
        assert match.summary()["sfen"] == board.sfen()
        if not legal:
            assert ending(match)[1] == "checkmate"
            break
        move = rng.choice(legal)
        play(match, move)
        board.push_usi(move)


def random_fairy_game(match, variant, seed, as_listed):
    """Compare moves and boards with Fairy-Stockfish, which is asked afresh in each position."""
    pyffish = pytest.importorskip("pyffish")
    rng, fen, last = Random(seed), match.summary()["fen"], []
    for _ in range(120):
        theirs = sorted(pyffish.legal_moves(variant, fen, last))
        ours = moves_of(match) | ({"pass"} if "accept_bikjang" in offered(match) else set())
        assert ours == set(map(as_listed, theirs))

        board_moves = [move for move in theirs if as_listed(move) != "pass"]
        if not board_moves:
            break
        fen, last = match.summary()["fen"], [rng.choice(board_moves)]
        assert (
            play(match, last[0]).summary()["fen"].split()[:2]
            == pyffish.get_fen(variant, fen, last).split()[:2]
        )
        if "ruling" in offered(match):
            match.apply("ruling", decision="play_on")


@pytest.mark.parametrize("seed", seeds(1, 2))
def test_xiangqi_beside_fairy_stockfish(seed):
    random_fairy_game(start("xiangqi"), "xiangqi", seed, str)


@pytest.mark.parametrize("seed", seeds(1, 2))
def test_janggi_beside_fairy_stockfish(seed):
    def as_listed(move):
        return "pass" if move[: len(move) // 2] == move[len(move) // 2 :] else move

    random_fairy_game(start("janggi", fen=JANGGI_ARRAY), "janggitraditional", seed, as_listed)


@pytest.mark.parametrize("seed", seeds(1, 2))
@pytest.mark.parametrize(("rules", "variant"), [("english", "english"), ("international", "standard")])
def test_draughts_beside_pydraughts(rules, variant, seed):
    engine = pytest.importorskip("draughts")
    rng, board = Random(seed), engine.Board(variant)
    match = start("english_draughts", options={"rules": rules, "draw_claims": "claim"})
    for _ in range(120):
        legal = {"-".join(map(str, move.steps_move)): move for move in board.legal_moves()}
        assert {move.replace("x", "-") for move in moves_of(match)} == set(legal)
        if not legal:
            assert ending(match)[1] == "no_move"
            break
        move = rng.choice(sorted(legal))
        play(match, move)
        board.push(legal[move])
