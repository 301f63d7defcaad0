"""The official: events, score sheets, corrections, confirmation, and secrets."""

import json

from tests.network.clients import Player, place, ready, start

SECRET = 987_654


def score_sheet(official, game, names=("Ana María", "<i>Bea</i>"), **settings):
    table = official.open(game, names=names, **settings)
    official.do(table, "table.start")
    return table


def marks(player, table):
    return player.see(table)["view"]["data"]["marks"]


def test_events_come_only_from_the_official_until_the_office_is_handed_on(ann, bob, cyd, umpire):
    table = start("user.jury", ann, bob, cyd, official=umpire)
    assert ann.refusal(table, "game.mark", points=10) == "table.not_official"
    assert ann.refusal(table, "table.hand_on", player="ann") == "table.not_official"
    assert (len(umpire.see(table)["legal"]["actions"]), ann.see(table)["legal"]["actions"]) == (11, [])

    umpire.do(table, "game.mark", points=3)
    umpire.do(table, "table.hand_on", player="bob")
    assert umpire.refusal(table, "game.mark", points=4) == "table.not_official"
    bob.do(table, "game.mark", points=4)
    assert marks(ann, table) == [3, 4]


def test_a_playing_officials_result_is_rated_once_the_others_confirm(server, bob, cyd):
    official = Player.member(server)
    table = start("user.jury", official, bob, cyd)
    for points in (10, 0, 0):
        official.do(table, "game.mark", points=points)
    record = official.see(table)["record"]

    assert official.see(table)["unconfirmed_by"] == ["bob", "cyd"]
    assert official.refusal(table, "table.confirm") == "table.nothing_to_confirm"
    assert official.request("POST", f"/records/{record}/confirmations").status_code == 409
    bob.do(table, "table.confirm")
    assert official.record_of(table)["metadata"]["status"] == "unconfirmed"
    assert official.rating("user.jury") is None

    cyd.request("POST", f"/records/{record}/confirmations").raise_for_status()
    assert official.record_of(table)["metadata"]["status"] == "rated"
    assert cyd.see(table)["unconfirmed_by"] == []
    assert official.rating("user.jury")[1] == 1


def test_handing_the_office_on_does_not_clear_a_players_own_events(ann, bob, umpire):
    table = start("user.jury", ann, bob)
    ann.do(table, "game.mark", points=10)
    umpire.do(table, "table.join")
    ann.do(table, "table.hand_on", player="umpire")
    umpire.do(table, "game.mark", points=5)

    assert ann.record_of(table)["metadata"]["unconfirmed_by"] == ["bob"]


def test_a_bot_cannot_be_made_to_forfeit_rating(ann):
    table = start("chess", ann, bots=1)
    assert "forfeit" not in json.dumps(ann.see(table)["legal"])
    assert "forfeit" in json.dumps(ann.do(table, "table.open_events"))

    ann.do(table, "game.forfeit", player=1)
    assert ann.record_of(table)["metadata"]["reason"] == "unconfirmable"


def test_amend_and_undo_replay_the_sheet(umpire, stranger):
    table = score_sheet(umpire, "user.jury", names=["a", "b", "c", "d", "e"])
    for points in (1, 2, 3):
        umpire.do(table, "game.mark", points=points)

    with stranger.listening(table) as calls:
        calls.until("volity.state_sent")
        umpire.do(table, "table.amend", index=0, actions=[{"type": "mark", "params": {"points": 7}}] * 2)
        assert calls.next("table.amended")["index"] == 0
        assert calls.next("game.state")["view"]["data"]["marks"] == [7, 7, 2, 3]

    umpire.do(table, "table.undo")
    assert [(each["index"], each["params"]["points"]) for each in stranger.log(table)] == [
        (0, 7),
        (1, 7),
        (2, 2),
    ]
    assert umpire.refusal(table, "table.amend", index=3, actions=[]) == "network.bad_value"

    too_many = [{"type": "mark", "params": {"points": 0}}] * 4
    assert umpire.refusal(table, "table.amend", index=0, actions=too_many).startswith("game.")


def test_a_score_sheet_is_unrated_and_can_be_put_right_after_its_end(umpire, ann):
    table = score_sheet(umpire, "user.jury")
    for points in (5, 6):
        umpire.do(table, "game.mark", points=points)
    mistaken = umpire.record_of(table)["metadata"]
    assert (mistaken["reason"], mistaken["outcome"]["winners"]) == ("no_accounts", ["<i>Bea</i>"])
    assert ann.refusal(table, "volity.sit") == "volity.no_seat"
    assert ann.refusal(table, "volity.record_games", value=False) == "table.not_official"

    umpire.do(table, "table.undo")
    assert umpire.see(table)["state"] == "active"
    umpire.do(table, "game.mark", points=4)
    assert umpire.record_of(table)["declared"]["winners"] == ["Ana María"]
    assert umpire.get(f"/records/{mistaken['id']}")["metadata"]["status"] == "void"


