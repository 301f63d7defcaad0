"""Who is at a table, and who is rated for it."""

from collections.abc import Iterable
from typing import Literal

import msgspec

PRACTICE_BOT = "practice-bot"
TEAM_JOINER = " & "


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    """An authenticated caller, or a practice bot.

    Tables tell people apart by `name`; records and ratings go by `account`. Over HTTP the two are the same.
    Over XMPP they are the full and the bare JID.
    """

    name: str
    account: str
    kind: Literal["member", "guest", "bot", "practice_bot"] = "member"

    @property
    def is_human(self) -> bool:
        return self.kind in ("member", "guest")

    @property
    def is_practice_bot(self) -> bool:
        return self.kind == "practice_bot"


def party(names: Iterable[str]) -> str:
    """The one name of those who share a seat. No account's name holds the joiner."""
    return TEAM_JOINER.join(sorted(set(names)))
