"""Gomoku and renju."""

from ruleatlas.games.board.gomoku.game import Gomoku

__all__ = ["Gomoku"]
