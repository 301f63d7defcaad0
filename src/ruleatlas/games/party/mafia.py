"""Mafia."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Count,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Result,
    Ruleset,
    Seat,
    Secret,
    Variant,
    allowed,
    between,
    chance,
    event,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.cards.guards import during

Role = Literal["mafia", "town", "detective", "doctor"]
NightRole = Literal["mafia", "detective", "doctor"]
SPECIAL_ROLES: dict[str, tuple[Role, ...]] = {
    "none": (), "detective": ("detective",), "doctor": ("doctor",), "both": ("detective", "doctor"),
}  # fmt: skip


class Law(Laws):
    ROLES = (
        "Roles are dealt in secret. Each seat knows its own, and the mafia know each other."
        " A death shows the role unless `reveal_roles` is off, and all show at the end."
    )
    NIGHT = (
        "At night any living member submits the mafia's one choice: to kill a living town player, or nobody."
        " The night's choices take effect together, and a death is announced at dawn."
    )
    DETECTIVE = "Each night the detective learns in private whether one other living player is mafia."
    DOCTOR = (
        "Each night the doctor shields one living player, who may be the doctor, but never twice running."
    )
    VOTE = (
        "By day each living player votes openly for any living player, or abstains, and may change that until all"
        " have voted or the moderator closes the day. The dead neither act nor vote."
    )
    ELIMINATION = (
        "A player named by more than half of the living is eliminated."
        " With `vote` plurality, the one with the most votes is, and a tie eliminates nobody."
    )
    TOWN_WINS = "The town wins, with its dead, when no mafia live."
    MAFIA_WINS = "The mafia win, with their dead, when they are at least as many as the town."


class Options(Variant):
    mafia: Annotated[
        Annotated[int, between(1, 9)] | None,
        note("Fewer than half the players; left out, 2, or 1 among five."),
    ] = None
    roles: Annotated[Literal["none", "detective", "doctor", "both"], note("The town's special roles.")] = (
        "none"
    )
    vote: Annotated[Literal["majority", "plurality"], note("What it takes to eliminate.")] = "majority"
    start: Annotated[Literal["night", "day"], note("How play begins.")] = "night"
    reveal_roles: Annotated[bool, note("A death shows the player's role.")] = True


class Death(Data):
    player: Seat
    by: Literal["night", "day"]


class Village(Data):
    votes: PerSeat[Seat | Literal["abstain"] | None]
    phase: Literal["dealing", "night", "day"] = "dealing"
    day: Count = 0
    roles: PerSeat[Role] | None = None
    deaths: list[Death] = []
    choices: dict[NightRole, Seat | None] = {}
    """Tonight's, so far."""
    shielded: Seat | None = None
    """Last night."""
    investigated: list[Seat] = []


class Finding(Data):
    player: int
    mafia: bool


class View(Data):
    phase: str
    day: int
    roles: list[str]
    deaths: list[Death]
    votes: list[int | str | None]
    choices: dict[str, int | None]
    shielded: int | None
    findings: list[Finding]


def role_of(village: Village, seat: int | None) -> Role | None:
    return None if seat is None or not village.roles else village.roles[seat]


at_night = during(Law.NIGHT, "night")
by_day = during(Law.VOTE, "day")


