"""StatsBomb's event files: one football match as a JSON array, of which only the score sheet is read."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any, NamedTuple
from unicodedata import normalize

from msgspec import Meta, Struct, ValidationError, convert

from ruleatlas.core import quoted
from ruleatlas.records.jsontext import load_json, misshapen
from ruleatlas.records.reader import Chunk, Format, Transcript, Unreadable, player_ids

HALVES = 2
SHOOTOUT = 5
USUAL_SUBSTITUTIONS = 5
MOST_SUBSTITUTIONS = 11
CARDS = {"yellow card": "yellow", "second yellow": "second_yellow", "red card": "red"}
TIMESTAMP = re.compile(r"(\d\d):(\d\d):(\d\d)(?:\.(\d{1,3})\d*)?", re.ASCII)


class Named(Struct):
    name: str

    def __post_init__(self) -> None:
        self.name = " ".join(self.name.split())


class Term(Struct):
    """A word of StatsBomb's vocabulary. Unknown ones are passed over, so a mere respelling must not make one."""

    name: str

    def __post_init__(self) -> None:
        self.name = " ".join(re.findall(r"\w+", normalize("NFKC", self.name))).lower()


class Starter(Struct):
    player: Named
    position: Term | None = None


class Tactics(Struct):
    lineup: list[Starter]


class Shot(Struct):
    outcome: Term
    type: Term | None = None


class Offence(Struct):
    card: Term | None = None


class Substitution(Struct):
    replacement: Named


class HalfEnd(Struct):
    match_suspended: bool = False


class PlayerOff(Struct):
    permanent: bool = False


class Typed(Struct):
    type: Term


class Event(Typed):
    period: Annotated[int, Meta(ge=1, le=SHOOTOUT)]
    team: Named
    timestamp: str | None = None
    player: Named | None = None
    tactics: Tactics | None = None
    shot: Shot | None = None
    foul_committed: Offence | None = None
    bad_behaviour: Offence | None = None
    substitution: Substitution | None = None
    player_off: PlayerOff | None = None
    half_end: HalfEnd | None = None

    @property
    def member(self) -> str | None:
        return self.player.name if self.player else None


class Entry(NamedTuple):
    place: str
    event: Event


class Translator:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.teams = [event.team.name for _, event in entries if event.type.name == "starting xi"]
        if len(self.teams) != 2 or self.teams[0] == self.teams[1]:
            raise Unreadable("a match needs one Starting XI event for each of two teams", "/0")
        self.game = Transcript("S001", player_ids(self.teams, ["Home", "Away"]), variant_of(entries))
        self.own_goals = Counter(
            (event.period, event.team.name) for _, event in entries if event.type.name == "own goal against"
        )
        """Those whose `Own Goal For` twins are still to come, by period and conceding team."""
        self.withdrawals = withdrawals(entries)
        self.goals = [0, 0]
        self.latest = (0, 0)

    def translate(self) -> Transcript:
        for period, group in groupby(self.entries, lambda entry: entry.event.period):
            entries = list(group)
            if period > HALVES and self.period_of(entries[0].event) == HALVES + 1:
                self.assume_first_leg(entries[0].place)
            for entry in self.last_kick_last(entries) if period == SHOOTOUT else entries:
                if handler := HANDLERS[entry.event.type.name]:
                    handler(self, entry)

            # A card may be listed after the whistle, so a period is closed only once all its events are in.
            whistles = [entry for entry in entries if entry.event.type.name == "half end"]
            if whistles and period != SHOOTOUT:
                self.whistle(whistles[-1])
        return self.game

    def whistle(self, entry: Entry) -> None:
        place, event = entry
        never_resumed = event.period == self.entries[-1].event.period
        if event.half_end and event.half_end.match_suspended and never_resumed:
            self.game.add(place, "abandon", period=event.period)
        else:
            self.game.add(place, "end_period", period=event.period)

    def assume_first_leg(self, place: str) -> None:
        """Only a second leg goes on from a score that is not level, and then the first had the same margin."""
        first, second = self.goals
        if first == second:
            return
        self.game.actions.insert(0, {"type": "first_leg", "params": {"score": [second, first]}})
        self.game.places.insert(0, place)
        assumed = (
            f"a tie-break follows a score of {first}-{second}, so a first leg of {second}-{first} is assumed"
        )
        self.game.warnings.append((place, assumed))

    def last_kick_last(self, entries: list[Entry]) -> list[Entry]:
        """The last kick ends the match, so the cards that follow it are entered just before it."""
        kicks = [index for index, entry in enumerate(entries) if entry.event.shot]
        if not kicks:
            return entries
        last, *after = entries[kicks[-1] :]
        cards = []
        for entry in after:
            if card_of(entry.event) and entry.event.member == last.event.member:
                self.game.warnings.append(
                    (entry.place, "a card to the last kicker, after that kick, is not counted")
                )
            elif card_of(entry.event):
                cards.append(entry)
        return [*entries[: kicks[-1]], *cards, last]

    def unreadable(self, entry: Entry, message: str) -> Unreadable:
        return Unreadable(message, entry.place, so_far=self.game)

    def side_of(self, entry: Entry) -> int:
        team = entry.event.team.name
        if team not in self.teams:
            raise self.unreadable(entry, f"the team {quoted(team)} has no Starting XI")
        return self.teams.index(team)

    def add(self, entry: Entry, action: str, **params: Any) -> None:
        params = {"side": self.side_of(entry), "period": self.period_of(entry.event)} | params
        if action == "score" or params.get("result") == "scored":
            self.goals[params["side"]] += 1
        if action != "lineup":
            params["clock_ms"] = self.reading(entry)
        self.game.add(
            entry.place, action, **{key: value for key, value in params.items() if value is not None}
        )

    def period_of(self, event: Event) -> int:
        """StatsBomb numbers the shoot-out 5 even where there is no extra time before it."""
        return (
            3 if event.period == SHOOTOUT and self.game.variant["tie_break"] == "shootout" else event.period
        )

    def reading(self, entry: Entry) -> int | None:
        """The file's order is the order of play, so a timestamp that runs against it is left out."""
        event = entry.event
        if event.timestamp is None or event.period == SHOOTOUT:
            return None
        if not (parts := TIMESTAMP.fullmatch(event.timestamp)):
            raise self.unreadable(entry, f"the timestamp {quoted(event.timestamp)} is not HH:MM:SS.mmm")
        hours, minutes, seconds, fraction = parts.groups("")
        clock_ms = ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))
        if (event.period, clock_ms) < self.latest:
            return None
        self.latest = (event.period, clock_ms)
        return clock_ms

    def lineup(self, entry: Entry) -> None:
        if entry.event.tactics is None:
            raise self.unreadable(entry, "a Starting XI event has no `tactics`")
        starters = entry.event.tactics.lineup
        in_goal = (each.player.name for each in starters if each.position == Term("goalkeeper"))
        self.add(
            entry, "lineup", members=[each.player.name for each in starters], goalkeeper=next(in_goal, None)
        )

    def shot(self, entry: Entry) -> None:
        shot, member = entry.event.shot, entry.event.member
        if shot is None:
            raise self.unreadable(entry, "a Shot event has no `shot`")
        result = "scored" if shot.outcome.name == "goal" else "missed"
        if entry.event.period == SHOOTOUT:
            self.add(entry, "shootout_attempt", result=result, member=member)
        elif shot.type == Term("penalty"):
            self.add(entry, "attempt", result=result, member=member)
        elif result == "scored":
            self.add(entry, "score", member=member)

    def own_goal_against(self, entry: Entry) -> None:
        self.add(entry, "score", side=1 - self.side_of(entry), member=entry.event.member, own_goal=True)

    def own_goal_for(self, entry: Entry) -> None:
        """It counts only without its twin, which names the player."""
        twin = (entry.event.period, self.teams[1 - self.side_of(entry)])
        self.own_goals[twin] -= 1
        if self.own_goals[twin] < 0:
            self.add(entry, "score", own_goal=True)

    def player_off(self, entry: Entry) -> None:
        if entry.place in self.withdrawals:
            self.add(entry, "withdraw", member=entry.event.member)

    def card(self, entry: Entry) -> None:
        card, member = card_of(entry.event), entry.event.member
        if card is None:
            return
        if card not in CARDS:
            raise self.unreadable(entry, f"{quoted(card)} is none of {', '.join(CARDS)}")
        self.add(entry, "card", kind=CARDS[card], member=member, on_bench=None if member else True)

    def substitute(self, entry: Entry) -> None:
        change = entry.event.substitution
        if change is None:
            raise self.unreadable(entry, "a Substitution event has no `substitution`")
        self.add(entry, "substitute", member_out=entry.event.member, member_in=change.replacement.name)


