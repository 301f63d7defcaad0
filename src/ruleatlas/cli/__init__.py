"""The command line. Each command is a module, imported only when it is run or its help is shown."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from ruleatlas import RuleError, __version__
from ruleatlas.cli.terminal import WRONG_CALL, complain

COMMANDS = {
    "check": "check:check",
    "list": "listing:list_games",
    "show": "show:show",
    "play": "play:play",
    "serve": "serve:serve",
    "admin": "admin:app",
    "rules": "rules:app",
}
"""Each command's module, and in it a function or a Typer app."""

INTERRUPTED = 130
PIPE_CLOSED = 141


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ruleatlas {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """The referee for sports and games: check records, and look up rules."""


def build(names: Sequence[str] = tuple(COMMANDS)) -> typer.Typer:
    """The application, with these of its commands."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)

    for name in names:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit. No traceback reaches the user, unless RULEATLAS_TRACEBACK is set."""
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)
    except Exception as error:
        if os.environ.get("RULEATLAS_TRACEBACK"):
            raise
        complain(_explained(error))
        sys.exit(WRONG_CALL)
    sys.exit(0)


def _run(arguments: list[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    chosen = [name for name in arguments[:1] if name in COMMANDS]
    try:
        build(chosen or list(COMMANDS))(arguments, prog_name="ruleatlas")
    except SystemExit as leaving:
        # Typer answers a closed pipe with status 1, which here would say that a game is invalid.
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def _explained(error: Exception) -> str:
    if isinstance(error, RuleError):
        return error.message
    if isinstance(error, OSError):
        return str(error)
    return f"internal error: {error!r}; set RULEATLAS_TRACEBACK=1 to see where"
