"""Scenes of the party games."""
