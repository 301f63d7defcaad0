"""The network's database, on SQLite or PostgreSQL."""
