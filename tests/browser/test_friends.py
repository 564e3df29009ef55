"""Two friends and a spectator, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    QUIET_MOVE,
    SAME_DICE,
    commit,
    friends,
    my_move,
    next_to_move,
    places,
    shown,
    start,
)
from tests.serving import Server


@pytest.mark.slow
def test_two_friends_play_to_the_end_while_a_third_watches_and_then_agree_a_rematch(visit, near_the_edge):
    host, friend = friends(visit, near_the_edge(8))
    watcher = visit(host.url)
    while page := next_to_move(host, friend):
        assert not watcher.locator("#decision").count()
        # Both fly straight on until the edge, and then leave.
        if page.locator("#decision button", has_text="Leave the").count():
            if "Leave" not in page.locator(".commit button").inner_text():
                page.locator(".more summary").click()
            page.get_by_role("button", name="Leave the").click()
            commit(page, page.locator("#confirm [value=yes]").click)
        else:
            commit(page)

    game = host.request.get(host.url.replace("/games/", "/api/games/")).json()
    assert (game["status"], game["result"]["reason"]) == ("finished", "rules")
    verdict = {None: "Drawn", 0: "Blue wins", 1: "Red wins"}[game["result"]["winner"]]
    for page in (host, friend, watcher):
        expect(page.locator(".result h2")).to_contain_text(verdict)
        assert shown(page) == game["seq"]
        assert page.locator("#log").text_content() == host.locator("#log").text_content()

    host.get_by_role("button", name="Rematch", exact=True).click()
    friend.get_by_role("button", name="Accept").click()
    watcher.get_by_role("link", name="Watch the rematch").click()
    assert next_to_move(host, friend)
    assert host.url == friend.url == watcher.url != game["url"]


def test_an_open_seat_appears_in_the_lobby_without_a_reload_and_can_be_taken(visit):
    stranger = visit("/")
    host = start(visit(), lineup="Challenge anyone")
    stranger.locator(f"#open-{host.url.rpartition('/')[2]} a").click()
    stranger.get_by_role("button", name="Take the seat").click()
    assert next_to_move(host, stranger)


def test_resigning_asks_first_and_ends_the_game_for_both(visit):
    host, friend = friends(visit)
    friend.get_by_role("tab", name="Game").click()
    friend.get_by_role("button", name="Resign").click()
    friend.locator("#confirm [value=yes]").click()
    for page in (host, friend):
        expect(page.locator(".result h2")).to_have_text("Blue wins by resignation")


@pytest.mark.slow
def test_neither_a_reload_nor_killing_the_server_loses_anything(visit, tmp_path):
    with Server(tmp_path, **SAME_DICE) as server:
        page = start(visit(base_url=server.url))
        for _ in range(3):
            my_move(page)
            commit(page)
        before = shown(page), places(page)
        page.reload()
        assert (shown(page), places(page)) == before

        expect(page.locator("#connection")).to_have_text("Live")
        server.kill()
        expect(page.locator("#connection")).to_contain_text("Offline")
        page.locator(".commit button").click()
        expect(page.locator("#refusal")).to_contain_text("will be sent when the connection is back")
        commit(page, server.start)
        assert shown(page) - before[0] in (1, QUIET_MOVE)
        expect(page.locator("#refusal")).to_be_hidden()
        page.complaints.clear()
