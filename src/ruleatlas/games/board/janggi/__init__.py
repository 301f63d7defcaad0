"""Janggi."""

from ruleatlas.games.board.janggi.game import Janggi

__all__ = ["Janggi"]
