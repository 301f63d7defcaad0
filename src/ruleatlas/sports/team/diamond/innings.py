"""Innings, outs and runs: a game of baseball or softball play by play."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    Count,
    Impossible,
    Json,
    Label,
    Limits,
    Pair,
    Result,
    Seat,
    between,
    event,
    head_to_head,
    quoted,
    who,
    win,
)
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.team.diamond import running
from ruleatlas.sports.team.diamond.laws import DiamondLaw
from ruleatlas.sports.team.diamond.sheet import (
    HOME,
    OUT,
    SLOTS,
    Ballgame,
    Destination,
    InningNumber,
    Play,
    PlayResult,
    Runner,
)

OFFICIAL_INNINGS = 5
PLACED_RUNNERS = {"none": (), "second": (2,), "first_and_second": (1, 2)}
STARTS = ("batter", "first", "second", "third")

Runs = Annotated[int, between(0, 4)]


class Innings(TwoSided[Ballgame]):
    """A sport gives its length, its placed runners and its run-ahead rule."""

    forfeit_runs: int

    @property
    def innings(self) -> int:
        raise NotImplementedError

    @property
    def extra_runner(self) -> str:
        raise NotImplementedError

    @property
    def run_ahead(self) -> Mapping[int, int]:
        """From each of these innings on, the lead that ends the game."""
        raise NotImplementedError

    def initial(self) -> Ballgame:
        return Ballgame()

    def winning_lead(self, inning: int) -> int | None:
        if inning >= self.innings:
            return 1
        return min((lead for since, lead in self.run_ahead.items() if inning >= since), default=None)

    def runs_to_win(self, game: Ballgame) -> int | None:
        """How many more runs would end the game in this half."""
        lead = self.winning_lead(game.inning) if game.bottom else None
        return None if lead is None else lead - game.lead

    def ready(self, game: Ballgame) -> None:
        """Play can go on."""
        self.live(game)

    def not_started(self, game: Ballgame) -> None:
        """The game has not begun."""
        self.live(game)
        if game.under_way or len(game.halves) > 1:
            raise DiamondLaw.INNINGS.broken("the game has begun")

    @event(when=not_started, law=DiamondLaw.INNINGS)
    def toss(self, game: Ballgame, side: Seat, choice: Literal["bat", "field"] = "bat") -> None:
        """The side bats or fields first, whichever of them is at home."""
        game.first = side if choice == "bat" else 1 - side

    # Plays

    @event(when=ready, law=DiamondLaw.RUNNERS, weight=20)
    def play(
        self,
        game: Ballgame,
        result: PlayResult,
        batter: Label | None = None,
        batter_to: Destination | None = None,
        first_to: Destination | None = None,
        second_to: Destination | None = None,
        third_to: Destination | None = None,
        third_out: running.ThirdOut | None = None,
        runs_before_out: Runs | None = None,
        live_ball: bool = False,
        out_of_turn: bool = False,
        side: Seat | None = None,
        inning: InningNumber | None = None,
    ) -> None:
        """A turn at bat ends, or runners move during one. A runner who is left out stays, unless forced on.
        `live_ball` lets a steal or a wild pitch move runners further than a walk does. The batting `side` and the
        `inning` are checked if given.
        """
        if self.repeats_count(game, result, batter, side):
            self.take_back(game)
        self.check_half(game, side, inning)
        slot = self.slot_of(game, batter, out_of_turn)

        runners = [None if result == "runner_play" else Runner(slot), *game.bases]
        moves = running.advances(result, runners, [batter_to, first_to, second_to, third_to])
        play = Play(result, len(game.halves) - 1, game.outs, game.bases, game.offence.up, moves)
        running.check_batter(play, live_ball)
        play.runs = running.runs_scored(play, third_out, runs_before_out)

        needed = self.runs_to_win(game)
        walk_off = needed is not None and play.runs >= needed
        running.check_order(moves, play_goes_on=running.outs_after(play) < 3 and not walk_off)
        if needed is not None and result != "home_run":
            play.runs = min(play.runs, needed)
        self.carry_out(game, play)

    def play_limits(self, game: Ballgame) -> Limits:
        if game.last and game.last.by_count:
            return {}
        empty = [base for base, runner in zip(STARTS[1:], game.bases, strict=True) if runner is None]
        return {"side": [game.batting], "inning": [game.inning]} | {f"{base}_to": [] for base in empty}

    def play_sample(self, game: Ballgame, rng: Random) -> Json:
        results = ["out", "strikeout", "hit", "walk", "home_run", "error", "hit_by_pitch"]
        return {"result": rng.choices(results, [45, 20, 18, 8, 6, 2, 1])[0]}

    def repeats_count(self, game: Ballgame, result: str, batter: str | None, side: int | None) -> bool:
        """Whether a play is the walk or strikeout that the last pitch has already brought about."""
        last = game.last
        if last is None or not last.by_count or last.result != result:
            return False
        batted = game.first ^ last.half % 2
        name = game.teams[batted].name_of(Runner(last.up))
        return side in (None, batted) and (name is None or batter in (None, name))

    def check_half(self, game: Ballgame, side: int | None, inning: int | None) -> None:
        if side not in (None, game.batting) or inning not in (None, game.inning):
            now = f"{who(game.batting)} is batting in inning {game.inning}, with {game.outs} out"
            raise DiamondLaw.INNINGS.broken(now)

    def slot_of(self, game: Ballgame, batter: str | None, out_of_turn: bool) -> int:
        team = game.offence
        if batter is None or not team.order:
            return team.up
        if batter not in team.order:
            raise DiamondLaw.BATTING_ORDER.broken(f"{quoted(batter)} is not in the batting order")

        slot = team.order.index(batter)
        if not team.up_known:
            for runner in filter(None, game.bases):
                runner.slot = (runner.slot + slot - team.up) % SLOTS
            team.up, team.up_known = slot, True
        if slot != team.up and not out_of_turn:
            due = f"{quoted(team.order[team.up])} is due to bat, not {quoted(batter)}"
            raise DiamondLaw.BATTING_ORDER.broken(f"{due}; if that is what happened, give `out_of_turn`")
        return slot

    def carry_out(self, game: Ballgame, play: Play) -> None:
        game.last, game.under_way = play, True
        game.halves[-1] += play.runs
        game.outs = min(running.outs_after(play), 3)
        game.bases = [None, None, None]
        for move in play.advances:
            if move.end not in (OUT, HOME):
                game.bases[move.end - 1] = move.runner

        if play.result != "runner_play":
            game.offence.up = (play.advances[0].runner.slot + 1) % SLOTS
            game.offence.hits += play.result in ("hit", "home_run")
            game.balls = game.strikes = 0
        needed = self.runs_to_win(game)
        if needed is not None and needed <= 0:
            game.over = True
        elif game.outs == 3:
            self.close_half(game)

    def take_back(self, game: Ballgame) -> Play:
        """Go back to before the latest play."""
        play = game.last
        assert play
        del game.halves[play.half + 1 :]
        game.halves[-1] -= play.runs
        game.outs, game.bases, game.offence.up, game.last = play.outs, play.bases, play.up, None
        game.offence.hits = max(game.offence.hits - (play.result in ("hit", "home_run")), 0)
        return play

    @event(when=ready, law=DiamondLaw.COUNT, weight=3)
    def pitch(self, game: Ballgame, call: Literal["ball", "strike", "foul", "foul_bunt"]) -> None:
        """A pitch that is not put in play. Ball four walks the batter and strike three is an out. If more than
        that happens on such a pitch, send it as a `play`.
        """
        game.last, game.under_way = None, True
        if call == "ball" and game.balls < 3:
            game.balls += 1
        elif call != "ball" and game.strikes < 2:
            game.strikes += 1
        elif call != "foul":
            self.play(game, "walk" if call == "ball" else "strikeout")
            if game.last:
                game.last.by_count = True

    def appealable(self, game: Ballgame) -> None:
        """No pitch has followed the latest play."""
        self.live(game)
        if game.last is None:
            raise DiamondLaw.APPEALS.broken("there is no play to appeal")

    @event(when=appealable, law=DiamondLaw.APPEALS, weight=0.2)
    def appeal(
        self,
        game: Ballgame,
        runner: Literal["batter", "first", "second", "third"] = "batter",
        base: Literal[1, 2, 3, "home"] | None = None,
        out_of_turn: bool = False,
    ) -> None:
        """An appeal is upheld. The `runner`, named by where he began the last play, missed the `base` or else left
        before a catch. With `out_of_turn`, it is against the batter's place in the order.
        """
        play = self.take_back(game)
        play.by_count = False
        if not out_of_turn:
            running.uphold_appeal(play, STARTS.index(runner), base and running.base_number(base))
            self.carry_out(game, play)
            if running.outs_after(play) > 3:
                game.last = None
        elif play.result != "runner_play" and play.advances[0].runner.slot != play.up:
            self.play(game, "out")
            game.last = None
        else:
            raise DiamondLaw.BATTING_ORDER.broken("nobody has just batted out of turn")

    # Halves

    def half_not_begun(self, game: Ballgame) -> None:
        """Nothing has been recorded of this half."""
        self.ready(game)
        if game.under_way:
            raise DiamondLaw.INNINGS.broken("this half has begun, and goes on play by play")

    @event(when=half_not_begun, law=DiamondLaw.INNINGS, weight=20)
    def half_inning(
        self,
        game: Ballgame,
        runs: Annotated[int, between(0, 99)],
        side: Seat | None = None,
        inning: InningNumber | None = None,
    ) -> None:
        """A whole half-inning, as a line score gives it."""
        self.check_half(game, side, inning)
        needed = self.runs_to_win(game)
        if needed is not None and runs > needed + 3:
            raise DiamondLaw.RESULT.broken(
                f"{needed} would end the game, so even a home run cannot make {runs}"
            )

        game.halves[-1], game.last, game.under_way = runs, None, True
        game.offence.up_known = False
        if needed is not None and runs >= needed:
            game.over = True
        else:
            self.close_half(game)

    def half_inning_limits(self, game: Ballgame) -> Limits:
        needed = self.runs_to_win(game)
        most = 99 if needed is None else min(needed + 3, 99)
        return {"side": [game.batting], "inning": [game.inning], "runs": range(most + 1)}

    def half_inning_sample(self, game: Ballgame, rng: Random) -> Json:
        return {"runs": rng.choice([0, 0, 0, 1, 1, 2, 4])}

    def is_decided(self, game: Ballgame) -> bool:
        """Whether the game is won if this half is complete."""
        lead = self.winning_lead(game.inning)
        return lead is not None and (abs(game.lead) if game.bottom else game.lead) >= lead

    def close_half(self, game: Ballgame) -> None:
        game.balls = game.strikes = 0
        game.bases = [None, None, None]
        if self.is_decided(game):
            game.outs, game.over = 3, True
            return

        game.halves.append(0)
        game.outs, game.under_way = 0, False
        if game.inning > self.innings:
            for behind, base in enumerate(PLACED_RUNNERS[self.extra_runner], 1):
                game.bases[base - 1] = Runner((game.offence.up - behind) % SLOTS)

    # The result

    def official_result(
        self, game: Ballgame, winner: Seat | None = None, score: Pair[Count] | None = None
    ) -> None:
        """The umpires declare a called game official, at the score reached unless it reverts to another. With no
        winner it is void, or tied if a score is given.
        """
        if (winner is not None or score is not None) and not self.is_official(game):
            raise DiamondLaw.ABANDONMENT.broken(
                f"the game was called before {OFFICIAL_INNINGS} innings were played"
            )
        runs = self.played_score(game)
        if winner is not None and score is None and runs[winner] <= runs[1 - winner]:
            raise DiamondLaw.ABANDONMENT.needs(f"{who(winner)} is not ahead, so give the `score` that stands")
        super().official_result(game, winner, score)

    def is_official(self, game: Ballgame) -> bool:
        if game.inning != OFFICIAL_INNINGS or not game.bottom:
            return game.inning > OFFICIAL_INNINGS
        return game.lead > 0 or (game.lead == 0 and game.halves[-1] > 0)

    def forfeit_score(self, game: Ballgame, loser: int, reason: str | None, /) -> list[int]:
        return [0 if side == loser else self.forfeit_runs for side in self.seats]

    def is_over(self, game: Ballgame, /) -> bool:
        return game.over or (game.ending is not None and not game.abandoned)

    def played_score(self, game: Ballgame, /) -> list[int]:
        return [sum(game.line(side)) for side in self.seats]

    def played_result(self, game: Ballgame, /) -> Result | None:
        if not game.over:
            return None
        winner = 1 - game.first if game.lead > 0 else game.first
        placings = head_to_head(winner, self.played_score(game))
        if game.inning < self.innings:
            return win(winner, DiamondLaw.RUN_AHEAD, placings=placings)
        stage = "extra_innings" if game.inning > self.innings else "regulation"
        return win(winner, DiamondLaw.RESULT, stage, placings=placings)

    def summary(self, game: Ballgame, /) -> Json:
        runs = self.played_score(game)
        begun = game.halves if game.under_way else game.halves[:-1]
        cells: list[int | None] = [*begun, None] if len(begun) % 2 else [*begun]
        periods = [[cells[top + game.first], cells[top + 1 - game.first]] for top in range(0, len(cells), 2)]
        unplayed = "X" if game.over else ""
        return super().summary(game) | {
            "runs": runs,
            "hits": [team.hits for team in game.teams],
            "scoreline": f"{runs[0]}-{runs[1]}",
            "periods": periods,
            "line_score": [
                [unplayed if pair[side] is None else str(pair[side]) for pair in periods]
                for side in self.seats
            ],
            "inning": game.inning,
            "half": "bottom" if game.bottom else "top",
            "play": None if self.is_over(game) else self.state_of_play(game),
        }

    def state_of_play(self, game: Ballgame) -> Json:
        team = game.offence
        return {
            "batting": game.batting,
            "outs": game.outs,
            "balls": game.balls,
            "strikes": game.strikes,
            "bases": [runner is not None for runner in game.bases],
            "runners": [runner and team.name_of(runner) for runner in game.bases],
            "batter": team.name_of(Runner(team.up)),
            "slot": team.up + 1 if team.up_known else None,
            "pitcher": game.defence.pitcher,
        }

    # What cannot be

    def verify(self, game: Ballgame, /) -> None:
        super().verify(game)
        needed = self.runs_to_win(game)
        if game.over and not self.is_decided(game):
            raise Impossible("the game is over, but nobody has won", "/over")
        if not game.over and (game.outs == 3 or (needed is not None and needed <= 0)):
            raise Impossible("play goes on after the half or the game has ended", "/halves")
        if not game.under_way and (game.outs or game.halves[-1]):
            raise Impossible("a half that has not begun has outs or runs", "/under_way")

        lead = 0
        for inning in range(1, game.inning):
            lead += game.halves[2 * inning - 1] - game.halves[2 * inning - 2]
            winning = self.winning_lead(inning)
            if winning is not None and abs(lead) >= winning:
                raise Impossible(f"the game was won in inning {inning}", "/halves")
        if game.last:
            self.verify_last(game, game.last)

    def verify_last(self, game: Ballgame, play: Play) -> None:
        recent = 0 <= len(game.halves) - 1 - play.half <= 1 and play.runs <= game.halves[play.half]
        batted = bool(play.advances) and play.advances[0].start == 0
        if (
            not recent
            or batted == (play.result == "runner_play")
            or any(not move.end for move in play.advances)
        ):
            raise Impossible("the latest play does not fit the game", "/last")
