"""Rock, Paper, Scissors."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Count,
    Data,
    Impossible,
    Json,
    Laws,
    Pair,
    Result,
    Ruleset,
    Seat,
    Secret,
    Variant,
    between,
    head_to_head,
    move,
    no_winner,
    note,
    win,
)

Hand = Literal["rock", "paper", "scissors"]
BEATS: dict[Hand, Hand] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Law(Laws):
    THROW = "Both players choose rock, paper or scissors in secret, and may change until both have chosen."
    BEATS = (
        "Rock beats scissors, scissors beat paper and paper beats rock. The round's winner scores a point."
    )
    TIED_ROUND = (
        "A tied round is replayed and not counted. With `no_ties` off it counts, and scores for both."
    )
    MOST_POINTS = (
        "After counted round {options.best_of}, and no sooner, more points win. Equal points are a tie."
    )


class Options(Variant):
    best_of: Annotated[int, between(1, 99), note("How many rounds are counted; an odd number.")] = 1
    no_ties: Annotated[bool, note("A tied round is replayed. Otherwise it scores for both.")] = True

    def __post_init__(self) -> None:
        if self.best_of % 2 == 0:
            raise ValueError("best_of must be an odd number")


class Bout(Data):
    hands: Pair[Hand | None]
    wins: Pair[Count]
    ties: Count = 0
    last_round: Pair[Hand] | None = None


class View(Data):
    hands: list[str | None]
    score: list[int]
    rounds_thrown: int
    last_round: list[Hand] | None


def round_winner(hands: Sequence[Hand]) -> int | None:
    first, second = hands
    return None if first == second else int(BEATS[second] == first)


class RockPaperScissors(Ruleset[Bout]):
    about = About(
        scope="A match of sealed, simultaneous throws.",
        basis="Volity's Rock, Paper, Scissors ruleset, version 1.5",
        limitations=("Every round is played, even once one player cannot be caught.",),
    )
    laws = (Law,)
    options: Options

    def initial(self) -> Bout:
        return Bout(hands=[None, None], wins=[0, 0])

    def to_act(self, bout: Bout) -> Sequence[int]:
        return [seat for seat in self.seats if bout.hands[seat] is None]

    @move(anytime=True, law=Law.THROW)
    def choose_hand(self, bout: Bout, actor: Seat, hand: Secret[Hand]) -> None:
        """Choose your throw, or change it while your opponent has not chosen."""
        bout.hands[actor] = hand
        thrown = [each for each in bout.hands if each]
        if len(thrown) < 2:
            return

        winner = round_winner(thrown)
        if winner is None:
            bout.ties += 1
        else:
            bout.wins[winner] += 1
        bout.hands, bout.last_round = [None, None], thrown

    def choose_hand_choices(self, bout: Bout, actor: Seat) -> Iterator[Json]:
        return ({"hand": hand} for hand in BEATS)

    def choose_hand_sample(self, bout: Bout, actor: Seat, rng: Random) -> Json | None:
        return None if bout.hands[actor] else {"hand": rng.choice(list(BEATS))}

    def counted_ties(self, bout: Bout) -> int:
        return 0 if self.options.no_ties else bout.ties

    def rounds_left(self, bout: Bout) -> int:
        return self.options.best_of - sum(bout.wins) - self.counted_ties(bout)

    def score(self, bout: Bout) -> list[int]:
        return [wins + self.counted_ties(bout) for wins in bout.wins]

    def result(self, bout: Bout) -> Result | None:
        if self.rounds_left(bout):
            return None
        score = self.score(bout)
        if score[0] == score[1]:
            return no_winner("tie", Law.MOST_POINTS, placings=head_to_head(None, score))
        winner = score.index(max(score))
        return win(winner, Law.MOST_POINTS, placings=head_to_head(winner, score))

    def view(self, bout: Bout, seat: int | None) -> View:
        hands = [hand if owner == seat or not hand else CONCEALED for owner, hand in enumerate(bout.hands)]
        return View(hands, self.score(bout), sum(bout.wins) + bout.ties, bout.last_round)

    def summary(self, bout: Bout) -> Json:
        return {
            "score": self.score(bout),
            "rounds_left": self.rounds_left(bout),
            "rounds_thrown": sum(bout.wins) + bout.ties,
            "thrown": [hand is not None for hand in bout.hands],
            "last_round": bout.last_round,
        }

    def verify(self, bout: Bout) -> None:
        if all(bout.hands):
            raise Impossible("both throws are in and the round is not scored", "/hands")
        if self.rounds_left(bout) < any(bout.hands):
            raise Impossible("play goes on after the last round", "/wins")
        if bout.last_round is None:
            scored = not (any(bout.wins) or bout.ties)
        else:
            winner = round_winner(bout.last_round)
            scored = bool(bout.ties if winner is None else bout.wins[winner])
        if not scored:
            raise Impossible("the score does not fit the last round", "/last_round")
