"""How many sit down to a game when nobody says."""

from ruleatlas.core.profiles import Participants


def usual_count(participants: Participants) -> int:
    """Two if two can play, else four if four can, else as few as can. A game for partners gets its four."""
    if participants.counts == (2, 4):
        return 4
    return next((count for count in (2, 4) if participants.allows(count)), participants.fewest)
