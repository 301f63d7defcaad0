"""Moves at 200 live tables, each player listening, beside a bare route that commits one insert.

Both servers get the same load: 200 clients that each send a request as soon as the last is answered. The
load comes from this machine too, so each server's own CPU time is reported beside the wall clock. Linux only.
"""

import asyncio
import json
import os
import statistics
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.harness import Comparison
from ruleatlas import register_rules
from ruleatlas.testing import playout
from tests.network.clients import Player, start
from tests.network.servers import Server, postgres_programs, running_postgres

TABLES = 200
MOVES = 30
"""At each table; the first is made before the clock starts."""
LOADS = [("chess", "chess", 1), ("Connect Four as a rulepack", "user.connect_four", 1)]
"""Each as its title, its game and the number of workers."""
TWO_WORKERS = ("chess, two workers", "chess", 2)
CONNECT_FOUR = Path(__file__).parents[1] / "src" / "ruleatlas" / "examples" / "connect_four.json"


class Run(NamedTuple):
    latencies: list[float]
    seconds: float
    cpu_seconds: float
    grown_kb: float

    @property
    def wall_each(self):
        return self.seconds / len(self.latencies)

    @property
    def cpu_each(self):
        return self.cpu_seconds / len(self.latencies)

    def __str__(self):
        cuts = statistics.quantiles(self.latencies, n=100)
        return f"{1 / self.wall_each:,.0f} a second, p50 {cuts[49] * 1e3:.0f} ms, p99 {cuts[98] * 1e3:.0f} ms"


class BareServer(Server):
    def command(self):
        return [sys.executable, "-m", "benchmarks.network", self.database, str(self.port)]


def serve_bare(url: str, port: int) -> None:
    """The same stack and the same durability, and nothing else."""
    import uvicorn
    from litestar import Litestar, get, post
    from sqlalchemy import Column, Integer, MetaData, Table, Text

    from ruleatlas.network.store.database import Database

    database = Database(url)
    rows = Table("bare", MetaData(), Column("number", Integer, primary_key=True), Column("document", Text))
    rows.create(database.engine)
    # SQLite is fastest with one writer, since several sleep on each other's locks.
    writers = ThreadPoolExecutor(8 if database.shared else 1)

    def commit(document):
        with database.writing() as connection:
            connection.execute(rows.insert(), {"document": document})

    @post("/api/v1/tables/{table:str}/rpc")
    async def insert(data: dict[str, Any]) -> dict[str, str]:
        await asyncio.wrap_future(writers.submit(commit, json.dumps(data)))
        return {"token": "volity.ok"}

    @get("/healthz")
    async def health() -> str:
        return "ok"

    uvicorn.run(Litestar([insert, health]), port=port, log_level="warning", server_header=False)


def usage(server: Server) -> tuple[float, float]:
    """The CPU seconds and resident kilobytes of a server with its workers."""
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    fields = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in (pid, *children)]
    ticks, pages = (
        sum(int(each[11]) + int(each[12]) for each in fields),
        sum(int(each[21]) for each in fields),
    )
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1024


def request(player: Player, line: str, body: str = "") -> bytes:
    headers = f"Host: localhost\r\nAuthorization: Bearer {player.token}\r\nContent-Type: application/json"
    return f"{line} HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


@asynccontextmanager
async def connected(server: Server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=2**20)
    with closing(writer):
        yield reader, writer


async def listen(server: Server, player: Player, table: str, attached: asyncio.Barrier) -> None:
    async with connected(server) as (reader, writer):
        writer.write(request(player, f"GET /api/v1/tables/{table}/events"))
        await reader.readuntil(b"volity.state_sent")
        await attached.wait()
        for _ in range(MOVES):
            await reader.readuntil(b'"game.state"')


async def play(server: Server, requests: list[bytes], attached: asyncio.Barrier, warm: asyncio.Barrier):
    await attached.wait()
    latencies = []
    async with connected(server) as (reader, writer):
        for number, each in enumerate(requests):
            if number == 1:
                await warm.wait()
            sent = time.perf_counter()
            writer.write(each)
            reply = await reader.readuntil(b"}")
            assert b"volity.ok" in reply, reply
            latencies.append(time.perf_counter() - sent)
    return latencies[1:]


