"""`ruleatlas rules`: start a rulepack, validate it, and test it by playing it."""

import json
import re
import shlex
import unicodedata
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from ruleatlas import RuleError, rulepacks, validate_rules
from ruleatlas.cli.terminal import FAULT_FOUND, WRONG_CALL, AsJson, complain, counted, printable
from ruleatlas.core.uris import read_query
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.game import PackGame
from ruleatlas.rulepacks.playtest import Finding, Playtest

app = typer.Typer(help="Start, validate and test rulepacks: games written in JSON.", no_args_is_help=True)

PackPath = Annotated[Path, typer.Argument(metavar="PACK", help="The rulepack's file.", readable=False)]

ACTIONS_SHOWN = 12
LONGEST_SLUG = 74


class Example(StrEnum):
    take_away = "take_away"
    tic_tac_toe = "tic_tac_toe"
    connect_four = "connect_four"
    pig = "pig"
    shedding = "shedding"


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The game's name, such as 'Last stone'.")],
    example: Annotated[
        Example, typer.Option("--from", help="The example to start from.")
    ] = Example.take_away,
    output: Annotated[Path | None, typer.Option(help="The file to write. By default, NAME.json.")] = None,
) -> None:
    """Write a small working rulepack to start from. An existing file is never replaced."""
    if name.endswith(".json"):
        name, output = Path(name).stem, output or Path(name)
    slug = _slug(name)
    path = output or Path(f"{slug}.json")

    text = _starting_pack(example, name.strip(), slug).encode()
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        complain(f"{path} already exists; choose another name, or another file with --output")
        raise typer.Exit(WRONG_CALL) from None

    print(printable(f"Wrote {path}, the game user.{slug}. Edit it, then run:"))
    for command in ("validate", "test"):
        print(printable(f"  ruleatlas rules {command} {shlex.quote(str(path))}"))


def _slug(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    slug = "_".join(re.findall("[a-z0-9]+", unaccented.lower()))[:LONGEST_SLUG]
    if not slug:
        raise typer.BadParameter("the game's ID is made from the name, so it needs a letter a-z or a digit")
    return slug


def _starting_pack(example: Example, name: str, slug: str) -> str:
    """The example is edited as text, which keeps its layout."""
    package = files("ruleatlas")
    schema = Path(str(package.joinpath("contracts/rulepack.schema.json"))).as_uri()
    text = package.joinpath(f"examples/{example}.json").read_text(encoding="utf-8")

    text = text.replace(f'"user.{example}', f'"user.{slug}')
    text = text.replace(json.dumps(json.loads(text)["name"]), json.dumps(name, ensure_ascii=False), 1)
    return text.replace("{\n", f'{{\n  "$schema": {json.dumps(schema)},\n', 1)


@app.command()
def validate(pack: PackPath, as_json: AsJson = False) -> None:
    """List every problem of a rulepack, each with its place."""
    verdict = _verdict(pack)
    if as_json:
        print(json.dumps(verdict))
    else:
        _print_verdict(pack, verdict)
    raise typer.Exit(0 if verdict["valid"] else FAULT_FOUND)


def _verdict(pack: Path) -> Json:
    verdict = validate_rules(pack)
    if not verdict["valid"] and not pack.is_file():
        complain(verdict["issues"][0]["message"])
        raise typer.Exit(WRONG_CALL)
    return verdict


def _print_verdict(pack: Path, verdict: Json) -> None:
    for issue in verdict["issues"]:
        print(_line(issue["severity"], issue["path"], issue["message"]))

    tally = _tally([issue["severity"] for issue in verdict["issues"]])
    judgement = "is valid" if verdict["valid"] else "is not valid"
    print(printable(f"{pack} {judgement}{f': {tally}' if tally else ''}."))


def _line(severity: str, path: str, message: str) -> str:
    return printable(f"{severity}: {path}: {message}" if path else f"{severity}: {message}")


def _tally(severities: list[str]) -> str:
    return ", ".join(
        counted(severities.count(each), each) for each in ("error", "warning") if each in severities
    )


@app.command("test")
def playtest(
    pack: PackPath,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    players: Annotated[int | None, typer.Option(min=1, help="How many play. By default it varies.")] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Fix an option. May be given more than once."),
    ] = None,
    max_actions: Annotated[int, typer.Option(min=1, help="When to call a game endless.")] = 5_000,
    as_json: AsJson = False,
) -> None:
    """Play random games, to find dead ends, endless games, conflicting outcomes and unusable actions."""
    if not _verdict(pack)["valid"]:
        validate(pack, as_json)

    game = rulepacks.load(pack)
    participants = game.participants({})
    if players is not None and not participants.allows(players):
        raise RuleError("INVALID_STATE", f"{game.name} takes {participants} players, not {players}")

    trial = Playtest(game.pack, seed, players, _fixed_options(game, option or []), max_actions)
    findings = trial.run(games)
    passed = all(finding.severity != "error" for finding in findings)
    if as_json:
        totals = {"games": trial.games, "finished": len(trial.lengths), "endings": trial.endings}
        print(json.dumps({"valid": passed, **totals, "findings": [each.to_json() for each in findings]}))
    else:
        _print_playtest(trial, findings)
    raise typer.Exit(0 if passed else FAULT_FOUND)


def _fixed_options(game: PackGame, pairs: list[str]) -> Json:
    """Not made canonical: an option fixed at its default must not be varied either."""
    variant = read_query("&".join(pairs), game.options())
    game.canonical(variant)
    return variant


def _print_playtest(playtest: Playtest, findings: list[Finding]) -> None:
    lengths = playtest.lengths
    extent = f", in {min(lengths):,} to {max(lengths):,} actions" if lengths else ""
    print(f"Played {counted(playtest.games, 'game')}; {len(lengths):,} finished{extent}.")
    for outcome in playtest.pack.outcomes.all:
        if outcome.path in playtest.endings:
            print(printable(f"  {playtest.endings[outcome.path]:>5,}  {outcome.law}"))

    for finding in findings:
        times = f" ({counted(len(finding.games), 'game')})" if finding.games else ""
        print(_line(finding.severity, finding.path, finding.message + times))
        if finding.example:
            print(printable(f"  {_retold(finding.example)}"))
    print(f"Found {_tally([finding.severity for finding in findings]) or 'no problems'}.")


def _retold(record: Json) -> str:
    actions = [_spelled(action) for action in record["actions"][-ACTIONS_SHOWN:]]
    skipped = ["..."] if len(record["actions"]) > ACTIONS_SHOWN else []
    setting = " and ".join([counted(len(record["players"]), "player"), *record["ruleset"].split("?")[1:]])
    return f"with {setting}: {', '.join(skipped + actions) or 'at the start'}"


def _spelled(action: Json) -> str:
    params = ", ".join(f"{name}={json.dumps(value)[:40]}" for name, value in action["params"].items())
    return f"{action['type']}({params})"
