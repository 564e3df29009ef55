"""What the solitaire variant changes in the engine. The AI's own choices are tested with its pilot."""

import pytest

from rules.jet_duel.awareness import awareness_modifiers
from rules.jet_duel.board import OPEN_SKY, WITHOUT_CORNERS
from rules.jet_duel.events import Flew, TurnTried
from rules.jet_duel.paths import faces_the_edge
from rules.jet_duel.ruleset import JetDuel
from rules.jet_duel.state import Fate
from rules.jet_duel.units import Hand
from tests.rules.jet_duel.positions import (
    activate,
    happened,
    jet,
    launch,
    offered,
    plane,
    play,
    position,
    refusal,
    where,
)


def ai(jet_id, place, *args, **fields):
    return jet(jet_id, place, *args, solitaire=True, **fields)


def level_flights(state):
    return [option.removeprefix("level ") for option in offered(state) if option.startswith("level")]


@pytest.mark.parametrize(
    ("wingman", "leader", "modifier"), [(ai, ai, 0), (ai, jet, -1), (jet, ai, -2), (jet, jet, -2)]
)
def test_humans_lose_1_awareness_and_an_all_ai_pair_needs_no_sight_of_its_leader(wingman, leader, modifier):
    state = position(wingman(143, "V18"), leader(141, "R18"), ai(821, "Z18"))
    assert awareness_modifiers(state, state.mover).total == modifier


@pytest.mark.parametrize(("enemy", "stays"), [(jet, True), (ai, False)])
def test_among_ai_pilots_a_human_who_enters_an_edge_hex_has_left(enemy, stays):
    state = position(jet(141, "DDD18", pilot="green"), enemy(821, "K9"))
    assert ("level LLR" in offered(state), "leave" in offered(state)) == (stays, not stays)
    assert activate(state, 1).state.jet(141).fate is (None if stays else Fate.LEFT)


def test_an_ai_pilot_never_leaves():
    state = position(ai(141, "FFF18", "5.4"))
    assert refusal(state, "leave", "AI pilot") == refusal(state, "climb L", "climb above") == "edges"


def test_an_ai_pilot_enters_the_only_front_hex_on_the_board():
    assert {option.split()[0] for option in level_flights(position(ai(141, "K1")))} == {"RLR", "RRR"}


def test_an_ai_pilot_stops_at_the_edge_and_turns_unrolled_to_the_side_he_flew_at_the_usual_cost():
    state = position(ai(141, "FFF18", bank=Hand.LEFT))
    assert level_flights(state) == ["L left", "L gentle-left", "R gentle-right", "R right"]
    assert refusal(state, "level R", "must turn") == refusal(state, "level R left", "must turn") == "edges"
    step = play(state, "level R right")
    assert (happened(step, TurnTried)[0].die, where(step.state, 141)) == (None, ("GGG19", "3.1", 2))
    assert play(step.state, "coast").state.jet(141).points == 15 - 5 + 0.5 + 1.5


def test_an_ai_pilot_turns_the_only_way_that_frees_him_even_against_his_path():
    flights = level_flights(position(ai(141, "FF34", heading=2)))
    assert [each for each in flights if each.split()[0] == "R"] == ["R left", "R gentle-left"]


def test_an_ai_pilot_never_turns_to_face_the_edge():
    state = position(ai(141, "DDD17", heading=2))
    assert refusal(state, "level LLL left", "does not turn to face the edge") == "edges"


def test_corners_with_two_neighbours_are_off_the_board_for_ai_pilots():
    assert refusal(position(ai(141, "B1", heading=4)), "level R", "leaves the fight") == "edges"


def test_one_turn_frees_an_ai_jet_anywhere_on_the_edge():
    assert not [
        (place, heading)
        for place in WITHOUT_CORNERS - OPEN_SKY
        for heading in range(6)
        if all(faces_the_edge(place, (heading + hand) % 6) for hand in Hand)
    ]


def test_a_forced_turn_stops_at_the_bottom_of_the_track():
    state = play(position(ai(141, "FFF18", points=1.0)), "level R right").state
    assert (state.jet(141).points, state.mover.id) == (1, 143)


def test_a_forced_turn_at_the_bottom_of_the_track_is_gentle_only_to_fire():
    slow = ai(141, "FFF18", points=1.0)
    assert refusal(position(slow), "level R gentle-right", "changes nothing") == "turning"
    assert "R gentle-right" in level_flights(position(slow, ai(821, "GGG20", heading=2)))


