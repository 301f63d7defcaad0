"""Jabber-RPC (XEP-0009), within what Volity's clients can read and as loosely as they write.

slixmpp's own plugin is not used: its faults are ill-formed, and it misreads empty and untyped values.
"""

import math
import xmlrpc.client
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring
from xml.parsers.expat import ExpatError

import msgspec
from slixmpp.xmlstream import tostring

from ruleatlas.network.referee.calls import OK, Reply
from ruleatlas.network.refusals import Fault, OverLimit, Refusal, bad_value
from ruleatlas.network.xmpp.stanzas import RPC, element, legible

DEEPEST = 16
LONGEST_FAULT = 1000
NULL = ""
"""XML-RPC has no null."""

_UNREADABLE = (ExpatError, xmlrpc.client.Error, ArithmeticError, LookupError, TypeError, ValueError)


class Rpc(NamedTuple):
    method: str
    args: list[Any]


def rpc(method: str, *args: Any) -> Rpc:
    return Rpc(method, list(args))


def faulty(fault: Fault, message: str) -> Refusal:
    return Refusal("network.bad_request", message, fault=fault)


def read_call(query: Element, most_bytes: int) -> Rpc:
    args, method = _read(query, "methodCall", most_bytes)
    if not method:
        raise faulty(Fault.XML_SYNTAX, "The call names no method.")
    return Rpc(method.strip(), args)


def read_response(query: Element, most_bytes: int) -> Any:
    """The value returned. A fault is as unreadable as nonsense."""
    values, _ = _read(query, "methodResponse", most_bytes)
    if len(values) != 1:
        raise faulty(Fault.XML_SYNTAX, "A response holds one value.")
    return values[0]


def _read(query: Element, tag: str, most_bytes: int) -> tuple[list[Any], str | None]:
    body = query.find(f"{{{RPC}}}{tag}")
    if body is None:
        raise faulty(Fault.XML_SYNTAX, f"The query holds no {tag}.")
    try:
        document = tostring(body, xmlns=RPC).encode()
        if len(document) > most_bytes:
            raise OverLimit("body_bytes", f"A call may have {most_bytes} bytes.")
        values, method = xmlrpc.client.loads(document)
    except RecursionError:
        raise _too_deep() from None
    except _UNREADABLE as error:
        raise faulty(Fault.XML_SYNTAX, f"That is not XML-RPC: {error}") from error
    return [_received(value, 0) for value in values], method


def _received(value: Any, depth: int) -> Any:
    if depth > DEEPEST:
        raise _too_deep()
    match value:
        case float() if not math.isfinite(value):
            raise bad_value("A number must be finite.")
        case float():
            return int(value) if value.is_integer() else value
        case str() | int() | None:
            return value
        case list():
            return [_received(each, depth + 1) for each in value]
        case dict() if all(isinstance(key, str) for key in value):
            return {key: _received(each, depth + 1) for key, each in value.items()}
    raise faulty(Fault.ARGUMENT_TYPE, "Values are strings, numbers, booleans, arrays and structs.")


def _too_deep() -> Refusal:
    return bad_value(f"Values may be nested {DEEPEST} deep.")


def call_query(call: Rpc) -> Element:
    return _query(xmlrpc.client.dumps(tuple(_sendable(msgspec.to_builtins(call.args))), call.method))


def response_query(value: Any) -> Element:
    return _query(xmlrpc.client.dumps((_sendable(msgspec.to_builtins(value)),), methodresponse=True))


def reply_query(reply: Reply) -> Element:
    """A fault if the call was wrong in itself, and otherwise an array that begins with the token."""
    if reply.fault:
        fault = xmlrpc.client.Fault(reply.fault, (reply.message or reply.token)[:LONGEST_FAULT])
        return _query(xmlrpc.client.dumps(fault))
    if reply.ok:
        return response_query([OK] if reply.value is None else [OK, reply.value])

    # Clients have their own words for Volity's tokens. For any other they get ours.
    argument = reply.subject if reply.token.startswith("volity.") else reply.message
    return response_query([reply.token, f"literal.{argument}"] if argument else [reply.token])


def _query(document: str) -> Element:
    return element("query", fromstring(legible(document)), xmlns=RPC)


def _sendable(value: Any) -> Any:
    match value:
        case None:
            return NULL
        case int() if not xmlrpc.client.MININT <= value <= xmlrpc.client.MAXINT:
            return float(value)
        case list() | tuple():
            return [_sendable(each) for each in value]
        case dict():
            return {str(key): _sendable(each) for key, each in value.items()}
    return value
