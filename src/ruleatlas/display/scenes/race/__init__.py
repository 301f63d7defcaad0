"""Scenes of races."""
