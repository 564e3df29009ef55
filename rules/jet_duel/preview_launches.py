"""What a missile launched now would do next turn, if its target and the other jets fly straight on."""

from msgspec.structs import replace

from rules.jet_duel.actions import TURNS, Vertical
from rules.jet_duel.altitude import PITCH, STEPS, altitude_after
from rules.jet_duel.arcs import in_frontal_arc, in_radar_arc
from rules.jet_duel.awareness import awareness_modifiers, keeps_awareness
from rules.jet_duel.preview import AttackPreview, preview_missile
from rules.jet_duel.routes import altitude_bar, routes, turning_bar
from rules.jet_duel.state import LAST_TURN, Jet, Launch, State
from rules.jet_duel.turning import turn_roll
from rules.jet_duel.units import Hand, turned

LOOKING_UP_FIRST = (*list(Vertical)[1:], Vertical.STEEP_DIVE)
"""The changes of altitude, from the one that keeps a radar clearest of ground clutter to the worst."""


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
    modifiers = awareness_modifiers(later, replace(jet, attacked=False))
    return sum([keeps_awareness(die, modifiers) for die in range(1, 11)]) / 10


def preview_launch(later: State, jet: Jet, launch: Launch) -> AttackPreview:
    """Work out a missile's attack at the end of its launcher's next move, if that pilot is aware.

    `later` is the position as that move begins. The launcher of a radar missile flies whichever flight gives
    it the best chance to hit.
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
        if best and attack.hit_if_made <= best.hit:
            break
        chance = _guidance_chance(later, jet, vertical, posed, target)
        if chance and (best is None or chance * attack.hit_if_made > best.hit):
            best = replace(attack, guidance=chance)
    return best or preview_missile(later, replace(jet, guided=False), launch)


def _guidance_chance(later: State, jet: Jet, vertical: Vertical, posed: Jet, target: Jet) -> float:
    """Return the best chance that a flight to this altitude leaves the target in the radar arc."""
    best, open_routes = 0.0, routes(later, jet, vertical)
    for turn in sorted(TURNS, key=bool):
        heading = turned(jet.heading, turn.hand) if turn else jet.heading
        for route in open_routes:
            if (
                in_frontal_arc(route.end, heading, target.hex)
                and in_radar_arc(replace(posed, hex=route.end, heading=heading), target.hex, target.altitude)
                and not turning_bar(later, jet, vertical, route, turn)
            ):
                if turn is None or route.forces_turn:
                    return 1.0
                best = max(best, turn_roll(jet, vertical, route.path, turn).chance)
    return best
