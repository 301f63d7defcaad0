"""Dominoes: the draw game, the block game and All Fives. A tile is written 3-5 or 5-3."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Result,
    Seat,
    Variant,
    between,
    draw,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import PackLaw, Piece, Pile, check_holds, concealed

End = Literal["left", "right", "up", "down"]


class Law(Laws):
    DEAL = (
        "Two players get seven tiles each and more players five; in the block game all get seven, and with the"
        " double-nine `set` ten. The rest are the boneyard."
    )
    OPENING = (
        "The highest double that was dealt opens, or else the heaviest tile, a tie going to the higher end."
    )
    MATCHING = "In turn, add a tile to an open end that shows one of its numbers."
    DRAWING = (
        "A player who can play must. One who cannot draws tiles singly until able, and passes only when the boneyard"
        " is empty. In the block game nobody draws."
    )
    FIVES = (
        "In All Fives, a play scores the total of the open ends if that is a multiple of five; a double at an end"
        " counts both halves. Once the first double has a tile on each side it stops counting, and opens the arms up"
        " and down, which count when begun. What a hand awards is rounded to the nearest five."
    )
    DOMINO = "Whoever plays their last tile wins the hand, and scores the pips that the opponents hold."
    BLOCKED = (
        "When all pass in succession, the side with fewest pips wins the hand and scores the opponents' pips less"
        " its own. A tie for fewest scores nothing."
    )
    HIGHEST_TOTAL = (
        "With a `target`, the highest total wins when a hand ends with a side on it or above; a tie plays on. A single"
        " hand of All Fives also goes to the highest total."
    )


class Options(Variant):
    game: Annotated[Literal["draw", "block", "all_fives"], note("Which game is played.")] = "draw"
    target: Annotated[int, between(0, 1000), note("The total that ends the game; 0 plays one hand.")] = 0
    set: Annotated[Literal[6, 9], note("The highest double of the set.")] = 6
    teams: Annotated[bool, note("Four play as two teams, which pool their pips and scores.")] = False


class Table(ScoredTable, kw_only=True):
    phase: Literal["dealing", "playing", "ended"]
    boneyard: Pile = []
    line: Pile = []
    """From left to right, each tile written as it lies."""
    up: Pile = []
    down: Pile = []
    """From the spinner outwards."""
    spinner: Piece | None = None
    passes: Annotated[int, between(0, 4)] = 0
    fives: list[Count]
    """What each side has scored in the play of this hand."""

    @property
    def arms(self) -> dict[End, Pile]:
        return {"up": self.up, "down": self.down}

    @property
    def ends(self) -> dict[End, str]:
        """The number that each open end shows."""
        if not self.line:
            return {}
        ends: dict[End, str] = {"left": self.line[0][0], "right": self.line[-1][-1]}
        if self.spinner and self.spinner in self.line[1:-1]:
            ends |= {end: (arm or [self.spinner])[-1][-1] for end, arm in self.arms.items()}
        return ends

    @property
    def count(self) -> int:
        if len(self.line) <= 1:
            return pips(self.line)
        outermost = [self.line[0][::-1], self.line[-1], *self.up[-1:], *self.down[-1:]]
        return sum(int(tile[-1]) * (1 + is_double(tile)) for tile in outermost)


class View(ScoredView, kw_only=True):
    boneyard: Pile
    line: Pile
    up: Pile
    down: Pile
    spinner: str | None
    fives: list[int]


def upright(tile: str) -> str:
    """The tile's one name in a hand: its lower end first."""
    return min(tile, tile[::-1])


def is_double(tile: str) -> bool:
    return tile[0] == tile[-1]


def pips(tiles: Iterable[str]) -> int:
    return sum(int(tile[0]) + int(tile[-1]) for tile in tiles)


def opening_tile(table: Table) -> str:
    dealt = (tile for hand in table.hands for tile in hand)
    return max(dealt, key=lambda tile: (is_double(tile), pips([tile]), tile[-1]))


def plays(table: Table) -> list[Json]:
    if not table.line:
        return [{"tile": opening_tile(table)}]
    ends = table.ends.items()
    return [
        {"tile": tile, "end": end} for tile in table.hands[table.turn] for end, shows in ends if shows in tile
    ]


