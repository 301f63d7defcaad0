"""Random hands that PokerKit deals and plays, followed here move by move and then read as hand histories."""

import random

import pytest

from ruleatlas.records import check, read
from tests.games.scripts import act, seated, turn

pokerkit = pytest.importorskip("pokerkit")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

UNIT = 5040
"""Every amount is a multiple, so that no pot leaves odd chips, which PokerKit gives all to one winner."""
BY_HAND = ("HOLE_DEALING", "BOARD_DEALING", "HOLE_CARDS_SHOWING_OR_MUCKING")
AUTOMATIONS = tuple(each for each in pokerkit.Automation if each.name not in BY_HAND)

BLINDS = {"ante": UNIT, "small_blind": UNIT, "big_blind": 2 * UNIT}
LIMIT = BLINDS | {"betting": "fixed_limit", "max_raises": 4}
STUD = {"ante": UNIT, "bring_in": UNIT, "small_bet": 2 * UNIT}
LOWBALL = {"ranking": "deuce_to_seven"}
GAMES = {
    "NT": ("G068", BLINDS, 9),
    "FT": ("G068", LIMIT, 9),
    "PO": ("G069", BLINDS, 9),
    "FO/8": ("G069", LIMIT | {"hi_lo": True}, 9),
    "F7S": ("G070", STUD, 6),
    "F7S/8": ("G070", STUD | {"game": "hi_lo"}, 6),
    "FR": ("G070", STUD | {"game": "razz"}, 6),
    "N2L1D": ("G071", BLINDS | LOWBALL, 6),
    "F2L3D": ("G071", LIMIT | LOWBALL | {"draws": 3}, 4),
}


def their_game(variant):
    forced = UNIT if GAMES[variant][0] == "G070" else (UNIT, 2 * UNIT)
    bets = (2 * UNIT, 4 * UNIT) if variant.startswith("F") else (2 * UNIT,)
    return pokerkit.HandHistory.game_types[variant](AUTOMATIONS, True, UNIT, forced, *bets)


def named(cards):
    return [repr(card).upper() for card in cards]


def follow_bet(state, match, rng):
    seat, ours = state.actor_index, match.summary()
    if not state.checking_or_calling_amount and ours["to_call"] is None:
        state.check_or_call()  # PokerKit asks for a check from the last player with chips
        return
    assert (turn(match), ours["to_call"]) == ([seat], state.checking_or_calling_amount)

    totals = compare_raises(state, ours)
    if totals and rng.random() < 0.35:
        to = rng.choice([totals[0], totals[0], totals[-1], rng.choice(totals)])
        opening = max(state.bets) <= state.bring_in
        state.complete_bet_or_raise_to(to)
        act(match, seat, "bet" if opening else "raise", to=to)
    elif ours["to_call"] and rng.random() < 0.2:
        state.fold()
        act(match, seat, "fold")
    else:
        state.check_or_call()
        act(match, seat, "call" if ours["to_call"] else "check")


def compare_raises(state, ours):
    """The totals that both allow."""
    size, price = state.street.min_completion_betting_or_raising_amount, max(state.bets)
    fixed = state.streets[-1].min_completion_betting_or_raising_amount > 2 * UNIT
    if fixed and (price >= 4 * size or (price % size and price != state.bring_in)):
        return []  # PokerKit has a cap of its own, and no half-bet rule for all-ins
    if not state.can_complete_bet_or_raise_to():
        # PokerKit also bars a raise that nobody has the chips to call.
        others = [seat for seat in state.player_indices if state.statuses[seat] and seat != state.actor_index]
        assert not ours["raise_to"] or all(state.bets[seat] + state.stacks[seat] <= price for seat in others)
        return []

    lowest, highest = (
        state.min_completion_betting_or_raising_to_amount,
        state.max_completion_betting_or_raising_to_amount,
    )
    assert ours["raise_to"][0] == lowest
    if fixed:
        return [lowest]
    assert ours["raise_to"][1] == highest
    return range(lowest, highest + 1, UNIT)


def follow_step(state, match, rng):
    if state.can_deal_hole():
        dealing = state.deal_hole(len(state.hole_dealing_statuses[state.hole_dealee_index]))
        match.apply("deal_to", player=dealing.player_index, cards=named(dealing.cards))
    elif state.can_deal_board():
        match.apply("deal_board", cards=named(state.deal_board().cards))
    elif state.can_post_bring_in():
        act(match, state.post_bring_in().player_index, "bring_in")
    elif state.can_stand_pat_or_discard():
        seat = state.stand_patter_or_discarder_index
        cards = named(state.stand_pat_or_discard(rng.sample(state.hole_cards[seat], rng.randint(0, 2))).cards)
        act(match, seat, "discard" if cards else "stand_pat", **({"cards": cards} if cards else {}))
    elif state.can_show_or_muck_hole_cards():
        seat = state.show_or_muck_hole_cards(True).player_index
        if seat in turn(match):
            act(match, seat, "show")
    else:
        follow_bet(state, match, rng)


def compare_hand(variant, seed, path):
    game_id, options, most = GAMES[variant]
    rng, players = random.Random(seed), 2 + seed % (most - 1)
    random.seed(seed)  # PokerKit shuffles with the shared generator
    stacks = [UNIT * rng.randint(4, 60) for _ in range(players)]
    game, match = their_game(variant), seated(game_id, players, **options)
    state = game(stacks, players)
    match.apply("setup", stacks=stacks)
    while state.status:
        follow_step(state, match, rng)
    assert match.summary()["stacks"] == state.stacks, seed

    path.write_text(pokerkit.HandHistory.from_game_state(game, state).dumps())
    [verdict] = map(check, read(path))
    assert (verdict["issues"], verdict["final"]["stacks"]) == ([], state.stacks), seed


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 28), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_random_hands(variant, seeds, tmp_path):
    for seed in seeds:
        compare_hand(variant, seed, tmp_path / "hand.phh")
