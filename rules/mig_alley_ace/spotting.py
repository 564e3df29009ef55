"""11.0: the optional spotting rules."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core.contract import IllegalAction
from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.events import Declared, SpotTried
from rules.mig_alley_ace.initiative import in_initiative_order
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.scenario import Quality
from rules.mig_alley_ace.state import Phase, Plane, State

SPOTTING_RANGE = 10
SHARING_RANGE = 5


def spotting_range(plane: Plane, other: Plane) -> int:
    return plane.hex.distance(other.hex) + abs(plane.altitude - other.altitude)


def spotting_modifiers(state: State, plane: Plane, target: Plane) -> Modifiers:
    return Modifiers.that_apply(
        (+3, "ace", plane.pilot is Quality.ACE),
        (+2, "experienced", plane.pilot is Quality.EXPERIENCED),
        (-2, "green", plane.pilot is Quality.GREEN),
        (+3, "controller", state.scenario.sides[plane.side].controller),
        (+2, "all-round canopy", plane.card.canopy),
        (+1, "crew", plane.card.crewed),
        (-2, "target at altitude 0", target.altitude == 0),
        (+2, "large target", target.card.large),
        (-1, "small target", target.card.small),
    )


def spotting_chance(state: State, plane: Plane, target: Plane) -> float:
    span = spotting_range(plane, target)
    return beats(spotting_modifiers(state, plane, target).total - span) if span <= SPOTTING_RANGE else 0


def unspotted(state: State, plane: Plane) -> list[Plane]:
    return [enemy for enemy in state.enemies(plane) if enemy.number not in plane.spots]


def may_look_for(state: State) -> list[Plane]:
    """Return the enemies that the deciding aircraft can name as it sets its speed or places a marker.

    It can change its mind only once in a decision, so that no game can be made endless.
    """
    plane = state.actor
    if not state.scenario.spotting or state.phase is Phase.ATTACK or state.renamed:
        return []
    enemies = unspotted(state, plane)
    return [enemy for enemy in enemies if enemy.number != plane.looking_for] if len(enemies) > 1 else []


def look_for(play: Play, plane: Plane, number: int) -> None:
    if number not in [enemy.number for enemy in may_look_for(play.state)]:
        raise IllegalAction(
            f"{plane.name} can name a new enemy to look for only among two or more that it has not spotted, "
            "and can change that choice only once before it sets its speed or places its marker.",
            "spotting",
        )
    play.state = replace(play.state, renamed=plane.looking_for is not None)
    play.change(plane.number, looking_for=number)
    play.events.append(Declared(plane.number, number))


def first_in_order(order: str, enemies: Collection[Plane]) -> Plane | None:
    """Return the one of these enemies that comes first in a standing order such as "4 3"."""
    by_number = {str(enemy.number): enemy for enemy in enemies}
    return next((by_number[word] for word in order.split() if word in by_number), None)


def _choose_target(play: Play, plane: Plane, sought: list[Plane]) -> Plane:
    """Return the enemy that a standing order puts first, or else the one named, or else the nearest."""
    usual = min(sought, key=lambda enemy: (enemy.number != plane.looking_for, spotting_range(plane, enemy)))
    order = play.orders[plane.side].get(f"look-{plane.number}", "")
    target = first_in_order(order, sought) or usual
    if target is not usual:
        play.events.append(Declared(plane.number, target.number, order))
    return target


def spot(play: Play) -> None:
    """Play the Spotting Segment: spots beyond range are lost, and then each aircraft tries for one enemy."""
    for plane in play.state.flying:
        _see(play, plane, plane.spots)
    _share(play)
    for number in [plane.number for plane in in_initiative_order(play.state) if not plane.spinning]:
        state = play.state
        plane = state.plane(number)
        if sought := [enemy for enemy in unspotted(state, plane) if spotting_chance(state, plane, enemy)]:
            target = _choose_target(play, plane, sought)
            dice, span = (play.roll(), play.roll()), spotting_range(plane, target)
            modifiers = spotting_modifiers(state, plane, target)
            spotted = dice[0] + modifiers.total > dice[1] + span
            play.events.append(SpotTried(number, target.number, dice, modifiers, span, spotted))
            if spotted:
                _see(play, plane, {*plane.spots, target.number})
                _share(play)


def fixate(play: Play, number: int, targets: Collection[int]) -> None:
    """Make an aircraft that has fired lose sight of all but its targets and what a near wingman sees."""
    if play.state.scenario.spotting:
        _see(play, play.state.plane(number), targets)
        _share(play)


def _share(play: Play) -> None:
    for pair in play.state.scenario.pairs:
        one, other = map(play.state.plane, pair)
        if one.in_control and other.in_control and one.hex.distance(other.hex) <= SHARING_RANGE:
            for plane in (one, other):
                _see(play, plane, {*one.spots, *other.spots})


def _see(play: Play, plane: Plane, numbers: Collection[int]) -> None:
    spots = tuple(
        enemy.number
        for enemy in play.state.enemies(plane)
        if enemy.number in numbers and spotting_range(plane, enemy) <= SPOTTING_RANGE
    )
    if spots != plane.spots:
        play.change(plane.number, spots=spots)