class Dominoes(ScoredGame[Table]):
    about = About(
        scope="A hand or a match of the draw game, the block game or All Fives, alone or in teams.",
        basis="Western dominoes as commonly played",
        limitations=(
            "Every hand opens with the highest double, and the boneyard is drawn to its last tile.",
            "Mexican Train, Chicken Foot and trick games with dominoes are not covered.",
        ),
    )
    laws = (Law, *SCORED_LAWS)
    participants = Participants(2, 4)
    options: Options
    shows_hands = True

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(4) if options.teams else cls.participants

    @cached_property
    def pack(self) -> Pile:
        return [f"{low}-{high}" for high in range(self.options.set + 1) for low in range(high + 1)]

    @property
    def hand_size(self) -> int:
        if self.options.set == 9:
            return 10
        return 7 if self.players == 2 or self.options.game == "block" else 5

    @property
    def sides(self) -> int:
        return 2 if self.options.teams else self.players

    @property
    def all_fives(self) -> bool:
        return self.options.game == "all_fives"

    @cached_property
    def spellings(self) -> Pile:
        return sorted({*self.pack, *(tile[::-1] for tile in self.pack)})

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table, fives=[0] * self.sides)

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.boneyard, [upright(tile) for tile in table.line + table.up + table.down]

    def deal_values(self) -> Limits:
        return {"cards": self.spellings}

    def distribute(self, table: Table, cards: Pile) -> None:
        super().distribute(table, [upright(tile) for tile in cards])

    def begin_hand(self, table: Table, rest: Pile) -> None:
        first = opening_tile(table)
        table.phase, table.boneyard = "playing", rest
        table.turn = next(seat for seat in self.seats if first in table.hands[seat])

    # Playing

    @move(when=during(Law.MATCHING, "playing"), law=PackLaw.OWN_CARDS)
    def play(self, table: Table, actor: Seat, tile: Piece, end: End | None = None) -> None:
        """Play a tile. Name the end if it fits more than one."""
        tile = upright(tile)
        check_holds(actor, table.hands[actor], [tile])
        if table.line:
            self.attach(table, tile, end or self.only_end(table, tile))
        elif tile == opening_tile(table):
            table.line = [tile]
        else:
            raise Law.OPENING.broken(f"{who(actor)} must open with {opening_tile(table)}")

        table.hands[actor].remove(tile)
        table.turn, table.passes = self.after(actor), 0
        if self.all_fives:
            table.spinner = table.spinner or (tile if is_double(tile) else None)
            table.fives[self.side_of(actor)] += 0 if table.count % 5 else table.count
        if not table.hands[actor]:
            self.score_hand(table)

    def play_values(self) -> Limits:
        return {"tile": self.spellings}

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return iter(plays(table))

    def only_end(self, table: Table, tile: str) -> End:
        fitting = [end for end, shows in table.ends.items() if shows in tile]
        if not fitting:
            raise Law.MATCHING.broken(f"{tile} fits no end")
        if len(fitting) > 1:
            raise Law.MATCHING.needs(f"name the end for {tile}: {' or '.join(fitting)}")
        return fitting[0]

    def attach(self, table: Table, tile: str, end: End) -> None:
        shows = table.ends.get(end)
        if shows is None:
            raise Law.MATCHING.broken(f"no arm is open {end}")
        if shows not in tile:
            raise Law.MATCHING.broken(f"{tile} does not match the {shows} at that end")

        outwards = tile if tile[0] == shows else tile[::-1]
        if end == "left":
            table.line.insert(0, outwards[::-1])
        else:
            table.arms.get(end, table.line).append(outwards)

    def may_draw(self, table: Table) -> bool:
        return bool(table.boneyard) and self.options.game != "block"

    def check_unable(self, table: Table) -> None:
        if possible := plays(table):
            raise Law.DRAWING.broken(f"{who(table.turn)} can play {possible[0]['tile']}")

    @move(when=during(Law.DRAWING, "playing"))
    def draw(self, table: Table, actor: Seat) -> None:
        """Draw one tile from the boneyard."""
        self.check_unable(table)
        if not self.may_draw(table):
            raise Law.DRAWING.broken("there is no tile to draw")
        self.draw_from(table.boneyard, table, actor)

    @move(name="pass", when=during(Law.DRAWING, "playing"))
    def pass_(self, table: Table, actor: Seat) -> None:
        """Pass, when you can neither play nor draw."""
        self.check_unable(table)
        if self.may_draw(table):
            raise Law.DRAWING.broken(f"{who(actor)} must draw")
        table.turn, table.passes = self.after(actor), table.passes + 1
        if table.passes == self.players:
            self.score_hand(table)

    # Scoring

    def pips_held(self, table: Table) -> list[int]:
        return [sum(pips(table.hands[seat]) for seat in self.seats_of(side)) for side in range(self.sides)]

    def hand_winner(self, table: Table) -> int | None:
        if not all(table.hands):
            return self.side_of(table.hands.index([]))
        held = self.pips_held(table)
        return held.index(min(held)) if held.count(min(held)) == 1 else None

    def score_hand(self, table: Table) -> None:
        line = [{"fives": points} for points in table.fives]
        if (winner := self.hand_winner(table)) is not None:
            held, blocked = self.pips_held(table), all(table.hands)
            points = sum(held) - held[winner] * (1 + blocked)
            line[winner]["blocked" if blocked else "domino"] = (
                (points + 2) // 5 * 5 if self.all_fives else points
            )
        self.close_hand(table, line)

    def final_standings(self, table: Table) -> Result:
        if self.options.target or self.all_fives:
            return super().final_standings(table)
        if (winner := self.hand_winner(table)) is None:
            return draw(Law.BLOCKED, placings=self.placings(table.totals))
        return self.won_outright(table, winner, Law.BLOCKED if all(table.hands) else Law.DOMINO)

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        layout: Json = {"line": table.line, "up": table.up, "down": table.down, "spinner": table.spinner}
        return View(**self.shown(table, seat) | layout, boneyard=concealed(table.boneyard), fives=table.fives)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "ends": {end: int(shows) for end, shows in table.ends.items()},
            "boneyard": len(table.boneyard),
            "fives": self.by_seat(table.fives),
        }

    def verify_hand(self, table: Table) -> None:
        if len(table.fives) != self.sides:
            raise Impossible(f"scores are kept for {self.sides} sides", "/fives")
        if (table.phase == "ended") != (not all(table.hands) or table.passes >= self.players):
            raise Impossible("a hand ends just when a player is out or all have passed", "/phase")
        if not table.line and (table.phase == "ended" or opening_tile(table) not in table.hands[table.turn]):
            raise Impossible("the holder of the opening tile is to play it", "/turn")

        if (table.up or table.down) and "up" not in table.ends:
            raise Impossible("arms grow only from a spinner that is covered on both sides", "/spinner")
        for chain in (
            table.line,
            *([table.spinner, *arm] for arm in (table.up, table.down) if table.spinner),
        ):
            if any(inner[-1] != outer[0] for inner, outer in pairwise(chain)):
                raise Impossible("tiles that touch do not match", "/line")
