"""What the card scenes share: the score sheet, the notes under names, and suits in words."""

from collections.abc import Mapping, Sequence

from ruleatlas.display.parts import Cards, Table
from ruleatlas.display.parts.cards import SUIT_SYMBOLS
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, heading, joined
from ruleatlas.games.cards.pack import SUIT_NAMES

MOST_HANDS = 5
GERMAN_SUITS = {"C": "acorns", "D": "bells", "H": "hearts", "S": "leaves"}
SWISS_SUITS = GERMAN_SUITS | {"H": "roses", "S": "shields"}
ITALIAN_SUITS = {"C": "batons", "D": "coins", "H": "cups", "S": "swords"}


def suit_words(suit: str | None, names: Mapping[str, str] = SUIT_NAMES) -> str:
    """A suit by its symbol and its name in the game's own pack; any other trumps as they are called."""
    if suit is None:
        return ""
    return f"{SUIT_SYMBOLS[suit]} {names[suit]}" if suit in names else heading(suit)


def side_names(sight: Sight) -> list[str]:
    teams = sight.summary.get("teams")
    return [" & ".join(map(sight.name, team)) for team in teams] if teams else sight.names


def score_sheet(sight: Sight, line_name: str = "Hand") -> Table | None:
    """What the hand just ended was scored for, or else the latest hands; and then the totals."""
    sheet, totals = sight.data["sheet"], sight.data["totals"]
    if not any(totals):
        return None
    if sheet and sight.data["phase"] == "ended":
        title, rows = f"{line_name} {len(sheet)}", itemised(sheet[-1])
    else:
        numbered = list(enumerate(sheet, start=1))[-MOST_HANDS:]
        title = "Score"
        rows = [
            [f"{line_name} {number}", *(str(sum(items.values())) for items in line)]
            for number, line in numbered
        ]
    total = ["Total", *map(str, totals)]
    return Table(title, ["", *side_names(sight)], [*rows, total], highlighted=[len(rows)])


def itemised(line: Sequence[Mapping[str, int]]) -> list[list[str]]:
    names = dict.fromkeys(name for items in line for name in items)
    return [[heading(name), *(str(items.get(name, "")) for items in line)] for name in names]


def notes(sight: Sight, *columns: Sequence[object]) -> list[str]:
    """For each seat, its entry in each column; or, where that says nothing, who dealt."""
    return [
        joined(column[seat] for column in columns) or "dealer" * (seat == sight.data["dealer"])
        for seat in sight.seats
    ]


def roles(sight: Sight, **holders: int | Sequence[int] | None) -> list[str]:
    """A column of the words that some seats bear, such as `declarer`."""
    seats = {role: held if isinstance(held, Sequence) else [held] for role, held in holders.items()}
    return [joined(role.replace("_", " ") for role in seats if seat in seats[role]) for seat in sight.seats]


def tricks(sight: Sight) -> list[str]:
    return [counted(won, "trick") if won else "" for won in sight.summary["tricks"]]


def points(values: Sequence[int]) -> list[str]:
    return [f"{value} pts" if value else "" for value in values]


def lying(*groups: Cards) -> list[Cards]:
    """Those of some piles that hold a card."""
    return [cards for cards in groups if cards.cards]
