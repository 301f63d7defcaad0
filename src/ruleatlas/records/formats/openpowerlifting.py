"""OpenPowerlifting's meet results: a CSV with one lifter to a row, in which each class is one contest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from ruleatlas.records.reader import Chunk, Format, Source, Transcript, Unreadable, player_ids
from ruleatlas.records.table import Row, has_columns, read_table

COLUMNS = ("name", "place")
TOTAL_HEADINGS = ("totalkg", "total_kg")
CLASS_COLUMNS = ("meetname", "date", "sex", "equipment", "division", "weightclasskg", "event")
EVENTS = {"SBD": "full", "B": "bench", "D": "deadlift", "BD": "push_pull"}
LIFTS = {"S": "squat", "B": "bench", "D": "deadlift"}
SEXES = {"M": "male", "F": "female"}
CLASSIC = ("", "raw", "classic", "wraps", "straps")
LARGEST_CLASS = 100
UNPLACED = ("DQ", "DD", "NS", "G")
KILOGRAMS = re.compile(r"[+-]?[0-9]{1,4}(?:\.[0-9]{1,9})?(?:[eE]\+?0?[0-2])?")
BOOKKEEPERS_NEGATIVE = re.compile(r"^\((.*)\)$|^(.+)-$")


class Entry(NamedTuple):
    line: int
    name: str
    place: int | None
    code: str
    total_g: int
    params: dict[str, Any]


def split(source: Source) -> Iterator[Chunk]:
    classes: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in map(_plainly_spelt, read_table(source, *COLUMNS)):
        classes[tuple(_spelling(row.cells.get(column, "")) for column in CLASS_COLUMNS)].append(row)
    for rows in classes.values():
        yield Chunk(rows[0].line, context=rows)


def _plainly_spelt(row: Row) -> Row:
    return row._replace(
        cells={name.replace("_", ""): normalize("NFKC", cell) for name, cell in row.cells.items()}
    )


def _spelling(cell: str) -> str:
    return cell.casefold().replace(",", ".").removesuffix(".0")


def translate(chunk: Chunk) -> Transcript:
    first = chunk.context[0].cells
    event = first.get("event", "").upper() or "SBD"
    if event not in EVENTS:
        raise Unreadable(f"the event {event[:20]!r} is not one of {', '.join(EVENTS)}", chunk.line)

    if len(chunk.context) > LARGEST_CLASS:
        raise Unreadable(f"the class is past the limit of {LARGEST_CLASS} lifters", chunk.line)

    entries = [read_entry(row, [LIFTS[letter] for letter in event]) for row in chunk.context]
    equipment = "classic" if first.get("equipment", "").lower() in CLASSIC else "equipped"
    names = player_ids([entry.name for entry in entries], [f"row {seat + 1}" for seat in range(len(entries))])
    meet = Transcript("S138", names, {"event": EVENTS[event], "equipment": equipment})
    meet.metadata = {column: first[column] for column in CLASS_COLUMNS if column in first}

    inseparable = _inseparable(entries)
    for seat, entry in enumerate(entries):
        stated = {"place": entry.place, "only_best": True} if seat in inseparable else {}
        _add_entry(meet, seat, entry, stated)
    meet.add(chunk.line, "confirm")

    if all(entry.place or entry.code for entry in entries):
        totals = [entry.total_g / 1000 if entry.place else None for entry in entries]
        meet.declare(chunk.line, final={"totals": totals, "places": [entry.place for entry in entries]})
    return meet


def _add_entry(meet: Transcript, seat: int, entry: Entry, stated: dict[str, Any]) -> None:
    has_lifted = entry.total_g or any(f"{lift}_g" in entry.params for lift in LIFTS.values())
    if entry.code == "NS" and not has_lifted:
        meet.add(entry.line, "status", player=seat, code="dns")
        return

    meet.add(entry.line, "sheet", player=seat, **entry.params | stated)
    if entry.code in ("DD", "NS"):
        meet.add(entry.line, "disqualify", player=seat, reason="doping" if entry.code == "DD" else "no show")
    elif entry.code == "G":
        meet.add(entry.line, "status", player=seat, code="nc")


def _inseparable(entries: list[Entry]) -> set[int]:
    """Those in a tie that bodyweights do not break. The file has no flights or lots, so its places must."""
    by_total: dict[int, dict[int, int | None]] = defaultdict(dict)
    for seat, entry in enumerate(entries):
        if entry.place:
            by_total[entry.total_g][seat] = entry.params.get("bodyweight_g")

    seats = set()
    for tied in by_total.values():
        counts = Counter(tied.values())
        seats |= {
            seat for seat, weight in tied.items() if len(tied) > 1 and (counts[weight] > 1 or None in counts)
        }
    return seats


def read_entry(row: Row, lifts: list[str]) -> Entry:
    cells, params = row.whole(), _read_lifts(row, lifts)
    total_g = grams(row, "totalkg")
    if total_g > 0 and not params:
        params["total_g"] = total_g
    if bodyweight_g := grams(row, "bodyweightkg"):
        params["bodyweight_g"] = bodyweight_g
    if sex := SEXES.get(cells.get("sex", "").upper()):
        params["sex"] = sex

    place = cells["place"].upper().removesuffix(".0").rstrip(".")
    if re.fullmatch(r"[1-9][0-9]{0,2}", place):
        return Entry(row.line, cells["name"], int(place), "", total_g, params)
    if place and place not in UNPLACED:
        raise Unreadable(
            f"the place {place[:20]!r} is not a number or one of {', '.join(UNPLACED)}", row.line
        )
    return Entry(row.line, cells["name"], None, place, total_g, params)


def _read_lifts(row: Row, lifts: list[str]) -> dict[str, Any]:
    params: dict[str, Any] = {}
    for lift in lifts:
        loads = [grams(row, f"{lift}{number}kg") for number in (1, 2, 3)]
        if not any(loads) and (best := grams(row, f"best3{lift}kg")):
            loads, params["only_best"] = [best], True
        if any(loads):
            params[f"{lift}_g"] = loads
        if any(load % 2_500 for load in loads):
            params["record"] = True  # the file does not flag record attempts
    return params


def grams(row: Row, column: str) -> int:
    text = row.cells.get(column, "").replace(",", ".").replace("−", "-")
    text = BOOKKEEPERS_NEGATIVE.sub(r"-\1\2", text)
    if text and not KILOGRAMS.fullmatch(text):
        raise Unreadable(f"{text[:20]!r} under {column} is not a number of kilograms", row.line)
    return round(Fraction(text or 0) * 1000)


FORMAT = Format(
    name="openpowerlifting",
    title="OpenPowerlifting meet results (CSV)",
    games=("S138",),
    suffixes=(".csv", ".tsv"),
    sniff=lambda head: any(has_columns(head, *COLUMNS, total) for total in TOTAL_HEADINGS),
    split=split,
    translate=translate,
)
