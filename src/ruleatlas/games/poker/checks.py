"""What cannot be at a poker table."""

from collections.abc import Sequence

from ruleatlas.core import Impossible
from ruleatlas.games.poker.dealing import PACK, Dealing, piles
from ruleatlas.games.poker.table import UNKNOWN, Table

CARDS_MAY_BE_DUE = ("dealing", "drawing", "reshuffling")


def verify_table(rules: Dealing, table: Table) -> None:
    if sum(table.stacks) + table.pot != sum(table.buy_ins):
        raise Impossible("the chips on the table are not those that were bought", "/stacks")
    if table.street >= len(rules.streets):
        raise Impossible("this game has no such street", "/street")
    if len({*table.folded, *table.shown}) != len(table.folded) + len(table.shown):
        raise Impossible("a player has folded or shown twice", "/folded")

    if table.phase == "waiting":
        _verify_waiting(rules, table)
        return
    _verify_cards(table)
    if table.eliminated or table.phase == "ended":
        _verify_eliminated(rules, table)
    if table.pots:
        _verify_pots(table)
    if table.phase != "ended":
        _verify_hand(rules, table)
    elif table.pot or not table.hands_played:
        raise Impossible("the hand has ended and is not settled", "/phase")


def _verify_waiting(rules: Dealing, table: Table) -> None:
    set_up = {field: getattr(table, field) for field in ("button", "buy_ins", "decimals", "posts")}
    if table != Table(stacks=table.buy_ins, **set_up, **rules.cleared()):
        raise Impossible("a hand has begun though nothing is dealt", "/phase")


def _verify_cards(table: Table) -> None:
    cards: list[str] = []
    for pile in piles(table):
        cards += pile
    unknown = cards.count(UNKNOWN) if table.observed else 0
    if len(cards) != len(PACK) or len(PACK.difference(cards)) != unknown:
        raise Impossible("the cards in play are not exactly the pack")
    if table.observed and (
        UNKNOWN in table.board or any(UNKNOWN in table.hands[seat] for seat in table.shown)
    ):
        raise Impossible("a card that all can see is unknown")


def _verify_eliminated(rules: Dealing, table: Table) -> None:
    out = sorted(seat for group in table.eliminated for seat in group)
    gone = rules.seats if table.phase == "ended" else table.folded
    broke = {seat for seat in gone if not table.stacks[seat]}
    if (
        len(set(out)) != len(out)
        or not broke.issuperset(out)
        or (table.phase == "ended" and len(out) < len(broke))
    ):
        raise Impossible("the eliminated players are not those without chips", "/eliminated")


def _verify_pots(table: Table) -> None:
    if not table.hands_played:
        raise Impossible("a pot is awarded though no hand has ended", "/pots")
    for pot in table.pots:
        if sum(award.chips for award in pot.awards) != pot.chips:
            raise Impossible("a pot's awards do not add up", "/pots")


def _verify_hand(rules: Dealing, table: Table) -> None:
    live = rules.live(table)
    if len(live) < 2:
        raise Impossible("play goes on in a hand that is decided", "/folded")
    _verify_street(rules, table, live)
    if table.phase in ("betting", "bring_in"):
        _verify_turn(rules, table, live)
    elif table.phase in ("dealing", "showdown") and not table.observed:
        raise Impossible("a hand whose pack is known waits for no cards", "/phase")
    elif table.phase == "showdown" and (
        table.street < len(rules.streets) - 1 or len(table.shown) == len(live)
    ):
        raise Impossible("no showdown is open", "/phase")


def _verify_street(rules: Dealing, table: Table, live: Sequence[int]) -> None:
    street = rules.due(table)
    missing = {street.board - len(table.board), *(street.hole - len(table.hands[seat]) for seat in live)}
    if missing != {0} and (min(missing) < 0 or table.phase not in CARDS_MAY_BE_DUE):
        raise Impossible(f"the cards that are out do not fit the {street.name}", "/hands")
    if missing == {0} and table.phase == "dealing":
        raise Impossible("no card is due", "/phase")
    if len(table.burns) > table.street or max(map(len, table.hands)) > street.hole:
        raise Impossible("too many cards have left the stock", "/stock")


def _verify_turn(rules: Dealing, table: Table, live: Sequence[int]) -> None:
    seat, current = table.turn, table.round
    waiting = table.bets[seat] < current.price or current.acted[seat] is None
    if seat not in live or not table.stacks[seat] or not waiting or table.shown:
        raise Impossible("the player to act has no decision", "/turn")
    if current.price < max(table.bets[each] for each in live):
        raise Impossible("a bet is above the price of a call", "/round/price")
    if rules.structure == "fixed_limit" and current.price >= current.last_full + current.step:
        raise Impossible("the bet is above the limit", "/round/price")
