"""Spread work over processes or a Dask cluster, keeping its order and holding little of it at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple, TypeVar

Work = TypeVar("Work")
Done = TypeVar("Done")

BATCHES_PER_WORKER = 4
"""Enough in flight that no worker waits while the next batch is cut or a slow one holds up the output."""

CONNECT_SECONDS = 10


class WorkersUnavailable(Exception):
    """The workers cannot be reached, or one was lost."""


class Pool(NamedTuple):
    executor: Executor
    size: int

    def map(self, function: Callable[[Work], Done], work: Iterable[Work]) -> Iterator[Done]:
        """Like `Executor.map`, which would read all of the work before it gave any result."""
        pending: deque[Future[Done]] = deque()
        for item in work:
            pending.append(self.executor.submit(function, item))
            if len(pending) >= self.size * BATCHES_PER_WORKER:
                yield pending.popleft().result()

        while pending:
            yield pending.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def processes(count: int) -> Iterator[Pool]:
    executor = ProcessPoolExecutor(count, initializer=_follow_parent)
    try:
        yield Pool(executor, count)
    except BrokenExecutor:
        raise WorkersUnavailable("a worker process was killed, perhaps for lack of memory") from None
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise WorkersUnavailable("--scheduler needs Dask: pip install '.[cluster]' in a clone") from None

    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkersUnavailable(f"no Dask scheduler answers at {address}: {error}") from None

    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            yield Pool(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (TimeoutError, CancelledError, distributed.KilledWorker) as error:
            raise WorkersUnavailable(f"the cluster at {address} cannot do the work: {error}") from None
