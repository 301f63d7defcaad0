"""The stateless functions and a cold start, beside rulesatlas."""

import compileall
import subprocess
import sys
import time
from functools import partial

import rulesatlas

import ruleatlas
from benchmarks.harness import compare

PLAYERS = [{"id": "alice"}, {"id": "bob"}]


def fifth_mark(library):
    state = library.new_state("G105", PLAYERS)
    for cell in (4, 0, 8, 2):
        state = library.apply_action(state, {"type": "place", "params": {"cell": cell}})
    return partial(library.apply_action, state, {"type": "place", "params": {"cell": 1}})


def cold_start(library):
    program = f"import {library}; {library}.new_state('G105', {PLAYERS})"
    return partial(subprocess.run, [sys.executable, "-c", program], check=True)


def comparisons():
    compileall.compile_dir(ruleatlas.__path__[0], quiet=1)  # as an install does, and did for the peer
    yield compare(
        "tic-tac-toe apply_action, against rulesatlas",
        fifth_mark(ruleatlas),
        fifth_mark(rulesatlas),
        at_least=15,
    )
    yield compare(
        "a new process makes one state, against rulesatlas",
        cold_start("ruleatlas"),
        cold_start("rulesatlas"),
        at_least=1,
        clock=time.perf_counter,
    )
