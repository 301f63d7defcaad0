"""Baseball and softball."""
