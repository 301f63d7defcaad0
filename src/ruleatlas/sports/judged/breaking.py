"""Breaking: one battle, or a round robin of them."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Participants,
    Result,
    Seat,
    Variant,
    between,
    draw,
    event,
    head_to_head,
    length,
    note,
    who,
    win,
)
from ruleatlas.sports.field import Field, Seats, Standing, named, ranked
from ruleatlas.sports.field.countback import Criterion, separate
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, Attempt, Judged, flag_qualifiers, still_tied
from ruleatlas.sports.judged.pieces.panels import ByJudge

GROUP_ROUNDS = 2
ADVANCING = 2

Tally = Pair[Annotated[int, between(0, 9)]]

Forfeit = Literal["walkover", "retirement"]


class Law(Laws):
    VOTE = (
        "In a round both breakers perform once. Each of {options.judges} judges votes for one, misbehaviour already"
        " counted, and none abstains. The majority takes the round."
    )
    BATTLE = (
        "Most rounds of {rules.rounds} win the battle, whatever the total of votes; level rounds are a draw. It ends"
        " once decided, unless all rounds are danced."
    )
    FORFEIT = (
        "A breaker who does not appear, retires or is disqualified loses the battle. In a round robin the opponent"
        " gets both rounds with every vote; battles already finished stand."
    )
    ROUND_ROBIN = (
        "In a round robin everyone meets once over two rounds. Rounds won decide, then total votes, then the"
        " seeding. The first two advance."
    )


class Options(Variant):
    rounds: Annotated[Literal[1, 2, 3, 5], note("Rounds of a single battle.")] = 3
    judges: Annotated[Literal[3, 5, 7, 9], note("The size of the panel.")] = 9
    all_rounds: Annotated[bool, note("Whether rounds are danced after the battle is decided.")] = False
    format: Annotated[Literal["battle", "round_robin"], note("Two breakers, or a group.")] = "battle"


class Round(Data, omit_defaults=True):
    tally: Tally
    first: Seat | None = None


class Battle(Data, omit_defaults=True):
    rounds: Annotated[list[Round | None], length(1, 5)]
    """Tallies give the lower seat's votes first."""
    forfeited_by: Seat | None = None
    reason: Forfeit | None = None


class Contest(Field, kw_only=True, omit_defaults=True):
    battles: Annotated[list[Battle], length(1, 28)]
    """One for each pair of seats, in order."""
    seeding: Seats = []


def _rounds_won(tallies: Sequence[Sequence[int]]) -> list[int]:
    return [sum(tally[side] > tally[1 - side] for tally in tallies) for side in (0, 1)]


