"""Combat sports."""
