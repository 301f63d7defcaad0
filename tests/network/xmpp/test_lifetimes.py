"""Timeouts, restarts and bad settings. Each test has its own component."""

from contextlib import closing
from xmlrpc.client import Fault

import pytest

from tests.network.clients import Player
from tests.network.servers import Server, eventually, ruleatlas_command
from tests.network.xmpp.prosody import BOOKKEEPER, DOMAIN, RPS, answers, begin, playing, seated, table_id
from tests.network.xmpp.volity_client import XmppError

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(own_prosody):
    with closing(own_prosody.log_in("ann")) as ann, closing(own_prosody.log_in("bob")) as bob:
        yield ann, bob


def test_tables_that_nobody_joins_or_all_humans_leave_are_closed(own_prosody, sqlite, pair):
    ann, bob = pair
    component = own_prosody.component(sqlite, empty_table_seconds=2, abandoned_game_seconds=0.5)
    with component as server, closing(own_prosody.log_in("bob", role="bot")) as bot:
        _, unjoined = ann.call(RPS, "volity.new_table")
        assert answers(ann, unjoined)

        in_setup = bob.new_table(RPS)
        in_setup.do("volity.add_bot")
        in_setup.leave()

        human, machine = playing(RPS, ann, bot)
        human.leave()
        bot.wait(lambda: machine.room in bot.destroyed)
        assert bot.calls == [
            ("volity.player_stood", ann.jid),
            ("volity.game_activity", "abandoned"),
            ("volity.suspend_game", machine.referee),
            ("volity.end_game",),
            ("volity.leave_table",),
        ]
        assert not Player(server).record_of(table_id(machine))["metadata"]["finished"]
        for jid in (unjoined, in_setup.room, in_setup.referee, machine.room, machine.referee):
            assert answers(ann, jid) is None
        assert ann.items(RPS, "open_games") == []


def test_after_a_kill_the_referee_returns_to_its_room(own_prosody, new_database, pair):
    ann, bob = pair
    with own_prosody.component(new_database()) as server, closing(own_prosody.log_in("cyd")) as cyd:
        white, black = playing(RPS, ann, bob)
        white.do("game.choose_hand", "rock")
        watcher = cyd.join(white.room)
        server.kill()
        watcher.leave()
        server.start()

        bob.hears("volity.state_sent")
        assert ("volity.game_has_started",) in black.news()
        assert [each["name"] for each in Player(server).see(table_id(white))["occupants"]] == [
            ann.jid,
            bob.jid,
        ]
        black.do("game.choose_hand", "scissors")
        assert ("game.player_chose_hand", "white", "rock") in black.news()
        assert Player(server).rating("V001", ann.bare) == (1515, 1)


def test_a_stop_destroys_the_rooms_and_holds_the_seats(own_prosody, sqlite, pair):
    ann, bob = pair
    with own_prosody.component(sqlite) as server:
        white, _ = playing(RPS, ann, bob)
        server.process.terminate()
        server.process.wait()
        ann.wait(lambda: white.room in ann.destroyed)

        server.start()
        assert ann.info(white.referee)["state"] == "abandoned"
        assert ("volity.player_sat", ann.jid, "white") in ann.join(white.room).recovered


def test_the_component_comes_back_when_the_xmpp_server_does(own_prosody, sqlite, pair):
    with own_prosody.component(sqlite) as server:
        white, _ = playing(RPS, *pair)
        own_prosody.kill()
        own_prosody.start()
        with closing(own_prosody.log_in("ann")) as ann:
            eventually(lambda: answers(ann, white.referee))
            assert ("volity.player_sat", ann.jid, "white") in ann.join(white.room).recovered
        assert "No connection to the XMPP server" in server.output


def test_an_xmpp_player_hears_a_move_made_at_another_worker(own_prosody, postgres, pair):
    ann, database = pair[0], postgres.new_database()
    with own_prosody.component(database), Server(database) as worker:
        [white], rival = seated(RPS, ann), Player.guest(worker)
        rival.do(table_id(white), "volity.sit")
        rival.do(table_id(white), "volity.ready")
        begin(white)
        white.do("game.choose_hand", "rock")
        rival.do(table_id(white), "game.choose_hand", hand="paper")
        assert ann.hears("game.player_chose_hand", "black")[2] == "paper"


def test_a_wrong_secret_is_named_and_http_goes_on(own_prosody, sqlite):
    with own_prosody.component(sqlite, secret="wrong") as server:
        assert "it refuses RULEATLAS_XMPP_SECRET" in server.output
        assert Player.guest(server).open("chess")


def test_without_a_room_service_no_table_is_left_open_and_floods_are_slowed(own_prosody, sqlite, pair):
    ann, bob = pair
    with own_prosody.component(sqlite, "--xmpp-rooms", "nowhere.localhost", requests_per_minute=5) as server:
        with pytest.raises(Fault, match="608"):
            ann.call(RPS, "volity.new_table")
        assert "Check --xmpp-rooms" in server.output
        assert Player(server).get("/tables")["items"] == []

        assert [ann.call(RPS, "volity.get_info")[0] for _ in range(8)][-1] == "network.over_limit"
        with pytest.raises(XmppError, match="resource-constraint"):
            ann.info(BOOKKEEPER)
        assert bob.info(BOOKKEEPER) == {"volity-role": "bookkeeper"}


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize(
    "flags", [["--xmpp", "ann@localhost"], ["--xmpp", DOMAIN, "--xmpp-server", "localhost:port"]]
)
def test_a_bad_flag_is_named_before_anything_starts(sqlite, flags):
    done = ruleatlas_command("serve", "--database", sqlite, *flags, env={"RULEATLAS_XMPP_SECRET": "secret"})
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{flags[-2]} takes" in done.stderr