def test_a_score_sheet_takes_moves_too(umpire):
    table = score_sheet(umpire, "chess", names=["White", "Black"])
    umpire.do(table, "game.move", move="e4")
    assert (
        umpire.refusal(table, "table.enter", seat=0, type="move", params={"move": "d4"})
        == "volity.not_your_turn"
    )

    umpire.do(table, "table.enter", seat=0, type="resign")
    assert umpire.see(table)["outcome"]["winners"] == ["Black"]


def test_names_must_be_distinct_and_as_many_as_the_rules_take(umpire):
    table = umpire.open("chess")
    assert umpire.refusal(table, "table.set_names", value=["Ana", " Ana "]) == "network.bad_value"
    assert umpire.refusal(table, "table.set_names", value=["a", "b", "c"]) == "network.bad_value"
    umpire.do(table, "table.set_names", value=["Ana"])
    assert umpire.refusal(table, "table.start") == "volity.empty_seats"


def test_the_official_starts_nothing_for_people_and_takes_back_no_move(ann, bob, umpire):
    table = umpire.open("tic_tac_toe")
    ann.do(table, "volity.sit")
    bob.do(table, "volity.sit")
    assert umpire.refusal(table, "table.start") == "volity.are_seated"

    ready(table, ann, bob)
    place(table, ann, bob, (0,))
    assert umpire.refusal(table, "table.undo") == "table.not_an_event"


def test_a_secret_from_the_official_stays_hidden_until_the_end(ann, bob, umpire, stranger):
    table = start("user.guess", ann, bob, official=umpire)
    umpire.do(table, "game.setup", hidden=SECRET)
    ann.do(table, "game.guess", named=1)

    for viewer in (ann, stranger):
        with viewer.listening(table, "1") as calls:
            shown = [
                calls.until("game.action"),
                calls.until("game.action"),
                viewer.see(table),
                viewer.log(table),
            ]
        assert str(SECRET) not in json.dumps(shown)

    bob.do(table, "game.guess", named=SECRET)
    assert stranger.record_of(table)["actions"][0]["params"] == {"hidden": SECRET}


def test_a_playing_official_can_neither_enter_a_secret_nor_probe_for_one(ann, bob):
    table = start("user.guess", ann, bob)
    assert ann.refusal(table, "game.setup", hidden=SECRET) == "table.official_is_playing"
    assert ann.refusal(table, "table.amend", index=0, actions=[]) == "table.official_is_playing"


def test_whoever_entered_a_secret_cannot_take_a_seat_later(ann, bob, umpire):
    table = start("user.guess", ann, bob, official=umpire)
    umpire.do(table, "game.setup", hidden=SECRET)
    ann.do(table, "volity.suspend_game")
    ann.do(table, "volity.stand")

    assert umpire.refusal(table, "volity.sit", seat=0) == "volity.seat_not_available"


def test_a_secret_opening_does_not_let_its_author_play(ann, bob):
    table = ann.open("user.guess")
    ann.do(table, "table.set_opening", actions=[{"type": "setup", "params": {"hidden": SECRET}}])
    ann.do(table, "volity.sit")
    bob.do(table, "volity.sit")

    assert bob.see(table)["opening"] == [{"type": "setup", "params": {"hidden": "?"}}]
    assert ann.refusal(table, "volity.ready") == "table.official_is_playing"
    ann.do(table, "table.hand_on", player="bob")
    assert bob.see(table)["opening"] == []


def test_an_opening_comes_before_the_deal(regulars):
    *players, umpire = regulars
    table = umpire.open("hearts")
    for player in players:
        player.do(table, "volity.sit")
    umpire.do(table, "table.set_opening", actions=[{"type": "setup", "params": {"scores": [10, 20, 30, 40]}}])
    ready(table, *players)

    assert [action["type"] for action in umpire.log(table)] == ["setup", "deal"]


def test_players_close_up_the_seats_that_they_left_empty(ann, bob, umpire):
    table = umpire.open("user.jury")
    ann.do(table, "volity.sit", seat=5)
    bob.do(table, "volity.sit", seat=2)
    ready(table, ann, bob)

    assert [seat["players"] for seat in ann.see(table)["seats"]] == [["bob"], ["ann"]]
