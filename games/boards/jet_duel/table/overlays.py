"""A jet's arcs and zones, drawn at its own altitude."""

from collections.abc import Callable

from msgspec.structs import replace

from games.boards.contract import Overlay
from games.boards.drawing.hexmap import outline
from rules.core.hexes import Hex
from rules.jet_duel.arcs import in_fire_zone, in_radar_arc, in_visual_arc
from rules.jet_duel.awareness import sighting_limit
from rules.jet_duel.board import BOARD
from rules.jet_duel.launching import has_lock, launch_range
from rules.jet_duel.state import Jet, State

SIGHT = Overlay("sight", "Sight", "own")
RADAR = Overlay("radar", "Radar", "sensor")
GUNS = Overlay("guns", "Guns", "weapon")
MISSILES = Overlay("missiles", "Missiles", "weapon")
SWITCHES = SIGHT, RADAR, GUNS, MISSILES


def overlays(state: State, piece: str) -> dict[Overlay, str]:
    jet = next((jet for jet in state.jets if str(jet.id) == piece), state.mover)
    if jet.fate:
        return {}
    enemy = next(other for other in state.jets if other.side != jet.side)

    def area(covers: Callable[[Jet], object]) -> str:
        """Return an SVG path around the hexes where `covers` is true of an enemy at the jet's altitude."""
        return outline({place for place in BOARD if covers(_at(enemy, place, jet))})

    def in_sight(other: Jet) -> bool:
        near = jet.hex.distance(other.hex) <= sighting_limit(state, jet, other)
        return near and in_visual_arc(jet, other.hex, other.altitude)

    def in_reach(other: Jet) -> bool:
        return has_lock(state, jet, other) and any(
            jet.hex.distance(other.hex) <= launch_range(state, jet, jet.missile(seeker).guidance, other)
            for seeker in ("heat", "radar")
            if jet.missiles_left(seeker)
        )

    return {
        SIGHT: area(in_sight),
        RADAR: area(lambda other: in_radar_arc(jet, other.hex, other.altitude)) if jet.aircraft.radar else "",
        MISSILES: area(in_reach),
        GUNS: area(lambda other: in_fire_zone(jet, 0, other.hex, other.altitude)) if jet.bursts else "",
    }


def _at(enemy: Jet, place: Hex, beside: Jet) -> Jet:
    return replace(enemy, hex=place, altitude=beside.altitude)