class Breaking(Judged[Contest]):
    about = About(
        scope="A battle decided by the judges' votes round by round, or a round-robin group.",
        basis="World DanceSport Federation Breaking Rules and Regulations, 2023-2024.",
        limitations=(
            "Votes are entered; the criteria behind them and the length of a throw-down are the judges' concern.",
            "The order of a round robin's tie-breaks, and its score for a forfeit, have not been checked.",
        ),
    )
    laws = (*JUDGED_LAWS, Law)
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(3, 8) if options.format == "round_robin" else Participants(2)

    def configure(self) -> None:
        self.is_group = self.options.format == "round_robin"
        self.rounds = GROUP_ROUNDS if self.is_group else self.options.rounds
        self.pairs = list(combinations(self.seats, 2))

    def initial(self) -> Contest:
        return Contest(
            entrants=self.new_entrants(), battles=[Battle([None] * self.rounds) for _ in self.pairs]
        )

    # Battles

    def _length(self, battle: Battle) -> int | None:
        """How many rounds the battle took, once it has been danced to its end."""
        tallies = []
        for each in battle.rounds:
            if each is None:
                return None
            tallies.append(each.tally)
            if not self.options.all_rounds and 2 * max(_rounds_won(tallies)) > self.rounds:
                break
        return len(tallies)

    def _is_open(self, battle: Battle) -> bool:
        return battle.forfeited_by is None and self._length(battle) is None

    def _open_battle(self, contest: Contest, pairing: list[int] | None) -> tuple[list[int], Battle]:
        if pairing is None and self.is_group:
            raise Law.ROUND_ROBIN.needs("the pairing")
        pairing = pairing or [0, 1]
        if pairing[0] == pairing[1]:
            raise Law.ROUND_ROBIN.broken("a battle is between two breakers")
        battle = contest.battles[self.pairs.index((min(pairing), max(pairing)))]
        if not self._is_open(battle):
            raise Law.BATTLE.broken(f"the battle of {named(pairing)} is over")
        return pairing, battle

    @event(law=Law.VOTE, weight=30)
    def vote(
        self,
        contest: Contest,
        votes: ByJudge[Seat] | None = None,
        tally: Tally | None = None,
        attempt: Attempt | None = None,
        pairing: Pair[Seat] | None = None,
        first: Seat | None = None,
    ) -> None:
        """Enter a round: whom each judge votes for, or the tally in the order of the pairing; and who went first."""
        pairing, battle = self._open_battle(contest, pairing)
        if not {*(votes or ()), first} <= {*pairing, None}:
            raise Law.VOTE.broken(f"this battle is between {named(pairing)}")
        counted = [votes.count(seat) for seat in pairing] if votes else tally
        if counted is None:
            raise Law.VOTE.needs("the votes or their tally")
        if tally not in (None, counted):
            raise Law.VOTE.broken(f"the votes are {counted[0]}-{counted[1]}")

        index = attempt - 1 if attempt else battle.rounds.index(None)
        if battle.rounds[index]:
            raise Law.VOTE.broken(f"round {attempt} has been voted on; amend it instead")
        battle.rounds[index] = Round(counted if pairing[0] < pairing[1] else counted[::-1], first)
        self._check_battle(battle)

    def vote_values(self) -> Limits:
        return {"attempt": range(1, self.rounds + 1)}

    def vote_sample(self, contest: Contest, rng: Random) -> Json | None:
        pairs = [
            pair for pair, battle in zip(self.pairs, contest.battles, strict=True) if self._is_open(battle)
        ]
        return (
            {"pairing": list(pairs[0]), "votes": rng.choices(pairs[0], k=self.options.judges)}
            if pairs
            else None
        )

    def _check_battle(self, battle: Battle) -> None:
        for each in filter(None, battle.rounds):
            if sum(each.tally) != self.options.judges:
                raise Law.VOTE.broken(f"there are {self.options.judges} votes, not {sum(each.tally)}")
        danced = self._length(battle)
        if danced and any(battle.rounds[danced:]):
            raise Law.BATTLE.broken(f"the battle is decided after round {danced}, yet a later one has votes")

    @event(law=Law.FORFEIT, rare=True)
    def forfeit(
        self, contest: Contest, player: Seat, opponent: Seat | None = None, reason: Forfeit | None = None
    ) -> None:
        """A breaker loses one battle without dancing it out. In a round robin they go on to their others."""
        _, battle = self._open_battle(contest, None if opponent is None else [player, opponent])
        battle.forfeited_by, battle.reason = player, reason

    def check_status(self, contest: Contest, player: int, code: str, present: str | None) -> None:
        super().check_status(contest, player, code, present)
        self.check_unfinished(contest, player, code)

    def after_action(self, contest: Contest, /) -> None:
        for pair, battle in zip(self.pairs, contest.battles, strict=True):
            if self._is_open(battle):
                battle.forfeited_by = next((seat for seat in pair if contest.entrants[seat].status), None)
        super().after_action(contest)

    def _battles_of(self, contest: Contest, player: int) -> list[tuple[tuple[int, int], Battle]]:
        return [
            (pair, battle) for pair, battle in zip(self.pairs, contest.battles, strict=True) if player in pair
        ]

    def is_complete(self, contest: Contest, player: int, /) -> bool:
        return not any(self._is_open(battle) for _, battle in self._battles_of(contest, player))

    def has_begun(self, contest: Contest, player: int, /) -> bool:
        return any(any(battle.rounds) for _, battle in self._battles_of(contest, player))

    def _tallies(self, pair: Sequence[int], battle: Battle) -> list[list[int]]:
        if self.is_group and battle.forfeited_by is not None:
            return [
                [0 if seat == battle.forfeited_by else self.options.judges for seat in pair]
            ] * self.rounds
        return [each.tally for each in battle.rounds if each]

    # Standings

    def seeding_is_open(self, contest: Contest) -> None:
        """This is a round robin, whose seeding has not been given."""
        if not self.is_group or contest.seeding:
            raise Law.ROUND_ROBIN.broken("only a round robin is seeded, and once")

    @event(when=seeding_is_open, law=Law.ROUND_ROBIN, weight=5)
    def setup(self, contest: Contest, seeding: Seats) -> None:
        """Give the seeding of a round robin, best first."""
        if sorted(seeding) != list(self.seats):
            raise Law.ROUND_ROBIN.broken("the seeding names every breaker once")
        contest.seeding = seeding

    def setup_sample(self, contest: Contest, rng: Random) -> Json | None:
        return {"seeding": rng.sample(self.seats, self.players)}

    def _record(self, contest: Contest, player: int) -> tuple[int, int]:
        """A breaker's rounds won, and votes."""
        votes = [
            tally[pair.index(player)]
            for pair, battle in self._battles_of(contest, player)
            for tally in self._tallies(pair, battle)
        ]
        return sum(2 * each > self.options.judges for each in votes), sum(votes)

    def standings(self, contest: Contest, /) -> list[Standing]:
        records = [self._record(contest, seat) for seat in self.seats]
        lines = []
        for seat, (rounds, votes) in enumerate(records):
            status = contest.entrants[seat].status
            forfeited = not self.is_group and contest.battles[0].forfeited_by == seat
            merit = None if status else (forfeited, -rounds)
            lines.append(Standing(seat, merit, rounds, str(rounds), status, {"votes": votes}))
        if not self.is_group:
            return ranked(lines)

        seeding = Criterion("seeding", {seat: rank for rank, seat in enumerate(contest.seeding)}.get)
        separate(lines, [Criterion("votes", lambda seat: -records[seat][1]), seeding], seeding)
        lines = ranked(lines)
        flag_qualifiers(lines, ADVANCING)
        return lines

    def missing_facts(self, contest: Contest, standings: Sequence[Standing], /) -> list[str]:
        return [f"the seeding, to separate {named(tie)}" for tie in still_tied(standings)]

    def official_result(self, contest: Contest) -> Result:
        if self.is_group:
            return super().official_result(contest)
        [battle] = contest.battles
        score = _rounds_won(self._tallies((0, 1), battle))
        statuses = [entrant.status for entrant in contest.entrants]
        if all(statuses):
            return super().official_result(contest)

        loser = next((seat for seat in self.seats if statuses[seat]), battle.forfeited_by)
        if loser is not None:
            status = statuses[loser] or "forfeit"
            placings = head_to_head(1 - loser, score, status)
            return win(
                1 - loser,
                Law.FORFEIT,
                battle.reason,
                kind="disqualification" if status == "dsq" else "forfeit",
                placings=placings,
            )
        if score[0] == score[1]:
            return draw(Law.BATTLE, placings=head_to_head(None, score))
        winner = score.index(max(score))
        return win(winner, Law.BATTLE, placings=head_to_head(winner, score))

    def summary(self, contest: Contest, /) -> Json:
        battles = [self._battle_summary(*each) for each in zip(self.pairs, contest.battles, strict=True)]
        return super().summary(contest) | ({"battles": battles} if self.is_group else battles[0])

    def _battle_summary(self, pair: Sequence[int], battle: Battle) -> Json:
        tallies = self._tallies(pair, battle)
        score = _rounds_won(tallies)
        return {
            "pairing": list(pair),
            "score": score,
            "scoreline": f"{score[0]}-{score[1]}",
            "periods": [list(tally) for tally in tallies],
            "votes": [sum(tally[side] for tally in tallies) for side in (0, 1)],
            "went_first": [each.first for each in battle.rounds if each],
            "forfeited_by": battle.forfeited_by,
            "finished": not self._is_open(battle),
        }

    def verify_results(self, contest: Contest, /) -> None:
        if [len(battle.rounds) for battle in contest.battles] != [self.rounds] * len(self.pairs):
            raise Impossible("the battles or their rounds do not fit the format", "/battles")
        if contest.seeding and sorted(contest.seeding) != list(self.seats):
            raise Impossible("the seeding does not name every breaker once", "/seeding")
        for pair, battle in zip(self.pairs, contest.battles, strict=True):
            self._check_battle(battle)
            if battle.forfeited_by not in (None, *pair):
                raise Impossible(
                    f"{who(pair[0])} and {who(pair[1])} have a forfeit by someone else", "/battles"
                )
