"""Read records of games, and check them against the rules."""

from ruleatlas.records.library import check, read
from ruleatlas.records.verdict import Issue, Verdict

__all__ = ["Issue", "Verdict", "check", "read"]
