"""Aircraft in motion, with their shadows and trails."""

import math
from random import Random

import pytest
from playwright.sync_api import expect

from rules.core.dice import SeededDice
from rules.core.record_files import write_record
from rules.jet_duel.events import Flew, TurnTried
from rules.pilots import pilot_named
from rules.registry import ruleset_named
from rules.simulation import play_out, record_of
from tests.services.visitors import Visitor

# Notes a jet's place, angle and pose, and its shadow's place, each time that the jet moves.
WATCH = """(id) => {
  const jet = document.getElementById(`piece-${id}`);
  const number = [...document.querySelectorAll("#pieces .piece")].indexOf(jet);
  const shadow = document.querySelector(".shadows").children[number];
  const figures = (element) => element.getAttribute("transform").match(/-?[\\d.]+(e-?\\d+)?/g).map(Number);
  const pose = () => jet.querySelector(".body").getAttribute("href").split("#")[1];
  window.seen = [];
  const note = () => seen.push([figures(jet), figures(shadow), pose()]);
  new MutationObserver(note).observe(jet, { attributeFilter: ["transform"] });
}"""


@pytest.fixture(scope="module")
def turning(site):
    """The replay's address just before a jet flies and turns, and the event of that turn."""
    rules = ruleset_named("jet-duel")
    seats = [seat.key for seat in rules.seats(rules.scenarios()["vietnam-1972"])]
    scenario, game = rules.seated(rules.scenarios()["vietnam-1972"], dict.fromkeys(seats, "rookie")), []
    pilots = dict.fromkeys(seats, pilot_named(rules, "rookie"))
    for played in play_out(rules, scenario, pilots, SeededDice(1), Random(1)):
        game.append(played)
        events = {type(event): event for event in played.step.events}
        if len(game) > 30 and Flew in events and TurnTried in events and events[TurnTried].made:
            break
    record = record_of(rules, scenario, {}, game)
    path = Visitor(site.url).open_record(write_record(record))
    return f"{path}?at={record.rows[-2].seq}", events[TurnTried]


def watch_the_turn(page, turn):
    expect(page.locator("#ribbons .ribbon")).to_have_count(4)
    page.evaluate(WATCH, turn.jet)
    page.keyboard.press(".")
    page.wait_for_function("() => seen.length && !document.querySelector('#wakes .wake')")
    return page.evaluate("seen")


def test_a_jet_banks_round_a_curve_while_its_shadow_keeps_its_direction(visit, turning):
    path, turn = turning
    seen = watch_the_turn(visit(path, reduced_motion="no-preference"), turn)
    (_, _, first), (_, _, last) = seen[0][0], seen[-1][0]
    assert (last - first) % 360 == pytest.approx(60 * turn.hand % 360, abs=1)
    assert ("right" if turn.hand > 0 else "left") in {pose for _, _, pose in seen}
    for (x, y, angle), (shadow_x, shadow_y, shadow_angle), _ in seen:
        assert math.atan2(shadow_y - y, shadow_x - x) == pytest.approx(math.atan2(0.53, 0.85))
        assert shadow_angle == angle


def test_with_reduced_motion_a_jet_moves_at_once(visit, turning):
    path, turn = turning
    assert len(watch_the_turn(visit(path), turn)) == 1
