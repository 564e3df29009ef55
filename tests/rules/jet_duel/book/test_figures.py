"""The rulebook's solitaire examples. Positions are reconstructed; choices and numbers are the designer's."""

import pytest
from msgspec.structs import replace

from rules.jet_duel.actions import format_action
from rules.jet_duel.board import parse_hex
from rules.jet_duel.events import Attacked, TurnTried
from rules.jet_duel.state import Sky
from rules.jet_duel.units import Hand
from tests.rules.jet_duel.book.flights import after, ai, choices, codes, decides
from tests.rules.jet_duel.positions import happened, jet, launch, plane, play, position, where


def test_figure_14_india_and_pakistan():
    state = position(
        ai(143, "GG18", "3.4", 2, points=8.5),
        jet(141, "DD17", "3.1", 3, aircraft=plane("f-86f", heat="aim-9b"), bank=Hand.RIGHT),
        ai(821, "DD18", "3.1", 1, aircraft="hunter"),
        ai(823, "BB20", "2.4", 0),
        year=1965,
        terrain="hills",
        awareness_roll=4,
    )
    flight, reasons = decides(state)
    assert flight == "dive RR right"
    assert codes(reasons) == ["OP3", "AP6, AP7", "FP2", "HP4"]
    assert "821" in reasons[0]
    state = after(state, flight, 10)
    state = play(state, decides(state)[0], 5).state
    assert where(state, 143) == ("GG20", "3.3", 3)
    assert state.jet(143).airspeed == 3

    assert (state.mover.id, state.awareness_roll) == (821, 5)
    flight, reasons = decides(state)
    assert flight == "steep-climb RR gentle-right"
    assert codes(reasons) == ["OP4", "AP5", "FP2", "HP3, HP4"]
    assert "143" in reasons[0]
    step = play(state, flight, 3)
    [turn] = happened(step, TurnTried)
    assert (turn.modifiers.total, turn.made) == (-3, False)
    assert decides(step.state)[0] == "coast"
    state = play(step.state, "coast", 7).state
    assert where(state, 821) == ("FF19", "3.3", 1)

    assert (state.mover.id, state.awareness_roll) == (823, 7)
    assert {choice.reasons[0] for choice in choices(state)} == {
        "Opponent: watches 141 (tie broken at random)",
        "Opponent: watches 143 (tie broken at random)",
    }
    [choice] = [choice for choice in choices(state) if "141" in choice.reasons[0]]
    assert format_action(choice.action) == "climb LLR"
    assert codes(choice.reasons)[1:] == ["AP5", "FP7, FP5, FP2", "HP2"]
    assert where(after(state, "climb LLR"), 823) == ("CC18", "3.1", 0)


def falklands(active, *moved):
    """The captions give no altitudes, and do not place the second Harrier."""
    jets = (
        jet(
            141,
            "DD29",
            "5.3",
            5,
            pilot="veteran",
            aircraft="sea-harrier",
            launch=launch("heat", 822, "DD29", "5.3"),
        ),
        ai(821, "HH25", "4.3", 0, points=24.0, aircraft=plane("dagger", countermeasures=0), fuel=0),
        ai(822, "Z25", "5.1", 2, pilot="green", fuel=0),
        ai(823, "BB32", "5.1", 0, pilot="green", fuel=0),
        ai(824, "EE34", "5.3", 2, pilot="green", fuel=0, bank=Hand.RIGHT),
    )
    changes = {each["id"]: each for each in moved}
    jets = [each | changes.get(each["id"], {}) for each in jets]
    return position(
        *jets, active=active, engaged=[822], year=1982, band="medium", terrain="sea", cloud_deck=True
    )


def test_figure_15_the_leader_climbs_away_from_the_harrier_behind_him():
    state = falklands(821)
    flight, reasons = decides(state)
    assert flight == "steep-climb RRR right"
    assert "141" in reasons[0]
    assert codes(reasons)[1:] == ["AP3", "FP4", "HP4"]
    step = play(state, flight, 5)
    assert (+1, "steep climb at airspeed 4") in happened(step, TurnTried)[0].modifiers.items
    assert decides(step.state) == ("coast", ("Speed: no fuel for afterburner",))
    state = play(step.state, "coast").state
    assert where(state, 821) == ("KK24", "5.1", 1)
    assert state.jet(821).airspeed == 3


def test_figure_15_the_target_puts_the_missile_in_his_front_quarter():
    state = falklands(822, ai(821, "KK24", "5.1", 1))
    flight, reasons = decides(state)
    assert flight == "dive RRR"
    # The caption names only AP2 for the dive. It is AP4 that keeps it shallow.
    assert codes(reasons) == ["OP1", "AP2, AP4", "FP7, FP5, FP1", "HP1"]
    assert where(after(state, flight), 822) == ("Z28", "4.4", 2)


