"""Backgammon, as one game or as a match."""

from ruleatlas.games.board.backgammon.game import Backgammon

__all__ = ["Backgammon"]
