"""An entry of a table's log: all that one call changed, committed as one row."""

from collections.abc import Iterable
from typing import Any

import msgspec

from ruleatlas.network.referee.changes import AnyChange, Configured, Prepared
from ruleatlas.network.referee.listeners import Call, Event
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.views import Viewpoint, position


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    at: float
    changes: list[AnyChange]
    request: tuple[str, str] | None = None
    """The caller and the ID that it gave its request."""
    value: Any = None
    unsettled: bool = False

    def apply(self, table: Table) -> None:
        for change in self.changes:
            change.apply(table, self.at)
        self.seal(table)

    def seal(self, table: Table) -> None:
        """Count the entry, once its changes have been applied."""
        table.seq += 1
        table.changed_at = self.at
        table.unsettled = self.unsettled
        if self.request:
            table.replies[self.request] = self.value

    def event(self, table: Table, viewpoint: Viewpoint) -> Event:
        """How one viewpoint hears of the table's latest entry."""
        calls: list[Call] = []
        position_at = None
        for change in self.changes:
            calls += change.announce(table, viewpoint)
            if change.shows_position:
                position_at = len(calls)

        if position_at is not None and table.game and not table.game.fault:
            calls[position_at:position_at] = position_calls(table, viewpoint)
        return Event(table.seq, calls)

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


decode_entry = msgspec.json.Decoder(Entry).decode


def fold(table_id: str, documents: Iterable[str]) -> Table:
    table = Table(table_id)
    for document in documents:
        decode_entry(document).apply(table)
    return table


def position_calls(table: Table, viewpoint: Viewpoint) -> list[Call]:
    shown = position(table.current, viewpoint)
    calls = [Call("game.state", {"view": shown.view, "legal": shown.legal, "summary": shown.summary})]
    if table.move_seconds:
        calls.append(Call("table.clock", {"deadlines": shown.deadlines}))
    return calls


def recovery(table: Table, viewpoint: Viewpoint) -> Event:
    """The whole state, in the order of Volity's state recovery."""
    calls = [
        Call("volity.receive_state", {"state": {"state": table.state}}),
        Call("volity.seat_list", {"seats": list(range(table.rules.most_players))}),
        Call("volity.required_seat_list", {"seats": list(range(table.rules.fewest_players))}),
        *_seating_calls(table),
        *_configuration_calls(table, viewpoint),
    ]
    if table.begun:
        calls.append(Call("volity.game_has_started", {}))
    if (game := table.game) and not game.fault:
        calls += position_calls(table, viewpoint)
    if game and game.outcome:
        result = {
            "outcome": game.outcome,
            "record": game.record_id,
            "unconfirmed_by": sorted(game.unconfirmed_by),
        }
        calls.append(Call("table.result", result))

    calls.append(Call("volity.state_sent", {}))
    return Event(table.seq, calls, recovery=True)


def _seating_calls(table: Table) -> list[Call]:
    present = table.present()
    seated = [occupant for occupant in present if occupant.seat is not None]
    return [
        *(Call("table.player_joined", {"player": o.person.name, "kind": o.person.kind}) for o in present),
        *(Call("volity.player_sat", {"player": o.person.name, "seat": o.seat}) for o in seated),
        *(Call("volity.player_ready", {"player": o.person.name}) for o in seated if o.ready),
    ]


def _configuration_calls(table: Table, viewpoint: Viewpoint) -> list[Call]:
    """Volity's own settings are left out: there, clients read them from the referee's information."""
    return [
        Call("table.official", {"player": table.official}),
        *Configured("", "move_seconds", table.move_seconds).announce(table, viewpoint),
        *Configured("", "names", table.names).announce(table, viewpoint),
        *Prepared(table.opening).announce(table, viewpoint),
        *(Call(f"game.{key}", {"setter": "", "value": value}) for key, value in table.rules.settings.items()),
    ]
