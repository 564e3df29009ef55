import re

import pytest
from playwright.sync_api import expect

from rules.registry import RULESETS
from tests.browser.planning_ahead import PLACE, choose_outcome, is_in_view, open_board, pick_a_turn, suppose
from tests.browser.playing import (
    choose_clock,
    commit,
    friends,
    my_move,
    next_to_move,
    places,
    press_lineup,
    serious_faults,
    shown,
    start,
)
from tests.serving import wait_until

LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 390, "height": 664}


def picked(page):
    return page.eval_on_selector_all("#decision :checked", "all => all.map((each) => each.value)")


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.parametrize("slug", RULESETS)
def test_any_game_is_planned_in_view_and_comes_back_as_it_was(visit, slug, phone):
    page = visit(None, phone, viewport=PHONE if phone else LAPTOP)
    start(page, next(iter(RULESETS[slug].scenarios())), ruleset=slug)
    my_move(page)
    real = places(page), picked(page), page.locator("#score").text_content()
    open_board(page)
    for _ in range(6):
        assert is_in_view(page.locator(".commit button"))
        suppose(page)
    assert is_in_view(page.get_by_role("button", name="Back"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Back").click()
    my_move(page)
    assert (places(page), picked(page), page.locator("#score").text_content()) == real
    assert real_row(page) == 0


def test_a_line_follows_the_real_game_and_its_first_move_is_carried_to_the_panel(visit):
    waiter, mover = friends(visit)
    if next_to_move(waiter, mover) is waiter:
        waiter, mover = mover, waiter
    waiter.get_by_role("button", name="What if").focus()
    open_board(waiter, lambda: waiter.keyboard.press("p"))
    own = f".s{waiter.locator('#table').get_attribute('data-sides')}"
    while not waiter.locator(f"#decision{own}").count():
        suppose(waiter)
    pick_a_turn(waiter)
    planned = picked(waiter)
    suppose(waiter)
    supposed = places(waiter)
    while next_to_move(mover) and not waiter.locator(".sandbox-bar.awaited").count():
        commit(mover)
        if not mover.wait_for_selector("#decision, .waiting").get_attribute("id"):
            break
    expect(waiter.locator(PLACE)).to_have_text("Line A · move 1 of 1")
    expect(waiter).to_have_title(re.compile("Your move"))
    assert places(waiter) == supposed

    waiter.get_by_role("button", name="Take its first move to the real game").click()
    expect(waiter.locator("#hint")).to_contain_text("This is the real game")
    assert picked(waiter) == planned
    my_move(waiter)
    commit(waiter)
    expect(waiter.locator("#hint")).to_be_empty()
    assert shown(waiter) > 2


def test_the_clock_stays_in_view_on_a_phone(visit):
    page = visit("/new/jet-duel/mirror", True, viewport=PHONE)
    choose_clock(page, index=1)
    press_lineup(page, "Invite a friend")
    friend = visit(page.get_by_label("Send this link to your friend").input_value())
    friend.get_by_role("button", name="Take the seat").click()
    open_board(page)
    suppose(page)
    assert is_in_view(page.locator("#clocks"))
    assert is_in_view(page.locator(".commit button"))


def test_lines_branch_compare_and_show_in_3d_and_a_replay_is_returned_to(visit):
    page = start(visit(None, viewport=LAPTOP))
    for _ in range(2):
        my_move(page)
        commit(page)
    my_move(page)
    page.keyboard.press(",")
    page.keyboard.press(",")
    expect(page.locator("#table")).to_have_attribute("data-shown", "2")
    open_board(page)
    pick_a_turn(page)
    suppose(page)
    suppose(page)
    page.keyboard.press(",")
    choose_outcome(page, "’s turn", "Failed")
    expect(page.locator(PLACE)).to_have_text("Line B · move 1 of 1")
    page.get_by_role("button", name="Show on the map").click()
    expect(page.locator(".sketch text")).to_have_text("Line A")
    page.get_by_role("button", name="Guns", exact=True).click()
    expect(page.locator(".overlay.on")).to_have_count(1)
    assert serious_faults(page) == []

    page.get_by_role("button", name="3D").click()
    expect(page.locator("#table")).to_have_attribute("data-sky", "")
    suppose(page)
    page.wait_for_function("""async () => {
        const { timeline } = await import(document.querySelector("script[src*='js/table']").src);
        return timeline.sky.theatre.scene.seq === timeline.row && timeline.row > timeline.latest;
    }""")
    page.keyboard.press("p")
    expect(page.locator(".looking-back")).to_be_visible()
    assert (shown(page), page.locator(".sketch *").count()) == (2, 0)


def test_a_notepad_keeps_what_was_typed_offline_and_in_another_tab(visit):
    page = start(visit(None))
    other = page.context.new_page()
    other.goto(page.url)
    for each in (page, other):
        open_board(each)
    other.get_by_label("Notepad", exact=True).fill("Watch the sun")
    expect(other.locator(".notepad [role=status]")).to_have_text("Saved")
    page.route("**/plans/notepad", lambda route: route.abort(), times=1)
    page.get_by_label("Notepad", exact=True).fill("Stay high")
    expect(page.locator(".notepad [role=status]")).to_contain_text("Not saved yet")
    expect(page.get_by_label("Notepad", exact=True)).to_have_value(
        re.compile("Stay high.*Watch the sun", re.DOTALL)
    )
    page.complaints.clear()


def real_row(page):
    return page.request.get(f"/api{page.locator('#table').get_attribute('data-url')}").json()["seq"]


def test_no_press_that_was_meant_for_the_board_reaches_the_real_game(visit):
    page = start(visit(None))
    my_move(page)
    waiting = []
    page.route("**/plans", lambda route: waiting.append(route), times=1)
    with page.expect_request("**/plans"):
        page.keyboard.press("p")
    page.keyboard.press("Enter")
    wait_until(lambda: page.evaluate("1") and waiting)[0].continue_()
    open_board(page, lambda: None)
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(PLACE)).to_have_text("Line A · move 1 of 1")
    my_move(page)
    # The second half of a double tap lands on the real panel's button.
    page.evaluate("""() => {
        document.querySelector("[data-plan=close]").click();
        document.querySelector(".commit button").click();
    }""")
    my_move(page)
    assert real_row(page) == 0


def test_the_board_offers_no_short_cut_to_real_standing_orders(visit):
    page = start(visit(None), "mig-alley", ruleset="mig-alley-ace")
    while my_move(page) and not page.locator("[data-fly]:visible").count():
        commit(page)
    open_board(page)
    expect(page.locator("[data-fly]").first).to_be_hidden()


def test_the_board_says_when_the_real_game_ends(visit):
    host, friend = friends(visit)
    open_board(host)
    friend.get_by_role("button", name="Menu").click()
    friend.get_by_role("button", name="Resign").click()
    friend.locator("#confirm [value=yes]").click()
    expect(host.locator(".sandbox-news")).to_contain_text("The real game has ended")
    host.get_by_role("button", name="Back").click()
    expect(host.locator(".result")).to_contain_text("by resignation")
