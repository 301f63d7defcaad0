"""Scripts for those who work on ruleatlas. Each runs as `python -m tools.NAME`."""
