"""Every game can be played in real Firefox and WebKit, with no error in any script."""

import pytest
from selenium.webdriver.common.by import By

from games.boards.registry import presenter_for
from games.play.lobby.showpiece import RECORD
from rules.core.record_files import write_record
from rules.registry import RULESETS
from tests.browser.flying_in_3d import COLOURS, uploaded
from tests.browser.other_browsers import firefox, webkit
from tests.browser.playing import DECISION, READY
from tests.games.boards.short_games import missile_chase
from tests.services.visitors import Visitor
from tests.serving import wait_until

# Selenium's own connection to WebKit calls a deprecated part of Selenium.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

PATIENCE = 90
PICKS = "return [...document.querySelectorAll('#decision [type=radio]:checked')].map((radio) => radio.value)"
OTHER_PICK = """
const buttons = document.querySelectorAll("#decision .pick:not(.barred):has(:enabled:not(:checked))");
return [...buttons, ...document.querySelectorAll("#map .destination:not(.picked)")].find((spot) => {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return spot.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def started(request, site, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp(request.param.__name__), site) as driver:
        yield driver


@pytest.fixture
def driver(started):
    """Any error in a script fails the test."""
    earlier = len(started.script_errors())
    yield started
    assert started.script_errors()[earlier:] == []


def find(driver, selector):
    return wait_until(lambda: driver.find_elements(By.CSS_SELECTOR, selector), PATIENCE)[0]


def wait_for_decision(driver):
    find(driver, f"{READY} {DECISION}")
    find(driver, "#connection[data-state=live]")


def start(driver, site, game):
    driver.get(f"{site.url}/new/{game}/{presenter_for(game).quick_scenario}")
    driver.execute_script("arguments[0].click()", find(driver, "button[name=lineup][value=both]"))
    wait_for_decision(driver)


def pick_another(driver):
    """Click a legal pick that is not the preselected one, on the map if no button offers any."""
    before = driver.execute_script(PICKS)
    wait_until(lambda: driver.execute_script(OTHER_PICK)).click()
    assert driver.execute_script(PICKS) != before


def commit(driver):
    """Press the button, agree to any question, and wait until the move is drawn and the next one offered."""
    before = int(find(driver, "#table").get_attribute("data-shown"))
    question = find(driver, "#decision").get_attribute("data-confirm")
    find(driver, ".commit button").click()
    if question:
        find(driver, "#confirm[open] [value=yes]").click()
    wait_until(lambda: int(find(driver, "#table").get_attribute("data-shown")) > before, PATIENCE)
    wait_for_decision(driver)


@pytest.mark.parametrize("game", RULESETS)
def test_a_move_is_picked_and_played(driver, site, game):
    start(driver, site, game)
    pick_another(driver)
    commit(driver)


@pytest.mark.parametrize("game", RULESETS)
def test_a_move_is_played_in_3d(driver, site, game):
    start(driver, site, game)
    find(driver, "[data-view='3d']").click()
    find(driver, "#table[data-sky]")
    commit(driver)
    wait_until(
        lambda: max(driver.execute_script(f"const [canvas] = arguments; {COLOURS}", find(driver, "#sky")))
    )


def test_a_film_plays_to_its_end(driver, site):
    driver.get(f"{site.url}{uploaded(site, RECORD.read_bytes())}?at=115&view=3d")
    table = find(driver, "#table[data-sky]")
    find(driver, "[data-replay=play]").click()
    wait_until(lambda: table.get_attribute("data-shown") == table.get_attribute("data-seq"), PATIENCE)
    assert table.get_attribute("data-sky") is not None


def test_after_the_browsers_back_the_picks_are_kept_and_the_button_works(driver, site):
    """WebKit brings back the page as it was left. Firefox may load it anew, with the preselected picks."""
    start(driver, site, "jet-duel")
    allowed = [driver.execute_script(PICKS)] if driver.name == "firefox" else []
    pick_another(driver)
    allowed.append(driver.execute_script(PICKS))
    driver.get(f"{site.url}/settings")
    driver.back()
    wait_for_decision(driver)
    wait_until(lambda: driver.execute_script(PICKS))
    assert driver.execute_script(PICKS) in allowed
    commit(driver)


def test_dragging_the_map_cannot_select_its_labels(driver, site):
    start(driver, site, "jet-duel")
    selecting = "return getComputedStyle(arguments[0]).webkitUserSelect"
    assert driver.execute_script(selecting, find(driver, ".map-frame")) == "none"


def test_leaving_the_front_page_while_it_fetches_its_lists_is_no_error(driver, site):
    driver.get(site.url)
    driver.execute_async_script(
        """const done = arguments[0];
        const text = () => (setTimeout(done, 200), Promise.reject(new DOMException("Left", "AbortError")));
        window.fetch = async () => ({ ok: true, text });
        document.dispatchEvent(new Event("visibilitychange"));"""
    )


def test_an_error_in_a_script_is_noticed(started, site):
    started.get(f"{site.url}/settings")
    earlier = len(started.script_errors())
    # The site's own module throws as it loads, since this page has no table.
    started.execute_script(
        """const script = Object.assign(document.createElement("script"), { type: "module" });
        document.head.append(Object.assign(script, { src: "/static/js/table.js" }));"""
    )
    wait_until(lambda: started.script_errors()[earlier:])


def test_a_variation_is_planned_saved_in_a_report_and_played(driver, site):
    driver.get(f"{site.url}{Visitor(site.url).open_record(write_record(missile_chase(10, 6)))}/debrief")
    driver.execute_script("arguments[0].click()", find(driver, "#reports button"))
    find(driver, "#note:not([hidden]) textarea").send_keys("Or this")
    find(driver, "[data-edit=variation]").click()
    find(driver, f"{READY} {DECISION}")
    find(driver, ".commit button").click()
    find(driver, ".moves li")
    find(driver, "[data-plan=attach]:enabled").click()
    find(driver, ".sketch .supposed")
    find(driver, ".leaves").click()
    assert find(driver, "article .prose").text == "Or this"
    find(driver, ".chapters [aria-current=true]")
    find(driver, "[data-note=play]").click()
    assert "flies" in find(driver, ".moves [aria-pressed=true]").get_attribute("textContent")
