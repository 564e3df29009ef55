"""What the panel offers: every offer is legal, and says what the rules will do."""

from random import Random

import pytest

from games.boards import previews
from games.boards.spitfire.decisions.choices import choices
from rules.spitfire import preview
from rules.spitfire.flight import flight_of
from tests.games.boards.previewing import notes_for, shown
from tests.rules.playouts import SEATINGS, playout_of
from tests.rules.spitfire.positions import GAME, bombing, opening, options, plane, play, position, where


def offer(state, *words):
    return choices(state).tree["/".join(words[:-1])][words[-1]]


def said(state, *words):
    return " ".join(notes_for(choices(state), *words))


def moves_offered(found):
    for before, offers in found.tree.items():
        for word, each in offers.items():
            if "why" not in each and f"{before}/{word}".lstrip("/") not in found.tree:
                yield each.get("action", word)


@pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if (s.ruleset, s.label) == ("spitfire", "rookie")], ids=str
)
def test_whatever_the_panel_offers_can_be_played(seating):
    random, states = Random(1), playout_of(seating).states[:-1]
    random.shuffle(states)
    for state in {GAME.decision(state).kind: state for state in states}.values():
        found = choices(state)
        moves = list(moves_offered(found))
        assert moves
        for move in [*random.sample(moves, min(len(moves), 20)), *(each.action for each in found.exits)]:
            play(state, move, *[6] * 16)


@pytest.mark.parametrize("corners", [False, True])
def test_the_destinations_are_exactly_those_that_single_steps_can_reach(corners):
    start = play(position(plane("B1", speed=7, climb=13), corner_facing=corners), "speed 7")
    ends, waiting = set(), [start]
    while waiting:
        state = waiting.pop()
        if "confirm" in options(state):
            ends.add(where(play(state, "confirm")))
        else:
            waiting += [play(state, step) for step in options(state) if not step[-1].isdigit()]
    found = preview.destinations(flight_of(start))
    assert sorted(where(start.with_planes(each.plane)) for each in found) == sorted(ends)


def test_only_the_dive_that_reaches_the_enemys_level_is_marked():
    state = position(plane("B1", speed=11), plane("R1", "3007", level=8))
    marked = [word for word, each in choices(state).tree[""].items() if "◎" in each["hint"]]
    assert marked == ["dive-2"]


def test_a_barred_speed_says_why():
    assert offer(position(plane("B1", speed=11)), "level", "12")["why"] == "Any speed above 11 needs a dive."


def test_a_destination_gives_both_sides_shots_with_their_odds():
    state = play(position(plane("B1"), plane("R1", "3010", "S"), blue="bf-109e-3"), "speed 8")
    assert offer(state, "3012", "0-10")["action"] == "forward 8; confirm"
    # At range 2 a Bf.109E-3 scores 3, 3, 3, 2, 2 and 1.
    for firer, target in (("B1", "R1"), ("R1", "B1")):
        assert f"{firer} can fire at {target} from range 2: 100% to hit, 2.3 hits" in said(
            state, "3012", "0-10"
        )


def test_a_path_that_climbs_stops_to_ask_about_braking():
    state = play(position(plane("B1")), "speed 8")
    assert offer(state, "3014", "0-10")["action"] == "forward 6; climb 2"
    assert list(choices(play(state, "forward 6; climb 2")).tree[""]) == ["0", "1", "2"]


def test_a_bombers_best_run_is_preselected():
    state = play(bombing(plane("R1", level=1)), "speed 8")
    assert offer(state, "3012")["preferred"]
    assert "Bombs 2 targets: 20 points." in said(state, "3012", "0-1")


def test_leaving_and_breaking_formation_ask_first():
    assert "count as shot down" in offer(position(plane("B1", level=1)), "dive-1", "8")["question"]
    ahead = "speed 10; forward 10; confirm"
    tree = choices(play(opening("formation"), f"{ahead}; speed 10")).tree
    assert "question" not in tree["4806"]["5-20"]
    assert "loses the game" in tree["4916"]["4-20"]["question"]


@pytest.mark.parametrize(
    ("facing", "corners", "westward"),
    [("NE", False, False), ("NW", False, True), ("S", False, False), ("S", True, True)],
)
def test_the_planned_mark_in_the_profile_points_the_way_that_the_aircraft_will(facing, corners, westward):
    # Corner facing turns south 30 degrees clockwise, to the west of it.
    start = position(plane("B1", facing=facing), corner_facing=corners)
    flown = play(start, f"speed 8; {'forward-left' if corners else 'forward'} 8")
    marks = shown(choices(start), previews.PROFILE, "level", "8") + shown(
        choices(flown), previews.PROFILE, "0"
    )
    assert [mark.westward for mark in marks] == [westward, westward]
