"""Race walking."""

from collections import Counter
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.sports.field import CardLaw
from ruleatlas.sports.race.athletics import Athletics, AthleticsLaw
from ruleatlas.sports.race.pieces import (
    MINUTE,
    RACE_LAWS,
    SECOND,
    Clock,
    Distance,
    DistanceLaw,
    FalseStartLaw,
    OrderLaw,
    Precision,
    Rank,
    Run,
    Sheet,
    SplitLaw,
    Splits,
    Time,
)

MOST_JUDGES = 9
RED_CARDS = 3
SHORTEST_STOP_S = 30

Offence = Literal["loss_of_contact", "bent_knee"]
OFFENCES: dict[str, Offence] = {"~": "loss_of_contact", "<": "bent_knee", ">": "bent_knee"}
SYMBOLS = {"loss_of_contact": "~", "bent_knee": "<"}
Symbols = Annotated[str, length(1, 2 * MOST_JUDGES)]


class Law(Laws):
    JUDGES = "Up to nine judges watch for loss of contact (~) and a bent knee (<)."
    PADDLES = (
        "A judge may show an athlete one yellow paddle for each offence, but none after giving that athlete a red"
        " card. Paddles have no effect."
    )
    RED_CARDS = (
        "A judge gives an athlete at most one red card. Cards from {rules.disqualifying_cards} judges disqualify,"
        " even after the finish; with `distinct_nations`, judges of one nation count once. Cards that name no judge"
        " are taken to be from different ones, and the symbols given with a finish are all of that athlete's cards."
    )
    PENALTY_ZONE = (
        "Where there is a penalty zone, the third red card means a stop in it, which is then in the time. Refusing"
        " to stop disqualifies. A stop that was not served before the finish is added."
    )
    CHIEF_JUDGE = "In the last 100 m the chief judge may disqualify alone."


class Options(Variant):
    penalty_zone_s: Annotated[
        int,
        between(0, 300),
        note("The stop for a third card: 30 s for each 5 km, so 120 for 20 km; 0 for none."),
    ] = 0
    surface: Annotated[
        Literal["road", "track"], note("Times are rounded up to seconds, or to hundredths.")
    ] = "road"
    distinct_nations: Annotated[bool, note("Whether judges of one nation count once.")] = False

    def __post_init__(self) -> None:
        if 0 < self.penalty_zone_s < SHORTEST_STOP_S:
            raise ValueError(f"a stop in the penalty zone lasts at least {SHORTEST_STOP_S} s")


class Call(Data, kw_only=True, omit_defaults=True):
    offence: Offence
    judge: Label | None = None


class Judging(Data, kw_only=True, omit_defaults=True):
    paddles: Annotated[list[Call], length(0, 2 * MOST_JUDGES)] = []
    red_cards: Annotated[list[Call], length(0, MOST_JUDGES)] = []
    on_sheet: Annotated[list[Offence], length(0, MOST_JUDGES)] = []
    served: bool = False


class WalkSheet(Sheet, kw_only=True, omit_defaults=True):
    judging: PerSeat[Judging]
    judges: Annotated[dict[Label, Label | None], length(0, MOST_JUDGES)] = {}
    """Each judge's nation, if known."""


