"""A short way to keep the score sheet of a timed team sport."""

from ruleatlas import Match

A, B = 0, 1
MINUTE = 60_000


def numbers(first, last):
    return [str(number) for number in range(first, last + 1)]


class Scorer:
    """`game.card(A, "yellow", member="9", at="12:30")` applies an event, and `game["score"]` reads the summary."""

    def __init__(self, sport, **options):
        self.match = Match(sport, ["A", "B"], options)

    def __getattr__(self, action):
        def apply(*given, at=None, **params):
            second = "result" if action in ("attempt", "shootout_attempt", "shot") else "kind"
            params |= zip(("side", second), given, strict=False)
            if at:
                minutes, seconds = at.split(":")
                params["clock_ms"] = int(minutes) * MINUTE + int(seconds) * 1000
            self.match.apply(action, **params)
            return self

        return apply

    def __getitem__(self, keys):
        summary = self.match.summary()
        return summary[keys] if isinstance(keys, str) else tuple(summary[key] for key in keys)

    def scores(self, side, **counts):
        for kind, count in counts.items():
            for _ in range(count):
                self.score(side, kind)
        return self

    def end(self, periods=1):
        for _ in range(periods):
            self.end_period()
        return self

    def kicks(self, script):
        """Shoot-out attempts such as `A+ B-`, each with an optional taker: `A+9`."""
        for kick in script.split():
            result = "scored" if kick[1] == "+" else "missed"
            self.shootout_attempt("AB".index(kick[0]), result, member=kick[2:] or None)
        return self

    def swap(self, side, member_out, member_in, **params):
        return self.substitute(side, member_out=member_out, member_in=member_in, **params)

    def players_at(self, *readings):
        """The numbers in play at later readings, were nothing else to happen."""
        counts = []
        for reading in readings:
            later = Scorer.__new__(Scorer)
            later.match = Match.from_state(self.match.state)
            counts.append(later.abandon(at=reading)["players"])
        return counts

    @property
    def verdict(self):
        """The winner's name or the kind of result, and the reason; or else the status."""
        outcome = self.match.outcome()
        if outcome["status"] != "terminal":
            return outcome["status"]
        return "".join(outcome["winners"]) or outcome["result_kind"], outcome["reason"]
