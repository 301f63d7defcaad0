"""Brandubh and Copenhagen hnefatafl."""

from ruleatlas.games.board.tafl.game import Tafl

__all__ = ["Tafl"]
