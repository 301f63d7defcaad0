"""Races against the clock in which two start at a time, and all are ranked together."""

from itertools import count
from random import Random

from ruleatlas.core import Json
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import Heat, Round, Slot
from ruleatlas.sports.race.pieces.start_lists import S

Station = tuple[int, int]
"""A pair's number, and a lane."""


class Pairs(Race[S]):
    """A pair is a heat with lanes 1 and 2. Those whom a list leaves out fill the lanes that it leaves free."""

    lanes = (1, 2)
    lane_names: tuple[str, str]
    has_heats = True
    start_mode = "mass"

    def complete_row(self, sheet: S, player: int, row: Slot) -> None:
        """Successive rows make the pairs, and the first of each has lane 1."""
        slot, taken = sheet.round.slots[player], _listed(sheet.round)
        if player in taken:
            return
        row.heat, row.lane = _first_free(set(taken.values()), row.heat, row.lane or slot.lane)
        slot.heat = None

    def follow_row(self, sheet: S, player: int) -> None:
        """A new row may change the pairs of those who are not yet listed."""
        super().follow_row(sheet, player)
        round_ = sheet.round
        for heat in round_.heats.values():
            heat.away = []
        for seat, (number, _) in _stations(round_).items():
            if round_.runs[seat].started:
                round_.heats.setdefault(str(number), Heat()).away.append(seat)

    def start_list_sample(self, sheet: S, rng: Random) -> Json | None:
        return None if sheet.begun else {"player": rng.choice(self.seats)}

    def station(self, round_: Round, player: int) -> Station:
        slot = round_.slots[player]
        if round_.listed and slot.position is None and not slot.absent:
            return _stations(round_)[player]
        return _as_given(slot, player)

    def heat_number(self, round_: Round, player: int) -> int:
        return self.station(round_, player)[0]

    def lane_of(self, round_: Round, player: int) -> int:
        return self.station(round_, player)[1]

    def opponent(self, round_: Round, player: int) -> int | None:
        number = self.heat_number(round_, player)
        pair = (seat for seat, (heat, _) in _stations(round_).items() if heat == number)
        return next((seat for seat in pair if seat != player), None)

    def start_row(self, sheet: S, player: int) -> Json:
        lane = self.lane_of(sheet.round, player)
        return super().start_row(sheet, player) | {"lane": lane, "lane_name": self.lane_names[lane != 1]}


def _as_given(slot: Slot, player: int) -> Station:
    return slot.heat or player // 2 + 1, slot.lane or player % 2 + 1


def _listed(round_: Round) -> dict[int, Station]:
    seats = (seat for heat in round_.heats.values() for seat in heat.lanes.values())
    return {seat: _as_given(round_.slots[seat], seat) for seat in seats}


def _stations(round_: Round) -> dict[int, Station]:
    """Where each player in a round starts."""
    stations = _listed(round_)
    taken = set(stations.values())
    for seat, slot in enumerate(round_.slots):
        if seat not in stations and not slot.absent:
            stations[seat] = _first_free(taken, None, slot.lane) if round_.listed else _as_given(slot, seat)
            taken.add(stations[seat])
    return stations


def _first_free(taken: set[Station], heat: int | None, lane: int | None) -> Station:
    """The earliest station that fits what is given. In a pair that is full, one that is taken."""
    wanted = (
        (number, side) for number in ([heat] if heat else count(1)) for side in ([lane] if lane else (1, 2))
    )
    return next((station for station in wanted if station not in taken), (heat or 1, lane or 1))
