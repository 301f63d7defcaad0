"""A Volity client written from the protocol alone. It uses the standard library, and nothing of ruleatlas."""

import base64
import itertools
import socket
import threading
import xmlrpc.client
from contextlib import suppress
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

PATIENCE = 30
DISCO = "http://jabber.org/protocol/disco"
MUC = "http://jabber.org/protocol/muc"
CAPS = (
    "<c xmlns='http://jabber.org/protocol/caps' node='http://volity.org/protocol/caps' ver='1.0' ext='{}'/>"
)
OK = "volity.ok"


class XmppError(Exception):
    """An error stanza. Its text is the condition."""


class Client:
    """One connection. It answers every call with true, unless `answers` has a function for the method."""

    def __init__(self, port, user, password, resource, role="player"):
        self.role = role
        self.answers = {}
        self.calls = []
        """What it has been told, each as a tuple of the method and its arguments."""
        self.messages = []
        self.presences = []
        self.rooms = {}
        """By room and then by nick, each occupant's real JID and role."""
        self.destroyed = set()

        self._ids = itertools.count()
        self._replies = {}
        self._negotiated = []
        self._news = threading.Condition()
        self._writing = threading.Lock()
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._log_in(user, password, resource)

    # The stream

    def _log_in(self, user, password, resource):
        self._open_stream()
        threading.Thread(target=self._read, daemon=True).start()
        self.wait(lambda: self._negotiated == ["features"])
        credentials = base64.b64encode(f"\0{user}\0{password}".encode()).decode()
        self.send(f"<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='PLAIN'>{credentials}</auth>")
        self.wait(lambda: "success" in self._negotiated)

        self._open_stream()
        self.wait(lambda: self._negotiated.count("features") == 2)
        bind = f"<bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'><resource>{resource}</resource></bind>"
        self.jid = self.iq(None, "set", bind).findtext("{*}bind/{*}jid")
        self.bare = self.jid.partition("/")[0]
        self.send(f"<presence>{CAPS.format(self.role)}</presence>")
        self.wait(lambda: self.presences)

    def _open_stream(self):
        self._parser, self._depth = ElementTree.XMLPullParser(["start", "end"]), 0
        streams = "http://etherx.jabber.org/streams"
        self.send(
            f"<stream:stream xmlns='jabber:client' xmlns:stream='{streams}' to='localhost' version='1.0'>"
        )

    def send(self, text):
        with self._writing:
            self._socket.sendall(text.encode())

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def wait(self, check):
        with self._news:
            found = self._news.wait_for(check, PATIENCE)
        assert found, f"it did not happen; last heard: {self.calls[-5:]}"
        return found

    def _read(self):
        with suppress(OSError):
            while data := self._socket.recv(65536):
                with self._news:
                    self._parser.feed(data)
                    for event, element in self._parser.read_events():
                        self._depth += 1 if event == "start" else -1
                        if event == "end" and self._depth == 1:
                            self._take(element)
                    self._news.notify_all()

    def _take(self, stanza):
        match stanza.tag.partition("}")[2], stanza.get("type"):
            case "iq", "result" | "error":
                self._replies[stanza.get("id")] = stanza
            case "iq", "set":
                self._answer(stanza)
            case "presence", _:
                self.presences.append(stanza)
                self._follow_room(stanza)
            case "message", _:
                self.messages.append(stanza)
            case step, _:
                self._negotiated.append(step)

    def iq(self, to, kind, payload):
        number = f"q{next(self._ids)}"
        self.send(f"<iq type='{kind}' id='{number}' {f'to={quoteattr(to)}' if to else ''}>{payload}</iq>")
        self.wait(lambda: number in self._replies)
        reply = self._replies.pop(number)
        if reply.get("type") == "error":
            raise XmppError(reply.find("{*}error")[0].tag.partition("}")[2])
        return reply

    # Discovery

    def disco(self, jid, subject, node=None):
        asked = f"<query xmlns='{DISCO}#{subject}' {f'node={quoteattr(node)}' if node else ''}/>"
        return self.iq(jid, "get", asked)[0]

    def items(self, jid, node=None):
        return [item.attrib for item in self.disco(jid, "items", node)]

    def info(self, jid, node=None):
        return fields_of(self.disco(jid, "info", node))

    # Calls

    def call(self, jid, method, *args):
        return self.call_written(jid, xmlrpc.client.dumps(args, method).partition("?>")[2])

    def call_written(self, jid, xml):
        [value], _ = _decoded(self.iq(jid, "set", f"<query xmlns='jabber:iq:rpc'>{xml}</query>"))
        return value

    def _answer(self, stanza):
        args, method = _decoded(stanza)
        self.calls.append((method, *args))
        value = self.answers[method](*args) if method in self.answers else True
        response = xmlrpc.client.dumps((value,), methodresponse=True).partition("?>")[2]
        address = f"to={quoteattr(stanza.get('from'))} id={quoteattr(stanza.get('id'))}"
        self.send(f"<iq type='result' {address}><query xmlns='jabber:iq:rpc'>{response}</query></iq>")

    def hears(self, *beginning):
        """Wait for a call that begins like this, and give it."""
        return self.wait(
            lambda: next((call for call in self.calls if call[: len(beginning)] == beginning), None)
        )

    # Rooms

    def enter(self, room, nick):
        self.rooms.pop(room, None)
        self.send(
            f"<presence to={quoteattr(f'{room}/{nick}')}><x xmlns='{MUC}'/>{CAPS.format(self.role)}</presence>"
        )
        self.wait(lambda: nick in self.rooms.get(room, {}))

    def _follow_room(self, presence):
        room, _, nick = presence.get("from", "").partition("/")
        details = presence.find(f"{{{MUC}#user}}x")
        if details is None:
            return
        if presence.get("type") == "unavailable":
            self.rooms.get(room, {}).pop(nick, None)
        else:
            caps = presence.find("{*}c")
            role = None if caps is None else caps.get("ext")
            self.rooms.setdefault(room, {})[nick] = details.find("{*}item").get("jid"), role
        if details.find("{*}destroy") is not None:
            self.destroyed.add(room)

    def join(self, room, nick=None, *, recover=True):
        table = Table(self, room, nick or self.jid.replace("@localhost/", "-"))
        if recover:
            table.do("volity.send_state")
            table.recovered = table.news()
        return table

    def new_table(self, parlor):
        token, room = self.call(parlor, "volity.new_table")
        assert token == OK
        return self.join(room)


