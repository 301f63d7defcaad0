"""Scenes of card and tile games."""
