"""Scenes of puzzles."""
