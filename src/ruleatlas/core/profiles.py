"""What a game says about itself: who may play, what it covers and what has tested it."""

from typing import NamedTuple

from ruleatlas.core.values import Json


class Participants(NamedTuple):
    """How many may play: `Participants(2)`, `Participants(3, 5)` or `Participants.among(2, 4)`."""

    fewest: int
    most: int | None = None
    counts: tuple[int, ...] = ()

    @classmethod
    def among(cls, *counts: int) -> "Participants":
        return cls(min(counts), max(counts), counts)

    @property
    def largest(self) -> int:
        return self.most or self.fewest

    def allows(self, players: int) -> bool:
        return players in self.counts if self.counts else self.fewest <= players <= self.largest

    def to_json(self) -> Json:
        counts = {"counts": list(self.counts)} if self.counts else {}
        return {"min": self.fewest, "max": self.largest, **counts}

    def __str__(self) -> str:
        if self.counts:
            return " or ".join(map(str, self.counts))
        return f"{self.fewest} to {self.largest}" if self.largest > self.fewest else str(self.fewest)


class About(NamedTuple):
    """A built-in ruleset's account of itself. It claims nothing that its tests do not show."""

    scope: str
    """What is refereed."""
    basis: str
    """Whose rules these are, and of when."""
    limitations: tuple[str, ...]
    engines: tuple[str, ...] = ()
    """Independent engines that the tests compare it with, and on what."""
    records: tuple[str, ...] = ()
    """Real records that the tests replay."""
    sources: tuple[str, ...] = ()
    """Rulebooks that were opened to check it."""
