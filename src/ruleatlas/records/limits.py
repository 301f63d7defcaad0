"""How much input the readers take. Each limit is well above what real files need."""

MEBI = 1024 * 1024

MAX_GAME = 32 * MEBI
"""Characters in one game, in one line, or in a file whose format has to be read whole."""

MAX_ACTIONS = 200_000
"""Actions in one game."""

MAX_ROWS = 200_000
"""Rows of a table that has to be read whole."""

MAX_NESTING = 200
"""Variations inside one another."""

MAX_EXPANSION = 200
"""Bytes that one byte of a compressed file may unpack to. Real records reach about 40."""
