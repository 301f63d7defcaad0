"""Rock, Paper, Scissors for Volity's own clients and bots."""

from collections.abc import Iterator

from ruleatlas.network.referee.calls import Reply
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.refusals import Fault
from ruleatlas.network.rules import Json
from ruleatlas.network.xmpp.dialects.standard import Dialect
from ruleatlas.network.xmpp.rpc import Rpc, rpc

SEATS = ("white", "black")


class RockPaperScissors(Dialect):
    version = "1.5"
    _rounds_told = 0

    @classmethod
    def seat_id(cls, seat: int) -> str:
        return SEATS[seat]

    def fault(self, call: Rpc, refusal: Reply) -> int | None:
        return int(Fault.ARGUMENT_VALUE) if refusal.token == "game.throw" else None

    def told(self, event: Event) -> Iterator[Rpc]:
        for call in event.calls:
            if call.method.startswith("volity."):
                yield self.translated(call)
            elif call.method in ("game.best_of", "game.no_ties"):
                setter, value = self.translated(call).args
                yield rpc(call.method, setter, int(value))
            elif call.method == "game.state":
                yield from self._throws(call.params["summary"], event)

    def _throws(self, summary: Json, event: Event) -> Iterator[Rpc]:
        earlier, self._rounds_told = self._rounds_told, summary["rounds_thrown"]
        if self._rounds_told > earlier and not event.recovery:
            for seat, hand in zip(SEATS, summary["last_round"], strict=True):
                yield rpc("game.player_chose_hand", seat, hand)
