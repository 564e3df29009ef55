import pytest
from playwright.sync_api import expect, sync_playwright

from rules.core.record_files import write_record
from tests.browser.flying_ahead import flown_to_the_edge
from tests.browser.playing import SAME_DICE
from tests.prerequisites import require_chromium
from tests.services.visitors import Visitor
from tests.serving import Server

DESKTOP = {"viewport": {"width": 1440, "height": 880}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


# Playwright keeps an event loop running, which Django's database tests refuse, so it ends with this folder.
@pytest.fixture(scope="package")
def browser():
    chromium = require_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def site(tmp_path_factory, on_chosen_database):
    with Server(tmp_path_factory.mktemp("site"), **SAME_DICE, **on_chosen_database()) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="package")
def near_the_edge(site):
    """A function that gives the path for playing on, some decisions before a jet can leave the board."""
    record = flown_to_the_edge()
    game = Visitor(site.url).open_record(write_record(record))
    return lambda decisions: f"{game}/fork/{record.rows[-1].seq - decisions}"


@pytest.fixture
def visit(browser, site):
    """Opens a page as a new visitor. Any error or warning in its console fails the test.

    A test that provokes one on purpose clears `page.complaints`.
    """
    pages = []

    def visit(path="/", phone=False, **options):
        options = {
            "base_url": site.url,
            "reduced_motion": "reduce",
            **(PHONE if phone else DESKTOP),
            **options,
        }
        page = browser.new_context(**options).new_page()
        page.complaints = []
        page.on(
            "console", lambda said: said.type in ("error", "warning") and page.complaints.append(said.text)
        )
        page.on("pageerror", lambda error: page.complaints.append(str(error)))
        pages.append(page)
        if path:
            page.goto(path)
        return page

    yield visit
    complaints = [complaint for page in pages for complaint in page.complaints]
    for page in pages:
        page.context.close()
    assert not complaints
