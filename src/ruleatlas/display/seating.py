"""How many sit down to a game when nobody says."""

from ruleatlas.core.profiles import Participants


def usual_count(participants: Participants) -> int:
    """Two if two can play, else four if four can, else as few as can."""
    return next((count for count in (2, 4) if participants.allows(count)), participants.fewest)
