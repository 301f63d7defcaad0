"""Two workers on one PostgreSQL database serve the same tables."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.network.clients import FIRST_PLAYER_WINS, OK, Player, methods, place, start, tic_tac_toe
from tests.network.servers import Server, hosting

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workers(postgres):
    """Each on its own port, as on two machines, so that a test can say which one it calls."""
    database = postgres.new_database()
    with Server(database) as east, Server(database, *hosting("jury")) as west:
        yield east, west


@pytest.fixture(scope="module")
def players(workers):
    east, west = workers
    return Player.member(east), Player.member(west)


def together(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(*call[:-1], **call[-1]) for call in calls]]


def test_each_player_calls_and_hears_through_a_different_worker(players):
    ann, bob = players
    table = start("tic_tac_toe", ann, bob)
    with ann.listening(table) as east, bob.listening(table) as west:
        east.until("volity.state_sent")
        west.until("volity.state_sent")
        place(table, ann, bob, FIRST_PLAYER_WINS)

        expected = ["game.action", "game.state"] * 5 + ["table.result", "volity.end_game"]
        assert methods(east.until("volity.end_game")) == methods(west.until("volity.end_game")) == expected


def test_of_racing_moves_exactly_one_is_accepted(workers, players):
    for _ in range(10):
        table = start("tic_tac_toe", *players)
        free, accepted = set(range(9)), []
        with players[1].listening(table) as calls:
            for player in (*players, *players):
                cells = sorted(free)[:4]
                racers = [player.on(workers[number % 2]) for number in range(4)]
                race = [
                    (racer.send, table, "game.place", {"cell": cell}, {})
                    for racer, cell in zip(racers, cells, strict=True)
                ]
                tokens = [reply["token"] for reply in together(race)]

                assert sorted(tokens) == ["volity.not_your_turn"] * 3 + [OK]
                accepted.append(cells[tokens.index(OK)])
                free.remove(accepted[-1])

            assert [calls.next("game.action")["params"]["cell"] for _ in accepted] == accepted
        assert [action["params"]["cell"] for action in players[0].log(table)] == accepted


def test_a_winning_move_sent_to_both_workers_is_rated_once(workers):
    ann, bob = (Player.member(worker) for worker in workers)
    tables = [tic_tac_toe(ann, bob, FIRST_PLAYER_WINS[:4]) for _ in range(6)]

    last_move = "game.place", {"cell": FIRST_PLAYER_WINS[4]}, {"request_id": "win"}
    replies = together([(ann.on(worker).send, table, *last_move) for table in tables for worker in workers])

    assert {reply["token"] for reply in replies} == {OK}
    assert ann.rating("G105")[1] == len(ann.get("/records", player=ann.name)["items"]) == 6
    assert ann.rating("G105")[0] + bob.rating("G105")[0] == pytest.approx(3000, abs=0.02)


def test_a_rulepack_travels_with_its_table(players):
    ann, bob = players
    table = start("user.jury", bob, ann)
    assert ann.see(table)["name"] == "Jury <b>vote</b>"


def test_workers_carry_on_when_the_database_drops_their_connections(postgres, workers, players):
    ann, bob = players
    table = start("tic_tac_toe", ann, bob)
    with bob.listening(table) as calls:
        calls.until("volity.state_sent")
        with postgres.connect() as connection:
            listening = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%%' AND datname = %s"
            name = workers[0].database.rpartition("/")[2]
            dropped = connection.execute(
                f"SELECT pg_terminate_backend(pid) FROM ({listening}) AS each", [name]
            )
            assert dropped.rowcount == 2

        ann.do(table, "game.place", cell=4)
        assert calls.next("game.action")["params"] == {"cell": 4}


def test_the_workers_flag(postgres):
    with Server(postgres.new_database(), "--workers", 2) as server:
        server.http.headers["Connection"] = "close"
        ann, bob = Player.member(server), Player.member(server)
        tic_tac_toe(ann, bob)
        assert ann.rating("G105") == (1515, 1)
