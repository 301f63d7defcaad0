"""Nine men's morris, and the games with six and twelve men."""

from ruleatlas.games.board.morris.game import Morris

__all__ = ["Morris"]
