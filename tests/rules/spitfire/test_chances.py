"""Shot and risk, against a count of what `apply` does with every move and every face of the die."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.core.dice import ScriptedDice
from rules.core.hexes import COMPASS
from rules.spitfire.actions import Begin, Confirm, Fire, Steer
from rules.spitfire.board import parse_hex
from rules.spitfire.events import Fired
from rules.spitfire.state import Reversal
from tests.rules.playouts import SEATINGS, playout_of
from tests.rules.spitfire.positions import GAME, again, bombing, chart, opening, plane, play, position

CLIMB = Steer("C")
SLOW = {"level_max": 6, "max_speed": 7, "destruct_point": 3, "min_speed": 3, "acceleration": 1}


def applied(state, action, face=6):
    return GAME.apply(state, action, ScriptedDice(*[face] * 16))


def kind(state):
    return (decision := GAME.decision(state)) and decision.kind


def endings(state, climb_last=False, climbed=False):
    """Every way to finish the move, a step at a time, as the state before it is confirmed and that action."""
    for option in GAME.options(state):
        if isinstance(option, Confirm):
            yield from [(state, option)] * (not option.brake)
        elif isinstance(option, Begin) or (option.times == 1 and (option == CLIMB or not climbed)):
            yield from endings(applied(state, option).state, climb_last, climb_last and option == CLIMB)


def volleys(state, face):
    """Every shot that the guns could now be told to take, rolled with this face."""
    for option in GAME.options(state) if kind(state) == "fire" else ():
        step = applied(state, option, face)
        yield from (event for event in step.events if isinstance(event, Fired))
        yield from volleys(step.state, face)


def chance_to_hit(state, firer):
    """The share of the die's faces on which this aircraft, the only one of its side, hits."""
    if kind(state) != "fire":
        return 0
    hits = [any(shot.damage for shot in volleys(state, face) if shot.plane == firer) for face in range(1, 7)]
    return sum(hits) / 6


def threat(state, mover, enemy):
    """The enemy's best chance of a hit after any move that it could make next."""
    start = again(state, enemy.side)
    ends = (applied(before, confirm).state for before, confirm in endings(start))
    return max(chance_to_hit(end, enemy.id) for end in ends)


def counted(before, confirm, enemy):
    mover, after = before.to_move()[0], applied(before, confirm).state
    if after.plane(mover.id).fate:
        return 0, 0
    return chance_to_hit(after, mover.id), max(chance_to_hit(after, enemy.id), threat(after, mover, enemy))


def duel(random, blue, red, side, **rules):
    """Two aircraft in the middle of the map, with the mover behind. Slow ones have few moves to count."""
    planes = []
    for number, (name, type_) in enumerate((("B1", blue), ("R1", red))):
        moves, stray = number == side, (random.randint(-3, 3), random.randint(1, 4))
        planes.append(
            plane(
                name,
                "3020" if moves else f"{30 + stray[0]}{14 + stray[1]}",
                "N" if moves else random.choice(COMPASS),
                level=random.choice((10, 10, 11)) if moves else random.choice((10, 10, 10, 10, 11)),
                speed=3 if "corner_facing" in rules else random.randint(3, 5),
                climb=random.choice((0, type_.climb_steps - 1)),
                reversal=random.choice((None, Reversal.WING_OVER)) if type_.reversal_costs else None,
            )
        )
    start = bombing if red.role == "bomber" else position
    return start(*planes, blue=blue, red=red, side=side, **rules)


def slow(slug, **changes):
    return chart(slug, **SLOW, dive_track=chart("pzl-11").dive_track[:2], **changes)


MATCHES = {
    "fighters": ("spitfire-i", "bf-109e-3", {}),
    "rear gun": ("hurricane-i", "ju-87b-2", {}),
    "all-round guns": ("hurricane-i", "he-111h-3", {}),
    "corner facing": ("d-520", "bf-110c-3", {"corner_facing": True}),
    "inter-altitude": ("spitfire-i", "bf-110c-3", {"inter_altitude": True}),
}


def duels(match, count):
    blue, red, rules = MATCHES[match]
    random = Random(match)
    for number in range(count):
        yield random, duel(random, slow(blue, roll_cost=3), slow(red, turn_mode=(2, 3)), number % 2, **rules)


