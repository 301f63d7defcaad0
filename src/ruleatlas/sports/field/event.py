"""The life of an event for a field: entries, statuses, protests, and a result that is confirmed."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ruleatlas.core import (
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Remark,
    Result,
    Ruleset,
    Seat,
    allowed,
    awaiting,
    event,
    indeterminate,
    no_winner,
    ranking,
    who,
)
from ruleatlas.sports.field.entries import EXCLUSIONS, Entrant, Field, is_graver
from ruleatlas.sports.field.standings import Standing, grouped, rank_categories

F = TypeVar("F", bound=Field)

MOST_NAMED = 5


class FieldLaw(Laws):
    START_LIST = (
        "The start list may give each entrant a category and a team. Each category is also ranked alone."
    )
    STATUS = (
        "An entrant without an ordinary result has a status ({rules.code_list}) and no place. Only a"
        " graver sanction replaces a status, and `dns` is not for anyone who has begun."
    )
    DISQUALIFICATION = "Whoever is disqualified is out of the whole event, and those behind move up."
    PROTEST = (
        "A protest stays open until it is ruled on. What follows from the ruling is recorded separately."
    )
    CONFIRMATION = (
        "Standings are provisional until they are confirmed, which takes a result or a status for everyone,"
        " and nothing left to decide."
    )
    RANKING = "Inseparable entrants share a place, and the next is skipped. With nobody placed, nobody wins."
    ABANDONMENT = "An abandoned event has no result."


def named(seats: Sequence[int]) -> str:
    """Name a few players in a message, however many there are."""
    names = ", ".join(map(who, seats[:MOST_NAMED]))
    return f"{names} and {len(seats) - MOST_NAMED} more" if len(seats) > MOST_NAMED else names


class FieldEvent(Ruleset[F]):
    """A contest among any number of entrants. A subclass gives `standings` and `unresolved`.

    Those two walk the field, so only actions that come once in a round may call them.
    """

    codes: Sequence[str] = ("dns", "dnf", "dsq")
    """The statuses that an official may give."""
    qualifying: bool = False
    """A qualifying round is ranked, but has no winner."""
    ranks_to_confirm: bool = True
    """False where no missing fact and no tie can depend on the standings, which spares ranking a large field."""

    @property
    def code_list(self) -> str:
        return ", ".join(f"`{code}`" for code in self.codes)

    def new_entrants(self) -> list[Entrant]:
        return [Entrant() for _ in self.seats]

    @abstractmethod
    def standings(self, field: F, /) -> list[Standing]:
        """Everyone's line, as `ranked` lists them."""

    @abstractmethod
    def unresolved(self, field: F, /) -> Sequence[int]:
        """Those who still lack both a result and a status."""

    def has_begun(self, field: F, player: int, /) -> bool:
        """Whether anything shows that a player took part, which rules out `dns`."""
        return False

    def decisions_due(self, field: F, /) -> list[str]:
        """What officials must decide before a complete result can stand, protests and ties apart."""
        return []

    def missing_facts(self, field: F, standings: Sequence[Standing], /) -> list[str]:
        """What must still be supplied before a complete field can be ranked."""
        return []

    # Entries and statuses

    @event(law=FieldLaw.START_LIST, weight=0.3)
    def start_list(
        self, field: F, player: Seat, *, category: Label | None = None, team: Label | None = None
    ) -> None:
        """Enter one row of the start list."""
        entrant = field.entrants[player]
        entrant.category = category or entrant.category
        entrant.team = team or entrant.team

    def start_list_sample(self, field: F, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "category": rng.choice(("senior", "junior"))}

    @event(law=FieldLaw.STATUS, weight=0.3)
    def status(self, field: F, player: Seat, code: Label, reason: Remark | None = None) -> None:
        """Record that a player has no ordinary result."""
        entrant = field.entrants[player]
        self.check_status(field, player, code, entrant.status)
        entrant.status, entrant.reason = code, reason

    def status_values(self) -> Limits:
        return {"code": self.codes}

    def check_status(self, field: F, player: int, code: str, present: str | None) -> None:
        if present and not is_graver(code, present):
            raise FieldLaw.STATUS.broken(f"{who(player)} is already {present}")
        if code == "dns" and self.has_begun(field, player):
            raise FieldLaw.STATUS.broken(f"{who(player)} has started, and so cannot be dns")

    @event(rare=True)
    def disqualify(self, field: F, player: Seat, reason: Remark | None = None) -> None:
        """Put a player out of the whole event, earlier rounds included."""
        entrant = field.entrants[player]
        if entrant.status == "dsq":
            raise FieldLaw.DISQUALIFICATION.broken(f"{who(player)} is already disqualified")
        entrant.status, entrant.reason = "dsq", reason

    def check_in_event(self, field: F, player: int) -> None:
        if status := field.entrants[player].status:
            law = FieldLaw.DISQUALIFICATION if status in EXCLUSIONS else FieldLaw.STATUS
            raise law.broken(f"{who(player)} is out of the event ({status})")

    def check_may_record(self, field: F, player: int) -> None:
        """Refuse any further row about a player, where the rules take none for those who are out."""
        self.check_in_event(field, player)

    # Protests

    @event(weight=0.1)
    def protest(self, field: F, player: Seat) -> None:
        """Open a case that concerns a player."""
        entrant = field.entrants[player]
        if entrant.under_protest:
            raise FieldLaw.PROTEST.broken(f"a protest concerning {who(player)} is already open")
        entrant.under_protest = True

    @event
    def ruling(self, field: F, player: Seat, upheld: bool) -> None:
        """Close the case that concerns a player."""
        entrant = field.entrants[player]
        if not entrant.under_protest:
            raise FieldLaw.PROTEST.broken(f"no protest concerning {who(player)} is open")
        entrant.under_protest = False

    def ruling_limits(self, field: F) -> Limits:
        return {"player": self.protests(field)}

    def protests(self, field: F) -> list[int]:
        return [seat for seat, entrant in enumerate(field.entrants) if entrant.under_protest]

    # The end

    @event(weight=3)
    def confirm(self, field: F) -> None:
        """Make the result official."""
        self.check_confirmable(field)
        field.stage = "confirmed"

    def check_complete(self, field: F) -> None:
        if waiting := self.unresolved(field):
            raise FieldLaw.CONFIRMATION.broken(f"there is neither a result nor a status for {named(waiting)}")

    def check_confirmable(self, field: F) -> None:
        if protests := self.protests(field):
            raise FieldLaw.PROTEST.broken(f"a protest concerning {named(protests)} is open")
        self.check_complete(field)
        if obstacle := self._obstacle(field):
            refuse = (
                FieldLaw.CONFIRMATION.needs
                if obstacle.status == "indeterminate"
                else FieldLaw.CONFIRMATION.broken
            )
            raise refuse(f"the result awaits {obstacle.needs[0]}")

    def _obstacle(self, field: F) -> Result | None:
        """What keeps a complete field from being confirmed."""
        standings = self.standings(field) if self.ranks_to_confirm else []
        if facts := self.missing_facts(field, standings):
            return indeterminate(FieldLaw.CONFIRMATION, *facts, reason="missing_facts")
        if decisions := self.decisions_due(field):
            return awaiting(FieldLaw.CONFIRMATION, *decisions, reason="decision_due")
        if ties := open_ties(standings):
            needs = (f"a tie_break between {named(seats)} for {stake}" for stake, seats in ties.items())
            return awaiting(FieldLaw.CONFIRMATION, *needs, reason="tie_break")
        return None

    @event(rare=True)
    def abandon(self, field: F) -> None:
        """End the event without a result."""
        field.stage = "abandoned"

    def is_over(self, field: F, /) -> bool:
        return field.stage != "open"

    def result(self, field: F, /) -> Result | None:
        if field.stage == "abandoned":
            return no_winner("no_contest", FieldLaw.ABANDONMENT, "abandoned")
        if field.stage == "confirmed":
            return self.official_result(field)
        if protests := self.protests(field):
            return awaiting(
                FieldLaw.PROTEST, *(f"a ruling on the protest concerning {who(seat)}" for seat in protests)
            )
        return self._obstacle(field) if allowed(self.check_complete, field) else None

    def official_result(self, field: F) -> Result:
        placings = [line.placing() for line in self.standings(field)]
        if self.qualifying:
            return no_winner("ranking", FieldLaw.RANKING, "qualification", placings=placings)
        return ranking(placings, FieldLaw.RANKING, "confirmed")

    def summary(self, field: F, /) -> Json:
        standings = self.standings(field)
        rank_categories(standings, field.entrants)
        rows = [line.row() | self.remarks(field, line.player) for line in standings]
        return {"provisional": field.stage != "confirmed", "standings": rows}

    def remarks(self, field: F, player: int, /) -> Json:
        """The columns that only a summary needs."""
        entrant = field.entrants[player]
        remarks = {"reason": entrant.reason, "cards": entrant.cards, "under_protest": entrant.under_protest}
        return {key: value for key, value in remarks.items() if value}

    def verify(self, field: F, /) -> None:
        for seat, entrant in enumerate(field.entrants):
            if entrant.status not in (None, "dsq") and entrant.status not in self.codes:
                raise Impossible(
                    f"{who(seat)} has a status that this sport does not know", f"/entrants/{seat}"
                )
        self.verify_results(field)
        if field.stage == "confirmed":
            self.check_confirmable(field)

    def verify_results(self, field: F, /) -> None:
        """Raise `Impossible` for whatever would make `standings` unsafe or untrue."""


def open_ties(standings: Sequence[Standing]) -> dict[str, list[int]]:
    """The players in each tie that awaits a decision, by what is at stake."""
    ties = grouped(standings, lambda line: line.tie)
    return {stake: [line.player for line in lines] for stake, lines in ties.items() if stake}
