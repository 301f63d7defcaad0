"""Go, Reversi, backgammon and the rest: counts of move sequences, and random games beside other engines."""

import re
from functools import partial
from random import Random

import pytest

import ruleatlas
from ruleatlas.games.board.backgammon.checkers import Position, plays
from ruleatlas.games.board.bits import painted, to_squares
from ruleatlas.games.board.chinese_checkers import star
from ruleatlas.games.board.morris.board import board_for
from ruleatlas.games.board.reversi import board_of
from tests.games.board.playing import ending, moves_of, perft, play, start
from tests.support import listed

seeds = pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 10))]
)


def open_spiel(name):
    return pytest.importorskip("pyspiel").load_game(name).new_initial_state()


def named_actions(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def winners(state):
    return [name for name, gain in zip(("ann", "bob"), state.returns(), strict=True) if gain > 0]


def successors(reach):
    state = reach()
    actions = ruleatlas.legal_actions(state)["actions"]
    return (
        partial(ruleatlas.apply_action, state, each) for each in actions if each["type"] in ("move", "sow")
    )


@pytest.mark.parametrize(
    ("game", "options", "counts"),
    [
        ("reversi", {}, (4, 12, 56, 244)),
        ("nine_mens_morris", {}, (24, 552)),
        ("toguz_kumalak", {}, (9, 73)),
        ("fanorona", {}, (5, 39, 724)),
        ("brandubh", {}, (40, 960)),
        ("brandubh", {"rules": "copenhagen"}, (116,)),
    ],
)
def test_perft(game, options, counts):
    state = start(game, options=options).state
    assert tuple(perft(lambda: state, depth + 1, successors) for depth in range(len(counts))) == counts


@pytest.mark.slow
def test_reversi_perft_to_depth_eight():
    grid = board_of(8)

    def placements(position):
        board, seat = position
        squares = {square for found in grid.openings(board, seat) if found for square in to_squares(found)}
        return ((painted(board, [at, *grid.flips(board, at, seat)], "bw"[seat]), 1 - seat) for at in squares)

    assert [perft((grid.array, 0), depth, placements) for depth in range(5, 9)] == [1396, 8200, 55092, 390216]


def gomoku_point(name):
    row, column = map(int, name.split(","))
    return f"{chr(ord('a') + column)}{row + 1}"


@seeds
@pytest.mark.parametrize(
    ("game", "options", "engine", "spell"),
    [
        ("reversi", {}, "othello", str),
        ("hex", {}, "hex", str),
        ("hex", {"swap": True, "size": 3}, "hex(swap=true,board_size=3)", str),
        ("gomoku", {}, "gomoku", gomoku_point),
    ],
)
def test_placing_games_beside_open_spiel(game, options, engine, spell, seed):
    theirs, match, rng = open_spiel(engine), start(game, options=options), Random(seed)
    while not theirs.is_terminal():
        actions = {spell(name): action for name, action in named_actions(theirs).items()}
        assert moves_of(match) == actions.keys()
        move = "swap" if "swap" in actions else rng.choice(sorted(actions))
        play(match, move)
        theirs.apply_action(actions[move])
    assert ending(match)[0] == winners(theirs)


@seeds
def test_tic_tac_toe_beside_open_spiel(seed):
    theirs, match, rng = open_spiel("tic_tac_toe"), start("tic_tac_toe"), Random(seed)
    while not theirs.is_terminal():
        assert [params["cell"] for params in listed(match, "place")] == theirs.legal_actions()
        cell = rng.choice(theirs.legal_actions())
        match.apply("place", cell=cell)
        theirs.apply_action(cell)
    assert ending(match)[0] == winners(theirs)


@seeds
def test_go_beside_open_spiel(seed):
    """OpenSpiel bars only the simple ko, and stops at two passes or at its limit of moves."""
    theirs, match, rng = open_spiel("go(board_size=9)"), start("go", options={"ko": "simple"}), Random(seed)
    while not theirs.is_terminal():
        actions = {name[2:].lower(): action for name, action in named_actions(theirs).items()}
        assert moves_of(match) == actions.keys()
        move = (
            "pass" if match.action_count > 150 else rng.choice(sorted(actions.keys() - {"pass"}) or ["pass"])
        )
        play(match, move)
        theirs.apply_action(actions[move])
        rows = re.findall(r"^ ?[0-9] ([+XO]{9})", str(theirs), re.M)
        assert match.summary()["board"] == [row.translate(str.maketrans("+XO", ".bw")) for row in rows]
    if match.summary()["phase"] == "scoring":
        match.apply("official_count")
        assert ending(match)[0] == winners(theirs)


@seeds
def test_go_beside_sgfmill(seed):
    size = (5, 9, 13)[seed % 3]
    theirs = pytest.importorskip("sgfmill.boards").Board(size)
    match, rng = start("go", options={"size": size, "komi_tenths": 0}), Random(seed)
    while match.summary()["phase"] == "play":
        colour, action = "bw"[match.summary()["turn"]], match.random_action(rng)
        match.apply(action)
        if (move := action["params"].get("move", "pass")) != "pass":
            theirs.play(int(move[1:]) - 1, "abcdefghjklmn".index(move[0]), colour)
        assert match.summary()["board"] == [
            "".join(stone or "." for stone in row) for row in theirs.board[::-1]
        ]
    black, white = match.summary()["score"]
    assert black - white == theirs.area_score()


@seeds
def test_oware_beside_open_spiel(seed):
    """OpenSpiel also stops at the first repetition, and sweeps the board when it stops."""
    theirs, match, rng = open_spiel("oware"), start("oware"), Random(seed)
    while not theirs.is_terminal():
        assert [params["pit"] - 1 for params in listed(match, "sow")] == theirs.legal_actions()
        _, scores, pits = theirs.observation_string(0).split("|")
        summary = match.summary()
        assert [*summary["score"], *summary["pits"][0], *summary["pits"][1]] == list(
            map(int, (scores + pits).split())
        )
        pit = rng.choice(theirs.legal_actions())
        theirs.apply_action(pit)
        match.apply("sow", pit=pit + 1)
    assert match.summary()["occurrences"] == 2 or ending(match)[0] == winners(theirs)


def morris_turns(state, points):
    """OpenSpiel's whole turns, in which a removal is a further action."""
    for action in state.legal_actions():
        step = "-".join(
            points[int(number)] for number in re.findall("[0-9]+", state.action_to_string(action))
        )
        after = state.child(action)
        if after.current_player() == state.current_player():
            yield from ((f"{step}x{points[victim]}", after.child(victim)) for victim in after.legal_actions())
        else:
            yield step, after


@seeds
def test_morris_beside_open_spiel(seed):
    """OpenSpiel has no draw by repetition or by quiet moves, and stops after 200 turns."""
    theirs, match, rng = open_spiel("nine_mens_morris"), start("nine_mens_morris"), Random(seed)
    while not theirs.is_terminal() and not match.is_over and match.action_count < 180:
        turns = dict(morris_turns(theirs, list(board_for(9).index)))
        assert moves_of(match) == turns.keys()
        move = rng.choice([each for each in sorted(turns) if "x" in each] or sorted(turns))
        theirs = turns[move]
        play(match, move)
    assert (ending(match) or [[]])[0] == winners(theirs)


def backgammon_position(state, seat):
    sides = []
    for player in (seat, 1 - seat):
        counts = [state.board(player, point) for point in range(24)]
        bar = re.search("Bar:(.*)", str(state))[1].count("xo"[player])
        points = [*(counts if player else counts[::-1]), bar]
        sides.append((15 - sum(points), *points))
    return Position(*sides)


def backgammon_turns(state, seat):
    """The states after a whole roll; OpenSpiel plays a double as two actions."""
    reached = [state.child(action) for action in state.legal_actions()]
    for after in {str(each): each for each in reached}.values():
        yield from backgammon_turns(after, seat) if after.current_player() == seat else [after]


@seeds
def test_backgammon_beside_open_spiel(seed):
    theirs, match, rng = (
        open_spiel("backgammon(scoring_type=full_scoring)"),
        start("backgammon"),
        Random(seed),
    )
    while not theirs.is_terminal():
        roll = rng.choice(theirs.legal_actions())
        dice = sorted(map(int, re.search(r"roll: (\d)(\d)", theirs.action_to_string(roll)).groups()))
        theirs.apply_action(roll)
        seat = theirs.current_player()
        before = backgammon_position(theirs, seat)
        turns = {backgammon_position(after, seat): after for after in backgammon_turns(theirs, seat)}
        ours = plays(before, dice)
        assert ours.keys() == turns.keys()

        chosen = rng.choice(sorted(turns))
        theirs = turns[chosen]
        match.apply("roll", dice=dice if seat else dice[::-1])
        if ours[chosen]:
            match.apply("move", move=" ".join(f"{origin}/{target}" for origin, target in ours[chosen]))
        assert match.summary()["checkers"][seat] == list(chosen.own)
    assert match.summary()["points"] == [max(gain, 0) for gain in theirs.returns()]


def star_turns(state, route=()):
    """OpenSpiel's whole turns, in which each hop is an action and a pass ends the chain."""
    for name, action in named_actions(state).items():
        holes = tuple(map(int, re.findall("[0-9]+", name)))
        longer, after = (route + holes[1:] if route else holes), state.child(action)
        if after.current_player() == state.current_player():
            yield from star_turns(after, longer)
        else:
            yield longer, after


@seeds
def test_chinese_checkers_beside_open_spiel(seed):
    """OpenSpiel lets a marble leave its target, so the game is followed until one is in."""
    theirs, match, rng = open_spiel("chinese_checkers"), start("chinese_checkers"), Random(seed)
    while not any(match.summary()["in_target"]) and match.action_count < 80:
        turns = {tuple(star.NAMES[hole] for hole in route): after for route, after in star_turns(theirs)}
        ours = [move.split("-") for move in moves_of(match)]
        assert sorted((route[0], route[-1]) for route in ours) == sorted(
            {(each[0], each[-1]) for each in turns}
        )
        route = max(rng.sample(sorted(turns), 3), key=len)
        theirs = turns[route]
        play(match, "-".join(route))
