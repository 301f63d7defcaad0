"""Sides with a bench: line-ups, substitutions, and what follows when too few players are left."""

from random import Random
from typing import Literal, TypeVar

from ruleatlas.core import Json, Label, Seat, event, quoted, who
from ruleatlas.sports.net.conduct import Card
from ruleatlas.sports.net.scoring import SIDES
from ruleatlas.sports.net.sport import Members, NetSport, Sheet, cards_of
from ruleatlas.sports.roster import Roster, RosterLaw, Squad

S = TypeVar("S", bound=Sheet)


class TeamSport(NetSport[S]):
    """A player who has to leave keeps a place in `on`, marked `replaceable`, until a substitute takes it."""

    forfeit_reasons = (*NetSport.forfeit_reasons, "too_few_players")

    @property
    def squad(self) -> Squad:
        raise NotImplementedError

    def roster(self, sheet: S, side: int) -> Roster:
        raise NotImplementedError

    def fall_short(self, sheet: S, side: int) -> None:
        """A side has too few players, and nobody to bring on."""
        self.forfeit(sheet, side, "too_few_players")

    @property
    def on_court(self) -> int:
        return self.squad.players

    def members(self, sheet: S, side: int) -> list[str]:
        roster = self.roster(sheet, side)
        return roster.on if roster.on_named else []

    # Who may play

    def check_may_play(self, sheet: S, side: int, member: str | None) -> None:
        roster = self.roster(sheet, side)
        roster.check_available(member)
        if member in roster.replaceable:
            raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is out of the match")

    def check_serving_member(self, sheet: S, member: str) -> None:
        if (side := self.server(sheet)) is not None:
            self.check_may_play(sheet, side, member)
            self.roster(sheet, side).check_on(member)
        super().check_serving_member(sheet, member)

    def check_belongs(self, sheet: S, side: int, member: str) -> None:
        self.roster(sheet, side).check_listed(member)

    def check_head_count(self, roster: Roster) -> None:
        if len(roster.on + roster.bench + roster.dismissed) > self.squad.listed:
            raise RosterLaw.LINEUP.broken(f"a side has at most {self.squad.listed} players in the match")

    # Changes

    def lineup(  # type: ignore[override]
        self, sheet: S, side: Seat, members: Members, bench: Members | None = None
    ) -> None:
        """Name the players who start, and those on the `bench`. A line-up stands until it is changed."""
        roster = self.roster(sheet, side)
        self.squad._replace(players=self.squad.players - roster.lost).check(members, bench or ())
        for member in members if self.has_begun(sheet) or bench is None else ():
            self.check_may_play(sheet, side, member)

        while roster.replaceable:
            roster.dismiss(roster.replaceable.pop())
        roster.name(members, bench)
        roster.missing = self.squad.players - roster.lost - len(members)
        self.check_head_count(roster)

    def lineup_values(self) -> Json:
        return {}

    def lineup_sample(self, sheet: S, rng: Random) -> Json:
        shirts = [str(number + 1) for number in range(self.squad.players)]
        return {"side": rng.choice(SIDES), "members": rng.sample(shirts, len(shirts))}

    @event(when=NetSport.live, law=RosterLaw.SUBSTITUTIONS)
    def substitute(
        self,
        sheet: S,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Literal["tactical", "injury"] = "tactical",
    ) -> None:
        """Replace a player, or fill an empty place, between rallies. Names are optional."""
        self.check_may_play(sheet, side, member_in)
        self.allow_change(sheet, side, member_out, member_in, injured=reason == "injury")

        roster = self.roster(sheet, side)
        if member_out is None and roster.missing:
            roster.missing -= 1
        elif member_out is None and roster.replaceable:
            member_out = roster.replaceable[0]
        leaves_for_good = member_out in roster.replaceable
        roster.replaceable = [member for member in roster.replaceable if member != member_out]
        roster.substitute(member_out, member_in)
        if leaves_for_good:
            roster.dismiss(member_out)
        self.check_head_count(roster)

    def allow_change(
        self, sheet: S, side: int, member_out: str | None, member_in: str | None, *, injured: bool
    ) -> None:
        """Refuse a substitution that the sport does not allow, and count one that it does."""

    def substitute_sample(self, sheet: S, rng: Random) -> Json:
        return {"side": rng.choice(SIDES)}

    @event(when=NetSport.live, rare=True)
    def withdraw(self, sheet: S, side: Seat, member: Label | None = None) -> None:
        """Record that a player leaves the match, as through injury, before anyone takes the place."""
        self.check_may_play(sheet, side, member)
        self.put_out(sheet, side, member)

    def put_out(self, sheet: S, side: int, member: str | None) -> None:
        """Take a player out of the match, leaving a place that a substitute may fill."""
        roster = self.roster(sheet, side)
        if roster.is_off(member):
            roster.dismiss(member)
        elif member is None:
            roster.missing += 1
        elif member not in roster.replaceable:
            roster.replaceable.append(member)

    # Too few players

    def vacancies(self, sheet: S, side: int) -> int:
        roster = self.roster(sheet, side)
        return roster.missing + len(roster.replaceable)

    def strength(self, sheet: S, side: int) -> int:
        return self.squad.players - self.roster(sheet, side).lost - self.vacancies(sheet, side)

    def has_reserve(self, sheet: S, side: int) -> bool:
        """Whether an empty place may yet be filled, as far as the sheet tells."""
        roster = self.roster(sheet, side)
        if not self.vacancies(sheet, side):
            return False
        if roster.bench_named:
            return bool(roster.bench)
        return self.squad.listed - self.squad.players > len(roster.dismissed) - roster.lost

    def ready(self, sheet: S) -> None:
        """Play can go on, and both sides have enough players."""
        super().ready(sheet)
        for side in SIDES:
            if self.strength(sheet, side) < self.squad.fewest:
                raise RosterLaw.SUBSTITUTIONS.needs(f"{who(side)} is a player short: record the substitution")

    def is_stranded(self, sheet: S, side: int) -> bool:
        return self.strength(sheet, side) < self.squad.fewest and not self.has_reserve(sheet, side)

    def after_action(self, sheet: S) -> None:
        for side in SIDES:
            if self.strength(sheet, side) < 0:
                raise RosterLaw.ELIGIBILITY.broken(f"{who(side)} has nobody left in play")
            while sheet.ending is None and self.is_stranded(sheet, side) and not self.is_won(sheet):
                self.fall_short(sheet, side)

    def service_summary(self, sheet: S) -> Json:
        return super().service_summary(sheet) | {"strength": [self.strength(sheet, side) for side in SIDES]}

    def verify(self, sheet: S) -> None:
        super().verify(sheet)
        for side in SIDES:
            self.roster(sheet, side).verify(self.squad)


def cards_of_person(sheet: Sheet, card: Card) -> list[Card]:
    """The cards shown to whoever this one names; none if it names nobody."""
    if card.member is None and card.official is None:
        return []
    person = (card.member, card.official)
    return [each for each in cards_of(sheet, card.side) if (each.member, each.official) == person]
