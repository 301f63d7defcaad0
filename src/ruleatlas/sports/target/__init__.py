"""Target, cue and precision sports."""
