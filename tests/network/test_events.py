"""Server-sent events: their order, resuming them, and what each seat hears."""

import json
import re

import pytest

from tests.network.clients import FIRST_PLAYER_WINS, methods, place, ready, start

CARD = re.compile(r'"([2-9TJQKA][CDHS])"')


def cards_in(value):
    return set(CARD.findall(json.dumps(value)))


def test_a_new_stream_begins_with_state_recovery_in_volitys_order(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    with ann.listening(table) as calls:
        heard = [method for method in methods(calls.until("volity.state_sent")) if "table." not in method]

    assert heard == [
        "volity.receive_state",
        "volity.seat_list",
        "volity.required_seat_list",
        "volity.player_sat",
        "volity.player_sat",
        "volity.game_has_started",
        "game.state",
        "volity.state_sent",
    ]


def test_setup_is_heard_as_it_happens(ann, bob):
    table = ann.open("hearts")
    with ann.listening(table) as calls:
        assert dict(calls.until("volity.state_sent"))["game.target"] == {"setter": "", "value": 100}
        bob.do(table, "volity.sit", seat=2)
        bob.do(table, "game.target", value=50)

        assert calls.until("game.target") == [
            ("table.player_joined", {"player": "bob", "kind": "member"}),
            ("volity.player_sat", {"player": "bob", "seat": 2}),
            ("game.target", {"setter": "bob", "value": 50}),
        ]


def test_each_action_is_followed_by_the_state_and_a_refusal_by_nothing(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    with bob.listening(table) as calls:
        calls.until("volity.state_sent")
        ann.refusal(table, "game.place", cell=9)
        place(table, ann, bob, FIRST_PLAYER_WINS)
        heard = calls.until("volity.end_game")

    assert methods(heard) == ["game.action", "game.state"] * 5 + ["table.result", "volity.end_game"]
    assert heard[0][1] == {"seat": 0, "type": "place", "params": {"cell": 0}}
    assert list(heard[1][1]) == ["view", "legal", "summary"]
    assert len(heard[1][1]["legal"]["actions"]) == 8


@pytest.mark.parametrize("broken_after", ["game.action", "game.state"])
def test_a_resumed_stream_loses_and_repeats_nothing(ann, bob, broken_after):
    table = start("tic_tac_toe", ann, bob)
    with bob.listening(table) as unbroken:
        unbroken.until("volity.state_sent")
        with bob.listening(table) as first_part:
            first_part.until("volity.state_sent")
            ann.do(table, "game.place", cell=0)
            heard = first_part.until(broken_after)

        place(table, bob, ann, FIRST_PLAYER_WINS[1:])
        with bob.listening(table, first_part.last_id) as second_part:
            heard += second_part.until("volity.end_game")
        assert heard == unbroken.until("volity.end_game")


@pytest.mark.parametrize("last_id", ["0", "999999", "junk", "-1"])
def test_an_id_that_cannot_be_resumed_from_gets_the_whole_state(ann, last_id):
    with ann.listening(ann.open("chess"), last_id) as calls:
        assert methods(calls.until("volity.state_sent"))[0] == "volity.receive_state"


def test_the_state_can_be_asked_for_again(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    with ann.listening(table) as own, bob.listening(table) as other:
        first = own.until("volity.state_sent")
        other.until("volity.state_sent")

        ann.do(table, "volity.send_state")
        assert own.until("volity.state_sent") == first
        assert ann.do(table, "game.get_state") == own.next("game.state")

        ann.do(table, "game.place", cell=0)
        assert methods(other.until("game.action")) == ["game.action"]


def test_the_stream_ends_when_the_table_closes(ann):
    table = ann.open("chess")
    with ann.listening(table) as calls:
        ann.do(table, "table.close")
        assert methods(calls)[-1] == "table.closed"


def test_no_route_shows_a_card_to_anybody_but_its_holder(regulars, stranger):
    *players, umpire = regulars
    table = start("hearts", *players, official=umpire)
    hands = [cards_in(player.see(table)["view"]) for player in players]
    assert [len(hand) for hand in hands] == [13] * 4
    assert len(set().union(*hands)) == 52

    for player, hand in zip(players[:3], hands, strict=False):
        player.do(table, "game.pass_cards", cards=sorted(hand)[:3])
    players[0].do(table, "volity.suspend_game")

    for viewer, hand in [*zip(players, hands, strict=True), (umpire, set()), (stranger, set())]:
        with viewer.listening(table, "1") as replayed, viewer.listening(table) as recovered:
            heard = [replayed.until("volity.suspend_game"), recovered.until("volity.state_sent")]
        shown = [viewer.see(table), viewer.log(table), heard]
        assert cards_in(without_schemas(shown)) == hand
    assert stranger.see(table)["record"] is None


def without_schemas(value):
    """A parameter's schema lists the whole pack."""
    if isinstance(value, dict):
        return {key: without_schemas(each) for key, each in value.items() if key != "params_schema"}
    return [without_schemas(each) for each in value] if isinstance(value, list | tuple) else value


def test_a_suspension_shows_nobody_a_second_hand(regulars):
    ann, bob, cyd, dee, umpire = regulars
    table = start("hearts", ann, bob, cyd, dee)
    dees_hand = cards_in(dee.see(table)["view"])
    ann.do(table, "volity.suspend_game")

    assert ann.refusal(table, "volity.sit", seat=3) == "volity.seat_not_available"
    assert ann.refusal(table, "volity.stand", player="dee") == "volity.seat_not_available"
    dee.do(table, "table.leave")
    umpire.do(table, "volity.sit", seat=3)
    assert cards_in(umpire.see(table)["view"]) == set()

    ready(table, ann, bob, cyd, umpire)
    assert cards_in(umpire.see(table)["view"]) == dees_hand


def test_only_the_referee_deals(regulars):
    table = start("hearts", *regulars[:4])
    ann = regulars[0]
    (deal,) = ann.log(table)

    assert (deal["role"], deal["seat"]) == ("chance", None)
    assert ann.refusal(table, f"game.{deal['type']}", **deal["params"]) == "network.bad_params"
    assert ann.refusal(table, f"game.{deal['type']}") == "table.not_due"
