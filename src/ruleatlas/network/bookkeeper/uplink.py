"""Being a parlor of someone else's network: registering with its bookkeeper, and sending it finished games.

A game waits in the database until the bookkeeper has answered for it, so neither side need be up when it ends.
"""

import asyncio
import logging
from http import HTTPStatus

import httpx
import msgspec

from ruleatlas.network.bookkeeper import records
from ruleatlas.network.store.database import Database

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30
REJECTIONS = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.FORBIDDEN,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)


class Uplink:
    def __init__(
        self, database: Database, bookkeeper: str, token: str, url: str, rulesets: list[str]
    ) -> None:
        self._database = database
        self._api = f"{bookkeeper.rstrip('/').removesuffix('/api/v1')}/api/v1"
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._registration = {"url": url, "rulesets": rulesets}

    async def run(self) -> None:
        wait = POLL_SECONDS
        async with httpx.AsyncClient(base_url=self._api, headers=self._headers, timeout=60) as client:
            while True:
                try:
                    await self._register(client)
                    while True:
                        await self._deliver(client)
                        wait = POLL_SECONDS
                        await asyncio.sleep(wait)
                except Exception as error:
                    logger.warning("No answer from the bookkeeper at %s; trying again: %s", self._api, error)
                    wait = min(2 * wait, LONGEST_WAIT_SECONDS)
                    await asyncio.sleep(wait)

    async def _register(self, client: httpx.AsyncClient) -> None:
        response = (await client.post("/parlors", json=self._registration)).raise_for_status()
        if unknown := response.json()["unknown"]:
            logger.warning("The bookkeeper does not know these rulesets, and will not rate them: %s", unknown)

    async def _deliver(self, client: httpx.AsyncClient) -> None:
        for report in await self._database.read(records.outgoing):
            response = await client.post("/records", content=msgspec.json.encode(report))
            rejection = None
            if response.status_code in REJECTIONS:
                rejection = response.text[:500]
                logger.error("The bookkeeper refused game %s: %s", report.id, rejection)
            elif response.status_code != HTTPStatus.CONFLICT:  # which means that it has the game already
                response.raise_for_status()
            await self._database.write(records.mark_sent, report.id, rejection)
