"""Following one game from action to action."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self

from msgspec import Struct

from ruleatlas import registry
from ruleatlas.boundary import opening_position, position_of, public
from ruleatlas.core.descriptions import redacted
from ruleatlas.core.envelopes import ActionEnvelope, read_actions
from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.position import Position, action_envelope
from ruleatlas.core.rulebook import Offer, Rulebook
from ruleatlas.core.values import MAX_DATA_VALUES, Json, detached, plain, typed

RECORD_VERSION = 1
BOT_TRIES = 200


class RecordEnvelope(Struct, forbid_unknown_fields=True):
    record_version: int
    ruleset: str
    players: list[Any]
    actions: list[Any]
    ruleset_version: str | None = None
    start: dict[str, Any] | None = None
    declared: dict[str, Any] | None = None
    metadata: dict[str, Any] = {}


class Match:
    """One game, its log of actions and its present state. A refusal leaves it unchanged."""

    @public
    def __init__(
        self,
        game_id: str,
        players: Sequence[str | Json] | None = None,
        variant: Json | None = None,
        *,
        ruleset_version: str | None = None,
        ruleset_id: str | None = None,
    ) -> None:
        game, variant = registry.resolve(game_id, ruleset_version, ruleset_id, variant)
        self._begin(opening_position(game, variant, _with_ids(players)), resumed=False)

    def _begin(self, position: Position, resumed: bool) -> None:
        self._position = position
        self._resumed = resumed
        self._first = self._stored = (
            position.rules.dump(position.data) if resumed else position.rules.first_stored
        )
        self._log: list[Json] = []
        self._source: Json = {"declared": None, "metadata": {}}

    @classmethod
    @public
    def from_state(cls, state: Json) -> Self:
        """Go on from a state. The record then carries it as its `start`."""
        match = cls.__new__(cls)
        match._begin(position_of(state), resumed=True)
        return match

    @classmethod
    @public
    def from_record(cls, record: Json) -> Self:
        """Replay a record. If an action is illegal, the error's path gives its index."""
        envelope = typed(record, RecordEnvelope, "INVALID_STATE")
        match = cls._at_start_of(envelope)
        match._source = plain({"declared": envelope.declared, "metadata": envelope.metadata}, "INVALID_STATE")
        match._rewrite(_private_log(envelope.actions))
        return match

    @classmethod
    def _at_start_of(cls, record: RecordEnvelope) -> Self:
        if record.record_version != RECORD_VERSION:
            message = f"record_version {quoted(record.record_version)} is not one that this release reads"
            raise RuleError("UNSUPPORTED_CAPABILITY", message, "/record_version")
        fresh = cls(record.ruleset, record.players, ruleset_version=record.ruleset_version)
        if record.start is None:
            return fresh
        resumed = cls.from_state(record.start)
        if (resumed.uri, resumed.players) != (fresh.uri, fresh.players):
            raise RuleError("INVALID_STATE", "the start has another ruleset or other players", "/start")
        return resumed

    def __repr__(self) -> str:
        return f"<Match {self.uri} {self.players} after {len(self._log)} actions>"

    def _repr_svg_(self) -> str:
        """A notebook shows the game as a spectator sees it."""
        from ruleatlas import display

        return display.as_svg(display.scene_of(self))

    @property
    def uri(self) -> str:
        """The canonical ruleset URI, options included."""
        return self._rules.uri

    @property
    def players(self) -> list[str]:
        """The players' IDs, in seat order."""
        return list(self._position.players)

    @property
    def action_count(self) -> int:
        return len(self._log)

    @property
    def is_over(self) -> bool:
        return self._rules.is_over(self._position.data)

    @property
    def state(self) -> Json:
        return detached(self._position.state(self._stored))

    @property
    def _rules(self) -> Rulebook[Any]:
        return self._position.rules

    @public
    def apply(self, action: Json | str, /, *, actor: str | None = None, **params: Any) -> None:
        """Apply an action, given as an envelope or as `apply("place", cell=0)`."""
        if isinstance(action, str):
            action = {"type": action, "params": params}
        elif params:
            raise RuleError(
                "ILLEGAL_ACTION", "give an action's parameters in its envelope or as keywords, not both"
            )
        entry = plain(action, "ILLEGAL_ACTION")
        if actor is not None and isinstance(entry, dict):
            entry["actor"] = actor
        try:
            self._position.perform(entry)
            self._stored = self._position.settle()
        except BaseException:
            self._position.data = self._rules.load(self._stored)
            raise
        self._log.append(entry)

    @public
    def undo(self) -> Json:
        """Take back the last action, and return it."""
        if not self._log:
            raise RuleError("ILLEGAL_ACTION", "there is no action to undo")
        *earlier, last = self._log
        self._rewrite(earlier)
        return last

    @public
    def amend(self, index: int, *actions: Json) -> None:
        """Replace an earlier action with none or more, and replay the rest."""
        if (
            not isinstance(index, int)
            or isinstance(index, bool)
            or not -len(self._log) <= index < len(self._log)
        ):
            raise RuleError("ILLEGAL_ACTION", f"there is no action {quoted(index)} among {len(self._log)}")
        index %= len(self._log)
        self._rewrite([*self._log[:index], *_private_log(actions), *self._log[index + 1 :]])

    def _rewrite(self, log: list[Json]) -> None:
        position, stored, applied, refusal = self._run(log)
        if refusal:
            name = log[applied].get("type") if isinstance(log[applied], dict) else None
            message = f"action {applied} ({quoted(name)}): {refusal.message}"
            raise RuleError(refusal.code, message, f"/actions/{applied}{refusal.path or ''}", refusal.rule_id)
        self._position, self._stored, self._log = position, stored, log

    def _run(
        self, log: Sequence[Any], cautious: bool = False, position: Position | None = None
    ) -> tuple[Position, Json, int, RuleError | None]:
        """Replay a log in place as far as it is legal. The data is verified once, at the end, unless that fails."""
        position = position or self._first_position()
        envelopes, malformed = read_actions(log)
        for index, envelope in enumerate(envelopes):
            try:
                position.perform_checked(envelope)
                if cautious:
                    position.settle()
            except RuleError as refusal:
                return self._stop_before(log[:index], refusal)
        if malformed:
            return self._stop_before(log[: len(envelopes)], malformed)
        try:
            return position, position.settle(), len(log), None
        except RuleError:
            if cautious:
                raise
            return self._run(log, cautious=True)

    def _first_position(self) -> Position:
        present = self._position
        return Position(present.rules, present.players, present.rules.load(self._first), present.metadata)

    def _stop_before(self, legal: Sequence[Any], refusal: RuleError) -> tuple[Position, Json, int, RuleError]:
        position, stored, applied, earlier = self._run(legal)
        return position, stored, applied, earlier or refusal

    @public
    def legal_actions(self, actor: str | None = None) -> Json:
        return self._position.legal_actions(actor)

    @public
    def outcome(self) -> Json:
        return self._position.outcome()

    @public
    def view(self, player: str | None = None) -> Json:
        return self._position.view(player)

    @public
    def summary(self) -> Json:
        return self._position.summary()

    @public
    def awaited(self, player: str | None = None) -> list[str]:
        """Whose turn a player, or a spectator, may know it to be."""
        return self._position.awaited(player)

    @public
    def record(self) -> Json:
        """The game so far, with every secret in it."""
        record: Json = {
            "record_version": RECORD_VERSION,
            "ruleset": self.uri,
            "ruleset_version": self._rules.game.version,
            "players": list(self._position.players.values()),
            "actions": self._log,
            **self._source,
        }
        if self._resumed:
            record["start"] = self._position.state(self._first)
        return detached(record)

    @public
    def redact(self, action: Json, player: str | None = None) -> Json | None:
        """An action as a player, or a spectator, may hear of it; None if they may not at all.

        The mover hears a move whole, provided that it names its `actor`.
        """
        envelope = typed(plain(action, "ILLEGAL_ACTION"), ActionEnvelope, "ILLEGAL_ACTION")
        declared = _declared_actions(self._rules).get(envelope.type)
        if declared is None:
            raise RuleError("ILLEGAL_ACTION", f"there is no action {quoted(envelope.type)}", "/type")
        heard: Json = {"type": envelope.type, "params": envelope.params}
        if envelope.actor is not None:
            heard["actor"] = envelope.actor
        own_move = declared["role"] == "move" and player is not None and player == envelope.actor
        return heard if own_move else redacted(heard, declared)

    @public
    def draw(self, rng: Random) -> Json | None:
        """The chance action that is open, fairly drawn from `rng` and not yet applied; None if there is none."""
        offer = None if self.is_over else self._rules.due_chance(self._position.data, rng)
        return offer and action_envelope(offer, self.players)

    @public
    def random_move(self, player: str, rng: Random) -> Json | None:
        """A legal move for a player, not yet applied and never a resignation; None if none was found."""
        seat = self._position.seat_of(player)
        if self.is_over or seat not in self._rules.to_act(self._position.data):
            return None
        return self.random_action(rng, seat=seat)

    def random_action(self, rng: Random, *, seat: int | None = None, unruly: bool = False) -> Json | None:
        """A legal action of any role, not yet applied; `unruly` admits resigning, forfeiting and the like."""
        for _ in range(0 if self.is_over else BOT_TRIES):
            offer = self._rules.suggest(self._position.data, rng, seat, unruly)
            if offer and self._accepts(offer):
                return action_envelope(offer, self.players)
        return None

    def _accepts(self, offer: Offer) -> bool:
        try:
            self._rules.perform(self._position.data, *offer)
        except RuleError:
            return False
        finally:
            self._position.data = self._rules.load(self._stored)
        return True


class Replay(NamedTuple):
    match: Match
    """The game after its last legal action; `match.action_count` is the index of the refused one."""
    refusal: RuleError | None


@public
def replay(record: Json) -> Replay:
    """Follow a record as far as it is legal, without copying its actions. A faulty envelope raises."""
    envelope = typed(record, RecordEnvelope, "INVALID_STATE")
    match = Match._at_start_of(envelope)
    match._position, match._stored, applied, refusal = match._run(envelope.actions, position=match._position)
    match._log = envelope.actions[:applied]
    return Replay(match, refusal)


def _with_ids(players: object) -> object:
    if not isinstance(players, list | tuple):
        return players
    return [{"id": player} if isinstance(player, str) else player for player in players]


def _private_log(actions: Iterable[Any]) -> list[Json]:
    return plain(list(actions), "ILLEGAL_ACTION", "/actions", budget=10 * MAX_DATA_VALUES)


@lru_cache(maxsize=256)
def _declared_actions(rules: Rulebook[Any]) -> dict[str, Json]:
    return {action["type"]: action for action in rules.manual()["actions"]}
