"""Holding seats to the player count, which a type cannot know."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import inspect

SeatCheck = Callable[[Any, int], None]


class NoSuchSeat(Exception):
    """A value does not fit the player count. The path grows as the exception climbs out of the value."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.path = ""


@cache
def seat_check(shape: type) -> SeatCheck | None:
    """Compile a check that visits only those parts of a type that hold seats; None if none does."""
    return _compile(inspect.type_info(shape))


def _compile(info: inspect.Type) -> SeatCheck | None:
    match info:
        case inspect.Metadata(extra={"seat": True}):
            return _check_seat
        case inspect.Metadata(extra={"per_seat": True}):
            return _per_seat(_compile(info.type))
        case inspect.Metadata():
            return _compile(info.type)
        case inspect.ListType():
            return _each(_compile(info.item_type), iter)
        case inspect.DictType():
            return _each(_compile(info.value_type), dict.values)
        case inspect.StructType():
            return _fields(info)
        case inspect.UnionType():
            return _union(info)
    return None


def _check_seat(seat: int, players: int) -> None:
    if seat >= players:
        raise NoSuchSeat(f"there is no seat {seat} among {players} players")


def _per_seat(check_items: SeatCheck | None) -> SeatCheck:
    def check(items: list[Any], players: int) -> None:
        if len(items) != players:
            raise NoSuchSeat(f"expected one entry for each of {players} players, got {len(items)}")
        if check_items:
            check_items(items, players)

    return check


def _each(check_item: SeatCheck | None, items_of: Callable[[Any], Any]) -> SeatCheck | None:
    if check_item is None:
        return None

    def check(container: Any, players: int) -> None:
        for item in items_of(container):
            check_item(item, players)

    return check


def _fields(info: inspect.StructType) -> SeatCheck | None:
    checks = [(field.name, inner) for field in info.fields if (inner := _compile(_when_given(field.type)))]
    if not checks:
        return None

    def check(struct: Any, players: int) -> None:
        for name, check_field in checks:
            value = getattr(struct, name)
            try:
                if value is not None:
                    check_field(value, players)
            except NoSuchSeat as fault:
                fault.path = f"/{name}{fault.path}"
                raise

    return check


def _when_given(info: inspect.Type) -> inspect.Type:
    """The type of an optional field that is not None, which saves choosing among a union's members."""
    if isinstance(info, inspect.UnionType) and info.includes_none and len(info.types) == 2:
        return next(member for member in info.types if not isinstance(member, inspect.NoneType))
    return info


def _union(info: inspect.UnionType) -> SeatCheck | None:
    checks = {_python_type(member): inner for member in info.types if (inner := _compile(member))}
    if not checks:
        return None

    def check(value: Any, players: int) -> None:
        if check_member := checks.get(type(value)):
            check_member(value, players)

    return check


def _python_type(info: inspect.Type) -> type:
    match info:
        case inspect.Metadata():
            return _python_type(info.type)
        case inspect.StructType():
            return info.cls
        case inspect.ListType():
            return list
        case inspect.DictType():
            return dict
    return int
