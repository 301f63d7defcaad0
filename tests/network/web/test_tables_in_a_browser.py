"""Games played through the pages, in Chromium."""

import json
import re

import pytest

from ruleatlas import Match
from ruleatlas.display.parts.cards import card_name
from ruleatlas.games.cards.pack import FULL_PACK
from tests.network.clients import Player
from tests.network.servers import eventually
from tests.network.web.browsers import PHONE

pytestmark = pytest.mark.slow


def move(expect, visitor, *targets):
    expect(visitor.status).to_have_text("Your move.")
    visitor.click(*targets)


def test_a_guest_moves_within_three_clicks_of_the_front_page(visit, expect):
    guest = visit("/")
    guest.press("Play Orthodox chess")
    move(expect, guest, "e2", "e4")
    expect(guest.page.locator("#log li")).to_have_count(2)
    expect(guest.page.locator("#log li").last).to_contain_text("e2e4")


def test_chess_between_two_browsers(visit, expect):
    white = visit("/rulesets/chess")
    white.press("Open a table for friends")
    black, spectator = visit(f"/tables/{white.table}"), visit(f"/tables/{white.table}")
    black.press("Sit, seat 2")
    expect(white.page.locator(".seats strong")).to_have_count(2)
    white.press("Ready")
    black.press("Ready")

    move(expect, white, "f2", "f5")
    expect(white.notice).to_contain_text(re.compile(r"Rule \d+: .*pawn"))
    move(expect, white, "f2", "f3")

    expect(black.status).to_have_text("Your move.")
    black.target("e7").focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):
        black.page.keyboard.press(key)
    expect(white.labelled("e5: black pawn")).to_be_visible()

    white.page.reload()
    move(expect, white, "g2", "g4")
    move(expect, black, "d8", "h4")
    for visitor in (white, black, spectator):
        expect(visitor.status).to_contain_text("wins: checkmate.")

    white.page.get_by_role("link", name="Step through the game").click()
    expect(white.labelled("h4: black queen")).to_be_visible()
    white.page.keyboard.press("ArrowLeft")
    expect(white.labelled("d8: black queen")).to_be_visible()
    white.press("Start")
    expect(white.labelled("f2: white pawn")).to_be_visible()


def test_a_promotion_asks_which_piece(visit, expect):
    guest = visit("/rulesets/chess")
    guest.press("Open a table for friends", "Add a bot, seat 2", "Set up…")
    guest.page.get_by_label("Fen").fill("8/P7/8/8/8/8/7p/k3K3 w - - 0 1")
    guest.press("Setup", "Ready")
    move(expect, guest, "a7", "a8")
    guest.press("Promote to knight")
    expect(guest.labelled("a8: white knight")).to_be_visible()


RECORD_TRAFFIC = """
window.received = [];
const realFetch = fetch;
window.fetch = async (...given) => {
  const response = await realFetch(...given);
  received.push(await response.clone().text());
  return response;
};
window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", (event) => received.push(event.data));
  }
};
"""


def cards_in(text):
    spelt_out = {card for card in FULL_PACK if card_name(card) in text}
    return spelt_out | set(re.findall(r"\b[AKQJT2-9][CDHS]\b(?!-)", text))  # a curve in a picture is "9C-5"


def play_if_due(player, table):
    legal = [each for each in player.see(table)["legal"]["actions"] if each["type"] in ("play", "pass_cards")]
    if legal:
        player.do(table, f"game.{legal[0]['type']}", **legal[0]["params"])


