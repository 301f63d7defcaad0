"""Chess, shogi, xiangqi, janggi and draughts: a move beside rulesatlas, and PGN beside python-chess."""

from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import chess.pgn
import rulesatlas

import ruleatlas
from benchmarks.harness import compare
from ruleatlas import records

PLAYERS = [{"id": "alice"}, {"id": "bob"}]
TARGETS = {
    "chess": ("G001", 30),
    "shogi": ("G003", 10),
    "xiangqi": ("G004", 10),
    "janggi": ("G005", None),
    "draughts": ("G006", 10),
}
MIDDLE_GAME = range(16, 36)
REAL_GAMES = Path(__file__).parents[2] / "shared" / "records" / "chess"


def middle_game(library, game_id):
    """Apply, each to its own state, the moves of the middle of a random game."""
    rng, steps = Random(1), []
    state = library.new_state(game_id, PLAYERS)
    for _ in range(MIDDLE_GAME.stop):
        actions = library.legal_actions(state)["actions"]
        action = rng.choice([each for each in actions if each["type"] == "move"] or actions[:1])
        steps.append((state, action))
        state = library.apply_action(state, action)
    return lambda: [library.apply_action(*steps[ply]) for ply in MIDDLE_GAME]


def random_pgn(games, plies=80):
    rng, texts = Random(1), []
    for _ in range(games):
        board = chess.Board()
        while board.ply() < plies and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        texts.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(texts)


def check_pgn(path):
    assert all(records.check(record)["valid"] for record in records.read(path))


def read_games(path):
    with path.open(encoding="utf-8") as stream:
        while (game := chess.pgn.read_game(stream)) is not None:
            list(game.mainline_moves())


def read_last_boards(path):
    """The cheapest way in which python-chess follows a game: it builds no tree and skips variations."""
    with path.open(encoding="utf-8") as stream:
        while chess.pgn.read_game(stream, Visitor=chess.pgn.BoardBuilder) is not None:
            pass


def compare_pgn(name, path):
    for how, peer in (("read_game", read_games), ("BoardBuilder", read_last_boards)):
        title = f"checking {name}, against python-chess's {how}"
        yield compare(title, partial(check_pgn, path), partial(peer, path), at_least=1.5)


def comparisons():
    for name, (game_id, target) in TARGETS.items():
        title = f"{name} apply_action, {len(MIDDLE_GAME)} moves, against rulesatlas"
        yield compare(
            title, middle_game(ruleatlas, game_id), middle_game(rulesatlas, game_id), at_least=target
        )

    with TemporaryDirectory() as folder:
        path = Path(folder, "random.pgn")
        path.write_text(random_pgn(100), encoding="utf-8")
        yield from compare_pgn("100 random games of PGN", path)

    for path in (REAL_GAMES / "twic.pgn", REAL_GAMES / "lichess-blitz.pgn"):
        if path.exists():
            yield from compare_pgn(path.name, path)
