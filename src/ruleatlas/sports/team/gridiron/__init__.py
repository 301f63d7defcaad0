"""American football and flag football."""
