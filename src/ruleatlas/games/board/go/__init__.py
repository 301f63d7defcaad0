"""Go, under area or territory scoring."""

from ruleatlas.games.board.go.game import Go

__all__ = ["Go"]
