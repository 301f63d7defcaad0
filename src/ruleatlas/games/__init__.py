"""Games, in which players make moves."""
