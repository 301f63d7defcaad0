"""How many requests each client may still send."""

import time

from ruleatlas.network.refusals import OverLimit

MOST_CLIENTS = 100_000


class Allowances:
    """Each client may send a minute's requests at once, and then regains them at an even rate."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._left: dict[str, tuple[float, float]] = {}

    def charge(self, client: str) -> None:
        now, rate = time.monotonic(), self._per_minute / 60
        left, since = self._left.pop(client, (self._per_minute, now))
        left = min(self._per_minute, left + (now - since) * rate)
        self._left[client] = left - 1 if left >= 1 else left, now
        if len(self._left) > MOST_CLIENTS:
            del self._left[next(iter(self._left))]

        if left < 1:
            message = f"A client may send {self._per_minute} requests a minute."
            raise OverLimit("requests_per_minute", message, retry_after=(1 - left) / rate)
