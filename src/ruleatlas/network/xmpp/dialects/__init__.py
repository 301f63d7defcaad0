"""How a ruleset is spoken over Jabber-RPC: in the standard way, or as Volity's own referee spoke it."""

from ruleatlas.network.parlors import Parlor
from ruleatlas.network.xmpp.dialects.crazy_eights import CrazyEights
from ruleatlas.network.xmpp.dialects.rock_paper_scissors import RockPaperScissors
from ruleatlas.network.xmpp.dialects.standard import Dialect

_ORIGINALS = {"V001": RockPaperScissors, "V002": CrazyEights}


def dialect_of(game_id: str) -> type[Dialect]:
    return _ORIGINALS.get(game_id, Dialect)


def version_of(parlor: Parlor) -> str:
    return dialect_of(parlor.game_id).version or parlor.version
