"""What a learner does at flight school, in any game, for the browser tests."""

from playwright.sync_api import expect

from tests.browser.playing import commit

COACHED = """() => {
  const coach = document.querySelector("#lesson");
  const seq = document.querySelector("#panel:not([aria-busy=true]) #decision [name=seq]")?.value;
  if (document.querySelector(".verdict")) return "verdict";
  return coach?.querySelector("#show-me") && coach.dataset.seq === seq && "advice";
}"""


def begin(page, game, slug):
    page.goto("/school")
    page.locator(f".tile[formaction='/school/{game}/{slug}']").click()
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def advised(page):
    """Waits for the coach to catch up with the table. False if it gives its verdict instead."""
    return page.wait_for_function(COACHED).json_value() == "advice"


def do_as_shown(page):
    page.get_by_role("button", name="Show me").click()
    commit(page)


def follow_the_coach(page):
    """To the verdict, whose heading it gives."""
    while advised(page):
        do_as_shown(page)
    return page.locator(".coach h2").inner_text()
