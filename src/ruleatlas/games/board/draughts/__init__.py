"""English and international draughts."""

from ruleatlas.games.board.draughts.game import Draughts

__all__ = ["Draughts"]
