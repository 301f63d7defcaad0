"""Go, Reversi and Gomoku: a move beside rulesatlas, SGF beside sgfmill, and late moves beside early ones."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import rulesatlas
from sgfmill import sgf, sgf_grammar, sgf_moves

import ruleatlas
from benchmarks.harness import Comparison, compare, median_round
from ruleatlas import Match, records

PLAYERS = [{"id": "alice"}, {"id": "bob"}]
GAMES = {"Go": "G002", "Reversi": "G007", "Gomoku": "G011"}
MIDDLE_GAME = range(20, 40)
REAL_GAMES = Path(__file__).parents[2] / "shared" / "records" / "sgf" / "collection-19x19.sgf"
COLUMNS = "abcdefghjklmnopqrst"


def is_placement(action):
    return action["type"] in ("move", "place") and action["params"].get("move") != "pass"


def placements(library, state):
    """The peer does not list the moves of Go, so there every point is a candidate."""
    listed = list(filter(is_placement, library.legal_actions(state)["actions"]))
    return listed or [{"type": "place", "params": {"cell": cell}} for cell in range(81)]


def middle_game(library, game_id):
    """Apply, each to its own state, the moves of the middle of a random game."""
    rng, steps = Random(1), []
    state = library.new_state(game_id, PLAYERS)
    while len(steps) < MIDDLE_GAME.stop:
        action = rng.choice(placements(library, state))
        with suppress(library.RuleError):
            before, state = state, library.apply_action(state, action)
            steps.append((before, action))
    return lambda: [library.apply_action(*steps[ply]) for ply in MIDDLE_GAME]


def random_go(seed, moves):
    match, rng, played = Match("go", PLAYERS, {"size": 19}), Random(seed), []
    while len(played) < moves:
        action = match.random_action(rng)
        if is_placement(action):
            match.apply(action)
            played.append(action)
    return played


def late_against_early(rounds=20):
    """Ten moves around move 300, and ten around move 30, in one match."""
    actions, times = random_go(1, 305), []
    for _ in range(rounds):
        match, clock = Match("go", PLAYERS, {"size": 19}), []
        for action in actions:
            match.apply(action)
            clock.append(time.process_time())
        times.append(((clock[304] - clock[294]) / 10, (clock[34] - clock[24]) / 10))
    return Comparison("19x19 Go Match, move 300 against move 30", *median_round(times), at_most=2)


def as_sgf(actions):
    nodes = []
    for ply, action in enumerate(actions):
        point = action["params"]["move"]
        across, down = COLUMNS.index(point[0]), 19 - int(point[1:])
        nodes.append(f";{'BW'[ply % 2]}[{chr(97 + across)}{chr(97 + down)}]")
    return f"(;GM[1]FF[4]SZ[19]RU[Chinese]KM[7.5]{''.join(nodes)})\n"


def check_sgf(path):
    assert all(records.check(record)["valid"] for record in records.read(path))


def replay_with_sgfmill(path):
    for tree in sgf_grammar.parse_sgf_collection(path.read_bytes()):
        board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_coarse_game_tree(tree))
        for colour, point in moves:
            if point is not None:
                board.play(*point, colour)


def compare_sgf(name, path):
    title = f"checking {name}, against sgfmill's replay"
    return compare(title, partial(check_sgf, path), partial(replay_with_sgfmill, path), at_least=0.5)


def comparisons():
    for name, game_id in GAMES.items():
        title = f"{name} apply_action, {len(MIDDLE_GAME)} moves, against rulesatlas"
        yield compare(title, middle_game(ruleatlas, game_id), middle_game(rulesatlas, game_id), at_least=10)
    yield late_against_early()

    with TemporaryDirectory() as folder:
        path = Path(folder, "random.sgf")
        path.write_text("".join(as_sgf(random_go(seed, 200)) for seed in range(5)), encoding="utf-8")
        yield compare_sgf("5 random games of SGF", path)
    if REAL_GAMES.exists():
        yield compare_sgf(REAL_GAMES.name, REAL_GAMES)
