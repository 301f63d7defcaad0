"""`ruleatlas list`: the games, with a search and filters."""

import json
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

from ruleatlas import RuleError, registry
from ruleatlas.cli.terminal import FAULT_FOUND, AsJson, Packs, complain, counted, printable, register_packs
from ruleatlas.core.errors import quoted, suggestion


class Listed(NamedTuple):
    game_id: str
    slug: str
    name: str
    family: str
    uri: str

    def mentions(self, word: str) -> bool:
        return _folded(word) in _folded(" ".join((self.game_id, self.slug, self.name, self.family)))


def list_games(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Words to find in the ID, name or family.")
    ] = None,
    family: Annotated[str | None, typer.Option(help="Only this family, such as board or net.")] = None,
    players: Annotated[int | None, typer.Option(min=1, help="Only games that this many can play.")] = None,
    formats: Annotated[bool, typer.Option("--formats", help="List the file formats instead.")] = False,
    as_json: AsJson = False,
    rules: Packs = None,
) -> None:
    """List the games and sports, or search among them."""
    if formats:
        _list_formats(as_json)
        return

    register_packs(rules)
    every = _every_game()
    games = [game for game in _in_family(every, family) if all(map(game.mentions, words or ()))]
    if players is not None:
        games = [game for game in games if registry.find(game.game_id).participants({}).allows(players)]

    if as_json:
        print(json.dumps([game._asdict() for game in games], indent=2))
    elif games:
        _write_table(("ID", "Slug", "Family", "Name"), [(g.game_id, g.slug, g.family, g.name) for g in games])
        print(f"\n{counted(len(games), 'game')}. `ruleatlas show SLUG` gives the rules of one.")
    else:
        complain("no game matches" + suggestion("_".join(words or ()), [game.slug for game in every]))
    raise typer.Exit(0 if games else FAULT_FOUND)


def _every_game() -> list[Listed]:
    entries = (entry for entry in registry.catalog() if entry.declared_in)
    built_in = [Listed(each.game_id, each.slug, each.name, each.family, each.uri) for each in entries]
    return built_in + [
        Listed(each.game_id, each.game_id, each.name, "rulepack", each.uri) for each in registry.packs()
    ]


def _in_family(games: list[Listed], family: str | None) -> list[Listed]:
    if family is None:
        return games

    members = [game for game in games if _folded(family) in _folded(game.family)]
    if not members:
        families = ", ".join(sorted({game.family for game in games}))
        raise RuleError("UNKNOWN_GAME", f"there is no family {quoted(family)}; use one of {families}")
    return members


def _folded(text: str) -> str:
    return text.casefold().replace("_", " ").replace("-", " ").replace("'", "")


def _list_formats(as_json: bool) -> None:
    from ruleatlas.records.formats import formats

    every = [formats()[name] for name in sorted(formats())]
    if as_json:
        keys = ("name", "title", "suffixes", "games")
        print(json.dumps([{key: getattr(each, key) for key in keys} for each in every], indent=2))
    else:
        rows = [
            (each.name, " ".join(each.games) or "any", each.title, " ".join(each.suffixes)) for each in every
        ]
        _write_table(("Format", "Games", "Title", "Suffixes"), rows)


def _write_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        line = "  ".join(printable(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        typer.secho(line.rstrip(), bold=row is headings)
