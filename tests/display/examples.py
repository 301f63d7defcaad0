"""A scene of each part that no profile's scene is needed for."""

from msgspec.structs import replace

from ruleatlas.display import layouts
from ruleatlas.display.defaults.sports import judges
from ruleatlas.display.layouts import Layout, stone, written
from ruleatlas.display.parts import Cards, CardTable, Dice, Piece, Place, Points, Scene, Spot

BLACK, WHITE = stone("black"), stone("white")


def scattered(cells, **pieces):
    return [pieces.get(f"at{cell}") for cell in range(cells)]


def morris():
    rings = [[(0, 0), (2, 0), (4, 0), (4, 2), (4, 4), (2, 4), (0, 4), (0, 2)]]
    rings.append([(1 + x / 2, 1 + y / 2) for x, y in rings[0]])
    places = {f"{'ab'[ring]}{index}": place for ring in (0, 1) for index, place in enumerate(rings[ring])}
    joins = [(f"{ring}{index}", f"{ring}{(index + 1) % 8}") for ring in "ab" for index in range(8)]
    joins += [(f"a{index}", f"b{index}") for index in (1, 3, 5, 7)]
    return layouts.points_and_lines({"a0": BLACK, "b3": WHITE}, places, joins)


def backgammon():
    def stack(name, colour=None, count=0):
        return Spot(
            0, 0, name, name, Piece(f"{count} {colour}", "disc", colour, count=count) if count else None
        )

    men = {6: ("white", 7), 8: ("white", 3), 13: ("white", 4), 19: ("black", 5), 1: ("black", 2)}
    points = [stack(str(point), *men.get(point, ())) for point in range(1, 25)]
    return Points(points, (stack("bar", "black", 1), stack("bar")), (stack("off"), stack("off", "white", 1)))


def kakuro():
    board = layouts.puzzle(scattered(9, at4=written(1, "blue")), Layout.paired(3, 3))
    clues = {0: None, 1: (4, None), 2: (6, None), 3: (None, 3), 6: (None, 7)}
    spots = [
        replace(spot, tone="solid", target=None, sums=clues[cell]) if cell in clues else spot
        for cell, spot in enumerate(board.spots)
    ]
    return replace(board, spots=spots)


def melds():
    mine = Place(
        "ann", Cards(["AS", "TH", "XX", "T21"], clickable=True), melds=[Cards(["7C", "7D", "7S"], "Set")]
    )
    theirs = Place("bob", Cards(["?"] * 7), "12 pts", active=True, melds=[Cards(["2H", "3H", "4H"])])
    return CardTable(
        [mine, theirs], [Cards(["?"] * 20, "Stock", "pile", target="@draw"), Cards([], "Discards")]
    )


PARTS = {
    "go": [layouts.intersections(scattered(81, at20=BLACK, at60=WHITE), Layout.algebraic(9, 9), stars=[40])],
    "hex": [
        layouts.hexes(
            scattered(25, at6=stone("red")), Layout.algebraic(5, 5, down=True), edges=("red", "blue")
        )
    ],
    "morris": [morris()],
    "pits": [layouts.pits([4, 0, 1, 7, 13, 4, 4, 4, 2, 4, 0, 5], list("ABCDEFabcdef"), [3, 25])],
    "backgammon": [backgammon(), Dice([3, 5, 64, "?"], "ann's roll")],
    "sudoku": [
        layouts.puzzle(
            scattered(81, at0=written(5), at10=written(7, "blue")), Layout.paired(9, 9), boxes=(3, 3)
        )
    ],
    "nonogram": [
        layouts.puzzle(
            [None] * 9,
            Layout.paired(3, 3),
            tones={0: "solid"},
            row_clues=[[1, 1], [3], [1]],
            column_clues=[[2], [2], [2]],
        )
    ],
    "kakuro": [kakuro()],
    "melds": [melds()],
    "tiles": [
        Cards(["6-4", "4-0", "?"], "Line", "row", "domino"),
        Cards(["1m", "5p", "9s", "7z", "E"], kind="tile"),
    ],
    "judges": [judges("Dive 1", {"ann": ["7.0", "7.5", "8.0"], "bob": ["6.5"]}, ["22.50", None], [{0, 2}])],
}
SCENES = {name: Scene(parts, title=name) for name, parts in PARTS.items()}
