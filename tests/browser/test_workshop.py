import pytest
from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, press_lineup, serious_faults

pytestmark = pytest.mark.slow


def test_a_jet_is_imported_built_into_a_scenario_balanced_and_flown_against_the_ace(visit):
    page = visit("/workshop")
    page.get_by_text("Import or export jets").click()
    rows = "Name;Based on;Max speed;Turn type\r\nFlèche;mig-21;19;a\r\n".encode("cp1252")
    page.get_by_label("A CSV file").set_input_files(
        {"name": "jets.csv", "mimeType": "text/csv", "buffer": rows}
    )
    page.get_by_role("button", name="Import the jets").click()
    expect(page.get_by_role("link", name="Flèche")).to_be_visible()

    page.get_by_label("Start from one of ours").select_option("jet-duel/india-pakistan-1965")
    page.get_by_role("button", name="Build on it").click()
    page.get_by_label("Title").fill("Arrow over the Punjab")
    page.locator("[name=aircraft_1]").select_option("Flèche")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Place on the map").click()
    first = page.locator("[name^=hex_]").first
    before = first.input_value()
    page.locator(".chart").click(position={"x": 150, "y": 150})
    placed = first.input_value()
    assert placed != before
    page.get_by_label("Click to add or clear cloud").check()
    page.locator(".chart").click(position={"x": 250, "y": 150})
    cloud = page.get_by_label("Hexes with cloud").input_value()
    page.get_by_role("button", name="Save").click()
    file = page.request.get(f"{page.url}/download").text()
    assert f'hex = "{placed}"' in file
    assert f'"{cloud}"' in file

    page.get_by_label("Games").select_option("20")
    page.get_by_role("button", name="Fly them").click()
    expect(page.locator("#balance")).to_contain_text(
        "In 20 games of Computer (standard) against itself", timeout=180_000
    )
    expect(page.get_by_role("button", name="Fly them")).to_be_visible()
    assert not serious_faults(page)

    page.get_by_role("link", name="Play it").click()
    press_lineup(page, "Play the ace")
    page.set_default_timeout(120_000)
    for _ in range(5):
        assert my_move(page)
        commit(page)
    expect(page.locator("#game-pane")).to_contain_text("Flèche")
    record = page.request.get(f"{page.url}/record").json()
    assert "Computer (ace)" in {record["players"].get(row.get("seat")) for row in record["rows"]}
