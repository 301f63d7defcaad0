"""`ruleatlas check` on large PGN files: what a second process gains, and whether memory stays flat."""

import hashlib
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Comparison

OPERA_GAME = (Path(__file__).parents[1] / "demo" / "opera-game.pgn").read_text()
TIMED_GAMES = 20_000
MEMORY_CAP_MB = 150

# Few moves keep the run short; the comment gives the game the size of a real one.
SHORT_GAME = '[Event "Game NUMBER"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 {' + "Alas. " * 150 + "} Qh4# 0-1\n"

CHECK = [sys.executable, "-m", "ruleatlas", "check", "--json"]

# A child's peak memory starts from its parent's, so a fresh, small parent has to do the measuring.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def write_games(path: Path, game: str, count: int) -> Path:
    with path.open("w") as file:
        file.writelines(game.replace("NUMBER", str(number)) + "\n" for number in range(count))
    return path


def timed(path: Path, jobs: int) -> tuple[float, str]:
    """Seconds on the wall clock, and a digest of the output."""
    start = time.perf_counter()
    run = subprocess.run([*CHECK, "--jobs", str(jobs), str(path)], capture_output=True, check=True)
    return time.perf_counter() - start, hashlib.sha256(run.stdout).hexdigest()


def peak_megabytes(path: Path) -> float:
    run = subprocess.run([sys.executable, "-c", MEASURE, *CHECK, str(path)], capture_output=True, check=True)
    return int(run.stdout) / 1e6


def comparisons() -> Iterator[Comparison]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")

        write_games(path, OPERA_GAME, TIMED_GAMES)
        (alone, expected), (shared, output) = timed(path, jobs=1), timed(path, jobs=2)
        if output != expected:
            raise AssertionError("two processes gave another output than one")
        yield Comparison(f"check --jobs 2 against 1, {TIMED_GAMES:,} PGN games", shared, alone, at_least=1.7)

        few, many = (peak_megabytes(write_games(path, SHORT_GAME, count)) for count in (10_000, 100_000))
        yield Comparison("peak memory, 100,000 PGN games against 10,000", many, few, at_most=1.2, unit="MB")
        yield Comparison(
            "peak memory, 100,000 PGN games against the cap", many, MEMORY_CAP_MB, at_most=1, unit="MB"
        )
