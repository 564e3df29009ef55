"""Standing orders."""

import pytest

from rules.core.dice import ScriptedDice, SeededDice
from rules.core.hexes import Hex
from rules.core.verification import apply_again
from rules.mig_alley_ace.events import ImpulseBegan, InitiativePassed, LoadDropped, SpotTried
from rules.mig_alley_ace.scenario import column_and_row
from tests.rules.mig_alley_ace.positions import NE, RULES, S, marker, mig, north, of_kind, position, sabre


def chosen(state, name, value):
    action = RULES.standing_action(state, {name: value})
    assert action is None or action in RULES.options(state)
    return action and RULES.format_action(action)


def test_a_straight_run_ends_at_its_impulse():
    answers = [chosen(position(sabre(), turn=2, impulse=n), "fly-1", "until 2.4") for n in (3, 4)]
    assert answers == ["1 level straight", None]


@pytest.mark.parametrize(("hexes", "flies"), [(7, True), (6, False), (-9, False)])
def test_an_approach_ends_when_the_enemy_is_near_or_no_longer_ahead(hexes, flies):
    assert bool(chosen(position(sabre(), mig(hex=north(hexes))), "fly-1", "approach")) is flies


def test_no_straight_run_goes_up_to_the_edge():
    state = position(sabre(hex=Hex(2, 3)), map={"columns": 12, "rows": 30})
    assert chosen(state, "fly-1", "until 8.1") is None


def test_a_bomb_run_lasts_while_the_target_lies_ahead():
    states = [
        position(sabre(speed=5, load="bombs", facing=facing), target=list(column_and_row(north(9))))
        for facing in (0, NE)
    ]
    assert [chosen(state, "fly-1", "target") for state in states] == ["1 level straight", None]


@pytest.mark.parametrize(("order", "action"), [("hold", "1 hold"), ("85", "1 fire 3"), ("86", "1 hold")])
def test_a_fire_order_takes_the_best_shot_if_it_is_good_enough(order, action):
    # At +5, 15 of the 100 pairs of dice miss.
    state = position(sabre(), [mig(hex=north(2)), mig(hex=north(1))], phase="attack")
    assert chosen(state, "fire-1", order) == action


def test_speed_orders():
    state = position(sabre(speed=4, throttle=6), phase="speed")
    assert [chosen(state, "speed-1", order) for order in ("keep", "full")] == ["1 speed 6", "1 speed 8"]


def test_orders_to_pass_to_jettison_and_to_look():
    state = position(sabre(speed=5, load="tanks"), [mig(), mig()], spotting=True)
    assert chosen(state, "initiative", "pass") == "pass"
    assert chosen(state, "load-1", "jettison") == "1 jettison"
    assert chosen(state, "look-1", "3") == "1 look 3"
    assert chosen(position(sabre(), initiative=1), "initiative", "pass") is None


@pytest.mark.parametrize("value", ["", "until", "until 1.x", "9" * 99, "²"])
def test_unreadable_orders_choose_nothing(value):
    assert chosen(position(sabre()), "fly-1", value) is None
    assert chosen(position(sabre(), mig(hex=north(1)), phase="attack"), "fire-1", value) is None


def under(state, text, **orders):
    """Also checks that the step's events alone are enough to play it again."""
    action = RULES.parse_action(text)
    step = RULES.apply_under_orders(state, action, SeededDice(1), orders)
    assert apply_again(RULES, state, action, SeededDice(1), step.events) == step
    return step


def impulses_with(step, kind):
    impulse, found = 0, []
    for event in step.events:
        impulse = event.impulse if isinstance(event, ImpulseBegan) else impulse
        found += [impulse] * isinstance(event, kind)
    return found


