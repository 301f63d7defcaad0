"""A second process as a parlor of this network, and the records that a parlor may not slip in."""

import copy
import secrets

import pytest

from tests.network.clients import FIRST_PLAYER_WINS, Player, tic_tac_toe
from tests.network.servers import Server, eventually


@pytest.fixture(scope="module")
def parlor(server):
    registered = Player(server, "club", server.admin("add-parlor", "club"))
    registration = {
        "url": "https://club.invalid",
        "rulesets": ["ruleatlas:G105", "ruleatlas:user.unheard/of"],
    }
    answer = registered.request("POST", "/parlors", json=registration).raise_for_status().json()
    assert answer["unknown"] == ["ruleatlas:user.unheard/of"]
    return registered


@pytest.fixture
def report():
    winner, loser = f"w{secrets.token_hex(4)}", f"l{secrets.token_hex(4)}"
    record = {
        "record_version": 1,
        "ruleset": "ruleatlas:G105",
        "ruleset_version": "1.0.0",
        "players": [{"id": winner}, {"id": loser}],
        "actions": [{"type": "place", "params": {"cell": cell}} for cell in FIRST_PLAYER_WINS],
        "declared": {"winners": [winner], "result_kind": "win"},
    }
    return {
        "id": secrets.token_hex(4),
        "record": record,
        "seats": [[winner], [loser]],
        "started_at": 1,
        "ended_at": 2,
    }


def hand_in(parlor, report):
    return parlor.request("POST", "/records", json=report)


def winners_rating(parlor, report):
    return parlor.rating("G105", f"club:{report['seats'][0][0]}")


def test_a_proved_record_is_rated_once(parlor, report):
    assert hand_in(parlor, report).json()["metadata"]["status"] == "rated"

    assert hand_in(parlor, report).status_code == 409
    assert hand_in(parlor, report | {"id": "another", "ended_at": 3}).status_code == 409
    assert winners_rating(parlor, report) == (1515, 1)


TAMPERINGS = {
    "another winner": lambda each: each["record"]["declared"].update(winners=each["seats"][1]),
    "no declared result": lambda each: each["record"].pop("declared"),
    "an illegal move": lambda each: each["record"]["actions"][1]["params"].update(cell=0),
    "a missing move": lambda each: each["record"]["actions"].pop(),
    "swapped seats": lambda each: each["seats"].reverse(),
    "an extra seat": lambda each: each["seats"].append(["extra"]),
    "a head start": lambda each: each["record"].update(start={}),
    "an unknown ruleset": lambda each: each["record"].update(ruleset="ruleatlas:G999"),
    "no actions": lambda each: each["record"].update(actions=None),
}


@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_a_tampered_record_is_refused(parlor, report, tampering):
    tampered = copy.deepcopy(report)
    TAMPERINGS[tampering](tampered)

    assert hand_in(parlor, tampered).status_code == 422
    assert winners_rating(parlor, report) is None


def test_only_the_seat_to_act_can_have_lost_on_time(parlor, report):
    report["record"]["actions"] = report["record"]["actions"][:2]
    report["record"]["declared"]["result_kind"] = "forfeit"
    assert hand_in(parlor, report | {"late": [1]}).status_code == 422

    report["record"]["actions"].pop()
    assert hand_in(parlor, report | {"late": [1]}).status_code == 201


def test_only_a_registered_parlor_hands_in_and_only_its_own_games(parlor, report, ann, stranger):
    assert hand_in(ann, report).status_code == hand_in(stranger, report).status_code == 401
    assert (
        ann.request("POST", "/parlors", json={"url": "https://ann.invalid", "rulesets": []}).status_code
        == 401
    )

    report["record"]["ruleset"] = "chess"
    assert hand_in(parlor, report).status_code == 403


@pytest.mark.slow
def test_a_second_process_registers_and_has_its_games_rated(new_database, sqlite):
    with Server(new_database(), "--only", "chess") as home:
        token, observer = home.admin("add-parlor", "away"), Player(home)
        arguments = "--only", "G105", "--bookkeeper", home.url
        with Server(sqlite, *arguments, env={"RULEATLAS_PARLOR_TOKEN": token}) as away:
            (listed,) = eventually(lambda: observer.get("/parlors", ruleset="ruleatlas:G105")["items"])
            assert (listed["parlor"], listed["url"]) == ("away", f"{away.url}/api/v1/parlors/G105/tables")
            assert [each["game_id"] for each in observer.get("/rulesets")["items"]] == ["G001", "G105"]

            # The game ends while the bookkeeper is down, and is delivered when it is back.
            ann, bob = Player.member(away, "ann"), Player.member(away, "bob")
            home.kill()
            table = tic_tac_toe(ann, bob)
            home.start()

            eventually(lambda: ann.record_of(table)["metadata"]["status"] == "delivered", 60)
            assert (observer.rating("G105", "away:ann"), observer.rating("G105", "ann")) == ((1515, 1), None)
            assert ann.rating("G105") is None

        home.admin("remove-parlor", "away")
        assert observer.get("/parlors", ruleset="ruleatlas:G105")["items"] == []
        assert hand_in(Player(home, token=token), {}).status_code == 401
