"""`options` and `apply` agree, in crowded positions at the ends of the board and of the speed track."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.contract import IllegalAction
from rules.core.dice import ScriptedDice, SeededDice
from rules.core.hexes import hex_at
from rules.jet_duel.actions import TURNS, Fire, Fly, Leave, Shot, Throttle, Vertical, Weapon
from rules.jet_duel.board import COLUMNS, ROWS, WITHOUT_CORNERS, format_hex
from rules.jet_duel.paths import faces_the_edge, hexes_along
from rules.jet_duel.sequence import apply, options
from rules.jet_duel.storage import dump_state, load_state
from rules.jet_duel.units import format_altitude
from tests.rules.jet_duel.positions import jet, plane, position

PATHS = ["".join(path) for hexes in range(5) for path in product("LR", repeat=hexes)]
FLIGHTS = [Fly(*each) for each in product(Vertical, PATHS, TURNS)]
THROTTLES = [Throttle(burner=True), *(Throttle(brakes=halves / 2) for halves in range(15))]
SHOTS = [None, *(Shot(weapon, target) for weapon in Weapon for target in (141, 821, 822, 823, 824))]
FIRES = [Fire(*each) for each in product(THROTTLES, SHOTS, (False, True))]
SEEDS = range(24)


def crowd(seed):
    """Jet 144 about to fly, with the seven others strewn across its path."""
    random = Random(seed)
    solitaire = seed % 2 == 0
    while True:
        column = random.choice((1, 2, 3, 30, COLUMNS - 2, COLUMNS - 1, COLUMNS))
        start, heading = hex_at(column, random.choice((1, 2, 3, 18, ROWS - 1, ROWS))), random.randrange(6)
        if start in WITHOUT_CORNERS and not faces_the_edge(start, heading):
            break
    altitude = random.choice((1, 2, 12, 23, 24))
    aircraft = plane(
        max_speed=random.choice((7, 12, 20)),
        afterburner=random.random() < 0.5,
        radar=5,
        heat="aim-9l",
        radar_missile="aim-7f",
    )
    points = random.choice((1.0, 3.0, 9.0, 12.0, 21.0, 40.5))
    fields = {"points": points, "aircraft": aircraft, "solitaire": solitaire}
    jets = [jet(144, format_hex(start), format_altitude(altitude), heading, **fields)]
    for other in (141, 142, 143, 821, 822, 823, 824):
        place = hexes_along(start, heading, random.choice(PATHS[1:]))[-1]
        height = min(24, max(1, altitude + random.choice((0, 0, 0, -1, 1))))
        if place in WITHOUT_CORNERS:
            jets.append(jet(other, format_hex(place), format_altitude(height), random.randrange(6)))
    named = {each["id"] for each in jets}
    jets += [] if 822 in named else [jet(822, "T10")]
    return position(*jets, engaged=random.sample((821, 822, 823), 2))


def accepted(state, actions):
    found = {}
    for action in actions:
        try:
            found[action] = apply(state, action, SeededDice(1))
        except IllegalAction:
            continue
    return found


def in_any_order(action):
    return replace(action, path="".join(sorted(action.path))) if isinstance(action, Fly) else action


@pytest.mark.parametrize("seed", SEEDS)
def test_apply_accepts_the_listed_flights_in_any_order_of_hexes_and_nothing_else(seed):
    state = crowd(seed)
    listed, played = options(state), accepted(state, [*FLIGHTS, Leave(), Fire()])
    assert listed
    assert set(listed) <= set(played)
    assert Counter(map(in_any_order, listed)) == Counter(set(map(in_any_order, played)))
    outcomes = {in_any_order(action): played[action].state for action in listed}
    assert all(step.state == outcomes[in_any_order(action)] for action, step in played.items())


@pytest.mark.parametrize("seed", SEEDS)
def test_apply_accepts_the_listed_throttles_and_shots_alone_and_each_has_its_own_outcome(seed):
    start = crowd(seed)
    flown = [apply(start, action, SeededDice(1)).state for action in options(start)]
    for state in Random(seed).choices([each for each in flown if each.move] or [start]):
        listed = [action for action in options(state) if isinstance(action, Fire)]
        played = accepted(state, FIRES)
        assert Counter(listed) == Counter(played.keys())
        jets = [step.state.jet(144) for action, step in played.items() if not action.shot]
        assert len({(each.points, each.fuel) for each in jets}) == len(jets)


@pytest.mark.parametrize("seed", SEEDS)
def test_play_from_a_crowded_position_never_sticks_and_every_state_can_be_stored(seed):
    state, random, dice = crowd(seed), Random(seed), SeededDice(seed)
    for _ in range(25):
        if state.over:
            break
        state = apply(state, random.choice(options(state)), dice).state
        assert load_state(dump_state(state), state.scenario) == state
        assert all(each.hex in WITHOUT_CORNERS for each in state.jets if each.solitaire)


class TopFaces:
    def roll(self, sides):
        return sides


@pytest.mark.parametrize("seed", SEEDS)
def test_no_two_listed_flights_come_to_the_same_when_their_turns_succeed(seed):
    state = crowd(seed)
    outcomes = [str(dump_state(apply(state, action, TopFaces()).state)) for action in options(state)]
    assert len(set(outcomes)) == len(outcomes)


def test_a_jet_in_open_sky_has_one_option_for_each_altitude_hex_and_turn():
    # Three shallow moves of 4 paths and a steep dive's LL and RR allow 3 turns each. Its LR allows none,
    # while the steep climb's allows all: 3*4*3 + (3+1+3) + (3+5+3).
    assert len(options(position(jet(141, "DD18")))) == 54


def test_a_flight_that_leaves_nothing_to_choose_runs_on_to_the_next_pilot():
    # 2 - 2.5 for the climb + 1.5 thrust is the bottom box, so there is no braking.
    state = position(jet(141, "DD18", "4.1", points=2.0))
    step = apply(state, Fly(Vertical.CLIMB, "LR"), ScriptedDice(5))
    assert (step.state.jet(141).points, step.state.mover.id) == (1, 143)
