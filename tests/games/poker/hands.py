from tests.games.scripts import seated, stacked

DRY_BOARD = ". 2C 7D 9H . 3S . JD"


def dealt(game, stacks, top="", /, **options):
    """The last seat has the button, so the first card goes to seat 0."""
    match = seated(game, len(stacks), **options)
    match.apply("setup", stacks=stacks)
    match.apply("deal", cards=stacked(top))
    return match


def singly(*hands):
    """The order in which these hands come off the pack."""
    return " ".join(card for cards in zip(*map(str.split, hands), strict=True) for card in cards) + " "


def play(match, moves):
    """Moves such as "call, raise 100"."""
    for move in moves.split(","):
        kind, *total = move.split()
        match.apply(kind, **({"to": int(total[0])} if total else {}))
    return match


def check_down(match):
    while match.summary()["phase"] == "betting":
        match.apply("call" if match.summary()["to_call"] else "check")
    return match


def stacks(match):
    return match.summary()["stacks"]


def raise_range(match):
    return match.summary()["raise_to"]
