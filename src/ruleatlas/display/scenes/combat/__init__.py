"""Scenes of combat sports."""
