import pytest
from playwright.sync_api import expect, sync_playwright

from tests.prerequisites import require_chromium


@pytest.mark.sqlite
def test_the_openapi_page_works_under_our_policy_with_nothing_from_elsewhere(laptop):
    chromium, complaints, fetched = require_chromium(), [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{laptop.url}/api/docs")
        page.get_by_text("List Rulesets").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"jet-duel"', timeout=60_000)
    assert not complaints
    assert all(url.startswith(laptop.url) for url in fetched)
