"""What a reader is: a `Format` that splits a `Source` into chunks and translates each to a `Transcript`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, TextIO

import msgspec

from ruleatlas import registry
from ruleatlas.core.rulebook import Game
from ruleatlas.core.uris import variant_uri
from ruleatlas.match import RECORD_VERSION
from ruleatlas.records.limits import MAX_ACTIONS, MAX_GAME, MAX_LINES

Place = int | str | None
"""Where something stands in a file: a line counted from 1, or a JSON Pointer such as `/innings/0`."""

WESTERN = ("utf_8", "utf_16", "cp1252")


class Unreadable(Exception):
    """Text that cannot be understood.

    Raised by `translate` it spoils one game; raised by `split` it ends the file. With `so_far`, the
    actions before the fault are still replayed, so that an earlier illegal one is reported first.
    """

    def __init__(self, message: str, place: Place = None, so_far: "Transcript | None" = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.so_far = so_far

    def after(self, so_far: "Transcript") -> "Unreadable":
        """The same fault, with the actions that came before it."""
        return Unreadable(self.message, self.place, so_far)


def too_long(what: str, line: int | None = None) -> Unreadable:
    return Unreadable(f"{what} is past the limit of {MAX_GAME:,} characters or {MAX_LINES:,} lines", line)


def too_many_actions(place: Place) -> Unreadable:
    return Unreadable(f"the game has more than the limit of {MAX_ACTIONS:,} actions", place)


@dataclass(frozen=True)
class Source:
    """One decoded file, with what the user said about it. Every line end has become a newline."""

    stream: TextIO
    name: str = "-"
    game: str | None = None
    players: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[str]:
        readline = self.stream.readline
        empty_lines = 0
        while line := readline(MAX_GAME):
            empty_lines = empty_lines + 1 if line.isspace() else 0
            if len(line) == MAX_GAME or empty_lines > MAX_LINES:
                raise too_long("a gap" if empty_lines else "a line")
            yield line

    def read(self) -> str:
        """All of the text, for a format that cannot be streamed."""
        text = self.stream.read(MAX_GAME)
        if len(text) == MAX_GAME or text.count("\n") > MAX_LINES:
            raise too_long("the file")
        return text


class Chunk(NamedTuple):
    """One game, cut from its file but not yet parsed. It is pickled to reach a worker process."""

    line: int
    text: str = ""
    context: Any = None
    """What else the game needs from the file: a header, a table's rows, the score of the match."""

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.text.split("\n"), self.line)


@dataclass
class Transcript:
    """A game as its source tells it, built up by a reader."""

    game: str
    players: Sequence[str]
    variant: dict[str, Any] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)
    actions: list[dict[str, Any]] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    declared: dict[str, Any] = field(default_factory=dict)
    declared_at: Place = None
    warnings: list[tuple[Place, str]] = field(default_factory=list)
    """What the reader passed over that the user may have meant to count."""

    def add(self, place: Place, kind: str, /, actor: int | None = None, **params: Any) -> None:
        """Append an action. `actor` is the mover's seat, where the source names the mover."""
        action: dict[str, Any] = {"type": kind, "params": params}
        if actor is not None:
            action["actor"] = self.players[actor]
        self.actions.append(action)
        self.places.append(place)
        if len(self.actions) > MAX_ACTIONS:
            raise too_many_actions(self.places[MAX_ACTIONS])

    def add_moves(self, moves: Iterable[str], lines: Iterable[int]) -> None:
        """Append a run of `move` actions, each written in the game's own notation."""
        self.actions += [{"type": "move", "params": {"move": move}} for move in moves]
        self.places += lines
        if len(self.actions) > MAX_ACTIONS:
            raise too_many_actions(self.places[MAX_ACTIONS])

    def declare(
        self,
        place: Place = None,
        *,
        winners: Iterable[int] | None = None,
        result_kind: str | None = None,
        final: Mapping[str, Any] | None = None,
    ) -> None:
        """Note what the source claims: the winning seats (none for a draw), or keys of the summary."""
        self.declared_at = place or self.declared_at
        if winners is not None:
            self.declared["winners"] = [self.players[seat] for seat in winners]
        if result_kind is not None:
            self.declared["result_kind"] = result_kind
        if final is not None:
            self.declared["final"] = {**self.declared.get("final", {}), **msgspec.to_builtins(final)}

    def record(self) -> dict[str, Any]:
        """The game as our record."""
        game, variant = registry.resolve(self.game)
        return {
            "record_version": RECORD_VERSION,
            "ruleset": _uri(game, **variant | self.variant),
            "ruleset_version": game.version,
            "players": [{"id": player} for player in self.players],
            "actions": self.actions,
            "declared": self.declared or None,
            "metadata": self.metadata,
        }


@lru_cache(maxsize=256, typed=True)
def _uri(game: Game, /, **options: Any) -> str:
    return variant_uri(game.uri, game.canonical(options))


def whole_file(source: Source) -> Iterator[Chunk]:
    """The `split` of a format that holds one game to a file."""
    yield Chunk(1, source.read())


def split_before(lines: Iterable[str], starts_game: Callable[[str], object]) -> Iterator[Chunk]:
    """Cut before each line that starts a game. What comes before the first such line is dropped."""
    game: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        if starts_game(line):
            if game:
                yield Chunk(first, "".join(game))
            game, first, size = [], number, 0

        size += len(line)
        if size > MAX_GAME or number - first > MAX_LINES:
            raise too_long("a game", first or 1)
        if first:
            game.append(line)

    if game:
        yield Chunk(first, "".join(game))


def split_between(
    lines: Iterable[str], parts_games: Callable[[str], object], has_content: Callable[[str], object]
) -> Iterator[Chunk]:
    """Like `split_before`, where the first game needs no line to start it. Parts without content are dropped."""
    numbers = count()
    chunks = split_before(lines, lambda line: next(numbers) == 0 or parts_games(line))
    return (chunk for chunk in chunks if has_content(chunk.text))


def player_ids(names: Iterable[str | None], seats: Sequence[str]) -> list[str]:
    """Distinct IDs from a source's names. A missing name becomes its seat's, and namesakes add theirs."""
    given = [(name or "").strip() for name in names]
    named = [name if name.strip("?-") else seat for name, seat in zip(given, seats, strict=True)]
    if len(set(named)) == len(named):
        return named
    return [f"{name} ({seat})" for name, seat in zip(named, seats, strict=True)]


@dataclass(frozen=True, kw_only=True)
class Format:
    """A file format. Each module of `records.formats` has one, named `FORMAT`."""

    name: str
    """What `--format` takes."""
    title: str
    games: tuple[str, ...]
    """The IDs of the profiles that it records; empty if it serves them all."""
    suffixes: tuple[str, ...]
    sniff: Callable[[str], object]
    """Whether the first few thousand characters of a file look like this format."""
    translate: Callable[[Chunk], Transcript]
    split: Callable[[Source], Iterator[Chunk]] = whole_file
    fallback: bool = False
    """Whether it gives way to the other formats that share its suffix, as chess does in `.pgn`."""
    encodings: tuple[str, ...] = WESTERN
    """The encodings in which such files are found."""
    longest: int = MAX_GAME
    """The characters that one game may have. A longer one is refused before `translate` sees it."""
