"""A game at one moment. Here seats become player IDs, and results and offers become envelopes."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, UnsetType

from ruleatlas.core.envelopes import ActionEnvelope
from ruleatlas.core.errors import BrokenLaw, FailedPostcondition, RuleError, name_players, quoted
from ruleatlas.core.results import Placing, Result
from ruleatlas.core.rulebook import Offer, Offers, Rulebook
from ruleatlas.core.values import Json, detached, plain, typed


class Position:
    """Rules, players and private typed data. What it gives out may share its players and metadata."""

    __slots__ = ("_seats", "data", "metadata", "players", "rules")

    def __init__(
        self, rules: Rulebook[Any], players: dict[str, Json], data: Any, metadata: Json | UnsetType = UNSET
    ) -> None:
        self.rules = rules
        self.players = players
        self.data = data
        self.metadata = metadata
        self._seats: dict[str, int] | None = None

    def seat_of(self, player: object) -> int:
        if self._seats is None:
            self._seats = {name: seat for seat, name in enumerate(self.players)}
        if not isinstance(player, str) or player not in self._seats:
            raise RuleError("ILLEGAL_ACTION", f"{quoted(player)} is not a player in this game", "/actor")
        return self._seats[player]

    def viewer(self, player: object) -> int | None:
        return None if player is None else self.seat_of(player)

    def ids(self, seats: Sequence[int]) -> list[str]:
        names = list(self.players)
        return [names[seat] for seat in seats]

    def perform(self, action: object) -> None:
        """Apply an action in place. After a refusal the data may be half changed."""
        envelope = typed(action, ActionEnvelope, "ILLEGAL_ACTION")
        if envelope.metadata is not UNSET:
            plain(envelope.metadata, "ILLEGAL_ACTION", "/metadata")
        self.perform_checked(envelope)

    def perform_checked(self, envelope: ActionEnvelope) -> None:
        actor = None if envelope.actor is None else self.seat_of(envelope.actor)
        try:
            self.rules.perform(self.data, envelope.type, envelope.params, actor)
        except RuleError as error:
            raise self.published(error) from None

    def settle(self) -> Json:
        """Check the data after an action, and give it as a state stores it."""
        try:
            self.data, stored = self.rules.recheck(self.data)
        except RuleError as error:
            refusal = self.published(error)
            raise refusal if error.code == "RESOURCE_LIMIT" else FailedPostcondition(refusal) from None
        return stored

    def published(self, error: RuleError) -> RuleError:
        """A refusal as the caller gets it: naming players, and citing its law in full."""
        rule_id = self.rules.game.cite(error.law) if isinstance(error, BrokenLaw) else error.rule_id
        return RuleError(error.code, name_players(error.message, list(self.players)), error.path, rule_id)

    def state(self, stored: Json) -> Json:
        rules = self.rules
        game = rules.game
        state = {
            "game_id": game.game_id,
            "ruleset_id": game.ruleset_id,
            "ruleset_version": game.version,
            "variant": rules.variant.copy(),
            "players": list(self.players.values()),
            "data": stored,
        }
        if self.metadata is not UNSET:
            state["metadata"] = self.metadata
        return state

    def view(self, player: object) -> Json:
        view = self.state(self.rules.view(self.data, self.viewer(player)))
        view.pop("metadata", None)
        return detached(view)

    def summary(self) -> Json:
        return detached(self.rules.summary(self.data))

    def awaited(self, player: object) -> list[str]:
        seat = self.viewer(player)
        return [] if self.rules.is_over(self.data) else self.ids(self.rules.awaited(self.data, seat))

    def legal_actions(self, player: object) -> Json:
        rules, seat = self.rules, self.viewer(player)
        over = rules.is_over(self.data)
        offers = Offers([], []) if over else rules.offers(self.data, seat)
        if over:
            to_act: Sequence[int] = ()
        else:
            to_act = rules.to_act(self.data) if seat is None else rules.awaited(self.data, seat)

        # Where the turn is secret, an actor left out would tell a player that nobody else is awaited.
        implied = to_act[0] if len(to_act) == 1 and seat is None else None
        names = list(self.players)
        complete = not offers.action_types
        return {
            "mode": "enumerated" if complete else "event_types",
            "actions": [action_envelope(offer, names, implied) for offer in offers.actions],
            "action_types": offers.action_types,
            "constraints": {"to_act": self.ids(to_act)} if rules.has_turns() else {},
            "completeness": complete,
            "reason": "terminal" if over else "complete" if complete else offers.reason,
        }

    def outcome(self) -> Json:
        result = self.rules.result(self.data)
        names = list(self.players)
        if result is None:
            return _outcome(Result("", "ongoing"), names) | {"status": "ongoing"}
        return _outcome(result, names) | {"rule_id": self.rules.game.cite(result.law)}


def action_envelope(offer: Offer, names: Sequence[str], implied: int | None = None) -> Json:
    if offer.actor is None or offer.actor == implied:
        return {"type": offer.type, "params": offer.params}
    return {"type": offer.type, "params": offer.params, "actor": names[offer.actor]}


def _outcome(result: Result, names: list[str]) -> Json:
    winners = set(result.winners)
    has_losers = bool(winners) or result.lost_alone
    return {
        "status": result.status,
        "result_kind": result.kind,
        "winners": [names[seat] for seat in result.winners],
        "losers": [name for seat, name in enumerate(names) if has_losers and seat not in winners],
        "placements": [_placement(placing, names) for placing in result.placings],
        "reason": result.reason,
        "evidence_required": [name_players(need, names) for need in result.needs],
        "rule_id": None,
    }


def _placement(placing: Placing, names: list[str]) -> Json:
    placement: Json = {"player_id": names[placing.seat], "place": placing.place}
    if placing.score is not None:
        placement["score"] = placing.score
    if placing.status is not None:
        placement["status"] = placing.status
    return placement
