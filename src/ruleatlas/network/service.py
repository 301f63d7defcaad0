"""The network as a transport sees it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import quote

import msgspec
from sqlalchemy import Connection

from ruleatlas.network.accounts import Accounts, registered_name
from ruleatlas.network.bookkeeper import directory, ratings, records
from ruleatlas.network.bookkeeper.bookkeeper import Bookkeeper
from ruleatlas.network.bookkeeper.directory import ParlorListing, Ui
from ruleatlas.network.bookkeeper.ratings import Rating, RatingChange
from ruleatlas.network.bookkeeper.uplink import Uplink
from ruleatlas.network.hall import Hall
from ruleatlas.network.paging import FIRST_PAGE
from ruleatlas.network.parlors import Parlor, Parlors, known_rulesets
from ruleatlas.network.referee.referee import House
from ruleatlas.network.refusals import NotFound
from ruleatlas.network.rules import register_stored_packs
from ruleatlas.network.settings import Settings
from ruleatlas.network.store.database import Database
from ruleatlas.network.store.log import Log


class Player(msgspec.Struct):
    name: str
    ratings: list[Rating]
    history: list[RatingChange]
    """The latest changes, newest first."""


class Network:
    """One worker's share of a network.

    `hall` opens tables and finds their referees. The queries of `bookkeeper.records`, `bookkeeper.ratings`
    and `referee.index` are run as `await network.database.read(query, ...)`.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.database = Database(settings.database)
        self.database.migrate()
        with self.database.reading() as connection:
            register_stored_packs(connection)

        self.parlors = Parlors(settings.rules, settings.only)
        self.accounts = Accounts(self.database, self.limits)
        self.bookkeeper = Bookkeeper(self.database, self.limits, forwards=settings.bookkeeper is not None)
        self.hall = Hall(House(self.database, Log(self.database), self.bookkeeper, self.limits))
        self.own_uis: list[Callable[[Parlor], Ui]] = []
        """A transport that serves a UI file for every ruleset adds its maker here."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        house, settings = self.hall.house, self.settings
        house.spawn(self.hall.keep_time())
        if self.database.shared:
            house.spawn(house.log.follow(self.hall.hear, self.hall.hear_anything))
        if settings.bookkeeper and settings.parlor_token:
            served = [parlor.uri for parlor in self.parlors]
            uplink = Uplink(
                self.database, settings.bookkeeper, settings.parlor_token, settings.public_url, served
            )
            house.spawn(uplink.run())
        try:
            yield
        finally:
            self.hall.dismiss_listeners()
            await house.stop()
            self.database.close()

    async def rulesets(self, query: str = "") -> list[Parlor]:
        """The game browser: what is served here, or by an outside parlor."""
        known = known_rulesets()
        outside = await self.database.read(directory.outside_parlors)
        served = self._hosted()
        served |= {uri: known[uri] for uri, _, _ in outside if uri in known and uri not in served}
        return [parlor for parlor in served.values() if parlor.matches(query)]

    async def parlors_serving(self, ruleset: str | None) -> list[ParlorListing]:
        """A parlor serves every variant of its ruleset."""
        base = self.parlors.rules(ruleset).base_uri if ruleset else None
        own = [(uri, None, self.settings.public_url) for uri in self._hosted() if base in (None, uri)]
        outside = await self.database.read(directory.outside_parlors, base)

        known = known_rulesets()
        return [
            ParlorListing(uri, known[uri].game_id, _tables_url(url, known[uri].game_id), name)
            for uri, name, url in (*own, *outside)
            if uri in known
        ]

    async def uis(self, ruleset: str | None) -> list[Ui]:
        """The UI finder: the network's own files first."""
        base = self.parlors.rules(ruleset).base_uri if ruleset else None
        own = [make(parlor) for parlor in self.parlors if base in (None, parlor.uri) for make in self.own_uis]
        return own + await self.database.read(directory.listed_uis, base)

    async def player(self, name: str) -> Player:
        return await self.database.read(_player, name)

    def _hosted(self) -> dict[str, Parlor]:
        return {parlor.uri: parlor for parlor in self.parlors}


def _tables_url(server: str, game_id: str) -> str:
    on_xmpp = server.startswith(directory.XMPP_SCHEME)
    return server if on_xmpp else f"{server}/api/v1/parlors/{quote(game_id)}/tables"


def player_name(connection: Connection, name: str) -> str:
    """An account's name may be typed in any case. Teams, JIDs and other parlors' players are as written."""
    return registered_name(connection, name) or name


def _player(connection: Connection, typed: str) -> Player:
    name = registered_name(connection, typed)
    if name is None and not records.has_played(connection, typed):
        raise NotFound("network.unknown_player", "There is no such player.")

    name = name or typed
    return Player(
        name, ratings.of_player(connection, name), ratings.history(connection, name, None, FIRST_PAGE).items
    )