def test_a_hand_of_hearts_in_which_no_other_hand_reaches_the_page(visit, expect, site):
    guest = visit("/rulesets/hearts")
    guest.page.add_init_script(RECORD_TRAFFIC)
    guest.page.get_by_text("Options", exact=True).first.click()
    guest.page.get_by_label("Target").fill("1")
    guest.press("Open a table for friends")
    table, others = guest.table, [Player.guest(site) for _ in range(3)]
    for other in others:
        other.do(table, "volity.sit")
    for other in others:
        other.do(table, "volity.ready")
    expect(guest.page.locator(".seats strong")).to_have_count(4)
    guest.press("Ready")
    expect(guest.status).to_have_text("Your move.")

    def own_cards(selector=""):
        return guest.page.locator(f"[data-card]{selector}").evaluate_all(
            "all => all.map(each => each.dataset.target)"
        )

    def in_other_hands():
        return {
            card
            for seat, other in enumerate(others, 1)
            for card in other.see(table)["view"]["data"]["hands"][seat]
        }

    def assert_nothing_leaked(known=()):
        """The rules name a few cards, and the page has the rules."""
        reached = guest.page.content() + "\n".join(guest.page.evaluate("received.splice(0)"))
        for prose in guest_rules:
            reached = reached.replace(prose, "")
        assert own_cards() == [] or cards_in(reached) >= set(own_cards())
        leaked = cards_in(reached) & in_other_hands() - set(known)
        assert not leaked, re.findall(f".{{0,80}}(?:{'|'.join(leaked)}).{{0,80}}", reached)[:5]

    described = others[0].get("/rulesets/hearts")
    guest_rules = [each["text"] for each in described["rules"]] + [
        each["description"] for each in described["options"]
    ]
    assert_nothing_leaked()
    passed = own_cards()[:3]
    guest.click(*passed)
    guest.page.locator(".choices button").click()

    while not (shown := others[0].see(table))["record"]:
        for other in others:
            play_if_due(other, table)
        shown = others[0].see(table)
        if shown["summary"]["phase"] == "playing" and shown["view"]["data"]["to_act"] == [0]:
            expect(guest.page.locator("#table")).to_have_attribute("data-seq", str(shown["seq"]))
            assert_nothing_leaked(known=passed)
            guest.click(own_cards(".open")[0])
            eventually(lambda: others[0].see(table)["seq"] > shown["seq"])  # noqa: B023

    record = others[0].record_of(table)
    assert sum(action["type"] == "play" for action in record["actions"]) >= 52
    assert Match.from_record(record).is_over
    expect(guest.status).to_contain_text(re.compile("win|tie|draw", re.IGNORECASE))


def test_a_tennis_set_is_scored_on_a_phone(visit, expect):
    umpire = visit("/rulesets/tennis", PHONE)
    umpire.page.get_by_label("Who is competing?").fill("Ana\n<b>Bea</b>")
    umpire.press("Start scoring")
    spectator = visit(f"/tables/{umpire.table}", PHONE)
    ana, bea = umpire.button("Rally: Ana"), umpire.button("Rally: <b>Bea</b>")
    expect(ana).to_be_in_viewport(ratio=1)
    assert not umpire.overflows()

    for point in (ana, bea, bea):
        point.tap()
    expect(spectator.labelled(re.compile("Bea.*Points 30"))).to_be_visible()
    umpire.press("Undo")
    expect(spectator.labelled(re.compile("Bea.*Points 15"))).to_be_visible()

    umpire.page.get_by_role("button", name="Amend 2,").tap()
    umpire.page.get_by_role("dialog").get_by_label("Winner").select_option("Ana")
    umpire.press("Save")
    expect(spectator.labelled(re.compile("Ana.*Points 30"))).to_be_visible()

    for _ in range(22):
        ana.tap()
    expect(spectator.labelled(re.compile("^Ana .*6 0 · Points 0"))).to_be_visible()
    expect(spectator.button("Rally: Ana")).to_have_count(0)


def test_a_form_reads_everyday_units_and_keeps_what_it_cannot_read(visit, expect):
    judge = visit("/rulesets/sprint", PHONE)
    judge.press("Start scoring")
    form = judge.page.get_by_role("region", name="Finish")
    form.get_by_label("Player").select_option("No. 2")
    form.get_by_role("textbox").first.fill("fast")
    judge.press("Finish")
    expect(form.get_by_role("alert")).to_contain_text("'fast'")

    form.get_by_role("textbox").first.fill("9,58")
    judge.press("Finish")
    expect(judge.page.get_by_role("row").nth(1)).to_contain_text(re.compile("No. 2.*9.58"))


def test_a_puzzle_can_begin_from_an_example(visit, expect):
    solver = visit("/rulesets/sudoku")
    solver.press("Play", "Setup: Use a random example")
    expect(solver.status).to_have_text("Your move.")


