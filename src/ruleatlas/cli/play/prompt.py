"""The conversation: showing the scene, reading a line, and answering it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from ruleatlas import RuleError
from ruleatlas.cli.play.sitting import Sitting
from ruleatlas.cli.terminal import printable
from ruleatlas.core.schemas import domain
from ruleatlas.core.values import Json
from ruleatlas.display import scene_of
from ruleatlas.display.manual import parameter
from ruleatlas.display.text import as_styled_text
from ruleatlas.display.words import law_text, verdict
from ruleatlas.records.sheets.entries import label_of, required, write_fields

MOST_LISTED = 60


def _usage(action: str, schemas: Json) -> str:
    """The values that may follow without their names: those required, and then the first of the rest."""
    needed = required(schemas)
    further = [f"[{label_of(name)}]" for name in schemas if name not in needed][:1]
    return " ".join([action, *(word.upper() for word in (*map(label_of, needed), *further))])


class Prompt:
    def __init__(self, sitting: Sitting, *, autosave: bool) -> None:
        self._sitting = sitting
        self._autosave = autosave
        self._console = Console(soft_wrap=True, highlight=False)
        self._at_terminal = sys.stdin.isatty()
        self._viewer = sitting.people[0] if len(sitting.people) == 1 else None
        self._leaving = False
        self._commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "moves": self._moves,
            "rules": self._rules,
            "board": self._board,
            "undo": self._undo,
            "save": self._save,
            "quit": self._quit,
        }

    def run(self) -> None:
        if self._at_terminal:
            self._offer_completion()
        self._say(f"{self._sitting.description['name']}. Type help for what you can enter.", "bold")
        with suppress(EOFError):
            self._move_on([])
            while not self._leaving and self._sitting.people:
                if line := input(f"{printable(self._sitting.mover() or '')}> ").strip():
                    self._answer(line)

    def _answer(self, line: str) -> None:
        """A game's action wins over a command of the same name, which a slash then reaches."""
        word, _, rest = line.partition(" ")
        command = self._commands.get(word.casefold().removeprefix("/"))
        try:
            if command and word.casefold() not in self._sitting.declared:
                command(rest.strip())
            else:
                self._move_on([self._sitting.enter(line)])
        except RuleError as error:
            self._say(f"Refused: {error.message}", "red")
            self._say(law_text(self._sitting.description, error.rule_id))
        except OSError as error:
            self._say(f"Not saved: {error}", "red")

    def _move_on(self, applied: list[Json]) -> None:
        sitting = self._sitting
        applied += sitting.advance()
        if self._autosave:
            sitting.save()

        self._hand_over()
        for action in applied:
            self._say(sitting.told(action, self._viewer) or "", "dim")
        self._board()

    def _hand_over(self) -> None:
        """Where several people share a screen and have secrets, each sees it in turn."""
        sitting = self._sitting
        if len(sitting.people) < 2 or not sitting.description["hidden_information"]:
            return
        mover = sitting.mover()
        if mover and mover != self._viewer and self._at_terminal:
            self._console.clear()
            input(f"Pass the screen to {printable(mover)}, then press Enter. ")
        self._viewer = mover

    def _say(self, words: str, style: str = "") -> None:
        if words:
            self._console.print(Text(printable(words), style))

    def _board(self, _: str = "") -> None:
        """Show the game again."""
        match = self._sitting.match
        self._console.print(Text("\n") + as_styled_text(scene_of(match, self._viewer)) + Text("\n"))
        outcome = match.outcome()
        self._say(verdict(outcome), "bold")
        self._say(law_text(self._sitting.description, outcome["rule_id"]))
        if match.is_over and self._sitting.people:
            self._say("You can still undo or save, and then quit.", "dim")

    def _help(self, action: str) -> None:
        """List the actions that are open; help ACTION gives one's parameters."""
        sitting = self._sitting
        if declared := sitting.declared.get(action):
            self._say(declared["description"])
            for name, schema in declared["params_schema"].items():
                self._say(f"  {name}: {parameter(schema)}")
            return

        for name in sitting.open_types(sitting.mover()):
            usage = _usage(name, sitting.declared[name]["params_schema"])
            self._say(f"  {usage:<26} {sitting.declared[name]['description']}")
        self._say(
            "A move needs no action's name. Add details as name=value; act out of turn as NAME: ACTION."
        )
        for name, command in self._commands.items():
            self._say(f"  {'/' * (name in sitting.declared) + name:<26} {command.__doc__}")

    def _moves(self, _: str) -> None:
        """List what can be typed now. The Tab key completes it."""
        lines = self._sitting.lines()
        short = [line for line in lines if line.partition(" ")[2] not in lines]
        more = f", and {len(short) - MOST_LISTED} more" if len(short) > MOST_LISTED else ""
        self._say(", ".join(short[:MOST_LISTED]) + more or "Nothing: the game is over.")

    def _rules(self, _: str) -> None:
        """Show the rules."""
        for number, law in enumerate(self._sitting.description["rules"], start=1):
            self._say(f"{number:>3}. {law['text']}")

    def _undo(self, _: str) -> None:
        """Take back your last action."""
        undone = self._sitting.undo()
        self._move_on([])
        self._say(f"Took back {self._sitting.told(undone, self._viewer) or 'a move'}.")

    def _save(self, name: str) -> None:
        """Write the record: save FILE. Go on later with --resume FILE."""
        path = self._sitting.save(Path(name.strip("\"'")).expanduser() if name else None)
        self._say(f"Saved to {path}.")

    def _quit(self, _: str) -> None:
        """Leave."""
        at_risk = self._at_terminal and not self._sitting.saved and not self._sitting.match.is_over
        self._leaving = not at_risk or input(
            "The game is not saved. Leave anyway? [y/N] "
        ).lower().startswith("y")

    def _offer_completion(self) -> None:
        with suppress(ImportError):  # Windows has no readline
            import readline

            found: list[str] = []

            def complete(typed: str, index: int) -> str | None:
                if index == 0:
                    found[:] = self.completions(typed)
                return found[index] if index < len(found) else None

            readline.set_completer_delims("")
            readline.set_completer(complete)
            readline.parse_and_bind(
                "bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete"
            )

    def completions(self, typed: str) -> list[str]:
        """Whole lines that begin with what has been typed."""
        lines = [*self._sitting.lines(), *self._commands, *self._with_next_value(typed)]
        return [
            printable(line) for line in dict.fromkeys(lines) if line.casefold().startswith(typed.casefold())
        ]

    def _with_next_value(self, typed: str) -> list[str]:
        """An event's next required value, where there are few, or else the names of its details."""
        done = typed.rpartition(" ")[0]
        action, *given = done.split() or [""]
        declared = self._sitting.declared.get(action)
        if declared is None or declared["role"] != "event":
            return []

        schemas, players = declared["params_schema"], self._sitting.match.players
        waiting = required(schemas)[len(given) :]
        if not waiting:
            return [f"{done} {name}=" for name in schemas if name not in required(schemas)]
        name = waiting[0]
        values = range(len(players)) if schemas[name].get("format") == "seat" else domain(schemas[name]) or ()
        few = values if len(values) <= MOST_LISTED else ()
        return [f"{done} {write_fields({name: value}, schemas, players)[name]}" for value in few]
