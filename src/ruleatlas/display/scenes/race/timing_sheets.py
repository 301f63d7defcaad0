"""What the result lists of timed races share: bibs, lanes, splits, runs, and who starts next."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, result_list
from ruleatlas.display.parts import Facts, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined

MOST_SPLITS = 4

PENALTY = keyed("Pen", "penalty")
BEHIND = keyed("Behind", "gap")
CATEGORY_PLACE = keyed("Cat pl", "category_place")
REACTION = Column("RT", lambda row: f"{row['reaction_ms'] / 1000:.3f}" if "reaction_ms" in row else None)


def _why(row: Json) -> str:
    """What explains a status, or else warns of one."""
    reasons = [each.get("reason") for each in (row, *row.get("runs", ()))]
    warned = row.get("false_starts") and not row["status"] and "false start"
    return joined([*reasons, row.get("at") and f"at {row['at']}", warned])


NOTE = Column("Note", _why)


def listed(sight: Sight, title: str, key: str) -> Column:
    """A column of the present round's start list."""
    cells = {row["player"]: row.get(key) for row in sight.summary["start_list"]}
    return Column(title, lambda row: cells.get(row["player"]))


def bibs(sight: Sight) -> Column:
    slots = sight.data["rounds"][0]["slots"]
    return Column("Bib", lambda row: slots[row["player"]].get("bib"))


def splits(sight: Sight, title: Callable[[str], str] = str) -> list[Column]:
    """The points at which anyone was timed; of many, a few that are evenly spread."""
    timed = sorted((list(row.get("splits", ())) for row in sight.summary["standings"]), key=len, reverse=True)
    points = list(dict.fromkeys(point for each in timed for point in each))
    step = len(points) // (MOST_SPLITS + 1) + 1
    return [named_time(title(point), "splits", point) for point in points[step - 1 :: step]]


def named_time(title: str, key: str, name: str) -> Column:
    return Column(title, lambda row: row.get(key, {}).get(name))


def runs(sight: Sight, noun: str, best_counts: bool = False) -> list[Column]:
    """A column for each run, where there are several."""
    count = sight.summary["rounds"]
    return [_run(f"{noun} {number}", number, best_counts) for number in range(1, count + 1) if count > 1]


def _run(title: str, number: int, best_counts: bool) -> Column:
    def run(row: Json) -> Json:
        return next((each for each in row.get("runs", ()) if each["run"] == number), {})

    def cell(row: Json) -> str:
        return (run(row).get("status") or "").upper() or run(row).get("mark") or ""

    def discarded(row: Json) -> bool:
        return best_counts and run(row).get("mark") not in (None, row["mark"])

    return Column(title, cell, discarded, always=True)


def results(
    sight: Sight, columns: Sequence[Column], mark: str = "Time", after: Sequence[Column] = (BEHIND,)
) -> Table:
    """The whole field, with those who have yet to race in their starting order."""
    return _table(sight, sight.summary["standings"], columns, mark, after)


def results_by_heat(sight: Sight, columns: Sequence[Column], after: Sequence[Column] = ()) -> list[Table]:
    """A list for each heat, with its wind."""
    heats: dict[int | None, list[Json]] = {}
    for row in sight.summary["standings"]:
        heats.setdefault(row.get("heat"), []).append(row)

    tables = []
    for number, rows in heats.items():
        table, first = _table(sight, rows, columns, "Time", after), rows[0]
        wind = first.get("wind") and f"wind {first['wind']} m/s{' (assisted)' * first['wind_assisted']}"
        tables.append(replace(table, title=joined([number and f"Heat {number}", table.title, wind])))
    return tables


def _table(
    sight: Sight, rows: Sequence[Json], columns: Sequence[Column], mark: str, after: Sequence[Column]
) -> Table:
    turns = {row["player"]: turn for turn, row in enumerate(sight.summary["start_list"])}
    placed = [row for row in rows if row["place"]]
    to_come = [row for row in rows if not (row["place"] or row["status"])]
    to_come.sort(key=lambda row: turns.get(row["player"], len(turns)))
    out = [row for row in rows if row["status"] and not row["place"]]
    shown = [row | {"status": row.get("status_text", row["status"])} for row in (*placed, *to_come, *out)]
    return result_list(sight, [bibs(sight), *columns], mark, [*after, CATEGORY_PLACE, NOTE], rows=shown)


def next_up(sight: Sight, noun: str = "Run") -> Facts:
    """The round in progress, and who is next to start it."""
    summary, round_ = sight.summary, sight.data["rounds"][-1]
    if sight.data.get("stage", "open") != "open" or round_.get("cancelled"):
        return Facts([])
    rows = [(noun, f"{summary['round']} of {summary['rounds']}")] if summary.get("rounds", 1) > 1 else []
    for row in summary["start_list"]:
        run, entrant = round_["runs"][row["player"]], sight.data["entrants"][row["player"]]
        if not (run.get("started") or run.get("status") or entrant.get("status")):
            start = row.get("clock") or row.get("deficit") or row.get("course")
            return Facts([*rows, ("Next", joined([sight.names[row["player"]], start]))])
    return Facts(rows)
