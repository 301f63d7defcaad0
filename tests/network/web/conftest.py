import json
import shutil
from importlib.resources import files

import pytest

from tests.network.conftest import missing
from tests.network.servers import Server, hosting
from tests.network.web.browsers import DESKTOP, MARKUP, OFFLINE_FLAGS, Visitor


def with_markup(pack):
    names = {"game_id": "user.markup", "ruleset_id": "user.markup.standard", "name": MARKUP}
    return (
        pack | names | {"description": MARKUP, "rules": dict.fromkeys(pack["rules"], f"{MARKUP} `{MARKUP}`")}
    )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder, example = tmp_path_factory.mktemp("web"), files("ruleatlas") / "examples" / "connect_four.json"
    (folder / "markup.json").write_text(json.dumps(with_markup(json.loads(example.read_text()))))
    packs = [f"--rules={example}", f"--rules={folder / 'markup.json'}", *hosting("guess")]
    with Server(f"sqlite:///{folder}/network.db", *packs, requests_per_minute=10**6) as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    """Playwright keeps an event loop running, so it must not outlive its module."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        missing("Chromium is not on the PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("the browser extra is not installed")

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE_FLAGS)


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(chromium, site):
    """Opens a page in a browser of its own. A script error or a breach of the policy fails the test."""
    visitors = []

    def open_page(path, device=DESKTOP):
        visitors.append(Visitor(chromium.new_context(base_url=site.url, **device), site.url))
        visitors[-1].page.goto(path)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