@pytest.mark.slow
@pytest.mark.parametrize("match", MATCHES)
def test_a_finished_moves_shot_and_risk_equal_a_count_over_every_reply_and_every_face(match):
    found = []
    for random, state in duels(match, 8):
        enemy, ends = state.flying(1 - state.side)[0], list(endings(state, climb_last=True))
        armed = [end for end in ends if kind(applied(*end).state) == "fire"]
        for before, confirm in [random.choice(ends), *random.sample(armed, min(1, len(armed)))]:
            [told] = [each for each in GAME.chances(before) if each.action == confirm]
            found.append(counted(before, confirm, enemy))
            assert (told.shot, told.risk) == pytest.approx(found[-1]), (before, confirm)
    shots, risks = zip(*found, strict=True)
    assert min(sum(map(bool, shots)), sum(map(bool, risks))) >= 2
    assert 0 in risks


@pytest.mark.parametrize("match", MATCHES)
def test_an_unfinished_move_has_the_best_shot_and_then_the_least_risk_of_any_way_to_finish_it(match):
    """The test above vouches for the figures of the finished moves."""
    found = []
    for random, start in duels(match, 4):
        begun = applied(start, random.choice(GAME.options(start)[:2])).state
        for state in start, begun:
            chances = GAME.chances(state)
            for told in random.choice(chances), max(chances, key=lambda each: each.shot):
                ends = {before.plan: before for before, _ in endings(applied(state, told.action).state, True)}
                every = [(each.shot, -each.risk) for end in ends.values() for each in GAME.chances(end)]
                found.append(max(every))
                assert (told.shot, -told.risk) == found[-1], (state, told)
    assert any(shot for shot, _ in found)


@pytest.mark.slow
@pytest.mark.parametrize(
    "seating", [s for s in SEATINGS if (s.ruleset, s.label) == ("spitfire", "rookie")], ids=str
)
def test_in_real_games_every_option_has_its_chances_and_a_shot_hits_as_often_as_told(seating):
    states = playout_of(seating).states[:-1]
    for state in {kind(state): state for state in states}.values():
        assert [each.action for each in GAME.chances(state)] == list(GAME.options(state))
    firing = [state for state in states if kind(state) == "fire"][:4]
    assert firing
    for state in firing:
        for told in GAME.chances(state):
            hits = 0
            for face in range(1, 7):
                step = applied(state, told.action, face)
                while kind(step.state) == "fire":
                    step = applied(step.state, Fire(None), face)
                shots = [event for event in step.events if isinstance(event, Fired)]
                hits += bool(told.action.target and shots[-1].damage)
            assert told.shot == hits / 6


def figures(state):
    return {GAME.format_action(each.action): (each.shot, each.risk) for each in GAME.chances(state)}


def test_the_enemy_who_threatens_most_sets_the_risk():
    # A Bf.109E-3 flies at most 11 hexes without diving. It hits on 2 faces at range 7, and on 5 at range 6.
    mover, far, near = (
        plane("B1", "3028"),
        plane("R1", "3002", "S", speed=11),
        plane("R2", "3003", "S", speed=11),
    )
    risks = [
        figures(play(position(mover, *enemies), "speed 8; forward 8"))["confirm"][1]
        for enemies in ((far,), (far, near))
    ]
    assert risks == [2 / 6, 5 / 6]


def test_under_inter_altitude_combat_an_enemy_below_pays_for_the_level_between():
    # He flies 10 hexes and climbs a step to raise his nose. Six hexes and a level make range 7: 2 faces hit.
    state = position(plane("B1", "3028"), plane("R1", "3004", "S", level=9, speed=11), inter_altitude=True)
    assert figures(play(state, "speed 8; forward 8"))["confirm"] == (0, 2 / 6)


def test_nobody_is_at_risk_from_a_move_that_the_last_turn_leaves_no_time_for():
    planes = plane("B1", "3030", speed=11), plane("R1", "3022")
    risks = [
        figures(play(position(*planes, side=1, turn=turn), "speed 8; forward 8"))["confirm"]
        for turn in (39, 40)
    ]
    # From 3019 the Spitfire is 5 hexes behind the Bf.109, and at that range every roll hits.
    assert risks == [(0, 1), (0, 0)]


def test_a_wingman_gets_no_credit_for_a_shot_that_would_break_formation():
    state = play(opening("formation"), "speed 10; forward 10; confirm")
    # His leader is at level 20. Ten hexes straight on, he is in 4806 and two hexes behind the enemy.
    shots = [
        figures(state.with_planes(replace(state.plane("R1"), hex=parse_hex("4605"), level=20 - dive)))[
            f"speed 10 dive {dive}"
        ][0]
        for dive in (1, 2)
    ]
    assert shots == [1, 0]
