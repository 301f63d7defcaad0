"""`ruleatlas check`: replay records, and report each result or the first broken law."""

import csv
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

import typer

from ruleatlas import RuleError
from ruleatlas.cli.progress import Progress
from ruleatlas.cli.report import JsonReport, TableReport
from ruleatlas.cli.terminal import AsJson, Packs, register_packs
from ruleatlas.records import workers
from ruleatlas.records.games import check_all
from ruleatlas.records.opening import Hints
from ruleatlas.records.scan import Scan

MAX_JOBS = 256


def check(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="A file (also .gz or .zip), a folder, or - for a pipe."),
    ],
    as_json: AsJson = False,
    game: Annotated[
        str | None,
        typer.Option(help="What a score sheet records: an ID, a slug, or either with ?option=value."),
    ] = None,
    players: Annotated[str, typer.Option(metavar="A,B", help="A score sheet's players, in seat order.")] = "",
    format_name: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help="The format, if it is not recognised.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The text encoding, if it is not recognised.")
    ] = None,
    rules: Packs = None,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=MAX_JOBS, help="Processes to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    ] = None,
) -> None:
    """Replay records of games, and report each result or the first action that breaks a law.

    Exits with 0 if all hold, 1 if a game is invalid or its declared result differs, 2 for an unreadable file.
    """
    if scheduler and jobs > 1:
        raise typer.BadParameter("give --jobs or --scheduler, not both")

    packs = register_packs(rules)
    hints = Hints.given(game, _names(players), format_name, encoding)
    scan = Scan(paths, hints)
    report = JsonReport() if as_json else TableReport()

    try:
        with _pool(jobs, scheduler) as pool, Progress(scan) as progress:
            for result in check_all(scan, hints, pool, packs):
                progress.make_room()
                report.add(result)
                progress.update(report.games)
    except workers.WorkersUnavailable as error:
        raise RuleError("UNSUPPORTED_CAPABILITY", str(error)) from None

    report.close()
    raise typer.Exit(report.exit_status)


def _names(players: str) -> list[str]:
    """Names are parted by commas; one that holds a comma goes in double quotes."""
    # Under an ASCII locale Python hands over the bytes of an accented name undecoded.
    players = players.encode(errors="surrogateescape").decode(errors="replace")
    return [name.strip() for row in csv.reader(players.splitlines(), skipinitialspace=True) for name in row]


def _pool(jobs: int, scheduler: str | None) -> AbstractContextManager[workers.Pool | None]:
    if scheduler:
        return workers.cluster(scheduler)
    return workers.processes(jobs) if jobs > 1 else nullcontext()
