"""The readers of shogi records. They need the rules, so they are loaded only when a game is read."""
