"""`validate_state` on every profile that rulesatlas also has.

The two libraries keep different data, so each validates its own first state, for the same number of players.
"""

from contextlib import suppress
from functools import partial

import rulesatlas

import ruleatlas
from benchmarks.harness import Comparison, median_round, seconds_per_call

ROUNDS = 5
SECONDS_PER_ROUND = 0.01
MOST_PLAYERS_TRIED = 64


def first_states(game_id):
    """For the fewest players that both take; failing that, the fewest that each takes."""
    ours, theirs = (partial(first_state, library, game_id) for library in (ruleatlas, rulesatlas))
    counts = range(1, MOST_PLAYERS_TRIED + 1)
    both = next(
        ((state, other) for count in counts if (other := theirs(count)) and (state := ours(count))), None
    )
    return both or (next(filter(None, map(ours, counts))), next(filter(None, map(theirs, counts))))


def first_state(library, game_id, count):
    with suppress(library.RuleError):
        return library.new_state(game_id, [{"id": f"p{seat}"} for seat in range(count)])
    return None


def costs(game_id):
    calls = [
        partial(each.validate_state, state)
        for each, state in zip((ruleatlas, rulesatlas), first_states(game_id), strict=True)
    ]
    assert all(call()["valid"] for call in calls)
    rounds = [[seconds_per_call(call, seconds=SECONDS_PER_ROUND) for call in calls] for _ in range(ROUNDS)]
    return Comparison(game_id, *median_round(rounds))


def built_in(library):
    """Other benchmarks of the same run register rulepacks."""
    games = library.list_games()
    return {each["game_id"] for each in games if each["implementation_status"] != "user_defined"}


def ranked():
    shared = built_in(rulesatlas) & built_in(ruleatlas)
    return sorted(map(costs, sorted(shared)), key=lambda each: each.theirs / each.ours)


def comparisons():
    profiles = ranked()
    median, worst = profiles[(len(profiles) - 1) // 2], profiles[0]
    yield median._replace(
        name=f"validate_state, median of {len(profiles)} ({median.name}), against rulesatlas", at_least=5
    )
    yield worst._replace(name=f"validate_state, the worst ({worst.name}), against rulesatlas", at_least=1)
