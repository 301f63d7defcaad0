"""The scene of cricket: the totals, the state of the chase and the scorecard."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Scoreboard, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined, spaced

_BEFORE_THE_BOWLER = {
    "bowled": "",
    "caught": "ct ",
    "lbw": "lbw ",
    "stumped": "st ",
    "hit_wicket": "hit wkt ",
}
_EXTRAS = {"byes": "b", "leg_byes": "lb", "wides": "w", "no_balls": "nb", "penalty": "pen"}


@draws("cricket")
def cricket(sight: Sight) -> Scene:
    summary = sight.summary
    latest = summary["scorecards"][-1] if summary["scorecards"] else None
    return Scene(
        [
            _scoreboard(sight),
            latest and _batting(sight, latest),
            latest and _bowling(sight, latest),
            facts(sight, {key: summary[key] for key in ("ending", "awarded_score")}),
        ]
    )


def _scoreboard(sight: Sight) -> Scoreboard:
    """Each side's latest total is large, with all its innings underneath."""
    play = sight.summary["play"]
    scores, notes = [], []
    for side in sight.seats:
        cards = [card for card in sight.summary["scorecards"] if card["side"] == side]
        totals = [card["total"] for card in cards if not card["super_over"] and card["closed"] != "forfeited"]
        scores.append(totals[-1] if totals else "–")
        notes.append([_innings_note(sight, card, number) for number, card in enumerate(cards)])
    caption = _state_of_play(play) if play else _margin(sight.summary["margin"])
    return Scoreboard(sight.names, scores, caption, notes, play and play["batting"])


def _innings_note(sight: Sight, card: Json, number: int) -> str:
    if card["super_over"]:
        return f"Super over {card['runs']}/{card['wickets']}"
    if sight.options["format"] == "multi_day":
        return f"{'2nd' if number else '1st'} innings {card['total']}"
    return _duration(sight, card)


def _duration(sight: Sight, card: Json) -> str:
    return counted(card["balls"], "ball") if sight.options["format"] == "hundred" else f"{card['overs']} ov"


def _state_of_play(play: Json) -> str:
    needed = play["runs_needed"] and f"{counted(play['runs_needed'], 'run')} needed"
    if needed and play["balls_left"] is not None:
        needed += f" from {counted(play['balls_left'], 'ball')}"
    return joined(["Super over" * play["super_over"], needed, "Free hit" * play["free_hit"]])


def _margin(margin: Json | None) -> str:
    if margin is None:
        return ""
    if "wickets" in margin:
        return f"Won by {counted(margin['wickets'], 'wicket')}"
    return f"Won by {'an innings and ' if 'innings' in margin else ''}{counted(margin['runs'], 'run')}"


def _batting(sight: Sight, card: Json) -> Table:
    play = sight.summary["play"] if card["closed"] is None else None
    rows = [
        [line["member"], _how_out(line), *(str(line[key]) for key in ("runs", "balls", "fours", "sixes"))]
        for line in card["batters"]
    ]
    on_strike = [index for index, row in enumerate(rows) if play and row[0] == play["striker"]]

    extras = card["extras"]
    kinds = ", ".join(f"{short} {extras[kind]}" for kind, short in _EXTRAS.items() if extras[kind])
    rows.append(["Extras", kinds, str(extras["total"]), "", "", ""])
    rows.append(["Total", _duration(sight, card), card["total"], "", "", ""])
    title = joined([sight.names[card["side"]], "super over" * card["super_over"]])
    return Table(title, ["Batter", "", "R", "B", "4s", "6s"], rows, strong=2, highlighted=on_strike)


def _how_out(line: Json) -> str:
    if line["bowler"]:
        return f"{_BEFORE_THE_BOWLER.get(line['status'], '')}b {line['bowler']}"
    return "" if line["status"] == "unknown" else spaced(line["status"])


def _bowling(sight: Sight, card: Json) -> Table:
    play = sight.summary["play"] if card["closed"] is None else None
    spell = {"balls": "B"} if sight.options["format"] == "hundred" else {"overs": "O", "maidens": "M"}
    columns = {"member": "Bowler", **spell, "runs": "R", "wickets": "W"}
    rows = [[str(line[key]) for key in columns] for line in card["bowlers"]]
    bowling = [index for index, row in enumerate(rows) if play and row[0] == play["bowler"]]
    return Table("", list(columns.values()), rows, strong=len(columns) - 1, highlighted=bowling)
