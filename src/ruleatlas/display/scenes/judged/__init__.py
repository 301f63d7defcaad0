"""Scenes of judged sports."""
