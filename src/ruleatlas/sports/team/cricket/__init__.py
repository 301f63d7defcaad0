"""Cricket, from a hundred balls a side to five days."""
