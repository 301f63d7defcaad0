"""Puzzles, which are checked and never solved."""
