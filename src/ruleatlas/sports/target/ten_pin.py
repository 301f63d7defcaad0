"""Ten-pin bowling."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing
from ruleatlas.sports.target.competition import COMPETITION_LAWS, Competition, Scores
from ruleatlas.sports.target.frames import PINS, FrameLaw, Scoring
from ruleatlas.sports.target.lineups import Lineup, LineupLaw, check_lineup, place_in

Pins = Annotated[int, between(0, PINS)]
Balls = Annotated[list[Pins], length(0, 21)]
GameScore = Annotated[int, between(0, 300)]
Handicap = Annotated[int, between(0, 1500)]


class Law(Laws):
    TOTAL = (
        "Each bowler has {options.games} games, and the highest total wins. Under `handicap`, an entrant's handicap"
        " is added once for each game; a team's is the sum for its members."
    )
    TIES = (
        "Ties are shared, unless first place is rolled off: by one ball each at a full rack, or by a ninth and"
        " tenth frame, as often as it takes."
    )


class Options(Variant):
    games: Annotated[int, between(1, 24), note("The games, whose scores are added.")] = 1
    scoring: Annotated[Literal["traditional", "current_frame"], note("How marks are scored.")] = "traditional"
    handicap: Annotated[bool, note("Handicap pins are added to each game.")] = False
    team_size: Annotated[int, between(1, 5), note("The bowlers whose games are added.")] = 1
    tie_break: Annotated[
        Literal["shared", "rolloff", "two_frames"], note("How a tie for first is settled.")
    ] = "shared"


class Game(Data, omit_defaults=True):
    balls: Balls = []
    fouls: Annotated[list[Annotated[int, between(0, 20)]], length(0, 21)] = []
    score: GameScore | None = None


class Entry(Data, omit_defaults=True):
    bowlers: list[list[Game]]
    members: Lineup = []
    handicap: Handicap = 0
    rolloff: Balls = []


class Lanes(Scores, kw_only=True, omit_defaults=True):
    entries: PerSeat[Entry]


class TenPin(Competition[Lanes]):
    about = About(
        scope="Games by scores, frames or balls, for individuals or teams, with handicaps and roll-offs.",
        basis="International Bowling Federation playing rules",
        limitations=(
            "Fouls and dead balls are for the officials. A dead ball is simply not recorded.",
            "Which pins stand is not followed, so splits are not marked.",
            "A team rolls off with one line, whoever bowls it, and without handicap.",
        ),
        records=("Recreational games, ball by ball",),
    )
    laws = (FrameLaw, Law, LineupLaw, *COMPETITION_LAWS)
    options: Options

    def configure(self) -> None:
        self.scoring = Scoring(bonuses=self.options.scoring == "traditional")
        self.playoff_places = int(self.options.tie_break != "shared")

    def initial(self) -> Lanes:
        entries = [Entry([[] for _ in range(self.options.team_size)]) for _ in self.seats]
        return Lanes(entrants=self.new_entrants(), entries=entries)

    def handicapped(self, field: Lanes) -> None:
        """The event is played with handicaps."""
        if not self.options.handicap:
            raise Law.TOTAL.broken("this is scratch play")

    @event(when=handicapped, law=Law.TOTAL, weight=0.3)
    def setup(self, field: Lanes, player: Seat, handicap: Handicap) -> None:
        """Give an entrant's handicap for one game."""
        field.entries[player].handicap = handicap

    def _open_game(self, field: Lanes, player: int, member: str | None) -> Game:
        self.check_in_event(field, player)
        entry = field.entries[player]
        games = entry.bowlers[place_in(entry.members, member, self.options.team_size, player)]
        if self._finished(games):
            raise Law.TOTAL.broken(f"{who(player)} has bowled every game")
        if not games or games[-1].score is not None:
            games.append(Game())
        return games[-1]

    def _finished(self, games: list[Game]) -> bool:
        return len(games) == self.options.games and games[-1].score is not None

    @event(law=FrameLaw.FRAME, weight=12)
    def shot(
        self,
        field: Lanes,
        player: Seat,
        pins: Pins | None = None,
        *,
        foul: bool = False,
        member: Label | None = None,
        playoff: bool = False,
    ) -> None:
        """Bowl a ball."""
        if pins is None and not foul:
            raise FrameLaw.FRAME.needs("give the pins that fell")
        scored = 0 if foul or pins is None else pins
        if playoff:
            self._roll_off(field, player, [*field.entries[player].rolloff, scored])
            return
        game = self._open_game(field, player, member)
        game.fouls += [len(game.balls)] if foul else []
        self._bowl(game, [*game.balls, scored])

    def shot_sample(self, field: Lanes, rng: Random) -> Json | None:
        waiting = self.unresolved(field)
        if not waiting:
            return None
        member = str(rng.randrange(self.options.team_size))
        ball = {"player": rng.choice(waiting), "pins": rng.randint(0, PINS), "playoff": self.all_in(field)}
        return ball | ({"member": member} if self.options.team_size > 1 else {})

    def _bowl(self, game: Game, balls: list[int]) -> None:
        game.balls = balls
        if self.scoring.standing(balls) is None:
            game.score = self.scoring.running(balls)[-1]

    @property
    def _two_frames(self) -> Scoring:
        return self.scoring._replace(frames=2)

    def _roll_off(self, field: Lanes, player: int, balls: list[int]) -> None:
        self.check_playoff_due(field, player)
        entry = field.entries[player]
        entry.rolloff = []
        if self.options.tie_break == "rolloff":
            if len(balls) != 1:
                raise Law.TIES.broken("the roll-off is one ball at a time")
            self.play_off(field, player, balls[0])
        elif self._two_frames.standing(balls) is None:
            self.play_off(field, player, self._two_frames.running(balls)[-1] or 0)
        else:
            entry.rolloff = balls

    @event(name="game", law=FrameLaw.SCORING, weight=0.2)
    def game_(
        self,
        field: Lanes,
        player: Seat,
        score: GameScore | None = None,
        *,
        frames: Annotated[str, length(1, 60)] | None = None,
        member: Label | None = None,
        playoff: bool = False,
    ) -> None:
        """Record a whole game by its `score`, its `frames` (such as `X 7/ 9- F6`), or both."""
        scoring = self._two_frames if playoff else self.scoring
        if playoff and self.options.tie_break != "two_frames":
            raise Law.TIES.broken("no roll-off of two frames is played")
        game = Game(field.entries[player].rolloff) if playoff else self._open_game(field, player, member)
        if frames is not None:
            _enter_frames(game, frames, scoring)
        elif score is None:
            raise FrameLaw.SCORING.needs("give the game's score or its frames")
        least, most = (scoring.finished(game.balls, perfectly) for perfectly in (False, True))
        game.score = most if score is None else score
        # Without bonuses the best frame short of a strike is 19, which leaves a gap below the maximum.
        if not least <= game.score <= most or (
            not scoring.bonuses and 0 < 30 * scoring.frames - game.score < 11
        ):
            raise FrameLaw.SCORING.broken(
                f"this game of {who(player)} cannot score {score}: it allows {least} to {most}"
            )
        if playoff:
            field.entries[player].rolloff = []
            self.play_off(field, player, game.score)

    def game_sample(self, field: Lanes, rng: Random) -> Json:
        return {"player": rng.choice(self.seats), "score": rng.randint(90, 220), "member": "0"}

    def owes(self, field: Lanes, player: int, /) -> bool:
        return not all(map(self._finished, field.entries[player].bowlers))

    def has_begun(self, field: Lanes, player: int, /) -> bool:
        return any(field.entries[player].bowlers)

    def line(self, field: Lanes, player: int, /) -> Standing:
        entry = field.entries[player]
        if not self.has_begun(field, player):
            return Standing(player)
        sheets = [self._sheet(games) for games in entry.bowlers]
        scratch = sum(sum(sheet["games"]) for sheet in sheets)
        handicap = entry.handicap * max(map(len, entry.bowlers))
        working = {"scratch": scratch, "handicap": handicap} if self.options.handicap else {}
        members = [{"member": member} | sheet for member, sheet in zip(entry.members, sheets, strict=False)]
        total = scratch + handicap
        detail = sheets[0] if self.options.team_size == 1 else {"members": members}
        return Standing(player, (-total,), total, str(total), working=working | detail)

    def _sheet(self, games: list[Game]) -> Json:
        """A bowler's scores, with the frames of the latest game."""
        latest = games[-1] if games else Game()
        running = self.scoring.running(latest.balls)
        so_far = max(filter(None, running), default=0)
        return {
            "games": [so_far if game.score is None else game.score for game in games],
            "frames": self.scoring.written(latest.balls, latest.fouls),
            "running": running,
            "maximum": self.scoring.finished(latest.balls, True) if latest.score is None else latest.score,
        }

    def verify_results(self, field: Lanes, /) -> None:
        for seat, entry in enumerate(field.entries):
            check_lineup(entry.members, self.options.team_size)
            if len(entry.bowlers) != self.options.team_size or (entry.handicap and not self.options.handicap):
                raise Impossible(f"the entry of {who(seat)} is not for this event", f"/entries/{seat}")
            if entry.rolloff and self._two_frames.standing(entry.rolloff) is None:
                raise Impossible(f"the roll-off of {who(seat)} is over", f"/entries/{seat}")
            for games in entry.bowlers:
                if len(games) > self.options.games or any(game.score is None for game in games[:-1]):
                    raise Impossible(f"{who(seat)} has begun too many games", f"/entries/{seat}")
                for game in games:
                    if (
                        self.scoring.standing(game.balls) is None
                        and game.score != self.scoring.running(game.balls)[-1]
                    ):
                        raise Impossible(
                            f"a score of {who(seat)} is not that of its balls", f"/entries/{seat}"
                        )


def _enter_frames(game: Game, frames: str, scoring: Scoring) -> None:
    balls, fouls = scoring.read(frames.replace("|", " ").replace(",", " ").split())
    if scoring.standing(balls) is not None:
        raise FrameLaw.FRAME.needs("those frames stop before the game is over")
    if balls[: len(game.balls)] != game.balls:
        raise FrameLaw.FRAME.broken("those frames do not begin with the balls already bowled")
    game.balls, game.fouls = balls, fouls
