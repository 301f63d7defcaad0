"""A table's life: seating, settings, play, suspension and departure."""

import pytest

from tests.network.clients import FIRST_PLAYER_WINS, OK, Player, place, ready, start, tic_tac_toe


def sitting(seen):
    return [seat["players"] for seat in seen["seats"]]


def test_a_game_runs_from_setup_back_to_setup(ann, bob):
    table = ann.open("G105")
    assert (ann.see(table)["state"], ann.see(table)["view"]) == ("setup", None)

    assert ann.do(table, "volity.sit") == 0
    assert bob.do(table, "volity.sit") == 1
    ann.do(table, "volity.ready")
    assert ann.see(table)["state"] == "setup"
    bob.do(table, "volity.ready")

    seen = ann.see(table)
    assert (seen["state"], seen["ruleset"], seen["outcome"]["status"]) == (
        "active",
        "ruleatlas:G105",
        "ongoing",
    )
    assert [action["params"]["cell"] for action in seen["legal"]["actions"]] == list(range(9))
    assert bob.see(table)["legal"]["actions"] == []

    place(table, ann, bob, FIRST_PLAYER_WINS)
    seen = bob.see(table)
    assert (seen["state"], seen["outcome"]["winners"]) == ("setup", ["ann"])
    assert seen["view"]["data"]["board"] == [0, 0, 0, 1, 1, -1, -1, -1, -1]


def test_a_rematch_at_the_same_table_is_a_new_record(ann, bob):
    table = tic_tac_toe(ann, bob)
    first = ann.see(table)["record"]

    ann.do(table, "volity.sit", seat=1)
    bob.do(table, "volity.sit", seat=0)
    ready(table, ann, bob)
    place(table, bob, ann, FIRST_PLAYER_WINS)

    assert ann.see(table)["record"] != first
    assert ann.record_of(table)["declared"]["winners"] == ["bob"]


def test_refused_calls_have_their_tokens_and_change_nothing(ann, bob, cyd):
    table = ann.open("tic_tac_toe")
    assert ann.refusal(table, "volity.ready") == "volity.not_seated"
    assert ann.refusal(table, "game.place", cell=0) == "volity.game_not_in_progress"
    assert ann.refusal(table, "volity.sit", seat=2) == "volity.invalid_seat"
    assert ann.refusal(table, "volity.sit", player="bob") == "volity.jid_not_present"
    ann.do(table, "volity.sit")
    assert ann.refusal(table, "volity.ready") == "volity.empty_seats"
    bob.do(table, "volity.sit")
    assert cyd.refusal(table, "volity.sit") == "volity.no_seat"

    ready(table, ann, bob)
    ann.do(table, "game.place", cell=4)
    assert ann.refusal(table, "game.place", cell=0) == "volity.not_your_turn"
    assert bob.refusal(table, "game.place", cell=4) == "game.empty_cell"
    assert cyd.refusal(table, "game.place", cell=0) == "volity.not_seated"
    assert cyd.refusal(table, "volity.sit", seat=1) == "volity.game_in_progress"
    assert cyd.refusal(table, "volity.suspend_game") == "volity.not_seated"
    assert bob.refusal(table, "game.plaec", cell=0) == "network.unknown_method"


def test_nobody_moves_for_another_seat(ann, bob):
    table = start("tic_tac_toe", ann, bob)

    assert bob.refusal(table, "game.place", cell=0, actor="ann") == "volity.not_your_turn"
    assert ann.refusal(table, "table.enter", seat=0, type="place", params={"cell": 0}) == "volity.are_seated"
    forged = {"method": "game.place", "params": {"cell": 0}, "actor": "ann"}
    assert bob.request("POST", f"/tables/{table}/rpc", json=forged).status_code == 400
    assert ann.log(table) == []


@pytest.mark.parametrize(
    ("method", "params", "fault"),
    [
        ("volity.fly", {}, 603),
        ("volity.show_table", {}, 604),
        ("volity.show_table", [True, True], 604),
        ("volity.sit", {"chair": 0}, 604),
        ("volity.sit", {"seat": "north"}, 605),
        ("volity.set_language", {"value": "english"}, 606),
        ("volity.sit", {"seat": -1}, 606),
    ],
)
def test_a_call_that_is_wrong_in_itself_carries_volitys_fault_code(ann, method, params, fault):
    assert ann.send(ann.open("tic_tac_toe"), method, params)["fault"] == fault


