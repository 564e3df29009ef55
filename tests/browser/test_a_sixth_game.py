"""The toy game, on a real server that has registered it beside the five that ship."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.playing import commit, my_move, pick, places, press_lineup, serious_faults
from tests.serving import ROOT, Server, wait_until

GAME = "tail-chase"


class ToyServer(Server):
    manage = (sys.executable, "-m", "tests.toy.manage")


@pytest.fixture(scope="module")
def site(tmp_path_factory, on_chosen_database):
    with ToyServer(tmp_path_factory.mktemp("toy"), PYTHONPATH=str(ROOT), **on_chosen_database()) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.mark.slow
def test_it_is_found_on_the_front_page_and_played_against_the_computer_to_its_debrief(visit, site, tmp_path):
    page = visit("/")
    expect(page.locator(".hero")).to_contain_text("and five more air wargames")
    page.get_by_role("link", name="Tail Chase").click()
    expect(page.get_by_role("link", name="Set up your own")).to_have_count(0)
    page.get_by_role("link", name="The merge").click()
    page.get_by_role("button", name="Play the computer").click()
    assert my_move(page)
    # Two hexes of 52 units south and north of the middle, facing north and south.
    assert places(page) == [
        ["piece-Blue", "translate(0 104)rotate(-90)"],
        ["piece-Red", "translate(0 -104)rotate(90)"],
    ]
    assert serious_faults(page) == []
    page.get_by_role("button", name="Guns").click()
    expect(page.locator(".overlay.weapon")).to_be_visible()
    pick(page, "right")
    commit(page)
    assert ["piece-Blue", "translate(45 78)rotate(-30)"] in places(page)
    while my_move(page):
        commit(page)
    expect(page.locator("#score")).to_contain_text("Move 12 of 12")
    expect(page.locator("#log")).to_contain_text("flies right")

    record = tmp_path / "game.json"
    record.write_bytes(page.request.get(f"{page.url}/record").body())
    assert len(json.loads(record.read_bytes())["rows"]) == 13
    assert site.run("verify", record).returncode == 0
    page.get_by_role("link", name="Debrief").first.click()
    expect(page.locator("main")).to_contain_text("Move 12 of 12")


def test_the_rules_and_the_ratings_have_it_and_the_school_and_the_hangar_leave_it_out(visit):
    page = visit(f"/rules/{GAME}")
    expect(page.locator("main")).to_contain_text("scores a hit on 4 or more")
    assert "Tail Chase" in page.request.get(f"/ratings/{GAME}").text()
    assert "Tail Chase" not in page.request.get("/school").text()
    assert [page.request.get(f"/{part}/{GAME}").status for part in ("hangar", "new")] == [404, 404]


def test_its_scenario_is_copied_in_the_workshop_and_played_from_there(visit):
    page = visit("/workshop")
    page.get_by_label("Start from one of ours").select_option(f"{GAME}/merge")
    page.get_by_role("button", name="Build on it").click()
    expect(page.locator("main")).to_contain_text("The jet that scores more hits wins.")
    file = page.get_by_role("link", name="Download as TOML").get_attribute("href")
    assert "turns = 6" in page.request.get(file).text()
    page.get_by_role("link", name="Play it").click()
    press_lineup(page, "Fly both sides")
    assert my_move(page)


def test_the_api_plays_it_to_the_end_against_the_ace_who_thinks_in_another_process(visit):
    api = visit(None).request
    assert GAME in [each["slug"] for each in api.get("/api/rulesets").json()]
    headers = {"Authorization": f"Bearer {api.post('/api/guests', data={'name': 'Robin'}).json()['token']}"}
    wanted = {"ruleset": GAME, "scenario": "merge", "sides": ["me", "ace"]}
    url = f"/api/games/{api.post('/api/games', data=wanted, headers=headers).json()['id']}"

    def at(seq):
        game = api.get(url, headers=headers).json()
        return game["seq"] == seq and game

    for seq in range(0, 12, 2):
        assert wait_until(lambda seq=seq: at(seq), 120)["options"] == ["left", "ahead", "right"]
        assert api.post(f"{url}/actions", data={"seq": seq, "action": "left"}, headers=headers).ok
    assert wait_until(lambda: at(12), 120)["status"] == "finished"
