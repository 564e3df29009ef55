"""What the panel offers: every offer is legal, and says what the rules will do."""

import re
from random import Random

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.boards import previews
from games.boards.aids import without_aids
from games.boards.contract.lessons import Attempt
from games.boards.registry import presenter_for
from games.boards.spitfire.decisions.choices import choices
from games.boards.spitfire.decisions.sketches import AIRSPACE
from games.boards.spitfire.lessons import LESSONS
from rules.spitfire import preview
from rules.spitfire.board import hex_name
from rules.spitfire.flight import flight_of
from tests.games.boards.previewing import shown
from tests.rules.playouts import SEATINGS, playout_of
from tests.rules.spitfire.positions import GAME, bombing, opening, options, plane, play, position, step, where


def offer(state, *words):
    return choices(state).tree["/".join(words[:-1])][words[-1]]


def said(state, *words):
    [notes] = shown(choices(state), previews.NOTES, *words)
    return " ".join(f"{note.lead} {note.text}" for note in notes)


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
            waiting += [play(state, each) for each in options(state) if not each[-1].isdigit()]
    found = preview.destinations(flight_of(start))
    assert sorted(where(start.with_planes(each.plane)) for each in found) == sorted(ends)


def test_only_the_dive_that_reaches_the_enemys_level_offers_a_shot():
    state = position(plane("B1", speed=11), plane("R1", "3007", level=8))
    heights = choices(state).tree[""]
    assert [word for word, each in heights.items() if each["odds"].shot != "0%"] == ["dive-2"]
    assert heights["level"]["preferred"]


def test_a_barred_speed_says_why():
    barred = offer(position(plane("B1", speed=10)), "level", "12")
    assert (barred["why"], barred["hint"]) == ("Any speed above 11 needs a dive.", "dive first")


def test_the_only_legal_speed_is_not_a_question():
    found = choices(position(plane("B1", speed=11)))
    assert found.tree[""]["level"]["action"] == "speed 11"
    assert "level" not in found.tree


@pytest.mark.parametrize("speed", [3, 8, 13])
def test_every_legal_start_is_offered_once(speed):
    state = position(plane("B1", speed=speed, dived_vertically=True))
    assert sorted(moves_offered(choices(state))) == sorted(options(state))


def test_every_destination_is_offered_once_in_a_direction_small_enough_to_read():
    state = play(position(plane("B1", speed=11)), "speed 11")
    found = choices(state)
    hexes = {direction: list(found.tree[direction]) for direction in found.tree[""]}
    ends = {hex_name(each.plane.hex) for each in preview.destinations(flight_of(state))}
    assert sorted(word for words in hexes.values() for word in words) == sorted(ends)
    for direction, words in hexes.items():
        [areas] = shown(found, previews.AREAS, direction)
        assert {area.pick for area in areas} == {f"1:{word}" for word in words}
        assert len(areas) <= 36


def test_every_other_hex_can_be_tapped_and_those_with_a_shot_stand_out():
    found = choices(play(position(plane("B1"), plane("R1", "3005")), "speed 8"))
    [airspace] = shown(found, AIRSPACE, "left")
    drawn = render_to_string(AIRSPACE, {"view": airspace})
    assert drawn.count("data-pick") == sum(len(found.tree[direction]) for direction in found.tree[""])
    # Only the farthest hex straight ahead is within 7 hexes of the enemy.
    assert re.findall(r'armed" href="#hex" data-pick="([^"]*)"', drawn) == ["0:ahead|1:3012"]


def test_a_destination_is_named_and_gives_both_sides_shots_with_their_odds():
    state = play(
        position(plane("B1"), plane("R1", "3010", "S"), blue="bf-109e-3", red="bf-109e-3"), "speed 8"
    )
    words = "ahead", "3012", "0-10"
    assert offer(state, *words)["action"] == "forward 8; confirm"
    assert offer(state, *words)["odds"] == ("100%", "100%", True)
    assert shown(choices(state), previews.COMMIT, *words) == [previews.Commit("Fly", "8 hexes, 12 o’clock")]
    # At range 2 a Bf.109E-3 scores 3, 3, 3, 2, 2 and 1.
    assert said(state, *words) == (
        "Guns on Red: 100% to hit, 2.3 hits on average. "
        "Red can fire at you at once: 100% to hit, 2.3 hits on average."
    )


def test_a_turn_in_the_last_third_is_marked_and_has_no_gun_zone():
    found = choices(play(position(plane("B1", speed=11)), "speed 11 dive 1"))
    for turn, badge, has_zone in (("3009/0-9", None, True), ("3010/1-9", "no guns", False)):
        place, _, word = turn.partition("/")
        assert found.tree[f"ahead/{place}"][word].get("badge") == badge
        assert bool(shown(found, previews.GHOST, "ahead", place, word)[0].zone) == has_zone


