"""Golf, minigolf and disc golf: the leaderboard, and the card of the round in play."""

from collections.abc import Sequence

from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Scoreboard, Table
from ruleatlas.display.scenes.target.shared import column, leaders, numbered, playoff_due, result_list
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined, phrase

NINE = 9


@draws("golf")
def golf(sight: Sight) -> Scene:
    summary, form = sight.summary, sight.options["format"]
    if form == "match":
        thru = f"thru {summary['standings'][0]['thru']}" if summary["provisional"] else ""
        top: Scoreboard | Table = Scoreboard(
            sight.names, [*map(str, summary["score"])], joined(["Holes won", summary["scoreline"], thru])
        )
    else:
        top = _leaderboard(
            sight, "Points" if form == "stableford" else "Net" if sight.options["handicap"] else "Total"
        )
    return Scene([top, playoff_due(sight, "Play-off"), *_card(sight, "Hole")])


@draws("minigolf")
def minigolf(sight: Sight) -> Scene:
    lane, to_play = sight.summary["lane"], sight.name(sight.summary["to_play"])
    next_up = Facts([(f"Lane {lane}", f"{to_play} to play")] if lane else [])
    return Scene([_leaderboard(sight), playoff_due(sight, "Play-off"), next_up, *_card(sight, "Lane")])


@draws("disc_golf")
def disc_golf(sight: Sight) -> Scene:
    order = ", ".join(map(sight.name, sight.summary["tee_order"]))
    tee = Facts([("Tee order", order)] if sight.summary["provisional"] and order else [])
    return Scene([_leaderboard(sight), playoff_due(sight, "Play-off"), tee, *_card(sight, "Hole")])


def _holes_a_round(sight: Sight) -> int:
    card = sight.data["cards"][0]
    return len(card["holes"]) // len(card["added"])


def _leaderboard(sight: Sight, mark: str = "Total") -> Table:
    holes, played = _holes_a_round(sight), column(sight, "thru")
    rounds = {
        title: [total if count > index * holes else None for total, count in zip(totals, played, strict=True)]
        for index, (title, totals) in enumerate(numbered(sight, "rounds", "R").items())
    }
    columns = {
        "To par": [
            to_par if count else None for to_par, count in zip(column(sight, "to_par"), played, strict=True)
        ],
        "Thru": [
            count % holes or "F" if count and sight.summary["provisional"] else None for count in played
        ],
        **(rounds if len(rounds) > 1 else {}),
        "Added": [sum(sight.data["cards"][seat]["added"]) or None for seat in column(sight, "player")],
        "Gross": column(sight, "gross") if mark == "Net" else [],
        "Hcp": column(sight, "handicap"),
    }
    return result_list(sight, columns, mark)


def _card(sight: Sight, unit: str) -> list[Table]:
    """The latest round that anyone shown has begun, nine holes to a table."""
    holes = _holes_a_round(sight)
    cards = {
        sight.names[row["player"]]: sight.data["cards"][row["player"]]["holes"] for row in leaders(sight)
    }
    played = [index for card in cards.values() for index, strokes in enumerate(card) if strokes is not None]
    rounds_before = max(played, default=0) // holes
    lines = [("Par", sight.data["pars"])] if sight.data.get("pars") else []
    lines += [(name, card[rounds_before * holes :]) for name, card in cards.items()]

    title = f"Round {rounds_before + 1}" if len(sight.data["cards"][0]["added"]) > 1 else ""
    tables = []
    for start in range(0, holes, NINE):
        nine = range(start, min(start + NINE, holes))
        headings = [
            unit,
            *(str(index + 1) for index in nine),
            ("Out", "In")[start > 0] if holes == 18 else "Sum",
        ]
        rows = [[name, *_nine([scores[index] for index in nine])] for name, scores in lines]
        tables.append(Table("" if start else title, headings, rows, strong=len(nine) + 1))
    return tables


def _nine(scores: Sequence[int | None]) -> list[str]:
    """A hole that was picked up is a dash, and leaves its nine without a total."""
    total = None if 0 in scores else sum(filter(None, scores)) or None
    return [*("–" if strokes == 0 else phrase(strokes) for strokes in scores), phrase(total)]
