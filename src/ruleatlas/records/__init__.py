"""Read records of games, and check them against the rules."""
