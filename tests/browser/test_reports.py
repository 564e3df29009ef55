import re

import pytest
from playwright.sync_api import expect

from rules.core.record_files import write_record
from tests.browser.planning_ahead import PLACE, choose_outcome, is_in_view, open_board, pick_a_turn, suppose
from tests.browser.playing import commit, my_move, places, serious_faults, start
from tests.games.boards.short_games import missile_chase
from tests.services.visitors import Visitor

LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 390, "height": 664}


def press(page, name, role="button"):
    """Presses a control, which a person must be able to see."""
    control = page.get_by_role(role, name=name, exact=True)
    if page.locator("#table").count():
        expect(control).to_be_visible()
        assert is_in_view(control), name
    control.click()


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


@pytest.fixture
def editor(visit, site):
    """The editor of the computer's draft on a game that ends with a missile's hit at row 10."""
    page = visit(
        f"{Visitor(site.url).open_record(write_record(missile_chase(10, 6)))}/debrief", viewport=LAPTOP
    )
    press(page, "Let the computer draft one")
    expect(page.get_by_label("Heading")).to_have_value("The set-up")
    return page


@pytest.mark.slow
def test_a_plan_is_found_on_another_device_becomes_a_report_and_is_answered_from_a_phone(visit):
    laptop = visit("/clubs/new", viewport=LAPTOP)
    laptop.get_by_label("Club’s name").fill("Tangmere Circle")
    laptop.locator("main button.primary").click()
    club = laptop.url
    my_move(start(laptop))
    game = laptop.url
    open_board(laptop)
    pick_a_turn(laptop)
    suppose(laptop)
    choose_outcome(laptop, "’s turn", "Failed")
    while "Turn 4" not in laptop.locator(".progress").text_content():
        suppose(laptop)
    moves, chance, planned = (
        laptop.locator(".moves li").count(),
        laptop.locator(".saved-lines em").text_content(),
        places(laptop),
    )
    laptop.get_by_label("Notepad", exact=True).fill("The turn may fail")
    expect(laptop.locator(".notepad [role=status]")).to_have_text("Saved")

    laptop.goto("/settings")
    laptop.locator("[action$='/settings/link'] button").click()
    device = visit(laptop.locator("input[readonly]").input_value(), True, viewport=PHONE)
    device.locator("main button.primary").click()
    device.goto(game)
    open_board(device)
    press(device, "Lines 1")
    expect(device.get_by_label("Notepad", exact=True)).to_have_value("The turn may fail")
    device.get_by_role("button", name=re.compile(f"Line A {chance}.*fails to turn left")).click()
    expect(device.locator(PLACE)).to_have_text(f"Line A · move {moves} of {moves}")
    expect(device.locator(".progress")).to_have_text("Turn 4 of 40")
    assert places(device) == planned

    laptop.goto(game)
    for _ in range(3):
        my_move(laptop)
        commit(laptop)
    press(laptop, "Menu")
    press(laptop, "Resign")
    laptop.locator("#confirm [value=yes]").click()
    press(laptop, "Tell the story", "link")
    press(laptop, "Write a report")
    laptop.get_by_label("The report’s title").fill("The turn that never was")
    laptop.get_by_label("Heading").fill("My plan")
    laptop.get_by_label("Text").fill("I meant to **break left**.")
    press(laptop, "Add one")
    expect(laptop.locator(PLACE)).to_have_text(f"Line A · move 0 of {moves}")
    press(laptop, "Add to the note")
    expect(laptop.locator("#note .attached")).to_contain_text("fails to turn left")
    press(laptop, "Arrow")
    box = laptop.locator("#map").bounding_box()
    laptop.mouse.move(box["x"] + 300, box["y"] + 200)
    laptop.mouse.down()
    laptop.mouse.move(box["x"] + 420, box["y"] + 260, steps=3)
    laptop.mouse.up()
    for _ in range(2):
        press(laptop, "Step forward")
    expect(laptop.locator("#table")).to_have_attribute("data-shown", "2")
    press(laptop, "Add a note here")
    laptop.get_by_label("Text").fill("I flew straight on instead.")
    press(laptop, "Share", "link")
    laptop.get_by_label("Posted to a club").check()
    press(laptop, "Save")
    expect(laptop.get_by_text("It is posted to a club.")).to_be_visible()

    phone = visit(club, True, viewport=PHONE)
    expect(phone.get_by_text("The turn that never was")).to_have_count(0)
    press(phone, "Join the club", "link")
    phone.get_by_label("Your name").fill("Lantern")
    phone.locator("main button.primary").click()
    press(phone, "The turn that never was", "link")
    expect(phone.locator("article:visible strong")).to_have_text("break left")
    expect(phone.locator(".sketch .arrow")).to_have_count(1)
    expect(phone.locator(".sketch text")).to_have_text("Variation")
    assert serious_faults(phone) == []
    press(phone, "Next note")
    expect(phone.locator("#table")).to_have_attribute("data-shown", "2")
    expect(phone.locator(".sketch *")).to_have_count(0)
    phone.get_by_label("Your reply").fill("I would have turned here.")
    open_board(phone, lambda: press(phone, "+ Variation"))
    pick_a_turn(phone)
    suppose(phone)
    press(phone, "Reply with this")
    press(phone, "Send")
    expect(phone.locator(".reply .variation h3")).to_contain_text("left")

    laptop.goto("/mine")
    laptop.get_by_text("has 1 new reply").get_by_role("link").click()
    expect(laptop.locator(".reply.new:visible")).to_contain_text("Lantern")
    laptop.locator(".reply").get_by_role("button", name="Play it").click()
    expect(laptop.locator(PLACE)).to_have_text("Variation · move 1 of 1")


