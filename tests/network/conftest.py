import os
from importlib.util import find_spec

import pytest

pytest.importorskip("litestar", reason="the game network needs the server extra")

from tests.network.clients import Player
from tests.network.servers import Server, hosting, postgres_programs, running_postgres

DATABASES = ["sqlite", "postgresql"]


def missing(reason):
    """Skip for want of a program, unless the run has promised that all are installed."""
    if os.environ.get("RULEATLAS_REQUIRE_PROGRAMS") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def postgres():
    programs = postgres_programs()
    if programs is None:
        missing("PostgreSQL is not installed")
    if find_spec("psycopg") is None:
        missing("the postgres extra is not installed")
    with running_postgres(programs) as running:
        yield running


@pytest.fixture(scope="session", params=DATABASES)
def new_database(request, tmp_path_factory):
    """Makes empty databases. Every test that uses it, or `server`, runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('network')}/network.db"


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/network.db"


@pytest.fixture(scope="session")
def server(new_database):
    with Server(
        new_database(), *hosting("jury", "guess"), requests_per_minute=10**6, open_tables=10**4
    ) as running:
        yield running


@pytest.fixture(scope="session")
def regulars(server):
    """Accounts that tests share, since hashing a password is slow. A test of ratings makes its own."""
    return [Player.member(server, name) for name in ("ann", "bob", "cyd", "dee", "umpire")]


@pytest.fixture
def ann(regulars):
    return regulars[0]


@pytest.fixture
def bob(regulars):
    return regulars[1]


@pytest.fixture
def cyd(regulars):
    return regulars[2]


@pytest.fixture
def dee(regulars):
    return regulars[3]


@pytest.fixture
def umpire(regulars):
    return regulars[4]


@pytest.fixture
def stranger(server):
    """A caller with no token."""
    return Player(server)
