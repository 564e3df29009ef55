import pytest
from playwright.sync_api import expect

from tests.browser.learning import begin
from tests.browser.playing import commit, my_move, pick, serious_faults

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
    commit(page)
    for button in ("Forward", "Forward", "Undo"):
        assert my_move(page)
        commit(page, page.get_by_role("button", name=button, exact=True).click)
    expect(page.locator("#decision header")).to_contain_text("So far: forward. 10 of 11 points left.")
    page.locator("#map .destination.attacking").first.click()
    expect(page.locator(".forecast")).to_contain_text("B1 can fire at R1")
    commit(page)
    expect(page.locator(".coach h2")).to_have_text("Lesson passed")
