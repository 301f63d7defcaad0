"""Writing a bout sheet in few words. A is seat 0 and B is seat 1."""

from ruleatlas import Match

A, B, C = 0, 1, 2


class Sheet(Match):
    """A match whose events can be chained."""

    def then(self, action, **params):
        self.apply(action, **params)
        return self

    def scores(self, player, *awards, **params):
        for award in awards:
            key = "value" if isinstance(award, int) else "technique"
            self.apply("score", player=player, **{key: award}, **params)
        return self

    def penalties(self, player, times=1, **params):
        for _ in range(times):
            self.apply("penalty", player=player, **params)
        return self

    def both(self, action, first=None, second=None):
        """An exchange with one event for each fighter."""
        events = [
            {"type": action, "player": A, **(first or {})},
            {"type": action, "player": B, **(second or first or {})},
        ]
        return self.then("exchange", events=events)

    def bell(self, times=1):
        for _ in range(times):
            self.apply("end_round")
        return self

    def cards(self, number, *cards):
        """One card from each judge, for a round or with None for the bout."""
        for judge, scores in enumerate(cards, 1):
            self.apply("scorecard", judge=str(judge), round=number, scores=list(scores))
        return self

    def shown(self, *keys):
        summary = self.summary()
        return summary[keys[0]] if len(keys) == 1 else tuple(summary[key] for key in keys)

    @property
    def verdict(self):
        """The winner and the method, or while there is neither the status."""
        outcome = self.outcome()
        if outcome["status"] != "terminal":
            return outcome["status"]
        return "".join(outcome["winners"]), outcome["reason"]


def start(game, players="AB", **options):
    return Sheet(game, list(players), options)
