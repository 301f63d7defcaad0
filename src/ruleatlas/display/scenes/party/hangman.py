"""The gallows, the word and the alphabet."""

from ruleatlas.core import CONCEALED
from ruleatlas.display import printed
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import written
from ruleatlas.display.parts import Board, Line, Piece, Scene, Spot, Tone
from ruleatlas.display.sight import Sight

_GALLOWS = [
    Line(-1, 4, 3, 4, colour="gold"),
    Line(0, 0, 0, 4, colour="gold"),
    Line(0, 0, 2, 0, colour="gold"),
    Line(2, 0, 2, 0.7, colour="gold"),
]
_LIMBS = [
    Line(2, 1.3, 2, 2.6, colour="red"),
    Line(2, 1.6, 1.4, 2.4, colour="red"),
    Line(2, 1.6, 2.6, 2.4, colour="red"),
    Line(2, 2.6, 1.4, 3.5, colour="red"),
    Line(2, 2.6, 2.6, 3.5, colour="red"),
]
_LETTERS_ABREAST = 14


@draws("hangman")
def hangman(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary
    news = {
        "misses_left": data["misses_left"],
        "missed": " ".join(letter for letter in data["letters"] if letter not in summary["pattern"]),
        "words_tried": ", ".join(data["word_guesses"]),
    }
    if not data["word"]:
        news = {"waiting_for_a_word_from": sight.names[0]}
    parts = [_gallows(sight), _word(sight), _alphabet(sight), facts(sight, news)]
    return Scene(list(parts), clicks=("letter",))


def _gallows(sight: Sight) -> Board:
    """However many misses are allowed, the first draws the head and only the last completes the figure."""
    allowed = sight.options["misses"]
    missed = allowed - sight.data["misses_left"]
    limbs = (
        len(_LIMBS) * (missed - 1) // (allowed - 1) if 0 < missed < allowed else len(_LIMBS) * bool(missed)
    )
    head = Piece("head", "ring", "red", size=1.15) if missed else None
    spot = Spot(2, 1, "the noose", piece=head, shape="point", tone="light")
    return printed.centred(Board([spot], _GALLOWS + _LIMBS[:limbs], surface="paper", sparse=True))


def _word(sight: Sight) -> Board | None:
    """A letter that the guessers have not found is red for whoever may see it."""
    spots = []
    for index, (letter, public) in enumerate(zip(sight.data["word"], sight.summary["pattern"], strict=True)):
        y, x = divmod(index, _LETTERS_ABREAST)
        blank = Piece("blank", "text", None, "_")
        piece = blank if letter == CONCEALED else written(letter, None if letter == public else "red")
        spots.append(Spot(x, y, f"letter {index + 1}", piece=piece, shape="point"))
    return printed.centred(Board(spots, surface="paper")) if spots else None


def _alphabet(sight: Sight) -> Board | None:
    def tone(letter: str) -> Tone:
        if letter not in sight.data["letters"]:
            return "plain"
        return "green" if letter in sight.summary["pattern"] else "red"

    keys = [printed.key(letter, letter, tone=tone(letter)) for letter in sight.summary["alphabet"]]
    return printed.keypad(printed.wrapped(keys, 9)) if sight.data["word"] else None
