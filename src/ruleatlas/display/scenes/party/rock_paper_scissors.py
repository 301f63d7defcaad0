"""The score, the throws, and the three hands to choose from."""

from ruleatlas.core import CONCEALED
from ruleatlas.display import printed
from ruleatlas.display.defaults.sports import scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight
from ruleatlas.games.party.rock_paper_scissors import BEATS


@draws("rock_paper_scissors")
def rock_paper_scissors(sight: Sight) -> Scene:
    hands, last = sight.data["hands"], sight.data["last_round"]
    notes: list[list[str]] = [[f"threw {hand}"] for hand in last] if last else [[], []]
    for note, hand in zip(notes, hands, strict=True):
        if hand:
            note.append("has chosen" if hand == CONCEALED else f"chose {hand}")

    board = scoreboard(sight, caption=f"Best of {sight.options['best_of']}", notes=notes)
    if sight.seat is None or not sight.summary["rounds_left"]:
        return Scene([board])
    keys = [
        printed.key(hand, hand.title(), tone="blue" if hand == hands[sight.seat] else "plain")
        for hand in BEATS
    ]
    return Scene([board, printed.keypad(printed.in_rows(keys))], clicks=("hand",))