def test_a_note_keeps_its_camera_on_the_plan_and_in_3d(editor):
    for _ in range(3):
        press(editor, "Zoom in")
    press(editor, "Keep this view")
    zoomed = editor.locator("#map").get_attribute("viewBox")
    editor.get_by_role("button", name="Blue lead hits Red lead").click()
    expect(editor.locator("#table")).to_have_attribute("data-sky", "")
    editor.get_by_label("Camera", exact=True).first.select_option("141")
    press(editor, "Keep this view instead")
    assert serious_faults(editor) == []
    press(editor, "Read", "link")
    expect(editor.get_by_role("button", name="Follow")).to_be_visible()
    middles = [
        (round(x + width / 2), round(y + height / 2))
        for x, y, width, height in (
            map(float, each.split()) for each in (zoomed, editor.locator("#map").get_attribute("viewBox"))
        )
    ]
    assert middles[0] == middles[1]
    editor.get_by_role("button", name="Blue lead hits Red lead").click()
    expect(editor.locator("#sky-camera")).to_have_value("141")
    expect(editor.locator("#table")).to_have_attribute("data-shown", "10")


def test_two_tabs_that_edit_one_note_keep_both_texts(editor):
    other = editor.context.new_page()
    other.goto(editor.url)
    expect(other.get_by_label("Heading")).to_have_value("The set-up")
    other.get_by_label("Text").fill("From the second tab")
    saved(other)
    editor.get_by_label("Text").fill("From the first tab")
    expect(editor.locator("#clash")).to_contain_text("Both versions are kept")
    editor.get_by_label("Text").fill("From the first tab, again")
    press(editor, "Read", "link")
    expect(editor.locator("article .prose").nth(0)).to_have_text("From the second tab")
    expect(editor.locator("article .prose").nth(1)).to_have_text("From the first tab, again")


def test_an_unsent_reply_outlasts_a_reload_and_the_saved_page_opens_alone(editor, visit, tmp_path):
    press(editor, "Read", "link")
    editor.get_by_label("Your reply").fill("Half a thought")
    press(editor, "Next note")
    editor.reload()
    expect(editor.get_by_label("Your reply")).to_have_value("Half a thought")
    expect(editor.locator("#reply .where")).to_contain_text("This goes under note 1.")
    press(editor, "Send")
    expect(editor.locator("article").first).to_contain_text("Half a thought")
    editor.get_by_text("Share", exact=True).click()
    with editor.expect_download() as download:
        press(editor, "Download it as one page", "link")
    download.value.save_as(file := tmp_path / "report.html")
    alone = visit(file.as_uri(), offline=True)
    expect(alone.get_by_role("heading", name="Blue lead hits Red lead")).to_be_visible()
    assert alone.locator("figure use[href^='#art']").first.bounding_box()["width"] > 20


def test_a_note_that_was_written_offline_outlasts_its_tab(editor):
    # A route would not do, since it stops applying before the last save that a closing tab sends.
    editor.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    editor.get_by_label("Text").fill("Written in a tunnel")
    expect(editor.locator("#saving")).to_contain_text("Not saved yet")
    url, again = editor.url, editor.context.new_page()
    editor.close()
    again.goto(url)
    saved(again)
    press(again, "Read", "link")
    expect(again.locator("article .prose").first).to_have_text("Written in a tunnel")
    assert again.evaluate("localStorage.length") == 0
