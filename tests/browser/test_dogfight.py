from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, pick, serious_faults, start

GAME = "dogfight"
FLOWN = 12
"""The decisions after which every flight breaks off."""


def agree(page, button):
    button.click()
    if page.locator("#confirm[open]").count():
        page.locator("#confirm [value=yes]").click()


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_a_game_against_the_computer_is_played_to_its_debrief(visit, phone):
    page = start(visit(None, phone=phone), "first-contact", "Play the computer", GAME)
    assert my_move(page)
    commit(page, page.get_by_role("button", name="Set up all 3 as suggested").click)
    assert my_move(page)
    expect(page.locator("#pieces .piece.s0")).to_have_count(3)
    assert serious_faults(page) == []
    flown = 0
    while my_move(page):
        button = page.locator(".commit button")
        flown += 1
        if flown > FLOWN and page.locator("#decision [name=word3]").count():
            page.locator(".more summary").click()
            button = page.get_by_role("button", name="Break off")
        elif page.locator("#map .df-held").count():
            page.locator("#map .df-held").first.click()
        commit(page, partial(agree, page, button))
    page.get_by_role("link", name="Debrief").first.click()
    expect(page.locator("main")).to_contain_text("The game ended")


def test_a_flight_is_set_up_and_flown_by_clicking_the_map(visit):
    page = start(visit(None), "fortresses-1942", "Play the computer", GAME)
    assert my_move(page)
    page.locator("#map [data-pick='0:12|1:4|2:0']").click()
    commit(page)
    assert my_move(page)
    commit(page, page.get_by_role("button", name="as suggested").click)
    assert my_move(page)
    page.locator("#map [data-pick='0:middle|1:1-1']").click()
    pick(page, "back-dive")
    commit(page)
    expect(page.locator("#log")).to_contain_text(
        "set up 6 boxes ahead of the bombers, 1,000 ft above, far lane"
    )
    expect(page.locator("#log")).to_contain_text("dived 1,000 ft and weaved to the middle lane")
