"""Short ways to fill and read the cards of a measured event."""

from ruleatlas import Match


def event(game, players="AB", **options):
    return Match(game, list(players), options)


def rows(match, parameter, *cards):
    """One sheet row for each seat, its cells parted by spaces."""
    for seat, card in enumerate(cards):
        match.apply("sheet", player=seat, **{parameter: card.split()})
    return match


def column(match, key):
    """One column of the standings, by seat."""
    return [row.get(key) for row in sorted(match.summary()["standings"], key=lambda row: row["player"])]


def up(match, *keys):
    [call] = match.summary()["up"]
    return tuple(call[key] for key in keys) if keys else call["player"]


def winners(match):
    match.apply("confirm")
    return match.outcome()["winners"]
