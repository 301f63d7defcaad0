"""The XML that Volity adds to XMPP: roles in presence, and the forms and items of service discovery."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

STREAM = "jabber:component:accept"
ERRORS = "urn:ietf:params:xml:ns:xmpp-stanzas"
RPC = "jabber:iq:rpc"
DISCO_INFO = "http://jabber.org/protocol/disco#info"
DISCO_ITEMS = "http://jabber.org/protocol/disco#items"
CAPS = "http://jabber.org/protocol/caps"
VOLITY_CAPS = "http://volity.org/protocol/caps"
VOLITY_VERSION = "1.0"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Fields = Mapping[str, str | int | list[str]]


class StanzaError(Exception):
    """An XMPP error, received or to be sent. Its text is the condition, such as `item-not-found`."""

    @classmethod
    def of(cls, stanza: Element) -> "StanzaError":
        condition = stanza.find(f"{{*}}error/{{{ERRORS}}}*")
        return cls("undefined-condition" if condition is None else condition.tag.partition("}")[2])

    def element(self) -> Element:
        return element("error", element(str(self), xmlns=ERRORS), type="cancel")


class Info(NamedTuple):
    role: str
    name: str
    fields: Fields


class Item(NamedTuple):
    jid: str
    node: str = ""
    name: str = ""


def element(tag: str, /, *children: Element, text: str | None = None, **attributes: str) -> Element:
    """Attributes without a value are left out."""
    made = Element(tag, {key: value for key, value in attributes.items() if value})
    made.text = text
    made.extend(children)
    return made


def stanza(kind: str, sender: str, to: str, /, *children: Element, **attributes: str) -> Element:
    made = element(kind, *children, to=to, **attributes)
    made.set("from", sender)
    return made


def legible(text: str) -> str:
    """One character that XML cannot carry would make the server drop the whole component."""
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def caps(role: str) -> Element:
    return element("c", xmlns=CAPS, node=VOLITY_CAPS, ver=VOLITY_VERSION, ext=role)


def roles_in(presence: Element) -> list[str]:
    found = presence.find(f"{{{CAPS}}}c[@node='{VOLITY_CAPS}']")
    return [] if found is None else found.get("ext", "").split()


def form(kind: str, fields: Fields, form_type: str | None = None) -> Element:
    made = element("x", xmlns="jabber:x:data", type=kind)
    if form_type:
        made.append(_field("FORM_TYPE", [form_type], "hidden"))
    for name, value in fields.items():
        if isinstance(value, list):
            made.append(_field(name, value, "text-multi"))
        elif value != "":
            made.append(_field(name, [str(value)]))
    return made


def _field(name: str, values: list[str], kind: str = "") -> Element:
    return element("field", *(element("value", text=value) for value in values), var=name, type=kind)


def info_query(info: Info, node: str) -> Element:
    identity = element("identity", category="volity", type=info.role, name=info.name)
    features = [element("feature", var=feature) for feature in (DISCO_INFO, DISCO_ITEMS, CAPS, RPC)]
    return element("query", identity, *features, form("result", info.fields), xmlns=DISCO_INFO, node=node)


def role_query(node: str) -> Element:
    return element("query", element("feature", var=node), xmlns=DISCO_INFO, node=node)


def items_query(items: list[Item], node: str) -> Element:
    listed = (element("item", jid=item.jid, node=item.node, name=item.name) for item in items)
    return element("query", *listed, xmlns=DISCO_ITEMS, node=node)
