"""Starting and playing the games whose moves are written as text."""

from ruleatlas import Match
from tests.support import listed, with_data


def start(game, moves="", options=None, **setup):
    """A match between ann, in seat 0, and bob."""
    match = Match(game, ["ann", "bob"], options)
    if any(setup.values()):
        match.apply("setup", **{name: value for name, value in setup.items() if value})
    return play(match, moves)


def play(match, moves):
    for move in moves.split():
        match.apply("move", move=move)
    return match


def moves_of(match, origin=""):
    return {params["move"] for params in listed(match, "move") if params["move"].startswith(origin)}


def ending(match):
    """The winners and the law that decides, or None while play goes on."""
    outcome = match.outcome()
    if outcome["status"] == "ongoing":
        return None
    return outcome["winners"], outcome["rule_id"].partition("#")[2]


def perft(position, depth, successors):
    """The number of move sequences of a given length."""
    reached = list(successors(position))
    return len(reached) if depth == 1 else sum(perft(each, depth - 1, successors) for each in reached)


def with_position(match, **changes):
    state = match.state
    state["data"]["position"] |= changes
    return state


def resumed(game, options=None, **data):
    """A match between ann and bob whose data has been replaced."""
    return Match.from_state(with_data(start(game, options=options), **data))


def drawn(diagram):
    """A board from its rows, parted by white space."""
    return "".join(diagram.split())


def board_with(size, **pieces):
    """A square board, with a1 at the lower left, from the squares of each kind of piece."""
    cells = ["."] * size**2
    for piece, squares in pieces.items():
        for square in squares.split():
            cells[(size - int(square[1:])) * size + ord(square[0]) - ord("a")] = piece
    return "".join(cells)
