"""`ruleatlas show`: one game's rules, options, actions and limits, or an example score sheet."""

import json
from typing import Annotated

import typer

from ruleatlas import describe, get_game
from ruleatlas.cli.manual import as_markdown, as_text
from ruleatlas.cli.terminal import AsJson, Packs, register_packs
from ruleatlas.display.manual import manual


def show(
    game: Annotated[str, typer.Argument(metavar="GAME", help="An ID, a slug, or either with ?option=value.")],
    as_json: AsJson = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Write Markdown.")] = False,
    sheet: Annotated[bool, typer.Option("--sheet", help="Write an example score sheet, as CSV.")] = False,
    rules: Packs = None,
) -> None:
    """Show a game's rules, options, actions, error codes and limits."""
    if as_json + markdown + sheet > 1:
        raise typer.BadParameter("give only one of --json, --markdown and --sheet")

    register_packs(rules)
    description, profile = describe(game), get_game(game)

    if as_json:
        print(json.dumps({**description, "profile": profile}, indent=2))
    elif sheet:
        print(_example_sheet(game), end="")
    elif markdown:
        print(as_markdown(manual(description, profile)))
    else:
        typer.echo(as_text(manual(description, profile)))


def _example_sheet(game: str) -> str:
    from ruleatlas.records.sheets.sheet import write_sheet
    from ruleatlas.testing import playout

    return write_sheet(playout(game, seed=0))
