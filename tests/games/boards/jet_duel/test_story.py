"""What the table says has happened: names, tags, stakes, the log and the shots on the map."""

import pytest
from msgspec.structs import replace

from games.boards.contract import Moment
from games.boards.jet_duel.wording import jet_name, loadout
from games.boards.registry import PRESENTERS
from rules.core.data import dump
from rules.core.dice import SeededDice
from rules.core.records import Row
from rules.jet_duel import catalogue
from rules.jet_duel.aircraft import Load
from rules.registry import RULESETS
from tests.rules.jet_duel.positions import activate, jet, plane, play, position

RULES, PRESENTER = RULESETS["jet-duel"], PRESENTERS["jet-duel"]


def moment(step, reasons=()):
    events = tuple(dump(event) for event in step.events)
    row = Row(seq=1, action="", reasons=reasons, events=events, state=RULES.dump_state(step.state))
    return Moment(RULES, step.state.scenario, row)


def fly_on(state):
    return play(state, "coast" if state.move else f"level {'LRLR'[: state.mover.airspeed]}")


def gunfight(*faces):
    """The Phantom lead fires from straight behind: +1 same heading, +1 path covered, -1 nimbler target."""
    state = position(jet(141, "DD18", aircraft="f-4e"), jet(821, "HH18", aircraft="mig-19b"))
    flown = play(state, "level LRL")
    return [flown, play(flown.state, "coast guns 821", *faces)]


@pytest.mark.parametrize(
    ("blue", "red", "names"),
    [
        (
            "f-4e",
            "mig-19b",
            ["Phantom lead", "Phantom lead 2", "Phantom wing", "Phantom wing 2", "MiG lead", "MiG wing"],
        ),
        ("f-4e", "f-4e", ["Blue lead", "Blue lead 2", "Blue wing", "Blue wing 2", "Red lead", "Red wing"]),
        (
            "mig-21",
            "mig-19b",
            ["MiG-21 lead", "MiG-21 lead 2", "MiG-21 wing", "MiG-21 wing 2", "MiG-19 lead", "MiG-19 wing"],
        ),
    ],
)
def test_jets_are_named_by_type_and_place_in_the_flight(blue, red, names):
    state = position(jet(141, "DD18", aircraft=blue), jet(142, "DD20"), jet(821, "HH18", aircraft=red))
    assert [jet_name(state.scenario, each.id) for each in state.jets] == names


def test_the_stakes_fit_the_header_against_every_aircraft():
    for slug in catalogue.aircraft():
        stakes = PRESENTER.stakes(
            position(jet(141, "DD18", aircraft="f-104"), jet(821, "HH18", aircraft=slug))
        )
        assert len(set(stakes.names)) == 2
        assert max(map(len, stakes.names)) <= 12
        assert max(map(len, stakes.goals)) <= 48


def test_the_stakes_say_how_to_win_and_why_a_side_starts_ahead():
    stakes = PRESENTER.stakes(RULES.setup(RULES.scenarios()["vietnam-1972"], SeededDice(0)).state)
    assert stakes.goals[0] == "shoot down a MiG before they get a Phantom"
    assert stakes.head_start == "head start (weaker pilots)"


def test_a_tag_gives_range_aspect_height_and_energy_relative_to_the_mover():
    state = position(jet(141, "DD18", "2.2"), jet(821, "X18", "2.4"))
    own, _, enemy, _ = (piece.tag for piece in PRESENTER.frame([moment(activate(state))]).pieces)
    assert (own.figures, own.height) == ("2,500 m · speed 3", "")
    assert (enemy.height, enemy.figures) == ("+2", "2 steps above · speed 3")
    assert (enemy.bearing, enemy.note) == ("6 hexes, 6 o’clock, nose on", "energy 15")


def test_a_move_is_one_line_of_the_log_with_the_routine_folded():
    lines = [line for step in gunfight(9, 6) for line in PRESENTER.log(moment(step))]
    own = [line for line in lines if line.who == "Phantom lead"]
    assert all(line.joins for line in own)
    told = [line.text for line in own if line.tone != "quiet"]
    assert told == ["flies level", "fires guns at MiG lead: shoots him down"]
    assert (own[-1].tone, own[-1].after_dice) == ("loud", "with 20% to hit.")


def test_a_lost_move_is_a_notice_with_its_reason():
    lost = PRESENTER.log(moment(activate(position(jet(141, "DD18"), jet(821, "L18", heading=4)), 1)))[0]
    assert (lost.who, lost.tone, lost.after_dice) == ("Blue lead", "notice", "for awareness, needing 2+.")
    assert lost.details[1].startswith("From DD18 by LRL to GG18")
    assert lost.text == "loses this move: with no enemy in sight, he loses awareness and drifts straight on"


def test_the_book_pilots_reasons_are_sentences_with_names():
    reasons = "OP5: watches 821, a missile threat", "Speed: afterburner after a turn"
    details = PRESENTER.log(moment(gunfight()[0], reasons))[0].details
    assert details[-2:] == ("He watches MiG lead, a missile threat [OP5].", reasons[1])


def test_a_shot_stays_on_the_map_until_its_firer_flies_again():
    steps = gunfight(3)
    while not (steps[-1].state.mover.id == 141 and steps[-1].state.move):
        [shot] = PRESENTER.frame(list(map(moment, steps))).shots
        assert (shot.result, shot.label) == ("miss", "Guns 20% · rolled 3 · missed")
        steps.append(fly_on(steps[-1].state))
    assert not PRESENTER.frame(list(map(moment, steps))).shots


def test_a_wreck_keeps_its_name_and_its_trail():
    state = position(jet(821, "EE19", aircraft="mig-19b"), jet(141, "DD18", aircraft="f-4e"), active=821)
    steps = [play(state, "level LRL")]
    while steps[-1].state.mover.id != 141 or not steps[-1].state.move:
        steps.append(fly_on(steps[-1].state))
    steps.append(play(steps[-1].state, "coast guns 821", 10, 6))
    frame = PRESENTER.frame(list(map(moment, steps)))
    assert [wreck.label for wreck in frame.wrecks] == ["MiG lead shot down"]
    assert "821" in [trail.piece for trail in frame.trails]


def test_a_missile_whose_name_is_only_a_space_is_called_a_missile():
    nameless = Load(replace(catalogue.aircraft()["f-4e"].heat_seekers.missile, name=" "), 2)
    state = position(jet(141, "DD18", aircraft=plane(heat_seekers=nameless)))
    assert loadout(state.mover) == "3 bursts · 2 missiles"
