"""The events that a scorer enters most in the timed team sports, where random play is no guide to them."""

from ruleatlas import registry
from ruleatlas.network.rules import Json

_COUNTED_CHANGES = ("score", "card", "substitute")
_ROLLING_CHANGES = ("score", "card", "timeout")
_NO_TIMEOUTS = ("score", "card")

_BY_SLUG = {
    **dict.fromkeys(
        ("football", "rugby_union", "rugby_league", "gaelic_football", "hurling"), _COUNTED_CHANGES
    ),
    **dict.fromkeys(("handball", "ice_hockey", "floorball", "lacrosse"), _ROLLING_CHANGES),
    **dict.fromkeys(("water_polo", "underwater_hockey", "underwater_rugby"), _ROLLING_CHANGES),
    **dict.fromkeys(("canoe_polo", "polo"), _NO_TIMEOUTS),
    "australian_football": ("score", "substitute"),
    "basketball": ("score", "foul", "timeout"),
    "field_hockey": ("score", "award", "card"),
    "futsal": ("score", "foul", "card", "timeout"),
    "korfball": ("score", "substitute", "timeout"),
    "netball": ("score", "attempt"),
    "tchoukball": ("score", "shot"),
}
_BY_ID = {entry.game_id: _BY_SLUG[entry.slug] for entry in registry.catalog() if entry.slug in _BY_SLUG}


def usual_events(game_id: str, summary: Json) -> list[str]:
    """What only the moment needs comes last, so that the other buttons stay put. Other games have none."""
    if game_id not in _BY_ID:
        return []
    if summary["phase"] == "shootout":
        return ["shootout_attempt"]
    events = list(_BY_ID[game_id])
    if summary.get("owed") or any(summary.get("free_throws", ())):
        events.append("attempt")
    if any(each["left"] is None for each in summary.get("suspensions", ())):
        events.append("release")
    return events
