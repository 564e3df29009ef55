"""Combat: who may fire, with what modifiers, and what one shared die then does."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.modifiers import Modifiers, Rows
from rules.dogfight.board import Pose, are_aligned, are_head_on
from rules.dogfight.scenario import BomberKind, Bombers, Scenario, Traits, Weakness
from rules.dogfight.state import Counter, UnitNumber

FACES = range(1, 7)
TO_HIT, TO_HIT_TWICE, LOW_AMMO = 6, 7, 6


class Volley(Struct, frozen=True, forbid_unknown_fields=True):
    """One side's fire in a combat."""

    modifiers: Modifiers
    may_hit_twice: bool = False

    def hits(self, die: int) -> int:
        roll = die + self.modifiers.total
        return 2 if self.may_hit_twice and roll >= TO_HIT_TWICE else int(roll >= TO_HIT)

    def least_roll(self, hits: int = 1) -> int | None:
        """Return the lowest face of the die that scores this many hits, or None if no face does."""
        return next((die for die in FACES if self.hits(die) >= hits), None)

    @property
    def can_hit(self) -> bool:
        return self.hits(FACES[-1]) > 0


class Outcome(NamedTuple):
    inflicted: int
    suffered: int
    flight_flips: bool
    enemy_flips: bool


class Combat(Struct, frozen=True, forbid_unknown_fields=True):
    """A flight has entered an enemy's block. A side that cannot fire, or holds its fire, has no volley."""

    unit: UnitNumber
    enemy: UnitNumber
    with_bombers: bool
    fire: Volley | None
    reply: Volley | None

    def outcome(self, die: int) -> Outcome:
        inflicted = self.fire.hits(die) if self.fire else 0
        suffered = self.reply.hits(die) if self.reply else 0
        flight_flips = suffered > 0 or (die == LOW_AMMO and self.fire is not None)
        enemy_flips = inflicted > 0 or (die == LOW_AMMO and self.reply is not None)
        return Outcome(inflicted, suffered, flight_flips, enemy_flips and not self.with_bombers)

    def outcomes(self) -> Iterator[Outcome]:
        return map(self.outcome, FACES)

    def holding_fire(self) -> "Combat":
        return replace(self, fire=None)

    def without_reply(self) -> "Combat":
        return replace(self, reply=None)


def combat_between(
    scenario: Scenario,
    unit: int,
    pose: Pose,
    enemy: int,
    enemy_pose: Pose,
    *,
    out_of_the_sun: bool = False,
    bomber_phase: bool = False,
) -> Combat:
    """Return the combat between two units in one block, if each fires whenever it may."""
    traits, target = scenario.units[unit].traits, scenario.units[enemy]
    aspect = Aspect(
        are_aligned(pose, enemy_pose), pose.heading != enemy_pose.heading, are_head_on(pose, enemy_pose)
    )
    if target.station:
        fire = None if bomber_phase and not aspect.head_on else _at_bombers(traits, scenario.bombers, aspect)
        return Combat(unit, enemy, True, fire, _from_bombers(scenario.bombers, aspect, bomber_phase))
    reply = _at_fighters(target.traits, aspect, False) if aspect.head_on else None
    return Combat(unit, enemy, False, _at_fighters(traits, aspect, out_of_the_sun), reply)


def after_combat(counters: tuple[Counter, ...], combat: Combat, die: int) -> tuple[Counter, ...]:
    inflicted, suffered, flight_flips, enemy_flips = combat.outcome(die)
    changed = list(counters)
    for unit, hits, flips in ((combat.unit, suffered, flight_flips), (combat.enemy, inflicted, enemy_flips)):
        counter = counters[unit]
        changed[unit] = Counter(counter.pose, counter.hits + hits, counter.flipped or flips)
    return tuple(changed)


def obvious_answer(own: Volley | None, incoming: Volley | None, flipped: bool) -> bool | None:
    """Say whether a flight should fire outside its own Phase, or return None if its owner must choose.

    The only cost of firing is that a 6 flips the flight. That costs nothing if the flight is already flipped,
    or if the enemy's fire would flip it on a 6 anyway.
    """
    if own is None or not own.can_hit:
        return False
    return True if flipped or (incoming is not None and incoming.can_hit) else None


class Aspect(NamedTuple):
    aligned: bool
    opposite: bool
    head_on: bool

    @property
    def modifiers(self) -> Rows:
        return (
            (+1, "same pitch and heading", self.aligned),
            (-1, "opposite headings, not both level", self.opposite and not self.head_on),
        )


def modifiers_at_fighters(traits: Traits, aspect: Aspect, out_of_the_sun: bool) -> Rows:
    return (
        *aspect.modifiers,
        (+1, "out of the Sun", out_of_the_sun),
        (-1, "weak fighters", traits.weak is not Weakness.NEVER),
    )


def modifiers_at_bombers(traits: Traits, bombers: Bombers, aspect: Aspect) -> Rows:
    return (
        (+1, "firing on bombers", not bombers.are_fast),
        *aspect.modifiers,
        (-1, "weak fighters", traits.weak is Weakness.ALWAYS),
    )


def modifiers_from_bombers(bombers: Bombers, aspect: Aspect, fixed_guns_bear: bool) -> Rows:
    outgunned = bombers.kind is BomberKind.LIGHT and not (bombers.forward_guns and fixed_guns_bear)
    return (*aspect.modifiers, (-1, "light bombers", outgunned))


@cache
def _at_fighters(traits: Traits, aspect: Aspect, out_of_the_sun: bool) -> Volley:
    return Volley(Modifiers.that_apply(*modifiers_at_fighters(traits, aspect, out_of_the_sun)))


def _at_bombers(traits: Traits, bombers: Bombers, aspect: Aspect) -> Volley:
    from_ahead = bombers.kind is BomberKind.HEAVY and aspect.opposite
    return Volley(
        Modifiers.that_apply(*modifiers_at_bombers(traits, bombers, aspect)),
        may_hit_twice=not bombers.are_heavy or traits.heavy or from_ahead,
    )


def _from_bombers(bombers: Bombers, aspect: Aspect, bomber_phase: bool) -> Volley | None:
    fixed_guns_bear = bomber_phase or aspect.head_on
    if bombers.are_fast and not fixed_guns_bear:
        return None
    return Volley(Modifiers.that_apply(*modifiers_from_bombers(bombers, aspect, fixed_guns_bear)))
