"""Accounts, tokens, and the web client's cookie."""

import httpx
import pytest

from tests.network.clients import PASSWORD, Player


def sign_in(server, name, password=PASSWORD):
    return server.http.post("/sessions", json={"name": name, "password": password})


def test_a_name_is_one_name_in_any_spelling(server):
    Player.member(server, "Zoë")
    session = sign_in(server, " ZOE\u0308 ").json()

    assert Player(server, token=session["token"]).get("/sessions/current")["name"] == "Zoë"
    assert server.http.post("/accounts", json={"name": "zoë", "password": PASSWORD}).status_code == 409


@pytest.mark.parametrize(
    ("name", "password", "token"),
    [
        ("", PASSWORD, "network.bad_name"),
        ("<script>", PASSWORD, "network.bad_name"),
        ("ann@example.org", PASSWORD, "network.bad_name"),
        ("club:ann", PASSWORD, "network.bad_name"),
        ("ann & bob", PASSWORD, "network.bad_name"),
        ("x" * 33, PASSWORD, "network.bad_name"),
        ("Guest-1", PASSWORD, "network.name_taken"),
        ("practice-bot", PASSWORD, "network.name_taken"),
        ("fine", "short", "network.bad_password"),
    ],
)
def test_bad_credentials_are_not_registered(server, name, password, token):
    response = server.http.post("/accounts", json={"name": name, "password": password})
    assert response.is_client_error
    assert response.json()["token"] == token


def test_a_wrong_password_an_unknown_name_and_a_guest_get_one_answer(server, ann):
    attempts = [("ann", "wrong password"), ("nobody", PASSWORD), (Player.guest(server).name, "")]
    answers = [sign_in(server, *attempt) for attempt in attempts]
    assert {(each.status_code, each.text) for each in answers} == {(401, answers[0].text)}


def test_changing_anything_needs_a_live_token(server, ann, stranger):
    table, guest = ann.open("chess"), Player.guest(server)
    guest.request("DELETE", "/sessions/current").raise_for_status()

    for outsider in (stranger, guest, Player(server, token="made-up")):
        assert outsider.request("POST", "/parlors/chess/tables", json={}).status_code == 401
        assert (
            outsider.request("POST", f"/tables/{table}/rpc", json={"method": "volity.sit"}).status_code == 401
        )
    assert ann.see(table)["seq"] == 1


def test_the_cookie_changes_nothing_without_its_csrf_token(server):
    with httpx.Client(base_url=server.http.base_url, trust_env=False) as browser:
        welcome = browser.post("/guests", json={"cookie": True})
        assert "token" not in welcome.json()
        assert {"httponly", "samesite=lax"} <= set(welcome.headers["set-cookie"].lower().split("; "))

        csrf_token = browser.get("/sessions/current").json()["csrf_token"]
        anothers = Player.guest(server).get("/sessions/current")["csrf_token"]
        for forged in ({}, {"X-CSRF-Token": anothers}, {"X-CSRF-Token": "é".encode("latin-1")}):
            assert browser.post("/parlors/chess/tables", headers=forged).status_code == 403
        assert browser.get("/tables", params={"mine": True}).json()["items"] == []

        browser.headers["X-CSRF-Token"] = csrf_token
        assert browser.post("/parlors/chess/tables").status_code == 201
        browser.delete("/sessions/current").raise_for_status()
        assert browser.get("/sessions/current").status_code == 401


def test_a_form_on_another_site_cannot_ask_for_a_cookie(server):
    response = server.http.post("/guests", content='{"cookie": true}', headers={"Content-Type": "text/plain"})
    assert response.is_client_error
    assert "set-cookie" not in response.headers
