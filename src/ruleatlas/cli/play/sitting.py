"""A match at a terminal: what people type, what the bots and the dice add, undoing and saving."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile
from typing import Any

from ruleatlas import Match, RuleError, describe
from ruleatlas.core.errors import suggestion
from ruleatlas.core.schemas import domain
from ruleatlas.core.values import Json
from ruleatlas.records.sheets.cells import is_seat
from ruleatlas.records.sheets.entries import in_words, read_line, required, write_line
from ruleatlas.records.sheets.numbers import BadCell
from ruleatlas.testing import MAX_ACTIONS

BOT_ROLL_RATE = 0.9
"""How often a bot takes an open roll or draw rather than look for a move, such as a double."""


class Sitting:
    def __init__(self, match: Match, rng: Random, *, manual: bool = False, home: Path | None = None) -> None:
        record = match.record()
        self.match = match
        self.description = describe(match.uri, record["ruleset_version"])
        self.declared: dict[str, Json] = {action["type"]: action for action in self.description["actions"]}
        self.people = [player["id"] for player in record["players"] if player.get("bot") is not True]
        self.home = home
        """The file that is this game's own."""
        self.saved = True
        self._rng = rng
        self._manual = manual

    def to_act(self) -> list[str]:
        """Where the turn is a secret, each player still knows their own."""
        return [player for player in self.match.players if player in self.match.awaited(player)]

    def mover(self) -> str | None:
        """The person whose turn it is."""
        return next((player for player in self.to_act() if player in self.people), None)

    def advance(self) -> Iterator[Json]:
        """Deal, roll and move the bots until a person is needed. Yields each action as it is applied."""
        while self.match.action_count < MAX_ACTIONS and (action := self._unprompted()):
            self._apply(action)
            yield action

    def _unprompted(self) -> Json | None:
        to_act = self.to_act()
        chance = None if self._manual else self.match.draw(self._rng)
        if not to_act:
            return chance
        for bot in (player for player in to_act if player not in self.people):
            if chance and self._rng.random() < BOT_ROLL_RATE:
                return chance
            if move := self.match.random_move(bot, self._rng):
                return move | {"actor": bot}
            if chance:
                return chance
        return None

    def enter(self, line: str) -> Json:
        """Apply `[NAME:] [ACTION] VALUES`. The action's name may be left out of an ordinary move."""
        name, colon, rest = line.partition(":")
        named = next(
            (each for each in self.people if colon and each.casefold() == name.strip().casefold()), None
        )
        actor = named or self.mover()
        action, values = self._split(rest.strip() if named else line, actor)

        declared = self.declared[action]
        if declared["role"] == "chance" and not self._manual:
            return self._apply(self._called(action, values))
        if declared["role"] == "event":
            values = self._with_subject(action, values)
        try:
            entered: Json = {
                "type": action,
                "params": read_line(values, declared["params_schema"], self.match.players),
            }
        except BadCell as fault:
            raise RuleError("ILLEGAL_ACTION", str(fault)) from None
        return self._apply(entered | ({"actor": actor} if declared["role"] == "move" and actor else {}))

    def _with_subject(self, action: str, values: str) -> str:
        """Where an event can be about only one player, the name may be left out."""
        schemas, players = self.declared[action]["params_schema"], self.match.players
        subject = next(iter(required(schemas)), "")
        is_named = any(f"{values} ".casefold().startswith(f"{name} ".casefold()) for name in players)
        if not is_seat(schemas.get(subject, {})) or is_named or f"{subject}=" in values:
            return values
        seats = self._open_values(action, subject)
        return (
            f"{values} {subject}={players[seats.pop()]}" if len(seats) == 1 and None not in seats else values
        )

    def _open_values(self, action: str, parameter: str) -> set[Any]:
        legal = self.match.legal_actions()
        if listed := [each["params"] for each in legal["actions"] if each["type"] == action]:
            return {params.get(parameter) for params in listed}
        offered = [each["params_schema"] for each in legal["action_types"] if each["type"] == action]
        return {value for schemas in offered for value in domain(schemas[parameter]) or ()}

    def _split(self, line: str, actor: str | None) -> tuple[str, str]:
        word, _, values = line.partition(" ")
        if (action := word.casefold().replace("-", "_")) in self.declared:
            return action, values

        usual = [action for action in self.open_types(actor) if self._is_ordinary_move(action)]
        for listed in self.match.legal_actions(actor)["actions"] if len(usual) > 1 else ():
            if listed["type"] in usual and self._values(listed).casefold() == line.casefold():
                return listed["type"], line
        hint = suggestion(word, self.declared)
        if not usual or (hint and len(word) > 5 and word.isalpha()):
            advice = hint or f"; begin with one of {', '.join(self.open_types(actor)) or 'the commands'}"
            raise RuleError("ILLEGAL_ACTION", f"there is no action {word[:40]!r}{advice}")
        return usual[0], line

    def _is_ordinary_move(self, action: str) -> bool:
        declared = self.declared[action]
        return declared["role"] == "move" and bool(declared["params_schema"]) and not declared.get("rare")

    def _called(self, action: str, values: str) -> Json:
        if values:
            raise RuleError(
                "ILLEGAL_ACTION", f"{action} is left to chance; play with --manual to give its values"
            )
        drawn = self.match.draw(self._rng)
        if drawn is None or drawn["type"] != action:
            raise RuleError("ILLEGAL_ACTION", f"no {action} is due")
        return drawn

    def _apply(self, action: Json) -> Json:
        self.match.apply(action)
        self.saved = False
        return action

    def open_types(self, actor: str | None) -> list[str]:
        legal = self.match.legal_actions(actor)
        offered = {each["type"] for each in (*legal["actions"], *legal["action_types"])}
        if actor and (chance := self.match.draw(Random(0))):
            offered.add(chance["type"])
        return [action for action in self.declared if action in offered]

    def lines(self) -> list[str]:
        """What can be typed now, for completion. It tells nothing that the mover may not know."""
        actor = self.mover()
        lines = self.open_types(actor)
        for listed in self.match.legal_actions(actor)["actions"] if actor else ():
            values = self._values(listed)
            lines += [
                f"{listed['type']} {values}".strip(),
                *[values] * self._is_ordinary_move(listed["type"]),
            ]
        return list(dict.fromkeys(lines))

    def _values(self, action: Json) -> str:
        return write_line(
            action["params"], self.declared[action["type"]]["params_schema"], self.match.players
        )

    def told(self, action: Json, listener: str | None) -> str | None:
        """An action in words, as one player may hear of it."""
        if (heard := self.match.redact(action, listener)) is None:
            return None
        values = in_words(heard["params"], self.declared[heard["type"]]["params_schema"], self.match.players)
        mover = f"{heard['actor']}: " if "actor" in heard else ""
        return f"{mover}{heard['type'].replace('_', ' ')} {values}".strip()

    def undo(self) -> Json:
        """Take back the last action that a person typed, and all that followed from it."""
        record = self.match.record()
        typed = [index for index, action in enumerate(record["actions"]) if self._was_typed(action)]
        if not typed:
            raise RuleError("ILLEGAL_ACTION", "there is nothing of yours to undo")
        self.match = Match.from_record(record | {"actions": record["actions"][: typed[-1]]})
        self.saved = False
        undone: Json = record["actions"][typed[-1]]
        return undone

    def _was_typed(self, action: Json) -> bool:
        if self.declared[action["type"]]["role"] == "chance":
            return self._manual
        return action.get("actor") in (None, *self.people)

    def save(self, path: Path | None = None) -> Path:
        """Write the record whole or not at all, and never over another game's file."""
        path = path or self.home
        if path is None:
            raise RuleError("MISSING_INFORMATION", "say where to save: save FILE")
        if path.exists() and not (self.home and self.home.exists() and path.samefile(self.home)):
            raise RuleError("RULESET_CONFLICT", f"{path} exists already; choose another name, or --resume it")
        if not path.parent.is_dir():
            raise RuleError("MISSING_INFORMATION", f"there is no folder {path.parent}")

        with NamedTemporaryFile("w", dir=path.parent, suffix=".part", delete=False) as draft:
            json.dump(self.match.record(), draft)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
        self.home, self.saved = path, True
        return path
