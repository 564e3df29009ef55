"""The game's terms, as players read them."""

from games.boards.phrases import counted
from rules.core.hexes import COMPASS
from rules.mig_alley_ace.state import IMPULSES, Manoeuvre, Marker, Plane

MANOEUVRES = {
    Manoeuvre.LEFT: "left turn",
    Manoeuvre.STRAIGHT: "straight",
    Manoeuvre.RIGHT: "right turn",
    Manoeuvre.TIGHT_LEFT: "tight left",
    Manoeuvre.LOOP: "half loop",
    Manoeuvre.TIGHT_RIGHT: "tight right",
    Manoeuvre.ROLL_LEFT: "left roll",
    Manoeuvre.ROLL_RIGHT: "right roll",
}


def levels(change: int) -> str:
    return f"{'climb' if change > 0 else 'dive'} {abs(change)}" if change else "level"


def marker(placed: Marker) -> str:
    change = f", {levels(placed.levels)}" if placed.levels else ""
    ahead = f"{counted(placed.ahead, 'hex')} ahead" if placed.ahead else "in this hex"
    return f"{MANOEUVRES[placed.manoeuvre]}{change}, {ahead}"


def impulse_at(clock: int) -> int:
    return (clock - 1) % IMPULSES + 1


def flight(plane: Plane) -> str:
    return f"heading {COMPASS[plane.facing]}, altitude {plane.altitude}, speed {plane.speed}"


def bursts(plane: Plane) -> str:
    guns = plane.card.guns
    if guns and guns.ammunition:
        return counted(plane.ammunition, "burst")
    return "unlimited ammunition" if plane.ammunition else "unarmed"


def troubles(plane: Plane) -> list[str]:
    found = (
        ("out of control", plane.spinning),
        ("on fire", plane.burning),
        ("pilot wounded", plane.pilot_hits),
        ("structure hit", plane.structure_hits),
        ("engine hit", plane.engine_hits),
        ("excess damage", plane.damage > plane.card.capacity),
        (f"carrying {plane.load}", plane.load),
    )
    return [text for text, applies in found if applies]
