"""Card and tile games."""
