"""A progress bar for long checks, drawn on standard error when that is a terminal."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

from ruleatlas.cli.terminal import counted
from ruleatlas.records.scan import Scan

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.1
ERASE_LINE = "\r\x1b[2K"


class Progress:
    """One line below the results. It is rendered ten times a second at most, however fast they scroll."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._wanted = sys.stderr.isatty()
        self._shares_screen = sys.stdout.isatty()
        self._due = monotonic() + QUIET_SECONDS
        self._bar: rich.progress.Progress | None = None
        self._line = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._draw("")

    def make_room(self) -> None:
        if self._shares_screen:
            self._draw("")

    def update(self, games: int) -> None:
        if self._wanted and monotonic() >= self._due:
            self._due = monotonic() + REDRAW_SECONDS
            self._line = self._rendered(games)
            self._draw(self._line)
        elif self._shares_screen:
            self._draw(self._line)

    def _draw(self, line: str) -> None:
        if self._line:
            print(ERASE_LINE + line, end="\r", file=sys.stderr, flush=True)

    def _rendered(self, games: int) -> str:
        import rich.console
        import rich.progress

        if self._bar is None:
            self._bar = rich.progress.Progress(console=rich.console.Console(stderr=True))
            self._bar.add_task("", total=self._scan.total_bytes or None)

        bar = self._bar
        bar.update(bar.task_ids[0], completed=self._scan.bytes_read, description=counted(games, "game"))
        with bar.console.capture() as capture:
            bar.console.print(bar.get_renderable(), width=bar.console.width - 1)
        return capture.get().rstrip("\n")
