"""Scenes of team sports."""
