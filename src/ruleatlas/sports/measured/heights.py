"""A competition for height: the bar's progression, the order of tries, and countback."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Annotated

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    PerSeat,
    Seat,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing, named, placed, ranked
from ruleatlas.sports.field.countback import Criterion
from ruleatlas.sports.measured import height_card
from ruleatlas.sports.measured.athletics import (
    Centimetres,
    FieldCompetition,
    JumpsAndThrows,
    QualifyingLaw,
    RoundOptions,
    metres,
)
from ruleatlas.sports.measured.attempts import AttemptLaw, Group, Lot, Place, reaches
from ruleatlas.sports.measured.height_card import MOST_HEIGHTS, TriesCard, WrittenTries, cell_at, highest
from ruleatlas.sports.measured.jump_off import JumpOffTry

MOST_JUMP_OFF_TRIES = 100

Progression = Annotated[list[Centimetres], length(0, MOST_HEIGHTS)]
Uprights = Annotated[int, between(0, 80)]


class HeightLaw(Laws):
    PROGRESSION = (
        "The bar rises by at least {rules.step_cm} cm, and never by more than it did the time before, unless the"
        " heights are free. An athlete who has won a final chooses further heights at will."
    )
    ROUNDS = (
        "At each height athletes take their first tries in order, then their second, then their third. The bar moves"
        " on when all have cleared, passed or gone out; moving it sooner passes those who have not tried."
    )
    COUNTBACK = (
        "The greatest height ranks first; its score is in centimetres. Equal heights go to fewer tries at that"
        " height, then to fewer failures up to and including it. A tie that remains is shared."
    )
    CLOSING = (
        "Officials may close a qualifying round when no more than the quota remain. The cards then stand."
    )


class Options(RoundOptions):
    jump_off: Annotated[bool, note("A tie for first in a final is jumped off, rather than shared.")] = True
    free_heights: Annotated[bool, note("The bar may rise by any steps, as at many local meetings.")] = False


class Card(Data, kw_only=True, omit_defaults=True):
    tries: TriesCard = []
    best_cm: Centimetres | None = None
    """From a sheet that leaves out the tries."""
    opening_cm: Centimetres | None = None
    uprights_cm: Uprights | None = None
    jump_off: Annotated[list[JumpOffTry], length(0, MOST_JUMP_OFF_TRIES)] = []


class Heights(FieldCompetition, kw_only=True, omit_defaults=True):
    athletes: PerSeat[Card]
    heights_cm: Progression = []
    announced: Annotated[int, between(0, MOST_HEIGHTS)] = 0
    """How many of the heights were announced. The winner chose the rest."""
    first_shared: bool = False


class RisingBar(JumpsAndThrows[Heights]):
    options: Options
    step_cm: int
    typical_cm: int
    highest_cm: int
    """Well beyond the world record, so that a slipped decimal point is refused."""

    def initial(self) -> Heights:
        cards = [Card() for _ in self.seats]
        return Heights(entrants=self.new_entrants(), starters=self.new_starters(), athletes=cards)

    @property
    def possible_heights(self) -> range:
        return range(1, self.highest_cm + 1)

    def has_begun(self, field: Heights, player: int, /) -> bool:
        card = field.athletes[player]
        return bool(card.best_cm or height_card.jumps(card.tries))

    def best_cm(self, field: Heights, player: int) -> int | None:
        card = field.athletes[player]
        index = highest(card.tries, "O")
        return card.best_cm if index is None else field.heights_cm[index]

    def has_attempts_left(self, field: Heights, player: int, /) -> bool:
        if height_card.is_out(field.athletes[player].tries):
            return False
        return not reaches(self.best_cm(field, player), field.standard_cm)

    def start_list(
        self,
        field: Heights,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
        opening_cm: Centimetres | None = None,
    ) -> None:
        """Enter or correct one row of the start list. An athlete passes every height below their opening one."""
        super().start_list(field, player, category=category, team=team, group=group, lot=lot)
        if opening_cm and self.has_begun(field, player):
            raise AttemptLaw.START_LIST.broken(f"{who(player)} has already entered")
        field.athletes[player].opening_cm = opening_cm or field.athletes[player].opening_cm

    # The bar

    @event(when=JumpsAndThrows.before_first_trial, law=QualifyingLaw.SETUP, weight=2)
    def setup(
        self,
        field: Heights,
        heights_cm: Progression | None = None,
        standard_cm: Centimetres | None = None,
        winners_heights_cm: Progression | None = None,
    ) -> None:
        """Announce the heights and the qualifying standard. A final's sheet may add those that its winner chose."""
        field.standard_cm = standard_cm or field.standard_cm
        if heights_cm is not None:
            field.announced = len(heights_cm)
            field.heights_cm = heights_cm
        field.heights_cm = field.heights_cm[: field.announced] + (winners_heights_cm or [])
        for card in field.athletes:
            card.tries = []
        self.check_progression(field)

    def setup_values(self) -> Limits:
        possible = self.possible_heights
        if self.qualifying:
            return {"heights_cm": possible, "standard_cm": possible, "winners_heights_cm": ()}
        return {"heights_cm": possible, "standard_cm": (), "winners_heights_cm": possible}

    def setup_sample(self, field: Heights, rng: Random) -> Json | None:
        heights = [self.typical_cm + 2 * self.step_cm * rise for rise in range(4)]
        return {"heights_cm": heights} | ({"standard_cm": heights[-1]} if self.qualifying else {})

    def check_progression(self, field: Heights) -> None:
        heights = field.heights_cm
        if len(heights) > MOST_HEIGHTS:
            raise HeightLaw.PROGRESSION.broken(f"a competition has at most {MOST_HEIGHTS} heights")

        widest = self.highest_cm
        for index, (lower, upper) in enumerate(pairwise(heights), 1):
            free = self.options.free_heights or index >= field.announced
            if upper <= lower or not (free or self.step_cm <= upper - lower <= widest):
                raise HeightLaw.PROGRESSION.broken(
                    f"the bar cannot go from {metres(lower)} to {metres(upper)}"
                )
            widest = upper - lower

    def highest_tried(self, field: Heights, among: Sequence[int]) -> int | None:
        tried = (highest(field.athletes[seat].tries, "XO") for seat in among)
        return max((index for index in tried if index is not None), default=None)

    def bar(self, field: Heights, competing: Sequence[int]) -> tuple[int, list[int]] | None:
        """The index of a group's present height, and who may still try it; None until the next is given."""
        lowest = self.highest_tried(field, self.live_group(field, competing[0])) or 0
        for index in range(lowest, len(field.heights_cm)):
            if trying := [seat for seat in competing if self._may_try(field, seat, index)]:
                return index, trying
        return None

    def _may_try(self, field: Heights, player: int, index: int) -> bool:
        card = field.athletes[player]
        has_entered = field.heights_cm[index] >= (card.opening_cm or 0)
        return has_entered and not cell_at(card.tries, index).endswith(("O", "-"))

    @event(law=HeightLaw.PROGRESSION, weight=10)
    def height(self, field: Heights, height_cm: Centimetres, group: Group = 1) -> None:
        """Move a group's bar to an announced height, or to a new one."""
        competing = [seat for seat in self.competing(field) if self.group_of(field, seat) == group]
        if not competing:
            raise HeightLaw.ROUNDS.broken("nobody is left to try another height")
        if height_cm not in field.heights_cm:
            self._add_height(field, height_cm)

        wanted = field.heights_cm.index(height_cm)
        while (bar := self.bar(field, competing)) and bar[0] < wanted:
            self._pass_untried(field, *bar)
        if wanted < (self.highest_tried(field, self.live_group(field, competing[0])) or 0):
            raise HeightLaw.PROGRESSION.broken(f"the bar is already above {metres(height_cm)}")

    def _add_height(self, field: Heights, height_cm: int) -> None:
        if self._is_won(field):
            self.keep_heights(field, (self.highest_tried(field, self.seats) or 0) + 1)
        elif field.announced == len(field.heights_cm):
            field.announced += 1
        else:
            raise HeightLaw.PROGRESSION.broken("no height is announced after those that the winner chose")
        field.heights_cm.append(height_cm)
        self.check_progression(field)

    def keep_heights(self, field: Heights, count: int) -> None:
        """Strike out the heights after so many, none of which has been tried."""
        del field.heights_cm[count:]
        field.announced = min(field.announced, count)
        for card in field.athletes:
            del card.tries[count:]

    def _is_won(self, field: Heights) -> bool:
        competing = self.competing(field)
        return not self.qualifying and len(competing) == 1 and self.leaders(field) == competing

    def leaders(self, field: Heights) -> list[int]:
        """Who is first on countback, before any jump-off."""
        return [line.player for line in placed(ranked(self.lines(field))) if line.place == 1]

    def _pass_untried(self, field: Heights, index: int, trying: Sequence[int]) -> None:
        if failed := [seat for seat in trying if cell_at(field.athletes[seat].tries, index)]:
            height = metres(field.heights_cm[index])
            raise HeightLaw.ROUNDS.broken(f"{named(failed)} must first try again or pass at {height}")
        for seat in trying:
            field.athletes[seat].tries = height_card.with_mark(field.athletes[seat].tries, index, "-")

    def height_values(self) -> Limits:
        return {"height_cm": self.possible_heights, "group": range(1, self.groups + 1)}

    def height_sample(self, field: Heights, rng: Random) -> Json | None:
        if self.calls(field):
            return None
        return {"height_cm": field.heights_cm[-1] + self.step_cm if field.heights_cm else self.typical_cm}

    def in_qualifying(self, field: Heights) -> None:
        """It is a qualifying round, with athletes still competing."""
        if not self.qualifying or not self.competing(field):
            raise HeightLaw.CLOSING.broken("there is no qualifying round to close")

    @event(when=in_qualifying, weight=0.2)
    def close_round(self, field: Heights) -> None:
        """End a qualifying round in which no more than the quota remain."""
        competing = self.competing(field)
        remaining = len(competing) + sum(line.qualified == "Q" for line in self.standings(field))
        if remaining > self.options.advance:
            raise HeightLaw.CLOSING.broken(f"{remaining} athletes remain, for {self.options.advance} spots")
        for seat in competing:
            field.starters[seat].finished = True

    # Result sheets

    @event(law=AttemptLaw.SHEET, weight=0.3)
    def sheet(
        self,
        field: Heights,
        player: Seat,
        tries: WrittenTries | None = None,
        height_cm: Centimetres | None = None,
        place: Place | None = None,
    ) -> None:
        """Enter a row: the `tries` at each height, such as `O`, `X-` and `XXX`, or only the best height."""
        if tries is None and height_cm is None:
            raise AttemptLaw.SHEET.needs("a row has the tries or a best height")
        self.open_row(field, player, place)
        card = field.athletes[player]
        card.tries = height_card.read_tries(tries or (), len(field.heights_cm))
        card.best_cm = height_cm if tries is None else None
        if height_cm and height_cm != self.best_cm(field, player):
            raise AttemptLaw.SHEET.broken(f"{metres(height_cm)} is not the best height of that row")

        earlier = highest(card.tries[:-1], "O")
        self.check_below_standard(field, player, None if earlier is None else field.heights_cm[earlier])
        field.starters[player].finished = "r" in "".join(tries or ()).lower()

    def sheet_values(self) -> Limits:
        return {"height_cm": self.possible_heights}

    def sheet_sample(self, field: Heights, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats), "tries": [rng.choice(("O", "XO", "XXO", "-")), "XXX"]}

    def check_rows(self, field: Heights, standings: Sequence[Standing]) -> None:
        super().check_rows(field, standings)
        for line in placed(standings):
            went_on = height_card.jumps(field.athletes[line.player].tries[field.announced :])
            if went_on and line.place != 1:
                raise HeightLaw.PROGRESSION.broken(
                    f"{who(line.player)} did not win, yet tried a height not announced"
                )

    # Standings

    def line(self, field: Heights, player: int, /) -> Standing:
        card, best_cm = field.athletes[player], self.best_cm(field, player)
        working: Json = {} if card.best_cm else {"tries": card.tries}
        if best_cm is None:
            return Standing(player, working=working)
        return Standing(player, (-best_cm,), best_cm, metres(best_cm), working=working)

    def criteria(self, field: Heights, /) -> Sequence[Criterion]:
        def counted(player: int, part: int) -> int | None:
            tries = field.athletes[player].tries
            best = highest(tries, "O")
            return None if best is None else height_card.countback(tries, best)[part]

        return [
            Criterion("tries at the best height", lambda player: counted(player, 0)),
            Criterion("failures", lambda player: counted(player, 1)),
        ]

    def summary(self, field: Heights, /) -> Json:
        return super().summary(field) | {"heights": [metres(height) for height in field.heights_cm]}

    def verify_results(self, field: Heights, /) -> None:
        super().verify_results(field)
        if field.announced > len(field.heights_cm):
            raise Impossible("more heights are announced than listed", "/announced")
        self.check_progression(field)
        for seat, card in enumerate(field.athletes):
            if len(card.tries) > len(field.heights_cm) or (card.best_cm and card.tries):
                raise Impossible(f"the card of {who(seat)} does not fit the heights")
            height_card.check_tries(card.tries)
