"""What an operator can configure."""

from collections.abc import Iterable
from typing import Annotated, Self

import msgspec

Count = Annotated[int, msgspec.Meta(ge=1)]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=10**9)]

DAY = 24 * 60 * 60


class SetupError(Exception):
    """The server cannot start, or an operator's command cannot run, for a reason that they can mend."""


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    body_bytes: Count = 256 * 1024
    record_bytes: Count = 8 * 1024 * 1024
    requests_per_minute: Count = 12_000
    failed_logins: Count = 10
    failed_login_seconds: Seconds = 15 * 60
    session_seconds: Seconds = 90 * DAY
    open_tables: Count = 250
    actions_per_game: Count = 20_000
    entries_per_table: Count = 100_000
    occupants_per_table: Count = 60
    listeners_per_table: Count = 200
    listener_backlog: Count = 256
    invitations_per_table: Count = 100
    uis_per_account: Count = 250
    empty_table_seconds: Seconds = 90
    abandoned_game_seconds: Seconds = 180
    idle_table_seconds: Seconds = DAY
    idle_game_seconds: Seconds = 30 * DAY

    @classmethod
    def parse(cls, assignments: Iterable[str]) -> Self:
        """Read limits written as `name=value`."""
        values = {}
        for assignment in assignments:
            name, _, value = assignment.partition("=")
            name = name.strip().lower().replace("-", "_")
            if name not in cls.__struct_fields__:
                raise SetupError(f"There is no limit {name!r}. Limits: {', '.join(cls.__struct_fields__)}.")
            values[name] = value.strip()

        try:
            return msgspec.convert(values, cls, strict=False)
        except msgspec.ValidationError as error:
            raise SetupError(f"A limit is written name=number, above zero: {error}.") from error


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    database: str
    public_url: str = "http://127.0.0.1:8000"
    rules: tuple[str, ...] = ()
    """Paths of the rulepacks to host."""
    only: tuple[str, ...] = ()
    """The games to host, or empty for all."""
    bookkeeper: str | None = None
    """The address of another network's bookkeeper, which then rates the games played here."""
    parlor_token: str | None = None
    xmpp: str | None = None
    """The component's domain, such as `games.example.org`."""
    xmpp_server: str = "127.0.0.1:5347"
    xmpp_rooms: str | None = None
    xmpp_secret: str | None = None
    limits: Limits = Limits()
