"""The village: who lives, what is known of them, and how they vote."""

from msgspec.structs import replace

from ruleatlas.core import CONCEALED
from ruleatlas.display import printed
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Piece, Scene, Spot, Table, Tone
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined

_TONES: dict[str, Tone] = {"mafia": "red", "town": "green", "detective": "blue", "doctor": "blue"}
_FATES = {"night": "killed", "day": "voted out"}


@draws("mafia")
def mafia(sight: Sight) -> Scene:
    data, by_day = sight.data, sight.data["phase"] == "day"
    houses = printed.wrapped([_villager(sight, seat) for seat in sight.seats], 3)
    village = Board(houses, surface="paper" if by_day else "frame", keypad=True)
    news = {
        "day" if by_day else "night": data["roles"] and _number(sight),
        "votes_to_eliminate": by_day and sight.options["vote"] == "majority" and sight.summary["majority"],
        "chosen_tonight": ", ".join(sight.name(seat) or "nobody" for seat in data["choices"].values()),
        "shielded_last_night": sight.name(data["shielded"]),
    }
    return Scene([village, facts(sight, news), _register(sight)], clicks=("player",))


def _number(sight: Sight) -> int:
    """A game that starts at night has one more night than day behind it."""
    day: int = sight.data["day"]
    return day + 1 if sight.data["phase"] == sight.options["start"] == "night" else day


def _role(sight: Sight, seat: int) -> str:
    role: str = sight.data["roles"][seat] if sight.data["roles"] else CONCEALED
    found = {each["player"]: "mafia" if each["mafia"] else "not mafia" for each in sight.data["findings"]}
    return found.get(seat, "") if role == CONCEALED else role


def _fate(sight: Sight, seat: int) -> str:
    return next((_FATES[death["by"]] for death in sight.data["deaths"] if death["player"] == seat), "")


def _villager(sight: Sight, seat: int) -> Spot:
    role, fate = _role(sight, seat), _fate(sight, seat)
    tone = "black" if fate else _TONES.get(role, "plain")
    spot = printed.key(None if fate else str(seat), sight.names[seat], joined([role, fate]), tone)
    votes = sight.data["votes"].count(seat) if sight.data["phase"] == "day" else 0
    tally = Piece(counted(votes, "vote"), "stone", "gold", str(votes), size=0.55)
    return replace(spot, piece=tally if votes else None)


def _register(sight: Sight) -> Table:
    rows = [
        [
            name,
            _role(sight, seat),
            _fate(sight, seat) or "alive",
            sight.name(vote) if sight.is_seat(vote) else vote or "",
        ]
        for seat, (name, vote) in enumerate(zip(sight.names, sight.data["votes"], strict=True))
    ]
    return Table("", ["", "Role", "", "Vote" if sight.data["phase"] == "day" else "Last vote"], rows)
