from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.learning import advised, begin, do_as_shown, follow_the_coach
from tests.browser.playing import commit, serious_faults
from tests.games.school.learners import LESSONS

FIRST, *LATER = LESSONS
FAULTS = Path(__file__).with_name("fit.js").read_text()


def faults_in_view(page):
    """List what does not fit on a laptop and on a small phone, in the decision or in the coach's strip."""
    found = []
    page.evaluate("delete window.sampleOfPicks")
    for width, height, most in ((1366, 657, 64), (360, 640, 84)):
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width} x {height}: {fault}" for fault in page.evaluate(FAULTS)]
        if (tall := page.locator("#coach").bounding_box()["height"]) > most:
            found.append(f"{width} x {height}: the coach is {tall} px high")
        if page.locator(".strip").evaluate("strip => strip.scrollHeight > strip.clientHeight + 1"):
            found.append(f"{width} x {height}: the strip scrolls")
    return found


@pytest.mark.parametrize(
    ("game", "slug"), [FIRST, *(pytest.param(*each, marks=pytest.mark.slow) for each in LATER)]
)
def test_every_lesson_is_passed_by_clicking_what_the_coach_shows(visit, game, slug):
    page = begin(visit(None), game, slug)
    assert follow_the_coach(page) == "Lesson passed"
    page.goto("/school")
    expect(page.locator(f".tile[formaction='/school/{game}/{slug}']")).to_contain_text("Passed")
    expect(page.locator(".badge.passed")).to_have_count(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "slug"),
    [
        ("jet-duel", "energy"),
        ("jet-duel", "missiles"),
        ("fighter-duel-lite", "bounce"),
        ("spitfire", "bounce"),
    ],
)
def test_the_coach_and_the_whole_decision_are_in_view_together(visit, game, slug):
    page = begin(visit(None), game, slug)
    for _ in range(2):
        assert advised(page)
        assert faults_in_view(page) == []
        do_as_shown(page)


@pytest.mark.slow
def test_a_newcomer_plays_the_first_fight_and_then_gets_an_ordinary_game(visit):
    page = visit("/")
    page.get_by_role("button", name="Play the computer").click()
    expect(page.locator("#score")).to_contain_text("Turn 1 of")
    assert advised(page)
    assert faults_in_view(page) == []
    assert not serious_faults(page)
    for _ in range(8):
        if advised(page):
            do_as_shown(page)
    if advised(page):
        # The dice have made it a long fight.
        page.locator("#menu").click()
        page.get_by_role("tab", name="Game").click()
        page.get_by_role("button", name="Resign").click()
        page.locator("#confirm [value=yes]").click()
    expect(page.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Fly a full fight")).to_be_in_viewport(ratio=1)
    page.goto("/")
    page.get_by_role("button", name="Play the computer").click()
    expect(page.locator("h1")).to_have_text("Vietnam, 1972")


@pytest.mark.slow
def test_after_a_mistake_the_verdict_takes_the_panels_place_and_undo_resumes_the_lesson(visit):
    page = begin(visit(None, phone=True), "jet-duel", "guns")
    assert advised(page)
    page.get_by_label("Throttle").select_option(label="Ask me afterwards")
    commit(page)
    expect(page.locator(".verdict")).to_contain_text("You have no shot")
    expect(page.locator("#decision")).to_be_hidden()
    assert not serious_faults(page)
    commit(page, page.get_by_role("button", name="Undo that move").click)
    expect(page.locator(".verdict")).to_have_count(0)
    assert follow_the_coach(page) == "Lesson passed"
