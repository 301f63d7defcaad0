"""Scenes of the target, cue and precision sports."""
