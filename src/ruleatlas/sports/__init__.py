"""Sports, in which officials record events."""
