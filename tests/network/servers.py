"""Real servers on loopback for tests and benchmarks: ruleatlas itself, and PostgreSQL."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

START_SECONDS = 120
UNPRIVILEGED = 65534
"""The user and group `nobody`: PostgreSQL refuses to run as root."""

RULEPACKS = Path(__file__).with_name("rulepacks")


def hosting(*names):
    return [f"--rules={RULEPACKS / name}.json" for name in names]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """Wait until a check gives something true, and give that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return found


def ruleatlas_command(*arguments, env=None):
    command = [sys.executable, "-m", "ruleatlas", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=START_SECONDS, env=os.environ | (env or {})
    )


class Server:
    """`ruleatlas serve` in a process of its own. It keeps its port when it is started again."""

    def __init__(self, database, *arguments, env=None, **limits):
        self.database = database
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = [
            *map(str, arguments),
            *(f"--limit={name}={value}" for name, value in limits.items()),
        ]
        self.env = os.environ | (env or {})
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=60, trust_env=False)
        self.process = None
        self._output = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def command(self):
        serve = ["-m", "ruleatlas", "serve", "--port", str(self.port)]
        return [
            sys.executable,
            *serve,
            *(["--database", self.database] if self.database else []),
            *self.arguments,
        ]

    def start(self):
        output = {"stdout": self._output, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(self.command(), env=self.env, start_new_session=True, **output)
        eventually(self._is_up, START_SECONDS)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.output
        with suppress(httpx.TransportError):
            return self.http.get(f"{self.url}/healthz").is_success

    def kill(self):
        """kill -9, of the server and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read()

    def admin(self, *arguments):
        done = ruleatlas_command("admin", *arguments, "--database", self.database)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, kind, *_):
        self.kill()
        self.http.close()
        with self._output:
            output = self.output
        if kind:
            print(output)
        assert kind or "Traceback" not in output, output


def postgres_programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the path; None if there is none."""
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = Path(on_path).resolve() if on_path else debian[-1] if debian else None
    return found and found.parent


class Postgres:
    def __init__(self, port, password):
        self._url = f"postgresql://ruleatlas:{password}@127.0.0.1:{port}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(f"{self._url}/{database}", autocommit=True)

    def is_up(self):
        import psycopg

        with suppress(psycopg.OperationalError), self.connect():
            return True

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._url}/{name}"


@contextmanager
def running_postgres(programs):
    with tempfile.TemporaryDirectory(prefix="ruleatlas-postgres-") as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            os.chown(folder, UNPRIVILEGED, UNPRIVILEGED)
            options |= {"user": UNPRIVILEGED, "group": UNPRIVILEGED, "extra_groups": []}

        port, password = free_port(), secrets.token_hex(8)
        Path(folder, "password").write_text(password)
        cluster = ["-D", "data", "-U", "ruleatlas", "--pwfile=password", "-A", "password", "-E", "UTF8"]
        subprocess.run([programs / "initdb", *cluster, "--no-locale", "--no-sync"], check=True, **options)

        listening = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        process = subprocess.Popen([programs / "postgres", *listening], stderr=subprocess.DEVNULL, **options)
        try:
            postgres = Postgres(port, password)
            eventually(postgres.is_up, START_SECONDS)
            yield postgres
        finally:
            process.send_signal(signal.SIGQUIT)
            process.wait()
