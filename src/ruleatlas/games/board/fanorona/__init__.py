"""Fanorona."""

from ruleatlas.games.board.fanorona.game import Fanorona

__all__ = ["Fanorona"]
