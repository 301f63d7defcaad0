"""Orthodox chess and Chess960."""

from ruleatlas.games.board.chess.game import Chess

__all__ = ["Chess"]
