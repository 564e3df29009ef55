"""What a missile launched now would do next turn, if its target and the other jets fly straight on."""

from msgspec.structs import replace

from rules.jet_duel.actions import GENTLE_LEFT, GENTLE_RIGHT, LEFT, RIGHT, Vertical
from rules.jet_duel.altitude import PITCH, STEPS, altitude_after
from rules.jet_duel.arcs import offset, radar_arc_holds
from rules.jet_duel.awareness import awareness_modifiers, chance_to_keep
from rules.jet_duel.preview import AttackPreview, preview_missile
from rules.jet_duel.routes import altitude_bar, routes, turning_bar
from rules.jet_duel.state import LAST_TURN, Jet, Launch, State
from rules.jet_duel.turning import turn_roll
from rules.jet_duel.units import Hand, turned

LOOKING_UP_FIRST = (*list(Vertical)[1:], Vertical.STEEP_DIVE)
"""The changes of altitude, from the one that keeps a radar clearest of ground clutter to the worst."""

TURNS_BY_HAND = (
    (Hand.NEITHER, (None,)),
    (Hand.LEFT, (LEFT, GENTLE_LEFT)),
    (Hand.RIGHT, (RIGHT, GENTLE_RIGHT)),
)
"""The ways to end a flight on each heading, with the likeliest to succeed first."""


def flown_on(jet: Jet) -> Jet:
    """Return a jet after one more move: straight and level, at the same speed, and firing nothing."""
    rights = jet.airspeed // 2
    ahead = jet.hex.toward(jet.heading, jet.airspeed - rights).toward(jet.heading + 1, rights)
    return replace(
        jet,
        hex=ahead,
        bank=Hand.NEITHER,
        pitch=0,
        launch=None,
        unaware=False,
        burned=False,
        fired_guns=False,
        guided=False,
    )


def a_turn_later(state: State) -> State:
    """Return the position at the active jet's next activation, if all the other jets fly straight on."""
    jets = tuple([jet if jet is state.mover else flown_on(jet) for jet in state.jets])
    return replace(state, jets=jets, turn=state.turn + 1, move=None, engaged=(), marked=())


def awareness_chance(later: State, jet: Jet) -> float:
    """Return the chance that a pilot who ends his move like this keeps awareness in the later position."""
    return chance_to_keep(awareness_modifiers(later, replace(jet, attacked=False)))


def preview_launch(later: State, jet: Jet, launch: Launch, to_beat: float = -1) -> AttackPreview:
    """Work out a missile's attack at the end of its launcher's next move, if that pilot is aware.

    `later` is the position as that move begins. The launcher of a radar missile flies whichever flight gives
    it the best chance to hit. If no flight's chance is above `to_beat`, the answer may be any that is not.
    """
    guiding = replace(jet, guided=True)
    if later.turn > LAST_TURN:
        return replace(preview_missile(later, guiding, launch), odds={}, hit_points=0, failure="too late")
    if launch.seeker == "heat":
        return preview_missile(later, jet, launch)
    best, target = None, later.jet(launch.target)
    for vertical in LOOKING_UP_FIRST:
        if (
            vertical not in STEPS[jet.airspeed]
            or jet.fate
            or jet.shaken
            or altitude_bar(later, jet, vertical)
        ):
            continue
        posed = replace(guiding, altitude=altitude_after(jet, vertical), pitch=PITCH[vertical])
        attack = preview_missile(later, posed, launch)
        if attack.failure:
            return attack
        if attack.hit_if_made <= to_beat:
            break
        chance = _guidance_chance(later, jet, vertical, target)
        if chance and chance * attack.hit_if_made > to_beat:
            best, to_beat = replace(attack, guidance=chance), chance * attack.hit_if_made
    return best or preview_missile(later, replace(jet, guided=False), launch)


def _guidance_chance(later: State, jet: Jet, vertical: Vertical, target: Jet) -> float:
    """Return the best chance that a flight to this altitude leaves the target in the radar arc."""
    best, open_routes = 0.0, routes(later, jet, vertical)
    above, pitch = target.altitude - altitude_after(jet, vertical), PITCH[vertical]
    for hand, turns in TURNS_BY_HAND:
        heading = turned(jet.heading, hand)
        for route in open_routes:
            if not radar_arc_holds(*offset(route.end, heading, target.hex), above, pitch):
                continue
            for turn in turns:
                if not turning_bar(later, jet, vertical, route, turn):
                    if turn is None or route.forces_turn:
                        return 1.0
                    best = max(best, turn_roll(jet, vertical, route.path, turn).chance)
                    break
    return best
