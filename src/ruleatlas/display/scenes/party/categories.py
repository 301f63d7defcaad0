"""The sheets of Categories side by side, and the answers that await a verdict."""

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display import printed
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Facts, Scene, Table
from ruleatlas.display.sight import Sight

_SHEETS_ABREAST = 3
_MOST_ROUNDS = 6
_MOST_VERDICTS = 8


@draws("categories")
def categories(sight: Sight) -> Scene:
    summary, rounds = sight.summary, sight.options["rounds"]
    news = {"round": f"{len(sight.data['letters']) or 1} of {rounds}"}
    seats = sight.seats
    if summary["phase"] == "writing":
        seats = range(sight.near, sight.near + 1)
    sheets = [
        _sheets(sight, seats[at : at + _SHEETS_ABREAST]) for at in range(0, len(seats), _SHEETS_ABREAST)
    ]
    verdicts = _verdicts(_due(sight)[:_MOST_VERDICTS])
    scene = Scene([*sheets, facts(sight, news), verdicts, _waiting(sight), _scores(sight)])
    drawn = scene.targets()

    def tick_or_cross(action: Json) -> list[list[str]]:
        is_verdict = action["type"] in ("judge", "vote")
        return [[target]] if is_verdict and (target := _target(**action["params"])) in drawn else []

    return replace(scene, clicks=("category answer valid",), ways=tick_or_cross)


def _target(category: str, answer: str, valid: bool) -> str:
    """Spaces part a target's values, so those within one do not break. The rules read both kinds alike."""
    values = (category, answer, "yes" if valid else "no")
    return " ".join("\N{NO-BREAK SPACE}".join(value.split()) for value in values)


def _sheets(sight: Sight, seats: range) -> Table:
    """An answer that does not count is struck out."""
    data = sight.data
    rows = [[name, *(data["sheets"][seat].get(name, "–") for seat in seats)] for name in data["categories"]]
    standing = {
        (answer["category"], seat)
        for answer in data["answers"]
        if answer["valid"] is not False
        for seat in answer["writers"]
    }
    struck = [
        (row, column)
        for row, name in enumerate(data["categories"])
        for column, seat in enumerate(seats, start=1)
        if data["phase"] != "writing" and name in data["sheets"][seat] and (name, seat) not in standing
    ]
    title = f"Letter {sight.summary['letter']}" if sight.summary["letter"] else ""
    return Table(title, ["", *map(sight.name, seats)], rows, struck=struck)


def _due(sight: Sight) -> list[Json]:
    """The answers without a verdict; under a vote, those on which the viewer has a say."""
    voter = sight.seat if sight.options["judging"] == "vote" else None
    return [
        answer
        for answer in sight.data["answers"]
        if answer["valid"] is None
        and voter not in answer["writers"] + answer["accepted_by"] + answer["rejected_by"]
    ]


def _verdicts(due: list[Json]) -> Board | None:
    spots = []
    for y, answer in enumerate(due):
        tick = printed.key(_target(answer["category"], answer["text"], True), "✓", tone="green")
        cross = printed.key(_target(answer["category"], answer["text"], False), "✗", tone="red")
        spots += [
            replace(printed.key(None, answer["text"], answer["category"]), x=3.5, y=y, width=7),
            replace(tick, name=f"accept {answer['text']}", x=7.75, y=y, width=1.5),
            replace(cross, name=f"reject {answer['text']}", x=9.25, y=y, width=1.5),
        ]
    return printed.keypad(spots) if spots else None


def _waiting(sight: Sight) -> Facts | None:
    phase, options = sight.data["phase"], sight.options
    if phase == "judging" and options["judging"] == "official":
        return Facts([("Waiting for the official", "judge, or accept_remaining")])
    if phase == "writing":
        endings = "time_up" if options["stop"] == "timer" else "stop, or the official's time_up"
        return Facts([("The round ends with", endings)])
    return None


def _scores(sight: Sight) -> Table | None:
    rounds = list(zip(sight.data["letters"], sight.data["scores"], strict=False))[-_MOST_ROUNDS:]
    rows = [
        [name, *(str(scores[seat]) for _, scores in rounds), str(sight.summary["score"][seat])]
        for seat, name in enumerate(sight.names)
    ]
    headings = ["", *(letter for letter, _ in rounds), "Total"]
    return Table("", headings, rows, strong=len(rounds) + 1) if rounds else None
