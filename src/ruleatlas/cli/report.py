"""The verdicts of `check` as they arrive: lines of JSON for programs, a table for people."""

import json
import shutil
import sys
import textwrap
from collections import Counter
from functools import lru_cache
from operator import itemgetter
from typing import Any

import typer
from rich.cells import cell_len, set_cell_size

from ruleatlas import RuleError, describe
from ruleatlas.cli.terminal import FAULT_FOUND, WRONG_CALL, complain, counted, printable
from ruleatlas.records.games import Checked
from ruleatlas.records.scan import Origin, Trouble
from ruleatlas.records.verdict import UNREADABLE, Issue, Verdict, holds

INDENT = " " * 7
PLAYERS_WIDTH = 34
PODIUM = (1, 2, 3)
MOST_NAMED = 8
USUAL_ENDINGS = ("confirmed", "session", "match_won", "match", "game", "bout", "regulation")
"""Reasons that say no more than that the game is over."""


class Report:
    """Keeps the count, and tells of files that could not be read."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.games = 0

    def add(self, result: Checked | Trouble) -> None:
        if isinstance(result, Trouble):
            self.counts["skipped" if result.skipped else "unread"] += 1
            sys.stdout.flush()
            complain(f"skipped {result}" if result.skipped else str(result))
        else:
            self.games += 1
            self.counts[_standing(result.verdict)] += 1
            self.write(result)

    def write(self, checked: Checked) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Write whatever follows the last game."""

    @property
    def exit_status(self) -> int:
        if self.counts["unread"]:
            return WRONG_CALL
        return FAULT_FOUND if self.counts["valid"] < self.games else 0


def _standing(verdict: Verdict) -> str:
    if holds(verdict):
        return "valid"
    return "differs" if verdict["valid"] else "invalid"


class JsonReport(Report):
    def write(self, checked: Checked) -> None:
        origin, position, verdict = checked
        member = {"member": origin.member} if origin.member else {}
        print(json.dumps({"file": origin.file, "index": position, **member, **verdict}))


class TableReport(Report):
    """The columns have fixed widths, since a row is written before the next is known."""

    COLOURS = {"valid": "green", "differs": "yellow", "invalid": "red"}

    def __init__(self) -> None:
        super().__init__()
        self._origin: Origin | None = None
        self._width = min(shutil.get_terminal_size((110, 24)).columns, 110)

    def write(self, checked: Checked) -> None:
        origin, position, verdict = checked
        if origin != self._origin or position == 0:
            self._write_heading(origin)

        standing = _standing(verdict)
        players = _fitted(printable(_line_up(verdict["players"])), PLAYERS_WIDTH)
        mark = typer.style(f"{standing:7}", fg=self.COLOURS[standing], bold=standing != "valid")
        result = printable(_result(verdict))
        typer.echo(f"{position:5}  {players}  {verdict['actions']:7}  {mark}  {result}".rstrip())

        if verdict["valid"] and (score := _score(verdict["final"] or {}, verdict["players"])):
            self._write_note(score, dim=True)
        for issue in verdict["issues"]:
            self._write_issue(origin, verdict, issue)

    def _write_heading(self, origin: Origin) -> None:
        if self._origin:
            typer.echo()
        self._origin = origin

        typer.secho(printable(str(origin)), bold=True)
        typer.secho(f"{'Game':>5}  {'Players':{PLAYERS_WIDTH}}  Actions  Verdict  Result", dim=True)

    def _write_issue(self, origin: Origin, verdict: Verdict, issue: Issue) -> None:
        place = f"{origin}:{issue['line']}" if issue["line"] else str(origin)
        is_refusal = issue["action_index"] is not None and issue["code"] != UNREADABLE
        action = f" action {issue['action_index']}:" if is_refusal else ""
        typer.echo(INDENT + printable(f"{place}:{action} {issue['message']}"))

        if issue["rule_id"]:
            law = _laws(verdict["ruleset"]).get(issue["rule_id"].partition("#")[2])
            self._write_note(f"{issue['rule_id']}: {law}" if law else issue["rule_id"])

    def _write_note(self, text: str, dim: bool = False) -> None:
        lines = textwrap.wrap(printable(text), max(self._width - len(INDENT), 40), break_long_words=False)
        typer.secho("\n".join(INDENT + line for line in lines), dim=dim)

    def close(self) -> None:
        if not self.games:
            return

        counts = self.counts
        parts = [f"{counts['valid']:,} valid", f"{counts['invalid']:,} invalid"]
        if counts["differs"]:
            parts.append(f"{counts['differs']:,} legal but with another result declared")
        unread = f" {counted(counts['unread'], 'file')} could not be read." if counts["unread"] else ""
        typer.echo(f"\n{counted(self.games, 'game')}: {', '.join(parts)}.{unread}")


def _fitted(text: str, width: int) -> str:
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 3) + "..."


def _line_up(players: list[str]) -> str:
    if len(players) == 2:
        return " v ".join(players)
    names = ", ".join(players[:PLAYERS_WIDTH])
    return names if cell_len(names) <= PLAYERS_WIDTH else f"{counted(len(players), 'player')}: {names}"


def _result(verdict: Verdict) -> str:
    outcome = verdict["outcome"]
    if outcome is None or not verdict["valid"]:
        return ""
    if outcome["evidence_required"]:
        return f"needs {'; '.join(outcome['evidence_required'])}"
    if outcome["status"] != "terminal":
        return "ended off the record" if verdict["declared"] == "unverifiable" else "not finished"

    reason = "" if outcome["reason"] in USUAL_ENDINGS else f" ({outcome['reason'].replace('_', ' ')})"
    return _headline(outcome["winners"], outcome["result_kind"]) + reason


def _headline(winners: list[str], kind: str) -> str:
    if not winners:
        return "finished" if kind in ("other", "ranking") else kind.replace("_", " ")
    *others, last = winners
    return f"{', '.join(others)} and {last} win" if others else f"{last} wins"


def _score(final: dict[str, Any], players: list[str]) -> str:
    """What a newspaper would print. The rest of a summary is for programs."""
    if final.get("scoreline"):
        return str(final["scoreline"])
    if isinstance(final.get("standings"), list):
        return _podium(final["standings"], players)

    points = final.get("stacks") or final.get("score")
    if isinstance(points, list) and len(points) == len(players) and any(points):
        return ", ".join(f"{player} {_figure(each)}" for player, each in zip(players, points, strict=True))
    return ""


def _podium(standings: list[Any], players: list[str]) -> str:
    """The first three places, with all who share one; if nobody is placed, why not."""
    rows = [row for row in standings if isinstance(row, dict) and row.get("player") in range(len(players))]
    placed = sorted((row for row in rows if row.get("place") in PODIUM), key=itemgetter("place"))
    lines = [f"{row['place']}. {players[row['player']]} {row.get('mark') or ''}".rstrip() for row in placed]
    out = [f"{players[row['player']]} {str(row['status']).upper()}" for row in rows if row.get("status")]
    return ", ".join(lines[:MOST_NAMED] or out[: len(PODIUM)])


def _figure(points: object) -> str:
    return str(points).removesuffix(".0")


@lru_cache(maxsize=64)
def _laws(ruleset: str | None) -> dict[str, str]:
    try:
        return {law["id"]: law["text"] for law in describe(ruleset or "")["rules"]}
    except RuleError:
        return {}
