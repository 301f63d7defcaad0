"""The referee for 214 sports and games: what is legal, what follows, who won, and which rule a bad move breaks."""

from ruleatlas.api import (
    apply_action,
    describe,
    get_capabilities,
    get_game,
    legal_actions,
    list_games,
    new_state,
    outcome,
    register_rules,
    ruleset_uri,
    summary,
    unregister_rules,
    validate_rules,
    validate_state,
    view,
)
from ruleatlas.core.errors import RuleError
from ruleatlas.match import Match

__version__ = "1.0.0"
__all__ = [
    "Match",
    "RuleError",
    "apply_action",
    "describe",
    "get_capabilities",
    "get_game",
    "legal_actions",
    "list_games",
    "new_state",
    "outcome",
    "register_rules",
    "ruleset_uri",
    "summary",
    "unregister_rules",
    "validate_rules",
    "validate_state",
    "view",
]
