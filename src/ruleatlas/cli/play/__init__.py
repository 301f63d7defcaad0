"""`ruleatlas play`: a game, or a score sheet, in the terminal."""

import csv
from itertools import islice
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated

import typer

from ruleatlas import Match, RuleError, records, registry
from ruleatlas.cli.play.prompt import Prompt
from ruleatlas.cli.play.sitting import Sitting
from ruleatlas.cli.terminal import Packs, register_packs
from ruleatlas.core.values import Json
from ruleatlas.display.seating import usual_count

BOT = "bot"
MOST_BOTS = 100


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="An ID, a slug, or either with ?option=value.")
    ] = None,
    players: Annotated[
        str, typer.Option(metavar="A,B", help="Names in seat order. Each named bot is a practice bot.")
    ] = "",
    bots: Annotated[
        int, typer.Option(metavar="N", min=0, max=MOST_BOTS, help="Seat N practice bots after the players.")
    ] = 0,
    setup: Annotated[
        str | None, typer.Option(metavar="VALUES", help="The game's setup event, entered before any deal.")
    ] = None,
    manual: Annotated[
        bool, typer.Option("--manual", help="Type deals and rolls as they really fell.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the deals, rolls and bots' moves.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record here, move by move.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a saved game or a record.")
    ] = None,
    rules: Packs = None,
) -> None:
    """Play a game, or keep a score, in the terminal."""
    register_packs(rules)
    if resume:
        if bots:
            raise typer.BadParameter("a resumed game keeps its seats: leave out --bots")
        match, home = _resumed(resume, game, _names(players))
    elif game:
        match, home = Match(game, _seats(game, _names(players), bots)), None
    else:
        raise typer.BadParameter("name a game, or give --resume FILE; `ruleatlas list` shows the games")

    sitting = Sitting(match, SystemRandom() if seed is None else Random(seed), manual=manual, home=home)
    if setup is not None:
        sitting.enter(f"setup {setup}")
    if save:
        sitting.save(save)
    Prompt(sitting, autosave=save is not None).run()


def _names(listed: str) -> list[str]:
    return [name.strip() for name in next(csv.reader([listed], skipinitialspace=True), []) if name.strip()]


def _seats(game: str, names: list[str], bots: int) -> list[Json]:
    found, variant = registry.resolve(game)
    participants = found.participants(variant)
    if not names:
        people = max(1, participants.fewest - bots) if bots else usual_count(participants)
        names = [f"p{seat + 1}" for seat in range(people)]

    seats: list[Json] = []
    for name in [*names, *[BOT] * bots]:
        is_bot = name.casefold() == BOT
        number = 1 + sum(BOT in seat for seat in seats)
        seats.append({"id": f"{BOT}{number}", BOT: True} if is_bot else {"id": name})
    return seats


def _resumed(path: Path, game: str | None, names: list[str]) -> tuple[Match, Path | None]:
    """The one game in a file; and the file, if a record may be saved over it."""
    found = list(islice(records.read(path, game=game, players=names), 2))
    if len(found) != 1:
        raise RuleError("UNSUPPORTED_CAPABILITY", f"{path} must hold exactly one game to go on from")
    if fault := found[0].get("unreadable"):
        raise RuleError(fault["code"], f"{path}: {fault['message']}")
    match = Match.from_record(found[0] | {"declared": None})
    return match, path if path.suffix == ".json" and "origin" not in found[0].get("metadata", {}) else None
