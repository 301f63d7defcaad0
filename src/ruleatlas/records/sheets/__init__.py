"""Score sheets: a game as CSV, with columns derived from the ruleset's own description."""
