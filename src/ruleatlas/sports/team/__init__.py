"""Team sports."""
