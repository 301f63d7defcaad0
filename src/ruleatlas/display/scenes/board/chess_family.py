"""Chess, shogi, xiangqi, janggi and draughts."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Layout
from ruleatlas.display.parts import Board, Caption, Line, Piece, Scene
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.board.duel import plates, seated
from ruleatlas.display.sight import Sight
from ruleatlas.games.board.shogi.pieces import FULL_SET, SQUARE_NAMES, UNPROMOTED, piece_name

_CHESS_NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
_KANJI = dict(zip("PLNSGBRKTYMVHD", "歩香桂銀金角飛玉と杏圭全馬龍", strict=True))
_PALACE_NAMES = dict(
    zip("KABNRCP", ("general", "guard", "elephant", "horse", "chariot", "cannon", "soldier"), strict=True)
)
_XIANGQI = dict(zip("KABNRCPkabnrcp", "帥仕相傌俥炮兵將士象馬車砲卒", strict=True))
_JANGGI = dict(zip("KABNRCPkabnrcp", "楚士象馬車包卒漢士象馬車包兵", strict=True))
_JANGGI_SIZES = {"K": 1.08, "A": 0.74, "P": 0.74}
_PALACES = [Line(3, y, 5, y + step) for y, step in ((0, 2), (2, -2), (7, 2), (9, -2))]


@draws("chess")
def chess(sight: Sight) -> Scene:
    layout = Layout.algebraic(8, 8)
    pieces = [_chessman(letter) for letter in sight.data["position"]["board"]]
    board = layouts.squares(pieces, layout, tones=layouts.checkered(layout), flip=sight.seat == 1)
    return replace(_duel(sight, board, ("white", "black")), label=_promotion)


def _promotion(action: Json) -> str:
    piece = action["params"].get("move", "")[4:].upper()
    return f"Promote to {_CHESS_NAMES[piece]}" if piece in _CHESS_NAMES else ""


def _chessman(letter: str) -> Piece | None:
    if letter == ".":
        return None
    colour: Colour = "white" if letter.isupper() else "black"
    return Piece(
        f"{colour} {_CHESS_NAMES[letter.upper()]}", "chess", colour, letter.upper(), _FIGURINES[letter]
    )


@draws("shogi")
def shogi(sight: Sight) -> Scene:
    position = sight.data["position"]
    pieces = [None if letter == "." else _koma(sight, letter) for letter in position["board"]]
    board = layouts.squares(pieces, Layout(9, SQUARE_NAMES, "987654321", "abcdefghi"), flip=sight.seat == 1)
    board = _checked(sight, replace(board, stars=[(x, y) for x in (2.5, 5.5) for y in (2.5, 5.5)]))

    hands, by_seat = Counter(position["hands"]), plates(sight, ("black", "white"), _notes(sight))
    for seat, letters in enumerate((list(FULL_SET), [letter.lower() for letter in FULL_SET])):
        held = [
            (
                f"{letter.upper()}*" if seat in sight.to_act else None,
                replace(_koma(sight, letter), count=hands[letter]),
            )
            for letter in letters
            if hands[letter]
        ]
        by_seat[seat] = replace(by_seat[seat], held=held)
    return Scene([layouts.between(board, by_seat, sight.near)], label=_whether_to_promote)


def _whether_to_promote(action: Json) -> str:
    return "Promote" if action["params"].get("move", "").endswith("+") else "Do not promote"


def _koma(sight: Sight, letter: str) -> Piece:
    seat, face = int(letter.islower()), _KANJI[letter.upper()]
    name = f"{('black', 'white')[seat]} {piece_name(letter)}"
    ink: Colour = "red" if letter in UNPROMOTED else "black"
    return Piece(name, "wedge", ink, face, " v"[seat] + face, inverted=seat != sight.near)


@draws("xiangqi")
def xiangqi(sight: Sight) -> Scene:
    def piece(letter: str) -> Piece:
        colour: Colour = "red" if letter.isupper() else "black"
        name = _PALACE_NAMES[letter.upper()].replace("guard", "advisor")
        return Piece(f"{colour} {name}", "token", colour, _XIANGQI[letter])

    board = _palace_board(sight, {letter: piece(letter) for letter in _XIANGQI})
    unbroken = [line for line in board.lines if not (line.x1 == line.x2 and 0 < line.x1 < 8)]
    banks = [Line(x, y, x, y + 4) for x in range(1, 8) for y in (0, 5)]
    river = [Caption(2, 4.5, "楚 河", large=True), Caption(6, 4.5, "漢 界", large=True)]
    return _duel(
        sight, replace(board, lines=unbroken + banks, captions=board.captions + river), ("red", "black")
    )


@draws("janggi")
def janggi(sight: Sight) -> Scene:
    def piece(letter: str) -> Piece:
        colour: Colour = "green" if letter.isupper() else "red"
        name, size = f"{colour} {_PALACE_NAMES[letter.upper()]}", _JANGGI_SIZES.get(letter.upper(), 0.92)
        return Piece(
            name, "octagon", colour, _JANGGI[letter], " v"[letter.islower()] + _JANGGI[letter], size=size
        )

    return _duel(sight, _palace_board(sight, {letter: piece(letter) for letter in _JANGGI}), ("green", "red"))


def _palace_board(sight: Sight, army: dict[str, Piece]) -> Board:
    pieces = [army.get(letter) for letter in sight.data["position"]["board"]]
    board = layouts.intersections(pieces, Layout.algebraic(9, 10), flip=sight.seat == 1)
    return replace(board, lines=board.lines + _PALACES)


@draws("english_draughts")
def draughts(sight: Sight) -> Scene:
    men = sight.data["board"]
    size = round((2 * len(men)) ** 0.5)
    tones = layouts.checkered(Layout.numbered(size, size))
    numbers = [cell // 2 if tone == "dark" else None for cell, tone in tones.items()]
    layout = Layout(size, [None if number is None else str(number + 1) for number in numbers])
    pieces = [None if number is None else _draughtsman(men[number]) for number in numbers]

    international = sight.options["rules"] == "international"
    colours: tuple[Colour, Colour] = ("white", "black") if international else ("black", "white")
    # The numbers start on Black's side.
    board = layouts.squares(pieces, layout, tones=tones, flip=colours[sight.near] == "black")
    spots = [replace(spot, name=f"square {spot.target}", note=spot.target or "") for spot in board.spots]
    return _duel(sight, replace(board, spots=spots), colours)


def _draughtsman(letter: str) -> Piece | None:
    if letter == ".":
        return None
    colour: Colour = "black" if letter in "bB" else "white"
    if letter.isupper():
        return Piece(f"{colour} king", "disc", colour, "K", _FIGURINES["k" if letter == "B" else "K"])
    return Piece(f"{colour} man", "disc", colour)


def _duel(sight: Sight, board: Board, colours: Sequence[Colour]) -> Scene:
    return Scene([seated(sight, _checked(sight, board), colours, _notes(sight))])


def _checked(sight: Sight, board: Board) -> Board:
    """With the king that is in check marked."""
    if not sight.summary.get("check"):
        return board
    king = sight.data["position"]["board"].index("Kk"[sight.summary["turn"]])
    return replace(board, spots=[replace(spot, alert=cell == king) for cell, spot in enumerate(board.spots)])


def _notes(sight: Sight) -> list[str]:
    checked = sight.summary["turn"] if sight.summary.get("check") else None
    facing = sight.summary["turn"] if sight.summary.get("bikjang") else None
    return ["in check" if seat == checked else "bikjang" if seat == facing else "" for seat in sight.seats]
