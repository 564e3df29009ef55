"""Previews against `apply`, over every face of the dice, at the positions of seeded games."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from rules.core.dice import SeededDice
from rules.jet_duel import events, sequence
from rules.jet_duel.actions import Fire, Fly, Weapon
from rules.jet_duel.energy import points_after
from rules.jet_duel.preview import preview_arrival, preview_flight, preview_guns
from rules.jet_duel.routes import check_flight
from rules.registry import RULESETS
from rules.simulation import play_out

RULES = RULESETS["jet-duel"]
every_scenario = pytest.mark.parametrize("slug", RULES.scenarios())


@cache
def decisions(slug):
    """Flown by the book, which gets shots in, but under a human's rules."""
    scenario, book = RULES.scenarios()[slug], RULES.own_pilots()["book"]
    pilots = {seat.key: book for seat in RULES.seats(scenario)}
    games = [play_out(RULES, scenario, pilots, SeededDice(seed), Random(seed)) for seed in range(4)]
    return [played.step.state for game in games for played in game if not played.step.state.over]


class Faces:
    """Every D10 shows one face, and every D6 another."""

    def __init__(self, d10, d6=1):
        self.faces = {10: d10, 6: d6}

    def roll(self, sides):
        return self.faces.get(sides, 1)


def first(step, kind, mover):
    return next((e for e in step.events if isinstance(e, kind) and e.jet == mover.id), None)


def ends_of_a_flight(state, fly):
    """Over the ten faces: where the jet ends, and its speed points if it does the least it can."""
    found = Counter()
    for face in range(1, 11):
        step = sequence.apply(state, fly, Faces(face))
        flew, turn = first(step, events.Flew, state.mover), first(step, events.TurnTried, state.mover)
        if not first(step, events.SpeedChanged, state.mover):
            least = min(sequence.options(step.state), key=lambda f: (f.throttle.burner, f.throttle.brakes))
            step = sequence.apply(step.state, Fire(least.throttle), Faces(5))
        heading = (state.mover.heading + (turn.hand if turn and turn.made else 0)) % 6
        found[flew.altitude, heading, first(step, events.SpeedChanged, state.mover).after] += 1
    return {end: count / 10 for end, count in found.items()}


def outcomes_of_an_attack(state, fire, weapon):
    found = Counter()
    for d10, d6 in product(range(1, 11), range(1, 7)):
        step = sequence.apply(state, fire, Faces(d10, d6))
        own = [e for e in step.events if isinstance(e, events.Attacked) and e.jet == state.mover.id]
        attack = next((each for each in own if each.weapon == weapon), None)
        found[attack and (attack.outcome or attack.hit_points)] += 1
    return {outcome: count / 60 for outcome, count in found.items()}


def promised(attack):
    if attack.failure:
        return {None: 1}
    return {outcome: odds for outcome, odds in attack.odds.items() if odds} or {attack.hit_points: 1}


@every_scenario
def test_a_flights_previewed_odds_and_energy_are_what_the_ten_faces_give(slug):
    random = Random(slug)
    for state in random.sample([state for state in decisions(slug) if not state.move], 12):
        flights = [option for option in sequence.options(state) if isinstance(option, Fly)]
        for fly in random.sample(flights, min(8, len(flights))):
            prospects = preview_flight(state, fly, check_flight(state, fly)).prospects
            previewed = {(p.jet.altitude, p.jet.heading, p.points): p.chance for p in prospects}
            assert previewed == pytest.approx(ends_of_a_flight(state, fly))


@every_scenario
def test_every_throttles_previewed_energy_is_what_it_leaves(slug):
    for state in Random(slug).sample([state for state in decisions(slug) if state.move], 20):
        for fire in sequence.options(state):
            changed = first(sequence.apply(state, fire, Faces(5)), events.SpeedChanged, state.mover)
            assert points_after(state.mover, state.move, fire.throttle) == changed.after


def test_previewed_gunfire_and_arriving_missiles_are_what_the_sixty_pairs_of_faces_give():
    checked, random = Counter(), Random(0)
    for state in [state for slug in RULES.scenarios() for state in decisions(slug) if state.move]:
        mover, options = state.mover, sequence.options(state)
        if gunfire := [fire for fire in options if fire.shot and fire.shot.weapon is Weapon.GUNS]:
            fire = random.choice(gunfire)
            attack = preview_guns(state, mover, state.move, fire.throttle, state.jet(fire.shot.target))
            assert promised(attack) == pytest.approx(outcomes_of_an_attack(state, fire, "guns"))
            checked["guns"] += 1
        if mover.launch:
            fire = random.choice([fire for fire in options if not fire.shot])
            attack = preview_arrival(state, mover, fire)
            assert promised(attack) == pytest.approx(outcomes_of_an_attack(state, fire, attack.weapon))
            checked[attack.weapon] += 1
    assert min(checked[weapon] for weapon in ("guns", "heat", "radar")) >= 10


@every_scenario
def test_each_fork_of_a_flight_is_a_state_that_a_face_of_the_die_leads_to(slug):
    random = Random(slug)
    for state in random.sample([state for state in decisions(slug) if not state.move], 6):
        for option in random.sample(options := sequence.options(state), min(4, len(options))):
            ends = [sequence.apply(state, option, Faces(face)).state for face in (10, 1)]
            quiet = [
                end for end in ends if end.move and not any(f.shot or f.guide for f in sequence.options(end))
            ]
            forks = list(RULES.forks(state, option).values())
            assert all(end in forks for end in quiet)
            assert all(fork in quiet for fork in forks)
