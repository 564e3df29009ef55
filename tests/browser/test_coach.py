import pytest
from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, places, serious_faults, shown, start
from tests.serving import wait_until

PATIENCE = 120_000
"""The milliseconds to wait for the ace, which thinks for long on a busy machine."""


def picked(page):
    return page.locator("#decision input:checked ~ span").all_text_contents()


def fly_away(page):
    """Commits whatever is offered first, which flies straight on and in the end off the board."""
    page.locator(".commit button").click()
    if page.locator("#confirm[open]").count():
        page.locator("#confirm [value=yes]").click()


def play_the_line(page):
    """Steps through a line and back, and checks that the map is then as it was."""
    start = places(page)
    page.get_by_role("button", name="Play the line").click()
    expect(page.get_by_text("A forecast, not the real game")).to_be_visible()
    expect(page.locator(".commit button")).to_be_hidden()
    page.get_by_role("button", name="Later in the line").click()
    expect(page.locator(".line-words div").first).not_to_be_empty()
    wait_until(lambda: places(page) != start)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.get_by_text("A forecast, not the real game")).to_be_hidden()
    assert places(page) == start


def test_a_hint_picks_the_aces_move_and_the_ace_answers_it(visit):
    page = start(visit(None), lineup="Play the ace")
    page.set_default_timeout(PATIENCE)
    assert my_move(page)
    before = shown(page)
    page.get_by_role("button", name="Hint").click()
    says = page.locator("#hint")
    expect(says).to_contain_text("The ace would choose", timeout=PATIENCE)
    assert says.locator("b").text_content() == f"The ace would choose: {' · '.join(picked(page))}"
    expect(says.locator("span")).not_to_be_empty()
    assert serious_faults(page) == []
    play_the_line(page)
    assert shown(page) == before
    while not page.locator("#log .s1").count() or shown(page) == before:
        commit(page)
        assert my_move(page)
    expect(says).to_be_empty()


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_a_mistake_is_a_puzzle_before_the_ace_shows_its_answer(visit, phone):
    page = start(visit(None, phone=phone), "the-merge", "Play the computer", "fighter-duel-lite")
    page.set_default_timeout(PATIENCE)
    while my_move(page):
        commit(page, lambda: fly_away(page))
    game = page.url
    page.get_by_role("link", name="Debrief").first.click()
    page.get_by_role("button", name="Ask the ace").click()
    page.get_by_role("link", name="Learn from the mistakes").click()

    expect(page.get_by_text("Find a better move.")).to_be_visible()
    expect(page.get_by_role("button", name="Try the better move")).to_be_hidden()
    assert serious_faults(page) == []
    fly_away(page)
    expect(page.locator("#outcome .why")).not_to_be_empty(timeout=PATIENCE)
    expect(page.get_by_role("button", name="The ace’s move")).to_have_count(0)
    page.locator("#outcome").get_by_role("button", name="Show the answer").click()

    better, played = (page.locator("#outcome .line-choices button").nth(n) for n in (0, 1))
    expect(better).to_contain_text("The ace’s move", timeout=PATIENCE)
    expect(page.locator("#map .ghost")).to_be_visible()
    # The computer's seed varies, and so does the mistake. Moves that differ only in throttle share a drawing.
    drawn = page.locator("#map").inner_html(), picked(page)
    assert serious_faults(page) == []
    play_the_line(page)
    played.click()
    expect(better).to_have_attribute("aria-pressed", "false")
    assert (page.locator("#map").inner_html(), picked(page)) != drawn

    page.get_by_role("button", name="Try the better move").click()
    expect(page.locator("#connection")).to_have_text("Live")
    assert page.url != game
    assert shown(page) >= 1


def test_a_hint_does_not_push_the_moving_jet_off_the_map(visit):
    page = start(visit(None, viewport={"width": 1366, "height": 657}), lineup="Play the ace")
    assert my_move(page)

    def room_below():
        frame, jet = (page.locator(each).bounding_box() for each in ("#map", ".piece.active > circle"))
        return frame["y"] + frame["height"] - jet["y"] - jet["height"]

    drag = room_below() - 2
    page.mouse.move(20, 200)
    page.mouse.down()
    page.mouse.move(20, 200 + drag, steps=4)
    page.mouse.up()
    assert 0 <= room_below() < 10
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint")).to_contain_text("The ace would choose", timeout=PATIENCE)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert room_below() >= 0
