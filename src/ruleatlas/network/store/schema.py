"""The tables of the database. A change here needs a migration in `migrations/versions`.

Times are seconds since the epoch. Columns named `document` hold JSON.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("password_hash", Text),  # a guest has none
    Column("created_at", Double, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("name_key", Text, ForeignKey("accounts.name_key"), nullable=False, index=True),
    Column("expires_at", Double, nullable=False),
)

login_attempts = Table(
    "login_attempts",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("address", Text, nullable=False, index=True),
    Column("name_key", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

rulepacks = Table(
    "rulepacks",
    metadata,
    Column("ruleset_id", Text, primary_key=True),
    Column("ruleset_version", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

# An index for the game finder and the timers. The truth about a table is its entries.
tables = Table(
    "tables",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("game_id", Text, nullable=False),
    Column("owner", Text, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("visible", Boolean, nullable=False),
    Column("played_out", Boolean, nullable=False),
    Column("document", Text, nullable=False),
    Column("wake_at", Double, index=True),
    Index("ix_tables_game_id_state", "game_id", "state"),
)

table_players = Table(
    "table_players",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("player", Text, primary_key=True, index=True),
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("document", Text, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
    Column("invitee_key", Text, nullable=False, index=True),
    Column("document", Text, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("ruleset", Text, nullable=False, index=True),
    Column("status", Text, nullable=False, index=True),
    Column("reason", Text),
    Column("rated_order", Integer, unique=True),
    Column("card", Text, nullable=False),
    Column("document", Text, nullable=False),
)

record_players = Table(
    "record_players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("record_id", Text, ForeignKey("records.id"), primary_key=True),
)

ratings = Table(
    "ratings",
    metadata,
    Column("ruleset", Text, primary_key=True),
    Column("player", Text, primary_key=True, index=True),
    Column("rating", Double, nullable=False),
    Column("games", Integer, nullable=False),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("player", Text, primary_key=True),
    Column("rated_order", Integer, primary_key=True, autoincrement=False),
    Column("ruleset", Text, nullable=False),
    Column("record_id", Text, ForeignKey("records.id"), nullable=False),
    Column("rating", Double, nullable=False),
    Column("change", Double, nullable=False),
    Column("at", Double, nullable=False),
)

parlors = Table(
    "parlors",
    metadata,
    Column("name", Text, primary_key=True),
    Column("token_hash", Text, unique=True),  # none once revoked
    Column("url", Text),
)

parlor_rulesets = Table(
    "parlor_rulesets",
    metadata,
    Column("parlor", Text, ForeignKey("parlors.name"), primary_key=True),
    Column("ruleset", Text, primary_key=True),
)

uis = Table(
    "uis",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("ruleset", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("owner", Text, nullable=False, index=True),
    Column("document", Text, nullable=False),
    UniqueConstraint("ruleset", "url"),
)