class Table:
    """One client's place in a table's room."""

    def __init__(self, client, room, nick):
        self.client, self.room, self.nick, self.jid = client, room, nick, client.jid
        client.enter(room, nick)
        [self.referee] = [jid for jid, role in self.occupants.values() if role == "referee"]

    @property
    def occupants(self):
        return self.client.rooms[self.room]

    def call(self, method, *args):
        """The array of tokens, or else the fault's code."""
        try:
            return self.client.call(self.referee, method, *args)
        except xmlrpc.client.Fault as fault:
            return fault.faultCode

    def do(self, method, *args):
        reply = self.call(method, *args)
        assert isinstance(reply, list), (method, args, reply)
        assert reply[0] == OK, (method, args, reply)
        assert len(reply) <= 2
        return reply[1] if reply[1:] else None

    def sit(self, *seat):
        return self.do("volity.sit", self.jid, *seat)

    def news(self):
        """The calls since the last look. The referee answers in order, so after a round trip all are in."""
        self.client.info(self.referee)
        heard, self.client.calls = self.client.calls, []
        return heard

    def rename(self, nick):
        self.client.send(
            f"<presence to={quoteattr(f'{self.room}/{nick}')}>{CAPS.format('player')}</presence>"
        )
        self.client.wait(lambda: nick in self.occupants)
        self.nick = nick

    def leave(self):
        self.client.send(f"<presence type='unavailable' to={quoteattr(f'{self.room}/{self.nick}')}/>")
        self.client.wait(lambda: self.nick not in self.occupants)


def fields_of(parent):
    """A data form. As in Gamut, a field without a value is an error."""
    fields = {}
    for field in parent.iterfind(".//{jabber:x:data}field"):
        values = [value.text for value in field]
        fields[field.get("var")] = values if field.get("type", "").endswith("-multi") else values[0]
    return fields


def _decoded(stanza):
    """Refuses what Gamut cannot parse."""
    assert stanza.find(".//{*}nil") is None
    assert not any((value.text or "").isspace() for value in stanza.iterfind(".//{*}value"))
    assert all(abs(int(number.text)) <= 2**31 for number in stanza.iterfind(".//{*}int"))
    return xmlrpc.client.loads(ElementTree.tostring(stanza[0][0]))
