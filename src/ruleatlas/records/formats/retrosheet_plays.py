"""Retrosheet's notation for one play, `event/modifiers.advances`, as the parameters of a `play`."""

import re
from typing import Any

PLAY = re.compile(r"(?P<event>(?:[^/.(]|\([^()]*\))+)(?P<modifiers>/[^.]*)?(?:\.(?P<advances>.*))?")
ADVANCE = re.compile(r"([B123])([-X])([123H])((?:\([^()]*\))*)")
FIELDING = re.compile(r"([\dEU]+)(?:\(([B123])\))?")
STEAL = re.compile(r"(SB|POCS|CS|PO)([123H])((?:\([^()]*\))*)")
NOBODY_MOVES = re.compile(r"BK|DI|OA|PB|WP|(FL)?\d*E\d")
PUTOUT = re.compile(r"\([\dU]+(/[^()]*)?\)")
BALL_IN_PLAY = re.compile(r"X|\(\d*E|\(WP|\(PB", re.IGNORECASE)
ERROR = re.compile(r"\([\dU]*E\d")

BATTER_EVENTS = (
    (re.compile(r"K[\dE]*"), "strikeout", None),
    (re.compile(r"IW?|W"), "walk", None),
    (re.compile(r"HP"), "hit_by_pitch", None),
    (re.compile(r"C"), "interference", None),
    (re.compile(r"S[\dU]*"), "hit", 1),
    (re.compile(r"D(GR)?[\dU]*"), "hit", 2),
    (re.compile(r"T[\dU]*"), "hit", 3),
    (re.compile(r"HR?"), "home_run", None),
    (re.compile(r"HR?[\dU]+"), "hit", "home"),
    (re.compile(r"FC[\dU]*"), "fielders_choice", None),
    (re.compile(r"[\dU]*E\d"), "error", None),
)
RUNNERS = {"B": "batter_to", "1": "first_to", "2": "second_to", "3": "third_to"}
BASES: dict[str, int | str] = {"1": 1, "2": 2, "3": 3, "H": "home"}
BASE_BEFORE = {"2": "1", "3": "2", "H": "3"}
BASE_AFTER = {"B": "1", "1": "2", "2": "3", "3": "H"}

Params = dict[str, Any]


def read_play(text: str) -> Params:
    """Raises ValueError for what is not a play."""
    parts = PLAY.fullmatch(re.sub(r"[!#?\s]", "", text.upper()))
    if parts is None:
        raise ValueError(text)
    event, modifiers = parts["event"].rstrip("+-"), (parts["modifiers"] or "").split("/")
    first, *others = re.split("[+;]", event)

    params = read_batter(first)
    for other in others if params else [first, *others]:
        params |= read_runner(other)
    params.setdefault("result", "runner_play")
    advances = [advance for advance in (parts["advances"] or "").split(";") if advance]
    for advance in advances:
        params |= read_advance(advance)

    result = params["result"]
    if result == "out" and params.get("batter_to", "out") != "out":
        params["result"] = "fielders_choice"
    if result == "home_run" and "IPHR" in modifiers:
        params = {"batter_to": "home"} | params | {"result": "hit"}
    if result == "interference" or (result == "walk" and (others or BALL_IN_PLAY.search(text))):
        params["live_ball"] = True
    return params | timing(params, modifiers, event, advances)


def read_batter(event: str) -> Params:
    for pattern, result, base in BATTER_EVENTS:
        if pattern.fullmatch(event):
            return {"result": result, "batter_to": base} if base else {"result": result}
    if not event[:1].isdigit() or FIELDING.sub("", event):
        return {}

    # Each run of fielders ends in a putout: of the runner in brackets, or else of the batter.
    params: Params = {}
    for fielders, runner in FIELDING.findall(event):
        runner = runner or "B"
        params[RUNNERS[runner]] = BASES[BASE_AFTER[runner]] if "E" in fielders else "out"
    return params | {"result": "out" if params.get("batter_to") == "out" else "fielders_choice"}


def read_runner(event: str) -> Params:
    if NOBODY_MOVES.fullmatch(event):
        return {}
    steal = STEAL.fullmatch(event)
    if steal is None:
        raise ValueError(event)
    kind, base, fielding = steal.groups()
    runner = base if kind == "PO" else BASE_BEFORE.get(base, "")
    if runner not in RUNNERS:
        raise ValueError(event)
    return {RUNNERS[runner]: BASES[base] if kind == "SB" or is_dropped(fielding) else "out"}


def read_advance(advance: str) -> Params:
    parts = ADVANCE.fullmatch(advance)
    if parts is None:
        raise ValueError(advance)
    runner, sign, base, fielding = parts.groups()
    return {RUNNERS[runner]: BASES[base] if sign == "-" or is_dropped(fielding) else "out"}


def is_dropped(fielding: str) -> bool:
    """Whether an error undid an out. It did not if another bracket shows the putout."""
    return bool(ERROR.search(fielding)) and not PUTOUT.search(fielding)


def runs_written(params: Params) -> int:
    """A file shows only the runs that counted."""
    return sum(value == "home" for value in params.values()) + (
        params["result"] == "home_run" and "batter_to" not in params
    )


def timing(params: Params, modifiers: list[str], event: str, advances: list[str]) -> Params:
    """What decides the runs, should the play hold the third out."""
    runs = runs_written(params)
    if not runs or not ("out" in params.values() or params["result"] == "strikeout"):
        return {}
    forced = {"FO", "GDP"} & set(modifiers) and "(B)" not in event and "(" in event
    if forced and not any("X" in advance for advance in advances):
        return {"third_out": "force"}
    return {"runs_before_out": runs}
