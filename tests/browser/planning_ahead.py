"""What a player does on the planning board, for the browser tests."""

from playwright.sync_api import expect

from tests.browser.playing import my_move

PLACE = ".sandbox-bar output b"


def open_board(page, how=None):
    (how or page.get_by_role("button", name="What if").click)()
    expect(page.locator("#table")).to_have_attribute("data-sandbox", "")
    return my_move(page)


def suppose(page):
    """Plays the panel's present picks on the planning board. Returns False if that ends the game."""
    before = page.locator(PLACE).text_content()
    page.locator(".commit button").click()
    expect(page.locator(PLACE)).not_to_have_text(before)
    return my_move(page)


def pick_a_turn(page):
    """Picks the leftmost path, and then the last left turn that it allows."""
    path = page.locator("#decision fieldset").nth(1).locator(".pick:not([hidden], .barred) input").first
    path.evaluate("(radio) => radio.click()")
    page.locator("#decision fieldset").nth(2).locator(
        ".pick:visible:not(.barred)", has_text="left"
    ).last.click()


def choose_outcome(page, roll, outcome):
    button = page.get_by_role("group", name=roll).get_by_role("button", name=outcome)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    my_move(page)


def is_in_view(locator):
    """Says whether all of an element is on the screen, with nothing over its middle."""
    return locator.evaluate("""(each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && each.contains(over);
    }""")