def test_figure_15_the_third_dagger_launches_from_his_shortest_range():
    state = falklands(823, ai(821, "KK24", "5.1", 1), ai(822, "Z28", "4.4", 2))
    flight, reasons = decides(state)
    assert flight == "steep-climb RR"
    assert "141" in reasons[0]
    assert codes(reasons)[1:] == ["AP5", "FP3", "HP2"]
    state = after(state, flight)
    assert where(state, 823) == ("DD31", "5.3", 0)
    assert decides(state)[0] == "coast heat 141"


def test_figure_15_the_third_dagger_would_fire_guns_with_a_friend_in_his_radar_arc():
    state = falklands(823, ai(821, "KK24", "5.3", 1), ai(822, "Z28", "4.4", 2))
    assert decides(after(state, "steep-climb RR"))[0] == "coast guns 141"


def test_figure_15_the_last_dagger_is_turned_by_the_edge():
    state = falklands(824, ai(821, "KK24", "5.1", 1), ai(822, "Z28", "4.4", 2), ai(823, "DD31", "5.3", 0))
    flight, reasons = decides(state)
    assert flight == "level RL left"
    assert "141" in reasons[0]
    assert codes(reasons)[1:] == ["AP7", "FP6, Edge", "Edge"]
    assert where(after(state, flight), 824) == ("FF35", "5.3", 1)


def top_gun():
    skyhawk = plane("a-4m", heat="aa-8")
    return position(
        ai(821, "DD18", "2.1", 1, aircraft="f-14a", launch=launch("radar", 141, "DD18", "2.1")),
        ai(823, "Z19", "2.1", 1),
        jet(141, "HH23", "1.3", 4, pilot="veteran", aircraft=skyhawk, bank=Hand.RIGHT),
        jet(143, "GG16", "2.1", 2, pilot="veteran", bank=Hand.LEFT),
        sky=Sky(sun=2, clouds=frozenset([parse_hex("KK22")])),
        year=1982,
        terrain="sea",
        mock_combat=True,
    )


def test_figure_16_the_leader_turns_to_guide_his_sparrow():
    state = top_gun()
    flight, reasons = decides(state)
    assert flight == "dive RRR right"
    assert codes(reasons) == ["OP2", "AP4, AP5", "FP2", "HP2"]
    assert "141" in reasons[0]
    state = after(state, flight, 9)
    assert where(state, 821) == ("GG20", "1.4", 2)
    assert decides(state) == (
        "burner guide",
        ("Speed: afterburner after a turn", "Combat: guides his radar missile"),
    )
    [sparrow] = happened(play(state, "burner guide"), Attacked)
    assert (sparrow.modifiers.total, sparrow.hit_points) == (0, 8)


@pytest.mark.parametrize(("roll", "priority"), [(6, "OP6"), (7, "OP7")])
def test_figure_16_the_wingman_is_masked_by_his_leader(roll, priority):
    state = play(after(top_gun(), "dive RRR right", 9), "burner guide", roll).state
    flight, reasons = decides(state)
    assert flight == "level LLL"
    # The designer names OP6 and OP7 together: a lead of 3 is enough for OP6 up to a roll of 6.
    assert codes(reasons) == [priority, "AP5", "FP2", "HP3"]
    assert "143" in reasons[0]
    state = after(state, flight)
    assert where(state, 823) == ("CC18", "2.1", 1)
    assert decides(state)[0] == "coast"
    without_leader = state.with_jet(replace(state.jet(821), hex=parse_hex("B2")))
    assert decides(without_leader)[0] == "coast heat 143"


def test_figure_16_the_instructor_scores_21_and_the_trainee_16():
    state = play(after(top_gun(), "dive RRR right", 9), "burner guide").state
    state = play(after(state, "level LLL"), "coast").state
    state = play(after(state, "level LRL"), "coast").state
    step = play(after(state, "dive RRR"), "coast guns 821")
    [burst] = happened(step, Attacked)
    assert (burst.modifiers.total, burst.hit_points) == (5, 21)

    state = step.state
    state = play(after(state, decides(state)[0], 10), "burner").state
    flight, reasons = decides(state)
    assert flight == "dive LRR gentle-right"
    assert reasons[0] == "OP4: watches 143, which he can attack"
    state = after(state, flight, 10)
    assert decides(state)[0] == "burner guns 143"
    [reply] = happened(play(state, "burner guns 143"), Attacked)
    assert (reply.modifiers.total, reply.hit_points) == (2, 16)