class RaceWalking(Athletics[WalkSheet], Splits[WalkSheet], Distance[WalkSheet]):
    about = About(
        scope="A race walk on road or track: paddles, red cards, the penalty zone, laps, times and places.",
        basis="World Athletics Technical Rules, 2025, rule 54.",
        limitations=(
            "The judges decide what is an offence; only their paddles and cards are recorded.",
            "Laps are splits under the caller's own names, and are not counted against the distance.",
        ),
    )
    laws = (Law, DistanceLaw, *RACE_LAWS, OrderLaw, FalseStartLaw, CardLaw, SplitLaw, AthleticsLaw)
    participants = Participants(1, 200)
    options: Options
    usual_distance_m = 20_000
    typical_ms = 80 * MINUTE

    def configure(self) -> None:
        self.precision = Precision(0 if self.options.surface == "road" else 2, rounds_up=True)
        self.disqualifying_cards = RED_CARDS + bool(self.options.penalty_zone_s)

    def initial(self) -> WalkSheet:
        return self.blank(WalkSheet, judging=[Judging() for _ in self.seats])

    @event(law=Law.PADDLES, weight=0.5)
    def paddle(self, sheet: WalkSheet, player: Seat, offence: Offence, judge: Label) -> None:
        """A judge cautions an athlete with a yellow paddle."""
        self.on_course(sheet, player)
        _enrol(sheet, judge, None)
        judging, call = sheet.judging[player], Call(offence=offence, judge=judge)
        if any(card.judge == judge for card in judging.red_cards):
            raise Law.PADDLES.broken(f"{quoted(judge)} has already given {who(player)} a red card")
        if call in judging.paddles:
            raise Law.PADDLES.broken(f"{quoted(judge)} has already cautioned {who(player)} for that")
        judging.paddles.append(call)

    @event(law=Law.RED_CARDS, weight=0.5)
    def red_card(
        self,
        sheet: WalkSheet,
        player: Seat,
        offence: Offence,
        judge: Label | None = None,
        nation: Label | None = None,
    ) -> None:
        """A judge sends in a red card. The judge's nation need only be given once."""
        run = self.on_course(sheet, player)
        if judge:
            _enrol(sheet, judge, nation)
            if self.options.distinct_nations and sheet.judges[judge] is None:
                raise Law.RED_CARDS.needs(f"say of which nation {quoted(judge)} is")
        elif nation:
            raise Law.RED_CARDS.needs("say which judge is of that nation")
        sheet.judging[player].red_cards.append(Call(offence=offence, judge=judge))
        self.check_run(sheet, player, run)

    @event(law=Law.CHIEF_JUDGE, rare=True)
    def chief_judge(self, sheet: WalkSheet, player: Seat, to_go_m: Annotated[int, between(0, 100)]) -> None:
        """The chief judge disqualifies an athlete, so far from the finish."""
        run = self.on_course(sheet, player)
        self.check_status(sheet, player, "dsq", run.status)
        run.exclude("dsq", f"by the chief judge, {to_go_m} m from the finish")

    @event(law=Law.PENALTY_ZONE)
    def serve(self, sheet: WalkSheet, player: Seat, done: bool = True) -> None:
        """An athlete makes the stop in the penalty zone, or refuses to."""
        run = self.on_course(sheet, player)
        if not self._owes_stop(sheet, player):
            raise Law.PENALTY_ZONE.broken(f"{who(player)} owes no stop")
        sheet.judging[player].served = done
        if not done:
            run.exclude("dsq", "refused the penalty zone")

    def serve_values(self) -> Limits:
        return {} if self.options.penalty_zone_s else {"player": ()}

    def serve_limits(self, sheet: WalkSheet) -> Limits:
        return {"player": [seat for seat in self.seats if self._owes_stop(sheet, seat)]}

    def finish(
        self,
        sheet: WalkSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        red_cards: Symbols | None = None,
        stop_served: bool | None = None,
    ) -> None:
        """Record a finish: the time, the place, the red cards as symbols such as `~~<`, and any stop in the time."""
        if red_cards:
            judging, symbols = sheet.judging[player], "".join(red_cards.split())
            if not set(symbols) <= OFFENCES.keys() or len(symbols) > MOST_JUDGES:
                raise Law.JUDGES.broken(f"{quoted(red_cards)} is not up to nine of the symbols ~ and <")
            judging.on_sheet = [OFFENCES[symbol] for symbol in symbols]
            if 0 < len(judging.red_cards) < len(symbols):
                raise Law.RED_CARDS.broken(f"the symbols of {who(player)} are not the cards that were given")
        self._settle_stop(sheet, player, stop_served)
        super().finish(sheet, player, time_ms, clock_ms, place)

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({} if self.options.penalty_zone_s else {"stop_served": ()})}

    def _settle_stop(self, sheet: WalkSheet, player: int, served: bool | None) -> None:
        """Symbols do not say when the third card came, and so whether the time holds the stop."""
        judging = sheet.judging[player]
        if served and not judging.served:
            self.serve(sheet, player)
        elif served is False and judging.served:
            raise Law.PENALTY_ZONE.broken(f"{who(player)} has served the stop")
        first_row = not (judging.red_cards or sheet.round.runs[player].finished)
        if (
            served is None
            and first_row
            and len(judging.on_sheet) == RED_CARDS
            and self._owes_stop(sheet, player)
        ):
            raise Law.PENALTY_ZONE.needs(
                f"say with `stop_served` whether the time of {who(player)} holds the stop"
            )

    def check_run(self, sheet: WalkSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        judging = sheet.judging[player]
        if not judging.red_cards:
            return
        judges = [card.judge for card in judging.red_cards if card.judge]
        if len(set(judges)) < len(judges) or len(judging.red_cards) > MOST_JUDGES:
            raise Law.RED_CARDS.broken(f"a judge would have given {who(player)} a second red card")
        if judging.on_sheet and not Counter(card.offence for card in judging.red_cards) <= Counter(
            judging.on_sheet
        ):
            raise Law.RED_CARDS.broken(f"the symbols of {who(player)} are not the cards that were given")

    def _cards_counted(self, sheet: WalkSheet, player: int) -> int:
        judging = sheet.judging[player]
        cards = max(len(judging.red_cards), len(judging.on_sheet))
        if not self.options.distinct_nations:
            return cards
        nations = [sheet.judges[card.judge] for card in judging.red_cards if card.judge]
        return cards - len(nations) + len(set(nations))

    def _owes_stop(self, sheet: WalkSheet, player: int) -> bool:
        unserved = not sheet.judging[player].served
        return (
            bool(self.options.penalty_zone_s) and unserved and self._cards_counted(sheet, player) >= RED_CARDS
        )

    def status_of(self, sheet: WalkSheet, player: int, run: Run) -> str | None:
        return "dsq" if self._cards_counted(sheet, player) >= self.disqualifying_cards else run.status

    def added_ms(self, sheet: WalkSheet, player: int, run: Run) -> int:
        return self.options.penalty_zone_s * SECOND if self._owes_stop(sheet, player) else 0

    def working(self, sheet: WalkSheet, player: int, run: Run) -> Json:
        judging = sheet.judging[player]
        offences = judging.on_sheet or [card.offence for card in judging.red_cards]
        by_cards = self._cards_counted(sheet, player) >= self.disqualifying_cards
        return super().working(sheet, player, run) | {
            "paddles": len(judging.paddles) or None,
            "red_cards": "".join(SYMBOLS[offence] for offence in offences) or None,
            "stop_served": judging.served or None,
            "reason": "red cards" if by_cards and run.status != "dsq" else run.reason,
        }

    def verify_results(self, sheet: WalkSheet, /) -> None:
        for seat, judging in enumerate(sheet.judging):
            if any(
                call.judge and call.judge not in sheet.judges
                for call in (*judging.paddles, *judging.red_cards)
            ):
                raise Impossible(f"{who(seat)} has a call from an unknown judge", "/judging")
        super().verify_results(sheet)


def _enrol(sheet: WalkSheet, judge: str, nation: str | None) -> None:
    if judge not in sheet.judges and len(sheet.judges) == MOST_JUDGES:
        raise Law.JUDGES.broken(f"{quoted(judge)} would be the tenth judge")
    known = sheet.judges.get(judge)
    if known and nation not in (None, known):
        raise Law.JUDGES.broken(f"{quoted(judge)} is of {quoted(known)}")
    sheet.judges[judge] = known or nation
