import pytest
from playwright.sync_api import expect

from tests.browser.learning import begin, follow_the_coach
from tests.games.school.learners import LESSONS

FIRST, *LATER = LESSONS


@pytest.mark.parametrize(
    ("game", "slug"), [FIRST, *(pytest.param(*each, marks=pytest.mark.slow) for each in LATER)]
)
def test_every_lesson_is_passed_by_clicking_what_the_coach_shows(visit, game, slug):
    page = begin(visit(None), game, slug)
    assert follow_the_coach(page) == "Lesson passed"
    page.goto("/school")
    expect(page.locator(f".tile[formaction='/school/{game}/{slug}']")).to_contain_text("Passed")
    expect(page.locator(".badge.passed")).to_have_count(1)