async def load(server: Server, tables: dict[str, list[Player]], moves: list[dict], idle_kb: float) -> Run:
    listeners = [(player, table) for table, players in tables.items() for player in players if player.token]
    attached, warm = asyncio.Barrier(len(listeners) + TABLES), asyncio.Barrier(TABLES + 1)

    async with asyncio.timeout(300), asyncio.TaskGroup() as group:
        for player, table in listeners:
            group.create_task(listen(server, player, table, attached))
        playing = [
            group.create_task(play(server, script(table, players, moves), attached, warm))
            for table, players in tables.items()
        ]
        await warm.wait()
        (cpu_before, live_kb), started = usage(server), time.perf_counter()

    seconds, (cpu_after, _) = time.perf_counter() - started, usage(server)
    latencies = [latency for task in playing for latency in task.result()]
    return Run(latencies, seconds, cpu_after - cpu_before, live_kb - idle_kb)


def script(table: str, players: list[Player], moves: list[dict]) -> list[bytes]:
    calls = [
        {"method": f"game.{move['type']}", "params": move["params"], "request_id": f"move-{number}"}
        for number, move in enumerate(moves)
    ]
    line = f"POST /api/v1/tables/{table}/rpc"
    return [request(players[number % 2], line, json.dumps(call)) for number, call in enumerate(calls)]


def opening_moves(game_id: str) -> list[dict]:
    """The start of a random game that is all moves and lasts long enough."""
    games = (playout(game_id, seed)["actions"] for seed in range(1000))
    return next(
        game[:MOVES] for game in games if len(game) > MOVES and len({a["type"] for a in game[:MOVES]}) == 1
    )


def warm_up(server: Server, table: str, workers: int) -> None:
    """Have every worker pay for its imports before memory is measured. Any may take a new connection."""
    for _ in range(20 * workers):
        server.http.get(f"/tables/{table}", headers={"Connection": "close"}).raise_for_status()


def run_ours(database: str, game_id: str, workers: int = 1) -> Run:
    with Server(database, "--workers", workers, "--rules", CONNECT_FOUR, requests_per_minute=10**6) as server:
        pairs = [[Player.guest(server), Player.guest(server)] for _ in range(TABLES + 1)]
        warm_up(server, start(game_id, *pairs.pop()), workers)
        _, idle_kb = usage(server)
        tables = {start(game_id, *pair): pair for pair in pairs}
        return asyncio.run(load(server, tables, opening_moves(game_id), idle_kb))


def run_bare(database: str) -> Run:
    with BareServer(database) as server:
        tables = {str(number): [Player(server)] * 2 for number in range(TABLES)}
        return asyncio.run(load(server, tables, opening_moves("chess"), 0))


def against_bare(name: str, new_database, loads: Iterable[tuple[str, str, int]]) -> Iterator[Comparison]:
    """The bare route is run again before each load, so that both meet the same machine."""
    for game, game_id, workers in loads:
        bare, ours, title = (
            run_bare(new_database()),
            run_ours(new_database(), game_id, workers),
            f"{name}, {game}",
        )
        print(f"  {name}, bare route: {bare}")
        print(f"  {title}: {ours}, {ours.grown_kb / TABLES:.0f} kB a table with its two listeners")
        yield Comparison(f"{title}: a move, wall clock", ours.wall_each, bare.wall_each, at_least=0.5)
        yield Comparison(f"{title}: a move, server's CPU", ours.cpu_each, bare.cpu_each)


def comparisons() -> Iterator[Comparison]:
    register_rules(CONNECT_FOUR)
    with TemporaryDirectory() as folder:
        yield from against_bare("SQLite", lambda: f"sqlite:///{folder}/{time.monotonic_ns()}.db", LOADS)

    programs = postgres_programs()
    if programs is None:
        print("  PostgreSQL is not installed, so it is left out.")
        return
    with running_postgres(programs) as postgres:
        yield from against_bare("PostgreSQL", postgres.new_database, [*LOADS, TWO_WORKERS])


if __name__ == "__main__":
    serve_bare(sys.argv[1], int(sys.argv[2]))