def test_a_forced_turn_off_the_bottom_of_the_track_uses_any_afterburner():
    state = position(ai(141, "FFF18", points=2.0, aircraft=plane(afterburner=True)))
    after = play(state, "level R right").state.jet(141)
    assert (after.points, after.fuel) == (2 - 4 + 0.5 + 1.5 + 1.5, 9)


def test_an_ai_pilot_keeps_the_afterburner_off_under_a_heat_seeker():
    enemy = jet(821, "K9", aircraft=plane(heat="aim-9b"), launch=launch("heat", 141, "K9"))
    flown = play(position(ai(141, "DD18", aircraft=plane(afterburner=True)), enemy), "level LLL").state
    assert refusal(flown, "burner", "heat seeker") == "energy"


def test_an_ai_pilot_without_ammunition_never_stacks_with_an_enemy():
    state = position(ai(141, "DD18", bursts=0), jet(821, "GG17"))
    assert refusal(state, "level LLL", "without guns") == "stacking"


def test_an_ai_pilot_between_a_stack_and_the_edge_ends_his_move_early():
    state = position(ai(143, "GGG18", heading=2), jet(141, "GGG21"))
    assert {option.split()[0] for option in level_flights(state)} == {"RR"}


def test_a_lost_ai_pilot_slides_along_the_edge():
    step = activate(position(ai(141, "GGG18", heading=2)), 1)
    assert (happened(step, Flew)[0].path, where(step.state, 141)) == ("RRR", ("GGG21", "3.1", 2))


@pytest.mark.parametrize(("die", "heading"), [(3, 0), (4, 2)])
def test_a_lost_ai_pilot_who_flew_evenly_to_the_edge_dices_for_his_turn(die, heading):
    assert where(activate(position(ai(141, "EEE18")), 1, die).state, 141) == ("GGG18", "3.1", heading)


def test_a_lost_ai_pilot_turns_gently_from_the_edge_at_level_11():
    [turn] = happened(activate(position(ai(141, "FFF18", "11.1"), band="high"), 1), TurnTried)
    assert (turn.hand, turn.gentle, turn.made) == (Hand.LEFT, True, True)


def test_a_lost_ai_pilot_who_swerves_from_a_stack_on_the_edge_flies_on():
    # L would end in K1, facing the edge. R reaches L1, and from there only R is on the board.
    state = position(ai(141, "K2", "0.1", heading=0), jet(143, "K1", "0.1"))
    step = activate(state, 1)
    assert (happened(step, Flew)[0].path, where(step.state, 141)) == ("RR", ("M1", "0.1", 1))


def test_a_forced_turn_at_level_11_is_gentle_even_at_the_bottom_of_the_track():
    state = position(ai(141, "FFF18", "11.1", points=1.0, aircraft=plane(max_speed=7)), band="high")
    assert level_flights(state) == ["L gentle-left", "R gentle-right"]


def test_a_lost_ai_pilot_between_a_stack_the_edge_and_the_ground_ends_his_move_early():
    state = position(ai(141, "GGG18", "0.1", heading=2), jet(143, "GGG21", "0.1"))
    assert where(activate(state, 1).state, 141) == ("GGG20", "0.1", 2)


def test_green_seats_go_to_the_rulebooks_ai_and_warn_a_person():
    """In Figure 10 only the MiG wingman is green."""
    rules = JetDuel()
    seats = rules.seats(rules.scenarios()["korea-1951"])
    given = {seat.label: seat.rulebook_pilot for seat in seats if seat.rulebook_pilot or seat.warning}
    assert given == {"MiG-15, green": "book"}
    assert all("green pilots" in seat.warning for seat in seats if seat.rulebook_pilot)


@pytest.mark.parametrize(
    ("start", "heading", "path", "end"),
    [
        ("EE2", 1, "RLR", "HH2"),
        ("EE2", 4, "LRL", "BB2"),
        ("DD34", 1, "LRL", "GG34"),
        ("DD34", 4, "RLR", "AA34"),
    ],
)
def test_a_person_without_awareness_weaves_the_way_that_stays_off_the_edge(start, heading, path, end):
    step = activate(position(jet(141, start, heading=heading), ai(821, "K20")), 1)
    assert ([flew.path for flew in happened(step, Flew)], where(step.state, 141)[0]) == ([path], end)


def test_without_ai_pilots_the_weave_stays_on_the_board_too():
    step = activate(position(jet(141, "EE1", pilot="green")), 1)
    assert [flew.path for flew in happened(step, Flew)] == ["RLR"]


def test_a_person_without_awareness_still_leaves_if_both_weaves_do():
    step = activate(position(jet(141, "EEE18"), ai(821, "K20")), 1)
    assert step.state.jet(141).fate is Fate.LEFT
