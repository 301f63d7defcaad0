from tests.games.scripts import seated


def bet(match, bets):
    """Place a lone player's bets, and close the betting."""
    for on, stake in bets.items():
        match.apply("bet", on=on, stake=stake)
    match.apply("close_betting")
    return match


def staked(game, bets, **options):
    return bet(seated(game, 1, **options), bets)


def gains(match):
    return {line["on"]: line["gain"] for line in match.summary()["settled"]}


def balance(match):
    return match.summary()["score"][0]


def spots(match):
    [offer] = [each for each in match.legal_actions()["action_types"] if each["type"] == "bet"]
    return offer["params_schema"]["on"]["values"]
