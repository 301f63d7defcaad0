"""Who wins a hand of Doppelkopf, and for how much. Party 0 is Re and party 1 Kontra."""

from collections.abc import Sequence

from ruleatlas.games.cards.pack import Pile, ace_ten_points

RE, KONTRA = 0, 1
PROMISES = ("no_90", "no_60", "no_30", "no_trick")
ENOUGH_AGAINST = (120, 90, 60, 30)
"""The points that earn one extra against each promise."""


def shortfalls(cards: Pile) -> int:
    """How many of 90 points, 60, 30 and one trick a party has failed to take."""
    points = ace_ten_points(cards)
    return (points < 90) + (points < 60) + (points < 30) + (not cards)


def winning_party(taken: Sequence[Pile], levels: Sequence[int]) -> int | None:
    """A party's level is 1 for saying Re or Kontra, and one more for each promise."""
    kept = [party for party in (RE, KONTRA) if shortfalls(taken[1 - party]) >= levels[party] - 1]
    if len(kept) < 2:
        return kept[0] if kept else None
    needed = 120 if levels[KONTRA] and not levels[RE] else 121
    return RE if ace_ten_points(taken[RE]) >= needed else KONTRA


def game_items(taken: Sequence[Pile], levels: Sequence[int], solo: bool) -> dict[str, int]:
    """The points for the game and its announcements, as Re sees them."""
    promises = [max(level - 1, 0) for level in levels]
    against = [
        sum(ace_ten_points(taken[party]) >= enough for enough in ENOUGH_AGAINST[: promises[1 - party]])
        for party in (RE, KONTRA)
    ]
    items = {"against_promises": against[RE] - against[KONTRA]}

    winner = winning_party(taken, levels)
    if winner is None:
        return {"losers_short": shortfalls(taken[KONTRA]) - shortfalls(taken[RE])} | items
    won = {
        "game": 1,
        "losers_short": shortfalls(taken[1 - winner]),
        "announcements": 2 * sum(map(bool, levels)) + sum(promises),
        "against_the_queens": int(winner == KONTRA and not solo),
    }
    return {name: points if winner == RE else -points for name, points in won.items()} | items