def test_parameters_may_come_in_order_and_as_doubles(ann, bob):
    table = ann.open("tic_tac_toe")
    assert ann.send(table, "volity.sit", ["ann", 1.0])["value"] == 1
    bob.do(table, "volity.sit")
    ready(table, ann, bob)

    assert bob.send(table, "game.place", [4.0])["token"] == OK
    assert bob.see(table)["view"]["data"]["board"][4] == 0


def test_a_repeated_request_gets_its_first_reply(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    early = bob.send(table, "game.place", {"cell": 8}, request_id="early")
    first = ann.send(table, "game.place", {"cell": 0}, request_id="one")

    assert bob.send(table, "game.place", {"cell": 8}, request_id="early") == early
    assert bob.send(table, "game.place", {"cell": 3}, request_id="one")["token"] == OK
    assert ann.send(table, "game.place", {"cell": 1}, request_id="one") == first
    assert [action["params"]["cell"] for action in ann.log(table)] == [0, 3]


def test_a_call_may_insist_that_the_table_has_not_moved(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    seq = ann.see(table)["seq"]

    assert ann.send(table, "game.place", {"cell": 0}, seq=seq)["token"] == OK
    assert bob.send(table, "game.place", {"cell": 1}, seq=seq)["token"] == "table.stale"


def test_a_change_of_seats_or_options_unreadies_and_a_redundant_call_does_not(regulars):
    ann, *others = regulars[:4]
    table = ann.open("hearts")
    for player in (ann, *others):
        player.do(table, "volity.sit")

    def ann_is_ready_after(method, **params):
        ann.do(table, "volity.ready")
        others[0].do(table, method, **params)
        return ann.see(table)["seats"][0]["ready"]

    assert ann_is_ready_after("volity.sit")
    assert ann_is_ready_after("game.target", value=100)
    assert not ann_is_ready_after("game.target", value=50)
    assert not ann_is_ready_after("volity.record_games", value=False)
    assert not ann_is_ready_after("table.set_clock", value=30)
    assert not ann_is_ready_after("volity.stand")


def test_options_make_a_canonical_uri(ann):
    table = ann.open("hearts", variant={"target": 50, "passing": True})
    ann.do(table, "game.jack_of_diamonds", value=True)

    seen = ann.see(table)
    assert seen["ruleset"] == "ruleatlas:G047?jack_of_diamonds=true&target=50"
    assert (seen["options"]["target"], seen["options"]["passing"]) == (50, True)
    assert ann.refusal(table, "game.target", value=0) == "volity.bad_config"
    assert ann.request("POST", "/parlors/hearts/tables", json={"variant": {"tagret": 50}}).status_code == 400


def test_either_of_two_who_share_a_seat_moves_for_it(ann, bob, cyd):
    table = start("tic_tac_toe", (ann, bob), cyd)
    ann.do(table, "game.place", cell=0)
    cyd.do(table, "game.place", cell=3)
    bob.do(table, "game.place", cell=1)

    assert [player["id"] for player in cyd.see(table)["view"]["players"]] == ["ann & bob", "cyd"]


def test_bots_join_standing_and_are_always_ready(ann):
    table = ann.open("tic_tac_toe")
    bot = ann.do(table, "volity.add_bot")
    assert sitting(ann.see(table)) == [[], []]

    ann.do(table, "volity.sit", player=bot)
    ann.do(table, "volity.sit")
    assert [seat["ready"] for seat in ann.see(table)["seats"]] == [True, False]
    assert ann.refusal(table, "volity.remove_bot", player=bot) == "volity.bot_seated"
    assert ann.refusal(table, "volity.remove_bot", player="ann") == "volity.not_bot"
    assert ann.refusal(table, "volity.add_bot", uri="http://example.org/bot") == "volity.bot_not_available"

    with ann.listening(table) as calls:
        ann.do(table, "volity.ready")
        assert calls.next("game.action")["seat"] == 0


def test_a_suspended_game_resumes_where_it_was(ann, bob):
    table = tic_tac_toe(ann, bob, cells=(0, 3))
    bob.do(table, "volity.suspend_game")
    assert ann.refusal(table, "game.place", cell=1) == "volity.game_not_in_progress"
    assert ann.refusal(table, "volity.set_language", value="fr") == "volity.game_not_in_progress"

    ready(table, ann, bob)
    place(table, ann, bob, (1, 4, 2))
    assert ann.see(table)["outcome"]["winners"] == ["ann"]


def test_a_killed_game_is_kept_unfinished_and_unrated(ann, bob):
    table = tic_tac_toe(ann, bob, cells=(0,))
    ann.do(table, "volity.suspend_game")
    ann.do(table, "volity.kill_game", value=True)
    ready(table, ann, bob)

    record = ann.record_of(table)
    assert (ann.see(table)["state"], len(record["actions"]), record["declared"]) == ("setup", 1, None)
    assert [record["metadata"][key] for key in ("finished", "status", "reason")] == [
        False,
        "unrated",
        "unfinished",
    ]


def test_a_leavers_seat_is_held_during_play(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    bob.do(table, "table.leave")
    assert ann.see(table)["state"] == "disrupted"
    ann.do(table, "game.place", cell=0)
    ann.do(table, "table.leave")
    assert ann.see(table)["state"] == "abandoned"

    assert bob.refusal(table, "game.place", cell=0) == "game.empty_cell"
    bob.do(table, "game.place", cell=1)
    assert ann.see(table)["state"] == "disrupted"
    ann.do(table, "table.join")
    assert ann.see(table)["state"] == "active"


def test_a_substitute_takes_over_in_a_suspension_and_shares_the_record(ann, bob, cyd):
    table = tic_tac_toe(ann, bob, cells=(0, 3, 1))
    bob.do(table, "table.leave")
    ann.do(table, "volity.suspend_game")
    assert ann.refusal(table, "volity.ready") == "volity.empty_seats"

    assert cyd.do(table, "volity.sit") == 1
    ready(table, ann, cyd)
    place(table, cyd, ann, (4, 2))
    assert ann.record_of(table)["metadata"]["seats"] == [["ann"], ["bob", "cyd"]]


def test_the_office_passes_on_when_the_official_leaves_in_setup(ann, bob):
    table = ann.open("tic_tac_toe")
    ann.do(table, "volity.sit")
    bob.do(table, "volity.sit")
    ann.do(table, "table.leave")

    seen = bob.see(table)
    assert (seen["official"], sitting(seen)) == ("bob", [[], ["bob"]])


def test_an_unrecorded_game_leaves_no_record(ann, bob):
    seen = ann.see(tic_tac_toe(ann, bob, record_games=False))
    assert (seen["record"], seen["outcome"]["winners"]) == (None, ["ann"])


def test_the_finder_lists_open_visible_tables(server, stranger):
    host = Player.guest(server)
    shown, hidden, closed = host.open("chess"), host.open("chess", show_table=False), host.open("chess")
    host.do(shown, "volity.sit")
    host.do(closed, "table.close")

    newest = stranger.get("/parlors/G001/tables", limit=1)["items"]
    assert [(each["id"], each["players"]) for each in newest] == [(shown, [host.name])]
    assert [each["id"] for each in host.get("/tables", mine=True)["items"]] == [hidden, shown]
    assert host.refusal(closed, "volity.sit") == "table.closed"


def test_a_table_cannot_be_closed_on_an_opponent(ann, bob):
    table = start("tic_tac_toe", ann, bob)
    assert ann.refusal(table, "table.close") == "volity.game_in_progress"
    assert bob.refusal(table, "table.close") == "table.not_official"


def test_an_invitation_waits_while_its_table_is_open(server, ann):
    invitee = Player.guest(server)
    table = ann.open("chess")
    ann.do(table, "volity.invite_player", player=invitee.name.upper(), message="<b>now</b>?")
    assert ann.refusal(table, "volity.invite_player", player="ann") == "volity.jid_present"

    (invitation,) = invitee.get("/invitations")["items"]
    assert [invitation[key] for key in ("player", "table", "message")] == ["ann", table, "<b>now</b>?"]
    ann.do(table, "table.close")
    assert invitee.get("/invitations")["items"] == []