@pytest.mark.parametrize("impulse", [1, 2, 3, 4, 5])
def test_the_initiative_passes_after_any_impulse_of_a_loop_with_no_stop_for_it(impulse):
    # At speed 8 an F-86F's loop is five hexes, flown in impulses 1, 3, 4, 5 and 6.
    step = under(position(sabre()), "1 level loop", Blue={"initiative": f"at 1.{impulse}"})
    assert impulses_with(step, InitiativePassed) == [impulse]
    assert (step.state.initiative, step.state.impulse) == (1, 6)


def test_only_the_holders_order_passes_the_initiative():
    assert under(position(sabre()), "1 level loop", Red={"initiative": "at 1.2"}).state.initiative == 0


def test_a_side_passes_the_initiative_back_without_a_decision_of_its_own():
    step = under(position(sabre()), "1 level loop", Blue={"initiative": "at 1.2"}, Red={"initiative": "pass"})
    assert (impulses_with(step, InitiativePassed), step.state.initiative) == ([2, 3], 0)


@pytest.mark.parametrize(("order", "impulse"), [("jettison", 0), ("at 1.3", 3)])
def test_a_load_drops_in_a_marking_segment_where_its_side_places_no_marker(order, impulse):
    step = under(position(sabre(), mig(load="tanks")), "1 level loop", Red={"load-2": order})
    assert (impulses_with(step, LoadDropped), step.state.plane(2).load) == ([impulse], None)


def test_no_order_drops_an_enemys_load():
    step = under(position(sabre(), mig(load="tanks")), "1 level loop", Blue={"load-2": "jettison"})
    assert step.state.plane(2).load == "tanks"


def test_an_aircraft_works_down_its_list_of_enemies_in_impulses_without_a_decision():
    enemies = [mig(hex=north(hexes), spots=(1,)) for hexes in (5, 6, 7)]
    state, dice = position(sabre(pilot="ace"), enemies, spotting=True), ScriptedDice(*[10, 1] * 3)
    step = RULES.apply_under_orders(
        state, RULES.parse_action("1 level roll-left"), dice, {"Blue": {"look-1": "4 3"}}
    )
    assert [event.target for event in of_kind(step, SpotTried)] == [4, 3, 2]
    under(state, "1 level roll-left", Blue={"look-1": "4 3"})


@pytest.mark.parametrize(
    ("state", "name", "order", "stands"),
    [
        (position(sabre(), mig(hex=north(7))), "fly-1", "approach", True),
        (position(sabre(), mig(hex=north(6))), "fly-1", "approach", False),
        (position(sabre(), mig(hex=north(6)), queue=(2,)), "fly-1", "approach", False),
        (position(sabre(), mig(hex=north(-9))), "fly-1", "approach", False),
        (
            position(sabre(facing=S, marker=marker("loop")), mig(hex=north(9)), queue=(2,)),
            "fly-1",
            "approach",
            True,
        ),
        (position(sabre(hex=Hex(2, 3)), map={"columns": 12, "rows": 30}), "fly-1", "until 8.1", False),
        (position(sabre(), impulse=3, queue=(2,)), "fly-1", "until 1.4", True),
        (position(sabre(), impulse=4, queue=(2,)), "fly-1", "until 1.4", False),
        (
            position(sabre(speed=5, load="bombs", facing=NE), target=list(column_and_row(north(9)))),
            "fly-1",
            "target",
            False,
        ),
        (position(sabre(), impulse=4), "initiative", "at 1.4", True),
        (position(sabre(), impulse=5), "initiative", "at 1.4", False),
        (position(sabre(), impulse=5), "initiative", "pass", True),
        (position(sabre()), "load-1", "jettison", False),
        (position(sabre(), [mig(), mig(fate="destroyed")]), "look-1", "3", False),
        (position(sabre(), [mig(), mig(fate="destroyed")]), "look-1", "3 2", True),
        (position(sabre()), "fire-1", "40", True),
    ],
)
def test_an_order_stands_until_it_has_run_its_course(state, name, order, stands):
    assert RULES.orders_left(state, {name: order}) == ({name: order} if stands else {})
