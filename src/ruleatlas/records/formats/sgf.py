"""Smart Game Format, for Go."""

import re
from functools import cache
from itertools import product
from string import ascii_lowercase
from typing import Any

from ruleatlas.core.errors import RuleError
from ruleatlas.match import replay
from ruleatlas.records.formats.sgf_syntax import Property, main_line, split_trees
from ruleatlas.records.reader import Chunk, Format, Transcript, Unreadable, player_ids

_SEATS = {"B": 0, "W": 1}
_SETUP = ("AB", "AW", "AE")
_METADATA = ("PB", "PW", "BR", "WR", "EV", "RO", "GN", "DT", "PC", "RU", "KM", "HA", "RE")
_TERRITORY = {"ko": "simple", "scoring": "territory"}
_RULES: dict[str, dict[str, Any]] = {
    "japanese": _TERRITORY,
    "jp": _TERRITORY,
    "korean": _TERRITORY,
    "chinese": {},
    "cn": {},
    "aga": {"ko": "situational"},
    "nz": {"ko": "situational", "suicide": True},
    "newzealand": {"ko": "situational", "suicide": True},
    "tromptaylor": {"suicide": True},
    "goe": {"ko": "simple", "suicide": True},
    "ing": {"ko": "simple", "suicide": True},
}
_HANDICAP_POINTS_WITHHELD = {"aga": 1, "nz": 9, "newzealand": 9, "tromptaylor": 9}
"""These codes give White less than a point for each handicap stone: one fewer, or none."""
_MOST_POINTS = 2_000
_NUMBER = re.compile(r"[+-]?[0-9]{1,3}(?:[.,][0-9]{0,9})?")
_WIN = re.compile(r"(b|w)(?:lack|hite)?\s*\+\s*(.*)")
_START = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")

Info = dict[str, Property]


def translate(chunk: Chunk) -> Transcript:
    properties, fault = _read(chunk)
    info = {each.name: each for each in reversed(properties) if each.name not in _SEATS}
    size = _size(info)
    players = player_ids([_text(info, "PB"), _text(info, "PW")], ["Black", "White"])
    metadata = {name.lower(): info[name].text for name in _METADATA if name in info}
    game = Transcript(
        "G002", players, {"size": size, **_RULES.get(_code(info), {"ko": "simple"})}, metadata=metadata
    )

    first_move = next((at for at, each in enumerate(properties) if each.name in _SEATS), len(properties))
    _add_start(game, info, properties[:first_move], properties[first_move:])
    _set_komi(game, info)
    stopped = _add_moves(game, properties[first_move:])
    if fault:
        raise fault.after(game)

    if "RE" in info and _add_result(game, info["RE"]):
        return game
    if stopped:
        _add_count(game, info, properties)
    return game


def _read(chunk: Chunk) -> tuple[list[Property], Unreadable | None]:
    properties: list[Property] = []
    try:
        properties.extend(main_line(chunk))
    except Unreadable as fault:
        return properties, fault
    return properties, None


def _text(info: Info, name: str) -> str:
    return info[name].text if name in info else ""


def _code(info: Info) -> str:
    return "".join(filter(str.isalpha, _text(info, "RU").lower()))


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _size(info: Info) -> int:
    if _text(info, "GM") not in ("", "1"):
        raise Unreadable(f"GM[{info['GM'].text[:20]}] is not Go", info["GM"].line)
    columns, _, rows = (_text(info, "SZ") or "19").partition(":")
    if columns not in map(str, range(5, 20)) or rows not in ("", columns):
        raise Unreadable(
            f"SZ[{info['SZ'].text[:20]}] is not a square board of 5 to 19 lines", info["SZ"].line
        )
    return int(columns)


def _set_komi(game: Transcript, info: Info) -> None:
    komi = _number(_text(info, "KM") or "0")
    if komi is None or komi % 0.5 or abs(komi) > 300:
        game.warnings.append(
            (info["KM"].line, f"KM[{info['KM'].text[:20]}] is no komi in half points: 0 is used")
        )
        komi = 0
    withheld = min(_HANDICAP_POINTS_WITHHELD.get(_code(info), 0), game.variant.get("handicap", 0))
    game.variant["komi_tenths"] = round(10 * (komi - withheld))


@cache
def _names(size: int) -> dict[str, str]:
    """The ruleset's name for each SGF point. Those off the board get names too, so that it can refuse them."""
    columns = ascii_lowercase.replace("i", "")
    points = product(enumerate(ascii_lowercase[:25]), repeat=2)
    names = {across + down: f"{columns[x]}{size - y}" for (x, across), (y, down) in points}
    return names | {"": "pass", "tt": "pass", "pass": "pass"}


def _refuse_long_lists(listings: list[Property]) -> None:
    if sum(len(listing.values) for listing in listings) > _MOST_POINTS:
        raise Unreadable(f"the lists of points are past the limit of {_MOST_POINTS:,}", listings[0].line)


def _points(game: Transcript, listing: Property) -> list[str]:
    """The points of a list, with its rectangles expanded."""
    size = game.variant["size"]
    letters = ascii_lowercase[:size]
    points: dict[str, None] = {}
    for value in dict.fromkeys(filter(None, map(str.strip, listing.values))):
        corners = value.split(":")
        if len(corners) > 2 or any(len(corner) != 2 or corner.strip(letters) for corner in corners):
            raise Unreadable(f"{listing.name}[{value[:20]}] is not on the board", listing.line, so_far=game)
        spans = (
            letters[letters.index(min(ends)) : letters.index(max(ends)) + 1]
            for ends in zip(*corners, strict=True)
        )
        points |= {_names(size)[across + down]: None for across, down in product(*spans)}
    return list(points)


