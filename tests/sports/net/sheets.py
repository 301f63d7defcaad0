"""Writing a score sheet in few words. A is seat 0 and B is seat 1."""

from ruleatlas import Match

A, B = 0, 1


def start(game, server=A, **options):
    match = Match(game, ["A", "B"], options)
    if server is not None:
        match.apply("toss", side=server)
    return match


def pairs(game, server=A, **options):
    """A match of A1 and A2 against B1 and B2."""
    match = start(game, server, **options)
    match.apply("lineup", side=A, members=["A1", "A2"])
    match.apply("lineup", side=B, members=["B1", "B2"])
    return match


def play(match, winners, action="rally"):
    for winner in winners.replace(" ", ""):
        match.apply(action, winner="AB".index(winner))
    return match


def games(match, winners):
    return play(match, winners, "game")


def finals(match, action, *scores):
    for score in scores:
        match.apply(action, score=list(score))
    return match


def shown(match, *keys):
    summary = match.summary()
    return summary[keys[0]] if len(keys) == 1 else tuple(summary[key] for key in keys)


def before_each(match, winners, key):
    """What the scoreboard shows before each of these rallies."""
    seen = []
    for winner in winners:
        seen.append(shown(match, key))
        play(match, winner)
    return seen


def servers(match, winners):
    return "".join("AB"[side] for side in before_each(match, winners, "server"))


def changes_of_ends(match, winners):
    """The rallies, counted from 1, after which ends change."""
    return [number for number, winner in enumerate(winners, 1) if shown(play(match, winner), "change_ends")]


def cards(match, side, *kinds, **details):
    for kind in kinds:
        match.apply("card", side=side, kind=kind, **details)
    return match


def verdict(match):
    outcome = match.outcome()
    return outcome["winners"], outcome["result_kind"]
