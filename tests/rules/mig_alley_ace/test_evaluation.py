"""What `rookie` makes of the evaluation."""

from random import Random

from rules.core.dice import SeededDice
from rules.core.hexes import Hex
from rules.mig_alley_ace.scenario import column_and_row
from rules.mig_alley_ace.state import Phase
from rules.pilots.rookie import rookie
from tests.rules.mig_alley_ace.positions import HOME, NE, RULES, SE, mig, north, position, sabre


def choice(state):
    return RULES.format_action(rookie(RULES, state, Random(1)).action)


def states_with_red_flying_straight(state):
    dice, random = SeededDice(1), Random(1)
    while state.phase is not Phase.OVER:
        actions = RULES.options(state)[:1]
        if state.actor.side == 0:
            chosen = rookie(RULES, state, random)
            actions = [chosen.action, *chosen.then]
        elif state.phase is Phase.MARK:
            actions = [RULES.parse_action(f"{state.actor.number} level straight")]
        for action in actions:
            state = RULES.apply(state, action, dice).state
        yield state


def test_it_takes_a_good_shot():
    assert choice(position(sabre(), mig(hex=north(1)), phase="attack")) == "1 fire 2"


def test_it_drops_its_tanks_to_fight():
    assert choice(position(sabre(speed=5, load="tanks"), mig(hex=north(5)))) == "1 jettison"


def test_a_bomber_turns_for_its_target_and_bombs_it():
    target = list(column_and_row(HOME.toward(SE, 9)))
    state = position(sabre(card="b-29", speed=4, load="bombs"), target=target)
    assert any(each.plane(1).bombed for each in states_with_red_flying_straight(state))


def test_wingmen_stay_within_sharing_range():
    state = position([sabre(wingman=2), sabre(hex=HOME.toward(NE))], mig(hex=Hex(50, 20)), queue=(1, 2))
    gaps = [s.plane(1).hex.distance(s.plane(2).hex) for s in states_with_red_flying_straight(state)]
    assert sum(gap <= 5 for gap in gaps) > 0.9 * len(gaps)
