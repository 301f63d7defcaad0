"""Shorthand for the tests of the target sports. The players are A, B, C and so on."""

from string import ascii_uppercase

from ruleatlas import Match

A, B, C, D = range(4)


def start(game, players=2, **options):
    return Match(game, list(ascii_uppercase[:players]), options)


def shown(match, *keys):
    summary = match.summary()
    return summary[keys[0]] if len(keys) == 1 else tuple(summary[key] for key in keys)


def winners(match):
    outcome = match.outcome()
    assert outcome["status"] == "terminal", outcome
    return "".join(outcome["winners"])


def column(match, key):
    """One column of the standings, in seat order."""
    return [row.get(key) for row in sorted(shown(match, "standings"), key=lambda row: row["player"])]


def order(text):
    """`"A AB B"`: the owners of the pieces from best to worst, with level ones written together."""
    return [["AB".index(owner) for owner in group] for group in text.split()]


def shots(match, *played):
    """Each as `"B: A B"`: who played, and the order that it left."""
    for shot in played:
        side, _, lie = shot.partition(":")
        match.apply("shot", side="AB".index(side), order=order(lie))
    return match


def ends(match, text):
    """`"A2 - B1"`, where a dash is a blank end."""
    for end in text.split():
        match.apply("end", **({} if end == "-" else {"winner": "AB".index(end[0]), "points": int(end[1:])}))
    return match
