"""Shooting in series: a qualification ranked on its totals, or a final that the lowest leave one by one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, TypeVar

from ruleatlas.core import Count, Data, Impossible, Laws, PerSeat, Seat, between, who
from ruleatlas.sports.field import Standing
from ruleatlas.sports.target.competition import Competition, Scores, Separation, follow_playoff

SeriesNumber = Annotated[int, between(1, 9)]


class SeriesLaw(Laws):
    SERIES = (
        "A series is recorded shot by shot, or whole. A whole series must agree with any shots already recorded,"
        " and one given only as a total may be given again, by its number, with its detail."
    )


class Series(Data, omit_defaults=True):
    shots: list[Annotated[int, between(0, 109)]] = []
    total: Annotated[int, between(0, 1090)] | None = None
    """Set once the series is over, whether or not its shots are known."""
    inner_tens: Annotated[int, between(0, 10)] | None = None
    deducted: Count = 0
    malfunctions: Count = 0
    warned: bool = False


class Range(Scores, kw_only=True, omit_defaults=True):
    series: PerSeat[list[Series]]
    eliminated: list[Seat] = []


R = TypeVar("R", bound=Range)


class Shooting(Competition[R]):
    sizes: Sequence[int]
    """The shots in each series. In a final, each of the last series ends with an elimination."""
    final: bool
    best_shot: int

    def worth(self, shot: int, /) -> int:
        return shot

    @abstractmethod
    def mark(self, field: R, player: int, total: int, /) -> str: ...

    def new_series(self) -> list[list[Series]]:
        return [[Series() for _ in self.sizes] for _ in self.seats]

    def remaining(self, field: R) -> list[int]:
        return [
            seat for seat in self.seats if not field.entrants[seat].status and seat not in field.eliminated
        ]

    def series_due(self, field: R) -> int:
        return len(self.sizes) - max(0, len(self.remaining(field)) - 2) if self.final else len(self.sizes)

    def owes(self, field: R, player: int, /) -> bool:
        if self.final and (player in field.eliminated or len(self.remaining(field)) < 2):
            return False
        return field.series[player][self.series_due(field) - 1].total is None

    def has_begun(self, field: R, player: int, /) -> bool:
        first = field.series[player][0]
        return bool(first.shots) or first.total is not None

    def open_index(self, field: R, player: int) -> int:
        self.check_in_event(field, player)
        if not self.owes(field, player):
            raise SeriesLaw.SERIES.broken(f"{who(player)} has no shot to fire now")
        return next(index for index, series in enumerate(field.series[player]) if series.total is None)

    def series_at(self, field: R, player: int, number: int | None) -> Series:
        """The series named or, failing that, the one in progress or last shot."""
        self.check_in_event(field, player)
        all_series = field.series[player]
        finished = sum(series.total is not None for series in all_series)
        latest = finished + 1 if self.owes(field, player) else max(finished, 1)
        if number is not None and number > latest:
            raise SeriesLaw.SERIES.broken(f"{who(player)} has not come to series {number}")
        return all_series[(number or latest) - 1]

    def last_shot_in(self, field: R, player: int, number: int | None) -> Series:
        """The series named or, failing that, the one that holds the player's latest shot."""
        begun = sum(bool(series.shots) or series.total is not None for series in field.series[player])
        return self.series_at(field, player, number or max(begun, 1))

    def fire(self, field: R, player: int, shot: int) -> None:
        index = self.open_index(field, player)
        series = field.series[player][index]
        series.shots.append(shot)
        if len(series.shots) == self.sizes[index]:
            series.total = self.gross(series)

    def index_for(self, field: R, player: int, number: int | None) -> int:
        """Where a whole series goes."""
        if number is None:
            return self.open_index(field, player)
        self.series_at(field, player, number)
        return number - 1

    def enter(self, field: R, player: int, index: int, shots: list[int] | None, total: int | None) -> Series:
        series, size = field.series[player][index], self.sizes[index]
        if shots is not None:
            if len(shots) != size or shots[: len(series.shots)] != series.shots:
                raise SeriesLaw.SERIES.broken(
                    f"this series has {size} shots, and begins with any already recorded"
                )
            series.shots = shots
        elif total is None:
            raise SeriesLaw.SERIES.needs("give the shots of the series, or its total")
        least = sum(map(self.worth, series.shots))
        most = least + self.best_shot * (size - len(series.shots))
        total = least if total is None else total
        if not least <= total <= most or series.total not in (None, total):
            raise SeriesLaw.SERIES.broken(
                f"that total does not fit what is known of series {index + 1} of {who(player)}"
            )
        series.total = total
        return series

    def gross(self, series: Series) -> int:
        return sum(map(self.worth, series.shots)) if series.total is None else series.total

    def net(self, series: Series) -> int:
        return self.gross(series) - series.deducted

    def total(self, field: R, player: int) -> int:
        return sum(map(self.net, field.series[player]))

    def series_merit(self, field: R, index: int, player: int) -> int:
        return -self.net(field.series[player][index])

    def shots_merit(self, field: R, index: int, player: int) -> tuple[int, ...] | None:
        """A series' shots from last to first. A perfect or an empty score needs no detail to tell them."""
        series, size = field.series[player][index], self.sizes[index]
        if len(series.shots) == size:
            return tuple(-shot for shot in reversed(series.shots))
        if series.total == 0 or (self.best_shot == 1 and series.total == size):
            return (-int(bool(series.total)),) * size
        return None

    # The final

    def lowest(self, field: R, /) -> list[int]:
        """Those who stand to leave."""
        totals = {seat: self.total(field, seat) for seat in self.remaining(field)}
        return [seat for seat, total in totals.items() if total == min(totals.values())]

    def _shoot_off(self, field: R) -> Separation:
        return follow_playoff(self.lowest(field), field.playoff, 1, lowest_first=True)

    def playoff_due(self, field: R, /) -> list[int]:
        if not self.final:
            return super().playoff_due(field)
        return self._shoot_off(field).due if self.all_in(field) else []

    def move_on(self, field: R, /) -> None:
        if self.final and len(self.remaining(field)) > 1 and not (shoot_off := self._shoot_off(field)).due:
            field.eliminated.append(shoot_off.groups[0][0])
            if len(self.remaining(field)) > 1:
                field.playoff = []

    def line(self, field: R, player: int, /) -> Standing:
        shot = [series for series in field.series[player] if series.shots or series.total is not None]
        working = {
            "series": [self.net(series) for series in shot],
            "deducted": sum(each.deducted for each in shot),
        }
        if not shot and not self.final:
            return Standing(player, working=working)
        total = self.total(field, player)
        left_after = (
            len(field.eliminated) - field.eliminated.index(player) if player in field.eliminated else 0
        )
        return Standing(player, (left_after, -total), total, self.mark(field, player, total), working=working)

    def verify_results(self, field: R, /) -> None:
        if len(set(field.eliminated)) < len(field.eliminated) or (field.eliminated and not self.final):
            raise Impossible("those eliminations cannot have happened", "/eliminated")
        for seat, all_series in enumerate(field.series):
            over = [series.total is not None for series in all_series]
            if len(all_series) != len(self.sizes) or over != sorted(over, reverse=True):
                raise Impossible(f"the series of {who(seat)} are not those of this event", f"/series/{seat}")
            for series, size in zip(all_series, self.sizes, strict=True):
                too_many = len(series.shots) > size - (series.total is None)
                if (
                    too_many
                    or not sum(map(self.worth, series.shots)) <= self.gross(series) <= size * self.best_shot
                ):
                    raise Impossible(f"{who(seat)} has a series that cannot be shot", f"/series/{seat}")
