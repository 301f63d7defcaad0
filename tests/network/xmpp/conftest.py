import shutil
from contextlib import ExitStack, closing
from importlib.util import find_spec

import pytest

from tests.network.clients import Player
from tests.network.conftest import missing
from tests.network.servers import hosting
from tests.network.xmpp.prosody import running_prosody


@pytest.fixture(scope="session")
def installed():
    if not (shutil.which("prosody") and shutil.which("prosodyctl")):
        missing("Prosody is not installed")
    if find_spec("slixmpp") is None:
        missing("the xmpp extra is not installed")


@pytest.fixture(scope="session")
def prosody(installed):
    with running_prosody() as running:
        yield running


@pytest.fixture
def own_prosody(installed):
    """For a test that starts and stops its own component."""
    with running_prosody() as running:
        yield running


@pytest.fixture(scope="session")
def network(prosody, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('xmpp')}/network.db"
    limits = {"requests_per_minute": 10**6, "body_bytes": 100_000, "occupants_per_table": 6}
    with prosody.component(database, *hosting("jury"), **limits) as running:
        yield running


@pytest.fixture
def log_in(prosody, network):
    with ExitStack() as connections:
        yield lambda *args, **options: connections.enter_context(closing(prosody.log_in(*args, **options)))


@pytest.fixture
def ann(log_in):
    return log_in("ann")


@pytest.fixture
def bob(log_in):
    return log_in("bob")


@pytest.fixture
def cyd(log_in):
    return log_in("cyd")


@pytest.fixture(scope="session")
def web(network):
    """A player over HTTP."""
    return Player.member(network, "Zoë")
