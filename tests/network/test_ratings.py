"""Records and ratings, from games played at a running server."""

import pytest

import ruleatlas
from ruleatlas.network.store.database import Database, upsert
from ruleatlas.network.store.schema import ratings
from tests.network.clients import (
    DRAWN,
    FIRST_PLAYER_WINS,
    SECOND_PLAYER_WINS,
    Player,
    play_out,
    start,
    tic_tac_toe,
)

HEARTS = "ruleatlas:G047?target=1"


def members(server, count):
    return [Player.member(server) for _ in range(count)]


def give_ratings(server, ruleset, standings):
    rows = [
        {"ruleset": ruleset, "player": name, "rating": r, "games": n} for name, (r, n) in standings.items()
    ]
    database = Database(server.database)
    with database.writing() as connection:
        upsert(connection, ratings, rows)
    database.close()


def test_volitys_first_example_two_newcomers(server):
    a, b = members(server, 2)
    tic_tac_toe(a, b)
    assert (a.rating("G105"), b.rating("G105")) == ((1515.00, 1), (1485.00, 1))


def test_volitys_second_example_either_side_of_twenty_games(server):
    a, b = members(server, 2)
    give_ratings(server, "ruleatlas:G105", {a.name: (1600, 20), b.name: (1400, 19)})
    tic_tac_toe(a, b, SECOND_PLAYER_WINS)
    assert (a.rating("G105"), b.rating("G105")) == ((1588.60, 21), (1422.79, 20))


def test_volitys_third_example_a_new_team_shares_first_place(server, umpire):
    a1, a2, b, c, d = members(server, 5)
    ruleset = "ruleatlas:user.jury/standard"
    give_ratings(
        server, ruleset, {b.name: (1620, 40), c.name: (1480, 5), d.name: (1550, 25), a1.name: (1900, 3)}
    )

    table = start("user.jury", (a1, a2), b, c, d, official=umpire)
    for points in (9, 9, 5, 2):
        umpire.do(table, "game.mark", points=points)

    assert umpire.record_of(table)["metadata"]["places"] == [[0, 1], [2], [3]]
    team = " & ".join(sorted([a1.name, a2.name]))
    found = [umpire.rating(ruleset, name) for name in (team, b.name, c.name, d.name, a1.name, a2.name)]
    assert found == [(1536.27, 1), (1628.15, 41), (1474.58, 6), (1526.43, 26), (1900, 3), None]


def test_hearts_with_and_without_the_jack_move_separate_ratings(server):
    players = members(server, 4)
    first, with_jack = players[0], "ruleatlas:G047?jack_of_diamonds=true&target=1"

    play_out(start("hearts", *players, variant={"target": 1}), *players)
    plain = [player.rating(HEARTS) for player in players]
    assert [games for _, games in plain] == [1] * 4
    assert max(plain) > (1500, 1) > min(plain)
    assert first.rating(with_jack) is None

    table = start("hearts", *players, variant={"target": 1, "jack_of_diamonds": True})
    play_out(table, *players)
    assert first.record_of(table)["ruleset"] == with_jack
    assert [player.rating(HEARTS) for player in players] == plain
    assert sum(player.rating(with_jack)[0] for player in players) == pytest.approx(4 * 1500, abs=0.03)

    assert first.rating("hearts?target=1&passing=1&jack_of_diamonds=1") == first.rating(with_jack)
    assert {each["ruleset"] for each in first.get(f"/players/{first.name}")["ratings"]} == {HEARTS, with_jack}
    variants = {each["ruleset"]: each["leaders"] for each in first.get("/rulesets/hearts/leaders")["items"]}
    assert round(variants[HEARTS][0]["rating"], 2) == max(plain)[0]
    assert with_jack in variants


def test_history_records_and_voiding(server):
    a, b = members(server, 2)
    won, drawn = (a.see(tic_tac_toe(a, b, cells))["record"] for cells in (FIRST_PLAYER_WINS, DRAWN))

    # A draw at 1515 against 1485 was expected to score 0.5431, and so costs 30 x 0.0431.
    history = a.get(f"/players/{a.name.upper()}")["history"]
    assert [(each["record"], round(each["rating"], 2)) for each in history] == [(drawn, 1513.71), (won, 1515)]

    first_page = a.get("/records", player=b.name, ruleset="tic_tac_toe", limit=1)
    last_page = a.get("/records", player=b.name, limit=1, cursor=first_page["next"])
    assert [page["items"][0]["metadata"]["id"] for page in (first_page, last_page)] == [drawn, won]
    assert last_page["next"] is None

    server.admin("void", won, "--reason", "arranged")
    assert (a.rating("G105"), b.rating("G105")) == ((1500, 1), (1500, 1))
    assert [each["record"] for each in a.get(f"/players/{a.name}/history")["items"]] == [drawn]
    assert a.get(f"/records/{won}")["metadata"]["status"] == "void"
    assert len(a.get("/records", player=a.name)["items"]) == 1


def test_a_record_is_in_the_librarys_format_and_can_be_stepped_through(ann, bob, stranger):
    record = stranger.record_of(tic_tac_toe(ann, bob))
    assert (
        ruleatlas.Match.from_record(record).outcome()["winners"] == record["declared"]["winners"] == ["ann"]
    )

    steps = f"/records/{record['metadata']['id']}/steps"
    opening = stranger.get(steps, limit=2)
    assert [step["view"]["data"]["board"].count(-1) for step in opening["items"]] == [9, 8]
    ending = stranger.get(steps, cursor=opening["next"])
    assert [(step["step"], step["action"]["params"]["cell"]) for step in ending["items"]] == [
        (2, 3),
        (3, 1),
        (4, 4),
        (5, 2),
    ]
    assert ending["next"] is None


def test_a_game_with_a_guest_is_kept_unrated(server, ann):
    guest = Player.guest(server)
    metadata = ann.record_of(tic_tac_toe(guest, ann))["metadata"]

    assert (metadata["status"], metadata["reason"]) == ("unrated", "guest")
    assert guest.get(f"/players/{guest.name}")["ratings"] == []


def test_the_practice_bots_have_one_rating_between_them(server):
    player = Player.member(server)
    play_out(start("hearts", player, bots=3, variant={"target": 2}), player)

    mine, theirs = (player.rating("hearts?target=2", name) for name in (player.name, "practice-bot"))
    assert (mine[1], theirs[1]) == (1, 1)
    assert mine[0] + theirs[0] == pytest.approx(3000, abs=0.02)
