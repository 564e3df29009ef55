"""Pages keep up over a socket that misbehaves. Its traffic passes through the test."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.playing import QUIET_MOVE, commit, my_move, places, shown, start

HEARTBEAT, PATIENCE = 10, 5
"""The seconds between a page's heartbeats, and the seconds for which it waits for an answer."""


class Wire:
    """While `holding`, pushes collect in `held`. While `cut`, nothing passes either way."""

    def __init__(self, page):
        self.page, self.held, self.holding, self.cut, self.connections = page, [], False, False, 0
        page.route_web_socket("**/ws/games/*", self.connect)
        page.clock.install()

    def connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        self.connections += 1
        socket.on_message(lambda message: self.cut or server.send(message))
        server.on_message(self.pass_down)

    def pass_down(self, message):
        if self.holding and json.loads(message)["type"] == "update":
            self.held.append(message)
        elif not self.cut:
            self.socket.send(message)

    def open(self, url):
        self.page.goto(url)
        expect(self.page.locator("#connection")).to_have_text("Live")
        return self

    def skip(self, seconds):
        """Move the page's clock on, which fires the timers that would have come due meanwhile."""
        self.page.clock.fast_forward(1000 * seconds)

    def wait_to_hold(self, seq):
        for _ in range(1500):
            if any(json.loads(message)["frame"]["seq"] == seq for message in self.held):
                return
            self.page.wait_for_timeout(20)
        pytest.fail(f"Row {seq} was never pushed")


@pytest.fixture
def player(visit):
    return start(visit(None))


@pytest.fixture
def wire(visit, player):
    return Wire(visit(None)).open(player.url)


def play(page, moves):
    for _ in range(moves):
        my_move(page)
        commit(page)


def expect_in_step(watcher, player):
    expect(watcher.locator("#table")).to_have_attribute("data-shown", str(shown(player)))
    assert places(watcher) == places(player)
    assert watcher.locator("#log").text_content() == player.locator("#log").text_content()


def test_with_traffic_silently_dropped_the_page_says_it_is_offline_reconnects_and_catches_up(player, wire):
    wire.cut = True
    play(player, 3)
    wire.skip(HEARTBEAT)
    wire.skip(PATIENCE)
    expect(wire.page.locator("#connection")).to_contain_text("Offline")
    assert shown(wire.page) == 0
    wire.cut = False
    expect(wire.page.locator("#connection")).to_have_text("Live")
    expect_in_step(wire.page, player)
    assert wire.connections > 1


@pytest.mark.slow
@pytest.mark.parametrize("code", [1000, 1001, 1006, 1012])
def test_the_page_recovers_from_a_close(player, wire, code):
    wire.socket.close(code=code)
    play(player, 2)
    expect_in_step(wire.page, player)
    assert wire.connections == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "delivered",
    [[], [0, 1], [0, 3], [0, 0, 1, 1, 2, 3, 3], [3, 1, 0, 2]],
    ids=["all dropped", "last dropped", "middle dropped", "repeated", "reordered"],
)
def test_the_page_ends_on_the_latest_position_whatever_befalls_the_pushes(player, wire, delivered):
    wire.holding = True
    play(player, 4)
    wire.wait_to_hold(shown(player))
    wire.holding = False
    for index in delivered:
        wire.socket.send(wire.held[index])
    if 3 not in delivered:
        wire.skip(HEARTBEAT)
    expect_in_step(wire.page, player)


def test_a_pushed_move_visibly_moves_the_aircraft_and_it_stays_clickable(visit, player):
    watcher = visit(player.url, reduced_motion="no-preference")
    expect(watcher.locator("#connection")).to_have_text("Live")
    mover = player.locator("#decision").get_attribute("data-piece")
    watcher.get_by_role("button", name="Zoom out").click()
    counter = watcher.locator(f"#piece-{mover}")
    before = counter.bounding_box()
    play(player, 1)
    expect_in_step(watcher, player)
    after = counter.bounding_box()
    assert abs(after["x"] - before["x"]) + abs(after["y"] - before["y"]) > before["width"]
    counter.click()
    expect(watcher.get_by_label("Whose arcs to show")).to_have_value(mover)
    expect(watcher.locator("#inspector")).to_contain_text("energy", ignore_case=True)
    watcher.get_by_role("button", name="Sight").click()
    expect(watcher.locator(".overlay.sight")).to_be_visible()


def test_the_loser_of_two_moves_sent_together_sees_a_refusal_and_the_current_board(player):
    second_tab = Wire(player.context.new_page()).open(player.url)
    second_tab.holding = True
    play(player, 1)
    second_tab.wait_to_hold(QUIET_MOVE)
    second_tab.holding = False
    second_tab.page.locator(".commit button").click()
    expect(second_tab.page.locator("#refusal")).to_contain_text("The game has moved on")
    expect_in_step(second_tab.page, player)
    assert shown(player) == QUIET_MOVE


def test_a_double_click_plays_one_move(player):
    my_move(player)
    commit(player, lambda: player.locator(".commit button").evaluate("b => { b.click(); b.click(); }"))
    my_move(player)
    assert player.request.get(player.url.replace("/games/", "/api/games/")).json()["seq"] == QUIET_MOVE
    expect(player.locator("#refusal")).to_be_hidden()


def test_where_no_socket_gets_through_the_panel_posts_as_a_form(player):
    page = player.context.new_page()
    page.route_web_socket("**/ws/games/*", lambda socket: socket.close())
    page.goto(player.url)
    my_move(page)
    with page.expect_navigation():
        page.locator(".commit button").click()
    expect_in_step(player, page)
    assert shown(page) == QUIET_MOVE


@pytest.mark.parametrize("at_a_table", [True, False], ids=["table", "lobby"])
def test_the_socket_opens_though_its_script_arrives_late(visit, player, at_a_table):
    page, held = visit(None), []
    page.route("**/hx-ws*.js", lambda route: held.append(route))
    page.goto(player.url if at_a_table else "/", wait_until="commit")
    page.wait_for_function("() => window.htmx")
    # Long enough for htmx to read the page without it.
    page.wait_for_timeout(300)
    with page.expect_websocket() as opened:
        held[0].continue_()
    assert opened.value.url.endswith(player.url.rpartition("/")[2] if at_a_table else "/ws/lobby")
