"""Xiangqi."""

from ruleatlas.games.board.xiangqi.game import Xiangqi

__all__ = ["Xiangqi"]