def test_a_path_that_climbs_has_a_menu_for_braking_as_does_the_end_of_one_built_by_steps():
    state = play(position(plane("B1")), "speed 8")
    assert offer(state, "ahead", "3014", "0-10")["action"] == "forward 6; climb 2"
    offered = list(moves_offered(choices(play(state, "forward 6; climb 2"))))
    assert offered == ["confirm", "confirm brake 1", "confirm brake 2"]
    [bar] = shown(choices(state), previews.ENERGY, "ahead", "3014", "0-10")
    [plan] = bar.plans
    assert [(each.action, each.value) for each in plan.settings] == list(zip(offered, "876", strict=True))
    forks = GAME.forks(play(state, "forward 6"), GAME.parse_action("climb 2"))
    assert forks == {plan.outcome: play(state, "forward 6; climb 2")}
    assert not GAME.forks(state, GAME.parse_action("forward 6"))


def test_a_bombers_best_run_is_preselected():
    state = play(bombing(plane("R1", level=1)), "speed 8")
    assert offer(state, "ahead")["preferred"]
    assert offer(state, "ahead", "3012")["preferred"]
    assert "You bomb 2 targets. That scores 20 points." in said(state, "ahead", "3012", "0-1")


def test_the_edge_is_warned_of():
    state = play(position(plane("B1", "3012")), "speed 8")
    assert "The edge is 3 hexes ahead." in said(state, "ahead", "3004", "0-10")


def test_leaving_and_breaking_formation_ask_first():
    assert "count as shot down" in offer(position(plane("B1", level=1)), "dive-1", "8")["question"]
    ahead = "speed 10; forward 10; confirm"
    tree = choices(play(opening("formation"), f"{ahead}; speed 10")).tree
    assert "question" not in tree["station/4806"]["5-20"]
    assert "loses the game" in tree["astray/4916"]["4-20"]["question"]


def test_a_leader_is_asked_before_he_outruns_a_wingman():
    start = opening("formation")
    # With 5 hits, a Hurricane's top speed is 7. He starts a hex behind, so ends 5 or more hexes away.
    start = start.with_planes(replace(start.plane("B2"), hits=5, speed=7))
    tree = choices(play(start, "speed 12 dive 1")).tree
    assert "Hurricane two cannot follow you there." in tree["ahead/4604"]["5-19"]["question"]
    assert "question" not in choices(play(opening("formation"), "speed 12 dive 1")).tree["ahead/4604"]["5-19"]


def test_a_shot_gives_the_roll_that_it_needs():
    # At range 7 a Spitfire I hits only on a 1, and at range 6 on 1 to 4.
    planes = plane("B1"), plane("R1", "3005"), plane("R2", "3006")
    targets = choices(play(position(*planes), "speed 8; forward 8; confirm")).tree[""]
    told = [(targets[word]["hint"], targets[word]["odds"].shot) for word in ("fire R1", "fire R2")]
    assert told == [("Roll 1", "17%"), ("Roll 4 or less", "67%")]


@pytest.mark.parametrize(
    ("facing", "corners", "westward"),
    [("NE", False, False), ("NW", False, True), ("S", False, False), ("S", True, True)],
)
def test_the_planned_mark_in_the_profile_points_the_way_that_the_aircraft_will(facing, corners, westward):
    # Corner facing turns south 30 degrees clockwise, to the west of it.
    start = position(plane("B1", facing=facing), corner_facing=corners)
    flown = play(start, f"speed 8; {'forward-left' if corners else 'forward'} 8")
    marks = shown(choices(start), previews.PROFILE, "level", "8") + shown(
        choices(flown), previews.PROFILE, "level"
    )
    assert [mark.westward for mark in marks] == [westward, westward]


def test_an_attack_counts_every_roll_that_would_kill_as_a_kill():
    # At range 2 a Spitfire I scores 3, 2, 2, 2, 1 and 1, and this Bf.109 has 2 of its 7 hits left.
    state = play(position(plane("B1"), plane("R1", "3010", hits=5)), "speed 8; forward 8; confirm")
    [attack] = shown(choices(state), previews.ATTACK, "fire R1")
    assert attack.odds == (("33%", "for 1 hit"), ("67%", "to kill"))


def test_the_lesson_is_failed_by_pressing_the_button_without_choosing():
    [lesson] = LESSONS
    state, events = lesson.start()[1], ()
    while not (verdict := lesson.judge(Attempt(state, events=events))):
        tree, words = choices(state).tree, ()
        while offers := tree.get("/".join(words)):
            word, picked = next(each for each in offers.items() if each[1].get("preferred"))
            words += (word,)
        played = step(state, picked["action"])
        state, events = played.state, events + played.events
    assert not verdict.passed
    assert "Dive two levels." in verdict.why


@pytest.mark.parametrize("begun", [False, True])
def test_without_aids_an_enemy_in_reach_changes_nothing_that_is_suggested(begun):
    def suggested(choose, enemy_hex):
        state = position(plane("B1", speed=7), plane("R1", enemy_hex))
        found = without_aids(choose(play(state, "speed 7") if begun else state))
        words = []
        while offers := found.tree.get("/".join(words)):
            words.append(next(word for word, each in offers.items() if each.get("preferred")))
        return words, [shown(found, each, *words) for each in (previews.GHOST, previews.AIM, previews.NOTES)]

    unaided = presenter_for("spitfire").unaided_choices
    assert suggested(choices, "3415") != suggested(choices, "0101")
    assert suggested(unaided, "3415") == suggested(unaided, "0101")