class Mafia(Ruleset[Village]):
    about = About(
        scope="A whole game: secret roles, night choices, open votes and the two factions' wins.",
        basis="Mafia as commonly played, with an optional detective and doctor",
        limitations=(
            "Talk is not refereed, and there are no nominations, last words or further roles.",
            "Dawn comes with the last choice, so its timing may hint at which roles still live.",
        ),
    )
    laws = (Law,)
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(max(5, 2 * (options.mafia or 1) + 1), 20)

    @cached_property
    def cast(self) -> list[Role]:
        mafia = self.options.mafia or (1 if self.players == 5 else 2)
        cast: list[Role] = ["mafia"] * mafia
        cast += SPECIAL_ROLES[self.options.roles]
        while len(cast) < self.players:
            cast.append("town")
        return sorted(cast)

    def initial(self) -> Village:
        return Village(votes=[None] * self.players)

    def living(self, village: Village) -> list[int]:
        dead = {death.player for death in village.deaths}
        return [seat for seat in self.seats if seat not in dead]

    def check_alive(self, village: Village, seat: int, law: Laws) -> None:
        if seat not in self.living(village):
            raise law.broken(f"{who(seat)} is dead")

    def to_act(self, village: Village) -> Sequence[int]:
        if village.phase == "day":
            return [seat for seat in self.living(village) if village.votes[seat] is None]
        resting = (None, "town", *village.choices)
        return [seat for seat in self.living(village) if role_of(village, seat) not in resting]

    def awaited(self, village: Village, seat: int | None) -> Sequence[int]:
        to_act = self.to_act(village)
        if village.phase == "day":
            return to_act
        watched = self.night_role(village, seat)
        return [other for other in to_act if role_of(village, other) == watched]

    def night_role(self, village: Village, seat: int | None) -> Role | None:
        """The role whose night a seat may watch. The dead watch none."""
        return role_of(village, seat) if seat in self.living(village) else None

    @chance(when=during(Law.ROLES, "dealing"), law=Law.ROLES)
    def deal(self, village: Village, roles: Secret[PerSeat[Role]]) -> None:
        """Give each seat its role."""
        if sorted(roles) != self.cast:
            cast = ", ".join(f"{count} {role}" for role, count in Counter(self.cast).items())
            raise Law.ROLES.broken(f"the roles must be {cast}")
        village.roles, village.phase = roles, self.options.start
        village.day = 1 if village.phase == "day" else 0

    def deal_sample(self, village: Village, rng: Random) -> Json:
        return {"roles": rng.sample(self.cast, self.players)}

    # Night

    @move(when=at_night, covert=True, law=Law.NIGHT)
    def kill(self, village: Village, actor: Seat, player: Secret[Seat | None]) -> None:
        """For the mafia, choose tonight's victim, or null for nobody."""
        self.choose(village, actor, "mafia", player)

    @move(when=at_night, covert=True, law=Law.DETECTIVE)
    def investigate(self, village: Village, actor: Seat, player: Secret[Seat]) -> None:
        """As the detective, ask about a player. The answer comes at dawn."""
        self.choose(village, actor, "detective", player)

    @move(when=at_night, covert=True, law=Law.DOCTOR)
    def protect(self, village: Village, actor: Seat, player: Secret[Seat]) -> None:
        """As the doctor, shield a player tonight."""
        self.choose(village, actor, "doctor", player)

    def kill_choices(self, village: Village, actor: Seat) -> Iterator[Json]:
        return self.targets(village, actor, "mafia", [*self.seats, None])

    def investigate_choices(self, village: Village, actor: Seat) -> Iterator[Json]:
        return self.targets(village, actor, "detective", self.seats)

    def protect_choices(self, village: Village, actor: Seat) -> Iterator[Json]:
        return self.targets(village, actor, "doctor", self.seats)

    def targets(
        self, village: Village, actor: int, role: NightRole, seats: Sequence[int | None]
    ) -> Iterator[Json]:
        return ({"player": seat} for seat in seats if allowed(self.check_choice, village, actor, role, seat))

    def check_choice(self, village: Village, actor: int, role: NightRole, target: int | None) -> None:
        law = {"mafia": Law.NIGHT, "detective": Law.DETECTIVE, "doctor": Law.DOCTOR}[role]
        if role_of(village, actor) != role:
            raise law.broken(f"that choice is for the {role}")
        if target is None:
            return
        self.check_alive(village, target, law)
        if role == "doctor" and target == village.shielded:
            raise law.broken(f"{who(target)} was shielded last night")
        if role != "doctor" and role_of(village, target) == role:
            raise law.broken(f"the {role} cannot choose {who(target)}")

    def choose(self, village: Village, actor: int, role: NightRole, target: int | None) -> None:
        self.check_choice(village, actor, role, target)
        village.choices[role] = target
        if not self.to_act(village):
            self.dawn(village)

    def dawn(self, village: Village) -> None:
        victim, suspect = village.choices.get("mafia"), village.choices.get("detective")
        village.shielded = village.choices.get("doctor")
        if victim is not None and victim != village.shielded:
            village.deaths.append(Death(victim, "night"))
        if suspect is not None and suspect not in village.investigated:
            village.investigated.append(suspect)
        village.phase, village.day = "day", village.day + 1
        village.choices, village.votes = {}, [None] * self.players

    # Day

    @move(when=by_day, anytime=True, law=Law.VOTE)
    def vote(self, village: Village, actor: Seat, player: Seat) -> None:
        """Vote to eliminate a player, or change your vote."""
        self.check_alive(village, player, Law.VOTE)
        self.cast_vote(village, actor, player)

    def vote_choices(self, village: Village, actor: Seat) -> Iterator[Json]:
        living = self.living(village)
        return ({"player": seat} for seat in living if actor in living)

    def vote_sample(self, village: Village, actor: Seat, rng: Random) -> Json | None:
        named = [vote for vote in village.votes if isinstance(vote, int)]
        return (
            {"player": rng.choice([*named, rng.choice(self.living(village))])}
            if village.votes[actor] is None
            else None
        )

    @move(when=by_day, anytime=True, weight=0.05)
    def abstain(self, village: Village, actor: Seat) -> None:
        """Vote for nobody."""
        self.cast_vote(village, actor, "abstain")

    def cast_vote(self, village: Village, seat: int, vote: int | Literal["abstain"]) -> None:
        self.check_alive(village, seat, Law.VOTE)
        village.votes[seat] = vote
        if not self.to_act(village):
            self.close_day(village)

    @event(when=by_day, weight=0.05)
    def close_day(self, village: Village) -> None:
        """End the day. Those who have not voted abstain."""
        tally = Counter(vote for vote in village.votes if isinstance(vote, int))
        most = max(tally.values(), default=0)
        leaders = [seat for seat, votes in tally.items() if votes == most]
        if len(leaders) == 1 and (self.options.vote == "plurality" or most >= self.majority(village)):
            village.deaths.append(Death(leaders[0], "day"))
        village.phase = "night"

    def majority(self, village: Village) -> int:
        return len(self.living(village)) // 2 + 1

    # Results and views

    def result(self, village: Village) -> Result | None:
        if not village.roles:
            return None
        mafia = [seat for seat in self.seats if village.roles[seat] == "mafia"]
        living = self.living(village)
        at_large = len(set(mafia).intersection(living))
        if not at_large:
            return win((seat for seat in self.seats if seat not in mafia), Law.TOWN_WINS)
        return win(mafia, Law.MAFIA_WINS) if 2 * at_large >= len(living) else None

    def roles_seen(self, village: Village, seat: int | None) -> list[str]:
        known = {seat, *(death.player for death in village.deaths if self.options.reveal_roles)}
        all_known, own = self.is_over(village), role_of(village, seat)
        return [
            role if all_known or other in known or role == own == "mafia" else CONCEALED
            for other, role in enumerate(village.roles or ())
        ]

    def view(self, village: Village, seat: int | None) -> View:
        active = self.night_role(village, seat)
        investigated = village.investigated if role_of(village, seat) == "detective" else []
        return View(
            phase=village.phase,
            day=village.day,
            roles=self.roles_seen(village, seat),
            deaths=village.deaths,
            votes=list(village.votes),
            choices={by: target for by, target in village.choices.items() if by == active},
            shielded=village.shielded if active == "doctor" else None,
            findings=[Finding(other, role_of(village, other) == "mafia") for other in investigated],
        )

    def summary(self, village: Village) -> Json:
        return {
            "phase": village.phase,
            "day": village.day,
            "living": self.living(village),
            "deaths": village.deaths,
            "roles": self.roles_seen(village, None),
            "votes": village.votes,
            "majority": self.majority(village),
        }

    def verify(self, village: Village) -> None:
        if village.phase == "dealing":
            if village != self.initial():
                raise Impossible("play has begun though no roles are dealt", "/phase")
            return
        living = self.living(village)
        if sorted(village.roles or ()) != self.cast:
            raise Impossible("the roles are not this game's", "/roles")
        if len(living) + len(village.deaths) != self.players or len(living) < 2:
            raise Impossible("a player has died twice, or too many have", "/deaths")
        if not self.to_act(village) and not self.is_over(village):
            raise Impossible("all have acted, and the phase has not ended", "/phase")

        named: list[int | str | None] = list(village.choices.values())
        if village.phase == "day":
            named = [
                seat for voter, vote in enumerate(village.votes) if vote is not None for seat in (voter, vote)
            ]
        if any(isinstance(seat, int) and seat not in living for seat in named) or (
            village.choices and village.phase == "day"
        ):
            raise Impossible("a vote or a night's choice is not open", "/votes")
