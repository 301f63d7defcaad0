import pytest

import ruleatlas
from ruleatlas import registry


@pytest.fixture(autouse=True)
def _forget_packs():
    """Leave the registry as it was found."""
    before = registry.packs()
    yield
    for game in registry.packs():
        if game not in before:
            ruleatlas.unregister_rules(game.game_id, game.version, game.ruleset_id)
