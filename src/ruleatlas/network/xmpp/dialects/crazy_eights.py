"""Crazy Eights for Volity's own clients and bots.

They hear of every forced draw and pass. To the rules those are no actions, so they are read from the
difference between two views. Nothing but the client's own view is used, so nothing else can escape.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from ruleatlas.core import CONCEALED
from ruleatlas.network.referee.calls import Reply
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.rules import Json
from ruleatlas.network.xmpp.dialects.standard import Dialect
from ruleatlas.network.xmpp.rpc import Rpc, rpc

CARD = re.compile(r"(?:[2-9JQKA]|10)[CDHS]")
SUITS = ("C", "D", "H", "S")

OUT_OF_TURN = 901
NOT_HELD = 902
MALFORMED_CARD = 903
STOCK_EMPTY = 904
NO_EIGHT = 905
UNKNOWN_SUIT = 906
NO_MATCH = 907


class View(msgspec.Struct):
    phase: str
    to_act: list[int]
    hands: list[list[str]]
    discards: list[str]
    named: str | None
    totals: list[int]

    def as_drawn(self, cards: list[str]) -> list[str]:
        """A view sorts a hand, but the card that ended a forced draw must have come last."""
        rank, suit = self.discards[-1][0], self.named or self.discards[-1][1]
        return sorted(cards, key=lambda card: card[0] in ("8", rank) or card.endswith(suit))


class CrazyEights(Dialect):
    version = "1.1"
    aliases = {"game.play_card": "game.play", "game.draw_card": "game.draw"}
    _view: View
    _hands: list[list[str]]
    """As the client has been told of them."""

    @classmethod
    def seat_id(cls, seat: int) -> str:
        return f"player_{seat + 1}"

    def action_params(self, call: Rpc, action: Json) -> Json:
        params = super().action_params(call, action)
        if call.method == "game.play_card":
            # A malformed card still goes to the referee, whose first objection may be that it is out of turn.
            params["card"] = params["card"].replace("10", "T") if _is_card(params["card"]) else CONCEALED
        return params

    def fault(self, call: Rpc, refusal: Reply) -> int | None:
        match call.method, refusal.token:
            case _, "volity.not_your_turn":
                return OUT_OF_TURN
            case "game.play_card", "game.own_cards":
                return NOT_HELD if _is_card(_only_argument(call)) else MALFORMED_CARD
            case "game.play_card", "game.matching":
                return NO_MATCH
            case "game.choose_suit", "game.naming_suit":
                return NO_EIGHT if _only_argument(call) in SUITS else UNKNOWN_SUIT
            case "game.draw_card", "game.drawing":
                return STOCK_EMPTY
        return None

    def told(self, event: Event) -> Iterator[Rpc]:
        actions, afresh = [], False
        for call in event.calls:
            afresh |= call.method in ("volity.game_has_started", "volity.resume_game")
            if call.method == "volity.required_seat_list":
                yield rpc(call.method, [self.seat_id(0)])
            elif call.method.startswith("volity."):
                yield self.translated(call)
            elif call.method == "game.action":
                actions.append(call.params)
            elif call.method == "game.state":
                self._view = msgspec.convert(call.params["view"]["data"], View)
                yield from self._position() if afresh else self._actions(actions)

    def _position(self) -> Iterator[Rpc]:
        view = self._view
        if not view.to_act:
            return

        turn, top = view.to_act[0], _spelled(view.discards[-1])
        if view.phase == "naming":
            yield rpc("game.starter_card", _spelled(view.discards[-2]))
            yield rpc("game.seat_played_card", self.seat_id(turn), top)
        else:
            yield rpc("game.starter_card", top)
        if view.named:
            yield rpc("game.seat_chose_suit", self.seat_id((turn - 1) % len(view.hands)), view.named)
        yield from self._holdings(view.hands)
        yield rpc("game.set_current_seat", self.seat_id(turn))

    def _holdings(self, hands: list[list[str]]) -> Iterator[Rpc]:
        self._hands = [list(hand) for hand in hands]
        for hand in hands:
            if CONCEALED not in hand:
                yield rpc("game.receive_hand", [_spelled(card) for card in hand])
        for seat, hand in enumerate(hands):
            yield rpc("game.set_seat_hand_size", self.seat_id(seat), len(hand))

    def _actions(self, actions: list[Json]) -> Iterator[Rpc]:
        for action in actions:
            seat, params = action["seat"], action["params"]
            match action["type"]:
                case "deal":
                    yield from self._dealt()
                case "play":
                    yield from self._played(seat, params["card"])
                case "choose_suit":
                    yield rpc("game.seat_chose_suit", self.seat_id(seat), params["suit"])
                    yield from self._turns_from(seat + 1)
                case "draw":
                    yield from self._draws(seat)
                case "resign" | "offer_draw" | "accept_draw" as deed:
                    yield rpc("volity.message", [f"literal.{self.seat_id(seat)}: {deed.replace('_', ' ')}"])

    def _dealt(self) -> Iterator[Rpc]:
        view = self._view
        dealt = min(map(len, view.hands))
        yield from self._holdings([view.as_drawn(hand)[:dealt] for hand in view.hands])
        yield rpc("game.starter_card", _spelled(view.discards[-1]))
        yield from self._turns_from(0)

    def _played(self, seat: int, card: str) -> Iterator[Rpc]:
        hand = self._hands[seat]
        hand.remove(card if card in hand else CONCEALED)
        yield rpc("game.seat_played_card", self.seat_id(seat), _spelled(card))

        if self._view.phase == "ended":
            yield rpc("game.scores", {self.seat_id(n): points for n, points in enumerate(self._view.totals)})
        elif self._view.phase != "naming":
            yield from self._turns_from(seat + 1)

    def _turns_from(self, first: int) -> Iterator[Rpc]:
        seats = len(self._hands)
        for seat in (each % seats for each in range(first, first + seats)):
            yield rpc("game.start_turn", self.seat_id(seat))
            yield from self._draws(seat)
            if seat in self._view.to_act:
                return
            yield rpc("game.seat_passes", self.seat_id(seat))

    def _draws(self, seat: int) -> Iterator[Rpc]:
        drawn = list(self._view.hands[seat])
        for card in self._hands[seat]:
            drawn.remove(card)

        for card in self._view.as_drawn(drawn):
            self._hands[seat].append(card)
            if card != CONCEALED:
                yield rpc("game.draw_card", _spelled(card))
            yield rpc("game.seat_drew_card", self.seat_id(seat))


def _spelled(card: str) -> str:
    return card.replace("T", "10")


def _is_card(value: Any) -> bool:
    return isinstance(value, str) and CARD.fullmatch(value) is not None


def _only_argument(call: Rpc) -> Any:
    [argument] = call.args
    return next(iter(argument.values())) if isinstance(argument, dict) else argument
