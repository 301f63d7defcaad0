"""Boards and puzzles whose clicks are more than a square, or one square and then another."""

import re

import pytest

from tests.network.clients import Player
from tests.network.web.browsers import PHONE

pytestmark = pytest.mark.slow


def against_a_client(visit, expect, site, game):
    guest = visit(f"/rulesets/{game}")
    guest.press("Open a table for friends")
    other = Player.guest(site)
    other.do(guest.table, "volity.sit")
    other.do(guest.table, "volity.ready")
    expect(guest.page.locator(".seats strong")).to_have_count(2)
    guest.press("Ready")
    return guest, other


def test_dead_groups_are_chosen_by_clicks(visit, expect, site):
    black, white = against_a_client(visit, expect, site, "go")
    for point, reply in (("e5", "a1"), ("e6", "a2"), ("e7", "j9"), ("e8", "pass")):
        expect(black.status).to_have_text("Your move.")
        black.click(point)
        expect(black.labelled(f"{point}: black stone")).to_be_visible()
        white.do(black.table, "game.move", move=reply)
    black.press("Move: pass")

    black.click("a2 a1", "j9")
    black.page.locator(".choices button").click()
    expect(black.labelled(re.compile("dead white stone"))).to_have_count(3)
    white.do(black.table, "game.accept_count")
    expect(black.status).to_contain_text("wins")


def test_a_sudoku_is_filled_from_its_pad(visit, expect):
    guest = visit("/rulesets/sudoku")
    guest.press("Play")
    guest.press("Setup: Use a random example")
    guest.page.locator("[data-target].open").first.click()
    guest.click("pencil 7")
    expect(guest.labelled(re.compile(r"column \d: pencilled 7"))).to_be_visible()


def test_picked_cards_wait_where_they_could_be_a_meld(visit, expect):
    guest = visit("/rulesets/canasta")
    guest.press("Play against bots")
    expect(guest.status).to_have_text("Your move.")
    guest.press("Draw")
    expect(guest.page.get_by_role("region", name="Discard")).to_be_visible()

    guest.page.locator("[data-card]").last.click()
    expect(guest.page.locator(".choices button").first).to_have_text(re.compile("^Discard "))
    guest.press("Meld (1)")
    expect(guest.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(re.compile(r"Rule \d+"))


def test_a_captured_shogi_piece_is_dropped(visit, expect, site):
    black, white = against_a_client(visit, expect, site, "shogi")
    black.click("7g", "7f")
    expect(black.page.locator("#log li")).to_have_count(1)
    white.do(black.table, "game.move", move="3c3d")
    expect(black.page.locator("#log li")).to_have_count(2)
    black.click("8h", "2b")
    black.press("Promote")
    expect(black.page.locator("#log li")).to_have_count(3)
    white.do(black.table, "game.move", move="3a2b")
    expect(black.status).to_have_text("Your move.")
    black.target("B*").click()
    black.click("5e")
    expect(black.labelled("5e: black bishop")).to_be_visible()


def test_a_guest_chooses_a_seat_against_a_bot(visit, expect):
    guest = visit("/rulesets/hangman")
    guest.page.get_by_text("Seats against bots").click()
    guest.page.get_by_label("Your seat").select_option(label="2")
    guest.press("Play against a bot")
    expect(guest.page.get_by_role("region", name="Guess")).to_be_visible()


def test_a_click_on_a_layout_leaves_only_the_stake_to_type(visit, expect):
    guest = visit("/rulesets/roulette")
    guest.press("Play against a bot")
    expect(guest.status).to_have_text("Your move.")
    guest.target("17").click()
    expect(guest.page.get_by_role("dialog").get_by_label("Stake")).to_be_focused()


def test_a_dartboard_is_big_enough_to_tap(visit, expect):
    marker = visit("/rulesets/darts", PHONE)
    marker.press("Start scoring")
    assert marker.target("T20").bounding_box()["width"] > 20
    marker.target("T20").tap()
    expect(marker.labelled(re.compile("441"))).to_be_visible()
    expect(marker.page.locator("#controls")).not_to_contain_text("`")
