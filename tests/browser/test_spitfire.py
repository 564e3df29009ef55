import pytest
from playwright.sync_api import expect

from tests.browser.learning import begin
from tests.browser.playing import commit, my_move, pick, serious_faults, start_at

SHORT_FIGHT = (
    "/new/spitfire?last_turn=3&inter_altitude=on"
    "&blue_hexes=3020&blue_facing=N&blue_altitude=15&red_hexes=3006&red_facing=N"
)


@pytest.mark.slow
def test_a_game_against_the_computer_is_played_on_a_phone_to_its_debrief(visit):
    page = visit(SHORT_FIGHT, phone=True)
    page.get_by_role("button", name="Play the computer").click()
    assert my_move(page)
    commit(page)
    assert my_move(page)
    assert serious_faults(page) == []

    def agree():
        page.locator(".commit button").click()
        if page.locator("#confirm[open]").count():
            page.locator("#confirm [value=yes]").click()

    while my_move(page):
        commit(page, agree)
    expect(page.locator("#log")).to_contain_text("fired at Bf 109")
    page.get_by_role("link", name="Debrief").first.click()
    expect(page.locator("main")).to_contain_text("Given at the start")


def test_a_path_is_built_by_steps_with_undo_and_finished_by_pointing(visit):
    page = begin(visit(None), "spitfire", "bounce")
    assert my_move(page)
    pick(page, "dive-2")
    pick(page, "11")
    commit(page)
    for button in ("One step: forward", "One step: forward", "Undo"):
        assert my_move(page)
        if button != "Undo":
            page.locator(".more summary").click()
        commit(page, page.get_by_role("button", name=button, exact=True).click)
    expect(page.locator("#decision header")).to_contain_text("So far: forward. 10 points left.")
    pick(page, "left")
    expect(page.locator(".forecast")).not_to_contain_text("Guns on")
    page.locator("#map .spitfire-other.armed").first.click()
    expect(page.locator(".forecast")).to_contain_text("Guns on Bf 109")
    commit(page)
    expect(page.locator(".coach h2")).to_have_text("Lesson passed")


def test_on_a_phone_a_tapped_hex_is_large_and_named_and_a_climb_can_slow_down_in_one_commit(visit):
    page = start_at(visit(None, phone=True), SHORT_FIGHT.replace("&inter_altitude=on", ""))
    assert my_move(page)
    commit(page)
    assert my_move(page)
    # Speed 11 is eight hexes straight on from 3020, and three steps of climb.
    spot = page.locator("#map .destination[data-pick='1:3012']")
    spot.tap()
    assert spot.locator("use").first.bounding_box()["width"] >= 30
    expect(page.locator(".commit button")).to_contain_text("8 hexes, 12 o’clock")
    page.get_by_label("After the climb (3 of 17 steps to level 16)").select_option(label="Slow to speed 9")
    commit(page)
    expect(page.locator("#log")).to_contain_text("climbed a little, slowed to speed 9")
