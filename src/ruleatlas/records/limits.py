"""How much input the readers take. Each limit is well above what real files need."""

MAX_GAME = 16_000_000
"""Characters in one game, in one line, or in a file whose format has to be read whole."""

MAX_NOTATION = 1_000_000
"""Characters in one game of a format that is slow to parse, and whose real games are short."""

MAX_SHORT_GAME = 100_000
"""Characters in one poker hand or one game of backgammon."""

MAX_TAGS = 1_000
"""Tags in one game of PGN."""

MAX_LINES = 500_000
"""Lines in one game, or in a file whose format has to be read whole."""

MAX_ACTIONS = 200_000
"""Actions in one game, and likewise its comments, variations or SGF properties."""

MAX_ROWS = 100_000
MAX_CELLS = 3_000_000
"""The size of a table that has to be read whole."""

MAX_COLUMNS = 200
"""Named columns of a table."""

MAX_NESTING = 200
"""Variations inside one another, and the parts of a dotted TOML key."""

MAX_VALUES = 1_000_000
"""Values in one JSON text."""

MAX_MEMBERS = 100_000
MAX_DIRECTORY = 10_000_000
"""The files in a zip archive, and the bytes of its list of them."""

MAX_EXPANSION = 200
"""Bytes that one byte of a compressed file may unpack to, once it has given `FREE_EXPANSION` bytes."""

FREE_EXPANSION = 32_000_000
