"""The bounds that make an untrusted rulepack safe to load and to run."""

from ruleatlas.core import values
from ruleatlas.core.errors import RuleError

MAX_BYTES = 1 << 20
MAX_DEPTH = values.MAX_DEPTH
MAX_VALUES = values.MAX_VALUES
MAX_NUMBER = values.MAX_INTEGER
MAX_PLAYERS = 512
MAX_ACTIONS = 512
MAX_EFFECTS = 100
MAX_OUTCOMES = 512
MAX_NODES = 2_000
MAX_STEPS = 50_000
MAX_LISTED = 512
MAX_PROBLEMS = 100

# These apply to version 1.1 alone.
MAX_GUARDS = 100
MAX_FORMULA_LENGTH = 2_000
MAX_FORMULA_DEPTH = 64
MAX_LISTING_STEPS = 500_000


def exceeded(message: str, path: str | None = None) -> RuleError:
    return RuleError("RESOURCE_LIMIT", message, path)
