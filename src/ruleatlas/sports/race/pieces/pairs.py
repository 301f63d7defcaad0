"""Races against the clock in which two start at a time, and all are ranked together."""

from random import Random

from ruleatlas.core import Json
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import Round, Slot
from ruleatlas.sports.race.pieces.start_lists import S


class Pairs(Race[S]):
    """A pair is a heat with lanes 1 and 2."""

    lanes = (1, 2)
    lane_names: tuple[str, str]
    has_heats = True
    start_mode = "mass"

    def complete_row(self, sheet: S, player: int, row: Slot) -> None:
        """Successive rows make the pairs, and the first of each has lane 1."""
        slot = sheet.round.slots[player]
        if slot.position is not None or sheet.round.runs[player].started:
            return
        row.heat = row.heat or sheet.round.listed // 2 + 1
        heat = sheet.round.heats.get(str(row.heat))
        row.lane = row.lane or (2 if heat and "1" in heat.lanes else 1)

    def start_list_sample(self, sheet: S, rng: Random) -> Json | None:
        """A list that is left unfinished must still make whole pairs, so it follows the players' order."""
        return None if sheet.begun else {"player": min(sheet.round.listed, self.players - 1)}

    def lane_of(self, round_: Round, player: int) -> int:
        return round_.slots[player].lane or player % 2 + 1

    def opponent(self, round_: Round, player: int) -> int | None:
        number = self.heat_number(round_, player)
        listed = round_.heats[str(number)].lanes.values() if str(number) in round_.heats else ()
        neighbour = player - 1 if player % 2 else player + 1
        for seat in (*listed, neighbour):
            present = seat != player and seat in self.seats and not round_.slots[seat].absent
            if present and self.heat_number(round_, seat) == number:
                return seat
        return None

    def start_row(self, sheet: S, player: int) -> Json:
        lane = self.lane_of(sheet.round, player)
        return super().start_row(sheet, player) | {"lane": lane, "lane_name": self.lane_names[lane != 1]}
