"""Retrosheet event files: a season's home games of one club, each starting at an `id` line."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from ruleatlas.core import quoted
from ruleatlas.match import replay
from ruleatlas.records.formats.retrosheet_plays import read_play, runs_written
from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Source, Transcript, Unreadable, player_ids, split_before

STARTS_GAME = re.compile(r'\s*"?id"?\s*,', re.IGNORECASE)
OWN_LINE = re.compile(
    r'^\s*"?(info"?\s*,\s*"?(visteam|hometeam)|version"?\s*,\s*"?\d)', re.IGNORECASE | re.MULTILINE
)
POSITIONS = (
    "pitcher",
    "catcher",
    "first_base",
    "second_base",
    "third_base",
    "shortstop",
    "left_field",
    "centre_field",
    "right_field",
    "designated",
    "pinch_hitter",
    "pinch_runner",
)
STOPPED = re.compile(r"\b(called|stopped|halted|rain|darkness|curfew)", re.IGNORECASE)
DOS_END = "\x1a"
FOLLOWED = ("pitcher", "catcher", "designated")
PASSED_OVER = ("version", "info", "com", "data", "badj", "padj", "radj", "presadj", "id")
"""Lines that are read beforehand, or that change no out, run or place in the order."""

Row = tuple[int, str, list[str]]
"""A line's number, its type and its other fields."""


def split(source: Source) -> Iterator[Chunk]:
    return split_before(source, STARTS_GAME.match)


def rows(chunk: Chunk) -> Iterator[Row]:
    for number, line in chunk.numbered_lines():
        try:
            fields = next(csv.reader([line], skipinitialspace=True), []) if '"' in line else line.split(",")
        except csv.Error as error:
            raise Unreadable(f"the line cannot be read: {error}", number) from None
        fields = [field.replace(DOS_END, "").strip() for field in fields]
        if any(fields):
            yield number, fields[0].lower(), fields[1:]


def translate(chunk: Chunk) -> Transcript:
    return GameReader(list(rows(chunk))).read()


