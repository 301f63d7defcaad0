"""Bouts that judges mark: the master scorecard."""

from ruleatlas.display.defaults.facts import by_player
from ruleatlas.display.defaults.sports import judges
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.combat.captions import caption, columns, won_or_lost
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import clipped, phrase

LONGEST_JUDGE = 9


@draws("boxing", "muay_thai", "mma", "savate")
def on_the_cards(sight: Sight) -> Scene:
    summary = sight.summary
    totals = [(f"J{number}", card["total"]) for number, card in enumerate(summary["scorecards"], 1)]
    verdicts = summary["score"] if any(summary["score"]) else ["–", "–"]
    return Scene(
        [
            columns(sight, totals, "Cards", verdicts, caption(sight)),
            _master_card(sight),
            _calls(sight, "knockdowns", "warnings", "deductions"),
        ]
    )


def _master_card(sight: Sight) -> Table:
    """A row for each round, and a column for each judge."""
    cards = sight.summary["scorecards"]
    rows = [
        [
            str(index + 1),
            *(phrase(card["rounds"][index]) if index < len(card["rounds"]) else "" for card in cards),
        ]
        for index in range(max((len(card["rounds"]) for card in cards), default=0))
    ]
    if rows and any(deductions := sight.summary["deductions"]):
        rows.append(["Deducted", *[phrase(deductions)] * len(cards)])
    if rows:
        rows.append(["Total", *(phrase(card["total"]) for card in cards)])
    headings = ["Round", *(clipped(card["judge"], LONGEST_JUDGE) for card in cards)]
    return Table(" – ".join(sight.names), headings, rows, highlighted=[len(rows) - 1])


def _calls(sight: Sight, *keys: str) -> Table:
    """The referee's calls of each kind that there has been."""
    return by_player(sight, {key: sight.summary[key] for key in keys if any(sight.summary.get(key, ()))})


@draws("sanda")
def sanda(sight: Sight) -> Scene:
    summary = sight.summary
    rounds = [
        (f"R{number}", won_or_lost(sight, winner))
        for number, winner in enumerate(summary["round_winners"], 1)
    ]
    tallies = summary["tallies"] or list(sight.data["scorecards"].values())
    marks = {name: [tally[seat] for tally in tallies] for seat, name in enumerate(sight.names)}
    return Scene(
        [
            columns(sight, rounds, "Rounds", summary["score"], caption(sight)),
            judges(f"Round {summary['round']}", marks) if tallies else None,
            _calls(sight, "exits", "counts", "warnings", "admonitions"),
        ]
    )
