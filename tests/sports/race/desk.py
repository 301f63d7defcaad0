"""A timekeeper's desk, at which races are written as on a result sheet."""

from decimal import Decimal
from string import ascii_uppercase

import pytest

from ruleatlas import Match, RuleError
from tests.support import refused

A, B, C, D, E, F, G, H, J = 0, 1, 2, 3, 4, 5, 6, 7, 9


def ms(text):
    """A time such as 9.58, 1:02.35 or 2:01:09, in milliseconds."""
    seconds = Decimal(0)
    for part in text.split(":"):
        seconds = seconds * 60 + Decimal(part)
    return int(seconds * 1000)


def name(seat):
    return ascii_uppercase[seat] if seat < len(ascii_uppercase) else f"P{seat}"


def lacking(law, saying=""):
    return refused(law, "MISSING_INFORMATION", saying)


def assert_no_such_variant(game, players=2, **variant):
    with pytest.raises(RuleError) as caught:
        Desk(game, players, **variant)
    assert caught.value.code == "UNKNOWN_RULESET"


def _in_ms(value):
    if isinstance(value, list):
        return [_in_ms(each) for each in value]
    return ms(value) if isinstance(value, str) else value


class Desk:
    """Any action is a method, whose first argument is the player. Times may be given as text."""

    def __init__(self, game, players, **variant):
        self.match = Match(game, [name(seat) for seat in range(players)], variant)

    def __getattr__(self, action):
        def apply(player=None, **params):
            params = {key: _in_ms(value) if key.endswith("_ms") else value for key, value in params.items()}
            self.match.apply(action, **params, **({} if player is None else {"player": player}))
            return self

        return apply

    def times(self, *results):
        """A time or a status for each seat in turn; None passes one over."""
        for seat, result in enumerate(results):
            if isinstance(result, str) and result.isalpha():
                self.status(seat, code=result)
            elif result is not None:
                self.finish(seat, time_ms=result)
        return self

    def runs(self, *rounds):
        for number, results in enumerate(rounds):
            if number:
                self.close_round()
            self.times(*results)
        return self

    @property
    def summary(self):
        return self.match.summary()

    @property
    def outcome(self):
        return self.match.outcome()

    @property
    def board(self):
        """Each line as place, name, mark, status and qualification."""
        return [
            " ".join(
                map(
                    str,
                    filter(
                        None,
                        (row["place"], name(row["player"]), row["mark"], row["status"], row.get("qualified")),
                    ),
                )
            )
            for row in self.summary["standings"]
        ]

    @property
    def order(self):
        return [row["player"] for row in self.summary["start_list"]]

    @property
    def awaits(self):
        return self.outcome["status"], *self.outcome["evidence_required"]

    def row(self, player):
        return next(row for row in self.summary["standings"] if row["player"] == player)

    def column(self, key):
        return [row.get(key) for row in self.summary["standings"]]

    def qualified(self, mark="Q"):
        return [row["player"] for row in self.summary["standings"] if row.get("qualified") == mark]

    def winners(self):
        return self.confirm().outcome["winners"]

    def state_with(self, *path_and_value):
        """The state, with the value at one path of its data replaced."""
        *path, key, value = path_and_value
        state = self.match.state
        part = state["data"]
        for step in path:
            part = part[step]
        part[key] = value
        return state
