"""All that a scene is built from."""

from functools import cached_property

from ruleatlas import registry
from ruleatlas.core.values import Json


class Sight:
    """One seat's view and the public summary. It holds no state, so a scene cannot give a secret away."""

    def __init__(self, view: Json, summary: Json, seat: int | None = None) -> None:
        self.data: Json = view["data"]
        self.summary = summary
        self.seat = seat
        """Whose view it is; None for a spectator's."""
        self.names: list[str] = [player["id"] for player in view["players"]]
        self.seats = range(len(self.names))
        self.game = registry.find(view["game_id"], view["ruleset_version"], view["ruleset_id"])
        self.variant: Json = view["variant"]

    @cached_property
    def options(self) -> Json:
        """Every option's value, defaults included."""
        return {option["key"]: option["default"] for option in self.game.options()} | self.variant

    @property
    def near(self) -> int:
        """The seat that is drawn at the bottom."""
        return self.seat or 0

    @property
    def to_act(self) -> list[int]:
        for facts in (self.data, self.summary):
            turn = facts.get("to_act", facts.get("turn"))
            if turn is not None:
                return [seat for seat in (turn if isinstance(turn, list) else [turn]) if self.is_seat(seat)]
        return []

    def is_seat(self, value: object) -> bool:
        return type(value) is int and value in self.seats

    def is_per_seat(self, value: object) -> bool:
        return isinstance(value, list) and len(value) == len(self.names)

    def name(self, seat: int | None) -> str:
        return "" if seat is None else self.names[seat]
