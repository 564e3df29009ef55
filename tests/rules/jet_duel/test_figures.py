"""The rulebook's worked examples, with the designer's numbers.

Only Figure 4 prints its hexes. The other positions are reconstructed to fit the captions.
"""

from rules.core.dice import ScriptedDice
from rules.jet_duel import catalogue
from rules.jet_duel.awareness import sighting_distance
from rules.jet_duel.board import parse_hex
from rules.jet_duel.events import Attacked, AwarenessChecked, TurnTried
from rules.jet_duel.sequence import setup
from rules.jet_duel.state import Fate, Sky
from rules.jet_duel.units import Hand
from rules.jet_duel.victory import is_effective, scores
from tests.rules.jet_duel.positions import activate, happened, jet, play, position, refusal, where


def fly(state, flight, fire="coast", *dice, turn_die=None):
    """One whole activation. `dice` are those that follow the choice of throttle and fire."""
    return play(play(state, flight, *[turn_die] if turn_die else []).state, fire, *dice)


def test_figure_1_green_migs_down_a_lost_f_80_wingman_and_win_by_five_and_a_half():
    state = position(
        jet(141, "P18", "2.4", aircraft="f-80", pilot="veteran"),
        jet(143, "V18", "2.4"),
        jet(821, "U19", aircraft="mig-15", pilot="green"),
        jet(823, "W15", heading=2, airspeed=4),
        terrain="hills",
        handicap=(0, 0.5),
        turn=17,
    )
    state = fly(state, "level LRL", "coast", 1).state
    state = fly(state, "level LRL").state
    state = fly(state, "dive LLRR", "coast guns 143", 8).state
    assert scores(state) == (0, 1.5)

    state = fly(state, "level LRL", "coast", 1).state
    state = fly(state, "level LRL", "coast guns 143", 10, 6).state
    assert state.jet(143).fate is Fate.DOWNED
    state = fly(state, "steep-climb LLL left", turn_die=5).state
    assert (where(state, 823)[1], state.jet(823).bank) == ("3.2", Hand.LEFT)

    state = fly(state, "level LRL").state
    assert (state.over, state.turn, scores(state)) == (True, 19, (0, 5.5))


def test_figure_4_deploys_mig_17s_and_f_4s_over_thud_ridge():
    state = setup(catalogue.scenarios()["thud-ridge"], ScriptedDice(4, 5, 3, 5, 5)).state
    assert [where(state, each) for each in (821, 822, 823, 824)] == [
        (place, "7.1", 2) for place in ("V18", "W17", "T18", "X15")
    ]
    assert [where(state, each) for each in (141, 142, 143, 144)] == [
        (place, "5.2", 4) for place in ("LL18", "VV23", "MM17", "WW25")
    ]
    assert (state.jet(821).airspeed, state.jet(141).airspeed) == (3, 4)
    assert state.sky == Sky(sun=4, contrails=True)


def test_figure_5_a_sea_vixen_leader_fails_to_reverse_and_his_wingman_just_turns():
    leader = jet(141, "DD18", "4.1", aircraft="sea-vixen", pilot="veteran", bank=Hand.LEFT)
    first = play(position(leader, jet(143, "Z20", "3.3"), terrain="sea"), "dive LRR gentle-right", 4)
    second = play(play(first.state, "coast").state, "steep-climb LR right", 5)
    rolls = [happened(step, TurnTried)[0] for step in (first, second)]
    assert [(roll.needed, roll.modifiers.total, roll.made) for roll in rolls] == [
        (1, -5, False),
        (2, -2, True),
    ]
    assert [where(second.state, each)[1:] for each in (141, 143)] == [("3.4", 1), ("4.1", 2)]
    assert second.state.jet(141).bank is second.state.jet(143).bank is Hand.RIGHT


def test_figure_6_an_f_5a_leader_loses_5_speed_points_and_his_wingman_gains_4():
    leader = jet(141, "DD18", "3.4", aircraft="f-5a", points=21.0)
    state = position(leader, jet(143, "Z20", "4.2", points=16.5), terrain="hills")
    state = fly(state, "climb LLLL gentle-left", "burner", turn_die=9).state
    state = fly(state, "steep-dive LL left", "brake-1.5", turn_die=1).state
    assert [(each.points, each.airspeed, each.fuel) for each in state.jets[:2]] == [
        (16, 3, 12),
        (20.5, 3, 13),
    ]


def test_figure_7_a_mirage_stops_short_to_fire_and_loses_eight_and_a_half_speed_points():
    mirage = jet(141, "TT26", "0.1", aircraft="mirage-iiic", pilot="veteran", points=17.0)
    state = position(mirage, jet(821, "VV25", "0.2", 5, aircraft="mig-21"), terrain="desert")
    steep = play(state, "steep-climb LR gentle-left", 9).state
    assert where(steep, 141)[0] == "VV26"
    assert refusal(steep, "coast guns 821", "outside the gun zone") == "guns"

    step = fly(state, "climb LL gentle-left", "brake-3 guns 821", 1, turn_die=9)
    assert (step.state.jet(141).points, step.state.jet(141).airspeed) == (17 - 8.5, 2)
    assert (1, "same hex") in happened(step, Attacked)[0].modifiers.items


