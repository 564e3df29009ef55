"""A page that is open during an upgrade takes the new scripts, and loses nothing."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.playing import QUIET_MOVE, SAME_DICE, commit, friends, my_move, next_to_move, shown, start
from tests.services.visitors import Visitor, heard
from tests.serving import ROOT, Server, wait_until

pytestmark = pytest.mark.slow


class Upgradable(Server):
    """It runs from a copy of the site, so that a script can be changed."""

    def __init__(self, folder):
        super().__init__(folder / "data", **SAME_DICE)
        self.code, self.release = folder, 0
        self.manage = (sys.executable, folder / "manage.py")
        shutil.copy(ROOT / "manage.py", folder)
        for name in ("jetduel_site", "static"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("games", "rules", "templates", "tests"):
            (folder / name).symlink_to(ROOT / name)

    def upgrade(self, meanwhile=lambda: None):
        self.kill()
        self.release += 1
        # No page names this file: it is reached only by an import.
        with (self.code / "static/js/sockets.js").open("a") as script:
            script.write(f"document.documentElement.dataset.release = {self.release};\n")
        meanwhile()
        self.start()

    def expect_upgraded(self, *pages):
        for page in pages:
            expect(page.locator("html")).to_have_attribute("data-release", str(self.release), timeout=60_000)
            # The browser complains of each attempt to reach the server while it was down.
            page.complaints[:] = [
                each for each in page.complaints if not re.search("ERR_|htmx:ws:error", each)
            ]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Upgradable(tmp_path_factory.mktemp("upgrades")) as server:
        yield server
        assert "Traceback" not in server.output, server.output


def picks(page):
    return page.eval_on_selector_all("#decision :checked:enabled", "all => all.map((radio) => radio.value)")


def test_open_pages_reload_and_keep_their_picks_their_draft_and_their_moment(site, visit):
    mover = next_to_move(*(players := friends(visit)))
    [talker] = set(players) - {mover}
    usual = picks(mover)
    mover.locator("#decision .pick:not(.barred) input:not(:checked):visible").first.check()
    chosen = picks(mover)
    assert chosen != usual
    talker.get_by_role("tab", name="Chat").click()
    talker.get_by_label("Message", exact=True).fill("Check your six")

    student = start(visit(None))
    for _ in range(2):
        my_move(student)
        commit(student)
    my_move(student)
    earlier = shown(student) - 1
    student.get_by_label("Step back").click()
    expect(student.locator("#table")).to_have_attribute("data-shown", str(earlier))
    address, lobby = student.url, visit("/")

    site.upgrade()

    site.expect_upgraded(mover, talker, student, lobby)
    wait_until(lambda: picks(mover) == chosen)
    expect(talker.get_by_label("Message", exact=True)).to_have_value("Check your six")
    expect(talker.get_by_label("Message", exact=True)).to_be_focused()
    expect(student).to_have_url(address)
    assert shown(student) == earlier
    commit(mover)


def test_a_move_made_during_the_upgrade_is_played_once_before_the_page_reloads(site, visit):
    page = start(visit(None))
    my_move(page)

    def move():
        expect(page.locator("#connection")).to_contain_text("Offline")
        page.locator(".commit button").click()

    site.upgrade(meanwhile=move)
    site.expect_upgraded(page)
    assert page.locator("#table").get_attribute("data-seq") == str(QUIET_MOVE)


def test_a_restart_without_an_upgrade_reloads_nothing(site, visit):
    page = start(visit(None))
    page.evaluate("window.stayed = true")
    site.kill()
    expect(page.locator("#connection")).to_contain_text("Offline")
    site.start()
    expect(page.locator("#connection")).to_have_text("Live")
    my_move(page)
    commit(page)
    page.wait_for_timeout(1000)
    assert page.evaluate("window.stayed")
    page.complaints.clear()


@pytest.mark.parametrize(("agent", "answer"), [("Mozilla/5.0", "gone"), ("A script", "update")])
def test_a_table_of_the_first_release_which_sends_no_greeting_is_told_to_reload(site, agent, answer):
    visitor = Visitor(site.url).with_token()
    game = visitor.play(visitor.create("me", "me")).json()
    with visitor.socket(f"/ws/games/{game['id']}", user_agent_header=agent) as socket:
        socket.send('{"type":"sync","seq":0,"version":0}')
        assert heard(socket, "gone", "update")["type"] == answer
