"""Crazy Eights in Volity's dialect."""

from random import Random

import pytest

import ruleatlas
from ruleatlas.network.referee.listeners import Call, Event
from tests.network.xmpp.prosody import EIGHTS, begin, playing, seated, table_id

PACK = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
POINTS = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 1}


class Follower:
    """What a client knows from the notifications alone."""

    def __init__(self, calls=()):
        self.hand, self.sizes, self.passes = [], {}, 0
        self.turn = self.top = self.suit = self.final = None
        self.follow(calls)

    def follow(self, calls):
        for method, *args in calls:
            if method.startswith("game."):
                getattr(self, method.removeprefix("game."))(*args)

    def playable(self):
        return [card for card in self.hand if card[:-1] in ("8", self.top[:-1]) or card[-1] == self.suit]

    def knowledge(self):
        return sorted(self.hand), self.sizes, self.turn, self.top, self.suit

    def receive_hand(self, cards):
        self.hand = cards

    def draw_card(self, card):
        self.hand.append(card)

    def starter_card(self, card):
        self.top, self.suit = card, card[-1]

    def start_turn(self, seat):
        self.turn = seat

    set_current_seat = start_turn

    def set_seat_hand_size(self, seat, size):
        self.sizes[seat] = size

    def seat_played_card(self, seat, card):
        self.starter_card(card)
        self.sizes[seat] = self.sizes.get(seat, 0) - 1
        self.hand = [held for held in self.hand if held != card]

    def seat_chose_suit(self, seat, suit):
        self.suit = suit

    def seat_drew_card(self, seat):
        assert seat == self.turn
        self.sizes[seat] += 1

    def seat_passes(self, seat):
        assert seat == self.turn
        self.passes += 1

    def scores(self, points):
        self.final = points


def points(hand):
    return sum(POINTS.get(card[:-1]) or int(card[:-1]) for card in hand)


def test_a_game_is_played_from_the_notifications_alone(ann, bob, cyd, web):
    first, second = seated(EIGHTS, ann, bob)
    watcher = cyd.join(first.room)
    assert ("volity.seat_list", ["player_1", "player_2", "player_3", "player_4"]) in watcher.recovered
    assert ("volity.required_seat_list", ["player_1"]) in watcher.recovered
    begin(first, second)

    tables = {"player_1": first, "player_2": second, None: watcher}
    known = {seat: Follower() for seat in tables}
    while True:
        for seat, table in tables.items():
            known[seat].follow(table.news())
        public = known[None]
        assert public.hand == []
        assert public.sizes == {seat: len(known[seat].hand) for seat in ("player_1", "player_2")}
        if public.final:
            break

        card = known[public.turn].playable()[0]
        tables[public.turn].do("game.play_card", card)
        if card.startswith("8") and public.sizes[public.turn] > 1:
            tables[public.turn].do("game.choose_suit", known[public.turn].hand[-1][-1])

    assert public.final == {seat: points(known[seat].hand) for seat in public.sizes}
    record = web.record_of(table_id(first))
    assert record["declared"]["winners"] == [tables[public.turn].jid]
    assert record["metadata"]["status"] == "rated"


def test_the_faults_and_recovery(ann, bob, web):
    first, second = playing(EIGHTS, ann, bob)
    first.do("volity.send_state")
    mine = Follower(first.news())
    before = web.see(table_id(first))
    assert second.call("game.play_card", "2C") == second.call("game.draw_card") == 901
    assert second.call("game.choose_suit", "C") == 901
    assert first.call("game.play_card", next(card for card in PACK if card not in mine.hand)) == 902
    assert [first.call("game.play_card", card) for card in ("TH", "1C", "", 8)] == [903] * 4
    assert (first.call("game.choose_suit", "C"), first.call("game.choose_suit", "clubs")) == (905, 906)
    assert web.see(table_id(first)) == before

    while (refusal := first.call("game.draw_card")) == ["volity.ok"]:
        pass
    mine.follow(first.news())
    assert (refusal, mine.sizes) == (904, {"player_1": 44, "player_2": 7})
    assert (
        first.call("game.play_card", next(card for card in mine.hand if card not in mine.playable())) == 907
    )

    second.news()
    second.do("volity.send_state")
    theirs = Follower(second.news())
    assert sorted([*mine.hand, *theirs.hand, mine.top]) == sorted(PACK)
    assert theirs.knowledge()[1:] == mine.knowledge()[1:]


def test_a_substitute_gets_the_hand_only_once_play_resumes(ann, bob, cyd):
    first, second = seated(EIGHTS, ann, bob)
    begin(first, second)
    hand = Follower(second.news()).hand
    second.do("volity.suspend_game")
    second.leave()

    substitute = cyd.join(first.room)
    assert substitute.sit() == "player_2"
    substitute.do("volity.send_state")
    assert Follower(substitute.news()).hand == []
    begin(first, substitute)
    assert sorted(Follower(substitute.news()).hand) == sorted(hand)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_forced_draws_passes_and_reshuffles_are_all_told(players):
    """Seeded games in which one seat hoards the stock, told to a client that listens and to one that recovers."""
    dialect = pytest.importorskip(
        "ruleatlas.network.xmpp.dialects.crazy_eights", reason="needs the xmpp extra"
    )
    rng, names = Random(players), [f"player_{seat + 1}" for seat in range(players)]

    def told(teller, *calls):
        event = Event(0, [*calls, Call("game.state", {"view": match.view("player_2")})])
        return [(call.method, *call.args) for call in teller.told(event)]

    for _ in range(100):
        match, teller, client = ruleatlas.Match("crazy_eights", names), dialect.CrazyEights(None), Follower()
        while not match.is_over:
            client.follow(told(teller, *next_entry(match, rng)))
            if not match.is_over:
                afresh = Follower(told(dialect.CrazyEights(None), Call("volity.game_has_started", {})))
                assert client.knowledge() == afresh.knowledge()
                assert [client.turn] == match.awaited()
                assert list(client.sizes.values()) == match.summary()["cards_held"]
        assert client.final["player_2"] == points(client.hand)
        if client.passes:
            return
    pytest.fail("nobody ever had to pass")


def hoarders_preference(action):
    """Draw all there is, and then change the suit, which leaves the next seat nothing to draw that fits."""
    return action["type"] == "draw", action["params"].get("card", "").startswith("8")


def next_entry(match, rng):
    """A move and the chance that follows it, as the referee announces them."""
    actions = []
    for player in match.awaited():
        hoarding = player == "player_1" and match.action_count < 100
        legal = [
            each
            for each in match.legal_actions(player)["actions"]
            if each["type"] in ("play", "draw", "choose_suit")
        ]
        actions.append(max(legal, key=hoarders_preference) if hoarding else legal[0])
        match.apply(actions[0])
    while not match.awaited() and (chance := match.draw(rng)):
        actions.append(chance)
        match.apply(chance)

    seats = {player: seat for seat, player in enumerate(match.players)}
    return [
        Call("game.action", match.redact(each, "player_2") | {"seat": seats.get(each.get("actor"))})
        for each in actions
    ]
