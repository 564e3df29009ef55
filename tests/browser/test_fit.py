"""Every kind of decision fits on a small screen, and nothing lies over an aircraft or a destination."""

from pathlib import Path

import pytest

from rules.core.record_files import write_record
from rules.registry import RULESETS
from tests.browser.playing import DECISION, READY
from tests.browser.positions import POSITIONS, seeded_game
from tests.services.visitors import Visitor

pytestmark = pytest.mark.slow

SIZES = ((1366, 657), (1280, 720), (390, 664), (360, 640))
FAULTS = Path(__file__).with_name("fit.js").read_text()


@pytest.mark.parametrize("game", list(RULESETS))
def test_every_kind_of_decision_that_play_meets_has_a_position(game):
    listed = [position for position in POSITIONS if position.game == game]
    games = [seeded_game(game, each.scenario, 1, each.pilot, each.rows)[1] for each in listed]
    decisions = [RULESETS[game].decision(played.step.state) for rows in games for played in rows]
    assert listed
    assert {decision.kind for decision in decisions if decision} <= {position.kind for position in listed}


@pytest.mark.parametrize("position", POSITIONS, ids=str)
def test_the_whole_decision_is_in_view_and_uncovered(visit, site, position, tmp_path):
    record = position.record()
    game = Visitor(site.url).open_record(write_record(record))
    page = visit(f"{game}/fork/{record.rows[-1].seq}")
    page.get_by_role("button", name="Fly both sides", include_hidden=True).dispatch_event("click")
    page.wait_for_selector(f"{READY} {DECISION}", state="attached")
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(FAULTS):
            page.screenshot(path=tmp_path / f"{width}x{height}.png")
            faults += [f"{width} x {height}: {fault}" for fault in found]
    if faults:
        pytest.fail("\n".join([*faults, f"Screenshots of the last pick are in {tmp_path}"]), pytrace=False)
