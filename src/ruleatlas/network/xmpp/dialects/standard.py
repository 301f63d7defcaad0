"""The referee's methods and calls as Jabber-RPC: Jabber IDs for names, IDs for seats, and no null."""

from collections.abc import Iterator
from typing import Any, ClassVar

import msgspec

from ruleatlas.network.referee.calls import METHODS, Reply, Request
from ruleatlas.network.referee.listeners import Call, Event
from ruleatlas.network.referee.methods import by_name
from ruleatlas.network.referee.table import Table
from ruleatlas.network.refusals import Fault, bad_value
from ruleatlas.network.rules import Json, Rules
from ruleatlas.network.xmpp.addresses import TableAddresses
from ruleatlas.network.xmpp.rpc import NULL, Rpc, faulty

NAMING_A_PLAYER = ("volity.sit", "volity.stand")
"""Over HTTP these default to the caller."""
ABOUT_A_PLAYER = ("volity.jid_present", "volity.jid_not_present", "volity.jid_not_ready", "volity.not_bot")


class Dialect:
    """Each client has its own, since a dialect may tell it only what has changed."""

    version: ClassVar[str | None] = None
    aliases: ClassVar[dict[str, str]] = {}
    """The referee's name for each method that goes by another here."""

    def __init__(self, addresses: TableAddresses) -> None:
        self.addresses = addresses

    @classmethod
    def seat_id(cls, seat: int) -> str:
        return f"seat_{seat}"

    @classmethod
    def seat_number(cls, seat_id: str, rules: Rules) -> int:
        ids = [cls.seat_id(seat) for seat in range(rules.most_players)]
        if seat_id not in ids:
            raise bad_value(f"The seats are {ids[0]} to {ids[-1]}.")
        return ids.index(seat_id)

    # From the client

    def method(self, call: Rpc) -> str:
        return self.aliases.get(call.method, call.method)

    def request(self, call: Rpc, table: Table) -> Request:
        method = self.method(call)
        word = method.removeprefix("game.")
        if method in METHODS:
            return Request(method, self._method_params(call, table.rules))
        if word in table.rules.settings and not table.begun:
            return Request(method, [_typed(value, _option_schema(table.rules, word)) for value in call.args])
        if word in table.rules.actions:
            return Request(method, self.action_params(call, table.rules.actions[word]))
        return Request(method)

    def _method_params(self, call: Rpc, rules: Rules) -> Json:
        params = by_name(call.method, call.args, METHODS[call.method].params.__struct_fields__)
        if call.method in NAMING_A_PLAYER and not params:
            raise faulty(Fault.ARGUMENT_COUNT, f"{call.method} takes the player's Jabber ID.")

        if isinstance(params.get("player"), str):
            params["player"] = self.addresses.name_of(params["player"])
        if isinstance(params.get("seat"), str):
            params["seat"] = self.seat_number(params["seat"], rules)
        return params

    def action_params(self, call: Rpc, action: Json) -> Json:
        """They come in their declared order, or as one struct."""
        schemas = action["params_schema"]
        as_struct = len(call.args) == 1 and isinstance(call.args[0], dict)
        params = by_name(call.method, call.args[0] if as_struct else call.args, tuple(schemas))

        missing = [name for name in schemas if name not in params and not schemas[name].get("optional")]
        if missing and action["role"] != "chance":
            raise faulty(Fault.ARGUMENT_COUNT, f"{call.method} needs {', '.join(missing)}.")
        return {name: _typed(value, schemas.get(name, {})) for name, value in params.items()}

    # To the client

    def reply(self, call: Rpc, reply: Reply) -> Reply:
        if reply.ok:
            return Reply.accepting(self._returned(call.method, reply.value))
        if reply.token in ABOUT_A_PLAYER:
            return msgspec.structs.replace(reply, subject=self.addresses.jid_of(reply.subject or ""))
        return msgspec.structs.replace(reply, fault=reply.fault or self.fault(call, reply))

    def fault(self, call: Rpc, refusal: Reply) -> int | None:
        """The code, if this dialect has one, for a call that the game refuses."""
        return None

    def _returned(self, method: str, value: Any) -> Any:
        match method:
            case "volity.sit":
                return self.seat_id(value)
            case "volity.add_bot":
                return self.addresses.jid_of(value)
            case "game.get_state":
                return {name: _json(part) for name, part in value.items()}
            case "table.open_events":
                return _json(value)
        return value

    def told(self, event: Event) -> Iterator[Rpc]:
        return map(self.translated, event.calls)

    def translated(self, call: Call) -> Rpc:
        return Rpc(call.method, [self._argument(name, value) for name, value in call.params.items()])

    def _argument(self, name: str, value: Any) -> Any:
        match name:
            case "player" | "setter":
                return self.addresses.jid_of(value)
            case "seat" if value is not None:
                return self.seat_id(value)
            case "seats":
                return [self.seat_id(seat) for seat in value]
            case "view" | "legal" | "summary":
                return _json(value)
        return value


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _option_schema(rules: Rules, key: str) -> Json:
    schema: Json = next(option["schema"] for option in rules.description["options"] if option["key"] == key)
    return schema


def _typed(value: Any, schema: Json) -> Any:
    """Volity's clients write flags as 0 and 1."""
    if value == NULL and schema.get("nullable"):
        return None
    if value in (0, 1) and schema.get("type") == "boolean":
        return bool(value)
    if isinstance(value, list):
        return [_typed(each, schema.get("items", {})) for each in value]
    if isinstance(value, dict):
        return {key: _typed(each, schema.get("properties", {}).get(key, {})) for key, each in value.items()}
    return value