def test_figure_9_an_a_7_wingman_loses_awareness_and_is_fired_on_at_plus_3():
    state = position(
        jet(143, "DD18", "2.3", aircraft="a-7e", points=22.0),
        jet(141, "Z18", "2.3"),
        jet(821, "DD17", "2.3", aircraft="mig-21", airspeed=4),
        jet(823, "GG18", "1.4", 4),
        terrain="hills",
        sky=Sky(clouds=frozenset({parse_hex("GG18")})),
    )
    assert sighting_distance(state, state.mover, state.jet(823)) == 6
    step = activate(state, 2)
    check = happened(step, AwarenessChecked)[0]
    assert (check.modifiers.total, check.kept) == (-2, False)
    assert (where(step.state, 143), step.state.jet(143).points) == (("HH18", "2.3", 1), 22)
    assert happened(fly(step.state, "level LRRR", "coast guns 143", 1), Attacked)[0].modifiers.total == 3


def test_figure_10_a_sabre_dives_on_a_mig_15_for_a_near_miss():
    state = position(
        jet(823, "MM19", "10.3", 3, aircraft="mig-15", pilot="green", points=22.0),
        jet(141, "DD18", "11.1", aircraft="f-86a", pilot="veteran", points=22.0),
        band="high",
        sky=Sky(sun=1, contrails=True),
    )
    assert sighting_distance(state, state.mover, state.jet(141)) == 13
    state = fly(state, "long-dive RRRR right", turn_die=2).state
    assert where(state, 823) == ("II21", "10.1", 3)

    assert not happened(play(state, "steep-dive RRR gentle-right", 5), TurnTried)[0].made
    step = fly(state, "steep-dive RRR gentle-right", "coast guns 823", 8, turn_die=6)
    assert where(step.state, 141) == ("GG20", "10.2", 2)
    assert sorted(value for value, _ in happened(step, Attacked)[0].modifiers.items) == [-1, -1, 1, 1]
    assert scores(step.state) == (0.5, 0)


def test_figure_11_a_downed_f_16s_sidewinder_flies_on_and_the_migs_win_by_10_to_5():
    state = position(
        jet(141, "V18", "4.1", aircraft="f-16c", pilot="veteran"),
        jet(143, "V10", "4.1"),
        jet(821, "T18", "4.1", aircraft="mig-29"),
        jet(823, "FF18", "4.1"),
        band="medium",
        handicap=(0, 1),
        turn=33,
    )
    state = fly(state, "level LRL", "coast heat 823").state
    state = fly(state, "level LRL").state
    step = fly(state, "level LRL", "coast guns 141", 10, 4)
    assert (happened(step, Attacked)[0].modifiers.total, step.state.jet(141).fate) == (1, Fate.DOWNED)

    state = fly(step.state, "level LRL", "coast", 10, 6).state
    assert state.jet(823).fate is Fate.DOWNED
    state = fly(state, "level LRL").state
    assert (state.over, scores(state)) == (True, (5, 10))


def figure_12():
    state = position(
        jet(821, "Y22", "2.2", 0, aircraft="mig-19b"),
        jet(823, "W23", "2.2", 0, pilot="green"),
        jet(141, "DD18", aircraft="f-4e"),
        jet(143, "O18", points=12.0),
        terrain="hills",
        year=1972,
    )
    state = fly(state, "climb LRR", "coast heat 141").state
    state = play(state, "climb LRR").state
    assert refusal(state, "coast heat 141", "821 is in the line of fire") == "missiles"
    state = fly(play(state, "coast").state, "dive LRR right", turn_die=2).state
    return fly(state, "steep-dive LR", "coast radar-pair 821").state


def test_figure_12_a_mig_19_launches_an_atoll_and_an_f_4_answers_with_two_sparrows():
    state = figure_12()
    assert [where(state, each) for each in (141, 143, 821, 823)] == [
        ("GG19", "2.4", 1),
        ("Q18", "2.3", 1),
        ("AA20", "2.3", 0),
        ("Y21", "2.3", 0),
    ]
    assert state.jet(143).hex.distance(state.jet(141).hex) == 16
    assert (state.jet(821).launch.target, state.jet(143).launch.target) == (141, 821)


def test_figure_13_the_atoll_damages_the_lead_f_4_and_play_goes_on_for_the_sparrows():
    step = fly(figure_12(), "steep-dive LL left", "coast", 9, 2, 2, turn_die=9)
    assert sorted(value for value, _ in happened(step, Attacked)[0].modifiers.items) == [-1, 1, 1]
    assert (where(step.state, 821), step.state.jet(141).fate) == (("AA18", "2.1", 5), Fate.DAMAGED)
    green = happened(step, AwarenessChecked)[0]
    assert (green.kept, (-1, "no enemy in sight") in green.modifiers.items) == (False, True)

    step = fly(step.state, "steep-dive LR", "coast radar-pair 821 guide", 3)
    [sparrows] = happened(step, Attacked)
    assert (sorted(value for value, _ in sparrows.modifiers.items), sparrows.outcome) == (
        [-1, -1, 1, 1],
        "miss",
    )
    assert step.state.jet(143).radar_missiles == 0
    assert (is_effective(step.state, 0), step.state.over) == (False, False)
