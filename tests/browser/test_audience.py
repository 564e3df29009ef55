"""Teams, spectators and correspondence, each person in a browser of their own."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    choose_clock,
    commit,
    friends,
    my_move,
    next_to_move,
    serious_faults,
    shown,
    start,
)
from tests.mailing import MailServer, links_in
from tests.people import PASSWORD
from tests.serving import Server

MARKUP = "<img src=x onerror=alert(1)>"


def say(page, room, text):
    page.get_by_role("tab", name="Chat").click()
    page.get_by_role("radio", name=room).check()
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#chat .said")).to_contain_text(text)


@pytest.mark.slow
def test_four_people_fly_a_jet_each_before_a_spectator_and_markup_stays_text(visit):
    host = visit("/new/jet-duel/korea-1951")
    host.get_by_label("Your name").fill(MARKUP)
    host.get_by_text("Choose who flies each one").click()
    for seat in host.locator(".seat-choice select").all()[1:]:
        seat.select_option("another")
    host.get_by_role("button", name="Start with these seats").click()
    expect(host.locator("#connection")).to_have_text("Live")
    links = [field.input_value() for field in host.get_by_label("Send this link to your friend").all()]
    others = [visit(link) for link in links]
    for page in others:
        page.get_by_role("button", name="Take the seat").click()
        expect(page.locator("#connection")).to_have_text("Live")
    mate, enemy, _ = others
    watcher = visit("/watch")
    watcher.locator(f"a[href='/games/{host.url.rpartition('/')[2]}']").last.click()
    expect(host.locator("[data-watchers]")).to_have_text("1 watching")

    say(host, "Blue team", f"{MARKUP} pincer")
    say(watcher, "Spectators", "Red looks lost")
    say(enemy, "Players", "Good hunting")
    expect(mate.locator("#chat .said")).to_contain_text(f"{MARKUP} (guest) {MARKUP} pincer")
    expect(host.locator("#chat .said")).to_contain_text("Good hunting")
    for page, unheard in ((enemy, "pincer"), (watcher, "pincer"), (watcher, "hunting"), (host, "looks lost")):
        expect(page.locator("#chat .said")).not_to_contain_text(unheard)

    watcher.get_by_role("button", name="Choices and odds").click()
    expect(watcher.locator("#decision .pick").first).to_be_visible()
    expect(watcher.locator(".commit button")).to_be_hidden()
    watcher.get_by_role("button", name="Choices and odds").click()

    movers = set()
    while len(movers) < 4 and (page := next_to_move(host, *others)):
        movers.add(page)
        commit(page)
    assert len(movers) == 4
    enemy.get_by_role("tab", name="Game").click()
    enemy.get_by_role("button", name="Resign").click()
    enemy.locator("#confirm [value=yes]").click()
    expect(watcher.locator(".result h2")).to_have_text(host.locator(".result h2").text_content())
    expect(host.locator("#chat .said")).to_contain_text("Red looks lost")

    profile = host.locator("#roster a").first.get_attribute("href")
    for path in (host.url, f"{host.url}?stream", f"{host.url}/debrief", profile, "/", "/mine", "/settings"):
        host.goto(path)
        assert MARKUP in host.locator("body").text_content() or path.endswith("debrief")
        assert not host.locator("img[src=x]").count()


def test_a_spectator_at_360_px_sees_the_essentials_unscrolled_and_catches_up_after_a_locked_screen(visit):
    player = start(visit(None))
    my_move(player)
    commit(player)
    phone = visit(player.url, phone=True)
    expect(phone.locator("#connection")).to_have_text("Live")
    for essential in ("#map", ".points", ".waiting", "#log summary >> nth=-1"):
        expect(phone.locator(essential)).to_be_in_viewport(ratio=0.99)

    screen = phone.context.new_cdp_session(phone)
    phone.context.set_offline(True)
    screen.send("Page.setWebLifecycleState", {"state": "frozen"})
    for _ in range(3):
        my_move(player)
        commit(player)
    screen.send("Page.setWebLifecycleState", {"state": "active"})
    phone.context.set_offline(False)
    expect(phone.locator("#table")).to_have_attribute("data-shown", str(shown(player)))
    phone.complaints.clear()


@pytest.mark.slow
def test_a_correspondence_turn_is_played_from_the_mails_link(visit, tmp_path):
    with MailServer() as mail, Server(tmp_path, EMAIL_URL=mail.url) as server:
        page = visit("/accounts/signup/", base_url=server.url)
        page.get_by_label("Your name").fill("Amber Kite")
        page.get_by_label("Email").fill("amber@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        assert not serious_faults(page)
        page.get_by_role("button", name="Sign up").click()
        page.goto(links_in(mail.wait_for("amber@example.org"))[0])
        page.get_by_role("button", name="Confirm").click()
        page.goto("/new/jet-duel/mirror")
        choose_clock(page, label="3 days a move")
        page.get_by_role("button", name="Play the computer").click()
        my_move(page)
        expect(page).to_have_title(re.compile(r"^\(1\) "))
        page.goto("/mine")
        expect(page.locator(".mine .due")).to_contain_text("2 days 23 hours left")

        with closing(sqlite3.connect(tmp_path / "jetduel.sqlite3", timeout=20)) as database, database:
            database.execute("UPDATE play_game SET waiting_since = datetime('now', '-6 minutes')")
            database.execute("UPDATE due_job SET due = datetime('now') WHERE kind = 'turn-mail'")
        link = links_in(mail.wait_for("amber@example.org", "Your move"))[0]
        phone = visit(link, phone=True)
        phone.get_by_label("Name or email").fill("amber kite")
        phone.get_by_label("Password").fill(PASSWORD)
        phone.get_by_role("button", name="Sign in").click()
        expect(phone.locator("#connection")).to_have_text("Live")
        assert my_move(phone)
        commit(phone)


def test_friends_agree_a_draw(visit):
    host, friend = friends(visit)
    host.locator("#requests summary").click()
    host.get_by_role("button", name="Offer a draw").click()
    friend.get_by_role("button", name="Accept").click()
    expect(host.locator(".result h2")).to_have_text("Drawn by agreement")
