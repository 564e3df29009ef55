import pytest
from playwright.sync_api import expect

from tests.browser.learning import begin
from tests.browser.playing import commit, my_move, serious_faults, start

GAME = "fighter-duel-lite"


def agree(page):
    """Commits, and says yes if that means leaving the board."""
    page.locator(".commit button").click()
    if page.locator("#confirm[open]").count():
        page.locator("#confirm [value=yes]").click()


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_a_game_against_the_computer_is_played_to_its_debrief(visit, phone):
    page = start(visit(None, phone=phone), "the-merge", "Play the computer", GAME)
    assert my_move(page)
    assert serious_faults(page) == []
    while my_move(page):
        commit(page, lambda: agree(page))
    expect(page.locator("#log")).to_contain_text("The game ends")
    page.get_by_role("link", name="Debrief").first.click()
    expect(page.locator("main")).to_contain_text("The game ended in round")


def test_a_click_on_a_hex_picks_the_move_and_undo_takes_it_back(visit):
    page = begin(visit(None), GAME, "bounce")
    assert my_move(page)
    piece, place = page.locator("#piece-B1"), page.locator("#map .destination[data-pick='2:AL']")
    before = piece.get_attribute("transform")
    place.click()
    expect(page.locator("#decision [value=AL]")).to_be_checked()
    commit(page)
    expect(piece).not_to_have_attribute("transform", before)
    # The coach's verdict replaces the panel a moment after the move, and hides the panel's Undo.
    commit(page, page.get_by_role("button", name="Undo that move").click)
    expect(piece).to_have_attribute("transform", before)
