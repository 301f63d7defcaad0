"""Scenes of the games against the house, and of bingo."""
