import pytest
from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, serious_faults, shown, start

PATIENCE = 120_000
"""The milliseconds to wait for the ace, which thinks for long on a busy machine."""


def picked(page):
    return page.locator("#decision input:checked ~ span").all_text_contents()


def fly_away(page):
    """Commits whatever is offered first, which flies straight on and in the end off the board."""
    page.locator(".commit button").click()
    if page.locator("#confirm[open]").count():
        page.locator("#confirm [value=yes]").click()


def test_a_hint_picks_the_aces_move_and_the_ace_answers_it(visit):
    page = start(visit(None), lineup="Play the ace")
    page.set_default_timeout(PATIENCE)
    assert my_move(page)
    before = shown(page)
    page.get_by_role("button", name="Hint").click()
    says = page.locator("#hint")
    expect(says).to_contain_text("The ace would choose", timeout=PATIENCE)
    assert says.text_content() == f"The ace would choose: {' · '.join(picked(page))}"
    assert shown(page) == before
    assert serious_faults(page) == []
    while not page.locator("#log .s1").count() or shown(page) == before:
        commit(page)
        assert my_move(page)
    expect(says).to_be_empty()


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_the_review_draws_a_better_move_and_lets_the_player_try_it(visit, phone):
    page = start(visit(None, phone=phone), "the-merge", "Play the computer", "fighter-duel-lite")
    page.set_default_timeout(PATIENCE)
    while my_move(page):
        commit(page, lambda: fly_away(page))
    game = page.url
    page.get_by_role("link", name="Debrief").first.click()
    page.get_by_role("button", name="Ask the ace").click()
    page.get_by_role("link", name="See it on the map").first.click()

    better, played = page.locator("[data-show=better]"), page.locator("[data-show=played]")
    expect(better).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#map .ghost")).to_be_visible()
    drawn = page.locator("#map").inner_html()
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if played.is_enabled():
        played.click()
        expect(better).to_have_attribute("aria-pressed", "false")
        assert page.locator("#map").inner_html() != drawn

    page.get_by_role("button", name="Try the better move").click()
    expect(page.locator("#connection")).to_have_text("Live")
    assert page.url != game
    assert shown(page) >= 1
