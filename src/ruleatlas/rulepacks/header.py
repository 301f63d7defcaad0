"""The keys that name a pack and vouch for it."""

import re
from typing import NamedTuple
from urllib.parse import quote

from ruleatlas.core.profiles import Participants
from ruleatlas.rulepacks.limits import MAX_PLAYERS
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.values import OBJECT

FAMILIES = ("finite_turn", "event_scoring", "measured_rank", "adjudicated", "custom")
GAME_ID = re.compile(r"user\.[a-z0-9_.-]{1,74}")
# A page may link to a URI, so a scheme such as `javascript:` must not pass. Options bring the query.
URI = re.compile(r"(https?://|urn:|tag:|ruleatlas:)[A-Za-z0-9._~%!$&()*+,;=:@/-]{1,500}")


class Header(NamedTuple):
    game_id: str
    ruleset_id: str
    version: str
    name: str
    uri: str
    participants: Participants


def read_header(pack: Node) -> Header:
    game_id = pack.read("game_id", _game_id, "")
    ruleset_id = pack.read("ruleset_id", lambda node: _ruleset_id(node, game_id), "")
    own_uri = f"ruleatlas:{game_id}/{quote(ruleset_id[len(game_id) + 1 :], safe='')}"

    pack.read("family", lambda node: node.one_of("family", FAMILIES), "")
    pack.read("description", Node.text, "")
    pack.read("$schema", Node.text, "")
    pack.read("capabilities", lambda node: node.of_kind(OBJECT), None)
    pack.read("variants", _no_variants, None)
    pack.read("provenance", _provenance, None)

    return Header(
        game_id=game_id,
        ruleset_id=ruleset_id,
        version=pack.read("ruleset_version", Node.nonempty_text, ""),
        name=pack.read("name", Node.nonempty_text, ""),
        uri=pack.read("uri", _uri, own_uri),
        participants=pack.read("participants", _participants, Participants(1, MAX_PLAYERS)),
    )


def _game_id(node: Node) -> str:
    if not GAME_ID.fullmatch(node.text()):
        raise node.flaw("a game ID is 'user.' and then 1 to 74 of a-z 0-9 _ . -")
    return node.text()


def _ruleset_id(node: Node, game_id: str) -> str:
    if not node.text().startswith(f"{game_id}.") and game_id:
        raise node.flaw(f"a ruleset ID starts with the game ID and a dot, as in '{game_id}.standard'")
    return node.text()


def _uri(node: Node) -> str:
    if not URI.fullmatch(node.text()):
        raise node.flaw(
            "a URI starts with https://, http://, urn:, tag: or ruleatlas:, and has no space, ? or #"
        )
    return node.text()


def _participants(node: Node) -> Participants:
    node.expect_keys(["min", "max"])
    fewest = node.read("min", lambda count: count.integer(1, MAX_PLAYERS), 1)
    most = node.read("max", lambda count: count.integer(1, MAX_PLAYERS), MAX_PLAYERS)
    if fewest > most:
        raise node.flaw("min is greater than max")
    return Participants(fewest, most)


def _no_variants(node: Node) -> None:
    if node.value != {}:
        raise node.flaw("must be {}; version 1.1 has 'options' instead")


def _provenance(node: Node) -> None:
    node.expect_keys(["basis", "verification_status"], node.of_kind(OBJECT))
    node.read("basis", Node.text, "")
    node.read("verification_status", Node.text, "")
    node.read("source_refs", lambda refs: refs.each(Node.text), [])
