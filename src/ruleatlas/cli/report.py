"""The verdicts of `check` as they arrive: lines of JSON for programs, a table for people."""

import json
import shutil
import sys
import textwrap
from collections import Counter
from functools import lru_cache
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
LONGEST_SCORE = 70
PODIUM = 3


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
        players = _fitted(printable(" v ".join(verdict["players"][:20])), PLAYERS_WIDTH)
        mark = typer.style(f"{standing:7}", fg=self.COLOURS[standing], bold=standing != "valid")
        result = printable(_result(verdict))
        typer.echo(f"{position:5}  {players}  {verdict['actions']:7}  {mark}  {result}".rstrip())

        if verdict["valid"] and (score := _score(verdict["final"] or {})):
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


def _result(verdict: Verdict) -> str:
    outcome = verdict["outcome"]
    if outcome is None or not verdict["valid"]:
        return ""
    if outcome["evidence_required"]:
        return f"needs {'; '.join(outcome['evidence_required'])}"
    if outcome["status"] != "terminal":
        return "ended off the record" if verdict["declared"] == "unverifiable" else "not finished"

    winners = outcome["winners"]
    if winners:
        headline = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'}"
    else:
        headline = {"other": "over"}.get(outcome["result_kind"], outcome["result_kind"].replace("_", " "))
    return f"{headline} ({outcome['reason'].replace('_', ' ')})"


def _score(final: dict[str, Any]) -> str:
    return str(final.get("scoreline") or _podium(final) or _facts(final))


def _podium(final: dict[str, Any]) -> str:
    standings = final.get("standings")
    rows = standings[:PODIUM] if isinstance(standings, list) else []
    marks = [row["mark"] for row in rows if isinstance(row, dict) and isinstance(row.get("mark"), str)]
    return f"best marks {', '.join(marks)}" if marks else ""


def _facts(final: dict[str, Any]) -> str:
    """The scoreboard, less what is empty, zero or too long to take in at a glance."""
    shown = {key: _spoken(value) for key, value in final.items() if not _is_blank(value)}
    return "; ".join(
        f"{key.replace('_', ' ')} {text}" for key, text in shown.items() if len(text) <= LONGEST_SCORE
    )


def _is_blank(value: Any) -> bool:
    return all(map(_is_blank, value)) if isinstance(value, list) else value in (None, 0, "", "0", {})


def _spoken(value: Any) -> str:
    if isinstance(value, list):
        is_score = len(value) == 2 and all(type(side) is int and side >= 0 for side in value)
        return ("-" if is_score else ", ").join(map(_spoken, value))
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {_spoken(item)}" for key, item in value.items()) + ")"
    return {None: "-", True: "yes", False: "no"}[value] if isinstance(value, bool | None) else str(value)


@lru_cache(maxsize=64)
def _laws(ruleset: str | None) -> dict[str, str]:
    try:
        return {law["id"]: law["text"] for law in describe(ruleset or "")["rules"]}
    except RuleError:
        return {}
