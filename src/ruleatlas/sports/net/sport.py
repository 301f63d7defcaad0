"""What all net, wall and racket sports share: the events of a score sheet, and the right to serve."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated, ClassVar, Literal, TypeVar

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Result,
    Seat,
    between,
    event,
    head_to_head,
    length,
    quoted,
    who,
    win,
)
from ruleatlas.sports.endings import Contest, EndingLaw, TwoSided
from ruleatlas.sports.net.conduct import Card, Penalties, passed_step
from ruleatlas.sports.net.scoring import SIDES, dashed, leader, other

Members = Annotated[list[Label], length(0, 14)]


class NetLaw(Laws):
    """The laws that the shared events cite. Each sport restates most of them with its own numbers."""

    MATCH = "The match is the best of {rules.best_of}, and stops as soon as it is won."
    TOSS = "The toss, made before play, gives one side the choice of serving or receiving first."
    SERVICE_ORDER = "Only the player whose turn it is may serve."
    SERVICE_ERROR = "Service out of turn is put right when it is noticed, and the points played stand."
    FAULT = "There is one attempt at each service, so a fault loses the rally."
    LET = "A let is replayed, and changes neither the score nor the server."
    LINEUP = (
        "A pair names its two players in serving order before it plays. An order stands until it is changed."
    )
    TIMEOUT = "A side has no time-outs of its own. Medical and official stoppages are only noted."
    CONDUCT = "For misconduct the official may warn a side, give its opponent a point, or disqualify it."
    FORFEIT = (
        "A side that retires or is disqualified loses even if it leads, and the score stays as it stood. A walkover"
        " is possible only before any play."
    )


ENDING_LAWS = (NetLaw.FORFEIT, EndingLaw.ABANDONMENT)


class Lineup(Data, omit_defaults=True):
    members: Members = []
    """In serving order; empty while unknown."""
    receiver: Label | None = None


class Sheet(Contest, kw_only=True):
    in_play: bool = False
    """Whether a ball has been served in the present game. Penalties can give points before that."""
    faults: Annotated[int, between(0, 1)] = 0
    last_point: Seat | None = None
    """Who scored, until the next service."""
    lineups: Pair[Lineup]
    timeouts: Pair[Annotated[int, between(0, 10_000)]]
    cards: list[Card] = []


S = TypeVar("S", bound=Sheet)


def blank() -> Json:
    """The fields with which every sheet starts."""
    return {"points": [0, 0], "lineups": [Lineup(), Lineup()], "timeouts": [0, 0]}


class NetSport(TwoSided[S]):
    """The events. A subclass keeps the score and says whose service it is."""

    forfeit_reasons: Sequence[str] = ("retirement", "disqualification", "walkover")
    penalties: ClassVar[Penalties] = {}
    fault_kinds: ClassVar[Sequence[str]] = ()
    """The kinds of fault that the rules tell apart. With none, `kind` is only a label."""
    service_lets: ClassVar[bool] = True
    names_receiver: ClassVar[bool] = False
    """Whether a pair declares who receives first."""

    # The format, which a profile takes from its options

    @cached_property
    def best_of(self) -> int:
        best_of: int = getattr(self.options, "best_of", 3)
        return best_of

    @cached_property
    def to_win(self) -> int:
        return self.best_of // 2 + 1

    @property
    def on_court(self) -> int:
        return 2 if getattr(self.options, "doubles", False) else 1

    @property
    def attempts(self) -> int:
        return 1

    def timeouts_allowed(self, sheet: S) -> int | None:
        """None where there is no limit."""
        return 0

    # The score and the service, which a way of scoring supplies

    def score(self, sheet: S) -> list[int]:
        """The sets or games that decide the match."""
        raise NotImplementedError

    def has_begun(self, sheet: S) -> bool:
        raise NotImplementedError

    def award_rally(self, sheet: S, winner: int) -> None:
        raise NotImplementedError

    def award_game(self, sheet: S, winner: int) -> None:
        raise NotImplementedError

    def server(self, sheet: S) -> int | None:
        raise NotImplementedError

    def put_in_to_serve(self, sheet: S, side: int) -> None:
        raise NotImplementedError

    def server_index(self, sheet: S) -> int | None:
        """The server's place in their side's line-up."""
        raise NotImplementedError

    def scoreboard(self, sheet: S) -> Json:
        raise NotImplementedError

    def members(self, sheet: S, side: int) -> list[str]:
        """Those on court for a side, in serving order; empty while unknown."""
        return sheet.lineups[side].members

    def serving_member(self, sheet: S) -> str | None:
        side, index = self.server(sheet), self.server_index(sheet)
        if side is None or index is None or not (members := self.members(sheet, side)):
            return None
        return members[index % len(members)]

    def receiving_member(self, sheet: S) -> str | None:
        return None

    # Before play

    def toss_is_due(self, sheet: S) -> None:
        """No game is in progress, and it is not settled who serves."""
        if sheet.in_play:
            raise NetLaw.TOSS.broken("play has begun")
        if (server := self.server(sheet)) is not None:
            raise NetLaw.TOSS.broken(f"no toss is due, and {who(server)} is to serve")

    @event(when=(TwoSided.live, toss_is_due), law=NetLaw.TOSS, weight=200)
    def toss(self, sheet: S, side: Seat, choice: Literal["serve", "receive"] = "serve") -> None:
        """Record that a side chose, or was left, to serve or receive first."""
        self.put_in_to_serve(sheet, side if choice == "serve" else 1 - side)

    def lineup_is_open(self, sheet: S) -> None:
        """The sides may name their order."""
        if self.on_court == 1:
            raise NetLaw.SERVICE_ORDER.broken("singles has no line-up")
        if sheet.in_play:
            raise NetLaw.LINEUP.broken("the order cannot change once play has begun")

    @event(when=(TwoSided.live, lineup_is_open), weight=10)
    def lineup(self, sheet: S, side: Seat, members: Members, receiver: Label | None = None) -> None:
        """Name a pair in serving order."""
        named = sheet.lineups[side].members
        if len(members) != 2 or members[0] == members[1]:
            raise NetLaw.LINEUP.broken("a pair is two different players")
        if named and set(members) != set(named):
            raise NetLaw.LINEUP.broken(f"{who(side)} is {' and '.join(named)}, and has no substitutes")
        if receiver is not None and receiver not in members:
            raise NetLaw.LINEUP.broken(f"the receiver {quoted(receiver)} is not one of the pair")

        sheet.lineups[side] = Lineup(members, receiver or sheet.lineups[side].receiver)

    def lineup_values(self) -> Limits:
        return {} if self.names_receiver else {"receiver": ()}

    def lineup_sample(self, sheet: S, rng: Random) -> Json:
        return {"side": rng.choice(SIDES), "members": rng.sample(["1", "2"], 2)}

    # Play

    def ready(self, sheet: S) -> None:
        """Play can go on."""
        if sheet.ending is not None:
            self.live(sheet)

    def serve(self, sheet: S, server: int | None, member: str | None = None) -> None:
        """A ball is served. What the sheet says of the server is checked, or else learned."""
        if server is not None:
            self.check_server(sheet, server)
        if member is not None:
            self.check_serving_member(sheet, member)
        sheet.in_play = True
        sheet.last_point = None

    def check_server(self, sheet: S, server: int) -> None:
        due = self.server(sheet)
        if due is None:
            self.put_in_to_serve(sheet, server)
        elif due != server:
            raise NetLaw.SERVICE_ORDER.broken(f"{who(due)} is to serve, not {who(server)}")

    def check_serving_member(self, sheet: S, member: str) -> None:
        due = self.serving_member(sheet)
        if due not in (None, member):
            raise NetLaw.SERVICE_ORDER.broken(f"{quoted(due)} is to serve, not {quoted(member)}")

    def known_server(self, sheet: S) -> int:
        server = self.server(sheet)
        if server is None:
            raise NetLaw.TOSS.needs("the score depends on who is serving: record the toss, or give `server`")
        return server

    @event(when=ready, weight=30)
    def rally(
        self,
        sheet: S,
        winner: Seat,
        reason: Label | None = None,
        server: Seat | None = None,
        member: Label | None = None,
    ) -> None:
        """Record who won a rally. The `server` and the serving `member` are checked if they are given."""
        self.serve(sheet, server, member)
        self.award_rally(sheet, winner)

    def rally_limits(self, sheet: S) -> Limits:
        server = self.server(sheet)
        return {} if server is None else {"server": [server]}

    def rally_sample(self, sheet: S, rng: Random) -> Json:
        return {"winner": rng.choice(SIDES)}

    @event(when=ready, law=NetLaw.FAULT, weight=2)
    def fault(self, sheet: S, kind: Label | None = None, server: Seat | None = None) -> None:
        """Record a service fault. The last one allowed decides the rally, so no `rally` follows it."""
        self.serve(sheet, server)
        if self.has_another_attempt(sheet, kind):
            sheet.faults += 1
        else:
            self.award_rally(sheet, 1 - self.known_server(sheet))

    def has_another_attempt(self, sheet: S, kind: str | None) -> bool:
        return sheet.faults + 1 < self.attempts

    def fault_values(self) -> Limits:
        return {"kind": self.fault_kinds} if self.fault_kinds else {}

    def fault_limits(self, sheet: S) -> Limits:
        return NetSport.rally_limits(self, sheet)

    @event(when=ready, law=NetLaw.LET)
    def let(self, sheet: S, scope: Literal["service", "rally"] = "rally") -> None:
        """Replay one service, or the whole rally."""
        self.serve(sheet, None)
        if scope == "rally":
            sheet.faults = 0

    def let_values(self) -> Limits:
        return {} if self.service_lets else {"scope": ["rally"]}

    @event(when=TwoSided.live, weight=0.1)
    def set_server(self, sheet: S, side: Seat, member: Label | None = None) -> None:
        """Say who serves now, after service out of turn. The order runs on from that player."""
        if self.server(sheet) == 1 - side:
            sheet.faults = 0
        self.put_in_to_serve(sheet, side)
        if member is not None and self.members(sheet, side):
            if member not in self.members(sheet, side):
                raise NetLaw.SERVICE_ERROR.broken(f"{quoted(member)} is not on court for {who(side)}")
            self.hand_ball_to(sheet, side, member)

    def hand_ball_to(self, sheet: S, side: int, member: str) -> None:
        """Turn a side's order round until this member is the one due."""
        order = self.members(sheet, side)
        steps = (order.index(member) - (self.server_index(sheet) or 0)) % len(order)
        order[:] = order[steps:] + order[:steps]

    # Stoppages and sanctions

    @event(when=TwoSided.live, law=NetLaw.TIMEOUT, weight=0.5)
    def timeout(self, sheet: S, side: Seat, kind: Literal["medical", "official"] | None = None) -> None:
        """Record a side's time-out or, with a `kind`, a stoppage that uses no allowance."""
        if kind is not None:
            return
        allowance = self.timeouts_allowed(sheet)
        if allowance is not None and sheet.timeouts[side] >= allowance:
            raise NetLaw.TIMEOUT.broken(f"{who(side)} has no time-out to take")
        sheet.timeouts[side] += 1

    @event(when=TwoSided.live, law=NetLaw.CONDUCT, weight=0.5)
    def card(
        self, sheet: S, side: Seat, kind: Label, member: Label | None = None, official: Label | None = None
    ) -> None:
        """Warn or penalise a side. The point, game or match that it costs follows by itself."""
        self.show(sheet, Card(side, kind, member, official))

    def card_values(self) -> Limits:
        return {"kind": list(self.penalties)}

    def card_sample(self, sheet: S, rng: Random) -> Json:
        kinds = [kind for kind, penalty in self.penalties.items() if not penalty.match]
        return {"side": rng.choice(SIDES), "kind": rng.choice(kinds)}

    def show(self, sheet: S, card: Card) -> None:
        self.check_card(sheet, card)
        sheet.cards.append(card)
        self.penalise(sheet, card)

    def check_card(self, sheet: S, card: Card) -> None:
        if card.member and card.official:
            raise NetLaw.CONDUCT.broken("a card goes to a member or to an official, not to both")
        if card.member:
            self.check_belongs(sheet, card.side, card.member)
        if earlier := passed_step(self.penalties, card.kind, self.cards_on_scale(sheet, card)):
            message = f"{who(card.side)} has had {quoted(earlier.kind)}, so {quoted(card.kind)} is too light"
            raise NetLaw.CONDUCT.broken(message)

    def cards_on_scale(self, sheet: S, card: Card) -> list[Card]:
        """The earlier cards that a new one follows on from."""
        return cards_of(sheet, card.side)

    def check_belongs(self, sheet: S, side: int, member: str) -> None:
        members = sheet.lineups[side].members
        if members and member not in members:
            raise NetLaw.CONDUCT.broken(f"{quoted(member)} does not play for {who(side)}")

    def penalise(self, sheet: S, card: Card) -> None:
        penalty = self.penalties[card.kind]
        if penalty.match:
            self.forfeit(sheet, card.side, "disqualification")
        if penalty.game:
            self.award_game(sheet, 1 - card.side)
        for _ in range(penalty.points):
            if not self.is_over(sheet):
                self.award_rally(sheet, 1 - card.side)

    # The result

    def forfeit(self, sheet: S, side: Seat, reason: Label | None = None) -> None:
        """Record that a side loses without playing on."""
        if reason == "walkover" and self.has_begun(sheet):
            raise NetLaw.FORFEIT.broken("there is no walkover once play has begun")
        super().forfeit(sheet, side, reason)

    def forfeit_limits(self, sheet: S) -> Limits:
        too_late = "walkover" if self.has_begun(sheet) else None
        return {"reason": [reason for reason in self.forfeit_reasons if reason != too_late]}

    def played_score(self, sheet: S) -> list[int]:
        return self.score(sheet)

    def is_won(self, sheet: S) -> bool:
        return self.to_win in self.score(sheet)

    def is_over(self, sheet: S) -> bool:
        return self.is_won(sheet) if sheet.ending is None else not sheet.abandoned

    def played_result(self, sheet: S) -> Result | None:
        if not self.is_won(sheet):
            return None
        score = self.score(sheet)
        return win(leader(score), NetLaw.MATCH, "match_won", placings=head_to_head(leader(score), score))

    def summary(self, sheet: S) -> Json:
        return self.scoreboard(sheet) | super().summary(sheet)

    def service_summary(self, sheet: S) -> Json:
        live = not self.is_over(sheet)
        server = self.server(sheet) if live else None
        return {
            "server": server,
            "receiver": other(server),
            "serving_member": self.serving_member(sheet) if live else None,
            "receiving_member": self.receiving_member(sheet) if live else None,
            "attempt": sheet.faults + 1,
            "timeouts_taken": list(sheet.timeouts),
            "cards": [[card.kind for card in cards_of(sheet, side)] for side in SIDES],
        }

    def verify(self, sheet: S) -> None:
        if sheet.ending is not None:
            super().verify(sheet)
        if sheet.faults and (self.attempts == 1 or not sheet.in_play):
            raise Impossible("no second service can be due", "/faults")
        for card in sheet.cards:
            if card.kind not in self.penalties:
                raise Impossible(f"there is no card {quoted(card.kind)}", "/cards")
        for lineup in sheet.lineups:
            if lineup.members or lineup.receiver:
                self.verify_lineup(lineup)

    def verify_lineup(self, lineup: Lineup) -> None:
        if not len(lineup.members) == len(set(lineup.members)) == self.on_court:
            raise Impossible(f"a line-up is {self.on_court} different players", "/lineups")
        if lineup.receiver is not None and lineup.receiver not in lineup.members:
            raise Impossible("the receiver is not in the line-up", "/lineups")


def cards_of(sheet: Sheet, side: int, kind: str | None = None) -> list[Card]:
    return [card for card in sheet.cards if card.side == side and kind in (None, card.kind)]


def member_at(sheet: Sheet, side: int | None, index: int | None) -> str | None:
    """The member at a place in a side's order, counting round, if all of that is known."""
    if side is None or index is None or not (members := sheet.lineups[side].members):
        return None
    return members[index % len(members)]


def check_winner(law: Laws, score: Sequence[int], winner: int | None) -> None:
    if winner is not None and winner != leader(score):
        raise law.broken(f"{dashed(score)}, in the order of the seats, is no win for {who(winner)}")


def check_reachable(law: Laws, points: Sequence[int], final: Sequence[int]) -> None:
    """A game that is recorded whole includes the penalty points given before it."""
    if any(given > 0 and given > scored for given, scored in zip(points, final, strict=True)):
        raise law.broken(f"penalties have made it {dashed(points)}, so it cannot end {dashed(final)}")
