"""From a chunk of a file to its record and its verdict. This is the work that `--jobs` shares out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from ruleatlas import register_rules
from ruleatlas.core.errors import RuleError
from ruleatlas.records.formats import formats
from ruleatlas.records.jsontext import line_of
from ruleatlas.records.opening import Hints
from ruleatlas.records.reader import Transcript, Unreadable
from ruleatlas.records.scan import Game, Origin, Trouble
from ruleatlas.records.verdict import UNREADABLE, Issue, Places, Verdict, judge, refused
from ruleatlas.records.workers import Pool

BATCH_GAMES = 100
BATCH_CHARACTERS = 100_000


class Reading(NamedTuple):
    """As much of a game as could be read."""

    record: dict[str, Any] | None
    places: Places
    fault: Issue | None = None
    warnings: Sequence[Issue] = ()


class Checked(NamedTuple):
    origin: Origin
    position: int
    verdict: Verdict


def read_game(game: Game, hints: Hints) -> Reading:
    places = Places(game.chunk.line, line_of=partial(line_of, game.chunk))
    try:
        transcript, fault = _translated(game, places)
        if transcript is None:
            return Reading(None, places, fault)

        if transcript.game == hints.game:
            transcript.variant = transcript.variant | dict(hints.options)
        record = transcript.record()
    except RuleError as error:
        return Reading(None, places, places.issue(error.code, error.message, rule_id=error.rule_id))
    except Exception as error:  # A bug in a reader must not hide the games after this one.
        return Reading(
            None, places, places.issue("INTERNAL_ERROR", f"a bug in the {game.format} reader: {error!r}")
        )

    places.actions, places.declared = transcript.places, transcript.declared_at
    warnings = [
        places.issue(UNREADABLE, text, place, severity="warning") for place, text in transcript.warnings
    ]
    return Reading(record, places, fault, warnings)


def _translated(game: Game, places: Places) -> tuple[Transcript | None, Issue | None]:
    found = formats()[game.format]
    if len(game.chunk.text) > found.longest:
        return None, places.issue(UNREADABLE, f"the game is past the limit of {found.longest:,} characters")
    try:
        return found.translate(game.chunk), None
    except Unreadable as fault:
        return fault.so_far, places.issue(UNREADABLE, fault.message, fault.place)


def check_game(game: Game, hints: Hints) -> Checked:
    record, places, fault, warnings = read_game(game, hints)
    verdict = refused(None, fault) if fault and record is None else judge(record, places, fault)
    verdict["issues"] += warnings
    return Checked(game.origin, game.position, verdict)


def check_all(
    items: Iterable[Game | Trouble],
    hints: Hints,
    pool: Pool | None = None,
    packs: Sequence[dict[str, Any]] = (),
) -> Iterator[Checked | Trouble]:
    """The verdicts in file order. `packs` are the rulepacks that a pool's workers have to register."""
    if pool is None:
        yield from _check_each(items, hints)
        return

    for results in pool.map(partial(_check_batch, hints, packs), _batches(items)):
        yield from results


def _check_each(items: Iterable[Game | Trouble], hints: Hints) -> Iterator[Checked | Trouble]:
    return (check_game(item, hints) if isinstance(item, Game) else item for item in items)


def _check_batch(hints: Hints, packs: Sequence[dict[str, Any]], batch: "Batch") -> list[Checked | Trouble]:
    for pack in packs:
        register_rules(pack)
    return list(_check_each(batch.items, hints))


class Batch:
    """Games that travel to a worker together. Dask would search through a plain list, item by item."""

    def __init__(self) -> None:
        self.items: list[Game | Trouble] = []
        self.characters = 0


def _batches(items: Iterable[Game | Trouble]) -> Iterator[Batch]:
    batch = Batch()
    for item in items:
        batch.items.append(item)
        batch.characters += len(item.chunk.text) if isinstance(item, Game) else 0
        if len(batch.items) >= BATCH_GAMES or batch.characters >= BATCH_CHARACTERS:
            yield batch
            batch = Batch()

    if batch.items:
        yield batch
