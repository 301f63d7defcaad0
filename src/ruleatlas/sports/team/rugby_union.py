"""Rugby union, in fifteens and sevens."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import field

from ruleatlas.core import About, Label, Laws, Pair, Seat, Variant, note, quoted, who
from ruleatlas.sports.roster import Roster, Squad
from ruleatlas.sports.team.cards import SENDING_OFF, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.rugby import Rugby
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.sheet import Booking, Duration, Scored, Sheet
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import remove

TWENTY_MINUTE_RED = Sanction(20 * MINUTE, dismisses=True)
INJURIES = ("injury", "front_row", "foul_play")


class Format(NamedTuple):
    players: int
    replacements: int
    half_minutes: int
    sin_bin_minutes: int


FORMATS = {"fifteens": Format(15, 8, 40, 10), "sevens": Format(7, 5, 7, 2)}


class Law(Laws):
    LINEUP = "A side has {rules.format.players} players and up to {rules.format.replacements} replacements."
    PERIODS = (
        "There are two halves of {rules.format.half_minutes} minutes. Each runs on until the ball is dead."
    )
    SCORING = (
        "A try counts 5, a conversion 2, and a penalty goal or a drop goal 3. A penalty try counts 7, and is not"
        " converted."
    )
    SET_PIECES = (
        "A try earns one attempt at a conversion, even after time, but not once sudden death has ended the match."
        " One that is not recorded was missed. A half does not end before an awarded penalty is taken."
    )
    RESTARTS = (
        "Each side kicks off one half. After a score the other side restarts; in sevens, the scorers do."
    )
    SUBSTITUTIONS = (
        "A side makes up to {rules.format.replacements} permanent replacements. A player replaced for tactical"
        " reasons may return, outside that number, only for a `front_row` injury, an injury from `foul_play`,"
        " `blood` or a head assessment (`concussion`). The last two are temporary, and stand if the player does"
        " not come back. So is `front_row_cover`, which brings on a specialist after a card."
    )
    CARDS = (
        "A second yellow card or a red sends the player off, unreplaced. A review may upgrade a yellow while it is"
        " being served. Under `twenty_minutes`, another player may fill the place 20 minutes after a `red_20`, a"
        " second yellow, or the yellow that was upgraded."
    )
    SUSPENSIONS = (
        "A yellow card leaves the side one short for {rules.format.sin_bin_minutes} minutes of playing time."
        " Time played past the end of a half counts; the interval does not."
    )
    RESULT = "The side with more points wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "Extra time is two halves of 10 minutes, played out, and then 10 minutes of sudden death. In sevens it is"
        " periods of 5 minutes until a side scores."
    )
    SHOOTOUT = (
        "In a kicking contest, 5 of each side's players who are on the field kick in turn, stopping once one side"
        " cannot catch up. The same five then go on in the same order until one side leads."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "extra_time"], note("What follows a level match.")] = "none"
    red_card: Annotated[
        Literal["permanent", "twenty_minutes"],
        note("Whether some red cards cost the side its place for only 20 minutes."),
    ] = "permanent"
    format: Annotated[Literal["fifteens", "sevens"], note("The form of the game.")] = "fifteens"


class UnionSheet(Sheet, kw_only=True):
    injured: Pair[list[Label]] = field(default_factory=lambda: [[], []])
    """Replaced through injury, and so never to return."""


class RugbyUnion(Shootouts[UnionSheet], Rugby[UnionSheet]):
    about = About(
        scope="A match of fifteens or sevens: scores, cards, replacements, extra time and the kicking contest.",
        basis="World Rugby Laws of the Game 2024",
        limitations=(
            "Scrums, line-outs, offside and foul play are for the referee, and who plays in the front row is not"
            " known.",
            "The time limits of blood and head-assessment replacements are not checked, and one that stands is"
            " not added to the count.",
            "Competitions that let a replaced player back on for tactical reasons, as some in sevens do, are not"
            " covered.",
            "Bonus points, and competitions that break a tie by counting tries, are not covered.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    converted = ("try",)
    players_return = False
    temporary_reasons = free_reasons = ("blood", "concussion", "front_row_cover")
    return_reasons = (*temporary_reasons, "front_row", "foul_play")
    reasons = ("injury", *return_reasons)
    procedure = Procedure(later_takers="same_order")

    @property
    def format(self) -> Format:
        return FORMATS[self.options.format]

    @property
    def squad(self) -> Squad:
        return Squad(self.format.players, listed=self.format.players + self.format.replacements)

    def initial(self) -> UnionSheet:
        return UnionSheet()

    def plan(self) -> Schedule:
        halves = in_full(2, self.format.half_minutes * MINUTE)
        if self.options.tie_break == "none":
            return Schedule(halves)
        if self.options.format == "sevens":
            return Schedule(halves, repeated=sudden_death(5 * MINUTE))
        return Schedule(halves, in_full(2, 10 * MINUTE) + sudden_death(10 * MINUTE), shootout=True)

    def score_kinds(self) -> Mapping[str, int]:
        return {"try": 5, "conversion": 2, "penalty_goal": 3, "drop_goal": 3, "penalty_try": 7}

    def restarts_after(self, sheet: UnionSheet, scored: Scored) -> int | None:
        return scored.side if self.options.format == "sevens" else 1 - scored.side

    # Cards

    def card_kinds(self) -> Mapping[str, Sanction]:
        kinds = {"yellow": Sanction(self.format.sin_bin_minutes * MINUTE), "red": SENDING_OFF}
        return kinds | ({"red_20": TWENTY_MINUTE_RED} if self.options.red_card == "twenty_minutes" else {})

    @property
    def lesser_red(self) -> Sanction:
        return self.sanctions.get("red_20", SENDING_OFF)

    def sanction_for(self, sheet: UnionSheet, card: Booking) -> Sanction:
        if card.kind == "yellow" and earlier(sheet, card, "yellow"):
            return self.lesser_red
        return self.sanctions[card.kind]

    def card(
        self,
        sheet: UnionSheet,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        on_bench: bool | None = None,
        duration_ms: Duration | None = None,
        served_by: Label | None = None,
        upgrade: bool = False,
    ) -> None:
        """A card is shown. With `upgrade`, a review turns the yellow that is being served into this red."""
        card = self.booking(sheet, side, kind, member, official, on_bench)
        if upgrade:
            self.upgrade(sheet, card)
        else:
            self.book(sheet, card)

    def upgrade(self, sheet: UnionSheet, card: Booking) -> None:
        serving = [
            each
            for each in sheet.suspensions
            if each.side == card.side
            and sheet.cards[each.card].kind == "yellow"
            and card.member in (None, each.member)
            and each.member not in sheet.rosters[card.side].dismissed
        ]
        if card.kind == "yellow" or card.official or not serving:
            raise Law.CARDS.broken("a review can only turn a yellow card that is being served into a red")

        yellow = serving[-1]
        remove(sheet.suspensions, yellow)
        card.member, card.on_bench = yellow.member, not yellow.short
        served_ms = self.sanctions["yellow"].time_ms - yellow.left_ms
        red = self.lesser_red
        self.impose(sheet, card, red._replace(time_ms=red.time_ms - served_ms) if red.time_ms else red)

    # Replacements

    def substitution_limit(self, sheet: UnionSheet, side: int) -> int | None:
        return self.format.replacements

    def is_free(self, roster: Roster, member_in: str | None, reason: str | None) -> bool:
        may_be_returning = member_in is None or member_in in roster.replaced
        return reason in self.free_reasons or (may_be_returning and reason in self.return_reasons)

    def replace(
        self, sheet: UnionSheet, side: int, member_out: str | None, member_in: str | None, reason: str | None
    ) -> None:
        if member_in in sheet.injured[side]:
            raise Law.SUBSTITUTIONS.broken(
                f"{quoted(member_in)} was replaced through injury and may not return"
            )
        if reason == "front_row_cover" and all(card.side != side for card in sheet.cards):
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} has had no card")
        super().replace(sheet, side, member_out, member_in, reason)
        if member_out is not None and reason in INJURIES:
            sheet.injured[side].append(member_out)
