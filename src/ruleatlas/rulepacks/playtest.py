"""Playing a pack at random to find what validation cannot: dead ends, endless games and rules never used."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from ruleatlas.core.errors import RuleError
from ruleatlas.core.position import action_envelope
from ruleatlas.core.rulebook import Offer
from ruleatlas.core.uris import variant_uri
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.chance import Unfair
from ruleatlas.rulepacks.expressions.frame import Fault, Frame
from ruleatlas.rulepacks.fields import Mismatch
from ruleatlas.rulepacks.guards import Refused
from ruleatlas.rulepacks.limits import MAX_LISTED
from ruleatlas.rulepacks.listing import RARE_WEIGHT, Opening, Survey
from ruleatlas.rulepacks.machine import Machine, Situation
from ruleatlas.rulepacks.outcomes import Conflict, Contradiction
from ruleatlas.rulepacks.pack import Pack
from ruleatlas.rulepacks.sampling import random_value

VARY_OPTIONS_EVERY = 4
MOST_ENDLESS_GAMES = 3
LARGEST_TABLE = 8

Move = tuple[Opening, Json, Situation]


@dataclass
class Finding:
    kind: str
    severity: str
    path: str
    message: str
    games: set[int] = field(default_factory=set)
    example: Json | None = None
    """The record of the shortest game that shows it."""

    def to_json(self) -> Json:
        return vars(self) | {"games": len(self.games)}


class Playtest:
    """Seeded games of one pack. At every turn it tries all the actions that it can list."""

    def __init__(self, pack: Pack, seed: int, players: int | None, variant: Json, max_actions: int) -> None:
        self.pack = pack
        self.seed = seed
        self.players = players
        self.variant = variant
        self.max_actions = max_actions

        self.games = 0
        self.lengths: list[int] = []
        self.endings: Counter[str] = Counter()
        self.findings: dict[tuple[str, str, str], Finding] = {}
        self.ever_legal: set[str] = set()
        self.only_guessed: set[str] = set()
        self.obstacles: dict[str, str] = {}

    def run(self, games: int) -> list[Finding]:
        while self.games < games and self._endless_games() < MOST_ENDLESS_GAMES:
            _Game(self, self.games).play()
            self.games += 1

        findings = [*self.findings.values(), *self._never_legal(), *self._never_reached()]
        return sorted(findings, key=lambda finding: finding.severity != "error")

    def _endless_games(self) -> int:
        return sum(len(each.games) for each in self.findings.values() if each.kind == "never_finishes")

    def _never_legal(self) -> list[Finding]:
        findings = []
        for action in self.pack.actions:
            if action.type not in self.ever_legal:
                severity = "warning" if action.type in self.only_guessed else "error"
                obstacle = self.obstacles.get(action.type, "no player ever had the chance to try it")
                message = f"{action.type} was never legal: {obstacle}"
                findings.append(Finding("never_legal", severity, action.path, message))
        return findings

    def _never_reached(self) -> list[Finding]:
        return [
            Finding("never_reached", "warning", outcome.path, "no game ended with this outcome")
            for outcome in self.pack.outcomes.all
            if outcome.path not in self.endings
        ]


class _Game:
    def __init__(self, test: Playtest, number: int) -> None:
        self.test = test
        self.number = number
        self.rng = Random(f"{test.seed}/{number}")
        self.log: list[Offer] = []

        participants = test.pack.header.participants
        counts = range(
            participants.fewest, max(participants.fewest, min(participants.largest, LARGEST_TABLE)) + 1
        )
        self.players = test.players or self.rng.choice(counts)
        self.variant = test.pack.settings.canonical(test.variant)

    def play(self) -> None:
        try:
            self._choose_options()
            machine = Machine(self.test.pack, self.variant, self.players)
            self._play_out(machine, machine.assess(machine.frame(machine.initial)))
        except Fault as fault:
            self._note_fault(fault, "error")
        except RuleError as error:
            self._note("resource_limit", "error", "", error.message)

    def _choose_options(self) -> None:
        if (self.number + 1) % VARY_OPTIONS_EVERY:
            return
        settings, frame = self.test.pack.settings, Frame({}, {})
        chosen = {
            key: random_value(option.field, self.rng, frame) for key, option in settings.options.items()
        }
        self.variant = settings.canonical(chosen | self.test.variant)

    def _play_out(self, machine: Machine, situation: Situation) -> None:
        while True:
            machine.summary(situation)
            if situation.result:
                return self._finish(machine, situation)
            if len(self.log) >= self.test.max_actions:
                return self._note("never_finishes", "error", "", f"not over after {len(self.log):,} actions")

            survey = Survey(machine, situation)
            moves = self._legal_moves(survey)
            if not moves:
                return self._note_dead_end(survey)

            weights = [RARE_WEIGHT**2 if opening.action.rare else 1 for opening, _, _ in moves]
            [(opening, params, situation)] = self.rng.choices(moves, weights)
            self.log.append(opening.offer(params))

    def _finish(self, machine: Machine, situation: Situation) -> None:
        outcome = self.test.pack.outcomes.reached(machine.frame(situation.data))
        assert outcome
        self.test.endings[outcome.path] += 1
        self.test.lengths.append(len(self.log))

    def _legal_moves(self, survey: Survey) -> list[Move]:
        moves = []
        for opening in survey.possibilities():
            is_open = survey.is_open(opening)
            if not is_open and opening.action.type in self.test.ever_legal:
                continue

            # One try of an action that is shut tells why it is.
            tries = islice(survey.tries(opening, self.rng), None if is_open else 1)
            accepted = filter(None, (self._try(survey, opening, params) for params in tries))
            is_sampled = opening.action.role == "chance" or survey.count(opening) > MAX_LISTED
            moves += list(islice(accepted, 1 if is_sampled else None))
            if is_open and is_sampled and opening.action.role != "chance":
                self.test.only_guessed.add(opening.action.type)
        return moves

    def _try(self, survey: Survey, opening: Opening, params: Json) -> Move | None:
        action, obstacles = opening.action, self.test.obstacles
        try:
            after = survey.attempt(opening, params)
        except Refused as refused:
            obstacles[action.type] = f"{refused.guard.condition.place.path} did not hold"
        except (Mismatch, Unfair) as misfit:
            obstacles[action.type] = "no parameters were found that fit their schemas"
            if action.role == "chance" and isinstance(misfit, Mismatch):
                message = f"a draw does not fit its parameter: {misfit.path[1:]} {misfit.message}"
                self._note("fault", "error", f"{action.path}/draw", message)
        except Fault as fault:
            obstacles[action.type] = str(fault)
            self._note_fault(fault, "warning", opening.offer(params))
        else:
            self.test.ever_legal.add(action.type)
            return opening, params, after
        return None

    def _note_dead_end(self, survey: Survey) -> None:
        if all(survey.count(opening) <= MAX_LISTED for opening in survey.openings()):
            self._note("dead_end", "error", "", "the game is not over, and no action is legal")
        else:
            self._note(
                "dead_end", "warning", "", "the game is not over, and no action tried at random is legal"
            )

    def _note_fault(self, fault: Fault, severity: str, refused: Offer | None = None) -> None:
        """A pack may mean a failed effect as a refusal, but it never means a contradiction."""
        kind = "conflicting_outcomes" if isinstance(fault, Conflict) else "fault"
        severity = "error" if isinstance(fault, Contradiction) else severity
        self._note(kind, severity, fault.path, fault.message, refused)

    def _note(self, kind: str, severity: str, path: str, message: str, refused: Offer | None = None) -> None:
        finding = self.test.findings.setdefault((kind, path, message), Finding(kind, severity, path, message))
        finding.games.add(self.number)

        length = len(self.log) + (refused is not None)
        if finding.example is None or length < len(finding.example["actions"]):
            finding.example = self._record([*self.log, refused] if refused else self.log)

    def _record(self, offers: list[Offer]) -> Json:
        header = self.test.pack.header
        names = [f"p{seat + 1}" for seat in range(self.players)]
        return {
            "record_version": 1,
            "ruleset": variant_uri(header.uri, self.variant),
            "ruleset_version": header.version,
            "players": [{"id": name} for name in names],
            "actions": [action_envelope(offer, names) for offer in offers],
            "declared": None,
            "metadata": {},
        }
