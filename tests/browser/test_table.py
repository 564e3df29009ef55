"""Few clicks, any input device, and updates that disturb nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    commit,
    friends,
    my_move,
    next_to_move,
    places,
    press_lineup,
    serious_faults,
    shown,
    start,
    start_at,
)


def count_clicks(page):
    """Across page loads."""
    clicks = []
    page.expose_function("noteClick", lambda: clicks.append(1))
    page.add_init_script("addEventListener('pointerdown', () => noteClick(), true)")
    return clicks


def test_the_first_move_against_the_computer_is_two_clicks_from_the_front_page(visit):
    page = visit(None)
    clicks = count_clicks(page)
    page.goto("/")
    page.get_by_role("button", name="Play the computer").click()
    expect(page.locator("#connection")).to_have_text("Live")
    assert my_move(page)
    mover, before = page.locator("#decision").get_attribute("data-piece"), dict(places(page))
    commit(page)
    assert dict(places(page))[f"piece-{mover}"] != before[f"piece-{mover}"]
    assert len(clicks) == 2


def test_a_dive_to_a_chosen_hex_with_a_turn_and_the_throttle_takes_four_clicks_and_one_line(visit):
    page = visit(None)
    clicks = count_clicks(page)
    my_move(start(page))
    mover = page.locator("#decision h2 b").text_content()
    clicks.clear()
    page.get_by_role("radio", name=re.compile(r"^Dive")).last.click()
    page.locator(".destination").first.click()
    page.get_by_role("radio", name="Hard left").click()
    commit(page)
    my_move(page)
    expect(page.locator("#decision h2 b")).not_to_have_text(mover)
    line = page.locator("#log details").filter(has=page.locator("summary b", has_text=mover))
    expect(line.locator("summary")).to_contain_text(re.compile("dive.*turn"))
    line.locator("summary").click()
    expect(line.locator("p").filter(has_text="Rolled").last).to_be_visible()
    assert len(clicks) == 5  # The last of them opened the line.


def test_a_barred_choice_says_why_and_cannot_be_committed(visit):
    page = start(visit(None))
    my_move(page)
    page.locator(".destination").first.click()
    page.locator(".pick.barred:visible input").first.click()
    expect(page.locator(".why-not span")).not_to_be_empty()
    expect(page.locator(".why-not a")).to_have_attribute("href", re.compile("^/rules/jet-duel#."))
    expect(page.locator(".commit button")).to_be_disabled()


def test_a_mouse_previews_what_it_moves_over_and_the_choice_comes_back(visit):
    page = start(visit(None))
    my_move(page)
    ghost = page.locator("[data-keep-clear]")
    chosen, picked = ghost.get_attribute("transform"), page.locator("[name=word1]:checked").input_value()
    other = page.locator(".destination:not(.picked)").first
    there = other.get_attribute("transform")
    other.hover()
    expect(ghost).to_have_attribute("transform", there)
    expect(page.locator("[name=word1]:checked")).to_have_value(picked)
    page.locator("h1").hover()
    expect(ghost).to_have_attribute("transform", chosen)


@pytest.mark.slow
def test_a_whole_game_by_keyboard(visit):
    page = visit(None)
    clicks = count_clicks(page)
    page.goto("/new/jet-duel/korea-1951")

    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent.trim()").startswith(name):
                return
        pytest.fail(f"Tab never reached {name}")

    tab_to("More ways to start")
    page.keyboard.press("Enter")
    tab_to("One jet")
    page.keyboard.press("Enter")
    expect(page.locator("#connection")).to_have_text("Live")
    while my_move(page):
        if page.locator("#decision:not([data-confirm=''])").count():
            for key in ("Enter", "Tab"):
                page.keyboard.press(key)
        elif page.get_by_role("group", name="Height").count():
            for key in "23456":
                page.keyboard.press(key)
                if page.locator("[name=word0]:checked").input_value() == "level":
                    break
            if page.locator(".commit button").is_disabled():
                page.keyboard.press("2")
        commit(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#announcer")).to_contain_text(re.compile("wins|Drawn"))
    assert not clicks


@pytest.mark.slow
@pytest.mark.parametrize("zoom", ["following", "closest", "farthest"])
def test_a_turn_by_touch_at_360_px_at_the_boards_edge(visit, near_the_edge, zoom):
    page = start_at(visit(None, phone=True), near_the_edge(0))
    assert my_move(page)
    expect(page.get_by_role("button", name="Leave the fight", include_hidden=True)).to_have_count(1)
    for _ in range(0 if zoom == "following" else 12):
        page.locator("#map").press("+" if zoom == "closest" else "-")
    if zoom != "following":
        page.get_by_role("button", name="Follow").tap()
    spot = page.locator(".destination").last
    word = spot.get_attribute("data-pick").partition(":")[2]
    spot.tap()
    expect(page.locator("[name=word1]:checked")).to_have_value(word)
    page.locator(".pick:not(.barred):visible [name=word2]").first.tap()
    expect(page.locator(".commit button")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    commit(page, page.locator(".commit button").tap)


def test_an_incoming_move_disturbs_neither_zoom_nor_focus_nor_a_replay(visit):
    player = start(visit(None))
    watcher = visit(player.url)
    expect(watcher.locator("#connection")).to_have_text("Live")

    def move():
        my_move(player)
        commit(player)
        my_move(player)
        expect(watcher.locator("#scrubber")).to_have_attribute("max", str(shown(player)))

    watcher.get_by_role("button", name="Zoom in").click()
    watcher.get_by_label("Speed of play").focus()
    view = watcher.locator("#map").get_attribute("viewBox")
    for _ in range(3):
        move()
    expect(watcher.locator("#table")).to_have_attribute("data-shown", str(latest := shown(player)))
    assert watcher.locator("#map").get_attribute("viewBox") == view
    expect(watcher.get_by_label("Speed of play")).to_be_focused()

    watcher.get_by_role("button", name="Step back").click()
    expect(watcher.locator("#table")).to_have_attribute("data-shown", str(latest - 1))
    replayed = places(watcher), watcher.locator("#log").inner_text()
    for _ in range(2):
        move()
    assert (places(watcher), watcher.locator("#log").inner_text()) == replayed
    watcher.get_by_role("button", name="Back to now").click()
    expect(watcher.locator("#table")).to_have_attribute("data-shown", str(shown(player)))
    assert places(watcher) == places(player)


def test_side_and_height_read_without_colour_and_moves_and_contacts_are_put_in_words(visit):
    page = next_to_move(*friends(visit))
    mover = page.locator("#decision h2 b").text_content()
    blue, red = (page.locator(f"#tags .s{side} em").first for side in (0, 1))
    corners = "badge => getComputedStyle(badge).borderRadius"
    assert blue.evaluate(corners) != red.evaluate(corners)
    expect(page.locator("#tags em")).to_have_text([re.compile(r"^(±0|[+−]\d+)$")] * 3)
    page.locator(".more summary").click()
    expect(page.locator(".contacts li")).to_have_count(3)
    expect(page.locator(".contacts li").last).to_contain_text(re.compile(r"\d+ hex.*\d+ o.clock"))
    commit(page)
    expect(page.locator("#announcer")).to_contain_text(re.compile(f"{mover} (flies|flew)"))


@pytest.mark.slow
def test_a_game_between_computers_plays_out_and_can_be_paused_stepped_linked_and_forked(visit):
    page = start(visit(None), lineup="Watch the computer")
    page.wait_for_selector("#table[data-status=finished]", timeout=180_000)
    page.get_by_role("button", name="Go to the start").click()
    page.get_by_label("Speed of play").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => +document.getElementById('table').dataset.shown > 4")
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Moment of the game").fill("10")
    expect(page.locator("#table")).to_have_attribute("data-shown", "10")
    commit(page, page.get_by_role("button", name="Step forward").click)
    expect(page.locator("#table")).to_have_attribute("data-shown", "11")
    position = places(page)

    page.get_by_role("tab", name="Game").click()
    assert places(visit(page.locator("#moment-link").get_attribute("data-copy"))) == position
    page.get_by_role("link", name="Play on from here").click()
    press_lineup(page, "Fly both sides")
    assert my_move(page)
    assert (shown(page), places(page)) == (0, position)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_nothing_serious_on_the_way_through_a_game(visit, scheme):
    page, faults = visit(None, color_scheme=scheme), []
    for path in ("/", "/new/jet-duel/thud-ridge", "/open", "/no-such-page"):
        page.goto(path)
        faults += serious_faults(page)
    page.complaints = [said for said in page.complaints if "404" not in said]
    start(page, lineup="Invite a friend")
    faults += serious_faults(page)
    page.goto(page.get_by_label("Send this link to your friend").input_value())
    faults += serious_faults(page)
    page.get_by_role("button", name="Take the seat").click()
    for tab in ("Log", "Aircraft", "Key", "Game"):
        my_move(page)
        page.get_by_role("tab", name=tab).click()
        faults += serious_faults(page)
        commit(page)
    page.get_by_role("button", name="Resign").click()
    page.locator("#confirm [value=yes]").click()
    page.wait_for_selector(".result")
    faults += serious_faults(page)
    page.get_by_role("link", name="Debrief").click()
    assert faults + serious_faults(page) == []
