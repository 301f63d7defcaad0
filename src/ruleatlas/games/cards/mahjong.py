"""One hand of Mahjong, without scoring. Seat 0 is East unless another dealer is set up."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Result,
    Seat,
    Secret,
    Variant,
    draw,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.cards.dealing import TABLE_LAWS, CardGame, CardTable, CardView
from ruleatlas.games.cards.guards import during, each_card, known, passing
from ruleatlas.games.cards.mahjong_tiles import CHOWS, FLOWERS, TILES, Shape, is_set, winning_shape
from ruleatlas.games.cards.pack import Piece, Pile, check_holds, concealed, without

Call = Literal["pass", "chow_low", "chow_middle", "chow_high", "pung", "kong", "win"]
PLACES_IN_CHOW = {"chow_low": 0, "chow_middle": 1, "chow_high": 2}
PRIORITY = {"pass": 0, **dict.fromkeys(PLACES_IN_CHOW, 1), "pung": 2, "kong": 2, "win": 3}
MOST_KONGS = 4


class Law(Laws):
    SETUP = "The dealer is East. That is seat 0, unless another is set up before the deal."
    DEAL = (
        "Tiles go out singly from East until each player has thirteen, and East takes one more. The last"
        " {options.dead_wall} are the dead wall. The suits are 1m to 9m, 1p to 9p and 1s to 9s; the winds Ew, Sw, Ww"
        " and Nw; the dragons Rd, Gd and Wd."
    )
    DISCARDING = (
        "A turn ends with a discard. If nobody claims it, the next player is dealt a tile from the wall."
    )
    CLAIMS = (
        "The other three answer each discard unseen. A win beats a pung or kong, which beats a chow, and the nearest"
        " winner in turn prevails unless there are `multiple_winners`. The claimer lays out the set and plays on."
    )
    CHOW = (
        "A chow is three consecutive numbers of a suit, and only the next player may claim a discard for one."
    )
    KONGS = (
        "Just after drawing you may declare four concealed tiles, or add a fourth to your exposed pung, which another"
        " player may rob to win. Any kong needs a tile in the live wall, and the table may have no more than four."
    )
    REPLACEMENTS = (
        "A kong draws from the dead wall, which the live wall's last tile refills; with no dead wall it draws that"
        " tile. Under `flowers` the tiles 1f to 8f are laid out and replaced in the same way."
    )
    WINNING_HAND = (
        "Four sets and a pair win, on a tile just drawn or claimed. With `special_hands`, so do seven different pairs"
        " and the thirteen orphans, if wholly concealed."
    )
    EXHAUSTED_WALL = "The last discard may be claimed only to win. Otherwise the hand is drawn."


class Options(Variant):
    flowers: Annotated[bool, note("Eight bonus tiles are added.")] = False
    special_hands: Annotated[bool, note("Seven pairs and thirteen orphans also win.")] = True
    multiple_winners: Annotated[bool, note("Everyone who claims a discard to win does win.")] = False
    dead_wall: Annotated[Literal[14, 0], note("How many tiles are kept back for replacements.")] = 14


class Meld(Data):
    kind: Literal["chow", "pung", "kong", "concealed_kong"]
    tiles: Pile


class Win(Data):
    player: Seat
    shape: Shape


class Table(CardTable, kw_only=True):
    phase: Literal["dealing", "playing", "claiming", "robbing", "ended"]
    wall: Pile = []
    dead_wall: Pile = []
    melds: PerSeat[list[Meld]]
    flowers: PerSeat[Pile]
    discards: PerSeat[Pile]
    just_drew: bool = False
    offered: Piece | None = None
    """The discard, or the tile for a kong, that the others are answering or have won on."""
    responses: PerSeat[Call | None]
    wins: list[Win] = []


class View(CardView, kw_only=True):
    wall: Pile
    dead_wall: Pile
    melds: list[list[Meld]]
    flowers: list[Pile]
    discards: list[Pile]
    offered: str | None
    own_response: Call | None


class Mahjong(CardGame[Table]):
    about = About(
        scope="One hand: the wall, claims and their priority, kongs, flowers and winning shapes.",
        basis="The structure common to Chinese forms of Mahjong",
        limitations=(
            "There is no scoring, no minimum value for a win, and no round of several hands.",
            "Rules of particular forms, such as riichi, furiten, jokers and sixteen tiles, are not covered.",
        ),
    )
    laws = (*TABLE_LAWS, Law)
    participants = Participants(4)
    options: Options
    hand_size = 13

    @cached_property
    def pack(self) -> Pile:
        return [tile for tile in TILES for _ in range(4)] + [*FLOWERS] * self.options.flowers

    def initial(self) -> Table:
        empty = {field: self.no_cards() for field in ("melds", "flowers", "discards")}
        table = self.laid(Table, responses=[None] * 4, **empty)
        table.dealer = 0
        return table

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        melds = (meld.tiles for melds in table.melds for meld in melds)
        offered = [table.offered] if table.offered else []
        return table.wall, table.dead_wall, offered, *melds, *table.flowers, *table.discards

    def forehand(self, table: Table) -> int:
        return table.dealer

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase in ("claiming", "robbing"):
            return [seat for seat in self.seats if seat != table.turn and table.responses[seat] is None]
        return super().to_act(table)

    # The wall

    def begin_hand(self, table: Table, rest: Pile) -> None:
        live = len(rest) - self.options.dead_wall
        table.wall, table.dead_wall = rest[:live], rest[live:]
        self.draw_tile(table, table.dealer)
        for seat in self.dealt_to(table)[1:]:
            self.replace_flowers(table, seat)

    def draw_tile(self, table: Table, seat: int) -> None:
        table.phase, table.turn, table.just_drew = "playing", seat, True
        self.draw_from(table.wall, table, seat)
        self.replace_flowers(table, seat)

    def draw_replacement(self, table: Table, seat: int) -> None:
        table.dead_wall.append(table.wall.pop())
        self.draw_from(table.dead_wall, table, seat)

    def replace_flowers(self, table: Table, seat: int) -> None:
        while table.hands[seat][-1] in FLOWERS:
            table.flowers[seat].append(table.hands[seat].pop())
            if table.wall:
                self.draw_replacement(table, seat)
            else:
                table.phase = "ended"

    # A turn

    def after_a_draw(self, table: Table) -> None:
        """The player in turn has just drawn."""
        if table.phase != "playing" or not table.just_drew:
            raise Law.DISCARDING.broken(f"{who(table.turn)} has not just drawn a tile")

    def kong_possible(self, table: Table) -> None:
        """The live wall has a tile, and there are fewer than four kongs."""
        if not table.wall:
            raise Law.KONGS.broken("the live wall is empty")
        if sum(len(meld.tiles) == 4 for melds in table.melds for meld in melds) >= MOST_KONGS:
            raise Law.KONGS.broken(f"there are {MOST_KONGS} kongs already")

    @move(when=during(Law.DISCARDING, "playing"), law=Law.DISCARDING)
    def discard(self, table: Table, actor: Seat, tile: Piece) -> None:
        """Discard a tile."""
        self.offer(table, tile)
        table.phase = "claiming"

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card(table.hands[actor], "tile")

    def offer(self, table: Table, tile: str) -> None:
        self.remove(table, table.turn, [tile])
        table.offered = tile

    def remove(self, table: Table, seat: int, tiles: Pile) -> None:
        check_holds(seat, table.hands[seat], tiles)
        table.hands[seat] = without(table.hands[seat], tiles)

    @move(when=after_a_draw, weight=3)
    def declare_win(self, table: Table, actor: Seat) -> None:
        """Win on the tile that you drew."""
        table.phase, table.wins = "ended", [Win(actor, self.shape(actor, table.hands[actor]))]

    def shape(self, seat: int, tiles: Pile) -> Shape:
        shape = winning_shape(tiles, self.options.special_hands)
        if shape is None:
            raise Law.WINNING_HAND.broken(f"{who(seat)}'s tiles do not make a winning hand")
        return shape

    @move(when=(after_a_draw, kong_possible), law=Law.KONGS)
    def declare_kong(self, table: Table, actor: Seat, tile: Secret[Piece]) -> None:
        """Lay down four concealed tiles, face down."""
        self.remove(table, actor, [tile] * 4)
        table.melds[actor].append(Meld("concealed_kong", [tile] * 4))
        self.after_kong(table, actor)

    def declare_kong_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        hand = table.hands[actor]
        return each_card((tile for tile in hand if hand.count(tile) == 4), "tile")

    @move(when=(after_a_draw, kong_possible), law=Law.KONGS)
    def add_to_pung(self, table: Table, actor: Seat, tile: Piece) -> None:
        """Make a kong of your exposed pung, unless another player robs the tile."""
        if pung_of(tile) not in table.melds[actor]:
            raise Law.KONGS.broken(f"{who(actor)} has no exposed pung of that tile")
        self.offer(table, tile)
        table.phase = "robbing"

    def add_to_pung_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card((tile for tile in table.hands[actor] if pung_of(tile) in table.melds[actor]), "tile")

    def after_kong(self, table: Table, seat: int) -> None:
        table.phase, table.turn, table.just_drew = "playing", seat, True
        self.draw_replacement(table, seat)
        self.replace_flowers(table, seat)

    # Claims

    @move(when=during(Law.CLAIMS, "claiming", "robbing"), law=Law.CLAIMS)
    def respond(self, table: Table, actor: Seat, call: Secret[Call]) -> None:
        """Pass on the tile, or claim it. A chow is called by the place that the tile takes in it."""
        self.check_response(table, actor, call)
        table.responses[actor] = call
        if not self.to_act(table):
            self.resolve(table)

    def respond_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return passing(self.check_response, table, actor, ({"call": call} for call in PRIORITY))

    def respond_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        return max(self.respond_choices(table, actor), key=lambda params: PRIORITY[params["call"]])

    def check_response(self, table: Table, seat: int, call: str) -> None:
        tile = known(table.offered, "offered")
        if call == "win":
            self.shape(seat, [*table.hands[seat], tile])
        elif call != "pass":
            if table.phase == "robbing":
                raise Law.KONGS.broken("a kong may be robbed only to win")
            if not table.wall:
                raise Law.EXHAUSTED_WALL.broken("this is the last discard")
            check_holds(seat, table.hands[seat], without(self.claimed_set(table, seat, call).tiles, [tile]))

    def claimed_set(self, table: Table, seat: int, call: str) -> Meld:
        tile = known(table.offered, "offered")
        if call == "pung":
            return pung_of(tile)
        if call == "kong":
            self.kong_possible(table)
            return Meld("kong", [tile] * 4)

        if seat != self.after(table.turn):
            raise Law.CHOW.broken(f"{who(seat)} is not the next player")
        for tiles in CHOWS.values():
            if tiles[PLACES_IN_CHOW[call]] == tile:
                return Meld("chow", tiles.copy())
        raise Law.CHOW.broken(f"no chow has {tile} in that place")

    def resolve(self, table: Table) -> None:
        tile = known(table.offered, "offered")
        calls = {seat: known(table.responses[seat], "responses") for seat in self.round_from(table.turn)[1:]}
        claimer = max(calls, key=lambda seat: PRIORITY[calls[seat]])
        table.responses = [None] * 4

        if calls[claimer] == "win":
            winners = (
                [seat for seat in calls if calls[seat] == "win"]
                if self.options.multiple_winners
                else [claimer]
            )
            table.wins = [Win(seat, self.shape(seat, [*table.hands[seat], tile])) for seat in winners]
            table.phase = "ended"
            return

        if calls[claimer] != "pass":
            self.expose(table, claimer, self.claimed_set(table, claimer, calls[claimer]))
        elif table.phase == "robbing":
            melds = table.melds[table.turn]
            melds[melds.index(pung_of(tile))] = Meld("kong", [tile] * 4)
            self.after_kong(table, table.turn)
        else:
            table.discards[table.turn].append(tile)
            table.phase = "ended"
            if table.wall:
                self.draw_tile(table, self.after(table.turn))
        table.offered = None

    def expose(self, table: Table, seat: int, meld: Meld) -> None:
        self.remove(table, seat, without(meld.tiles, [known(table.offered, "offered")]))
        table.melds[seat].append(meld)
        if meld.kind == "kong":
            self.after_kong(table, seat)
        else:
            table.phase, table.turn, table.just_drew = "playing", seat, False

    def played_result(self, table: Table) -> Result | None:
        if table.phase != "ended":
            return None
        if not table.wins:
            return draw(Law.EXHAUSTED_WALL)
        return win((each.player for each in table.wins), Law.WINNING_HAND, table.wins[0].shape)

    # What is shown, and what cannot be

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        return seat == owner or any(each.player == owner for each in table.wins)

    def view(self, table: Table, seat: int | None) -> View:
        melds = [
            melds if self.sees_hand(table, seat, owner) else [face_up(meld) for meld in melds]
            for owner, melds in enumerate(table.melds)
        ]
        return View(
            **self.shown(table, seat),
            wall=concealed(table.wall),
            dead_wall=concealed(table.dead_wall),
            melds=melds,
            flowers=table.flowers,
            discards=table.discards,
            offered=table.offered,
            own_response=None if seat is None else table.responses[seat],
        )

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "wall": len(table.wall),
            "sets": [len(melds) for melds in table.melds],
            "offered": table.offered,
            "wins": table.wins,
            "discarder": table.turn if table.offered else None,
        }

    def verify_hand(self, table: Table) -> None:
        if not all(is_set(meld.kind, meld.tiles) for melds in table.melds for meld in melds):
            raise Impossible("a set on the table is no chow, pung or kong", "/melds")
        if len(table.dead_wall) != self.options.dead_wall:
            raise Impossible(f"the dead wall keeps {self.options.dead_wall} tiles", "/dead_wall")
        if table.phase == "ended":
            return

        playing = table.phase == "playing"
        for seat, hand in enumerate(table.hands):
            size = len(hand) + 3 * len(table.melds[seat])
            if size != 13 + (playing and seat == table.turn) or not set(hand).isdisjoint(FLOWERS):
                raise Impossible("a hand has the wrong tiles", "/hands")
        if playing != (table.offered is None) or table.wins or not self.to_act(table):
            raise Impossible("a tile is on offer just while somebody is to answer it", "/offered")
        self.verify_claims(table)

    def verify_claims(self, table: Table) -> None:
        for seat, response in enumerate(table.responses):
            if response:
                self.check_response(table, seat, response)
        if table.phase == "robbing":
            self.kong_possible(table)
            if pung_of(known(table.offered, "offered")) not in table.melds[table.turn]:
                raise Impossible("the tile for a kong has no pung", "/offered")


def pung_of(tile: str) -> Meld:
    return Meld("pung", [tile] * 3)


def face_up(meld: Meld) -> Meld:
    """A set as the other players see it."""
    return Meld(meld.kind, concealed(meld.tiles)) if meld.kind == "concealed_kong" else meld
