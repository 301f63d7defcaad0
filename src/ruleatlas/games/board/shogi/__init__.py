"""Shogi."""

from ruleatlas.games.board.shogi.game import Shogi

__all__ = ["Shogi"]
