"""Jet Duel's one commit, in a browser."""

from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, pick, shown, start


def test_a_turn_and_the_throttle_for_either_result_take_one_commit(visit):
    page = start(visit(None))
    assert my_move(page)
    before = shown(page)
    pick(page, "RRRR", 1)
    pick(page, "right", 2)
    for result in ("Throttle if you turn", "Throttle if the turn fails"):
        page.get_by_label(result).select_option("brake-6")
    commit(page)
    assert my_move(page)
    assert shown(page) == before + 2
    expect(page.locator("#log")).to_contain_text("−6\u00a0brakes")
    expect(page.locator("#decision legend").first).to_contain_text("Height")


def test_a_player_can_put_off_the_throttle_until_after_the_roll(visit):
    page = start(visit(None))
    assert my_move(page)
    pick(page, "RRRR", 1)
    pick(page, "right", 2)
    for menu in page.locator(".energy select").all():
        menu.select_option(label="Ask me afterwards")
    commit(page)
    expect(page.get_by_role("group", name="Throttle")).to_be_visible()
