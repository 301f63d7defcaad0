"""A Prosody on loopback, configured as the manual says."""

import os
import re
import secrets
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.network.servers import START_SECONDS, UNPRIVILEGED, Server, eventually, free_port
from tests.network.xmpp.volity_client import Client, XmppError

MANUAL = Path(__file__).parents[3] / "docs" / "xmpp.md"
DOMAIN = "games.localhost"
BOOKKEEPER = f"bookkeeper@{DOMAIN}/volity"
RPS, EIGHTS, TIC_TAC_TOE = (
    f"{slug}@{DOMAIN}/volity" for slug in ("rock_paper_scissors", "crazy_eights", "tic_tac_toe")
)
RPS_URI = "http://volity.org/games/rps"


class Prosody:
    def __init__(self, folder):
        self.port, self.component_port, self.secret = free_port(), free_port(), secrets.token_hex(8)
        self._password, self._users = secrets.token_hex(8), set()
        self._config = folder / "prosody.cfg.lua"
        self._options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            os.chown(folder, UNPRIVILEGED, UNPRIVILEGED)
            self._options |= {"user": UNPRIVILEGED, "group": UNPRIVILEGED, "extra_groups": []}

        [documented] = re.findall(r"```lua\n(.*?)```", MANUAL.read_text(), re.DOTALL)
        own = {"5222": self.port, "5347": self.component_port, "change-me": self.secret}
        paths = f'data_path = "{folder}"\npidfile = "{folder}/pid"\nlog = "{folder}/log"\n'
        self._config.write_text(paths + re.sub("|".join(own), lambda found: str(own[found[0]]), documented))

    def start(self):
        self._process = subprocess.Popen(["prosody", "--config", self._config, "-F"], **self._options)
        eventually(self._is_up, START_SECONDS)

    def _is_up(self):
        assert self._process.poll() is None, self._config.with_name("log").read_text()
        with suppress(ConnectionError):
            for port in (self.port, self.component_port):
                socket.create_connection(("127.0.0.1", port)).close()
            return True

    def kill(self):
        self._process.kill()
        self._process.wait()

    def log_in(self, user, resource=None, role="player"):
        if user not in self._users:
            register = ["register", user, "localhost", self._password]
            subprocess.run(["prosodyctl", "--config", self._config, *register], check=True, **self._options)
            self._users.add(user)
        return Client(self.port, user, self._password, resource or secrets.token_hex(3), role)

    def component(self, database, *arguments, secret=None, **limits):
        """`ruleatlas serve`, to be connected to this server."""
        flags = ["--xmpp", DOMAIN, "--xmpp-server", f"127.0.0.1:{self.component_port}"]
        return Server(
            database, *flags, *arguments, env={"RULEATLAS_XMPP_SECRET": secret or self.secret}, **limits
        )


@contextmanager
def running_prosody():
    with tempfile.TemporaryDirectory(prefix="ruleatlas-prosody-") as folder:
        prosody = Prosody(Path(folder))
        try:
            prosody.start()
            yield prosody
        finally:
            prosody.kill()


def answers(client, jid):
    with suppress(XmppError):
        return len(client.disco(jid, "info"))


def table_id(table):
    return table.room.partition("@")[0].removeprefix("ref_")


def seated(parlor, *clients):
    """A new table with each client in a seat of its own, and no news outstanding."""
    first = clients[0].new_table(parlor)
    tables = [first, *(client.join(first.room) for client in clients[1:])]
    for table in tables:
        table.sit()
    return caught_up(*tables)


def begin(*tables):
    for table in tables:
        table.do("volity.ready")


def playing(parlor, *clients):
    tables = seated(parlor, *clients)
    begin(*tables)
    return caught_up(*tables)


def caught_up(*tables):
    for table in tables:
        table.news()
    return tables
