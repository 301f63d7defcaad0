"""Random play beside independent engines."""

import re
from itertools import product
from random import Random

import pytest

from ruleatlas.games.cards.bridge_scoring import Contract, contract_items
from tests.games.cards.tables import act, data, deal, passes, phase, playable, score, seated, turn
from tests.support import listed

SEEDS = range(8)
SYMBOLS = str.maketrans("♣♦♥♠", "CDHS")


def test_every_bridge_score_beside_endplay():
    types = pytest.importorskip("endplay.types")
    cases = product(range(1, 8), ("C", "D", "H", "S", "NT"), range(3), range(14), (False, True))
    for level, strain, doubled, tricks, vulnerable in cases:
        theirs = types.Contract(f"{level}{strain}N{'x' * doubled}")
        theirs.result = tricks - 6 - level
        ours = contract_items(Contract(level, strain, 0, doubled), tricks, vulnerable)
        assert sum(ours.values()) == theirs.score(types.Vul.both if vulnerable else types.Vul.none)


def card_named(name):
    """Our name for a card that OpenSpiel writes as HJ, JH or ♥10."""
    name = name.translate(SYMBOLS).replace("10", "T")
    return name[::-1] if name[0] in "CDHS" else name


class Peer:
    """An OpenSpiel game, played at random."""

    def __init__(self, name, seed):
        self.state = pytest.importorskip("pyspiel").load_game(name).new_initial_state()
        self.rng = Random(seed)

    def names(self):
        return [self.state.action_to_string(action) for action in self.state.legal_actions()]

    def take(self, name=None):
        name = name or self.rng.choice(self.names())
        self.state.apply_action(self.state.legal_actions()[self.names().index(name)])
        return name

    def cards(self, count):
        return [card_named(self.take()) for _ in range(count)]

    def play_beside(self, match, leads_differ=False):
        while phase(match) == "playing":
            assert turn(match) == self.state.current_player()
            ours, theirs = playable(match), set(map(card_named, self.names()))
            assert ours >= theirs if leads_differ and not data(match)["trick"]["cards"] else ours == theirs
            match.apply("play", card=card_named(self.take()))
        assert self.state.is_terminal()


@pytest.mark.parametrize("seed", SEEDS)
def test_bridge(seed):
    peer, match = Peer("bridge(use_double_dummy_result=false)", seed), seated("bridge", 4)
    pack = peer.cards(52)
    match.apply("deal", cards=pack[1:] + pack[:1])
    while phase(match) == "bidding":
        ours = {name: {"Dbl": "X", "RDbl": "XX"}.get(name, name.translate(SYMBOLS)) for name in peer.names()}
        assert {each["call"] for each in listed(match, "call")} == set(ours.values())
        match.apply("call", call=ours[peer.take(peer.rng.choice(["Pass"] * 3 + peer.names()[:6]))])
    peer.play_beside(match)
    assert match.summary()["score_ns"] == peer.state.returns()[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_hearts(seed):
    peer, match = Peer("hearts(qs_breaks_hearts=false)", seed), seated("hearts", 4)
    peer.take("Left")
    match.apply("deal", cards=peer.cards(52))
    for seat in range(4):
        act(match, seat, "pass_cards", cards=peer.cards(3))
    peer.play_beside(match)
    assert score(match) == [26 - each for each in peer.state.returns()]


@pytest.mark.parametrize("seed", SEEDS)
def test_spades(seed):
    peer, match = Peer("spades", seed), seated("spades", 4)
    match.apply("deal", cards=peer.cards(52))
    for _ in range(4):
        match.apply("bid", tricks=int(peer.take(peer.rng.choice(["1", "2", "3", "4"]))))
    peer.play_beside(match, leads_differ=True)  # There, trumping does not break spades.
    assert score(match) == peer.state.returns()


@pytest.mark.parametrize(
    ("seed", "game"), list(product(range(2), ["diamonds", "hearts", "spades", "clubs", "grand", "null"]))
)
def test_skat(seed, game):
    peer, match = Peer("skat", f"{seed}{game}"), seated("skat", 3, auction=True)
    pack = peer.cards(32)
    owners = [0] * 3 + [1] * 3 + [2] * 3 + [3] * 2 + [0] * 4 + [1] * 4 + [2] * 4 + [0] * 3 + [1] * 3 + [2] * 3
    *hands, skat = [
        " ".join(card for card, owner in zip(pack, owners, strict=True) if owner == seat) for seat in range(4)
    ]
    passes(deal(match, hands, last=skat), 2).apply("bid", value=18)
    peer.take(game)
    match.apply("take_skat")
    match.apply("discard", cards=peer.cards(2))
    match.apply("declare", game=game if game in ("grand", "null") else game[0].upper())
    peer.play_beside(match)
    if game == "null":
        assert (score(match)[0] > 0) == (peer.state.returns()[0] > 0)
    else:
        assert f"(Solo / Team): ({match.summary()['declarer_points']} /" in str(peer.state)


@pytest.mark.parametrize("seed", range(16))
def test_euchre(seed):
    peer, match = Peer("euchre", seed), seated("euchre", 4)
    peer.take("W")
    pack = peer.cards(21)
    deal(match, [" ".join(pack[(seat + 1) % 4 : 20 : 4]) for seat in range(4)], then=pack[20])
    while (call := peer.take()) == "Pass":
        match.apply("pass")
    discard = peer.cards(1) if phase(match) == "ordering" else []
    alone = peer.take() == "Alone"
    match.apply(
        "order_up" if discard else "name_trumps", alone=alone, **{} if discard else {"trumps": call[0]}
    )
    if phase(match) == "discarding":
        match.apply("discard", card=discard[0])
    peer.play_beside(match)
    makers = data(match)["maker"] % 2
    assert score(match)[makers] - score(match)[1 - makers] == max(peer.state.returns()[makers], -2)


def cribbage_hand(peer, match):
    dealt_cards = [peer.take()[-2:] for _ in range(12)]
    dealer = int(re.search(r"Dealer: (\d)", str(peer.state))[1])
    deal(match, [" ".join(dealt_cards[:6]), " ".join(dealt_cards[6:])], forehand=1 - dealer)
    for _ in range(2):
        act(match, peer.state.current_player(), "discard", cards=peer.take().split()[1:])
    match.apply("cut", card=peer.take()[-2:])

    while phase(match) == "playing":
        if not playable(match):
            match.apply("go")
            continue
        while peer.names() == ["Pass"]:
            peer.take()
        assert (turn(match), playable(match)) == (
            peer.state.current_player(),
            {name[-2:] for name in peer.names()},
        )
        match.apply("play", card=peer.take()[-2:])
    while peer.names() == ["Pass"]:
        peer.take()


@pytest.mark.parametrize("seed", range(3))
def test_cribbage(seed):
    peer, match = Peer("cribbage", seed), seated("cribbage", 2)
    match.apply("setup", dealer=0)
    for _ in range(6):
        cribbage_hand(peer, match)
        assert "Scores: {} {}".format(*score(match)) in str(peer.state)
