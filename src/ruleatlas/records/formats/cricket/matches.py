"""From a Cricsheet match to a transcript: the options it implies, its innings and its outcome."""

from datetime import date
from typing import Any

from ruleatlas.core import quoted
from ruleatlas.records.formats.cricket.innings import InningsReader, total
from ruleatlas.records.formats.cricket.shapes import Innings, MatchFile, Replacement, Target, decode
from ruleatlas.records.reader import Chunk, Transcript, Unreadable, player_ids
from ruleatlas.sports.team.cricket.innings import SUPER_OVER_WICKETS, fifth
from ruleatlas.sports.team.cricket.laws import FORMATS, PLAYERS

MATCH_TYPES = {
    "T20": "t20",
    "IT20": "t20",
    "ODI": "odi",
    "ODM": "odi",
    "TEST": "multi_day",
    "MDM": "multi_day",
}
FREE_HITS_SINCE = {"international": date(2015, 7, 5), "club": date(2018, 1, 1)}
"""Until then only some no-balls brought a free hit, and a file does not say which."""
DOMESTIC_MINIMUM_OVERS = 10


def read_match(chunk: Chunk) -> Transcript:
    return MatchReader(decode(chunk)).read()


class MatchReader:
    def __init__(self, file: MatchFile) -> None:
        self.info, self.innings = file.info, file.innings
        self.outcome = file.info.outcome
        self.method = (self.outcome.method or "").strip().lower()
        self.has_super_over = any(innings.super_over for innings in file.innings)
        self.totals = [total(innings) for innings in file.innings]
        self.replacements: list[Replacement] = [
            change
            for innings in file.innings
            for over in innings.overs
            for ball in over.deliveries
            if ball.replacements
            for change in ball.replacements.match
        ]
        self.format_name = self.read_format()
        self.format = FORMATS[self.format_name]
        self.overs = self.read_overs()
        self.players = [PLAYERS, PLAYERS]
        self.ended_on_par = False
        self.game = Transcript("S017", player_ids(self.info.teams, ["Team 1", "Team 2"]))

    def read(self) -> Transcript:
        info, game = self.info, self.game
        game.variant = self.options()
        facts = {
            "dates": [day.isoformat() for day in info.dates],
            "event": info.event.name,
            "venue": info.venue,
            "match_type": info.match_type,
        }
        game.metadata = {name: fact for name, fact in facts.items() if fact}

        self.add_lineups()
        if info.toss:
            game.add(
                "/info/toss",
                "toss",
                side=self.seat_of(info.toss.winner, "/info/toss"),
                choice=info.toss.decision,
            )
        finished = False
        for index, innings in enumerate(self.innings):
            finished = self.add_innings(index, innings)
        self.add_outcome(finished and self.is_decided())
        return game

    def seat_of(self, team: str | None, place: str) -> int:
        if team not in self.info.teams:
            raise Unreadable(f"{quoted(team)} is not one of the two teams", place, so_far=self.game)
        return self.info.teams.index(team)

    # Options

    def read_format(self) -> str:
        name = MATCH_TYPES.get(self.info.match_type.strip().upper())
        if name is None:
            raise Unreadable(
                f"the match type {quoted(self.info.match_type)} is not known", "/info/match_type"
            )
        if name == "t20" and self.info.balls_per_over == 5:
            return "hundred"
        if self.info.balls_per_over != 6:
            raise Unreadable(
                f"overs of {self.info.balls_per_over} balls are not covered", "/info/balls_per_over"
            )
        return name

    def read_overs(self) -> int | None:
        """Some twenty-over files are headed with 50 overs."""
        usual = self.format.overs
        if usual is None or not self.info.overs:
            return usual
        return self.info.overs if self.format_name == "odi" else min(self.info.overs, usual)

    def options(self) -> dict[str, Any]:
        info = self.info
        options: dict[str, Any] = {"format": self.format_name}
        if any(change.reason == "impact_player" for change in self.replacements):
            options["impact_player"] = True
        if self.overs is None:
            return options

        if self.overs != self.format.overs:
            options["overs"] = self.overs
        if info.match_type.upper() == "ODM":
            options["minimum_overs"] = DOMESTIC_MINIMUM_OVERS
        if info.dates and info.dates[0] < FREE_HITS_SINCE.get(info.team_type, FREE_HITS_SINCE["club"]):
            options["free_hit"] = False
        if self.has_super_over:
            counted_back = (
                len(self.totals) == 4 and self.totals[2] == self.totals[3] and self.outcome.eliminator
            )
            options["tie_break"] = "super_over_boundaries" if counted_back else "super_over"
        elif self.method == "lost fewer wickets":
            options["tie_break"] = "fewer_wickets"
        return options

    def add_lineups(self) -> None:
        """A file lists replacements with the starters. If they cannot be told apart, the side goes unnamed."""
        for side, team in enumerate(self.info.teams):
            changes = [change for change in self.replacements if change.team == team]
            later = {
                change.member_in
                for index, change in enumerate(changes)
                if not any(earlier.out == change.member_in for earlier in changes[:index])
            }
            listed = self.info.players.get(team, [])
            unlisted = {change.out: None for change in changes if change.out and change.out not in listed}
            starters = [member for member in [*listed, *unlisted] if member not in later]
            if listed and len(starters) <= PLAYERS:
                self.game.add("/info/players", "lineup", side=side, members=starters)
                self.players[side] = len(starters)

    # Innings

    def add_innings(self, index: int, innings: Innings) -> bool:
        """Tells whether the innings was completed."""
        place = f"/innings/{index}"
        reader = InningsReader(self.game, innings, place, self.seat_of, self.format.over_balls)
        if innings.super_over and index < self.format.innings:
            raise Unreadable("a super over in place of an unfinished match is not covered", place, self.game)
        if index == 2 and self.overs is None and innings.team == self.innings[1].team:
            # A file does not say whether its first day was lost, which would lower the lead that is needed.
            self.game.add(place, "follow_on", days=min(len(self.info.dates), 4) or 4)

        target, ball_limit = self.target_of(index), self.ball_limit(innings)
        revision = self.revision(innings.target, target) if index == 1 and innings.target else {}
        late = bool(revision) and self.revised_at_close(innings, revision.get("target"))
        if revision and not late:
            self.game.add(f"{place}/target", "revise", **revision)
            target = revision.get("target", target)
            if "overs" in revision:
                ball_limit = revision["overs"] * self.format.over_balls + revision["balls"]
        elif late and target is not None and self.totals[index] >= target:
            # The file keeps only the last par score. The target before it was raised, and was not reached.
            target = self.totals[index] + 1
            self.game.add(f"{place}/target", "revise", target=target)

        reader.add_deliveries(target)
        if late:
            self.game.add(f"{place}/target", "revise", **revision)
            self.ended_on_par = True
        if late or reader.balls == ball_limit or (target is not None and self.totals[index] >= target):
            return True
        return self.end_early(index, reader) or self.end_level_with_par(index, reader)

    def end_early(self, index: int, reader: InningsReader) -> bool:
        innings = reader.innings
        # Where the captain or the clock stopped play, a retired batter might still have come back.
        unfinished = innings is self.innings[-1] and self.outcome.result in ("draw", "no result")
        wickets = SUPER_OVER_WICKETS if innings.super_over else self.players[reader.side] - 1
        if reader.add_last_wickets(wickets, retired_may_return=unfinished or innings.declared):
            return True
        if innings.declared or innings.forfeited:
            self.game.add(
                reader.place, "end_innings", reason="forfeited" if innings.forfeited else "declared"
            )
            return True
        if index == 0 and self.overs and len(self.innings) > 1:
            self.game.add(reader.place, "end_innings", reason="curtailed")
            return True
        return False

    def end_level_with_par(self, index: int, reader: InningsReader) -> bool:
        """A chase that the weather left tied, in a file that keeps an earlier target."""
        if not (index == 1 and self.overs and self.method and self.outcome.result == "tie"):
            return False
        overs, balls = divmod(reader.balls, self.format.over_balls)
        self.game.add("/info/outcome", "revise", overs=overs, balls=balls, target=self.totals[1] + 1)
        return True

    def ball_limit(self, innings: Innings) -> int | None:
        return self.overs and self.format.over_balls * (1 if innings.super_over else self.overs)

    def deficit(self, team: str, start: int, stop: int) -> int:
        """How far a team is behind over some of the innings."""
        scored = zip(self.innings[start:stop], self.totals[start:stop], strict=True)
        return sum(-runs if innings.team == team else runs for innings, runs in scored)

    def target_of(self, index: int) -> int | None:
        if index % 2 == 0 or index < self.format.innings - 1:
            return None
        start = index - 1 if index > self.format.innings else 0
        return self.deficit(self.innings[index].team, start, index) + 1

    def revision(self, stated: Target, usual: int | None) -> dict[str, int]:
        """A file does not say when overs were lost, so the bowlers keep the limit of the full innings."""
        if self.overs is None:
            return {}
        revision = {}
        if stated.overs and stated.overs < self.overs:
            overs, balls = divmod(round(stated.overs * 10), 10)
            revision = {"overs": overs, "balls": balls, "bowler_overs": fifth(self.overs)}
        interrupted = revision or self.method or self.outcome.result == "no result"
        if stated.runs and stated.runs != usual and interrupted:
            revision["target"] = stated.runs
        return revision

    def revised_at_close(self, innings: Innings, target: int | None) -> bool:
        """Whether the target is a par score, which the chasing side had passed when play stopped for good."""
        if target is None or self.totals[1] < target:
            return False
        last = [ball.runs.total for over in innings.overs[-1:] for ball in over.deliveries[-1:]]
        return self.totals[1] - sum(last) >= target or "runs" in (self.outcome.by or {})

    # The outcome

    def is_decided(self) -> bool:
        """Whether the last innings in the file, once complete, leaves nothing to play."""
        count = len(self.innings)
        if count > self.format.innings:
            level = self.totals[-1] == self.totals[-2]
            return count % 2 == 0 and (not level or self.game.variant.get("tie_break") != "super_over")
        innings_defeat = self.overs is None and count == 3 and self.deficit(self.innings[2].team, 0, 3) > 0
        return count == self.format.innings or innings_defeat

    def add_outcome(self, played_out: bool) -> None:
        game, outcome, place = self.game, self.outcome, "/info/outcome"
        named = outcome.winner or (outcome.eliminator if self.has_super_over else None)
        winner = None if named is None else self.seat_of(named, place)
        if not played_out:
            self.add_stoppage(winner)

        if winner is not None:
            margin_known = played_out and outcome.by and self.players[winner] == PLAYERS
            if self.ended_on_par and "wickets" in (outcome.by or {}):
                margin_known = False  # Older results give a win on par in wickets, and the rules in runs.
            game.declare(place, winners=[winner], final={"margin": outcome.by} if margin_known else None)
        elif outcome.result:
            kind = "no_contest" if outcome.result == "no result" else outcome.result
            game.declare(place, winners=[], result_kind=kind)

    def add_stoppage(self, winner: int | None) -> None:
        """How a match ended that was not played out, where the file says so."""
        game, outcome, place = self.game, self.outcome, "/info/outcome"
        if outcome.result == "draw" or (outcome.result == "tie" and self.has_super_over and winner is None):
            game.add(place, "call_time")
        elif winner is not None and self.method == "awarded":
            game.add(place, "forfeit", side=1 - winner, reason="concession")
        elif outcome.result == "no result" or (winner is not None and self.method):
            game.add(place, "abandon")
            game.add(place, "official_result", winner=winner)
