"""The log of a long game arrives a stretch at a time."""

import pytest
from playwright.sync_api import expect

from rules.core.record_files import write_record
from tests.browser.playing import serious_faults
from tests.games.play.long_games import dithering, played


def opened(page, record):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": write_record(record)}
    page.get_by_label("The record").set_input_files(file)
    page.get_by_role("button", name="Open").click()
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def expect_rows(page, first, last):
    rows = page.locator("#log > div:not([hidden])")
    expect(rows.last).to_have_attribute("data-seq", str(last))
    expect(rows.first).to_have_attribute("data-seq", str(first))
    expect(rows).to_have_count(last - first + 1)


@pytest.fixture
def page(visit):
    return opened(visit("/open"), dithering(600))


def test_the_log_follows_the_replay_past_what_the_page_was_sent(page):
    page.locator("#scrubber").fill("120")
    expect_rows(page, 0, 120)
    page.get_by_role("button", name="Step forward").click()
    expect_rows(page, 0, 121)
    page.get_by_role("button", name="Go to the latest move").click()
    expect_rows(page, 480, 600)
    expect(page.locator("#log > div").last).to_be_in_viewport()
    page.get_by_role("button", name="Go to the start").click()
    expect_rows(page, 0, 0)


def test_earlier_moves_are_shown_on_request_without_moving_the_readers_place(page):
    page.goto(page.url.replace("at=0", "at=300"))
    earlier = page.get_by_role("button", name="Show earlier moves")
    assert not serious_faults(page)
    earlier.click()
    expect_rows(page, 59, 300)
    expect(page.locator("#log > [data-seq='180']")).to_be_in_viewport()
    earlier.click()
    expect_rows(page, 0, 300)
    expect(earlier).to_be_hidden()


def test_playing_on_is_offered_again_one_step_before_the_end(visit):
    record = played("fighter-duel-lite")
    page = opened(visit("/open"), record)
    page.get_by_role("tab", name="Game").click()
    page.get_by_role("button", name="Go to the latest move").click()
    expect(page.locator("#fork")).to_contain_text("Step back")
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("link", name="Play on from here").click()
    assert page.url.endswith(f"/fork/{len(record.rows) - 2}")
