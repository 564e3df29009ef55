"""What a learner does at flight school, in any game, for the browser tests."""

from playwright.sync_api import expect

from tests.browser.playing import commit, pick

COACHED = """() => {
  const coach = document.querySelector(".coach");
  const seq = document.querySelector("#panel:not([aria-busy=true]) #decision [name=seq]")?.value;
  if (coach?.querySelector("h2")) return "verdict";
  return coach?.querySelector(".hint") && coach.dataset.seq === seq && "advice";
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
    page.get_by_text("Show me").click()
    for group, hint in enumerate(page.locator(".hint li").all()):
        expect(hint).to_be_visible()
        word = hint.get_attribute("data-word")
        tucked_away = page.locator(f"#decision details:not([open]):has([name=word{group}][value='{word}'])")
        if tucked_away.count():
            tucked_away.locator("summary").click()
        pick(page, word, group)
    # The coach advises on the throttle only after the flight.
    for menu in page.locator("#decision select[name^=then-]").all():
        menu.select_option(value="")
    commit(page)


def follow_the_coach(page):
    """To the verdict, whose heading it gives."""
    while advised(page):
        do_as_shown(page)
    return page.locator(".coach h2").inner_text()
