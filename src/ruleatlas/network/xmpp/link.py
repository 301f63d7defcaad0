"""The component's connection to its XMPP server (XEP-0114), made again whenever it is lost."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, tostring

from slixmpp import JID, ComponentXMPP
from slixmpp.xmlstream import StanzaBase

from ruleatlas.network.refusals import Refusal
from ruleatlas.network.xmpp import rpc
from ruleatlas.network.xmpp.stanzas import RPC, STREAM, StanzaError, legible, stanza

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 30
RETRY_SECONDS = 1
LARGEST_STANZA = 500_000
"""Prosody drops a component that sends one of more than 512 KiB."""

IQ, PRESENCE, MESSAGE = (f"{{{STREAM}}}{kind}" for kind in ("iq", "presence", "message"))


class Link:
    def __init__(self, domain: str, secret: str, receive: Callable[[Element], None]) -> None:
        self._receive = receive
        self._questions: dict[tuple[str, str], asyncio.Future[Element]] = {}
        self._online = False
        self._trouble: asyncio.Queue[str] = asyncio.Queue()
        self.tried = asyncio.Event()
        """Set once the first attempt to connect has ended, either way."""

        self._stream = stream = ComponentXMPP(domain, secret)  # type: ignore[no-untyped-call]
        stream.enable_direct_tls = False
        stream.add_filter("in", self._take)
        stream.add_event_handler("connection_failed", lambda error: self._trouble.put_nowait(str(error)))
        stream.add_event_handler("stream_error", lambda error: self._trouble.put_nowait(_explained(error)))
        stream.add_event_handler("disconnected", lambda _: self._trouble.put_nowait("the server hung up"))

    async def keep_up(self, host: str, port: int, connected: Callable[[], None]) -> None:
        reported: str | None = None

        def started(_: object) -> None:
            nonlocal reported
            self._online, reported = True, None
            self.tried.set()
            connected()

        self._stream.add_event_handler("session_start", started)
        while True:
            self._trouble = asyncio.Queue()
            self._stream.connect(host, port)
            trouble = await self._trouble.get()
            self._drop()
            if trouble != reported:
                logger.warning(
                    "No connection to the XMPP server at %s:%d: %s. Retrying.", host, port, trouble
                )
            reported = trouble
            await asyncio.sleep(RETRY_SECONDS)

    def _drop(self) -> None:
        self._online = False
        self.tried.set()
        self._stream.cancel_connection_attempt()
        self._stream.abort()
        for answer in self._questions.values():
            if not answer.done():
                answer.set_exception(StanzaError("remote-server-timeout"))

    async def close(self) -> None:
        self._online = False
        self._stream.cancel_connection_attempt()
        await self._stream.disconnect()

    def _take(self, received: StanzaBase) -> StanzaBase | None:
        """Leave slixmpp only the stream's own business: it would keep a roster entry for every address."""
        xml = received.xml
        if xml.tag not in (IQ, PRESENCE, MESSAGE):
            return received

        if xml.tag == IQ and xml.get("type") in ("result", "error"):
            answer = self._questions.get((xml.get("id", ""), xml.get("from", "")))
            if answer and not answer.done():
                answer.set_result(xml)
            return None
        try:
            self._receive(xml)
        except Exception:
            logger.exception("A stanza could not be handled.")
        return None

    def send(self, outgoing: Element) -> bool:
        """False if it is too large. While there is no connection it is dropped: clients get the state afresh."""
        text = legible(tostring(outgoing, encoding="unicode"))
        if len(text.encode()) > LARGEST_STANZA:
            return False
        if self._online:
            self._stream.send(text)
        return True

    def tell(self, sender: str, to: str, call: rpc.Rpc) -> None:
        """Make a call whose answer does not matter."""
        if not self.send(stanza("iq", sender, to, rpc.call_query(call), type="set", id=secrets.token_hex(8))):
            self.tell(sender, to, rpc.rpc("volity.message", [f"literal.{call.method} is too large to send."]))

    async def ask(self, sender: str, to: str, query: Element, seconds: float = ANSWER_SECONDS) -> Element:
        key = secrets.token_hex(8), JID(to).full
        answer = self._questions[key] = asyncio.get_running_loop().create_future()
        try:
            self.send(stanza("iq", sender, to, query, type="set", id=key[0]))
            answered: Element = await asyncio.wait_for(answer, seconds)
        except TimeoutError:
            raise StanzaError("remote-server-timeout") from None
        finally:
            del self._questions[key]

        if answered.get("type") == "error":
            raise StanzaError.of(answered)
        return answered

    async def call(self, sender: str, to: str, call: rpc.Rpc, seconds: float = ANSWER_SECONDS) -> Any:
        """The value that another entity returns, or None if it faults or does not answer."""
        try:
            query = (await self.ask(sender, to, rpc.call_query(call), seconds)).find(f"{{{RPC}}}query")
            return None if query is None else rpc.read_response(query, LARGEST_STANZA)
        except (StanzaError, Refusal):
            return None


def _explained(stream_error: StanzaBase) -> str:
    advice = {
        "not-authorized": "it refuses RULEATLAS_XMPP_SECRET",
        "host-unknown": "it has no component of the domain given to --xmpp",
        "conflict": "the component is connected already",
    }
    condition: str = stream_error["condition"]
    return advice.get(condition, condition)
