"""Shot and risk, against a count over `apply` with every face of every die."""

from collections import Counter
from random import Random

import pytest

from rules.core.dice import ScriptedDice, SeededDice
from rules.dogfight.actions import BreakOff, Deploy, Move, ReturnFire
from rules.dogfight.choices import deciding_unit
from rules.dogfight.state import Phase
from tests.rules.dogfight.positions import GAME, HEAVY, WEAK, at, play, position, scenario


class OutOfDice(Exception):
    pass


class Faces(ScriptedDice):
    def roll(self, sides):
        if not self.remaining:
            raise OutOfDice
        return super().roll(sides)


def results(state, action, faces=()):
    """Each state that an action can lead to, with its chance."""
    try:
        return [(6 ** -len(faces), GAME.apply(state, action, Faces(*faces)).state)]
    except OutOfDice:
        return [each for face in range(1, 7) for each in results(state, action, (*faces, face))]


def counted(start, action):
    """The shot and the risk. Friends break off, whoever is asked fires, and enemies try every attack."""
    flight, units = deciding_unit(start), start.scenario.units
    side = units[flight].side

    def is_done(state):
        """The flight's own next move has come, or has gone by because it had to leave."""
        if state.over or state.counters[flight].gone:
            return True
        return GAME.decision(state).kind == "move" and state.active == flight

    def risk(state):
        if state.counters[flight].hits > start.counters[flight].hits:
            return 1
        if is_done(state):
            return 0
        tries = [ReturnFire(True) if GAME.decision(state).kind == "return fire" else BreakOff()]
        if tries == [BreakOff()] and units[state.active].side != side:
            block = state.pose_of(flight).block
            tries += [
                each for each in GAME.options(state) if isinstance(each, Move) and each.end.block == block
            ]
        return max(sum(p * risk(after) for p, after in results(state, each)) for each in tries)

    return shot_counted(start, action, flight), sum(p * risk(after) for p, after in results(start, action))


def shot_counted(state, action, flight, faces=()):
    """The chance of a hit in a combat of this flight's, up to the first move of the enemy's."""
    try:
        step = GAME.apply(state, action, Faces(*faces))
    except OutOfDice:
        return sum(shot_counted(state, action, flight, (*faces, face)) for face in range(1, 7)) / 6
    for event in step.events:
        if getattr(event, "die", None) and flight in (event.combat.unit, event.combat.enemy):
            inflicted, suffered, *_ = event.combat.outcome(event.die)
            if inflicted if flight == event.combat.unit else suffered:
                return 1
    after, decision = step.state, GAME.decision(step.state)
    if decision and decision.kind == "return fire":
        return shot_counted(after, ReturnFire(True), flight)
    has_friends_to_move = decision and after.phase is state.phase and after.marker == state.marker
    if has_friends_to_move and after.active > flight and decision.side == GAME.decision(state).side:
        return shot_counted(after, BreakOff(), flight)
    return 0


def melee(slug):
    """Positions from a seeded game in which every flight makes for the bombers and attacks what it can."""
    random, dice = Random(slug), SeededDice(slug)
    state = GAME.setup(GAME.scenarios()[slug], dice).state
    while not state.over:
        options = GAME.options(state)
        if state.phase is not Phase.SET_UP:
            yield state
        if moves := [each for each in options if isinstance(each, Move)]:
            taken, aim = {pose.block for pose in state.poses if pose}, state.scenario.stations[0]
            moves.sort(key=lambda m: abs(m.end.x - aim.x) + abs(m.end.y - aim.y) - 2 * (m.end.block in taken))
            options = moves
        state = GAME.apply(state, random.choice(options[:4]), dice).state


@pytest.mark.slow
def test_shot_and_risk_equal_a_count_over_every_die():
    seen = Counter()
    for slug in GAME.scenarios():
        random = Random(slug)
        for state in melee(slug):
            found = GAME.chances(state)
            assert [each.action for each in found] == GAME.options(state)
            shuffled = random.sample(found, len(found))
            riskiest, best = max(shuffled, key=lambda c: c.risk), max(shuffled, key=lambda c: c.shot)
            for each in dict.fromkeys((shuffled[0], riskiest, best)):
                shot, risk = counted(state, each.action)
                assert (each.shot, each.risk) == pytest.approx((shot, risk)), (slug, state, each.action)
                seen.update(shot=shot > 0, risk=risk > 0, two_dice=round(6 * risk, 6) % 1 > 0)
    assert seen["shot"] >= 50
    assert seen["risk"] >= 100
    assert seen["two_dice"] > 0


def chances_of(state, action):
    [found] = [each for each in GAME.chances(state) if each.action == action]
    return pytest.approx((found.shot, found.risk))


def test_return_fire_and_a_covering_escort_are_two_dice():
    """The tail attack hits on 4+. The gunners hit on 5+, and so does the escort from astern."""
    assert chances_of(position(["4,3,M F"], ["5,3,L F"]), Move(at("6,3,M F"))) == (3 / 6, 1 - (4 / 6) ** 2)


def test_an_escort_can_come_to_the_help_of_a_friend_that_moves_before_it():
    state = position(["3,5,M F"], ["5,5,M F", "4,5,L F"])
    assert chances_of(state, Move(at("5,5,M F"))) == (2 / 6, 2 / 6)


def test_waiting_head_on_for_the_bombers_is_a_shot():
    """In the Bomber Phase the flight has +1 for firing on bombers, and their gunners have nothing."""
    assert chances_of(position(["8,3,M B"]), Move(at("7,3,M B"))) == (2 / 6, 1 / 6)


def test_nobody_can_attack_an_escort_after_the_last_turn():
    flights, move = (["4,6,M F"], ["4,6,L F"]), Move(at("5,6,L F"))
    assert chances_of(position(["4,6,M F"], ["3,6,L F"], escorts_move=True), move) == (0, 2 / 6)
    assert chances_of(position(*flights, escorts_move=True, marker=19), move) == (0, 0)


@pytest.mark.parametrize(("fires", "shot"), [(True, 1 / 6), (False, 0)])
def test_a_defender_has_a_shot_only_if_it_fires(fires, shot):
    """The weak attacker cannot hit head-on."""
    state = play(position([("9,5,M B", WEAK)], ["8,5,M F"]), "8,5,M B").state
    assert chances_of(state, ReturnFire(fires)) == (shot, 0) == counted(state, ReturnFire(fires))


@pytest.mark.parametrize(
    ("traits", "block", "risk"),
    [
        ({}, (2, 4, 0), 2 / 6 * 2 / 6),  # They come from astern on a 1 or 2, and a tail attack hits on 5+.
        ({}, (10, 4, 0), 4 / 6 * 1 / 6),  # They come head-on on 3 to 6, and hit on a 6.
        ({}, (3, 4, 0), 0),
        ({}, (2, 5, 0), 0),  # This is above their ceiling.
        (HEAVY, (2, 4, 0), 0),  # Heavy fighters start a row lower.
    ],
)
def test_an_escort_that_sets_up_near_an_edge_risks_the_first_attack(traits, block, risk):
    state = GAME.setup(scenario(interceptors=(traits, traits)), SeededDice(1)).state
    assert chances_of(state, Deploy(block)) == (0, risk)
