"""What the scenes of the timed team sports share: the scoreboard, the periods, the shoot-out and the bench."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.defaults.sports import by_period
from ruleatlas.display.parts import Facts, Part, Scene, Scoreboard, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, is_blank, joined, spaced

HALVES = ("1st half", "2nd half")
QUARTERS = ("Q1", "Q2", "Q3", "Q4")
THIRDS = ("1st", "2nd", "3rd")

_MOST_SCORERS = 6
_MOST_ATTEMPTS = 10
_ENDINGS = {"abandoned": "Abandoned", "forfeit": "Forfeited", "official": "Official result"}


class Sheet:
    """A timed match, with its periods under the names that its sport gives them."""

    def __init__(self, sight: Sight, regulation: Sequence[str], extra: str = "OT") -> None:
        self.sight = sight
        self.summary = sight.summary
        self.over = self.summary["phase"] == "over"
        count = self.summary["period"] - len(regulation)
        self.periods = [*regulation, *([extra] if count == 1 else (f"{extra}{n + 1}" for n in range(count)))]

    def scene(
        self,
        *details: Part | None,
        board: Scoreboard | None = None,
        periods: Table | None = None,
        figures: Mapping[str, Sequence[Any]] | None = None,
    ) -> Scene:
        """The scoreboard and the periods, then the sport's own details, and its `figures` beside the usual ones."""
        return Scene(
            [
                board or self.scoreboard(),
                self._notices(),
                self._shootout(),
                periods or self.by_period(),
                self._sitting_out(),
                *details,
                self._side_by_side(figures or {}),
            ]
        )

    def scoreboard(
        self, notes: Sequence[Sequence[str]] = (), scores: Sequence[str] = (), remark: str = ""
    ) -> Scoreboard:
        """The notes are the leading scorers, unless others are given."""
        summary = self.summary
        caption = joined(
            [
                self._stage(),
                summary.get("shootout") and "Shoot-out {}–{}".format(*summary["shootout"]),
                summary.get("aggregate") and "Agg. {}–{}".format(*summary["aggregate"]),
                "" if self.over else remark,
            ]
        )
        lines = notes or [self.scorers(side) for side in self.sight.seats]
        return Scoreboard(
            self.sight.names, list(scores or map(str, summary["score"])), caption, [*map(list, lines)]
        )

    def _stage(self) -> str:
        summary = self.summary
        period = self.periods[summary["period"] - 1]
        if summary["ending"]:
            return _ENDINGS[summary["ending"]]
        stages = {"over": "Final", "shootout": "", "interval": f"{period} to come"}
        return stages.get(summary["phase"], joined([period, summary["clock"]]))

    def by_period(self) -> Table:
        table = by_period(self.sight, self.periods)
        assert table
        return table

    def retold(self, cells: Sequence[Sequence[str]]) -> Table:
        """The periods, with each side's figures and total as its sport writes them."""
        rows = [[name, *own] for name, own in zip(self.sight.names, cells, strict=True)]
        return replace(self.by_period(), rows=rows)

    def scores(self, side: int) -> list[Json]:
        return [each for each in self.sight.data["scores"] if each["side"] == side]

    def by_scorer(self, side: int) -> dict[str, Counter[str]]:
        """Each named scorer's scores, by kind."""
        scorers: dict[str, Counter[str]] = {}
        for each in self.scores(side):
            if each.get("member") and not each.get("own_goal"):
                scorers.setdefault(each["member"], Counter())[each["kind"]] += 1
        return scorers

    def leading_scorers(self, side: int, *kinds: str) -> list[tuple[str, int]]:
        """Those with the most scores of some kinds, or of all."""
        counts = {
            member: sum(own[kind] for kind in kinds or own) for member, own in self.by_scorer(side).items()
        }
        return (+Counter(counts)).most_common(_MOST_SCORERS)

    def scorers(self, side: int, *kinds: str) -> list[str]:
        return [
            f"{shirt(member)} ({count})" if count > 1 else shirt(member)
            for member, count in self.leading_scorers(side, *kinds)
        ]

    def counts(self, *kinds: str) -> list[int]:
        return [sum(each["kind"] in kinds for each in self.scores(side)) for side in self.sight.seats]

    def _notices(self) -> Facts:
        summary = self.summary
        owed = [
            (f"{heading(each['kind'])} to", self.sight.name(each["side"])) for each in summary.get("owed", ())
        ]
        return Facts([*owed, *facts(self.sight, {"awarded_score": summary["awarded_score"]}).rows])

    def _shootout(self) -> Table | None:
        shootout = self.sight.data["shootout"]
        if not shootout or not shootout["attempts"]:
            return None
        marks = [
            ["✓" if each["scored"] else "✗" for each in shootout["attempts"] if each["side"] == side]
            for side in self.sight.seats
        ]
        rounds = range(max(map(len, marks)))[-_MOST_ATTEMPTS:]
        rows = [
            [name, *(own[turn] if turn < len(own) else "" for turn in rounds), str(tally)]
            for name, own, tally in zip(self.sight.names, marks, self.summary["shootout"], strict=True)
        ]
        return Table(
            "", ["Shoot-out", *(str(turn + 1) for turn in rounds), "Total"], rows, strong=len(rounds) + 1
        )

    def _sitting_out(self) -> Table:
        rows = [
            [
                joined([self.sight.name(each["side"]), shirt(each["member"])]),
                spaced(each["kind"]),
                (each["left"] or "") if each["running"] else "waiting",
            ]
            for each in ([] if self.over else self.summary.get("suspensions", ()))
        ]
        return Table("", ["Sitting out", "For", "Time left"], rows, strong=2)

    def _side_by_side(self, figures: Mapping[str, Sequence[Any]]) -> Table:
        summary = self.summary
        rows: dict[str, Sequence[Any] | None] = {title: pair for title, pair in figures.items() if any(pair)}
        cards = summary.get("cards", ())
        for kind in dict.fromkeys(kind for own in cards for kind in own):
            rows[heading(kind)] = [own.get(kind, 0) for own in cards]
        rows["Out of the match"] = [", ".join(map(shirt, own)) for own in summary["dismissed"]]
        if not self.over:
            rows["Players"] = summary["players"]
            rows["Substitutions left"] = summary.get("substitutions_left")
            rows["Time-outs left"] = summary.get("timeouts_left")
        cells = [[title, *map(str, pair)] for title, pair in rows.items() if pair and not is_blank(pair)]
        return Table("", ["", *self.sight.names], cells)


def shirt(member: str | None) -> str:
    """A player's name; or a number, marked so that it is not read as a count."""
    return f"#{member}" if member and member.isdecimal() else member or ""
