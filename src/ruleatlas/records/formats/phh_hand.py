"""The fields of a poker hand history: its game, its stakes and its players."""

import re
import tomllib
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ruleatlas.records.formats.phh_actions import AMOUNT, Narration
from ruleatlas.records.limits import MAX_NESTING
from ruleatlas.records.reader import Chunk, Transcript, Unreadable, player_ids

# A history does not state the cap on raises. Where a blind is the first bet, tournaments allow four.
_LIMIT = {"betting": "fixed_limit", "max_raises": 4}
VARIANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "NT": ("G068", {}),
    "FT": ("G068", _LIMIT),
    "PO": ("G069", {}),
    "FO/8": ("G069", _LIMIT | {"hi_lo": True}),
    "F7S": ("G070", {}),
    "F7S/8": ("G070", {"game": "hi_lo"}),
    "FR": ("G070", {"game": "razz"}),
    "N2L1D": ("G071", {"ranking": "deuce_to_seven"}),
    "F2L3D": ("G071", _LIMIT | {"ranking": "deuce_to_seven", "draws": 3}),
}
MOST_DECIMALS = 8
_LARGEST = 10**14
_DESCRIPTIVE = (
    "event",
    "venue",
    "city",
    "country",
    "table",
    "hand",
    "year",
    "month",
    "day",
    "currency",
    "url",
)
_TOML_LINE = re.compile(r" \(at line (\d+), column \d+\)")
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY}\.){{{MAX_NESTING}}}", re.MULTILINE)
_FRACTION = re.compile(r"\.([0-9]*[1-9])")

Amount = int | float


class History(msgspec.Struct):
    variant: str
    starting_stacks: Annotated[list[Amount], Meta(min_length=2, max_length=10)]
    actions: list[str]
    antes: list[Amount] | None = None
    ante_trimming_status: bool = False
    blinds_or_straddles: list[Amount] | None = None
    bring_in: Amount | None = None
    small_bet: Amount | None = None
    big_bet: Amount | None = None
    min_bet: Amount | None = None
    players: list[str] | None = None
    finishing_stacks: list[Amount] | None = None


class Fields:
    """A history's amounts in chips, a chip being the smallest decimal place that the hand uses."""

    def __init__(self, history: History, chunk: Chunk) -> None:
        self.history = history
        self.chunk = chunk
        self.seats = len(history.starting_stacks)
        self.decimals = min(self._decimals(), MOST_DECIMALS)

    def _decimals(self) -> int:
        if "." not in self.chunk.text:
            return 0
        values = msgspec.structs.astuple(self.history)
        amounts = [each for value in values for each in (value if isinstance(value, list) else [value])]
        texts = [f"{Decimal(repr(amount)):f}" for amount in amounts if isinstance(amount, float)]
        texts += [found[0] for action in self.history.actions if (found := AMOUNT.search(action))]
        return max(map(len, _FRACTION.findall(" ".join(texts))), default=0)

    def line(self, field: str) -> int:
        return self.chunk.line + self.chunk.text.count("\n", 0, self.start(field))

    def start(self, field: str) -> int:
        """Where in the text a field's name stands; 0 if it is missing."""
        found = re.search(rf"\n[ \t]*{field}[ \t]*=", "\n" + self.chunk.text)
        return found.start() if found else 0

    def fault(self, field: str, complaint: str) -> Unreadable:
        return Unreadable(f"{field} {complaint}", self.line(field))

    def _chips(self, amount: Amount, field: str) -> int:
        if not abs(amount) < _LARGEST:
            raise self.fault(field, "holds an amount that is unknown or too large")
        if isinstance(amount, int):
            return int(amount * 10**self.decimals)
        return round(Decimal(repr(amount)).scaleb(self.decimals))

    def _given(self, field: str) -> Any:
        if (value := getattr(self.history, field)) is None:
            raise self.fault(field, f"is missing, and {self.history.variant} needs it")
        return value

    def one(self, field: str) -> int:
        return self._chips(self._given(field), field)

    def per_seat(self, field: str) -> list[Any]:
        values: list[Any] = self._given(field)
        if len(values) != self.seats:
            raise self.fault(field, f"has {len(values)} entries for {self.seats} players")
        return values

    def each(self, field: str) -> list[int]:
        amounts = self.per_seat(field)
        if not self.decimals and float not in map(type, amounts):
            return amounts
        return [self._chips(amount, field) for amount in amounts]

    def forced(self, field: str) -> list[int]:
        """Forced bets are listed from the small blind on, which heads-up is the second player."""
        amounts = self.each(field)
        return amounts[::-1] if self.seats == 2 else amounts

    def smallest_bet(self) -> int:
        if not self.history.variant.startswith("F"):
            return self.one("min_bet")
        if self.one("big_bet") != 2 * self.one("small_bet"):
            raise self.fault("big_bet", "is not twice the small bet, as the fixed limits here must be")
        return self.one("small_bet")


