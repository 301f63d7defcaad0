"""The verdict on a file that someone drops on the page. Nothing of it is kept."""

import asyncio
import csv
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from litestar import post

from ruleatlas import RuleError, display, records
from ruleatlas.display.words import law_text, verdict
from ruleatlas.match import replay
from ruleatlas.network.http.callers import Request
from ruleatlas.network.refusals import Refusal, bad_value
from ruleatlas.network.rules import Json, find_rules
from ruleatlas.network.web import stages

MOST_GAMES = 50
_SUFFIX = re.compile(r"\.[a-z0-9]{1,8}\Z")
_one_at_a_time = ThreadPoolExecutor(1, "checker")
"""However many files arrive, the tables keep their share of the processor."""


class Finding(msgspec.Struct):
    message: str
    line: int | None
    law: str


class Checked(msgspec.Struct):
    players: list[str]
    valid: bool
    agrees: bool
    actions: int
    verdict: str
    findings: list[Finding]
    name: str = ""
    stage: stages.Stage | None = None


class Report(msgspec.Struct):
    games: list[Checked]
    more: bool


@post("/check", status_code=200)
async def check_file(request: Request, name: str = "", game: str = "", players: str = "") -> Report:
    """The body is the file. Its name matters only for its suffix."""
    suffix = found[0] if (found := _SUFFIX.search(name.lower())) else ""
    if suffix in (".zip", ".gz"):
        raise bad_value("Unpack the archive first, or check it with the command `ruleatlas check`.")
    names = next(csv.reader([" ".join(players[:10_000].split())], skipinitialspace=True), [])
    content = await request.body()
    return await asyncio.get_running_loop().run_in_executor(
        _one_at_a_time, _report, content, suffix, game, names
    )


def _report(content: bytes, suffix: str, game: str, players: list[str]) -> Report:
    with TemporaryDirectory(prefix="ruleatlas-") as folder:
        path = Path(folder, f"record{suffix}")
        path.write_bytes(content)
        try:
            found = list(islice(records.read(path, game=game or None, players=players), MOST_GAMES + 1))
        except RuleError as error:
            raise bad_value(
                _for_the_page(error.message.replace(f"{path}: ", "").replace(str(path), "the file"))
            ) from None
    if not found:
        raise bad_value("There is no game in that file.")
    return Report([_checked(record) for record in found[:MOST_GAMES]], more=len(found) > MOST_GAMES)


def _for_the_page(message: str) -> str:
    return message.replace("--game", "the Game field").replace("--players", "the Players field")


def _checked(record: Json) -> Checked:
    judged = records.check(record)
    result = verdict(judged["outcome"]) if judged["outcome"] else ""
    findings = [Finding(_for_the_page(issue["message"]), issue["line"], "") for issue in judged["issues"]]
    agrees = judged["declared"] != "differs"
    checked = Checked(judged["players"], judged["valid"], agrees, judged["actions"], result, findings)

    with suppress(RuleError, Refusal):  # a game that could not be started has no rules or position to show
        match = replay({key: value for key, value in record.items() if key != "unreadable"}).match
        rules = find_rules(match.uri, match.view()["ruleset_version"])
        for finding, issue in zip(findings, judged["issues"], strict=True):
            finding.law = law_text(rules.description, issue["rule_id"])
        checked.name, checked.stage = rules.name, stages.still(display.scene_of(match))
    return checked
