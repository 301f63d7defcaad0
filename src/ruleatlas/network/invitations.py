"""Invitations to a table, kept for as long as it is open."""

import msgspec
from sqlalchemy import Connection, select

from ruleatlas.network.accounts import name_key
from ruleatlas.network.paging import Page, Window
from ruleatlas.network.store.schema import invitations, tables


class Invitation(msgspec.Struct, frozen=True):
    player: str
    """Who invites."""
    invitee: str
    table: str
    game_id: str
    ruleset: str
    name: str
    message: str


def keep(connection: Connection, invitation: Invitation) -> None:
    """A later invitation to the same table replaces an earlier one."""
    key = {"table_id": invitation.table, "invitee_key": name_key(invitation.invitee)}
    connection.execute(invitations.delete().filter_by(**key))
    connection.execute(invitations.insert().values(**key, document=msgspec.json.encode(invitation).decode()))


def received(connection: Connection, account: str, window: Window) -> Page[Invitation]:
    """Newest first."""
    query = (
        select(invitations.c.document)
        .join(tables)
        .where(invitations.c.invitee_key == name_key(account), tables.c.state != "closed")
        .order_by(invitations.c.number.desc())
        .offset(window.position)
        .limit(window.size + 1)
    )
    return window.page([msgspec.json.decode(found, type=Invitation) for found in connection.scalars(query)])
