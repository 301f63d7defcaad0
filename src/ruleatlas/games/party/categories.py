"""Categories, also called City, Country, River."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_uppercase
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Result,
    Ruleset,
    Seat,
    Secret,
    Variant,
    awaiting,
    between,
    by_score,
    chance,
    event,
    length,
    move,
    note,
    quoted,
    ranking,
    who,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.party.text import folded, tidied, unaccented

POINTS = {"20_10_5": (20, 10, 5), "10_5": (10, 10, 5), "unique_only": (1, 1, 0)}
"""For the only valid answer, for one that nobody shares, and for a shared one."""
Names = Annotated[list[Label], length(1, 12)]
Letter = Annotated[str, length(1, 4)]


class Law(Laws):
    CATEGORIES = "The categories are City, Country and River, unless 1 to 12 different ones are set up."
    LETTER = "Each round has a starting letter that has not been used."
    WRITING = "Everyone privately writes, changes or erases one answer for each category."
    STOP = (
        "The timer ends the writing, and so may a player who has filled every category, unless `stop` is timer."
        " All sheets are then shown."
    )
    JUDGING = (
        "A blank, or an answer that does not start with the letter, accents aside, is invalid. Each other answer gets"
        " one verdict, however many wrote it and in whatever case. The judge may merge answers that mean the same."
    )
    VOTE = (
        "With `judging` by vote, an answer falls if more than half of those who did not write it reject it."
    )
    SCORING = (
        "When every verdict is in, a valid answer scores {rules.points[0]} if it is the category's only one,"
        " {rules.points[1]} if nobody shares it, and {rules.points[2]} if it is shared."
    )
    HIGHEST_TOTAL = "After round {options.rounds} the highest total wins, and ties are shared."


class Options(Variant):
    rounds: Annotated[int, between(1, 26), note("How many letters are played.")] = 5
    scoring: Annotated[
        Literal["20_10_5", "10_5", "unique_only"],
        note("The points for a sole, an unshared and a shared answer."),
    ] = "20_10_5"
    judging: Annotated[Literal["official", "vote"], note("Who rules on the answers.")] = "official"
    stop: Annotated[Literal["first_finished", "timer"], note("What ends the writing.")] = "first_finished"


class Answer(Data):
    """One distinct answer in one category."""

    category: Label
    text: Label
    writers: Annotated[list[Seat], length(1, 12)]
    valid: bool | None = None
    accepted_by: list[Seat] = []
    rejected_by: list[Seat] = []


class Game(Data):
    sheets: PerSeat[dict[Label, Label]]
    categories: Names
    phase: Literal["waiting", "writing", "judging"] = "waiting"
    letters: list[Letter] = []
    answers: list[Answer] = []
    scores: list[PerSeat[Annotated[int, between(0, 240)]]] = []


class View(Data):
    phase: str
    categories: list[str]
    letters: list[str]
    sheets: list[dict[str, str]]
    answers: list[Answer]
    scores: list[list[int]]


def starts_with(answer: str, letter: str) -> bool:
    return unaccented(folded(answer)[0]) == unaccented(folded(letter))


def unjudged(game: Game) -> list[Answer]:
    return [answer for answer in game.answers if answer.valid is None]


def find_category(game: Game, name: str) -> str:
    for category in game.categories:
        if folded(category) == folded(name):
            return category
    raise Law.CATEGORIES.broken(f"there is no category {quoted(name)}")


def find_answer(game: Game, category: str, text: str) -> Answer:
    category = find_category(game, category)
    for answer in game.answers:
        if answer.category == category and folded(answer.text) == folded(text):
            return answer
    raise Law.JUDGING.broken(f"{quoted(text)} is not an answer to be judged under {category}")


def spellings(game: Game) -> list[str]:
    return list(dict.fromkeys(answer.text for answer in game.answers))


def verdicts_on(answers: Sequence[Answer]) -> Iterator[Json]:
    for answer in answers:
        yield from (
            {"category": answer.category, "answer": answer.text, "valid": valid} for valid in (True, False)
        )


writing = during(Law.WRITING, "writing")
judging = during(Law.JUDGING, "judging")


class Categories(Ruleset[Game]):
    about = About(
        scope="A whole game: private sheets, the stop, verdicts by an official or by vote, and the scores.",
        basis="Stadt, Land, Fluss as commonly played",
        limitations=(
            "Whether an answer is right is for the judge or the players to say; no word list is built in.",
            "A random letter is drawn from A to Z, though any letter may be given.",
        ),
    )
    laws = (Law,)
    participants = Participants(2, 12)
    lists_moves = False
    options: Options

    @property
    def points(self) -> tuple[int, int, int]:
        return POINTS[self.options.scoring]

    def initial(self) -> Game:
        return Game(sheets=[{} for _ in self.seats], categories=["City", "Country", "River"])

    def to_act(self, game: Game) -> Sequence[int]:
        if game.phase == "writing":
            return self.seats
        if self.options.judging == "vote":
            return sorted({seat for answer in unjudged(game) for seat in self.yet_to_vote(answer)})
        return ()

    def before_first_round(self, game: Game) -> None:
        """No round has begun."""
        if game.letters:
            raise Law.CATEGORIES.broken("the game has begun")

    @event(when=before_first_round, weight=0, law=Law.CATEGORIES)
    def setup(self, game: Game, categories: Names) -> None:
        """Name the categories."""
        game.categories = categories
        self.check_categories(game)

    def check_categories(self, game: Game) -> None:
        if len(set(map(folded, game.categories)) - {""}) != len(game.categories):
            raise Law.CATEGORIES.broken("a category is blank, or is named twice")

    @chance(when=during(Law.LETTER, "waiting"), law=Law.LETTER)
    def start_round(self, game: Game, letter: Letter) -> None:
        """Draw the round's letter."""
        letter = tidied(letter)
        if len(folded(letter)) != 1 or not letter.isalpha():
            raise Law.LETTER.broken(f"{quoted(letter)} is not one letter")
        if folded(letter) in map(folded, game.letters):
            raise Law.LETTER.broken(f"{letter} has been used")
        game.letters.append(letter)
        game.phase, game.sheets, game.answers = "writing", [{} for _ in self.seats], []

    def start_round_sample(self, game: Game, rng: Random) -> Json:
        used = set(map(folded, game.letters))
        return {"letter": rng.choice([letter for letter in ascii_uppercase if folded(letter) not in used])}

    # Writing

    @move(when=writing, covert=True, law=Law.WRITING, weight=4)
    def write(self, game: Game, actor: Seat, category: Label, answer: Secret[Label]) -> None:
        """Write or change your answer in a category."""
        if not folded(answer):
            raise Law.WRITING.broken("the answer is blank")
        game.sheets[actor][find_category(game, category)] = " ".join(answer.split())

    def write_limits(self, game: Game, actor: Seat) -> Limits:
        return {"category": game.categories}

    def write_sample(self, game: Game, actor: Seat, rng: Random) -> Json | None:
        blank = [category for category in game.categories if category not in game.sheets[actor]]
        return (
            {"category": rng.choice(blank), "answer": game.letters[-1] + rng.choice("aeiou")}
            if blank
            else None
        )

    @move(when=writing, covert=True, law=Law.WRITING, weight=0)
    def erase(self, game: Game, actor: Seat, category: Label) -> None:
        """Rub out your answer in a category."""
        if game.sheets[actor].pop(find_category(game, category), None) is None:
            raise Law.WRITING.broken("there is no answer to erase")

    def erase_choices(self, game: Game, actor: Seat) -> Iterator[Json]:
        return ({"category": category} for category in game.sheets[actor])

    # A bot would stop before a person had written a word.
    @move(when=writing, weight=0)
    def stop(self, game: Game, actor: Seat) -> None:
        """End the writing, with every category filled."""
        if self.options.stop == "timer":
            raise Law.STOP.broken("only the timer ends a round")
        if len(game.sheets[actor]) < len(game.categories):
            raise Law.STOP.broken(f"{who(actor)} has not filled every category")
        self.time_up(game)

    @event(when=writing, weight=0.5)
    def time_up(self, game: Game) -> None:
        """The timer ends the writing."""
        answers: dict[tuple[str, str], Answer] = {}
        for category in game.categories:
            for seat, sheet in enumerate(game.sheets):
                if (text := sheet.get(category)) and starts_with(text, game.letters[-1]):
                    answer = answers.setdefault((category, folded(text)), Answer(category, text, []))
                    answer.writers.append(seat)
        game.phase, game.answers = "judging", list(answers.values())

    # Judging

    def official_judges(self, game: Game) -> None:
        """An official gives the verdicts."""
        if self.options.judging == "vote":
            raise Law.VOTE.broken("at this table the players vote")

    @event(when=(judging, official_judges), law=Law.JUDGING)
    def judge(self, game: Game, category: Label, answer: Label, valid: bool) -> None:
        """Rule on an answer. A verdict may be changed until the last one is in."""
        find_answer(game, category, answer).valid = valid

    def judge_choices(self, game: Game) -> Iterator[Json]:
        return verdicts_on(game.answers)

    def judge_limits(self, game: Game) -> Limits:
        return {"category": game.categories, "answer": spellings(game)}

    def judge_sample(self, game: Game, rng: Random) -> Json:
        return rng.choice(list(verdicts_on(unjudged(game))))

    @event(when=(judging, official_judges), weight=0.2)
    def accept_remaining(self, game: Game) -> None:
        """Rule every answer valid that has no verdict yet."""
        for answer in unjudged(game):
            answer.valid = True

    @event(when=judging, weight=0, law=Law.JUDGING)
    def merge(self, game: Game, category: Label, answer: Label, into: Label) -> None:
        """Count one answer as another, whose verdict it then shares. Merge before the round's last verdict."""
        merged, kept = find_answer(game, category, answer), find_answer(game, category, into)
        if merged is kept:
            raise Law.JUDGING.broken("those answers are already one")
        game.answers.remove(merged)
        kept.writers = sorted(kept.writers + merged.writers)
        kept.accepted_by = [seat for seat in kept.accepted_by if seat not in kept.writers]
        kept.rejected_by = [seat for seat in kept.rejected_by if seat not in kept.writers]

    def merge_limits(self, game: Game) -> Limits:
        return {**self.judge_limits(game), "into": spellings(game)}

    def yet_to_vote(self, answer: Answer) -> list[int]:
        return [
            seat
            for seat in self.seats
            if seat not in answer.writers + answer.accepted_by + answer.rejected_by
        ]

    @move(when=judging, law=Law.VOTE)
    def vote(self, game: Game, actor: Seat, category: Label, answer: Label, valid: bool) -> None:
        """Accept or reject an answer that you did not write."""
        found = find_answer(game, category, answer)
        if actor not in self.yet_to_vote(found):
            raise Law.VOTE.broken(f"{who(actor)} wrote that answer, or has voted on it")
        (found.accepted_by if valid else found.rejected_by).append(actor)

    def vote_choices(self, game: Game, actor: Seat) -> Iterator[Json]:
        return verdicts_on([answer for answer in game.answers if actor in self.yet_to_vote(answer)])

    def after_action(self, game: Game) -> None:
        if game.phase != "judging":
            return
        for answer in game.answers if self.options.judging == "vote" else ():
            if not self.yet_to_vote(answer):
                answer.valid = len(answer.rejected_by) <= len(answer.accepted_by)
        if not unjudged(game):
            game.phase = "waiting"
            game.scores.append(self.round_scores(game))

    def round_scores(self, game: Game) -> list[int]:
        return [
            sum(self.worth(game, answer) for answer in game.answers if seat in answer.writers)
            for seat in self.seats
        ]

    def worth(self, game: Game, answer: Answer) -> int:
        sole, unshared, shared = self.points
        if not answer.valid:
            return 0
        if len(answer.writers) > 1:
            return shared
        valid = [each for each in game.answers if each.category == answer.category and each.valid]
        return unshared if len(valid) > 1 else sole

    # Results and views

    def totals(self, game: Game) -> list[int]:
        return [sum(scores[seat] for scores in game.scores) for seat in self.seats]

    def result(self, game: Game) -> Result | None:
        if len(game.scores) == self.options.rounds:
            return ranking(by_score(self.totals(game)), Law.HIGHEST_TOTAL)
        if game.phase == "judging" and self.options.judging == "official":
            needs = (
                f"a verdict on {quoted(answer.text)} under {quoted(answer.category)}"
                for answer in unjudged(game)
            )
            return awaiting(Law.JUDGING, *needs)
        return None

    def view(self, game: Game, seat: int | None) -> View:
        covered = dict.fromkeys(game.categories, CONCEALED)
        sheets = [
            covered if game.phase == "writing" and owner != seat else sheet
            for owner, sheet in enumerate(game.sheets)
        ]
        return View(game.phase, game.categories, game.letters, sheets, game.answers, game.scores)

    def summary(self, game: Game) -> Json:
        return {
            "phase": game.phase,
            "score": self.totals(game),
            "rounds": game.scores,
            "letter": game.letters[-1] if game.letters else None,
            "categories": game.categories,
            "unjudged": len(unjudged(game)),
        }

    def verify(self, game: Game) -> None:
        self.check_categories(game)
        if not len(game.scores) + (game.phase != "waiting") == len(game.letters) <= self.options.rounds:
            raise Impossible("the letters do not match the rounds", "/letters")
        if len(set(map(folded, game.letters))) != len(game.letters):
            raise Impossible("a letter has been used twice", "/letters")
        if any(
            name not in game.categories or text.isspace()
            for sheet in game.sheets
            for name, text in sheet.items()
        ):
            raise Impossible("a sheet has a blank answer, or one outside the categories", "/sheets")
        written = [(seat, answer.category) for answer in game.answers for seat in answer.writers]
        if len(set(written)) != len(written) or any(
            category not in game.sheets[seat] for seat, category in written
        ):
            raise Impossible("the answers are not those on the sheets", "/answers")
        if bool(unjudged(game)) != (game.phase == "judging") or (game.answers and game.phase == "writing"):
            raise Impossible("the verdicts do not fit the phase", "/answers")
