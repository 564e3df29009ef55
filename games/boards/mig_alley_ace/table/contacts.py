"""The position in words, for the head of the panel and for those who cannot see the map."""

from django.utils.text import capfirst
from msgspec import Struct

from games.boards.contract import Contact, Decider, Lookout
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.decisions import orders
from games.boards.mig_alley_ace.geometry import angle
from games.boards.phrases import contact
from rules.core.hexes import COMPASS
from rules.mig_alley_ace import tailing
from rules.mig_alley_ace.state import IMPULSES, Phase, Plane, State

TITLES = {Phase.SPEED: "Set speed", Phase.MARK: "Your move", Phase.ATTACK: "Your shot"}


class StraightOn(Struct, frozen=True):
    """The panel's short cuts for flying straight on. `orders` maps each standing order to its label."""

    orders: dict[str, str]


def decider(state: State) -> Decider:
    plane = state.actor
    others = sorted((p for p in state.flying if p is not plane), key=lambda p: plane.hex.distance(p.hex))
    status = [
        wording.flight(plane),
        wording.bursts(plane),
        *wording.troubles(plane),
        *([f"looking for {plane.looking_for}"] if plane.looking_for not in (None, *plane.spots) else []),
        *(f"tailing {each.number}" for each in tailing.pursued_by(state, plane)),
        *(f"tailed by {each.number}" for each in tailing.tailed_by(state, plane)),
    ]
    contacts = [Contact(str(other.number), other.side, _call(state, plane, other)) for other in others]
    return Decider(
        str(plane.number),
        f"{plane.card.name}, {plane.pilot}",
        f"{capfirst(', '.join(status))}.",
        [Lookout(f"Turn {state.turn}, impulse {state.impulse} of {IMPULSES}.", contacts)],
        TITLES[state.phase],
        "mig-decider",
        extras=StraightOn(orders.straight_on(state, plane)) if state.phase is Phase.MARK else None,
    )


def _call(state: State, plane: Plane, other: Plane) -> str:
    enemy = other.side != plane.side
    parts = (
        f"{'enemy' if enemy else 'friendly'} {other.card.short_name}",
        contact(plane.hex, angle(plane.facing), other.hex, other.altitude - plane.altitude),
        f"heading {COMPASS[other.facing]}, speed {other.speed}",
        f"marker {wording.marker(other.marker)}" if other.marker else "",
        "not spotted" if enemy and state.scenario.spotting and other.number not in plane.spots else "",
    )
    return ", ".join(filter(None, parts))
