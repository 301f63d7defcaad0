import pytest

from ruleatlas.games.board.grid import COMPASS, DIAGONAL, Grid, as_slice, facing, moved, reader, squares_of

GRID = Grid(4, 3)
BOARD = "ABCDEFGHIJKL"


def names(squares):
    return [GRID.names[square] for square in squares]


def test_squares_run_in_reading_order_and_a1_is_at_the_near_left():
    assert (GRID.names[0], GRID.names[-1], GRID.index["a1"]) == ("a3", "d1", 8)
    assert GRID.rows(BOARD) == ["ABCD", "EFGH", "IJKL"]
    assert (GRID.rank(8), GRID.rank(8, seat=1)) == (0, 2)


def test_files_may_have_their_own_letters():
    assert Grid(9, 1, "ABCDEFGHJ").names[-1] == "J1"


def test_nothing_wraps_round_an_edge():
    assert names(GRID.steps(GRID.index["d2"], COMPASS)) == ["d3", "d1", "c2", "c1", "c3"]
    assert [names(ray) for ray in GRID.rays(GRID.index["a1"], DIAGONAL)] == [["b2", "c3"]]


@pytest.mark.parametrize("direction", COMPASS)
def test_a_slice_reads_its_ray(direction):
    for square in GRID.squares:
        ray = GRID.ray(square, direction)
        assert BOARD[as_slice(ray)] == "".join(reader(ray)(BOARD)) == "".join(BOARD[at] for at in ray)


def test_a_leap_tells_what_it_passes_and_must_stay_on_the_board():
    [(target, passed)] = GRID.leaps(GRID.index["a1"], [((1, 0), (1, 1)), ((-1, 0), (1, 1))])
    assert names([target, *passed]) == ["c2", "b1"]


def test_the_far_seat_faces_the_other_way():
    assert facing(1, [(1, 2)]) == ((-1, -2),)


def test_moving_a_piece_either_way():
    assert (moved("x..y", 0, 2, "X"), moved("x..y", 3, 0, "y")) == ("..Xy", "y...")
    assert squares_of("x.xx", "x") == [0, 2, 3]
