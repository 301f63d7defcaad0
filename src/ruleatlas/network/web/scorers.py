"""The events that a scorer enters most in the sports where random play is no guide to them."""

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
    "cricket": ("delivery", "end_over"),
    "sumo": ("bout", "false_start", "foul"),
    "armwrestling": ("score", "penalty", "grip_timeout"),
    "darts": ("shot", "visit"),
    **dict.fromkeys(
        ("curling", "icestock", "petanque", "boccia", "shuffleboard", "cornhole"), ("end", "shot")
    ),
    **dict.fromkeys(("boxing", "muay_thai"), ("count", "penalty", "scorecard")),
    **dict.fromkeys(("sprint", "hurdles"), ("finish", "wind", "false_start")),
}
_DELIVERIES: dict[str, Json] = {
    "Dot": {"runs": 0},
    **{str(runs): {"runs": runs} for runs in (1, 2, 3, 4, 6)},
    "Wide": {"wides": 1},
    "No ball": {"no_balls": 1},
    "Bye": {"byes": 1},
    "Leg bye": {"leg_byes": 1},
    "Bowled": {"wicket": "bowled"},
    "Caught": {"wicket": "caught"},
    "LBW": {"wicket": "lbw"},
    "Stumped": {"wicket": "stumped"},
    "Run out": {"wicket": "run_out"},
}
_ENTRIES = {("cricket", "delivery"): _DELIVERIES}
_SLUGS = {entry.game_id: entry.slug for entry in registry.catalog()}


def usual_entries(game_id: str, event: str) -> dict[str, Json]:
    """Labelled parameters, for an event whose usual forms its schema does not tell."""
    return _ENTRIES.get((_SLUGS.get(game_id, ""), event), {})


def usual_events(game_id: str, summary: Json) -> list[str]:
    """What only the moment needs comes last, so that the other buttons stay put. Other games have none."""
    events = list(_BY_SLUG.get(_SLUGS.get(game_id, ""), ()))
    if not events:
        return []
    if summary.get("phase") == "shootout":
        return ["shootout_attempt"]
    if summary.get("owed") or any(summary.get("free_throws", ())):
        events.append("attempt")
    if any(each["left"] is None for each in summary.get("suspensions", ())):
        events.append("release")
    return events
