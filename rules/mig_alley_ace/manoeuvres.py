"""5.2 to 5.4: placing markers, and flying up to them. Nothing here rolls, so previews fly the same way."""

from msgspec.structs import replace

from rules.core.contract import IllegalAction
from rules.mig_alley_ace.actions import Mark
from rules.mig_alley_ace.cards import Card, ChartRow
from rules.mig_alley_ace.state import HARD, Manoeuvre, Marker, Plane

STRAIGHT_ON = Marker(Manoeuvre.STRAIGHT, 1)
_STRAIGHT = ChartRow((1,) * 10)

ROWS = {
    Manoeuvre.LEFT: "turn",
    Manoeuvre.RIGHT: "turn",
    Manoeuvre.TIGHT_LEFT: "tight_turn",
    Manoeuvre.TIGHT_RIGHT: "tight_turn",
    Manoeuvre.ROLL_LEFT: "roll",
    Manoeuvre.ROLL_RIGHT: "roll",
    Manoeuvre.LOOP: "half_loop",
}
HEXSIDES = {
    Manoeuvre.LEFT: -1,
    Manoeuvre.RIGHT: 1,
    Manoeuvre.TIGHT_LEFT: -2,
    Manoeuvre.TIGHT_RIGHT: 2,
    Manoeuvre.LOOP: 3,
}
SLIPS = {Manoeuvre.ROLL_LEFT: -2, Manoeuvre.ROLL_RIGHT: 2}
"""Where a roll ends, in hexsides from the nose: one row aside of its marker, and one hex back."""


def chart_row(card: Card, manoeuvre: Manoeuvre) -> ChartRow:
    row: ChartRow = getattr(card, ROWS[manoeuvre]) if manoeuvre in ROWS else _STRAIGHT
    return row


def distance(plane: Plane, manoeuvre: Manoeuvre) -> int:
    """Return how many hexes ahead a manoeuvre's marker goes in level flight, or 0 if it is not allowed."""
    if manoeuvre is Manoeuvre.STRAIGHT:
        return 1
    if manoeuvre in HARD and (plane.loaded or plane.pilot_hits or plane.structure_hits):
        return 0
    hexes = chart_row(plane.card, manoeuvre).hexes[plane.speed - 1]
    return hexes and hexes + plane.loaded


def level_changes(plane: Plane, hexes: int) -> range:
    return range(-min(hexes, plane.altitude), min(hexes, plane.card.ceiling - plane.altitude) + 1)


def marks(plane: Plane) -> list[Mark]:
    return [
        Mark(plane.number, manoeuvre, levels)
        for manoeuvre in Manoeuvre
        if (hexes := distance(plane, manoeuvre))
        for levels in level_changes(plane, hexes)
    ]


def mark_refusal(plane: Plane, manoeuvre: Manoeuvre, levels: int) -> IllegalAction | None:
    hexes = distance(plane, manoeuvre)
    if hexes and levels in level_changes(plane, hexes):
        return None
    name = ROWS.get(manoeuvre, "straight move").replace("_", " ")
    if not chart_row(plane.card, manoeuvre).hexes[plane.speed - 1]:
        return IllegalAction(f"The {plane.card.name} has no {name} at speed {plane.speed}.", "manoeuvres")
    if not hexes and plane.loaded:
        how = "loaded" if plane.load else "damaged to Excess, which counts as loaded"
        return IllegalAction(f"{plane.name} is {how}, so it cannot fly a {name}.", "loaded")
    if not hexes:
        hurt = "a wounded pilot" if plane.pilot_hits else "structural damage"
        return IllegalAction(f"With {hurt}, {plane.name} cannot fly a {name}.", "criticals")
    if abs(levels) > hexes:
        most = "one level" if hexes == 1 else f"{hexes} levels"
        return IllegalAction(f"At this speed a {name} has room for {most} at most.", "climbing")
    limit = f"above altitude {plane.card.ceiling}" if levels > 0 else "below altitude 0"
    return IllegalAction(f"{plane.name} cannot fly {limit}.", "climbing")


def marker_for(plane: Plane, manoeuvre: Manoeuvre, levels: int) -> Marker:
    return Marker(manoeuvre, max(1, distance(plane, manoeuvre) - abs(levels)), levels)


def advanced(plane: Plane) -> tuple[Plane, Manoeuvre | None]:
    """Return the aircraft after one move, and any manoeuvre now due at its marker. Speed may be below 1."""
    marker = plane.marker or STRAIGHT_ON
    climbed = (marker.levels > 0) - (marker.levels < 0)
    ahead, levels = max(0, marker.ahead - 1), marker.levels - climbed
    speed = plane.speed
    if climbed:
        speed = min(plane.top_speed, speed + (plane.card.climb if climbed > 0 else plane.card.dive))
    after = replace(
        plane,
        hex=plane.hex.toward(plane.facing) if marker.ahead else plane.hex,
        altitude=plane.altitude + climbed,
        speed=speed,
        climbed=climbed,
        marker=Marker(marker.manoeuvre, ahead, levels) if ahead or levels else None,
    )
    return after, None if after.marker else marker.manoeuvre


def completed(plane: Plane, manoeuvre: Manoeuvre) -> Plane:
    if manoeuvre is Manoeuvre.STRAIGHT:
        return plane
    return replace(
        plane,
        hex=plane.hex.toward(plane.facing + SLIPS[manoeuvre]) if manoeuvre in SLIPS else plane.hex,
        facing=(plane.facing + HEXSIDES.get(manoeuvre, 0)) % 6,
        speed=plane.speed - chart_row(plane.card, manoeuvre).loss_at(plane.speed),
    )