def _add_start(game: Transcript, info: Info, before: list[Property], played: list[Property]) -> None:
    stones: dict[str, str] = {}
    listings = [each for each in before if each.name in _SETUP]
    _refuse_long_lists(listings)
    for listing in listings:
        stones |= dict.fromkeys(_points(game, listing), listing.name)
    black, white = ([point for point in stones if stones[point] == name] for name in ("AB", "AW"))

    movers = [each.name for each in played if each.name in _SEATS]
    stated = [each for each in before if each.name == "PL"]
    handicap = int(_number(_text(info, "HA")) or 0)
    first = (
        {"1": "B", "2": "W"}.get(stated[-1].text, stated[-1].text.upper()) if stated else "".join(movers[:1])
    )
    as_stones = len(black) == handicap and first != "B"
    as_moves = not black and movers[:handicap] == ["B"] * handicap

    if 2 <= handicap <= 9 and not white and (as_stones or as_moves):
        game.variant["handicap"] = handicap
        for point in black:
            game.add(listings[0].line, "move", actor=0, move=point)
    elif black or white or (stated and first == "W"):
        game.add([*listings, *stated][0].line, "setup", black=black, white=white, turn=_SEATS.get(first, 0))


def _add_moves(game: Transcript, properties: list[Property]) -> bool:
    """Add the moves, and say whether they end with two passes. A move after two shows that play resumed."""
    names, passes = _names(game.variant["size"]), 0
    for name, values, line in properties:
        if name in _SETUP:
            raise Unreadable(f"{name} changes the board in the middle of the game", line, so_far=game)
        if name not in _SEATS:
            continue
        move = names.get(values[0]) or names.get(values[0].strip().lower())
        if move is None or len(values) > 1:
            raise Unreadable(f"{name}[{']['.join(values)[:20]}] is not a move", line, so_far=game)
        if passes == 2 and move == "pass":
            continue
        if passes == 2:
            _resume(game, _SEATS[name], line)
        game.add(line, "move", actor=_SEATS[name], move=move)
        passes = passes + 1 if move == "pass" else 0
    return passes == 2


def _resume(game: Transcript, mover: int, line: int) -> None:
    """Servers let either player move first after a count is broken off, which amounts to a pass by the other."""
    last_passer = game.actions[-1]["actor"]
    game.add(line, "resume", actor=mover)
    if game.players[mover] == last_passer:
        game.add(line, "move", actor=1 - mover, move="pass")


def _add_result(game: Transcript, result: Property) -> bool:
    """Declare the result, and say whether it tells of an ending other than a count."""
    text = result.text.lower()
    if text in ("0", "draw", "jigo"):
        game.declare(result.line, winners=[])
    if not (won := _WIN.fullmatch(text)):
        return False

    winner, how = _SEATS[won[1].upper()], won[2]
    game.declare(result.line, winners=[winner])
    if (margin := _number(how)) is not None:
        game.declare(final={"margin": margin})
    elif how in ("r", "resign", "resignation"):
        game.add(result.line, "resign", actor=1 - winner)
    elif how in ("t", "time", "f", "forfeit"):
        game.add(result.line, "forfeit", player=1 - winner, reason="time" if how[0] == "t" else "other")
    return margin is None and bool(how)


def _add_count(game: Transcript, info: Info, properties: list[Property]) -> None:
    """Count a game whose rules are named, if the file shows which stones are dead or the rules lift none."""
    if _code(info) not in _RULES:
        return
    last_move = max(at for at, each in enumerate(properties) if each.name in _SEATS)
    marks = [each for each in properties[last_move:] if each.name in ("TB", "TW")]
    if not marks:
        if _code(info) == "tromptaylor":
            game.add(properties[last_move].line, "official_count")
        return

    _refuse_long_lists(marks)
    owners = {point: mark.name[1].lower() for mark in marks for point in _points(game, mark)}
    match = replay(game.record()).match
    rows, names = match.summary()["board"], _names(game.variant["size"])
    board = {
        names[across + down]: stone
        for down, row in zip(ascii_lowercase, rows, strict=False)
        for across, stone in zip(ascii_lowercase, row, strict=False)
    }
    dead = [point for point, owner in owners.items() if board[point] not in (".", owner)]
    unmarked = [point for point, stone in board.items() if stone == "." and point not in owners]
    seki = unmarked if game.variant.get("scoring") == "territory" else []
    try:
        match.apply("official_count", dead=dead, seki=seki)
    except RuleError:
        return

    # Some programs leave the points under dead stones unmarked. Their marks do not make a count.
    territory = dict(zip("bw", match.summary()["territory"], strict=True))
    if all(board[point] == owner or point in territory[owner] for point, owner in owners.items()):
        game.add(marks[0].line, "official_count", dead=dead, seki=seki)


FORMAT = Format(
    name="sgf",
    title="Smart Game Format",
    games=("G002",),
    suffixes=(".sgf",),
    sniff=_START.search,
    split=split_trees,
    translate=translate,
    encodings=("utf_8", "utf_16", "cp1252", "gb18030", "cp932", "cp949"),
)
