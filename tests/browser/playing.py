"""What a player does at the table, for the browser tests."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.serving import wait_until

READY = "#table:not([data-behind]) #panel:not([aria-busy=true])"
DECISION = "#decision[data-confirm]"
"""The page's script adds that once it has picked the sensible choice."""
SAME_DICE = {"JETDUEL_TEST_DICE": "1"}
"""A server's environment that gives every game the same dice."""
QUIET_MOVE = 2
"""The rows of a jet's move when nothing can be fired: its flight, and the throttle that was set with it."""


def start(page, scenario="mirror", lineup="Fly both sides", ruleset="jet-duel"):
    return start_at(page, f"/new/{ruleset}/{scenario}", lineup)


def start_at(page, path, lineup="Fly both sides"):
    """Start a game from the page at this path, which may be one that plays on from another game."""
    page.goto(path)
    press_lineup(page, lineup)
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def press_lineup(page, lineup):
    """Press one of the ways to start on a scenario's page, after unfolding it if need be."""
    button = page.get_by_role("button", name=lineup, include_hidden=True)
    button.wait_for(state="attached")
    if not button.is_visible():
        page.get_by_text("More ways to start").click()
    button.click()


def choose_clock(page, **option):
    page.get_by_text("Clock and other options").click()
    page.get_by_label("Clock").select_option(**option)


def friends(visit, path="/new/jet-duel/mirror"):
    """Return the pages of a host, and of a friend who has followed their link and taken the seat."""
    host = start_at(visit(None), path, "Invite a friend")
    friend = visit(host.get_by_label("Send this link to your friend").input_value())
    friend.get_by_role("button", name="Take the seat").click()
    expect(friend.locator("#connection")).to_have_text("Live")
    return host, friend


def next_to_move(*pages):
    """Waits until one of the pages has a decision, and gives it. None if the game ends instead."""

    def found():
        deciding = [page for page in pages if page.locator(f"{READY} {DECISION}").count()]
        return deciding or (all(page.locator(".result").count() for page in pages) and [None])

    return wait_until(found, 60)[0]


def places(page):
    """Where each piece is drawn."""
    return page.eval_on_selector_all(".piece", "all => all.map((p) => [p.id, p.getAttribute('transform')])")


def my_move(page):
    """Waits for this page's next decision. False if the game ends instead."""
    found = page.wait_for_selector(f"{READY} :is({DECISION}, .result)")
    return found.get_attribute("id") == "decision"


def shown(page):
    return int(page.locator("#table").get_attribute("data-shown"))


def pick(page, word, group=None):
    name = "" if group is None else f"[name=word{group}]"
    page.locator(f"#decision input[type=radio]{name}[value='{word}']").check()


def commit(page, how=None):
    """Commits the decision, by a click unless told how, and waits for its row to be shown."""
    before = shown(page)
    (how or page.locator(".commit button").click)()
    page.wait_for_function("before => +document.getElementById('table').dataset.shown > before", arg=before)


def serious_faults(page):
    page.evaluate(Axe().axe_script)
    # The rest of axe's report is far larger, and slow to hand over.
    violations = page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
    return [
        f"{violation['id']}: {node['target']} {node.get('failureSummary', '')}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
