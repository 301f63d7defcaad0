"""Boards and puzzles whose clicks are more than a square, or one square and then another."""

import re

import pytest

from tests.network.clients import Player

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
    black.page.get_by_role("dialog").get_by_role("button", name="Propose count").click()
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