class GameReader:
    def __init__(self, lines: list[Row]) -> None:
        self.lines = lines
        self.info = {
            fields[0].lower(): fields[1] for _, kind, fields in lines if kind == "info" and fields[1:]
        }
        names = player_ids([self.info.get("visteam"), self.info.get("hometeam")], ["Visitors", "Home"])
        self.game = Transcript("S015", names, metadata={"id": "".join(lines[0][2][:1]), **self.info})
        self.slots: list[dict[int, str]] = [{}, {}]
        """Who holds each place in the order. Slot 0 is a pitcher who does not bat."""
        self.roles: list[dict[str, str]] = [{}, {}]
        self.sides: dict[str, int] = {}
        self.starts: dict[int, int] = {}
        """The line on which each side's starters begin."""
        self.named = False
        self.out_of_turn = False
        self.runs = [0, 0]

    def read(self) -> Transcript:
        game, start = self.game, self.lines[0][0]
        game.variant = self.options()
        if self.info.get("htbf", "").lower() == "true":
            game.add(start, "toss", side=1, choice="bat")

        for line, kind, fields in self.lines:
            try:
                self.read_line(line, kind, fields)
            except ValueError:
                raise Unreadable(
                    f"{quoted(','.join([kind, *fields]))} is not understood", line, game
                ) from None

        winner = self.sides.get(self.info.get("wp", ""))
        self.add_call(winner)
        game.declare(start, winners=None if winner is None else [winner], final={"runs": self.runs})
        return game

    def add_call(self, winner: int | None) -> None:
        """A game that a closing comment says was stopped ends there: won if it has a winning pitcher, or tied."""
        closing = takewhile(lambda row: row[1] != "play", reversed(self.lines))
        said = [line for line, kind, fields in closing if kind == "com" and STOPPED.search(",".join(fields))]
        if not said or (winner is None and self.runs[0] != self.runs[1]):
            return
        match, refusal = replay(self.game.record())
        if not (refusal or match.is_over):
            self.game.add(said[-1], "abandon", reason="called")
            self.game.add(said[-1], "official_result", winner=winner, score=self.runs)

    def options(self) -> dict[str, Any]:
        info = self.info
        starts_with_one = any(kind == "start" and fields[4:5] == ["10"] for _, kind, fields in self.lines)
        options: dict[str, Any] = {
            "designated_hitter": starts_with_one or info.get("usedh", "").lower() == "true"
        }
        if info.get("innings", "9") != "9":
            options["innings"] = int(info["innings"]) if info["innings"] in ("6", "7") else info["innings"]
        if info.get("tiebreaker") == "2" or any(kind == "radj" for _, kind, _ in self.lines):
            options["extra_runner"] = "second"
        return options

    def read_line(self, line: int, kind: str, fields: list[str]) -> None:
        if kind in ("play", "sub") and not self.named:
            self.add_lineups()
        if kind == "play":
            self.add_play(line, *self.first(6, fields))
        elif kind == "sub":
            self.add_substitution(line, *self.appearance(fields))
        elif kind == "start" and not self.named:
            member, side, slot, position = self.appearance(fields)
            if slot in self.slots[side]:
                raise Unreadable(f"slot {slot} already has a starter", line, self.game)
            self.starts.setdefault(side, line)
            self.slots[side][slot] = self.roles[side][position] = member
        elif kind == "ladj":
            self.out_of_turn = True
        elif kind not in PASSED_OVER:
            raise ValueError(kind)

    def first(self, count: int, fields: list[str]) -> list[str]:
        if len(fields) < count or any(fields[count:]):
            raise ValueError(fields)
        return fields[:count]

    def appearance(self, fields: list[str]) -> tuple[str, int, int, str]:
        member, _, side, slot, position = self.first(5, fields)
        if side not in ("0", "1") or not 0 <= int(slot) <= 9 or not 1 <= int(position) <= len(POSITIONS):
            raise ValueError(fields)
        self.sides[member] = int(side)
        return member, int(side), int(slot), POSITIONS[int(position) - 1]

    def add_lineups(self) -> None:
        self.named = True
        for side, (slots, roles) in enumerate(zip(self.slots, self.roles, strict=True)):
            if slots:
                members = [slots[slot] for slot in sorted(slots) if slot]
                named: dict[str, Any] = {role: roles[role] for role in FOLLOWED if role in roles}
                self.game.add(self.starts[side], "lineup", side=side, members=members, **named)

    def add_substitution(self, line: int, member: str, side: int, slot: int, position: str) -> None:
        slots, roles = self.slots[side], self.roles[side]
        leaving = slots.get(slot)
        change: dict[str, Any] = {"side": side, "position": position}
        if position == "pitcher" or roles.get("pitcher") in (member, leaving):
            change["reason"] = "authorised"  # A file does not say whether a pitcher who left early was hurt.
        if leaving == member:
            self.game.add(line, "change_position", member=member, **change)
        else:
            self.game.add(line, "substitute", member_out=leaving, member_in=member, **change)
        slots[slot] = roles[position] = member

    def add_play(self, line: int, *fields: str) -> None:
        inning, side, batter, _, _, text = fields
        if side not in ("0", "1"):
            raise ValueError(side)
        if text.upper().rstrip("#!?") == "NP":
            return

        params = read_play(text)
        self.runs[int(side)] += runs_written(params)
        self.out_of_turn = self.out_of_turn or "/BOOT" in text.upper()
        if self.out_of_turn:
            params["out_of_turn"] = True
        self.game.add(line, "play", side=int(side), inning=int(inning), batter=batter, **params)


FORMAT = Format(
    name="retrosheet",
    title="Retrosheet event file",
    games=("S015",),
    suffixes=(".evn", ".eva", ".eve", ".evf", ".evr", ".edn", ".eda", ".edf", ".edr"),
    sniff=OWN_LINE.search,
    split=split,
    translate=translate,
    longest=MAX_NOTATION,
)
