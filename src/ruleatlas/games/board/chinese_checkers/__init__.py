"""Chinese checkers."""

from ruleatlas.games.board.chinese_checkers.game import ChineseCheckers

__all__ = ["ChineseCheckers"]