HANDLERS = {
    "starting xi": Translator.lineup,
    "shot": Translator.shot,
    "own goal for": Translator.own_goal_for,
    "own goal against": Translator.own_goal_against,
    "foul committed": Translator.card,
    "bad behaviour": Translator.card,
    "substitution": Translator.substitute,
    "player off": Translator.player_off,
    "player on": None,
    "half start": None,
    "half end": None,
}


def card_of(event: Event) -> str | None:
    offence = event.foul_committed or event.bad_behaviour
    return offence.card.name if offence and offence.card else None


def withdrawals(entries: list[Entry]) -> set[str]:
    """Where players go off for good, unless they are seen again, or are substituted or sent off anyway."""
    last_seen = {(entry.event.team.name, entry.event.member): entry for entry in entries}
    for _, event in entries:
        if event.substitution or card_of(event) in ("red card", "second yellow"):
            last_seen.pop((event.team.name, event.member), None)
    return {place for place, event in last_seen.values() if event.player_off and event.player_off.permanent}


def variant_of(entries: list[Entry]) -> dict[str, Any]:
    """The file names no competition, so the options are those that the match shows to have applied."""
    variant: dict[str, Any] = {}
    periods = {event.period for _, event in entries}
    if periods & {3, 4}:
        variant["tie_break"] = "extra_time_shootout"
    elif SHOOTOUT in periods:
        variant["tie_break"] = "shootout"

    changes = Counter(event.team.name for _, event in entries if event.substitution)
    most = max(changes.values(), default=0)
    if most > USUAL_SUBSTITUTIONS:
        variant["substitutions"] = min(most, MOST_SUBSTITUTIONS)
    return variant


def entries_of(events: list[Any]) -> Iterator[Entry]:
    for index, event in enumerate(events):
        try:
            if convert(event, Typed).type.name in HANDLERS:
                yield Entry(f"/{index}", convert(event, Event, strict=False))
        except ValidationError as error:
            raise misshapen("a StatsBomb event", error, f"/{index}") from None


def translate(chunk: Chunk) -> Transcript:
    events = load_json(chunk)
    if not isinstance(events, list):
        raise Unreadable("StatsBomb events come as a JSON array", chunk.line)
    return Translator(list(entries_of(events))).translate()


FORMAT = Format(
    name="statsbomb",
    title="StatsBomb events",
    games=("S001",),
    suffixes=(".json",),
    sniff=lambda head: head.lstrip().startswith("[") and '"starting xi"' in head.lower(),
    translate=translate,
)
