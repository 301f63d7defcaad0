"""Checking hand histories beside PokerKit, and a hold'em action beside rulesatlas."""

import tempfile
from collections import deque
from functools import partial
from pathlib import Path

import pokerkit
import rulesatlas

import ruleatlas
from benchmarks.harness import compare
from ruleatlas.games.cards.pack import FULL_PACK
from ruleatlas.records import check, read

REAL_HANDS = Path(__file__).parents[2] / "shared" / "records" / "phh"
PLAYERS = [{"id": "alice"}, {"id": "bob"}]
CALL, CHECK = {"type": "call", "params": {}}, {"type": "check", "params": {}}
TABLE = """variant = 'NT'
ante_trimming_status = true
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [50, 100, 0, 0, 0, 0]
min_bet = 100
starting_stacks = [10000, 10000, 10000, 10000, 10000, 10000]
players = ['Ana', 'Bea', 'Cy', 'Dee', 'Eli', 'Flo']
"""
DEAL = "d dh p1 9c4d, d dh p2 KhJh, d dh p3 7s2c, d dh p4 AdQs, d dh p5 8d3h, d dh p6 6c6d"
OPENING = "p3 f, p4 cbr 225, p5 f, p6 f, p1 f"
ENDINGS = (
    "p2 f",
    "p2 cc, d db Qh7d2h, p2 cc, p4 cbr 300, p2 cc, d db 5s, p2 cc, p4 cbr 800, p2 f",
    "p2 cc, d db Qh7d2h, p2 cc, p4 cc, d db 5s, p2 cbr 300, p4 cc, d db Jc, p2 cc, p4 cc, p2 sm KhJh, p4 sm AdQs",
)


def histories():
    """Six-handed hands that end before the flop, on the turn and in a showdown."""
    hands = [f"{TABLE}actions = {f'{DEAL}, {OPENING}, {ending}'.split(', ')}\n" for ending in ENDINGS]
    return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands * 10, 1))


def our_stacks(path):
    return [check(record)["final"]["stacks"] for record in read(path)]


def pokerkit_stacks(path):
    with path.open("rb") as file:
        return [deque(history, maxlen=1)[0].stacks for history in pokerkit.HandHistory.load_all(file)]


def check_on_the_flop(library, opening):
    state = library.apply_action(library.new_state("G068", PLAYERS), opening)
    for action in (CALL, CHECK):
        state = library.apply_action(state, action)
    return partial(library.apply_action, state, CHECK)


def checking(name, paths):
    def each_of(stacks):
        return lambda: [stacks(path) for path in paths]

    assert each_of(our_stacks)() == each_of(pokerkit_stacks)()
    return compare(
        f"{name}, against PokerKit's replay", each_of(our_stacks), each_of(pokerkit_stacks), at_least=5
    )


def comparisons():
    if real := sorted(REAL_HANDS.glob("*.phhs")):
        yield checking("checking real hand histories", real)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        path.write_text(histories())
        yield checking("checking 30 hand histories", [path])

    our_deal = {"type": "deal", "params": {"cards": list(FULL_PACK)}}
    their_deal = {"type": "start", "params": {"deck": list(range(52)), "dealer": 1, "stacks": [1000, 1000]}}
    yield compare(
        "hold'em apply_action on the flop, against rulesatlas",
        check_on_the_flop(ruleatlas, our_deal),
        check_on_the_flop(rulesatlas, their_deal),
        at_least=8,
    )
