"""Lists that come a page at a time."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Generic, TypeVar

import msgspec

from ruleatlas.network.refusals import bad_value

T = TypeVar("T")

PAGE_SIZE = 250
LONGEST_CURSOR = 9


class Page(msgspec.Struct, Generic[T]):
    items: list[T]
    next: str | None = None


class Window(msgspec.Struct, frozen=True):
    """The part of a list that a caller asks for. What the cursor counts is up to each list."""

    cursor: str | None = None
    size: int = PAGE_SIZE

    @property
    def position(self) -> int:
        if not self.cursor:
            return 0
        if not (self.cursor.isascii() and self.cursor.isdigit() and len(self.cursor) <= LONGEST_CURSOR):
            raise bad_value("The cursor is not one that this list gave.")
        return int(self.cursor)

    def of(self, items: Sequence[T]) -> Page[T]:
        """This window on a whole list."""
        return self.page(items[self.position : self.position + self.size + 1])

    def page(self, fetched: Sequence[T], keys: Sequence[int] | None = None) -> Page[T]:
        """A page from up to `size + 1` items. The cursor is the last item's key, or else an offset."""
        if len(fetched) <= self.size:
            return Page(list(fetched))
        cursor = self.position + self.size if keys is None else keys[self.size - 1]
        return Page(list(fetched[: self.size]), str(cursor))


FIRST_PAGE = Window()


def moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
