"""Scenes of board games."""
