"""Games of ends: the line score, and the pieces as they lie."""

from collections.abc import Sequence

from msgspec.structs import replace

from ruleatlas.display import printed
from ruleatlas.display.defaults.facts import by_player
from ruleatlas.display.defaults.sports import line_score
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Facts, LineScore, Part, Piece, Scene, Spot, Table
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.target.shared import caption, earlier_games, games_won
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import phrase

MOST_ENDS = 12
COLOURS: dict[Colour, str] = {"red": "Red", "blue": "Blue", "gold": "Yellow"}


@draws("curling")
def curling(sight: Sight) -> Scene:
    summary = sight.summary
    played = [list(end) for end in zip(*summary["line_score"], strict=True)]
    scheduled = min(sight.options["ends"], 8 if sight.options["format"] == "mixed_doubles" else 10)
    ends = played + [["", ""]] * (scheduled - len(played))
    remarks = [f"End {summary['end']}", f"{_to_play(sight)} ({summary['thrower']})"]
    board = _line_score(sight, ends, *remarks, hammer=True)
    return Scene([board, *_end_in_play(sight, "stones", "Button", ("red", "gold"))])


@draws("petanque")
def petanque(sight: Sight) -> Scene:
    summary = sight.summary
    last_end = summary["last_end"] and f"Time called: end {summary['last_end']} is the last"
    board = _line_score(sight, summary["periods"], f"End {summary['end']}", _to_play(sight), last_end)
    sanctions = _counts(sight, points_awarded=summary["awarded"], yellow_cards=summary["yellow_cards"])
    return Scene([board, *_end_in_play(sight, "boules", "Jack"), sanctions])


@draws("boccia")
def boccia(sight: Sight) -> Scene:
    summary = sight.summary
    stage = "Tie-break" if summary["tie_break_due"] else f"End {summary['end']}"
    colours: tuple[Colour, Colour] = ("blue", "red") if summary["red"] else ("red", "blue")
    return Scene(
        [
            _line_score(sight, summary["periods"], stage, _to_play(sight)),
            Facts([("Tie-break", phrase(end)) for end in summary["tie_breaks"]]),
            *_end_in_play(sight, "balls", "Jack", colours),
            _counts(sight, penalty_balls=summary["penalty_balls"], yellow_cards=summary["yellow_cards"]),
        ]
    )


@draws("icestock")
def icestock(sight: Sight) -> Scene:
    summary = sight.summary
    return Scene(
        [
            _line_score(sight, summary["periods"], f"End {summary['end']}", _to_play(sight)),
            *_end_in_play(sight, "stocks", "Daube"),
            _counts(sight, penalty_points=summary["penalties"], game_points=summary["game_points"] or []),
        ]
    )


@draws("shuffleboard")
def shuffleboard(sight: Sight) -> Scene:
    summary = sight.summary
    remarks = [games_won(sight, "Games"), f"Frame {summary['end']}", _to_play(sight)]
    return Scene(
        [
            _line_score(sight, summary["periods"], *remarks, hammer=True),
            earlier_games(sight, "Game"),
            *_end_in_play(sight, "weights", "Far end", zones=sight.data["zones"]),
        ]
    )


@draws("cornhole")
def cornhole(sight: Sight) -> Scene:
    summary = sight.summary
    remarks = [games_won(sight, "Games"), f"Inning {len(summary['periods']) + 1}", _to_play(sight)]
    bags = {
        "in_the_hole": sight.data["bags_in"],
        "on_the_board": sight.data["bags_on"],
        "bags_left": summary["in_hand"],
    }
    figures = ({} if summary["over"] else bags) | {"points_per_round": summary["points_per_round"] or []}
    return Scene(
        [
            _line_score(sight, summary["periods"], *remarks),
            earlier_games(sight, "Game"),
            by_player(sight, figures),
        ]
    )


def _to_play(sight: Sight) -> str:
    side = sight.summary["to_play"]
    return "" if side is None else f"{sight.names[side]} to play"


def _line_score(
    sight: Sight, ends: Sequence[Sequence[object]], *remarks: object, hammer: bool = False
) -> LineScore:
    """The latest ends. The mark beside a name is the hammer, or else the turn."""
    summary = sight.summary
    active = summary["hammer" if hammer and not summary["over"] else "to_play"]
    totals = summary.get("points") or summary["score"]
    board = line_score(sight, ends[-MOST_ENDS:], totals, active=active, caption=caption(sight, *remarks))
    headings = [str(index + 1) for index in range(len(ends))][-MOST_ENDS:]
    return replace(board, headings=headings, active_means="has the hammer" if hammer else "to play")


def _lie(sight: Sight, mark: str, colours: Sequence[Colour], zones: Sequence[int]) -> Board | None:
    """The live pieces from the best outwards, with level ones abreast."""
    spots: list[Spot] = []
    for rank, group in enumerate(sight.data["head"].get("order", []), 1):
        for abreast, side in enumerate(group):
            zone = str(zones[len(spots)]) if zones else ""
            piece = Piece(
                sight.names[side], colour=colours[side], face=zone, symbol=COLOURS[colours[side]][0] + zone
            )
            spots.append(Spot(rank, abreast, f"position {rank}", piece=piece, shape="point"))
    if not spots:
        return None
    return printed.centred(Board(spots, captions=[Caption(-0.5, 0, mark)], surface="paper"), 12)


def _end_in_play(
    sight: Sight,
    pieces: str,
    mark: str,
    colours: Sequence[Colour] = ("blue", "red"),
    zones: Sequence[int] = (),
) -> list[Part | None]:
    summary = sight.summary
    if summary["over"]:
        return []
    figures = {
        "colour": [COLOURS[colour] for colour in colours],
        f"{pieces}_left": summary["in_hand"],
        "lying": summary["lying"],
    }
    return [_lie(sight, mark, colours, zones), by_player(sight, figures)]


def _counts(sight: Sight, **counts: Sequence[int]) -> Table:
    return by_player(sight, {name: pair for name, pair in counts.items() if any(pair)})