def test_a_hosted_rulepack_is_found_and_played(visit, expect):
    first = visit("/")
    first.page.get_by_role("searchbox").fill("connect")
    expect(first.page.locator("#catalogue a")).to_have_count(1)
    first.page.locator("#catalogue a").click()
    first.press("Open a table for friends")
    second = visit(f"/tables/{first.table}")
    second.press("Sit, seat 2", "Ready")
    expect(first.page.locator(".seats .tag")).to_have_count(1)
    first.press("Ready")

    for turn in range(7):
        player = (first, second)[turn % 2]
        expect(player.status).to_have_text("Your move.")
        player.target(turn % 2).click()
    expect(second.status).to_contain_text("wins: four in a row.")


def test_a_page_catches_up_after_the_server_is_killed(visit, expect, site):
    umpire = visit("/rulesets/tennis")
    umpire.press("Start scoring", "Rally: Home")
    expect(umpire.labelled(re.compile("Home.*Points 15"))).to_be_visible()

    site.kill()
    expect(umpire.page.locator("#connection")).to_be_visible()
    umpire.press("Rally: Home")
    site.start()
    expect(umpire.labelled(re.compile("Home.*Points 30"))).to_be_visible()
    expect(umpire.page.locator("#connection")).to_be_hidden()
    assert len(Player(site).log(umpire.table)) == 2


def test_a_dropped_file_gets_its_verdict(visit, expect):
    visitor = visit("/check")
    pgn = b'[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5\n2. Ke3 *\n'
    visitor.page.locator("[type=file]").set_input_files(
        {"name": "a.pgn", "mimeType": "text/plain", "buffer": pgn}
    )
    expect(visitor.page.locator("#verdicts")).to_contain_text(re.compile(r"Refused.*Line 5: .*Rule \d+"))


def test_an_account_is_made_and_left(visit, expect):
    visitor = visit("/sign-in")
    visitor.page.get_by_label("Name").fill("newcomer")
    visitor.page.get_by_label("Password").fill("correct horse")
    visitor.press("Create an account")
    visitor.page.get_by_role("link", name="newcomer").click()
    expect(visitor.page.get_by_role("heading", name="newcomer")).to_be_visible()
    visitor.press("Sign out")
    expect(visitor.page.get_by_role("link", name="Sign in")).to_be_visible()


def framed(visitor, **choice):
    visitor.page.get_by_text("Table", exact=True).click()
    visitor.page.get_by_label("Display").select_option(**choice)
    visitor.press("Switch", "Run it")
    return visitor.page.frame_locator("iframe")


def test_our_own_ui_file_plays_from_its_frame(visit, expect):
    guest = visit("/rulesets/tic_tac_toe")
    guest.press("Play against a bot")
    framed(guest, index=1).locator('[data-target="4"]').click()
    expect(guest.page.locator("#log li")).to_have_count(2)


THIRD_PARTY_UI = """<!doctype html><pre></pre><script>
const found = {};
const note = (key, value) => (found[key] = value, document.querySelector("pre").textContent = JSON.stringify(found));
const reaches = (look) => { try { look(); return true; } catch { return false; } };
note("page", reaches(() => parent.document.title));
note("cookie", reaches(() => document.cookie));
addEventListener("message", ({ data }) => {
  if (data.reply) note(data.id, data.reply.token);
  if (data.method !== "game.state" || found.asked) return;
  note("asked", true);
  parent.postMessage({ id: "close", method: "table.close", params: {} }, "*");
  parent.postMessage({ id: "place", method: "game.place", params: { cell: 4 } }, "*");
});
</script>"""


def test_a_third_partys_ui_file_can_only_play(visit, expect, site):
    address = f"http://localhost:{site.port}/their-ui.html"
    listing = {"ruleset": "tic_tac_toe", "url": address, "name": "Theirs"}
    Player.member(site).request("POST", "/uis", json=listing).raise_for_status()

    guest = visit("/rulesets/tic_tac_toe")
    guest.origins.append(address)
    guest.page.context.route(
        address, lambda route: route.fulfill(body=THIRD_PARTY_UI, content_type="text/html")
    )
    guest.press("Play against a bot")
    report = framed(guest, value=address).locator("pre")
    expect(report).to_contain_text('"place"')
    assert json.loads(report.inner_text()) == {
        "page": False,
        "cookie": False,
        "asked": True,
        "close": "client.forbidden",
        "place": "volity.ok",
    }