def translate(chunk: Chunk) -> Transcript:
    document = _parsed(chunk)
    try:
        history = msgspec.convert(document, History)
    except msgspec.ValidationError as error:
        raise Unreadable(
            f"the hand's fields are not in order: {error}".replace("`", ""), chunk.line
        ) from None
    history.variant = history.variant.strip().upper()
    fields = Fields(history, chunk)
    if history.variant not in VARIANTS:
        raise fields.fault("variant", f"{history.variant[:20]!r} is not one of {', '.join(VARIANTS)}")

    game_id, options = VARIANTS[history.variant]
    seats = [f"p{seat + 1}" for seat in range(fields.seats)]
    names = player_ids(fields.per_seat("players"), seats) if history.players else seats
    metadata = {key: str(document[key]) for key in _DESCRIPTIVE if key in document}
    game = Transcript(game_id, names, dict(options), metadata)

    narration = _set_up(game, fields)
    narration.tell(history.actions, _action_lines(history.actions, fields))
    if history.finishing_stacks:
        narration.table_known_hands(fields.line("finishing_stacks"))
        fields.each("finishing_stacks")
        game.declare(fields.line("finishing_stacks"), final={"stacks": history.finishing_stacks})
    return game


def _plain_fields(text: str) -> dict[str, Any] | None:
    """Programs write one field to a line, in the part of TOML that is JSON but for its quotes.

    Decoding those as JSON is many times as fast. Anything else gives None, and is left to the TOML parser.
    """
    if any(mark in text for mark in ('"', "\\", "{", "null")):
        return None
    fields = [line.partition(" = ") for line in text.replace("'", '"').split("\n") if line]
    try:
        document = {key: msgspec.json.decode(value) for key, _, value in fields if key.isidentifier()}
    except (msgspec.DecodeError, RecursionError):
        return None
    return document if len(document) == len(fields) else None


def _toml(chunk: Chunk) -> dict[str, Any]:
    """The parser's memory grows with the square of a dotted key's length."""
    if _DEEP_KEY.search(chunk.text):
        raise Unreadable(f"a key is nested past the limit of {MAX_NESTING}", chunk.line)
    return tomllib.loads(chunk.text)


def _parsed(chunk: Chunk) -> dict[str, Any]:
    try:
        return _plain_fields(chunk.text) or _toml(chunk)
    except RecursionError:
        raise Unreadable("the TOML is nested too deeply", chunk.line) from None
    except ValueError as error:
        found = _TOML_LINE.search(str(error))
        line = chunk.line + (int(found[1]) - 1 if found else 0)
        raise Unreadable(f"this is not TOML: {_TOML_LINE.sub('', str(error))[:200]}", line) from None


def _set_up(game: Transcript, fields: Fields) -> Narration:
    """Say in options what options can say of the stakes, and set up the rest."""
    stacks = fields.each("starting_stacks")
    antes = fields.forced("antes") if fields.history.antes else [0] * fields.seats
    blinds = [0] * fields.seats if game.game == "G070" else fields.forced("blinds_or_straddles")
    setup: dict[str, Any] = {"stacks": stacks} | ({"decimals": fields.decimals} if fields.decimals else {})

    # Without trimming, a player who cannot pay the whole ante still plays for all the antes.
    if len(set(antes)) == 1 and (fields.history.ante_trimming_status or min(stacks) >= antes[0]):
        game.variant["ante"] = antes[0]
    else:
        game.variant["ante"], setup["antes"] = 0, antes
    game.add(fields.line("starting_stacks"), "setup", **setup)

    if game.game == "G070":
        game.variant |= {"bring_in": fields.one("bring_in"), "small_bet": fields.smallest_bet()}
    else:
        _set_blinds(game, fields, blinds)
    behind = [stack - ante for stack, ante in zip(stacks, antes, strict=True)]
    return Narration(game, behind, [abs(blind) for blind in blinds], fields.decimals)


def _set_blinds(game: Transcript, fields: Fields, blinds: list[int]) -> None:
    """A negative blind is one that a newcomer posts: it is live, and does not move the first turn."""
    bet = fields.smallest_bet()
    small, big, *straddles = fields.each("blinds_or_straddles")
    game.variant |= {"small_blind": min(abs(small), bet), "big_blind": bet}
    if big != bet or not 0 <= small <= big or any(straddles):
        order = [1, 0] if fields.seats == 2 else range(fields.seats)
        last = max(reversed(order), key=blinds.__getitem__) if any(blinds) else -1
        posted = [abs(blind) for blind in blinds]
        game.add(
            fields.line("blinds_or_straddles"), "post_blinds", blinds=posted, opener=(last + 1) % fields.seats
        )


def _action_lines(actions: list[str], fields: Fields) -> list[int]:
    text, line = fields.chunk.text, fields.line("actions")
    position = fields.start("actions")
    if "]" in text[position:].partition("\n")[0]:
        return [line] * len(actions)

    lines = []
    for action in actions:
        if (found := text.find(action, position)) >= 0:
            line += text.count("\n", position, found)
            position = found + len(action)
        lines.append(line)
    return lines
