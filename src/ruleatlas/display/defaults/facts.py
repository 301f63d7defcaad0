"""Whatever a summary says that no particular part shows: as facts, as a table by player, or as lists."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.display.parts import Facts, Part, Table
from ruleatlas.display.parts.cards import SUIT_SYMBOLS
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, is_blank, phrase
from ruleatlas.games.cards.pack import SUIT_NAMES

SEAT_KEYS = frozenset(
    {
        "player",
        "side",
        "winner",
        "loser",
        "turn",
        "to_act",
        "dealer",
        "declarer",
        "leader",
        "button",
        "server",
    }
    | {"receiver", "restart", "possession", "batting", "hammer", "attacker", "defender", "draw_offer"}
)
"""The names under which a number is a seat."""

SUIT_KEYS = ("suit", "trump", "trumps", "named")
MOST_ROWS = 12
MOST_COLUMNS = 5
"""With more facts than this about each player, the players become the columns."""


def told(sight: Sight, key: str, value: Any) -> str:
    """A value in words, with players' names for seats."""
    seats = value if isinstance(value, list) else [value]
    if key in SEAT_KEYS and all(map(sight.is_seat, seats)):
        return ", ".join(sight.names[seat] for seat in seats)
    if key.endswith("_ms") and isinstance(value, int):
        return f"{value / 1000:.10g} s"
    if key in SUIT_KEYS and isinstance(value, str) and value in SUIT_NAMES:
        return f"{SUIT_SYMBOLS[value]} {SUIT_NAMES[value]}"
    if isinstance(value, dict):
        return phrase(
            {name: part if part is True else told(sight, name, part) for name, part in value.items()}
        )
    return phrase(value)


def facts(sight: Sight, values: Mapping[str, Any]) -> Facts:
    """Those of some values that are not blank. One that is true shows its name alone."""
    shown = {key: value for key, value in values.items() if not is_blank(value)}
    return Facts(
        [(heading(key), "" if value is True else told(sight, key, value)) for key, value in shown.items()]
    )


def by_player(sight: Sight, values: Mapping[str, Sequence[Any]], title: str = "") -> Table:
    """A table of values that are each a list by seat."""
    columns = {
        heading(key): [phrase(item) for item in items] for key, items in values.items() if not is_blank(items)
    }
    if len(columns) > MOST_COLUMNS or (len(sight.names) == 2 and len(columns) > 2):
        return Table(title, ["", *sight.names], [[name, *items] for name, items in columns.items()])
    rows = [[name, *(items[seat] for items in columns.values())] for seat, name in enumerate(sight.names)]
    return Table(title, ["", *columns], rows if columns else [], highlighted=sight.to_act)


def listing(sight: Sight, title: str, entries: Sequence[Json]) -> Table:
    """The latest of some entries, with a column for each key."""
    latest = entries[-MOST_ROWS:]
    keys = list(dict.fromkeys(key for entry in latest for key, value in entry.items() if not is_blank(value)))
    rows = [[told(sight, key, entry.get(key)) for key in keys] for entry in latest]
    return Table(title, [heading(key) for key in keys], rows if keys else [])


def the_rest(sight: Sight, shown: Collection[str], values: Json | None = None) -> list[Part]:
    """Parts for all of the summary, or of other values, but the keys already shown."""
    loose, seated, lists = {}, {}, []
    # A field's facts about each entrant are in its standings, so a list of the same length is a coincidence.
    has_seats = "standings" not in sight.summary
    for key, value in (sight.summary if values is None else values).items():
        if key in shown or is_blank(value):
            continue
        entries = isinstance(value, list) and all(isinstance(item, dict) for item in value)
        if entries and (not sight.is_per_seat(value) or any(SEAT_KEYS & item.keys() for item in value)):
            lists.append(listing(sight, heading(key), value))
        elif has_seats and sight.is_per_seat(value) and key not in SEAT_KEYS:
            seated[key] = value
        else:
            loose[key] = value
    return [facts(sight, loose), by_player(sight, seated), *lists]
