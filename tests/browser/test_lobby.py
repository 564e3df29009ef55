"""Waiting for a game to begin, and starting another."""

from playwright.sync_api import expect

from tests.browser.playing import choose_clock, serious_faults


def test_a_host_on_another_page_hears_at_once_that_their_live_game_has_begun(visit):
    host = visit("/new/jet-duel/mirror")
    choose_clock(host, value="300+10")
    host.get_by_role("button", name="Invite a friend").click()
    table, link = host.url, host.get_by_label("Send this link to your friend").input_value()
    with host.expect_websocket(lambda socket: socket.url.endswith("/ws/mine")):
        host.goto("/rules/jet-duel")
    visit(link).get_by_role("button", name="Take the seat").click()

    # The page's own poll comes only once a minute, which is longer than this waits.
    expect(host.locator("#begun")).to_contain_text("Your live game has begun")
    assert not serious_faults(host)
    host.get_by_role("link", name="Go to the game").click()
    expect(host).to_have_url(table)
    expect(host.locator("#connection")).to_have_text("Live")
    expect(host.locator("#begun")).to_have_count(0)


def test_going_back_to_the_front_page_and_pressing_again_makes_another_game(visit):
    page, tables = visit("/"), set()
    for _ in range(2):
        page.get_by_role("button", name="Play the computer").first.click()
        expect(page.locator("#connection")).to_have_text("Live")
        tables.add(page.url)
        page.go_back()
    assert len(tables) == 2
