"""Which outside parlors and which UI files serve which ruleset. Addresses are listed, never fetched."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta
from sqlalchemy import Connection, func, select

from ruleatlas.network.accounts import new_token, token_hash
from ruleatlas.network.bookkeeper import versions
from ruleatlas.network.refusals import Conflict, NotFound, OverLimit, Unauthenticated, bad_value
from ruleatlas.network.store.database import Lock, take, upsert
from ruleatlas.network.store.schema import parlor_rulesets, parlors, uis

PARLOR_NAME = re.compile(r"[a-z0-9][a-z0-9.-]{0,39}|[a-z0-9._-]{1,64}@[a-z0-9.-]{1,200}")
XMPP_SCHEME = "xmpp:"
HTML_CLIENT = "ruleatlas:ui/html"

Url = Annotated[str, Meta(max_length=2000, pattern=r"^https?://[^\x00-\x20<>\"]+\Z")]
Line = Annotated[str, Meta(max_length=500, pattern=r"^[^\x00-\x1f]*\Z")]


class ParlorListing(msgspec.Struct):
    ruleset: str
    game_id: str
    url: str
    """Where to open and list its tables."""
    parlor: str | None = None
    """The outside parlor's name; None for this network's own."""


class Ui(msgspec.Struct, forbid_unknown_fields=True):
    ruleset: Line
    url: Url
    name: Line
    description: Line = ""
    client_types: Annotated[list[Line], Meta(min_length=1, max_length=10)] = msgspec.field(
        default_factory=lambda: [HTML_CLIENT]
    )
    languages: Annotated[list[Line], Meta(min_length=1, max_length=50)] = msgspec.field(
        default_factory=lambda: ["en"]
    )
    ruleset_version: Line = ""
    """The versions that it can play, as a Volity version spec such as `1` or `1.2-`. Empty for all."""
    owner: str | None = None
    """Set by the bookkeeper. None for the network's own."""

    def suits(self, client_type: str | None, language: str | None, version: str | None) -> bool:
        return (
            (client_type is None or client_type in self.client_types)
            and (language is None or language in self.languages)
            and (version is None or versions.matches(self.ruleset_version, version))
        )


def admit_parlor(connection: Connection, name: str) -> str:
    """Give a parlor a new token, in place of any that it had."""
    if not PARLOR_NAME.fullmatch(name):
        raise bad_value(
            "A parlor's name is 1 to 40 lower-case letters, digits, dots and dashes, or its Jabber ID."
        )
    token = new_token()
    url = connection.scalar(select(parlors.c.url).filter_by(name=name))
    upsert(connection, parlors, [{"name": name, "token_hash": token_hash(token), "url": url}])
    return token


def revoke_parlor(connection: Connection, name: str) -> None:
    if not connection.execute(parlors.update().filter_by(name=name).values(token_hash=None)).rowcount:
        raise NotFound("network.unknown_parlor", f"No parlor is named {name}.")
    connection.execute(parlor_rulesets.delete().filter_by(parlor=name))


def parlor_with(connection: Connection, token: str) -> str:
    name: str | None = connection.scalar(select(parlors.c.name).filter_by(token_hash=token_hash(token)))
    if name is None:
        raise Unauthenticated(
            "network.bad_token", "That needs a parlor's token, which the operator gives out."
        )
    return name


def is_admitted(connection: Connection, name: str) -> bool:
    return connection.scalar(select(parlors.c.token_hash).filter_by(name=name)) is not None


def register_parlor(connection: Connection, name: str, url: str, rulesets: list[str]) -> None:
    connection.execute(parlors.update().filter_by(name=name).values(url=url.rstrip("/")))
    connection.execute(parlor_rulesets.delete().filter_by(parlor=name))
    if rulesets:
        connection.execute(
            parlor_rulesets.insert(), [{"parlor": name, "ruleset": uri} for uri in set(rulesets)]
        )


def serves(connection: Connection, parlor: str, ruleset: str) -> bool:
    return (
        connection.execute(select(parlor_rulesets).filter_by(parlor=parlor, ruleset=ruleset)).first()
        is not None
    )


def outside_parlors(connection: Connection, ruleset: str | None = None) -> list[tuple[str, str, str]]:
    """Each as its ruleset's base URI, its name and its server's address."""
    query = select(parlor_rulesets.c.ruleset, parlors.c.name, parlors.c.url).join(parlors)
    if ruleset:
        query = query.where(parlor_rulesets.c.ruleset == ruleset)
    rows = connection.execute(query.order_by(parlor_rulesets.c.ruleset, parlors.c.name))
    return [(row.ruleset, row.name, row.url) for row in rows]


def register_ui(connection: Connection, ui: Ui, most: int) -> None:
    """List a UI file, or update its owner's listing of it."""
    if not versions.is_spec(ui.ruleset_version):
        raise bad_value("ruleset_version is a version spec, such as 1, 1.2- or 1.5-3.2.")

    take(connection, Lock.QUOTAS)
    key = {"ruleset": ui.ruleset, "url": ui.url}
    connection.execute(uis.delete().filter_by(**key, owner=ui.owner))
    if connection.execute(select(uis).filter_by(**key)).first():
        raise Conflict("network.ui_taken", "Somebody else has listed that UI file.")
    if (
        connection.execute(select(func.count()).select_from(uis).filter_by(owner=ui.owner)).scalar_one()
        >= most
    ):
        raise OverLimit("uis_per_account", f"You have listed your limit of {most} UI files.")
    connection.execute(uis.insert().values(**key, owner=ui.owner, document=msgspec.json.encode(ui).decode()))


def remove_ui(connection: Connection, url: str, owner: str | None = None) -> None:
    """Without an owner, as the operator."""
    listed = uis.delete().filter_by(url=url)
    if not connection.execute(listed.filter_by(owner=owner) if owner else listed).rowcount:
        raise NotFound("volity.unknown_url", "No such UI file is listed.", subject=url)


def listed_uis(connection: Connection, ruleset: str | None = None, url: str | None = None) -> list[Ui]:
    wanted = {name: value for name, value in {"ruleset": ruleset, "url": url}.items() if value}
    documents = connection.scalars(select(uis.c.document).filter_by(**wanted).order_by(uis.c.number))
    return [msgspec.json.decode(document, type=Ui) for document in documents]
