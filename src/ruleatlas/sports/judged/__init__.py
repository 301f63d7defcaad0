"""Judged sports."""
