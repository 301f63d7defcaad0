"""Dice."""

from collections.abc import Iterator

from msgspec import Struct


class Dice(Struct, frozen=True):
    faces: list[int | str]
    """One to six are drawn as pips. Anything else is written, like a doubling cube's 64 or `?` under a cup."""
    label: str = ""
    target: str | None = None

    def targets(self) -> Iterator[str | None]:
        yield self.target
