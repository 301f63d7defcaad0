"""The pages and their data, without a browser."""

from pathlib import Path

import pytest

from tests.network.clients import FIRST_PLAYER_WINS, SECOND_PLAYER_WINS, Player, start, tic_tac_toe
from tests.network.web.browsers import MARKUP

DEMO = Path(__file__).parents[3] / "demo"


def fetch(player, path, method="GET", **options):
    return player.request(method, player.server.url + path, **options)


@pytest.fixture
def guest(site):
    return Player.guest(site)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/rulesets/hearts", 200),
        ("/rulesets/user.connect_four", 200),
        ("/check", 200),
        ("/sign-in", 200),
        ("/rulesets/quidditch", 404),
        ("/tables/none", 404),
        ("/records/none", 404),
        ("/players/nobody", 404),
    ],
)
def test_every_page_has_a_strict_policy(guest, path, status):
    response = fetch(guest, path)
    assert (response.status_code, response.headers["content-type"]) == (status, "text/html; charset=utf-8")
    policy = dict(each.split(" ", 1) for each in response.headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


def test_a_rulesets_page_tells_all_about_it(guest):
    page = fetch(guest, "/rulesets/G047").text
    for words in (
        "ruleatlas:G047",
        "follow_suit",
        "jack_of_diamonds",
        "pass_cards",
        "game.state",
        "Limits",
        "Tested by",
        "/ui/G047",
    ):
        assert words in page


def test_the_browser_searches(guest):
    page = fetch(guest, "/?q=tic+tac").text
    assert "/rulesets/G105" in page
    assert "/rulesets/G001" not in page


def test_names_and_queries_stay_text(guest):
    table = guest.open("tic_tac_toe", names=[MARKUP, "b"])
    guest.do(table, "table.start")
    for cell in FIRST_PLAYER_WINS:
        guest.do(table, "game.place", cell=cell)

    record = guest.see(table)["record"]
    for path in ("/", f"/?q={MARKUP}", "/rulesets/tic_tac_toe", f"/records/{record}"):
        page = fetch(guest, path).text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
    assert "<img" not in fetch(guest, f"/web/tables/{table}").json()["stage"]["panels"][0]


def test_a_players_page_charts_each_variant(site):
    ann, bob = Player.member(site), Player.member(site)
    for cells in (FIRST_PLAYER_WINS, SECOND_PLAYER_WINS):
        tic_tac_toe(ann, bob, cells)
    table = start("chess", ann, bob)
    bob.do(table, "game.resign")

    page = fetch(bob, f"/players/{ann.name}").text
    assert page.count("<polyline") == 2
    assert page.count("<circle") == 3


def test_a_spectator_is_sent_no_hand_and_no_control(site, guest):
    table = start("hearts", guest, bots=3)
    assert "data-card" in fetch(guest, f"/web/tables/{table}").json()["stage"]["panels"][0]

    stage = fetch(Player(site), f"/web/tables/{table}").json()["stage"]
    assert " of " not in stage["panels"][0]
    assert stage["moves"] == stage["controls"] == []


def test_a_form_is_read_like_a_score_sheet(site, guest):
    path = f"/web/tables/{guest.open('sprint', names=['Bolt', 'Gay'])}/params"

    def read(player, action, /, **texts):
        return fetch(player, path, "POST", json={"type": action, "texts": texts})

    assert read(guest, "finish", player="gay", time_ms="9.71", place="").json() == {
        "player": 1,
        "time_ms": 9710,
    }
    assert "'Powell' is not one of the players" in read(guest, "finish", player="Powell").json()["message"]
    assert read(guest, "finish", colour="red").status_code == 400
    assert read(guest, "fly").status_code == 400
    assert read(Player(site), "finish").status_code == 401


@pytest.mark.parametrize("url", ["http://a.example;script-src/ui", "http://*/ui", "http://a.example,b/"])
def test_a_listed_address_cannot_change_the_policy(site, guest, url):
    Player.member(site).request(
        "POST", "/uis", json={"ruleset": "chess", "url": url, "name": "x"}
    ).raise_for_status()
    response = fetch(guest, f"/tables/{guest.open('chess')}", params={"ui": url})
    assert "frame-src" not in response.headers["content-security-policy"]


def test_an_unlisted_ui_file_is_not_run(guest):
    response = fetch(guest, f"/tables/{guest.open('chess')}", params={"ui": "http://a.example/ui.html"})
    assert "a.example" not in response.text + response.headers["content-security-policy"]


def check(player, content, **query):
    return fetch(player, "/web/check", "POST", content=content, params=query)


@pytest.mark.parametrize("name", ["opera.PGN", "", "../../x.pgn"])
def test_a_game_is_judged_whatever_its_file_is_called(guest, name):
    (game,) = check(guest, (DEMO / "opera-game.pgn").read_bytes(), name=name).json()["games"]
    assert (game["valid"], game["actions"]) == (True, 33)
    assert game["verdict"].endswith("wins: checkmate.")


def test_a_score_sheets_fault_comes_with_its_line_and_law(guest):
    sheet = b"type,winner\nrally,Ana\ngame,Bea\n"
    (game,) = check(guest, sheet, name="a.csv", game="tennis", players="Ana, Bea").json()["games"]
    assert (game["valid"], game["findings"][0]["line"]) == (False, 3)
    assert game["findings"][0]["law"].startswith("Rule ")


@pytest.mark.parametrize(
    ("content", "query", "status"),
    [
        (b"", {}, 400),
        (bytes(range(256)), {"name": "a.png"}, 400),
        (b"PK", {"name": "a.zip"}, 400),
        (b"1. e4", {"game": "quidditch"}, 400),
        (b" " * 300_000, {}, 413),
    ],
    ids=["empty", "binary", "archive", "unknown game", "too large"],
)
def test_what_cannot_be_checked_is_refused_in_words(guest, content, query, status):
    response = check(guest, content, **query)
    assert response.status_code == status
    assert "ruleatlas-" not in response.json()["message"]


def test_only_so_many_games_are_checked(guest):
    report = check(guest, b'[Event "x"]\n\n1. e4 *\n\n' * 60, name="many.pgn").json()
    assert (len(report["games"]), report["more"]) == (50, True)


def test_an_official_who_plays_can_call_time_and_rule_by_a_click(guest):
    table = start("categories", guest, bots=1)

    def stage():
        return fetch(guest, f"/web/tables/{table}").json()["stage"]

    ranks = {control["type"]: control["rank"] for control in stage()["controls"]}
    assert (ranks["write"], ranks["time_up"]) == ("main", "more")
    letter = guest.do(table, "game.get_state")["summary"]["letter"]
    guest.do(table, "game.write", category="City", answer=f"{letter}an Remo")
    guest.do(table, "game.time_up")

    target = f"City {letter}an\N{NO-BREAK SPACE}Remo no"
    assert f'data-target="{target}"' in "".join(stage()["panels"])
    texts = dict(zip(stage()["clicks"][0].split(), target.split(" "), strict=True))
    typed = fetch(guest, f"/web/tables/{table}/params", "POST", json={"type": "judge", "texts": texts})
    guest.do(table, "game.judge", **typed.json())
    answers = guest.do(table, "game.get_state")["view"]["data"]["answers"]
    assert answers[0]["valid"] is False


def test_a_rulepacks_prose_stays_text(guest):
    table = guest.open("user.markup", names=["a", "b"])
    guest.do(table, "table.start")
    for path in (
        "/",
        "/rulesets/user.markup",
        f"/tables/{table}",
        "/ui/user.markup",
        "/pictures/user.markup",
    ):
        response = fetch(guest, path)
        assert "&lt;img src=x" in response.text
        assert "<img src=x" not in response.text
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "script-src 'unsafe" not in response.headers["content-security-policy"]
