"""Running a network under uvicorn, in one process or several."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable
from types import FrameType

import msgspec
import uvicorn
from litestar import Litestar

from ruleatlas.network.http.app import create_app
from ruleatlas.network.service import Network
from ruleatlas.network.settings import Settings, SetupError

WORKER_SETTINGS = "RULEATLAS_WORKER_SETTINGS"
SHUTDOWN_SECONDS = 5
KEEP_ALIVE_SECONDS = 65


def serve(
    settings: Settings, host: str, port: int, workers: int, announce: Callable[[Network], None]
) -> None:
    """Serve until interrupted. Whatever is wrong with the settings is raised here, before any worker starts."""
    network = Network(settings)
    if workers > 1 and not network.database.shared:
        raise SetupError("Several workers need PostgreSQL: give --database postgresql://...")

    app: Litestar | str = _application(network)
    if workers > 1:
        network.database.close()
        os.environ[WORKER_SETTINGS] = msgspec.json.encode(settings).decode()
        app = f"{__name__}:{worker.__name__}"

    announce(network)
    uvicorn.run(
        app,
        factory=workers > 1,
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )


def worker() -> Litestar:
    return _application(Network(msgspec.json.decode(os.environ[WORKER_SETTINGS], type=Settings)))


def _application(network: Network) -> Litestar:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    app = create_app(network)
    app.on_startup.append(lambda: _end_streams_on_signal(network))
    return app


def _end_streams_on_signal(network: Network) -> None:
    """uvicorn waits for responses to finish before it stops, and an event stream never would."""
    loop = asyncio.get_running_loop()
    previous = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stopping(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(network.hall.dismiss_listeners)
        if callable(stop := previous[signal.Signals(number)]):
            stop(number, frame)

    for number in previous:
        signal.signal(number, stopping)
