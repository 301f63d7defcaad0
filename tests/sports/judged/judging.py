"""Shorthand for the tests of judged sports."""

from fractions import Fraction

from ruleatlas import Match

NEEDS = "MISSING_INFORMATION"


def event(game, players="AB", **options):
    return Match(game, list(players), options)


def units(text, scale):
    """`7.5 8` as whole numbers of tenths, hundredths or thousandths."""
    figures = [Fraction(word) * scale for word in str(text).split()]
    assert all(figure.denominator == 1 for figure in figures)
    return [int(figure) for figure in figures]


def tenths(text):
    return units(text, 10)


def hundredths(text):
    return units(text, 100)


def perform(match, *sheets):
    """One performance for each seat in turn."""
    for seat, sheet in enumerate(sheets):
        match.apply("performance", player=seat, **sheet)
    return match


def series(match, seat, *sheets):
    for sheet in sheets:
        match.apply("performance", player=seat, **sheet)
    return match


def rows(match):
    return sorted(match.summary()["standings"], key=lambda row: row["player"])


def column(match, key):
    """One column of the standings, by seat."""
    return [row.get(key) for row in rows(match)]


def mark(game, sheet, /, **options):
    """What one performance scores."""
    return column(perform(event(game, "A", **options), sheet), "mark")[0]


def working(match, seat=0, attempt=1):
    return rows(match)[seat]["attempts"][attempt - 1]


def with_performance(match, performance, seat=0):
    state = match.state
    state["data"]["performances"][seat] = performance if isinstance(performance, list) else [performance]
    return state
