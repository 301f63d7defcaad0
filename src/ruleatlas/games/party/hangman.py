"""Hangman."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from string import ascii_uppercase, digits
from typing import Annotated

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    Result,
    Ruleset,
    Secret,
    Variant,
    between,
    event,
    length,
    move,
    note,
    quoted,
    win,
)
from ruleatlas.games.cards.guards import under
from ruleatlas.games.party.text import tidied

SETTER = 0
LONGEST = 64
PUNCTUATION = " -'" + digits
PRACTICE_WORDS = [
    "ANCHOR",
    "BALCONY",
    "BICYCLE",
    "BLIZZARD",
    "CACTUS",
    "CHIMNEY",
    "COMPASS",
    "DOLPHIN",
    "ECLIPSE",
    "FEATHER",
    "GALAXY",
    "GLACIER",
    "HAMMOCK",
    "HARVEST",
    "IGLOO",
    "JIGSAW",
    "JUNGLE",
    "KETTLE",
    "LANTERN",
    "MEADOW",
    "MUSHROOM",
    "NAPKIN",
    "ORCHARD",
    "OXYGEN",
    "PENGUIN",
    "PYRAMID",
    "QUARTZ",
    "RHYTHM",
    "SADDLE",
    "SQUIRREL",
    "THUNDER",
    "TRUMPET",
    "UMBRELLA",
    "VOLCANO",
    "WALNUT",
    "WHISTLE",
    "YOGURT",
    "ZEPHYR",
]
"""What practice bots and playouts set, where there is no word list."""
Typed = Annotated[str, length(1, 4 * LONGEST)]
"""Text as it is typed, with room for decomposed accents and stray spaces."""
Word = Annotated[str, length(1, LONGEST)]


class Law(Laws):
    SECRET = (
        "Seat 0 commits a secret of 1 to 64 letters of the alphabet, whose length is shown. Under `phrases` it may"
        " also hold spaces, hyphens, apostrophes and digits, which are shown from the start."
    )
    WORD_LIST = "If a word list is set up, the secret must be in it."
    GUESS = (
        "The other seats take turns as one team, each guessing a letter not yet tried."
        " Every occurrence is revealed, and a letter that does not occur is a miss."
    )
    WORD_GUESS = "Under `word_guesses` a turn may guess the whole secret. A wrong guess is a miss, and reveals nothing."
    REVEALED = "The guessers win when the whole secret is revealed."
    HANGED = "The setter wins on miss number {options.misses}."


class Options(Variant):
    misses: Annotated[int, between(1, 25), note("The number of misses that loses.")] = 6
    phrases: Annotated[bool, note("The secret may hold spaces, hyphens, apostrophes and digits.")] = False
    word_guesses: Annotated[bool, note("The whole secret may be guessed.")] = False
    alphabet: Annotated[str, length(2, 200), note("latin, or every permitted letter.")] = "latin"

    def __post_init__(self) -> None:
        letters = tidied(self.alphabet)
        if not letters.isalpha() or len({letter.casefold() for letter in letters}) != len(letters):
            raise ValueError("an alphabet lists different letters and nothing else")


class Gallows(Data):
    words: list[Word] = []
    """The word list, until the secret is set."""
    secret: Word | None = None
    letters: list[Annotated[str, length(1)]] = []
    word_guesses: list[Word] = []


class View(Data):
    word: list[str]
    letters: list[str]
    word_guesses: list[str]
    misses_left: int


class Hangman(Ruleset[Gallows]):
    about = About(
        scope="One word or phrase, in any alphabet, against one guesser or a team.",
        basis="Hangman as commonly played",
        limitations=(
            "No dictionary is built in: without a word list, any string of letters may be the secret.",
        ),
    )
    laws = (Law,)
    participants = Participants(2, 8)
    lists_moves = False
    options: Options

    @cached_property
    def alphabet(self) -> dict[str, str]:
        """Each letter as it is listed, by its folded form."""
        letters = ascii_uppercase if self.options.alphabet == "latin" else tidied(self.options.alphabet)
        return {letter.casefold(): letter for letter in letters}

    def spelt(self, text: str) -> str:
        """Text in the alphabet's own letters. Letters are folded singly, so that a listed ß stays one."""
        parts = (character.casefold() for character in tidied(text).replace("’", "'"))
        return "".join(
            self.alphabet.get(part) or "".join(self.alphabet.get(each, each) for each in part)
            for part in parts
        )

    def as_word(self, text: str, law: Laws) -> str:
        word = self.spelt(text)
        others = set(word).difference(self.alphabet.values())
        if others - set(PUNCTUATION if self.options.phrases else ""):
            raise law.broken("the word has a character that is not permitted")
        if len(word) > LONGEST or others == set(word):
            raise law.broken(f"a word has at least one letter, and at most {LONGEST} characters")
        return word

    def initial(self) -> Gallows:
        return Gallows()

    def to_act(self, gallows: Gallows) -> Sequence[int]:
        if gallows.secret is None:
            return (SETTER,)
        return (1 + (len(gallows.letters) + len(gallows.word_guesses)) % (self.players - 1),)

    def unset(self, gallows: Gallows) -> None:
        """The secret has not been set."""
        if gallows.secret:
            raise Law.SECRET.broken("the secret is set, and cannot change")

    def guessing(self, gallows: Gallows) -> None:
        """The secret has been set."""
        if not gallows.secret:
            raise Law.GUESS.broken("the secret has not been set")

    @event(when=unset, weight=0, law=Law.WORD_LIST)
    def setup(self, gallows: Gallows, words: Annotated[list[Typed], length(1, 20_000)]) -> None:
        """Give the list from which the secret must come."""
        gallows.words = sorted({self.as_word(word, Law.WORD_LIST) for word in words})

    @move(when=unset, law=Law.SECRET)
    def set_word(self, gallows: Gallows, word: Secret[Typed]) -> None:
        """Commit the secret."""
        secret = self.as_word(word, Law.SECRET)
        if gallows.words and secret not in gallows.words:
            raise Law.WORD_LIST.broken("the word is not in the list")
        gallows.secret, gallows.words = secret, []

    def set_word_sample(self, gallows: Gallows, rng: Random) -> Json:
        made_up = "".join(rng.choices(list(self.alphabet.values()), k=rng.randint(3, 12)))
        familiar = PRACTICE_WORDS if self.options.alphabet == "latin" else [made_up]
        return {"word": rng.choice(gallows.words or familiar)}

    @move(when=guessing, law=Law.GUESS)
    def guess(self, gallows: Gallows, letter: Annotated[str, length(1, 8)]) -> None:
        """Guess a letter."""
        spelt = self.spelt(letter)
        if spelt not in self.alphabet.values():
            raise Law.GUESS.broken(f"{quoted(letter)} is not a letter of the alphabet")
        if spelt in gallows.letters:
            raise Law.GUESS.broken(f"{spelt} has been tried")
        gallows.letters.append(spelt)

    def guess_choices(self, gallows: Gallows) -> Iterator[Json]:
        return ({"letter": letter} for letter in self.alphabet.values() if letter not in gallows.letters)

    @move(when=(under(Law.WORD_GUESS, "word_guesses"), guessing), law=Law.WORD_GUESS, weight=0.1)
    def guess_word(self, gallows: Gallows, word: Typed) -> None:
        """Guess the whole secret."""
        guess = self.as_word(word, Law.WORD_GUESS)
        if guess in gallows.word_guesses:
            raise Law.WORD_GUESS.broken(f"{quoted(guess)} has been tried")
        gallows.word_guesses.append(guess)

    guess_word_sample = set_word_sample

    def revealed(self, gallows: Gallows, blank: str) -> list[str]:
        secret = gallows.secret or ""
        known = secret if secret in gallows.word_guesses else [*gallows.letters, *PUNCTUATION]
        return [character if character in known else blank for character in secret]

    def misses_left(self, gallows: Gallows) -> int:
        secret = gallows.secret or ""
        wrong_words = sum(word != secret for word in gallows.word_guesses)
        return self.options.misses - sum(letter not in secret for letter in gallows.letters) - wrong_words

    def result(self, gallows: Gallows) -> Result | None:
        if gallows.secret and CONCEALED not in self.revealed(gallows, CONCEALED):
            return win(self.seats[1:], Law.REVEALED)
        return None if self.misses_left(gallows) else win(SETTER, Law.HANGED)

    def view(self, gallows: Gallows, seat: int | None) -> View:
        knows = seat == SETTER or self.is_over(gallows)
        word = list(gallows.secret or "") if knows else self.revealed(gallows, CONCEALED)
        return View(word, gallows.letters, gallows.word_guesses, self.misses_left(gallows))

    def summary(self, gallows: Gallows) -> Json:
        return {
            "pattern": "".join(self.revealed(gallows, "_")),
            "alphabet": list(self.alphabet.values()),
            "letters": gallows.letters,
            "word_guesses": gallows.word_guesses,
            "misses_left": self.misses_left(gallows),
            "secret": gallows.secret if self.is_over(gallows) else None,
        }

    def verify(self, gallows: Gallows) -> None:
        words = [gallows.secret, *gallows.word_guesses] if gallows.secret else []
        if any(self.as_word(word, Law.SECRET) != word for word in words):
            raise Impossible("a word is not spelt in the alphabet's letters", "/secret")
        if len(set(gallows.letters).intersection(self.alphabet.values())) != len(gallows.letters):
            raise Impossible("the letters tried are not different letters of the alphabet", "/letters")
        if (gallows.letters and not words) or (
            gallows.word_guesses and not (words and self.options.word_guesses)
        ):
            raise Impossible("a guess was made that was not open", "/letters")
        solved = bool(words) and CONCEALED not in self.revealed(gallows, CONCEALED)
        if self.misses_left(gallows) < solved:
            raise Impossible("guessing went on after the last miss", "/letters")
