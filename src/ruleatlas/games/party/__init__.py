"""Party and word games."""
